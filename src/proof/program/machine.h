/* The engine's world, as the search holds it: a state that can be stored as a number, and changed by one
 * instruction at a time with the engine's own code.
 *
 * A stored state has no variables, and nothing that is only seen or heard. The variables that have been
 * written since the player was last free are stored apart, as `writes`; the others are not known.
 *
 * The player need not be at one pose. It can be anywhere in a spot (a numbered set of poses) until a script
 * asks. SPOT_ORIGIN stands for wherever the present script was started from, so that one run of the Start
 * menu serves a whole room. The scene stack holds spots too.
 *
 * Likewise a wandering actor need not be on one tile. While it is `untracked` it has a range of tiles, and is
 * on any of them; see wanderers.h. */
#ifndef PROOF_PROGRAM_MACHINE_H
#define PROOF_PROGRAM_MACHINE_H

#include "base/intern.h"
#include "proof/program/poses.h"
#include "proof/program/program.h"

enum { SPOT_ORIGIN = 0, NO_WRITES = 0 };

/* Which parts of a pose are in the engine's state, overriding those of the spot. */
enum { KNOWS_TILE = 1, KNOWS_FACING = 2, KNOWS_POSE = KNOWS_TILE | KNOWS_FACING };

typedef struct {
    uint32_t spot, known;
} SymbolicPose;

/* What the search knows beside the engine's state. Sets of bodies have a bit for each. */
typedef struct {
    int32_t point;
    bool is_uncertain; /* the run took a way that the player cannot count on */
    SymbolicPose player, pushed[WORLD_MAX_PUSHED];

    uint16_t untracked;
    uint32_t ranges[BODY_COUNT]; /* of the untracked, by their numbers in Machine.ranges */
    /* These two are about the time since the player was last free, and are kept only if some are untracked.
     */
    uint16_t moved;       /* bodies that were moved or made solid, and so may have landed on another */
    bool ranges_are_tied; /* the player could not wait for just any tile of a range */
} Annotations;

/* A slot and its value. Writes are in the order of their slots. */
typedef struct {
    uint16_t slot, value;
} Write;

typedef struct Terrain Terrain; /* see floor.h */

typedef struct {
    Pool *memory;
    const Program *program;
    Terrain **terrains; /* for each scene, once it has been met */
    World *world;
    WorldState *state; /* that of `world` */
    Annotations at;
    uint64_t *written; /* a bit for each slot */
    Write *write_buffer;
    uint8_t draw; /* what the next random draw gives */
    Interner *states, *writes, *spots, *ranges;
} Machine;

/* Freed with `memory`. */
Machine *machine_new(Pool *memory, const Program *program);

/* Storing drops from the machine whatever a state does not hold, and slots that are not live. */
uint32_t machine_store(Machine *machine);
uint32_t machine_store_writes(Machine *machine);
void machine_restore(Machine *machine, uint32_t state, uint32_t writes);
/* A number for the machine's state without the poses of the player, the scene stack and the `ignored` bodies.
 */
uint32_t machine_store_outline(Machine *machine, unsigned ignored);
int machine_point(const Machine *machine, uint32_t state);
const Write *machine_writes(const Machine *machine, uint32_t writes, size_t *count);

/* Takes on the state of a game in play, with every variable known. Any wait is ended first, except that an
 * open menu or trial is still to be answered. */
void machine_copy(Machine *machine, const World *world);

uint8_t *machine_slot(Machine *machine, int slot);
void machine_write(Machine *machine, int slot, uint8_t value);
void machine_forget_writes(Machine *machine);

/* Runs the instruction at the present point; a menu gets `answer`, and a trial is won if that is not 0. False
 * if the menu has no such answer. */
bool machine_execute(Machine *machine, int answer);
/* Moves to the point of the script that the engine has just been told to start. */
void machine_follow(Machine *machine);
/* Loads a scene, and leaves the player's symbolic pose as it is. */
void machine_arrive(Machine *machine, int scene);

uint32_t machine_spot(Machine *machine, const Poses *poses);
const Poses *machine_poses(const Machine *machine, uint32_t spot);
Pose machine_player_pose(const Machine *machine);
void machine_set_pose(Machine *machine, Pose pose);
bool machine_player_is_off_map(const Machine *machine);

/* Where the player can be, if the script was started from `origin`. */
Poses machine_resolve_player(const Machine *machine, const Poses *origin);
/* Gives each entry of the scene stack a spot of its own in place of the origin or of a known pose. */
void machine_resolve_stack(Machine *machine, const Poses *origin);

/* Where a body can be: its range, or else its tile. */
Tiles machine_range(const Machine *machine, int body);
/* Makes a body untracked. */
void machine_set_range(Machine *machine, int body, const Tiles *range);
/* Puts a body on one tile, where it is tracked. */
void machine_track(Machine *machine, int body, Pose tile);

/* Those of `bodies` that block others. */
unsigned machine_solid_bodies(const Machine *machine, unsigned bodies);
static inline bool machine_is_solid(const Machine *machine, int body) {
    return machine_solid_bodies(machine, 1U << body);
}

static inline const SceneBodies *machine_scene_bodies(const Machine *machine) {
    return &machine->program->bodies[machine->state->scene_index];
}

/* Hides those of `bodies` that are shown, and returns them, for machine_show_bodies. */
unsigned machine_hide_bodies(Machine *machine, unsigned bodies);
void machine_show_bodies(Machine *machine, unsigned bodies);

#endif
