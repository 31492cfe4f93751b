#include "search/table.h"

#include "cartwright/search.h"
#include "search/tried.h"

/* An evolved game's seed gives another game, so it does not go by that name. */
static json_t *flatten(json_t *row, int number, bool is_elite) {
    json_t *metrics = json_object_get(row, "metrics");
    json_t *values = json_pack("{si sO? sO? sb sO?}", "game", number, "parent",
                               json_object_get(row, "parent"), "change", json_object_get(row, "change"),
                               "elite", is_elite, "from_seed", json_object_get(metrics, "seed"));
    json_object_update(values, metrics);
    json_object_del(values, "seed");
    json_object_set(values, "error", json_object_get(row, "error"));
    return values;
}

Summary *search_table(const char *folder, cw_error *error) {
    g_auto(cw_buffer) text = {0};
    g_autoptr(json_t) results =
        cw_search_read(folder, &text, error) ? jsonfile_parse(text.data, text.size, folder, error) : NULL;
    if (!results)
        return NULL;
    g_autoptr(Summary) summary = summary_new();
    int games = (int)json_integer_value(json_object_get(results, "games"));
    bool *is_elite = pool_array(summary->memory, bool, (size_t)games + 1);
    const json_t *elites = json_object_get(results, "elites");
    for (size_t i = 0; i < json_array_size(elites); i++)
        is_elite[json_integer_value(json_object_get(json_array_get(elites, i), "game"))] = true;
    for (int number = 1; number <= games; number++) {
        g_autoptr(json_t) row = tried_read_row(folder, number, error);
        if (!row)
            return NULL;
        g_array_append_vals(summary->rows, &(Row){.values = flatten(row, number, is_elite[number])}, 1);
    }
    summary_find_columns(summary, "game");
    return g_steal_pointer(&summary);
}
