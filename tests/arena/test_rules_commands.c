#include "base/json.h"
#include "support/test.h"

static json_t *parse_json(const char *text) {
    cw_error error;
    json_t *value = jsonfile_parse(text, strlen(text), "output", &error);
    assert_ok(value, error);
    return value;
}

static void assert_is_svg(const char *path, const char *word) {
    const char *text = test_read_text(path);
    g_autoptr(GMarkupParseContext) xml = g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    assert_true(g_str_has_prefix(text, "<svg xmlns="));
    assert_true(g_markup_parse_context_parse(xml, text, -1, NULL) &&
                g_markup_parse_context_end_parse(xml, NULL));
    assert_contains(text, word);
}

static void what_is_learned_can_be_judged(void **state) {
    (void)state;
    const char *folder = test_folder();
    TestResult learned =
        test_run("rules", "learn", test_source_path("tests/frozen/lesson-1.jsonl"), "--explain");
    assert_contains(learned.out, "then punish()  # ");
    assert_contains(learned.out, "% sure; explains 2 of 2; rival ");
    const char *plot = test_join(folder, "verdict.svg");
    TestResult judged =
        test_run("rules", "judge", test_write(folder, "a.rules", learned.out), "--json", "--plot", plot);
    assert_int_equal(judged.status, 0);
    g_autoptr(json_t) verdict = parse_json(judged.out);
    assert_string_equal(json_string_value(json_object_get(verdict, "verdict")), "skill");
    assert_int_equal(json_array_size(json_object_get(verdict, "bots")), 5);
    assert_is_svg(plot, "look-ahead");
}

static void a_verdict_comes_with_words_a_plot_and_advice(void **state) {
    (void)state;
    const char *folder = test_folder();
    const char *rules =
        test_write(folder, "a.rules",
                   "if collision(player, red) then reward()\nif collision(player, blue) then punish()\n"
                   "if collision(red, green) then split(red)\n");
    const char *plot = test_write(folder, "mine.svg", "my drawing");
    TestResult judged = test_run("rules", "judge", rules, "--plot", plot);
    assert_int_equal(judged.status, 2);
    assert_string_equal(test_read_text(plot), "my drawing");
    judged = test_run("rules", "judge", rules, "--plot", plot, "--force");
    assert_true(g_str_has_prefix(judged.out, "runaway\nThe population explodes."));
    assert_contains(judged.out, "#### 40\n");
    assert_contains(judged.out, "Most to blame: if collision(red, green) then split(red)\n");
    assert_is_svg(plot, "things alive");
}

static void what_is_invented_is_judged_skill(void **state) {
    (void)state;
    TestResult invented = test_run("rules", "invent", "--seed", "4");
    assert_string_equal(test_run("rules", "invent", "--seed", "4").out, invented.out);
    assert_true(g_str_has_prefix(
        test_run("rules", "judge", test_write(test_folder(), "a.rules", invented.out)).out, "skill\n"));
}

static void the_critique_writes_its_figures_and_plot(void **state) {
    (void)state;
    const char *folder = test_join(test_folder(), "critique");
    TestResult run = test_run("rules", "critique", "--players", "1", "-o", folder);
    assert_int_equal(run.status, 0);
    assert_string_equal(test_read_text(test_join(folder, "critique.txt")), run.out);
    g_autoptr(json_t) figures = parse_json(test_read_text(test_join(folder, "critique.json")));
    assert_int_equal(json_array_size(json_object_get(figures, "rows")), 4 * 2 * 4);
    assert_is_svg(test_join(folder, "critique.svg"), "deliberate");
}

static void bad_input_is_status_2_with_its_place(void **state) {
    (void)state;
    const char *folder = test_folder();
    const char *bad = test_write(folder, "bad.rules", "\nif breach(red) then kil(red)\n");
    const char *page = test_join(folder, "arena.html");
    const TestResult runs[] = {test_run("rules", "judge", bad), test_run("rules", "invent", "--pin", bad),
                               test_run("rules", "play", bad, "-o", page), test_run("rules", "learn", bad)};
    for (size_t index = 0; index < G_N_ELEMENTS(runs); index++) {
        assert_int_equal(runs[index].status, 2);
        assert_string_equal(runs[index].out, "");
        assert_contains(runs[index].err, "bad.rules:2: ");
    }
    assert_false(g_file_test(page, G_FILE_TEST_EXISTS));
    assert_contains(test_run("rules", "learn", test_write(folder, "empty", ""), "--learner", "papre").err,
                    "\"paper\"?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_learned_can_be_judged),
        cmocka_unit_test(a_verdict_comes_with_words_a_plot_and_advice),
        cmocka_unit_test(what_is_invented_is_judged_skill),
        cmocka_unit_test(the_critique_writes_its_figures_and_plot),
        cmocka_unit_test(bad_input_is_status_2_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
