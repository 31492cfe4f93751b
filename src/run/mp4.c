/* Video as an MP4, through the ffmpeg program. It works in a folder of its own, where the sound is a file,
 * and the pictures reach it on standard input. */
#include "base/error.h"
#include "run/record.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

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

/* The channel is a socket because a write to a pipe would end the process if ffmpeg stopped early. */
static bool send_all(int channel, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = TEMP_FAILURE_RETRY(send(channel, bytes + done, size - done, MSG_NOSIGNAL));
        if (sent < 0)
            return false;
        done += (size_t)sent;
    }
    return true;
}

static bool send_pictures(Pool *memory, const Clip *source, int channel) {
    Playback play = clip_play(source, memory);
    cw_emu_set_video(play.emu, true);
    uint8_t *rgb = pool_alloc(memory, CW_SCREEN_PIXELS, 3);
    while (playback_advance(&play, source->speed)) {
        cw_emu_screen_rgb(play.emu, rgb);
        if (!send_all(channel, rgb, (size_t)CW_SCREEN_PIXELS * 3))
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
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_set(error, "cannot start ffmpeg: %s", g_strerror(errno));
    const char *log_path = path_in(memory, folder, LOG);
    int log = open(log_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    GPid child = 0;
    g_autoptr(GError) failure = NULL;
    bool started = g_spawn_async_with_fds(folder, ffmpeg_words(memory, source), NULL,
                                          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child,
                                          ends[1], log, log, &failure);
    close(log);
    close(ends[1]);
    bool sent = started && send_pictures(memory, source, ends[0]);
    close(ends[0]);
    if (!started)
        return error_set(error, "an MP4 needs ffmpeg: install it, or ask for a GIF. %s", failure->message);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    return (sent && status == 0) || explain_failure(log_path, error);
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
