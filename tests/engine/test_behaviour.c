/* What the conformance cases leave out: how long things take, and the bugs of GB Studio 1.2.1, which we must
 * not have. Everything here runs on the ROM and the host together. */
#include "support/lockstep.h"
#include "support/random_game.h"
#include "support/test.h"

#include <string.h>

#define DONE "500"

typedef struct {
    GbsProject *project;
    GbsScene *scene;
    GbsScript *script; /* runs when Select is pressed */
    const CompiledGame *game;
    Lockstep *pair;
    const WorldState *state;
} Bench;

static int set_up(void **state) {
    Bench *bench = *state = pool_one(test_memory(), Bench);
    bench->project = pool_adopt(test_memory(), gbs_project_new("Bench", 1), (GDestroyNotify)cw_project_free);
    bench->scene = gbs_add_blank_scene(bench->project, "Hall", 32, 32);
    bench->script = gbs_on_button(bench->scene->script, GBS_BUTTON_SELECT);
    gbs_set_start(bench->scene, 4, 4, GBS_DOWN);
    return 0;
}

static void play(Bench *bench, unsigned frames, unsigned buttons) {
    if (!lockstep_play(bench->pair, frames, buttons))
        fail_msg("%s", bench->pair->fault);
}

static void boot(Bench *bench) {
    cw_error error;
    gbs_set(bench->script, DONE, 1);
    CompiledGame *game = cw_build(bench->project, &error);
    assert_ok(game, error);
    bench->game = pool_adopt(test_memory(), game, (GDestroyNotify)cw_rom_free);
    bench->pair =
        pool_adopt(test_memory(), lockstep_new(game, CW_MODEL_AUTO, NULL), (GDestroyNotify)lockstep_free);
    bench->state = &bench->pair->world->state;
    play(bench, 60, 0);
}

static int variable(const Bench *bench, const char *id) {
    return bench->state->variables[compiled_global_slot(bench->game, id)];
}

/* Gives the frames from the one in which the script starts to the one in which it ends. */
static int run(Bench *bench) {
    boot(bench);
    int frames = 0;
    for (play(bench, 1, CW_BUTTON_SELECT); !variable(bench, DONE); frames++) {
        assert_true(frames < 5000);
        play(bench, 1, 0);
    }
    return frames;
}

static Bench *fresh(void) {
    void *bench = NULL;
    set_up(&bench);
    return bench;
}

static GbsActor *add_actor(Bench *bench, int x, int y) {
    return gbs_add_actor(bench->scene, "Actor", bench->project->assets[GBS_SPRITE].items[0], x, y);
}

static void set_speed(GbsScript *script, GbsCommand command, int speed) {
    gbs_put_int(gbs_actor(script, command, GBS_PLAYER), "speed", speed);
}

/* ---- Timing ---- */

static void steps_fades_and_waits_take_their_frames(void **state) {
    (void)state;
    for (int speed = 0; speed <= 4; speed++) {
        Bench *bench = fresh();
        set_speed(bench->script, GBS_ACTOR_SET_MOVEMENT_SPEED, speed);
        gbs_actor_at(bench->script, GBS_ACTOR_MOVE_TO, GBS_PLAYER, 7, 6);
        assert_int_equal(run(bench), 5 * (16 >> speed));
    }
    for (int speed = 1; speed <= 6; speed++) {
        Bench *bench = fresh();
        gbs_put_int(gbs_add(bench->script, GBS_FADE_OUT), "speed", speed);
        assert_int_equal(run(bench), (4 << speed) + 1);
    }
    static const struct {
        double seconds;
        int frames;
    } waits[] = {{0, 0}, {0.001, 1}, {0.1, 6}, {0.5, 30}, {2.01, 121}};
    for (size_t i = 0; i < G_N_ELEMENTS(waits); i++) {
        Bench *bench = fresh();
        gbs_wait(bench->script, waits[i].seconds);
        assert_int_equal(run(bench), waits[i].frames);
    }
    Bench *bench = fresh();
    gbs_emote(bench->script, GBS_PLAYER, 2);
    assert_int_equal(run(bench), 60);
}

static void the_camera_and_the_overlay_keep_their_speeds(void **state) {
    (void)state;
    for (int speed = 1; speed <= 5; speed++) {
        Bench *bench = fresh();
        gbs_put_int(gbs_put_int(gbs_add(bench->script, GBS_CAMERA_MOVE_TO), "x", 4), "speed", speed);
        assert_in_range(run(bench), 31 << (speed - 1), 32 << (speed - 1));
        bench = fresh();
        gbs_put_int(gbs_put_int(gbs_add(bench->script, GBS_OVERLAY_MOVE_TO), "y", 14), "speed", speed);
        assert_in_range(run(bench), (30 << speed) / 4, (32 << speed) / 4);
    }
}

static void a_timer_keeps_its_period(void **state) {
    Bench *bench = *state;
    gbs_change(gbs_on_timer(bench->script, 1), GBS_INC_VALUE, "1");
    run(bench);
    play(bench, 10 * 64 - 1, 0);
    assert_int_equal(variable(bench, "1"), 9);
    play(bench, 1, 0);
    assert_int_equal(variable(bench, "1"), 10);
}

/* ---- Corners, as GB Studio's ROMs play them ---- */

static void a_change_of_buttons_during_a_script_counts_when_it_ends(void **state) {
    Bench *bench = *state;
    gbs_change(bench->script, GBS_INC_VALUE, "1");
    gbs_wait(bench->script, 0.5);
    boot(bench);
    play(bench, 10, CW_BUTTON_SELECT);
    play(bench, 100, CW_BUTTON_SELECT | CW_BUTTON_RIGHT);
    assert_int_equal(variable(bench, "1"), 2);
    assert_int_equal(bench->state->bodies[WORLD_PLAYER].x, 4);
}

static void a_relative_move_up_ends_on_the_second_row_even_from_the_first(void **state) {
    Bench *bench = *state;
    gbs_set_start(bench->scene, 4, 0, GBS_DOWN);
    gbs_actor_at(bench->script, GBS_ACTOR_MOVE_RELATIVE, GBS_PLAYER, 1, 0);
    gbs_set(gbs_then(gbs_actor_at(bench->script, GBS_IF_ACTOR_AT_POSITION, GBS_PLAYER, 5, 0)), "1", 1);
    gbs_actor_at(bench->script, GBS_ACTOR_MOVE_RELATIVE, GBS_PLAYER, 0, -1);
    run(bench);
    assert_int_equal(variable(bench, "1"), 1);
    assert_int_equal(bench->state->bodies[WORLD_PLAYER].y, 1);
}

/* ---- GB Studio's bugs ---- */

static void a_long_loop_without_a_pause_ends(void **state) {
    Bench *bench = *state;
    gbs_define_label(bench->script, "again");
    gbs_math(bench->script, "1", "add", 1);
    gbs_change(gbs_then(gbs_if_false(bench->script, "1")), GBS_INC_VALUE, "2");
    gbs_goto(gbs_then(gbs_if_value(bench->script, "2", "<", 8)), "again");
    run(bench);
    assert_int_equal(variable(bench, "2"), 8);
}

static void nothing_runs_after_a_load(void **state) {
    Bench *bench = *state;
    gbs_add(bench->script, GBS_SAVE_DATA);
    gbs_add(bench->script, GBS_LOAD_DATA);
    boot(bench);
    play(bench, 1, CW_BUTTON_SELECT);
    assert_int_equal(bench->state->phase, WORLD_LEAVING);
    play(bench, 90, 0);
    assert_int_equal(variable(bench, DONE), 0);
}

static void the_last_row_of_a_tall_map_is_like_any_other(void **state) {
    Bench *bench = *state;
    gbs_set_walls(bench->scene, 0, 30, 32, 1, true);
    gbs_set_walls(bench->scene, 8, 31, 1, 1, true);
    gbs_actor_at(bench->script, GBS_ACTOR_MOVE_TO, GBS_PLAYER, 4, 31);
    GbsEvent *get = gbs_actor(bench->script, GBS_ACTOR_GET_POSITION, GBS_PLAYER);
    gbs_put_string(gbs_put_string(get, "vectorX", "1"), "vectorY", "2");
    gbs_set(gbs_then(gbs_actor_at(bench->script, GBS_IF_ACTOR_AT_POSITION, GBS_PLAYER, 4, 31)), "3", 1);
    run(bench);
    assert_int_equal(variable(bench, "2"), 31);
    assert_int_equal(variable(bench, "3"), 1);
    play(bench, 60, CW_BUTTON_RIGHT);
    assert_int_equal(bench->state->bodies[WORLD_PLAYER].x, 6);
    assert_int_equal(bench->state->bodies[WORLD_PLAYER].pixel_y, 248);
}

static void triggers_fire_at_the_slowest_speed_on_any_frame(void **state) {
    (void)state;
    for (unsigned delay = 0; delay < 4; delay++) {
        Bench *bench = fresh();
        bench->project->settings.move_speed = 0;
        gbs_change(gbs_add_trigger(bench->scene, "Mat", 4, 6, 1, 1)->script, GBS_INC_VALUE, "1");
        boot(bench);
        play(bench, delay, 0);
        play(bench, 16 * 5, CW_BUTTON_DOWN);
        assert_int_equal(variable(bench, "1"), 1);
    }
}

static void custom_events_keep_to_their_parameters_and_labels(void **state) {
    Bench *bench = *state;
    GbsCustomEvent *custom = gbs_add_custom_event(bench->project, "Note");
    gbs_goto(custom->script, "on");
    gbs_define_label(custom->script, "on");
    gbs_put_string(gbs_actor(custom->script, GBS_ACTOR_GET_DIRECTION, GBS_PLAYER), "direction", "1");
    gbs_pass_variable(gbs_call(bench->script, custom), 1, "20");
    gbs_face(bench->script, GBS_PLAYER, GBS_UP);
    gbs_pass_variable(gbs_call(bench->script, custom), 1, "21");
    run(bench);
    assert_int_equal(variable(bench, "20"), WORLD_DOWN);
    assert_int_equal(variable(bench, "21"), WORLD_UP);
}

static void the_speed_of_letters_lasts(void **state) {
    Bench *bench = *state;
    gbs_put_int(gbs_add(bench->scene->script, GBS_TEXT_SET_ANIMATION_SPEED), "speed", 5);
    gbs_say(bench->script, "0123456789");
    gbs_say(bench->script, "0123456789");
    boot(bench);
    play(bench, 1, CW_BUTTON_SELECT);
    for (int box = 0; box < 2; box++) {
        int typing = 0;
        for (play(bench, 1, 0); bench->state->view.box.stage != WORLD_BOX_READY; play(bench, 1, 0))
            typing += bench->state->view.box.stage == WORLD_BOX_TYPING;
        assert_in_range(typing, 9 * 8, 10 * 8);
        play(bench, 1, CW_BUTTON_A);
    }
}

static void b_hurries_and_closes_text_only_with_reading_aids(void **state) {
    (void)state;
    for (int aids = false; aids <= true; aids++) {
        Bench *bench = fresh();
        bench->project->settings.reading_aids = aids;
        gbs_set(gbs_on_button(bench->scene->script, GBS_BUTTON_B), "20", 1);
        gbs_say(bench->script, "A long line, which\ntakes its time to\nbe typed out.");
        boot(bench);
        play(bench, 1, CW_BUTTON_SELECT);
        play(bench, 30, 0);
        play(bench, 2, CW_BUTTON_B);
        assert_int_equal(bench->state->view.box.stage, aids ? WORLD_BOX_READY : WORLD_BOX_TYPING);
        play(bench, 120, 0);
        play(bench, 60, CW_BUTTON_B);
        assert_int_equal(variable(bench, DONE), aids);
        assert_int_equal(variable(bench, "20"), 0);
        play(bench, 2, 0);
        play(bench, 2, CW_BUTTON_B);
        assert_int_equal(variable(bench, "20"), aids);
    }
}

static int ink_in_tile(const Bench *bench, int column, int row) {
    uint8_t shades[CW_SCREEN_WIDTH * CW_SCREEN_HEIGHT];
    cw_emu_screen_shades(bench->pair->emu, shades);
    int count = 0;
    for (int i = 0; i < 8 * 8; i++)
        count += shades[(row * 8 + i / 8) * CW_SCREEN_WIDTH + column * 8 + i % 8] == SHADE_BLACK;
    return count;
}

static void reading_aids_draw_an_arrow_and_a_gap(void **state) {
    (void)state;
    enum { ARROW_PIXELS = 23, ARROW_COLUMN = 17, LAST_ROW = 17, TEXT_ROW = 15 };
    for (int aids = false; aids <= true; aids++) {
        Bench *bench = fresh();
        bench->project->settings.reading_aids = aids;
        Picture face = picture_new(test_memory(), 16, 16, SHADE_BLACK);
        gbs_say_as(bench->script, gbs_add_sprite(bench->project, "face", &face),
                   "MMMMMMMMMMMM\nMMMMMMMMMMMM");
        boot(bench);
        play(bench, 1, CW_BUTTON_SELECT);
        play(bench, 30, 0);
        assert_int_equal(bench->state->view.box.stage, WORLD_BOX_TYPING);
        assert_int_equal(ink_in_tile(bench, ARROW_COLUMN, LAST_ROW), ink_in_tile(bench, 5, LAST_ROW));
        play(bench, 60, 0);
        assert_int_equal(ink_in_tile(bench, ARROW_COLUMN, LAST_ROW),
                         aids ? ARROW_PIXELS : ink_in_tile(bench, 5, LAST_ROW));
        assert_int_equal(ink_in_tile(bench, 3, TEXT_ROW) == 0, aids);
        assert_true(ink_in_tile(bench, 4, TEXT_ROW) > 0);
    }
}

static void positions_do_not_wrap(void **state) {
    Bench *bench = *state;
    const GbsActor *actor = add_actor(bench, 30, 9);
    gbs_actor_at(bench->script, GBS_ACTOR_MOVE_RELATIVE, actor->id, 6, 0);
    gbs_actor(bench->script, GBS_ACTOR_COLLISIONS_DISABLE, GBS_PLAYER);
    run(bench);
    play(bench, 80, CW_BUTTON_LEFT);
    assert_int_equal(bench->state->bodies[WORLD_PLAYER].x, 0);
    assert_int_equal(bench->state->bodies[1].x, 36);
    assert_true(bench->state->bodies[1].flags & WORLD_BODY_OFF_MAP);
}

static void bad_invokes_are_skipped(void **state) {
    Bench *bench = *state;
    GbsActor *actor = add_actor(bench, 9, 9);
    gbs_change(actor->script, GBS_INC_VALUE, "1");
    gbs_actor(actor->script, GBS_ACTOR_INVOKE, GBS_SELF);
    gbs_change(actor->script, GBS_INC_VALUE, "2");
    gbs_actor(bench->script, GBS_ACTOR_INVOKE, GBS_PLAYER);
    gbs_actor(bench->script, GBS_ACTOR_INVOKE, "nobody");
    gbs_actor(bench->script, GBS_ACTOR_INVOKE, actor->id);
    run(bench);
    assert_int_equal(variable(bench, "1"), WORLD_MAX_CALLS);
    assert_int_equal(variable(bench, "2"), WORLD_MAX_CALLS);
}

static void a_scene_change_two_invokes_deep_ends_them_all(void **state) {
    Bench *bench = *state;
    GbsActor *outer = add_actor(bench, 9, 9), *inner = add_actor(bench, 9, 12);
    GbsScene *yard = gbs_add_blank_scene(bench->project, "Yard", 20, 18);
    gbs_actor(bench->script, GBS_ACTOR_INVOKE, outer->id);
    gbs_actor(outer->script, GBS_ACTOR_INVOKE, inner->id);
    gbs_switch_scene(inner->script, yard, 1, 1, GBS_DOWN);
    gbs_set(yard->script, "1", 1);
    boot(bench);
    play(bench, 1, CW_BUTTON_SELECT);
    play(bench, 90, 0);
    assert_int_equal(variable(bench, "1"), 1);
    assert_int_equal(variable(bench, DONE), 0);
}

static void a_long_text_is_shown_whole(void **state) {
    Bench *bench = *state;
    g_autoptr(GString) text = g_string_new(NULL), shown = g_string_new(NULL);
    for (int word = 0; word < 90; word++)
        g_string_append_printf(text, "%c%d ", 'A' + word % 58, word);
    gbs_say(bench->script, text->str);
    boot(bench);
    play(bench, 1, CW_BUTTON_SELECT);
    while (!variable(bench, DONE)) {
        const WorldBox *box = &bench->state->view.box;
        bool is_ready = box->stage == WORLD_BOX_READY;
        assert_in_range(box->rows, 2, WORLD_BOX_MAX_ROWS);
        g_string_append(shown, is_ready ? (const char *)box->text : "");
        play(bench, 1, is_ready ? CW_BUTTON_A : 0);
    }
    g_string_replace(shown, "\n", "", 0);
    g_string_replace(shown, " ", "", 0);
    g_string_replace(text, " ", "", 0);
    assert_string_equal(shown->str, text->str);
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup(name, set_up)
    const struct CMUnitTest tests[] = {
        TEST(steps_fades_and_waits_take_their_frames),
        TEST(the_camera_and_the_overlay_keep_their_speeds),
        TEST(a_timer_keeps_its_period),
        TEST(a_change_of_buttons_during_a_script_counts_when_it_ends),
        TEST(a_relative_move_up_ends_on_the_second_row_even_from_the_first),
        TEST(a_long_loop_without_a_pause_ends),
        TEST(nothing_runs_after_a_load),
        TEST(the_last_row_of_a_tall_map_is_like_any_other),
        TEST(triggers_fire_at_the_slowest_speed_on_any_frame),
        TEST(custom_events_keep_to_their_parameters_and_labels),
        TEST(the_speed_of_letters_lasts),
        cmocka_unit_test(b_hurries_and_closes_text_only_with_reading_aids),
        cmocka_unit_test(reading_aids_draw_an_arrow_and_a_gap),
        TEST(positions_do_not_wrap),
        TEST(bad_invokes_are_skipped),
        TEST(a_scene_change_two_invokes_deep_ends_them_all),
        TEST(a_long_text_is_shown_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
