/* A room's marked floor, on which blocks.c, levers.c and chimes.c set out their puzzles. A puzzle starts
 * afresh each time the room is entered, until it is solved. */
#ifndef GENERATE_SCRIPTS_FLOOR_H
#define GENERATE_SCRIPTS_FLOOR_H

#include "generate/scripts/kit.h"

enum { FLOOR_CELL = 2 }; /* tiles */

typedef struct {
    Game *game;
    const Stage *stage;
    ChallengeCast *cast;
    TileRect area;
    int width, height; /* in cells */
    int progress;      /* through the quest, 0 to 3 */
    Rng random;
} Floor;

Floor floor_of(Game *game, int challenge);
bool floor_is_late(const Game *game, int challenge);
/* A cell is y * width + x. */
TilePoint floor_point(const Floor *floor, int cell);
GbsActor *floor_add_piece(const Floor *floor, const char *prop, int number, int cell);

#endif
