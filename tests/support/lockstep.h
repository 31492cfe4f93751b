/* Plays a ROM and the host build of its rules side by side, and compares every byte of their states.
 *
 *     g_autoptr(Lockstep) pair = lockstep_new(rom, CW_MODEL_MONOCHROME, NULL);
 *     if (!lockstep_play(pair, 60, CW_BUTTON_A))
 *         fail_msg("%s", pair->fault);
 *
 * Nothing here uses cmocka: benches link this file too. */
#ifndef SUPPORT_LOCKSTEP_H
#define SUPPORT_LOCKSTEP_H

#include "compile/compile.h"
#include "engine/world/host.h"
#include "run/emu.h"

typedef struct {
    const cw_rom *rom;
    cw_emu *emu;
    World *world;
    unsigned frames, ticks, comparisons;
    int longest_delay; /* the most frames that a tick has ended after its own */
    char fault[200];

    uint16_t queued_at, done_at, trial_at, arena_at;
} Lockstep;

/* `rom` must outlive it. `hooks` may be NULL. */
Lockstep *lockstep_new(const cw_rom *rom, cw_model model, const WorldHooks *hooks);
void lockstep_free(Lockstep *pair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lockstep, lockstep_free)

/* False once the two differ, the ROM has lost a frame or crashed, or its LCD is off. */
bool lockstep_play(Lockstep *pair, unsigned frames, unsigned buttons);
bool lockstep_play_inputs(Lockstep *pair, const cw_inputs *inputs);

/* Fills all RAM with noise, as at a real power-on. Call it before playing. */
void lockstep_scramble(Lockstep *pair, uint64_t seed);

/* The address of a name in a ROM's symbols, or 0. */
uint16_t rom_symbol(const cw_rom *rom, const char *name);

#endif
