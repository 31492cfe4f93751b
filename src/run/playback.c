#include "run/playback.h"

Playback playback_start(cw_emu *emu, const cw_inputs *inputs) {
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(inputs, &count);
    return (Playback){emu, steps, count ? steps + count : steps, 0, NULL};
}

static bool has_step(Playback *play) {
    while (play->step == play->end && play->then) {
        const PlaybackCut *cut = play->then;
        cw_emu_restore(play->emu, cut->snapshot, cut->size);
        *play = playback_start(play->emu, cut->inputs);
        play->then = cut->next;
    }
    return play->step != play->end;
}

bool playback_advance(Playback *play, uint64_t frames) {
    uint64_t left = frames;
    while (left > 0 && has_step(play)) {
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
    Playback play = playback_start(emu, inputs);
    playback_advance(&play, UINT64_MAX);
    return cw_emu_status(emu);
}
