/* The mutation test: plants faults in generated games until brute force has confirmed enough of them, and
 * fails unless the proof agrees with it on every mutant, harmless ones included.
 *
 *     bench_mutants [FAULTS [FIRST_SEED [SIZE]]]
 */
#include "support/mutants.h"
#include "support/paths.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_BRUTE_STATES = 1500000 };

typedef struct {
    int truths[BRUTE_TOO_BIG + 1];
    int wrong;
} Tally;

/* Returns how many faults brute force confirmed. */
static int try_seed(const cw_generator *generator, uint64_t seed, Tally *tallies) {
    g_autoptr(Pool) memory = pool_new();
    cw_game *game = pool_adopt(memory, cw_generate(generator, seed, NULL), (GDestroyNotify)cw_game_free);
    g_autoptr(Proof) original =
        proof_run(cw_game_project(game), &(ProofOptions){.game = cw_game_rom(game)}, NULL);
    int faults = 0;
    for (Mutation mutation = 0; mutation < MUTATION_KINDS; mutation++) {
        MutantResult result = mutant_try(memory, generator, seed, original, mutation, MOST_BRUTE_STATES);
        tallies[mutation].truths[result.truth] += result.is_planted;
        tallies[mutation].wrong += result.problem != NULL;
        faults += result.truth == BRUTE_GOAL_UNREACHABLE || result.truth == BRUTE_SOFTLOCK;
        if (result.problem)
            printf("seed %" G_GUINT64_FORMAT ", %s: %s\n", seed, mutation_name(mutation), result.problem);
    }
    return faults;
}

int main(int argc, char **argv) {
    int wanted = argc > 1 ? atoi(argv[1]) : 200;
    uint64_t first = argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : 1;
    cw_error error;
    cw_settings *settings = pool_adopt(test_memory(), cw_settings_new(), (GDestroyNotify)cw_settings_free);
    cw_settings_set(settings, "puzzles", "none", NULL); /* they are too much for brute force */
    cw_generator *generator =
        cw_settings_set(settings, argc > 3 ? "size" : "scenes", argc > 3 ? argv[3] : "12", &error)
            ? cw_generator_new(settings, &error)
            : NULL;
    if (!pool_adopt(test_memory(), generator, (GDestroyNotify)cw_generator_free)) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    Tally tallies[MUTATION_KINDS] = {0};
    uint64_t seed = first;
    int faults = 0;
    while (faults < wanted && seed < first + (uint64_t)wanted)
        faults += try_seed(generator, seed++, tallies);

    int wrong = 0;
    printf("%-28s %16s %9s %9s %8s %14s\n", "By brute force:", "goal unreachable", "softlock", "harmless",
           "too big", "proof differs");
    for (Mutation mutation = 0; mutation < MUTATION_KINDS; mutation++) {
        const int *truths = tallies[mutation].truths;
        printf("%-28s %16d %9d %9d %8d %14d\n", mutation_name(mutation), truths[BRUTE_GOAL_UNREACHABLE],
               truths[BRUTE_SOFTLOCK], truths[BRUTE_WINNABLE], truths[BRUTE_TOO_BIG],
               tallies[mutation].wrong);
        wrong += tallies[mutation].wrong;
    }
    printf("%d faults in %d games; the proof differs on %d mutants; %.0f s\n", faults, (int)(seed - first),
           wrong, test_cpu_seconds());
    return wrong || faults < wanted;
}
