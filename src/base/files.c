#include "base/files.h"

struct cw_files {
    GPtrArray *paths;
    GHashTable *contents;
};

static void free_contents(void *contents) {
    cw_buffer_free(contents);
    g_free(contents);
}

cw_files *files_new(void) {
    cw_files *files = g_new(cw_files, 1);
    files->paths = g_ptr_array_new();
    files->contents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_contents);
    return files;
}

void files_take(cw_files *files, const char *path, cw_buffer contents) {
    char *key = g_strdup(path);
    if (g_hash_table_insert(files->contents, key, g_memdup2(&contents, sizeof contents)))
        g_ptr_array_add(files->paths, key);
}

void files_add(cw_files *files, const char *path, const void *data, size_t size) {
    files_take(files, path, buffer_copy(data, size));
}

size_t cw_files_count(const cw_files *files) {
    return files->paths->len;
}

const char *cw_files_path(const cw_files *files, size_t index) {
    return index < files->paths->len ? g_ptr_array_index(files->paths, index) : NULL;
}

const cw_buffer *cw_files_find(const cw_files *files, const char *path) {
    return g_hash_table_lookup(files->contents, path);
}

void cw_files_free(cw_files *files) {
    if (!files)
        return;
    g_ptr_array_unref(files->paths);
    g_hash_table_unref(files->contents);
    g_free(files);
}
