/* Random play beside the experiments, for games that they cannot follow. It needs no model and never waits
 * for the game to settle. */
#ifndef PLAYTEST_BLACK_BOX_ROAMING_H
#define PLAYTEST_BLACK_BOX_ROAMING_H

#include "playtest/search/search.h"

typedef struct Roaming Roaming;

/* The archive counts its memory, and must outlast it. */
Roaming *roaming_new(Archive *archive);
void roaming_free(Roaming *roaming);

/* Plans the round, if random play has had less than its share of the frames. Says whether it did. */
bool roaming_plan(Roaming *roaming, Search *search, Rng *random);
/* After every round, whoever planned it. */
void roaming_merge(Roaming *roaming, const Search *search);

#endif
