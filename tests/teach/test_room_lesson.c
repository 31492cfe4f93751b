/* A designer builds a room, plays it and shows what should follow. */
#include "base/files.h"
#include "generate/generator.h"
#include "support/room_teacher.h"
#include "support/test.h"
#include "teach/judge.h"

#define PUSH "when hero bumps block then move block forward"

typedef struct {
    Library *library;
    RoomLesson *lesson;
} Desk;

static int set_up(void **state) {
    Desk *desk = *state = g_new(Desk, 1);
    *desk = (Desk){library_read(NULL, 0, false), room_lesson_new()};
    return 0;
}

static int tear_down(void **state) {
    Desk *desk = *state;
    cw_room_lesson_free(desk->lesson);
    library_free(desk->library);
    g_free(desk);
    return 0;
}

/* Takes over the order. Gives the refusal, or NULL. */
static const char *attempt(const Desk *desk, json_t *order) {
    cw_error error;
    bool is_done = room_lesson_act(desk->lesson, desk->library, order, &error);
    json_decref(order);
    return is_done ? NULL : pool_strdup(test_memory(), error.message);
}

static void act(const Desk *desk, json_t *order) {
    const char *refusal = attempt(desk, order);
    if (refusal)
        fail_msg("%s", refusal);
}

static json_t *plain(const char *action) {
    return json_pack("{ss}", "action", action);
}

static json_t *laying(const char *thing, int column, int row) {
    return json_pack("{ss ss si}", "action", "place", "thing", thing, "cell", board_cell(column, row));
}

static json_t *writing(const char *text) {
    return json_pack("{ss ss}", "action", "write", "text", text);
}

static json_t *arming(const char *tool) {
    return json_pack("{ss ss}", "action", "tool", "thing", tool);
}

/* By their initials. */
static void press(const Desk *desk, const char *keys) {
    for (; *keys; keys++)
        act(desk, json_pack("{ss ss}", "action", "press", "key",
                            BOARD_KEY_NAMES[strcspn("dlruAB", (char[]){*keys, 0})]));
}

static int body_at(const Desk *desk, int column, int row) {
    const BoardState *state = &desk->lesson->room.outcome.state;
    const uint8_t *found = memchr(state->cells, board_cell(column, row), BOARD_MOST_BODIES);
    return found ? (int)(found - state->cells) : -1;
}

static json_t *moving(int body, int column, int row) {
    return json_pack("{ss si si}", "action", "move", "body", body, "cell", board_cell(column, row));
}

static json_t *changing(const char *action, int body) {
    return json_pack("{ss si}", "action", action, "body", body);
}

static const char *rules_of(const RoomLesson *lesson) {
    return g_strchomp(pool_adopt(test_memory(), cw_room_lesson_rules(lesson).data, g_free));
}

/* The hero begins at column 2, row 4. */
static void teach_pushing(const Desk *desk, int column) {
    act(desk, laying("block", 3, 4));
    press(desk, "r");
    act(desk, moving(body_at(desk, 3, 4), column, 4));
}

static void one_push_holds_in_every_direction_and_place(void **state) {
    const Desk *desk = *state;
    teach_pushing(desk, 4);
    assert_string_equal(rules_of(desk->lesson), PUSH);
    press(desk, "urrd");
    assert_int_equal(body_at(desk, 4, 5), 1);
    assert_false(room_learner_ask(desk->lesson->learner, &(Question){0}));
}

static void further_changes_correct_the_same_demonstration(void **state) {
    const Desk *desk = *state;
    teach_pushing(desk, 8);
    assert_string_equal(rules_of(desk->lesson), PUSH " until blocked");
    act(desk, moving(1, 4, 4));
    act(desk, moving(0, 3, 4));
    assert_string_equal(rules_of(desk->lesson), PUSH ", move hero forward");
    assert_int_equal(room_learner_evidence(desk->lesson->learner)->count, 1);
}

static void a_counter_example_gives_a_condition(void **state) {
    const Desk *desk = *state;
    teach_pushing(desk, 4);
    act(desk, laying("ice", 5, 4));
    press(desk, "rrrr");
    assert_int_equal(body_at(desk, 6, 4), 1);
    act(desk, plain("nothing"));
    assert_string_equal(rules_of(desk->lesson),
                        "when hero bumps block unless block stands on ice then move block forward");
}

static void it_asks_where_two_readings_remain(void **state) {
    const Desk *desk = *state;
    act(desk, laying("wall", 5, 4));
    teach_pushing(desk, 4);
    Question question;
    assert_true(room_learner_ask(desk->lesson->learner, &question));
    assert_int_equal(question.situation.board.body_count, 2);
    act(desk, json_pack("{ss si}", "action", "answer", "choice", 1));
    assert_string_equal(rules_of(desk->lesson), PUSH " until blocked");
    assert_contains(attempt(desk, plain("set-up-question")), "no question");
}

static void a_chain_of_events_becomes_two_rules(void **state) {
    const Desk *desk = *state;
    act(desk, laying("bale", 3, 4));
    act(desk, laying("water", 5, 4));
    press(desk, "r");
    act(desk, moving(1, 4, 4));
    press(desk, "rr");
    act(desk, changing("switch", 1));
    assert_string_equal(
        rules_of(desk->lesson),
        "when hero bumps bale then move bale forward\nwhen bale enters water then switch bale on");
}

static void a_plate_is_no_coincidence(void **state) {
    const Desk *desk = *state;
    act(desk, laying("plate", 4, 4));
    act(desk, laying("peg", 7, 2));
    teach_pushing(desk, 4);
    act(desk, changing("switch", body_at(desk, 7, 2)));
    press(desk, "rr");
    act(desk, changing("switch", body_at(desk, 7, 2)));
    const char *rules = rules_of(desk->lesson);
    assert_contains(rules, PUSH "\n");
    assert_contains(rules, "when block leaves plate then switch every peg");
    assert_contains(rules, "when block enters plate then switch every peg");
}

static void a_block_that_is_dropped_in_water_sinks_and_that_opens_the_door(void **state) {
    const Desk *desk = *state;
    act(desk, laying("water", 5, 4));
    teach_pushing(desk, 4);
    press(desk, "rr");
    act(desk, moving(1, 5, 4));
    act(desk, plain("door"));
    assert_string_equal(rules_of(desk->lesson),
                        PUSH "\nwhen block is blocked by water then remove block\ngoal every block is gone");
    assert_contains(room_lesson_judge(desk->lesson, desk->library)->verdict, "These rules make");
    assert_int_equal(desk->lesson->judgement->room_count, JUDGED_ROOMS);
}

static void an_example_that_was_set_aside_can_be_insisted_on(void **state) {
    const Desk *desk = *state;
    teach_pushing(desk, 4);
    press(desk, "rr");
    act(desk, moving(1, 8, 4));
    assert_string_equal(rules_of(desk->lesson), PUSH " until blocked");
    act(desk, json_pack("{ss si}", "action", "insist", "example", 0));
    assert_string_equal(rules_of(desk->lesson), PUSH);
}

static void things_can_be_declared_anew(void **state) {
    const Desk *desk = *state;
    act(desk, laying("water", 4, 4));
    act(desk, laying("block", 3, 4));
    assert_contains(attempt(desk, json_pack("{ss ss}", "action", "declare", "text", "")),
                    "not one of the lesson's pieces");
    act(desk, json_pack("{ss ss}", "action", "declare", "text", "piece block solid, floats"));
    press(desk, "r");
    act(desk, moving(1, 4, 4));
    assert_int_equal(body_at(desk, 4, 4), 1);
}

static void a_tool_removes_and_a_guard_catches(void **state) {
    const Desk *desk = *state;
    act(desk, arming("kettle"));
    act(desk, laying("icicle", 3, 4));
    press(desk, "B");
    act(desk, changing("remove", 1));
    act(desk, laying("plate", 2, 3));
    press(desk, "u");
    act(desk, plain("show-restart"));
    assert_string_equal(rules_of(desk->lesson),
                        "when kettle hits icicle then remove icicle\nwhen hero enters plate then restart");
    assert_contains(attempt(desk, arming("fan")), "this lesson is about the kettle");
}

static void a_refuted_rule_leaves_the_others_and_can_be_taught_again(void **state) {
    const Desk *desk = *state;
    a_chain_of_events_becomes_two_rules(state);
    act(desk, json_pack("{ss si}", "action", "refute", "line", 0));
    assert_string_equal(rules_of(desk->lesson), "when bale enters water then switch bale on");
    act(desk, laying("bale", 3, 3));
    press(desk, "u");
    act(desk, moving(body_at(desk, 3, 3), 3, 2));
    assert_string_equal(
        rules_of(desk->lesson),
        "when hero bumps bale then move bale forward\nwhen bale enters water then switch bale on");
}

static void written_rules_stay_and_are_refined(void **state) {
    const Desk *desk = *state;
    act(desk, laying("block", 3, 4));
    act(desk, laying("ice", 3, 4));
    act(desk, writing("WHEN hero presses block then remove block\r\n\r\n" PUSH));
    press(desk, "r");
    act(desk, plain("nothing"));
    const char *refined = rules_of(desk->lesson);
    assert_contains(refined, "when hero presses block then remove block");
    assert_contains(refined, "unless block stands on ice");
    assert_contains(attempt(desk, writing(PUSH "\nwhen hero bumps blok then restart")),
                    "rules:2: nothing is called \"blok\"");
    assert_contains(attempt(desk, writing("piece crate solid")), "each line begins with");
    assert_string_equal(rules_of(desk->lesson), refined);
}

static void what_cannot_be_is_refused(void **state) {
    const Desk *desk = *state;
    act(desk, laying("block", 3, 4));
    act(desk, laying("water", 4, 4));
    assert_contains(attempt(desk, moving(1, 3, 3)), "first make something happen");
    press(desk, "r");
    assert_contains(attempt(desk, moving(0, 4, 4)), "does not float");
    assert_contains(attempt(desk, moving(1, 0, 4)), "outside the room");
    assert_contains(attempt(desk, moving(5, 3, 3)), "no such body");
    assert_contains(attempt(desk, changing("switch", 1)), "only one state");
    assert_contains(attempt(desk, laying("wall", 2, 4)), "the hero is standing there");
    assert_contains(attempt(desk, laying("fan", 5, 5)), "cannot be laid");
    for (int column = 1; column <= 5; column++)
        act(desk, laying("idol", column, 1));
    assert_contains(attempt(desk, laying("idol", 6, 1)), "the room is full");
}

static void the_judge_says_why_there_are_no_puzzles(void **state) {
    const Desk *desk = *state;
    assert_contains(room_lesson_judge(desk->lesson, desk->library)->verdict, "There is no rule yet");
    act(desk, laying("lever", 3, 4));
    act(desk, writing("when hero presses lever then switch lever off\ngoal every lever is on"));
    cw_error error;
    assert_null(cw_room_lesson_pack(desk->lesson, &error));
    assert_contains(error.message, "No room could be solved");
}

static void assert_makes_a_course(RoomLesson *lesson, const char *name) {
    cw_error error;
    g_autoptr(Blueprint) blueprint = cw_room_lesson_blueprint(lesson, 1, &error);
    assert_ok(blueprint, error);
    g_auto(cw_buffer) text = cw_blueprint_format(blueprint);
    g_autoptr(Blueprint) read = cw_blueprint_parse(text.data, text.size, "blueprint", &error);
    g_autoptr(cw_generator) generator = cw_generator_for(read, NULL, &error);
    assert_ok(generator, error);
    cw_game *game = cw_generate_from(generator, read, &error);
    assert_ok(game, error);
    int rooms = 0, combined = 0;
    for (const Challenge *room = read->challenges; room < read->challenges + read->challenge_count; room++)
        if (g_strcmp0(room->kind, name) == 0 || g_strcmp0(room->with, name) == 0)
            rooms++, combined += room->with != NULL;
    assert_true(rooms >= 3 && combined >= 1);
    assert_int_equal(cw_game_prove(game), CW_VERDICT_PROVED);
    cw_game_free(game);
}

static void a_lesson_becomes_a_pack_and_a_proved_game(void **state) {
    const Desk *desk = *state;
    a_counter_example_gives_a_condition(state);
    act(desk, laying("plate", 5, 5));
    act(desk, laying("block", 4, 5));
    act(desk, json_pack("{ss si}", "action", "arrange", "body", body_at(desk, 5, 4)));
    press(desk, "ldr");
    act(desk, plain("door"));
    assert_contains(rules_of(desk->lesson), "\ngoal every plate holds block");
    act(desk, json_pack("{ss ss}", "action", "name", "text", " Frozen Crates"));
    cw_error error;
    g_autoptr(cw_files) pack = cw_room_lesson_pack(desk->lesson, &error);
    assert_ok(pack, error);
    assert_contains((const char *)cw_files_find(pack, "mechanics/frozen_crates.mechanic")->data,
                    "unless block stands on ice");
    assert_makes_a_course(desk->lesson, "frozen_crates");

    g_auto(cw_buffer) file = room_lesson_format(desk->lesson);
    g_autoptr(RoomLesson) read = cw_room_lesson_parse(file.data, file.size, "lesson", &error);
    assert_ok(read, error);
    assert_string_equal(rules_of(read), rules_of(desk->lesson));
}

static void a_taught_tool_takes_the_place_of_the_built_in_one(void **state) {
    const Desk *desk = *state;
    act(desk, arming("hook"));
    act(desk, laying("idol", 6, 4));
    press(desk, "B");
    act(desk, moving(0, 6, 4));
    act(desk, moving(1, 2, 4));
    assert_string_equal(rules_of(desk->lesson), "when hook hits idol then swap hero with idol");
    assert_makes_a_course(desk->lesson, "my_hook");
}

/* Whatever a designer does, the saved lesson opens with the rules that were on show. */
static void any_lesson_is_saved_whole(void **state) {
    const Desk *desk = *state;
    Rng random = rng_stream(1, "designer");
    for (int i = 0; i < TEST_SAMPLE(400, 100); i++)
        attempt(desk, random_lesson_order(&random));
    assert_true(room_learner_rules(desk->lesson->learner)->rule_count > 0);
    cw_error error;
    g_auto(cw_buffer) file = room_lesson_format(desk->lesson);
    g_autoptr(RoomLesson) read = cw_room_lesson_parse(file.data, file.size, "lesson", &error);
    assert_ok(read, error);
    assert_string_equal(rules_of(read), rules_of(desk->lesson));
}

static void the_frozen_lesson_becomes_a_game_on_the_command_line(void **state) {
    (void)state;
    const char *lesson = test_source_path("tests/frozen/room-lesson-1.json"),
               *folder = test_join(test_folder(), "taught");
    TestResult made = test_run("rules", "learn", lesson, "-o", folder);
    assert_int_equal(made.status, 0);
    assert_string_equal(made.out, "when hero bumps block unless block stands on ice then move block "
                                  "forward\ngoal every plate holds block\n");
    assert_contains(test_read_text(pool_printf(test_memory(), "%s/blueprint.json", folder)),
                    "\"mechanic frozen_crates\"");
    assert_int_equal(test_run("pack", "check", pool_printf(test_memory(), "%s/pack", folder)).status, 0);
    assert_contains(test_run("rules", "learn", lesson, "--explain").err, "are for the arena's");
    assert_contains(test_run("rules", "learn", test_source_path("tests/frozen/lesson-1.jsonl"), "-o",
                             test_join(test_folder(), "none"))
                        .err,
                    "-o is for a room's");
}

static void a_blueprint_defines_its_own_mechanic(void **state) {
    (void)state;
    const char *plan = test_join(test_folder(), "plan.json");
    assert_int_equal(
        test_run("plan", "--blueprint", test_source_path("tests/frozen/blueprint-define-1.json"), "-o", plan)
            .status,
        0);
    assert_contains(test_read_text(plan), "\"kind\": \"thaw\"");
    assert_contains(test_run("plan", "--define", "piece crate solid", "-o", plan).err,
                    "define begins with \"mechanic\"");
    assert_contains(test_run("plan", "--define", "Mechanic X\r\npiece crate slid", "-o", plan).err,
                    "mechanic x:2: ");
}

int main(void) {
#define DESK_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        DESK_TEST(one_push_holds_in_every_direction_and_place),
        DESK_TEST(further_changes_correct_the_same_demonstration),
        DESK_TEST(a_counter_example_gives_a_condition),
        DESK_TEST(it_asks_where_two_readings_remain),
        DESK_TEST(a_chain_of_events_becomes_two_rules),
        DESK_TEST(a_plate_is_no_coincidence),
        DESK_TEST(a_block_that_is_dropped_in_water_sinks_and_that_opens_the_door),
        DESK_TEST(an_example_that_was_set_aside_can_be_insisted_on),
        DESK_TEST(things_can_be_declared_anew),
        DESK_TEST(a_tool_removes_and_a_guard_catches),
        DESK_TEST(a_refuted_rule_leaves_the_others_and_can_be_taught_again),
        DESK_TEST(written_rules_stay_and_are_refined),
        DESK_TEST(what_cannot_be_is_refused),
        DESK_TEST(the_judge_says_why_there_are_no_puzzles),
        DESK_TEST(a_lesson_becomes_a_pack_and_a_proved_game),
        DESK_TEST(a_taught_tool_takes_the_place_of_the_built_in_one),
        DESK_TEST(any_lesson_is_saved_whole),
        cmocka_unit_test(the_frozen_lesson_becomes_a_game_on_the_command_line),
        cmocka_unit_test(a_blueprint_defines_its_own_mechanic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
