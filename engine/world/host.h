/* Running a compiled game's rules on the host.
 *
 *     World *world = world_new(rom, NULL);
 *     world_tick(world, WORLD_BUTTON_A);
 *
 * A snapshot is the first world_state_size bytes of `state`, and of `save` the first
 * world_save_size; during a trial it also takes `trial`. The ROM must come from this build's compiler: it is
 * trusted, as on a cartridge.
 *
 * A search need not tick. It can start a script (world.h) and then, while one runs, call
 * world_run_instruction and world_finish_wait in turn. */
#ifndef CARTWRIGHT_WORLD_HOST_H
#define CARTWRIGHT_WORLD_HOST_H

#include <stddef.h>

#include "world.h"

/* Any may be NULL. Reads and writes are those of single instructions and menu answers, and are told
 * before they happen; printing, saving, loading and resetting variables are not told. */
typedef struct {
    void (*instruction)(void *user, size_t address);
    void (*read)(void *user, uint16_t slot);
    void (*write)(void *user, uint16_t slot, uint8_t value);
    uint8_t (*random)(void *user, uint8_t count); /* replaces a script's draw of 0 to count - 1 */
    void *user;
} WorldHooks;

struct World {
    const uint8_t *rom;
    WorldHooks hooks;
    WorldState state;
    WorldSave save;
    WorldTrial trial;
    WorldHighScore high_score;
};

/* A booted game with no save. `rom` must outlive it. Free with world_free. */
World *world_new(const uint8_t *rom, const WorldHooks *hooks);
void world_free(World *world);

size_t world_state_size(const World *world);
size_t world_save_size(const World *world);

/* Ends the script's wait at once, with the outcome that ticks would give: a walk or push is made, a
 * page is closed, a button is taken as held. After a scene change, loads and begins that scene.
 * Returns false, and does nothing, if a menu or a trial is open: they have functions of their own. */
bool world_finish_wait(World *world);
void world_finish_menu(World *world, uint8_t item);
void world_finish_trial(World *world, bool is_passed);

/* Brings every body that is in mid-step to its tile. */
void world_finish_steps(World *world);

/* ---- Reading a ROM ---- */

/* A far address as an offset into the ROM file. "Nothing" is 0. */
static inline size_t world_address(WorldFar far) {
    return far.bank ? (size_t)(far.bank - 1) * WORLD_BANK_SIZE + far.offset : 0;
}

static inline const WorldGame *world_game_of(const uint8_t *rom) {
    return (const WorldGame *)(rom + WORLD_GAME_OFFSET);
}

const WorldScene *world_scene_of(const uint8_t *rom, int scene);
const WorldActor *world_actors_of(const uint8_t *rom, const WorldScene *scene);
const WorldTrigger *world_triggers_of(const uint8_t *rom, const WorldScene *scene);

typedef struct {
    const char *name, *operands; /* see opcodes.h */
    int size;                    /* with the opcode */
} WorldOpcodeInfo;

const WorldOpcodeInfo *world_opcode_info(WorldOpcode opcode);

typedef struct {
    WorldOpcode opcode;
    int size;
    int operand_count;
    struct {
        char kind;
        size_t value; /* a far one as world_address gives it */
    } operands[WORLD_MAX_OPERAND_BYTES];
} WorldInstruction;

WorldInstruction world_decode(const uint8_t *rom, size_t address);

#endif
