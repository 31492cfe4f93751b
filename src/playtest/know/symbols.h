/* A linker's symbol file, as `.sym` ("05:49EA _name") or `.noi` ("DEF _name 0x549EA"). */
#ifndef PLAYTEST_KNOW_SYMBOLS_H
#define PLAYTEST_KNOW_SYMBOLS_H

#include "base/file.h"
#include "base/pool.h"

#define SYMBOLS_LARGEST_FILE (32 * MEBIBYTE)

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

#endif
