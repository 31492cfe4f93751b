#include "base/file.h"
#include "cartwright/rules.h"
#include "cli/show_page.h"

static int run(CliCall *call) {
    const char *output = NULL;
    bool force = false;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "HTML", .help = "Write the page here, and do not open it"},
        {"force", 0, CLI_FLAG, &force, .help = "Replace a file that was edited, or that is not such a page"},
        {0},
    };
    if (!cli_parse(call, options, 0, 1))
        return call->status;

    cw_error error;
    cw_rules *pinned = call->arguments.count ? cw_rules_open(call->arguments.items[0], &error) : NULL;
    if (call->arguments.count && !pinned)
        return cli_fail(&error);
    g_auto(cw_buffer) page = cw_rules_page(pinned);
    cw_rules_free(pinned);
    return cli_show_page(call, &page, "The Arena", output, force);
}

const CliCommand command_rules_play = {"rules play", "[RULES] [-o HTML]",
                                       "Teach the arena a game, in the browser",
                                       "rules play\nrules play game.rules -o arena.html", run};
