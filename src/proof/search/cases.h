/* The states of a big game, split into cases that can be searched one at a time.
 *
 * The latches that the goal needs are put in an order in which they can be set. A state belongs to the case
 * of the first of them that is live and clear in it, or to the last case if there is none. Within a case, the
 * earlier latches are set, and those that depend on its own are clear. So nearly every gate is simply open or
 * shut, and nearly every set is empty or full. One search over all states would instead have to spell out
 * each order in which a player may have done things.
 *
 * An exact search has only the last case. */
#ifndef PROOF_SEARCH_CASES_H
#define PROOF_SEARCH_CASES_H

#include "proof/search/search.h"

typedef struct {
    int latch;          /* NOTHING in the last case */
    Bdd assumed;        /* the cube that holds in its states */
    Bdd *care;          /* see case_care */
    const Edge **exits; /* the edges that may lead to another case */
    int exit_count;
} Case;

struct Cases {
    Case *all;
    int count;
};

/* Of a search that has run. Freed with it. */
const Cases *cases_find(Search *search);

/* False only if no state of a case is at the place. */
static inline bool case_may_hold(const Case *which, const Place *place) {
    return which->care[place->index] != BDD_FALSE;
}

/* The place's `reached`, given what the case assumes. */
Bdd case_care(const Search *search, const Case *which, const Place *place);

/* The number of the case that a state belongs to. */
int cases_number_of(const Search *search, const Cases *cases, const Place *place, const uint8_t *bits);

#endif
