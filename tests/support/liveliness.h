/* How full a game's rooms are, and how much of its cast another game has. Nothing here uses cmocka. */
#ifndef SUPPORT_LIVELINESS_H
#define SUPPORT_LIVELINESS_H

#include "generate/output/game.h"

/* The share of its rooms that have one actor or none. */
double liveliness_lonely_rooms(const Game *game);
/* The share of sprite sheets that have the same pixels in both games, whatever their names and colours, out
 * of those of the game with fewer. */
double liveliness_shared_sprites(const Game *first, const Game *second);

#endif
