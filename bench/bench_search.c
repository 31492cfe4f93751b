/* How many cells of a grid a search fills with small games, against as many games from seeds. The seeds'
 * games are counted without a proof, and a second set of them has random settings as well. Every elite must
 * also pass the lint and be won on the ROM. Arguments: games (200), the search's seed (1), and one grid in
 * place of the usual ones. It fails if the search fills less than three times the cells of the plain seeds.
 */
#include "batch/row.h"
#include "generate/generator.h"
#include "search/terms.h"
#include "support/game_audit.h"
#include "support/paths.h"

#include <stdio.h>
#include <stdlib.h>

enum { LEAST_RATIO = 3 };

static const char *const GRIDS[] = {"loops:0..11:1,dead_ends:0..19:1", "puzzles:0..15:1,battles:0..11:1"};

static void set_number(cw_settings *settings, const char *name, int number) {
    g_assert_true(cw_settings_set(settings, name, pool_printf(test_memory(), "%d", number), NULL));
}

static cw_settings *small_settings(void) {
    cw_settings *settings = cw_settings_new();
    settings->size = SIZE_SMALL;
    return settings;
}

static cw_generator *random_generator(Rng *random) {
    cw_generator *generator = NULL;
    while (!generator) {
        g_autoptr(cw_settings) settings = small_settings();
        set_number(settings, "scenes", rng_between(random, FEWEST_SCENES, 30));
        set_number(settings, "gates", rng_between(random, 1, MOST_GATES));
        set_number(settings, "puzzles", rng_between(random, 0, 300));
        set_number(settings, "battles", rng_between(random, 0, 300));
        generator = cw_generator_new(settings, NULL);
    }
    return generator;
}

static json_t *rows_of_seeds(int count, bool has_random_settings) {
    json_t *rows = json_array();
    Rng random = rng_stream(1, "settings");
    g_autoptr(cw_settings) settings = small_settings();
    g_autoptr(cw_generator) plain = cw_generator_new(settings, NULL);
    for (int seed = 1; seed <= count; seed++) {
        g_autoptr(cw_generator) varied = has_random_settings ? random_generator(&random) : NULL;
        g_autoptr(cw_game) game = cw_generate(varied ? varied : plain, (uint64_t)seed, NULL);
        if (game)
            json_array_append_new(rows, row_game_metrics(game));
    }
    return rows;
}

static int cells_of(const json_t *rows, const cw_search_options *options) {
    Terms terms;
    g_assert_true(terms_read(test_memory(), terms_json(test_memory(), NULL, options), NULL, &terms, NULL));
    grid_scale(&terms.grid, (const json_t *[]){json_array_get(rows, 0)}, 1);
    Cell *cells = pool_array(test_memory(), Cell, json_array_size(rows));
    int count = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        cells[count] = grid_cell(&terms.grid, json_array_get(rows, i));
        int first = 0;
        while (!cell_equal(&cells[first], &cells[count]))
            first++;
        count += first == count && terms_shortfall(&terms, json_array_get(rows, i), -1) == 0;
    }
    return count;
}

static bool audit_elite(const char *folder, const json_t *elite) {
    cw_error error;
    const char *name = json_string_value(json_object_get(elite, "blueprint"));
    g_autoptr(Blueprint) blueprint = cw_blueprint_open(test_join(folder, name), &error);
    g_autoptr(cw_generator) generator = blueprint ? cw_generator_for(blueprint, NULL, &error) : NULL;
    g_autoptr(cw_game) game = generator ? cw_generate_from(generator, blueprint, &error) : NULL;
    bool is_sound = game && audit_proved(game, &error) && audit_lint(game, &error) && audit_win(game, &error);
    if (!is_sound)
        printf("%s: %s\n", name, error.message);
    return is_sound;
}

static bool compare(const cw_search_options *options, const json_t *plain, const json_t *varied) {
    const char *folder = test_folder();
    g_autoptr(cw_settings) settings = small_settings();
    g_auto(cw_buffer) text = {0};
    cw_error error;
    if (!cw_search_run(settings, options, folder, &error) || !cw_search_read(folder, &text, &error))
        g_error("%s", error.message);
    g_autoptr(json_t) results = jsonfile_parse(text.data, text.size, "results", NULL);
    const json_t *elites = json_object_get(results, "elites");
    int filled = (int)json_array_size(elites), by_seeds = cells_of(plain, options), sound = 0;
    for (int i = 0; i < filled; i++)
        sound += audit_elite(folder, json_array_get(elites, (size_t)i));
    printf("| `%s` | %d | %d | %.1f | %d | %lld | %d |\n", options->map, filled, by_seeds,
           (double)filled / by_seeds, cells_of(varied, options),
           json_integer_value(json_object_get(results, "failed")), sound);
    fflush(stdout);
    return filled >= LEAST_RATIO * by_seeds && sound == filled;
}

int main(int argc, char **argv) {
    int games = argc > 1 ? atoi(argv[1]) : 200;
    cw_search_options options = {.games = (uint64_t)games, .seed = argc > 2 ? (uint64_t)atoi(argv[2]) : 1};
    g_autoptr(json_t) plain = rows_of_seeds(games, false);
    g_autoptr(json_t) varied = rows_of_seeds(games, true);
    printf("| Grid | Search | Seeds | Ratio | Seeds with random settings | Failed games | Elites won |\n");
    bool passes = true;
    for (size_t i = 0; i < (argc > 3 ? 1 : G_N_ELEMENTS(GRIDS)); i++) {
        options.map = argc > 3 ? argv[3] : GRIDS[i];
        passes &= compare(&options, plain, varied);
    }
    return !passes;
}
