#include "base/tally.h"

#include "base/rng.h"

typedef struct {
    uint64_t key;
    int count;
} Entry;

struct Tally {
    Pool *memory;
    GHashTable *entries;
};

static guint hash_key(const void *key) {
    return (guint)rng_mix(*(const uint64_t *)key);
}

Tally *tally_new(Pool *memory) {
    Tally *tally = pool_one(memory, Tally);
    tally->memory = memory;
    tally->entries =
        pool_adopt(memory, g_hash_table_new(hash_key, g_int64_equal), (GDestroyNotify)g_hash_table_unref);
    return tally;
}

int tally_count(const Tally *tally, uint64_t key) {
    const Entry *entry = g_hash_table_lookup(tally->entries, &key);
    return entry ? entry->count : 0;
}

int tally_add(Tally *tally, uint64_t key, int amount) {
    Entry *entry = g_hash_table_lookup(tally->entries, &key);
    if (!entry) {
        entry = pool_one(tally->memory, Entry);
        entry->key = key;
        g_hash_table_add(tally->entries, entry);
    }
    return entry->count += amount;
}
