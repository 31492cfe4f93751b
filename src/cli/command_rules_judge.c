#include "cartwright/rules.h"
#include "cli/outputs.h"

#include <stdio.h>

static int run(CliCall *call) {
    bool json = false;
    const char *plot = NULL;
    uint64_t seed = 1;
    const CliOption options[] = {
        {"json", 0, CLI_FLAG, &json, NULL, .help = "Print the verdict and its evidence as JSON"},
        {"plot", 0, CLI_TEXT, &plot, "SVG", .help = "Also draw the evidence in this file",
         .role = CLI_WRITES_FILE},
        {"seed", 0, CLI_NUMBER, &seed, "N", .help = "Which rounds the bots play (1)"},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;

    cw_error error;
    cw_rules *rules = cw_rules_open(call->arguments.items[0], &error);
    if (!rules)
        return cli_fail(&error);
    cw_judgement *judgement = cw_rules_judge(rules, seed);
    g_auto(cw_buffer) text = json ? cw_judgement_json(judgement) : cw_judgement_text(judgement);
    g_auto(cw_buffer) picture = cw_judgement_plot(judgement);
    cw_judgement_free(judgement);
    cw_rules_free(rules);
    if (plot && !cli_write_file(call, plot, &picture, &error))
        return cli_fail(&error);
    fputs((const char *)text.data, stdout);
    return CLI_DONE;
}

const CliCommand command_rules_judge = {
    "rules judge", "RULES [OPTIONS]", "Say what kind of game a ruleset makes",
    "rules judge game.rules\nrules judge game.rules --json --plot verdict.svg", run};
