/* The states and screens that GB Studio 1.2.1's own ROMs reach, on emulators that we did not write. */
#include "base/json.h"
#include "base/pngfile.h"
#include "cartwright/game_info.h"
#include "compile/compile.h"
#include "support/judge.h"
#include "support/test.h"

#include <glob.h>
#include <string.h>

enum { CASE_COUNT = 72 };

static int differs(const char *name, const char *what, json_int_t expected, size_t found) {
    if ((size_t)expected != found)
        print_error("%s: %s is %zu, not %d\n", name, what, found, (int)expected);
    return (size_t)expected != found;
}

static int state_faults(const char *stem, const GbsProject *project, const CompiledGame *game,
                        const uint8_t *ram) {
    json_t *expected = json_load_file(pool_printf(test_memory(), "%s.expected.json", stem), 0, NULL);
    const char *scene, *direction, *id;
    json_int_t x, y;
    json_t *variables, *value;
    assert_int_equal(json_unpack(expected, "{s:s, s:{s:I, s:I, s:s}, s:o}", "scene", &scene, "player", "x",
                                 &x, "y", &y, "direction", &direction, "variables", &variables),
                     0);
    cw_game_info *info = cw_game_info_read(game->bytes.data, game->bytes.size, NULL);
    int faults = differs(stem, "the scene", gbs_find_scene(project, scene)->index,
                         cw_game_info_value(info, CW_GAME_SCENE, ram));
    faults += differs(stem, "x", x, cw_game_info_value(info, CW_GAME_X, ram));
    faults += differs(stem, "y", y, cw_game_info_value(info, CW_GAME_Y, ram));
    faults += differs(stem, "the direction", 1 << gbs_direction_named(direction),
                      cw_game_info_value(info, CW_GAME_DIRECTION, ram));
    json_object_foreach(variables, id, value) {
        int slot = compiled_global_slot(game, id);
        faults += differs(stem, id, json_integer_value(value),
                          slot < 0 ? SIZE_MAX : cw_game_info_variables(info, ram)[slot]);
    }
    cw_game_info_free(info);
    json_decref(expected);
    return faults;
}

static int screen_faults(const char *stem, const Judge *core) {
    const char *path = pool_printf(test_memory(), "%s.png", stem);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return 0;
    Image expected;
    cw_error error;
    assert_ok(pngfile_read(test_memory(), path, &expected, &error), error);
    uint8_t shades[JUDGE_PIXELS];
    judge_screen_shades(core, shades);
    size_t wrong = 0;
    for (int i = 0; i < JUDGE_PIXELS; i++)
        wrong += image_get(&expected, i % JUDGE_WIDTH, i / JUDGE_WIDTH) != IMAGE_GREYS[shades[i]];
    return differs(stem, "the number of wrong pixels", 0, wrong);
}

static int case_faults(const char *path, JudgeKind kind) {
    cw_error error;
    g_autofree char *stem = g_strndup(path, strlen(path) - strlen(".gbsproj"));
    g_autoptr(GbsProject) project = cw_project_open(path, &error);
    assert_ok(project, error);
    g_autoptr(CompiledGame) game = cw_build(project, &error);
    assert_ok(game, error);
    cw_inputs *inputs = cw_inputs_read(pool_printf(test_memory(), "%s.inputs", stem), &error);
    assert_ok(inputs, error);
    Judge *core = judge_open(kind, game->bytes.data, game->bytes.size, JUDGE_MONOCHROME);
    assert_non_null(core);
    judge_play(core, inputs);
    int faults = state_faults(stem, project, game, judge_work_ram(core)) + screen_faults(stem, core);
    judge_close(core);
    cw_inputs_free(inputs);
    return faults;
}

static void every_case_reaches_its_state_and_screen(void **state) {
    (void)state;
    test_need_shared();
    glob_t cases;
    assert_int_equal(glob(test_shared_path("conformance/*.gbsproj"), 0, NULL, &cases), 0);
    assert_true(cases.gl_pathc >= CASE_COUNT);
    int faults = 0;
    for (size_t i = 0; i < cases.gl_pathc; i++)
        faults += case_faults(cases.gl_pathv[i], JUDGE_GAMBATTE);
    globfree(&cases);
    assert_int_equal(faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_case_reaches_its_state_and_screen)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
