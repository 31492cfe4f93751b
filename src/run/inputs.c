#include "run/inputs.h"

#include "base/error.h"
#include "base/output/output.h"
#include "base/text.h"
#include "emu/input_line.h"

#define LARGEST_FILE (32 * MEBIBYTE)

enum { LONGEST_QUOTE = 40 };

struct cw_inputs {
    GArray *steps;
    uint64_t frames;
};

cw_inputs *cw_inputs_new(void) {
    cw_inputs *inputs = g_new0(cw_inputs, 1);
    inputs->steps = g_array_new(false, false, sizeof(cw_input_step));
    return inputs;
}

void cw_inputs_free(cw_inputs *inputs) {
    if (inputs)
        g_array_unref(inputs->steps);
    g_free(inputs);
}

void cw_inputs_append(cw_inputs *inputs, uint32_t frames, unsigned buttons) {
    GArray *steps = inputs->steps;
    cw_input_step *last = steps->len ? &g_array_index(steps, cw_input_step, steps->len - 1) : NULL;
    cw_input_step step = {.frames = frames, .buttons = (uint8_t)buttons};
    inputs->frames += frames;
    if (last && !last->reset && last->buttons == step.buttons && frames <= UINT32_MAX - last->frames)
        last->frames += frames;
    else if (frames > 0)
        g_array_append_val(steps, step);
}

void cw_inputs_append_reset(cw_inputs *inputs) {
    cw_input_step step = {.reset = true};
    g_array_append_val(inputs->steps, step);
}

const cw_input_step *cw_inputs_steps(const cw_inputs *inputs, size_t *count) {
    *count = inputs->steps->len;
    return (const cw_input_step *)inputs->steps->data;
}

uint64_t cw_inputs_frames(const cw_inputs *inputs) {
    return inputs->frames;
}

static bool append_line(cw_inputs *inputs, const char *line, cw_error *error) {
    cw_input_step step;
    InputFault fault = input_line_parse(line, &step);
    if (fault.problem) {
        g_autofree char *word = g_utf8_make_valid(fault.word, (gssize)MIN(fault.word_length, LONGEST_QUOTE));
        for (char *letter = word; *letter; letter++)
            if (g_ascii_iscntrl(*letter))
                *letter = '?';
        return error_set(error, "\"%s\" %s", word, fault.problem);
    }
    if (step.reset)
        cw_inputs_append_reset(inputs);
    else
        cw_inputs_append(inputs, step.frames, step.buttons);
    if (inputs->frames > INPUT_MOST_FRAMES)
        return error_set(error, "the steps add up to more than the limit of 100,000,000 frames");
    return true;
}

cw_inputs *cw_inputs_parse(const void *text, size_t size, const char *name, cw_error *error) {
    if (size > LARGEST_FILE) {
        error_format(error, "%s: larger than the limit of %zu MiB", name, LARGEST_FILE / MEBIBYTE);
        return NULL;
    }
    g_autoptr(Pool) memory = pool_new();
    char **lines = text_lines(memory, text, size, name, error);
    if (!lines)
        return NULL;
    cw_inputs *inputs = cw_inputs_new();
    for (size_t i = 0; lines[i]; i++) {
        if (!append_line(inputs, lines[i], error)) {
            error_format_prefix(error, "%s:%zu", name, i + 1);
            cw_inputs_free(inputs);
            return NULL;
        }
    }
    return inputs;
}

cw_inputs *cw_inputs_read(const char *path, cw_error *error) {
    g_auto(cw_buffer) text = {0};
    if (!file_read(path, LARGEST_FILE, &text, error))
        return NULL;
    return cw_inputs_parse(text.data, text.size, path, error);
}

cw_buffer cw_inputs_format(const cw_inputs *inputs) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < inputs->steps->len; i++) {
        char line[INPUT_LINE_ROOM];
        size_t length = input_line_format(g_array_index(inputs->steps, cw_input_step, i), line);
        g_string_append_len(text, line, (gssize)length);
    }
    return buffer_from_string(text);
}

/* It has no `force`, so it cannot refuse a path. */
bool cw_inputs_write(const cw_inputs *inputs, const char *path, cw_error *error) {
    g_auto(cw_buffer) text = cw_inputs_format(inputs);
    return output_write_files(&(OutputFile){{"cw_inputs_write", .revises = path}, path, text}, 1, error);
}
