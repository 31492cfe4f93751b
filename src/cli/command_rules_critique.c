#include "cartwright/rules.h"
#include "cli/outputs.h"

#include <stdio.h>

#define USUAL_PLAYERS 1000

static int run(CliCall *call) {
    const char *output = NULL;
    uint64_t players = USUAL_PLAYERS, seed = 1, jobs = 0;
    bool json = false;
    const CliOption options[] = {
        {"players", 0, CLI_NUMBER, &players, "N",
         .help = "How many careless players, and as many deliberate (1000)", .least = 1, .most = 1000000},
        {"seed", 0, CLI_NUMBER, &seed, "N", .help = "The same seed gives the same players (1)"},
        {"jobs", 'j', CLI_NUMBER, &jobs, "J", .help = "Threads, which change only the speed (every core)",
         .least = 1, .most = 256},
        {"json", 0, CLI_FLAG, &json, .help = "Print the figures as JSON"},
        {"output", 'o', CLI_TEXT, &output, "DIR", .help = "Also write the figures and their plot here",
         .role = CLI_WRITES_FOLDER},
        {0},
    };
    if (!cli_parse(call, options, 0, 0))
        return call->status;

    cw_error error;
    if (players >= USUAL_PLAYERS)
        fputs("Teaching and judging. This takes minutes; --players 100 gives a rough answer sooner.\n",
              stderr);
    g_autoptr(cw_files) files = cw_rules_critique(players, seed, (unsigned)jobs, &error);
    if (!files)
        return cli_fail(&error);
    const cw_buffer *figures = cw_files_find(files, json ? "critique.json" : "critique.txt");
    fwrite(figures->data, 1, figures->size, stdout);
    return !output || cli_write_folder(call, output, files, &error) ? CLI_DONE : cli_fail(&error);
}

const CliCommand command_rules_critique = {
    "rules critique", "[OPTIONS]", "Test the arena's two claims on simulated players",
    "rules critique -o critique\nrules critique --players 100 --json", run};
