/* Writes single files. Each is staged beside its place and renamed, and is noted in its folder's record. */
#include "base/error.h"
#include "base/output/output.h"
#include "base/output/place.h"
#include "base/output/record.h"
#include "base/output/released.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const OutputFile *file;
    const char *path, *folder, *name; /* With links followed: the file that a link names is replaced. */
    const char *old_checksum;         /* Set when the file is the writer's own and unedited. */
    const char *staged;
    bool needs_backup;
} Target;

/* Streams are left out, as they hold nothing that could be lost. `count` becomes that of the targets. */
static Target *find_targets(Pool *memory, const OutputFile *files, size_t *count) {
    Target *targets = pool_array(memory, Target, *count);
    const OutputFile *end = files + *count;
    *count = 0;
    for (const OutputFile *file = files; file < end; file++) {
        const char *path = path_resolve(memory, file->path);
        if (!file_is_stream(file->path))
            targets[(*count)++] =
                (Target){file, path, path_parent(memory, path), .name = path_name(memory, path)};
    }
    return targets;
}

static const char *writer_in(const Record *record, const char *path) {
    for (int i = 0; i < record->count; i++)
        if (record_lists(&record->sections[i], path, NULL))
            return record->sections[i].writer;
    return NULL;
}

/* The writer of a folder that has this file among its own, at any depth; or NULL. */
static const char *writer_of_enclosing_folder(Pool *memory, const char *path) {
    const char *writer = NULL, *below = path_name(memory, path);
    for (const char *folder = path_parent(memory, path); !writer && strcmp(folder, path) != 0;) {
        Record record = record_read(memory, folder, FOLDER_RECORD);
        writer = writer_in(&record, below);
        below = path_join(memory, path_name(memory, folder), below);
        path = folder;
        folder = path_parent(memory, path);
    }
    return writer;
}

static bool check_existing(Pool *memory, Target *target, bool is_empty, cw_error *error) {
    const OutputRule *rule = &target->file->rule;
    const char *shown = target->file->path;
    Record record = record_read(memory, target->folder, SINGLES_RECORD);
    const char *writer = writer_in(&record, target->name), *checksum = checksum_of_file(memory, target->path);
    bool is_unedited = record_lists(record_find(&record, rule->writer), target->name, checksum);
    writer = writer ? writer : writer_of_enclosing_folder(memory, target->path);
    is_unedited = is_unedited || (!writer && released_wrote_file(rule->writer, target->path));
    bool is_own = is_unedited || !g_strcmp0(writer, rule->writer);
    target->old_checksum = is_unedited ? checksum : NULL;

    if (input_set_has_file(rule->inputs, target->path, is_own))
        return error_set(error, "%s is read by this command, so it cannot be an output; choose another name",
                         shown);
    if (is_unedited || is_empty || rule->force)
        return true;
    target->needs_backup = rule->revises != NULL;
    if (target->needs_backup)
        return true;
    if (is_own)
        return error_set(error, "%s has been edited; choose another name, or use --force", shown);
    return error_set(error, "%s was %swritten by \"%s\"; choose another name, or use --force", shown,
                     writer ? "" : "not ", writer ? writer : rule->writer);
}

static bool check_target(Pool *memory, Target *target, cw_error *error) {
    const char *shown = target->file->path;
    struct stat status;
    if (!*shown)
        return error_set(error, "the name of the output file is empty");
    if (!strcmp(target->name, FOLDER_RECORD) || !strcmp(target->name, SINGLES_RECORD))
        return error_set(error, "cannot write %s: Cartwright keeps its records under that name", shown);
    bool exists = stat(target->path, &status) == 0;
    if (!exists && errno != ENOENT)
        return error_set(error, "cannot write %s: %s", shown, g_strerror(errno));
    if (g_str_has_suffix(shown, "/") || (exists && S_ISDIR(status.st_mode)))
        return error_set(error, "cannot write %s: it is a folder", shown);
    return !exists || check_existing(memory, target, status.st_size == 0, error);
}

static bool check_targets(Pool *memory, Target *targets, size_t count, cw_error *error) {
    for (Target *target = targets; target < targets + count; target++) {
        for (const Target *other = targets; other < target; other++)
            if (!strcmp(other->path, target->path))
                return error_set(error, "%s is named for two outputs", target->file->path);
        if (!check_target(memory, target, error))
            return false;
    }
    return true;
}

static bool lock_folders(Pool *memory, const Target *targets, size_t count, bool makes_them,
                         cw_error *error) {
    for (const char *last = "";;) {
        const char *next = NULL;
        for (const Target *target = targets; target < targets + count; target++)
            if (strcmp(target->folder, last) > 0 && (!next || strcmp(target->folder, next) < 0))
                next = target->folder;
        if (!next)
            return true;
        if ((makes_them || g_file_test(next, G_FILE_TEST_IS_DIR)) && !folder_lock(memory, next, error))
            return false;
        last = next;
    }
}

/* Another run may be replacing a file, which would then look edited. */
bool output_check_files(const OutputFile *files, size_t count, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Target *targets = find_targets(memory, files, &count);
    return lock_folders(memory, targets, count, false, error) && check_targets(memory, targets, count, error);
}

static bool is_there_or_coming(const char *path, const Target *targets, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!strcmp(targets[i].path, path))
            return true;
    return access(path, F_OK) == 0;
}

/* Adds one of the targets to its folder's record, which loses the files that are gone so that it does not
 * grow for ever. A failure leaves its cause in errno. */
static bool note(Pool *memory, const Target *target, const Target *targets, size_t count) {
    Record old = record_read(memory, target->folder, SINGLES_RECORD), record = {.memory = memory};
    for (const RecordSection *section = old.sections; section < old.sections + old.count; section++)
        for (const RecordEntry *entry = section->entries; entry < section->entries + section->count; entry++)
            if (strcmp(entry->path, target->name) != 0 &&
                is_there_or_coming(path_join(memory, target->folder, entry->path), targets, count))
                record_add(&record, section->writer, entry->checksum, entry->path);
    const char *writer = target->file->rule.writer;
    const char *checksum = checksum_of_bytes(memory, &target->file->contents);
    if (!record_can_list(target->name))
        return true;
    if (target->old_checksum && strcmp(target->old_checksum, checksum) != 0)
        record_add(&record, writer, target->old_checksum, target->name);
    record_add(&record, writer, checksum, target->name);

    g_auto(cw_buffer) text = record_format(&record);
    const char *staged = staging_new(memory, target->folder, pool_printf(memory, "%s/record", target->name));
    /* In a folder like /tmp the record may be another user's. The file is then written without one. */
    return staging_write(staged, &text) &&
           (staging_move(staged, path_join(memory, target->folder, SINGLES_RECORD)) || errno == EPERM);
}

static bool cannot_write(const Target *target, cw_error *error) {
    return error_set(error, "cannot write %s: %s", target->file->path, g_strerror(errno));
}

static bool write_targets(Pool *memory, Target *targets, size_t count, cw_error *error) {
    for (Target *target = targets; target < targets + count; target++) {
        target->staged = staging_new(memory, target->folder, target->name);
        if (!staging_write(target->staged, &target->file->contents))
            return cannot_write(target, error);
    }
    for (const Target *target = targets; target < targets + count; target++)
        if ((target->needs_backup && !backup_make(memory, target->path)) ||
            !note(memory, target, targets, count))
            return cannot_write(target, error);
    for (const Target *target = targets; target < targets + count; target++)
        if (!staging_move(target->staged, target->path))
            return cannot_write(target, error);
    return true;
}

static bool write_locked(const OutputFile *files, size_t count, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Target *targets = find_targets(memory, files, &count);
    return lock_folders(memory, targets, count, true, error) &&
           check_targets(memory, targets, count, error) && write_targets(memory, targets, count, error);
}

bool output_write_files(const OutputFile *files, size_t count, cw_error *error) {
    if (!write_locked(files, count, error))
        return false;
    for (const OutputFile *file = files; file < files + count; file++)
        if (file_is_stream(file->path) &&
            !file_write(file->path, file->contents.data, file->contents.size, error))
            return false;
    return true;
}
