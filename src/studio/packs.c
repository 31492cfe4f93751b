#include "studio/packs.h"

#include "generate/settings/settings.h"

#define MANIFEST "pack.json"

enum { DIGITS_IN_A_NAME = 12 };

/* NULL, with an error, if the blueprint's settings are wrong. */
static const NameList *packs_named(const Request *request, const Blueprint *blueprint) {
    cw_settings *settings = pool_adopt(request->memory, cw_settings_new(), (GDestroyNotify)cw_settings_free);
    return settings_from_json(settings, blueprint->settings, "\"settings\"", NULL, request->error)
               ? &settings->packs
               : NULL;
}

static const char *last_part(Pool *memory, const char *path) {
    g_autofree char *forward = g_strdelimit(g_strdup(path), "\\", '/');
    return pool_adopt(memory, g_path_get_basename(forward), g_free);
}

static bool refuse_pack(const Request *request, const char *path) {
    return error_set(
        request->error,
        "this game's art is in the pack \"%s\", which is not here; open a zip that holds both the "
        "blueprint and that folder",
        last_part(request->memory, path));
}

bool packs_locate(const Request *request, Blueprint *blueprint) {
    const char *folder = request->studio->packs_folder;
    const NameList *packs = packs_named(request, blueprint);
    for (int i = 0; packs && i < packs->count; i++) {
        const char *name = packs->items[i];
        if (!folder || strpbrk(name, "./\\") ||
            !g_file_test(pool_printf(request->memory, "%s/%s", folder, name), G_FILE_TEST_IS_DIR)) {
            json_object_set_new(request->answer, "missingPack", json_string(name));
            return refuse_pack(request, name);
        }
    }
    blueprint->folder = pool_strdup(blueprint->memory, folder);
    return packs != NULL;
}

void packs_shorten_paths(Blueprint *blueprint) {
    json_t *paths = json_object_get(blueprint->settings, "pack");
    for (size_t i = 0; i < json_array_size(paths); i++)
        json_array_set_new(
            paths, i, json_string(last_part(blueprint->memory, json_string_value(json_array_get(paths, i)))));
}

bool answer_add_pack(const Request *request) {
    return request_write_files(request, "", &request->studio->packs_folder);
}

/* Adds a pack to the answer, and its name to the blueprint's settings. */
static void offer_pack(const Request *request, const cw_files *files, const char *folder, json_t *names) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    for (size_t i = 0; i < cw_files_count(files); i++) {
        const char *path = cw_files_path(files, i);
        const cw_buffer *file = cw_files_find(files, path);
        if (!g_str_has_prefix(path, folder))
            continue;
        g_checksum_update(sum, (const guchar *)path + strlen(folder),
                          (gssize)(strlen(path) - strlen(folder)) + 1);
        g_checksum_update(sum, (const guchar *)file->data, (gssize)file->size);
    }
    const char *name =
        pool_printf(request->memory, "pack-%.*s", DIGITS_IN_A_NAME, g_checksum_get_string(sum));
    for (size_t i = 0; i < cw_files_count(files); i++) {
        const char *path = cw_files_path(files, i);
        const cw_buffer *file = cw_files_find(files, path);
        if (g_str_has_prefix(path, folder))
            files_add(request->files, pool_printf(request->memory, "%s/%s", name, path + strlen(folder)),
                      file->data, file->size);
    }
    json_array_append_new(names, json_string(name));
}

static void offer_blueprint(const Request *request, const Blueprint *blueprint) {
    g_auto(cw_buffer) text = cw_blueprint_format(blueprint);
    json_object_set_new(request->answer, "blueprint", json_string((const char *)text.data));
}

void packs_offer_game(const Request *request, const cw_files *files, const char *folder) {
    g_autoptr(Blueprint) blueprint =
        cw_blueprint_new((uint32_t)json_integer_value(json_object_get(request->message, "seed")));
    json_t *names = json_array();
    offer_pack(request, files, folder, names);
    json_object_update_new(blueprint->settings,
                           json_pack("{ss sb so}", "size", "small", "packs-only", true, "pack", names));
    offer_blueprint(request, blueprint);
}

/* The folder of the one given pack whose path ends so, with its slash; or NULL. */
static const char *find_pack(const Request *request, const char *ending, bool *is_ambiguous) {
    g_autofree char *escaped = g_regex_escape_string(ending, -1);
    const char *manifest = request_find_file(
        request, pool_printf(request->memory, "%s/pack\\.json$", escaped), "pack", is_ambiguous);
    return manifest
               ? pool_printf(request->memory, "%.*s", (int)(strlen(manifest) - strlen(MANIFEST)), manifest)
               : NULL;
}

static bool offer_with_packs(const Request *request, Blueprint *blueprint) {
    const NameList *packs = packs_named(request, blueprint);
    g_autoptr(json_t) names = json_array();
    for (int i = 0; packs && i < packs->count; i++) {
        bool is_ambiguous = false;
        const char *folder = find_pack(
            request, pool_printf(request->memory, "/%s", last_part(request->memory, packs->items[i])),
            &is_ambiguous);
        if (!folder)
            return !is_ambiguous && refuse_pack(request, packs->items[i]);
        offer_pack(request, request->given, folder, names);
    }
    const char *key = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(blueprint->settings, next, key, value) {
        if (setting_named(key, NULL) == setting_named("pack", NULL))
            json_object_del(blueprint->settings, key);
    }
    if (json_array_size(names))
        json_object_set(blueprint->settings, "pack", names);
    offer_blueprint(request, blueprint);
    return packs != NULL;
}

/* A zip has a blueprint with the packs that it names, or only a pack. */
bool answer_open_zip(const Request *request) {
    bool is_ambiguous = false;
    const char *path = request_find_file(request, "/(blueprint|plan)\\.json$", "blueprint", &is_ambiguous);
    if (path) {
        const cw_buffer *text = cw_files_find(request->given, path);
        g_autoptr(Blueprint) blueprint =
            cw_blueprint_parse(text->data, text->size, last_part(request->memory, path), request->error);
        return blueprint && offer_with_packs(request, blueprint);
    }
    const char *folder = is_ambiguous ? NULL : find_pack(request, "", &is_ambiguous);
    if (folder)
        packs_offer_game(request, request->given, folder);
    return folder || (!is_ambiguous &&
                      error_set(request->error, "there is no blueprint.json or pack in that zip. A GB Studio "
                                                "project opens in the Check tab"));
}
