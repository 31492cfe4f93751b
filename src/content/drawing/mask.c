#include "content/drawing/mask.h"

#include <string.h>

static uint32_t columns_of(Rectangle clipped) {
    return clipped.width > 0 ? UINT32_MAX >> (MASK_SIDE - clipped.width) << clipped.x : 0;
}

void mask_add(Mask *mask, Rectangle area) {
    area = rectangle_clip(area, MASK_SIDE, MASK_SIDE);
    for (int y = area.y; y < area.y + area.height; y++)
        mask->rows[y] |= columns_of(area);
}

Mask mask_of(Rectangle area) {
    Mask mask = {0};
    mask_add(&mask, area);
    return mask;
}

Mask mask_at(TilePoint point) {
    return mask_of((Rectangle){point.x, point.y, 1, 1});
}

int mask_count_in(const Mask *mask, Rectangle area) {
    int count = 0;
    area = rectangle_clip(area, MASK_SIDE, MASK_SIDE);
    for (int y = area.y; y < area.y + area.height; y++)
        count += __builtin_popcount(mask->rows[y] & columns_of(area));
    return count;
}

int mask_count(Mask mask) {
    return mask_count_in(&mask, (Rectangle){0, 0, MASK_SIDE, MASK_SIDE});
}

Mask mask_or(Mask a, Mask b) {
    for (int y = 0; y < MASK_SIDE; y++)
        a.rows[y] |= b.rows[y];
    return a;
}

Mask mask_and(Mask a, Mask b) {
    for (int y = 0; y < MASK_SIDE; y++)
        a.rows[y] &= b.rows[y];
    return a;
}

Mask mask_minus(Mask a, Mask b) {
    for (int y = 0; y < MASK_SIDE; y++)
        a.rows[y] &= ~b.rows[y];
    return a;
}

Mask mask_grow(Mask mask) {
    Mask grown;
    for (int y = 0; y < MASK_SIDE; y++)
        grown.rows[y] = mask.rows[y] | mask.rows[y] << 1 | mask.rows[y] >> 1 | mask.rows[MAX(y - 1, 0)] |
                        mask.rows[MIN(y + 1, MASK_SIDE - 1)];
    return grown;
}

Mask mask_flood(Mask open, Mask seeds) {
    Mask reached = mask_and(seeds, open), before;
    do {
        before = reached;
        reached = mask_and(mask_grow(reached), open);
    } while (memcmp(&before, &reached, sizeof reached) != 0);
    return reached;
}

bool mask_next(const Mask *mask, TilePoint *point) {
    for (int y = point->y, x = point->x + 1; y < MASK_SIDE; y++, x = 0) {
        uint32_t rest = x < MASK_SIDE ? mask->rows[y] >> x : 0;
        if (rest) {
            *point = (TilePoint){x + __builtin_ctz(rest), y};
            return true;
        }
    }
    return false;
}

TilePoint mask_nearest(const Mask *mask, TilePoint point) {
    TilePoint nearest = point;
    int least = G_MAXINT;
    for (TilePoint at = MASK_START; mask_next(mask, &at);)
        if (steps_between(at, point) < least) {
            least = steps_between(at, point);
            nearest = at;
        }
    return nearest;
}

Mask mask_stands(Mask walls, int width, int height) {
    for (int y = 0; y < MASK_SIDE; y++)
        walls.rows[y] |= walls.rows[y] >> 1;
    return mask_minus(mask_of((Rectangle){0, 0, width - 1, height}), walls);
}

Mask mask_covered(Mask stands) {
    for (int y = 0; y < MASK_SIDE; y++)
        stands.rows[y] |= stands.rows[y] << 1;
    return stands;
}

Mask mask_trigger(Rectangle trigger) {
    return mask_of((Rectangle){trigger.x - 1, trigger.y, trigger.width + 1, trigger.height});
}
