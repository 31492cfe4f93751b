/* Gives a full-colour picture the Game Boy Color's form: a few palettes of four, and one of them for each
 * tile of 8 by 8 pixels. A picture that has that form already keeps every colour. */
#ifndef CONTENT_PACK_COLOURING_H
#define CONTENT_PACK_COLOURING_H

#include "base/image.h"
#include "content/pack/tileset.h"

/* Up to `most` palettes for the pictures, whose sides are multiples of 8. Gives how many. */
int colouring_find_palettes(const Image *images, int count, Palette *palettes, int most);

/* Draws the tile at (left, top) in the shades of the palette that suits it best, and gives that palette. */
int colouring_shade_tile(const Image *image, int left, int top, const Palette *palettes, int count,
                         Picture *shaded);

int colouring_distance(uint32_t a, uint32_t b);

#endif
