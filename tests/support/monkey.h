/* Monkey testing: playing a game on the host's engine, tick by tick, with random buttons.
 *
 * The monkey knows nothing of walls, wanderers or scripts, so whatever it sees can really happen. It keeps a
 * snapshot of each different state in which the player was free, and plays short bursts from those that it
 * has tried least, which takes it much further than one long game would. */
#ifndef SUPPORT_MONKEY_H
#define SUPPORT_MONKEY_H

#include "base/pool.h"
#include "compile/compile.h"
#include "engine/world/host.h"

typedef struct Monkey Monkey;

/* Play ends on arriving in the scene `goal`. Freed with `memory`. */
Monkey *monkey_new(Pool *memory, const CompiledGame *game, int goal, uint64_t seed);

/* Plays from power-on, and now and then switches off and on. Returns whether it ever won. */
bool monkey_explore(Monkey *monkey, int bursts);

/* What it has seen so far. */
int monkey_state_count(const Monkey *monkey);
const World *monkey_state(const Monkey *monkey, int index);
bool monkey_has_entered(const Monkey *monkey, int scene);
bool monkey_has_run(const Monkey *monkey, size_t address);
uint64_t monkey_ticks(const Monkey *monkey);

typedef enum {
    MONKEY_WINS,
    MONKEY_IS_STUCK,   /* it has played often from each state that it came to, and finds no other */
    MONKEY_LOSES_RACE, /* the same, with a timer running in some */
    MONKEY_GIVES_UP
} MonkeyResult;

/* Plays on from one state, until it wins or comes to a state from which it has won before. */
MonkeyResult monkey_play_on(Monkey *monkey, const World *from, int bursts);

#endif
