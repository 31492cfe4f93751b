/* Changes to a blueprint, picked at random. They are the studio's edits, and keep what the user's settings
 * fix. */
#ifndef SEARCH_MUTATE_H
#define SEARCH_MUTATE_H

#include "generate/generator.h"

enum { MOST_MUTATIONS = 16 };

/* Its index, or NONE. `name` may be NULL. */
int mutation_named(const char *name);

/* The user's generator, with the settings that mutations have given this blueprint. It borrows from `base`.
 */
const cw_generator *mutation_generator(Pool *memory, const cw_generator *base, const Blueprint *blueprint);

/* Makes one kind of change a few times, and perhaps another kind once. `weights`, by mutation, say how likely
 * each is, and are used up. The result lasts as long as `memory`, and `name` gets the first kind's. */
const Blueprint *mutate(Pool *memory, const cw_generator *base, const Blueprint *parent, int *weights,
                        Rng *random, const char **name, cw_error *error);

/* Seeds that are short enough to type. */
static inline uint64_t mutation_new_seed(Rng *random) {
    return 1 + rng_below(random, 999999999);
}

/* How many scenes the settings allow on the map. */
void mutation_bound_rooms(const cw_settings *fixed, int *fewest, int *most);

#endif
