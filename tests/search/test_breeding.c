/* The parts of a search, without its folder. */
#include "generate/challenges/challenges.h"
#include "search/archive.h"
#include "support/game_audit.h"
#include "support/test.h"

/* Single quotes stand for double ones. */
static json_t *parse(const char *text) {
    json_t *root = json_loads(g_strdelimit(pool_strdup(test_memory(), text), "'", '"'), 0, NULL);
    assert_non_null(root);
    return pool_adopt(test_memory(), root, (GDestroyNotify)json_delete);
}

static bool read_terms(cw_search_options options, Terms *terms, cw_error *error) {
    const json_t *sample = parse("{'loops': 1, 'share': 0.5, 'plot': 'heist', 'templates': {'maze': 1}}");
    return terms_read(test_memory(), terms_json(test_memory(), NULL, &options), sample, terms, error);
}

static SearchArchive *archive_for(cw_search_options options) {
    Terms *terms = pool_one(test_memory(), Terms);
    cw_error error;
    assert_ok(read_terms(options, terms, &error), error);
    return pool_adopt(test_memory(), search_archive_new(terms), (GDestroyNotify)search_archive_free);
}

static void add_game(SearchArchive *archive, const char *metrics) {
    Candidate *game = pool_one(test_memory(), Candidate);
    *game = (Candidate){archive->counted + 1, .metrics = parse(metrics)};
    game->shortfall = terms_shortfall(archive->terms, game->metrics, -1);
    search_archive_add(archive, game);
}

static const char *numbers_of(const GArray *members) {
    const char *text = "";
    for (guint i = 0; i < members->len; i++)
        text = pool_printf(test_memory(), "%s%d", text, member_at(members, i)->game->number);
    return text;
}

static void an_axis_is_cut_into_bins(void **state) {
    (void)state;
    static const struct {
        const char *map, *metrics;
        double step, bin;
    } cases[] = {{"loops", "{'loops': 3}", 1, 3},
                 {" LOOPS : 0 .. 9 ", "{'loops': 9}", 1, 9},
                 {"loops:10..100", "{'loops': 24}", 5, 2},
                 {"share:.1", "{'share': 0.3}", 0.1, 3},
                 {"share:0..1:0.25", "{'share': 1.0}", 0.25, 3},
                 {"share:2", "{'share': -0.5}", 2, -1},
                 {"share", "{'share': 400.0}", 10, 40},
                 {"templates.maze", "{'templates': {}}", 1, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SearchArchive *archive = archive_for((cw_search_options){.map = cases[i].map, .population = 1});
        add_game(archive, cases[i].metrics);
        assert_int_equal(archive->elites->len, 1);
        assert_float_equal(archive->grid.axes[0].step, cases[i].step, 1e-6);
        assert_float_equal(member_at(archive->elites, 0)->cell.bins[0].index, cases[i].bin, 0);
    }
}

static void faulty_terms_are_explained(void **state) {
    (void)state;
    const struct {
        cw_search_options options;
        const char *reason;
    } cases[] = {{{.map = ""}, "--map: expected two metrics"},
                 {{.map = "loops,share,plot"}, "expected two metrics"},
                 {{.map = "loops,Loops"}, "both axes are loops"},
                 {{.map = "loops:1-9"}, "an axis is METRIC"},
                 {{.map = "loops:5..5"}, "must rise"},
                 {{.map = "loops:0"}, "above 0"},
                 {{.map = "plot:2"}, "is text"},
                 {{.map = "templates"}, "as in templates.maze"},
                 {{.maximize = "loops.maze"}, "--maximize: \"loops\" has no part"},
                 {{.minimize = "loops + share"}, "the name of one metric"},
                 {{.maximize = "loops", .minimize = "share"}, "not both"},
                 {{.where = (const char *[]){"plot > 2", NULL}}, "--where: \"plot\" is text"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cw_error error;
        assert_false(read_terms(cases[i].options, &(Terms){0}, &error));
        assert_contains(error.message, cases[i].reason);
    }
}

static void each_cell_keeps_its_best_and_near_misses_are_ranked(void **state) {
    (void)state;
    SearchArchive *archive = archive_for((cw_search_options){
        (const char *[]){"plot = heist", NULL}, .minimize = "share", .map = "loops:0..4", .population = 2});
    static const char *const games[] = {
        "{'plot': 'heist', 'loops': 1, 'share': 0.5}", "{'plot': 'heist', 'loops': 2, 'share': 0.4}",
        "{'plot': 'heist', 'loops': 1, 'share': 0.3}", "{'plot': 'heist', 'loops': 2, 'share': 0.4}",
        "{'plot': 'heist', 'loops': 5, 'share': 0.1}", "{'plot': 'heist', 'loops': 9, 'share': 0.1}",
        "{'plot': 'theft', 'loops': 3, 'share': 0.1}", "{'plot': 'theft', 'loops': 3, 'share': null}"};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++)
        add_game(archive, games[i]);
    assert_string_equal(numbers_of(archive->elites), "32");
    assert_string_equal(numbers_of(archive->near_misses), "5678");
    assert_false(search_archive_would_take(archive, parse(games[1]), 0));
    assert_true(search_archive_would_take(archive, parse("{'loops': 0, 'share': 9}"), 0));
}

static const cw_generator *generator_with(const char *json) {
    cw_error error;
    g_autoptr(cw_settings) settings = cw_settings_new();
    assert_ok(settings_from_json(settings, parse(json), "settings", NULL, &error), error);
    cw_generator *generator = cw_generator_new(settings, &error);
    assert_ok(generator, error);
    return pool_adopt(test_memory(), generator, (GDestroyNotify)cw_generator_free);
}

static const Blueprint *plan_seed(const cw_generator *generator, uint64_t seed) {
    cw_error error;
    g_autoptr(Blueprint) empty = cw_blueprint_new(seed);
    Blueprint *plan = cw_plan(generator, empty, &error);
    assert_ok(plan, error);
    return pool_adopt(test_memory(), plan, (GDestroyNotify)cw_blueprint_free);
}

/* NULL if the mutation suits nothing. */
static const Blueprint *mutate_by(const cw_generator *generator, const Blueprint *parent, const char *name) {
    int weights[MOST_MUTATIONS] = {0};
    weights[mutation_named(name)] = 1;
    Rng random = rng_stream(1, name);
    return mutate(test_memory(), generator, parent, weights, &random, &name, NULL);
}

static int count_rooms(const Blueprint *plan) {
    return plan->room_count;
}

static int count_loops(const Blueprint *plan) {
    return plan->link_count - plan->room_count;
}

static int count_keys(const Blueprint *plan) {
    return plan->key_count;
}

static int count_puzzles(const Blueprint *plan) {
    return challenges_count(plan, FAMILY_PUZZLE);
}

static int count_battles(const Blueprint *plan) {
    return challenges_count(plan, FAMILY_BATTLE);
}

static int count_fights_and_puzzles(const Blueprint *plan) {
    return count_battles(plan) + count_puzzles(plan);
}

static int count_levels(const Blueprint *plan) {
    int levels = 0;
    for (int i = 0; i < plan->challenge_count; i++)
        levels += MAX(plan->challenges[i].level, 0);
    return levels;
}

static void each_mutation_does_its_work_and_the_game_stays_sound(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int (*count)(const Blueprint *plan);
        int sign;
    } steps[] = {{"remove-challenge", count_fights_and_puzzles, -1},
                 {"lengthen-way", count_rooms, 1},
                 {"add-gate", count_keys, 1},
                 {"add-room", count_rooms, 1},
                 {"remove-room", count_rooms, -1},
                 {"add-link", count_loops, 1},
                 {"add-loop", count_loops, 1},
                 {"remove-link", count_loops, -1},
                 {"add-battle", count_battles, 1},
                 {"add-puzzle", count_puzzles, 1},
                 {"harden-puzzle", count_levels, 1},
                 {"ease-puzzle", count_levels, -1}};
    const cw_generator *generator = generator_with("{'size': 'small'}");
    const Blueprint *plan = plan_seed(generator, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        const Blueprint *child = mutate_by(generator, plan, steps[i].name);
        /* A game may have no place for it, and the next seed's is tried. */
        for (uint64_t seed = 3; !child && seed < 9; seed++) {
            plan = plan_seed(generator, seed);
            child = mutate_by(generator, plan, steps[i].name);
        }
        if (!child || (steps[i].count(child) - steps[i].count(plan)) * steps[i].sign <= 0)
            fail_msg("%s has not done its work", steps[i].name);
        assert_in_range(child->room_count, FEWEST_SCENES, 30);
        plan = child;
    }
    cw_error error;
    g_autoptr(cw_game) game = cw_generate_from(generator, plan, &error);
    assert_ok(game && audit_proved(game, &error) && audit_lint(game, &error) && audit_win(game, &error),
              error);
}

static void what_the_settings_fix_is_not_mutated(void **state) {
    (void)state;
    const cw_generator *generator = generator_with(
        "{'scenes': 14, 'gates': 2, 'puzzles': 'few', 'battles': 'few', 'difficulty': 'easy'}");
    const Blueprint *plan = plan_seed(generator, 2);
    static const char *const names[] = {"add-room",    "lengthen-way",     "add-loop",
                                        "remove-room", "add-gate",         "add-puzzle",
                                        "add-battle",  "remove-challenge", "harden-puzzle"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_null(mutate_by(generator, plan, names[i]));
    const Blueprint *remade = mutate_by(generator, plan, "new-settings");
    assert_true(json_object_size(remade->settings) > json_object_size(plan->settings));
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(plan->settings, name, value) {
        assert_true(json_equal(value, json_object_get(remade->settings, name)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_axis_is_cut_into_bins),
        cmocka_unit_test(faulty_terms_are_explained),
        cmocka_unit_test(each_cell_keeps_its_best_and_near_misses_are_ranked),
        cmocka_unit_test(each_mutation_does_its_work_and_the_game_stays_sound),
        cmocka_unit_test(what_the_settings_fix_is_not_mutated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
