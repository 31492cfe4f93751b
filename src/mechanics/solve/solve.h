/* The solver: a breadth-first search of every state of a board, and what that says of its difficulty. */
#ifndef MECHANICS_SOLVE_SOLVE_H
#define MECHANICS_SOLVE_SOLVE_H

#include "mechanics/solve/turn.h"

enum { SOLVER_MOST_STATES = 4000, SOLUTION_LONGEST = 120 };

typedef enum {
    BOARD_TOO_RICH, /* it has more states than were allowed */
    BOARD_ENDLESS,
    BOARD_CUTS_OFF_AN_EXIT,
    BOARD_UNSOLVABLE,
    BOARD_NEEDS_NO_IDEA, /* it can be solved without one of its mechanics */
    BOARD_SOLVED_BY_LUCK,
    BOARD_GOOD,
} BoardVerdict;

typedef struct {
    BoardVerdict verdict;
    int states;
    /* These are known if it can be solved: */
    uint8_t keys[SOLUTION_LONGEST]; /* a shortest solution */
    int length;
    int ideas;            /* the moves of it that use a mechanic, and do not merely repeat the move before */
    int dead_end_percent; /* of the states, from which only starting again helps */
    int luck_percent;     /* of short random walks, that solve it */
    bool meets_bar, meets_seal; /* a player can touch the barred exit; and the prize, too early */
    int effort;                 /* all in one number */
} Solution;

typedef struct Solver Solver;

/* Freed with `memory`. One serves any number of boards. */
Solver *solver_new(Pool *memory);
/* How many turns it has played so far. */
long solver_work(const Solver *solver);

Solution solver_solve(Solver *solver, const Board *board, int most_states);
/* The same for a board without a prize, which replaces the wall where the effort comes nearest to `effort`.
 */
Solution solver_place_prize(Solver *solver, Board *board, int most_states, int effort);

/* Moves the terrain of a goal, such as plates, to where its holders can be brought with about that effort. */
void solver_place_goal(Solver *solver, Board *board, const MechanicGoal *goal, int most_states, int effort);

/* "up x2, left, B": the first `count` keys. */
char *solution_words(Pool *memory, const Solution *solution, int count);
/* What is wrong with a board, to follow "it". */
const char *solution_fault(BoardVerdict verdict);

#endif
