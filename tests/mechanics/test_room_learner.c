/* Simulated designers teach mechanics. bench_room_teaching has the full figures. */
#include "content/library/library.h"
#include "support/random_mechanic.h"
#include "support/room_teacher.h"
#include "support/test.h"

enum { SLIP_PERCENT = 10 };

static void every_built_in_mechanic_is_learned(void **state) {
    (void)state;
    g_autoptr(Library) library = library_read(NULL, 0, false);
    int demonstrations = 0, rules = 0;
    for (int i = 0; i < library->mechanic_count; i++) {
        const Mechanic *truth = mechanic_combine(library->memory, library->mechanics[i], NULL, NULL);
        TeachingResult result = teach_room(library->memory, truth, NULL, 0, 0, 1);
        if (result.rooms_alike < UNSEEN_ROOMS * 9 / 10)
            fail_msg("%s was learned as\n%s", truth->name, result.learned);
        demonstrations += result.demonstrations;
        rules += result.rules;
    }
    assert_in_range(demonstrations, library->mechanic_count, 3 * rules);
}

static void random_mechanics_are_learned_despite_slips(void **state) {
    (void)state;
    enum { COUNT = TEST_SAMPLE(40, 5) };
    int exact = 0, slips = 0;
    for (uint64_t seed = 2001; seed < 2001 + COUNT; seed++) {
        g_autoptr(Pool) memory = pool_new();
        const char *text = NULL;
        TeachingResult result =
            teach_room(memory, random_mechanic(memory, seed, &text), NULL, 0, SLIP_PERCENT, seed);
        exact += result.rooms_alike == UNSEEN_ROOMS;
        slips += result.slips;
    }
    assert_true(slips > 0);
    assert_in_range(exact, COUNT * 9 / 10, COUNT);
}

/* Whatever can be written can be kept by the learner, and comes back as it was. */
static void written_rules_are_read_back(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < TEST_SAMPLE(100, 10); seed++) {
        g_autoptr(Pool) memory = pool_new();
        const char *text = NULL;
        const Mechanic *truth = random_mechanic(memory, seed, &text);
        g_autoptr(RoomLearner) learner = room_learner_for(memory, truth);
        cw_error error;
        assert_ok(room_learner_write(learner, strstr(text, "when"), &error), error);
        const char **lines = room_learner_lines(memory, learner);
        assert_int_equal(g_strv_length((char **)lines), truth->rule_count);
        g_autoptr(GRegex) spaces = g_regex_new(" +(?=[ ,\\n])", 0, 0, NULL);
        g_autofree char *tidy = g_regex_replace_literal(spaces, text, -1, 0, "", 0, NULL);
        for (; *lines; lines++)
            assert_contains(tidy, *lines);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_built_in_mechanic_is_learned),
        cmocka_unit_test(random_mechanics_are_learned_despite_slips),
        cmocka_unit_test(written_rules_are_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
