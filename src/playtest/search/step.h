/* The unit of play: two sets of buttons, each held for half of STEP_FRAMES. A step walks one tile at GB
 * Studio's usual speed, and its halves let a button go down and up. */
#ifndef PLAYTEST_SEARCH_STEP_H
#define PLAYTEST_SEARCH_STEP_H

#include "run/emu.h"

enum { STEP_FRAMES = 8, HALF_STEP_FRAMES = STEP_FRAMES / 2 };
enum { BUTTONS_PAD = CW_BUTTON_RIGHT | CW_BUTTON_LEFT | CW_BUTTON_UP | CW_BUTTON_DOWN };

typedef struct {
    uint8_t first, second;
} Step;

static inline cw_emu_state step_play(cw_emu *emu, Step step) {
    cw_emu_step(emu, HALF_STEP_FRAMES, step.first);
    return cw_emu_step(emu, HALF_STEP_FRAMES, step.second);
}

static inline cw_inputs *steps_to_inputs(const Step *steps, size_t count) {
    cw_inputs *inputs = cw_inputs_new();
    for (size_t i = 0; i < count; i++) {
        cw_inputs_append(inputs, HALF_STEP_FRAMES, steps[i].first);
        cw_inputs_append(inputs, HALF_STEP_FRAMES, steps[i].second);
    }
    return inputs;
}

#endif
