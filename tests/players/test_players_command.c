/* `players`, and what `playtest`, `batch` and `summarize` make of the simulated players. */
#include "players/section.h"
#include "support/test.h"

#define TINY "--scenes", "8", "--gates", "1"

static const char *game(void) {
    static const char *folder;
    if (!folder) {
        folder = test_join(test_folder(), "game");
        assert_int_equal(
            test_run("generate", TINY, "--no-pictures", "--title", "=<b>Quest", "-o", folder).status, 0);
    }
    return folder;
}

static const char *new_folder(void) {
    return test_join(test_folder(), "out");
}

static json_t *read_json(const char *folder, const char *name) {
    cw_error error;
    json_t *root = jsonfile_read(test_join(folder, name), MEBIBYTE, &error);
    assert_ok(root, error);
    return pool_adopt(test_memory(), root, (GDestroyNotify)json_delete);
}

static double metric_of(const char *folder, const char *group, const char *metric) {
    const json_t *groups = json_object_get(read_json(folder, PLAYERS_FILE), "groups");
    return json_number_value(json_object_get(json_object_get(groups, group), metric));
}

static void is_refused(TestResult result, const char *why) {
    assert_int_equal(result.status, 2);
    assert_contains(result.err, why);
}

static void the_playtest_report_has_the_curves_and_the_caveat(void **state) {
    (void)state;
    const char *report = new_folder(), *plain = new_folder();
    test_run("playtest", game(), "--frames", "1", "--cells", "none", "--no-videos", "-o", report);
    const char *page = test_read_text(test_join(report, "report.html"));
    assert_contains(page, "no person has validated them");
    assert_contains(page, "by simulated players</a>");
    assert_contains(page, "<h4>Battles and bosses</h4><div class=\"dots\"><p><b>");
    assert_contains(page, "<circle class=\"forgetful\"");
    assert_contains(page, "class=\"longest\"");
    assert_null(strstr(page, "do not play alike"));
    assert_null(strstr(page, "<b>Quest"));
    assert_true(metric_of(report, "models", "won") == 1);

    test_run("playtest", game(), "--frames", "1", "--cells", "none", "--no-videos", "--no-players", "-o",
             plain);
    assert_null(strstr(test_read_text(test_join(plain, "report.html")), "simulated players"));
}

static void a_recording_gives_the_same_metrics_and_summarize_compares(void **state) {
    (void)state;
    const char *study = new_folder(), *page = test_join(test_folder(), "compared.html");
    TestResult result =
        test_run("players", test_join(game(), "game.gb"), test_join(game(), "solution.inputs"), "-o", study);
    assert_string_equal(result.err, "");
    assert_contains(result.out, "no person has validated them");
    double route = json_number_value(json_object_get(read_json(game(), "game.json"), "route_seconds"));
    assert_float_equal(metric_of(study, "people", "newcomer_seconds"), route, 3);
    assert_true(metric_of(study, "people", "battle_seconds") > 1);
    assert_true(metric_of(study, "people", "battle_seconds") < metric_of(study, "models", "battle_seconds"));
    assert_true(metric_of(study, "people", "defeats") == 0);

    result = test_run("summarize", study, "--html", page);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, ",'=<b>Quest,1,challenge_seconds,last-battle,battle,");
    assert_contains(result.err, "The time to win each game: Over 1 pair, people took 0.");
    assert_contains(test_read_text(page), "=&lt;b&gt;Quest");
    is_refused(test_run("summarize", study, game()), "has no players.json");
    is_refused(test_run("summarize", study, "--where", "gates > 1"), "--where is for batches");

    const char *batch = new_folder();
    assert_int_equal(
        test_run("batch", "--seeds", "1", TINY, "--title", "=<b>Quest", "--players", "-o", batch).status, 0);
    const json_t *row = read_json(batch, "shard-1-of-1.jsonl");
    for (const char *const *name = STUDY_ROW_METRICS; *name; name++)
        assert_non_null(json_object_get(row, *name));
    assert_true(json_number_value(json_object_get(row, "model_newcomer_seconds")) ==
                metric_of(study, "models", "newcomer_seconds"));
    assert_true(json_number_value(json_object_get(row, "model_lull_seconds")) ==
                metric_of(study, "models", "lull_seconds"));
    assert_true(json_number_value(json_object_get(row, "model_rusher_seconds")) ==
                metric_of(study, "rusher", "newcomer_seconds"));
    const char *report = test_join(test_folder(), "batch.html");
    assert_contains(test_run("summarize", batch, "--where", "model_won = 1", "--html", report).out,
                    "model_hints");
    assert_contains(test_read_text(report), "--players");
    assert_contains(test_read_text(report), "No person has validated them");
    is_refused(test_run("batch", "--seeds", "1..2", TINY, "--title", "=<b>Quest", "-o", batch),
               "\"players\"");
}

/* Its one recording is the proof's solution. */
static void the_frozen_study_is_compared_exactly(void **state) {
    (void)state;
    TestResult result = test_run("summarize", test_source_path("tests/frozen/players-1"));
    assert_int_equal(result.status, 0);
    assert_contains(result.out, ",Right as Rain,1,challenge_seconds,dungeon-1-boss,boss,63.83,35.91,0.56\n");
    assert_contains(result.err, "Over 7 pairs, people took 0.22 times as long");
    assert_contains(result.err, "The rank correlation is 0.43.");
}

static void other_games_get_time_and_pacing_but_no_difficulty(void **state) {
    (void)state;
    const char *project = test_source_path("tests/fixtures/visit"), *study = new_folder();
    TestResult result = test_run("players", project, "--goal", "hall", "-o", study);
    assert_contains(result.out, "5 plays, 5 won");
    assert_int_equal(json_array_size(json_object_get(read_json(study, PLAYERS_FILE), "challenges")), 0);
    assert_contains(test_read_text(test_join(study, "report.html")), "rated only in a generated game");
    assert_contains(test_run("summarize", study).err, "No game here was played by both");
    assert_contains(test_run("players", project, "-o", new_folder()).err, "the game has no goal");
}

static void a_rom_without_its_blueprint_takes_only_recordings(void **state) {
    (void)state;
    const char *folder = test_folder(), *rom = test_join(folder, "game.gb");
    const cw_buffer *bytes = test_read(test_join(game(), "game.gb"));
    assert_true(file_write(rom, bytes->data, bytes->size, NULL));
    is_refused(test_run("players", rom, "-o", new_folder()), "the models did not play");
    test_write(folder, "blueprint.json", "{\"settings\": {\"scenes\": 8, \"gates\": 1}}");
    TestResult result =
        test_run("players", rom, test_write(folder, "left.inputs", "600 -\n"), "-o", new_folder());
    assert_contains(result.err, "blueprint.json does not give this game");
    assert_contains(result.err, "left.inputs does not reach the goal");
    assert_contains(result.out, "1 play, 0 won");
}

static void bad_files_are_named(void **state) {
    (void)state;
    const char *folder = test_folder(), *project = test_source_path("tests/fixtures/visit");
    is_refused(
        test_run("players", project, test_write(folder, "a.inputs", "# nothing\n"), "-o", new_folder()),
        "a.inputs: has no steps");
    is_refused(test_run("players", project, test_write(folder, "b.inputs", "4 jump\n"), "-o", new_folder()),
               "b.inputs:1");
    is_refused(test_run("players", project,
                        test_write(folder, "c.inputs", "1000000 -\n1000000 a\n1000000 -\n"), "-o",
                        new_folder()),
               "12 hours");
    test_write(folder, PLAYERS_FILE, "{\"format\": 2}");
    is_refused(test_run("summarize", folder), "\"format\" is not 1");
    test_write(folder, PLAYERS_FILE,
               "{\"format\": 1, \"title\": \"\", \"challenges\": [], \"groups\": {\"models\": {\"won\": "
               "\"all\"}, \"people\": {\"plays\": 0}}}");
    is_refused(test_run("summarize", folder), "won must be null or a number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_playtest_report_has_the_curves_and_the_caveat),
        cmocka_unit_test(a_recording_gives_the_same_metrics_and_summarize_compares),
        cmocka_unit_test(the_frozen_study_is_compared_exactly),
        cmocka_unit_test(other_games_get_time_and_pacing_but_no_difficulty),
        cmocka_unit_test(a_rom_without_its_blueprint_takes_only_recordings),
        cmocka_unit_test(bad_files_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
