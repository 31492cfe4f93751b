/* What shows between two still screens, frame by frame, on emulators that we did not write. */
#include "support/expected_screen.h"
#include "support/judge.h"
#include "support/lockstep.h"
#include "support/random_game.h"
#include "support/test.h"

#include <string.h>

enum { WINDOW_X_REGISTER = 0xFF4B, SHADES = 4 };

/* Calls `check` for each of the first frames, on each emulator, in monochrome and in colour. */
typedef void FrameCheck(const uint32_t *colours, const void *context);

static void check_frames(const CompiledGame *game, int frames, FrameCheck *check, const void *context) {
    for (int run = 0; run < 2 * JUDGE_KIND_COUNT; run++) {
        Judge *core = judge_open(run / 2, game->bytes.data, game->bytes.size, run % 2);
        assert_non_null(core);
        judge_step(core, 20, 0);
        for (int frame = 0; frame < frames; frame++) {
            static uint8_t rgb[JUDGE_PIXELS * 3];
            static uint32_t colours[JUDGE_PIXELS];
            judge_step(core, 1, 0);
            judge_screen_rgb(core, rgb);
            for (int i = 0; i < JUDGE_PIXELS; i++)
                colours[i] = (uint32_t)(rgb[3 * i] << 16 | rgb[3 * i + 1] << 8 | rgb[3 * i + 2]) | 1U << 24;
            check(colours, context);
        }
        judge_close(core);
    }
}

static GbsProject *coloured_project(void) {
    GbsProject *project = gbs_project_new("Changes", 1);
    project->settings.custom_colors = true;
    project->settings.colors = (GbsPalette){{0xF8F0E8, 0xC08040, 0x4060A0, 0x081018}};
    return project;
}

static GbsScene *add_noise(GbsProject *project, Rng *dice) {
    Picture background = random_background(test_memory(), dice, 20, 18, WORLD_MAX_TILES);
    Picture sheet = random_sheet(test_memory(), dice, 3);
    GbsScene *scene = gbs_add_scene(project, "Noise", gbs_add_background(project, "noise", &background));
    const GbsAsset *sprite = gbs_add_sprite(project, "noise", &sheet);
    gbs_add_actor(scene, "Actor", sprite, 2 + 3 * scene->index, 3);
    if (!scene->index)
        project->settings.player_sprite_id = sprite->id;
    return scene;
}

/* The screen of each state that the game is in during its first frames, but for fades and motion. */
static GArray *still_screens(const GbsProject *project, const CompiledGame *game, int frames) {
    GArray *screens = g_array_new(false, false, sizeof(Picture));
    World *world = world_new(game->bytes.data, NULL);
    const GbsAsset *player = gbs_find_asset(project, GBS_SPRITE, project->settings.player_sprite_id);
    bool has_changed = false;
    for (int frame = 0; frame < frames; frame++) {
        world_tick(world, 0);
        has_changed |= world->state.news || (world->state.changes & ~WORLD_CHANGED_FADE);
        if (!has_changed || world->state.phase != WORLD_PLAYING)
            continue;
        Picture screen = expected_screen(test_memory(), project, game, &world->state, player);
        g_array_append_val(screens, screen);
        has_changed = false;
    }
    world_free(world);
    return screens;
}

/* At any level of a fade, pixels of one shade have one colour. Sprites fade apart from the background in
 * monochrome, so the rows that they are on are left out. */
static bool is_faded(const uint32_t *colours, const Picture *screen) {
    uint32_t by_shade[SHADES] = {0};
    for (int i = 0; i < JUDGE_PIXELS; i++) {
        if (i / JUDGE_WIDTH >= 16 && i / JUDGE_WIDTH < 32)
            continue;
        uint32_t *colour = &by_shade[screen->pixels[i]];
        if (*colour && *colour != colours[i])
            return false;
        *colour = colours[i];
    }
    return true;
}

static void shows_one_of(const uint32_t *colours, const void *context) {
    const GArray *screens = context;
    bool is_found = false;
    for (guint i = 0; i < screens->len && !is_found; i++)
        is_found = is_faded(colours, &g_array_index(screens, Picture, i));
    assert_true(is_found);
}

static void check_only_whole_screens_show(const GbsProject *project, int frames) {
    g_autoptr(CompiledGame) game = cw_build(project, NULL);
    g_autoptr(GArray) screens = still_screens(project, game, frames + 40);
    assert_true(screens->len > 1);
    check_frames(game, frames, shows_one_of, screens);
}

static void a_scene_is_loaded_behind_a_blank_screen(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = coloured_project();
    Rng dice = rng_stream(1, "scenes");
    GbsScene *scenes[] = {add_noise(project, &dice), add_noise(project, &dice), add_noise(project, &dice)};
    gbs_set_start(scenes[0], 16, 3, GBS_DOWN);
    for (int i = 0; i < 3; i++) {
        gbs_wait(scenes[i]->script, 0.3);
        gbs_put_int(gbs_switch_scene(scenes[i]->script, scenes[(i + 1) % 3], 16, 3, GBS_UP), "fadeSpeed",
                    1 + i);
    }
    check_only_whole_screens_show(project, 160);
}

static GbsEvent *overlay(GbsScript *script, GbsCommand command, int x, int y) {
    return gbs_put_int(gbs_put_int(gbs_add(script, command), "x", x), "y", y);
}

static void a_box_is_not_drawn_where_the_overlay_was(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = coloured_project();
    Rng dice = rng_stream(1, "window");
    GbsScene *scene = add_noise(project, &dice);
    gbs_set_start(scene, 16, 3, GBS_DOWN);
    gbs_put_string(overlay(scene->script, GBS_OVERLAY_SHOW, 0, 9), "color", "black");
    gbs_wait(scene->script, 0.4);
    gbs_put_string(overlay(scene->script, GBS_OVERLAY_SHOW, 5, 12), "color", "white");
    gbs_wait(scene->script, 0.1);
    gbs_say(scene->script, "");
    check_only_whole_screens_show(project, 50);
}

static void left_half_is_blank(const uint32_t *colours, const void *context) {
    (void)context;
    for (int i = 0; i < JUDGE_PIXELS; i++)
        if (i % JUDGE_WIDTH < JUDGE_WIDTH / 2 && i / JUDGE_WIDTH >= 32)
            assert_int_equal(colours[i], colours[0]);
}

/* At a WX of 166, a monochrome Game Boy spreads the window over the screen. */
static void an_overlay_slides_over_the_right_edge_without_a_wx_of_166(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = coloured_project();
    GbsScene *scene = gbs_add_blank_scene(project, "Hall", 20, 18);
    gbs_set_start(scene, 16, 3, GBS_DOWN);
    gbs_put_string(overlay(scene->script, GBS_OVERLAY_SHOW, 20, 0), "color", "black");
    gbs_put_int(overlay(scene->script, GBS_OVERLAY_MOVE_TO, 19, 0), "speed", 4);
    gbs_put_int(overlay(scene->script, GBS_OVERLAY_MOVE_TO, 20, 0), "speed", 4);
    g_autoptr(CompiledGame) game = cw_build(project, NULL);
    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_MONOCHROME, NULL);
    int frames_at_the_edge = 0;
    for (int frame = 0; frame < 90; frame++) {
        assert_true(lockstep_play(pair, 1, 0));
        frames_at_the_edge += pair->world->state.view.window.x == WORLD_SCREEN_WIDTH - 1;
        assert_int_not_equal(cw_emu_read(pair->emu, WINDOW_X_REGISTER), 166);
    }
    assert_int_equal(frames_at_the_edge, 8);
    check_frames(game, 70, left_half_is_blank, NULL);
}

/* Bodies stand across the top of the box, and across both borders of the menu. The box slides in. */
static void no_sprite_is_drawn_over_a_box_or_a_menu(void **state) {
    (void)state;
    for (int is_menu = 0; is_menu < 2; is_menu++) {
        g_autoptr(GbsProject) project = coloured_project();
        Rng dice = rng_stream(1, "borders");
        GbsScene *scene = add_noise(project, &dice);
        const GbsAsset *sprite = gbs_find_asset(project, GBS_SPRITE, project->settings.player_sprite_id);
        static const int places[][2] = {{2, 14}, {14, 14}, {10, 16}, {6, 13}};
        for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
            gbs_add_actor(scene, "Actor", sprite, places[i][0], places[i][1]);
        gbs_set_start(scene, 16, 3, GBS_DOWN);
        gbs_wait(scene->script, 0.4);
        if (is_menu)
            gbs_put_string(gbs_menu(scene->script, "L0", (const char *[]){"Yes", "No"}, 2), "layout", "menu");
        else
            gbs_say(scene->script, "Hi");
        check_only_whole_screens_show(project, 50);
    }
}

/* Above the box, nothing but a face would have a whole row of one colour that is not the floor's. */
static void no_face_is_above_the_box(const uint32_t *colours, const void *context) {
    (void)context;
    enum { FACE_WIDTH = 16, BOX_TOP = 104 };
    for (int i = 1, run = 0; i < BOX_TOP * JUDGE_WIDTH; i++) {
        run = colours[i] == colours[0] ? 0 : colours[i] == colours[i - 1] ? run + 1 : 1;
        assert_in_range(run, 0, FACE_WIDTH - 1);
    }
}

static void an_emote_is_gone_before_an_avatar_takes_its_tiles(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = coloured_project();
    GbsScene *scene = gbs_add_blank_scene(project, "Hall", 20, 18);
    Rng dice = rng_stream(1, "emote");
    Picture face = picture_new(test_memory(), 16, 16, SHADE_BLACK);
    Picture sheet = random_sheet(test_memory(), &dice, 3);
    GbsAsset *avatar = gbs_add_sprite(project, "face", &face);
    gbs_set_sprite_palette(project, avatar, &project->settings.colors);
    project->settings.player_sprite_id = gbs_add_sprite(project, "noise", &sheet)->id;
    gbs_set_start(scene, 9, 14, GBS_DOWN);
    gbs_emote(scene->script, GBS_PLAYER, 2);
    gbs_say_as(scene->script, avatar, "Hi");
    g_autoptr(CompiledGame) game = cw_build(project, NULL);
    check_frames(game, 90, no_face_is_above_the_box, NULL);
}

static bool covers_sprites(const char *settings) {
    const char *text =
        pool_printf(test_memory(), "{\"_version\": \"1.2.0\", \"scenes\": [], \"settings\": {%s}}", settings);
    cw_error error;
    g_autoptr(GbsProject) project = cw_project_open(test_write(test_folder(), "game.gbsproj", text), &error);
    assert_ok(project, error);
    return project->settings.box_covers_sprites;
}

static void only_gb_studios_own_projects_keep_its_sprites_over_the_box(void **state) {
    (void)state;
#define UI_PALETTE "\"cwUiPalette\": [\"F8F8F0\", \"B8B0C8\", \"605888\", \"181020\"]"
    assert_false(covers_sprites(""));
    assert_true(covers_sprites("\"cwBoxCoversSprites\": true"));
    assert_true(covers_sprites(UI_PALETTE));
    assert_false(covers_sprites(UI_PALETTE ", \"cwBoxCoversSprites\": false"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_is_loaded_behind_a_blank_screen),
        cmocka_unit_test(a_box_is_not_drawn_where_the_overlay_was),
        cmocka_unit_test(an_overlay_slides_over_the_right_edge_without_a_wx_of_166),
        cmocka_unit_test(no_sprite_is_drawn_over_a_box_or_a_menu),
        cmocka_unit_test(an_emote_is_gone_before_an_avatar_takes_its_tiles),
        cmocka_unit_test(only_gb_studios_own_projects_keep_its_sprites_over_the_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
