/* The search backwards: from which of the states that were reached some target can still be got to.
 *
 * Each place starts with its share of the target. Whenever a place's set grows, each edge into it adds to the
 * place that it comes from the valuations that it would carry into that set, until no set grows. Each growth
 * is kept with its time, so a path can be found later by always taking an edge to an earlier one.
 *
 * A set here is right only within its place's `reached`, and says anything of other valuations. That keeps it
 * small: it names only what the target depends on, and is BDD_TRUE once it holds all that was reached. */
#ifndef PROOF_SEARCH_REACH_H
#define PROOF_SEARCH_REACH_H

#include "proof/search/search.h"

typedef enum {
    REACH_SURELY,     /* never too much: only certain edges, and a load only if every save will do */
    REACH_PROGRESS,   /* the same with no load, to the goal or to setting a latch; see progress.c */
    REACH_POSSIBLY,   /* never too little: also uncertain edges, any load that might do, and all that was not
                       * searched
                       */
    REACH_UNSAVED,    /* the same for a player who has no save yet, and can load only one that is still to be
                         made */
    REACH_PLAYING,    /* by what can be played, in one sitting */
    REACH_RESTARTING, /* and by switching off and on */
    REACH_ANYHOW      /* and by uncertain edges */
} ReachMode;

typedef struct Growth {
    Bdd set;
    uint32_t time;
    struct Growth *earlier;
} Growth;

typedef struct Reach {
    Search *search;
    ReachMode mode;
    /* progress.c searches for some of the states at a time: those in which a latch is clear and a cube holds.
     */
    int latch;   /* or NOTHING */
    Bdd assumed; /* sets say nothing of the bits that it names */
    Bdd *care;   /* see reach_care */
    const struct Reach *next_case;
    Growth **latest; /* for each place; NULL while its set is empty */
    Bdd *targets;
    uint32_t time;
    uint32_t targets_time; /* growths up to this one are the target itself */
    /* The places that have grown, and are still to be passed back. */
    Worklist *full, *this_sweep, *next_sweep;
    uint32_t swept_to;
} Reach;

/* Freed with the search. Add targets, and then spread. */
Reach *reach_new(Search *search, ReachMode mode);
void reach_add(Reach *reach, Place *place, Bdd set);
void reach_spread(Reach *reach);
/* For REACH_SURELY and REACH_POSSIBLY: spreads on, from the loads that count. */
void reach_spread_from_loads(Reach *reach);

static inline Bdd reach_set(const Reach *reach, const Place *place) {
    return reach->latest[place->index] ? reach->latest[place->index]->set : BDD_FALSE;
}

/* Takes from a finished REACH_POSSIBLY the states without a save that are not in `unsaved`. No path can be
 * found by it afterwards. */
void reach_narrow(Reach *reach, const Reach *unsaved);

/* Whether a new game is in the set. */
bool reach_has_start(const Reach *reach);
/* Of `places`, or of all if that is NULL: one at which a player can really be outside the set, or whose moves
 * were not all followed. NULL if none. Saves and loads are left out, as what follows them is not.
 */
const Place *reach_find_counterexample(const Reach *reach, const bool *places);

/* The valuations that a place's set is right for: its `reached`, given what is assumed. */
Bdd reach_care(const Reach *reach, const Place *place);
bool reach_uses(const Reach *reach, const Edge *edge);

static inline bool reach_is_target(const Reach *reach, const Place *place, const uint8_t *bits) {
    if (reach->mode == REACH_PROGRESS)
        return place->kind == PLACE_GOAL;
    return bdd_evaluate(reach->search->bdds, reach->targets[place->index], bits);
}

/* When a state was added, or UINT32_MAX. Unless it is a target, some edge leads to an earlier one. */
uint32_t reach_time(const Reach *reach, const Place *place, const uint8_t *bits);

/* ---- progress.c ---- */

/* If it has no counterexample, the goal can be reached from every state. */
Reach *progress_find(Search *search);
/* The search of `progress` that leads on from a state. */
const Reach *progress_case_at(const Reach *progress, const Place *place, const uint8_t *bits);
/* Whether an edge is one that such a search leads to. */
bool progress_ends_case(const Reach *reach, const Edge *edge);
/* The valuations in which an edge can be taken, and sets a latch that was clear. */
Bdd progress_along(const Reach *reach, const Edge *edge);

#endif
