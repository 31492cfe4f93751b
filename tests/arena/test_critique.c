#include "arena/critique/critique.h"
#include "support/lessons.h"
#include "support/test.h"

static void intervals_are_wilsons(void **state) {
    (void)state;
    CritiqueTally tally = {{[READING_WRONG] = 60, [READING_NONE] = 21, [READING_RIGHT] = 182}};
    CritiqueFailures failed = critique_failures_in(&tally, MEASURE_FIRST_ACT);
    assert_int_equal(failed.count, 263);
    assert_float_equal(failed.low, 0.2553, 1e-4);
    assert_float_equal(failed.high, 0.3662, 1e-4);
    failed = critique_failures_in(&(CritiqueTally){{[VERDICT_SKILL] = 20}}, MEASURE_ALL_LAWS);
    assert_float_equal(failed.share, 0, 1e-9);
    assert_float_equal(failed.high, 0.1611, 1e-4);
}

static void a_reading_is_wrong_only_for_a_rule_that_was_never_meant(void **state) {
    (void)state;
    ArenaRules meant = lessons_rules("if breach(red) then reward()\nif breach(blue) then reward()");
    Findings found = {
        {{meant.list[1], .status = FINDING_LEARNED}, {meant.list[0], .status = FINDING_SUSPECTED}},
        .count = 2};
    assert_int_equal(critique_read(&found, &meant, meant.list[0], false), READING_RIGHT);
    assert_int_equal(critique_read(&found, &meant, meant.list[0], true), READING_NONE);
    found.list[0].rule.event = ARENA_BREACH + ARENA_GREEN;
    assert_int_equal(critique_read(&found, &meant, meant.list[0], true), READING_WRONG);
}

static void threads_change_nothing(void **state) {
    (void)state;
    Critique alone = {.players = 2, .seed = 3}, together = alone;
    critique_run(&alone, 1);
    critique_run(&together, 2);
    assert_memory_equal(alone.tallies, together.tallies, sizeof alone.tallies);
    for (int learner = 0; learner < LEARNER_COUNT; learner++)
        assert_int_equal(alone.tallies[MEASURE_ALL_LAWS][PLAYER_CARELESS][learner].outcomes[VERDICT_SKILL],
                         0);
    assert_int_equal(
        alone.tallies[MEASURE_ALL_LAWS][PLAYER_DELIBERATE][LEARNER_BAYES].outcomes[VERDICT_SKILL], 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_are_wilsons),
        cmocka_unit_test(a_reading_is_wrong_only_for_a_rule_that_was_never_meant),
        cmocka_unit_test(threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
