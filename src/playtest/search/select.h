/* Which cell to go back to, and what to try there. */
#ifndef PLAYTEST_SEARCH_SELECT_H
#define PLAYTEST_SEARCH_SELECT_H

#include "playtest/search/rollout.h"

/* Sets the rollout's style, first move and patience. */
Cell *select_cell(Archive *archive, Rng *random, Rollout *rollout);

#endif
