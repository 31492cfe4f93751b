/* Whether the player and the walkers have room to get past each other. See wanderers.h. */
#ifndef PROOF_PROGRAM_ROOM_H
#define PROOF_PROGRAM_ROOM_H

#include "proof/program/floor.h"

/* Whether a stretch of floor has a place to be passed in for each walker that is on it or next to it. */
bool room_to_pass(Machine *machine, Tiles tiles);

/* The tiles on which a walker's step can end. Untracked walkers do not block it, and the player does only if
 * `is_pinned` and the walker is solid. */
Tiles room_open_to_walker(Machine *machine, int body, bool is_pinned);

/* Those of them that it can get to. */
Tiles room_roaming(Machine *machine, int body, bool is_pinned);

/* The plain tiles, of those joined to `tiles`, in areas that have room or that none of `walkers` comes near.
 */
Tiles room_free_tiles(Machine *machine, const Tiles *plain, Tiles tiles, unsigned walkers);

/* Takes the poses in which the player can walk off, as far as `walkers` go. */
Poses room_take_free_poses(Machine *machine, Poses *poses, unsigned walkers);

#endif
