#include "base/pngfile.h"
#include "check/codes.h"
#include "support/projects.h"
#include "support/test.h"

#include <string.h>

#define BROKEN_WAY_BACK "'scenes/1/triggers/0/script/0/args/sceneId': 'gone'"

static const char *edited(const char *version, const char *edits) {
    return test_write(projects_copy(), "edited.gbsproj", projects_edited_text(version, edits));
}

static json_t *parsed(TestResult result) {
    cw_error error;
    json_t *report = jsonfile_parse(result.out, strlen(result.out), "report", &error);
    assert_ok(report, error);
    return report;
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void a_sound_game_is_proved_and_its_witness_wins(void **state) {
    (void)state;
    const char *routes = test_join(test_folder(), "routes");
    TestResult result =
        test_run("check", projects_path("1.2"), "--goal", "yard", "--all", "--witnesses", routes);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "\nproved: ");
    assert_contains(test_read_text(test_join(routes, "solution.txt")), "Hall");
    const char *reached = test_join(test_folder(), "state.json");
    test_run("run", projects_path("1.2"), "--inputs", test_join(routes, "solution.inputs"), "--state",
             reached);
    assert_contains(test_read_text(reached), "\"yard\"");
}

static void json_has_the_verdict_findings_and_unreachable_scenes(void **state) {
    (void)state;
    static const char *const versions[] = {"1.2", "3.2"};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        const char *path = edited(versions[i], "{'scenes/0/triggers/0/script/0/args/sceneId': 'gone'}");
        TestResult result = test_run("check", path, "--goal", "Yard", "--json");
        assert_int_equal(result.status, 1);
        g_autoptr(json_t) report = parsed(result);
        const json_t *first = json_array_get(json_object_get(report, "findings"), 0);
        assert_string_equal(text_at(report, "verdict"), "refuted");
        assert_string_equal(text_at(first, "code"), "broken-link");
        assert_string_equal(text_at(first, "severity"), "error");
        assert_string_equal(text_at(first, "scene"), "hall");
        assert_contains(text_at(first, "message"), "trigger \"Door\"");
        assert_contains(result.out, "goal-unreachable");
        assert_string_equal(json_string_value(json_array_get(json_object_get(report, "unreachable"), 0)),
                            "yard");
    }
}

static void later_formats_are_linted_but_not_proved(void **state) {
    (void)state;
    TestResult result = test_run("check", projects_path("4.2"), "--goal", "Yard");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "unknown: Only 1.x projects can be proved");
}

static void a_plugins_event_makes_the_verdict_unknown_until_it_is_silenced(void **state) {
    (void)state;
    const char *path = edited("1.2", "{'scenes/0/script/+': {'command': 'EVENT_TELEPORT', 'args': {}}}");
    assert_contains(test_run("check", path, "--goal", "Yard").out, "\nunknown: A plugin's event");
    assert_contains(test_run("check", path, "--goal", "Yard", "--ignore", "unknown-event").out, "proved: ");
}

static void codes_are_silenced_by_option_or_by_notes(void **state) {
    (void)state;
    const char *broken = edited("3.2", "{" BROKEN_WAY_BACK "}");
    assert_int_equal(test_run("check", broken).status, 1);
    TestResult result = test_run("check", broken, "--ignore", "text-overflow,Broken_Link");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "1 silenced");
    result = test_run("check", broken, "--ignore", "broken-lnk");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "did you mean \"broken-link\"");
    assert_int_equal(
        test_run("check", edited("3.2", "{" BROKEN_WAY_BACK
                                        ", 'scenes/1/notes': 'Later.\\nCartwright-ignore: broken-link'}"))
            .status,
        0);
    assert_int_equal(test_run("check", edited("3.2", "{" BROKEN_WAY_BACK
                                                     ", 'scenes/0/notes': 'cartwright-ignore: broken-link'}"))
                         .status,
                     1);
}

static void three_unlinked_scenes_are_one_finding_unless_one_is_silenced(void **state) {
    (void)state;
    static const char spare[] =
        "{'scenes/0/triggers': [], 'scenes/+': {'id': 'a', 'name': 'Attic', 'backgroundId': 'hall'}, "
        "'scenes/+ ': {'id': 'b', 'name': 'Barn', 'backgroundId': 'hall', 'notes': '%s'}}";
    TestResult result = test_run("check", edited("3.2", pool_printf(test_memory(), spare, "")));
    assert_contains(result.out, "leads to 3 scenes: \"Yard\", \"Attic\", \"Barn\".");
    assert_contains(result.out, "0 errors, 1 warning\n");
    result = test_run(
        "check", edited("3.2", pool_printf(test_memory(), spare, "cartwright-ignore: unreachable-scene")));
    assert_contains(result.out, "0 errors, 2 warnings, 1 silenced");
}

static void one_lost_sprite_or_one_slip_in_a_prefab_is_one_finding(void **state) {
    (void)state;
    TestResult result = test_run(
        "check",
        edited("3.2", "{'scenes/0/actors/0/spriteSheetId': 'gone', 'scenes/1/actors': ["
                      "{'spriteSheetId': 'gone'}, {'spriteSheetId': 'gone'}, {'spriteSheetId': 'other'}, "
                      "{'spriteSheetId': 'gone', 'notes': 'cartwright-ignore: missing-reference'}]}"));
    assert_contains(result.out, "The same holds for 2 more, in \"Yard\".");
    assert_contains(result.out, "2 errors, 0 warnings, 1 silenced");
    result = test_run(
        "check", edited("3.2", "{'_version': '4.1.0', 'actorPrefabs': [{'id': 'p', 'spriteSheetId': 'cat', "
                               "'startScript': [{'id': 'e', 'command': 'EVENT_CALL_CUSTOM_EVENT'}]}], "
                               "'scenes/1/actors': [{'id': 'a', 'prefabId': 'p', 'y': 4}, {'id': 'b', "
                               "'prefabId': 'p', 'y': 14}]}"));
    assert_contains(result.out, "The same holds for 1 more");
    assert_contains(result.out, "0 errors, 1 warning\n");
}

static void a_goal_behind_walls_is_refuted_without_a_proof_unless_the_engine_is_the_makers(void **state) {
    (void)state;
    const char *path = edited("3.2", "{'scenes/0/triggers/0/y': 0}");
    TestResult result = test_run("check", path, "--goal", "Yard");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "refuted: Walls or conditions");
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(test_join(folder, "assets/engine"), 0700), 0);
    test_write(folder, "assets/engine/topdown.c", "");
    assert_contains(test_run("check", path, "--goal", "Yard").out, "0 errors, 0 warnings");
}

static void sarif_names_the_file_that_holds_each_finding(void **state) {
    (void)state;
    const char *folder = test_join(projects_copy(), "4.2"), *path = test_join(test_folder(), "out.sarif");
    test_write(folder, "project/a b:é.gbsres",
               "{\"_resourceType\": \"script\", \"id\": \"s\", \"name\": \"[x]\", \"script\": [{\"command\": "
               "\"EVENT_WAIT\"}]}");
    assert_int_equal(test_run("check", folder, "--sarif", path).status, 0);
    g_autoptr(json_t) log = jsonfile_read(path, MEBIBYTE, NULL);
    const char *version = NULL, *code = NULL, *level = NULL, *text = NULL, *uri = NULL;
    assert_int_equal(json_unpack(log, "{s:s,s:[{s:[{s:s,s:s,s:{s:s},s:[{s:{s:{s:s}}}]}!]}]}", "version",
                                 &version, "runs", "results", "ruleId", &code, "level", &level, "message",
                                 "text", &text, "locations", "physicalLocation", "artifactLocation", "uri",
                                 &uri),
                     0);
    assert_string_equal(version, "2.1.0");
    assert_string_equal(code, "unused-script");
    assert_string_equal(level, "warning");
    assert_contains(text, "custom script \"\\[x\\]\": No scene calls it.");
    assert_true(g_str_has_prefix(uri, "file:///") &&
                g_str_has_suffix(uri, "/4.2/project/a%20b%3A%C3%A9.gbsres"));
}

static int line_in_sarif(const char *event_id) {
    static const char project[] =
        "{\"_version\": \"3.2.0\", \"scenes\": [\r\n{\"id\": \"hall\", \"script\": [\r\n"
        "{\"id\": \"wait\", \"command\": \"EVENT_WAIT\"},\r\n{\"id\" : \"%s\", \"command\": "
        "\"EVENT_SWITCH_SCENE\"}]}]}";
    const char *folder = test_folder(), *path = test_join(folder, "lines.sarif");
    test_run("check", test_write(folder, "lines.gbsproj", pool_printf(test_memory(), project, event_id)),
             "--sarif", path, "--ignore", "missing-reference");
    g_autoptr(json_t) log = jsonfile_read(path, MEBIBYTE, NULL);
    int line = 0;
    assert_int_equal(json_unpack(log, "{s:[{s:[{s:[{s:{s:{s:i}}}]}!]}]}", "runs", "results", "locations",
                                 "physicalLocation", "region", "startLine", &line),
                     0);
    return line;
}

static void sarif_gives_the_line_of_the_event_or_else_of_its_owner(void **state) {
    (void)state;
    assert_int_equal(line_in_sarif("link"), 4);
    assert_int_equal(line_in_sarif("wait"), 2);
}

static void the_manual_describes_every_code(void **state) {
    (void)state;
    const char *manual = test_read_text(test_source_path("docs/check.md"));
    for (const CheckCode *code = CHECK_CODES; code->name; code++)
        assert_contains(manual, pool_printf(test_memory(), "`%s`", code->name));
}

static int count_error_pixels(const char *project) {
    const char *path = test_join(test_folder(), "map.png");
    test_run("check", project, "--map", path);
    Image map;
    assert_true(pngfile_read(test_memory(), path, &map, NULL));
    assert_true(map.width > 2 * 160 && map.height > 144);
    int count = 0;
    for (int i = 0; i < map.width * map.height; i++)
        count += image_get(&map, i % map.width, i / map.width) == 0xFF6161;
    return count;
}

static void the_map_marks_faults(void **state) {
    (void)state;
    assert_int_equal(count_error_pixels(projects_path("3.2")), 0);
    assert_true(count_error_pixels(edited("3.2", "{" BROKEN_WAY_BACK "}")) > 2 * (160 + 144));
}

static void a_softlock_is_marked_and_its_witness_walks_into_it(void **state) {
    (void)state;
    const char *path = edited("1.2", "{'scenes/0/actors/0/script': [{'command': 'EVENT_ACTOR_SET_POSITION', "
                                     "'args': {'actorId': 'player', 'x': 5, 'y': 0}}]}");
    const char *routes = test_join(test_folder(), "routes"),
               *reached = test_join(test_folder(), "state.json");
    TestResult result = test_run("check", path, "--goal", "Yard", "--witnesses", routes);
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "error softlock: scene \"Hall\", actor \"Cat\"");
    assert_contains(test_read_text(test_join(routes, "softlock-1.txt")), "Talk to \"Cat\"");
    test_run("run", path, "--inputs", test_join(routes, "softlock-1.inputs"), "--state", reached);
    assert_contains(test_read_text(reached), "\"y\": 0");
    assert_true(count_error_pixels(path) > 2 * (160 + 144));
}

static void an_unknown_goal_is_bad_usage(void **state) {
    (void)state;
    TestResult result = test_run("check", projects_path("1.2"), "--goal", "Yrad");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "Yard");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_game_is_proved_and_its_witness_wins),
        cmocka_unit_test(json_has_the_verdict_findings_and_unreachable_scenes),
        cmocka_unit_test(later_formats_are_linted_but_not_proved),
        cmocka_unit_test(a_plugins_event_makes_the_verdict_unknown_until_it_is_silenced),
        cmocka_unit_test(a_softlock_is_marked_and_its_witness_walks_into_it),
        cmocka_unit_test(codes_are_silenced_by_option_or_by_notes),
        cmocka_unit_test(three_unlinked_scenes_are_one_finding_unless_one_is_silenced),
        cmocka_unit_test(a_goal_behind_walls_is_refuted_without_a_proof_unless_the_engine_is_the_makers),
        cmocka_unit_test(sarif_names_the_file_that_holds_each_finding),
        cmocka_unit_test(sarif_gives_the_line_of_the_event_or_else_of_its_owner),
        cmocka_unit_test(one_lost_sprite_or_one_slip_in_a_prefab_is_one_finding),
        cmocka_unit_test(the_manual_describes_every_code),
        cmocka_unit_test(the_map_marks_faults),
        cmocka_unit_test(an_unknown_goal_is_bad_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
