#include "emu/input_line.h"

const char *const INPUT_BUTTON_NAMES[] = {"right", "left", "up", "down", "a", "b", "select", "start", NULL};

typedef struct {
    const char *start;
    size_t length;
} Word;

/* In bytes. Text copied from a web page may have no-break spaces. */
static int space_length(const char *text) {
    if (text[0] == '\xC2' && text[1] == '\xA0')
        return 2;
    return text[0] == ' ' || text[0] == '\t' || text[0] == '\r';
}

/* A plus sign is a word of its own. The word is empty at the end of the line and at a comment. */
static Word next_word(const char **rest) {
    while (space_length(*rest))
        *rest += space_length(*rest);
    const char *start = *rest;
    if (**rest == '+')
        ++*rest;
    else
        while (**rest && **rest != '#' && **rest != '+' && !space_length(*rest))
            ++*rest;
    return (Word){start, (size_t)(*rest - start)};
}

static bool word_is(Word typed, const char *name) {
    for (size_t i = 0; i < typed.length; i++) {
        char letter = typed.start[i];
        if ((letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) != name[i])
            return false;
    }
    return name[typed.length] == '\0';
}

static InputFault fault_at(Word typed, const char *problem) {
    return (InputFault){problem, typed.start, typed.length};
}

static InputFault expect_end(const char *rest) {
    Word extra = next_word(&rest);
    return fault_at(extra, extra.length ? "is one word too many" : NULL);
}

static InputFault parse_buttons(const char *rest, Word before, uint8_t *buttons) {
    for (;;) {
        Word name = next_word(&rest);
        if (name.length == 0)
            return fault_at(before, "needs a button after it, or - for none");
        if (*buttons == 0 && word_is(name, "-"))
            return expect_end(rest);
        int bit = 0;
        while (INPUT_BUTTON_NAMES[bit] && !word_is(name, INPUT_BUTTON_NAMES[bit]))
            bit++;
        if (!INPUT_BUTTON_NAMES[bit])
            return fault_at(name, "is not a button (right, left, up, down, a, b, select, start, or -)");
        *buttons |= 1 << bit;
        before = next_word(&rest);
        if (!word_is(before, "+"))
            return fault_at(before, before.length ? "needs a + before it, as in a+b" : NULL);
    }
}

InputFault input_line_parse(const char *line, cw_input_step *step) {
    *step = (cw_input_step){0};
    Word first = next_word(&line);
    step->reset = word_is(first, "reset");
    if (step->reset || first.length == 0)
        return expect_end(line);
    for (size_t i = 0; i < first.length; i++) {
        if (first.start[i] < '0' || first.start[i] > '9')
            return fault_at(first, "is not a number of frames; a step reads like \"30 a+b\"");
        step->frames = step->frames * 10 + (uint32_t)(first.start[i] - '0');
        if (step->frames > INPUT_MOST_FRAMES)
            return fault_at(first, "is over the limit of 100,000,000 frames");
    }
    return parse_buttons(line, first, &step->buttons);
}

static char *put_text(char *end, const char *text) {
    while (*text)
        *end++ = *text++;
    return end;
}

static char *put_number(char *end, uint32_t number) {
    if (number >= 10)
        end = put_number(end, number / 10);
    *end = (char)('0' + number % 10);
    return end + 1;
}

size_t input_line_format(cw_input_step step, char line[INPUT_LINE_ROOM]) {
    if (step.reset)
        return (size_t)(put_text(line, "reset\n") - line);
    char *end = put_number(line, step.frames);
    const char *separator = " ";
    for (int bit = 0; INPUT_BUTTON_NAMES[bit]; bit++) {
        if (step.buttons >> bit & 1) {
            end = put_text(put_text(end, separator), INPUT_BUTTON_NAMES[bit]);
            separator = "+";
        }
    }
    return (size_t)(put_text(end, step.buttons ? "\n" : " -\n") - line);
}
