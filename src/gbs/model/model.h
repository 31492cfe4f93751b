/* A GB Studio project of any version, as plain structs. This is what `cw_project` is inside.
 *
 * Read one with read.h, make one with build.h, write one with write.h, and look at scripts with
 * event.h and walk.h. The project owns everything that it points to, and nothing moves, so pointers
 * stay good until cw_project_free. Strings are never NULL unless a comment says so, and neither are
 * scripts. Defaults and the quirks of old versions are already applied; the limits in
 * versions.h are not. Asset files are loaded with the project, so threads may share a const one.
 *
 * Each `source` is the JSON that a thing was read from, or NULL. The writer lays the typed fields
 * over it, which keeps the keys that we do not know. */
#ifndef GBS_MODEL_MODEL_H
#define GBS_MODEL_MODEL_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/json.h"
#include "base/picture.h"
#include "base/pool.h"
#include "cartwright/inputs.h"
#include "cartwright/project.h"
#include "gbs/model/commands.h"
#include "gbs/model/direction.h"
#include "gbs/model/motion.h"
#include "gbs/model/versions.h"

typedef struct cw_project GbsProject;
typedef struct GbsScene GbsScene;
typedef struct GbsEvent GbsEvent;

typedef enum { GBS_STATIC, GBS_FACE_INTERACTION, GBS_RANDOM_FACE, GBS_RANDOM_WALK } GbsMovement;

/* A set of buttons. Lower bits win when several have an input script. */
enum {
    GBS_BUTTON_RIGHT = CW_BUTTON_RIGHT,
    GBS_BUTTON_LEFT = CW_BUTTON_LEFT,
    GBS_BUTTON_UP = CW_BUTTON_UP,
    GBS_BUTTON_DOWN = CW_BUTTON_DOWN,
    GBS_BUTTON_A = CW_BUTTON_A,
    GBS_BUTTON_B = CW_BUTTON_B,
    GBS_BUTTON_SELECT = CW_BUTTON_SELECT,
    GBS_BUTTON_START = CW_BUTTON_START,
    GBS_BUTTON_ANY = 0xFF
};

/* One tile's collision: the edges that cannot be entered through. 1.x has only 0 and GBS_WALL. */
enum { GBS_EDGE_TOP = 1, GBS_EDGE_BOTTOM = 2, GBS_EDGE_LEFT = 4, GBS_EDGE_RIGHT = 8, GBS_WALL = 15 };

typedef struct {
    uint32_t colors[4]; /* 0xRRGGBB, light to dark */
} GbsPalette;

/* ---- Scripts ---- */

/* for (const GbsEvent *event = script->first; event; event = event->next) */
typedef struct {
    GbsEvent *first, *last;
    GbsProject *project;
} GbsScript;

/* A named script: an event's child list, or one of the scripts that 2.0 added to an owner. */
typedef struct GbsBranch {
    const char *name;
    GbsScript script;
    struct GbsBranch *next;
} GbsBranch;

struct GbsEvent {
    GbsCommand command;
    const char *name; /* the command as written */
    const char *id;   /* "" in a built event: the writer gives it one */
    bool disabled;    /* commented out, with all its children */
    json_t *args;     /* an object; read it through event.h */
    GbsBranch *children;
    GbsEvent *next;
    GbsProject *project;
    json_t *source;
};

/* ---- Assets ---- */

typedef enum {
    GBS_BACKGROUND,
    GBS_SPRITE,
    GBS_SONG,
    GBS_AVATAR, /* from 3.0; before that an avatar is a sprite sheet */
    GBS_FONT,   /* from 3.0; clear columns narrow a glyph */
    GBS_UI,     /* ids "ascii", "frame", "cursor" and "emotes"; listed only if the file is there */
    GBS_ASSET_KINDS
} GbsAssetKind;

typedef enum { GBS_FILE_OK, GBS_FILE_MISSING, GBS_FILE_BAD } GbsFileState;

typedef struct {
    GbsAssetKind kind;
    int index; /* in its list */
    const char *id, *name, *filename;
    const char *path; /* from the project's folder, such as "assets/sprites/cat.png" */
    GbsFileState state;
    bool shows_twin;     /* background: `picture` is that of the NAME.mono.png beside it */
    const char *problem; /* why the state is not GBS_FILE_OK, as the end of a sentence */

    /* NULL for a song, and unless the state is GBS_FILE_OK. A sprite sheet keeps all four shades
     * and transparency: draw shade 2 as 3 in a sprite, and transparent as 0 in an avatar. */
    const Picture *picture;
    const uint8_t *bytes; /* the file; NULL for a picture that was built in memory */
    size_t size;

    const uint8_t *tile_palettes; /* background: NULL, or a palette number for each tile */
    const GbsMotion *motion;      /* background: NULL, or its moving tiles */
    const char *motion_fault;     /* NULL, or why its cwMovingTiles could not be read */
    const GbsPalette *palette;    /* sprite sheet: NULL, or its colours by shade */
    json_t *source;
    const json_t *mapping; /* font: NULL, or the code or codes that stand for each piece of text */
} GbsAsset;

typedef struct {
    GbsAsset **items;
    int count;
    GHashTable *by_id;
} GbsAssetList;

/* ---- Scenes ---- */

typedef struct {
    int index; /* in its scene */
    GbsScene *scene;
    const char *id, *name, *sprite_id;
    int x, y; /* tiles */
    GbsDirection direction;
    GbsMovement movement;
    int move_speed, anim_speed; /* on the scale of 1.x (0 to 4), whatever the version */
    int frame;
    bool animate;
    bool pinned; /* from 2.0: fixed to the screen */
    GbsScript *script, *start_script;
    GbsBranch *more_scripts; /* from 2.0: "updateScript", "hit1Script"... */
    json_t *source;
} GbsActor;

typedef struct {
    int index;
    GbsScene *scene;
    const char *id, *name;
    int x, y, width, height;
    GbsScript *script;
    GbsBranch *more_scripts; /* from 3.0: "leaveScript" */
    json_t *source;
} GbsTrigger;

struct GbsScene {
    int index;
    GbsProject *project;
    const char *id, *name, *notes, *background_id;
    const char *folder;              /* "cwFolder": where `export` files it, such as its region; or "" */
    const char *type;                /* "TOPDOWN" (all of 1.x), "PLATFORM", "LOGO"... */
    int width, height;               /* tiles; in 1.x the background's, when it can be read */
    int stated_width, stated_height; /* what the file says, which clamps a 1.x camera move */
    int editor_x, editor_y;
    uint8_t *collisions; /* width * height tiles, row by row */
    GbsActor **actors;
    int actor_count;
    GbsTrigger **triggers;
    int trigger_count;
    GbsScript *script;
    GbsBranch *more_scripts;      /* from 2.0: "playerHit1Script"... */
    const char *player_sprite_id; /* from 3.0, else "" */
    GbsPalette palettes[GBS_MAX_PALETTES];
    int palette_count;
    json_t *source;
    const Picture *common_tiles; /* from 4.0: NULL, or the tileset that is loaded before the background */
};

/* ---- The project ---- */

/* In a split project, each `source` has under this key the path of its file from the project's folder. */
#define GBS_FILE_KEY "cwFile"

/* From 3.1 on, the scene with this symbol is the goal of a project that names no other. */
#define GBS_ENDING_SYMBOL "scene_ending"

typedef struct {
    int index;
    const char *id, *name;
    GbsScript *script;
    json_t *source;
} GbsCustomEvent;

typedef struct {
    const char *id, *name;
    json_t *source;
} GbsVariable;

typedef struct {
    const char *start_scene_id, *player_sprite_id;
    int start_x, start_y;
    GbsDirection start_direction;
    int move_speed, anim_speed;
    int cart_type; /* the header byte */
    bool custom_colors, fast_cpu;
    GbsPalette colors;            /* customColorsWhite to customColorsBlack */
    const GbsPalette *ui_palette; /* "cwUiPalette", or NULL */
    bool box_covers_sprites;      /* "cwBoxCoversSprites" */
    bool reading_aids;            /* "cwReadingAids" */
    const char *ending_scene_id;  /* "cwEndingSceneId": the goal of a generated game, or "" */
    json_t *source;
} GbsSettings;

struct cw_project {
    const char *path;    /* of the .gbsproj, for messages; "" if it was built in memory */
    const char *version; /* "1.2.0" */
    int major, minor;    /* ask gbs_supports about these */
    const char *name, *author, *notes;
    GbsSettings settings;
    GbsScene **scenes;
    int scene_count;
    GbsAssetList assets[GBS_ASSET_KINDS];
    GbsCustomEvent **custom_events;
    int custom_event_count;
    GbsVariable **variables;
    int variable_count;
    bool has_own_engine; /* a plugin or an ejected copy replaces engine files, so any rule may differ */
    json_t *source;

    Pool *pool;
    struct GbsStore *store; /* indexes and id streams, private to src/gbs */
};

/* An empty 1.2 project. Free it with cw_project_free. */
GbsProject *gbs_project_new(const char *name, uint64_t seed);

static inline bool gbs_supports(const GbsProject *project, GbsFeature feature) {
    return gbs_version_supports(project->major, project->minor, feature);
}

static inline const GbsLimits *gbs_limits(const GbsProject *project) {
    return gbs_version_limits(project->major);
}

/* Look-ups by id give the first match, or NULL. */
GbsScene *gbs_find_scene(const GbsProject *project, const char *id);
GbsAsset *gbs_find_asset(const GbsProject *project, GbsAssetKind kind, const char *id);
GbsAsset *gbs_find_avatar(const GbsProject *project, const char *id); /* by the version's rule */
GbsActor *gbs_find_actor(const GbsScene *scene, const char *id);
GbsCustomEvent *gbs_find_custom_event(const GbsProject *project, const char *id);

/* A scene as a user names it: by id, by name, or by name in any case. An unknown or ambiguous one
 * is an error that lists the nearest names. */
GbsScene *gbs_resolve_scene(const GbsProject *project, const char *id_or_name, cw_error *error);

/* Where the game starts; NULL only if there are no scenes. */
GbsScene *gbs_start_scene(const GbsProject *project);

/* The name that the maker gave a global variable, or NULL. */
const char *gbs_variable_name(const GbsProject *project, const char *id);

/* Whether a tile is a whole wall. Outside the scene everything is. */
bool gbs_is_wall(const GbsScene *scene, int x, int y);

/* The number of 16-pixel frames in a sprite sheet; 0 if it has no picture. */
int gbs_frame_count(const GbsAsset *sprite);

enum { GBS_EMOTE_COUNT = 8 };
const char *gbs_emote_name(int emote);

const char *gbs_movement_name(GbsMovement movement);
GbsMovement gbs_movement_named(const char *name); /* anything unknown is static */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GbsProject, cw_project_free)

#endif
