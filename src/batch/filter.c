#include "batch/spelling.h"
#include "batch/summary.h"
#include "content/library/library.h"

static void keep_rows(Summary *summary, const Condition *condition) {
    Row *rows = (Row *)summary->rows->data;
    guint kept = 0;
    for (guint i = 0; i < summary->rows->len; i++) {
        if (condition_holds(condition, rows[i].values)) {
            Row dropped = rows[kept];
            rows[kept++] = rows[i];
            rows[i] = dropped;
        }
    }
    g_array_set_size(summary->rows, kept);
}

/* These are no errors, as a batch may come from packs or a version that had other names. */
static void warn_of_unknown_names(Pool *memory, Summary *summary, const Condition *condition) {
    g_autoptr(Library) library = library_open(NULL, 0, false, NULL);
    json_t *vocabulary = spelling_new(memory, library);
    for (guint i = 0; i < summary->rows->len; i++)
        spelling_add_row(vocabulary, summary_row(summary, i)->values);
    cw_error slip;
    for (int i = 0; i < condition->count; i++)
        if (!spelling_check_comparison(vocabulary, &condition->comparisons[i], &slip))
            g_ptr_array_add(summary->warnings, pool_strdup(summary->memory, slip.message));
}

bool cw_summary_filter(cw_summary *summary, const char *condition, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GPtrArray) columns = g_ptr_array_copy(summary->columns, NULL, NULL);
    g_ptr_array_add(columns, NULL);
    Condition parsed;
    if (!condition_parse(memory, condition, (const char *const *)columns->pdata, &parsed, error))
        return false;
    guint before = summary->rows->len;
    if (before)
        warn_of_unknown_names(memory, summary, &parsed);
    keep_rows(summary, &parsed);
    if (before && !summary->rows->len)
        g_ptr_array_add(summary->warnings,
                        pool_printf(summary->memory, "0 of %zu games match", summary->unfiltered_count));
    g_ptr_array_add(summary->conditions,
                    pool_adopt(summary->memory, g_utf8_make_valid(condition, -1), g_free));
    return true;
}
