/* What a real Game Boy asks of a cartridge. */
#include "base/file.h"
#include "content/music/music.h"
#include "support/expected_screen.h"
#include "support/judge.h"
#include "support/lockstep.h"
#include "support/random_game.h"
#include "support/test.h"

#include <string.h>

enum { HALT = 0x76, DISABLE_INTERRUPTS = 0xF3, SETTLING_FRAMES = 200 };

static GbsScene *add_noisy_scene(GbsProject *project, Rng *dice, int actor_row) {
    Picture background = random_background(test_memory(), dice, 32, 32, WORLD_MAX_TILES);
    GbsScene *scene = gbs_add_scene(project, "Noise", gbs_add_background(project, "noise", &background));
    for (int i = 0; i < WORLD_MAX_ACTORS; i++) {
        Picture sheet = random_sheet(test_memory(), dice, i < 4 ? 6 : 3);
        const GbsAsset *sprite = gbs_add_sprite(project, "noise", &sheet);
        gbs_add_actor(scene, "Actor", sprite, 2 * i + 1, actor_row ? actor_row : 2 * i)->movement =
            GBS_FACE_INTERACTION;
        project->settings.player_sprite_id = sprite->id;
    }
    g_auto(cw_buffer) song = music_compose(1, "battle", 0);
    gbs_play_song(scene->script, gbs_add_song(project, "song", song.data, song.size), true);
    return scene;
}

/* The LCD leaves video memory open for the least time on a line with ten sprites and the window. Here the
 * largest scene is loaded, and a text typed, while such lines are on the screen. */
static GbsProject *busy_project(bool has_colour) {
    GbsProject *project = gbs_project_new("Busy", 1);
    Rng dice = rng_stream(1, "busy");
    GbsScene *first = add_noisy_scene(project, &dice, 9);
    GbsScene *second = add_noisy_scene(project, &dice, 13);
    project->settings.custom_colors = has_colour;
    project->settings.box_covers_sprites = false;
    project->settings.colors = (GbsPalette){{0xF8F0E8, 0xC08040, 0x4060A0, 0x081018}};
    gbs_set_start(first, 0, 0, GBS_DOWN);
    gbs_put_int(gbs_add(first->script, GBS_OVERLAY_SHOW), "x", 1);
    gbs_switch_scene(first->script, second, 3, 3, GBS_LEFT);
    gbs_say(second->script, "Sphinx of black\nquartz, judge my\nvow! 0123456789");
    return project;
}

static Picture settled_screen(const GbsProject *project, const CompiledGame *game) {
    World *world = world_new(game->bytes.data, NULL);
    for (int frame = 0; frame < SETTLING_FRAMES; frame++)
        world_tick(world, 0);
    assert_int_equal(world->state.view.box.stage, WORLD_BOX_READY);
    Picture screen = expected_screen(test_memory(), project, game, &world->state,
                                     gbs_find_asset(project, GBS_SPRITE, project->settings.player_sprite_id));
    world_free(world);
    return screen;
}

static int wrong_pixels(JudgeKind kind, const CompiledGame *game, const Picture *expected) {
    Judge *core = judge_open(kind, game->bytes.data, game->bytes.size, JUDGE_MONOCHROME);
    assert_non_null(core);
    judge_step(core, SETTLING_FRAMES, 0);
    uint8_t shades[JUDGE_PIXELS];
    judge_screen_shades(core, shades);
    judge_close(core);
    return screen_differences(expected, shades);
}

/* Gambatte drops a write that the LCD would refuse, which the second half shows. */
static void no_write_to_video_memory_is_lost(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = busy_project(true);
    g_autoptr(CompiledGame) game = cw_build(project, NULL);
    Picture expected = settled_screen(project, game);
    for (JudgeKind kind = 0; kind < JUDGE_KIND_COUNT; kind++)
        assert_int_equal(wrong_pixels(kind, game, &expected), 0);

    uint8_t *wait = memmem(game->bytes.data + rom_symbol(game, "vram_copy"), 64,
                           (uint8_t[]){DISABLE_INTERRUPTS, HALT}, 2);
    assert_non_null(wait);
    wait[1] = 0;
    assert_true(wrong_pixels(JUDGE_GAMBATTE, game, &expected) > 1000);
}

static uint32_t colour_at(const uint8_t *rgb, int pixel) {
    return (uint32_t)(rgb[3 * pixel] << 16 | rgb[3 * pixel + 1] << 8 | rgb[3 * pixel + 2]) & 0xF8F8F8;
}

static void a_game_boy_color_shows_the_custom_colours_at_both_speeds(void **state) {
    (void)state;
    for (int is_fast = 0; is_fast < 2; is_fast++) {
        g_autoptr(GbsProject) project = busy_project(true);
        project->settings.fast_cpu = is_fast;
        for (int i = 0; i < project->scene_count; i++) /* which sprite is in front differs in colour */
            project->scenes[i]->actor_count = i ? 5 : WORLD_MAX_ACTORS;
        g_autoptr(CompiledGame) game = cw_build(project, NULL);
        Picture expected = settled_screen(project, game);
        Judge *core = judge_open(JUDGE_GAMBATTE, game->bytes.data, game->bytes.size, JUDGE_COLOUR);
        judge_step(core, SETTLING_FRAMES, 0);
        uint8_t rgb[JUDGE_PIXELS * 3];
        judge_screen_rgb(core, rgb);
        judge_close(core);
        for (int i = 0; i < JUDGE_PIXELS; i++)
            assert_int_equal(colour_at(rgb, i), project->settings.colors.colors[expected.pixels[i]]);
    }
}

static bool shows_colour(Judge *core, uint32_t colour) {
    uint8_t rgb[JUDGE_PIXELS * 3];
    judge_screen_rgb(core, rgb);
    for (int i = 0; i < JUDGE_PIXELS; i++)
        if (colour_at(rgb, i) == colour)
            return true;
    return false;
}

static void an_avatar_has_its_own_colours_until_its_box_closes(void **state) {
    (void)state;
    enum { RED = 0xE02018 };
    g_autoptr(GbsProject) project = gbs_project_new("Face", 1);
    GbsScene *scene = gbs_add_blank_scene(project, "Hall", 20, 18);
    Picture face = picture_new(test_memory(), 16, 16, SHADE_LIGHT);
    GbsAsset *avatar = gbs_add_sprite(project, "face", &face);
    gbs_set_sprite_palette(project, avatar, &(GbsPalette){{0xF8F8F8, RED, 0x404040, 0x080808}});
    project->settings.custom_colors = true;
    gbs_set_start(scene, 9, 9, GBS_DOWN);
    gbs_say_as(scene->script, avatar, "Hi");
    gbs_emote(scene->script, GBS_PLAYER, 2);
    g_autoptr(CompiledGame) game = cw_build(project, NULL);
    Judge *core = judge_open(JUDGE_GAMBATTE, game->bytes.data, game->bytes.size, JUDGE_COLOUR);
    judge_step(core, 60, 0);
    assert_true(shows_colour(core, RED));
    judge_step(core, 40, CW_BUTTON_A);
    assert_false(shows_colour(core, RED));
    judge_close(core);
}

static void the_header_is_valid_and_follows_the_settings(void **state) {
    (void)state;
    static const uint8_t types[] = {0x1B, 0x1A, 0x03, 0x02};
    for (size_t i = 0; i < sizeof types; i++) {
        g_autoptr(GbsProject) project = busy_project(i % 2);
        project->name = "Château of the long name";
        project->settings.cart_type = types[i];
        g_autoptr(CompiledGame) game = cw_build(project, NULL);
        const uint8_t *rom = game->bytes.data;
        g_autofree char *logo = g_compute_checksum_for_data(G_CHECKSUM_SHA1, rom + 0x104, 48);
        assert_string_equal(logo, "0745fdef34132d1b3d488cfbdf0379a39fd54b4c");
        assert_memory_equal(rom + 0x134, "CHATEAU OF THE ", 15);
        assert_int_equal(rom[0x143], i % 2 ? 0x80 : 0);
        assert_int_equal(rom[0x147], types[i]);
        assert_int_equal(0x8000 << rom[0x148], game->bytes.size);
        unsigned header = 25, whole = 0;
        for (size_t at = 0x134; at <= 0x14D; at++)
            header += rom[at];
        for (size_t at = 0; at < game->bytes.size; at++)
            whole += at == 0x14E || at == 0x14F ? 0 : rom[at];
        assert_int_equal(header % 256, 0);
        assert_int_equal(whole % 65536, rom[0x14E] << 8 | rom[0x14F]);
    }
}

static bool is_halted(const Lockstep *pair) {
    cw_emu_registers registers;
    cw_emu_get_registers(pair->emu, &registers);
    return registers.halted;
}

static void nine_walking_actors_leave_time_in_every_frame(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Crowd", 1);
    Rng dice = rng_stream(1, "crowd");
    GbsScene *scene = add_noisy_scene(project, &dice, 0);
    for (int i = 0; i < WORLD_MAX_ACTORS; i++) {
        GbsActor *actor = scene->actors[i];
        actor->sprite_id = scene->actors[i % 4]->sprite_id;
        actor->x = 8 + i % 3 * 6;
        actor->y = 8 + i / 3 * 5;
        actor->movement = GBS_RANDOM_WALK;
        actor->anim_speed = 4;
    }
    gbs_set_start(scene, 12, 11, GBS_DOWN);
    g_autoptr(CompiledGame) game = cw_build(project, NULL);
    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_MONOCHROME, NULL);
    assert_true(lockstep_play(pair, 60, 0));
    int scrolled = 0;
    for (int frame = 0; frame < 4000; frame++) {
        /* By themselves, only half of the actors walk at a time. */
        for (int body = 1; body <= WORLD_MAX_ACTORS; body++) {
            WorldState *host = &pair->world->state;
            if (!host->bodies[body].remaining)
                world_try_step(pair->world, &host->bodies[body], (uint8_t)(1 << rng_below(&dice, 4)));
        }
        for (size_t i = 0; i < offsetof(WorldState, view); i++)
            cw_emu_write(pair->emu, (uint16_t)(WORLD_STATE_ADDRESS + i), ((uint8_t *)&pair->world->state)[i]);
        assert_true(lockstep_play(pair, 1, 1U << (frame / 40 % 4)));
        assert_true(is_halted(pair));
        scrolled += (pair->world->state.changes & WORLD_MOVED_VIEW) != 0;
    }
    assert_true(scrolled > 500);
}

static void the_processor_sleeps_while_a_game_waits(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = busy_project(false);
    g_autoptr(CompiledGame) game = cw_build(project, NULL);
    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_MONOCHROME, NULL);
    assert_true(lockstep_play(pair, SETTLING_FRAMES, 0));
    for (int frame = 0; frame < 600; frame++) {
        assert_true(lockstep_play(pair, 1, frame == 300 ? CW_BUTTON_A : 0));
        assert_true(is_halted(pair));
    }
    assert_int_equal(pair->world->state.script.next.bank, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_write_to_video_memory_is_lost),
        cmocka_unit_test(a_game_boy_color_shows_the_custom_colours_at_both_speeds),
        cmocka_unit_test(an_avatar_has_its_own_colours_until_its_box_closes),
        cmocka_unit_test(the_header_is_valid_and_follows_the_settings),
        cmocka_unit_test(nine_walking_actors_leave_time_in_every_frame),
        cmocka_unit_test(the_processor_sleeps_while_a_game_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
