#include "batch/spelling.h"

#include "base/error.h"
#include "base/text.h"
#include "content/plot/plot.h"
#include "generate/settings/settings.h"

#include <string.h>

enum { MOST_NAMES_LISTED = 24 };

static const char *const NAMED_COLUMNS[] = {"templates",   "plot",         "premise",
                                            "quest_shape", "difficulty",   "verdict",
                                            "mechanics",   "region_order", NULL};

bool column_is_list(const char *column) {
    return g_str_equal(column, "mechanics") || g_str_equal(column, "region_order");
}

static void add_name(json_t *vocabulary, const char *column, const char *name) {
    g_autofree char *folded = name ? g_utf8_casefold(name, -1) : NULL;
    json_object_set_new(json_object_get(vocabulary, column), folded, json_true());
}

static void add_names(json_t *vocabulary, const char *column, const char *const *names) {
    for (; *names; names++)
        add_name(vocabulary, column, *names);
}

static void add_library(json_t *vocabulary, const Library *library) {
    for (int i = 0; i < library->template_count; i++)
        add_name(vocabulary, "templates", library->templates[i]->name);
    for (int i = 0; i < library->plot_count; i++)
        add_name(vocabulary, "plot", library->plots[i]->name);
    for (int i = 0; i < library->sprite_count; i++)
        add_name(vocabulary, "premise", art_value(library->sprites[i].art, "premise"));
    for (int i = 0; i < library->mechanic_count; i++)
        add_name(vocabulary, "mechanics", library->mechanics[i]->name);
    for (int i = 0; i < library->all_region_count; i++)
        add_name(vocabulary, "region_order", library->all_regions[i]->name);
}

json_t *spelling_new(Pool *memory, const Library *library) {
    json_t *vocabulary = pool_adopt(memory, json_object(), (GDestroyNotify)json_delete);
    for (const char *const *column = NAMED_COLUMNS; *column; column++)
        json_object_set_new(vocabulary, *column, json_object());
    add_names(vocabulary, "quest_shape", SHAPE_NAMES);
    add_name(vocabulary, "quest_shape", "given");
    add_names(vocabulary, "difficulty", DIFFICULTY_NAMES);
    add_names(vocabulary, "verdict", (const char *[]){"proved", "refuted", "unknown", NULL});
    if (library)
        add_library(vocabulary, library);
    return vocabulary;
}

void spelling_add_row(json_t *vocabulary, const json_t *row) {
    const char *column = NULL, *key = NULL;
    json_t *value = NULL, *count = NULL;
    json_object_foreach((json_t *)row, column, value) {
        const json_t *known = json_object_get(vocabulary, column);
        if (!known && (json_is_number(value) || json_is_boolean(value)))
            json_object_set_new(vocabulary, column, json_boolean(json_is_boolean(value)));
        if (!json_is_object(known))
            continue;
        json_object_foreach(value, key, count) {
            add_name(vocabulary, column, key);
        }
        g_auto(GStrv) names = g_strsplit(json_is_string(value) ? json_string_value(value) : "", ",", -1);
        add_names(vocabulary, column, (const char *const *)names);
    }
}

static bool check_name(const json_t *vocabulary, const char *column, const char *typed, bool may_be_part,
                       cw_error *error) {
    json_t *known = json_object_get(vocabulary, column), *value = NULL;
    if (!json_is_object(known) || !*typed)
        return true;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *name = NULL;
    json_object_foreach(known, name, value) {
        if (may_be_part ? strstr(name, typed) != NULL : g_str_equal(name, typed))
            return true;
        g_ptr_array_add(names, (char *)name);
    }
    g_ptr_array_add(names, NULL);
    const char *near = text_suggest(typed, (const char *const *)names->pdata);
    if (near)
        return error_set(error, "there is no \"%s\" in %s. Did you mean \"%s\"?", typed, column, near);
    g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
    bool is_listed = *list && names->len <= MOST_NAMES_LISTED;
    return error_set(error, "there is no \"%s\" in %s%s%s", typed, column, is_listed ? "; there are " : "",
                     is_listed ? list : "");
}

bool spelling_check_metric(const json_t *vocabulary, Metric metric, cw_error *error) {
    return check_name(vocabulary, metric.column, metric.key, false, error);
}

bool spelling_check_comparison(const json_t *vocabulary, const Comparison *comparison, cw_error *error) {
    const char *column = comparison->metric.column, *text = comparison->text;
    const json_t *known = json_object_get(vocabulary, column);
    bool is_part = *comparison->test == '~', is_count = *comparison->metric.key;
    if (!spelling_check_metric(vocabulary, comparison->metric, error))
        return false;
    if (is_count || json_is_boolean(known)) {
        char *end = NULL;
        g_ascii_strtod(text, &end);
        bool is_flag = json_is_true(known);
        return is_part || !*end || (is_flag && (g_str_equal(text, "true") || g_str_equal(text, "false"))) ||
               error_set(error, "%s is %s, and never \"%s\"", column, is_flag ? "true or false" : "a number",
                         text);
    }
    /* As text, the templates are "glade:2 maze:1". */
    g_auto(GStrv) names = g_strsplit_set(text, g_str_equal(column, "templates") ? " " : ",", -1);
    for (char **name = names; *name; name++)
        if (!check_name(vocabulary, column, g_strdelimit(*name, ":", '\0'), is_part, error))
            return false;
    return true;
}
