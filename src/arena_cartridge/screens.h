/* The backgrounds of an arena cartridge. Everything lives in the pool. */
#ifndef ARENA_CARTRIDGE_SCREENS_H
#define ARENA_CARTRIDGE_SCREENS_H

#include "content/title/title.h"
#include "engine/arena/arena.h"

bool screens_title(Pool *memory, const char *title, uint64_t seed, TitleScreen *screen, cw_error *error);

/* The rules in plain words, on as many pages as they take, and last the controls. Gives how many. */
int screens_pages(Pool *memory, const ArenaRules *rules, int seconds, TitleScreen **pages);

/* The floor that a round is played on. */
TitleScreen screens_field(Pool *memory);

#endif
