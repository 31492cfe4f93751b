/* The public builder: a checking front for gbs/build.
 *
 * arguments.c checks each value as it is given. An event keeps the names that it was given for scenes,
 * actors, variables and assets until the end, when references.c turns them into ids.
 * effects.c then looks for what would be accepted and yet do nothing. */
#ifndef BUILDER_BUILDER_H
#define BUILDER_BUILDER_H

#include "cartwright/builder.h"
#include "gbs/build/build.h"
#include "gbs/model/walk.h"

/* The things of one sort, by the names that the user gave them. */
typedef struct {
    const char *noun;
    const char *scope; /* where a name is known, such as "this scene" */
    GHashTable *things;
} NameTable;

enum { BUILDER_ASSET_KINDS = CW_ASSET_SONG + 1 };

struct cw_builder {
    GbsProject *project;
    Pool *memory;                          /* has this, the handles and the tables */
    NameTable assets[BUILDER_ASSET_KINDS]; /* to GbsAsset */
    NameTable scenes;                      /* to cw_scene */
    NameTable variables;                   /* to ids */
    cw_error mistake;
};

struct cw_script {
    cw_builder *builder;
    GbsScript *script;
    GbsPlace owner;
    int depth; /* of branches around it */
};

struct cw_scene {
    cw_builder *builder;
    GbsScene *scene;
    NameTable actors; /* to GbsActor */
};

/* Notes a mistake, unless there is an earlier one, and returns false. `place` may be NULL. */
bool builder_fail(cw_builder *builder, const GbsPlace *place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* ---- names.c ---- */

NameTable names_new(cw_builder *builder, const char *noun, const char *scope);
/* These note a mistake when the name is not fit for a new thing, and when there is no such thing. */
bool names_accept(cw_builder *builder, const GbsPlace *place, const NameTable *table, const char *name);
void *names_find(cw_builder *builder, const GbsPlace *place, const NameTable *table, const char *name);
void names_add(cw_builder *builder, NameTable *table, const char *name, const void *thing);

/* Such as "; did you mean \"x\"?", or "". It lasts as long as the builder. */
const char *builder_hint(cw_builder *builder, const char *typed, const char *const *candidates);
bool builder_is_local(const char *name);

/* ---- scenes.c, script.c, references.c and effects.c ---- */

/* Notes a mistake unless a body at (x, y) is inside the scene. */
bool builder_check_tile(cw_builder *builder, const GbsPlace *place, const GbsScene *scene, int x, int y);
bool builder_check_frame(cw_builder *builder, const GbsPlace *place, const GbsAsset *sheet, int frame);
cw_script *builder_script(cw_builder *builder, GbsPlace owner, GbsScript *script);
void builder_resolve_scene(cw_scene *scene);
/* Notes a mistake if the event, whose names have become ids, cannot do what it says. */
void builder_check_effect(cw_builder *builder, const GbsPlace *place);

#endif
