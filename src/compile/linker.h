/* Packs chunks of data into ROM banks, and fills in the far addresses between them.
 *
 * A chunk stays within one bank. A label is a place in a chunk, and can be referred to before it is
 * set. Everything lives in the pool given to linker_new. */
#ifndef COMPILE_LINKER_H
#define COMPILE_LINKER_H

#include "base/pool.h"
#include "cartwright/base.h"
#include "engine/world/format.h"

typedef struct Linker Linker;
typedef struct Chunk Chunk;

typedef struct {
    const Chunk *chunk;
    size_t offset;
} Label;

struct Chunk {
    Label start;
    GByteArray *bytes;
    const char *symbol; /* may be NULL */
    size_t address;     /* in the ROM, once packed */
};

enum { LINKER_MAX_BANKS = 256 };

Linker *linker_new(Pool *memory);

/* `data` may be NULL, for a chunk to be filled later. */
Chunk *linker_chunk(Linker *linker, const char *symbol, const void *data, size_t size);

/* Finished data without addresses in it. Equal bytes are stored once. */
const Label *linker_share(Linker *linker, const char *symbol, const void *data, size_t size);

/* Has a WorldFar to `target` written at `offset`. A NULL target leaves it as it is. */
void linker_point(Linker *linker, Chunk *chunk, size_t offset, const Label *target);
#define linker_field(linker, chunk, type, index, field, target)                                              \
    linker_point(linker, chunk, (index) * sizeof(type) + offsetof(type, field), target)

/* The smallest ROM that holds `engine` and then every chunk. False if there is none. */
bool linker_pack(Linker *linker, const uint8_t *engine, size_t engine_size, cw_buffer *rom);

size_t linker_data_size(const Linker *linker);

/* After packing. */
size_t label_address(const Label *label);
WorldFar label_far(const Label *label);
void linker_list_symbols(const Linker *linker, GString *symbols);

#endif
