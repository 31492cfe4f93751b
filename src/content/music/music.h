/* The composer. Every song of a game is a variation on its hero's or its villain's motif, written as a
 * four-channel ProTracker module that our engine and GB Studio's both play. */
#ifndef CONTENT_MUSIC_MUSIC_H
#define CONTENT_MUSIC_MUSIC_H

#include "cartwright/base.h"

/* `mood` is "title", "battle", "boss", "villain", "lair", "ending", or a region's: "forest", "town", "coast",
 * "caves", "sewer", "temple". Any other name picks one of the regions' moods, and has a tune of its own. The
 * song loops. Each `take` is another song on the seed's motif. */
cw_buffer music_compose(uint64_t seed, const char *mood, uint64_t take);

#endif
