/* Planting faults in generated games, and holding the proof against a brute-force search of each. */
#ifndef SUPPORT_MUTANTS_H
#define SUPPORT_MUTANTS_H

#include "cartwright/generate.h"
#include "proof/proof.h"
#include "support/brute.h"

typedef enum {
    MUTATION_KEY_REMOVED,
    MUTATION_KEY_BEHIND_ITS_GATE,
    MUTATION_ONE_WAY_DOOR,
    MUTATION_KEY_SPENT_TWICE,
    MUTATION_FINAL_PUZZLE,
    MUTATION_WALLED_OFF_EXIT,
    MUTATION_KINDS
} Mutation;

const char *mutation_name(Mutation mutation);

typedef struct {
    bool is_planted;     /* the game has what the mutation needs */
    BruteVerdict truth;  /* a planted change may be harmless */
    const char *problem; /* how the proof differs from that, or NULL */
} MutantResult;

/* `original` is the proof of the seed's game. The mutant is checked whole. Then its side quests, animals and
 * saves are taken out, which makes it small enough for brute force, and it is checked again. */
MutantResult mutant_try(Pool *memory, const cw_generator *generator, uint64_t seed, const Proof *original,
                        Mutation mutation, size_t most_states);

/* How a proof differs from the truth, or NULL. An unknown verdict differs. */
const char *mutant_compare(Pool *memory, const Proof *proof, BruteVerdict truth);

#endif
