/* Generates and tests, and then climbs. Boards are laid out at random, as the mechanic's "lay" lines say,
 * until the solver passes one. That one is then changed a little at a time, and each change is kept unless it
 * takes the effort further from what is wanted. A board with too many states makes the next ones smaller. */
#include "mechanics/solve/make.h"

enum {
    LEVEL_OF_FULL_SUPPLY = 7,
    LEAST_EFFORT = 12,
    MOST_EFFORT = 34,
    CLOSE_ENOUGH = 1,
    LEAST_STATES = 350,
    STATES_A_LEVEL = 90,
    WORK_TO_FIND = 60000,
    WORK_TO_IMPROVE = 10000, /* and this much again for every other level */
    WORK_OF_A_LAYOUT = 60,
    USUAL_RIM = 5,
    ROCKS = 2,
    DRIFT = 2, /* in the amount of a terrain, by changes: a board is not to dry up or become a corridor */
    MOST_PIECES_IN_A_ROW = 3, /* with the hero and one more, the hardware's ten sprites on a line */
    TRIES = 24,
};

typedef struct {
    Solver *solver;
    Rng *random;
    const Board *empty;
    int level, rim;
    uint8_t cells[BOARD_CELLS]; /* those that are not fixed */
    int cell_count;
    bool is_lane[BOARD_CELLS]; /* kept walkable, to join the exits */
    long layouts;
    int laid[MECHANIC_MOST_THINGS]; /* how much of each terrain */
    int chain_end;                  /* while a board is laid out: the cell of the last piece in a chain */
    GbsDirection chain_way;
} Maker;

static GbsDirection any_way(const Maker *maker) {
    return (GbsDirection)rng_below(maker->random, GBS_DIRECTION_COUNT);
}

static int any_cell(const Maker *maker) {
    return maker->cells[rng_below(maker->random, (uint32_t)maker->cell_count)];
}

static int count_walls_beside(const Board *board, int cell) {
    int count = 0;
    for (GbsDirection way = GBS_DOWN; way <= GBS_UP; way++)
        count += board->terrain[cell + board_step(way)] == THING_WALL;
    return count;
}

/* The cheapest ways from the first mouth to the others, which keep to the walls and leave the middle free. */
static void mark_lanes(Maker *maker) {
    enum { COST_IN_THE_OPEN = 4 };
    const Board *board = maker->empty;
    int costs[BOARD_CELLS] = {0}, parents[BOARD_CELLS] = {0};
    costs[board->mouths[0]] = 1;
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH_BOARD_CELL(cell)
        for (GbsDirection way = GBS_DOWN; way <= GBS_UP && costs[cell]; way++) {
            int next = cell + board_step(way);
            if (board->terrain[next] != THING_FLOOR)
                continue;
            int cost = costs[cell] + (count_walls_beside(board, next) ? 1 : COST_IN_THE_OPEN);
            if (!costs[next] || cost < costs[next])
                costs[next] = cost, parents[next] = cell, changed = true;
        }
    }
    for (int i = 1; i < board->mouth_count; i++)
        for (int cell = board->mouths[i]; cell; cell = parents[cell])
            maker->is_lane[cell] = true;
}

static bool has_piece(const Board *board, int cell) {
    return memchr(board->start.cells, cell, (size_t)board->body_count) != NULL;
}

/* Terrain that is laid singly is counted, as plates are. So it is moved, but never painted over. */
static bool is_counted(const Board *board, int terrain) {
    for (int i = 0; i < board->rules->supply_count && terrain >= BUILT_IN_THINGS; i++)
        if (noun_has(board->rules->supplies[i].noun, terrain))
            return board->rules->supplies[i].spread == SPREAD_SINGLY;
    return false;
}

static bool paint(const Maker *maker, Board *board, int cell, int terrain, GbsDirection heading) {
    const Thing *thing = &board->rules->things[terrain];
    if (board->is_fixed[cell] || has_piece(board, cell) || is_counted(board, board->terrain[cell]) ||
        (maker->is_lane[cell] && thing->nature[0] != NATURE_FLOOR))
        return false;
    board->terrain[cell] = (uint8_t)terrain;
    board->heading[cell] = (uint8_t)(thing->turns ? heading : GBS_DOWN);
    return true;
}

/* Walls grow in from the corners. */
static void lay_rim(const Maker *maker, Board *board) {
    for (int left = maker->rim, tries = 0; left > 0 && tries < TRIES * maker->rim; tries++) {
        int cell = any_cell(maker);
        if (board->terrain[cell] == THING_FLOOR && count_walls_beside(board, cell) >= 2)
            left -= paint(maker, board, cell, THING_WALL, GBS_DOWN);
    }
}

static void lay_singly(const Maker *maker, Board *board, int terrain, int count, bool is_anywhere) {
    for (int tries = 0; count > 0 && tries < TRIES * count; tries++) {
        int cell = any_cell(maker);
        if (board->terrain[cell] != THING_WALL && (is_anywhere || board_ground(board, cell) == NATURE_FLOOR))
            count -= paint(maker, board, cell, terrain, any_way(maker));
    }
}

/* A patch with headings is a stream, which flows the way that it is laid. */
static void lay_patches(const Maker *maker, Board *board, int terrain, int count) {
    enum { STRAIGHT_PERCENT = 65 };
    bool flows = board->rules->things[terrain].turns;
    GbsDirection way = any_way(maker);
    for (int tries = TRIES * count, cell = any_cell(maker); count > 0 && tries > 0; tries--) {
        way = flows && rng_percent(maker->random, STRAIGHT_PERCENT) ? way : any_way(maker);
        if (board->terrain[cell] == THING_FLOOR)
            count -= paint(maker, board, cell, terrain, way);
        int next = cell + board_step(way);
        bool goes_on = !board->is_fixed[next] &&
                       (board->terrain[next] == THING_FLOOR || (!flows && board->terrain[next] == terrain));
        cell = goes_on ? next : flows || board->terrain[cell] != terrain ? any_cell(maker) : cell;
    }
}

/* Right across the room. Returns a cell of it, or NOWHERE. */
static int lay_line(const Maker *maker, Board *board, int terrain) {
    bool is_row = rng_percent(maker->random, 50);
    int line = rng_between(maker->random, 2, (is_row ? BOARD_ROWS : BOARD_COLUMNS) - 3), chosen = NOWHERE;
    int across = board_step(is_row ? GBS_DOWN : GBS_RIGHT);
    GbsDirection heading = any_way(maker);
    for (uint32_t i = 1, seen = 0; (int)i < (is_row ? BOARD_COLUMNS : BOARD_ROWS) - 1; i++) {
        int cell = is_row ? board_cell((int)i, line) : board_cell(line, (int)i);
        if (board->terrain[cell] != THING_WALL && paint(maker, board, cell, terrain, heading) &&
            board_ground(board, cell - across) == NATURE_FLOOR &&
            board_ground(board, cell + across) == NATURE_FLOOR && rng_below(maker->random, ++seen) == 0)
            chosen = cell;
    }
    return chosen;
}

static bool takes_piece(const Board *board, int thing, int cell) {
    int habitat = board->rules->things[thing].habitat, in_row = 0;
    for (int body = 1; body < board->body_count; body++)
        in_row += board->start.cells[body] / BOARD_STRIDE == cell / BOARD_STRIDE;
    return !board->is_fixed[cell] && !has_piece(board, cell) && in_row < MOST_PIECES_IN_A_ROW &&
           (habitat ? board->terrain[cell] == habitat
                    : board_ground(board, cell) == NATURE_FLOOR && !is_counted(board, board->terrain[cell]) &&
                          !board->rules->things[board->terrain[cell]].turns);
}

/* A cell in plain sight of the chain's last piece, which turns to face it. The chain bends at each piece. */
static int extend_chain(Maker *maker, Board *board, int thing) {
    enum { LONGEST_LINK = 5 };
    for (int tries = 0; tries < TRIES; tries++) {
        GbsDirection way = any_way(maker);
        int cell = maker->chain_end, left = rng_between(maker->random, 2, LONGEST_LINK);
        do
            cell += board_step(way);
        while (--left > 0 && board_ground(board, cell) != NATURE_SOLID && !has_piece(board, cell));
        if (left > 0 || way == maker->chain_way || way == gbs_opposite(maker->chain_way) ||
            !takes_piece(board, thing, cell))
            continue;
        for (int body = 1; body < board->body_count; body++)
            if (board->start.cells[body] == maker->chain_end && board_thing(board, body)->turns)
                board->headings[body] = (uint8_t)way;
        maker->chain_way = way;
        return cell;
    }
    return NOWHERE;
}

/* A piece that is laid in lines is the door in a wall. */
static bool lay_piece(Maker *maker, Board *board, const Supply *supply) {
    int thing = noun_thing(supply->noun), habitat = board->rules->things[thing].habitat;
    int cell = supply->spread == SPREAD_LINES ? lay_line(maker, board, THING_WALL) : NOWHERE;
    if (cell)
        paint(maker, board, cell, habitat ? habitat : THING_FLOOR, GBS_DOWN);
    if (supply->spread == SPREAD_CHAIN && maker->chain_end && !(cell = extend_chain(maker, board, thing)))
        return false;
    for (int tries = 0; tries < TRIES && !takes_piece(board, thing, cell); tries++)
        cell = any_cell(maker);
    maker->chain_end = supply->spread == SPREAD_CHAIN ? cell : maker->chain_end;
    bool is_on = supply->is_mixed && rng_percent(maker->random, 50);
    return takes_piece(board, thing, cell) && board_add_piece(board, thing, cell, any_way(maker), is_on);
}

/* Two mechanics in one room make do with less of each. */
static int amount_of(const Maker *maker, const Supply *supply) {
    int steps = LEVEL_OF_FULL_SUPPLY - BOARD_EASIEST, step = MIN(maker->level - BOARD_EASIEST, steps);
    step = maker->empty->rules->part_count > 1 ? step / 3 : step;
    return supply->least + ((supply->most - supply->least) * step + steps / 2) / steps;
}

/* Whether one more piece would leave space for the least that the later lines ask for. */
static bool has_space_for_more(const Board *board, const Supply *supply) {
    const Mechanic *rules = board->rules;
    int wanted = 1;
    for (const Supply *other = rules->supplies; other < rules->supplies + rules->supply_count; other++) {
        int thing = noun_thing(other->noun);
        if (other != supply && rules->things[thing].sort == SORT_PIECE &&
            !memchr(board->things, thing, (size_t)board->body_count))
            wanted += other->least;
    }
    return wanted <= board_space_for_pieces(board);
}

static bool lay_supply(Maker *maker, Board *board, const Supply *supply) {
    int thing = noun_thing(supply->noun), count = amount_of(maker, supply);
    if (board->rules->things[thing].sort == SORT_PIECE) {
        for (int i = 0; i < count && (i < supply->least || has_space_for_more(board, supply)); i++)
            if (!lay_piece(maker, board, supply) && i < supply->least)
                return false;
    } else if (supply->spread == SPREAD_LINES) {
        for (int i = 0; i < count; i++)
            lay_line(maker, board, thing);
    } else if (supply->spread == SPREAD_PATCHES) {
        lay_patches(maker, board, thing, count);
    } else {
        lay_singly(maker, board, thing, count, true);
    }
    return true;
}

static int count_terrain(const Board *board, int terrain) {
    int count = 0;
    FOR_EACH_BOARD_CELL(cell)
    count += board->terrain[cell] == terrain;
    return count;
}

/* Lines, patches, single cells, and then pieces. */
static bool lay_out(Maker *maker, Board *board) {
    enum { PASSES = 4 };
    const Mechanic *rules = maker->empty->rules;
    *board = *maker->empty;
    maker->chain_end = NOWHERE;
    maker->chain_way = any_way(maker);
    lay_rim(maker, board);
    if (!board_add_spares(board))
        return false;
    for (int pass = 0; pass < PASSES; pass++) {
        for (const Supply *supply = rules->supplies; supply < rules->supplies + rules->supply_count;
             supply++) {
            bool is_loose_piece =
                rules->things[noun_thing(supply->noun)].sort == SORT_PIECE && supply->spread != SPREAD_LINES;
            if ((is_loose_piece ? PASSES - 1 : SPREAD_LINES - (int)supply->spread) == pass &&
                !lay_supply(maker, board, supply))
                return false;
        }
        if (pass == PASSES - 2)
            lay_singly(maker, board, THING_WALL, ROCKS, false);
    }
    memset(maker->laid, 0, sizeof maker->laid);
    FOR_EACH_BOARD_CELL(cell)
    maker->laid[board->terrain[cell]]++;
    return true;
}

static bool change_piece(const Maker *maker, Board *board) {
    int body = rng_between(maker->random, 1, board->body_count - 1), cell = board->start.cells[body];
    if (cell == NOWHERE)
        return false;
    int next = rng_percent(maker->random, 50) ? cell + board_step(any_way(maker)) : any_cell(maker);
    for (const Supply *supply = board->rules->supplies;
         supply < board->rules->supplies + board->rules->supply_count; supply++) {
        if (!noun_has(supply->noun, board->things[body]))
            continue;
        if (supply->is_mixed)
            board->start.on ^= (uint8_t)(rng_below(maker->random, 2) << body);
        if (supply->spread == SPREAD_CHAIN)
            return supply->is_mixed;
    }
    board->headings[body] = (uint8_t)(board_thing(board, body)->turns ? any_way(maker) : GBS_DOWN);
    board->start.cells[body] = NOWHERE;
    board->start.cells[body] = (uint8_t)(takes_piece(board, board->things[body], next) ? next : cell);
    return true;
}

/* A cell takes after its neighbour, which keeps patches whole; or gains or loses a rock. */
static bool change_terrain(const Maker *maker, Board *board) {
    enum { ROCK_PERCENT = 30 };
    int cell = any_cell(maker), old = board->terrain[cell], other = cell + board_step(any_way(maker));
    if (is_counted(board, old)) {
        other = any_cell(maker);
        if (!paint(maker, board, other, old, any_way(maker)))
            return false;
        board->terrain[cell] = THING_FLOOR;
        return true;
    }
    int terrain = rng_percent(maker->random, ROCK_PERCENT) ? THING_WALL : board->terrain[other];
    if (terrain == THING_WALL && count_terrain(board, THING_WALL) >= maker->laid[THING_WALL] + DRIFT)
        terrain = old == THING_WALL ? THING_FLOOR : old;
    if (old > THING_WALL && count_terrain(board, old) <= maker->laid[old] - DRIFT)
        terrain = old;
    return terrain != THING_EXIT && !is_counted(board, terrain) &&
           (terrain != old || board->rules->things[old].turns) &&
           paint(maker, board, cell, terrain, any_way(maker));
}

static void change(const Maker *maker, Board *board) {
    enum { PIECE_PERCENT = 35 };
    for (int left = rng_between(maker->random, 1, 3), tries = 0; left > 0 && tries < TRIES; tries++)
        left -= board->body_count > 1 && rng_percent(maker->random, PIECE_PERCENT)
                    ? change_piece(maker, board)
                    : change_terrain(maker, board);
}

static int wanted_effort(const Maker *maker) {
    return LEAST_EFFORT +
           (MOST_EFFORT - LEAST_EFFORT) * (maker->level - BOARD_EASIEST) / (BOARD_HARDEST - BOARD_EASIEST);
}

/* A first lesson should forgive. But a board that takes only one use of its mechanic takes no thought. */
static int misfit(const Maker *maker, const Solution *solution) {
    enum { DEAD_END_PERCENT_A_POINT = 20, COST_OF_ONE_IDEA = 6 };
    return ABS(solution->effort - wanted_effort(maker)) + (solution->ideas == 1 ? COST_OF_ONE_IDEA : 0) +
           (maker->level == BOARD_EASIEST ? solution->dead_end_percent / DEAD_END_PERCENT_A_POINT : 0);
}

static int most_states(const Maker *maker) {
    return LEAST_STATES + STATES_A_LEVEL * maker->level;
}

static bool has_holders(const Mechanic *rules) {
    for (int i = 0; i < rules->goal_count; i++)
        if (rules->goals[i].holder.word)
            return true;
    return false;
}

static void place_goals(const Maker *maker, Board *board) {
    for (int i = 0; i < board->rules->goal_count; i++)
        if (board->rules->goals[i].holder.word)
            solver_place_goal(maker->solver, board, &board->rules->goals[i], most_states(maker),
                              wanted_effort(maker));
}

static Solution judge(Maker *maker, const Board *draft, Board *whole) {
    *whole = *draft;
    return solver_place_prize(maker->solver, whole, most_states(maker), wanted_effort(maker));
}

static long work_of(const Maker *maker) {
    return solver_work(maker->solver) + WORK_OF_A_LAYOUT * maker->layouts;
}

/* A board that only just fails is worth a few changes before the next is laid out. */
static Solution find_first(Maker *maker, Board *draft, Board *whole, int patience) {
    enum { CHANGES_OF_A_NEAR_MISS = 3, RIM_GROWTH = 4 };
    Solution best = {BOARD_TOO_RICH, .states = 0};
    int changes = 0;
    for (long end = work_of(maker) + (long)patience * WORK_TO_FIND; work_of(maker) < end;) {
        maker->layouts++;
        if (changes > 0)
            change(maker, draft);
        else if (!lay_out(maker, draft))
            continue;
        Solution solution = judge(maker, draft, whole);
        if (solution.verdict >= BOARD_UNSOLVABLE && has_holders(draft->rules)) {
            Board before = *draft;
            place_goals(maker, draft);
            Solution placed = judge(maker, draft, whole);
            if (placed.verdict < solution.verdict)
                *draft = before;
            solution = placed.verdict < solution.verdict ? judge(maker, draft, whole) : placed;
        }
        if (solution.verdict == BOARD_GOOD)
            return solution;
        best.verdict = MAX(best.verdict, solution.verdict);
        changes = solution.verdict > BOARD_UNSOLVABLE ? (changes + 1) % (CHANGES_OF_A_NEAR_MISS + 1) : 0;
        if (solution.verdict == BOARD_TOO_RICH)
            maker->rim = MIN(maker->rim + RIM_GROWTH, maker->cell_count * 3 / 5);
        else if (solution.states < most_states(maker) / 2 && maker->layouts % RIM_GROWTH == 0)
            maker->rim = MAX(maker->rim - 1, USUAL_RIM / 2);
    }
    return best;
}

static long work_to_improve(const Maker *maker, const Solution *solution) {
    return solution->ideas == 1 ? WORK_TO_FIND : (long)WORK_TO_IMPROVE * (1 + maker->level / 2);
}

Solution board_make(Solver *solver, Board *board, int level, int patience, Rng *random) {
    Maker maker = {solver, random, board, level, .rim = USUAL_RIM};
    FOR_EACH_BOARD_CELL(cell)
    if (!board->is_fixed[cell])
        maker.cells[maker.cell_count++] = (uint8_t)cell;
    if (maker.cell_count == 0)
        return (Solution){.verdict = BOARD_UNSOLVABLE};
    mark_lanes(&maker);
    Board draft, whole, best;
    Solution solution = find_first(&maker, &draft, &best, patience);
    if (solution.verdict != BOARD_GOOD)
        return solution;
    long start = work_of(&maker);
    for (; work_of(&maker) - start < work_to_improve(&maker, &solution) &&
           misfit(&maker, &solution) > CLOSE_ENOUGH;
         maker.layouts++) {
        Board changed = draft;
        change(&maker, &changed);
        if (maker.layouts % 2 == 0)
            place_goals(&maker, &changed);
        Solution tried = judge(&maker, &changed, &whole);
        if (tried.verdict == BOARD_GOOD && misfit(&maker, &tried) <= misfit(&maker, &solution))
            draft = changed, best = whole, solution = tried;
    }
    *board = best;
    return solution;
}
