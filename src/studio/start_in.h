#ifndef STUDIO_START_IN_H
#define STUDIO_START_IN_H

#include "generate/output/game.h"

/* A ROM of the game that begins in `room`, as a player would first come to it. It runs the proof, and fails
 * if that finds no way to win. */
cw_rom *start_in_room(Game *game, int room, cw_error *error);

#endif
