#include "base/file.h"
#include "cartwright/play.h"
#include "cli/game.h"
#include "cli/show_page.h"

static int run(CliCall *call) {
    const char *output = NULL, *title = NULL;
    bool force = false;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "HTML", .help = "Write the page here, and do not open it"},
        {"title", 0, CLI_TEXT, &title, "TEXT", .help = "Show this in place of the game's own title"},
        {"force", 0, CLI_FLAG, &force, .help = "Replace a file that was edited, or that is not such a page"},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;

    cw_error error;
    if (!cli_spares_source(output, call->arguments.items[0], &error))
        return cli_fail(&error);
    const LoadedGame *game = cli_load_game(call, CW_MODEL_AUTO);
    if (!game)
        return CLI_BAD_INPUT;
    title = title ? title : game->title;
    g_auto(cw_buffer) page = {0};
    if (!cw_play_page(game->rom.data, game->rom.size, title, &page, &error))
        return cli_fail(&error);
    return cli_show_page(call, &page, title, output, force);
}

const CliCommand command_play = {"play", "GAME [-o HTML]", "Play a ROM or a project in the browser",
                                 "play demo/game.gb\nplay demo/game.gbsproj -o index.html", run};
