#include "cartwright/export.h"

#include "base/error.h"
#include "base/files.h"
#include "export/translate.h"
#include "gbs/model/flow.h"
#include "gbs/model/store.h"

#include <string.h>

void export_note(Exporter *exporter, const GbsPlace *place, const char *format, ...) {
    if (exporter->disabled_depth > 0)
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *sentence = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *where = place ? gbs_place_describe(place) : NULL;
    char *line =
        where ? g_strdup_printf("- In %s: %s\n", where, sentence) : g_strdup_printf("- %s\n", sentence);
    if (g_hash_table_add(exporter->noted, line))
        g_string_append(exporter->notes, line);
}

static void write_notes(const Exporter *exporter) {
    g_autofree char *text = g_strdup_printf(
        "# What the export could not keep\n\n%s\n%s",
        exporter->notes->len ? exporter->notes->str : "Nothing in this project needs attention.\n",
        "Cartwright's docs/export.md lists the small ways in which every game differs in GB Studio 4.\n");
    files_add(exporter->files, CW_EXPORT_NOTES, text, strlen(text));
}

/* With no sheet of its own, a 1.x player gets the first that can walk. */
static const GbsAsset *find_player_sheet(Exporter *exporter) {
    const GbsAssetList *sheets = &exporter->project->assets[GBS_SPRITE];
    const GbsAsset *sheet = export_sheet(exporter, exporter->project->settings.player_sprite_id);
    for (int i = 0; !sheet && i < sheets->count; i++)
        sheet = gbs_frame_count(sheets->items[i]) == 6 ? sheets->items[i] : NULL;
    if (!sheet)
        export_note(exporter, NULL, "The player has no sprite sheet. Choose one in the settings.");
    return sheet;
}

static json_t *new_settings(Exporter *exporter) {
    const GbsSettings *settings = &exporter->project->settings;
    const GbsScene *start = gbs_start_scene(exporter->project);
    json_t *record =
        json_pack("{s:s,s:i,s:i,s:s,s:f,s:i}", "startSceneId", export_id(exporter, start, start->id),
                  "startX", settings->start_x, "startY", settings->start_y, "startDirection",
                  gbs_direction_name(settings->start_direction), "startMoveSpeed",
                  export_move_speed(settings->move_speed), "startAnimSpeed",
                  export_animation_speed(settings->anim_speed));
    json_object_update_new(
        record,
        json_pack("{s:s,s:s,s:s,s:s,s:b,s:{s:s}}", "colorMode", exporter->has_color ? "mixed" : "mono",
                  "musicDriver", "gbt", "cartType", "mbc5", "defaultFontId", EXPORT_FONT_ID, "showCollisions",
                  false, "defaultPlayerSprites", "TOPDOWN",
                  exporter->player_sheet ? export_player_sprite(exporter, exporter->player_sheet) : ""));
    json_object_set_new(record, "defaultBackgroundPaletteIds", export_background_palettes(exporter, NULL));
    json_object_set_new(record, "defaultSpritePaletteIds", export_sprite_palettes(exporter, NULL));
    if (settings->reading_aids)
        export_note(
            exporter, NULL,
            "Texts lose their reading aids (cwReadingAids): the arrow, and the gap beside an avatar.");
    /* These are for the web page that GB Studio makes. */
    for (void *entry = json_object_iter(settings->source); entry;
         entry = json_object_iter_next(settings->source, entry)) {
        const char *key = json_object_iter_key(entry);
        if (g_str_has_prefix(key, "customControls") || strcmp(key, "customHead") == 0)
            json_object_set_new(record, key, json_deep_copy(json_object_iter_value(entry)));
    }
    return record;
}

static void write_project(Exporter *exporter) {
    const GbsProject *project = exporter->project;
    g_autoptr(json_t) root =
        json_pack("{s:s,s:s,s:s,s:s,s:s,s:s}", "_resourceType", "project", "name", project->name, "author",
                  project->author, "notes", project->notes, "_version", "4.1.0", "_release", "1");
    files_take(exporter->files, "game.gbsproj", jsonfile_format(root, JSON_INDENT(2)));
    export_resource(exporter, "project/settings", "settings", new_settings(exporter));
    export_resource(
        exporter, "project/engine_field_values", "engineFieldValues",
        json_pack("{s:[{s:s,s:i}]}", "engineFieldValues", "id", "fade_style", "value", 0)); /* to white */
}

static json_t *new_table(Pool *memory) {
    return pool_adopt(memory, json_object(), (GDestroyNotify)json_decref);
}

static GHashTable *new_text_set(Pool *memory) {
    return pool_adopt(memory, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      (GDestroyNotify)g_hash_table_unref);
}

static void begin(Exporter *exporter) {
    Pool *memory = exporter->memory;
    const GbsProject *project = exporter->project;
    json_t **tables[] = {&exporter->group_counts,   &exporter->variables, &exporter->new_variables,
                         &exporter->custom_scripts, &exporter->called,    &exporter->sprites,
                         &exporter->avatars,        &exporter->palettes};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] = new_table(memory);
    GHashTable **names[] = {&exporter->symbols, &exporter->paths, &exporter->script_names,
                            &exporter->palette_names};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        *names[i] = gbs_name_set_new(memory);
    exporter->taken_ids = new_text_set(memory);
    exporter->noted = new_text_set(memory);
    exporter->ids = pool_adopt(memory, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    exporter->id_stream = rng_stream(0, "exported ids");
    if (*project->settings.ending_scene_id)
        g_free(gbs_unique_name(exporter->symbols, GBS_ENDING_SYMBOL, ""));

    exporter->has_color = gbs_has_color(project);
    exporter->bindings = gbs_bindings(memory, project);
    exporter->player_sheet = find_player_sheet(exporter);
    exporter->is_worn = pool_array(memory, bool, (size_t)project->assets[GBS_SPRITE].count);
    translate_survey(exporter);
    export_begin_variables(exporter);
    export_choose_sprite_slots(exporter);
}

cw_files *cw_export(const cw_project *project, cw_error *error) {
    if (gbs_supports(project, GBS_MODERN_ENGINE) || project->scene_count == 0) {
        if (project->scene_count == 0)
            error_format(error, "%s: the project has no scenes", project->path);
        else
            error_format(error,
                         "%s: the project is in format %s, and only 1.x projects are exported. Open it in GB "
                         "Studio 4 as it is",
                         project->path, project->version);
        return NULL;
    }
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GPtrArray) kept_calls = g_ptr_array_new();
    Exporter exporter = {project, files_new(), memory, .notes = notes, .kept_calls = kept_calls};
    begin(&exporter);
    write_project(&exporter);
    for (int i = 0; i < project->scene_count; i++)
        export_write_scene(&exporter, project->scenes[i]);
    translate_custom_events(&exporter);
    export_write_custom_scripts(&exporter);
    export_write_variables(&exporter);
    export_write_assets(&exporter);
    write_notes(&exporter);
    return exporter.files;
}
