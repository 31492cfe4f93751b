/* The search backwards: from which of the states that were reached some target can still be got to.
 *
 * Each place starts with its share of the target. Whenever a place's set grows, each edge into it adds to the
 * place that it comes from the valuations that it would carry into that set, until no set grows. Each growth
 * is kept with its time, so a path can be found later by always taking an edge to an earlier one.
 *
 * A set here is right only within its place's `reached`, and says anything of other valuations. That keeps it
 * small: it names only what the target depends on, and is BDD_TRUE once it holds all that was reached.
 *
 * Each case (see cases.h) is searched by itself, from the last to the first. The edges that leave a case give
 * it its share of what the others have found. */
#ifndef PROOF_SEARCH_REACH_H
#define PROOF_SEARCH_REACH_H

#include "proof/search/cases.h"

typedef enum {
    REACH_SURELY,     /* never too much: only certain edges, and a load only if every save will do */
    REACH_POSSIBLY,   /* never too little: also uncertain edges, any load that might do, and all that was not
                       * searched
                       */
    REACH_UNSAVED,    /* the same for a player who has no save yet, and can load only one that is still to be
                         made */
    REACH_PLAYING,    /* by what can be played, in one sitting */
    REACH_RESTARTING, /* and by switching off and on */
    REACH_ANYHOW      /* and by uncertain edges */
} ReachMode;

typedef struct CaseSets CaseSets;

typedef struct {
    Search *search;
    const Cases *cases;
    ReachMode mode;
    CaseSets *by_case;
    Bdd *sets; /* see reach_set */
    Bdd *targets;
    uint32_t time;
    uint32_t targets_time; /* growths up to this one are the target itself */
} Reach;

/* Freed with the search. Add targets, and then spread. */
Reach *reach_new(Search *search, ReachMode mode);
void reach_add(Reach *reach, const Place *place, Bdd set);
void reach_spread(Reach *reach);
/* For REACH_SURELY and REACH_POSSIBLY: spreads on, from the loads that count. */
void reach_spread_from_loads(Reach *reach);

/* A place's set, over all cases. */
Bdd reach_set(const Reach *reach, const Place *place);

/* Takes from a finished REACH_POSSIBLY the states without a save that are not in `unsaved`. No path can be
 * found by it afterwards. */
void reach_narrow(Reach *reach, const Reach *unsaved);

/* Whether a new game is in the set. */
bool reach_has_start(const Reach *reach);
/* Of `places`, or of all if that is NULL: one at which a player can really be outside the set, or whose moves
 * were not all followed. NULL if none. Saves and loads are left out, as what follows them is not.
 */
const Place *reach_find_counterexample(const Reach *reach, const bool *places);

bool reach_uses(const Reach *reach, const Edge *edge);

static inline bool reach_is_target(const Reach *reach, const Place *place, const uint8_t *bits) {
    return bdd_evaluate(reach->search->bdds, reach->targets[place->index], bits);
}

/* When a state was added, or UINT32_MAX. Unless it is a target, some edge leads to an earlier one. */
uint32_t reach_time(const Reach *reach, const Place *place, const uint8_t *bits);

#endif
