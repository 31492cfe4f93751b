#include "run/playback.h"

playback playback_start(cw_emu *emu, const cw_inputs *inputs) {
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(inputs, &count);
    return (playback){emu, steps, count ? steps + count : steps, 0};
}

bool playback_advance(playback *play, uint64_t frames) {
    uint64_t left = frames;
    while (left > 0 && play->step != play->end) {
        uint32_t stretch = (uint32_t)MIN(left, play->step->frames - play->played);
        if (play->step->reset)
            cw_emu_reset(play->emu);
        cw_emu_step(play->emu, stretch, play->step->buttons);
        left -= stretch;
        play->played += stretch;
        if (play->played == play->step->frames) {
            play->step++;
            play->played = 0;
        }
    }
    return left < frames;
}

cw_emu_state cw_emu_play(cw_emu *emu, const cw_inputs *inputs) {
    playback play = playback_start(emu, inputs);
    playback_advance(&play, UINT64_MAX);
    return cw_emu_status(emu);
}
