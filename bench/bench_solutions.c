/* Default games on emulators that we did not write: the solution must win on Gambatte and on mGBA, in
 * monochrome and colour by turns, and a second run must give the same bytes. Usage: bench_solutions [SEEDS]
 */
#include "base/files.h"
#include "generate/generator.h"
#include "support/game_audit.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SEEDS = 50 };

static bool passes(const cw_generator *generator, uint64_t seed, JudgeKind kind, cw_error *error) {
    g_autoptr(cw_game) game = cw_generate(generator, seed, error),
                       again = cw_generate(generator, seed, error);
    if (!game || !audit_proof(game, error) || !audit_proof(again, error))
        return false;
    g_autoptr(cw_files) files = cw_game_files(game, CW_GAME_EVERYTHING, error),
                        files_again = cw_game_files(again, CW_GAME_EVERYTHING, error);
    return files && audit_same_files(files, files_again, error) &&
           audit_judged_win(game, kind, (seed + kind) % 2 ? JUDGE_COLOUR : JUDGE_MONOCHROME, error);
}

static bool judge_seeds(JudgeKind kind, int seeds) {
    g_autoptr(cw_generator) generator = cw_generator_new(NULL, NULL);
    int won = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        cw_error error;
        if (passes(generator, (uint64_t)seed, kind, &error))
            won++;
        else
            printf("seed %d: %s\n", seed, error.message);
    }
    printf("%s: %d of %d solutions win, and their games give the same bytes twice\n", judge_name(kind), won,
           seeds);
    return won == seeds;
}

/* A judge keeps its state in globals, so each gets a process. */
int main(int argc, char **argv) {
    int seeds = argc > 1 ? atoi(argv[1]) : SEEDS, status = 0;
    pid_t child = fork();
    if (child < 0)
        return 2;
    bool won = judge_seeds(child ? JUDGE_GAMBATTE : JUDGE_MGBA, seeds);
    if (child)
        waitpid(child, &status, 0);
    return !won || status != 0;
}
