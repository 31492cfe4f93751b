#include "generate/challenges/duel.h"

#include <glib.h>

const int DUEL_BLOWS[STANCE_COUNT] = {
    [STANCE_READY] = DUEL_LIGHT_HIT, [STANCE_WINDUP] = DUEL_HEAVY_HIT, [STANCE_HIDING] = DUEL_LIGHT_HIT};

enum { NO_SURPRISE = 0, SHY_PERCENT = 35 };

/* Answers each stance, and makes the `surprise` move at the first chance. True if that wins. */
static bool play(Duel *duel, int surprise) {
    int hero = DUEL_HERO_HEARTS, foe = duel->hearts;
    for (duel->move_count = 0; hero > 0 && foe > 0 && duel->move_count < DUEL_MOST_TURNS;
         duel->move_count++) {
        const DuelTurn *turn = &duel->cycle[duel->move_count % duel->cycle_length];
        int move = turn->stance == STANCE_HIDING   ? MOVE_TOOL + turn->tool
                   : turn->stance == STANCE_WINDUP ? MOVE_GUARD
                                                   : MOVE_ATTACK;
        if (turn->stance == STANCE_READY && surprise != NO_SURPRISE) {
            move = surprise;
            surprise = NO_SURPRISE;
            foe -= DUEL_HEAVY_HIT;
        } else if (move != MOVE_GUARD) {
            foe -= turn->stance == STANCE_READY ? DUEL_LIGHT_HIT : DUEL_GOOD_HIT;
        }
        hero -= turn->stance == STANCE_READY || turn->stance == STANCE_WINDUP ? DUEL_LIGHT_HIT : 0;
        duel->solution[duel->move_count] = move;
    }
    return foe <= 0;
}

/* A foe is off balance straight after its heavy blow. */
static void add_stance(Duel *duel, Stance stance, int tool) {
    duel->cycle[duel->cycle_length++] = (DuelTurn){stance, tool};
    if (stance == STANCE_WINDUP)
        add_stance(duel, STANCE_OPEN, 0);
}

/* Each obstacle that the foe hides behind is the next tool's. */
static void choose_cycle(Duel *duel, Rng *random, int tools, bool boss) {
    bool shy = !boss && tools > 1 && rng_percent(random, SHY_PERCENT);
    Stance stances[] = {STANCE_READY, shy ? STANCE_HIDING : STANCE_WINDUP,
                        boss ? STANCE_WINDUP : STANCE_HIDING};
    int count = tools > 0 ? 3 : 2, tool = rng_between(random, 0, MAX(tools - 1, 0));
    rng_shuffle(random, stances, (size_t)count, sizeof *stances);
    for (int i = 0; i < count; i++) {
        if (boss && tools > 0)
            add_stance(duel, STANCE_HIDING, tool++ % tools);
        add_stance(duel, stances[i], stances[i] == STANCE_HIDING ? tool++ % tools : 0);
    }
}

Duel duel_make(Rng *random, int hearts, int tools, int weakness, bool boss) {
    Duel duel = {.hearts = MIN(hearts, DUEL_MOST_HEARTS)};
    choose_cycle(&duel, random, tools, boss);
    while (!play(&duel, NO_SURPRISE))
        duel.hearts--;
    if (tools > 0)
        play(&duel, MOVE_TOOL + weakness);
    return duel;
}
