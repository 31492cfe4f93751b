/* The planner, and what a report says of where play stopped. */
#include "gbs/build/build.h"
#include "playtest/playtest.h"
#include "support/playtests.h"

#include <string.h>

static GbsActor *add_person(GbsScene *scene, const char *name, int x, int y) {
    const GbsProject *project = scene->project;
    return gbs_add_actor(scene, name, gbs_find_asset(project, GBS_SPRITE, project->settings.player_sprite_id),
                         x, y);
}

static GbsScene *add_room(GbsProject *project, const char *name) {
    return gbs_add_blank_scene(project, name, 20, 18);
}

static const char *save(const GbsProject *project) {
    const char *folder = test_join(test_folder(), "game");
    cw_error error;
    assert_ok(cw_project_save(project, folder, false, &error), error);
    return folder;
}

/* Plays until the goal, and then plays the route to it again from power-on. */
static bool wins_within(const GbsProject *project, const char *goal, uint64_t frames, size_t memory_mib) {
    cw_error error;
    cw_rom *rom = pool_adopt(test_memory(), cw_build(project, &error), (GDestroyNotify)cw_rom_free);
    cw_playtest_options options = {.goal = goal, .seed = 1, .memory_mib = memory_mib};
    g_autoptr(Playtest) test = playtest_of_project(project, rom, &options, &error);
    assert_ok(test, error);
    while (!cw_playtest_get_status(test).goal_reached && cw_playtest_get_status(test).frames < frames)
        cw_playtest_run(test, 1);
    const Moment *win = coverage_moment(test->coverage, MOMENT_ARRIVAL, test->subject->goal);
    if (!win)
        return false;
    g_autoptr(cw_emu) emu = cw_emu_clone(test->subject->emu);
    g_autoptr(GArray) steps = route_steps(win->route);
    for (guint i = 0; i < steps->len; i++)
        step_play(emu, g_array_index(steps, Step, i));
    return test->subject->knowledge->locate(test->subject->knowledge, emu).scene == test->subject->goal;
}

static void a_winding_way_is_walked_by_the_collision_map(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Maze", 1);
    GbsScene *maze = gbs_add_blank_scene(project, "Maze", 32, 32), *end = add_room(project, "End");
    for (int y = 2; y < 30; y += 2)
        gbs_set_walls(maze, y % 4 ? 0 : 2, y, 30, 1, true);
    gbs_set_start(maze, 0, 1, GBS_DOWN);
    gbs_add_door(maze, 30, 31, 2, 1, end, 9, 9, GBS_DOWN);
    /* The way is about 470 tiles, or 3,800 frames. */
    assert_true(wins_within(project, "End", 30000, 0));
}

/* The dials go down as well as up, so no value counts as progress, and there are 65,536 settings. */
static void dials_are_turned_to_what_a_far_door_tests(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Dials", 1);
    GbsScene *rooms[] = {add_room(project, "West"), add_room(project, "East"), add_room(project, "Vault")};
    GbsScene *end = add_room(project, "End");
    const char *answer = gbs_add_variable(project, "Answer");
    GbsScript *door = add_person(rooms[2], "Door", 9, 4)->script;
    for (int i = 0; i < 2; i++) {
        const char *dial = gbs_add_variable(project, i ? "East dial" : "West dial");
        GbsScript *script = add_person(rooms[i], "Dial", 9, 4)->script;
        gbs_menu(script, answer, (const char *[]){"Down", "Reset", "Leave", "Look", "Up"}, 5);
        gbs_change(gbs_then(gbs_if_value(script, answer, "==", 1)), GBS_DEC_VALUE, dial);
        gbs_change(gbs_then(gbs_if_value(script, answer, "==", 2)), GBS_SET_FALSE, dial);
        gbs_change(gbs_then(gbs_if_value(script, answer, "==", 5)), GBS_INC_VALUE, dial);
        door = gbs_then(gbs_if_value(door, dial, "==", i ? 17 : 23));
        gbs_add_door(rooms[i], 18, 9, 2, 1, rooms[i + 1], 4, 9, GBS_RIGHT);
        gbs_add_door(rooms[i + 1], 0, 9, 2, 1, rooms[i], 14, 9, GBS_LEFT);
    }
    gbs_switch_scene(door, end, 9, 9, GBS_DOWN);
    gbs_set_start(rooms[0], 9, 9, GBS_DOWN);
    assert_true(wins_within(project, "End", 600000, 0));
}

static void a_rock_is_pushed_from_the_right_sides(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Rock", 1);
    GbsScene *cave = add_room(project, "Cave"), *end = add_room(project, "End");
    GbsActor *rock = add_person(cave, "Rock", 12, 11);
    gbs_add(rock->script, GBS_ACTOR_PUSH);
    gbs_switch_scene(gbs_then(gbs_actor_at(rock->script, GBS_IF_ACTOR_AT_POSITION, rock->id, 4, 5)), end, 9,
                     9, GBS_DOWN);
    gbs_set_start(cave, 2, 16, GBS_DOWN);
    assert_true(wins_within(project, "End", 100000, 0));
    assert_true(wins_within(project, "End", 100000, CW_PLAYTEST_LEAST_MEMORY_MIB));
}

static void a_door_is_tried_again_until_its_guard_is_away(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Guard", 1);
    GbsScene *room = add_room(project, "Room"), *end = add_room(project, "End");
    gbs_set_walls(room, 0, 0, 20, 4, true);
    gbs_set_walls(room, 4, 2, 5, 1, false);
    GbsActor *guard = add_person(room, "Guard", 4, 2);
    guard->movement = GBS_RANDOM_WALK;
    GbsScript *door = add_person(room, "Door", 16, 15)->script;
    gbs_switch_scene(gbs_then(gbs_actor_at(door, GBS_IF_ACTOR_AT_POSITION, guard->id, 5, 2)), end, 9, 9,
                     GBS_DOWN);
    gbs_set_start(room, 12, 15, GBS_DOWN);
    assert_true(wins_within(project, "End", 300000, 0));
}

/* A fills the square under the player, B clears it, and Start counts the right ones. */
static void a_picture_puzzle_is_filled_in(void **state) {
    (void)state;
    static const char PICTURE[] = ".#.#."
                                  "#####"
                                  "#.#.#"
                                  ".###."
                                  "..#..";
    enum { SIDE = 5, CORNER = 6 };
    g_autoptr(GbsProject) project = gbs_project_new("Picture", 1);
    GbsScene *room = add_room(project, "Room"), *end = add_room(project, "End");
    const char *x = gbs_add_variable(project, "X"), *y = gbs_add_variable(project, "Y");
    const char *right = gbs_add_variable(project, "Right");
    GbsScript *pens[] = {gbs_on_button(room->script, GBS_BUTTON_A),
                         gbs_on_button(room->script, GBS_BUTTON_B)};
    GbsScript *count = gbs_on_button(room->script, GBS_BUTTON_START);
    gbs_set(count, right, 0);
    for (int pen = 0; pen < 2; pen++)
        gbs_put_string(gbs_put_string(gbs_actor(pens[pen], GBS_ACTOR_GET_POSITION, GBS_PLAYER), "vectorX", x),
                       "vectorY", y);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const char *square = gbs_add_variable(project, gbs_keep(project, "Square %d", i));
        for (int pen = 0; pen < 2; pen++) {
            GbsScript *column = gbs_then(gbs_if_value(pens[pen], x, "==", CORNER + i % SIDE));
            gbs_set(gbs_then(gbs_if_value(column, y, "==", CORNER + i / SIDE)), square, !pen);
        }
        GbsEvent *filled = gbs_if_true(count, square);
        gbs_change(PICTURE[i] == '#' ? gbs_then(filled) : gbs_else(filled), GBS_INC_VALUE, right);
    }
    gbs_switch_scene(gbs_then(gbs_if_value(count, right, "==", SIDE * SIDE)), end, 9, 9, GBS_DOWN);
    gbs_set_start(room, 9, 9, GBS_DOWN);
    assert_true(wins_within(project, "End", 1500000, 0));
}

static void a_generated_game_is_won_through_its_puzzles(void **state) {
    (void)state;
    const char *folder = test_join(test_folder(), "game");
    assert_int_equal(
        test_run("generate", "--seed", "3", "--size", "small", "--no-proof", "-o", folder).status, 0);
    g_autoptr(GbsProject) project = cw_project_open(folder, NULL);
    assert_contains(test_read_text(test_join(folder, "game.gbsproj")), "Set up the puzzle");
    assert_true(wins_within(project, NULL, 8000000, 0));
}

static void a_door_to_the_title_is_a_way_out(void **state) {
    (void)state;
    g_autoptr(GbsProject) project = gbs_project_new("Loop", 1);
    GbsScene *logo = add_room(project, "Title"), *room = add_room(project, "Room");
    gbs_wait(logo->script, 0.3);
    gbs_switch_scene(logo->script, room, 9, 9, GBS_DOWN);
    gbs_add_door(room, 9, 15, 2, 1, logo, 9, 9, GBS_DOWN);
    gbs_set_start(logo, 9, 9, GBS_DOWN);
    PlaytestResult result = playtests_run(save(project), NULL, "--no-videos --frames 30000");
    assert_int_equal(result.run.status, 0);
    assert_int_equal(json_array_size(playtests_at(result.report, "findings")), 0);
}

/* Days stop at 3, the tower needs 7, and the cellar's door is walled in. */
static const char *make_barred_game(void) {
    g_autoptr(GbsProject) project = gbs_project_new("Barred", 1);
    GbsScene *home = add_room(project, "Home"), *yard = add_room(project, "Yard");
    const char *days = gbs_add_variable(project, "Days <b>");
    gbs_change(gbs_then(gbs_if_value(add_person(home, "Bed", 4, 4)->script, days, "<", 3)), GBS_INC_VALUE,
               days);
    gbs_add_door(home, 9, 17, 2, 1, yard, 9, 9, GBS_DOWN);
    gbs_add_door(yard, 9, 1, 2, 1, home, 9, 9, GBS_DOWN);
    gbs_switch_scene(gbs_then(gbs_if_value(add_person(yard, "Guard", 15, 9)->script, days, ">=", 7)),
                     add_room(project, "Tower"), 9, 9, GBS_DOWN);
    gbs_set_walls(yard, 0, 14, 6, 4, true);
    gbs_add_door(yard, 0, 17, 2, 1, add_room(project, "Cellar"), 9, 9, GBS_DOWN);
    gbs_set_start(home, 9, 9, GBS_DOWN);
    return save(project);
}

static void the_report_opens_with_where_play_stopped_and_why(void **state) {
    (void)state;
    PlaytestResult result =
        playtests_run(make_barred_game(), NULL, "--no-videos --frames 60000 --goal Tower --seed 77");
    assert_contains(playtests_text(result.report, "stop/message"),
                    "not to the goal, \"Tower\". It found no new scene");
    assert_contains(result.run.out, playtests_text(result.report, "stop/message"));
    assert_contains(playtests_text(result.report, "stop/obstacles/0/link"), "actor \"Guard\"");
    assert_string_equal(playtests_text(result.report, "stop/obstacles/0/reason"),
                        "It needs \"Days <b>\" >= 7, and play got no closer than 3.");
    assert_string_equal(playtests_text(result.report, "stop/obstacles/1/reason"),
                        "Play found no way to get to it.");

    const char *page = test_read_text(test_join(result.folder, "report.html"));
    assert_null(strstr(page, "Days <b>"));
    assert_true(strstr(page, "Play got as far as") < strstr(page, "class=\"figures\""));
    assert_contains(page, "Hardest to reach</b><a href=\"#stage-1\">Yard");
    assert_true(strstr(page, "--seed 77") > strstr(page, "The search</h2>"));
    assert_true(strstr(page, "seed 77") > strstr(page, "The search</h2>"));
    g_auto(GStrv) links = g_strsplit(page, "href=\"#", -1);
    assert_true(g_strv_length(links) > 8);
    for (char **link = links + 1; *link; link++)
        assert_contains(page, pool_printf(test_memory(), "id=\"%.*s\"", (int)strcspn(*link, "\""), *link));
}

static void play_and_the_best_route_agree(void **state) {
    (void)state;
    const char *game = make_barred_game();
    for (const char *const *cells = (const char *const[]){"game", "machine", NULL}; *cells; cells++) {
        PlaytestResult result = playtests_run(
            game, NULL,
            pool_printf(test_memory(), "--no-videos --frames 900000 --stop-at-goal --goal Yard --cells %s",
                        *cells));
        assert_string_equal(playtests_text(result.report, "milestones/1/name"), "Yard");
        assert_true(json_equal(playtests_at(result.report, "milestones/1/play_frames"),
                               playtests_at(result.report, "best_frames")));
    }
}

static void typed_formulas_are_read_and_measured(void **state) {
    (void)state;
    static const struct {
        const char *text, *words;
        uint32_t distance; /* with A at 5 and B at 0 */
    } CASES[] = {
        {"$00$ >= 7", "\"A\" >= 7", 1026},
        {" $0$>=5&&!$1$ ", "(\"A\" >= 5) && not \"B\"", 0},
        {"$0$ + 2 * 3 == 12 || $1$ == 9", "((\"A\" + (2 * 3)) == 12) || (\"B\" == 9)", 1025},
        {"!($0$ < 8) && $1$ != FALSE", "(\"A\" >= 8) && (\"B\" != 0)", 1027 + 1025},
        {"$0$ - 1 - 1 == 3 / $1$", "((\"A\" - 1) - 1) == (3 / \"B\")", 1027},
        {"$0$ & 2", "\"A\" & 2", 1025},
        {"$9$ == 1 || $1$", "something else || \"B\"", 0},
        {"rnd(3) == 1", "something else", 0},
        {"($0$ == 1", "something else", 0},
        {"", "something else", 0},
    };
    g_autoptr(GbsProject) project = gbs_project_new("Formulas", 1);
    GbsScene *room = add_room(project, "Room");
    gbs_change(room->script, GBS_INC_VALUE, gbs_add_variable(project, "A"));
    gbs_change(room->script, GBS_INC_VALUE, gbs_add_variable(project, "B"));
    cw_rom *rom = pool_adopt(test_memory(), cw_build(project, NULL), (GDestroyNotify)cw_rom_free);
    const VariableSlots *slots =
        variable_slots(test_memory(), subject_of_project(test_memory(), project, rom, NULL));
    FormulaSource source = {test_memory(), slots, &(GbsPlace){.scene = room}, (bool[]){false, false}, NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const Formula *formula = condition_of_text(&source, CASES[i].text);
        g_autofree char *words = formula_describe(formula, slots);
        assert_string_equal(words, CASES[i].words);
        assert_int_equal(formula_distance(formula, (int16_t[]){5, 0}), CASES[i].distance);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typed_formulas_are_read_and_measured),
        cmocka_unit_test(a_winding_way_is_walked_by_the_collision_map),
        cmocka_unit_test(dials_are_turned_to_what_a_far_door_tests),
        cmocka_unit_test(a_rock_is_pushed_from_the_right_sides),
        cmocka_unit_test(a_picture_puzzle_is_filled_in),
        cmocka_unit_test(a_door_is_tried_again_until_its_guard_is_away),
        cmocka_unit_test(a_door_to_the_title_is_a_way_out),
        cmocka_unit_test(the_report_opens_with_where_play_stopped_and_why),
        cmocka_unit_test(play_and_the_best_route_agree),
        cmocka_unit_test(a_generated_game_is_won_through_its_puzzles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
