/* Actors that walk about by themselves.
 *
 * Following a walker tile by tile multiplies the states of its scene by some hundreds, so where it can, the
 * search keeps only its range: the tiles that it can get to. Such a walker is `untracked`. It never blocks
 * the player, and can be talked to from beside any tile of its range. That is right while it has room to step
 * aside, because a step can be taken back: whatever it blocks now, it can unblock later.
 *
 * A script breaks that argument when it shuts a gate, shows an actor or moves the player, and so does a
 * player who stands in a passage. So each time that the player becomes free, every range is split. Each part
 * that still has room becomes a range of its own: the walker is on this side of the gate, or on that. On
 * every other tile, such as under the gate or under the player, the walker is tracked again. A tracked walker
 * is an obstacle that takes single steps, and becomes untracked once it or the player can walk off to where
 * there is room. A walker whose position or direction a script reads is always tracked. */
#ifndef PROOF_PROGRAM_WANDERERS_H
#define PROOF_PROGRAM_WANDERERS_H

#include "proof/program/ranges.h"

/* One way that things may stand: a machine state, with the player in any of some poses. */
typedef struct {
    uint32_t state;
    Poses poses;
    bool is_uncertain; /* the player cannot count on it */
} Arrangement;

/* Adds an Arrangement for each way that the walkers may stand, now that the player is free in one of `poses`.
 * Adds its effort to `work`. False if there are too many, and some were left out. */
bool wanderers_settle(Machine *machine, const Poses *poses, GArray *arrangements, uint64_t *work);

/* ---- wanderer_steps.c ---- */

/* The bodies whose steps or turns are followed one at a time. */
unsigned wanderers_tracked(const Machine *machine);

/* Adds an Arrangement for each step or turn that one of those can make next. */
void wanderers_step(Machine *machine, int body, const Poses *poses, GArray *arrangements);

/* Wanderers go on moving until the player's step has ended and its trigger fires, which leaves each the time
 * for one step. Adds an Arrangement for each way that this can go. The first is that none moves. */
void wanderers_step_before_trigger(Machine *machine, const Poses *poses, GArray *arrangements);

/* Notes that a body has stepped on to a tile, so that no untracked walker was in its way. False if one must
 * have been. */
bool wanderers_make_way(Machine *machine, int body, Pose tile);
/* Whether an untracked walker can keep a body from stepping on to a tile. */
bool wanderers_can_block(const Machine *machine, int body, Pose tile);

#endif
