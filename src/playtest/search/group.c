#include "playtest/search/group.h"

#include "base/hash.h"

/* Shares of the picks, for a queue with a frontier and for one that has only retries left. */
static const int FRONTIER_SHARES[CELL_KINDS] = {48, 24, 2};
static const int RETRY_SHARES[CELL_KINDS] = {3, 2, 1};

ProgressGroup *group_new(uint64_t key, uint32_t score) {
    ProgressGroup *group = g_new0(ProgressGroup, 1);
    group->key = key;
    group->score = score;
    group->cells = g_ptr_array_new();
    group->by_key = g_hash_table_new(g_int64_hash, g_int64_equal);
    return group;
}

void group_clear(ProgressGroup *group) {
    if (group->agenda)
        group->free_agenda(g_steal_pointer(&group->agenda));
    for (Queue *queue = group->queues; queue < group->queues + CELL_KINDS; queue++) {
        for (int level = 0; level < QUEUE_LEVELS; level++)
            g_clear_pointer(&queue->levels[level], g_ptr_array_unref);
        queue->filled = 0;
    }
    g_hash_table_remove_all(group->by_key);
    g_ptr_array_unref(group->cells);
    group->cells = g_ptr_array_new();
    group->breadth = 0;
}

void group_free(ProgressGroup *group) {
    group_clear(group);
    g_ptr_array_unref(group->cells);
    g_hash_table_unref(group->by_key);
    g_free(group);
}

static Cell *cell_with(const ProgressGroup *group, uint64_t key) {
    return group ? g_hash_table_lookup(group->by_key, &key) : NULL;
}

Cell *group_find(const ProgressGroup *group, const CellFeatures *at, CellKind *kind, uint64_t *key) {
    *kind = CELL_PLACE;
    *key = at->place;
    Cell *holder = cell_with(group, *key);
    if (holder && holder->at.local != at->local && holder->at.detail != at->detail) {
        *kind = CELL_LOCAL;
        *key = hash_pair(at->place, at->local);
        holder = cell_with(group, *key);
    }
    if (holder && holder->at.detail != at->detail) {
        *kind = CELL_REMOTE;
        *key = hash_pair(at->block, at->detail);
        holder = cell_with(group, *key);
    }
    return holder;
}

bool group_covers(const ProgressGroup *group, uint64_t place, uint64_t local, CellKind kind) {
    const Cell *holder = cell_with(group, place);
    return holder &&
           (kind == CELL_PLACE || holder->at.local == local || cell_with(group, hash_pair(place, local)));
}

void group_add(ProgressGroup *group, Cell *cell) {
    g_ptr_array_add(group->cells, cell);
    g_hash_table_add(group->by_key, cell);
    group->breadth += cell->kind != CELL_REMOTE;
}

void group_enqueue(ProgressGroup *group, Cell *cell, int level) {
    Queue *queue = &group->queues[cell->kind];
    if (!queue->levels[level])
        queue->levels[level] = g_ptr_array_new();
    g_ptr_array_add(queue->levels[level], cell);
    queue->filled |= UINT64_C(1) << level;
}

bool group_has_frontier(const ProgressGroup *group, CellKind kind) {
    return group->queues[kind].filled & ((UINT64_C(1) << FRONTIER_LEVELS) - 1);
}

Cell *group_dequeue(ProgressGroup *group, Rng *random, int *level) {
    int shares[CELL_KINDS] = {0};
    for (CellKind kind = 0; kind < CELL_KINDS; kind++)
        if (group->queues[kind].filled)
            shares[kind] = group_has_frontier(group, kind) ? FRONTIER_SHARES[kind] : RETRY_SHARES[kind];
    Queue *queue = &group->queues[rng_weighted(random, shares, CELL_KINDS)];
    *level = __builtin_ctzll(queue->filled);
    GPtrArray *cells = queue->levels[*level];
    if (cells->len == 1)
        queue->filled &= queue->filled - 1;
    return g_ptr_array_steal_index_fast(cells, rng_below(random, cells->len));
}
