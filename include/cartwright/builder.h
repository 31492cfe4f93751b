/* Making a GB Studio project in C, for a generator of your own. docs/builder.md is the guide, docs/events.md
 * lists the events, and examples/mazes.c is a whole generator.
 *
 *     cw_builder *game = cw_builder_new("Moss Keep", "Ada");
 *     cw_builder_add_file(game, CW_ASSET_BACKGROUND, "hall", "hall.png");
 *     cw_builder_add_file(game, CW_ASSET_SPRITE, "cat", "cat.png");
 *     cw_builder_set_player(game, "cat");
 *     cw_scene *hall = cw_builder_add_scene(game, "Hall", "hall");
 *     cw_scene_set_start(hall, 9, 9, "down");
 *     cw_script_add(cw_scene_script(hall), "TEXT", CW_ARGS(CW_TEXT("text", "Mrrp.")));
 *     cw_project *project = cw_builder_finish(game, &error);
 *
 * No call needs checking but the last. The builder remembers the first mistake, which cw_builder_finish
 * reports with its place. A call that fails gives NULL, and a call on NULL does nothing.
 *
 * Things are known by the names that you give them. An event may name something that is added later.
 * Strings and pixels are copied. Handles last as long as their builder, which is for one thread at a time. */
#ifndef CARTWRIGHT_BUILDER_H
#define CARTWRIGHT_BUILDER_H

#include "cartwright/project.h"

typedef struct cw_builder cw_builder;
typedef struct cw_scene cw_scene;
typedef struct cw_actor cw_actor;
typedef struct cw_script cw_script;
typedef struct cw_event cw_event;

/* An argument of an event or an actor. It is a number if `text` is NULL; true and false are 1 and 0. A list
 * of them ends at a NULL key, and NULL is an empty list. */
typedef struct {
    const char *key, *text;
    double number;
} cw_arg;

#define CW_TEXT(key, text)                                                                                   \
    { (key), (text), 0 }
#define CW_NUMBER(key, number)                                                                               \
    { (key), NULL, (number) }
#define CW_ARGS(...) ((const cw_arg[]){__VA_ARGS__, {NULL, NULL, 0}})

/* ---- The project ---- */

/* The same calls always give the same project, and so the same files. */
CW_API cw_builder *cw_builder_new(const char *name, const char *author);
/* Checks that every name leads somewhere, and gives the project, for build.h, check.h and project.h. It frees
 * the builder, whether or not it succeeds. */
CW_API cw_project *cw_builder_finish(cw_builder *builder, cw_error *error);
/* For a builder that you do not finish. */
CW_API void cw_builder_free(cw_builder *builder);
/* The first mistake so far, or NULL. */
CW_API const char *cw_builder_mistake(const cw_builder *builder);

typedef enum {
    CW_ASSET_BACKGROUND, /* From 160x144 to 256x256 pixels, with at most 192 different tiles of 8x8. */
    CW_ASSET_SPRITE,     /* Frames of 16x16, side by side. Three face down, up and right; six also walk. */
    CW_ASSET_SONG,       /* A four-channel .mod file. */
} cw_asset_kind;

/* A sprite has no CW_SHADE_DARK, and a background no CW_SHADE_CLEAR. */
enum { CW_SHADE_WHITE, CW_SHADE_LIGHT, CW_SHADE_DARK, CW_SHADE_BLACK, CW_SHADE_CLEAR };

/* `shades` has a byte for each pixel, row by row. */
CW_API void cw_builder_add_picture(cw_builder *builder, cw_asset_kind kind, const char *name, int width,
                                   int height, const uint8_t *shades);
/* A PNG, whose colours become shades as in GB Studio, or a song. */
CW_API void cw_builder_add_file(cw_builder *builder, cw_asset_kind kind, const char *name, const char *path);

/* A global variable, which holds 0 to 255 and starts at 0. Its name has letters, digits and underscores. */
CW_API void cw_builder_add_variable(cw_builder *builder, const char *name);
/* `sprite` has been added. */
CW_API void cw_builder_set_player(cw_builder *builder, const char *sprite);
/* The four shades on a Game Boy Color, as 0xRRGGBB, lightest first. */
CW_API void cw_builder_set_colours(cw_builder *builder, const uint32_t colours[4]);

/* ---- Scenes. Places are in tiles. The player and actors stand on (x, y) and the tile to its right. ---- */

/* A scene without walls, the size of its background, which has been added. */
CW_API cw_scene *cw_builder_add_scene(cw_builder *builder, const char *name, const char *background);
CW_API void cw_scene_set_walls(cw_scene *scene, int x, int y, int width, int height, bool solid);
/* The game starts here, and only here. `direction` is "down", "left", "right" or "up". */
CW_API void cw_scene_set_start(cw_scene *scene, int x, int y, const char *direction);
/* Reaching this scene wins the game, so it is the goal of cw_check. A game has one such scene. */
CW_API void cw_scene_set_ending(cw_scene *scene);

/* `sprite` has been added. docs/events.md lists the `options`. */
CW_API cw_actor *cw_scene_add_actor(cw_scene *scene, const char *name, const char *sprite, int x, int y,
                                    const cw_arg *options);
/* Gives the trigger's script, which runs at each step that the player takes inside the area. */
CW_API cw_script *cw_scene_add_trigger(cw_scene *scene, const char *name, int x, int y, int width,
                                       int height);

/* ---- Scripts ---- */

/* When a scene is entered, its actors' start scripts run, and then its own. */
CW_API cw_script *cw_scene_script(cw_scene *scene);
CW_API cw_script *cw_actor_start_script(cw_actor *actor);
/* It runs when the player talks to the actor. */
CW_API cw_script *cw_actor_script(cw_actor *actor);

/* Adds an event to the end of a script. `name` is one of docs/events.md, with or without "EVENT_". For a
 * list, such as the pages of a text, repeat the key. */
CW_API cw_event *cw_script_add(cw_script *script, const char *name, const cw_arg *args);
/* One of the scripts inside an event, such as "true" or "false" of a test. */
CW_API cw_script *cw_event_branch(cw_event *event, const char *name);

#endif
