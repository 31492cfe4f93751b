#include "support/lock_rom.h"

#include "support/paths.h"

#include <string.h>

enum { ROM_SIZE = 0x8000, ENTRY = 0x100, PROGRAM = 0x150, COMBINATION = 0x200, MESSAGE = 0x210 };
enum { HEADER_START = 0x134, HEADER_SUM = 0x14D, DOOR = 0x4000, VAULT = 0x4010, RETI = 0xD9 };

static const char LOCK[] = "\x21\x00\xC0\x3E\x01\x22\xAF\x22\x36\x40" /* the scene is 01:4000 */
                           "\x3E\x01\xE0\xFF\xFB"                     /* vertical blank interrupts on */
                           "\x76\x00"                                 /* wait: halt */
                           "\x3E\x20\xE0\x00\xF0\x00\x2F\xE6\x0F"     /* a = the pad */
                           "\x21\x00\xC4\x5E\x16\x02\x47\x1A\xB8"     /* compare with COMBINATION[count] */
                           "\x20\xEA"                                 /* jr nz, wait */
                           "\x34\x7E\xFE\x08\x20\xE4";                /* ++count < LOCK_LENGTH: wait */

#define CODE(text)                                                                                           \
    { text, sizeof(text) - 1 }

static const struct {
    const char *code;
    size_t size;
} ENDINGS[] = {
    [LOCK_OPENS] = CODE("\x3E\x10\xEA\x01\xC0\x76\x00\x18\xFC"), /* the scene is 01:4010; halt for ever */
    [LOCK_CRASHES] = CODE("\xD3"),
    [LOCK_HANGS] = CODE("\xF3\x18\xFE"),
    [LOCK_SPINS] = CODE("\xF3\x04\x18\xFD"), /* a loop that does something, with interrupts off */
    [LOCK_PANICS] = CODE("\xAF\xE0\x40\x21\x00\x98\x11\x10\x02" /* screen off */
                         "\x1A\x22\x13\xB7\x20\xFA"             /* copy MESSAGE to the tile map */
                         "\x3E\x91\xE0\x40\x76\x00\x18\xFC"),
};

cw_buffer lock_rom(LockEnding ending) {
    static const uint8_t JUMP[] = {0xC3, PROGRAM & 0xFF, PROGRAM >> 8}, SIZE[] = {20, 18};
    static const uint8_t PRESSES[LOCK_LENGTH] = {4, 8, 1, 4, 2, 8, 2, 1};
    uint8_t *rom = pool_alloc(test_memory(), ROM_SIZE, 1);
    rom[0x40] = RETI;
    memcpy(&rom[ENTRY], JUMP, sizeof JUMP);
    g_strlcpy((char *)&rom[HEADER_START], "LOCK", 8);
    for (int i = HEADER_START; i < HEADER_SUM; i++)
        rom[HEADER_SUM] -= rom[i] + 1;
    memcpy(&rom[PROGRAM], LOCK, sizeof LOCK - 1);
    memcpy(&rom[PROGRAM + sizeof LOCK - 1], ENDINGS[ending].code, ENDINGS[ending].size);
    memcpy(&rom[COMBINATION], PRESSES, sizeof PRESSES);
    g_strlcpy((char *)&rom[MESSAGE], "KERNEL PANIC", 16);
    memcpy(&rom[DOOR], SIZE, sizeof SIZE);
    memcpy(&rom[VAULT], SIZE, sizeof SIZE);
    return (cw_buffer){rom, ROM_SIZE};
}
