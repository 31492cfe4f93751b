#include "base/heap.h"

typedef struct {
    uint64_t rank;
    void *item;
} Entry;

struct Heap {
    Entry *entries;
    size_t count, capacity;
};

Heap *heap_new(void) {
    return g_new0(Heap, 1);
}

void heap_free(Heap *heap) {
    g_free(heap->entries);
    g_free(heap);
}

void heap_add(Heap *heap, uint64_t rank, void *item) {
    if (heap->count == heap->capacity) {
        heap->capacity = 2 * heap->capacity + 8;
        heap->entries = g_renew(Entry, heap->entries, heap->capacity);
    }
    size_t hole = heap->count++;
    for (; hole > 0 && heap->entries[(hole - 1) / 2].rank > rank; hole = (hole - 1) / 2)
        heap->entries[hole] = heap->entries[(hole - 1) / 2];
    heap->entries[hole] = (Entry){rank, item};
}

void *heap_take(Heap *heap, uint64_t *rank) {
    if (!heap->count)
        return NULL;
    Entry *entries = heap->entries;
    Entry lowest = entries[0];
    Entry last = entries[--heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < heap->count && entries[child + 1].rank < entries[child].rank;
        if (entries[child].rank >= last.rank)
            break;
        entries[hole] = entries[child];
    }
    entries[hole] = last;
    *rank = lowest.rank;
    return lowest.item;
}
