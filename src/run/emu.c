/* The parts of cartwright/emu.h that allocate, which the freestanding core leaves to its host. */
#include "run/emu.h"

#include "base/error.h"
#include "emu/machine.h"

#include <string.h>

cw_emu *cw_emu_new(const void *rom, size_t size, cw_model model, cw_error *error) {
    const char *problem = emu_header_problem(rom, size);
    if (problem) {
        error_format(error, "%s", problem);
        return NULL;
    }
    uint8_t *copy = g_atomic_rc_box_alloc0(emu_cartridge_room(size));
    memcpy(copy, rom, size);
    EmuCartridge cartridge = emu_cartridge_from_rom(copy, size, model);
    cw_emu *emu = g_new0(cw_emu, 1);
    emu_init(emu, &cartridge);
    return emu;
}

cw_emu *cw_emu_clone(const cw_emu *emu) {
    cw_emu *clone = g_memdup2(emu, sizeof *emu);
    clone->cartridge.rom = g_atomic_rc_box_acquire((uint8_t *)emu->cartridge.rom);
    emu_map_ram(clone);
    return clone;
}

void cw_emu_free(cw_emu *emu) {
    if (emu)
        g_atomic_rc_box_release((uint8_t *)emu->cartridge.rom);
    g_free(emu);
}
