#include "gbs/read/folder.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { DEEPEST_FOLDER = 64 };

struct GbsFolder {
    Pool *memory;
    const char *root;     /* with links resolved, and a slash at the end */
    GHashTable *listings; /* for each folder looked into, its names by their folded form */
};

GbsFolder *gbs_folder_open(Pool *memory, const char *path) {
    GbsFolder *folder = pool_one(memory, GbsFolder);
    const char *real = pool_adopt(memory, realpath(path, NULL), free);
    folder->memory = memory;
    folder->root = pool_adopt(memory, g_build_filename(real ? real : path, "/", NULL), g_free);
    folder->listings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    pool_adopt(memory, folder->listings, (GDestroyNotify)g_hash_table_unref);
    return folder;
}

char *gbs_folder_plain_path(const char *path) {
    g_auto(GStrv) parts = g_strsplit_set(path, "/\\", -1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **part = parts; *part; part++) {
        if (strcmp(*part, "..") == 0) {
            if (kept->len == 0)
                return NULL;
            g_ptr_array_remove_index(kept, kept->len - 1);
        } else if (**part && strcmp(*part, ".") != 0) {
            g_ptr_array_add(kept, *part);
        }
    }
    g_ptr_array_add(kept, NULL);
    return g_strjoinv("/", (char **)kept->pdata);
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Without the "._NAME" files that macOS leaves in archives and on other systems' disks. */
static GPtrArray *sorted_names(const char *path) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
    for (const char *name; directory && (name = g_dir_read_name(directory));)
        if (!g_str_has_prefix(name, "._"))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

static char *folded(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
}

static bool ends_in(const char *name, const char *suffix) {
    size_t length = strlen(name);
    return length >= strlen(suffix) && g_ascii_strcasecmp(name + length - strlen(suffix), suffix) == 0;
}

static const char *similar_name(GbsFolder *folder, const char *directory, const char *name) {
    GHashTable *listing = g_hash_table_lookup(folder->listings, directory);
    if (!listing) {
        g_autoptr(GPtrArray) names = sorted_names(directory);
        listing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        for (guint i = 0; i < names->len; i++)
            g_hash_table_insert(listing, folded(names->pdata[i]), g_strdup(names->pdata[i]));
        g_hash_table_insert(folder->listings, g_strdup(directory), listing);
    }
    g_autofree char *key = folded(name);
    return g_hash_table_lookup(listing, key);
}

/* The full path of what a plain path means, or NULL if nothing. */
static char *locate(GbsFolder *folder, const char *plain) {
    g_auto(GStrv) parts = g_strsplit(plain, "/", -1);
    g_autofree char *found = g_strdup(folder->root);
    for (char **part = parts; *part; part++) {
        char *next = g_build_filename(found, *part, NULL);
        if (!g_file_test(next, G_FILE_TEST_EXISTS)) {
            g_free(next);
            const char *name = similar_name(folder, found, *part);
            if (!name)
                return NULL;
            next = g_build_filename(found, name, NULL);
        }
        g_free(found);
        found = next;
    }
    return g_steal_pointer(&found);
}

static GbsFileState refuse(const char **problem, const char *reason, GbsFileState state) {
    *problem = reason;
    return state;
}

GbsFileState gbs_folder_read(GbsFolder *folder, const char *path, size_t limit, cw_buffer *contents,
                             const char **problem) {
    g_autofree char *plain = gbs_folder_plain_path(path);
    if (!plain)
        return refuse(problem, "leads outside the project's folder", GBS_FILE_BAD);
    g_autofree char *found = folder ? locate(folder, plain) : NULL;
    const char *real = found ? pool_adopt(folder->memory, realpath(found, NULL), free) : NULL;
    struct stat facts;
    if (!real || stat(real, &facts) != 0 || S_ISDIR(facts.st_mode))
        return refuse(problem, "is missing", GBS_FILE_MISSING);
    if (!g_str_has_prefix(real, folder->root))
        return refuse(problem, "is a link that leads outside the project's folder", GBS_FILE_BAD);
    if (!S_ISREG(facts.st_mode))
        return refuse(problem, "is not an ordinary file", GBS_FILE_BAD);
    if ((size_t)facts.st_size > limit)
        return refuse(problem, "is larger than the limit for such files", GBS_FILE_BAD);
    if (!file_read(real, limit, contents, NULL))
        return refuse(problem, "cannot be read; check its permissions", GBS_FILE_BAD);
    return GBS_FILE_OK;
}

static void list_below(GbsFolder *folder, const char *directory, const char *suffix, int depth,
                       GPtrArray *paths) {
    if (depth > DEEPEST_FOLDER || g_file_test(directory, G_FILE_TEST_IS_SYMLINK))
        return;
    g_autoptr(GPtrArray) names = sorted_names(directory);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(directory, names->pdata[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            list_below(folder, path, suffix, depth + 1, paths);
        else if (ends_in(path, suffix))
            g_ptr_array_add(paths, pool_strdup(folder->memory, path + strlen(folder->root)));
    }
}

void gbs_folder_list(GbsFolder *folder, const char *under, const char *suffix, GPtrArray *paths) {
    g_autofree char *directory = folder ? locate(folder, under) : NULL;
    if (directory)
        list_below(folder, directory, suffix, 0, paths);
}

char *gbs_folder_find_project(const char *path, cw_error *error) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return g_strdup(path);
    g_autoptr(GPtrArray) names = sorted_names(path);
    g_autoptr(GString) found = g_string_new(NULL);
    int count = 0;
    for (guint i = 0; i < names->len; i++)
        if (ends_in(names->pdata[i], ".gbsproj"))
            g_string_append_printf(found, "%s%s", count++ ? ", " : "", (const char *)names->pdata[i]);
    if (count == 1)
        return g_build_filename(path, found->str, NULL);
    if (count == 0)
        error_format(error, "%s: the folder holds no .gbsproj file", path);
    else
        error_format(error, "%s: the folder holds %d projects; name one of them: %s", path, count,
                     found->str);
    return NULL;
}
