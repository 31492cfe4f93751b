/* From 3.0 on, a sprite's record lists the pieces of each frame of each animation. These describe a 1.x strip
 * of 16-pixel frames in that way. */
#ifndef GBS_WRITE_ANIMATIONS_H
#define GBS_WRITE_ANIMATIONS_H

#include "base/json.h"
#include "base/rng.h"

typedef enum {
    GBS_RUNS_THROUGH_FRAMES, /* whichever way it faces */
    GBS_KEEPS_FIRST_FRAME,
    /* The rest are for a strip of 3 or 6 frames, which are those of down, up and right. */
    GBS_IS_POSED, /* a run of them, and then the first frame for right, mirrored */
    GBS_WALKS,
    GBS_WALKS_ON_THE_SPOT, /* even when it stands */
} GbsAnimation;

/* A new object with "animationType", "flipLeft" and "animations". `palette` is a scene's sprite palette. */
json_t *gbs_new_animations(Rng *ids, GbsAnimation animation, int frames, int palette);

#endif
