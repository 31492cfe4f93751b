#include "gbs/model/versions.h"

#include <glib.h>

const GbsLimits *gbs_version_limits(int major) {
    enum { MODERN_SIDE = 255, MODERN_AREA = 16380 };
    /* By major version. The last row holds for later ones too. */
    static const GbsLimits limits[] = {
        [1] = {GBS_MAX_ACTORS, GBS_MAX_TRIGGERS, GBS_MAX_FRAMES, GBS_MAX_SIDE, GBS_MAX_SIDE * GBS_MAX_SIDE,
               GBS_MAX_TILES, .colour_only_tiles = GBS_MAX_TILES},
        [2] = {30, 30, GBS_MAX_FRAMES, MODERN_SIDE, MODERN_AREA, GBS_MAX_TILES,
               .colour_only_tiles = GBS_MAX_TILES, .actors_on_screen = 10},
        [3] = {20, 30, 0, MODERN_SIDE, MODERN_AREA, GBS_MAX_TILES, GBS_MAX_TILES, .sprite_tiles = 192,
               .projectiles = 5, .actors_on_screen = 10, .variables = 768},
        [4] = {20, 30, 0, MODERN_SIDE, MODERN_AREA, GBS_MAX_TILES, 2 * GBS_MAX_TILES, .sprite_tiles = 192,
               .projectiles = 5, .actors_on_screen = 10, .variables = 768},
    };
    return &limits[CLAMP(major, 1, (int)G_N_ELEMENTS(limits) - 1)];
}
