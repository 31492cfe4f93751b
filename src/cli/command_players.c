#include "cli/outputs.h"
#include "players/study.h"
#include "report/html.h"

#include <math.h>
#include <stdio.h>

static void print_group(CliCall *call, const Study *study, int group) {
    GroupMetrics metrics = metrics_of(study, group);
    if (!metrics.plays)
        return;
    printf("%-10s %d play%s", group_name(group), metrics.plays, metrics.plays == 1 ? "" : "s");
    if (!isnan(metrics.values[METRIC_WON]))
        printf(", %ld won", lround(metrics.values[METRIC_WON] * metrics.plays));
    if (!isnan(metrics.values[METRIC_NEWCOMER]))
        printf(" in %s", html_duration(call->memory, metrics.values[METRIC_NEWCOMER]));
    printf(", longest lull %s\n", html_duration(call->memory, metrics.values[METRIC_LULL]));
}

static bool add_recordings(const CliCall *call, Study *study, cw_error *error) {
    for (size_t i = 1; i < call->arguments.count; i++) {
        g_autoptr(cw_inputs) inputs = cw_inputs_read(call->arguments.items[i], error);
        if (!inputs || !cw_players_add_recording(study, call->arguments.items[i], inputs, error))
            return false;
    }
    return true;
}

static int run(CliCall *call) {
    const char *output = NULL, *goal = NULL;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "DIR", .help = "The folder for the report", .required = true,
         .role = CLI_WRITES_FOLDER},
        {"goal", 0, CLI_TEXT, &goal, "SCENE", .help = "The scene that wins (a generated game's ending)"},
        {0},
    };
    if (!cli_parse(call, options, 1, SIZE_MAX))
        return call->status;
    cw_error error;
    g_autoptr(Study) study = cw_players_open(call->arguments.items[0], goal, &error);
    if (!study || !add_recordings(call, study, &error))
        return cli_fail(&error);
    for (size_t i = 0; cw_players_warning(study, i); i++)
        fprintf(stderr, "warning: %s\n", cw_players_warning(study, i));
    if (!study->play_count)
        return cli_failf("%s: there is no play to measure; give recordings after the game",
                         call->arguments.items[0]);
    g_autoptr(cw_files) files = cw_players_report(study);
    if (!cli_write_folder(call, output, files, &error))
        return cli_fail(&error);
    for (int group = 0; group <= GROUP_PEOPLE; group++)
        print_group(call, study, group);
    printf("%s\n%s/report.html\n", PLAYERS_CAVEAT, output);
    return CLI_DONE;
}

const CliCommand command_players = {"players", "GAME [RECORDING...] -o DIR",
                                    "Measure difficulty and pacing, by simulated players and from recordings",
                                    "players demo -o study\n"
                                    "players demo ana.inputs ben.inputs -o study",
                                    run};
