#include "arena/api/handles.h"
#include "arena/play/log.h"
#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

static void pass_value(LogReader *reader, const char *key, const json_t *value) {
    if (json_is_string(value))
        log_text(reader, key, json_string_value(value));
    else if (json_is_number(value))
        log_number(reader, key, json_number_value(value));
}

static bool read_line(LogReader *reader, const char *line, cw_error *error) {
    if (strlen(line) > LOG_MAX_LINE_BYTES)
        return error_set(error, "a line is limited to %d bytes; a log has one JSON object a line",
                         LOG_MAX_LINE_BYTES);
    json_error_t fault;
    g_autoptr(json_t) object = json_loads(line, JSON_DECODE_INT_AS_REAL, &fault);
    if (!json_is_object(object))
        return error_set(error, "a log has one JSON object a line%s%s", object ? "" : ": ",
                         object ? "" : fault.text);
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        pass_value(reader, key, value);
        for (size_t index = 0; index < json_array_size(value); index++)
            pass_value(reader, key, json_array_get(value, index));
    }
    return log_end_line(reader) || error_set(error, "%s", reader->fault.message);
}

cw_lesson *cw_lesson_parse(const void *data, size_t size, const char *name, cw_error *error) {
    if (size > LOG_MAX_BYTES) {
        error_format(error, "%s: a lesson log is limited to %zu MiB", name, LOG_MAX_BYTES / MEBIBYTE);
        return NULL;
    }
    g_autoptr(Pool) memory = pool_new();
    char **lines = text_lines(memory, data, size, name, error);
    if (!lines)
        return NULL;
    g_autoptr(cw_lesson) read = g_new(cw_lesson, 1);
    LogReader reader = log_reader_on(&read->taught);
    for (size_t index = 0; lines[index]; index++)
        if (*g_strchug(lines[index]) && !read_line(&reader, lines[index], error)) {
            error_format_prefix(error, "%s:%zu", name, index + 1);
            return NULL;
        }
    read->logged_learner = read->taught.learner;
    return g_steal_pointer(&read);
}

cw_lesson *cw_lesson_open(const char *path, cw_error *error) {
    g_auto(cw_buffer) text = {0};
    return file_read(path, LOG_MAX_BYTES, &text, error) ? cw_lesson_parse(text.data, text.size, path, error)
                                                        : NULL;
}

void cw_lesson_free(cw_lesson *lesson) {
    g_free(lesson);
}

cw_rules *cw_lesson_learn(cw_lesson *lesson, const char *learner, cw_error *error) {
    ParseFault fault;
    int chosen = lesson->logged_learner;
    if (learner)
        chosen = parse_same_word(learner, "default")
                     ? LEARNER_BAYES
                     : parse_choice(learner, learner_names, "a learner", &fault);
    if (chosen < 0) {
        error_format(error, "%s", fault.message);
        return NULL;
    }
    lesson->taught.learner = (uint8_t)chosen;
    lesson_learn(&lesson->taught);
    return rules_handle_new(&lesson->taught.rules);
}

cw_buffer cw_lesson_explain(const cw_lesson *lesson) {
    const Findings *found = &lesson->taught.found;
    TextBuffer out = text_buffer_allocate();
    if (found->reaction > 0)
        text_buffer_print(&out, "# The teacher reacts in about %.2f seconds.\n", found->reaction);
    for (const Finding *one = found->list; one < found->list + found->count; one++) {
        text_buffer_print(&out, "%s", one->status == FINDING_SUSPECTED ? "# perhaps: " : "");
        rule_write(&out, one->rule);
        text_buffer_print(&out, "  # ");
        finding_write_evidence(&out, one);
        text_buffer_print(&out, "\n");
    }
    return text_buffer_take(&out);
}
