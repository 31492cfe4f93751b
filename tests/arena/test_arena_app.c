/* What the arena page does for the player, without the page. */
#include "arena/page/view.h"
#include "support/lessons.h"
#include "support/test.h"

#define RED "if collision(player, red) then reward()\n"
#define EDGE "if breach(blue) then punish()\n"
#define TEXT(text) text, strlen(text)

static App *app;

static const char *shown(void (*view)(TextBuffer *, App *)) {
    static char text[1 << 14];
    TextBuffer out = TEXT_BUFFER_ON(text);
    view(&out, app);
    return text;
}

static void write_rules(TextBuffer *out, App *of) {
    ruleset_write(out, &app_lesson(of)->rules);
}

static void teach_red(uint8_t level) {
    app->session.taught.learner = LEARNER_BAYES;
    app_open(app, 1, level);
    Teacher who = {.meant = lessons_rules(RED),
                   .demonstrations = 8,
                   .seconds = 60,
                   .attention = 1,
                   .reaction = 0.45,
                   .seeks = true};
    Rng dice = rng_stream(1, "red");
    teacher_teach(&who, &app->session, &dice);
    assert_string_equal(shown(write_rules), RED);
}

/* The simplest learner has one rule for a command, so it has to withdraw the first of two. */
static ArenaRule lose_a_law(void) {
    uint16_t seed = 0;
    do {
        assert_true(++seed < 20);
        app_open(app, seed, 1);
        app_act(app, ACT_LEARNER, LEARNER_PAPER);
        Rng dice = rng_stream(seed, "lose");
        Teacher who = teacher_in_turn(&dice);
        teacher_teach(&who, &app->session, &dice);
    } while (!app->session.withdrawn.count);
    return app->session.withdrawn.list[0].rule;
}

static const char *text_of(ArenaRule rule) {
    static char text[RULE_TEXT_SIZE];
    TextBuffer out = TEXT_BUFFER_ON(text);
    rule_write(&out, rule);
    return text;
}

static bool rule_on(ActSort sort, ArenaRule rule) {
    return app_rule_on(app, sort, TEXT(text_of(rule)));
}

static void finish_replay(void) {
    while (app->session.script)
        app_step(app);
}

static void a_withdrawn_law_is_explained_and_can_be_kept_even_in_a_level(void **state) {
    (void)state;
    ArenaRule lost = lose_a_law();
    assert_contains(shown(view_rules), "\"withdrawn\"");
    assert_contains(shown(view_rules), "now explains your commands better");
    assert_true(rule_on(ACT_PIN, lost));
    assert_int_equal(withdrawals_find(&app->session.withdrawn, lost), -1);
    assert_true(app_replay(app));
    finish_replay();
    assert_true(app->session.taught.has_world && ruleset_find(&app->session.taught.rules, lost) >= 0);

    lost = lose_a_law();
    assert_true(app_dismiss(app, TEXT(text_of(lost))));
    assert_false(rule_on(ACT_PIN, lost));
}

static void removing_one_law_never_costs_another(void **state) {
    (void)state;
    int bystanders = 0;
    for (uint16_t seed = 0; seed < 24; seed++) {
        app_open(app, seed, LEVEL_SANDBOX);
        app_act(app, ACT_LEARNER, seed % 3 ? LEARNER_BAYES : LEARNER_TREE);
        Rng dice = rng_stream(seed, "remove");
        Teacher who = teacher_in_turn(&dice);
        teacher_teach(&who, &app->session, &dice);
        const ArenaRules *rules = &app->session.taught.rules;
        ArenaRules before = *rules;
        for (int index = 0; index < before.count; index++) {
            assert_true(rule_on(seed % 2 ? ACT_DELETE : ACT_REFUTE, before.list[index]));
            assert_int_equal(ruleset_find(rules, before.list[index]), -1);
            assert_int_equal(ruleset_shared(rules, &before), before.count - 1);
            assert_true(app_act(app, ACT_UNDO, 0));
            assert_true(ruleset_f1(rules, &before) == 1);
            bystanders += before.count - 1;
        }
    }
    assert_true(bystanders > 24);
}

static void one_undo_takes_back_a_whole_amendment(void **state) {
    (void)state;
    teach_red(LEVEL_SANDBOX);
    assert_true(app_amend(app, TEXT(EDGE "if breach(red) then kill(red)")));
    assert_int_equal(app->session.taught.rules.count, 2);
    assert_true(app_act(app, ACT_UNDO, 0));
    assert_string_equal(shown(write_rules), RED);
}

static void a_replay_still_has_the_lessons_rules(void **state) {
    (void)state;
    teach_red(LEVEL_SANDBOX);
    assert_true(app_replay(app));
    assert_int_equal(app->session.taught.rules.count, 0);
    assert_string_equal(shown(write_rules), RED);
}

static void a_refuted_rule_is_listed_and_can_be_allowed_again(void **state) {
    (void)state;
    teach_red(1);
    assert_true(app_rule_on(app, ACT_REFUTE, TEXT(RED)));
    assert_null(strstr(shown(write_rules), RED));
    assert_contains(shown(view_rules), "\"refuted\"");
    assert_true(app_rule_on(app, ACT_UNPIN, TEXT(RED)));
    assert_string_equal(shown(write_rules), RED);
    assert_null(strstr(shown(view_rules), "\"refuted\""));
}

static void driving_needs_a_law_and_has_a_way_back(void **state) {
    (void)state;
    app_open(app, 1, 1);
    assert_false(app_act(app, ACT_TRIAL, 0));
    assert_contains(app->message, "no laws");
    teach_red(1);
    assert_true(app_act(app, ACT_TRIAL, 0));
    app_step(app);
    assert_true(app_act(app, ACT_TEACH, 0));
    assert_string_equal(shown(write_rules), RED);
    assert_true(app_act(app, ACT_COMMAND, ARENA_PUNISH));
    assert_true(app_replay(app));
    finish_replay();
    assert_true(app->session.taught.has_world && app->session.standing.phase == PHASE_TEACHING);
}

static void progress_is_never_negative(void **state) {
    (void)state;
    LevelTally tally = {0};
    LevelStanding standing;
    level_assess(&levels[2], &(ArenaState){.score = -1}, &tally, &standing);
    assert_string_equal(standing.text, "0 of 10 points earned, and 1 to make up first");
    level_assess(&levels[2], &(ArenaState){.score = 12}, &tally, &standing);
    assert_string_equal(standing.text, "0 of 10 points lost again, and 2 to make up first");
}

int main(void) {
    g_autofree App *only = app = g_new0(App, 1);
    app_open(only, 1, LEVEL_SANDBOX);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_withdrawn_law_is_explained_and_can_be_kept_even_in_a_level),
        cmocka_unit_test(removing_one_law_never_costs_another),
        cmocka_unit_test(one_undo_takes_back_a_whole_amendment),
        cmocka_unit_test(a_replay_still_has_the_lessons_rules),
        cmocka_unit_test(a_refuted_rule_is_listed_and_can_be_allowed_again),
        cmocka_unit_test(driving_needs_a_law_and_has_a_way_back),
        cmocka_unit_test(progress_is_never_negative),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
