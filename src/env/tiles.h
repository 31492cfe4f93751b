/* The screen as tiles, which costs far less than drawing it. */
#ifndef ENV_TILES_H
#define ENV_TILES_H

#include "cartwright/env.h"

typedef int16_t TileGrid[CW_TILE_ROWS][CW_TILE_COLUMNS][CW_TILE_LAYERS];

/* One machine's last background, which most steps leave as it is. All zeros is an empty cache. */
typedef struct {
    uint64_t video_version, registers;
    TileGrid grid;
} TileCache;

/* See CW_OBSERVE_TILES. */
void tiles_observe(const cw_emu *emu, TileCache *cache, TileGrid grid);

#endif
