#include "gbs/model/event.h"
#include "gbs/model/links.h"
#include "gbs/read/read.h"
#include "gbs/read/sprite.h"
#include "support/projects.h"
#include "support/test.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

static void assert_two_rooms(const char *path) {
    cw_error error;
    g_autoptr(GbsProject) project = cw_project_open(path, &error);
    assert_ok(project, error);
    assert_int_equal(cw_project_scene_count(project), 2);
    assert_string_equal(cw_project_scene_name(project, 1), "Yard");
    const GbsScene *hall = gbs_start_scene(project);
    assert_string_equal(hall->type, "TOPDOWN");
    assert_true(hall->width == 20 && hall->height == 18 && project->settings.start_x == 9);
    for (int tile = 0; tile < 20 * 18; tile++)
        assert_int_equal(gbs_is_wall(hall, tile % 20, tile / 20), tile < 40);
    const Picture *background = gbs_find_asset(project, GBS_BACKGROUND, hall->background_id)->picture;
    assert_true(picture_get(background, 0, 0) == SHADE_BLACK && picture_get(background, 1, 1) == SHADE_DARK);

    const GbsActor *cat = hall->actors[0];
    assert_true(cat->x == 4 && cat->y == 6 && cat->direction == GBS_UP && cat->move_speed == 2);
    const GbsEvent *test = cat->script->first, *sum = gbs_branch(test, "false")->first;
    assert_string_equal(gbs_page(gbs_branch(test, "true")->first, 0), "Mrrp, café.");
    assert_true(sum->command == GBS_VARIABLE_MATH && gbs_int(sum, "value") == 2);
    assert_string_equal(gbs_variable_name(project, gbs_variable(sum, "vectorX")), "Purrs");

    Picture strip =
        gbs_sprite_strip(test_memory(), project, gbs_find_asset(project, GBS_SPRITE, cat->sprite_id)).sheet;
    assert_true(strip.width == 48 && picture_get(&strip, 0, 0) == SHADE_CLEAR);
    assert_true(picture_get(&strip, 8, 8) == SHADE_WHITE && picture_get(&strip, 40, 8) == SHADE_BLACK);
    GbsLinks links = gbs_links(test_memory(), project);
    assert_true(links.count == 2 && links.items[1].target == hall && links.items[1].x == 16);
}

static void assert_refused(const char *path, const char *part) {
    cw_error error;
    assert_null(cw_project_open(path, &error));
    assert_contains(error.message, part);
}

static void every_version_gives_the_same_game(void **state) {
    (void)state;
    static const char *const versions[] = {"1.0", "1.1", "1.2", "2.0", "3.2", "4.1", "4.2"};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++)
        assert_two_rooms(projects_path(versions[i]));
}

static void windows_habits_change_nothing(void **state) {
    (void)state;
    const char *folder = projects_copy();
    g_autoptr(GString) text = g_string_new(projects_edited_text(
        "1.2", "{'backgrounds/0/filename': 'Rooms\\\\HALL.PNG', 'scenes/0/width': '20', '_version': 1.2}"));
    g_string_replace(text, "\n", "\r\n", 0);
    assert_two_rooms(test_write(folder, "My Game.GBSPROJ", g_string_prepend(text, "\xEF\xBB\xBF")->str));
    test_write(folder, "4.2/project/scenes/garden/._scene.gbsres", "macOS leaves these");
    assert_int_equal(g_rename(test_join(folder, "4.2/assets"), test_join(folder, "4.2/Assets")), 0);
    assert_two_rooms(test_join(folder, "4.2"));
}

static void damaged_files_are_named(void **state) {
    (void)state;
    const char *folder = projects_copy(), *path = test_join(folder, "1.2.gbsproj");
    char *text = pool_strdup(test_memory(), test_read_text(path));
    size_t size = strlen(text);
    for (size_t cut = 1; cut < size - 2; cut += 37) {
        assert_true(file_write(path, text, cut, NULL));
        assert_refused(path, "1.2.gbsproj: the file is truncated");
    }
    memset(text + size / 2, 0, size - size / 2);
    assert_true(file_write(path, text, size, NULL));
    assert_refused(path, "1.2.gbsproj: the file ends in zero bytes");
    assert_true(file_write(path, memset(text, 0, size), size, NULL));
    assert_refused(path, "1.2.gbsproj: the file is filled with zero bytes");
    assert_refused(test_write(folder, "list.gbsproj", "[1, 2]"), "not a GB Studio project");
    test_write(folder, "4.1/project/scenes/garden/scene.gbsres", "{\n<<<<<<< HEAD\n");
    assert_refused(test_join(folder, "4.1"), "project/scenes/garden/scene.gbsres:2:");
    file_remove_tree(test_join(folder, "4.2/project"));
    assert_refused(test_join(folder, "4.2"), "\"project\" beside it");
    assert_refused(folder, "name one of them");
    assert_refused(test_folder(), "holds no .gbsproj");
}

static void assets_outside_the_project_are_not_read(void **state) {
    (void)state;
    const char *folder = projects_copy(), *outside = test_join(folder, "assets/sprites/cat.png");
    assert_int_equal(symlink(outside, test_join(folder, "4.1/assets/sprites/linked.png")), 0);
    const char *const records[] = {
        "'filename': '../../../assets/sprites/cat.png'",
        "'filename': '..\\\\..\\\\..\\\\assets\\\\sprites\\\\cat.png'",
        "'filename': 'cat.png', 'plugin': '../../assets'",
        "'filename': 'linked.png'",
        pool_printf(test_memory(), "'filename': '%s'", outside),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(records); i++) {
        g_autofree char *record = g_strdup_printf("{'_resourceType': 'sprite', 'id': 'cat', %s}", records[i]);
        test_write(folder, "4.1/project/sprites/cat.gbsres", g_strdelimit(record, "'", '"'));
        g_autoptr(GbsProject) project = cw_project_open(test_join(folder, "4.1"), NULL);
        const GbsAsset *sprite = gbs_find_asset(project, GBS_SPRITE, "cat");
        assert_null(sprite->bytes);
        assert_contains(sprite->problem, i < 4 ? "outside the project" : "is missing");
    }
}

static void limits_are_stated(void **state) {
    (void)state;
    g_autoptr(GString) edits = g_string_new("[]");
    for (int depth = 0; depth <= GBS_DEEPEST_NESTING; depth++)
        g_string_append(g_string_prepend(edits, "[{'command': 'EVENT_GROUP', 'children': {'true': "), "}}]");
    g_string_append(g_string_prepend(edits, "{'scenes/1/script': "), "}");
    assert_refused(test_write(test_folder(), "deep.gbsproj", projects_edited_text("1.2", edits->str)),
                   "scene \"Yard\": events are nested more than 200 deep");
    assert_refused(
        test_write(test_folder(), "wide.gbsproj", projects_edited_text("3.2", "{'scenes/0/width': 1e9}")),
        "the limit is 2048 a side");
}

static void runs_of_collisions_are_bounded(void **state) {
    (void)state;
    uint8_t values[5] = {0};
    assert_true(gbs_runs_decode("0f2+00!03ffffffffffffffffff+", values, 5));
    assert_memory_equal(values, "\x0f\x0f\x00\x03\x03", 5);
    assert_false(gbs_runs_decode("0f2", values, 5));
}

static void old_static_actors_and_cameras_are_upgraded(void **state) {
    (void)state;
    const GbsProject *project = projects_edited(
        "1.0", "{'scenes/0/actors/0/movementType': 'Static',"
               "'scenes/0/script/+': {'command': 'EVENT_CAMERA_LOCK', 'args': {'speed': '2'}}}");
    const GbsActor *cat = project->scenes[0]->actors[0];
    assert_true(cat->direction == GBS_DOWN && cat->frame == 1);
    assert_int_equal(gbs_int(project->scenes[0]->script->first, "speed"), 3);
    project = projects_edited("1.2", "{'scenes/0/script/+': {'command': 'EVENT_MATH_ADD'}}");
    assert_int_equal(project->scenes[0]->script->first->command, GBS_UNKNOWN);
}

static void build_refuses_later_formats(void **state) {
    (void)state;
    TestResult result = test_run("build", projects_path("3.2"), "-o", test_join(test_folder(), "game.gb"));
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "builds 1.x projects only");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_gives_the_same_game),
        cmocka_unit_test(windows_habits_change_nothing),
        cmocka_unit_test(damaged_files_are_named),
        cmocka_unit_test(assets_outside_the_project_are_not_read),
        cmocka_unit_test(limits_are_stated),
        cmocka_unit_test(runs_of_collisions_are_bounded),
        cmocka_unit_test(old_static_actors_and_cameras_are_upgraded),
        cmocka_unit_test(build_refuses_later_formats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
