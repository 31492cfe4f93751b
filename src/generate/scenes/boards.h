#ifndef GENERATE_SCENES_BOARDS_H
#define GENERATE_SCENES_BOARDS_H

#include "generate/scenes/scenes.h"

/* Reads the board of a room's challenge, or else makes one and notes it in the blueprint. `request` is for
 * the room's scene. */
bool boards_settle(Pool *memory, const SceneSource *source, Solver *solver, int room,
                   const SceneRequest *request, RoomScene *made, cw_error *error);

#endif
