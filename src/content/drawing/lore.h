/* What a pack's drawings say about their tiles: where each is used, which meet, and which are walked on. */
#ifndef CONTENT_DRAWING_LORE_H
#define CONTENT_DRAWING_LORE_H

#include "content/drawing/drawing.h"

typedef struct {
    const Drawing *drawing;
    TilePoint at;
} Sighting;

typedef struct {
    Tile tile;
    Sighting *sightings;
    int count;
    int trodden; /* how many of them are floor */
} KnownTile;

typedef struct Lore {
    KnownTile *tiles; /* by number */
    int count;
    Drawing *const *drawings;
    int drawing_count;
    GHashTable *pairs;
} Lore;

/* Sets `lore`, `numbers`, `index` and `kin` in each drawing, which has been surveyed. The list must last. */
const Lore *lore_learn(Pool *memory, Drawing *const *drawings, int count);

/* How often `second` was drawn on that side of `first`. */
int lore_meetings(const Lore *lore, int first, ExitKind side, int second);

static inline bool lore_looks_like_floor(const Lore *lore, int number) {
    return 2 * lore->tiles[number].trodden >= lore->tiles[number].count;
}

static inline bool drawing_holds(const Drawing *drawing, Rectangle area) {
    return area.x >= 0 && area.y >= 0 && area.x + area.width <= drawing->width &&
           area.y + area.height <= drawing->height;
}

/* Changes `tiles`, a copy of the drawing's, and with `props` its `walls` too. */
void drawing_vary(const Drawing *drawing, bool props, Rng *random, Tile *tiles, Mask *walls);

#endif
