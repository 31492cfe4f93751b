#include "arena/play/log.h"
#include "support/lessons.h"
#include "support/test.h"

#define FROZEN "tests/frozen/lesson-1.jsonl"

static cw_error error;

static cw_lesson *parse(const char *text) {
    return cw_lesson_parse(text, strlen(text), "a.jsonl", &error);
}

static const char *written(const Lesson *taught) {
    enum { ROOM = 1 << 18 };
    TextBuffer out = text_buffer_on(pool_alloc(test_memory(), ROOM, 1), ROOM);
    log_write(&out, taught);
    assert_true(out.length < ROOM);
    return out.text;
}

static Session *replayed(const Lesson *script) {
    Session *played = g_new(Session, 1);
    for (session_replay(played, script); played->script;)
        session_step(played);
    return played;
}

static void assert_learns(const char *log, const char *learner, const char *expected) {
    g_autoptr(cw_lesson) read = parse(log);
    assert_ok(read, error);
    g_autoptr(cw_rules) rules = cw_lesson_learn(read, learner, &error);
    g_auto(cw_buffer) text = cw_rules_format(rules);
    assert_string_equal((const char *)text.data, expected);
}

static void the_frozen_sample_teaches_and_replays(void **state) {
    (void)state;
    const char *text = test_read_text(test_source_path(FROZEN));
    assert_learns(text, NULL,
                  "if breach(green) then attract(blue)\nif collision(player, red) then reward()\n"
                  "if collision(player, blue) then punish()\nif collision(player, red) then teleport(red)\n");
    g_autoptr(cw_lesson) read = parse(text);
    g_autofree Session *again = replayed(&read->taught);
    assert_true(again->taught.has_world);
    assert_string_equal(written(&again->taught), text);
}

static void joined_edits_are_undone_together(void **state) {
    (void)state;
    const char *text = test_read_text(test_source_path("tests/frozen/lesson-joined-1.jsonl"));
    assert_learns(text, NULL, "if breach(red) then reward()\n");
    g_autoptr(cw_lesson) read = parse(text);
    assert_string_equal(written(&read->taught), text);
}

static void a_lesson_replays_exactly_with_each_learner(void **state) {
    (void)state;
    g_autofree Session *played = g_new(Session, 1);
    for (int learner = 0; learner < LEARNER_COUNT; learner++) {
        Rng dice = rng_stream((uint64_t)learner, "replay");
        Teacher who = teacher_random(&dice, 5, 4);
        who.refutes = true;
        who.seconds = 40;
        session_start(played, 7, 2);
        session_act(played, (LessonAct){.sort = ACT_LEARNER, .value = (uint8_t)learner});
        teacher_teach(&who, played, &dice);
        session_act(played, (LessonAct){.sort = ACT_TRIAL});
        for (int step = 0; step < 200; step++)
            session_step(played);

        g_autoptr(cw_lesson) read = parse(written(&played->taught));
        assert_ok(read, error);
        g_autoptr(cw_rules) from_file = cw_lesson_learn(read, NULL, &error);
        assert_true(from_file->set.count && ruleset_f1(&from_file->set, &played->taught.rules) == 1);
        g_autofree Session *again = replayed(&read->taught);
        assert_true(again->taught.has_world);
        assert_memory_equal(&again->arena, &played->arena, sizeof played->arena);
    }
}

static void a_lesson_that_replays_otherwise_keeps_its_record(void **state) {
    (void)state;
    g_autoptr(cw_lesson) read = cw_lesson_open(test_source_path(FROZEN), &error);
    read->taught.seed++;
    g_autofree Session *again = replayed(&read->taught);
    assert_false(again->taught.has_world);
    assert_int_equal(again->taught.event_count, read->taught.event_count);
    assert_int_equal(again->taught.rules.count, 4);
}

static void reads_a_log_as_other_tools_write_it(void **state) {
    (void)state;
    assert_learns(
        "\xEF\xBB\xBF{\"t\":1,\"event\":\"collision\",\"who\":[\"red\",\"agent\"],\"note\":{\"a\":1}}\r\n\r\n"
        "  { \"Command\": \" KILL \", \"color\": \"Red\", \"t\": 1.5, \"who\": null }  \r\n"
        "{\"t\":5,\"event\":\"Collision\",\"who\":[\"Player\",\"red\"],\"command\":\"\"}\r"
        "{\"t\":55e-1,\"command\":\"kill\",\"colour\":\"red\"}",
        "Paper", "if collision(player, red) then kill(red)\n");
    assert_learns("", NULL, "");
}

static void nothing_is_learned_from_the_commands_of_rules(void **state) {
    (void)state;
    for (int learner = 0; learner < LEARNER_COUNT; learner++)
        assert_learns("{\"t\":1,\"event\":\"breach\",\"who\":[\"red\"]}\n{\"t\":1.5,\"command\":\"reward\","
                      "\"by\":\"rule\"}\n"
                      "{\"t\":5,\"event\":\"breach\",\"who\":[\"red\"]}\n{\"t\":5.5,\"command\":\"reward\","
                      "\"by\":\"rule\"}\n",
                      learner_names[learner], "");
}

static void a_wrong_line_is_named_with_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"t\":3,\"command\":\"rewrad\"}", "did you mean \"reward\"?"},
        {"{\"t\":3,\"command\":\"kill\"}", "needs a \"colour\""},
        {"{\"t\":3,\"command\":\"reward\",\"colour\":\"red\"}", "take no \"colour\""},
        {"{\"t\":3,\"event\":\"collision\",\"who\":[\"red\"]}", "two for a collision"},
        {"{\"t\":3,\"event\":\"collision\",\"who\":[\"player\",\"agent\"]}", "only one player"},
        {"{\"t\":3,\"event\":\"breach\",\"who\":[\"red\"],\"command\":\"reward\"}", "a line of its own"},
        {"{\"t\":3,\"act\":\"pin\",\"rule\":\"if breach(rde) then reward()\"}", "did you mean \"red\"?"},
        {"{\"t\":3,\"act\":\"learner\"}", "needs a \"learner\""},
        {"{\"t\":1,\"command\":\"reward\"}", "goes backwards"},
        {"{\"t\":\"3\",\"command\":\"reward\"}", "without quotes"},
        {"{\"t\":1700000000,\"command\":\"reward\"}", "from the lesson's start"},
        {"{\"command\":\"reward\"}", "needs a time"},
        {"{\"t\":3,\"version\":2}", "only lessons of version 1"},
        {"{\"t\":3,\"comm", "one JSON object a line"},
        {"[3]", "one JSON object a line"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        assert_null(
            parse(pool_printf(test_memory(), "{\"t\":2,\"command\":\"reward\"}\n\n%s\n", cases[index][0])));
        assert_contains(error.message, "a.jsonl:3: ");
        assert_contains(error.message, cases[index][1]);
    }
}

static void refuses_what_is_past_its_limits(void **state) {
    (void)state;
    g_autofree char *nested = g_strnfill(LOG_MAX_LINE_BYTES + 1, '[');
    assert_null(parse(nested));
    assert_contains(error.message, "limited to 65536 bytes");
    g_autoptr(GString) log = g_string_new(NULL);
    for (int index = 0; index <= LEARNER_MAX_DEMONSTRATIONS; index++)
        g_string_append(log, "{\"t\":1,\"command\":\"reward\"}\n");
    assert_null(parse(log->str));
    assert_contains(error.message, ":32769: a lesson holds at most");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frozen_sample_teaches_and_replays),
        cmocka_unit_test(joined_edits_are_undone_together),
        cmocka_unit_test(a_lesson_replays_exactly_with_each_learner),
        cmocka_unit_test(a_lesson_that_replays_otherwise_keeps_its_record),
        cmocka_unit_test(reads_a_log_as_other_tools_write_it),
        cmocka_unit_test(nothing_is_learned_from_the_commands_of_rules),
        cmocka_unit_test(a_wrong_line_is_named_with_its_cause),
        cmocka_unit_test(refuses_what_is_past_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
