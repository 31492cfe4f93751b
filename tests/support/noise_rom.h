/* Any bytes as a cartridge, for tests and fuzzers that look for ways to break the emulator. */
#ifndef SUPPORT_NOISE_ROM_H
#define SUPPORT_NOISE_ROM_H

#include "base/file.h"
#include "run/emu.h"

/* The bytes, repeated, fill four banks. The first chooses the mapper and the model. `size` is not 0. */
cw_emu *noise_rom_start(const uint8_t *bytes, size_t size);

cw_buffer snapshot_of(const cw_emu *emu);
bool same_state(const cw_emu *one, const cw_emu *other);

/* Plays `frames` on `emu` in one step, and frame by frame on a copy that draws and sounds and passes through
 * a snapshot and a delta. True when they end in the same state. */
bool plays_alike_every_way(cw_emu *emu, uint32_t frames, unsigned buttons);

#endif
