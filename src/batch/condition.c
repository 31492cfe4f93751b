#include "batch/condition.h"

#include "base/error.h"
#include "base/text.h"
#include "batch/summary.h"

#include <math.h>
#include <string.h>

#define COMPARISON                                                                                           \
    "\\G\\s*" METRIC_PATTERN "\\s*(?<test><=|>=|==|!=|=|<|>|~)\\s*"                                          \
    "(?:(?<quote>[\"'])(?<quoted>.*?)\\k<quote>|(?<bare>[^\\s,&|\"'<>=]+))\\s*"                              \
    "(?:(?<or>or\\b|\\|\\|)|(?<and>and\\b|&&|,)|$)"

/* Of a number that is right on the bound of a "<" or ">". */
#define LEAST_DISTANCE 1e-6

const char *match_part(Pool *memory, const GMatchInfo *match, const char *name) {
    char *text = g_match_info_fetch_named(match, name);
    return text ? pool_adopt(memory, text, g_free) : "";
}

bool metric_from_match(Pool *memory, const GMatchInfo *match, const char *const *columns, Metric *metric,
                       cw_error *error) {
    *metric = (Metric){match_part(memory, match, "column"),
                       pool_adopt(memory, g_ascii_strdown(match_part(memory, match, "key"), -1), g_free)};
    if (!columns)
        return true;
    for (const char *const *column = columns; *column; column++) {
        if (!g_ascii_strcasecmp(*column, metric->column)) {
            metric->column = pool_strdup(memory, *column);
            return true;
        }
    }
    const char *near = text_suggest(metric->column, columns);
    if (near)
        return error_set(error, "there is no column \"%s\". Did you mean \"%s\"?", metric->column, near);
    g_autofree char *list = g_strjoinv(", ", (char **)columns);
    return error_set(error, "there is no column \"%s\"; there are %s", metric->column, list);
}

const char *metric_name(Pool *memory, Metric metric) {
    return *metric.key ? pool_printf(memory, "%s.%s", metric.column, metric.key) : metric.column;
}

const json_t *metric_value(Metric metric, const json_t *row) {
    const json_t *value = json_object_get(row, metric.column);
    return *metric.key ? json_object_get(value, metric.key) : value;
}

bool metric_number(Metric metric, const json_t *row, double *number) {
    const json_t *value = metric_value(metric, row);
    *number = json_is_true(value) ? 1 : json_number_value(value);
    return json_is_number(value) || json_is_boolean(value) ||
           (!value && json_is_object(json_object_get(row, metric.column)));
}

static bool read_comparison(Pool *memory, const GMatchInfo *match, const char *const *columns,
                            Comparison *comparison, cw_error *error) {
    const char *bare = match_part(memory, match, "bare");
    char *end = NULL;
    *comparison = (Comparison){
        .test = match_part(memory, match, "test"),
        .text = pool_adopt(memory, g_utf8_casefold(*bare ? bare : match_part(memory, match, "quoted"), -1),
                           g_free),
        .number = g_ascii_strtod(bare, &end),
        .ends_group = !*match_part(memory, match, "and")};
    comparison->is_number = *bare && !*end;
    if (strpbrk(comparison->test, "<>") && !comparison->is_number)
        return error_set(error, "\"%s\" needs a number after it, not \"%s\"", comparison->test,
                         comparison->text);
    return metric_from_match(memory, match, columns, &comparison->metric, error);
}

static bool refuse_syntax(const char *text, int at, cw_error *error) {
    const char *rest = text + at + strspn(text + at, " \t\r\n");
    if (*rest == '(')
        return error_set(error, "brackets are not supported. For \"(a or b) and c\", give --where twice: "
                                "\"a or b\", and \"c\"");
    return *rest ? error_set(error, "expected a comparison such as \"gates >= 5\", but found \"%s\"", rest)
           : at  ? error_set(error, "expected a comparison after \"%s\"", text)
                 : error_set(error, "expected a comparison such as \"gates >= 5\", but it is empty");
}

bool condition_parse(Pool *memory, const char *text, const char *const *columns, Condition *condition,
                     cw_error *error) {
    g_autoptr(GRegex) pattern = g_regex_new(COMPARISON, G_REGEX_CASELESS, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    *condition = (Condition){0};
    for (int at = 0, more = true; more;) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match_full(pattern, valid, -1, at, 0, &match, NULL))
            return refuse_syntax(valid, at, error);
        if (!read_comparison(memory, match, columns,
                             pool_append(memory, condition->comparisons, condition->count), error))
            return false;
        more = *match_part(memory, match, "and") || *match_part(memory, match, "or");
        g_match_info_fetch_pos(match, 0, NULL, &at);
    }
    return true;
}

static double number_distance(const Comparison *comparison, double number) {
    const char *test = comparison->test;
    const char *relation = number < comparison->number ? "<" : number > comparison->number ? ">" : "=";
    if (*test == '!' ? *relation != '=' : strstr(test, relation) != NULL)
        return 0;
    double gap = fabs(number - comparison->number) / (comparison->number ? fabs(comparison->number) : 1);
    return isfinite(gap) ? MAX(gap / (1 + gap), LEAST_DISTANCE) : 1;
}

static double comparison_distance(const Comparison *comparison, const json_t *row, double unmeasured) {
    const json_t *column = json_object_get(row, comparison->metric.column);
    if (unmeasured >= 0 && (!column || json_is_null(column)))
        return unmeasured;
    const char *test = comparison->test;
    double number = 0;
    if (comparison->is_number && *test != '~' && metric_number(comparison->metric, row, &number))
        return number_distance(comparison, number);
    g_autofree char *shown = summary_text(metric_value(comparison->metric, row));
    g_autofree char *text = g_utf8_casefold(shown, -1);
    if (*test == '~')
        return !strstr(text, comparison->text);
    return strpbrk(test, "<>") || (strcmp(text, comparison->text) == 0) != (*test == '=');
}

double condition_distance(const Condition *condition, const json_t *row, double unmeasured) {
    double nearest = INFINITY, group = 0;
    for (int i = 0; i < condition->count; i++) {
        group += comparison_distance(&condition->comparisons[i], row, unmeasured);
        if (condition->comparisons[i].ends_group) {
            nearest = MIN(nearest, group);
            group = 0;
        }
    }
    return nearest;
}
