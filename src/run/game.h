/* What commands call GAME: a ROM, or a project, which is built on the way. */
#ifndef RUN_GAME_H
#define RUN_GAME_H

#include "base/pool.h"
#include "cartwright/build.h"
#include "cartwright/emu.h"
#include "cartwright/game_info.h"

typedef struct {
    const char *title; /* The project's name, or else the one that the ROM gives. Never empty. */
    cw_buffer rom;
    cw_emu *emu;         /* At power-on. */
    cw_game_info *info;  /* NULL for a ROM that Cartwright did not build. */
    cw_project *project; /* These two are NULL for a ROM. */
    cw_rom *built;
} LoadedGame;

/* A folder or a .gbsproj is a project, and any other file a ROM. `memory` owns all of the result. */
const LoadedGame *game_load(Pool *memory, const char *path, cw_model model, cw_error *error);
bool game_is_project(const char *path);
/* Borrows the bytes. */
const LoadedGame *game_from_rom(Pool *memory, cw_buffer rom, cw_error *error);

#endif
