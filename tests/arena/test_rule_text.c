#include "arena/rules/parse.h"
#include "support/lessons.h"
#include "support/test.h"

static cw_error error;

static cw_rules *parse(const char *text) {
    return cw_rules_parse(text, strlen(text), "a.rules", &error);
}

static void assert_text(cw_buffer text, const char *expected) {
    assert_string_equal((const char *)text.data, expected);
    assert_int_equal(text.size, strlen(expected));
    cw_buffer_free(&text);
}

static void opens_the_frozen_sample(void **state) {
    (void)state;
    g_autoptr(cw_rules) rules = cw_rules_open(test_source_path("tests/frozen/rules-1.rules"), &error);
    assert_ok(rules, error);
    assert_text(cw_rules_format(rules), "if collision(player, red) then reward()\n"
                                        "if collision(player, red) then teleport(red)\n"
                                        "if collision(player, blue) then punish()\n"
                                        "if breach(green) and collision(red, blue) then attract(blue)\n");
    assert_text(
        cw_rules_describe(rules),
        "When you touch a red thing, it jumps away and you score a point.\n"
        "When you touch a blue thing, you lose a point.\n"
        "When a green thing hits the edge just as a red thing meets a blue thing, blue things chase you.\n");
}

static void every_rule_is_read_back_as_written(void **state) {
    (void)state;
    for (int event = 0; event < ARENA_EVENTS; event++)
        for (int also = 0; also < ARENA_EVENTS; also++)
            for (int index = 0; index < RULE_COMMANDS; index++) {
                ArenaRule rule = rule_make_pair(event, also, rule_commands[index]);
                char text[RULE_TEXT_SIZE];
                TextBuffer out = TEXT_BUFFER_ON(text);
                rule_write(&out, rule);
                assert_true(rule_equal(lessons_rules(text).list[0], rule));
            }
}

static void reads_a_rule_as_people_type_it(void **state) {
    (void)state;
    static const char *const forms[] = {
        "IF COLLISION(PLAYER, RED) THEN REWARD()",
        "if collision(red,agent)then reward()",
        "\t if  collision ( Agent , red )  then  reward ( ) \r\n",
        "\xEF\xBB\xBFif collision(player,\xC2\xA0red) then reward.",
        "\r\r# caf\xC3\xA9\rif collision(player red) then reward(); # why\r",
        "if collision(player, red) then reward()\n\nif collision(red, player) then reward()\n",
        "if collision(player, red) and collision(red, player) then reward()",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(forms); index++) {
        g_autoptr(cw_rules) rules = parse(forms[index]);
        assert_ok(rules, error);
        assert_text(cw_rules_format(rules), "if collision(player, red) then reward()\n");
    }
}

static void a_wrong_rule_gets_its_line_and_a_suggestion(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"if colision(red, blue) then kill(red)", "did you mean \"collision\"?"},
        {"if breach(gren) then kill(red)", "did you mean \"green\"?"},
        {"if breach(gr\xC3\xBCn) then kill(red)", "not \"gr\xC3\xBCn\""},
        {"if breach(agnet) then kill(red)", "did you mean \"agent\"?"},
        {"if breach(red) then teleprot(red)", "did you mean \"teleport\"?"},
        {"if breach(red) than kill(red)", "did you mean \"then\"?"},
        {"if breach(yellow) then kill(red)", "try player, red, green, blue or agent"},
        {"if breach(red) then kill(player)", "try red, green or blue"},
        {"if breach(red) then kill()", "try red, green or blue"},
        {"if breach(red) then reward(red)", "try reward() or punish()"},
        {"if breach(red, blue) then reward()", "as in breach(red)"},
        {"if collision(red) then reward()", "as in collision(player, red)"},
        {"if collision(player, agent) then reward()", "only one player"},
        {"when breach(red) then reward()", "a rule looks like"},
        {"if breach(red) then reward() and kill(red)", "a line of its own"},
        {"if breach(red) and breach(blue) and breach(green) then reward()", "at most two events"},
        {"version 2", "only rules of version 1"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        assert_null(
            parse(pool_printf(test_memory(), "if breach(red) then punish()\r\n\r\n%s", cases[index][0])));
        assert_contains(error.message, "a.rules:3: ");
        assert_contains(error.message, cases[index][1]);
    }
}

static void refuses_what_is_past_its_limits(void **state) {
    (void)state;
    char text[8192];
    TextBuffer out = TEXT_BUFFER_ON(text);
    for (int index = 0; index <= ARENA_MAX_RULES; index++) {
        rule_write(&out, rule_make((uint8_t)(index / RULE_COMMANDS), rule_commands[index % RULE_COMMANDS]));
        text_buffer_print(&out, "\n");
    }
    assert_null(parse(text));
    assert_contains(error.message, ":65: a ruleset holds at most 64 rules");
    g_autofree char *huge = g_strnfill(PARSE_MAX_BYTES + 1, ' ');
    assert_null(parse(huge));
    assert_contains(error.message, "1 MiB");
    assert_null(cw_rules_parse("\xFF\xFEi\0f\0", 6, "a.rules", &error));
    assert_contains(error.message, "UTF-8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opens_the_frozen_sample),
        cmocka_unit_test(every_rule_is_read_back_as_written),
        cmocka_unit_test(reads_a_rule_as_people_type_it),
        cmocka_unit_test(a_wrong_rule_gets_its_line_and_a_suggestion),
        cmocka_unit_test(refuses_what_is_past_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
