/* Reads a pack's folder into the form that embedded packs have. */
#include "base/error.h"
#include "base/output/record.h"
#include "content/pack/reader.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ENTRIES = 20000, MOST_DEPTH = 8, FILE_MEBIBYTES = 32, PACK_MEBIBYTES = 256 };

const char *const PACK_FOLDERS[] = {"regions",  "templates", "scenes", "tilesets", "sprites",
                                    "grammars", "mechanics", "music",  "plots",    "premises",
                                    "blights",  "ui",        NULL};

typedef struct {
    Pool *memory;
    Resource *files;
    size_t count, entries, bytes;
} Listing;

bool path_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path);
    size_t tail = strlen(ending);
    return length >= tail && g_ascii_strcasecmp(path + length - tail, ending) == 0;
}

static bool add_file(Listing *listing, const char *path, cw_error *error) {
    static const char *const READ[] = {".json", ".art", ".png", ".jpg", ".jpeg", ".mechanic",
                                       ".mod",  ".tmx", ".tmj", ".tsx", ".tsj"};
    bool is_wanted = false;
    for (size_t i = 0; i < G_N_ELEMENTS(READ); i++)
        is_wanted |= path_ends_with(path, READ[i]);
    cw_buffer contents = {0};
    if (is_wanted && !file_read(path, FILE_MEBIBYTES * MEBIBYTE, &contents, error))
        return false;
    pool_adopt(listing->memory, contents.data, g_free);
    listing->bytes += contents.size;
    if (listing->bytes > PACK_MEBIBYTES * MEBIBYTE)
        return error_set(error, "%s: a pack holds at most %d MiB", path, PACK_MEBIBYTES);
    *pool_append(listing->memory, listing->files, listing->count) =
        (Resource){path, contents.data, contents.size};
    return true;
}

static bool is_packs_own(const char *folder) {
    g_autofree char *name = g_path_get_basename(folder);
    return word_index(name, PACK_FOLDERS) >= 0;
}

static bool add_folder(Listing *listing, const char *folder, int depth, cw_error *error) {
    if (depth > MOST_DEPTH)
        return error_set(error, "%s: a pack's folders go at most %d deep", folder, MOST_DEPTH);
    /* A game or a preview that was written into the pack is no part of it. */
    if (depth == 1 &&
        g_file_test(pool_printf(listing->memory, "%s/" FOLDER_RECORD, folder), G_FILE_TEST_EXISTS) &&
        !is_packs_own(folder))
        return true;
    g_autoptr(GError) problem = NULL;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, &problem);
    if (!entries)
        return error_set(error, "%s", problem->message);
    for (const char *name = g_dir_read_name(entries); name; name = g_dir_read_name(entries)) {
        if (name[0] == '.')
            continue;
        if (++listing->entries > MOST_ENTRIES)
            return error_set(error, "%s: a pack holds at most %d files", folder, MOST_ENTRIES);
        const char *path = pool_printf(listing->memory, "%s/%s", folder, name);
        if (g_file_test(path, G_FILE_TEST_IS_DIR) ? !add_folder(listing, path, depth + 1, error)
                                                  : !add_file(listing, path, error))
            return false;
    }
    return true;
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const Resource *)left)->name, ((const Resource *)right)->name);
}

bool folder_is_pack(const char *folder, cw_error *error) {
    g_autofree char *manifest = g_build_filename(folder, "pack.json", NULL);
    return g_file_test(manifest, G_FILE_TEST_IS_REGULAR) ||
           error_set(error,
                     "%s: not a pack: a pack is a folder with a pack.json, which says {\"format\": %d}",
                     folder, PACK_FORMAT);
}

bool folder_read(Pool *memory, const char *folder, Resource **files, size_t *count, cw_error *error) {
    if (!folder_is_pack(folder, error))
        return false;
    Listing listing = {.memory = memory};
    if (!add_folder(&listing, folder, 0, error))
        return false;
    if (listing.files)
        qsort(listing.files, listing.count, sizeof *listing.files, by_name);
    *files = listing.files;
    *count = listing.count;
    return true;
}
