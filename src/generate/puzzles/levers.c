#include "generate/puzzles/levers.h"

static unsigned flipped_by(unsigned pulled, unsigned all) {
    return (pulled ^ pulled << 1 ^ pulled >> 1) & all;
}

LeverPuzzle levers_make(rng *random, int count) {
    unsigned all = (1U << count) - 1;
    for (;;) {
        unsigned pulled = rng_below(random, all + 1), flipped = flipped_by(pulled, all);
        for (unsigned other = 0; other <= all; other++)
            if (flipped_by(other, all) == flipped && __builtin_popcount(other) < __builtin_popcount(pulled))
                pulled = other;
        if (__builtin_popcount(pulled) >= 2)
            return (LeverPuzzle){count, all ^ flipped, pulled};
    }
}
