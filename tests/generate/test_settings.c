/* Settings, their file and the generate command, as a user meets them. */
#include "base/json.h"
#include "generate/settings/settings.h"
#include "support/test.h"

static json_t *read_metrics(const char *folder) {
    return jsonfile_read(test_join(folder, "game.json"), MEBIBYTE, NULL);
}

static json_int_t count_of(const json_t *metrics, const char *name) {
    assert_true(json_is_integer(json_object_get(metrics, name)));
    return json_integer_value(json_object_get(metrics, name));
}

static const char *text_of(const json_t *metrics, const char *name) {
    return json_string_value(json_object_get(metrics, name));
}

static void the_frozen_file_gives_what_it_asks_for(void **state) {
    (void)state;
    const char *folder = test_folder();
    TestResult result =
        test_run("generate", "--settings", test_source_path("tests/frozen/settings-1.json"), "-o", folder);
    assert_int_equal(result.status, 0);
    g_autoptr(json_t) metrics = read_metrics(folder);
    assert_string_equal(text_of(metrics, "title"), "Zoë's Quest");
    assert_string_equal(text_of(metrics, "region_order"), "town,forest");
    assert_string_equal(text_of(metrics, "quest_shape"), "hub");
    assert_int_equal(count_of(metrics, "map_scenes"), 20);
    assert_int_equal(count_of(metrics, "gates"), 3);
    assert_int_equal(count_of(metrics, "battles"), 1);
    assert_in_range(count_of(metrics, "route_scenes"), 15, count_of(metrics, "scenes"));
    static const char *const files[] = {"game.gbsproj", "game.gb",         "game.sym",
                                        "game.html",    "solution.inputs", "map.png",
                                        "cover.png",    "spoiler.md",      "assets/ui/ascii.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_true(test_read(test_join(folder, files[i]))->size > 0);
}

static void typed_options_win_over_the_file(void **state) {
    (void)state;
    const char *folder = test_folder();
    TestResult result = test_run("generate", "--gates", "4", "--region", "forest,town", "--puzzles", "none",
                                 "--no-proof", "--no-pictures", "--scenes", "30", "--settings",
                                 test_source_path("tests/frozen/settings-1.json"), "-o", folder);
    assert_int_equal(result.status, 0);
    g_autoptr(json_t) metrics = read_metrics(folder);
    assert_int_equal(count_of(metrics, "gates"), 4);
    assert_int_equal(count_of(metrics, "puzzles"), 0);
    assert_string_equal(text_of(metrics, "region_order"), "forest,town");
    assert_true(json_is_null(json_object_get(metrics, "verdict")));
    assert_false(g_file_test(test_join(folder, "map.png"), G_FILE_TEST_EXISTS));
}

static void an_edited_game_is_not_overwritten(void **state) {
    (void)state;
    const char *folder = test_folder();
    assert_int_equal(
        test_run("generate", "--size", "small", "--no-proof", "--no-pictures", "-o", folder).status, 0);
    const char *edited = test_write(folder, "game.gbsproj", "my work");
    assert_int_equal(test_run("generate", "--size", "small", "-o", folder).status, 2);
    assert_string_equal(test_read_text(edited), "my work");
}

static const char *formatted(const char *file) {
    cw_error error;
    g_autoptr(cw_settings) settings = cw_settings_new();
    assert_ok(cw_settings_parse(settings, file, strlen(file), "s.json", &error), error);
    g_auto(cw_buffer) text = cw_settings_format(settings);
    return pool_strndup(test_memory(), (const char *)text.data, text.size);
}

static void files_as_people_type_them_read_alike(void **state) {
    (void)state;
    const char *clean = formatted("{\"size\": \"small\", \"gates\": 3, \"puzzles\": 50, \"region\": "
                                  "[\"town\", \"forest\"], \"packs-only\": false}");
    assert_string_equal(formatted(clean), clean);
    assert_string_equal(
        formatted("\xEF\xBB\xBF{\r\n\"Size\": \" Small \", \"GATES\": \"3\", \"puzzles\": \"50 %\",\r\n"
                  "\"regions\": \"town, forest\", \"packs_only\": \"False\", \"title\": null}\r\n"),
        clean);
    assert_string_equal(formatted("{\"regions\": [\"town\", \"forest\"], \"puzzles\": \"few\", \"gates\": "
                                  "3.0, \"packs-only\": false, \"size\": \"small\"}"),
                        clean);
}

static void pack_paths_start_at_the_file(void **state) {
    (void)state;
    const char *folder = test_folder();
    g_autoptr(cw_settings) settings = cw_settings_new();
    assert_true(
        cw_settings_read(settings, test_write(folder, "s.json", "{\"packs\": [\"art\", \"/art\"]}"), NULL));
    assert_string_equal(settings->packs.items[0], test_join(folder, "art"));
    assert_string_equal(settings->packs.items[1], "/art");
}

static void a_refusal_names_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[]", "settings are an object"},
        {"{\"format\": 2}", "only format 1"},
        {"{\"seed\": 2}", "--seed"},
        {"{\"gate\": 2}", "did you mean gates?"},
        {"{\"gates\": 2.5}", "from 1 to 10, not \"2.5\""},
        {"{\"gates\": [2]}", "gates does not take this list"},
        {"{\"size\": \"huge\"}", "one of small, medium, large"},
        {"{\"title\": \" \"}", "title takes 1 to 60 characters"},
        {"{\"region\": \"moon\"}", "no region \"moon\"; there are"},
        {"{\"region\": \"town,Town\"}", "named twice"},
        {"{\"region\": \"town,forest\", \"regions\": 1}", "regions is 1, but 2 are named"},
        {"{\"regions\": 11}", "regions is 11, but the packs have only"},
        {"{\"regions\": 4, \"gates\": 2}", "4 regions need at least 3 gates, but gates is 2"},
        {"{\"shape\": \"fork\", \"gates\": 3}", "a fork needs at least 4 gates, but gates is 3"},
        {"{\"size\": \"small\", \"gates\": 6}", "a game with 6 gates needs at least"},
        {"{\"size\": \"small\", \"shape\": \"hub\", \"regions\": 3}", "a hub with 3 regions needs at least"},
        {"{\"size\": \"small\", \"regions\": 5}", "scenes on the map, but size small has at most"},
        {"{\"shape\": \"fork\", \"regions\": 5, \"gates\": 4}", "5 regions in a fork need at least 5 gates"},
        {"{\"scenes\": 6}", "scenes is a whole number from 7 to 400"},
        {"{\"scenes\": 401}", "scenes is a whole number from 7 to 400"},
        {"{\"regions\": 99}", "regions is 99, but the packs have only"},
        {"{\"packs-only\": true}", "needs at least one pack"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cw_error error = {0};
        g_autoptr(cw_settings) settings = cw_settings_new();
        if (cw_settings_parse(settings, cases[i][0], strlen(cases[i][0]), "s.json", &error))
            cw_generator_free(cw_generator_new(settings, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frozen_file_gives_what_it_asks_for),
        cmocka_unit_test(typed_options_win_over_the_file),
        cmocka_unit_test(an_edited_game_is_not_overwritten),
        cmocka_unit_test(files_as_people_type_them_read_alike),
        cmocka_unit_test(pack_paths_start_at_the_file),
        cmocka_unit_test(a_refusal_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
