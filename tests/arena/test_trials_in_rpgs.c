/* From a lesson in the arena to an RPG that holds it, by the commands that a user types. */
#include "cartwright/game_info.h"
#include "engine/world/state.h"
#include "gbs/model/event.h"
#include "gbs/model/walk.h"
#include "run/inputs.h"
#include "support/judge.h"
#include "support/lessons.h"
#include "support/test.h"

#include <string.h>

typedef struct {
    const GbsEvent *events[10];
    int count;
} Trials;

static bool note_trial(const GbsPlace *place, void *found) {
    Trials *trials = found;
    if (place->event->command == GBS_CARTWRIGHT_TRIAL)
        trials->events[trials->count++] = place->event;
    return true;
}

static GbsProject *open_game(const char *folder, Trials *trials) {
    cw_error error;
    GbsProject *project = cw_project_open(folder, &error);
    assert_ok(project, error);
    for (int i = 0; i < project->scene_count; i++)
        gbs_walk_scene(project->scenes[i], note_trial, trials);
    return pool_adopt(test_memory(), project, (GDestroyNotify)cw_project_free);
}

/* Gives how many frames of it were spent in trials. */
static unsigned win_on_gambatte(const char *folder) {
    const cw_buffer *rom = test_read(test_join(folder, "game.gb"));
    g_autoptr(cw_inputs) solution = cw_inputs_read(test_join(folder, "solution.inputs"), NULL);
    assert_non_null(solution);
    Judge *core = judge_open(JUDGE_GAMBATTE, rom->data, rom->size, JUDGE_MONOCHROME);
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(solution, &count);
    unsigned in_trials = 0;
    for (size_t i = 0; i < count; i++) {
        judge_step(core, steps[i].frames, steps[i].buttons);
        if (judge_read(core, WORLD_STATE_ADDRESS + offsetof(WorldState, script.wait)) == WORLD_WAIT_TRIAL)
            in_trials += steps[i].frames;
    }
    cw_game_info *info = cw_game_info_read(rom->data, rom->size, NULL);
    assert_int_equal(cw_game_info_value(info, CW_GAME_SCENE, judge_work_ram(core)),
                     cw_game_info_ending(info));
    cw_game_info_free(info);
    judge_close(core);
    return in_trials;
}

static void a_lesson_becomes_a_trial_that_is_won_on_gambatte(void **state) {
    (void)state;
    const char *folder = test_folder(), *game = test_join(folder, "game");
    TestResult learned = test_run("rules", "learn", test_source_path("tests/frozen/lesson-1.jsonl"));
    assert_int_equal(learned.status, 0);
    const char *rules = test_write(folder, "taught.rules", learned.out);
    assert_contains(test_run("rules", "judge", rules, "--json").out, "\"skill\"");

    TestResult made = test_run("generate", "--size", "small", "--battles", "none", "--rules", rules,
                               "--no-pictures", "-o", game);
    assert_int_equal(made.status, 0);
    assert_contains(made.out, "proved");
    Trials trials = {0};
    open_game(game, &trials);
    assert_int_equal(trials.count, 1);
    ArenaRules taught = lessons_rules(learned.out),
               played = lessons_rules(gbs_string(trials.events[0], "rules"));
    assert_true(taught.count > 2 && ruleset_f1(&played, &taught) == 1);
    assert_contains(test_read_text(test_join(game, "spoiler.md")), "When you touch ");
    assert_true(win_on_gambatte(game) > 200);
}

static const char *verdict_after(const char *folder, const char *from, const char *to) {
    g_autoptr(GRegex) pattern = g_regex_new(from, 0, 0, NULL);
    g_autofree char *edited =
        g_regex_replace(pattern, test_read_text(test_join(folder, "game.gbsproj")), -1, 0, to, 0, NULL);
    return test_run("check", test_write(folder, "edited.gbsproj", edited), "--json", "--ignore",
                    "unknown-event")
        .out;
}

static void invented_trials_differ_and_check_sees_both_outcomes(void **state) {
    (void)state;
    const char *game = test_join(test_folder(), "game");
    assert_int_equal(
        test_run("generate", "--size", "small", "--trials", "2", "--no-pictures", "-o", game).status, 0);
    Trials trials = {0};
    const GbsProject *project = open_game(game, &trials);
    assert_int_equal(trials.count, 2);
    assert_string_not_equal(gbs_string(trials.events[0], "rules"), gbs_string(trials.events[1], "rules"));
    static const char *const keys[] = {"redSpriteId", "greenSpriteId", "blueSpriteId"};
    for (int i = 0; i < 3; i++) {
        assert_non_null(gbs_find_asset(project, GBS_SPRITE, gbs_string(trials.events[0], keys[i])));
        assert_string_not_equal(gbs_string(trials.events[0], keys[i]),
                                gbs_string(trials.events[0], keys[(i + 1) % 3]));
    }
    /* GB Studio skips the event as unknown, and the game is still won. */
    assert_contains(verdict_after(game, "EVENT_CARTWRIGHT_TRIAL", "EVENT_UNHEARD_OF"), "\"proved\"");
    assert_null(strstr(verdict_after(game, "\"target\": \\d+", "\"target\": 9999"), "\"proved\""));
}

static void requests_that_cannot_be_met_say_why(void **state) {
    (void)state;
    const char *folder = test_folder(), *game = test_join(folder, "game");
    const char *dull = test_write(folder, "dull.rules", "if breach(red) then reverse(red)\n");
    const char *good = test_write(folder, "good.rules", lessons_three_colours);
    const struct {
        const char *options[4], *message;
    } cases[] = {
        {{"--rules", dull, "--seed", "1"}, "\"inert\""},
        {{"--rules", test_write(folder, "bad.rules", "\nif pigs then fly\n"), "--seed", "1"}, "bad.rules:2"},
        {{"--rules", good, "--trials", "0"}, "trials is 0"},
        {{"--trials", "3", "--gates", "2"}, "3 trials need at least 3 gates"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *const *options = cases[i].options;
        TestResult result = test_run("generate", options[0], options[1], options[2], options[3], "-o", game);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, cases[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lesson_becomes_a_trial_that_is_won_on_gambatte),
        cmocka_unit_test(invented_trials_differ_and_check_sees_both_outcomes),
        cmocka_unit_test(requests_that_cannot_be_met_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
