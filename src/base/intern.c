/* An open table that holds the hashes, so a look-up touches only the string that it finds. */
#include "base/intern.h"

#include <glib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

typedef struct {
    size_t size;
    uint8_t bytes[];
} Entry;

typedef struct {
    uint32_t hash, ordinal; /* the number plus 1, or 0 in a free slot */
} Slot;

struct Interner {
    Pool *memory;
    Slot *slots;
    Entry **entries;
    uint32_t count, capacity; /* of `slots`, a power of two; `entries` has room for half as many */
};

static uint32_t hash_bytes(const uint8_t *bytes, size_t size) {
    const uint64_t odd = 0x9E3779B97F4A7C15U;
    uint64_t hash = size;
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), bytes += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes, sizeof word);
        hash = ((hash << 29 | hash >> 35) ^ word) * odd;
    }
    uint64_t rest = 0;
    for (size_t i = 0; i < size; i++)
        rest = rest << 8 | bytes[i];
    return (uint32_t)((((hash << 29 | hash >> 35) ^ rest) * odd) >> 32);
}

static void resize(Interner *interner, uint32_t capacity) {
    Slot *slots = g_new0(Slot, capacity);
    for (uint32_t i = 0; i < interner->capacity; i++) {
        Slot slot = interner->slots[i];
        uint32_t at = slot.hash & (capacity - 1);
        while (slot.ordinal && slots[at].ordinal)
            at = (at + 1) & (capacity - 1);
        if (slot.ordinal)
            slots[at] = slot;
    }
    g_free(interner->slots);
    interner->slots = slots;
    interner->entries = g_renew(Entry *, interner->entries, capacity / 2);
    interner->capacity = capacity;
}

static void interner_free(gpointer data) {
    Interner *interner = data;
    g_free(interner->slots);
    g_free(interner->entries);
    g_free(interner);
}

Interner *interner_new(Pool *memory) {
    Interner *interner = g_new0(Interner, 1);
    interner->memory = memory;
    resize(interner, FIRST_CAPACITY);
    return pool_adopt(memory, interner, interner_free);
}

uint32_t intern(Interner *interner, const void *bytes, size_t size) {
    if (interner->count == interner->capacity / 2)
        resize(interner, 2 * interner->capacity);
    uint32_t hash = hash_bytes(bytes, size);
    uint32_t at = hash & (interner->capacity - 1);
    for (; interner->slots[at].ordinal; at = (at + 1) & (interner->capacity - 1)) {
        Slot slot = interner->slots[at];
        const Entry *entry = slot.hash == hash ? interner->entries[slot.ordinal - 1] : NULL;
        if (entry && entry->size == size && (size == 0 || memcmp(entry->bytes, bytes, size) == 0))
            return slot.ordinal - 1;
    }
    Entry *entry = pool_alloc(interner->memory, 1, sizeof *entry + size);
    entry->size = size;
    if (size > 0)
        memcpy(entry->bytes, bytes, size);
    interner->entries[interner->count++] = entry;
    interner->slots[at] = (Slot){hash, interner->count};
    return interner->count - 1;
}

uint32_t interner_count(const Interner *interner) {
    return interner->count;
}

const void *interned(const Interner *interner, uint32_t number) {
    return interner->entries[number]->bytes;
}

size_t interned_size(const Interner *interner, uint32_t number) {
    return interner->entries[number]->size;
}
