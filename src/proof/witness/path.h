/* Paths through the search's places, for one valuation at a time. */
#ifndef PROOF_WITNESS_PATH_H
#define PROOF_WITNESS_PATH_H

#include "proof/search/reach.h"

/* A place, and a valuation by its number in the pathfinder. A variable that is not live is 0. */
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
} Pathfinder;

/* An edge, and valuations to take it with. */
typedef struct {
    const Edge *edge;
    Bdd valuations;
} FinalEdge;

/* What a path is for: getting to the targets of `reach`, then along one of `final_edges`, if there are any,
 * and then on until no script runs. */
typedef struct {
    const Reach *reach;
    const FinalEdge *final_edges;
    int final_edge_count;
    bool by_milestones; /* for the way through a whole big game; see path.c */
} PathGoal;

/* Freed with the search. */
Pathfinder *pathfinder_new(Search *search);

Position path_boot(Pathfinder *pathfinder, bool has_save);
/* The valuation that gives these values, and 0 to all other variables. */
uint32_t path_valuation(Pathfinder *pathfinder, uint32_t writes);
uint32_t path_valuation_without(Pathfinder *pathfinder, uint32_t valuation, int slot);
unsigned path_value(const Pathfinder *pathfinder, uint32_t valuation, int slot);

static inline const uint8_t *path_bits(const Pathfinder *pathfinder, uint32_t valuation) {
    return interned(pathfinder->valuations, valuation);
}

/* False if the edge is shut to that valuation. */
bool path_follow(Pathfinder *pathfinder, const Edge *edge, uint32_t valuation, Position *to);

/* A short array of Step that does nothing needless, or NULL if there is no path. Sets `finish` if it takes
 * one. */
GArray *path_find(Pathfinder *pathfinder, const PathGoal *goal, Position from, const Edge **finish);

#endif
