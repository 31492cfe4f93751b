/* The room generator, which serves every mechanic. */
#ifndef MECHANICS_SOLVE_MAKE_H
#define MECHANICS_SOLVE_MAKE_H

#include "base/rng.h"
#include "mechanics/solve/solve.h"

enum { BOARD_EASIEST = 1, BOARD_HARDEST = 10 };

/* Fills an empty room, which has its rules, with a good board whose effort is as near as can be found to that
 * of `level`. With none, the room stays empty, and the verdict is the best that any board had. `patience` is
 * 1, or more to search that many times longer for a first good board. The work is counted, and never timed.
 */
Solution board_make(Solver *solver, Board *board, int level, int patience, Rng *random);

#endif
