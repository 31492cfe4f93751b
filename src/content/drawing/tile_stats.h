/* What a pack's drawings say about their tiles: where each is used, which meet, and which are walked on. */
#ifndef CONTENT_DRAWING_TILE_STATS_H
#define CONTENT_DRAWING_TILE_STATS_H

#include "base/tally.h"
#include "content/drawing/drawing.h"

typedef struct {
    const Drawing *drawing;
    TilePoint at;
} TileUse;

typedef struct {
    Tile tile;
    TileUse *uses;
    int count;
    int trodden; /* how many of them are floor */
} KnownTile;

typedef struct TileStats {
    KnownTile *tiles; /* by number */
    int count;
    Drawing *const *drawings;
    int drawing_count;
    Tally *pairs;
} TileStats;

/* Sets `stats`, `numbers`, `index` and `similar` in each drawing, which has been analysed. The list
 * must last. */
const TileStats *tile_stats_gather(Pool *memory, Drawing *const *drawings, int count);

/* How often `second` was drawn on that side of `first`. */
int tile_stats_adjacency(const TileStats *stats, int first, ExitKind side, int second);

static inline bool tile_stats_looks_like_floor(const TileStats *stats, int number) {
    return 2 * stats->tiles[number].trodden >= stats->tiles[number].count;
}

static inline bool drawing_holds(const Drawing *drawing, Rectangle area) {
    return area.x >= 0 && area.y >= 0 && area.x + area.width <= drawing->width &&
           area.y + area.height <= drawing->height;
}

/* Changes `tiles`, a copy of the drawing's, and with `props` its `walls` too. */
void drawing_vary(const Drawing *drawing, bool props, Rng *random, Tile *tiles, Mask *walls);

#endif
