/* A way to win a blueprint's mission graph, and the traps beside it. */
#ifndef BLUEPRINT_ROUTE_H
#define BLUEPRINT_ROUTE_H

#include "blueprint/blueprint.h"

/* The subject of a clue or a key is the key, and that of a link the link. */
typedef enum { STEP_CLUE, STEP_KEY, STEP_LINK } StepKind;

typedef struct {
    StepKind kind;
    int subject;
    int room;      /* in which the step begins */
    bool switches; /* the room's switch is thrown first */
} RouteStep;

/* From the start to the goal, with no errand that could be left out. */
typedef struct {
    RouteStep *steps;
    int step_count;
} Route;

/* Fails with the cause. Every room must be within reach (reach_check). */
bool route_find(Pool *memory, const Blueprint *blueprint, Route *route, cw_error *error);

/* Fails if it finds a one-way link, a dungeon's exit or a spent key after which the game cannot be won. The
 * search is bounded, so it may miss one; the proof of the finished game does not. */
bool route_check_traps(const Blueprint *blueprint, cw_error *error);

#endif
