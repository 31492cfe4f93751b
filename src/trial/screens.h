/* The backgrounds of an arena cartridge. Everything lives in the pool. */
#ifndef TRIAL_SCREENS_H
#define TRIAL_SCREENS_H

#include "engine/arena/arena.h"
#include "generate/title/title.h"

bool screens_title(pool *memory, const char *title, uint64_t seed, title_screen *screen, cw_error *error);

/* The rules in plain words, on as many pages as they take, and last the controls. Gives how many. */
int screens_pages(pool *memory, const arena_rules *rules, int seconds, title_screen **pages);

/* The floor that a round is played on. */
title_screen screens_field(pool *memory);

#endif
