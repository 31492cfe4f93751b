/* The writers behind cw_record. Each plays its own copy of the clip. */
#ifndef RUN_RECORD_H
#define RUN_RECORD_H

#include "base/file.h"
#include "base/pool.h"
#include "cartwright/record.h"
#include "run/playback.h"

typedef struct {
    playback start; /* At the first frame to record. */
    uint32_t speed, scale;
} clip;

/* A playback on a new machine, which `memory` frees. */
playback clip_play(const clip *source, pool *memory);

cw_buffer gif_record(const clip *source);
cw_buffer wav_record(const clip *source);
bool mp4_record(const clip *source, cw_buffer *file, cw_error *error);

#endif
