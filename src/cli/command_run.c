#include "base/error.h"
#include "base/pngfile.h"
#include "cartwright/record.h"
#include "cli/game.h"
#include "cli/outputs.h"
#include "run/battery.h"
#include "run/playback.h"
#include "run/state.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *game, *inputs, *battery;
    const char *state, *screenshot, *video, *audio;
    uint64_t skip, speed, scale;
    bool mono;
} Request;

static bool has_ending(const char *path, const char *ending) {
    const char *found = strrchr(path, '.');
    return found && g_ascii_strcasecmp(found, ending) == 0;
}

static bool insert_battery(cw_emu *emu, const char *path, cw_error *error) {
    g_auto(cw_buffer) saved = {0};
    size_t size = 0;
    if (!cw_emu_battery(emu, &size))
        return error_set(error, "%s: this cartridge has no battery, so it keeps no saved game", path);
    if (!file_read(path, MEBIBYTE, &saved, error))
        return false;
    BatteryKind kind = battery_kind(emu, saved.data, saved.size);
    if (!cw_emu_set_battery(emu, saved.data, kind == BATTERY_OWN ? size : saved.size))
        return error_set(error, "%s: has %zu bytes, but this cartridge saves %zu", path, saved.size, size);
    const char *problem = battery_problem(kind);
    if (problem)
        fprintf(stderr, "warning: %s %s\n", path, problem);
    return true;
}

static bool write_recording(const CliCall *call, const Request *asked, const cw_emu *emu,
                            const cw_inputs *inputs, cw_record_format format, cw_error *error) {
    const char *path = format == CW_RECORD_WAV ? asked->audio : asked->video;
    cw_record_options options = {asked->skip, (uint32_t)asked->speed, (uint32_t)asked->scale};
    g_auto(cw_buffer) file = {0};
    if (!cw_record(emu, inputs, format, &options, &file, error))
        return error_prefix(error, "%s", path);
    return cli_write_file(call, path, &file, error);
}

static bool write_state(const CliCall *call, const char *path, const LoadedGame *game, cw_error *error) {
    if (!game->info)
        fputs("warning: Cartwright did not build this ROM, so the state has no scene or variables\n", stderr);
    g_autoptr(json_t) state = state_json(game->emu, game->info);
    g_auto(cw_buffer) text = jsonfile_format(state, JSON_INDENT(2));
    return cli_write_file(call, path, &text, error);
}

static bool play_and_write(const CliCall *call, const Request *asked, const LoadedGame *game,
                           cw_error *error) {
    cw_emu *emu = game->emu;
    g_autoptr(cw_inputs) inputs = cw_inputs_read(asked->inputs, error);
    if (!inputs || (asked->battery && !insert_battery(emu, asked->battery, error)))
        return false;
    if (cw_inputs_frames(inputs) == 0)
        fprintf(stderr, "warning: %s has no frames, so the game has not started\n", asked->inputs);
    cw_record_format video = asked->video && has_ending(asked->video, ".gif") ? CW_RECORD_GIF : CW_RECORD_MP4;
    if ((asked->video && !write_recording(call, asked, emu, inputs, video, error)) ||
        (asked->audio && !write_recording(call, asked, emu, inputs, CW_RECORD_WAV, error)))
        return false;

    Playback play = playback_start(emu, inputs);
    playback_advance(&play, MAX(cw_inputs_frames(inputs), 1) - 1);
    cw_emu_set_video(emu, true);
    playback_advance(&play, UINT64_MAX);
    Image screen = state_screen(call->memory, emu);
    g_auto(cw_buffer) png = pngfile_from_image(&screen);
    return (!asked->screenshot || cli_write_file(call, asked->screenshot, &png, error)) &&
           (!asked->state || write_state(call, asked->state, game, error));
}

static int run(CliCall *call) {
    Request asked = {0};
    const CliOption options[] = {
        {"inputs", 'i', CLI_TEXT, &asked.inputs, "FILE",
         .help = "The buttons to press: lines like \"30 a+up\"", .required = true, .role = CLI_READS},
        {"state", 0, CLI_TEXT, &asked.state, "JSON",
         .help = "Write the last scene, position and variables; - is standard output",
         .role = CLI_WRITES_FILE_OR_PRINTS},
        {"screenshot", 0, CLI_TEXT, &asked.screenshot, "PNG", .help = "Write the last screen, 160x144",
         .role = CLI_WRITES_FILE},
        {"video", 0, CLI_TEXT, &asked.video, "GIF|MP4", .help = "Write a video; MP4 needs ffmpeg",
         .role = CLI_WRITES_FILE},
        {"audio", 0, CLI_TEXT, &asked.audio, "WAV", .help = "Write the sound", .role = CLI_WRITES_FILE},
        {"skip", 0, CLI_NUMBER, &asked.skip, "FRAMES",
         .help = "Leave the first frames out of video and sound"},
        {"speed", 0, CLI_NUMBER, &asked.speed, "N", .help = "Make the video N times as fast, and silent",
         .least = 1, .most = 10000},
        {"scale", 0, CLI_NUMBER, &asked.scale, "N", .help = "Enlarge the video N times (GIF 2, MP4 4)",
         .least = 1, .most = CW_RECORD_LARGEST_SCALE},
        {"mono", 0, CLI_FLAG, &asked.mono, .help = "Use a monochrome Game Boy, even for a colour game"},
        {"battery", 0, CLI_TEXT, &asked.battery, "SAV", .help = "Start with this saved game; it is only read",
         .role = CLI_READS},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;
    asked.game = call->arguments.items[0];
    if (asked.video && !has_ending(asked.video, ".gif") && !has_ending(asked.video, ".mp4"))
        return cli_failf("%s: a video's name ends in .gif or .mp4", asked.video);
    const LoadedGame *game = cli_load_game(call, asked.mono ? CW_MODEL_MONOCHROME : CW_MODEL_AUTO);
    if (!game)
        return CLI_BAD_INPUT;
    cw_error error;
    if (!play_and_write(call, &asked, game, &error))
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
