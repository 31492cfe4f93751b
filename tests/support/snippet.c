#include "support/snippet.h"

#include "compile/header.h"
#include "support/paths.h"

#include <string.h>

enum { ENTRY = 0x100, CODE_START = 0x150, RAM_SIZE = 0x149, RAM_32_KB = 3, CHECKSUM = 0x14D };

Snippet *snippet_new(uint8_t cartridge, size_t banks, bool colour) {
    Snippet *code = pool_one(test_memory(), Snippet);
    code->rom = (cw_buffer){pool_alloc(test_memory(), banks, BANK_SIZE), banks * BANK_SIZE};
    code->end = ENTRY;
    EMIT(code, 0xF3, 0xC3, WORD(CODE_START)); /* di; jp */
    code->end = CODE_START;
    header_write(&code->rom, "TEST", cartridge, colour);
    uint8_t *bytes = code->rom.data;
    uint8_t ram = cartridge == CARTRIDGE_PLAIN ? 0 : RAM_32_KB;
    bytes[CHECKSUM] += bytes[RAM_SIZE] - ram;
    bytes[RAM_SIZE] = ram;
    return code;
}

void snippet_emit(Snippet *code, const uint8_t *bytes, size_t size) {
    g_assert(code->end + size <= code->rom.size);
    memcpy(&code->rom.data[code->end], bytes, size);
    code->end += size;
}

void snippet_store(Snippet *code, unsigned address, unsigned value) {
    EMIT(code, 0x3E, (uint8_t)value, 0xEA, WORD(address));
}

void snippet_move(Snippet *code, unsigned target, unsigned source) {
    EMIT(code, 0xFA, WORD(source), 0xEA, WORD(target));
}

void snippet_copy(Snippet *code, unsigned target, unsigned source, unsigned size) {
    EMIT(code, 0x21, WORD(source), 0x11, WORD(target), 0x01, WORD(size));
    EMIT(code, 0x2A, 0x12, 0x13, 0x0B, 0x78, 0xB1, 0x20, 0xF8); /* (de+) = (hl+), until bc is 0 */
}

void snippet_screen_off(Snippet *code) {
    EMIT(code, 0xF0, 0x44, 0xFE, 145, 0x20, 0xFA); /* until LY is 145 */
    snippet_store(code, 0xFF40, 0);
}

cw_emu *snippet_start(Snippet *code) {
    EMIT(code, 0x18, 0xFE);
    cw_emu *emu = cw_emu_new(code->rom.data, code->rom.size, CW_MODEL_AUTO, NULL);
    g_assert(emu);
    return pool_adopt(test_memory(), emu, (GDestroyNotify)cw_emu_free);
}
