/* Small Game Boy programs, written as bytes.
 *
 *     program *code = program_new(CARTRIDGE_PLAIN, 2, false);
 *     EMIT(code, 0x3C);
 *     program_store(code, 0xC000, 7);
 *     cw_emu *emu = program_start(code);
 *
 * Everything lasts until the test program ends. */
#ifndef SUPPORT_PROGRAM_H
#define SUPPORT_PROGRAM_H

#include "cartwright/emu.h"

enum { CARTRIDGE_PLAIN = 0x00, CARTRIDGE_MBC1 = 0x03, CARTRIDGE_MBC3 = 0x10, CARTRIDGE_MBC5 = 0x1B };
enum { BANK_SIZE = 0x4000 };

typedef struct {
    cw_buffer rom;
    size_t end; /* Where the next byte goes. */
} program;

/* Interrupts are off as the code starts. A cartridge with a mapper has 32 KB of battery RAM. */
program *program_new(uint8_t cartridge, size_t banks, bool colour);

#define EMIT(code, ...)                                                                                      \
    program_emit((code), (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)
void program_emit(program *code, const uint8_t *bytes, size_t size);

/* These two use A. */
void program_store(program *code, unsigned address, unsigned value);
void program_move(program *code, unsigned target, unsigned source);
/* These use every register. */
void program_copy(program *code, unsigned target, unsigned source, unsigned size);
void program_screen_off(program *code);

/* Adds an endless loop, and switches a machine on. */
cw_emu *program_start(program *code);

#endif
