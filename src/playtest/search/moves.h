/* Which buttons to press next. */
#ifndef PLAYTEST_SEARCH_MOVES_H
#define PLAYTEST_SEARCH_MOVES_H

#include "playtest/search/archive.h"

/* Where a move starts. */
typedef struct {
    const ProgressGroup *group; /* or NULL */
    uint64_t place, local;
    CellKind kind;
    bool talking;
    unsigned tried;
    const uint64_t *passed; /* places on this rollout, which the group does not have yet */
    int passed_count;
} MoveContext;

/* A bit for each move that may lead to something new. */
unsigned moves_open(const Archive *archive, const MoveContext *from);
/* One of `open`, or any move if there is none. It likes to repeat `last`. */
int moves_choose(Rng *random, unsigned open, bool talking, int last);

Step moves_step(int move, bool talking);
/* Sticky random buttons. */
Step moves_mash(Rng *random, Step last);
/* For the `count`th transient step in a row. */
Step moves_hurry(Rng *random, const Observation *observed, int count);

#endif
