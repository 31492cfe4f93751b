#include "batch/summary.h"

#include "base/error.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_LISTED_RANGES = 20 };

typedef struct {
    Summary *summary;
    const Shard *shard;
    const char *terms;
} Reading;

/* Such as "4, 7..9". */
typedef struct {
    GString *text;
    SeedRange open;
    uint64_t count;
    int ranges;
} SeedList;

static void end_range(SeedList *list) {
    if (!list->count || ++list->ranges > MOST_LISTED_RANGES + 1)
        return;
    g_string_append(list->text, list->text->len ? ", " : "");
    if (list->ranges > MOST_LISTED_RANGES)
        g_string_append(list->text, "and more");
    else if (list->open.first == list->open.last)
        g_string_append_printf(list->text, "%" PRIu64, list->open.first);
    else
        g_string_append_printf(list->text, "%" PRIu64 "..%" PRIu64, list->open.first, list->open.last);
}

static void list_seeds(SeedList *list, uint64_t first, uint64_t last) {
    if (!list->count || first != list->open.last + 1) {
        end_range(list);
        list->open.first = first;
    }
    list->open.last = last;
    list->count += last - first + 1;
}

static void warn_of(Summary *summary, SeedList *list, const char *one, const char *many) {
    end_range(list);
    if (list->count)
        g_ptr_array_add(summary->warnings, pool_printf(summary->memory, "%" PRIu64 " %s: %s", list->count,
                                                       list->count == 1 ? one : many, list->text->str));
    g_string_free(list->text, true);
}

static void add_row(uint64_t seed, json_t *values, void *context) {
    const Reading *reading = context;
    json_object_del(values, "format");
    json_object_del(values, "took_seconds");
    g_array_append_vals(reading->summary->rows,
                        &(Row){seed, json_incref(values), reading->shard, reading->terms}, 1);
}

static void clear_row(void *row) {
    json_decref(((Row *)row)->values);
}

static int by_seed(const void *one, const void *other) {
    const Row *first = one, *second = other;
    return first->seed != second->seed ? (first->seed > second->seed) - (first->seed < second->seed)
                                       : strcmp(first->terms, second->terms);
}

static void drop_repeats(Summary *summary) {
    SeedList differing = {g_string_new(NULL), .count = 0};
    g_autoptr(GArray) all = summary->rows;
    summary->rows = g_array_new(false, false, sizeof(Row));
    g_array_set_clear_func(summary->rows, clear_row);
    for (guint i = 0; i < all->len; i++) {
        const Row *row = &g_array_index(all, Row, i),
                  *kept = i ? summary_row(summary, summary->rows->len - 1) : NULL;
        if (!kept || by_seed(kept, row)) {
            json_incref(row->values);
            g_array_append_vals(summary->rows, row, 1);
        } else if (!json_equal(kept->values, row->values) &&
                   (!differing.count || differing.open.last != row->seed)) {
            list_seeds(&differing, row->seed, row->seed);
        }
    }
    warn_of(summary, &differing,
            "seed has rows that differ, perhaps as a pack was edited, and the first is used",
            "seeds have rows that differ, perhaps as a pack was edited, and the first of each is used");
}

static int by_first(const void *one, const void *other) {
    uint64_t first = ((const SeedRange *)one)->first, second = ((const SeedRange *)other)->first;
    return (first > second) - (first < second);
}

/* `asked` is of SeedRange. */
static void warn_of_missing(Summary *summary, GArray *asked) {
    SeedList missing = {g_string_new(NULL), .count = 0};
    g_array_sort(asked, by_first);
    guint row = 0;
    uint64_t settled = 0; /* the last seed that is accounted for, after the first range */
    for (guint i = 0; i < asked->len; i++) {
        SeedRange range = g_array_index(asked, SeedRange, i);
        if (i && range.last <= settled)
            continue;
        uint64_t next = i ? MAX(range.first, settled + 1) : range.first;
        bool is_done = false;
        for (; row < summary->rows->len && summary_row(summary, row)->seed <= range.last; row++) {
            uint64_t seed = summary_row(summary, row)->seed;
            if (!is_done && seed > next)
                list_seeds(&missing, next, seed - 1);
            next = MAX(next, seed + 1);
            is_done |= seed == range.last;
        }
        if (!is_done)
            list_seeds(&missing, next, range.last);
        settled = range.last;
    }
    warn_of(summary, &missing, "seed is missing", "seeds are missing");
}

static bool is_mixed(const GPtrArray *examples, const char *term) {
    for (guint i = 1; i < examples->len; i++) {
        const json_t *first = json_object_get(((const Reading *)examples->pdata[0])->shard->terms, term);
        const json_t *other = json_object_get(((const Reading *)examples->pdata[i])->shard->terms, term);
        if (first != other && !json_equal(first, other))
            return true;
    }
    return false;
}

static void warn_of_mixed_versions(Summary *summary, const GPtrArray *examples) {
    if (!is_mixed(examples, "version"))
        return;
    g_autoptr(GString) text =
        g_string_new("the versions are mixed, and one seed may be another game in each:");
    for (guint i = 0; i < examples->len; i++) {
        const Shard *shard = ((const Reading *)examples->pdata[i])->shard;
        g_autofree char *folder = g_filename_display_name(shard->folder);
        const char *version = batch_version(shard->terms);
        g_string_append_printf(text, "%s %s has %s", i ? ";" : "", folder, version ? version : "none");
    }
    g_ptr_array_add(summary->warnings, pool_strdup(summary->memory, text->str));
    for (guint i = 0; i < summary->rows->len; i++) {
        const Row *row = summary_row(summary, i);
        if (!batch_version(row->values))
            json_object_set(row->values, "version", json_object_get(row->shard->terms, "version"));
    }
}

static void warn_of_mixed_settings(Summary *summary, const GPtrArray *examples) {
    if (!is_mixed(examples, "settings") && !is_mixed(examples, "playtest_frames"))
        return;
    g_autoptr(GString) text = g_string_new("the settings are mixed, so the table has a column for them:");
    for (guint i = 0; i < examples->len; i++) {
        const Reading *example = examples->pdata[i];
        g_autofree char *folder = g_filename_display_name(example->shard->folder);
        g_string_append_printf(text, "%s %s has %s", i ? ";" : "", folder, example->terms);
    }
    g_ptr_array_add(summary->warnings, pool_strdup(summary->memory, text->str));
    for (guint i = 0; i < summary->rows->len; i++)
        json_object_set_new(summary_row(summary, i)->values, "settings",
                            json_string(summary_row(summary, i)->terms));
}

static void warn_of_warned_games(Summary *summary) {
    const char *first = NULL;
    guint count = 0;
    for (guint i = 0; i < summary->rows->len; i++) {
        const char *text = json_string_value(json_object_get(summary_row(summary, i)->values, "warnings"));
        first = first ? first : text;
        count += text != NULL;
    }
    if (count)
        g_ptr_array_add(summary->warnings,
                        pool_printf(summary->memory,
                                    "the column \"warnings\" is filled for %u of %u games, first with: %s",
                                    count, summary->rows->len, first));
}

/* In the order of the rows' own keys, with the long and the rare ones last. */
void summary_find_columns(Summary *summary, const char *first) {
    static const char *const LAST[] = {"templates", "settings", "warnings", "error"};
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(known, (char *)first);
    g_ptr_array_add(summary->columns, (char *)first);
    for (guint i = 0; i < summary->rows->len; i++) {
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(summary_row(summary, i)->values, key, value) {
            if (!g_hash_table_contains(known, key)) {
                g_ptr_array_add(summary->columns, pool_strdup(summary->memory, key));
                g_hash_table_add(known, summary->columns->pdata[summary->columns->len - 1]);
            }
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(LAST); i++) {
        guint at = 0;
        if (g_ptr_array_find_with_equal_func(summary->columns, LAST[i], g_str_equal, &at))
            g_ptr_array_add(summary->columns, g_ptr_array_steal_index(summary->columns, at));
    }
    summary->unfiltered_count = summary->rows->len;
}

/* Gives the reading that first had these terms, so that they share one text. */
static const Reading *example_of(Summary *summary, GPtrArray *examples, const Shard *shard) {
    for (guint i = 0; i < examples->len; i++)
        if (json_equal(((const Reading *)examples->pdata[i])->shard->terms, shard->terms))
            return examples->pdata[i];
    g_auto(cw_buffer) text = jsonfile_format(shard->terms, JSON_COMPACT | JSON_SORT_KEYS);
    Reading reading = {summary, shard, pool_strndup(summary->memory, (char *)text.data, text.size - 1)};
    g_ptr_array_add(examples, pool_copy(summary->memory, &reading, sizeof reading));
    return examples->pdata[examples->len - 1];
}

static bool read_folders(Summary *summary, const char *const *folders, size_t count, cw_error *error) {
    g_autoptr(GPtrArray) examples = g_ptr_array_new();
    g_autoptr(GArray) asked = g_array_new(false, false, sizeof(SeedRange));
    for (size_t i = 0; i < count; i++) {
        Shard *shards = NULL;
        int shard_count = 0;
        if (!batch_find_shards(summary->memory, folders[i], &shards, &shard_count, error))
            return false;
        if (!shard_count)
            return error_set(error, "%s: not the folder of a batch: it has no " BATCH_PREFIX "*.json",
                             folders[i]);
        for (const Shard *shard = shards; shard < shards + shard_count; shard++) {
            Reading reading = {summary, shard, example_of(summary, examples, shard)->terms};
            g_array_append_vals(asked, shard->ranges, (guint)shard->range_count);
            if (!batch_read_rows(shard->rows_path, add_row, &reading, NULL, error))
                return false;
        }
    }
    g_array_sort(summary->rows, by_seed);
    drop_repeats(summary);
    warn_of_missing(summary, asked);
    warn_of_mixed_versions(summary, examples);
    warn_of_mixed_settings(summary, examples);
    warn_of_warned_games(summary);
    summary_find_columns(summary, "seed");
    return true;
}

Summary *summary_new(void) {
    Pool *memory = pool_new();
    Summary *summary = pool_one(memory, Summary);
    *summary = (Summary){memory,
                         g_array_new(false, false, sizeof(Row)),
                         g_ptr_array_new(),
                         g_ptr_array_new(),
                         g_ptr_array_new(),
                         0};
    g_array_set_clear_func(summary->rows, clear_row);
    return summary;
}

cw_summary *cw_summary_read(const char *const *folders, size_t count, cw_error *error) {
    g_autoptr(Summary) summary = summary_new();
    return read_folders(summary, folders, count, error) ? g_steal_pointer(&summary) : NULL;
}

void cw_summary_free(cw_summary *summary) {
    if (!summary)
        return;
    g_array_unref(summary->rows);
    g_ptr_array_unref(summary->columns);
    g_ptr_array_unref(summary->warnings);
    g_ptr_array_unref(summary->conditions);
    pool_free(summary->memory);
}

const char *cw_summary_warning(const cw_summary *summary, size_t index) {
    return index < summary->warnings->len ? summary->warnings->pdata[index] : NULL;
}

size_t cw_summary_count(const cw_summary *summary) {
    return summary->rows->len;
}
