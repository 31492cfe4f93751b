/* States that a search could find no way on from. They are suspicions: a search proves nothing by failing. */
#ifndef PLAYTEST_SOFTLOCKS_H
#define PLAYTEST_SOFTLOCKS_H

#include "playtest/plan/planner.h"

typedef enum {
    SOFTLOCK_TRAP,     /* a search of its own never left the area */
    SOFTLOCK_DEAD_END, /* everything was tried with this progress, and nothing led to more */
} SoftlockKind;

typedef struct {
    SoftlockKind kind;
    const Cell *cell; /* until the search next changes */
    uint64_t frames;  /* that a trap's own search took */
} Softlock;

/* After each round: a group in which the goal was reached is no dead end. */
void softlocks_note_wins(const Search *search, int goal);

/* Of Softlock. A state whose route passes `goal` is not suspected, and without a goal (NO_SCENE) no dead end
 * is, since every game has a last one. With a survey, the way out of a trap is also planned. */
GArray *softlocks_find(const Search *search, const Survey *survey, const cw_emu *power_on, int goal);

#endif
