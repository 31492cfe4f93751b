/* A picture as a grid of 8-pixel tiles, onto which pieces are laid, and its conversion to what a scene may
 * hold: GBS_MAX_TILES distinct tiles and GBS_MAX_PALETTES palettes. */
#ifndef CONTENT_TEMPLATE_CANVAS_H
#define CONTENT_TEMPLATE_CANVAS_H

#include "content/template/scenery.h"

typedef struct {
    int width, height; /* tiles */
    const Tileset *sets[2];
    Tile tiles[GBS_MAX_SIDE * GBS_MAX_SIDE]; /* palettes of the second tileset follow the first's 7 */
    bool protected_tiles[GBS_MAX_SIDE * GBS_MAX_SIDE];
    bool has_later[GBS_MAX_SIDE * GBS_MAX_SIDE]; /* whether a piece that moves was laid there */
    Tile later[GBS_MAX_SIDE * GBS_MAX_SIDE][LATER_FRAMES];
} Canvas;

/* Lays `part` of a piece (in tiles) with its top left on tile (x, y). Clips. */
void canvas_lay(Canvas *canvas, int x, int y, const Piece *piece, Rectangle part, int set);
/* The whole piece. */
void canvas_lay_piece(Canvas *canvas, int x, int y, const Piece *piece, int set);
/* Makes the two lightest shades one darker wherever the piece is not clear. */
void canvas_darken(Canvas *canvas, int x, int y, const Piece *piece);
void canvas_blacken(Canvas *canvas, int x, int y);
/* Marks tiles as the last to be merged with others. */
void canvas_protect(Canvas *canvas, Rectangle area);
int canvas_count_tiles(const Canvas *canvas);

/* The tile that straddles two. */
Tile tile_between_rows(const Tile *upper, const Tile *lower);
Tile tile_between_columns(const Tile *left, const Tile *right);

/* Sets the scene's size, shades, moving tiles, palettes and tile count. */
void canvas_finish(const Canvas *canvas, int most_tiles, Scenery *scene);

#endif
