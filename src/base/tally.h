/* Counts by 64-bit key. Such a key does not fit in a pointer on a 32-bit machine, so it is stored whole. */
#ifndef BASE_TALLY_H
#define BASE_TALLY_H

#include "base/pool.h"

#include <stdint.h>

typedef struct Tally Tally;

/* It lasts as long as the pool. */
Tally *tally_new(Pool *memory);
/* 0 for a key that was never added to. */
int tally_count(const Tally *tally, uint64_t key);
/* Gives the new count. */
int tally_add(Tally *tally, uint64_t key, int amount);

#endif
