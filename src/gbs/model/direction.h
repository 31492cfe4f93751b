/* The four directions. This is the host's only list of them: the engine's masks are derived from it.
 * The pad's buttons are another thing, in another order. */
#ifndef GBS_MODEL_DIRECTION_H
#define GBS_MODEL_DIRECTION_H

#include <stdint.h>

typedef enum { GBS_DOWN, GBS_LEFT, GBS_RIGHT, GBS_UP } GbsDirection;
enum { GBS_DIRECTION_COUNT = 4 };

const char *gbs_direction_name(GbsDirection direction);
GbsDirection gbs_direction_named(const char *name); /* anything unknown is down */

static inline GbsDirection gbs_opposite(GbsDirection direction) {
    return (GbsDirection)(GBS_UP - direction);
}

/* Left and right change places. */
static inline GbsDirection gbs_mirrored(GbsDirection direction) {
    return direction == GBS_LEFT || direction == GBS_RIGHT ? gbs_opposite(direction) : direction;
}

/* One step that way; y grows downwards. */
static inline int gbs_step_x(GbsDirection direction) {
    return (direction == GBS_RIGHT) - (direction == GBS_LEFT);
}

static inline int gbs_step_y(GbsDirection direction) {
    return (direction == GBS_DOWN) - (direction == GBS_UP);
}

/* The number that scripts see and the engine keeps: WORLD_DOWN and the rest. */
static inline uint8_t gbs_direction_mask(GbsDirection direction) {
    return (uint8_t)(1 << direction);
}

/* Anything that is no direction's mask is down. */
static inline GbsDirection gbs_direction_of_mask(int mask) {
    GbsDirection direction = GBS_UP;
    while (direction != GBS_DOWN && gbs_direction_mask(direction) != mask)
        direction--;
    return direction;
}

#endif
