/* Merging rows into a table and a page. */
#include "base/file.h"
#include "support/test.h"

#include <string.h>

#define TERMS "'terms': {'version': '0.0.1', 'settings': {}, 'playtest_frames': 0}"

/* Single quotes stand for double ones. */
static const char *make_batch(const char *head, const char *rows) {
    const char *folder = test_folder();
    test_write(folder, "shard-1-of-1.json",
               g_strdelimit(pool_printf(test_memory(), "{'format': 1, %s}", head), "'", '"'));
    test_write(folder, "shard-1-of-1.jsonl", g_strdelimit(pool_strdup(test_memory(), rows), "'", '"'));
    return folder;
}

static const char *four_games(void) {
    return make_batch(
        TERMS ", 'seeds': [[1, 4]]",
        "{'format':1,'seed':3,'title':'=1+1','loops':5,'linearity':0.5,'templates':{'maze':2},'verdict':'"
        "proved','took_seconds':1}\n"
        "{'format':1,'seed':2,'error':'no villain'}\n"
        "{'format':1,'seed':1,'title':'A, \\'B\\' "
        "<i>','loops':-1,'linearity':0.25,'templates':{'glade':1,'maze':1},'verdict':'proved'}\n"
        "{'format':1,'seed':4,'title':'Moss "
        "Keep','loops':9,'linearity':0.75,'templates':{},'verdict':'unknown'}\n");
}

static void the_table_is_in_seed_order_and_text_stays_text(void **state) {
    (void)state;
    TestResult result = test_run("summarize", four_games());
    assert_string_equal(result.out, "seed,title,loops,linearity,verdict,templates,error\n"
                                    "1,\"A, \"\"B\"\" <i>\",-1,0.25,proved,glade:1 maze:1,\n"
                                    "2,,,,,,no villain\n"
                                    "3,'=1+1,5,0.5,proved,maze:2,\n"
                                    "4,Moss Keep,9,0.75,unknown,,\n");
    assert_string_equal(result.err, "");
}

static const char *seeds_in(const char *table) {
    g_autoptr(GRegex) rest = g_regex_new("^seed.*\n|,.*\n", 0, 0, NULL);
    return pool_adopt(test_memory(), g_regex_replace_literal(rest, table, -1, 0, "", 0, NULL), g_free);
}

static void where_picks_rows(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"loops>=5", "34"},           {" LOOPS > 5 OR linearity < .3 ", "14"},
        {"loops != 5", "124"},        {"seed = 1 or loops > 0 and verdict == Proved", "13"},
        {"title = 'moss keep'", "4"}, {"error ~ villain", "2"},
        {"templates.maze >= 2", "3"}, {"templates.glade = 0, loops <= 5", "3"},
        {"loops > 100", ""}};
    const char *folder = four_games();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(seeds_in(test_run("summarize", folder, "--where", cases[i][0]).out), cases[i][1]);
    assert_string_equal(
        seeds_in(test_run("summarize", folder, "--where", "loops>0", "--where", "seed<4").out), "3");
    static const char *const mistakes[][2] = {
        {"lops > 1", "Did you mean \"loops\""},
        {"loops > many", "needs a number"},
        {"loops > 1 and", "expected a comparison after"},
        {"(loops > 1 or seed = 2) and seed < 9", "brackets are not supported"},
        {"loops => 1", "expected a comparison"}};
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        TestResult result = test_run("summarize", folder, "--where", mistakes[i][0]);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, mistakes[i][1]);
    }
}

static const char *alike_games(void) {
    return make_batch(
        "'terms': {'settings': {'battles': 50, 'puzzles': 70}}, 'seeds': [[1, 3]]",
        "{'format':1,'seed':1,'gates':2,'side_quests':1,'loops':3,'mechanics':'fan,ice','plot':'mine','"
        "templates':{}}\n"
        "{'format':1,'seed':2,'gates':2,'side_quests':2,'loops':3,'mechanics':'fan','plot':'heist'}\n"
        "{'format':1,'seed':3,'gates':2,'side_quests':3,'loops':1,'mechanics':'ice,fan','warnings':'no "
        "room'}\n");
}

static void a_slip_in_a_name_is_told_from_a_name_that_no_game_has(void **state) {
    (void)state;
    static const char *const slips[][2] = {{"templates.hedge-maez > 0", "Did you mean \"hedge-maze\"?"},
                                           {"plot != hiest", "Did you mean \"heist\"?"},
                                           {"mechanics ~ kettel", "Did you mean \"kettle\"?"},
                                           {"loops = few", "loops is a number"}};
    const char *folder = alike_games();
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++)
        assert_contains(test_run("summarize", folder, "--where", slips[i][0]).err, slips[i][1]);
    TestResult none = test_run("summarize", folder, "--where",
                               "plot = Mine and templates.Hedge-Maze > 0 and mechanics ~ ett");
    assert_contains(none.err, "0 of 3 games match");
    assert_null(strstr(none.err, "there is no"));
}

static void the_page_of_a_few_alike_games_does_not_mislead(void **state) {
    (void)state;
    const char *path = test_join(test_folder(), "report.html");
    assert_contains(test_run("summarize", alike_games(), "--html", path).err,
                    "1 of 3 games, first with: no room");
    const char *page = test_read_text(path);
    assert_null(strstr(page, "by gates"));
    assert_contains(page, "<span>fan</span><span>100%");
    assert_contains(page, "<span>ice</span><span>66.7%");
    assert_contains(page, "Optional errands.</span><span>1 to 3; mean 2, sample SD 1<");
    assert_contains(page, "loops 3, tied with seed 2.");
    assert_contains(page, "<th>loops<td>3<td>3<td>1");
    assert_contains(page, "--battles few</span> <span>--puzzles 70");
}

static void missing_seeds_repeats_and_mixed_settings_are_named(void **state) {
    (void)state;
    const char *first = make_batch(TERMS ", 'seeds': [[1, 5], [20, 21]]",
                                   "{'format':1,'seed':2,'a':1}\n{'format':1,'seed':5,'a':1}\n");
    const char *second =
        make_batch(TERMS ", 'seeds': [[4, 7]]", "{'format':1,'seed':5,'a':2}\n{'format':1,'seed':6,'a':1}\n");
    TestResult merged = test_run("summarize", first, second, first);
    assert_string_equal(merged.out, "seed,a\n2,1\n5,1\n6,1\n");
    assert_contains(merged.err, "6 seeds are missing: 1, 3..4, 7, 20..21\n");
    assert_contains(merged.err, "first is used: 5\n");
    const char *small = make_batch("'terms': {'settings': {'size': 'small'}}, 'seeds': [[2, 2]]",
                                   "{'format':1,'seed':2,'a':3}\n");
    TestResult mixed = test_run("summarize", first, small);
    assert_contains(mixed.err, "settings are mixed");
    assert_string_equal(seeds_in(mixed.out), "225");
}

static void files_may_be_saved_any_way_and_damage_is_named(void **state) {
    (void)state;
    const char *head = TERMS ", 'seeds': [[1, 2]]";
    assert_string_equal(
        test_run("summarize",
                 make_batch(head, "\xEF\xBB\xBF{'format':1,'seed':1}\r\n\r\n {'format':1,'seed':2}"))
            .out,
        "seed\n1\n2\n");
    assert_contains(test_run("summarize", make_batch(head, "{'format':1,'seed':1}\n{'form")).err,
                    "1 seed is missing: 2");
    assert_contains(test_run("summarize", make_batch(head, "{'format':1,'seed':1}\n{'form\n")).err,
                    "shard-1-of-1.jsonl:2: ");
    assert_contains(test_run("summarize", make_batch(head, "{'format':2,'seed':1}\n")).err,
                    "newer Cartwright");
    assert_contains(test_run("summarize", test_folder()).err, "not the folder of a batch");
}

static void the_page_has_charts_and_spares_other_files(void **state) {
    (void)state;
    const char *folder = test_folder(), *path = test_join(folder, "report.html");
    assert_int_equal(test_run("summarize", four_games(), "--html", path).status, 0);
    const char *page = test_read_text(path);
    assert_contains(page, "Most branching: A, &quot;B&quot; &lt;i&gt;");
    assert_contains(page, "-1 to 9; mean 4.33");
    assert_contains(page, "<b>2</b><span>failed");
    assert_null(strstr(page, "<i>"));
    assert_int_equal(test_run("summarize", four_games(), "--where", "loops=9", "--html", path).status, 0);
    assert_contains(test_read_text(path), "loops <b>9</b>");
    const char *one_failed =
        make_batch(TERMS ", 'seeds': [[1, 2]]",
                   "{'format':1,'seed':1,'loops':5}\n{'format':1,'seed':2,'error':'no villain'}\n");
    assert_int_equal(test_run("summarize", one_failed, "--html", path).status, 0);
    assert_contains(test_read_text(path), "5 to 5; mean 5");
    test_write(folder, "report.html", "my own page");
    assert_int_equal(test_run("summarize", four_games(), "--html", path).status, 2);
    assert_string_equal(test_read_text(path), "my own page");
}

static void the_page_has_maps_and_the_commands_that_make_its_games(void **state) {
    (void)state;
    const char *folder = test_folder(), *path = test_join(test_folder(), "report.html");
    test_run("batch", "--seeds", "5", "--size", "small", "--scenes", "7", "--region", "caves", "--gates", "1",
             "--title=-Al's $HOME <b>", "--keep", "--players", "--puzzles", "none", "--mechanic", "ice", "-o",
             folder);
    assert_contains(test_run("summarize", folder).err, "for the mechanic \"ice\"");
    file_remove_tree(test_join(folder, "games/5/map.png"));
    test_run("summarize", folder, "--html", path);
    const char *page = test_read_text(path);
    assert_contains(page, "data:image/png;base64,");
    assert_null(strstr(page, "No map"));
    assert_contains(page, pool_printf(test_memory(), "Cartwright %s", cw_version()));
    assert_contains(page, "cartwright batch <span>--seeds 5..5</span> <span>--size small");

    assert_contains(page, "<span>--players</span> <span>--keep</span>");

    const char *start = strstr(page, "cartwright generate");
    g_autoptr(GString) command = g_string_new_len(start, strstr(start, "</pre>") - start);
    static const char *const MARKUP[][2] = {{"<span>", ""}, {"</span>", ""}, {"&apos;", "'"},
                                            {"&#39;", "'"}, {"&lt;", "<"},   {"&gt;", ">"}};
    for (size_t i = 0; i < G_N_ELEMENTS(MARKUP); i++)
        g_string_replace(command, MARKUP[i][0], MARKUP[i][1], 0);
    const char *script = pool_printf(
        test_memory(), "cd \"$1\"; cartwright() { \"$0\" \"$@\"; }; %s; cmp game-5/game.gb games/5/game.gb",
        command->str);
    assert_int_equal(test_spawn((const char *[]){"sh", "-ec", script, test_program(), folder, NULL}).status,
                     0);
}

static void the_page_names_the_failed_seeds(void **state) {
    (void)state;
    const char *path = test_join(test_folder(), "report.html");
    test_run("summarize", four_games(),
             make_batch(TERMS ", 'seeds': [[5, 7]]", "{'format':1,'seed':6,'error':'no villain'}\n"
                                                     "{'format':1,'seed':7,'error':'no villain'}\n"),
             "--html", path);
    const char *page = test_read_text(path);
    assert_contains(page, "<b>Seeds 2, 6..7</b><br>no villain");
    assert_contains(page, "<b>Seed 4</b><br>Not proved; the verdict is unknown");
    assert_contains(page, "Cartwright 0.0.1</b> with the default settings");
    assert_contains(page, "<nav class=\"contents\"><a href=\"#failed\">");
}

static void the_frozen_batch_opens_whole(void **state) {
    (void)state;
    TestResult result = test_run("summarize", test_source_path("tests/frozen/batch-1"));
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, test_read_text(test_source_path("tests/frozen/batch-1.csv")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_is_in_seed_order_and_text_stays_text),
        cmocka_unit_test(where_picks_rows),
        cmocka_unit_test(a_slip_in_a_name_is_told_from_a_name_that_no_game_has),
        cmocka_unit_test(the_page_of_a_few_alike_games_does_not_mislead),
        cmocka_unit_test(missing_seeds_repeats_and_mixed_settings_are_named),
        cmocka_unit_test(files_may_be_saved_any_way_and_damage_is_named),
        cmocka_unit_test(the_page_has_charts_and_spares_other_files),
        cmocka_unit_test(the_page_has_maps_and_the_commands_that_make_its_games),
        cmocka_unit_test(the_page_names_the_failed_seeds),
        cmocka_unit_test(the_frozen_batch_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
