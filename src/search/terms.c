#include "search/terms.h"

#include "base/error.h"
#include "batch/folder.h"
#include "generate/settings/settings.h"

enum { USUAL_POPULATION = 16 };

static json_t *text_json(const char *text) {
    g_autofree char *valid = text ? g_strstrip(g_utf8_make_valid(text, -1)) : NULL;
    return valid ? json_string(valid) : json_null();
}

static json_t *name_json(const char *name) {
    g_autofree char *lower = name ? g_ascii_strdown(name, -1) : NULL;
    return text_json(lower);
}

json_t *terms_json(Pool *memory, const cw_settings *settings, const cw_search_options *options) {
    json_t *where = json_array();
    for (const char *const *condition = options->where; condition && *condition; condition++)
        json_array_append_new(where, text_json(*condition));
    json_t *terms = json_pack(
        "{ss so so so so so so so sI so}", "version", cw_version(), "settings",
        settings ? settings_to_json(settings) : json_object(), "where", where, "maximize",
        name_json(options->maximize), "minimize", name_json(options->minimize), "map",
        name_json(options->map), FITNESS,
        options->fitness ? json_true() : text_json(options->fitness_command), "seed",
        batch_seed_json(options->seed), "population",
        (json_int_t)(options->population ? options->population : USUAL_POPULATION), "playtest",
        options->playtest_frames ? json_integer((json_int_t)options->playtest_frames) : json_null());
    return pool_adopt(memory, terms, (GDestroyNotify)json_delete);
}

static const char *const *columns_of(Pool *memory, const json_t *sample) {
    const char **columns = NULL, *key = NULL;
    int count = 0;
    json_t *value = NULL;
    json_object_foreach((json_t *)sample, key, value) {
        *pool_append(memory, columns, count) = key;
    }
    if (sample)
        *pool_append(memory, columns, count) = NULL;
    return columns;
}

/* What would fail for every game is refused before any is tried. */
static bool check_kind(Metric metric, const json_t *sample, bool needs_number, cw_error *error) {
    const json_t *value = json_object_get(sample, metric.column);
    if (!value || json_is_null(value))
        return true;
    if (json_is_object(value) && !*metric.key && needs_number)
        return error_set(error, "\"%s\" has several counts; name one, as in %s.%s", metric.column,
                         metric.column, json_object_iter_key(json_object_iter((json_t *)value)));
    if (!json_is_object(value) && *metric.key)
        return error_set(error, "\"%s\" has no part \"%s\"", metric.column, metric.key);
    return !needs_number || !json_is_string(value) ||
           error_set(error, "\"%s\" is text, such as \"%s\", and not a number", metric.column,
                     json_string_value(value));
}

static bool add_condition(Pool *memory, const char *text, const json_t *sample, Terms *terms,
                          cw_error *error) {
    Condition *condition = pool_append(memory, terms->conditions, terms->condition_count);
    if (!condition_parse(memory, text ? text : "", columns_of(memory, sample), condition, error))
        return false;
    for (const Comparison *each = condition->comparisons; each < condition->comparisons + condition->count;
         each++)
        if (!check_kind(each->metric, sample, strpbrk(each->test, "<>") != NULL, error))
            return false;
    return true;
}

static bool read_objective(Pool *memory, const json_t *sample, Terms *terms, cw_error *error) {
    const char *most = json_string_value(json_object_get(terms->json, "maximize")),
               *least = json_string_value(json_object_get(terms->json, "minimize"));
    if (most && least)
        return error_set(error,
                         "give --maximize or --minimize, not both; --where can bound the other metric");
    const char *name = most ? most : least ? least : terms->has_fitness ? FITNESS : NULL;
    if (!name)
        return true;
    terms->sign = least ? -1 : 1;
    g_autoptr(GRegex) pattern = g_regex_new("^" METRIC_PATTERN "$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool is_read = (g_regex_match(pattern, name, 0, &match) ||
                    error_set(error, "expected the name of one metric, but found \"%s\"", name)) &&
                   metric_from_match(memory, match, columns_of(memory, sample), &terms->objective, error) &&
                   check_kind(terms->objective, sample, true, error);
    return is_read || error_prefix(error, least ? "--minimize" : "--maximize");
}

static bool read_map(Pool *memory, const json_t *sample, Terms *terms, cw_error *error) {
    const char *text = json_string_value(json_object_get(terms->json, "map"));
    if (text && !grid_parse(memory, text, columns_of(memory, sample), &terms->grid, error))
        return false;
    for (const Axis *axis = terms->grid.axes; axis < terms->grid.axes + terms->grid.axis_count; axis++) {
        bool needs_number =
            axis->range || axis->step > 0 || json_is_object(json_object_get(sample, axis->metric.column));
        if (!check_kind(axis->metric, sample, needs_number, error) ||
            (axis->range && !add_condition(memory, axis->range, sample, terms, error)))
            return false;
    }
    return true;
}

static void list_metric(Pool *memory, Terms *terms, Metric metric) {
    for (const Metric *known = terms->metrics; known && known < terms->metrics + terms->metric_count; known++)
        if (g_str_equal(known->column, metric.column) && g_str_equal(known->key, metric.key))
            return;
    *pool_append(memory, terms->metrics, terms->metric_count) = metric;
}

static void list_metrics(Pool *memory, Terms *terms) {
    if (terms->sign)
        list_metric(memory, terms, terms->objective);
    for (int i = 0; i < terms->grid.axis_count; i++)
        list_metric(memory, terms, terms->grid.axes[i].metric);
    for (int i = 0; i < terms->condition_count; i++)
        for (int j = 0; j < terms->conditions[i].count; j++)
            list_metric(memory, terms, terms->conditions[i].comparisons[j].metric);
    if (json_array_size(terms->mechanics))
        list_metric(memory, terms, (Metric){"mechanics", ""});
}

bool terms_read(Pool *memory, json_t *json, const json_t *sample, Terms *terms, cw_error *error) {
    const json_t *fitness = json_object_get(json, FITNESS), *where = json_object_get(json, "where");
    json_int_t population = json_integer_value(json_object_get(json, "population"));
    if (population < 1 || population > SEARCH_MOST_POPULATION)
        return error_set(error, "the population is from 1 to %d", SEARCH_MOST_POPULATION);
    *terms = (Terms){json, (int)population, .has_fitness = json_is_string(fitness) || json_is_true(fitness),
                     .mechanics = json_object_get(json_object_get(json, "settings"), "mechanic")};
    for (size_t i = 0; i < json_array_size(where); i++)
        if (!add_condition(memory, json_string_value(json_array_get(where, i)), sample, terms, error))
            return error_prefix(error, "--where");
    if (!read_objective(memory, sample, terms, error))
        return false;
    if (!read_map(memory, sample, terms, error))
        return error_prefix(error, "--map");
    list_metrics(memory, terms);
    return true;
}

bool terms_use_column(const Terms *terms, const char *column) {
    for (int i = 0; i < terms->metric_count; i++)
        if (g_str_equal(terms->metrics[i].column, column))
            return true;
    return false;
}

bool terms_see_alike(const Terms *terms, const json_t *row, const json_t *other) {
    for (int i = 0; i < terms->metric_count; i++) {
        const json_t *value = metric_value(terms->metrics[i], row),
                     *its = metric_value(terms->metrics[i], other);
        if (value != its && !json_equal(value, its))
            return false;
    }
    return true;
}

/* A seed's game may have no room for a mechanic that was asked for. */
static int count_missing_mechanics(const Terms *terms, const json_t *row) {
    const char *text = json_string_value(json_object_get(row, "mechanics"));
    g_autofree char *lower = g_ascii_strdown(text ? text : "", -1);
    g_auto(GStrv) names = g_strsplit(lower, ",", -1);
    int missing = 0;
    for (size_t i = 0; i < json_array_size(terms->mechanics); i++) {
        const char *name = json_string_value(json_array_get(terms->mechanics, i));
        g_autofree char *asked = g_ascii_strdown(name ? name : "", -1);
        missing += !g_strv_contains((const char *const *)names, asked);
    }
    return missing;
}

double terms_shortfall(const Terms *terms, const json_t *row, double unmeasured) {
    double shortfall = count_missing_mechanics(terms, row), number = 0,
           lacking = unmeasured < 0 ? 1 : unmeasured;
    for (int i = 0; i < terms->condition_count; i++)
        shortfall += condition_distance(&terms->conditions[i], row, unmeasured);
    if (terms->sign && !metric_number(terms->objective, row, &number))
        shortfall += lacking;
    for (const Axis *axis = terms->grid.axes; axis < terms->grid.axes + terms->grid.axis_count; axis++)
        if (!metric_number(axis->metric, row, &number) && !json_is_string(metric_value(axis->metric, row)))
            shortfall += lacking;
    return shortfall;
}

double terms_merit(const Terms *terms, const json_t *row) {
    double score = 0;
    return terms->sign && metric_number(terms->objective, row, &score) ? terms->sign * score : 0;
}
