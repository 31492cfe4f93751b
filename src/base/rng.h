/* Named random streams (SplitMix64). A stream depends only on its seed and its name, so drawing more from one
 * never changes another. Freestanding.
 *
 * C does not fix the order in which arguments or operands are evaluated: draw once a statement. */
#ifndef BASE_RNG_H
#define BASE_RNG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Rng;

Rng rng_stream(uint64_t seed, const char *name);
/* A stream for the index'th item of a kind. `parent` does not advance. */
Rng rng_fork(const Rng *parent, const char *name, uint64_t index);

static inline uint64_t rng_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

static inline uint64_t rng_next(Rng *stream) {
    stream->state += 0x9E3779B97F4A7C15U;
    return rng_mix(stream->state);
}

/* 0 to bound - 1; 0 when bound is 0. */
static inline uint32_t rng_below(Rng *stream, uint32_t bound) {
    return (uint32_t)(((rng_next(stream) >> 32) * bound) >> 32);
}

/* Both ends included. */
static inline int rng_between(Rng *stream, int low, int high) {
    return low + (int)rng_below(stream, (uint32_t)(high - low) + 1);
}

static inline bool rng_percent(Rng *stream, int percent) {
    return (int)rng_below(stream, 100) < percent;
}

/* From 0 up to, but not including, 1. */
static inline double rng_unit(Rng *stream) {
    return (double)(rng_next(stream) >> 11) * 0x1p-53;
}

/* An index, in proportion to its weight; -1 when all weights are 0. */
int rng_weighted(Rng *stream, const int *weights, int count);
void rng_shuffle(Rng *stream, void *items, size_t count, size_t size);

#endif
