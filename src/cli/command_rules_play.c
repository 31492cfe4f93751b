#include "base/file.h"
#include "cartwright/rules.h"
#include "cli/show_page.h"

static int run(CliCall *call) {
    const char *output = NULL;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "HTML", .help = "Write the page here, and do not open it",
         .role = CLI_WRITES_FILE},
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
    return cli_show_page(call, &page, "The Arena", output);
}

const CliCommand command_rules_play = {"rules play", "[RULES] [-o HTML]",
                                       "Teach the arena a game, in the browser",
                                       "rules play\nrules play game.rules -o arena.html", run};
