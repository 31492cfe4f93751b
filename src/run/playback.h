/* Inputs being played on a machine, a few frames at a time. */
#ifndef RUN_PLAYBACK_H
#define RUN_PLAYBACK_H

#include "run/emu.h"

/* A jump to another state of the same game, and what is played from there. */
typedef struct playback_cut {
    const void *snapshot;
    size_t size;
    const cw_inputs *inputs;
    const struct playback_cut *next;
} playback_cut;

typedef struct {
    cw_emu *emu;
    const cw_input_step *step, *end;
    uint32_t played;          /* Frames of `step`. */
    const playback_cut *then; /* After the last step; may be NULL. */
} playback;

/* Borrows both. */
playback playback_start(cw_emu *emu, const cw_inputs *inputs);
/* Plays `frames`, or what is left. False when no frame was left. */
bool playback_advance(playback *play, uint64_t frames);

#endif
