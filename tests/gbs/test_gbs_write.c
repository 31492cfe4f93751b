#include "base/files.h"
#include "base/json_writer.h"
#include "gbs/build/build.h"
#include "gbs/model/event.h"
#include "support/projects.h"
#include "support/test.h"

#include <string.h>

static GbsProject *saved_and_opened(const GbsProject *project) {
    cw_error error;
    const char *folder = test_join(test_folder(), "saved");
    assert_ok(cw_project_save(project, folder, false, &error), error);
    GbsProject *opened = cw_project_open(folder, &error);
    assert_ok(opened, error);
    return pool_adopt(test_memory(), opened, (GDestroyNotify)cw_project_free);
}

static void unknown_keys_and_commands_are_kept(void **state) {
    (void)state;
    const GbsProject *project = saved_and_opened(projects_edited(
        "1.2", "{'mine': 1, 'settings/mine': 2, 'scenes/0/mine': 3, 'scenes/0/actors/0/mine': 4,"
               "'scenes/0/triggers/0/mine': 5, 'spriteSheets/0/mine': 6, 'variables/0/mine': 7,"
               "'customEvents': [{'id': 'c', 'mine': 8}],"
               "'scenes/0/script/+': {'command': 'PLUGIN', 'mine': 9, 'args': {'mine': 10},"
               "                      'children': {'odd': [{'command': 'EVENT_STOP'}]}}}"));
    const GbsScene *hall = project->scenes[0];
    const GbsEvent *plugin = hall->script->first;
    const json_t *const owners[] = {project->source,
                                    project->settings.source,
                                    hall->source,
                                    hall->actors[0]->source,
                                    hall->triggers[0]->source,
                                    project->assets[GBS_SPRITE].items[0]->source,
                                    project->variables[0]->source,
                                    project->custom_events[0]->source,
                                    plugin->source,
                                    plugin->args};
    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++)
        assert_int_equal(json_integer_value(json_object_get(owners[i], "mine")), i + 1);
    assert_string_equal(plugin->name, "PLUGIN");
    assert_int_equal(gbs_branch(plugin, "odd")->first->command, GBS_STOP);
}

static void read_and_new_events_are_laid_out_as_jansson_would(void **state) {
    (void)state;
    cw_error error;
    GbsProject *project = (GbsProject *)projects_edited("1.2", "{}");
    GbsScript *inner = gbs_then(gbs_if_true(project->scenes[0]->actors[0]->script, "1"));
    gbs_say(inner, "A \"new\"\nline")->disabled = true;
    gbs_append_copy(gbs_then(gbs_if_true(project->scenes[0]->script, "1")), inner);
    g_autoptr(cw_files) files = cw_project_files(project, &error);
    const cw_buffer *written = cw_files_find(files, "game.gbsproj");
    g_autoptr(json_t) root = jsonfile_parse(written->data, written->size, "written", &error);
    assert_ok(root, error);
    g_auto(cw_buffer) expected = jsonfile_format(root, JSON_WRITER_FLAGS);
    assert_string_equal((const char *)written->data, (const char *)expected.data);
}

static void old_formats_are_written_as_1_2_and_then_stay_the_same(void **state) {
    (void)state;
    static const char *const versions[] = {"1.0", "1.1", "1.2"};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        const GbsProject *once = saved_and_opened(projects_edited(versions[i], "{}"));
        assert_string_equal(cw_project_version(once), "1.2.0");
        const GbsEvent *test = once->scenes[0]->actors[0]->script->first;
        assert_null(json_object_get(test->source, "false"));
        assert_int_equal(gbs_branch(test, "false")->first->command, GBS_VARIABLE_MATH);
        assert_true(gbs_is_wall(once->scenes[1], 19, 1) && !gbs_is_wall(once->scenes[1], 0, 2));
        assert_true(json_equal(saved_and_opened(once)->source, once->source));
    }
    cw_error error;
    assert_null(cw_project_files(projects_edited("2.0", "{}"), &error));
    assert_contains(error.message, "only 1.x");
}

static void assert_distinct_symbols(const json_t *root, const char *key, size_t count, GHashTable *symbols) {
    const json_t *list = json_object_get(root, key);
    assert_int_equal(json_array_size(list), count);
    for (size_t i = 0; i < count; i++) {
        const char *symbol = json_string_value(json_object_get(json_array_get(list, i), "symbol"));
        assert_true(g_regex_match_simple("^[a-z_][a-z0-9_]*$", symbol, 0, 0));
        assert_true(g_hash_table_add(symbols, (void *)symbol));
    }
}

static void a_built_project_has_what_gb_studio_4_needs(void **state) {
    (void)state;
    g_autoptr(GbsProject) built = gbs_project_new("Twins", 1);
    GbsScene *first = gbs_add_blank_scene(built, "Café 1", 20, 18);
    gbs_add_blank_scene(built, "Café 1", 20, 18);
    gbs_set_walls(first, 0, 0, 20, 1, true);
    gbs_say(first->script, "Hello");
    const GbsProject *project = saved_and_opened(built);
    g_autoptr(GHashTable) symbols = g_hash_table_new(g_str_hash, g_str_equal);
    assert_distinct_symbols(project->source, "backgrounds", 2, symbols);
    assert_distinct_symbols(project->source, "spriteSheets", 1, symbols);
    assert_distinct_symbols(project->source, "fonts", 1, symbols);
    assert_distinct_symbols(project->source, "emotes", 8, symbols);
    assert_string_not_equal(project->scenes[0]->name, project->scenes[1]->name);
    assert_int_equal(json_array_size(json_object_get(project->scenes[0]->source, "collisions")), 20 * 18 / 8);
    assert_true(g_uuid_string_is_valid(project->scenes[0]->script->first->id));
    const json_t *sprite = project->assets[GBS_SPRITE].items[0]->source;
    assert_int_equal(json_array_size(json_object_get(sprite, "animations")), 8);
    assert_string_equal(json_string_value(json_object_get(sprite, "animationType")), "multi_movement");
    g_autoptr(cw_files) files = cw_project_files(built, NULL);
    assert_true(cw_files_find(files, "assets/fonts/ascii.png") &&
                cw_files_find(files, "assets/emotes/love.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unknown_keys_and_commands_are_kept),
        cmocka_unit_test(read_and_new_events_are_laid_out_as_jansson_would),
        cmocka_unit_test(old_formats_are_written_as_1_2_and_then_stay_the_same),
        cmocka_unit_test(a_built_project_has_what_gb_studio_4_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
