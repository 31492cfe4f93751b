#include "base/rng.h"

Rng rng_stream(uint64_t seed, const char *name) {
    Rng stream = {seed};
    stream.state = rng_next(&stream);
    for (; *name; name++)
        stream.state = rng_mix(stream.state ^ (uint8_t)*name);
    return stream;
}

Rng rng_fork(const Rng *parent, const char *name, uint64_t index) {
    return rng_stream(rng_stream(parent->state, name).state + index, "");
}

int rng_weighted(Rng *stream, const int *weights, int count) {
    uint32_t total = 0;
    for (int i = 0; i < count; i++)
        total += (uint32_t)weights[i];
    uint32_t ticket = rng_below(stream, total);
    for (int i = 0; i < count; i++) {
        if (ticket < (uint32_t)weights[i])
            return i;
        ticket -= (uint32_t)weights[i];
    }
    return -1;
}

void rng_shuffle(Rng *stream, void *items, size_t count, size_t size) {
    for (; count > 1; count--) {
        uint8_t *last = (uint8_t *)items + (count - 1) * size;
        uint8_t *other = (uint8_t *)items + rng_below(stream, (uint32_t)count) * size;
        for (size_t i = 0; i < size; i++) {
            uint8_t kept = last[i];
            last[i] = other[i];
            other[i] = kept;
        }
    }
}
