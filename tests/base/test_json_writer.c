#include "base/json_writer.h"
#include "support/test.h"

#include <string.h>

static void expect_janssons_text(const json_t *value) {
    g_autoptr(GString) text = g_string_new(NULL);
    json_writer_value(&(JsonWriter){.text = text}, value);
    g_auto(cw_buffer) expected = jsonfile_format(value, JSON_WRITER_FLAGS);
    assert_string_equal(g_string_append_c(text, '\n')->str, (const char *)expected.data);
}

static void every_kind_of_value_is_written_as_jansson_writes_it(void **state) {
    (void)state;
    static const char SAMPLE[] =
        "{\"\": [], \"a\\\"b\\n\": {}, \"nested\": [[], [{}], {\"x\": [null, true, false]}, 0],"
        " \"numbers\": [0, -1, 10, 9223372036854775807, -9223372036854775808, 0.1, -2.0, 1e300],"
        " \"words\": [\"\", \"a/b\", \"tab\\t\", \"\\\\\", \"\\u001f\\u007f\", \"Zoë \\ud83d\\ude00\"]}";
    cw_error error;
    g_autoptr(json_t) sample = jsonfile_parse(SAMPLE, strlen(SAMPLE), "sample", &error);
    assert_ok(sample, error);
    expect_janssons_text(sample);
}

static void a_project_is_written_as_jansson_writes_it(void **state) {
    (void)state;
    cw_error error;
    g_autoptr(json_t) project =
        jsonfile_read(test_source_path("tests/fixtures/every-event.gbsproj"), MEBIBYTE, &error);
    assert_ok(project, error);
    expect_janssons_text(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_value_is_written_as_jansson_writes_it),
        cmocka_unit_test(a_project_is_written_as_jansson_writes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
