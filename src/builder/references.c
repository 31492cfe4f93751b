/* Once everything has been added: turning the names in events into ids, and checking what only then can be.
 */
#include "builder/builder.h"
#include "gbs/model/event.h"

#include <string.h>

/* These give NULL after a mistake. */

static const char *variable_id(cw_builder *builder, const GbsPlace *place, const char *name) {
    return builder_is_local(name) ? name : names_find(builder, place, &builder->variables, name);
}

static const char *asset_id(cw_builder *builder, const GbsPlace *place, cw_asset_kind kind,
                            const char *name) {
    const GbsAsset *asset = names_find(builder, place, &builder->assets[kind], name);
    return asset ? asset->id : NULL;
}

static const char *actor_id(cw_scene *scene, const GbsPlace *place, const char *name) {
    bool is_self = !strcmp(name, GBS_SELF), is_player = !strcmp(name, GBS_PLAYER);
    if (is_self && !place->actor)
        builder_fail(scene->builder, place, "only an actor's script has a \"%s\"", name);
    if (is_player && place->event->command == GBS_ACTOR_INVOKE)
        builder_fail(scene->builder, place, "the player has no script to invoke");
    if (is_self || is_player)
        return name;
    const GbsActor *actor = names_find(scene->builder, place, &scene->actors, name);
    return actor ? actor->id : NULL;
}

/* "$coins$" becomes "$07$". GB Studio wants at least two digits there. */
static const char *text_with_ids(cw_builder *builder, const GbsPlace *place, const char *text) {
    g_autoptr(GString) result = g_string_new(NULL);
    while (*text) {
        size_t length = *text == '$' ? strspn(text + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_") : 0;
        if (!length || text[length + 1] != '$') {
            g_string_append_c(result, *text++);
            continue;
        }
        g_autofree char *name = g_strndup(text + 1, length);
        const char *id = variable_id(builder, place, name);
        if (!id)
            return NULL;
        g_string_append_printf(result, "$%s%s$", id[1] ? "" : "0", id);
        text += length + 2;
    }
    return pool_strdup(builder->memory, result->str);
}

static const char *resolve(cw_scene *scene, const GbsPlace *place, GbsArgKind kind, const char *name) {
    cw_builder *builder = scene->builder;
    const cw_scene *target = NULL;
    switch (kind) {
    case GBS_ARG_TEXT:
        return text_with_ids(builder, place, name);
    case GBS_ARG_ACTOR:
        return actor_id(scene, place, name);
    case GBS_ARG_SCENE:
        target = names_find(builder, place, &builder->scenes, name);
        return target ? target->scene->id : NULL;
    case GBS_ARG_SPRITE:
    case GBS_ARG_AVATAR:
        return asset_id(builder, place, CW_ASSET_SPRITE, name);
    case GBS_ARG_SONG:
        return asset_id(builder, place, CW_ASSET_SONG, name);
    default:
        return gbs_arg_is_variable(kind) ? variable_id(builder, place, name) : name;
    }
}

static void resolve_value(cw_scene *scene, const GbsPlace *place, GbsArgKind kind, json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++)
        resolve_value(scene, place, kind, json_array_get(value, i));
    const char *id = json_is_string(value) ? resolve(scene, place, kind, json_string_value(value)) : NULL;
    if (id && id != json_string_value(value))
        json_string_set(value, id);
}

/* A tile is in the scene that the event goes to, or else in its own. */
static void check_tile(cw_builder *builder, const GbsPlace *place) {
    const GbsEvent *event = place->event;
    const GbsArgInfo *x = gbs_arg_info(event->command, "x");
    const GbsScene *target = gbs_find_scene(builder->project, gbs_string(event, "sceneId"));
    if (x && x->is_tile)
        builder_check_tile(builder, place, target ? target : place->scene, gbs_int(event, "x"),
                           gbs_int(event, "y"));
}

/* ---- Labels. A button's or a timer's script has labels of its own. ---- */

typedef struct {
    cw_builder *builder;
    NameTable labels;
} LabelScope;

static bool is_in_scope(const GbsPlace *place) {
    return !(gbs_command_info(place->event->command)->traits & GBS_DEFERS);
}

static bool note_label(const GbsPlace *place, void *data) {
    LabelScope *scope = data;
    const char *name = gbs_string(place->event, "label");
    if (place->event->command == GBS_DEFINE_LABEL &&
        names_accept(scope->builder, place, &scope->labels, name))
        names_add(scope->builder, &scope->labels, name, place->event);
    return is_in_scope(place);
}

static void check_labels(const GbsPlace *owner, const GbsScript *script, void *builder);

static bool check_goto(const GbsPlace *place, void *data) {
    const LabelScope *scope = data;
    if (place->event->command == GBS_GOTO_LABEL)
        names_find(scope->builder, place, &scope->labels, gbs_string(place->event, "label"));
    if (is_in_scope(place))
        return true;
    check_labels(place, &place->event->children->script, scope->builder);
    return false;
}

static void check_labels(const GbsPlace *owner, const GbsScript *script, void *builder) {
    LabelScope scope = {builder, names_new(builder, "label", "this script")};
    gbs_walk_script(owner, script, note_label, &scope);
    gbs_walk_script(owner, script, check_goto, &scope);
}

/* ---- A scene ---- */

static bool resolve_event(const GbsPlace *place, void *data) {
    cw_scene *scene = data;
    const char *key;
    json_t *value;
    json_object_foreach(place->event->args, key, value) {
        resolve_value(scene, place, gbs_arg_info(place->event->command, key)->kind, value);
    }
    check_tile(scene->builder, place);
    builder_check_effect(scene->builder, place);
    return true;
}

void builder_resolve_scene(cw_scene *scene) {
    gbs_walk_scene(scene->scene, resolve_event, scene);
    gbs_each_script(scene->scene, check_labels, scene->builder);
    for (int i = 0; i < scene->scene->trigger_count; i++) {
        const GbsTrigger *trigger = scene->scene->triggers[i];
        if (!trigger->script->first)
            builder_fail(scene->builder, &(GbsPlace){.scene = scene->scene, .trigger = trigger},
                         "its script is empty, so GB Studio would leave it out");
    }
}
