/* A ruleset of the arena as a Game Boy game: a title, the rules in plain words, and timed rounds for a saved
 * high score. */
#ifndef CARTWRIGHT_CARTRIDGE_H
#define CARTWRIGHT_CARTRIDGE_H

#include "cartwright/build.h"
#include "cartwright/rules.h"

/* `title` is UTF-8, or NULL for "Arena". A round lasts `seconds`, from 5 to 99, or 60 if that is 0. The same
 * arguments give the same bytes. Fails for a ruleset with no rules. */
CW_API cw_rom *cw_rules_cartridge(const cw_rules *rules, const char *title, unsigned seconds,
                                  cw_error *error);

#endif
