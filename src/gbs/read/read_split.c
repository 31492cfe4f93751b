/* Gathers the .gbsres files of a split project into the lists that a one-file project has. */
#include "base/error.h"
#include "gbs/read/reader.h"

#include <string.h>

typedef struct {
    json_t *record;
    const char *path;
    const char *type;
    int index; /* "_index" */
    guint order;
} Resource;

static const char *list_for(const char *type) {
    static const char *const lists[][2] = {
        {"scene", "scenes"},
        {"script", "customEvents"},
        {"actorPrefab", "actorPrefabs"},
        {"triggerPrefab", "triggerPrefabs"},
        {"background", "backgrounds"},
        {"sprite", "spriteSheets"},
        {"music", "music"},
        {"avatar", "avatars"},
        {"emote", "emotes"},
        {"font", "fonts"},
        {"sound", "sounds"},
        {"palette", "palettes"},
        {"tileset", "tilesets"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (strcmp(lists[i][0], type) == 0)
            return lists[i][1];
    return NULL;
}

static void append_to(json_t *owner, const char *list, json_t *record) {
    if (!json_is_array(json_object_get(owner, list)))
        json_object_set_new(owner, list, json_array());
    json_array_append(json_object_get(owner, list), record);
}

static json_t *load_record(GbsReader *reader, const char *path, size_t *bytes_left) {
    g_auto(cw_buffer) contents = {0};
    const char *problem = NULL;
    if (gbs_folder_read(reader->folder, path, *bytes_left, &contents, &problem) != GBS_FILE_OK) {
        error_format(reader->error, "%s %s", path, problem);
        return NULL;
    }
    *bytes_left -= contents.size;
    return gbs_read_json(contents.data, contents.size, path, reader->error);
}

static int compare_resources(const void *left, const void *right) {
    const Resource *a = left, *b = right;
    return a->index != b->index ? a->index - b->index : (int)a->order - (int)b->order;
}

/* Only its path ties an actor or a trigger to its scene: the nearest one in a folder above. */
static json_t *scene_above(GHashTable *scenes, const char *path) {
    g_autofree char *folder = g_strdup(path);
    json_t *scene = NULL;
    for (char *slash; !scene && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        scene = g_hash_table_lookup(scenes, folder);
    }
    return scene;
}

static void file_resource(json_t *root, GHashTable *scenes, const Resource *resource) {
    const char *type = resource->type;
    const char *list = list_for(type);
    if (list) {
        append_to(root, list, resource->record);
    } else if (strcmp(type, "actor") == 0 || strcmp(type, "trigger") == 0) {
        json_t *scene = scene_above(scenes, resource->path);
        if (scene)
            append_to(scene, type[0] == 'a' ? "actors" : "triggers", resource->record);
    } else if (strcmp(type, "settings") == 0) {
        json_object_update(json_object_get(root, "settings"), resource->record);
    } else if (strcmp(type, "engineFieldValues") == 0) {
        json_object_set(root, type, json_object_get(resource->record, type));
    } else if (strcmp(type, "variables") == 0) {
        json_object_set(root, "variables", json_object_get(resource->record, "variables"));
        json_object_set(root, "constants", json_object_get(resource->record, "constants"));
    }
}

bool gbs_read_split(GbsReader *reader, json_t *root) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    gbs_folder_list(reader->folder, "project", ".gbsres", paths);
    if (paths->len == 0)
        return error_set(reader->error,
                         "its scenes belong in a folder \"project\" beside it, which is missing or empty");
    gbs_folder_list(reader->folder, "assets", ".gbsres", paths);
    gbs_folder_list(reader->folder, "plugins", ".gbsres", paths);

    g_autoptr(json_t) records = json_array();
    g_autoptr(GArray) resources = g_array_new(FALSE, FALSE, sizeof(Resource));
    g_autoptr(GHashTable) scenes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t bytes_left = GBS_LARGEST_FILE;
    for (guint i = 0; i < paths->len; i++) {
        json_t *record = load_record(reader, paths->pdata[i], &bytes_left);
        if (!record)
            return false;
        json_array_append_new(records, record);
        json_object_set_new(record, GBS_FILE_KEY, json_string(paths->pdata[i]));
        Resource resource = {record, paths->pdata[i],
                             gbs_read_string(reader->project, record, "_resourceType"),
                             gbs_read_int(record, "_index", 0), i};
        g_array_append_val(resources, resource);
        if (strcmp(resource.type, "scene") == 0)
            g_hash_table_insert(scenes, g_path_get_dirname(resource.path), record);
    }
    g_array_sort(resources, compare_resources);
    json_object_set_new(root, "settings", json_object());
    for (guint i = 0; i < resources->len; i++)
        file_resource(root, scenes, &g_array_index(resources, Resource, i));
    return true;
}
