#include "support/projects.h"

#include "gbs/read/read.h"
#include "support/test.h"

#include <string.h>

static const char FOLDER[] = "tests/fixtures/projects";

const char *projects_path(const char *version) {
    return test_source_path(
        pool_printf(test_memory(), "%s/%s%s", FOLDER, version, version[0] < '4' ? ".gbsproj" : ""));
}

static void put_at(json_t *owner, const char *path, json_t *value) {
    const char *slash = strchr(path, '/');
    size_t index = g_ascii_strtoull(path, NULL, 10);
    if (slash) {
        put_at(json_is_array(owner) ? json_array_get(owner, index)
                                    : json_object_getn(owner, path, (size_t)(slash - path)),
               slash + 1, value);
    } else if (json_is_array(owner)) {
        assert_int_equal(
            path[0] == '+' ? json_array_append(owner, value) : json_array_set(owner, index, value), 0);
    } else {
        assert_int_equal(json_object_set(owner, path, value), 0);
    }
}

const char *projects_edited_text(const char *version, const char *edits) {
    cw_error error;
    const char *text = g_strdelimit(pool_strdup(test_memory(), edits), "'", '"');
    g_autoptr(json_t) root = jsonfile_read(projects_path(version), MEBIBYTE, &error);
    g_autoptr(json_t) changes = root ? jsonfile_parse(text, strlen(text), text, &error) : NULL;
    assert_ok(changes, error);
    const char *path = NULL;
    json_t *value = NULL;
    json_object_foreach(changes, path, value) {
        put_at(root, path, value);
    }
    g_auto(cw_buffer) edited = jsonfile_format(root, JSON_INDENT(1));
    return pool_strndup(test_memory(), (const char *)edited.data, edited.size);
}

GbsProject *projects_edited(const char *version, const char *edits) {
    cw_error error;
    const char *text = projects_edited_text(version, edits);
    GbsProject *project = gbs_read(text, strlen(text), "edited.gbsproj", test_source_path(FOLDER), &error);
    assert_ok(project, error);
    return pool_adopt(test_memory(), project, (GDestroyNotify)cw_project_free);
}

const char *projects_copy(void) {
    const char *copy = test_join(test_folder(), "projects");
    assert_int_equal(
        test_spawn((const char *[]){"/bin/cp", "-R", test_source_path(FOLDER), copy, NULL}).status, 0);
    return copy;
}
