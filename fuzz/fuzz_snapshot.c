/* Damaged snapshots and deltas are refused, or give a machine that runs safely. */
#include "tests/support/noise_rom.h"

#include <string.h>

enum { IDENTITY_SIZE = 16, CHECK_SIZE = 4 };

static void run(cw_emu *emu) {
    uint8_t shades[CW_SCREEN_PIXELS];
    cw_emu_set_video(emu, true);
    cw_emu_set_sound(emu, true);
    cw_emu_screen_shades(emu, shades);
    cw_emu_step(emu, 1, 0);
    cw_emu_step(emu, 1, CW_BUTTON_A);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    const uint8_t code[] = {data[0] & 7, 0x3C, 0xE2, 0xF2,
                            0x0C}; /* Writes and reads each register in turn. */
    g_autoptr(cw_emu) emu = noise_rom_start(code, sizeof code);
    cw_emu_step(emu, 1, 0);
    g_auto(cw_buffer) base = snapshot_of(emu);
    g_autofree uint8_t *bytes = g_malloc(MAX(cw_emu_snapshot_bound(emu), CHECK_SIZE + size));

    /* The checks of identity are passed for it, so that the fuzzer reaches what lies behind them. */
    cw_emu_delta(emu, base.data, base.size, bytes);
    memcpy(bytes + CHECK_SIZE, data + 1, size - 1);
    if (cw_emu_restore_delta(emu, base.data, base.size, bytes, CHECK_SIZE + size - 1))
        run(emu);
    for (size_t i = 1; i < size && IDENTITY_SIZE + i < base.size; i++)
        base.data[IDENTITY_SIZE + i] ^= data[i];
    if (cw_emu_restore(emu, base.data, base.size) || cw_emu_restore(emu, data, size))
        run(emu);
    return 0;
}
