#include "search/feasible.h"

#include "base/error.h"
#include "batch/spelling.h"
#include "batch/summary.h"
#include "generate/generator.h"
#include "search/mutate.h"

/* A setting, and the metric that has its value in every game. */
static const char *const FIXED[][2] = {{"gates", "gates"},           {"regions", "regions"},
                                       {"trials", "trials"},         {"plot", "plot"},
                                       {"difficulty", "difficulty"}, {"scenes", "map_scenes"}};

static bool check_names(const Terms *terms, const json_t *vocabulary, cw_error *error) {
    for (int i = 0; i < terms->condition_count; i++)
        for (int j = 0; j < terms->conditions[i].count; j++)
            if (!spelling_check_comparison(vocabulary, &terms->conditions[i].comparisons[j], error))
                return false;
    for (int i = 0; i < terms->metric_count; i++)
        if (!spelling_check_metric(vocabulary, terms->metrics[i], error))
            return false;
    return true;
}

/* Whatever the row lacks may be anything. */
static bool may_meet_conditions(const Terms *terms, const json_t *row) {
    for (int i = 0; i < terms->condition_count; i++)
        if (condition_distance(&terms->conditions[i], row, 0) > 0)
            return false;
    return true;
}

static bool check_fixed(const Terms *terms, const json_t *sample, cw_error *error) {
    g_autoptr(json_t) row = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(FIXED); i++) {
        const char *name = FIXED[i][0], *column = FIXED[i][1];
        json_t *value = json_object_get(json_object_get(terms->json, "settings"), name);
        if (!json_equal(value, json_object_get(sample, column)))
            continue;
        json_object_set(row, column, value);
        bool is_objective = terms->sign && g_str_equal(terms->objective.column, column);
        g_autofree char *text = summary_text(value);
        if (is_objective || !may_meet_conditions(terms, row))
            return error_set(
                error, "--%s %s holds %s fixed, so no game can %s. Leave out --%s to let it vary", name, text,
                column, is_objective ? "be better than another" : "meet the conditions", name);
    }
    return true;
}

static bool check_size(const Terms *terms, const cw_settings *settings, cw_error *error) {
    if (settings->size == SETTING_UNSET || settings->scenes != SETTING_UNSET)
        return true;
    int fewest = 0, most = 0;
    mutation_bound_rooms(settings, &fewest, &most);
    for (int rooms = fewest; rooms <= most; rooms++) {
        g_autoptr(json_t) row = json_pack("{si}", "map_scenes", rooms);
        if (may_meet_conditions(terms, row))
            return true;
    }
    return error_set(error, "--size %s keeps map_scenes from %d to %d, so no game can meet the conditions",
                     SIZE_NAMES[settings->size], fewest, most);
}

bool feasible_check(const Terms *terms, const cw_generator *generator, const json_t *sample,
                    cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    json_t *vocabulary = spelling_new(memory, generator->library);
    spelling_add_row(vocabulary, sample);
    return check_names(terms, vocabulary, error) && check_fixed(terms, sample, error) &&
           check_size(terms, generator->settings, error);
}
