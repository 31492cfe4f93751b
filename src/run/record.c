#include "run/record.h"

#include "base/error.h"
#include "base/pngfile.h"
#include "run/state.h"

#include <inttypes.h>

enum { DEFAULT_GIF_SCALE = 2, DEFAULT_MP4_SCALE = 4 };
static const uint64_t FRAMES_AN_HOUR = UINT64_C(3600) * CW_CLOCK_RATE / CW_FRAME_CLOCKS;

Playback clip_play(const Clip *source, Pool *memory) {
    Playback play = source->start;
    play.emu = pool_adopt(memory, cw_emu_clone(play.emu), (GDestroyNotify)cw_emu_free);
    return play;
}

bool cw_record(const cw_emu *start, const cw_inputs *inputs, cw_record_format format,
               const cw_record_options *options, cw_buffer *file, cw_error *error) {
    *file = (cw_buffer){0};
    cw_record_options asked = options ? *options : (cw_record_options){0};
    uint64_t frames = cw_inputs_frames(inputs);
    uint32_t speed = format == CW_RECORD_WAV ? 1 : MAX(asked.speed, 1);
    uint32_t usual_scale = format == CW_RECORD_GIF ? DEFAULT_GIF_SCALE : DEFAULT_MP4_SCALE;
    if (asked.scale > CW_RECORD_LARGEST_SCALE)
        return error_set(error, "a scale of %u is over the limit of %d", asked.scale,
                         CW_RECORD_LARGEST_SCALE);
    if (asked.skip >= frames)
        return error_set(error, "nothing to record: the inputs end after %" PRIu64 " frames", frames);
    if ((frames - asked.skip) / speed > FRAMES_AN_HOUR)
        return error_set(error, "the recording would last more than the limit of an hour");

    g_autoptr(cw_emu) emu = cw_emu_clone(start);
    cw_emu_set_video(emu, false);
    cw_emu_set_sound(emu, false);
    Clip source = {playback_start(emu, inputs), speed, asked.scale ? asked.scale : usual_scale};
    playback_advance(&source.start, asked.skip);
    if (format == CW_RECORD_MP4)
        return mp4_record(&source, file, error);
    *file = format == CW_RECORD_GIF ? gif_record(&source) : wav_record(&source);
    return true;
}

cw_buffer cw_screenshot(cw_emu *emu, uint32_t scale) {
    g_autoptr(Pool) memory = pool_new();
    Image screen = state_screen(memory, emu);
    Image enlarged = image_enlarge(memory, &screen, (int)CLAMP(scale, 1, CW_RECORD_LARGEST_SCALE));
    return pngfile_from_image(&enlarged);
}
