/* Paths through the search's places, for one valuation at a time. */
#ifndef PROOF_PLAN_H
#define PROOF_PLAN_H

#include "proof/reach.h"

/* A place, and a valuation by its number in the planner. A variable that is not live is 0. */
typedef struct {
    const Place *place;
    uint32_t valuation;
} Position;

typedef struct {
    const Edge *edge; /* NULL for the first step of a path, and where the game is switched on or loaded */
    Position to;
} Step;

typedef struct {
    Search *search;
    Interner *valuations;
    uint8_t *bits; /* scratch */
    Pose pose;     /* at the end of the path in hand */
} Planner;

/* An edge, and valuations to take it with. */
typedef struct {
    const Edge *edge;
    Set valuations;
} Finish;

/* What a path is for: getting to the targets of `reach`, then along one of `finishes`, if there are any, and
 * then on until no script runs. */
typedef struct {
    const Reach *reach;
    const Finish *finishes;
    int finish_count;
} Aim;

/* Freed with the search. */
Planner *planner_new(Search *search);

Position plan_boot(Planner *planner, bool has_save);
/* The valuation that gives these values, and 0 to all other variables. */
uint32_t plan_valuation(Planner *planner, uint32_t writes);
uint32_t plan_valuation_without(Planner *planner, uint32_t valuation, int slot);
unsigned plan_value(const Planner *planner, uint32_t valuation, int slot);

static inline const uint8_t *plan_bits(const Planner *planner, uint32_t valuation) {
    return interned(planner->valuations, valuation);
}

/* False if the edge is shut to that valuation. */
bool plan_follow(Planner *planner, const Edge *edge, uint32_t valuation, Position *to);

/* A short array of Step that does nothing needless, or NULL if there is no path. Sets `finish` if it takes
 * one. */
GArray *plan_path(Planner *planner, const Aim *aim, Position from, const Edge **finish);

#endif
