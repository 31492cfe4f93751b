/* ROM banks and battery RAM.
 *
 * The rules, the main loop, the music player and the assembly are in bank 0 and may select any bank.
 * The drawing code is in DRAWING_BANK, and reads other banks through a cursor: rom_seek, and then
 * rom_read or rom_to_vram, which move it on and select DRAWING_BANK again. */
#ifndef CARTWRIGHT_GB_CARTRIDGE_H
#define CARTWRIGHT_GB_CARTRIDGE_H

#include "../world/format.h"

#define BATTERY_ADDRESS 0xA000U

enum { DRAWING_BANK = 1 };

void rom_select(uint8_t bank) __preserves_regs(b, c, d, e, h, l);

void rom_seek(const WorldFar *far, uint16_t skip);
void rom_read(void *to, uint16_t size);
void rom_to_vram(uint16_t to, uint8_t blocks); /* see vram_copy */

/* The RAM is closed between uses, so that losing power cannot harm it. */
void battery_open(void);
void battery_close(void);

#endif
