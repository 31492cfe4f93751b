#include "support/wander.h"

#include "base/rng.h"

enum { TITLE_TAPS = 12, TAP = 4 };

cw_inputs *wander_inputs(uint64_t seed, uint32_t frames) {
    cw_inputs *inputs = cw_inputs_new();
    Rng stream = rng_stream(seed, "wander");
    for (int step = 0; cw_inputs_frames(inputs) < frames; step++) {
        if (step < TITLE_TAPS) {
            cw_inputs_append(inputs, 60, 0);
            cw_inputs_append(inputs, TAP, step % 2 ? CW_BUTTON_A : CW_BUTTON_START);
        } else if (rng_percent(&stream, 25)) {
            cw_inputs_append(inputs, TAP, CW_BUTTON_A);
            cw_inputs_append(inputs, TAP, 0);
        } else {
            unsigned direction = CW_BUTTON_RIGHT << rng_below(&stream, 4);
            cw_inputs_append(inputs, (uint32_t)rng_between(&stream, 8, 48), direction);
        }
    }
    return inputs;
}
