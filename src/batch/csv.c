#include "batch/summary.h"

#include "report/csv.h"

char *summary_text(const json_t *value) {
    if (!value || json_is_null(value) || json_is_string(value))
        return g_strdup(json_is_string(value) ? json_string_value(value) : "");
    if (!json_is_object(value)) {
        g_auto(cw_buffer) text =
            jsonfile_format(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(12));
        return g_strndup((char *)text.data, text.size - 1);
    }
    GString *text = g_string_new(NULL);
    const char *key = NULL;
    json_t *item = NULL;
    json_object_foreach((json_t *)value, key, item) {
        g_string_append_printf(text, "%s%s:%lld", text->len ? " " : "", key, json_integer_value(item));
    }
    return g_string_free(text, false);
}

cw_buffer cw_summary_csv(const cw_summary *summary) {
    GString *csv = g_string_new(NULL);
    const GPtrArray *columns = summary->columns;
    for (guint column = 0; column < columns->len; column++)
        csv_add_field(csv, columns->pdata[column], false);
    csv->str[csv->len - 1] = '\n';
    for (guint row = 0; row < summary->rows->len; row++) {
        for (guint column = 0; column < columns->len; column++) {
            const json_t *value = json_object_get(summary_row(summary, row)->values, columns->pdata[column]);
            g_autofree char *text = summary_text(value);
            csv_add_field(csv, text, json_is_number(value));
        }
        csv->str[csv->len - 1] = '\n';
    }
    return buffer_from_string(csv);
}
