/* Where the player can stand, walk and talk in the machine's present state. A solid body blocks its own tile,
 * the two beside it and the three above those, as in the engine's body_at. These functions move the machine's
 * player. */
#ifndef PROOF_PROGRAM_FLOOR_H
#define PROOF_PROGRAM_FLOOR_H

#include "proof/program/machine.h"

/* No body blocks or answers from further away than this. */
enum { BODY_REACH = 2 };

/* What never changes in a scene. */
struct Terrain {
    Tiles clear;                        /* of walls */
    Tiles triggers[WORLD_MAX_TRIGGERS]; /* where each is the one that fires */
    Tiles triggered;                    /* all of those */
};

typedef struct {
    const Terrain *terrain;
    Tiles open;    /* a step can end here */
    Tiles plain;   /* and fires no trigger */
    Poses stopped; /* in these an untracked walker may be in the way, so that the player only turns */
} Floor;

const Terrain *floor_terrain(Machine *machine);
/* The player's floor. Untracked walkers do not block it. */
Floor floor_find(Machine *machine);
/* The tiles on which a step of `mover` can end. `absent` bodies do not block. */
Tiles floor_open_to(Machine *machine, int mover, unsigned absent);

/* Every pose that the player can take by walking and turning on the plain tiles round one. A pose needs a
 * tile to come from or something ahead to stop at, because the player cannot turn on the spot. */
Poses floor_area(const Floor *floor, int x, int y);

/* The poses in which a step from `tiles` ends, on open ground. */
Poses floor_steps_from(const Floor *floor, const Tiles *tiles);

/* The poses that pressing a direction gives on one of `tiles` where it is blocked. */
Poses floor_turns_on(const Floor *floor, const Tiles *tiles);

/* For each body, those of `poses` in which it answers A. Untracked walkers never do. */
void floor_find_talks(Machine *machine, const Poses *poses, Poses talks[BODY_COUNT]);

/* The poses in which an untracked walker is straight ahead of the player from some tile of its range. */
Poses floor_poses_facing(const Machine *machine, int body);

/* Those of `poses` in which the player leaves a body free to take a step. Untracked walkers do not block. */
Poses floor_poses_clear_of_step(Machine *machine, const Poses *poses, int body, int facing);

/* The tiles from which a solid body keeps others from stepping on to one. */
Tiles floor_tiles_blocking(Pose tile);

#endif
