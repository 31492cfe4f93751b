/* What the compiler refuses and warns of, how large a game it takes, and the build command. */
#include "cartwright/game_info.h"
#include "support/judge.h"
#include "support/lockstep.h"
#include "support/projects.h"
#include "support/random_game.h"
#include "support/test.h"
#include "support/wander.h"

#include <glob.h>
#include <string.h>

#define EVENT(command, args)                                                                                 \
    "{'scenes/0/actors/0/script/+': {'command': 'EVENT_" command "', 'args': {" args "}}}"
#define TRIAL(args) EVENT("CARTWRIGHT_TRIAL", "'rules': 'if breach(red) then reward()', " args)

typedef struct {
    const char *edits;
    const char *parts[4];
} Case;

static void assert_has_parts(const char *message, const Case *expected) {
    for (size_t i = 0; i < G_N_ELEMENTS(expected->parts) && expected->parts[i]; i++)
        assert_contains(message, expected->parts[i]);
}

static void what_cannot_be_built_is_refused_by_name_place_and_limit(void **state) {
    (void)state;
    static const Case cases[] = {
        {"{'backgrounds/0/filename': 'busy.png'}", {"Hall", "busy.png", "different tiles", "192"}},
        {"{'backgrounds/0/filename': 'gone.png'}", {"Hall", "gone.png", "missing"}},
        {"{'scenes/1/backgroundId': 'lost'}", {"Yard", "lost", "missing"}},
        {"{'backgrounds/0/filename': '../../1.2.gbsproj'}", {"Hall", "1.2.gbsproj"}},
        {"{'spriteSheets/0/filename': 'gone.png'}", {"player's sprite sheet", "missing"}},
        {"{'scenes': []}", {"no scenes"}},
        {EVENT("GOTO_LABEL", "'label': 'nowhere'"), {"Hall", "Cat", "nowhere", "not defined"}},
        {EVENT("SET_VALUE", "'variable': '1', 'value': -1"), {"Hall", "Cat", "-1", "negative"}},
        {EVENT("SET_VALUE", "'variable': '1'"), {"Hall", "Cat", "value"}},
        {EVENT("CARTWRIGHT_TRIAL", "'rules': 'if breach(pink) then reward()'"), {"Cat", "line 1", "pink"}},
        {EVENT("CARTWRIGHT_TRIAL", ""), {"Cat", "no \"rules\""}},
        {TRIAL("'seconds': 100"), {"Cat", "seconds", "5 to 99"}},
        {TRIAL("'target': -3"), {"Cat", "target", "0 to 9999"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cw_error error;
        assert_null(cw_build(projects_edited("1.2", cases[i].edits), &error));
        assert_has_parts(error.message, &cases[i]);
    }
    cw_error error;
    assert_null(cw_build(projects_edited("3.2", "{}"), &error));
    assert_contains(error.message, "1.x");
}

static void what_is_skipped_gives_a_warning_that_says_where(void **state) {
    (void)state;
    static const Case cases[] = {
        {EVENT("FROM_A_PLUGIN", ""), {"Hall", "Cat", "EVENT_FROM_A_PLUGIN", "unknown"}},
        {EVENT("SWITCH_SCENE", "'sceneId': 'attic'"), {"Hall", "Cat", "attic"}},
        {EVENT("ACTOR_HIDE", "'actorId': 'ghost'"), {"Hall", "Cat", "ghost", "player"}},
        {EVENT("MUSIC_PLAY", "'musicId': 'waltz'"), {"Hall", "Cat", "waltz"}},
        {EVENT("PLAYER_SET_SPRITE", "'spriteSheetId': 'cape'"), {"Hall", "Cat", "cape"}},
        {EVENT("TEXT", "'text': 'Hi', 'avatarId': 'face'"), {"Hall", "Cat", "face"}},
        {TRIAL("'redSpriteId': 'imp'"), {"Hall", "Cat", "imp", "shape"}},
        {"{'scenes/0/actors/0/spriteSheetId': 'fur'}", {"Hall", "Cat", "fur", "left out"}},
        {"{'settings/startSceneId': 'porch'}", {"porch", "first scene"}},
        {"{'backgrounds/0/filename': 'small.png'}", {"Hall", "small.png", "160x144"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cw_error error;
        g_autoptr(CompiledGame) game = cw_build(projects_edited("1.2", cases[i].edits), &error);
        assert_ok(game, error);
        assert_has_parts(cw_rom_warning(game, 0), &cases[i]);
        assert_contains(cw_rom_warning(game, 1), "assets/ui/ascii.png is missing");
    }
}

/* Each scene has a picture of its own, and hands on to the next. The last saves the game. */
static void five_hundred_scenes_build_play_and_save(void **state) {
    (void)state;
    enum { SCENES = 500 };
    g_autoptr(GbsProject) project = gbs_project_new("Long", 1);
    Rng dice = rng_stream(1, "long");
    GbsScene *first = gbs_add_blank_scene(project, "First", 20, 18), *last = first;
    gbs_add(first->script, GBS_LOAD_DATA);
    while (project->scene_count < SCENES) {
        g_autoptr(Pool) memory = pool_new();
        Picture background = random_background(memory, &dice, 32, 32, WORLD_MAX_TILES);
        GbsScene *scene = gbs_add_scene(project, "Room", gbs_add_background(project, "room", &background));
        gbs_change(last->script, GBS_INC_VALUE, "L0");
        gbs_put_int(gbs_switch_scene(last->script, scene, 1, 1, GBS_DOWN), "fadeSpeed", 1);
        last = scene;
    }
    gbs_add(last->script, GBS_SAVE_DATA);
    cw_error error;
    g_autoptr(CompiledGame) game = cw_build(project, &error);
    assert_ok(game, error);
    assert_int_equal(game->bytes.size, 4 << 20);

    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_AUTO, NULL);
    if (!lockstep_play(pair, SCENES * 20, 0))
        fail_msg("%s", pair->fault);
    assert_int_equal(pair->world->state.scene_index, SCENES - 1);
    size_t size = 0;
    const uint8_t *battery = cw_emu_battery(pair->emu, &size);
    Judge *core = judge_open(JUDGE_GAMBATTE, game->bytes.data, game->bytes.size, JUDGE_MONOCHROME);
    assert_true(judge_set_cartridge_ram(core, battery, size));
    judge_step(core, 90, 0);
    uint16_t scene = rom_symbol(game, "current_scene");
    assert_int_equal(judge_read(core, scene) | judge_read(core, scene + 1) << 8, SCENES - 1);
    judge_close(core);
}

static void the_rom_is_the_smallest_that_fits(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Growing", 1);
    gbs_add_blank_scene(project, "First", 20, 18);
    Rng dice = rng_stream(1, "growing");
    for (size_t size = 32 << 10; size < 256 << 10;) {
        g_autoptr(CompiledGame) game = cw_build(project, NULL);
        size_t used = game->bytes.size;
        while (game->bytes.data[used - 1] == 0xFF)
            used--;
        assert_true(game->bytes.size == size ||
                    (game->bytes.size == 2 * size && used > size && used < size + 8192));
        size = game->bytes.size;
        Picture background = random_background(test_memory(), &dice, 20, 18, WORLD_MAX_TILES);
        gbs_add_scene(project, "Room", gbs_add_background(project, "room", &background));
    }
}

static void the_command_writes_the_same_rom_and_symbols_each_time(void **state) {
    (void)state;
    const char *folder = test_folder(), *first = test_join(folder, "a.gb"),
               *second = test_join(folder, "new/b.gbc");
    TestResult result = test_run("build", projects_path("1.2"), "-o", first);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "2 scenes, 32 KB");
    assert_contains(result.err, "warning: ");
    assert_int_equal(test_run("build", projects_path("1.2"), "-o", second).status, 0);
    assert_memory_equal(test_read(first)->data, test_read(second)->data, 32 << 10);
    const char *symbols = test_read_text(test_join(folder, "new/b.sym"));
    assert_contains(symbols, " player_x\n");
    assert_contains(symbols, " variable_7\n");
    assert_true(g_regex_match_simple("\\A([0-9A-F]{2}:[0-9A-F]{4} \\w+\n)+\\z", symbols, 0, 0));
}

static void a_refused_build_leaves_files_as_they_were(void **state) {
    (void)state;
    const char *folder = projects_copy(), *project = test_join(folder, "1.2.gbsproj");
    const char *before = test_read_text(project), *notes = test_write(folder, "notes.txt", "mine");
    assert_int_equal(test_run("build", project, "-o", project).status, 2);
    assert_string_equal(test_read_text(project), before);
    TestResult result = test_run("build", project, "-o", notes);
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "--force");
    assert_string_equal(test_read_text(notes), "mine");
    assert_int_equal(test_run("build", project, "-o", notes, "--force").status, 0);
    assert_int_equal(test_run("build", project, "-o", notes).status, 0);

    test_write(folder, "assets/sprites/cat.png", "GIF89a");
    result = test_run("build", project, "-o", test_join(folder, "game.gb"));
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "assets/sprites/cat.png");
    assert_contains(result.err, "not a PNG");
    assert_false(g_file_test(test_join(folder, "game.gb"), G_FILE_TEST_EXISTS));
}

/* Gives whether it is a 1.x project. */
static bool boots_and_plays(const char *path) {
    cw_error error;
    g_autoptr(GbsProject) project = cw_project_open(path, &error);
    assert_ok(project, error);
    if (gbs_supports(project, GBS_MODERN_ENGINE))
        return false;
    g_autoptr(CompiledGame) game = cw_build(project, &error);
    assert_ok(game, error);
    Judge *core = judge_open(JUDGE_GAMBATTE, game->bytes.data, game->bytes.size, JUDGE_MONOCHROME);
    judge_step(core, 10, 0);
    assert_int_equal(judge_read(core, rom_symbol(game, "current_scene")), gbs_start_scene(project)->index);
    uint8_t shades[JUDGE_PIXELS] = {0};
    for (int waited = 0; !memcmp(shades, shades + 1, JUDGE_PIXELS - 1); waited++) {
        if (waited == 10)
            fail_msg("%s shows a blank screen", path);
        judge_step(core, 30, 0);
        judge_screen_shades(core, shades);
    }
    judge_close(core);

    g_autoptr(Lockstep) pair = lockstep_new(game, CW_MODEL_AUTO, NULL);
    g_autoptr(cw_inputs) inputs = wander_inputs(1, 10000);
    if (!lockstep_play_inputs(pair, inputs))
        fail_msg("%s, %s", path, pair->fault);
    return true;
}

static void every_project_of_the_corpus_builds_boots_and_plays(void **state) {
    (void)state;
    test_need_shared();
    glob_t found;
    glob(test_shared_path("corpus/*/*.gbsproj"), 0, NULL, &found);
    glob(test_shared_path("corpus/*1/*/*.gbsproj"), GLOB_APPEND, NULL, &found);
    int played = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        played += boots_and_plays(found.gl_pathv[i]);
    globfree(&found);
    assert_true(played >= 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_cannot_be_built_is_refused_by_name_place_and_limit),
        cmocka_unit_test(what_is_skipped_gives_a_warning_that_says_where),
        cmocka_unit_test(five_hundred_scenes_build_play_and_save),
        cmocka_unit_test(the_rom_is_the_smallest_that_fits),
        cmocka_unit_test(the_command_writes_the_same_rom_and_symbols_each_time),
        cmocka_unit_test(a_refused_build_leaves_files_as_they_were),
        cmocka_unit_test(every_project_of_the_corpus_builds_boots_and_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
