/* A set of a scene's tiles, or of the places where a body stands: on tile (x, y) and the one to its right. */
#ifndef CONTENT_DRAWING_MASK_H
#define CONTENT_DRAWING_MASK_H

#include "content/template/scenery.h"

enum { MASK_SIDE = GBS_MAX_SIDE, MASK_CELLS = MASK_SIDE * MASK_SIDE };

typedef struct {
    uint32_t rows[MASK_SIDE];
} Mask;

static inline bool mask_has(const Mask *mask, int x, int y) {
    return x >= 0 && y >= 0 && x < MASK_SIDE && y < MASK_SIDE && mask->rows[y] >> x & 1;
}

/* These clip. */
Mask mask_of(Rectangle area);
Mask mask_at(TilePoint point);
void mask_add(Mask *mask, Rectangle area);
int mask_count_in(const Mask *mask, Rectangle area);

Mask mask_or(Mask a, Mask b);
Mask mask_and(Mask a, Mask b);
Mask mask_minus(Mask a, Mask b);
int mask_count(Mask mask);

/* With everything that is one step from it. */
Mask mask_grow(Mask mask);
/* What can be reached from `seeds` without leaving `open`. */
Mask mask_flood(Mask open, Mask seeds);
/* Steps `point` to the next member, row by row. Start it at MASK_START. */
bool mask_next(const Mask *mask, TilePoint *point);
#define MASK_START ((TilePoint){-1, 0})
/* The member that is fewest steps from `point`, walls aside; `point` itself if there is none. */
TilePoint mask_nearest(const Mask *mask, TilePoint point);

/* Where a body fits in a scene of that size, and the tiles that bodies in those places cover. */
Mask mask_stands(Mask walls, int width, int height);
Mask mask_covered(Mask stands);
/* Where the player sets off a trigger. */
Mask mask_trigger(Rectangle trigger);

static inline Rectangle rectangle_grown(Rectangle area, int across, int down) {
    return (Rectangle){area.x - across, area.y - down, area.width + 2 * across, area.height + 2 * down};
}

/* The tiles under a body's sprite. An actor keeps the player out of mask_trigger() of them. */
static inline Rectangle body_tiles(TilePoint at) {
    return (Rectangle){at.x, at.y - 1, 2, 2};
}

static inline int steps_between(TilePoint a, TilePoint b) {
    return ABS(a.x - b.x) + ABS(a.y - b.y);
}

#endif
