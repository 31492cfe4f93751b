/* Sets of 64-bit hashes. */
#ifndef BASE_KEY_TABLE_H
#define BASE_KEY_TABLE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* It owns its keys, which may be the starts of larger things. */
static inline GHashTable *key_table_new(void) {
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

/* Says whether it is new. */
static inline bool key_table_add(GHashTable *table, uint64_t key) {
    return !g_hash_table_contains(table, &key) && g_hash_table_add(table, g_memdup2(&key, sizeof key));
}

/* The same for a set of `size` bits, in which two keys may share one. */
static inline bool key_bits_add(uint8_t *bits, size_t size, uint64_t key) {
    size_t bit = key % size;
    bool is_new = !(bits[bit / 8] >> bit % 8 & 1);
    bits[bit / 8] |= 1U << bit % 8;
    return is_new;
}

#endif
