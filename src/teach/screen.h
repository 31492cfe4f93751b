/* A lesson's room as a Game Boy shows it, in the tiles and sprites of a game. */
#ifndef TEACH_SCREEN_H
#define TEACH_SCREEN_H

#include "base/image.h"
#include "content/template/scenery.h"
#include "teach/lesson.h"

/* In the top wall. */
enum { DOOR_CELL = 4 };

/* A whole screen, with no pieces and no door. */
Image screen_ground(Pool *memory, const Library *library, const Board *board);
/* These are one cell, and clear round the edges. */
Image screen_sprite(Pool *memory, const Library *library, const char *name, int frame);
Image screen_body(Pool *memory, const Library *library, const Board *board, int body, BoardState state,
                  GbsDirection facing);
Image screen_door(Pool *memory, const Library *library);
/* As it is offered to the designer. */
Image screen_thing(Pool *memory, const Library *library, const Mechanic *things, int index);

/* The cells in which something happens in either of two outcomes, in pixels. */
Rectangle screen_focus(const Situation *situation, Outcome one, Outcome other, bool shows_all_pieces);
/* That part of a ground, with the bodies on it. */
Image screen_crop(Pool *memory, const Library *library, const Image *ground, Rectangle focus,
                  const Board *board, BoardState state, GbsDirection facing);

#endif
