#include "search/tried.h"

#include "base/error.h"
#include "base/output/place.h"
#include "base/output/record.h"
#include "batch/folder.h"

#include <errno.h>
#include <glib/gstdio.h>

#define TRIED "tried"

static json_t *read_file(const char *path, cw_error *error) {
    g_autoptr(json_t) root = jsonfile_read(path, BATCH_LONGEST_ROW, error);
    json_int_t format = json_integer_value(json_object_get(root, "format"));
    if (root && format != SEARCH_FORMAT)
        error_format(error,
                     format > SEARCH_FORMAT ? "%s: it needs a newer Cartwright"
                                            : "%s: not written by cartwright search",
                     path);
    return format == SEARCH_FORMAT ? g_steal_pointer(&root) : NULL;
}

json_t *tried_read_terms(Pool *memory, const char *folder, cw_error *error) {
    const char *path = path_join(memory, folder, TERMS_FILE);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        error_format(error, "%s: not the folder of a search: it has no " TERMS_FILE, folder);
        return NULL;
    }
    json_t *root = read_file(path, error);
    json_t *terms =
        root ? json_object_get(pool_adopt(memory, root, (GDestroyNotify)json_delete), "terms") : NULL;
    if (root && !json_is_object(terms))
        error_format(error, "%s: it has no \"terms\"", path);
    return json_is_object(terms) ? terms : NULL;
}

static bool check_terms(const char *folder, json_t *ours, const json_t *theirs, cw_error *error) {
    if (g_strcmp0(batch_version(theirs), cw_version()) != 0)
        return error_set(error,
                         "%s: its search was run by Cartwright %s, and this is %s, in which a blueprint may "
                         "give another game. Use another folder",
                         folder, batch_version(theirs) ? batch_version(theirs) : "of no version",
                         cw_version());
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(ours, name, value) {
        const json_t *other = json_object_get(theirs, name);
        if (json_equal(value, other))
            continue;
        g_auto(cw_buffer) text = jsonfile_format(other ? other : json_null(), JSON_ENCODE_ANY);
        return error_set(error, "%s: its search was run with \"%s\": %s. Use the same, or another folder",
                         folder, name, g_strchomp((char *)text.data));
    }
    return true;
}

/* Another process may be writing search.json under a longer name just now. */
static bool holds_other_files(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    bool has_others = false;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (g_str_has_prefix(name, TERMS_FILE))
            return false;
        has_others |= !g_str_equal(name, SINGLES_RECORD);
    }
    return has_others;
}

bool tried_check_folder(const char *folder, const OutputRule *rule, cw_error *error) {
    return output_spares_folder(rule, folder, error) &&
           (rule->force || !holds_other_files(folder) ||
            error_set(error, "%s: holds files that are not a search; --force writes beside them", folder));
}

static bool write_terms(const char *path, json_t *terms, cw_error *error) {
    g_autoptr(json_t) root = json_pack("{si sO}", "format", SEARCH_FORMAT, "terms", terms);
    g_auto(cw_buffer) text = jsonfile_format(root, SEARCH_JSON_FLAGS);
    return file_write(path, text.data, text.size, error);
}

/* Only empty folders are removed, so no result can be lost. A game that is begun may be a live process's. */
static bool clear_if_unused(Pool *memory, const char *folder, bool force) {
    const char *tried = path_join(memory, folder, TRIED);
    g_autoptr(GDir) listing = force ? g_dir_open(tried, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        g_rmdir(path_join(memory, tried, name));
    return g_rmdir(tried) == 0;
}

static bool begin(Pool *memory, const char *folder, json_t *terms, cw_error *error) {
    const char *path = path_join(memory, folder, TERMS_FILE);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    if (g_file_test(path_join(memory, folder, TRIED), G_FILE_TEST_EXISTS))
        return error_set(error, "%s: it has \"" TRIED "\" but no " TERMS_FILE "; choose another folder",
                         folder);
    return write_terms(path, terms, error);
}

bool tried_join(const char *folder, json_t *terms, bool force, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    if (!folder_lock(memory, folder, error) || !begin(memory, folder, terms, error))
        return false;
    const json_t *theirs = tried_read_terms(memory, folder, error);
    return theirs &&
           (check_terms(folder, terms, theirs, error) ||
            (clear_if_unused(memory, folder, force) &&
             write_terms(path_join(memory, folder, TERMS_FILE), terms, error))) &&
           (g_mkdir_with_parents(path_join(memory, folder, TRIED), 0777) == 0 ||
            error_set(error, "cannot write in %s: %s", folder, g_strerror(errno)));
}

static const char *game_folder(Pool *memory, const char *folder, int number) {
    return pool_printf(memory, "%s/" TRIED "/%d", folder, number);
}

const char *tried_path(Pool *memory, const char *folder, int number, const char *name) {
    return path_join(memory, game_folder(memory, folder, number), name);
}

bool tried_claim(const char *folder, int number) {
    g_autoptr(Pool) memory = pool_new();
    return g_mkdir(game_folder(memory, folder, number), 0777) == 0;
}

void tried_release(const char *folder, int number) {
    g_autoptr(Pool) memory = pool_new();
    g_rmdir(game_folder(memory, folder, number));
}

bool tried_has(const char *folder, int number) {
    g_autoptr(Pool) memory = pool_new();
    return g_file_test(tried_path(memory, folder, number, ROW_FILE), G_FILE_TEST_EXISTS);
}

bool tried_publish(const char *folder, int number, const cw_files *files, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    const char *place = game_folder(memory, folder, number);
    const char *staging = g_mkdtemp_full(pool_printf(memory, "%s.XXXXXX", place), 0777);
    bool is_staged = staging != NULL;
    for (size_t i = 0; is_staged && i < cw_files_count(files); i++)
        is_staged = staging_write(path_join(memory, staging, cw_files_path(files, i)),
                                  cw_files_find(files, cw_files_path(files, i)));
    if (is_staged)
        g_rmdir(place); /* Windows renames onto no folder, even an empty one. */
    if (is_staged && g_rename(staging, place) == 0)
        return true;
    int cause = errno;
    if (staging)
        file_remove_tree(staging);
    return tried_has(folder, number) || error_set(error, "cannot write %s: %s", place, g_strerror(cause));
}

json_t *tried_read_row(const char *folder, int number, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    cw_error cause;
    json_t *row = read_file(tried_path(memory, folder, number, ROW_FILE), &cause);
    if (!row)
        error_format(error, "%s. Delete its folder, and run the search again", cause.message);
    return row;
}

const Candidate *tried_read(Pool *memory, const char *folder, int number, cw_error *error) {
    g_autoptr(json_t) row = tried_read_row(folder, number, error);
    if (!row)
        return NULL;
    Candidate *candidate = pool_one(memory, Candidate);
    *candidate = (Candidate){number,
                             (int)json_integer_value(json_object_get(row, "parent")),
                             pool_strdup(memory, json_string_value(json_object_get(row, "change"))),
                             json_object_get(row, "error") != NULL,
                             .is_like_parent = json_is_true(json_object_get(row, "like_parent")),
                             .shortfall = json_number_value(json_object_get(row, "shortfall"))};
    json_t *metrics = json_object_get(row, "metrics"), *warnings = json_object_get(row, "warnings");
    candidate->is_rejected = !candidate->has_failed && json_is_null(json_object_get(metrics, "fitness"));
    if (json_is_array(warnings))
        candidate->warnings = pool_adopt(memory, json_deep_copy(warnings), (GDestroyNotify)json_delete);
    if (json_is_true(json_object_get(row, "kept")) && json_is_object(metrics))
        candidate->metrics = pool_adopt(memory, json_deep_copy(metrics), (GDestroyNotify)json_delete);
    return candidate;
}

void tried_tidy(const char *folder, int done, int spare) {
    g_autoptr(Pool) memory = pool_new();
    const char *tried = path_join(memory, folder, TRIED);
    g_autoptr(GDir) listing = g_dir_open(tried, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        char *end = NULL;
        gint64 number = g_ascii_strtoll(name, &end, 10);
        bool is_staging = *end == '.' && strlen(end) == strlen(".XXXXXX");
        if (number > 0 && number <= done + spare && (is_staging || (!*end && number > done)))
            file_remove_tree(path_join(memory, tried, name));
    }
}
