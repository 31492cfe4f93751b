#include "cartwright/text.h"
#include "support/test.h"
#include "tracery/tracery.h"

#include <string.h>

static cw_error error;

/* The expansion, or the error's message. */
static const char *expand(const char *json, const char *rule) {
    cw_grammar *grammar = cw_grammar_parse(json, strlen(json), "g.json", &error);
    const char *text = grammar ? cw_grammar_expand(grammar, rule, 1, 0, &error) : NULL;
    text = pool_strdup(test_memory(), text ? text : error.message);
    cw_grammar_free(grammar);
    return text;
}

static void equals_the_reference(void **state) {
    (void)state;
    test_need_shared();
    g_autoptr(json_t) cases = jsonfile_read(test_shared_path("tracery/cases.json"), MEBIBYTE, &error);
    assert_true(json_array_size(cases) > 100);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *one = json_array_get(cases, i);
        g_auto(cw_buffer) grammar = jsonfile_format(json_object_get(one, "grammar"), 0);
        assert_string_equal(
            expand((const char *)grammar.data, json_string_value(json_object_get(one, "start"))),
            json_string_value(json_object_get(one, "expected")));
    }
}

static void has_none_of_the_reference_bugs(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"[v:play]#v.ed#", "played"},
        {"[v:the miller's café noël]#v.capitalizeAll#", "The Miller's Café Noël"},
        {"[v:box]#v.firstS#", "boxes"},
        {"[v:POP]fine", "fine"},
        {"[v:at 10:30]#v#", "at 10:30"},
        {"[v:a.b][w:#v.replace(.,-)#]#w#", "a-b"},
        {"[v:one\\, two \\#3 \\#4]#v#", "one, two #3 #4"},
        {"[v:ab]#v.replace(,-)#", "-a-b-"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(expand("{}", cases[i][0]), cases[i][1]);
}

static void names_mistakes(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"{\"a\": [\"x\", \"#b\"]}", "g.json: \"a\", alternative 2: a # is not closed"},
        {"{\"a\": \"[x:1\"}", "g.json: \"a\": a [ is not closed"},
        {"{\"a\": \"x]\"}", "a ] has no ["},
        {"{\"a\": [3]}", "expected text"},
        {"[]", "a grammar is a JSON object"},
        {"{\"a\": \n[", "g.json:2:"},
        {"{\"a\": \"#a#\"}", "\"a\" recurses without end"},
        {"{\"a\": \"[#a#]\"}", "\"a\" recurses without end"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(expand(cases[i][0], "#a#"), cases[i][1]);
}

static void stops_explosions(void **state) {
    (void)state;
    /* Each level doubles: the text, the work with no text, a pushed value, and a replacement. */
    const char *levels[][2] = {
        {"#N##N#", "boom"}, {"#N##N#", ""}, {"[x:#x##x#]#N#", ""}, {"#N.replace(o,oo)#", "o"}};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        g_autoptr(GString) json = g_string_new("{\"x\": \"x\", ");
        for (int level = 0; level < 60; level++) {
            g_string_append_printf(json, "\"%d\": \"%s\", ", level, levels[i][0]);
            g_string_replace(json, "N", pool_printf(test_memory(), "%d", level + 1), 0);
        }
        g_string_append_printf(json, "\"60\": \"%s\"}", levels[i][1]);
        assert_contains(expand(json->str, "#0#"), "the grammar explodes");
    }
}

static void deals_without_repeats_and_keeps_facts_literal(void **state) {
    (void)state;
    g_autoptr(Tracery) grammar = tracery_new((TraceryOptions){.deal = true, .strict = true});
    g_autoptr(json_t) symbols = json_pack("{s:[sss]}", "x", "1", "2", "4");
    assert_ok(tracery_add(grammar, symbols, "g", &error), error);
    Rng stream = rng_stream(1, "test");
    char last = 0;
    for (int round = 0; round < 50; round++) {
        const char *dealt = tracery_expand(grammar, "#x##x##x#[x:gone]", &stream, test_memory(), &error);
        assert_int_equal((dealt[0] | dealt[1] | dealt[2]) & 7, 7);
        assert_int_not_equal(dealt[0], last);
        last = dealt[2];
    }
    tracery_push(grammar, "name", "#x# [a:b] \\");
    assert_string_equal(tracery_expand(grammar, "[n:#name#]#n#", &stream, test_memory(), &error),
                        "#x# [a:b] \\");
    tracery_pop(grammar, "name");
    assert_null(tracery_expand(grammar, "#name#", &stream, test_memory(), &error));
}

static void the_command_repeats_by_seed(void **state) {
    (void)state;
    const char *path =
        test_write(test_folder(), "g.json", "\xEF\xBB\xBF{\"origin\": \"[d:0,1,2,3]#d##d##d##d#\"}\r\n");
    TestResult first = test_run("text", path, "--seed", "5", "--count", "8");
    assert_int_equal(first.status, 0);
    assert_int_equal(strlen(first.out), 8 * 5);
    assert_string_equal(first.out, test_run("text", path, "--count=8", "--seed=5").out);
    assert_string_not_equal(first.out, test_run("text", path, "--count", "8").out);
    assert_int_equal(test_run("text", path, "--start", "#oops").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_reference),
        cmocka_unit_test(has_none_of_the_reference_bugs),
        cmocka_unit_test(names_mistakes),
        cmocka_unit_test(stops_explosions),
        cmocka_unit_test(deals_without_repeats_and_keeps_facts_literal),
        cmocka_unit_test(the_command_repeats_by_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
