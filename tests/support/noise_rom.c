#include "support/noise_rom.h"

#include "compile/header.h"
#include "support/snippet.h"

#include <string.h>

cw_emu *noise_rom_start(const uint8_t *bytes, size_t size) {
    static const uint8_t cartridges[] = {CARTRIDGE_PLAIN, CARTRIDGE_MBC1, CARTRIDGE_MBC3, CARTRIDGE_MBC5};
    enum { ENTRY = 0x100, CODE_START = 0x150, ROM_SIZE = 4 * BANK_SIZE };
    g_auto(cw_buffer) rom = {g_malloc(ROM_SIZE), ROM_SIZE};
    for (size_t start = 0; start < ROM_SIZE; start += size)
        memcpy(&rom.data[start], bytes, MIN(size, ROM_SIZE - start));
    memcpy(&rom.data[ENTRY], (uint8_t[]){0xC3, WORD(CODE_START)}, 3);
    header_write(&rom, "NOISE", bytes[0] % 32 >= 24 ? CARTRIDGE_MBC2 : cartridges[bytes[0] & 3],
                 bytes[0] & 4);
    return cw_emu_new(rom.data, rom.size, CW_MODEL_AUTO, NULL);
}

cw_buffer snapshot_of(const cw_emu *emu) {
    uint8_t *bytes = g_malloc(cw_emu_snapshot_bound(emu));
    return (cw_buffer){bytes, cw_emu_snapshot(emu, bytes)};
}

bool same_state(const cw_emu *one, const cw_emu *other) {
    g_auto(cw_buffer) first = snapshot_of(one), second = snapshot_of(other);
    return first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
}

bool plays_alike_every_way(cw_emu *emu, uint32_t frames, unsigned buttons) {
    g_autoptr(cw_emu) watched = cw_emu_clone(emu);
    g_auto(cw_buffer) base = snapshot_of(emu);
    g_auto(cw_buffer) delta = snapshot_of(emu); /* Room enough. */
    cw_emu_step(emu, frames, buttons);
    cw_emu_set_video(watched, true);
    cw_emu_set_sound(watched, true);
    for (uint32_t frame = 0; frame < frames; frame++) {
        uint8_t shades[CW_SCREEN_PIXELS];
        cw_emu_step(watched, 1, buttons);
        cw_emu_screen_shades(watched, shades);
        size_t size = cw_emu_delta(watched, base.data, base.size, delta.data);
        cw_emu_reset(watched);
        if (!cw_emu_restore_delta(watched, base.data, base.size, delta.data, size))
            return false;
    }
    return same_state(emu, watched);
}
