/* Levers in one row or two. Pulling one flips it and those beside, above and below it, and all must be on.
 * The starting pattern is made by pulling levers from the goal, so it can be solved. A set of levers has a
 * bit for each, in reading order from the lowest. */
#ifndef GENERATE_CHALLENGES_LEVERS_MAKER_H
#define GENERATE_CHALLENGES_LEVERS_MAKER_H

#include "base/rng.h"

enum { LEVERS_MOST = 6 };

typedef struct {
    int columns, count;
    unsigned all;
    unsigned on;       /* at the start */
    unsigned solution; /* the fewest levers to pull, in any order; at least two */
} LeverPuzzle;

/* There are 3 to LEVERS_MOST levers. */
LeverPuzzle levers_make(Rng *random, int columns, int rows);
unsigned levers_flipped_by(const LeverPuzzle *puzzle, unsigned pulled);

#endif
