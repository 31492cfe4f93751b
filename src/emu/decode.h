/* What the interpreter runs for a piece of code. An operation is one instruction, and a sequence is several
 * that often come in a row. Each has a handler in cpu.c. */
#ifndef EMU_DECODE_H
#define EMU_DECODE_H

#include "emu/machine.h"

/* Operations below 0x100 are opcodes. cpu_opcodes.inc lists them all. */
enum {
    OPERATION_SHIFTS = 0x100, /* After the prefix, opcodes 00 to 3F. */
    OPERATION_BITS = 0x140,   /* Eight each for BIT, RES and SET, whatever the bit. */
    OPERATION_LOAD_HIGH_RAM = 0x158,
    OPERATION_STORE_HIGH_RAM,
    OPERATION_POLL,
    OPERATION_COUNT,
};

enum { LONGEST_INSTRUCTION = 3, LONGEST_SEQUENCE = 6, SUCCESSOR_COUNT = 4 };
enum { HANDLER_LOOK_UP, HANDLER_OPERATIONS, HANDLER_SEQUENCES = HANDLER_OPERATIONS + OPERATION_COUNT };

/* Sequences take far too long to compile with clang, which also builds the WebAssembly modules, or with
 * sanitizers. They would also hide from tools/sequences.c what it counts, since it sees only the operations
 * that run one at a time. */
#if defined __clang__ || defined CARTWRIGHT_SANITIZED || defined CARTWRIGHT_COUNT_OPERATIONS
#define EMU_HAS_SEQUENCES 0
#else
#define EMU_HAS_SEQUENCES 1
#endif

size_t emu_instruction_size(uint8_t opcode);
/* `room` bytes can be read from `code`: at least a whole instruction. */
unsigned emu_decode_operation(const uint8_t *code, size_t room);
/* For the code at `offset` in a bank of ROM. An instruction that may lead out of the bank other than by an
 * absolute jump has no handler, and gives HANDLER_LOOK_UP. */
EmuHandler emu_decode_rom(const uint8_t *bank, size_t offset);

#endif
