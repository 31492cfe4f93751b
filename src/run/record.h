/* The writers behind cw_record. Each plays its own copy of the clip. */
#ifndef RUN_RECORD_H
#define RUN_RECORD_H

#include "base/file.h"
#include "base/pool.h"
#include "cartwright/record.h"
#include "run/playback.h"

typedef struct {
    Playback start; /* At the first frame to record. */
    uint32_t speed, scale;
} Clip;

/* A playback on a new machine, which `memory` frees. */
Playback clip_play(const Clip *source, Pool *memory);

cw_buffer gif_record(const Clip *source);
cw_buffer wav_record(const Clip *source);
bool mp4_record(const Clip *source, cw_buffer *file, cw_error *error);

#endif
