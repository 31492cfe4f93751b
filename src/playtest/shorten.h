/* Taking the wandering out of a route. */
#ifndef PLAYTEST_SHORTEN_H
#define PLAYTEST_SHORTEN_H

#include "playtest/search/search.h"

/* Steps from power-on to a state that looks to `search` like the one at the end of `steps`; NULL when it
 * loses the way. */
GArray *shorten_route(const Search *search, const GArray *steps, const cw_emu *power_on);

#endif
