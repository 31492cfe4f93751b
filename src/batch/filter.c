#include "batch/condition.h"
#include "batch/summary.h"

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

bool cw_summary_filter(cw_summary *summary, const char *condition, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GPtrArray) columns = g_ptr_array_copy(summary->columns, NULL, NULL);
    g_ptr_array_add(columns, NULL);
    Condition parsed;
    if (!condition_parse(memory, condition, (const char *const *)columns->pdata, &parsed, error))
        return false;
    keep_rows(summary, &parsed);
    g_ptr_array_add(summary->conditions,
                    pool_adopt(summary->memory, g_utf8_make_valid(condition, -1), g_free));
    return true;
}
