#include "base/output/place.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, LOCK_PATIENCE_SECONDS = 60, LOCK_RETRY_MICROSECONDS = 2000 };

const char *path_join(Pool *memory, const char *folder, const char *name) {
    return pool_adopt(memory, g_build_filename(folder, name, NULL), g_free);
}

const char *path_parent(Pool *memory, const char *path) {
    return pool_adopt(memory, g_path_get_dirname(path), g_free);
}

const char *path_name(Pool *memory, const char *path) {
    return pool_adopt(memory, g_path_get_basename(path), g_free);
}

/* Follows `path` part by part from the real folder `start`, as the kernel would if all of it existed. */
static const char *follow(Pool *memory, const char *start, const char *path, int *links_left) {
    const char *here = g_path_is_absolute(path) ? "/" : start;
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++) {
        const char *next = pool_adopt(memory, g_canonicalize_filename(*part, here), g_free);
        g_autofree char *link = g_file_read_link(next, NULL);
        here = link && (*links_left)-- > 0 ? follow(memory, here, link, links_left) : next;
    }
    return here;
}

const char *path_resolve(Pool *memory, const char *path) {
    const char *current = pool_adopt(memory, realpath(".", NULL), free);
    int links_left = MOST_LINKS;
    return current || g_path_is_absolute(path) ? follow(memory, current, path, &links_left) : path;
}

static void close_lock(void *descriptor) {
    close(*(int *)descriptor);
}

/* A writer may have put a new folder in the place of the one that we waited for. */
static bool is_still_at(int descriptor, const char *folder) {
    struct stat held, named;
    return fstat(descriptor, &held) == 0 && stat(folder, &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

bool folder_lock(Pool *memory, const char *folder, cw_error *error) {
    gint64 deadline = g_get_monotonic_time() + (gint64)LOCK_PATIENCE_SECONDS * G_USEC_PER_SEC;
    do {
        if (g_mkdir_with_parents(folder, 0777) != 0)
            return error_set(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
        int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (descriptor < 0)
            return true;
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? is_still_at(descriptor, folder)
                                                      : errno != EWOULDBLOCK) {
            pool_adopt(memory, pool_copy(memory, &descriptor, sizeof descriptor), close_lock);
            return true;
        }
        close(descriptor);
        g_usleep(LOCK_RETRY_MICROSECONDS);
    } while (g_get_monotonic_time() < deadline);
    return error_set(error, "cannot write in %s: another program has kept it locked for %d seconds", folder,
                     LOCK_PATIENCE_SECONDS);
}

const char *backup_make(Pool *memory, const char *path) {
    g_auto(cw_buffer) contents = {0};
    if (!g_file_get_contents(path, (char **)&contents.data, &contents.size, NULL))
        return NULL;
    const char *name = strrchr(path, '/') + 1, *dot = strrchr(name, '.');
    const char *ending = dot && dot > name ? dot : strchr(name, '\0');
    for (int number = 1;; number++) {
        const char *backup = pool_printf(memory, "%.*s.%d%s", (int)(ending - path), path, number, ending);
        if (staging_write(backup, &contents))
            return backup;
        if (errno != EEXIST)
            return NULL;
    }
}

static void clear_staging(void *path) {
    file_remove_tree(path);
}

const char *staging_new(Pool *memory, const char *folder, const char *name) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, name, -1);
    char *path = pool_printf(memory, "%s/" STAGING_PREFIX "-%.12s", folder, digest);
    file_remove_tree(path);
    return pool_adopt(memory, path, clear_staging);
}

static bool make_parent(const char *path) {
    g_autofree char *parent = g_path_get_dirname(path);
    return g_mkdir_with_parents(parent, 0777) == 0;
}

bool staging_write(const char *path, const cw_buffer *contents) {
    FILE *stream = make_parent(path) ? fopen(path, "wbxe") : NULL;
    if (!stream)
        return false;
    bool written = contents->size == 0 || fwrite(contents->data, contents->size, 1, stream) == 1;
    return fclose(stream) == 0 && written;
}

bool staging_move(const char *from, const char *to) {
    return make_parent(to) && rename(from, to) == 0;
}
