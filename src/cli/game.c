#include "cli/game.h"

#include <stdio.h>

const loaded_game *cli_load_game(cli_call *call, cw_model model) {
    cw_error error;
    const loaded_game *game = game_load(call->memory, call->arguments.items[0], model, &error);
    if (!game)
        cli_fail(&error);
    for (size_t i = 0; game && game->built && i < cw_rom_warning_count(game->built); i++)
        fprintf(stderr, "warning: %s\n", cw_rom_warning(game->built, i));
    return game;
}
