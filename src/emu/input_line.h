/* One line of an inputs file. Freestanding, so that the web page reads and writes what the program does. */
#ifndef EMU_INPUT_LINE_H
#define EMU_INPUT_LINE_H

#include "cartwright/inputs.h"

enum { INPUT_MOST_FRAMES = 100000000, INPUT_LINE_ROOM = 64 };

/* By bit, and ending with NULL. */
extern const char *const INPUT_BUTTON_NAMES[];

typedef struct {
    const char *problem; /* NULL for a good line. */
    const char *word;    /* The part of the line that is meant. */
    size_t word_length;
} InputFault;

/* `line` ends with a zero byte. A blank line or a comment gives a step of no frames. */
InputFault input_line_parse(const char *line, cw_input_step *step);
/* Writes the line with its line break and no zero byte, and returns the length. */
size_t input_line_format(cw_input_step step, char line[INPUT_LINE_ROOM]);

#endif
