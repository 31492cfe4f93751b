#include "cartwright/check.h"
#include "cli/outputs.h"
#include "cli/progress.h"

#include <stdio.h>

enum { QUIET_SECONDS = 2 };

typedef struct {
    const char *map, *sarif, *witnesses;
    bool json, all;
} Outputs;

static bool write_files(const CliCall *call, const cw_check_report *report, const Outputs *outputs,
                        cw_error *error) {
    g_auto(cw_buffer) map = outputs->map ? cw_check_map(report) : (cw_buffer){0};
    g_auto(cw_buffer) sarif = outputs->sarif ? cw_check_sarif(report) : (cw_buffer){0};
    g_autoptr(cw_files) witnesses = outputs->witnesses ? cw_check_witnesses(report) : NULL;
    /* The folder comes first, as the map may be meant to lie in it. */
    return (!witnesses || cli_write_folder(call, outputs->witnesses, witnesses, error)) &&
           (!outputs->map || cli_write_file(call, outputs->map, &map, error)) &&
           (!outputs->sarif || cli_write_file(call, outputs->sarif, &sarif, error));
}

static int present(const CliCall *call, const cw_check_report *report, const Outputs *outputs) {
    g_auto(cw_buffer) text = outputs->json ? cw_check_json(report) : cw_check_text(report, outputs->all);
    fwrite(text.data, 1, text.size, stdout);
    cw_error error;
    if (!write_files(call, report, outputs, &error))
        return cli_fail(&error);
    return cw_check_count(report, CW_SEVERITY_ERROR) > 0 ? CLI_FAULTS : CLI_DONE;
}

/* A quick check says nothing. */
static void show_progress(const char *doing, void *data) {
    CliProgress *progress = data;
    double seconds = cli_progress_seconds(progress);
    if (seconds >= QUIET_SECONDS && cli_progress_is_due(progress))
        cli_progress_show(progress, "%.0f s, %s", seconds, doing);
}

static int run(CliCall *call) {
    cw_check_options settings;
    cw_check_options_init(&settings);
    Outputs outputs = {0};
    CliList ignored = {0};
    uint64_t effort = 1;
    const CliOption options[] = {
        {"goal", 0, CLI_TEXT, &settings.goal, "SCENE",
         .help = "The scene that wins (a generated game's ending)"},
        {"json", 0, CLI_FLAG, &outputs.json, NULL, .help = "Print JSON"},
        {"all", 0, CLI_FLAG, &outputs.all, NULL,
         .help = "Also print the winning route, and long lists in full"},
        {"ignore", 0, CLI_LIST, &ignored, "CODE", .help = "Silence findings with this code; may be repeated"},
        {"map", 0, CLI_TEXT, &outputs.map, "PNG",
         .help = "Draw the scenes and links, with the findings marked", .role = CLI_WRITES_FILE},
        {"sarif", 0, CLI_TEXT, &outputs.sarif, "FILE",
         .help = "Write the findings as SARIF, for a CI to show", .role = CLI_WRITES_FILE},
        {"witnesses", 0, CLI_TEXT, &outputs.witnesses, "DIR",
         .help = "Write each route as an inputs file and in words", .role = CLI_WRITES_FOLDER},
        {"lint-only", 0, CLI_FLAG, &settings.lint_only, NULL, .help = "Leave out the proof, and play no ROM"},
        {"effort", 0, CLI_NUMBER, &effort, "N", .help = "Give the proof or the play N times its budget",
         .least = 1, .most = 1000},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;
    const char **codes = pool_array(call->memory, const char *, ignored.count + 1);
    for (size_t i = 0; i < ignored.count; i++)
        codes[i] = ignored.items[i];
    settings.ignored = codes;
    settings.effort = (unsigned)effort;
    CliProgress progress = cli_progress_new();
    settings.on_progress = show_progress;
    settings.progress_data = &progress;

    cw_error error;
    cw_project *project = cw_project_open(call->arguments.items[0], &error);
    cw_check_report *report = project ? cw_check(project, &settings, &error) : NULL;
    cli_progress_end(&progress);
    int status = report ? present(call, report, &outputs) : cli_fail(&error);
    cw_check_free(report);
    cw_project_free(project);
    return status;
}

const CliCommand command_check = {"check", "PROJECT [OPTIONS]",
                                  "Lint a project, and prove that it can be won",
                                  "check my-game\ncheck my-game --goal Ending --map map.png --witnesses "
                                  "routes\ncheck my-game --json --ignore text-overflow",
                                  run};
