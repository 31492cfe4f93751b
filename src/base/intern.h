/* Numbers byte strings in the order that they are first seen, from 0, so that the search can hold
 * and compare states as integers. A stored string never moves, and is aligned for any field of up
 * to 8 bytes. */
#ifndef BASE_INTERN_H
#define BASE_INTERN_H

#include "base/pool.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Interner Interner;

/* Freed with `memory`, which holds the strings. */
Interner *interner_new(Pool *memory);

/* The string's number. It is new if that equals interner_count from before the call. */
uint32_t intern(Interner *interner, const void *bytes, size_t size);

uint32_t interner_count(const Interner *interner);
const void *interned(const Interner *interner, uint32_t number);
size_t interned_size(const Interner *interner, uint32_t number);

#endif
