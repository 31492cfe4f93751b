/* Which cell to go back to, and what to try there. */
#ifndef PLAYTEST_SEARCH_PICK_H
#define PLAYTEST_SEARCH_PICK_H

#include "playtest/search/rollout.h"

/* Sets the rollout's style, first move and patience. */
Cell *pick_cell(Archive *archive, Rng *random, Rollout *rollout);

#endif
