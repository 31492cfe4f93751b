/* What `import` makes of scenes. test_drawings.c has what the generator then does with them. */
#include "content/drawing/scripts.h"
#include "gbs/build/build.h"
#include "gbs/model/event.h"
#include "support/imports.h"
#include "support/projects.h"
#include "support/test.h"

#include <string.h>

#define EVENT(command, args) "{'command': 'EVENT_" command "', 'args': {" args "}}"
#define VARIABLE(id) "{'type': 'variable', 'value': '" id "'}"
#define NUMBER(value) "{'type': 'number', 'value': " #value "}"

static const DrawnExit *own_exit(const Drawing *drawing, ExitKind kind) {
    for (int i = 0; i < drawing->exit_count; i++)
        if (drawing->exits[i].kind == kind && !drawing->exits[i].shut)
            return &drawing->exits[i];
    fail_msg("%s has no %s exit", drawing->template.name, DRAWN_EXIT_NAMES[kind]);
    return drawing->exits;
}

static void triggers_and_open_edges_become_exits(void **state) {
    (void)state;
    Imported orchard = imports_pack(imports_orchard(), 0);
    const DrawnExit *door = own_exit(imports_drawing(orchard, "yard"), EXIT_DOOR);
    assert_true(door->trigger.x == 8 && door->trigger.y == 7 && door->arrival.x == 8 && door->arrival.y == 8);
    const Drawing *trees = imports_drawing(orchard, "apple_trees");
    assert_int_equal(own_exit(trees, EXIT_WEST)->arrival.x, 1);
    assert_int_equal(own_exit(trees, EXIT_EAST)->arrival.x, 17);
    const DrawnExit *gap = own_exit(trees, EXIT_SOUTH); /* it has no trigger */
    assert_true(gap->trigger.x == 6 && gap->trigger.width == 4 && gap->arrival.y == 16);
    assert_true(trees->point_count >= 2 && trees->part_count == 1);
    assert_non_null(art_value(library_sprite(orchard.library, "orchard_scout"), "hero"));
    assert_non_null(art_value(library_sprite(orchard.library, "orchard_cat"), "animal"));
}

static void every_version_imports_alike(void **state) {
    (void)state;
    static const char *const versions[] = {"1.0", "1.1", "1.2", "2.0", "3.2", "4.1", "4.2"};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        g_autoptr(GbsProject) project = cw_project_open(projects_path(versions[i]), NULL);
        const Drawing *hall = imports_drawing(imports_pack(project, 0), "hall");
        assert_int_equal(mask_count_in(&hall->floor, (Rectangle){0, 0, 20, 2}), 0);
        assert_int_equal(own_exit(hall, EXIT_EAST)->trigger.x, 19);
        const GbsEvent *test = hall->residents[0].script->first;
        assert_int_equal(test->command, GBS_IF_TRUE);
        assert_string_equal(gbs_string(test, "variable"), "purrs");
        assert_string_equal(gbs_page(gbs_branch(test, "true")->first, 0), "Mrrp, café.");
    }
}

static void marks_in_trigger_names_take_control(void **state) {
    (void)state;
    GbsProject *project = imports_orchard();
    GbsScene *yard = gbs_resolve_scene(project, "Yard", NULL);
    yard->triggers[1]->name = "Front door @Tag: House";
    gbs_add_trigger(yard, "@host @region=farm @purpose start", 4, 12, 2, 1);
    gbs_add_trigger(yard, "@noun = farm yard, @mirror=no @decoraton", 0, 0, 1, 1);
    gbs_add_trigger(gbs_resolve_scene(project, "Cellar", NULL), "@skip", 0, 0, 1, 1);
    Imported pack = imports_pack(project, 0);
    const Drawing *drawing = imports_drawing(pack, "yard");
    assert_string_equal(own_exit(drawing, EXIT_DOOR)->tag, "house");
    assert_string_equal(drawing->template.noun, "farm yard");
    assert_true(template_lists(&drawing->template, "farm") && library_region(pack.library, "farm"));
    assert_true(template_serves(&drawing->template, PURPOSE_START) && !drawing->template.mirror);
    assert_true(drawing->points[0].kind == SPOT_HOST && drawing->points[0].at.x == 4 &&
                drawing->points[0].at.y == 12);
    assert_int_equal(pack.library->drawing_count, 4);
    assert_contains(pack.notes, "did you mean \"decoration\"");
}

static void ground_that_does_not_connect_is_in_parts(void **state) {
    (void)state;
    GbsProject *project = imports_orchard();
    gbs_set_walls(gbs_resolve_scene(project, "Apple Trees", NULL), 10, 0, 4, 18, true);
    /* Makers often wall off only the rim of what is solid. */
    gbs_set_walls(gbs_resolve_scene(project, "Cellar", NULL), 0, 0, 20, 3, false);
    Imported pack = imports_pack(project, 0);
    const Drawing *trees = imports_drawing(pack, "apple_trees");
    assert_int_equal(trees->part_count, 2);
    assert_int_not_equal(drawing_part_has(&trees->parts[0], own_exit(trees, EXIT_WEST)),
                         drawing_part_has(&trees->parts[0], own_exit(trees, EXIT_EAST)));
    assert_int_equal(imports_drawing(pack, "cellar")->part_count, 1);
}

static void sizes_are_brought_to_those_of_1_2(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Sizes", 1);
    GbsScene *odd = gbs_add_blank_scene(project, "Odd", 21, 19),
             *wide = gbs_add_blank_scene(project, "Wide", 70, 18);
    gbs_set_walls(odd, 0, 0, 21, 2, true);
    gbs_set_walls(wide, 0, 0, 70, 2, true);
    Imported pack = imports_pack(project, 0);
    assert_int_equal(pack.library->drawing_count, 4);
    const Drawing *padded = imports_drawing(pack, "odd");
    assert_true(padded->width >= 21 && padded->height >= 19 && padded->width * padded->height % 8 == 0);
    assert_int_equal(own_exit(imports_drawing(pack, "wide_2"), EXIT_WEST)->trigger.x, 0);
    assert_contains(pack.notes, "cut into 3 pieces");
}

static void writing_is_neither_mirrored_nor_varied(void **state) {
    (void)state;
    GbsProject *project = imports_orchard();
    const GbsScene *gate = gbs_resolve_scene(project, "Gate", NULL);
    Picture *background = (Picture *)gbs_find_asset(project, GBS_BACKGROUND, gate->background_id)->picture;
    const Picture *font = gbs_built_in_ui(test_memory(), "ascii");
    for (int i = 0; i < 4; i++) {
        int glyph = "SHOP"[i] - ' ';
        Picture letter = picture_crop(test_memory(), font, (Rectangle){glyph % 16 * 8, glyph / 16 * 8, 8, 8});
        picture_draw(background, 88 + 8 * i, 64, &letter, false);
    }
    Imported pack = imports_pack(project, 0);
    assert_false(imports_drawing(pack, "gate")->template.mirror);
    assert_int_equal(mask_count_in(&imports_drawing(pack, "gate")->fixed, (Rectangle){11, 8, 4, 1}), 4);
    assert_true(imports_drawing(pack, "yard")->template.mirror);
}

static const GbsEvent *cats_events(const char *version, const char *edits, const char **notes) {
    Imported pack = imports_pack(projects_edited(version, edits), 0);
    *notes = pack.notes;
    return imports_drawing(pack, "hall")->residents[0].script->first;
}

static void modern_events_are_translated(void **state) {
    (void)state;
    const char *notes = NULL;
    const GbsEvent *event = cats_events(
        "3.2",
        "{'customEvents': [{'id': 'c', 'name': 'Count', 'script': [" EVENT(
            "INC_VALUE",
            "'variable': "
            "'V0'") "," EVENT("ACTOR_DEACTIVATE",
                              "'actorId': '0'") "]}],"
                                                "'scenes/0/actors/0/script': [" EVENT(
                                                    "IF",
                                                    "'condition': {'type': 'gte', "
                                                    "'valueA': " VARIABLE(
                                                        "7") ", "
                                                             "'valueB"
                                                             "':"
                                                             " " NUMBER(
                                                                 3) "}") "," EVENT("WAIT",
                                                                                   "'units': 'frames', "
                                                                                   "'frames': "
                                                                                   "30") "," EVENT("CALL_"
                                                                                                   "CUSTO"
                                                                                                   "M_"
                                                                                                   "EVEN"
                                                                                                   "T",
                                                                                                   "'cust"
                                                                                                   "omEve"
                                                                                                   "ntId'"
                                                                                                   ": "
                                                                                                   "'c', "
                                                                                                   "'$"
                                                                                                   "varia"
                                                                                                   "ble["
                                                                                                   "V0]$"
                                                                                                   "': "
                                                                                                   "'L1',"
                                                                                                   " "
                                                                                                   "'$"
                                                                                                   "actor"
                                                                                                   "[0]$'"
                                                                                                   ": "
                                                                                                   "'$"
                                                                                                   "self$"
                                                                                                   "'") "," EVENT("TEXT",
                                                                                                                  "'text': '!S2!You have purred $007$ times, which is more than one box can hold.'") "]}",
        &notes);
    assert_true(event->command == GBS_IF_VALUE && gbs_int(event, "comparator") == 3);
    assert_string_equal(gbs_string(event, "operator"), ">=");
    assert_float_equal(gbs_real(event->next, "time"), 0.5, 1e-6);
    const GbsEvent *body = gbs_branch(event->next->next, "true")->first, *text = event->next->next->next;
    assert_string_equal(gbs_string(body, "variable"), "cat_local_1");
    assert_true(body->next->command == GBS_ACTOR_HIDE &&
                g_str_equal(gbs_string(body->next, "actorId"), "cat"));
    assert_int_equal(gbs_page_count(text), 2);
    assert_contains(gbs_page(text, 0), "You have purred\n$purrs$ times,");
}

/* The variable "answer", after the drawing's script has run in a game of its own. */
static json_int_t answer_on_the_rom(const Drawing *drawing) {
    g_autoptr(GbsProject) game = gbs_project_new("Sums", 1);
    g_autoptr(GHashTable) assets = g_hash_table_new(NULL, NULL);
    residents_add(&(Invocation){.pose.drawing = drawing}, gbs_add_blank_scene(game, "Hall", 20, 18), true,
                  assets);
    const char *folder = test_join(test_folder(), "game"), *path = test_join(folder, "state.json");
    assert_true(cw_project_save(game, folder, false, NULL));
    assert_int_equal(
        test_run("run", folder, "--inputs", test_write(folder, "wait.inputs", "90 -\n"), "--state", path)
            .status,
        0);
    g_autoptr(json_t) reached = jsonfile_read(path, MEBIBYTE, NULL);
    for (int i = 0; i < game->variable_count; i++)
        if (g_str_has_prefix(game->variables[i]->name, "answer"))
            return json_integer_value(
                json_object_get(json_object_get(reached, "variables"), game->variables[i]->id));
    return -1;
}

static void formulas_give_the_same_values(void **state) {
    (void)state;
    static const struct {
        const char *formula;
        int value;
    } cases[] = {{"2 + $7$ * 3", 17},           {"(2 + $7$) * 3 - $7$ % 3", 19}, {"20 - $7$ - 1", 14},
                 {"20 - (10 - $7$)", 15},       {"$7$ > 4 && $7$ != 6", 1},      {"!$7$ || $7$ < 5", 0},
                 {"($7$ == 5) + (0 || $7$)", 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *edits = pool_printf(
            test_memory(),
            "{'variables/+': {'id': '8', 'name': 'Answer'}, 'scenes/0/script': [" EVENT(
                "SET_VALUE",
                "'variable': '7', 'value': " NUMBER(5)) "," EVENT("VARIABLE_MATH_EVALUATE",
                                                                  "'variable': '8', 'expression': '%s'") "]}",
            cases[i].formula);
        assert_int_equal(
            answer_on_the_rom(imports_drawing(imports_pack(projects_edited("3.2", edits), 0), "hall")),
            cases[i].value);
    }
}

static void what_is_left_out_is_listed_by_scene(void **state) {
    (void)state;
    const char *notes = NULL;
    const GbsEvent
        *event =
            cats_events("3.2",
                        "{'scenes/1/type': 'PLATFORM', 'scenes/0/actors/0/hit1Script': [" EVENT("STOP", "") "], 'scenes/0/actors/0/script': [" EVENT(
                            "PLUGIN_DICE",
                            "") "," EVENT("SET_VALUE",
                                          "'variable': '7', 'value': 300") "," EVENT("FADE_OUT",
                                                                                     "") "," EVENT("ACTOR"
                                                                                                   "_MOVE"
                                                                                                   "_TO",
                                                                                                   "'acto"
                                                                                                   "rId':"
                                                                                                   " '"
                                                                                                   "playe"
                                                                                                   "r', "
                                                                                                   "'x': "
                                                                                                   "1, "
                                                                                                   "'y': "
                                                                                                   "1") "," EVENT("SWITCH_SCENE",
                                                                                                                  "'sceneId': 'yard'") "," EVENT("TEXT",
                                                                                                                                                 "'text': 'Kept'") "]}",
                        &notes);
    assert_true(event->command == GBS_TEXT && !event->next);
    static const char *const listed[] = {"EVENT_PLUGIN_DICE", "Set To Value", "Fade Out",
                                         "Move To",           "Change Scene", "On Hit"};
    for (size_t i = 0; i < G_N_ELEMENTS(listed); i++)
        assert_contains(strstr(notes, "## Hall"), listed[i]);
    assert_contains(notes, "## Yard\n- Left out: it is a PLATFORM scene");
}

static void scripts_that_would_trap_the_player_are_lost(void **state) {
    (void)state;
    GbsProject *project = imports_orchard();
    GbsScene *yard = gbs_resolve_scene(project, "Yard", NULL);
    gbs_say(gbs_loop(yard->script), "For ever.");
    GbsScript *pit = gbs_add_trigger(yard, "Pit", 6, 12, 2, 1)->script;
    gbs_define_label(pit, "again");
    gbs_say(pit, "No apples here.");
    gbs_goto(gbs_then(gbs_if_true(pit, "0")), "again"); /* only after the farmer's gift */
    GbsScript *quiz = gbs_add_trigger(yard, "Quiz", 10, 12, 2, 1)->script;
    gbs_define_label(quiz, "ask");
    gbs_choice(quiz, "L0", "Again", "Stop");
    gbs_goto(gbs_then(gbs_if_true(quiz, "L0")), "ask");
    Imported pack = imports_pack(project, 0);
    const Drawing *drawing = imports_drawing(pack, "yard");
    assert_true(gbs_script_is_empty(drawing->script) && !gbs_script_is_empty(drawing->residents[0].script));
    assert_true(drawing->trigger_count == 1 && drawing->template.region_count == 1);
    assert_string_equal(drawing->triggers[0].name, "Quiz");
    assert_contains(pack.notes, "never hand the game to the player");
    assert_contains(pack.notes, "trigger \"Pit\" is left out");
}

static void dollar_signs_stay_text_and_still_fit(void **state) {
    (void)state;
    GbsProject *project = imports_orchard();
    GbsScript *stall =
        gbs_add_trigger(gbs_resolve_scene(project, "Yard", NULL), "Stall", 6, 12, 2, 1)->script;
    gbs_choice(stall, "L0", "Pay $5 or $6", "$a$b$c$d$e$f$g$h$");
    const GbsEvent *choice = imports_drawing(imports_pack(project, 0), "yard")->triggers[0].script->first;
    assert_string_equal(gbs_string(choice, "trueText"), "Pay $5 or $6");
    assert_string_equal(gbs_string(choice, "falseText"), "$ a$ b$ c$ d$ e$ ");
}

static void the_command_keeps_an_edited_pack(void **state) {
    (void)state;
    const char *pack = test_join(test_folder(), "pack"), *project = test_source_path("examples/orchard");
    TestResult result = test_run("import", project, "-o", pack);
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "Templates: 5");
    const char *first = test_read_text(test_join(pack, "scenes/yard.json"));
    test_write(pack, "scenes/yard.json", "{}");
    assert_int_equal(test_run("import", project, "-o", pack).status, 2);
    assert_int_equal(test_run("import", project, "-o", pack, "--force").status, 0);
    assert_string_equal(test_read_text(test_join(pack, "scenes/yard.json")), first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triggers_and_open_edges_become_exits),
        cmocka_unit_test(every_version_imports_alike),
        cmocka_unit_test(marks_in_trigger_names_take_control),
        cmocka_unit_test(ground_that_does_not_connect_is_in_parts),
        cmocka_unit_test(sizes_are_brought_to_those_of_1_2),
        cmocka_unit_test(writing_is_neither_mirrored_nor_varied),
        cmocka_unit_test(modern_events_are_translated),
        cmocka_unit_test(formulas_give_the_same_values),
        cmocka_unit_test(what_is_left_out_is_listed_by_scene),
        cmocka_unit_test(scripts_that_would_trap_the_player_are_lost),
        cmocka_unit_test(dollar_signs_stay_text_and_still_fit),
        cmocka_unit_test(the_command_keeps_an_edited_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
