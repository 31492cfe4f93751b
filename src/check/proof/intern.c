#include "check/proof/intern.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const void *bytes; /* just behind the entry, once it is stored */
    size_t size;
    uint32_t hash, number;
} Entry;

struct Interner {
    pool *memory;
    GHashTable *index;
    GPtrArray *entries;
};

/* Eight bytes at a time, where the hash of a GBytes takes one. */
static uint32_t hash_bytes(const uint8_t *bytes, size_t size) {
    const uint64_t odd = 0x9E3779B97F4A7C15U;
    uint64_t hash = size;
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), bytes += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes, sizeof word);
        hash = ((hash << 29 | hash >> 35) ^ word) * odd;
    }
    for (size_t i = 0; i < size; i++)
        hash = ((hash << 29 | hash >> 35) ^ bytes[i]) * odd;
    return (uint32_t)(hash >> 32);
}

static guint entry_hash(gconstpointer entry) {
    return ((const Entry *)entry)->hash;
}

static gboolean entries_equal(gconstpointer left, gconstpointer right) {
    const Entry *first = left;
    const Entry *second = right;
    return first->size == second->size &&
           (first->size == 0 || memcmp(first->bytes, second->bytes, first->size) == 0);
}

Interner *interner_new(pool *memory) {
    Interner *interner = pool_one(memory, Interner);
    interner->memory = memory;
    interner->index =
        pool_adopt(memory, g_hash_table_new(entry_hash, entries_equal), (GDestroyNotify)g_hash_table_unref);
    interner->entries = pool_adopt(memory, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    return interner;
}

uint32_t intern(Interner *interner, const void *bytes, size_t size) {
    Entry wanted = {bytes, size, hash_bytes(bytes, size), interner->entries->len};
    const Entry *found = g_hash_table_lookup(interner->index, &wanted);
    if (found)
        return found->number;
    Entry *entry = pool_alloc(interner->memory, 1, sizeof *entry + size);
    *entry = wanted;
    entry->bytes = entry + 1;
    if (size > 0)
        memcpy(entry + 1, bytes, size);
    g_hash_table_add(interner->index, entry);
    g_ptr_array_add(interner->entries, entry);
    return entry->number;
}

uint32_t interner_count(const Interner *interner) {
    return interner->entries->len;
}

const void *interned(const Interner *interner, uint32_t number) {
    return ((const Entry *)interner->entries->pdata[number])->bytes;
}

size_t interned_size(const Interner *interner, uint32_t number) {
    return ((const Entry *)interner->entries->pdata[number])->size;
}
