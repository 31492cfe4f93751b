/* Linking is two passes. While a game is compiled, each far address is only noted, as a place in one chunk
 * and a label in another. Then the chunks are packed into banks by first-fit decreasing: the largest goes
 * first, each into the first bank with room. That fixes every label's address, and the noted places are
 * filled in. */
#include "compile/linker.h"

#include <string.h>

enum { ERASED = 0xFF };

typedef struct {
    Chunk *chunk;
    size_t offset;
    const Label *target;
} Pointer;

struct Linker {
    Pool *memory;
    GPtrArray *chunks;
    GArray *pointers;
    GHashTable *shared; /* GBytes to Chunk */
};

static void free_chunk(void *chunk) {
    g_byte_array_unref(((Chunk *)chunk)->bytes);
    g_free(chunk);
}

Linker *linker_new(Pool *memory) {
    Linker *linker = pool_one(memory, Linker);
    linker->memory = memory;
    linker->chunks =
        pool_adopt(memory, g_ptr_array_new_with_free_func(free_chunk), (GDestroyNotify)g_ptr_array_unref);
    linker->pointers =
        pool_adopt(memory, g_array_new(false, false, sizeof(Pointer)), (GDestroyNotify)g_array_unref);
    linker->shared = pool_adopt(
        memory, g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        (GDestroyNotify)g_hash_table_unref);
    return linker;
}

Chunk *linker_chunk(Linker *linker, const char *symbol, const void *data, size_t size) {
    Chunk *chunk = g_new0(Chunk, 1);
    chunk->start.chunk = chunk;
    chunk->symbol = symbol;
    chunk->bytes = g_byte_array_set_size(g_byte_array_new(), (guint)size);
    if (size && data)
        memcpy(chunk->bytes->data, data, size);
    else if (size)
        memset(chunk->bytes->data, 0, size);
    g_ptr_array_add(linker->chunks, chunk);
    return chunk;
}

const Label *linker_share(Linker *linker, const char *symbol, const void *data, size_t size) {
    g_autoptr(GBytes) wanted = g_bytes_new_static(data, size);
    Chunk *chunk = g_hash_table_lookup(linker->shared, wanted);
    if (!chunk) {
        chunk = linker_chunk(linker, symbol, data, size);
        g_hash_table_insert(linker->shared, g_bytes_new_static(chunk->bytes->data, size), chunk);
    }
    return &chunk->start;
}

void linker_point(Linker *linker, Chunk *chunk, size_t offset, const Label *target) {
    Pointer pointer = {chunk, offset, target};
    if (target)
        g_array_append_val(linker->pointers, pointer);
}

size_t label_address(const Label *label) {
    return label->chunk->address + label->offset;
}

WorldFar label_far(const Label *label) {
    size_t address = label_address(label);
    return (WorldFar){WORLD_BANK_SIZE + address % WORLD_BANK_SIZE, address / WORLD_BANK_SIZE};
}

size_t linker_data_size(const Linker *linker) {
    size_t size = 0;
    for (guint i = 0; i < linker->chunks->len; i++)
        size += ((const Chunk *)linker->chunks->pdata[i])->bytes->len;
    return size;
}

static int larger_first(const void *left, const void *right) {
    return (int)(*(Chunk *const *)right)->bytes->len - (int)(*(Chunk *const *)left)->bytes->len;
}

/* First fit, largest first; GLib's sort is stable. Gives the number of banks, or 0 if they run out. */
static size_t place_chunks(Linker *linker, size_t engine_size) {
    size_t used[LINKER_MAX_BANKS] = {WORLD_BANK_SIZE, engine_size - WORLD_BANK_SIZE};
    size_t banks = 2;
    g_ptr_array_sort(linker->chunks, larger_first);
    for (guint i = 0; i < linker->chunks->len; i++) {
        Chunk *chunk = linker->chunks->pdata[i];
        size_t bank = 1;
        while (bank < LINKER_MAX_BANKS && used[bank] + MAX(chunk->bytes->len, 1) > WORLD_BANK_SIZE)
            bank++;
        if (bank == LINKER_MAX_BANKS)
            return 0;
        chunk->address = bank * WORLD_BANK_SIZE + used[bank];
        used[bank] += chunk->bytes->len;
        while (banks <= bank)
            banks *= 2;
    }
    return banks;
}

bool linker_pack(Linker *linker, const uint8_t *engine, size_t engine_size, cw_buffer *rom) {
    size_t banks = place_chunks(linker, engine_size);
    if (!banks)
        return false;
    rom->size = banks * WORLD_BANK_SIZE;
    rom->data = memset(g_malloc(rom->size), ERASED, rom->size);
    memcpy(rom->data, engine, engine_size);
    for (guint i = 0; i < linker->chunks->len; i++) {
        const Chunk *chunk = linker->chunks->pdata[i];
        if (chunk->bytes->len)
            memcpy(rom->data + chunk->address, chunk->bytes->data, chunk->bytes->len);
    }
    for (guint i = 0; i < linker->pointers->len; i++) {
        const Pointer *pointer = &g_array_index(linker->pointers, Pointer, i);
        WorldFar far = label_far(pointer->target);
        memcpy(rom->data + pointer->chunk->address + pointer->offset, &far, sizeof far);
    }
    return true;
}

void linker_list_symbols(const Linker *linker, GString *symbols) {
    for (guint i = 0; i < linker->chunks->len; i++) {
        const Chunk *chunk = linker->chunks->pdata[i];
        WorldFar far = label_far(&chunk->start);
        if (chunk->symbol)
            g_string_append_printf(symbols, "%02X:%04X %s\n", far.bank, far.offset, chunk->symbol);
    }
}
