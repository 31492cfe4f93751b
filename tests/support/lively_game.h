/* Seeded games of two small rooms in which much moves: wanderers, gates that open and shut, cutscenes that
 * walk the player and the actors, pushed blocks, timers and button scripts. Their rooms have passages and
 * corners, so that bodies often get in each other's way. */
#ifndef SUPPORT_LIVELY_GAME_H
#define SUPPORT_LIVELY_GAME_H

#include "gbs/model/model.h"

/* It names its ending. */
GbsProject *lively_game(uint64_t seed);

#endif
