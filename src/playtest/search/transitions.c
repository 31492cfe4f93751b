#include "playtest/search/transitions.h"

#include "base/key_table.h"

enum { ENTRY_OVERHEAD = 48 }; /* the allocator's and the table's */

TransitionTable *transitions_new(void) {
    return key_table_new();
}

const Transitions *transitions_find(TransitionTable *transitions, uint64_t key) {
    return g_hash_table_lookup(transitions, &key);
}

Transitions *transitions_from(TransitionTable *transitions, uint64_t key) {
    Transitions *known = g_hash_table_lookup(transitions, &key);
    if (!known) {
        known = g_new0(Transitions, 1);
        known->key = key;
        g_hash_table_add(transitions, known);
    }
    return known;
}

size_t transitions_bytes(TransitionTable *transitions) {
    return g_hash_table_size(transitions) * (sizeof(Transitions) + ENTRY_OVERHEAD);
}
