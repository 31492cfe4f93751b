/* Water, flames and flags: from a tileset's picture, through the project's file, to the screen. */
#include "base/json.h"
#include "content/library/library.h"
#include "content/template/sample.h"
#include "gbs/build/build.h"
#include "generate/scenes/scenes.h"
#include "support/judge.h"
#include "support/lockstep.h"
#include "support/random_game.h"
#include "support/test.h"

#include <string.h>

enum { SETTLING_FRAMES = 100 };

static GbsProject *project_with_hero(void) {
    GbsProject *project = gbs_project_new("Moving tiles", 1);
    Rng dice = rng_stream(1, "hero");
    Picture sheet = random_sheet(test_memory(), &dice, 3);
    project->settings.player_sprite_id = gbs_add_sprite(project, "hero", &sheet)->id;
    return project;
}

/* The hero is hidden in the top left corner, so the screen shows that part of the picture and nothing else.
 */
static GbsProject *pond_project(void) {
    g_autoptr(Library) library = library_open(NULL, 0, false, NULL);
    SceneRequest request = {.template = library_template(library, "lily-pond"),
                            .region = library_region(library, "forest")};
    g_autoptr(Scenery) scenery = scenery_make(&request);
    GbsProject *project = project_with_hero();
    GbsScene *scene = scenes_add_scenery(project, "pond", "Pond", scenery);
    gbs_set_start(scene, 0, 1, GBS_DOWN);
    gbs_actor(scene->script, GBS_ACTOR_HIDE, GBS_PLAYER);
    return project;
}

static const GbsAsset *pond_of(const GbsProject *project) {
    return project->assets[GBS_BACKGROUND].items[0];
}

static bool shows_frame(const GbsAsset *pond, const uint8_t *shades, int frame) {
    for (int i = 0; i < JUDGE_PIXELS; i++) {
        int x = i % JUDGE_WIDTH, y = i / JUDGE_WIDTH;
        char letter = pond->motion->map[y / 8 * (pond->picture->width / 8) + x / 8];
        if (shades[i] != (letter == GBS_STILL ? picture_get(pond->picture, x, y)
                                              : pond->motion->frames[letter - 'A'][frame][y % 8 * 8 + x % 8]))
            return false;
    }
    return true;
}

static void other_emulators_show_each_frame_in_turn(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = pond_project();
    g_autoptr(CompiledGame) game = cw_build(project, NULL);
    for (JudgeKind kind = 0; kind < JUDGE_KIND_COUNT; kind++) {
        Judge *core = judge_open(kind, game->bytes.data, game->bytes.size, JUDGE_MONOCHROME);
        assert_non_null(core);
        judge_step(core, SETTLING_FRAMES, 0);
        int frame = 0, steps = 0, torn = 0;
        for (int i = 0; i < 2 * GBS_MOTION_FRAMES * WORLD_TILE_TICKS; i++) {
            uint8_t shades[JUDGE_PIXELS];
            judge_step(core, 1, 0);
            judge_screen_shades(core, shades);
            for (int tries = 0;
                 i == 0 && tries < GBS_MOTION_FRAMES && !shows_frame(pond_of(project), shades, frame);
                 tries++)
                frame = (frame + 1) % GBS_MOTION_FRAMES;
            if (shows_frame(pond_of(project), shades, frame))
                continue;
            if (shows_frame(pond_of(project), shades, (frame + 1) % GBS_MOTION_FRAMES))
                frame = (frame + 1) % GBS_MOTION_FRAMES, steps++;
            else
                torn++;
        }
        judge_close(core);
        assert_in_range(steps, 2 * GBS_MOTION_FRAMES - 1, 2 * GBS_MOTION_FRAMES);
        assert_in_range(torn, 0, 2 * GBS_MOTION_FRAMES); /* the frame in which the tiles are loaded */
    }
    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_MONOCHROME, NULL);
    assert_true(lockstep_play(pair, 300, CW_BUTTON_RIGHT));
}

/* Saves the pond, sets one member of its key unless `member` is NULL, and builds what is then read. */
static void check_edit(const char *member, json_t *value, const char *warning) {
    g_autoptr(GbsProject) project = pond_project();
    const char *folder = test_folder();
    assert_true(cw_project_save(project, folder, true, NULL));
    g_autofree char *path = g_build_filename(folder, "game.gbsproj", NULL);
    g_autoptr(json_t) file = jsonfile_read(path, G_MAXINT, NULL);
    json_t *key = json_object_get(json_array_get(json_object_get(file, "backgrounds"), 0), "cwMovingTiles");
    assert_non_null(key);
    if (member)
        json_object_set_new(key, member, value);
    assert_int_equal(json_dump_file(file, path, 0), 0);
    g_autoptr(GbsProject) read = cw_project_open(path, NULL);
    g_autoptr(CompiledGame) game = cw_build(read, NULL);
    assert_non_null(game);
    g_autoptr(GString) warnings = g_string_new(NULL);
    for (int i = 0; i < game->warning_count; i++)
        g_string_append(warnings, game->warnings[i]);
    if (warning) {
        assert_contains(warnings->str, warning);
    } else {
        assert_null(strstr(warnings->str, "cwMovingTiles"));
        assert_memory_equal(pond_of(read)->motion, pond_of(project)->motion, sizeof(GbsMotion));
    }
}

static void the_key_is_kept_and_its_faults_are_named(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = pond_project();
    g_autofree char *everywhere = g_strnfill(strlen(pond_of(project)->motion->map), 'A');
    check_edit(NULL, NULL, NULL);
    check_edit("map", json_string(everywhere), "of its tiles, which stay still");
    check_edit("map", json_string("A."), "one character for each tile");
    check_edit("tiles", json_array(), "capital letters");
    check_edit("tiles", json_pack("[[s]]", "0123"), "64 digits");
}

static void the_first_format_is_still_read(void **state) {
    (void)state;
    g_autoptr(json_t) key =
        jsonfile_read(test_source_path("tests/frozen/moving-tiles-1.json"), G_MAXINT, NULL);
    GbsMotion motion;
    assert_null(gbs_motion_read(key, 4, &motion));
    assert_string_equal(motion.map, ".A.A");
    assert_int_equal(motion.frames[0][1][10], SHADE_LIGHT);
}

static void water_flames_and_flags_move_within_the_limit_of_tiles(void **state) {
    (void)state;
    static const char *const things[] = {"campfire", "torch",  "brazier", "candles", "hearth",
                                         "flag",     "banner", "falls",   NULL};
    g_autoptr(Library) library = library_open(NULL, 0, false, NULL);
    for (int i = 0; i < library->tileset_count; i++) {
        const PieceList *pieces = &library->tilesets[i]->pieces;
        for (int k = 0; k < pieces->count; k++)
            if (g_strv_contains(things, pieces->items[k]->art->name) ||
                g_strcmp0(art_value(pieces->items[k]->art, "middle"), "water") == 0)
                assert_non_null(pieces->items[k]->later);
    }
    g_autoptr(GbsProject) project = project_with_hero();
    int moving = 0;
    for (int i = 0; i < library->template_count; i++) {
        const Template *template = library->templates[i];
        const Region *const *region = library->regions;
        while (!template_lists(template, (*region)->name) &&
               region + 1 < library->regions + library->region_count)
            region++;
        SceneRequest request = scenery_sample(library, template, *region, 1);
        g_autoptr(Scenery) scenery = scenery_make(&request);
        gbs_set_start(scenes_add_scenery(project, template->name, template->name, scenery), 0, 1, GBS_DOWN);
        moving += scenery->motion.count > 0;
    }
    assert_true(2 * moving > library->template_count);
    g_autoptr(CompiledGame) game = cw_build(project, NULL);
    assert_non_null(game);
    for (int i = 0; i < game->warning_count; i++)
        assert_null(strstr(game->warnings[i], "cwMovingTiles"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_emulators_show_each_frame_in_turn),
        cmocka_unit_test(the_key_is_kept_and_its_faults_are_named),
        cmocka_unit_test(the_first_format_is_still_read),
        cmocka_unit_test(water_flames_and_flags_move_within_the_limit_of_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
