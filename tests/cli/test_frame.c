#include "support/test.h"

#include <string.h>

static void mistakes_get_a_suggestion(void **state) {
    (void)state;
    const struct {
        TestResult result;
        const char *advice;
    } cases[] = {
        {test_run("txet"), "Did you mean \"text\"?"},
        {test_run("Text"), "Did you mean \"text\"?"},
        {test_run("xyzzy"), "--help"},
        {test_run("text", "g.json", "--sede", "3"), "Did you mean --seed?"},
        {test_run("text", "g.json", "--cuont=3"), "Did you mean --count?"},
        {test_run("text", "g.json", "--seed"), "--seed: missing argument"},
        {test_run("text", "g.json", "--seed", "-1"), "--seed takes a whole number"},
        {test_run("text", "g.json", "--count", "3x"), "not \"3x\""},
        {test_run("text"), "Usage: cartwright text"},
        {test_run("text", "a", "b"), "unexpected argument \"b\""},
        {test_run("plan", "--hero-name", "Mary", "Jane", "Lee", "--seed", "1"),
         "quotes: --hero-name \"Mary Jane Lee\""},
        {test_run("plan", "--hero-name=Mary", "Jane"), "quotes: --hero-name \"Mary Jane\""},
        {test_run("text", "--seed", "1", "--seed", "2"), "--seed takes one value, so \"2\" replaces"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_int_equal(cases[i].result.status, 2);
        assert_string_equal(cases[i].result.out, "");
        assert_contains(cases[i].result.err, cases[i].advice);
    }
}

static void every_command_has_examples_and_a_place_in_the_manual_page(void **state) {
    (void)state;
    const char *manual = test_run("manpage").out;
    g_auto(GStrv) lines = g_strsplit(strstr(test_run("--help").out, "Commands:\n"), "\n", -1);
    int commands = 0;
    for (char **line = lines + 1; **line; line++, commands++) {
        const char *name = g_strstrip(pool_strndup(test_memory(), *line, 19));
        g_auto(GStrv) words = g_strsplit(name, " ", 2);
        TestResult help = words[1] ? test_run(words[0], words[1], "--help") : test_run(words[0], "--help");
        assert_int_equal(help.status, 0);
        assert_contains(help.out, pool_printf(test_memory(), "Examples:\n  cartwright %s", name));
        assert_contains(manual, pool_printf(test_memory(), ".SS\n\\&cartwright %s ", name));
    }
    assert_true(commands >= 3);
}

static const char *complete(const char *words) {
    const char *script = "eval \"$(\"$0\" completion)\"; eval \"COMP_WORDS=(cartwright $1)\";"
                         "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _cartwright; echo -n ${COMPREPLY[*]}";
    return test_spawn((const char *[]){"bash", "-c", script, test_program(), words, NULL}).out;
}

static void bash_completes_commands_and_options(void **state) {
    (void)state;
    assert_string_equal(complete("te"), "text");
    assert_string_equal(complete("text g.json --s"), "--start --seed");
    assert_string_equal(complete("text ''"), "");
}

static void a_full_disk_is_an_error(void **state) {
    (void)state;
    TestResult result =
        test_spawn((const char *[]){"sh", "-c", "\"$0\" manpage >/dev/full", test_program(), NULL});
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "cannot write the output");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_get_a_suggestion),
        cmocka_unit_test(every_command_has_examples_and_a_place_in_the_manual_page),
        cmocka_unit_test(bash_completes_commands_and_options),
        cmocka_unit_test(a_full_disk_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
