#include "base/file.h"
#include "cartwright/play.h"
#include "cli/game.h"
#include "cli/show_page.h"

static int run(CliCall *call) {
    const char *output = NULL, *title = NULL;
    const CliOption options[] = {
        {"output", 'o', CLI_TEXT, &output, "HTML", .help = "Write the page here, and do not open it",
         .role = CLI_WRITES_FILE},
        {"title", 0, CLI_TEXT, &title, "TEXT", .help = "Show this in place of the game's own title"},
        {0},
    };
    if (!cli_parse(call, options, 1, 1))
        return call->status;

    cw_error error;
    const LoadedGame *game = cli_load_game(call, CW_MODEL_AUTO);
    if (!game)
        return CLI_BAD_INPUT;
    title = title ? title : game->title;
    g_auto(cw_buffer) page = {0};
    if (!cw_play_page(game->rom.data, game->rom.size, title, &page, &error))
        return cli_fail(&error);
    return cli_show_page(call, &page, title, output);
}

const CliCommand command_play = {"play", "GAME [-o HTML]", "Play a ROM or a project in the browser",
                                 "play demo/game.gb\nplay demo/game.gbsproj -o index.html", run};
