/* A row of levers. Pulling one flips it and its neighbours, and all must be on. The starting pattern is made
 * by pulling levers from the goal, so it can be solved. Sets of levers are bits, the leftmost lowest. */
#ifndef GENERATE_PUZZLES_LEVERS_H
#define GENERATE_PUZZLES_LEVERS_H

#include "base/rng.h"

enum { LEVERS_LEAST = 3, LEVERS_MOST = 5 };

typedef struct {
    int count;
    unsigned on;       /* at the start */
    unsigned solution; /* the fewest levers to pull, in any order; at least two */
} LeverPuzzle;

LeverPuzzle levers_make(rng *random, int count);

#endif
