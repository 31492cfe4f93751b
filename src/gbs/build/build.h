/* Making a project in C. Scripts are in script.h.
 *
 *     GbsProject *project = gbs_project_new("Moss Keep", seed);
 *     GbsScene *hall = gbs_add_scene(project, "Hall", gbs_add_background(project, "hall", picture));
 *     gbs_set_walls(hall, 0, 0, 20, 2, true);
 *     GbsActor *cat = gbs_add_actor(hall, "Cat", gbs_add_sprite(project, "cat", sheet), 4, 6);
 *     cat->movement = GBS_RANDOM_WALK;
 *     gbs_say(cat->script, "Mrrp.");
 *     gbs_add_door(hall, 9, 17, 2, 1, yard, 9, 2, GBS_DOWN);
 *     gbs_set_start(hall, 9, 9, GBS_DOWN);
 *
 * Nothing here fails. Strings, pictures and bytes are copied. Ids are UUIDs drawn from the seed.
 * Set other fields of model.h directly; a string put there must last (see gbs_keep). */
#ifndef GBS_BUILD_BUILD_H
#define GBS_BUILD_BUILD_H

#include "gbs/build/script.h"
#include "gbs/model/model.h"

/* A formatted string that lasts as long as the project. */
const char *gbs_keep(GbsProject *project, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* File names are made from `name`, and differ even if names repeat. */
GbsAsset *gbs_add_background(GbsProject *project, const char *name, const Picture *source);
GbsAsset *gbs_add_sprite(GbsProject *project, const char *name, const Picture *sheet);
GbsAsset *gbs_add_song(GbsProject *project, const char *name, const void *mod, size_t size);

/* `name` is "ascii", "frame", "cursor" or "emotes". */
GbsAsset *gbs_add_ui(GbsProject *project, const char *name, const Picture *source);
/* Cartwright's own picture of one of those names. */
const Picture *gbs_built_in_ui(Pool *memory, const char *name);
/* Adds all four of those. */
void gbs_add_built_in_ui(GbsProject *project);

/* Colour. `numbers` has one entry for each tile. A scene's palettes are plain fields. */
void gbs_set_tile_palettes(GbsProject *project, GbsAsset *background, const uint8_t *numbers);
/* Of the scene's background. */
void gbs_set_motion(GbsScene *scene, const GbsMotion *motion);
void gbs_set_sprite_palette(GbsProject *project, GbsAsset *sprite, const GbsPalette *palette);
void gbs_set_ui_palette(GbsProject *project, const GbsPalette *palette);

/* The id of a new global variable. GB Studio has GBS_GLOBAL_COUNT: compare `variable_count`. */
const char *gbs_add_variable(GbsProject *project, const char *name);

/* A scene the size of its background, without walls. A name already in use gets a number, because
 * GB Studio 4 merges scenes of one name. It also drops the walls of a scene whose width * height
 * is not a multiple of 8. */
GbsScene *gbs_add_scene(GbsProject *project, const char *name, const GbsAsset *background);
/* A scene with a background of its own. `tile_palettes` has a digit for each tile, and `palettes` four
 * colours each. */
GbsScene *gbs_add_coloured_scene(GbsProject *project, const char *name, const Picture *source,
                                 const char *tile_palettes, const void *palettes, int palette_count);
void gbs_set_walls(GbsScene *scene, int x, int y, int width, int height, bool solid);
void gbs_set_start(GbsScene *scene, int x, int y, GbsDirection direction);

/* A static actor that faces down. */
GbsActor *gbs_add_actor(GbsScene *scene, const char *name, const GbsAsset *sprite, int x, int y);
GbsTrigger *gbs_add_trigger(GbsScene *scene, const char *name, int x, int y, int width, int height);

/* A trigger, named "To ...", that switches to `target`. */
GbsTrigger *gbs_add_door(GbsScene *scene, int x, int y, int width, int height, const GbsScene *target,
                         int target_x, int target_y, GbsDirection facing);

/* A custom event. In its script, variables and actors are parameters "0" to "9". Fill the script
 * before gbs_call, which copies it. */
GbsCustomEvent *gbs_add_custom_event(GbsProject *project, const char *name);

/* For tests: a blank scene with a background of its own. A project with no player sprite gets a
 * plain one. */
GbsScene *gbs_add_blank_scene(GbsProject *project, const char *name, int width, int height);

#endif
