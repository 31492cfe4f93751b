#include "cli/game.h"

#include <stdio.h>

const LoadedGame *cli_load_game(CliCall *call, cw_model model) {
    cw_error error;
    const LoadedGame *game = game_load(call->memory, call->arguments.items[0], model, &error);
    if (!game)
        cli_fail(&error);
    for (size_t i = 0; game && game->built && i < cw_rom_warning_count(game->built); i++)
        fprintf(stderr, "warning: %s\n", cw_rom_warning(game->built, i));
    return game;
}
