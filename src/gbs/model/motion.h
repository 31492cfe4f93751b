/* The tiles of a background that move, such as water and flames: its key cwMovingTiles. */
#ifndef GBS_MODEL_MOTION_H
#define GBS_MODEL_MOTION_H

#include "gbs/model/versions.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { GBS_MOTION_FRAMES = 4, GBS_MOST_MOVING_TILES = 'Z' - 'A' + 1, GBS_TILE_PIXELS = 64, GBS_STILL = '.' };

typedef struct {
    int count;
    uint8_t frames[GBS_MOST_MOVING_TILES][GBS_MOTION_FRAMES][GBS_TILE_PIXELS]; /* shades, row by row */
    char
        map[GBS_MAX_SIDE * GBS_MAX_SIDE + 1]; /* for each tile GBS_STILL, or 'A' plus its index in `frames` */
} GbsMotion;

/* NULL, or what is wrong with the key of a background that has so many tiles. */
const char *gbs_motion_read(const json_t *json, int tiles, GbsMotion *motion);
json_t *gbs_motion_to_json(const GbsMotion *motion);

#endif
