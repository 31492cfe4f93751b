/* Writes a set of files as a folder. They go to a hidden staging folder first. That is then renamed, or
 * swapped with the old folder, in one step; only where the folder holds something that must stay are the
 * files moved in one by one. */
#include "base/error.h"
#include "base/output/output.h"
#include "base/output/place.h"
#include "base/output/record.h"
#include "base/output/released.h"
#include "base/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Pool *memory;
    const OutputRule *rule;
    const char *name; /* As the user gave it. */
    const char *folder;
    bool exists;
    Record record;
    GHashTable *ours; /* The checksum of each path that the writer wrote, and that is still as it left it. */
} Destination;

static const char *real_path(const Destination *place, const char *path) {
    return path_join(place->memory, place->folder, path);
}

static const char *shown_path(const Destination *place, const char *path) {
    return path_join(place->memory, place->name, path);
}

static bool is_present(const Destination *place, const char *path) {
    struct stat status;
    return lstat(real_path(place, path), &status) == 0;
}

static bool is_input(const Destination *place, const char *path) {
    bool is_listed = record_lists(record_find(&place->record, place->rule->writer), path, NULL);
    return input_set_has_file(place->rule->inputs, real_path(place, path), is_listed);
}

static bool is_replaceable(const Destination *place, const char *path) {
    return g_hash_table_contains(place->ours, path) && !is_input(place, path);
}

/* A link is not, as the file that it names would be left behind. */
static bool is_revised(const Destination *place, const char *path) {
    return !g_strcmp0(path, place->rule->revises) && is_input(place, path) &&
           !g_file_test(real_path(place, path), G_FILE_TEST_IS_SYMLINK);
}

/* Whether there is any file under `below` that is not the writer's to replace, other than its own record. */
static bool holds_other_files(const Destination *place, const char *below) {
    g_autoptr(GDir) listing = g_dir_open(real_path(place, below), 0, NULL);
    if (!listing)
        return true;
    for (const char *name; (name = g_dir_read_name(listing));) {
        const char *path = path_join(place->memory, below, name);
        struct stat status;
        if (!strcmp(path, FOLDER_RECORD) || !strcmp(name, SINGLES_RECORD) ||
            g_str_has_prefix(name, STAGING_PREFIX) || is_replaceable(place, path) || is_revised(place, path))
            continue;
        if (lstat(real_path(place, path), &status) != 0 || !S_ISDIR(status.st_mode) ||
            holds_other_files(place, path))
            return true;
    }
    return false;
}

/* We write no links, so a file that is reached through one has been moved by the user. */
static const char *present_checksum(const Destination *place, const char *path) {
    const char *real = real_path(place, path);
    return strcmp(path_resolve(place->memory, real), real) == 0 ? checksum_of_file(place->memory, real) : "";
}

static bool find_ours(Destination *place, const RecordSection *section, cw_error *error) {
    for (int i = 0; i < section->count; i++) {
        const char *path = section->entries[i].path;
        if (!is_present(place, path))
            continue;
        const char *checksum = present_checksum(place, path);
        if (record_lists(section, path, checksum))
            g_hash_table_insert(place->ours, (char *)path, (char *)checksum);
        else if (!place->rule->force && !is_input(place, path))
            return error_set(error, "%s has been edited; choose another folder, or use --force",
                             shown_path(place, path));
    }
    return true;
}

bool output_spares_folder(const OutputRule *rule, const char *folder, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    return !input_set_has_folder(rule->inputs, path_resolve(memory, folder)) ||
           error_set(error, "%s is read by this command, so it cannot be an output; choose another folder",
                     folder);
}

static bool inspect(Destination *place, cw_error *error) {
    place->record = record_read(place->memory, place->folder, FOLDER_RECORD);
    place->ours = pool_adopt(place->memory, g_hash_table_new(g_str_hash, g_str_equal),
                             (GDestroyNotify)g_hash_table_unref);
    if (!*place->name)
        return error_set(error, "the name of the output folder is empty");
    place->exists = is_present(place, "");
    if (!place->exists)
        return true;
    if (!g_file_test(place->folder, G_FILE_TEST_IS_DIR))
        return error_set(error, "%s is a file, not a folder", place->name);
    if (!output_spares_folder(place->rule, place->name, error))
        return false;
    if (access(place->folder, W_OK) != 0)
        return error_set(error, "cannot write in %s: %s", place->name, g_strerror(errno));
    const RecordSection *section = record_find(&place->record, place->rule->writer);
    if (section)
        return find_ours(place, section, error);
    if (place->rule->force || !holds_other_files(place, ""))
        return true;
    if (place->record.count)
        return error_set(error, "%s holds what \"%s\" wrote; choose another folder, or use --force",
                         place->name, place->record.sections[0].writer);
    return error_set(error, "%s holds files that \"%s\" did not write; choose another folder, or use --force",
                     place->name, place->rule->writer);
}

static Destination destination_new(Pool *memory, const OutputRule *rule, const char *name) {
    return (Destination){memory, rule, name, path_resolve(memory, name), .exists = false};
}

static bool check_path(const Destination *place, const char *path, const char *checksum, cw_error *error) {
    const char *real = real_path(place, path), *shown = shown_path(place, path);
    struct stat status;
    if (!record_can_list(path))
        return error_set(error, "\"%s\" is not a path inside %s", path, place->name);
    if (lstat(real, &status) != 0)
        return errno == ENOENT || error_set(error, "cannot write %s: %s", shown, g_strerror(errno));
    if (S_ISDIR(status.st_mode))
        return error_set(error, "cannot write %s: it is a folder", shown);
    if (is_revised(place, path))
        return true;
    /* An input that holds the right bytes already can stay as it is. */
    if (is_input(place, path))
        return !strcmp(checksum_of_file(place->memory, real), checksum) ||
               error_set(error,
                         "%s is read by this command, so it cannot be an output; choose another folder, or "
                         "move the file out of %s first",
                         shown, place->name);
    return place->rule->force || g_hash_table_contains(place->ours, path) ||
           error_set(error, "%s was not written by \"%s\"; move it, or use --force", shown,
                     place->rule->writer);
}

/* The steps from here on leave the cause of a failure in errno. */
static bool stage_record(const Destination *place, const char *path) {
    g_auto(cw_buffer) text = record_format(&place->record);
    return staging_write(path, &text);
}

/* Stages the files, the record to end with, and as `interim` the record of both the old and the new. */
static bool stage(Destination *place, const cw_files *files, const char *const *checksums,
                  const char *staging, const char *interim) {
    const char *writer = place->rule->writer;
    Record listed = {.memory = place->memory};
    for (size_t i = 0; i < cw_files_count(files); i++) {
        const char *path = cw_files_path(files, i);
        if (!staging_write(path_join(place->memory, staging, path), cw_files_find(files, path)))
            return false;
        /* An input that is the user's work does not become ours by matching. */
        if (!is_input(place, path) || is_revised(place, path) || g_hash_table_contains(place->ours, path))
            record_add(&listed, writer, checksums[i], path);
    }
    const RecordSection *written = record_section(&listed, writer);
    for (int i = 0; i < written->count; i++)
        record_add(&place->record, writer, written->entries[i].checksum, written->entries[i].path);
    if (interim && !stage_record(place, interim))
        return false;
    for (int i = 0; i < written->count; i++)
        record_forget(&place->record, written->entries[i].path);
    *record_section(&place->record, writer) = *written;
    return stage_record(place, path_join(place->memory, staging, FOLDER_RECORD));
}

/* Nothing is lost of a file that is as the writer left it, and stays so. */
static bool back_up(const Destination *place, const char *path, const cw_buffer *contents) {
    if (!g_strcmp0(g_hash_table_lookup(place->ours, path), checksum_of_bytes(place->memory, contents)))
        return true;
    const char *backup = backup_make(place->memory, real_path(place, path));
    if (backup && place->rule->on_backup)
        place->rule->on_backup(shown_path(place, path), shown_path(place, path_name(place->memory, backup)));
    return backup != NULL;
}

static bool move_each(const Destination *place, const cw_files *files, const char *staging,
                      const char *interim) {
    const char *record = real_path(place, FOLDER_RECORD);
    const char *revised = place->rule->revises;
    if (revised && is_revised(place, revised) && !back_up(place, revised, cw_files_find(files, revised)))
        return false;
    if (!staging_move(interim, record))
        return false;
    for (size_t i = 0; i < cw_files_count(files); i++) {
        const char *path = cw_files_path(files, i);
        if ((!is_input(place, path) || is_revised(place, path)) &&
            !staging_move(path_join(place->memory, staging, path), real_path(place, path)))
            return false;
    }
    g_autoptr(GList) old = g_hash_table_get_keys(place->ours);
    for (const GList *path = old; path; path = path->next)
        if (!cw_files_find(files, path->data) &&
            !input_set_has_file(place->rule->inputs, real_path(place, path->data), true))
            remove(real_path(place, path->data));
    return staging_move(path_join(place->memory, staging, FOLDER_RECORD), record);
}

/* A folder that is all ours changes in one step, unless the user's shell may be standing in it. */
static bool can_swap(const Destination *place, struct stat *own) {
    const char *current = pool_printf(place->memory, "%s/", path_resolve(place->memory, "."));
    const char *parent = path_parent(place->memory, place->folder);
    struct stat above;
    return !g_str_has_prefix(current, pool_printf(place->memory, "%s/", place->folder)) &&
           access(parent, W_OK) == 0 && stat(place->folder, own) == 0 && stat(parent, &above) == 0 &&
           own->st_dev == above.st_dev && own->st_uid == geteuid() && g_hash_table_size(place->ours) > 0 &&
           !holds_other_files(place, "") &&
           !(place->rule->revises && is_revised(place, place->rule->revises));
}

static bool replace(Destination *place, const cw_files *files, const char *const *checksums) {
    Pool *memory = place->memory;
    struct stat old;
    bool swap = place->exists && can_swap(place, &old);
    const char *staging = place->exists && !swap ? staging_new(memory, place->folder, "")
                                                 : staging_new(memory, path_parent(memory, place->folder),
                                                               path_name(memory, place->folder));
    const char *interim = place->exists ? staging_new(memory, place->folder, FOLDER_RECORD) : NULL;
    if (!stage(place, files, checksums, staging, interim))
        return false;
    if (!place->exists)
        return rename(staging, place->folder) == 0;
    return (swap && chmod(staging, old.st_mode & ~(mode_t)S_IFMT) == 0 &&
            folders_exchange(staging, place->folder)) ||
           move_each(place, files, staging, interim);
}

/* The parent's lock covers a folder that is yet to be made or swapped, and its own the files in it. */
static bool lock(const Destination *place, cw_error *error) {
    Pool *memory = place->memory;
    const char *parent = path_parent(memory, place->folder);
    return (!strcmp(parent, place->folder) || folder_lock(memory, parent, error)) &&
           (!g_file_test(place->folder, G_FILE_TEST_IS_DIR) || folder_lock(memory, place->folder, error));
}

/* Another run may be replacing the folder, and its files would then look edited. */
bool output_check_folder(const OutputRule *rule, const char *folder, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Destination place = destination_new(memory, rule, folder);
    return (!g_file_test(place.folder, G_FILE_TEST_IS_DIR) || lock(&place, error)) && inspect(&place, error);
}

bool output_write_folder(const OutputRule *rule, const char *folder, const cw_files *files, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Destination place = destination_new(memory, rule, folder);
    if (!lock(&place, error) || !inspect(&place, error))
        return false;
    const char **checksums = pool_array(memory, const char *, cw_files_count(files));
    for (size_t i = 0; i < cw_files_count(files); i++) {
        const char *path = cw_files_path(files, i);
        checksums[i] = checksum_of_bytes(memory, cw_files_find(files, path));
        if (!check_path(&place, path, checksums[i], error))
            return false;
    }
    return replace(&place, files, checksums) ||
           error_set(error, "cannot write %s: %s", folder, g_strerror(errno));
}

/* A program's folder counts as that of the command that makes the same files. */
bool cw_files_write(const cw_files *files, const char *folder, bool force, cw_error *error) {
    g_autofree const char **paths = g_new0(const char *, cw_files_count(files) + 1);
    for (size_t i = 0; i < cw_files_count(files); i++)
        paths[i] = cw_files_path(files, i);
    return output_write_folder(&(OutputRule){writer_of_paths(paths), .force = force}, folder, files, error);
}
