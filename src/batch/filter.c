/* Conditions: comparisons joined by "and" and "or", of which "and" binds tighter. */
#include "base/error.h"
#include "base/text.h"
#include "batch/summary.h"

#include <string.h>

#define COMPARISON                                                                                           \
    "\\G\\s*(?<column>\\w+)(?:\\.(?<key>[\\w-]+))?\\s*(?<test><=|>=|==|!=|=|<|>|~)\\s*"                      \
    "(?:(?<quote>[\"'])(?<quoted>.*?)\\k<quote>|(?<bare>[^\\s,&|\"'<>=]+))\\s*(?:(?<or>or\\b|\\|\\|)|(?<"    \
    "and>and\\b|&&|,)|$)"

typedef struct {
    const char *column, *key, *test, *text;
    bool is_number;
    double number;
    bool ends_group;
} Comparison;

static char *part(Pool *memory, const GMatchInfo *match, const char *name) {
    char *text = g_match_info_fetch_named(match, name);
    return text ? pool_adopt(memory, text, g_free) : pool_strdup(memory, "");
}

static bool find_column(const Summary *summary, Comparison *comparison, cw_error *error) {
    g_autoptr(GPtrArray) names = g_ptr_array_copy(summary->columns, NULL, NULL);
    for (guint i = 0; i < names->len; i++) {
        if (!g_ascii_strcasecmp(names->pdata[i], comparison->column)) {
            comparison->column = names->pdata[i];
            return true;
        }
    }
    g_ptr_array_add(names, NULL);
    const char *near = text_suggest(comparison->column, (const char **)names->pdata);
    if (near)
        return error_set(error, "there is no column \"%s\". Did you mean \"%s\"?", comparison->column, near);
    g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
    return error_set(error, "there is no column \"%s\"; there are %s", comparison->column, list);
}

static bool read_comparison(Pool *memory, const Summary *summary, const GMatchInfo *match,
                            Comparison *comparison, cw_error *error) {
    const char *bare = part(memory, match, "bare");
    char *end = NULL;
    *comparison = (Comparison){
        part(memory, match, "column"),
        part(memory, match, "key"),
        part(memory, match, "test"),
        pool_adopt(memory, g_utf8_casefold(*bare ? bare : part(memory, match, "quoted"), -1), g_free),
        .number = g_ascii_strtod(bare, &end),
        .ends_group = !*part(memory, match, "and")};
    comparison->is_number = *bare && !*end;
    if (strpbrk(comparison->test, "<>") && !comparison->is_number)
        return error_set(error, "\"%s\" needs a number after it, not \"%s\"", comparison->test,
                         comparison->text);
    return find_column(summary, comparison, error);
}

static bool holds(const Comparison *comparison, const json_t *row) {
    const json_t *value = json_object_get(row, comparison->column);
    bool is_count = *comparison->key && json_is_object(value);
    if (*comparison->key)
        value = json_object_get(value, comparison->key);
    const char *test = comparison->test;
    if (comparison->is_number && *test != '~' && (json_is_number(value) || is_count)) {
        double number = json_number_value(value);
        const char *relation = number < comparison->number ? "<" : number > comparison->number ? ">" : "=";
        return *test == '!' ? *relation != '=' : strstr(test, relation) != NULL;
    }
    g_autofree char *shown = summary_text(value);
    g_autofree char *text = g_utf8_casefold(shown, -1);
    if (*test == '~')
        return strstr(text, comparison->text);
    return !strpbrk(test, "<>") && (strcmp(text, comparison->text) == 0) == (*test == '=');
}

static bool meets(const Comparison *comparisons, int count, const json_t *row) {
    bool group = true;
    for (const Comparison *comparison = comparisons; comparison < comparisons + count; comparison++) {
        group = group && holds(comparison, row);
        if (comparison->ends_group && group)
            return true;
        group |= comparison->ends_group;
    }
    return false;
}

static void keep_rows(Summary *summary, const Comparison *comparisons, int count) {
    Row *rows = (Row *)summary->rows->data;
    guint kept = 0;
    for (guint i = 0; i < summary->rows->len; i++) {
        if (meets(comparisons, count, rows[i].values)) {
            Row dropped = rows[kept];
            rows[kept++] = rows[i];
            rows[i] = dropped;
        }
    }
    g_array_set_size(summary->rows, kept);
}

bool cw_summary_filter(cw_summary *summary, const char *condition, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GRegex) pattern = g_regex_new(COMPARISON, G_REGEX_CASELESS, 0, NULL);
    g_autofree char *text = g_utf8_make_valid(condition, -1);
    Comparison *comparisons = NULL;
    int count = 0;
    for (int at = 0, more = true; more;) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match_full(pattern, text, -1, at, 0, &match, NULL))
            return error_set(error, "expected a comparison such as \"gates >= 5\", but found \"%s\"",
                             text + at);
        if (!read_comparison(memory, summary, match, pool_append(memory, comparisons, count), error))
            return false;
        more = *part(memory, match, "and") || *part(memory, match, "or");
        g_match_info_fetch_pos(match, 0, NULL, &at);
    }
    keep_rows(summary, comparisons, count);
    g_ptr_array_add(summary->conditions, pool_strdup(summary->memory, text));
    return true;
}
