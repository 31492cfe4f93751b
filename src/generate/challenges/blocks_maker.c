#include "generate/challenges/blocks_maker.h"

#include <glib.h>

enum { ARRANGEMENTS = BLOCKS_MOST_CELLS * BLOCKS_MOST_CELLS, ATTEMPTS = 10, OFF_FLOOR = -1 };

static const int DX[4] = {0, 1, 0, -1}, DY[4] = {-1, 0, 1, 0};

/* Indexed by arrangement: the first block's cell * BLOCKS_MOST_CELLS + the second's. */
typedef struct {
    int pushes[ARRANGEMENTS]; /* plus 1, so that 0 is not reached */
    int before[ARRANGEMENTS];
    BlockPush last[ARRANGEMENTS];
    int nearest_by[ARRANGEMENTS][BLOCKS_COUNT]; /* the first from which that block is pushed here, plus 1 */
    int order[ARRANGEMENTS], count;
} Search;

static int arrangement(int first, int second) {
    return first * BLOCKS_MOST_CELLS + second;
}

static int beside(const BlockPuzzle *puzzle, int cell, int way) {
    int x = cell % puzzle->width + DX[way], y = cell / puzzle->width + DY[way];
    return x < 0 || y < 0 || x >= puzzle->width || y >= puzzle->height ? OFF_FLOOR : y * puzzle->width + x;
}

static uint64_t bit(int cell) {
    return cell == OFF_FLOOR ? 0 : (uint64_t)1 << cell;
}

static bool has_pocket(const BlockPuzzle *puzzle, uint64_t taken) {
    int cells = puzzle->width * puzzle->height;
    uint64_t open = 0, before;
    do {
        before = open;
        for (int cell = 0; cell < cells; cell++)
            for (int way = 0; way < 4 && !((taken | open) & bit(cell)); way++) {
                int next = beside(puzzle, cell, way);
                if (next == OFF_FLOOR || (open & bit(next)))
                    open |= bit(cell);
            }
    } while (open != before && (open | taken) != bit(cells) - 1);
    return (open | taken) != bit(cells) - 1;
}

static int push(const BlockPuzzle *puzzle, uint64_t taken, int cell, int way) {
    if (taken & bit(beside(puzzle, cell, (way + 2) % 4)))
        return cell;
    do {
        int next = beside(puzzle, cell, way);
        if (next == OFF_FLOOR || (taken & bit(next)))
            break;
        cell = next;
    } while (puzzle->slides);
    return cell;
}

/* Breadth first over all arrangements. False if one of them has a cell that the player cannot leave. */
static bool explore(const BlockPuzzle *puzzle, Search *search) {
    uint64_t pillars = 0;
    for (int i = 0; i < puzzle->pillar_count; i++)
        pillars |= bit(puzzle->pillars[i]);
    memset(search->pushes, 0, sizeof search->pushes);
    memset(search->nearest_by, 0, sizeof search->nearest_by);
    search->order[0] = arrangement(puzzle->blocks[0], puzzle->blocks[1]);
    search->pushes[search->order[0]] = search->count = 1;
    for (int head = 0; head < search->count; head++) {
        int now = search->order[head],
            cells[BLOCKS_COUNT] = {now / BLOCKS_MOST_CELLS, now % BLOCKS_MOST_CELLS};
        uint64_t taken = pillars | bit(cells[0]) | bit(cells[1]);
        if (has_pocket(puzzle, taken))
            return false;
        for (int move = 0; move < 4 * BLOCKS_COUNT; move++) {
            int block = move / 4, way = move % 4, to = push(puzzle, taken, cells[block], way);
            int next = block == 0 ? arrangement(to, cells[1]) : arrangement(cells[0], to);
            if (next != now && !search->nearest_by[next][block])
                search->nearest_by[next][block] = now + 1;
            if (search->pushes[next])
                continue;
            search->pushes[next] = search->pushes[now] + 1;
            search->before[next] = now;
            search->last[next] = (BlockPush){block, DX[way], DY[way]};
            search->order[search->count++] = next;
        }
    }
    return true;
}

static bool is_inner(const BlockPuzzle *puzzle, int cell) {
    for (int way = 0; way < 4; way++)
        if (beside(puzzle, cell, way) == OFF_FLOOR)
            return false;
    return true;
}

/* Each block's script has the words for winning, so each must be able to make the last push. */
static bool either_block_can_finish(const Search *search, int goal, int swapped) {
    for (int block = 0; block < BLOCKS_COUNT; block++) {
        int at = search->nearest_by[goal][block] - 1;
        while (at >= 0 && at != goal && at != swapped && search->pushes[at] > 1)
            at = search->before[at];
        if (at != search->order[0])
            return false;
    }
    return true;
}

/* Long solutions with turns in them are better, and so are plates that the floor's edge does not give away.
 */
static int score_goal(const BlockPuzzle *puzzle, const Search *search, int goal, int wanted) {
    int first = goal / BLOCKS_MOST_CELLS, second = goal % BLOCKS_MOST_CELLS;
    int pushes = search->pushes[goal] - 1, swapped = search->pushes[arrangement(second, first)] - 1;
    uint64_t homes = bit(puzzle->blocks[0]) | bit(puzzle->blocks[1]);
    if (pushes < 2 || pushes > wanted || (swapped >= 0 && swapped < pushes) ||
        (homes & (bit(first) | bit(second))) ||
        !either_block_can_finish(search, goal, arrangement(second, first)))
        return 0;
    int turns = 0;
    for (int at = goal; search->pushes[at] > 2; at = search->before[at])
        turns += memcmp(&search->last[at], &search->last[search->before[at]], sizeof(BlockPush)) != 0;
    return 6 * pushes + 2 * turns + 3 * (is_inner(puzzle, first) + is_inner(puzzle, second));
}

static void set_goal(BlockPuzzle *puzzle, const Search *search, int goal) {
    puzzle->plates[0] = goal / BLOCKS_MOST_CELLS;
    puzzle->plates[1] = goal % BLOCKS_MOST_CELLS;
    puzzle->push_count = search->pushes[goal] - 1;
    for (int at = goal; search->pushes[at] > 1; at = search->before[at])
        puzzle->solution[search->pushes[at] - 2] = search->last[at];
}

static void scatter(Rng *random, BlockPuzzle *puzzle) {
    int cells[BLOCKS_MOST_CELLS], count = puzzle->width * puzzle->height;
    for (int cell = 0; cell < BLOCKS_MOST_CELLS; cell++)
        cells[cell] = cell;
    rng_shuffle(random, cells, (size_t)count, sizeof *cells);
    memcpy(puzzle->blocks, cells, sizeof puzzle->blocks);
    memcpy(puzzle->pillars, cells + BLOCKS_COUNT, sizeof puzzle->pillars);
}

BlockPuzzle blocks_make(Rng *random, int width, int height, bool slides, int pillars, int pushes) {
    g_autofree Search *search = g_new(Search, 1);
    BlockPuzzle best = {0}, puzzle = {.width = width, .height = height, .slides = slides};
    int best_score = 0;
    for (int attempt = 0; attempt < ATTEMPTS || best_score == 0; attempt++) {
        /* Two blocks alone can shut nothing in, so giving up pillars ends the search. */
        puzzle.pillar_count = CLAMP(pillars - attempt / (2 * ATTEMPTS), 0, BLOCKS_MOST_PILLARS);
        scatter(random, &puzzle);
        if (!explore(&puzzle, search))
            continue;
        for (int i = 1; i < search->count; i++) {
            int score = score_goal(&puzzle, search, search->order[i], CLAMP(pushes, 2, BLOCKS_MOST_PUSHES));
            if (score > best_score) {
                best_score = score;
                best = puzzle;
                set_goal(&best, search, search->order[i]);
            }
        }
    }
    return best;
}
