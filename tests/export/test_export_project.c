/* Whole exports, and what a generated 1.2 project does to survive GB Studio 4's own migration. */
#include "cartwright/check.h"
#include "cartwright/export.h"
#include "gbs/build/migration.h"
#include "gbs/model/event.h"
#include "gbs/model/flow.h"
#include "support/exports.h"
#include "support/migration_audit.h"
#include "support/projects.h"
#include "support/test.h"

#include <glob.h>
#include <math.h>
#include <string.h>

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static const GbsProject *open_project(const char *path) {
    cw_error error;
    GbsProject *project = cw_project_open(path, &error);
    assert_ok(project, error);
    return pool_adopt(test_memory(), project, (GDestroyNotify)cw_project_free);
}

static const GbsProject *generated(void) {
    static const GbsProject *project;
    if (!project) {
        const char *folder = test_join(test_folder(), "game");
        assert_int_equal(test_run("generate", "--seed", "41", "--size", "small", "--no-proof",
                                  "--no-pictures", "-o", folder)
                             .status,
                         0);
        project = open_project(folder);
    }
    return project;
}

/* ---- What any export must be, or GB Studio's build fails or mixes things up ---- */

static bool check_event(const GbsPlace *place, void *data) {
    (void)data;
    const GbsEvent *event = place->event;
    assert_int_not_equal(event->command, GBS_ACTOR_INVOKE);
    assert_int_not_equal(strlen(event->id), 0);
    const char *actor = gbs_has(event, "actorId") ? gbs_string(event, "actorId") : "player";
    if (place->custom_event && !g_str_equal(actor, "player"))
        assert_non_null(json_object_get(json_object_get(place->custom_event->source, "actors"), actor));
    if (place->custom_event && gbs_has(event, "variable"))
        assert_int_not_equal(gbs_variable(event, "variable")[0], 'L');
    if (event->command == GBS_CALL_CUSTOM_EVENT)
        assert_non_null(gbs_find_custom_event(event->project, gbs_string(event, "customEventId")));
    return true;
}

static void check_unique(const Exported *made, const char *key) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < cw_files_count(made->files); i++) {
        const char *path = cw_files_path(made->files, i);
        const cw_buffer *contents = cw_files_find(made->files, path);
        g_autoptr(json_t) resource = g_str_has_suffix(path, ".gbsres")
                                         ? jsonfile_parse(contents->data, contents->size, path, NULL)
                                         : NULL;
        if (text_at(resource, key) && !g_hash_table_add(seen, g_strdup(text_at(resource, key))))
            fail_msg("%s repeats the %s %s", path, key, text_at(resource, key));
    }
}

static cw_check_report *lint(const GbsProject *project) {
    cw_check_options options;
    cw_check_options_init(&options);
    options.lint_only = true;
    return pool_adopt(test_memory(), cw_check(project, &options, NULL), (GDestroyNotify)cw_check_free);
}

static Exported check_export(const GbsProject *original) {
    Exported made = exports_make(original);
    assert_string_equal(made.project->version, "4.1.0");
    assert_int_equal(made.project->scene_count, original->scene_count);
    for (int i = 0; i < original->scene_count; i++) {
        const GbsScene *before = original->scenes[i], *after = made.project->scenes[i];
        assert_memory_equal(after->collisions, before->collisions, (size_t)(before->width * before->height));
        assert_int_equal(after->actor_count, before->actor_count);
        assert_true(after->editor_x == before->editor_x && after->editor_y == before->editor_y);
        gbs_walk_scene_and_calls(after, check_event, NULL);
    }
    check_unique(&made, "id");
    check_unique(&made, "symbol");

    const cw_check_report *old = lint(original), *new = lint(made.project);
    for (size_t i = 0; cw_check_finding(new, i); i++) {
        bool is_old = false;
        for (size_t j = 0; cw_check_finding(old, j); j++)
            is_old |= g_str_equal(cw_check_finding(old, j)->code, cw_check_finding(new, i)->code);
        if (!is_old)
            fail_msg("%s gains: %s", original->path, cw_check_finding(new, i)->problem);
    }
    return made;
}

static void real_projects_export_soundly(void **state) {
    (void)state;
    test_need_shared();
    glob_t found;
    assert_int_equal(glob(test_shared_path("conformance/*.gbsproj"), 0, NULL, &found), 0);
    assert_int_equal(glob(test_shared_path("corpus/gbs1/sample/*.gbsproj"), GLOB_APPEND, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i += TEST_SAMPLE(1, 6))
        check_export(open_project(found.gl_pathv[i]));
    globfree(&found);
}

static void clashing_names_and_odd_sizes_export_soundly(void **state) {
    (void)state;
    GbsProject *project = exports_new_project();
    for (int i = 0; i < 3; i++) {
        GbsScene *scene = gbs_add_blank_scene(project, "Room", 21, 19);
        scene->name = i ? "../Actors" : "Hall init";
        gbs_set_walls(scene, 19, 17, 2, 2, true);
        for (int actor = 0; actor <= GBS_MAX_ACTORS; actor++)
            gbs_add_actor(scene, "Twin", project->assets[GBS_SPRITE].items[0], 2 * actor, 4)->id =
                actor % 2 ? "same" : "no id!";
    }
    Exported made = check_export(project);
    assert_string_not_equal(text_at(made.project->scenes[1]->source, "symbol"), "scene_hall_init");
    assert_string_equal(exports_outline(made.project->scenes[1]->actors[GBS_MAX_ACTORS]->start_script),
                        "ACTOR_DEACTIVATE");
    assert_contains(made.notes, "1.x leaves this actor out");
}

/* ---- Sprites and songs ---- */

static void a_sheet_is_described_once_for_each_use(void **state) {
    (void)state;
    GbsProject *project = exports_new_project();
    Picture strip = picture_new(test_memory(), 6 * GBS_FRAME_SIDE, GBS_FRAME_SIDE, SHADE_BLACK);
    const GbsAsset *sheet = gbs_add_sprite(project, "cat", &strip);
    project->settings.player_sprite_id = sheet->id;
    GbsActor *statue = gbs_add_actor(project->scenes[0], "Statue", sheet, 6, 6);
    statue->frame = 4;
    gbs_put_int(gbs_actor(statue->script, GBS_ACTOR_SET_ANIMATION_SPEED, statue->id), "speed", 4);
    gbs_add_actor(project->scenes[0], "Cat", sheet, 10, 6)->movement = GBS_RANDOM_WALK;
    Exported made = exports_make(project);
    static const struct {
        const char *path, *type;
        int height;
    } uses[] = {{"sprites/cat", "multi_movement", 8},
                {"sprites/cat_2", "fixed", 16},
                {"sprites/cat_3", "multi_movement", 16}};
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        const json_t *record = exports_resource(&made, uses[i].path);
        assert_string_equal(text_at(json_array_get(json_object_get(record, "states"), 0), "animationType"),
                            uses[i].type);
        assert_int_equal(json_integer_value(json_object_get(record, "boundsHeight")), uses[i].height);
    }
    const GbsActor *still = made.project->scenes[0]->actors[0], *walker = made.project->scenes[0]->actors[1];
    assert_int_equal(json_integer_value(json_object_get(still->source, "animSpeed")), 255);
    assert_true(json_is_true(json_object_get(still->source, "persistent")));
    assert_int_equal(gbs_int(exports_find(still->start_script, "ACTOR_SET_FRAME"), "frame"), 4);
    assert_null(still->script->first);
    assert_int_equal(json_array_size(json_object_get(walker->source, "updateScript")), 1);
}

/* Version 4 ticks 64 times a second, and takes the speeds as they are written. */
static void a_song_keeps_its_tempo(void **state) {
    (void)state;
    enum { ORDER_COUNT = 950, PATTERN = 1084, ROWS = 64, ROW_SIZE = 16, SPEED = 0xF };
    uint8_t mod[PATTERN + ROWS * ROW_SIZE] = {[ORDER_COUNT] = 1, [PATTERN + 2] = SPEED, [PATTERN + 3] = 6};
    GbsProject *project = exports_new_project();
    gbs_add_song(project, "tune", mod, sizeof mod);
    Exported made = exports_make(project);
    assert_true(json_is_true(json_object_get(
        json_object_get(exports_resource(&made, "music/tune"), "settings"), "disableSpeedConversion")));
    assert_string_equal(text_at(exports_resource(&made, "settings"), "musicDriver"), "gbt");
    const uint8_t *cells = cw_files_find(made.files, "assets/music/tune.mod")->data + PATTERN;
    int ticks = 0, speed = 0;
    for (int at = 0; at < ROWS * ROW_SIZE; at += 4) {
        speed = cells[at + 2] == SPEED ? cells[at + 3] : speed;
        ticks += at % ROW_SIZE == ROW_SIZE - 4 ? speed : 0;
    }
    assert_true(fabs(ticks / 64.0 - ROWS * 7 / 59.73) < 0.02); /* F06 is 7 frames a row in 1.x */
}

/* ---- Generated games ---- */

static const GbsPalette *palette_with_id(const Exported *made, const char *id) {
    for (size_t i = 0; i < cw_files_count(made->files); i++) {
        const char *path = cw_files_path(made->files, i);
        const cw_buffer *contents = cw_files_find(made->files, path);
        g_autoptr(json_t) record = g_str_has_prefix(path, "project/palettes/")
                                       ? jsonfile_parse(contents->data, contents->size, path, NULL)
                                       : NULL;
        if (!record || !g_str_equal(text_at(record, "id"), id))
            continue;
        GbsPalette *palette = pool_one(test_memory(), GbsPalette);
        for (size_t shade = 0; shade < 4; shade++)
            palette->colors[shade] = (uint32_t)g_ascii_strtoull(
                json_string_value(json_array_get(json_object_get(record, "colors"), shade)), NULL, 16);
        return palette;
    }
    test_stop("palette_with_id", id, __FILE__, __LINE__);
}

static void check_actor_colors(const Exported *made, const GbsActor *before, const GbsActor *after) {
    const json_t *value = gbs_find_asset(made->project, GBS_SPRITE, after->sprite_id)->source;
    static const char *const lists[] = {"states", "animations", "frames", "tiles"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        value = json_array_get(json_object_get(value, lists[i]), 0);
    size_t slot = (size_t)json_integer_value(json_object_get(value, "paletteIndex"));
    const char *id =
        json_string_value(json_array_get(json_object_get(after->scene->source, "spritePaletteIds"), slot));
    if (!*id)
        id = json_string_value(
            json_array_get(json_object_get(made->project->settings.source, "defaultSpritePaletteIds"), slot));
    const GbsPalette *own = gbs_find_asset(before->scene->project, GBS_SPRITE, before->sprite_id)->palette,
                     *given = palette_with_id(made, id);
    assert_true(own->colors[0] == given->colors[0] && own->colors[1] == given->colors[1] &&
                own->colors[3] == given->colors[3]);
}

/* Version 4 has eight for sprites, and one is the player's. */
static bool has_palettes_enough(const GbsScene *scene) {
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (int i = 0; i < scene->actor_count; i++)
        g_hash_table_add(
            seen,
            g_bytes_new(gbs_find_asset(scene->project, GBS_SPRITE, scene->actors[i]->sprite_id)->palette,
                        sizeof(GbsPalette)));
    return g_hash_table_size(seen) < 8;
}

/* Every two of nine sheets meet in some scene, so eight palettes cannot serve with one number for each. */
static void sheets_keep_their_colors_whoever_they_meet(void **state) {
    (void)state;
    enum { SHEETS = 9 };
    GbsProject *project = exports_new_project();
    GbsAsset *sheets[SHEETS];
    for (uint32_t i = 0; i < SHEETS; i++) {
        sheets[i] = gbs_add_sprite(project, pool_printf(test_memory(), "sheet %u", i),
                                   project->assets[GBS_SPRITE].items[0]->picture);
        gbs_set_sprite_palette(project, sheets[i], &(GbsPalette){{0xFFFFFF, 0x100000 * i, 0, 0}});
    }
    for (int first = 0; first < SHEETS; first++) {
        GbsScene *scene = gbs_add_blank_scene(project, pool_printf(test_memory(), "Room %d", first), 20, 18);
        for (int i = 0; i < 5; i++)
            gbs_add_actor(scene, "Guest", sheets[(first + i) % SHEETS], 2 * i, 6);
    }
    Exported made = exports_make(project);
    assert_contains(made.notes, "Nothing in this project needs attention");
    for (int i = 0; i < project->scene_count; i++)
        for (int actor = 0; actor < project->scenes[i]->actor_count; actor++)
            check_actor_colors(&made, project->scenes[i]->actors[actor],
                               made.project->scenes[i]->actors[actor]);
    for (int i = 0; i < SHEETS - 1; i++)
        gbs_add_actor(project->scenes[0], "Guest", sheets[i], 2 * i, 6);
    assert_contains(exports_make(project).notes, "No sprite palette is free");
}

static void a_generated_game_keeps_its_colors_menu_and_ending(void **state) {
    (void)state;
    const GbsProject *original = generated();
    Exported made = check_export(original);
    g_auto(GStrv) notes = g_strsplit(made.notes, "\n- ", 0);
    guint last = g_strv_length(notes) - 1;
    assert_contains(notes[1], "cwReadingAids");
    for (guint i = 2; i < last; i++)
        assert_contains(notes[i], "No sprite palette is free");
    assert_contains(notes[last], "cwMovingTiles");
    for (int i = 0; i < original->assets[GBS_BACKGROUND].count; i++) {
        const GbsAsset *background = original->assets[GBS_BACKGROUND].items[i];
        assert_int_equal(!strstr(notes[last], pool_printf(test_memory(), "\"%s\"", background->name)),
                         !background->motion);
    }
    assert_string_equal(made.project->settings.ending_scene_id, original->settings.ending_scene_id);
    assert_string_equal(
        text_at(gbs_find_scene(made.project, original->settings.ending_scene_id)->source, "symbol"),
        "scene_ending");
    int rooms = 0;
    for (int i = 0; i < original->scene_count; i++) {
        const GbsScene *before = original->scenes[i], *after = made.project->scenes[i];
        const char *first_palette =
            json_string_value(json_array_get(json_object_get(after->source, "paletteIds"), 0));
        assert_memory_equal(palette_with_id(&made, first_palette), &before->palettes[0], sizeof(GbsPalette));
        for (int actor = 0; has_palettes_enough(before) && actor < before->actor_count; actor++)
            check_actor_colors(&made, before->actors[actor], after->actors[actor]);
        if (!*before->folder)
            assert_true(g_strv_contains((const char *[]){"Logo", "Title", "Ending", NULL}, before->name));
        if (before->trigger_count == 0)
            continue;
        rooms++;
        assert_true(*before->folder &&
                    g_str_has_prefix(after->name, pool_printf(test_memory(), "%s/", before->folder)));
        const char *start = exports_outline(after->script);
        for (int actor = 0; actor < after->actor_count; actor++)
            start = pool_printf(test_memory(), "%s %s", start,
                                exports_outline(after->actors[actor]->start_script));
        assert_contains(start, "SET_INPUT_SCRIPT{'Start button'{");
    }
    assert_true(rooms > 5);
}

/* The assembly of the migration aid that an event calls with an empty body, or "". */
static const char *aid_of(const GbsEvent *event) {
    const GbsCustomEvent *aid =
        event ? gbs_find_custom_event(event->project, gbs_string(event, "customEventId")) : NULL;
    return aid && gbs_is_migration_aid(aid) && gbs_script_is_empty(gbs_branch(event, "script"))
               ? gbs_string(exports_find(aid->script, "GBVM_SCRIPT"), "script")
               : "";
}

static void a_generated_project_survives_migration(void **state) {
    (void)state;
    const GbsProject *project = generated();
    assert_string_equal(text_at(project->settings.source, "musicDriver"), "gbt");
    const char *menu =
        text_at(exports_find(gbs_resolve_scene(project, "Title", NULL)->script, "SET_INPUT_SCRIPT")->source,
                "symbol");
    assert_non_null(menu);
    int meters = 0;
    for (int i = 0; i < project->scene_count; i++) {
        const GbsScene *scene = project->scenes[i];
        if (scene->trigger_count > 0)
            assert_contains(aid_of(scene->script->first), menu);
        for (int index = 0; index < scene->actor_count; index++) {
            const GbsActor *actor = scene->actors[index];
            assert_true(json_is_true(json_object_get(actor->source, "persistent")));
            if (!gbs_actor_is_named_by(actor, GBS_ACTOR_SET_FRAME_TO_VALUE))
                continue;
            meters++;
            assert_contains(aid_of(actor->start_script->first),
                            "VM_ACTOR_SET_ANIM_TICK .SCRIPT_ARG_0_ACTOR, 255");
            assert_string_equal(
                text_at(gbs_find_asset(project, GBS_SPRITE, actor->sprite_id)->source, "animationType"),
                "fixed");
        }
    }
    assert_true(meters > 0);
}

static void assert_breaks_in_migration(const GbsProject *project, const char *reason) {
    cw_error error;
    assert_false(audit_migration(project, &error));
    assert_contains(error.message, reason);
}

/* test_games holds every game that it makes to these rules. */
static void the_audit_finds_what_migration_would_break(void **state) {
    (void)state;
    GbsProject *project = exports_new_project();
    GbsScene *hall = project->scenes[0];
    const GbsAsset *sheet = project->assets[GBS_SPRITE].items[0];
    GbsActor *keeper = gbs_add_actor(hall, "Keeper of the western gate", sheet, 6, 6);
    assert_true(audit_migration(project, NULL));
    gbs_add_variable(project, "Took the little key in the tower");
    assert_true(audit_migration(project, NULL));
    gbs_add_variable(project, "Took the little key in the tomb");
    assert_breaks_in_migration(project, "in the tomb\" for another");
    gbs_add_blank_scene(project, "Yard", 26, 18);
    assert_breaks_in_migration(project, "drop the walls of \"Yard\"");
    gbs_actor(gbs_add_trigger(hall, "Plate", 4, 12, 2, 1)->script, GBS_ACTOR_INVOKE, keeper->id);
    assert_breaks_in_migration(project, "invoke the wrong actor in scene \"Hall\", trigger \"Plate\"");
    gbs_say(gbs_on_button(keeper->script, GBS_BUTTON_B), "Hup!");
    gbs_add_door(hall, 9, 9, 1, 1, hall, 2, 2, GBS_DOWN);
    assert_breaks_in_migration(project, "forget the b button's script");
    gbs_add_actor(hall, "Keeper of the western tower", sheet, 10, 6);
    assert_breaks_in_migration(project, "western tower\" for another");
}

/* ---- The command ---- */

static void the_command_gives_the_same_files_each_time_and_refuses_later_formats(void **state) {
    (void)state;
    const char *folders[] = {test_join(test_folder(), "a"), test_join(test_folder(), "b")};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        TestResult result = test_run("export", projects_path("1.0"), "-o", folders[i]);
        assert_int_equal(result.status, 0);
        assert_contains(result.out, "game.gbsproj in GB Studio 4.1 or later");
    }
    assert_int_equal(test_spawn((const char *[]){"/usr/bin/diff", "-r", folders[0], folders[1], NULL}).status,
                     0);
    TestResult refused = test_run("export", folders[0], "-o", test_join(test_folder(), "c"));
    assert_int_equal(refused.status, 2);
    assert_contains(refused.err, "format 4.1.0, and only 1.x projects are exported");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_projects_export_soundly),
        cmocka_unit_test(clashing_names_and_odd_sizes_export_soundly),
        cmocka_unit_test(a_sheet_is_described_once_for_each_use),
        cmocka_unit_test(a_song_keeps_its_tempo),
        cmocka_unit_test(sheets_keep_their_colors_whoever_they_meet),
        cmocka_unit_test(a_generated_game_keeps_its_colors_menu_and_ending),
        cmocka_unit_test(a_generated_project_survives_migration),
        cmocka_unit_test(the_audit_finds_what_migration_would_break),
        cmocka_unit_test(the_command_gives_the_same_files_each_time_and_refuses_later_formats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
