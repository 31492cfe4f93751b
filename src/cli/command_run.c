#include "base/error.h"
#include "base/pngfile.h"
#include "cartwright/record.h"
#include "cli/game.h"
#include "run/outputs.h"
#include "run/playback.h"
#include "run/state.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *game, *inputs, *battery;
    const char *state, *screenshot, *video, *audio;
    uint64_t skip, speed, scale;
    bool mono, force;
} Request;

static bool has_ending(const char *path, const char *ending) {
    const char *found = strrchr(path, '.');
    return found && g_ascii_strcasecmp(found, ending) == 0;
}

static bool check_output(const Request *asked, const char *path, OutputKind kind, cw_error *error) {
    if (!path || (kind == OUTPUT_STATE && strcmp(path, "-") == 0))
        return true;
    return cli_spares_source(path, asked->game, error) && cli_spares_source(path, asked->inputs, error) &&
           cli_spares_source(path, asked->battery, error) &&
           (asked->force || output_may_replace(path, kind, error));
}

static bool check_outputs(const Request *asked, cw_error *error) {
    bool gif = asked->video && has_ending(asked->video, ".gif");
    if (asked->video && !gif && !has_ending(asked->video, ".mp4"))
        return error_set(error, "%s: a video's name ends in .gif or .mp4", asked->video);
    return check_output(asked, asked->state, OUTPUT_STATE, error) &&
           check_output(asked, asked->screenshot, OUTPUT_SCREENSHOT, error) &&
           check_output(asked, asked->video, gif ? OUTPUT_GIF : OUTPUT_MP4, error) &&
           check_output(asked, asked->audio, OUTPUT_WAV, error);
}

static bool insert_battery(cw_emu *emu, const char *path, cw_error *error) {
    g_auto(cw_buffer) saved = {0};
    size_t size = 0;
    if (!cw_emu_battery(emu, &size))
        return error_set(error, "%s: this cartridge has no battery, so it keeps no saved game", path);
    return file_read(path, MEBIBYTE, &saved, error) &&
           (cw_emu_set_battery(emu, saved.data, saved.size) ||
            error_set(error, "%s: has %zu bytes, but this cartridge saves %zu", path, saved.size, size));
}

static bool write_recording(const Request *asked, const cw_emu *emu, const cw_inputs *inputs,
                            cw_record_format format, cw_error *error) {
    const char *path = format == CW_RECORD_WAV ? asked->audio : asked->video;
    cw_record_options options = {asked->skip, (uint32_t)asked->speed, (uint32_t)asked->scale};
    g_auto(cw_buffer) file = {0};
    if (!cw_record(emu, inputs, format, &options, &file, error))
        return error_prefix(error, "%s", path);
    return file_write(path, file.data, file.size, error);
}

static bool write_state(const char *path, const LoadedGame *game, cw_error *error) {
    if (!game->info)
        fputs("warning: Cartwright did not build this ROM, so the state has no scene or variables\n", stderr);
    g_autoptr(json_t) state = state_json(game->emu, game->info);
    g_auto(cw_buffer) text = jsonfile_format(state, JSON_INDENT(2));
    if (strcmp(path, "-") != 0)
        return file_write(path, text.data, text.size, error);
    fwrite(text.data, 1, text.size, stdout);
    return true;
}

static bool play_and_write(Pool *memory, const Request *asked, const LoadedGame *game, cw_error *error) {
    cw_emu *emu = game->emu;
    g_autoptr(cw_inputs) inputs = cw_inputs_read(asked->inputs, error);
    if (!inputs || (asked->battery && !insert_battery(emu, asked->battery, error)))
        return false;
    if (cw_inputs_frames(inputs) == 0)
        fprintf(stderr, "warning: %s has no frames, so the game has not started\n", asked->inputs);
    cw_record_format video = asked->video && has_ending(asked->video, ".gif") ? CW_RECORD_GIF : CW_RECORD_MP4;
    if ((asked->video && !write_recording(asked, emu, inputs, video, error)) ||
        (asked->audio && !write_recording(asked, emu, inputs, CW_RECORD_WAV, error)))
        return false;

    Playback play = playback_start(emu, inputs);
    playback_advance(&play, MAX(cw_inputs_frames(inputs), 1) - 1);
    cw_emu_set_video(emu, true);
    playback_advance(&play, UINT64_MAX);
    Image screen = state_screen(memory, emu);
    return (!asked->screenshot || pngfile_write(asked->screenshot, &screen, error)) &&
           (!asked->state || write_state(asked->state, game, error));
}

static int run(CliCall *call) {
    Request asked = {0};
    const CliOption options[] = {
        {"inputs", 'i', CLI_TEXT, &asked.inputs, "FILE",
         .help = "The buttons to press: lines like \"30 a+up\"", .required = true},
        {"state", 0, CLI_TEXT, &asked.state, "JSON",
         .help = "Write the last scene, position and variables; - is standard output"},
        {"screenshot", 0, CLI_TEXT, &asked.screenshot, "PNG", .help = "Write the last screen, 160x144"},
        {"video", 0, CLI_TEXT, &asked.video, "GIF|MP4", .help = "Write a video; MP4 needs ffmpeg"},
        {"audio", 0, CLI_TEXT, &asked.audio, "WAV", .help = "Write the sound"},
        {"skip", 0, CLI_NUMBER, &asked.skip, "FRAMES",
         .help = "Leave the first frames out of video and sound"},
        {"speed", 0, CLI_NUMBER, &asked.speed, "N", .help = "Make the video N times as fast, and silent",
         .least = 1, .most = 10000},
        {"scale", 0, CLI_NUMBER, &asked.scale, "N", .help = "Enlarge the video N times (GIF 2, MP4 4)",
         .least = 1, .most = CW_RECORD_LARGEST_SCALE},
        {"mono", 0, CLI_FLAG, &asked.mono, .help = "Use a monochrome Game Boy, even for a colour game"},
        {"battery", 0, CLI_TEXT, &asked.battery, "SAV",
         .help = "Start with this saved game; it is only read"},
        {"force", 0, CLI_FLAG, &asked.force, .help = "Replace files that are not from an earlier run"},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;
    asked.game = call->arguments.items[0];

    cw_error error;
    if (!check_outputs(&asked, &error))
        return cli_fail(&error);
    const LoadedGame *game = cli_load_game(call, asked.mono ? CW_MODEL_MONOCHROME : CW_MODEL_AUTO);
    if (!game)
        return CLI_BAD_INPUT;
    if (!play_and_write(call->memory, &asked, game, &error))
        return cli_fail(&error);

    const char *summary = state_summary(call->memory, game->emu, game->info);
    const char *fault = state_fault(call->memory, game->emu);
    if (fault)
        fprintf(stderr, "%s: the game has %s, %s\n", asked.game, fault, summary);
    else if (!asked.state)
        printf("%s: running %s\n", asked.game, summary);
    return fault ? CLI_FAULTS : CLI_DONE;
}

const CliCommand command_run = {
    "run", "GAME --inputs FILE", "Play a ROM or a project from a file of button presses",
    "run demo/game.gb --inputs demo/solution.inputs --state end.json --screenshot end.png\n"
    "run demo --inputs demo/solution.inputs --video win.gif --speed 8",
    run};
