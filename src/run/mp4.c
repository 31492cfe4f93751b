/* Video as an MP4, through the ffmpeg program. It works in a folder of its own, where the sound is a file,
 * and the pictures reach it on standard input. */
#include "base/error.h"
#include "base/system.h"
#include "run/record.h"

#include <string.h>

#define SOUND "sound.wav"
#define VIDEO "video.mp4"
#define LOG "errors.txt"

static char *path_in(Pool *memory, const char *folder, const char *name) {
    return pool_printf(memory, "%s/%s", folder, name);
}

static bool has_sound(const Clip *source) {
    return source->speed == 1;
}

static char **ffmpeg_words(Pool *memory, const Clip *source) {
    const char *line = pool_printf(
        memory,
        "ffmpeg -nostdin -loglevel error -f rawvideo -pixel_format rgb24 -video_size %dx%d -framerate %d/%d "
        "-i pipe:0 %s-vf scale=iw*%u:-1:flags=neighbor:out_color_matrix=bt709 -colorspace bt709 "
        "-pix_fmt yuv420p -c:v libx264 -preset veryfast -crf 20 -threads 2 -movflags +faststart " VIDEO,
        CW_SCREEN_WIDTH, CW_SCREEN_HEIGHT, CW_CLOCK_RATE, CW_FRAME_CLOCKS,
        has_sound(source) ? "-i " SOUND " -c:a aac " : "", source->scale);
    return pool_adopt(memory, g_strsplit(line, " ", -1), (GDestroyNotify)g_strfreev);
}

static bool send_pictures(Pool *memory, const Clip *source, Subprocess *ffmpeg) {
    Playback play = clip_play(source, memory);
    cw_emu_set_video(play.emu, true);
    uint8_t *rgb = pool_alloc(memory, CW_SCREEN_PIXELS, 3);
    while (playback_advance(&play, source->speed)) {
        cw_emu_screen_rgb(play.emu, rgb);
        if (!subprocess_write(ffmpeg, rgb, (size_t)CW_SCREEN_PIXELS * 3))
            return false;
    }
    return true;
}

static bool explain_failure(const char *log_path, cw_error *error) {
    g_auto(cw_buffer) log = {0};
    const char *text =
        file_read(log_path, MEBIBYTE, &log, NULL) && log.size ? (char *)log.data : "no message";
    return error_set(error, "ffmpeg failed (%.*s)", (int)strcspn(text, "\n"), text);
}

static bool run_ffmpeg(Pool *memory, const Clip *source, const char *folder, cw_error *error) {
    const char *log_path = path_in(memory, folder, LOG);
    cw_error cause;
    Subprocess *ffmpeg = subprocess_start(ffmpeg_words(memory, source), folder, log_path, log_path, &cause);
    if (!ffmpeg)
        return error_set(error, "an MP4 needs ffmpeg: install it, or ask for a GIF. %s", cause.message);
    bool sent = send_pictures(memory, source, ffmpeg);
    return (subprocess_finish(ffmpeg) && sent) || explain_failure(log_path, error);
}

bool mp4_record(const Clip *source, cw_buffer *file, cw_error *error) {
    g_autoptr(GError) failure = NULL;
    g_autofree char *folder = g_dir_make_tmp("cartwright-XXXXXX", &failure);
    if (!folder)
        return error_set(error, "%s", failure->message);
    g_autoptr(Pool) memory = pool_new();
    g_auto(cw_buffer) sound = has_sound(source) ? wav_record(source) : (cw_buffer){0};
    bool made = file_write(path_in(memory, folder, SOUND), sound.data, sound.size, error) &&
                run_ffmpeg(memory, source, folder, error) &&
                file_read(path_in(memory, folder, VIDEO), SIZE_MAX / 2, file, error);
    file_remove_tree(folder);
    return made;
}
