#include "emu/decode.h"

enum { PREFIX = 0xCB, STORE_PORT = 0xE0, LOAD_PORT = 0xF0 };
enum { POLLING_LOOP_SIZE = 6 };

typedef struct {
    uint16_t length, operations[LONGEST_SEQUENCE];
} Sequence;

/* In order of their first operations. The last is empty. */
static const Sequence SEQUENCES[] = {
#if EMU_HAS_SEQUENCES
#define SINGLE(...)
#define SEQUENCE(handler, successors, length, ...) {length, {__VA_ARGS__}},
#include "emu/cpu_handlers.inc"
#endif
    {0},
};

static bool is_near_jump(uint8_t opcode) {
    return opcode == 0x18 || (opcode & 0xE7) == 0x20;
}

size_t emu_instruction_size(uint8_t opcode) {
    /* Opcodes 00 to 3F, then C0 to FF. */
    static const char sizes[] = "1311112131111121"
                                "2311112121111121"
                                "2311112121111121"
                                "2311112121111121"
                                "1133312111323321"
                                "1131312111313121"
                                "2111112121311121"
                                "2111112121311121";
    return opcode >= 0x40 && opcode < 0xC0 ? 1 : (size_t)(sizes[opcode & 0x7F] - '0');
}

unsigned emu_decode_operation(const uint8_t *code, size_t room) {
    bool is_high = code[1] >= IO_HIGH_RAM && code[1] != IO_IE;
    switch (code[0]) {
    case PREFIX:
        return code[1] < 0x40 ? OPERATION_SHIFTS + code[1]
                              : OPERATION_BITS + (code[1] / 64 - 1) * 8 + code[1] % 8;
    case STORE_PORT:
        return is_high ? OPERATION_STORE_HIGH_RAM : code[0];
    case LOAD_PORT:
        if ((code[1] == IO_STAT || code[1] == IO_LY) && room >= POLLING_LOOP_SIZE &&
            (int8_t)code[POLLING_LOOP_SIZE - 1] == -POLLING_LOOP_SIZE)
            return OPERATION_POLL;
        return is_high ? OPERATION_LOAD_HIGH_RAM : code[0];
    default:
        return code[0];
    }
}

static bool stays_in_bank(const uint8_t *bank, size_t offset) {
    return offset + LONGEST_INSTRUCTION < EMU_ROM_BANK_SIZE &&
           (!is_near_jump(bank[offset]) || offset + 2 + (size_t)(int8_t)bank[offset + 1] < EMU_ROM_BANK_SIZE);
}

static bool starts_with(const Sequence *code, const Sequence *start) {
    for (int i = 0; i < start->length; i++)
        if (i == code->length || code->operations[i] != start->operations[i])
            return false;
    return true;
}

static size_t first_sequence_from(unsigned operation) {
    size_t low = 0, high = sizeof SEQUENCES / sizeof *SEQUENCES - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (SEQUENCES[middle].operations[0] < operation)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

EmuHandler emu_decode_rom(const uint8_t *bank, size_t offset) {
    Sequence code = {0};
    for (; code.length < LONGEST_SEQUENCE && stays_in_bank(bank, offset);
         offset += emu_instruction_size(bank[offset]))
        code.operations[code.length++] =
            (uint16_t)emu_decode_operation(&bank[offset], EMU_ROM_BANK_SIZE - offset);
    if (code.length == 0)
        return HANDLER_LOOK_UP;
    /* A sequence is listed before the shorter ones that it starts with. */
    for (size_t i = first_sequence_from(code.operations[0]);
         SEQUENCES[i].length && SEQUENCES[i].operations[0] == code.operations[0]; i++)
        if (starts_with(&code, &SEQUENCES[i]))
            return (EmuHandler)(HANDLER_SEQUENCES + i);
    return HANDLER_OPERATIONS + code.operations[0];
}
