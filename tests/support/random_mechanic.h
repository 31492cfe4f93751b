/* Mechanics and rooms made by chance, to test the room language and its learner. */
#ifndef SUPPORT_RANDOM_MECHANIC_H
#define SUPPORT_RANDOM_MECHANIC_H

#include "base/rng.h"
#include "mechanics/learn/demonstration.h"

enum { RANDOM_WALK_KEYS = 60 };

/* A room's rules: one to four, of up to two effects, and a quarter with a condition. Each rule makes a
 * difference in random play. `text` receives its file. */
const Mechanic *random_mechanic(Pool *memory, uint64_t seed, const char **text);

/* The things of `rules`, scattered over a room that need not be a puzzle. */
Board random_board(const Mechanic *rules, Rng *random);

/* Plays random keys from the board's start, and calls `visit` with each turn but the endless ones. */
void random_walk(const Board *board, Rng *random, void (*visit)(void *context, const Demonstration *turn),
                 void *context);

#endif
