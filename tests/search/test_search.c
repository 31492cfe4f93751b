/* The search as its user runs it. The games are plain and small, to keep this quick. */
#include "base/json.h"
#include "cartwright/search.h"
#include "support/test.h"

#include <glib/gstdio.h>
#include <math.h>
#include <signal.h>
#include <sys/wait.h>

#define PLAIN "--regions", "1", "--gates", "1", "--puzzles", "none", "--battles", "none", "--plot", "classic"
#define TINY "--scenes", "7", PLAIN
#define GRID                                                                                                 \
    "search", "--size", "small", PLAIN, "--map", "loops,dead_ends:2", "--minimize", "map_scenes",            \
        "--population", "3", "--games", "8"

static json_t *parse(const char *text) {
    cw_error error;
    json_t *root = jsonfile_parse(text, strlen(text), "results", &error);
    assert_ok(root, error);
    return pool_adopt(test_memory(), root, (GDestroyNotify)json_delete);
}

static json_t *read_json(const char *folder, const char *name) {
    return parse(test_read_text(test_join(folder, name)));
}

static json_t *row_of(const char *folder, int number) {
    return read_json(folder, pool_printf(test_memory(), "tried/%d/row.json", number));
}

static double number_in(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void succeeds(TestResult result) {
    if (result.status != 0)
        fail_msg("status %d: %s%s", result.status, result.out, result.err);
}

static void is_refused(TestResult result, const char *reason) {
    assert_contains(result.err, reason);
    assert_int_equal(result.status, 2);
}

/* Made on one thread, once for all the tests. */
static const char *grid_search(void) {
    static const char *folder;
    if (!folder) {
        folder = test_folder();
        succeeds(test_run(GRID, "--jobs", "1", "-o", folder));
    }
    return folder;
}

static void assert_same_as_grid_search(const char *folder) {
    succeeds(test_spawn((const char *[]){"diff", "-r", grid_search(), folder, NULL}));
}

static void the_elites_are_proved_and_the_best_is_a_game(void **state) {
    (void)state;
    const char *folder = grid_search(), *page = test_read_text(test_join(folder, "report.html"));
    const json_t *results = read_json(folder, "results.json"), *elites = json_object_get(results, "elites");
    assert_int_equal(number_in(results, "games"), 8);
    assert_true(json_array_size(elites) >= 2);
    for (size_t i = 0; i < json_array_size(elites); i++) {
        const json_t *elite = json_array_get(elites, i), *metrics = json_object_get(elite, "metrics");
        const json_t *cell = json_object_get(elite, "cell");
        assert_string_equal(text_in(metrics, "verdict"), "proved");
        assert_true(number_in(elite, "score") >= number_in(json_array_get(elites, 0), "score"));
        assert_int_equal(json_integer_value(json_array_get(cell, 0)), number_in(metrics, "loops"));
        assert_int_equal(json_integer_value(json_array_get(cell, 1)),
                         (int)number_in(metrics, "dead_ends") / 2 * 2);
        for (size_t other = 0; other < i; other++)
            assert_false(json_equal(cell, json_object_get(json_array_get(elites, other), "cell")));
        assert_memory_equal(test_read(test_join(folder, text_in(elite, "map")))->data, "\x89PNG", 4);
        assert_contains(page, text_in(elite, "map"));
        assert_contains(page, pool_printf(test_memory(), "--blueprint %s", text_in(elite, "blueprint")));
    }
    assert_contains(page, "class=\"archive\"");
    assert_contains(page, pool_printf(test_memory(), "</svg><b>%d</b></a>",
                                      (int)number_in(json_array_get(elites, 0), "score")));
    assert_contains(page, "the plain seeds that it began with (3) gave");
    assert_null(strstr(page, "<span>seed</span>"));
    const char *again = test_folder();
    succeeds(test_run("generate", "--blueprint",
                      test_join(folder, text_in(json_array_get(elites, 0), "blueprint")), "-o", again));
    succeeds(test_spawn(
        (const char *[]){"diff", "-r", "-x", ".cartwright-files", again, test_join(folder, "best"), NULL}));
}

static void a_game_that_is_not_kept_is_not_proved(void **state) {
    (void)state;
    const char *folder = test_folder();
    succeeds(test_run("search", TINY, "--map", "regions", "--population", "1", "--games", "2", "-o", folder));
    for (int number = 1; number <= 2; number++) {
        const json_t *row = row_of(folder, number), *metrics = json_object_get(row, "metrics");
        assert_int_equal(json_is_true(json_object_get(row, "kept")), number == 1);
        assert_int_equal(json_integer_value(json_object_get(row, "parent")), number - 1);
        assert_int_equal(json_is_null(json_object_get(metrics, "verdict")), number == 2);
        assert_null(json_object_get(metrics, "playtest_won"));
        assert_null(json_object_get(metrics, "model_won"));
    }
}

static GPid start_grid_search(const char *folder) {
    GPid process = 0;
    assert_true(g_spawn_async(
        NULL, (char **)(const char *[]){test_program(), GRID, "-j", "2", "-o", folder, NULL}, NULL,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
        &process, NULL));
    return process;
}

static void a_kill_threads_and_mpirun_change_no_byte(void **state) {
    (void)state;
    const char *folder = test_folder();
    GPid killed = start_grid_search(folder);
    while (!g_file_test(test_join(folder, "tried/4/row.json"), G_FILE_TEST_EXISTS)) {
        assert_int_equal(waitpid(killed, NULL, WNOHANG), 0);
        g_usleep(2000);
    }
    kill(killed, SIGKILL);
    waitpid(killed, NULL, 0);
    /* Whatever else the kill left: a game begun, and one half stored. */
    g_mkdir(test_join(folder, "tried/8"), 0777);
    g_mkdir(test_join(folder, "tried/7.a1b2c3"), 0777);
    succeeds(
        test_spawn((const char *[]){"env", "OMPI_MCA_plm_rsh_agent=", "mpirun", "--allow-run-as-root",
                                    "--oversubscribe", "-n", "2", test_program(), GRID, "-o", folder, NULL}));
    assert_same_as_grid_search(folder);
    assert_contains(test_run(GRID, "-o", folder).out, "8 of 8 games tried (0 made now)");
    is_refused(test_run(GRID, "--seed", "2", "-o", folder), "was run with \"seed\": 1");
    test_write(folder, "best/spoiler.md", "mine");
    is_refused(test_run(GRID, "-o", folder), "spoiler.md has been edited");
}

/* The third process starts only when the search is over. */
static void gnu_parallel_gives_the_same_folder(void **state) {
    (void)state;
    const char *folder = test_folder();
    TestResult result =
        test_spawn((const char *[]){"parallel", "-j", "2", "-N0", "--quote", test_program(), GRID, "-j", "1",
                                    "-o", folder, ":::", "1", "2", "3", NULL});
    succeeds(result);
    assert_contains(result.out, "(0 made now)");
    assert_same_as_grid_search(folder);
}

static void it_reaches_what_no_seed_gives_and_stops_there(void **state) {
    (void)state;
    const char *folder = test_folder();
    succeeds(test_run("search", "--size", "small", PLAIN, "--where", "MAP_SCENES > 21", "--where",
                      "loops < 9", "--population", "2", "-o", folder));
    const json_t *results = read_json(folder, "results.json"), *game = read_json(folder, "best/game.json");
    assert_in_range(number_in(game, "map_scenes"), 22, 30);
    assert_string_equal(text_in(game, "verdict"), "proved");
    assert_int_equal(number_in(results, "games"), number_in(results, "best"));
    const char *page = test_read_text(test_join(folder, "report.html"));
    assert_contains(page, "class=\"evolved\"");
    assert_contains(
        page, pool_printf(test_memory(), "</figure><p>Evolved from seed %.0f,", number_in(game, "seed")));
    assert_false(
        g_file_test(pool_printf(test_memory(), "%s/tried/%d", folder, (int)number_in(results, "games") + 1),
                    G_FILE_TEST_EXISTS));
}

static void a_goal_out_of_reach_names_the_nearest_game(void **state) {
    (void)state;
    const char *folder = test_folder();
    TestResult result = test_run("search", TINY, "--where", "loops > 50", "--maximize", "playtest_win_frames",
                                 "--games", "2", "-o", folder);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "No proved game");
    assert_false(g_file_test(test_join(folder, "best"), G_FILE_TEST_EXISTS));
    assert_contains(test_read_text(test_join(folder, "report.html")),
                    "playtest win frames not measured, loops ");
    assert_string_equal(text_in(json_object_get(row_of(folder, 1), "metrics"), "verdict"), "");
}

static void the_proof_the_players_and_the_playtest_give_metrics_too(void **state) {
    (void)state;
    const char *folder = test_folder();
    succeeds(test_run("search", TINY, "--maximize", "playtest_coverage", "--where",
                      "route_steps > 1 and model_newcomer_seconds > 1", "--map", "plot", "--playtest",
                      "20000", "--games", "1", "-o", folder));
    const json_t *elite = json_array_get(json_object_get(read_json(folder, "results.json"), "elites"), 0);
    assert_true(number_in(elite, "score") > 0);
    assert_true(number_in(elite, "score") ==
                number_in(json_object_get(elite, "metrics"), "playtest_coverage"));
    assert_string_equal(json_string_value(json_array_get(json_object_get(elite, "cell"), 0)), "classic");
    assert_contains(test_read_text(test_join(folder, "report.html")), "No person has validated them");
    /* One seed's game is no curve. */
    assert_null(strstr(test_read_text(test_join(folder, "report.html")), "Cells filled"));
}

static void a_command_scores_the_games(void **state) {
    (void)state;
    const char *folder = test_folder(), *scripts = test_folder();
    const char *command = pool_printf(test_memory(), "sh '%s/my score' {}/game.json", scripts);
#define SCORED "search", TINY, "--fitness", command, "--games", "2", "-j", "1", "-o", folder
    test_write(scripts, "my score", "echo 1; echo 'no <luck>' >&2; exit 3");
    is_refused(test_run(SCORED), "game 1: --fitness: sh failed: no <luck>");
    test_write(scripts, "my score", "echo 12 monkeys");
    is_refused(test_run(SCORED), "must be a number or null, not \"12 monkeys\"");
    test_write(scripts, "my score",
               "echo thinking; printf ' %s \\r\\n\\n' $(sed -n 's/.*\"route_steps\": \\(.*\\),/\\1/p' $1); "
               "echo 5 >&2");
    succeeds(test_run(SCORED));
    double steps[2];
    for (int i = 0; i < 2; i++) {
        const json_t *metrics = json_object_get(row_of(folder, i + 1), "metrics");
        steps[i] = number_in(metrics, "route_steps");
        assert_true(number_in(metrics, "fitness") == steps[i]);
    }
    assert_true(number_in(read_json(folder, "best/game.json"), "route_steps") == MAX(steps[0], steps[1]));
}

static void a_mended_command_runs_and_a_fitness_that_rejects_all_is_named(void **state) {
    (void)state;
    const char *folder = test_folder();
#define ONE_GAME "search", TINY, "--games", "1", "-o", folder, "--fitness"
    is_refused(test_run(ONE_GAME, "echo hello"), "must be a number");
    TestResult result = test_run(ONE_GAME, "sh -c 'test -f $0/game.gb && echo null'");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "Your fitness gave null");
    const char *page = test_read_text(test_join(folder, "report.html"));
    assert_contains(page, "<b>1</b><span>rejected by the fitness");
    assert_contains(page, "The fitness is what “sh -c");
    assert_null(strstr(page, "the conditions"));
    is_refused(test_run(ONE_GAME, "echo 1", "--force"), "was run with \"fitness\"");
    assert_non_null(row_of(folder, 1));
}

static void no_setting_is_dropped_in_silence(void **state) {
    (void)state;
    const char *folder = test_folder();
    TestResult result = test_run("search", TINY, "--mechanic", "ICE", "--games", "1", "-o", folder);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "every mechanic that was asked for");
    assert_contains(result.err, "no goal was given");
    result = test_run("search", TINY, "--title", "Snow ☃", "--maximize", "text_boxes", "--population", "1",
                      "--games", "2", "-o", test_folder());
    succeeds(result);
    assert_contains(result.err, "warning: \"title\"");
}

static void summarize_lists_every_game_that_was_tried(void **state) {
    (void)state;
    const char *folder = test_source_path("tests/frozen/search-1");
    g_auto(GStrv) all = g_strsplit(test_run("summarize", folder).out, "\n", -1);
    assert_true(g_str_has_prefix(all[0], "game,parent,change,elite,from_seed,title,"));
    const json_t *results = read_json(folder, "results.json");
    assert_int_equal(g_strv_length(all), number_in(results, "games") + 2);
    g_auto(GStrv) elites = g_strsplit(test_run("summarize", folder, "--where", "elite = true").out, "\n", -1);
    assert_int_equal(g_strv_length(elites), json_array_size(json_object_get(results, "elites")) + 2);
    is_refused(test_run("summarize", folder, folder), "is a search");
}

static bool reject_the_first(cw_game *game, double *score, void *calls, cw_error *error) {
    (void)error;
    assert_non_null(cw_game_solution(game));
    *score = ++*(int *)calls == 1 ? NAN : 0.1 + 0.2;
    return true;
}

static bool stop_after_two(const cw_search_progress *progress, void *context) {
    (void)context;
    return progress->done < 2;
}

static void a_function_scores_the_games_and_may_stop_the_search(void **state) {
    (void)state;
    const char *folder = test_folder(), *tiny = "{\"scenes\": 7, \"regions\": 1, \"title\": \"<i>'s\"}";
    cw_error error;
    cw_settings *settings = pool_adopt(test_memory(), cw_settings_new(), (GDestroyNotify)cw_settings_free);
    assert_ok(cw_settings_parse(settings, tiny, strlen(tiny), "settings", &error), error);
    int calls = 0;
    cw_search_options options = {
        .fitness = reject_the_first, .jobs = 1, .report = stop_after_two, .context = &calls};
    assert_ok(cw_search_run(settings, &options, folder, &error), error);
    assert_int_equal(calls, 2);
    g_auto(cw_buffer) text = {0};
    assert_ok(cw_search_read(folder, &text, &error), error);
    assert_string_equal(text.data, test_read_text(test_join(folder, "results.json")));
    assert_int_equal(number_in(parse((char *)text.data), "best"), 2);
    const char *page = test_read_text(test_join(folder, "report.html"));
    assert_contains(page, "The search was stopped");
    assert_null(strstr(page, "<i>"));
}

static void mistakes_are_refused_before_anything_is_written(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"--maximize", "lops", "Did you mean \"loops\""},
        {"--minimize", "plot", "is text"},
        {"--maximize", "templates.hedge-maez", "Did you mean \"hedge-maze\""},
        {"--where", "plot = hiest", "Did you mean \"heist\""},
        {"--where", "loops = many", "is a number"},
        {"--where", "gates >= 5 or regions = 2", "holds regions fixed"},
        {"--minimize", "map_scenes", "--scenes 7 holds map_scenes fixed"},
        {"--where", "fitness > 1", "no column \"fitness\""},
        {"--fitness", "jq . | tail", "no shell runs"},
        {"--fitness", "'jq", "not closed"}};
    const char *folder = test_join(test_folder(), "run");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        is_refused(test_run("search", TINY, cases[i][0], cases[i][1], "-o", folder), cases[i][2]);
    is_refused(test_run("search", "--size", "small", PLAIN, "--where", "map_scenes > 30", "-o", folder),
               "from 7 to 30");
    assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
}

static void the_frozen_search_opens_whole(void **state) {
    (void)state;
    const char *folder = test_source_path("tests/frozen/search-1");
    cw_error error;
    g_auto(cw_buffer) text = {0};
    assert_ok(cw_search_read(folder, &text, &error), error);
    const json_t *results = read_json(folder, "results.json"), *elites = json_object_get(results, "elites");
    assert_true(json_equal(parse((char *)text.data), results));
    const char *stored = pool_printf(test_memory(), "%s/tried/%d/blueprint.json", folder,
                                     (int)number_in(json_array_get(elites, 0), "game"));
    succeeds(test_run("plan", "--blueprint", stored));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_elites_are_proved_and_the_best_is_a_game),
        cmocka_unit_test(a_game_that_is_not_kept_is_not_proved),
        cmocka_unit_test(a_kill_threads_and_mpirun_change_no_byte),
        cmocka_unit_test(gnu_parallel_gives_the_same_folder),
        cmocka_unit_test(it_reaches_what_no_seed_gives_and_stops_there),
        cmocka_unit_test(a_goal_out_of_reach_names_the_nearest_game),
        cmocka_unit_test(the_proof_the_players_and_the_playtest_give_metrics_too),
        cmocka_unit_test(a_command_scores_the_games),
        cmocka_unit_test(a_mended_command_runs_and_a_fitness_that_rejects_all_is_named),
        cmocka_unit_test(no_setting_is_dropped_in_silence),
        cmocka_unit_test(summarize_lists_every_game_that_was_tried),
        cmocka_unit_test(a_function_scores_the_games_and_may_stop_the_search),
        cmocka_unit_test(mistakes_are_refused_before_anything_is_written),
        cmocka_unit_test(the_frozen_search_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
