/* A 1.x project to a split project of format 4.1. cartwright/export.h is the public face of this.
 *
 *   export.c     the steps, the settings and the notes     scenes.c     scenes, actors and triggers
 *   names.c      ids, symbols, paths and variables         assets.c     pictures and songs
 *   colors.c     palettes                                  tempo.c      a song's speed
 *   translate.h  scripts, with the files that it lists     events.c     version 4's events as JSON */
#ifndef EXPORT_EXPORTER_H
#define EXPORT_EXPORTER_H

#include "base/rng.h"
#include "gbs/model/bindings.h"
#include "gbs/model/palettes.h"
#include "gbs/write/animations.h"

#define EXPORT_FONT_ID "font-ascii"

enum { EXPORT_MAJOR_VERSION = 4 };
enum { EXPORT_PALETTES = 8 }; /* for a scene's background, and as many for its sprites */

typedef struct {
    const GbsProject *project;
    cw_files *files;
    Pool *memory;
    GString *notes;
    GHashTable *noted; /* the lines of `notes` */
    Rng id_stream;

    /* Of the whole project, found before any script is translated. */
    bool uses[GBS_COMMAND_COUNT];
    bool has_color;
    const GbsAsset *player_sheet; /* at the start; NULL if there is none */
    bool *is_worn;                /* by sheet: whether a script gives it to the player */
    GbsBindings bindings;
    json_t *group_counts; /* how often each labelled group is repeated, by group_key */

    GHashTable *ids; /* by the address of a scene, actor or trigger */
    GHashTable *taken_ids, *symbols, *paths, *script_names, *palette_names; /* those given out */
    json_t *variables;                                                      /* records, by id */
    json_t *new_variables;                /* the ids of those that the export adds, by a key */
    int spare_variable;                   /* none above this one is free */
    json_t *custom_scripts;               /* records, by their content */
    json_t *called;                       /* as keys, the ids of the custom events that are called */
    json_t *sprites, *avatars, *palettes; /* the ids of those written, by a key */
    int *sprite_slots;                    /* the usual sprite palette of each sheet */
    int disabled_depth;                   /* events that never run earn no notes */
    int expansions;                       /* of calls and invoked scripts */
    GPtrArray *kept_calls; /* the record of each custom script that is called, in the order of the calls */
} Exporter;

/* export.c: says what cannot be kept. `place` may be NULL. */
G_GNUC_PRINTF(3, 4) void export_note(Exporter *exporter, const GbsPlace *place, const char *format, ...);

/* ---- names.c ---- */

const char *export_new_id(Exporter *exporter);
/* A scene's, actor's or trigger's own id, unless that is taken or unfit for an assembler label. */
const char *export_id(Exporter *exporter, const void *thing, const char *own);
const char *export_symbol(Exporter *exporter, const char *prefix, const char *name);
/* A new path under `folder`, made of the parts of `name` between its slashes. It has no extension. */
const char *export_path(Exporter *exporter, const char *folder, const char *name);
/* Takes over `record`, and gives it its type and its missing ids. */
void export_resource(Exporter *exporter, const char *path, const char *type, json_t *record);

/* Reserves the variables that the project uses, and keeps their names. */
void export_begin_variables(Exporter *exporter);
/* The id of a global that the export adds. There is one for each `key`. */
const char *export_new_variable(Exporter *exporter, const char *key, const char *name);
/* The global that stands for a local, so that a custom script can use it. */
const char *export_shared_local(Exporter *exporter, const GbsPlace *owner, const char *local);
void export_write_variables(Exporter *exporter);

/* ---- assets.c ---- */

/* A usable sprite sheet, or NULL. */
const GbsAsset *export_sheet(const Exporter *exporter, const char *id);
/* These write the asset on first use, and give its id. A sheet is written once for each way of using it. */
const char *export_player_sprite(Exporter *exporter, const GbsAsset *sheet);
const char *export_actor_sprite(Exporter *exporter, const GbsActor *actor);
const char *export_avatar(Exporter *exporter, const GbsAsset *sheet);
GbsAnimation export_animation_of(const GbsActor *actor);
/* All that has not been written yet. */
void export_write_assets(Exporter *exporter);

/* tempo.c: a .mod whose rows last in version 4 as they do in 1.x. False, with no change, if there is none. */
bool export_retime_song(uint8_t *mod, size_t size);

/* ---- colors.c ---- */

void export_choose_sprite_slots(Exporter *exporter);
/* The sprite palette of an actor with that sheet, in its own scene. */
int export_actor_slot(Exporter *exporter, const GbsActor *actor, const GbsAsset *sheet);
/* Lists of EXPORT_PALETTES ids. With no scene they are the project's defaults. */
json_t *export_background_palettes(Exporter *exporter, const GbsScene *scene);
json_t *export_sprite_palettes(Exporter *exporter, const GbsScene *scene);

/* ---- scenes.c ---- */

/* An actor's place among those that 1.x builds, or -1 if it leaves the actor out. */
int export_actor_position(const Exporter *exporter, const GbsActor *actor);
bool export_trigger_is_built(const GbsTrigger *trigger);
/* The run-length text of collisions and tile colours. */
json_t *export_runs(const uint8_t *values, int count);
void export_write_scene(Exporter *exporter, const GbsScene *scene);

#endif
