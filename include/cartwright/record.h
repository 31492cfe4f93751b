/* Video and sound of a game being played.
 *
 *     cw_buffer gif;
 *     if (cw_record(emu, inputs, CW_RECORD_GIF, &(cw_record_options){.speed = 4}, &gif, &error))
 *         fwrite(gif.data, 1, gif.size, file);
 *     cw_buffer_free(&gif);
 */
#ifndef CARTWRIGHT_RECORD_H
#define CARTWRIGHT_RECORD_H

#include "cartwright/emu.h"

typedef enum {
    CW_RECORD_GIF, /* 30 pictures a second, in a loop. */
    CW_RECORD_MP4, /* H.264 at 60 pictures a second, with sound at speed 1. Needs ffmpeg on the path. */
    CW_RECORD_WAV, /* 16-bit stereo at CW_SOUND_RATE. Speed and scale do not apply. */
} cw_record_format;

enum { CW_RECORD_LARGEST_SCALE = 8 };

/* A field of 0 is the default. */
typedef struct {
    uint64_t skip;  /* Frames that are played before the recording starts. */
    uint32_t speed; /* Times real time. */
    uint32_t scale; /* Pixels for each of the screen's: by default 2 in a GIF and 4 in an MP4. */
} cw_record_options;

/* Plays `inputs` on a copy of `start`, and gives the bytes of a file. `options` may be NULL. Fails, leaving
 * `file` empty, for a recording of no frames or of more than an hour. */
CW_API bool cw_record(const cw_emu *start, const cw_inputs *inputs, cw_record_format format,
                      const cw_record_options *options, cw_buffer *file, cw_error *error);

/* The screen as a PNG, with `scale` pixels for each of its own, from 1 to CW_RECORD_LARGEST_SCALE. Free it
 * with cw_buffer_free. */
CW_API cw_buffer cw_screenshot(cw_emu *emu, uint32_t scale);

#endif
