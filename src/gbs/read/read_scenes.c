#include "base/error.h"
#include "gbs/model/store.h"
#include "gbs/model/values.h"
#include "gbs/read/reader.h"

#include <string.h>

/* ---- Collisions ---- */

bool gbs_runs_decode(const char *text, uint8_t *values, size_t count) {
    size_t done = 0;
    while (*text) {
        if (!g_ascii_isxdigit(text[0]) || !g_ascii_isxdigit(text[1]))
            return false;
        int value = g_ascii_xdigit_value(text[0]) * 16 + g_ascii_xdigit_value(text[1]);
        char *end = (char *)text + 2;
        guint64 length = 1;
        if (*end != '!') {
            length = g_ascii_strtoull(text + 2, &end, 16);
            if (*end != '+')
                return false;
        }
        size_t run = (size_t)MIN(length, count - done);
        memset(values + done, value, run);
        done += run;
        text = end + 1;
    }
    return true;
}

static void read_collisions(GbsScene *scene, const json_t *data) {
    size_t count = (size_t)scene->width * (size_t)scene->height;
    if (json_is_string(data)) {
        if (!gbs_runs_decode(json_string_value(data), scene->collisions, count))
            memset(scene->collisions, 0, count);
        return;
    }
    size_t tiles_each = gbs_supports(scene->project, GBS_COLLISION_EDGES) ? 1 : 8;
    for (size_t i = 0; i < json_array_size(data) && i * tiles_each < count; i++) {
        unsigned value = (unsigned)gbs_value_int(json_array_get(data, i), 0);
        if (tiles_each == 1)
            scene->collisions[i] = (uint8_t)value;
        for (size_t bit = 0; tiles_each == 8 && bit < 8 && i * 8 + bit < count; bit++)
            scene->collisions[i * 8 + bit] = value >> bit & 1 ? GBS_WALL : 0;
    }
}

/* ---- Prefabs ---- */

static void override_events(json_t *events, const json_t *overrides) {
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        const json_t *override =
            json_object_get(overrides, gbs_value_string(json_object_get(event, "id"), ""));
        if (json_is_object(json_object_get(override, "args"))) {
            if (!json_is_object(json_object_get(event, "args")))
                json_object_set_new(event, "args", json_object());
            json_object_update(json_object_get(event, "args"), json_object_get(override, "args"));
        }
        const char *name;
        json_t *list;
        json_object_foreach(json_object_get(event, "children"), name, list) {
            override_events(list, overrides);
        }
    }
}

static bool is_script_key(const char *key) {
    return strcmp(key, "script") == 0 || g_str_has_suffix(key, "Script");
}

static bool belongs_to_instance(const char *key) {
    static const char *const keys[] = {"id",       "name",       "symbol",    "x",        "y",
                                       "width",    "height",     "direction", "isPinned", "coordinateType",
                                       "prefabId", GBS_FILE_KEY, NULL};
    return g_strv_contains(keys, key);
}

/* The record of an actor or trigger with its prefab, if any, laid over it; NULL past the limits. */
static json_t *with_prefab(GbsReader *reader, json_t *instance, const json_t *prefabs) {
    json_t *prefab = json_object_get(prefabs, gbs_read_string(reader->project, instance, "prefabId"));
    if (!prefab)
        return instance;
    if (!gbs_read_spend(reader, json_dumpb(prefab, NULL, 0, JSON_COMPACT) * GBS_MEMORY_PER_JSON_BYTE))
        return NULL;
    json_t *merged = gbs_hold(reader->project, json_copy(instance));
    const char *key;
    json_t *value;
    json_object_foreach(prefab, key, value) {
        bool unnamed = strcmp(key, "name") == 0 && !gbs_value_truth(json_object_get(instance, key));
        if (belongs_to_instance(key) && !unnamed)
            continue;
        json_object_set_new(merged, key, json_deep_copy(value));
        if (is_script_key(key))
            override_events(json_object_get(merged, key), json_object_get(instance, "prefabScriptOverrides"));
    }
    return merged;
}

static json_t *index_by_id(const json_t *list) {
    json_t *index = json_object();
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *id = gbs_value_string(json_object_get(json_array_get(list, i), "id"), "");
        if (id[0])
            json_object_set(index, id, json_array_get(list, i));
    }
    return index;
}

/* ---- Actors and triggers ---- */

static bool read_scripts(GbsReader *reader, const json_t *source, GbsScript *script, GbsBranch **more) {
    static const char *const added[] = {"updateScript",     "leaveScript",     "hit1Script",
                                        "hit2Script",       "hit3Script",      "playerHit1Script",
                                        "playerHit2Script", "playerHit3Script"};
    for (size_t i = 0; gbs_supports(reader->project, GBS_MORE_SCRIPTS) && i < G_N_ELEMENTS(added); i++) {
        const json_t *events = json_object_get(source, added[i]);
        if (json_array_size(events) > 0 &&
            !gbs_read_script(reader, gbs_store_branch(reader->project, more, added[i]), events))
            return false;
    }
    return gbs_read_script(reader, script, json_object_get(source, "script"));
}

/* In 1.0 a static actor showed the frame of its direction; since then it shows `frame`. */
static void upgrade_static_actor(GbsActor *actor) {
    const GbsAsset *sprite = gbs_find_asset(actor->scene->project, GBS_SPRITE, actor->sprite_id);
    int frames = sprite ? gbs_frame_count(sprite) : 0;
    int pose = actor->direction == GBS_DOWN ? 0 : actor->direction == GBS_UP ? 1 : 2;
    if (!json_object_get(actor->source, "frame") && (frames == 3 || frames == 6))
        actor->frame = pose * frames / 3;
    actor->direction = GBS_DOWN;
}

static void read_movement(GbsProject *project, GbsActor *actor) {
    const char *movement = gbs_read_string(project, actor->source, "movementType");
    if (!gbs_supports(project, GBS_MORE_SCRIPTS))
        actor->movement = gbs_movement_named(movement);
    else if (gbs_supports(project, GBS_METASPRITES) ||
             strcmp(gbs_read_string(project, actor->source, "spriteType"), "static") != 0)
        actor->movement = GBS_FACE_INTERACTION;
    if (!gbs_supports(project, GBS_ACTOR_FRAMES) && g_ascii_strcasecmp(movement, "static") == 0)
        upgrade_static_actor(actor);
}

static bool read_actor(GbsReader *reader, GbsScene *scene, json_t *source) {
    GbsProject *project = reader->project;
    GbsActor *actor = gbs_store_actor(scene, gbs_read_string(project, source, "id"));
    int unit = strcmp(gbs_read_string(project, source, "coordinateType"), "pixels") == 0 ? 8 : 1;
    actor->source = source;
    actor->name = gbs_read_string(project, source, "name");
    actor->sprite_id = gbs_read_string(project, source, "spriteSheetId");
    actor->x = gbs_read_int(source, "x", 0) / unit;
    actor->y = gbs_read_int(source, "y", 0) / unit;
    actor->direction = gbs_direction_named(gbs_read_string(project, source, "direction"));
    actor->move_speed = gbs_read_move_speed(project, json_object_get(source, "moveSpeed"));
    actor->anim_speed = gbs_read_anim_speed(project, json_object_get(source, "animSpeed"));
    actor->frame = gbs_read_int(source, "frame", 0);
    actor->animate = gbs_value_truth(json_object_get(source, "animate"));
    actor->pinned =
        gbs_supports(project, GBS_PINNED_ACTORS) && gbs_value_truth(json_object_get(source, "isPinned"));
    read_movement(project, actor);
    return gbs_read_script(reader, actor->start_script, json_object_get(source, "startScript")) &&
           read_scripts(reader, source, actor->script, &actor->more_scripts);
}

static bool read_trigger(GbsReader *reader, GbsScene *scene, json_t *source) {
    GbsTrigger *trigger = gbs_store_trigger(scene, gbs_read_string(reader->project, source, "id"));
    trigger->source = source;
    trigger->name = gbs_read_string(reader->project, source, "name");
    trigger->x = gbs_read_int(source, "x", 0);
    trigger->y = gbs_read_int(source, "y", 0);
    trigger->width = MAX(gbs_read_int(source, "width", 1), 1);
    trigger->height = MAX(gbs_read_int(source, "height", 1), 1);
    return read_scripts(reader, source, trigger->script, &trigger->more_scripts);
}

typedef bool MemberReader(GbsReader *reader, GbsScene *scene, json_t *source);

static bool read_members(GbsReader *reader, GbsScene *scene, const char *key, const json_t *prefabs,
                         MemberReader *read) {
    const json_t *list = json_object_get(scene->source, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_object(json_array_get(list, i)))
            continue;
        json_t *source = with_prefab(reader, json_array_get(list, i), prefabs);
        if (!source || !read(reader, scene, source))
            return false;
    }
    return true;
}

/* ---- Scenes ---- */

static const char *scene_type(GbsProject *project, const json_t *source) {
    static const char *const numbered[] = {"TOPDOWN", "PLATFORM", "ADVENTURE", "SHMUP", "POINTNCLICK"};
    const char *type = gbs_supports(project, GBS_SCENE_TYPES) ? gbs_read_string(project, source, "type") : "";
    if (type[0] >= '0' && type[0] <= '4' && type[1] == '\0')
        return numbered[type[0] - '0'];
    return type[0] ? type : numbered[0];
}

static GbsScene *add_scene(GbsReader *reader, json_t *source) {
    GbsProject *project = reader->project;
    const char *background_id = gbs_read_string(project, source, "backgroundId");
    const GbsAsset *background = gbs_find_asset(project, GBS_BACKGROUND, background_id);
    const Picture *drawn = background ? background->picture : NULL;
    int stated_width = gbs_read_int(source, "width", drawn ? drawn->width / 8 : 20);
    int stated_height = gbs_read_int(source, "height", drawn ? drawn->height / 8 : 18);
    bool picture_rules = drawn && !gbs_supports(project, GBS_STATED_SIZES);
    int width = MAX(picture_rules ? drawn->width / 8 : stated_width, 1);
    int height = MAX(picture_rules ? drawn->height / 8 : stated_height, 1);
    if (width > GBS_LONGEST_SIDE || height > GBS_LONGEST_SIDE) {
        error_format(reader->error, "it is %dx%d tiles, and the limit is %d a side", width, height,
                     GBS_LONGEST_SIDE);
        return NULL;
    }
    if (!gbs_read_spend(reader, (size_t)width * (size_t)height))
        return NULL;
    GbsScene *scene = gbs_store_scene(project, gbs_read_string(project, source, "id"), width, height);
    scene->source = source;
    scene->background_id = background_id;
    scene->stated_width = stated_width;
    scene->stated_height = stated_height;
    return scene;
}

static void read_scene_fields(GbsProject *project, GbsScene *scene) {
    const json_t *source = scene->source;
    scene->name = gbs_read_string(project, source, "name");
    scene->folder = gbs_read_string(project, source, "cwFolder");
    scene->notes = gbs_read_string(project, source, "notes");
    scene->type = scene_type(project, source);
    scene->editor_x = gbs_read_int(source, "x", 0);
    scene->editor_y = gbs_read_int(source, "y", 0);
    if (gbs_supports(project, GBS_SCENE_PLAYER_SPRITES))
        scene->player_sprite_id = gbs_read_string(project, source, "playerSpriteSheetId");
    read_collisions(scene, json_object_get(source, "collisions"));
    const json_t *palettes = json_object_get(source, "cwPalettes");
    while (scene->palette_count < GBS_MAX_PALETTES &&
           gbs_palette_read(json_array_get(palettes, (size_t)scene->palette_count),
                            &scene->palettes[scene->palette_count]))
        scene->palette_count++;
}

bool gbs_read_scenes(GbsReader *reader, const json_t *root) {
    g_autoptr(json_t) actor_prefabs = index_by_id(json_object_get(root, "actorPrefabs"));
    g_autoptr(json_t) trigger_prefabs = index_by_id(json_object_get(root, "triggerPrefabs"));
    const json_t *list = json_object_get(root, "scenes");
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *source = json_array_get(list, i);
        if (!json_is_object(source))
            return error_set(reader->error, "entry %zu of \"scenes\" is not a scene", i + 1);
        GbsScene *scene = add_scene(reader, source);
        if (!scene || !read_scripts(reader, source, scene->script, &scene->more_scripts) ||
            !read_members(reader, scene, "actors", actor_prefabs, read_actor) ||
            !read_members(reader, scene, "triggers", trigger_prefabs, read_trigger))
            return error_prefix(reader->error, "scene \"%s\"",
                                gbs_read_string(reader->project, source, "name"));
        read_scene_fields(reader->project, scene);
    }
    return true;
}
