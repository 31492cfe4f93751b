#include "generate/puzzles/duel.h"

#include <glib.h>

const StanceRule DUEL_RULES[STANCE_COUNT] = {
    [STANCE_READY] = {{1, 0, 0, 2}, 1, 0},
    [STANCE_WINDUP] = {{1, 0, 0, 2}, 3, 1},
    [STANCE_OPEN] = {{3, 0, 0, 2}, 0, 0},
    [STANCE_GUARDING] = {{0, 0, 1, 3}, 0, 0},
};

typedef struct {
    int hero, foe, turn;
    int before;
    Move move;
} Position;

static void keep_solution(Duel *duel, const Position *positions, Position last) {
    duel->turn_count = last.turn;
    for (Position at = last; at.turn > 0; at = positions[at.before])
        duel->solution[at.turn - 1] = at.move;
}

/* Breadth first, with the moves before `moves`. */
static bool solve(Duel *duel, Move moves) {
    Position positions[(DUEL_HERO_HEARTS + 1) * (DUEL_MOST_HEARTS + 1) * DUEL_MOST_STANCES];
    bool seen[DUEL_HERO_HEARTS + 1][DUEL_MOST_HEARTS + 1][DUEL_MOST_STANCES] = {0};
    int count = 1;
    positions[0] = (Position){.hero = DUEL_HERO_HEARTS, .foe = duel->hearts};
    for (int head = 0; head < count && positions[head].turn < DUEL_MOST_TURNS; head++)
        for (Move move = MOVE_ATTACK; move < moves; move++) {
            Position now = positions[head];
            const StanceRule *rule = &DUEL_RULES[duel->stances[now.turn % duel->stance_count]];
            Position next = {now.hero - (move == MOVE_GUARD ? rule->taken_on_guard : rule->taken),
                             now.foe - rule->dealt[move], now.turn + 1, head, move};
            if (next.foe <= 0) {
                keep_solution(duel, positions, next);
                return true;
            }
            if (next.hero > 0 && !seen[next.hero][next.foe][next.turn % duel->stance_count]) {
                seen[next.hero][next.foe][next.turn % duel->stance_count] = true;
                positions[count++] = next;
            }
        }
    return false;
}

/* A foe is off balance straight after its heavy blow. */
static void choose_stances(Duel *duel, rng *random, bool tools) {
    Stance moves[] = {STANCE_READY, STANCE_WINDUP, STANCE_GUARDING, STANCE_READY};
    int count = tools ? rng_between(random, 3, 4) : 2;
    rng_shuffle(random, moves, (size_t)count, sizeof *moves);
    for (int i = 0; i < count; i++) {
        duel->stances[duel->stance_count++] = moves[i];
        if (moves[i] == STANCE_WINDUP)
            duel->stances[duel->stance_count++] = STANCE_OPEN;
    }
}

Duel duel_make(rng *random, int hearts, bool tools) {
    Duel duel = {.hearts = MIN(hearts, DUEL_MOST_HEARTS)};
    choose_stances(&duel, random, tools);
    while (!solve(&duel, MOVE_WRONG_TOOL))
        duel.hearts--;
    if (tools)
        solve(&duel, MOVE_COUNT);
    return duel;
}
