#include "base/file.h"
#include "run/inputs.h"
#include "support/test.h"

#include <string.h>

static cw_error error;

static cw_inputs *parse(const char *text) {
    return cw_inputs_parse(text, strlen(text), "a.inputs", &error);
}

static void assert_formats_as(const cw_inputs *inputs, const char *expected) {
    g_auto(cw_buffer) text = cw_inputs_format(inputs);
    assert_int_equal(text.size, strlen(expected));
    assert_memory_equal(text.data, expected, text.size);
}

static void opens_the_frozen_sample(void **state) {
    (void)state;
    const char *path = test_source_path("tests/frozen/inputs-1.inputs");
    g_autoptr(cw_inputs) inputs = cw_inputs_read(path, &error);
    assert_ok(inputs, error);
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(inputs, &count);
    assert_int_equal(count, 5);
    assert_int_equal(steps[1].buttons, 0x80);
    assert_int_equal(steps[2].buttons, 0x11);
    assert_true(steps[3].reset);
    assert_int_equal(cw_inputs_frames(inputs), 156);
    assert_formats_as(inputs, test_read_text(path));
}

static void reads_inputs_as_people_type_them(void **state) {
    (void)state;
    g_autoptr(cw_inputs) inputs = parse(
        "\xEF\xBB\xBF# start\r\n\r\n  10\t-  \r\n4\xC2\xA0 A + Up# both\r\n0 b\r\n RESET \r\n007 Start");
    assert_ok(inputs, error);
    assert_formats_as(inputs, "10 -\n4 up+a\nreset\n7 start\n");
}

static void names_the_line_and_word_of_each_mistake(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"1 -\r\n\r\n3 jump", "a.inputs:3: \"jump\" is not a button"},
        {"a 3", "a.inputs:1: \"a\" is not a number"},
        {"-3 a", "\"-3\" is not a number"},
        {"1.5 a", "\"1.5\" is not a number"},
        {"\33[32m3 a", "\"?[32m3\" is not a number"},
        {"3", "\"3\" needs a button"},
        {"3 a+", "\"+\" needs a button"},
        {"3 a+-", "\"-\" is not a button"},
        {"3 a b", "\"b\" needs a +"},
        {"3 - a", "\"a\" is one word too many"},
        {"reset 3", "\"3\" is one word too many"},
        {"99999999999999999999 a", "over the limit"},
        {"100000000 a\n1 b", "a.inputs:2: the steps add up"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_null(parse(cases[i][0]));
        assert_contains(error.message, cases[i][1]);
    }
}

static void appending_merges_equal_steps(void **state) {
    (void)state;
    g_autoptr(cw_inputs) inputs = cw_inputs_new();
    cw_inputs_append(inputs, 2, CW_BUTTON_B);
    cw_inputs_append(inputs, 0, CW_BUTTON_A);
    cw_inputs_append(inputs, 3, CW_BUTTON_B);
    cw_inputs_append_reset(inputs);
    cw_inputs_append(inputs, 1, 0);
    const char *path = test_join(test_folder(), "out.inputs");
    assert_ok(cw_inputs_write(inputs, path, &error), error);
    assert_string_equal(test_read_text(path), "5 b\nreset\n1 -\n");
}

static void writing_keeps_a_copy_of_a_file_that_is_not_its_own(void **state) {
    (void)state;
    g_autoptr(cw_inputs) inputs = cw_inputs_new();
    const char *folder = test_folder(), *path = test_write(folder, "walk.inputs", "5 a # mine\n");
    for (int i = 0; i < 2; i++) {
        cw_inputs_append(inputs, 1, CW_BUTTON_B);
        assert_ok(cw_inputs_write(inputs, path, &error), error);
    }
    assert_string_equal(test_read_text(path), "2 b\n");
    assert_false(g_file_test(test_join(folder, "walk.2.inputs"), G_FILE_TEST_EXISTS));
    test_write(folder, "walk.inputs", "3 b\n");
    assert_ok(cw_inputs_write(inputs, path, &error), error);
    assert_string_equal(test_read_text(test_join(folder, "walk.1.inputs")), "5 a # mine\n");
    assert_string_equal(test_read_text(test_join(folder, "walk.2.inputs")), "3 b\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opens_the_frozen_sample),
        cmocka_unit_test(reads_inputs_as_people_type_them),
        cmocka_unit_test(names_the_line_and_word_of_each_mistake),
        cmocka_unit_test(appending_merges_equal_steps),
        cmocka_unit_test(writing_keeps_a_copy_of_a_file_that_is_not_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
