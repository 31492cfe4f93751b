/* Seeded games of three small rooms whose scripts are a tangle of all that the proof must reason about:
 * flags, counters, menus, luck, pushes, the scene stack, saves, buttons, timers and wanderers. They are small
 * enough for brute force, and are winnable, unwinnable or softlocked by chance. */
#ifndef SUPPORT_TANGLE_H
#define SUPPORT_TANGLE_H

#include "support/mutants.h"

/* It names its ending. */
GbsProject *tangle_game(uint64_t seed);

typedef struct {
    BruteVerdict truth;
    bool is_unknown;     /* to the exact or the loose search */
    const char *problem; /* a claim of the proof's that brute force denies, or NULL */
} TangleResult;

TangleResult tangle_try(Pool *memory, uint64_t seed);

#endif
