/* Small Game Boy programs, written as bytes.
 *
 *     snippet *code = snippet_new(CARTRIDGE_PLAIN, 2, false);
 *     EMIT(code, 0x3C);
 *     snippet_store(code, 0xC000, 7);
 *     cw_emu *emu = snippet_start(code);
 *
 * Everything lasts until the test program ends. */
#ifndef SUPPORT_SNIPPET_H
#define SUPPORT_SNIPPET_H

#include "cartwright/emu.h"

enum {
    CARTRIDGE_PLAIN = 0x00,
    CARTRIDGE_MBC1 = 0x03,
    CARTRIDGE_MBC2 = 0x06,
    CARTRIDGE_MBC3 = 0x10,
    CARTRIDGE_MBC5 = 0x1B
};
enum { BANK_SIZE = 0x4000 };

typedef struct {
    cw_buffer rom;
    size_t end; /* Where the next byte goes. */
} Snippet;

/* Interrupts are off as the code starts. A cartridge with MBC1, 3 or 5 has 32 KB of battery RAM. */
Snippet *snippet_new(uint8_t cartridge, size_t banks, bool colour);

#define EMIT(code, ...)                                                                                      \
    snippet_emit((code), (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)
void snippet_emit(Snippet *code, const uint8_t *bytes, size_t size);

/* These two use A. */
void snippet_store(Snippet *code, unsigned address, unsigned value);
void snippet_move(Snippet *code, unsigned target, unsigned source);
/* These use every register. */
void snippet_copy(Snippet *code, unsigned target, unsigned source, unsigned size);
void snippet_screen_off(Snippet *code);

/* Adds an endless loop, and switches a machine on. */
cw_emu *snippet_start(Snippet *code);

#endif
