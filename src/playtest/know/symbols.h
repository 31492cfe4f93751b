/* A linker's symbol file, as `.sym` ("05:49EA _name") or `.noi` ("DEF _name 0x549EA"). */
#ifndef PLAYTEST_KNOW_SYMBOLS_H
#define PLAYTEST_KNOW_SYMBOLS_H

#include "base/file.h"
#include "base/pool.h"

#define SYMBOLS_LARGEST_FILE (32 * MEBIBYTE)

enum { WORK_RAM_START = 0xC000, WORK_RAM_SIZE = 0x2000, ROM_BANK_SIZE = 0x4000 };

typedef struct {
    const char *name;
    uint32_t address; /* with the bank above bit 16 */
} Symbol;

typedef struct {
    Symbol *items; /* in the file's order */
    size_t count;
    GHashTable *by_name;
} Symbols;

/* Lines of other kinds are passed over. `name` is for errors. */
const Symbols *symbols_parse(Pool *memory, const void *data, size_t size, const char *name, cw_error *error);
const Symbol *symbols_find(const Symbols *symbols, const char *name);

/* The offset in work RAM of a thing of that size; 0 if it is missing or lies elsewhere. */
size_t symbols_in_ram(const Symbols *symbols, const char *name, size_t size);
/* The bytes from an offset in work RAM to the next thing there. */
size_t symbols_room_at(const Symbols *symbols, size_t offset);

static inline size_t symbol_ram_offset(const Symbol *symbol) {
    return (uint16_t)(symbol->address - WORK_RAM_START);
}

static inline size_t symbol_rom_offset(uint32_t address) {
    return (size_t)(address >> 16) * ROM_BANK_SIZE + address % ROM_BANK_SIZE;
}

static inline unsigned word_at(const uint8_t *bytes) {
    return bytes[0] | (unsigned)bytes[1] << 8;
}

#endif
