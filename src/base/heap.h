/* A priority queue. GLib's GSequence allocates for each member, and is ten times slower at this. */
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

#include <glib.h>
#include <stdint.h>

typedef struct Heap Heap;

Heap *heap_new(void);
void heap_free(Heap *heap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Heap, heap_free)

void heap_add(Heap *heap, uint64_t rank, void *item);
/* An item of the lowest rank, or NULL if there is none. */
void *heap_take(Heap *heap, uint64_t *rank);

#endif
