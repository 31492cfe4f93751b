/* Where the player can stand, walk and talk in the machine's present state. Every answer comes from the
 * engine's own tests, and is kept as sets of tiles. These functions move the machine's player. */
#ifndef PROOF_PROGRAM_FLOOR_H
#define PROOF_PROGRAM_FLOOR_H

#include "proof/program/machine.h"

/* What never changes in a scene. */
typedef struct {
    bool is_made;
    Tiles clear;                        /* of walls */
    Tiles triggers[WORLD_MAX_TRIGGERS]; /* where each is the one that fires */
    Tiles triggered;                    /* all of those */
} Terrain;

typedef struct {
    const Terrain *terrain;
    Tiles open;  /* a step can end here */
    Tiles plain; /* and fires no trigger */
} Floor;

/* `grounds` has a zeroed entry for each scene, and is filled as they are met. `absent` bodies do not block.
 */
Floor floor_find(Machine *machine, Terrain *terrains, unsigned absent);

/* Every pose that the player can take by walking and turning on the plain tiles round one. A pose needs a
 * tile to come from or something ahead to stop at, because the player cannot turn on the spot. */
Poses floor_area(const Floor *floor, int x, int y);

/* The poses in which a step from `tiles` ends, on open ground. */
Poses floor_steps_from(const Floor *floor, const Tiles *tiles);

/* The poses that pressing a direction gives on one of `tiles` where it is blocked. */
Poses floor_turns_on(const Floor *floor, const Tiles *tiles);

/* For each body, those of `poses` in which it answers A. `absent` bodies never do. */
void floor_find_talks(Machine *machine, const Poses *poses, unsigned absent, Poses talks[BODY_COUNT]);

/* The tiles that a walker can get to. */
Tiles floor_roaming(Machine *machine, Terrain *terrains, int body);

/* The walkers that need not be followed step by step: no script watches them, and the player can get past. */
unsigned floor_untracked_walkers(Machine *machine, Terrain *terrains);

/* The tiles on top of a walker on which neither it nor the player could take a step. */
Tiles floor_jams(Machine *machine, int body);

/* Those of `poses` in which the player leaves a body free to take a step. */
Poses floor_poses_clear_of_step(Machine *machine, const Poses *poses, int body, int facing);

/* The poses in which a body answers A from some one of `places`. */
Poses floor_talks_to_wanderer(Machine *machine, int body, const Tiles *places);

#endif
