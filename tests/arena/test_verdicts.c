#include "arena/judge/advice.h"
#include "arena/judge/invent.h"
#include "support/lessons.h"
#include "support/test.h"

#define ON(event, command) "if " #event " then " #command "\n"
#define TOUCH(colour, command) "if collision(player, " #colour ") then " #command "\n"
#define CATCH_AND_DODGE TOUCH(red, reward()) TOUCH(blue, punish())

static VerdictKind judge(const ArenaRules *rules, uint64_t seed) {
    Verdict found;
    verdict_reach(&found, rules, (VerdictTerms){.seed = seed, .cap = ARENA_CAPACITY});
    return found.kind;
}

/* Each is judged on other rounds, so that no verdict here rests on one seed. */
static void assert_all(VerdictKind kind, const char *const *texts) {
    for (int index = 0; texts[index]; index++) {
        ArenaRules rules = lessons_rules(texts[index]);
        VerdictKind found = judge(&rules, (uint64_t)index + 1);
        if (found != kind)
            fail_msg("%s, not %s:\n%s", verdict_names[found], verdict_names[kind], texts[index]);
    }
}

static void runaway_comes_first(void **state) {
    (void)state;
    assert_all(VERDICT_RUNAWAY,
               (const char *[]){ON(collision(red, red), split(red)), ON(collision(green, blue), split(blue)),
                                ON(breach(green), split(green)), TOUCH(red, split(red)) TOUCH(red, reward()),
                                ON(breach(red), split(blue)) ON(collision(blue, green), split(red)),
                                CATCH_AND_DODGE ON(collision(red, blue), split(red)), NULL});
}

static void inert_when_the_score_never_moves(void **state) {
    (void)state;
    assert_all(VERDICT_INERT,
               (const char *[]){
                   "", TOUCH(red, kill(red)) TOUCH(green, attract(blue)) ON(breach(blue), teleport(blue)),
                   TOUCH(red, reward()) TOUCH(red, punish()),
                   ON(collision(red, blue), split(red)) ON(collision(red, blue), kill(red)),
                   TOUCH(green, split(red)) ON(collision(red, red), kill(red)), NULL});
}

static void luck_when_play_makes_no_difference(void **state) {
    (void)state;
    assert_all(VERDICT_LUCK,
               (const char *[]){ON(collision(red, blue), reward()), ON(collision(green, green), punish()),
                                ON(breach(red), reward()) ON(breach(blue), punish()),
                                ON(collision(red, green), reward()) ON(collision(red, green), kill(red)),
                                ON(collision(red, blue), reward()) ON(collision(green, blue), punish())
                                    TOUCH(green, teleport(green)),
                                NULL});
}

static void trivial_when_points_can_be_farmed(void **state) {
    (void)state;
    assert_all(VERDICT_TRIVIAL,
               (const char *[]){ON(breach(player), reward()), TOUCH(green, reward()),
                                TOUCH(red, reward()) TOUCH(red, kill(red)),
                                TOUCH(red, reward()) TOUCH(green, reward()) TOUCH(blue, reward()),
                                ON(breach(player), reward()) TOUCH(blue, punish()),
                                TOUCH(red, reward()) ON(collision(green, blue), punish()),
                                ON(collision(red, blue), reward()) ON(collision(red, blue), attract(red))
                                    ON(collision(red, blue), attract(blue)),
                                NULL});
}

static void skill_when_better_play_beats_real_opposition(void **state) {
    (void)state;
    assert_all(VERDICT_SKILL,
               (const char *[]){lessons_three_colours, lessons_three_colours, CATCH_AND_DODGE,
                                CATCH_AND_DODGE ON(breach(red), reward()),
                                TOUCH(blue, reward()) TOUCH(blue, teleport(blue)) TOUCH(red, punish())
                                    TOUCH(green, punish()),
                                TOUCH(green, reward()) TOUCH(green, kill(green)) TOUCH(green, split(red))
                                    TOUCH(red, punish()),
                                TOUCH(blue, punish()) ON(collision(red, green), attract(blue)), NULL});
}

static void blames_one_rule_and_suggests_the_least_change(void **state) {
    (void)state;
    static const struct {
        const char *rules;
        int blamed, changes;
    } cases[] = {
        {TOUCH(red, reward()) ON(collision(green, blue), split(green)) TOUCH(blue, punish()), 1, 1},
        {TOUCH(green, teleport(red)) TOUCH(red, reward()), 1, 1},
        {TOUCH(blue, punish()), 0, 1},
        {"", -1, 2},
        {CATCH_AND_DODGE ON(breach(green), reverse(green)), 0, 0},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        ArenaRules rules = lessons_rules(cases[index].rules);
        Advice given;
        advice_give(&given, &rules, VERDICT_USUAL_TERMS);
        assert_int_equal(given.blamed, cases[index].blamed);
        assert_int_equal(given.change_count, cases[index].changes);
        assert_int_equal(judge(&given.repaired, 9), VERDICT_SKILL);
    }
}

static void a_ruleset_full_of_splits_still_gets_a_remedy(void **state) {
    (void)state;
    ArenaRules rules = {0};
    for (int event = 0; event < ARENA_EVENTS; event++)
        ruleset_add(&rules, rule_make((uint8_t)event, (uint8_t)(ARENA_SPLIT + ARENA_RED + event % 3)));
    Advice given;
    advice_give(&given, &rules, VERDICT_USUAL_TERMS);
    assert_int_equal(given.found.kind, VERDICT_RUNAWAY);
    assert_int_equal(judge(&given.repaired, 9), VERDICT_SKILL);
}

static void invents_varied_games_around_pinned_rules(void **state) {
    (void)state;
    ArenaRules pinned = lessons_rules(TOUCH(green, split(red)));
    ArenaRules games[3];
    assert_int_equal(invent_games(games, 3, &pinned, 5, VERDICT_USUAL_TERMS), 3);
    for (int index = 0; index < 3; index++) {
        assert_true(rule_equal(games[index].list[0], pinned.list[0]));
        assert_int_equal(judge(&games[index], 9), VERDICT_SKILL);
        assert_true(ruleset_f1(&games[index], &games[(index + 1) % 3]) < 0.6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runaway_comes_first),
        cmocka_unit_test(inert_when_the_score_never_moves),
        cmocka_unit_test(luck_when_play_makes_no_difference),
        cmocka_unit_test(trivial_when_points_can_be_farmed),
        cmocka_unit_test(skill_when_better_play_beats_real_opposition),
        cmocka_unit_test(blames_one_rule_and_suggests_the_least_change),
        cmocka_unit_test(a_ruleset_full_of_splits_still_gets_a_remedy),
        cmocka_unit_test(invents_varied_games_around_pinned_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
