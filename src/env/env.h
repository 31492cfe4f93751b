/* An environment's insides: game.c loads what clones share, and episode.c plays it. */
#ifndef ENV_ENV_H
#define ENV_ENV_H

#include "cartwright/env.h"
#include "env/tiles.h"
#include "playtest/know/subject.h"

/* It never changes, and is counted by reference. */
typedef struct {
    Pool *memory;
    const Subject *subject;
    const cw_game_info *info; /* NULL unless Cartwright built the ROM. */
    const char **variable_names;
    size_t scene_count, variable_count;
    cw_observation observation;
    uint32_t frames_per_step;
    cw_buffer start; /* The machine's snapshot where episodes begin. */
} EnvGame;

struct cw_env {
    EnvGame *game;
    cw_emu *emu;
    const uint8_t *work_ram;
    TileCache tiles;
    uint64_t steps;
    double reward;
    size_t found_count;
    uint8_t found[]; /* For each scene, whether this episode has been there. */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cw_env, cw_env_free)

#endif
