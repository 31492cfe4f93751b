/* Inputs: what is pressed, and for how long, from power-on. As a file it is one step a line:
 *
 *     120 -          # no button for 120 frames
 *     4 a+right
 *     reset          # switch off and on; the battery keeps the saved game
 *
 * docs/run.md has the whole format. */
#ifndef CARTWRIGHT_INPUTS_H
#define CARTWRIGHT_INPUTS_H

#include "cartwright/base.h"

enum {
    CW_BUTTON_RIGHT = 1 << 0,
    CW_BUTTON_LEFT = 1 << 1,
    CW_BUTTON_UP = 1 << 2,
    CW_BUTTON_DOWN = 1 << 3,
    CW_BUTTON_A = 1 << 4,
    CW_BUTTON_B = 1 << 5,
    CW_BUTTON_SELECT = 1 << 6,
    CW_BUTTON_START = 1 << 7,
};

typedef struct {
    uint32_t frames;
    uint8_t buttons; /* CW_BUTTON_ bits. */
    bool reset;      /* A power cycle, which has no frames or buttons. */
} cw_input_step;

typedef struct cw_inputs cw_inputs;

CW_API cw_inputs *cw_inputs_new(void);
/* `name` is for errors, which read "NAME:LINE: ...". */
CW_API cw_inputs *cw_inputs_parse(const void *text, size_t size, const char *name, cw_error *error);
CW_API cw_inputs *cw_inputs_read(const char *path, cw_error *error);
CW_API void cw_inputs_free(cw_inputs *inputs);

/* Lengthens the last step when that holds the same buttons. No frames add nothing. */
CW_API void cw_inputs_append(cw_inputs *inputs, uint32_t frames, unsigned buttons);
CW_API void cw_inputs_append_reset(cw_inputs *inputs);

/* The steps last until the next append. */
CW_API const cw_input_step *cw_inputs_steps(const cw_inputs *inputs, size_t *count);
CW_API uint64_t cw_inputs_frames(const cw_inputs *inputs);

/* The text of the file. Free it with cw_buffer_free. */
CW_API cw_buffer cw_inputs_format(const cw_inputs *inputs);
/* Replaces any file at `path`, in one step. If this function did not write that file, or it has been edited,
 * a copy stays beside it: "walk.1.inputs" for "walk.inputs". */
CW_API bool cw_inputs_write(const cw_inputs *inputs, const char *path, cw_error *error);

#endif
