/* What one scene may hold. These are GB Studio 1.x's limits too, and gbs/model/versions.h takes them from
 * here. */
#ifndef CARTWRIGHT_WORLD_SCENE_LIMITS_H
#define CARTWRIGHT_WORLD_SCENE_LIMITS_H

enum {
    WORLD_MAX_ACTORS = 9,
    WORLD_MAX_TRIGGERS = 9,
    WORLD_MAX_TILES = 192, /* different ones in a background */
    WORLD_MAP_TILES = 32,  /* the most that a scene has either way */
    WORLD_SCREEN_COLUMNS = 20,
    WORLD_SCREEN_ROWS = 18
};

#endif
