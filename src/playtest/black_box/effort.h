/* What each kind of move has cost and found, over all groups, and so how reluctant the search is to try more.
 */
#ifndef PLAYTEST_BLACK_BOX_EFFORT_H
#define PLAYTEST_BLACK_BOX_EFFORT_H

#include "playtest/black_box/experiment.h"

/* How a cell differs from the earlier ones at its place. */
typedef enum {
    NOVELTY_MAJOR,
    NOVELTY_MINOR,   /* only in minor bytes, of which one has a new value */
    NOVELTY_MIXTURE, /* only in how the values of minor bytes are combined */
    NOVELTY_KINDS
} NoveltyKind;

typedef struct {
    uint8_t kind;
    uint8_t commonness;  /* the logarithm of how many cells have had its rarest major value */
    uint16_t minor_byte; /* the most promising of those with a new value */
} Novelty;

/* Of one kind of move, in one mode, from cells of one kind of novelty. */
typedef struct {
    uint64_t frames;
    uint32_t tries;
    uint32_t finds; /* surprises, and changes of a major byte that no move had made before */
} Effort;

typedef struct {
    GArray *moves; /* of Effort */
    struct {
        uint32_t cells;     /* that were minor, and had a new value in it */
        uint32_t surprises; /* moves from those that read it, and ended where they never had before */
    } bytes[TRACE_BYTES];
} Efforts;

Effort *effort_of(Efforts *efforts, const Mode *mode, TryKind kind, NoveltyKind novelty);

/* Reluctance is a logarithm of cost. */
int effort_byte_reluctance(const Efforts *efforts, unsigned byte);
int effort_reluctance(Efforts *efforts, const Mode *mode, TryKind kind, Novelty novelty);

/* Twice the logarithm, rounded down. */
static inline int half_doublings(uint64_t number) {
    int bits = 63 - __builtin_clzll(number | 1);
    return 2 * bits + (bits && number >> (bits - 1) & 1);
}

#endif
