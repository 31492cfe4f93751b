/* The proof against random play, on small random games in which much moves. It fails for any false claim.
 *
 *     bench_monkey [GAMES [FIRST_SEED]]
 */
#include "support/monkey_judge.h"
#include "support/paths.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int games = argc > 1 ? atoi(argv[1]) : 10000;
    int first = argc > 2 ? atoi(argv[2]) : 1;
    int counts[PROOF_UNKNOWN + 1] = {0}, wins[PROOF_UNKNOWN + 1] = {0}, races = 0, undecided = 0, wrong = 0;
    uint64_t ticks = 0, states = 0;
    for (int seed = first; seed < first + games; seed++) {
        MonkeyJudgement result = monkey_judge_lively_game(test_memory(), (uint64_t)seed);
        counts[result.verdict]++;
        wins[result.verdict] += result.wins;
        races += result.loses_race;
        undecided += result.gives_up;
        wrong += result.problem != NULL;
        ticks += result.ticks;
        states += (uint64_t)result.states_located;
        if (result.problem)
            printf("seed %d: %s\n", seed, result.problem);
        fflush(stdout);
    }
    for (ProofVerdict verdict = 0; verdict <= PROOF_UNKNOWN; verdict++)
        printf("%s: %d games, of which random play wins %d\n", proof_verdict_name(verdict), counts[verdict],
               wins[verdict]);
    printf("%" PRIu64 " ticks played; %" PRIu64 " of their states found among the search's\n", ticks, states);
    printf("%d proved games can be lost to a timer, and in %d random play gives up\n", races, undecided);
    printf("%d false claims; %.0f s\n", wrong, test_cpu_seconds());
    return wrong > 0;
}
