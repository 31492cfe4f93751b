/* Numbering the distinct 8 by 8 tiles of pictures. */
#ifndef GBS_MODEL_TILES_H
#define GBS_MODEL_TILES_H

#include "base/picture.h"

typedef struct {
    uint16_t rows[8]; /* two bits a pixel, the leftmost highest */
} GbsTile;

/* Start it as {.memory = ...}. */
typedef struct {
    Pool *memory;
    GbsTile *tiles; /* in the order first seen */
    int count;
    GHashTable *numbers;
} GbsTileSet;

GbsTile gbs_tile_at(const Picture *source, int column, int row);
void gbs_tile_draw(Picture *canvas, int column, int row, const GbsTile *tile);
GbsTile gbs_tile_mirrored(const GbsTile *tile);

static inline int gbs_tile_shade(const GbsTile *tile, int x, int y) {
    return tile->rows[y] >> (14 - 2 * x) & 3;
}

/* The tile's number, or -1. gbs_tiles_add gives it one if need be. */
int gbs_tiles_find(const GbsTileSet *set, const GbsTile *tile);
int gbs_tiles_add(GbsTileSet *set, const GbsTile *tile);

/* With `merge_flips`, a tile and its mirror images count once. */
void gbs_tiles_add_picture(GbsTileSet *set, const Picture *source, bool merge_flips);
int gbs_count_tiles(const Picture *source, bool merge_flips);

#endif
