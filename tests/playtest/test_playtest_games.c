/* The search, on projects: that it wins, and what it says of them. */
#include "cartwright/game_info.h"
#include "gbs/build/build.h"
#include "run/inputs.h"
#include "support/judge.h"
#include "support/playtests.h"

#include <sys/resource.h>

typedef enum { SOUND, PIT, KEY_EATEN } Flaw;

static GbsActor *add_person(GbsScene *scene, const char *name, int x, int y) {
    const GbsProject *project = scene->project;
    return gbs_add_actor(scene, name, gbs_find_asset(project, GBS_SPRITE, project->settings.player_sprite_id),
                         x, y);
}

/* A keeper in the hall gives the key to whoever picks the third answer, and the key opens the yard's gate. */
static const char *make_game(Flaw flaw) {
    g_autoptr(GbsProject) project = gbs_project_new("Keys & <b>Gates</b>", 1);
    GbsScene *hall = gbs_add_blank_scene(project, "Hall", 20, 18);
    /* A black box tells scenes apart by their tiles. */
    Picture lawn = picture_new(test_memory(), 160, 144, SHADE_WHITE);
    picture_fill(&lawn, (Rectangle){0, 72, 160, 72}, SHADE_LIGHT);
    GbsScene *yard = gbs_add_scene(project, "Yard", gbs_add_background(project, "Yard", &lawn));
    GbsScene *end = gbs_add_blank_scene(project, "The End", 20, 18),
             *attic = gbs_add_blank_scene(project, "Attic <i>", 20, 18);
    const char *key = gbs_add_variable(project, "Key"), *answer = gbs_add_variable(project, "Answer");
    const char *given = gbs_add_variable(project, "Key was given");
    gbs_set_start(hall, 9, 9, GBS_DOWN);
    gbs_add_door(hall, 0, 17, 4, 1, yard, 9, 9, GBS_DOWN);
    gbs_add_door(yard, 0, 1, 4, 1, hall, 9, 9, GBS_UP);
    GbsScript *offer = gbs_then(gbs_if_false(add_person(hall, "Keeper", 15, 4)->script, given));
    gbs_menu(offer, answer, (const char *[]){"Red", "Green", "Blue"}, 3);
    GbsScript *right = gbs_then(gbs_if_value(offer, answer, "==", 3));
    gbs_say(right, "Take the key.");
    gbs_change(right, GBS_SET_TRUE, key);
    gbs_change(right, GBS_SET_TRUE, given);
    gbs_switch_scene(gbs_then(gbs_if_true(add_person(yard, "Gate", 15, 14)->script, key)), end, 9, 9,
                     GBS_DOWN);
    gbs_say(add_person(attic, "Ghost", 4, 4)->script, "<script>boo()");
    if (flaw == PIT) {
        gbs_set_walls(yard, 0, 10, 7, 8, true);
        gbs_set_walls(yard, 1, 12, 4, 4, false);
        gbs_add_door(hall, 17, 17, 3, 1, yard, 2, 13, GBS_DOWN);
    }
    if (flaw == KEY_EATEN) {
        GbsScript *meal = gbs_then(gbs_if_true(add_person(hall, "Goat", 12, 4)->script, key));
        gbs_change(meal, GBS_SET_FALSE, key);
        gbs_change(meal, GBS_SET_TRUE, gbs_add_variable(project, "Goat is fed"));
    }
    const char *folder = test_join(test_folder(), "game");
    cw_error error;
    assert_ok(cw_project_save(project, folder, false, &error), error);
    return folder;
}

static PlaytestResult play(const char *game, const char *options) {
    return playtests_run(game, NULL, pool_printf(test_memory(), "--no-videos %s", options));
}

static const char *ending_id(const char *game) {
    g_autoptr(GbsProject) project = cw_project_open(game, NULL);
    return pool_strdup(test_memory(), project->scenes[2]->id);
}

static PlaytestResult play_to_the_end(const char *game, const char *options) {
    return play(game, pool_printf(test_memory(), "--goal %s %s", ending_id(game), options));
}

static void assert_won(const PlaytestResult *result) {
    assert_true(json_is_true(playtests_at(result->report, "goal_reached")));
    assert_string_equal(playtests_text(playtests_replay(result, "best.inputs"), "scene"),
                        playtests_text(result->report, "goal"));
}

static void a_menu_and_a_lock_are_solved_and_the_rest_is_listed(void **state) {
    (void)state;
    PlaytestResult result = play_to_the_end(make_game(SOUND), "--frames 120000");
    assert_int_equal(result.run.status, 0);
    assert_won(&result);
    assert_int_equal(json_array_size(playtests_at(result.report, "scenes_reached")), 3);
    assert_int_equal(json_array_size(playtests_at(result.report, "scenes_unreached")), 1);
    assert_int_equal(json_array_size(playtests_at(result.report, "findings")), 0);
    assert_int_equal(json_integer_value(playtests_at(result.report, "dialogue/reached")), 1);
    assert_string_equal(playtests_text(result.report, "dialogue/unreached/0/text"), "<script>boo()");
    /* The walk is 8 + 24 + 9 tiles of 8 frames; the talk and three fades take about 400 more. */
    assert_in_range(json_integer_value(playtests_at(result.report, "best_frames")), 330, 1000);
    const char *page = test_read_text(test_join(result.folder, "report.html"));
    assert_contains(page, "Keys &amp; &lt;b&gt;Gates");
    assert_contains(page, "Attic &lt;i&gt;");
    assert_contains(page, "&lt;script&gt;boo()");
}

static void a_black_box_solves_them_too(void **state) {
    (void)state;
    PlaytestResult result = play_to_the_end(make_game(SOUND), "--black-box --frames 2000000 --stop-at-goal");
    assert_string_equal(playtests_text(result.report, "cell_kind"), "machine");
    assert_won(&result);
}

static void a_goal_out_of_reach_is_exit_status_1(void **state) {
    (void)state;
    TestResult run = test_run("playtest", make_game(SOUND), "--goal", "attic <I>", "--frames", "20000",
                              "--no-videos", "-o", test_folder());
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "goal not reached");
}

static void assert_finds_the_pit(const char *options) {
    PlaytestResult result = play_to_the_end(make_game(PIT), options);
    assert_int_equal(result.run.status, 0);
    assert_int_equal(json_array_size(playtests_at(result.report, "findings")), 1);
    assert_string_equal(playtests_text(result.report, "findings/0/code"), "suspected-softlock");
    assert_string_equal(playtests_text(result.report, "findings/0/severity"), "suspicion");
    json_t *end = playtests_replay(&result, playtests_text(result.report, "findings/0/inputs"));
    assert_string_equal(playtests_text(end, "scene_name"), "Yard");
    assert_in_range(json_integer_value(playtests_at(end, "player/x")), 1, 3);
    assert_in_range(json_integer_value(playtests_at(end, "player/y")), 12, 15);
}

static void a_pit_in_an_open_scene_is_suspected(void **state) {
    (void)state;
    assert_finds_the_pit("--frames 120000");
    assert_finds_the_pit("--black-box --frames 400000");
}

static void a_key_that_can_be_lost_is_suspected(void **state) {
    (void)state;
    PlaytestResult result = play_to_the_end(make_game(KEY_EATEN), "--frames 500000");
    assert_won(&result);
    assert_string_equal(playtests_text(result.report, "findings/0/code"), "suspected-dead-end");
    json_t *end = playtests_replay(&result, playtests_text(result.report, "findings/0/inputs"));
    assert_int_equal(json_integer_value(playtests_at(end, "variables/0")), 0);
    assert_int_equal(json_integer_value(playtests_at(end, "variables/3")), 1);
}

static void a_run_repeats_on_any_number_of_threads(void **state) {
    (void)state;
    const char *game = make_game(SOUND);
    PlaytestResult one = play(game, "--frames 40000 -j 1"), three = play(game, "--frames 40000 -j 3");
    assert_string_equal(test_read_text(test_join(one.folder, ".cartwright-files")),
                        test_read_text(test_join(three.folder, ".cartwright-files")));
    PlaytestResult other = play(game, "--frames 40000 --seed 2");
    assert_false(json_equal(playtests_at(one.report, "coverage"), playtests_at(other.report, "coverage")));
}

/* Puzzle rooms take the search many times longer than a test can wait. */
static const char *generate_small(void) {
    const char *folder = test_join(test_folder(), "game");
    assert_int_equal(test_run("generate", "--seed", "3", "--size", "small", "--puzzles", "none", "--no-proof",
                              "-o", folder)
                         .status,
                     0);
    return folder;
}

static void a_generated_game_is_won_from_its_rom_alone(void **state) {
    (void)state;
    const char *alone = test_join(test_folder(), "alone.gb");
    assert_int_equal(rename(test_join(generate_small(), "game.gb"), alone), 0);
    PlaytestResult result = play(alone, "--frames 8000000 --stop-at-goal");
    assert_int_equal(result.run.status, 0);
    assert_won(&result);

    const cw_buffer *rom = test_read(alone);
    cw_game_info *info = cw_game_info_read(rom->data, rom->size, NULL);
    g_autoptr(cw_inputs) best = cw_inputs_read(test_join(result.folder, "best.inputs"), NULL);
    Judge *core = judge_open(JUDGE_MGBA, rom->data, rom->size, JUDGE_COLOUR);
    judge_play(core, best);
    assert_int_equal(cw_game_info_value(info, CW_GAME_SCENE, judge_work_ram(core)),
                     cw_game_info_ending(info));
    judge_close(core);
    cw_game_info_free(info);
}

/* It runs first, since the system keeps only the peak of all children so far. */
static void the_memory_limit_holds(void **state) {
    (void)state;
#ifdef CARTWRIGHT_SANITIZED
    skip();
#endif
    const char *game = make_game(SOUND);
    /* ffmpeg would be one of the children, and its memory is its own affair. */
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", test_folder(), true);
    /* The divider register is a clock, so it makes nearly every state a cell. */
    PlaytestResult result = play(game, "--black-box --ram FF04 --frames 2300000 --memory 64");
    g_setenv("PATH", path, true);
    /* A cell takes over a kilobyte, so these could not all have been kept. */
    assert_true(json_integer_value(playtests_at(result.report, "cells")) > 30000);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    assert_in_range(usage.ru_maxrss / 1024, 1, 64);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_memory_limit_holds),
        cmocka_unit_test(a_menu_and_a_lock_are_solved_and_the_rest_is_listed),
        cmocka_unit_test(a_black_box_solves_them_too),
        cmocka_unit_test(a_goal_out_of_reach_is_exit_status_1),
        cmocka_unit_test(a_pit_in_an_open_scene_is_suspected),
        cmocka_unit_test(a_key_that_can_be_lost_is_suspected),
        cmocka_unit_test(a_run_repeats_on_any_number_of_threads),
        cmocka_unit_test(a_generated_game_is_won_from_its_rom_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
