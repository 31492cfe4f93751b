/* Each level is taught by commands alone, and then won by driving alone. */
#include "support/lessons.h"
#include "support/test.h"

#define ALL_COLOURS (1U << ARENA_RED | 1U << ARENA_GREEN | 1U << ARENA_BLUE)
#define MOST_ATTEMPTS 4

typedef uint8_t Driver(const Session *played);

static uint8_t sit_still(const Session *played) {
    (void)played;
    return 0;
}

static uint8_t keep_away(const Session *played) {
    return bot_evade(&played->arena, ALL_COLOURS);
}

static uint8_t chase_red(const Session *played) {
    return bot_chase(&played->arena, ARENA_RED);
}

static uint8_t red_then_edge(const Session *played) {
    return bot_chase(&played->arena, played->tally.best_score < 10 ? ARENA_RED : ARENA_PLAYER);
}

static uint8_t edge_until_ten_red(const Session *played) {
    return played->arena.population[ARENA_RED] < 10 ? bot_chase(&played->arena, ARENA_PLAYER) : 0;
}

static uint8_t hunt_the_plentiful(const Session *played) {
    const uint8_t *count = played->arena.population;
    return bot_chase(&played->arena, count[ARENA_RED] > 1     ? ARENA_RED
                                     : count[ARENA_GREEN] > 1 ? ARENA_GREEN
                                                              : ARENA_BLUE);
}

static uint8_t touch_seven(const Session *played) {
    return played->tally.touches < 7 ? chase_red(played) : keep_away(played);
}

static uint8_t take_census(const Session *played) {
    const uint8_t *count = played->arena.population;
    if (count[ARENA_RED] > 1)
        return chase_red(played);
    return count[ARENA_BLUE] < 5 ? bot_chase(&played->arena, ARENA_PLAYER) : 0;
}

static const struct {
    const char *laws;
    Driver *drive;
} solutions[LEVEL_COUNT + 1] = {
    [1] = {"if collision(player, red) then reward()", chase_red},
    [2] = {"if collision(player, red) then reward()\nif breach(player) then punish()", red_then_edge},
    [3] = {"if collision(red, blue) then reward()\n", keep_away},
    [4] = {"if breach(player) then split(red)", edge_until_ten_red},
    [5] = {"if collision(player, red) then kill(red)\nif collision(player, green) then kill(green)\n"
           "if collision(player, blue) then kill(blue)",
           hunt_the_plentiful},
    [6] = {"if collision(red, green) then kill(red)\nif collision(red, blue) then kill(red)", touch_seven},
    [7] = {"if collision(red, green) then attract(red)\nif collision(green, blue) then attract(green)\n"
           "if collision(red, blue) then attract(blue)",
           sit_still},
    [8] = {"if collision(player, red) then kill(red)\nif breach(player) then split(blue)", take_census},
    [9] = {"if breach(red) then repel(red)\nif breach(green) then repel(green)\nif breach(blue) then "
           "repel(blue)\n"
           "if collision(red, green) then repel(red)\nif collision(green, blue) then repel(green)\n"
           "if collision(red, blue) then repel(blue)",
           keep_away},
};

static bool drive(Session *played, Driver *policy) {
    assert_true(session_act(played, (LessonAct){.sort = ACT_TRIAL}));
    while (played->standing.phase == PHASE_DRIVING) {
        session_act(played, (LessonAct){.sort = ACT_KEYS, .value = policy(played)});
        session_step(played);
    }
    return played->standing.phase == PHASE_WON;
}

static void teach(Session *played, uint8_t number, uint16_t seed) {
    Teacher who = {.meant = lessons_rules(solutions[number].laws),
                   .demonstrations = 8,
                   .seconds = 180,
                   .attention = 1,
                   .reaction = 0.45,
                   .seeks = true,
                   .refutes = true};
    Rng dice = rng_stream(seed, "level");
    session_start(played, seed, number);
    teacher_teach(&who, played, &dice);
}

static void every_level_has_a_solution(void **state) {
    Session *played = *state;
    for (int number = 1; number <= LEVEL_COUNT; number++) {
        teach(played, number, 1);
        int attempts = 1;
        while (!drive(played, solutions[number].drive))
            if (++attempts > MOST_ATTEMPTS)
                fail_msg("%s: %s", levels[number].name, played->standing.text);
    }
}

static void driving_is_not_enough(void **state) {
    Session *played = *state;
    for (int number = 1; number <= LEVEL_COUNT; number++) {
        session_start(played, 1, number);
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++)
            if (drive(played, solutions[number].drive))
                fail_msg("%s was won with no laws", levels[number].name);
    }
}

static void nothing_is_taught_while_driving(void **state) {
    Session *played = *state;
    teach(played, 1, 1);
    ArenaRule law = played->taught.rules.list[0];
    assert_false(
        session_act(played, (LessonAct){.sort = ACT_PIN, .rule = rule_make(ARENA_BREACH, ARENA_REWARD)}));
    assert_true(session_act(played, (LessonAct){.sort = ACT_TRIAL}));
    assert_int_equal(played->arena.score, 0);
    for (int sort = ACT_COMMAND; sort < ACT_KEYS; sort++)
        assert_false(session_act(played, (LessonAct){.sort = sort, .rule = law}));
    assert_int_equal(played->arena.score, 0);
    assert_true(ruleset_find(&played->taught.rules, law) >= 0);
}

static uint8_t ram_the_edge(const Session *played) {
    (void)played;
    return ARENA_UP;
}

static void a_loss_says_why(void **state) {
    Session *played = *state;
    session_start(played, 1, 6);
    assert_false(drive(played, ram_the_edge));
    assert_string_equal(played->standing.text, "Something touched the edge.");
    session_start(played, 1, 1);
    assert_false(drive(played, sit_still));
    assert_string_equal(played->standing.text, "Time ran out.");
}

int main(void) {
    g_autofree Session *played = g_new(Session, 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_level_has_a_solution, played),
        cmocka_unit_test_prestate(driving_is_not_enough, played),
        cmocka_unit_test_prestate(nothing_is_taught_while_driving, played),
        cmocka_unit_test_prestate(a_loss_says_why, played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
