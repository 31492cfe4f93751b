/* The proof against brute force, on small games with random scripts. It fails for any false claim.
 *
 *     bench_tangles [GAMES [FIRST_SEED]]
 */
#include "support/paths.h"
#include "support/tangle.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    static const char *const names[] = {"winnable", "goal unreachable", "softlock"};
    int games = argc > 1 ? atoi(argv[1]) : 3000;
    int first = argc > 2 ? atoi(argv[2]) : 1;
    int counts[BRUTE_TOO_BIG + 1] = {0}, unknown[BRUTE_TOO_BIG + 1] = {0}, wrong = 0;
    for (int seed = first; seed < first + games; seed++) {
        TangleResult result = tangle_try(test_memory(), (uint64_t)seed);
        counts[result.truth]++;
        unknown[result.truth] += result.is_unknown;
        wrong += result.problem != NULL;
        if (result.problem)
            printf("seed %d: %s\n", seed, result.problem);
        else if (result.is_unknown)
            printf("seed %d: unknown where brute force finds %s\n", seed, names[result.truth]);
    }
    for (int truth = 0; truth < BRUTE_TOO_BIG; truth++)
        printf("%s: %d games, of which the proof calls %d unknown\n", names[truth], counts[truth],
               unknown[truth]);
    printf("%d games were too big for brute force; %d false claims; %.0f s\n", counts[BRUTE_TOO_BIG], wrong,
           test_cpu_seconds());
    return wrong > 0;
}
