/* Scenes, and their walls, actors and triggers. */
#include "builder/arguments.h"
#include "gbs/model/values.h"

#include <string.h>

struct cw_actor {
    cw_builder *builder;
    GbsActor *actor;
};

const GbsArgInfo ACTOR_OPTIONS[] = {
    {.key = "direction", .kind = GBS_ARG_DIRECTION},
    {.key = "movementType",
     .kind = GBS_ARG_WORD,
     .word = "static",
     .words = "static faceInteraction randomFace randomWalk"},
    {.key = "moveSpeed", .kind = GBS_ARG_NUMBER, .number = 1, .most = 4},
    {.key = "animSpeed", .kind = GBS_ARG_NUMBER, .number = 3, .most = 4},
    {.key = "frame", .kind = GBS_ARG_NUMBER, .most = GBS_MAX_FRAMES - 1},
    {.key = "animate", .kind = GBS_ARG_FLAG},
    {0},
};

cw_scene *cw_builder_add_scene(cw_builder *builder, const char *name, const char *background) {
    if (!builder || !names_accept(builder, NULL, &builder->scenes, name))
        return NULL;
    const GbsAsset *picture = names_find(builder, NULL, &builder->assets[CW_ASSET_BACKGROUND], background);
    if (!picture)
        return NULL;
    cw_scene *handle = pool_one(builder->memory, cw_scene);
    *handle = (cw_scene){builder, gbs_add_scene(builder->project, name, picture),
                         names_new(builder, "actor", "this scene")};
    if (strcmp(handle->scene->name, name) != 0)
        builder_fail(builder, NULL, "the scene \"%s\" differs from another only in its capitals", name);
    names_add(builder, &builder->scenes, name, handle);
    return handle;
}

bool builder_check_tile(cw_builder *builder, const GbsPlace *place, const GbsScene *scene, int x, int y) {
    return (x >= 0 && y >= 0 && x < scene->width - 1 && y < scene->height) ||
           builder_fail(builder, place,
                        "nobody can stand at %d, %d: in \"%s\", x is 0 to %d and y is 0 to %d", x, y,
                        scene->name, scene->width - 2, scene->height - 1);
}

bool builder_check_frame(cw_builder *builder, const GbsPlace *place, const GbsAsset *sheet, int frame) {
    return frame < gbs_frame_count(sheet) ||
           builder_fail(builder, place, "\"frame\" is %d, but the sprite's frames are 0 to %d", frame,
                        gbs_frame_count(sheet) - 1);
}

static bool check_area(cw_scene *handle, const char *what, Rectangle area) {
    const GbsScene *scene = handle->scene;
    return (area.x >= 0 && area.y >= 0 && area.width > 0 && area.height > 0 &&
            area.width <= scene->width - area.x && area.height <= scene->height - area.y) ||
           builder_fail(handle->builder, &(GbsPlace){.scene = scene},
                        "%s of %dx%d tiles at %d, %d is empty or not inside the scene, which has %dx%d", what,
                        area.width, area.height, area.x, area.y, scene->width, scene->height);
}

static bool check_room(cw_scene *handle, const char *noun, const char *name, int count, int most) {
    return count < most || builder_fail(handle->builder, &(GbsPlace){.scene = handle->scene},
                                        "the %s \"%s\" is one too many: the limit is %d", noun, name, most);
}

void cw_scene_set_walls(cw_scene *scene, int x, int y, int width, int height, bool solid) {
    if (scene && check_area(scene, "an area", (Rectangle){x, y, width, height}))
        gbs_set_walls(scene->scene, x, y, width, height, solid);
}

/* A game has one start and one ending, so a second would undo the first in silence. */
static bool check_unset(cw_scene *handle, const char *what, const char *scene_id) {
    const GbsScene *earlier = gbs_find_scene(handle->builder->project, scene_id);
    return !earlier || builder_fail(handle->builder, &(GbsPlace){.scene = handle->scene},
                                    "a game has one %s, and it is already in \"%s\"", what, earlier->name);
}

void cw_scene_set_start(cw_scene *scene, int x, int y, const char *direction) {
    static const GbsArgInfo rows[] = {{.key = "direction", .kind = GBS_ARG_DIRECTION}, {0}};
    if (!scene)
        return;
    const GbsPlace place = {.scene = scene->scene};
    g_autoptr(json_t) values = json_object();
    if (builder_check_tile(scene->builder, &place, scene->scene, x, y) &&
        arguments_take(scene->builder, &place, rows, CW_ARGS(CW_TEXT("direction", direction)), values) &&
        check_unset(scene, "start", scene->builder->project->settings.start_scene_id))
        gbs_set_start(scene->scene, x, y, gbs_direction_named(direction));
}

void cw_scene_set_ending(cw_scene *scene) {
    if (scene && check_unset(scene, "ending", scene->builder->project->settings.ending_scene_id))
        scene->builder->project->settings.ending_scene_id = scene->scene->id;
}

static bool set_options(cw_builder *builder, GbsActor *actor, const GbsAsset *sheet, const cw_arg *options) {
    const GbsPlace place = {.scene = actor->scene, .actor = actor};
    g_autoptr(json_t) values = json_object();
    if (!builder_check_tile(builder, &place, actor->scene, actor->x, actor->y) ||
        !arguments_take(builder, &place, ACTOR_OPTIONS, options, values))
        return false;
    actor->direction = gbs_direction_named(json_string_value(json_object_get(values, "direction")));
    actor->movement = gbs_movement_named(json_string_value(json_object_get(values, "movementType")));
    actor->move_speed = gbs_value_int(json_object_get(values, "moveSpeed"), 0);
    actor->anim_speed = gbs_value_int(json_object_get(values, "animSpeed"), 0);
    actor->frame = gbs_value_int(json_object_get(values, "frame"), 0);
    actor->animate = json_is_true(json_object_get(values, "animate"));
    return builder_check_frame(builder, &place, sheet, actor->frame);
}

cw_actor *cw_scene_add_actor(cw_scene *scene, const char *name, const char *sprite, int x, int y,
                             const cw_arg *options) {
    if (!scene)
        return NULL;
    cw_builder *builder = scene->builder;
    const GbsPlace place = {.scene = scene->scene};
    if (!names_accept(builder, &place, &scene->actors, name) ||
        !check_room(scene, "actor", name, scene->scene->actor_count, GBS_MAX_ACTORS))
        return NULL;
    if (!strcmp(name, GBS_PLAYER) || !strcmp(name, GBS_SELF))
        builder_fail(builder, &place, "an actor cannot be named \"%s\", which has a meaning of its own",
                     name);
    const GbsAsset *sheet = names_find(builder, &place, &builder->assets[CW_ASSET_SPRITE], sprite);
    if (!sheet)
        return NULL;
    cw_actor *handle = pool_one(builder->memory, cw_actor);
    *handle = (cw_actor){builder, gbs_add_actor(scene->scene, name, sheet, x, y)};
    names_add(builder, &scene->actors, name, handle->actor);
    return set_options(builder, handle->actor, sheet, options) ? handle : NULL;
}

cw_script *cw_scene_add_trigger(cw_scene *scene, const char *name, int x, int y, int width, int height) {
    if (!scene)
        return NULL;
    if (!name || !g_utf8_validate(name, -1, NULL)) {
        builder_fail(scene->builder, &(GbsPlace){.scene = scene->scene},
                     "each trigger needs a name, in UTF-8");
        return NULL;
    }
    if (!check_room(scene, "trigger", name, scene->scene->trigger_count, GBS_MAX_TRIGGERS) ||
        !check_area(scene, "a trigger", (Rectangle){x, y, width, height}))
        return NULL;
    GbsTrigger *trigger = gbs_add_trigger(scene->scene, name, x, y, width, height);
    return builder_script(scene->builder,
                          (GbsPlace){.scene = scene->scene, .trigger = trigger, .slot = "script"},
                          trigger->script);
}

cw_script *cw_scene_script(cw_scene *scene) {
    if (!scene)
        return NULL;
    return builder_script(scene->builder, (GbsPlace){.scene = scene->scene, .slot = "script"},
                          scene->scene->script);
}

static cw_script *actor_script(cw_actor *handle, const char *slot, GbsScript *script) {
    const GbsActor *actor = handle->actor;
    return builder_script(handle->builder, (GbsPlace){.scene = actor->scene, .actor = actor, .slot = slot},
                          script);
}

cw_script *cw_actor_start_script(cw_actor *actor) {
    return actor ? actor_script(actor, "startScript", actor->actor->start_script) : NULL;
}

cw_script *cw_actor_script(cw_actor *actor) {
    return actor ? actor_script(actor, "script", actor->actor->script) : NULL;
}
