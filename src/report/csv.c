#include "report/csv.h"

#include <string.h>

/* A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
void csv_add_field(GString *csv, const char *text, bool is_number) {
    const char *start = text + strspn(text, " ");
    bool is_formula = !is_number && *start && strchr("=+-@\t\r\n", *start);
    g_autoptr(GString) field = g_string_new(text);
    g_string_replace(field, "\"", "\"\"", 0);
    const char *quote = strpbrk(text, ",;\"\t\r\n") ? "\"" : "";
    g_string_append_printf(csv, "%s%s%s%s,", quote, is_formula ? "'" : "", field->str, quote);
}
