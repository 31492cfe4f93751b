/* Carries out one action on the machine, and plays on through whatever follows until the player next has
 * something to decide. It looks at the game before each half of a step. */
#ifndef PLAYTEST_PLAN_PILOT_H
#define PLAYTEST_PLAN_PILOT_H

#include "playtest/plan/paths.h"
#include "playtest/search/rollout.h"

/* Times are in halves of a step. */
typedef struct {
    Driver driver;
    const Survey *survey;
    Action action;
    int delay; /* before it starts */

    bool is_done_acting;
    int time, idle, taps, interruptions, attempts;
    GameStatus opening, last;
    uint8_t held;
    Paths paths;
    int goal;
    uint8_t facing;
    uint64_t bodies_key; /* when the paths were found */
    int allowance;       /* for the walk */
    int gap;             /* between the cursor and its target */
    bool was_off;        /* the trigger that it is to walk on to */
    bool was_answered;   /* a script ran after the action */
} Pilot;

/* `pilot` is zeroed, or was used before. */
void pilot_start(Pilot *pilot, const Survey *survey, const Action *action, int delay);
void pilot_clear(Pilot *pilot);

static inline bool status_is_prompt(const GameStatus *here) {
    return !here->changing && (here->choices || here->awaited);
}

static inline bool status_is_free(const GameStatus *here) {
    return here->scene != NO_SCENE && !here->changing && !here->busy;
}

#endif
