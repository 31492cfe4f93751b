/* Any file is refused or runs, and any code repeats exactly, however it is watched. */
#include "tests/support/noise_rom.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(cw_emu) as_it_is = cw_emu_new(data, size, CW_MODEL_AUTO, NULL);
    if (as_it_is)
        cw_emu_step(as_it_is, 1, 0);
    if (size == 0)
        return 0;
    g_autoptr(cw_emu) emu = noise_rom_start(data, size);
    bool alike = plays_alike_every_way(emu, 2, data[size - 1]);
    g_assert(alike);
    return 0;
}
