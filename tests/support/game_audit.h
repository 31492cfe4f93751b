/* What every generated game must pass. Nothing here uses cmocka: benches link this file too. */
#ifndef SUPPORT_GAME_AUDIT_H
#define SUPPORT_GAME_AUDIT_H

#include "generate/assemble/game.h"
#include "support/judge.h"

/* No warning from the compiler and no lint finding. Each of these says why not in `error`. */
bool audit_lint(const Game *game, cw_error *error);

#endif
