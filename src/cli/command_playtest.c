#include "base/error.h"
#include "base/json.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "playtest/report/results.h"
#include "playtest/store.h"
#include "report/html.h"

#include <stdio.h>

enum { USUAL_SECONDS = 60, MOST_JOBS = 1024, MOST_MEMORY_MIB = 1 << 24 };

typedef struct {
    const char *output, *cells;
    double seconds;
    uint64_t frames, jobs, memory;
    bool black_box, resume, stop_at_goal, no_videos, no_players;
    cw_playtest_options options;
} Request;

static bool choose_cells(Request *asked, cw_error *error) {
    asked->options.cells = asked->black_box ? CW_CELLS_MACHINE : CW_CELLS_BEST;
    if (!asked->cells)
        return true;
    cw_cells cells = cells_named(asked->cells);
    if (cells == CW_CELLS_BEST)
        return error_set(error, "--cells is game, machine, screen, ram or none, not \"%s\"", asked->cells);
    asked->options.cells = cells;
    return !(asked->black_box && cells == CW_CELLS_GAME) ||
           error_set(error, "--black-box rules out --cells game");
}

static const char *describe(Pool *memory, const cw_playtest_status *status) {
    const char *scenes = status->scene_count ? pool_printf(memory, ", %zu of %zu scenes",
                                                           status->scenes_reached, status->scene_count)
                                             : "";
    const char *goal = status->goal_reached ? ", goal reached" : status->has_goal ? ", goal not reached" : "";
    return pool_printf(memory, "%s of play, %s cell%s%s%s", html_duration(memory, seconds_of(status->frames)),
                       html_count(memory, status->cells), status->cells == 1 ? "" : "s", scenes, goal);
}

static void search(Playtest *test, const Request *asked) {
    CliProgress progress = cli_progress_start();
    uint64_t resumed_at = cw_playtest_get_status(test).frames;
    for (bool done = false; !done;) {
        cw_playtest_run(test, 1);
        cw_playtest_status status = cw_playtest_get_status(test);
        uint64_t frames = status.frames - resumed_at;
        double seconds = cli_progress_seconds(&progress);
        done = cli_interrupted() || (asked->frames && frames >= asked->frames) ||
               (asked->seconds > 0 && seconds >= asked->seconds) ||
               (asked->stop_at_goal && status.goal_reached);
        if (done || cli_progress_is_due(&progress)) {
            g_autoptr(Pool) memory = pool_new();
            cli_progress_show(&progress, "%.0f s, %.0fk frames/s, %s", seconds,
                              (double)frames / seconds / 1000, describe(memory, &status));
        }
    }
    cli_progress_end(&progress);
    fputs(cli_interrupted() ? "Stopped; --resume goes on from here. Writing the report...\n"
                            : "Writing the report...\n",
          stderr);
}

static void print_findings(const cw_files *files, const char *folder) {
    const cw_buffer *text = cw_files_find(files, "report.json");
    g_autoptr(json_t) report = jsonfile_parse(text->data, text->size, "report.json", NULL);
    const json_t *findings = json_object_get(report, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const char *code = NULL, *message = NULL, *inputs = NULL;
        json_unpack(json_array_get(findings, i), "{s:s, s:s, s:s}", "code", &code, "message", &message,
                    "inputs", &inputs);
        printf("%s: %s\n    %s/%s\n", code, message, folder, inputs);
    }
    puts(json_string_value(json_object_get(json_object_get(report, "stop"), "message")));
}

static int playtest(CliCall *call, Request *asked) {
    cw_error error;
    if (!choose_cells(asked, &error))
        return cli_fail(&error);
    g_autoptr(Playtest) test = cw_playtest_open(call->arguments.items[0], &asked->options, &error);
    if (!test)
        return cli_fail(&error);
    if (test->subject->notice)
        fprintf(stderr, "warning: the symbol file is not used: %s\n", test->subject->notice);
    if (test->kept_rom)
        fprintf(stderr,
                "warning: %s gives another ROM than this search began with, so it goes on with %s. To test "
                "the game as it is now, leave out --resume\n",
                call->arguments.items[0], test->kept_rom);
    search(test, asked);
    unsigned left_out =
        (asked->no_videos ? CW_PLAYTEST_VIDEOS : 0U) | (asked->no_players ? CW_PLAYTEST_PLAYERS : 0U);
    g_autoptr(cw_files) files = cw_playtest_report(test, CW_PLAYTEST_EVERYTHING & ~left_out, &error);
    if (!files || !cli_write_folder(call, asked->output, files, &error))
        return cli_fail(&error);
    cw_playtest_status status = cw_playtest_get_status(test);
    print_findings(files, asked->output);
    printf("%s/report.html: %s\n", asked->output, describe(call->memory, &status));
    return status.faults || (status.has_goal && !status.goal_reached) ? CLI_FAULTS : CLI_DONE;
}

static int run(CliCall *call) {
    Request asked = {.options.seed = 1};
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &asked.output, "DIR", .help = "The folder for the report", .required = true,
         .role = CLI_WRITES_FOLDER},
        {"seconds", 0, CLI_REAL, &asked.seconds, "S",
         .help = "Search for this long (60, unless --frames is given)"},
        {"frames", 0, CLI_NUMBER, &asked.frames, "N",
         .help = "Search for this many frames, so that the result repeats", .least = 1},
        {"goal", 0, CLI_TEXT, &asked.options.goal, "SCENE",
         .help = "The scene that wins (a generated game's ending)"},
        {"stop-at-goal", 0, CLI_FLAG, &asked.stop_at_goal, .help = "Stop as soon as the goal is reached"},
        {"seed", 0, CLI_NUMBER, &asked.options.seed, "N", .help = "For the random buttons (1)",
         .most = INT64_MAX},
        {"jobs", 'j', CLI_NUMBER, &asked.jobs, "J", .help = "Threads (one for each core)", .least = 1,
         .most = MOST_JOBS},
        {"memory", 0, CLI_NUMBER, &asked.memory, "MB", .help = "Stay within this much memory (1024)",
         .least = CW_PLAYTEST_LEAST_MEMORY_MIB, .most = MOST_MEMORY_MIB},
        {"black-box", 0, CLI_FLAG, &asked.black_box,
         .help = "Search by the machine alone; the game only scores the run"},
        {"cells", 0, CLI_TEXT, &asked.cells, "KIND",
         .help = "game, machine, screen, ram, or none for random play"},
        {"ram", 0, CLI_TEXT, &asked.options.ram, "LIST",
         .help = "Addresses to add to every cell, such as C0B2,C100-C103"},
        {"symbols", 0, CLI_TEXT, &asked.options.symbols, "FILE",
         .help = "GB Studio 3 or 4's .noi or .sym (the one beside the ROM)", .role = CLI_READS},
        {"resume", 0, CLI_FLAG, &asked.resume, .help = "Go on from the report in DIR"},
        {"no-videos", 0, CLI_FLAG, &asked.no_videos, .help = "Leave the videos out"},
        {"no-players", 0, CLI_FLAG, &asked.no_players, .help = "Leave the simulated players out"},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;
    if (!asked.frames && asked.seconds <= 0)
        asked.seconds = USUAL_SECONDS;
    asked.options.jobs = (int)asked.jobs;
    asked.options.memory_mib = asked.memory;
    asked.options.resume = asked.resume ? pool_printf(call->memory, "%s/" STORE_FILE, asked.output) : NULL;
    return playtest(call, &asked);
}

const CliCommand command_playtest = {"playtest", "GAME -o DIR",
                                     "Play any ROM by machine, and report what it found",
                                     "playtest demo --seconds 20 -o report\n"
                                     "playtest game.gb --goal Ending --black-box --frames 5000000 -o report\n"
                                     "playtest demo --resume -o report",
                                     run};
