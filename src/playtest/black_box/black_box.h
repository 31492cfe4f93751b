/* Go-Explore for a game of which nothing is known. It sees only the screen's tile maps and work RAM, and
 * which bytes the processor reads and writes. docs/black-box.md says how it works.
 *
 *   experiment.c          plays one move, until the game offers the next choice
 *   poke.c                plays it again with other values, to find the bytes that do no harm
 *   learn.c, walking.c    what that shows about each byte
 *   model.c               rooms and the roles of bytes, which make a state's keys
 *   outcomes.c            what each move did, so that it need not be played again
 *   novelty.c, effort.c   what is new about a cell, and what such cells have cost
 *   agenda.c              which move to try next
 *   roaming.c             random play, and its share of the frames
 *   black_box.c           which group to work on, and a round of the search
 *
 * In its cells, `distance` counts the moves in a row that ran out of steps, and `retries` marks one on trial.
 */
#ifndef PLAYTEST_BLACK_BOX_BLACK_BOX_H
#define PLAYTEST_BLACK_BOX_BLACK_BOX_H

#include "playtest/black_box/model.h"
#include "playtest/search/search.h"

extern const Strategy BLACK_BOX;

/* What a search with that strategy has learned. */
const MachineModel *black_box_model(const Search *search);

#endif
