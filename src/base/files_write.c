/* Writes a cw_files as a folder. The files go to a hidden staging folder first, and are then moved into
 * place. A manifest of checksums, in sha1sum's format, tells a later run which files are ours and unedited.
 */
#include "base/error.h"
#include "base/files.h"
#include "base/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST ".cartwright-files"
#define STAGING ".cartwright-partial"

enum { CHECKSUM_LENGTH = 40, PATH_COLUMN = CHECKSUM_LENGTH + 2 };
static const size_t LARGEST_FILE = 4096 * MEBIBYTE;

typedef struct {
    Pool *memory;
    const char *folder;
    GHashTable *ours; /* Paths that an earlier run wrote, and that are still as it left them. */
} Destination;

static char *join(Pool *memory, const char *folder, const char *path) {
    return pool_adopt(memory, g_build_filename(folder, path, NULL), g_free);
}

static char *checksum(Pool *memory, const cw_buffer *contents) {
    return pool_adopt(memory, g_compute_checksum_for_data(G_CHECKSUM_SHA1, contents->data, contents->size),
                      g_free);
}

static bool stays_inside(const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    return *path && *path != '/' && !strchr(path, '\n') && !g_strv_contains((const char **)parts, "..");
}

/* Whether anything but folders, the manifest and our own files is under `below`. */
static bool holds_foreign_files(const Destination *place, const char *below) {
    g_autoptr(GDir) listing = g_dir_open(join(place->memory, place->folder, below), 0, NULL);
    if (!listing)
        return true;
    for (const char *name; (name = g_dir_read_name(listing));) {
        const char *path = join(place->memory, below, name);
        struct stat status;
        if (!strcmp(path, MANIFEST) || !strcmp(path, STAGING) || g_hash_table_contains(place->ours, path))
            continue;
        if (lstat(join(place->memory, place->folder, path), &status) != 0 || !S_ISDIR(status.st_mode) ||
            holds_foreign_files(place, path))
            return true;
    }
    return false;
}

static bool read_manifest(Destination *place, const char *manifest, bool force, cw_error *error) {
    char **lines = pool_adopt(place->memory, g_strsplit(manifest, "\n", -1), (GDestroyNotify)g_strfreev);
    for (; *lines; lines++) {
        if (strlen(*lines) <= PATH_COLUMN || !stays_inside(*lines + PATH_COLUMN))
            continue;
        char *path = *lines + PATH_COLUMN;
        const char *full = join(place->memory, place->folder, path);
        g_auto(cw_buffer) contents = {0};
        if (!file_read(full, LARGEST_FILE, &contents, NULL))
            continue;
        if (strncmp(*lines, checksum(place->memory, &contents), CHECKSUM_LENGTH) == 0)
            g_hash_table_add(place->ours, path);
        else if (!force)
            return error_set(error, "%s has been edited; choose another folder, or use --force", full);
    }
    return true;
}

static bool inspect(Destination *place, Pool *memory, const char *folder, bool force, cw_error *error) {
    GHashTable *ours = g_hash_table_new(g_str_hash, g_str_equal);
    *place = (Destination){memory, folder, pool_adopt(memory, ours, (GDestroyNotify)g_hash_table_unref)};
    if (!*folder)
        return error_set(error, "the name of the output folder is empty");
    if (!g_file_test(folder, G_FILE_TEST_EXISTS))
        return true;
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return error_set(error, "%s is a file, not a folder", folder);
    if (access(folder, W_OK) != 0)
        return error_set(error, "cannot write in %s: %s", folder, g_strerror(errno));
    g_auto(cw_buffer) manifest = {0};
    if (file_read(join(memory, folder, MANIFEST), LARGEST_FILE, &manifest, NULL))
        return read_manifest(place, (const char *)manifest.data, force, error);
    if (!force && holds_foreign_files(place, ""))
        return error_set(error,
                         "%s holds files that Cartwright did not make; choose another folder, or use --force",
                         folder);
    return true;
}

bool files_may_write(const char *folder, bool force, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Destination place;
    return inspect(&place, memory, folder, force, error);
}

static bool check_paths(const Destination *place, const cw_files *files, bool force, cw_error *error) {
    for (size_t i = 0; i < cw_files_count(files); i++) {
        const char *path = cw_files_path(files, i);
        const char *full = join(place->memory, place->folder, path);
        if (!stays_inside(path))
            return error_set(error, "\"%s\" is not a path inside %s", path, place->folder);
        if (g_file_test(full, G_FILE_TEST_IS_DIR))
            return error_set(error, "cannot write %s: it is a folder", full);
        if (!force && !g_hash_table_contains(place->ours, path) && g_file_test(full, G_FILE_TEST_EXISTS))
            return error_set(error, "%s was not made by Cartwright; move it, or use --force", full);
    }
    return true;
}

static bool make_parent(const char *path) {
    g_autofree char *parent = g_path_get_dirname(path);
    return g_mkdir_with_parents(parent, 0777) == 0;
}

static bool write_plainly(const char *path, const void *data, size_t size) {
    FILE *stream = make_parent(path) ? fopen(path, "wbe") : NULL;
    if (!stream)
        return false;
    bool written = size == 0 || fwrite(data, size, 1, stream) == 1;
    return fclose(stream) == 0 && written;
}

/* The steps below leave the cause of a failure in errno. */
static bool stage(Pool *memory, const cw_files *files, const char *staging) {
    g_autoptr(GString) manifest = g_string_new(NULL);
    file_remove_tree(staging);
    for (size_t i = 0; i < cw_files_count(files); i++) {
        const char *path = cw_files_path(files, i);
        const cw_buffer *contents = cw_files_find(files, path);
        if (!write_plainly(join(memory, staging, path), contents->data, contents->size))
            return false;
        g_string_append_printf(manifest, "%s  %s\n", checksum(memory, contents), path);
    }
    return write_plainly(join(memory, staging, MANIFEST), manifest->str, manifest->len);
}

static bool move_each(const Destination *place, const cw_files *files, const char *staging) {
    for (size_t i = 0; i <= cw_files_count(files); i++) {
        const char *path = i < cw_files_count(files) ? cw_files_path(files, i) : MANIFEST;
        const char *target = join(place->memory, place->folder, path);
        if (!make_parent(target) || rename(join(place->memory, staging, path), target) != 0)
            return false;
        g_hash_table_remove(place->ours, path);
    }
    g_autoptr(GList) outdated = g_hash_table_get_keys(place->ours);
    for (const GList *path = outdated; path; path = path->next)
        remove(join(place->memory, place->folder, path->data));
    return true;
}

/* A folder that is all ours changes in one step, unless the user's shell may be standing in it. */
static bool can_swap(const Destination *place, const char *folder) {
    g_autofree char *current = realpath(".", NULL);
    g_autofree char *inside = g_strconcat(folder, "/", NULL);
    g_autofree char *parent = g_path_get_dirname(folder);
    struct stat own, above;
    return current && strcmp(current, folder) != 0 && !g_str_has_prefix(current, inside) &&
           access(parent, W_OK) == 0 && stat(folder, &own) == 0 && stat(parent, &above) == 0 &&
           own.st_dev == above.st_dev && own.st_uid == geteuid() && g_hash_table_size(place->ours) > 0 &&
           !holds_foreign_files(place, "");
}

static const char *staging_beside(Pool *memory, const char *folder) {
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autofree char *name = g_path_get_basename(folder);
    return pool_printf(memory, "%s/.%s" STAGING, parent, name);
}

bool cw_files_write(const cw_files *files, const char *folder, bool force, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Destination place;
    if (!inspect(&place, memory, folder, force, error) || !check_paths(&place, files, force, error))
        return false;

    const char *existing = pool_adopt(memory, realpath(folder, NULL), free);
    const char *target =
        existing ? existing : pool_adopt(memory, g_canonicalize_filename(folder, NULL), g_free);
    bool swap = existing && can_swap(&place, target);
    const char *staging = existing && !swap ? join(memory, target, STAGING) : staging_beside(memory, target);

    bool written = stage(memory, files, staging);
    if (written && !existing)
        written = rename(staging, target) == 0;
    else if (written && !(swap && renameat2(AT_FDCWD, staging, AT_FDCWD, target, RENAME_EXCHANGE) == 0))
        written = move_each(&place, files, staging);
    int cause = errno;
    file_remove_tree(staging);
    return written || error_set(error, "cannot write %s: %s", folder, g_strerror(cause));
}
