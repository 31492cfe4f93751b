#include "support/lessons.h"
#include "support/test.h"

enum { RED_EDGE = ARENA_RED, GREEN_EDGE, BLUE_EDGE, TOUCH_RED };

static Lesson *taught;
static uint32_t now;

static void begin(void) {
    lesson_clear(taught);
    now = 0;
}

static void event(uint8_t which, uint32_t then_ms) {
    lesson_add_event(taught, (LessonEvent){.ms = now, .event = which});
    now += then_ms;
}

static void command(uint8_t code, uint32_t then_ms) {
    lesson_add_act(taught, (LessonAct){ACT_COMMAND, code, .ms = now});
    now += then_ms;
}

static void show(uint8_t which, uint8_t code, int times) {
    while (times--) {
        event(which, 500);
        command(code, 3500);
    }
}

static void rule_on(ActSort sort, ArenaRule rule) {
    lesson_add_act(taught, (LessonAct){.sort = sort, .rule = rule, .ms = now});
}

static const Finding *learn(uint8_t learner) {
    taught->learner = learner;
    lesson_learn(taught);
    return taught->found.list;
}

#define assert_learns(learner, expected)                                                                     \
    do {                                                                                                     \
        char text[1024];                                                                                     \
        TextBuffer out = TEXT_BUFFER_ON(text);                                                               \
        learn(learner);                                                                                      \
        ruleset_write(&out, &taught->rules);                                                                 \
        assert_string_equal(text, expected);                                                                 \
    } while (0)

static void only_falsify_acts_on_one_demonstration(void **state) {
    (void)state;
    for (int learner = 0; learner < LEARNER_COUNT; learner++) {
        begin();
        assert_learns(learner, "");
        show(RED_EDGE, ARENA_REWARD, 1);
        assert_learns(learner, learner == LEARNER_FALSIFY ? "if breach(red) then reward()\n" : "");
        show(RED_EDGE, ARENA_REWARD, 1);
        assert_learns(learner, "if breach(red) then reward()\n");
    }
}

static void paper_takes_the_commonest_event_of_the_second_before(void **state) {
    (void)state;
    begin();
    for (int time = 0; time < 2; time++) {
        for (int early = 0; early < 5; early++)
            event(BLUE_EDGE, 1);
        event(GREEN_EDGE, 500);
        event(GREEN_EDGE, 100);
        event(RED_EDGE, 400);
        command(ARENA_REWARD, 3000);
    }
    show(TOUCH_RED, ARENA_REWARD, 3);
    assert_learns(LEARNER_PAPER, "if breach(green) then reward()\n");
    assert_int_equal(taught->found.list[0].rival, TOUCH_RED);
}

static void bayes_allows_for_how_common_an_event_is(void **state) {
    (void)state;
    begin();
    for (int tick = 0; tick < 120; tick++) {
        event(GREEN_EDGE, 100);
        if (tick % 40 == 20)
            event(RED_EDGE, 0);
        if (tick % 40 == 22)
            command(ARENA_REWARD, 0);
        now += 150;
    }
    assert_learns(LEARNER_PAPER, "if breach(green) then reward()\n");
    assert_learns(LEARNER_BAYES, "if breach(red) then reward()\n");
    const Finding *rule = taught->found.list;
    assert_true(rule->confidence > 0.9 && rule->answers == 3 && rule->issued == 3 &&
                rule->rival == GREEN_EDGE);
}

static void bayes_fits_a_teacher_of_any_speed(void **state) {
    (void)state;
    static const uint32_t delays[] = {0, 30, 100, 250, 600, 1000, 1500, 2000};
    for (size_t index = 0; index < G_N_ELEMENTS(delays); index++) {
        begin();
        for (int time = 0; time < 6; time++) {
            event(time % 2 ? RED_EDGE : BLUE_EDGE, delays[index]);
            command(time % 2 ? ARENA_REWARD : ARENA_PUNISH, 1500);
            event(GREEN_EDGE, 700 + 400 * (uint32_t)time);
        }
        assert_learns(LEARNER_BAYES, "if breach(red) then reward()\nif breach(blue) then punish()\n");
        if (delays[index] >= 250)
            assert_in_range(1000 * taught->found.reaction, delays[index] * 0.7, delays[index] * 1.3);
    }
}

static void bayes_survives_wrong_clicks_and_a_teacher_who_stops(void **state) {
    (void)state;
    begin();
    show(RED_EDGE, ARENA_REWARD, 2);
    show(RED_EDGE, ARENA_PUNISH, 1);
    show(BLUE_EDGE, ARENA_REWARD, 1);
    show(RED_EDGE, ARENA_REWARD, 2);
    for (int unanswered = 0; unanswered < 200; unanswered++)
        event(RED_EDGE, 1000);
    show(GREEN_EDGE, ARENA_KILL + ARENA_GREEN, 3);
    assert_learns(LEARNER_BAYES, "if breach(red) then reward()\nif breach(green) then kill(green)\n");
}

static void a_command_can_have_several_rules(void **state) {
    (void)state;
    begin();
    for (int time = 0; time < 4; time++) {
        show(RED_EDGE, ARENA_REWARD, 1);
        show(BLUE_EDGE, ARENA_REWARD, 1);
        event(GREEN_EDGE, 3000);
    }
    ArenaRules meant = lessons_rules("if breach(red) then reward()\nif breach(blue) then reward()");
    for (int learner = 0; learner < LEARNER_COUNT; learner++) {
        learn(learner);
        assert_int_equal(taught->rules.count, learner == LEARNER_PAPER ? 1 : 2);
        assert_int_equal(ruleset_shared(&taught->rules, &meant), taught->rules.count);
    }
}

static void bayes_finds_three_causes_of_one_command_in_a_busy_world(void **state) {
    (void)state;
    ArenaRules meant = lessons_rules("if breach(player) then reward()\nif collision(red, red) then reward()\n"
                                     "if collision(player, blue) then reward()");
    g_autofree Session *played = g_new(Session, 1);
    LessonsScore score = {0};
    for (uint16_t seed = 0; seed < 10; seed++) {
        Rng dice = rng_stream(seed, "causes");
        Teacher who = teacher_random(&dice, 1, 5);
        who.meant = meant;
        session_start(played, seed, LEVEL_SANDBOX);
        ArenaRules shown = teacher_teach(&who, played, &dice);
        lessons_count(&score, &played->taught.rules, &shown);
    }
    assert_true(lessons_f1(score) > 0.9);
}

static void tree_finds_a_condition_of_two_events(void **state) {
    (void)state;
    begin();
    for (int time = 0; time < 6; time++) {
        event(RED_EDGE, 2000);
        event(BLUE_EDGE, 2000);
        event(time % 2 ? RED_EDGE : BLUE_EDGE, 200);
        event(time % 2 ? BLUE_EDGE : RED_EDGE, 400);
        command(ARENA_SPLIT + ARENA_GREEN, 2000);
    }
    assert_learns(LEARNER_TREE, "if breach(red) and breach(blue) then split(green)\n");
}

static void falsify_tries_the_rival_that_will_fire_soon(void **state) {
    (void)state;
    begin();
    for (int time = 0; time < 2; time++)
        event(GREEN_EDGE, 10000);
    event(RED_EDGE, 0);
    show(GREEN_EDGE, ARENA_REWARD, 1);
    assert_int_equal(learn(LEARNER_BAYES)->rule.event, RED_EDGE);
    assert_learns(LEARNER_FALSIFY, "if breach(green) then reward()\n");
    assert_int_equal(taught->found.list[0].status, FINDING_CONJECTURED);
    rule_on(ACT_REFUTE, taught->rules.list[0]);
    assert_learns(LEARNER_FALSIFY, "if breach(red) then reward()\n");
}

static void a_refuted_rule_stays_out_but_a_deleted_one_can_be_taught_again(void **state) {
    (void)state;
    for (int learner = 0; learner < LEARNER_COUNT; learner++)
        for (ActSort sort = ACT_DELETE; sort <= ACT_REFUTE; sort++) {
            begin();
            show(RED_EDGE, ARENA_REWARD, 3);
            rule_on(sort, rule_make(RED_EDGE, ARENA_REWARD));
            assert_learns(learner, "");
            show(RED_EDGE, ARENA_REWARD, 4);
            assert_learns(learner, sort == ACT_REFUTE ? "" : "if breach(red) then reward()\n");
        }
}

static void assert_both_stand(const char *name) {
    cw_error error;
    g_autoptr(cw_lesson) log = cw_lesson_open(test_shared_path(name), &error);
    assert_ok(log, error);
    ArenaRules meant =
        lessons_rules("if collision(player, red) then reward()\nif collision(player, green) then reward()");
    lesson_learn(&log->taught);
    assert_true(ruleset_f1(&log->taught.rules, &meant) == 1);
    lesson_add_act(&log->taught,
                   (LessonAct){.sort = ACT_DELETE, .rule = meant.list[1], .ms = log->taught.end_ms});
    lesson_learn(&log->taught);
    assert_int_equal(log->taught.rules.count, 1);
    assert_true(rule_equal(log->taught.rules.list[0], meant.list[0]));
}

static void red_and_green_both_stand_in_the_shared_lessons(void **state) {
    (void)state;
    test_need_shared();
    assert_both_stand("faults/lessons/red-then-green-1.jsonl");
    assert_both_stand("faults/lessons/red-then-green-2.jsonl");
    assert_both_stand("faults/lessons/delete-green.jsonl");
}

static void rules_taught_in_turn_for_one_command_all_stand(void **state) {
    (void)state;
    assert_true(lessons_f1(lessons_score_in_turn(LEARNER_BAYES, 1000, TEST_SAMPLE(1000, 60))) >
                TEST_SAMPLE(0.97, 0.92));
}

static void going_on_after_a_rule_is_in_force_adds_no_other(void **state) {
    (void)state;
    begin();
    for (int time = 0; time < 8; time++) {
        event(GREEN_EDGE, 100 + 370 * (uint32_t)(time * 5 % 8));
        event(TOUCH_RED, 500);
        if (time >= 2)
            lesson_add_firing(taught, ARENA_REWARD);
        command(ARENA_REWARD, 1500);
        event(GREEN_EDGE, 2000);
    }
    assert_learns(LEARNER_BAYES, "if collision(player, red) then reward()\n");
}

static void deleting_a_rule_leaves_another_its_demonstrations(void **state) {
    (void)state;
    begin();
    for (int time = 0; time < 3; time++) {
        event(BLUE_EDGE, 1200);
        show(RED_EDGE, ARENA_REWARD, 1);
    }
    show(BLUE_EDGE, ARENA_REWARD, 3);
    learn(LEARNER_BAYES);
    assert_int_equal(taught->rules.count, 2);
    rule_on(ACT_DELETE, rule_make(BLUE_EDGE, ARENA_REWARD));
    assert_learns(LEARNER_BAYES, "if breach(red) then reward()\n");
    assert_int_equal(taught->found.list[0].issued, 3);
}

static void pins_and_undo(void **state) {
    (void)state;
    begin();
    show(RED_EDGE, ARENA_REWARD, 2);
    rule_on(ACT_PIN, rule_make(BLUE_EDGE, ARENA_PUNISH));
    assert_learns(LEARNER_PAPER, "if breach(blue) then punish()\nif breach(red) then reward()\n");
    rule_on(ACT_UNDO, (ArenaRule){0});
    assert_learns(LEARNER_PAPER, "if breach(red) then reward()\n");
    rule_on(ACT_UNDO, (ArenaRule){0});
    assert_learns(LEARNER_PAPER, "");
}

static void the_learners_rank_as_they_should_with_rules_in_force(void **state) {
    (void)state;
    double scores[LEARNER_COUNT];
    for (int learner = 0; learner < LEARNER_COUNT; learner++)
        scores[learner] = lessons_f1(lessons_score_taught(learner, 5, 30));
    assert_true(scores[LEARNER_PAPER] > 0.5 && scores[LEARNER_TREE] > scores[LEARNER_PAPER] + 0.1);
    assert_true(scores[LEARNER_BAYES] > 0.9 && scores[LEARNER_FALSIFY] > 0.9);
}

/* The second half serves only as a check. */
static void the_default_reaches_its_mark_on_held_out_lessons(void **state) {
    (void)state;
    test_need_shared();
    assert_true(lessons_f1(lessons_score_shared(LEARNER_BAYES, 26, LESSONS_SHARED)) >= 0.97);
    assert_in_range(100 * lessons_f1(lessons_score_shared(LEARNER_PAPER, 1, LESSONS_SHARED)), 40, 50);
}

int main(void) {
    taught = pool_one(test_memory(), Lesson);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_falsify_acts_on_one_demonstration),
        cmocka_unit_test(paper_takes_the_commonest_event_of_the_second_before),
        cmocka_unit_test(bayes_allows_for_how_common_an_event_is),
        cmocka_unit_test(bayes_fits_a_teacher_of_any_speed),
        cmocka_unit_test(bayes_survives_wrong_clicks_and_a_teacher_who_stops),
        cmocka_unit_test(a_command_can_have_several_rules),
        cmocka_unit_test(bayes_finds_three_causes_of_one_command_in_a_busy_world),
        cmocka_unit_test(tree_finds_a_condition_of_two_events),
        cmocka_unit_test(falsify_tries_the_rival_that_will_fire_soon),
        cmocka_unit_test(a_refuted_rule_stays_out_but_a_deleted_one_can_be_taught_again),
        cmocka_unit_test(red_and_green_both_stand_in_the_shared_lessons),
        cmocka_unit_test(rules_taught_in_turn_for_one_command_all_stand),
        cmocka_unit_test(going_on_after_a_rule_is_in_force_adds_no_other),
        cmocka_unit_test(deleting_a_rule_leaves_another_its_demonstrations),
        cmocka_unit_test(pins_and_undo),
        cmocka_unit_test(the_learners_rank_as_they_should_with_rules_in_force),
        cmocka_unit_test(the_default_reaches_its_mark_on_held_out_lessons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
