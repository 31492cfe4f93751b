/* Which actions to try next, and from which states. Each agenda chooses for one round. */
#ifndef PLAYTEST_PLAN_AGENDAS_H
#define PLAYTEST_PLAN_AGENDAS_H

#include "playtest/plan/states.h"

/* Rounds are small, since each next step waits for the last. Their size does not depend on the threads. */
enum { FEWEST_TASKS = 4, MOST_TASKS = 16 };

typedef struct {
    State *state; /* held */
    Option *option;
    int delay; /* halves of a step */
} Task;

typedef struct {
    Task items[MOST_TASKS];
    int count;
    Pursuit *pursuit;   /* that they are for, or NULL */
    uint64_t weariness; /* how many times their frames count, after long work in vain */
} Tasks;

/* From the states with the most progress: what is untried or has brought progress, then the doors. */
void agenda_progress(States *states, Tasks *tasks);
/* Towards the values that a branch tests, and then to its scene. It takes either the conditions whose
 * branches were never tried, or the others, which may be needed again with more progress. */
void agenda_conditions(States *states, bool takes_tried, Tasks *tasks);
/* Through the settings of each scene, with equal time for all. */
void agenda_settings(States *states, Tasks *tasks);
/* Anything again, at another moment, in case luck had a part in it. */
void agenda_retries(const States *states, Rng *random, Tasks *tasks);
/* The ways to unreached scenes whose conditions are met, after a wait. A guard may have to walk away first.
 */
void agenda_shut_doors(const States *states, Rng *random, Tasks *tasks);

#endif
