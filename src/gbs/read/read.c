#include "base/error.h"
#include "gbs/build/build.h"
#include "gbs/model/store.h"
#include "gbs/model/values.h"
#include "gbs/read/reader.h"

#include <string.h>

const char *gbs_read_string(GbsProject *project, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (json_is_integer(value))
        return pool_printf(project->pool, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    return gbs_value_string(value, "");
}

int gbs_read_int(const json_t *object, const char *key, int otherwise) {
    return gbs_value_int(json_object_get(object, key), otherwise);
}

int gbs_read_move_speed(const GbsProject *project, const json_t *value) {
    double speed = 0;
    if (!gbs_value_number(value, &speed))
        return 1;
    return gbs_supports(project, GBS_SPEEDS_IN_PIXELS) ? gbs_move_speed_from_pixels(speed)
                                                       : (int)CLAMP(speed, 0, 4);
}

int gbs_read_anim_speed(const GbsProject *project, const json_t *value) {
    int speed = gbs_value_int(value, gbs_supports(project, GBS_SPEEDS_IN_PIXELS) ? 15 : 3);
    return gbs_supports(project, GBS_SPEEDS_IN_PIXELS) ? gbs_anim_speed_from_mask(speed) : CLAMP(speed, 0, 4);
}

bool gbs_read_spend(GbsReader *reader, size_t bytes) {
    if (bytes > reader->bytes_left)
        return error_set(reader->error,
                         "the scenes and assets take more than %d MB of memory, which is the limit",
                         GBS_LARGEST_TOTAL >> 20);
    reader->bytes_left -= bytes;
    return true;
}

static bool read_color(const json_t *value, uint32_t *color) {
    const char *text = gbs_value_string(value, "");
    guint64 number = 0;
    text += text[0] == '#';
    if (strlen(text) != 6 || !g_ascii_string_to_unsigned(text, 16, 0, 0xFFFFFF, &number, NULL))
        return false;
    *color = (uint32_t)number;
    return true;
}

bool gbs_palette_read(const json_t *colors, GbsPalette *palette) {
    for (size_t i = 0; i < 4; i++)
        if (!read_color(json_array_get(colors, i), &palette->colors[i]))
            return false;
    return true;
}

static bool read_version(GbsReader *reader, const json_t *root) {
    GbsProject *project = reader->project;
    const json_t *value = json_object_get(root, "_version");
    const char *text = json_is_number(value)
                           ? pool_printf(project->pool, "%d.%d.0", gbs_value_int(value, 0),
                                         (int)(CLAMP(json_number_value(value), 0, 99) * 10 + 0.5) % 10)
                           : g_strstrip(pool_strdup(project->pool, gbs_value_string(value, "")));
    project->version = text[0] == '\0' || strcmp(text, "1") == 0 ? "1.0.0" : text;
    char *end = NULL;
    gint64 major = g_ascii_strtoll(project->version, &end, 10);
    gint64 minor = *end == '.' ? g_ascii_strtoll(end + 1, NULL, 10) : 0;
    if (major < 1 || major > 99 || minor < 0 || minor > 99)
        return error_set(reader->error, "\"_version\" is \"%s\", which is no version of GB Studio", text);
    project->major = (int)major;
    project->minor = (int)minor;
    return true;
}

static void read_colors(GbsProject *project, const json_t *source) {
    GbsSettings *settings = &project->settings;
    settings->custom_colors = gbs_value_truth(json_object_get(source, "customColorsEnabled"));
    for (int shade = 0; shade < 4; shade++)
        read_color(json_object_get(source, gbs_color_key(shade)), &settings->colors.colors[shade]);
    GbsPalette palette;
    if (gbs_palette_read(json_object_get(source, "cwUiPalette"), &palette))
        gbs_set_ui_palette(project, &palette);
}

static void read_settings(GbsProject *project, json_t *source) {
    GbsSettings *settings = &project->settings;
    settings->source = json_is_object(source) ? source : NULL;
    settings->start_scene_id = gbs_read_string(project, source, "startSceneId");
    settings->start_x = gbs_read_int(source, "startX", 0);
    settings->start_y = gbs_read_int(source, "startY", 0);
    settings->start_direction = gbs_direction_named(gbs_read_string(project, source, "startDirection"));
    settings->player_sprite_id =
        gbs_supports(project, GBS_SCENE_PLAYER_SPRITES)
            ? gbs_read_string(project, json_object_get(source, "defaultPlayerSprites"), "TOPDOWN")
            : gbs_read_string(project, source, "playerSpriteSheetId");
    settings->move_speed = gbs_read_move_speed(project, json_object_get(source, "startMoveSpeed"));
    settings->anim_speed = gbs_read_anim_speed(project, json_object_get(source, "startAnimSpeed"));
    settings->fast_cpu = gbs_value_truth(json_object_get(source, "gbcFastCPUEnabled"));
    settings->ending_scene_id = gbs_read_string(project, source, "cwEndingSceneId");
    guint64 cart_type = 0;
    if (g_ascii_string_to_unsigned(gbs_read_string(project, source, "cartType"), 16, 0, 0xFF, &cart_type,
                                   NULL))
        settings->cart_type = (int)cart_type;
    read_colors(project, source);
    const json_t *covers = json_object_get(source, "cwBoxCoversSprites");
    settings->box_covers_sprites = covers ? gbs_value_truth(covers) : settings->ui_palette != NULL;
    settings->reading_aids = gbs_value_truth(json_object_get(source, "cwReadingAids"));
}

static void read_variables(GbsProject *project, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *source = json_array_get(list, i);
        const char *id = gbs_plain_variable(gbs_read_string(project, source, "id"));
        if (json_is_object(source))
            gbs_store_variable(project, id, gbs_read_string(project, source, "name"))->source = source;
    }
}

static bool read_custom_events(GbsReader *reader, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *source = json_array_get(list, i);
        if (!json_is_object(source))
            continue;
        GbsCustomEvent *custom =
            gbs_store_custom_event(reader->project, gbs_read_string(reader->project, source, "id"));
        custom->name = gbs_read_string(reader->project, source, "name");
        custom->source = source;
        if (!gbs_read_script(reader, custom->script, json_object_get(source, "script")))
            return error_prefix(reader->error, "custom script \"%s\"", custom->name);
    }
    return true;
}

static void find_ending_by_symbol(GbsProject *project) {
    for (int i = 0; i < project->scene_count && !*project->settings.ending_scene_id; i++)
        if (strcmp(gbs_value_string(json_object_get(project->scenes[i]->source, "symbol"), ""),
                   GBS_ENDING_SYMBOL) == 0)
            project->settings.ending_scene_id = project->scenes[i]->id;
}

static bool has_engine_files(GbsFolder *folder) {
    static const char *const endings[] = {".c", ".h", ".s"};
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        gbs_folder_list(folder, "assets/engine", endings[i], paths);
        gbs_folder_list(folder, "plugins", endings[i], paths);
    }
    return paths->len > 0;
}

static bool read_root(GbsReader *reader, json_t *root) {
    GbsProject *project = reader->project;
    bool split = strcmp(gbs_read_string(project, root, "_resourceType"), "project") == 0;
    if (!split && !json_is_array(json_object_get(root, "scenes")))
        return error_set(reader->error, "not a GB Studio project: it has no list of \"scenes\"");
    if (!read_version(reader, root) || (split && !gbs_read_split(reader, root)))
        return false;
    project->name = gbs_read_string(project, root, "name");
    project->author = gbs_read_string(project, root, "author");
    project->notes = gbs_read_string(project, root, "notes");
    read_settings(project, json_object_get(root, "settings"));
    read_variables(project, json_object_get(root, "variables"));
    if (!gbs_read_assets(reader, root) || !gbs_read_scenes(reader, root) || !gbs_read_tilesets(reader, root))
        return false;
    project->has_own_engine = gbs_supports(project, GBS_MODERN_ENGINE) && has_engine_files(reader->folder);
    find_ending_by_symbol(project);
    return read_custom_events(reader, json_object_get(root, "customEvents"));
}

/* Which half of a surrogate pair an escape at `text` is: 1 or 2, or else 0. */
static int surrogate_half(const char *text, const char *end) {
    if (end - text < 6 || text[0] != '\\' || text[1] != 'u' || g_ascii_tolower(text[2]) != 'd' ||
        !g_ascii_isxdigit(text[4]) || !g_ascii_isxdigit(text[5]))
        return 0;
    int digit = g_ascii_xdigit_value(text[3]);
    return (digit >= 0x8) + (digit >= 0xC);
}

/* JavaScript writes half a pair when a string is cut inside an emoji, and GB Studio names some parameters
 * "Actor \u0000". Jansson refuses both. This puts the replacement character there. Free the copy with g_free.
 */
static char *without_refused_escapes(const char *text, size_t size) {
    char *copy = g_memdup2(text, size);
    for (size_t i = 0; i < size; i++) {
        int half = surrogate_half(copy + i, copy + size);
        if (half == 1 && surrogate_half(copy + i + 6, copy + size) == 2)
            i += 6;
        else if (half || (size - i >= 6 && memcmp(copy + i, "\\u0000", 6) == 0))
            memcpy(copy + i + 2, (const char[]){'f', 'f', 'f', 'd'}, 4);
        i += copy[i] == '\\';
    }
    return copy;
}

json_t *gbs_read_json(const void *data, size_t size, const char *name, cw_error *error) {
    const char *text = data;
    size_t end = size;
    while (end > 0 && text[end - 1] == '\0')
        end--;
    static const char advice[] =
        "as after a crash while saving; restore it from its .bak file or from version control";
    if (end < size) {
        error_format(error, "%s: the file %s zero bytes, %s", name, end == 0 ? "is filled with" : "ends in",
                     advice);
        return NULL;
    }
    json_t *root = jsonfile_parse(data, size, name, NULL);
    if (root)
        return root;
    g_autofree char *mended = without_refused_escapes(text, size);
    root = jsonfile_parse(mended, size, name, error);
    if (!root && error &&
        (strstr(error->message, "near end of file") || strstr(error->message, "premature end")))
        error_format(error, "%s: the file is truncated after %zu bytes, %s", name, size, advice);
    return root;
}

GbsProject *gbs_read(const void *data, size_t size, const char *name, const char *folder, cw_error *error) {
    json_t *root = gbs_read_json(data, size, name, error);
    if (!root)
        return NULL;
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GbsProject) project = gbs_project_new("", 0);
    project->path = pool_strdup(project->pool, name);
    project->source = gbs_hold(project, root);
    GbsReader reader = {project, folder ? gbs_folder_open(scratch, folder) : NULL, error, GBS_LARGEST_TOTAL,
                        GBS_MOST_EVENTS};
    if (!read_root(&reader, root)) {
        error_format_prefix(error, "%s", name);
        return NULL;
    }
    /* Ids given out later must differ from those of the generator that may have made this project. */
    project->store->seed = rng_mix(size);
    project->store->ids = rng_stream(size, "ids added to a project");
    return g_steal_pointer(&project);
}

cw_project *cw_project_open(const char *path, cw_error *error) {
    g_autofree char *file = gbs_folder_find_project(path, error);
    g_auto(cw_buffer) contents = {0};
    if (!file || !file_read(file, GBS_LARGEST_FILE, &contents, error))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(file);
    return gbs_read(contents.data, contents.size, file, folder, error);
}
