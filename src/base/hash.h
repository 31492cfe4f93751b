/* 64-bit keys. Two things with one key are taken to be the same thing. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/rng.h"

#include <string.h>

static inline uint64_t hash_pair(uint64_t first, uint64_t second) {
    return rng_mix(first * 0x9E3779B97F4A7C15U + second + 1);
}

static inline uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        if (size - at >= sizeof word)
            memcpy(&word, bytes + at, sizeof word);
        else
            memcpy(&word, bytes + at, size - at);
        hash = hash_pair(hash, word);
    }
    return hash;
}

#endif
