/* The GAME argument that several commands take. */
#ifndef CLI_GAME_H
#define CLI_GAME_H

#include "cli/cli.h"
#include "run/game.h"

/* Loads the first argument, and prints what building it warned of. NULL after an error, which it has printed.
 */
const LoadedGame *cli_load_game(CliCall *call, cw_model model);

#endif
