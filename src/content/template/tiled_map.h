/* A map of Tiled's, drawn as Tiled shows it. docs/tiled.md says what counts as a wall or a mark. */
#ifndef CONTENT_TEMPLATE_TILED_MAP_H
#define CONTENT_TEMPLATE_TILED_MAP_H

#include "content/pack/tiled.h"

typedef struct {
    int width, height; /* cells of 16 pixels */
    Image picture;
    bool has_walls; /* whether anything in it says what is solid */
    /* By cell, in pixels: how much is solid, and how much is covered by layers above the first. */
    int solid[TEMPLATE_MAX_SIDE][TEMPLATE_MAX_SIDE], covered[TEMPLATE_MAX_SIDE][TEMPLATE_MAX_SIDE];
    char marks[TEMPLATE_MAX_SIDE][TEMPLATE_MAX_SIDE]; /* a plan's symbol, or 0 */
} TiledMap;

/* The reader has the map open. False after a fault. */
bool tiled_map_draw(const Reader *reader, TiledMap *map);

/* tiled_layer.c: a tile layer's cells, in any of Tiled's encodings. */
typedef struct {
    int x, y;
    uint32_t gid; /* the tile's number among all of the map's, with its flips in the top bits */
} TiledCell;

/* Appends those that are not empty. */
bool tiled_layer_cells(const Reader *reader, const json_t *layer, GArray *cells);
uint32_t tiled_gid(const json_t *value);

#endif
