/* Making games from blueprints in tests. Everything lasts in test_memory(), and a mistake fails the test. */
#ifndef SUPPORT_BLUEPRINTS_H
#define SUPPORT_BLUEPRINTS_H

#include "generate/generator.h"

/* With the default settings. */
const cw_generator *blueprints_generator(void);

/* JSON with ' for ", which is easier to read in C. */
const char *blueprints_quote(const char *text);
/* From such text, with its own settings. NULL, with the error, for a blueprint that is refused. */
Game *blueprints_try(const char *text, cw_error *error);
Game *blueprints_game(const char *text);
Game *blueprints_game_of(const Blueprint *blueprint);

/* A copy of a game's blueprint, to edit. */
Blueprint *blueprints_copy(const Game *game);
Game *blueprints_reroll(const Game *game, const char *id);
/* All of its warnings, a line each. */
const char *blueprints_warnings(const Game *game);

#endif
