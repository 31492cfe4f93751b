#include "batch/folder.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

json_t *batch_seed_json(uint64_t seed) {
    return seed < UINT64_C(1) << 53 ? json_integer((json_int_t)seed) : json_sprintf("%" PRIu64, seed);
}

const char *batch_version(const json_t *object) {
    return json_string_value(json_object_get(object, "version"));
}

static bool read_seed(const json_t *value, uint64_t *seed) {
    *seed = (uint64_t)json_integer_value(value);
    if (json_is_string(value))
        return g_ascii_string_to_unsigned(json_string_value(value), 10, 0, UINT64_MAX, seed, NULL);
    return json_is_integer(value) && json_integer_value(value) >= 0;
}

static bool check_format(const json_t *object, cw_error *error) {
    json_int_t format = json_integer_value(json_object_get(object, "format"));
    if (format > BATCH_FORMAT)
        return error_set(error, "format %lld needs a newer Cartwright", format);
    return format == BATCH_FORMAT ||
           error_set(error, "not written by cartwright batch: it has no \"format\"");
}

static bool read_shard(Pool *memory, const char *path, Shard *shard, cw_error *error) {
    json_t *head = jsonfile_read(path, MEBIBYTE, error);
    if (!head)
        return false;
    pool_adopt(memory, head, (GDestroyNotify)json_delete);
    if (!check_format(head, error))
        return error_prefix(error, "%s", path);
    shard->rows_path = pool_printf(memory, "%sl", path);
    shard->terms = json_object_get(head, "terms");
    shard->kept = json_is_true(json_object_get(head, "kept"));
    const json_t *ranges = json_object_get(head, "seeds");
    for (size_t i = 0; i < json_array_size(ranges); i++) {
        const json_t *ends = json_array_get(ranges, i);
        SeedRange *range = pool_append(memory, shard->ranges, shard->range_count);
        if (!read_seed(json_array_get(ends, 0), &range->first) ||
            !read_seed(json_array_get(ends, 1), &range->last) || range->last < range->first)
            return error_set(error, "%s: \"seeds\" is not a list of [first, last]", path);
    }
    return json_is_object(shard->terms) || error_set(error, "%s: it has no \"terms\"", path);
}

static int by_name(const void *one, const void *other) {
    return strcmp(*(char *const *)one, *(char *const *)other);
}

bool batch_find_shards(Pool *memory, const char *folder, Shard **shards, int *count, cw_error *error) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_prefix(name, BATCH_PREFIX) && g_str_has_suffix(name, ".json"))
            g_ptr_array_add(paths, pool_adopt(memory, g_build_filename(folder, name, NULL), g_free));
    g_ptr_array_sort(paths, by_name);
    for (guint i = 0; i < paths->len; i++) {
        Shard *shard = pool_append(memory, *shards, *count);
        shard->folder = pool_strdup(memory, folder);
        if (!read_shard(memory, paths->pdata[i], shard, error))
            return false;
    }
    return true;
}

bool batch_write_shard(const Shard *shard, cw_error *error) {
    json_t *ranges = json_array();
    for (const SeedRange *range = shard->ranges; range < shard->ranges + shard->range_count; range++)
        json_array_append_new(
            ranges, json_pack("[o, o]", batch_seed_json(range->first), batch_seed_json(range->last)));
    g_autoptr(json_t) head = json_pack("{s:i, s:O, s:b, s:o}", "format", BATCH_FORMAT, "terms", shard->terms,
                                       "kept", shard->kept, "seeds", ranges);
    g_auto(cw_buffer) text = jsonfile_format(head, JSON_INDENT(2));
    g_autofree char *path = g_strndup(shard->rows_path, strlen(shard->rows_path) - 1);
    return file_write(path, text.data, text.size, error);
}

static bool read_row(const char *line, RowVisitor *visit, void *context, cw_error *error) {
    line += text_mark_length(line, strlen(line));
    if (!line[strspn(line, " \t\r\n")])
        return true;
    json_error_t why;
    g_autoptr(json_t) row = json_loads(line, 0, &why);
    uint64_t seed = 0;
    if (!row)
        return error_set(error, "%s. Delete the line, and run the batch again to fill the gap", why.text);
    if (!check_format(row, error))
        return false;
    if (!read_seed(json_object_get(row, "seed"), &seed))
        return error_set(error, "the row has no seed");
    visit(seed, row, context);
    return true;
}

bool batch_read_rows(const char *path, RowVisitor *visit, void *context, size_t *whole_bytes,
                     cw_error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return errno == ENOENT || error_set(error, "%s: %s", path, g_strerror(errno));
    g_autoptr(Pool) scratch = pool_new();
    char *line = pool_array(scratch, char, BATCH_LONGEST_ROW);
    bool fine = true;
    for (size_t number = 1; fine && fgets(line, BATCH_LONGEST_ROW, file); number++) {
        bool is_whole = g_str_has_suffix(line, "\n");
        /* A last line without its end is whole if it parses: an editor may have dropped the end. */
        bool is_last = !is_whole && feof(file);
        bool is_row = is_whole || is_last ? read_row(line, visit, context, error)
                                          : error_set(error, "not a line of text of at most 1 MB");
        fine = is_row || is_last || error_prefix(error, "%s:%zu", path, number);
        if (is_row && whole_bytes)
            *whole_bytes = (size_t)ftell(file);
    }
    fine = fine && (!ferror(file) || error_set(error, "%s: %s", path, g_strerror(errno)));
    fclose(file);
    return fine;
}
