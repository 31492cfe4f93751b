#include "cli/game.h"

#include "base/error.h"

#include <stdio.h>
#include <sys/stat.h>

const LoadedGame *cli_load_game(CliCall *call, cw_model model) {
    cw_error error;
    const LoadedGame *game = game_load(call->memory, call->arguments.items[0], model, &error);
    if (!game)
        cli_fail(&error);
    for (size_t i = 0; game && game->built && i < cw_rom_warning_count(game->built); i++)
        fprintf(stderr, "warning: %s\n", cw_rom_warning(game->built, i));
    return game;
}

bool cli_spares_source(const char *output, const char *source, cw_error *error) {
    struct stat written, read;
    bool same = output && source && stat(output, &written) == 0 && stat(source, &read) == 0 &&
                S_ISREG(read.st_mode) && written.st_dev == read.st_dev && written.st_ino == read.st_ino;
    return !same || error_set(error, "%s is read by this command, so it cannot be an output", output);
}
