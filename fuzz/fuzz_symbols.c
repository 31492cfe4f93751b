/* Whatever addresses a symbol file gives, reading the game through them stays inside the machine. */
#include "playtest/know/studio_rom.h"
#include "support/lock_rom.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static cw_buffer rom;
    rom = rom.data ? rom : lock_rom(LOCK_OPENS);
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(cw_emu) emu = cw_emu_new(rom.data, rom.size, CW_MODEL_AUTO, NULL);
    const Symbols *symbols = symbols_parse(memory, data, size, "fuzz", NULL);
    const Knowledge *knowledge = symbols ? studio_rom_knowledge(memory, symbols, emu, NULL, NULL) : NULL;
    if (!knowledge)
        return 0;
    cw_emu_step(emu, 2, 0);
    g_assert(knowledge->locate(knowledge, emu).scene < knowledge->scene_count);
    knowledge->read_state(knowledge, emu, pool_alloc(memory, knowledge->state_size, 1));
    return 0;
}
