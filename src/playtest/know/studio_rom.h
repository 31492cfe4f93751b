/* Knowledge of a ROM that GB Studio 3 or 4 built, from its symbol file. */
#ifndef PLAYTEST_KNOW_STUDIO_ROM_H
#define PLAYTEST_KNOW_STUDIO_ROM_H

#include "playtest/know/knowledge.h"
#include "playtest/know/symbols.h"

/* Fails for symbols of another engine or of another build. `emu` is at power-on. Scenes have the ids and
 * names that `project` gives them; with a NULL one, both are their symbols. */
Knowledge *studio_rom_knowledge(Pool *memory, const Symbols *symbols, const cw_emu *emu,
                                const GbsProject *project, cw_error *error);

/* The hash that GameStatus.line has for this text, as written in the editor or as the engine holds it. */
uint64_t studio_rom_line(const char *text, size_t most_bytes);

/* Whether the ROM has the engine's crash screen, and whether that is showing. */
bool studio_rom_can_panic(const cw_emu *emu);
bool studio_rom_is_panicking(const cw_emu *emu);

#endif
