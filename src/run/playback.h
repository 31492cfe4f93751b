/* Inputs being played on a machine, a few frames at a time. */
#ifndef RUN_PLAYBACK_H
#define RUN_PLAYBACK_H

#include "run/emu.h"

/* A jump to another state of the same game, and what is played from there. */
typedef struct PlaybackCut {
    const void *snapshot;
    size_t size;
    const cw_inputs *inputs;
    const struct PlaybackCut *next;
} PlaybackCut;

typedef struct {
    cw_emu *emu;
    const cw_input_step *step, *end;
    uint32_t played;         /* Frames of `step`. */
    const PlaybackCut *then; /* After the last step; may be NULL. */
} Playback;

/* Borrows both. */
Playback playback_start(cw_emu *emu, const cw_inputs *inputs);
/* Plays `frames`, or what is left. False when no frame was left. */
bool playback_advance(Playback *play, uint64_t frames);

#endif
