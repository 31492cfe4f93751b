/* What differs between versions of GB Studio: the version that brought each feature, and each version's
 * limits. Other code asks by name, and compares no version numbers:
 *
 *     if (gbs_supports(project, GBS_SCENE_TYPES)) ...
 *     if (scene->actor_count > gbs_limits(project)->actors) ...
 *
 * gbs_supports and gbs_limits are in model.h. */
#ifndef GBS_MODEL_VERSIONS_H
#define GBS_MODEL_VERSIONS_H

#include "engine/world/scene_limits.h"

#include <stdbool.h>

#define GBS_VERSION(major, minor) (100 * (major) + (minor))

/* Each feature's value is the first version that has it. A comment says what it is, and what came before. */
typedef enum {
    /* A static actor shows its "frame"; before, the frame of its direction. */
    GBS_ACTOR_FRAMES = GBS_VERSION(1, 1),
    /* A list of collisions that is too long is no longer cut to size when the project is opened. */
    GBS_COLLISIONS_KEPT_WHOLE = GBS_VERSION(1, 1),
    /* An event's branches are under "children", and its arguments have their lasting names. */
    GBS_EVENT_CHILDREN = GBS_VERSION(1, 2),

    /* The rewritten engine, with events that 1.x lacks. Cartwright compiles, proves and saves only what is
       older. */
    GBS_MODERN_ENGINE = GBS_VERSION(2, 0),
    GBS_SCENE_TYPES = GBS_VERSION(2, 0),     /* before, every scene is top-down */
    GBS_COLLISION_EDGES = GBS_VERSION(2, 0), /* a byte for each tile; before, a bit */
    GBS_STATED_SIZES = GBS_VERSION(2, 0),    /* a scene has its stated size; before, its picture's */
    GBS_MORE_SCRIPTS = GBS_VERSION(2, 0),    /* update and hit scripts, which replace movement types */
    GBS_PINNED_ACTORS = GBS_VERSION(2, 0),
    GBS_PALETTES = GBS_VERSION(2, 0),
    GBS_CALLS_BY_ID = GBS_VERSION(2, 0),         /* before, each call holds a copy of the custom event */
    GBS_NUMBERS_AS_TEXT = GBS_VERSION(2, 0),     /* "2" counts as 2 in an argument that may have a fraction */
    GBS_SCENE_SYMBOLS = GBS_VERSION(2, 0),       /* a script may name a scene by its symbol */
    GBS_SCENE_INPUT_SCRIPTS = GBS_VERSION(2, 0), /* they end with the scene unless they "persist" */
    GBS_BROKEN_LINKS_SKIPPED = GBS_VERSION(2, 0), /* before, a change to a missing scene ends the script */
    GBS_TEXT_CODES = GBS_VERSION(2, 0),           /* such as !S2! and #12# */

    /* Scripts run on a virtual machine, which panics where the old engine ignored a mistake. */
    GBS_VIRTUAL_MACHINE = GBS_VERSION(3, 0),
    /* A sprite is made of tiles, with animations and a bounding box; before, it is a strip of 16-pixel
       frames. */
    GBS_METASPRITES = GBS_VERSION(3, 0),
    GBS_FONTS = GBS_VERSION(3, 0),                /* of any width; before, a letter is a tile */
    GBS_AVATARS_AND_EMOTES = GBS_VERSION(3, 0),   /* as assets of their own */
    GBS_SPEEDS_IN_PIXELS = GBS_VERSION(3, 0),     /* before, speeds are 0 to 4 */
    GBS_SCENE_PLAYER_SPRITES = GBS_VERSION(3, 0), /* by scene and scene type; before, one for the game */
    GBS_PALETTES_IN_ASSETS =
        GBS_VERSION(3, 0), /* tiles choose palettes in their picture; before, in the scene */
    GBS_TRIGGERS_ON_ENTRY = GBS_VERSION(3, 0),  /* once, as the player's box enters; before, at each step */
    GBS_LOGO_SCENES = GBS_VERSION(3, 0),        /* which have no limit on tiles */
    GBS_SHORT_EVENT_TITLES = GBS_VERSION(3, 0), /* the editor drops the group from some titles */
    GBS_PARAMETERS_IN_TEXT = GBS_VERSION(3, 0), /* $V0$ is the parameter "V0"; before, the parameter "0" */

    GBS_LETTERED_PARAMETERS = GBS_VERSION(3, 1), /* "V0"; before, a digit in a custom script is a parameter */
    GBS_COLOUR_ONLY_MODE = GBS_VERSION(4, 0),
    GBS_COMMON_TILESETS = GBS_VERSION(4, 0),
    GBS_TWINS_EVERYWHERE = GBS_VERSION(4, 2), /* before, only automatic colour uses a NAME.mono.png */
    GBS_LONG_MAPPINGS = GBS_VERSION(4, 2), /* a font maps any text to any codes; before, a letter to a code */
    GBS_FULL_FONTS = GBS_VERSION(4, 2),    /* a font of 16 rows starts at code 0; before, all start at 32 */
    GBS_PROJECTILE_FLAGS = GBS_VERSION(4, 2), /* "loopAnim" and "destroyOnHit" tell projectiles apart */
    GBS_FLIPPED_TILES = GBS_VERSION(4, 2), /* in colour-only mode, a tile and its mirror images count once */
    GBS_BOUNDS_FROM_TOP = GBS_VERSION(4, 2), /* before, a bounding box is measured up from the feet */
} GbsFeature;

static inline bool gbs_version_supports(int major, int minor, GbsFeature feature) {
    return GBS_VERSION(major, minor) >= (int)feature;
}

/* The limits of 1.x, which is what Cartwright generates and compiles. */
enum {
    GBS_MAX_ACTORS = WORLD_MAX_ACTORS,
    GBS_MAX_TRIGGERS = WORLD_MAX_TRIGGERS,
    GBS_MAX_TILES = WORLD_MAX_TILES, /* different ones in a background */
    GBS_MAX_SIDE = WORLD_MAP_TILES,  /* of a scene, in tiles */
    GBS_MAX_FRAMES = 25,             /* in all the sprite sheets of a scene's actors */
    GBS_MAX_PALETTES = 7,
    GBS_GLOBAL_COUNT = 512,
    GBS_SCREEN_COLUMNS = WORLD_SCREEN_COLUMNS,
    GBS_SCREEN_ROWS = WORLD_SCREEN_ROWS,
    GBS_FRAME_SIDE = 16, /* pixels */
};

/* For one scene, except the variables. */
typedef struct {
    int actors, triggers;
    int frames;                   /* 0: frames are not what is counted */
    int side;                     /* tiles */
    int area;                     /* tiles */
    int tiles, colour_only_tiles; /* different ones */
    /* These are 0 where the version has no such limit, or we do not know it. */
    int sprite_tiles; /* of 8 by 8 pixels, beside a background that takes none of their room */
    int projectiles;  /* different ones */
    int actors_on_screen;
    int variables; /* that scripts use, locals included */
} GbsLimits;

const GbsLimits *gbs_version_limits(int major);

#endif
