#include "base/files.h"
#include "base/json_writer.h"
#include "gbs/model/store.h"
#include "gbs/write/writer.h"

json_t *gbs_write_over(json_t *source) {
    return json_is_object(source) ? json_copy(source) : json_object();
}

static json_t *new_color(uint32_t color) {
    return json_sprintf("%06X", (unsigned)color);
}

json_t *gbs_palette_to_json(const GbsPalette *palette) {
    json_t *colors = json_array();
    for (int shade = 0; shade < 4; shade++)
        json_array_append_new(colors, new_color(palette->colors[shade]));
    return colors;
}

/* The editor keeps what it picks from a list as a string. */
static void put_speed(json_t *record, const char *key, int speed) {
    put_json(record, key, json_sprintf("%d", speed));
}

static json_t *new_placed(json_t *source, const char *id, const char *name, int x, int y) {
    json_t *record = gbs_write_over(source);
    put_string(record, "id", id);
    put_string(record, "name", name);
    put_int(record, "x", x);
    put_int(record, "y", y);
    return record;
}

static json_t *write_actor(GbsWriter *writer, const GbsActor *actor) {
    json_t *record = new_placed(actor->source, actor->id, actor->name, actor->x, actor->y);
    put_string(record, "spriteSheetId", actor->sprite_id);
    put_string(record, "movementType", gbs_movement_name(actor->movement));
    put_string(record, "direction", gbs_direction_name(actor->direction));
    put_speed(record, "moveSpeed", actor->move_speed);
    put_speed(record, "animSpeed", actor->anim_speed);
    put_int(record, "frame", actor->frame);
    put_json(record, "animate", json_boolean(actor->animate));
    /* GB Studio 4 otherwise forgets the frame of an actor that is off the screen. */
    if (!actor->source)
        put_json(record, "persistent", json_true());
    put_json(record, "script", gbs_write_script(writer, actor->script, GBS_IN_SCENES_PART));
    put_json(record, "startScript", gbs_write_script(writer, actor->start_script, GBS_IN_SCENES_PART));
    return record;
}

static json_t *write_trigger(GbsWriter *writer, const GbsTrigger *trigger) {
    json_t *record = new_placed(trigger->source, trigger->id, trigger->name, trigger->x, trigger->y);
    put_int(record, "width", trigger->width);
    put_int(record, "height", trigger->height);
    if (!trigger->source)
        put_string(record, "trigger", "walk");
    put_json(record, "script", gbs_write_script(writer, trigger->script, GBS_IN_SCENES_PART));
    return record;
}

static json_t *write_collisions(const GbsScene *scene) {
    g_autoptr(GString) text = g_string_new(NULL);
    JsonWriter bytes = {text, .depth = GBS_IN_RECORD};
    json_writer_open(&bytes, '[');
    int count = scene->width * scene->height;
    for (int first = 0; first < count; first += 8) {
        int byte = 0;
        for (int bit = 0; bit < 8 && first + bit < count; bit++)
            byte |= scene->collisions[first + bit] ? 1 << bit : 0;
        json_writer_next(&bytes, NULL);
        json_writer_integer(&bytes, byte);
    }
    json_writer_close(&bytes, ']');
    return json_writer_verbatim(text);
}

static json_t *write_scene(GbsWriter *writer, const GbsScene *scene) {
    gbs_write_restart_ids(writer, scene->id, scene->index);
    /* GB Studio 4 merges scenes of one name. */
    g_autofree char *name =
        scene->name[0] ? gbs_unique_name(writer->scene_names, scene->name, " ") : g_strdup("");
    json_t *record = new_placed(scene->source, scene->id, name, scene->editor_x, scene->editor_y);
    if (scene->notes[0])
        put_string(record, "notes", scene->notes);
    if (scene->folder[0])
        put_string(record, "cwFolder", scene->folder);
    put_string(record, "backgroundId", scene->background_id);
    put_int(record, "width", scene->stated_width);
    put_int(record, "height", scene->stated_height);
    json_t *actors = json_array(), *triggers = json_array();
    for (int i = 0; i < scene->actor_count; i++)
        json_array_append_new(actors, write_actor(writer, scene->actors[i]));
    for (int i = 0; i < scene->trigger_count; i++)
        json_array_append_new(triggers, write_trigger(writer, scene->triggers[i]));
    put_json(record, "actors", actors);
    put_json(record, "triggers", triggers);
    put_json(record, "collisions", write_collisions(scene));
    put_json(record, "script", gbs_write_script(writer, scene->script, GBS_IN_RECORD));
    if (scene->palette_count > 0)
        put_json(record, "cwPalettes", json_array());
    for (int i = 0; i < scene->palette_count; i++)
        json_array_append_new(json_object_get(record, "cwPalettes"),
                              gbs_palette_to_json(&scene->palettes[i]));
    return record;
}

static json_t *write_settings(const GbsSettings *settings) {
    json_t *record = gbs_write_over(settings->source);
    if (!settings->source)
        json_object_update_new(
            record, json_pack("{s:b,s:b,s:i}", "showCollisions", 0, "showConnections", 1, "zoom", 100));
    /* GB Studio 4 otherwise picks a driver that drops every .mod song. */
    if (!json_object_get(record, "musicDriver"))
        put_string(record, "musicDriver", "gbt");
    put_string(record, "startSceneId", settings->start_scene_id);
    put_int(record, "startX", settings->start_x);
    put_int(record, "startY", settings->start_y);
    put_string(record, "startDirection", gbs_direction_name(settings->start_direction));
    put_string(record, "playerSpriteSheetId", settings->player_sprite_id);
    put_speed(record, "startMoveSpeed", settings->move_speed);
    put_speed(record, "startAnimSpeed", settings->anim_speed);
    if (settings->cart_type != 0x1B || json_object_get(record, "cartType"))
        put_json(record, "cartType", json_sprintf("%02X", (unsigned)settings->cart_type));
    put_json(record, "gbcFastCPUEnabled", json_boolean(settings->fast_cpu));
    put_json(record, "customColorsEnabled", json_boolean(settings->custom_colors));
    for (int shade = 0; shade < 4; shade++)
        put_json(record, gbs_color_key(shade), new_color(settings->colors.colors[shade]));
    if (settings->ui_palette)
        put_json(record, "cwUiPalette", gbs_palette_to_json(settings->ui_palette));
    if (settings->box_covers_sprites || settings->ui_palette || json_object_get(record, "cwBoxCoversSprites"))
        put_json(record, "cwBoxCoversSprites", json_boolean(settings->box_covers_sprites));
    if (settings->reading_aids || json_object_get(record, "cwReadingAids"))
        put_json(record, "cwReadingAids", json_boolean(settings->reading_aids));
    if (settings->ending_scene_id[0])
        put_string(record, "cwEndingSceneId", settings->ending_scene_id);
    return record;
}

static json_t *write_variable(const GbsVariable *variable) {
    json_t *record = gbs_write_over(variable->source);
    put_string(record, "id", variable->id);
    put_string(record, "name", variable->name);
    return record;
}

/* Scenes are nearly all of a project, so each becomes text, and is freed, before the next is made. */
static GString *format_scenes(GbsWriter *writer) {
    enum { AMPLE_BYTES_A_SCENE = 96 * 1024 }; /* so that the text seldom has to move as it grows */
    JsonWriter list = {g_string_sized_new((size_t)writer->project->scene_count * AMPLE_BYTES_A_SCENE),
                       .depth = 1};
    json_writer_open(&list, '[');
    for (int i = 0; i < writer->project->scene_count; i++) {
        g_autoptr(json_t) record = write_scene(writer, writer->project->scenes[i]);
        json_writer_next(&list, NULL);
        json_writer_value(&list, record);
    }
    json_writer_close(&list, ']');
    return list.text;
}

/* Takes over `scenes`, and writes the rest of the file around it. */
static cw_buffer format_project(json_t *root, GString *scenes) {
    g_autoptr(GString) head = g_string_new(NULL);
    JsonWriter file = {.text = head};
    const char *key = NULL;
    json_t *value = NULL;
    json_writer_open(&file, '{');
    json_object_foreach(root, key, value) {
        json_writer_next(&file, key);
        if (g_str_equal(key, "scenes"))
            file.text = g_string_prepend(scenes, head->str);
        else
            json_writer_value(&file, value);
    }
    json_writer_close(&file, '}');
    return buffer_from_string(g_string_append_c(scenes, '\n'));
}

void gbs_write(const GbsProject *project, cw_files *files, const char *filename) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(json_t) avatars = json_object();
    GbsWriter writer = {project,
                        files,
                        memory,
                        rng_stream(project->store->seed, "event ids"),
                        gbs_name_set_new(memory),
                        gbs_name_set_new(memory),
                        avatars};
    g_autoptr(json_t) root = gbs_write_over(project->source);
    put_string(root, "name", project->name);
    put_string(root, "author", project->author);
    put_string(root, "notes", project->notes);
    put_string(root, "_version", "1.2.0");
    put_json(root, "settings", write_settings(&project->settings));
    GString *scenes = format_scenes(&writer);
    json_t *custom_events = json_array(), *variables = json_array();
    for (int i = 0; i < project->custom_event_count; i++)
        json_array_append_new(custom_events, gbs_write_custom_event(&writer, project->custom_events[i]));
    for (int i = 0; i < project->variable_count; i++)
        json_array_append_new(variables, write_variable(project->variables[i]));
    put_json(root, "scenes", json_null()); /* keeps their place */
    put_json(root, "customEvents", custom_events);
    put_json(root, "variables", variables);
    gbs_write_assets(&writer, root);
    files_take(files, filename, format_project(root, scenes));
}
