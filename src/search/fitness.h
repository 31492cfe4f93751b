/* The user's own program as the judge of a game. */
#ifndef SEARCH_FITNESS_H
#define SEARCH_FITNESS_H

#include "base/pool.h"
#include "cartwright/generate.h"

/* Splits a command as a shell would. The words end with NULL, and last as long as `memory`. */
char **fitness_parse(Pool *memory, const char *command, cw_error *error);

/* Runs it on a temporary folder with the game's files. The score is NaN if it rejects the game. */
bool fitness_run(char **words, const cw_game *game, double *score, cw_error *error);

#endif
