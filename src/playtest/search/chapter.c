#include "playtest/search/chapter.h"

#include "base/hash.h"

/* Shares of the picks, for a queue with a frontier and for one that has only retries left. */
static const int FRONTIER_SHARES[CELL_KINDS] = {48, 24, 2};
static const int RETRY_SHARES[CELL_KINDS] = {3, 2, 1};

Chapter *chapter_new(uint64_t key, uint32_t score) {
    Chapter *chapter = g_new0(Chapter, 1);
    chapter->key = key;
    chapter->score = score;
    chapter->cells = g_ptr_array_new();
    chapter->by_key = g_hash_table_new(g_int64_hash, g_int64_equal);
    return chapter;
}

void chapter_clear(Chapter *chapter) {
    for (Queue *queue = chapter->queues; queue < chapter->queues + CELL_KINDS; queue++) {
        for (int level = 0; level < QUEUE_LEVELS; level++)
            g_clear_pointer(&queue->levels[level], g_ptr_array_unref);
        queue->filled = 0;
    }
    g_hash_table_remove_all(chapter->by_key);
    g_ptr_array_unref(chapter->cells);
    chapter->cells = g_ptr_array_new();
    chapter->breadth = 0;
}

void chapter_free(Chapter *chapter) {
    chapter_clear(chapter);
    g_ptr_array_unref(chapter->cells);
    g_hash_table_unref(chapter->by_key);
    g_free(chapter);
}

static Cell *cell_with(const Chapter *chapter, uint64_t key) {
    return chapter ? g_hash_table_lookup(chapter->by_key, &key) : NULL;
}

Cell *chapter_find(const Chapter *chapter, const Bearings *at, CellKind *kind, uint64_t *key) {
    *kind = CELL_PLACE;
    *key = at->place;
    Cell *holder = cell_with(chapter, *key);
    if (holder && holder->at.local != at->local && holder->at.detail != at->detail) {
        *kind = CELL_LOCAL;
        *key = hash_pair(at->place, at->local);
        holder = cell_with(chapter, *key);
    }
    if (holder && holder->at.detail != at->detail) {
        *kind = CELL_REMOTE;
        *key = hash_pair(at->district, at->detail);
        holder = cell_with(chapter, *key);
    }
    return holder;
}

bool chapter_covers(const Chapter *chapter, uint64_t place, uint64_t local, CellKind kind) {
    const Cell *holder = cell_with(chapter, place);
    return holder &&
           (kind == CELL_PLACE || holder->at.local == local || cell_with(chapter, hash_pair(place, local)));
}

void chapter_add(Chapter *chapter, Cell *cell) {
    g_ptr_array_add(chapter->cells, cell);
    g_hash_table_add(chapter->by_key, cell);
    chapter->breadth += cell->kind != CELL_REMOTE;
}

void chapter_enqueue(Chapter *chapter, Cell *cell, int level) {
    Queue *queue = &chapter->queues[cell->kind];
    if (!queue->levels[level])
        queue->levels[level] = g_ptr_array_new();
    g_ptr_array_add(queue->levels[level], cell);
    queue->filled |= UINT64_C(1) << level;
}

bool chapter_has_frontier(const Chapter *chapter, CellKind kind) {
    return chapter->queues[kind].filled & ((UINT64_C(1) << FRONTIER_LEVELS) - 1);
}

Cell *chapter_dequeue(Chapter *chapter, Rng *random, int *level) {
    int shares[CELL_KINDS] = {0};
    for (CellKind kind = 0; kind < CELL_KINDS; kind++)
        if (chapter->queues[kind].filled)
            shares[kind] = chapter_has_frontier(chapter, kind) ? FRONTIER_SHARES[kind] : RETRY_SHARES[kind];
    Queue *queue = &chapter->queues[rng_weighted(random, shares, CELL_KINDS)];
    *level = __builtin_ctzll(queue->filled);
    GPtrArray *cells = queue->levels[*level];
    if (cells->len == 1)
        queue->filled &= queue->filled - 1;
    return g_ptr_array_steal_index_fast(cells, rng_below(random, cells->len));
}
