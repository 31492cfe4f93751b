/* A set of bytes of work RAM, by their numbers in a trace. */
#ifndef PLAYTEST_BLACK_BOX_BYTE_SET_H
#define PLAYTEST_BLACK_BOX_BYTE_SET_H

#include "emu/trace.h"

enum { BYTE_SET_WORDS = TRACE_BYTES / 64 };

typedef struct {
    uint64_t words[BYTE_SET_WORDS];
} ByteSet;

static inline bool byte_set_has(const ByteSet *set, unsigned byte) {
    return set->words[byte / 64] >> byte % 64 & 1;
}

/* Says whether it is new. */
static inline bool byte_set_add(ByteSet *set, unsigned byte) {
    bool is_new = !byte_set_has(set, byte);
    set->words[byte / 64] |= UINT64_C(1) << byte % 64;
    return is_new;
}

/* The first member from `byte` on, or TRACE_BYTES. */
static inline unsigned byte_set_next(const ByteSet *set, unsigned byte) {
    for (; byte < TRACE_BYTES; byte = (byte / 64 + 1) * 64)
        if (set->words[byte / 64] >> byte % 64)
            return byte + (unsigned)__builtin_ctzll(set->words[byte / 64] >> byte % 64);
    return TRACE_BYTES;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares the name.
#define EACH_BYTE(byte, set)                                                                                 \
    for (unsigned byte = 0; ((byte) = byte_set_next(set, byte)) < TRACE_BYTES; (byte)++)
// NOLINTEND(bugprone-macro-parentheses)

static inline const uint8_t *work_ram(const cw_emu *emu) {
    size_t size = 0;
    return cw_emu_memory(emu, CW_MEMORY_WORK, &size);
}

#endif
