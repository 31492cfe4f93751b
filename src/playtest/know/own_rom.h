/* Knowledge of a ROM that Cartwright built. */
#ifndef PLAYTEST_KNOW_OWN_ROM_H
#define PLAYTEST_KNOW_OWN_ROM_H

#include "cartwright/game_info.h"
#include "playtest/know/knowledge.h"

/* `project` is the one that it was built from, or NULL. The result borrows both. */
Knowledge *own_rom_knowledge(Pool *memory, const cw_game_info *info, const GbsProject *project);

#endif
