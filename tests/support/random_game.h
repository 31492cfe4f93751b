/* Seeded projects full of nonsense: every event, with any arguments that build, in every kind of script. */
#ifndef SUPPORT_RANDOM_GAME_H
#define SUPPORT_RANDOM_GAME_H

#include "base/rng.h"
#include "cartwright/inputs.h"
#include "engine/arena/arena.h"
#include "gbs/build/build.h"

GbsProject *random_game(uint64_t seed);

/* Buttons of every kind, held for a few frames each. */
cw_inputs *random_inputs(uint64_t seed, unsigned frames);

ArenaRules random_rules(Rng *dice, int count);

/* A background that is built of `tiles` different tiles of noise, and a sheet of noise with clear pixels. */
Picture random_background(Pool *memory, Rng *dice, int columns, int rows, int tiles);
Picture random_sheet(Pool *memory, Rng *dice, int frames);

#endif
