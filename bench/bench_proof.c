/* The CPU time and size of whole proofs, with the route confirmed on the ROM: other people's projects, and
 * then generated games of each size, or of one setting.
 *
 *     bench_proof [SEEDS [SETTING VALUE]]
 */
#include "cartwright/generate.h"
#include "proof/proof.h"
#include "support/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

typedef struct {
    GArray *seconds;
    int verdicts[PROOF_UNKNOWN + 1];
    size_t places, bdd_nodes; /* the most */
} Tally;

static Tally new_tally(void) {
    return (Tally){.seconds = pool_adopt(test_memory(), g_array_new(FALSE, FALSE, sizeof(double)),
                                         (GDestroyNotify)g_array_unref)};
}

static void time_proof(Tally *tally, const GbsProject *project, ProofOptions options) {
    double start = test_cpu_seconds();
    g_autoptr(Proof) proof = proof_run(project, &options, NULL);
    double seconds = test_cpu_seconds() - start;
    g_array_append_val(tally->seconds, seconds);
    tally->verdicts[proof->verdict]++;
    tally->places = MAX(tally->places, proof->places);
    tally->bdd_nodes = MAX(tally->bdd_nodes, proof->bdd_nodes);
}

static gint by_value(gconstpointer left, gconstpointer right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static void print_tally(const char *name, const Tally *tally) {
    GArray *seconds = tally->seconds;
    g_array_sort(seconds, by_value);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%-22s %6d %7d %7d %8.3f %8.3f %7zu %9zu %7ld\n", name, tally->verdicts[PROOF_PROVED],
           tally->verdicts[PROOF_REFUTED], tally->verdicts[PROOF_UNKNOWN],
           g_array_index(seconds, double, seconds->len / 2), g_array_index(seconds, double, seconds->len - 1),
           tally->places, tally->bdd_nodes, usage.ru_maxrss / 1024);
    fflush(stdout);
}

/* The time includes compiling. */
static void time_shared(const char *path, const char *goal) {
    g_autoptr(GbsProject) project =
        test_shared_path(path) ? cw_project_open(test_shared_path(path), NULL) : NULL;
    if (!project) {
        printf("%-22s is absent\n", path);
        return;
    }
    Tally tally = new_tally();
    time_proof(&tally, project, (ProofOptions){.goal = goal ? gbs_resolve_scene(project, goal, NULL) : NULL});
    print_tally(path, &tally);
}

static bool time_generated(int seeds, const char *setting, const char *value) {
    cw_error error;
    g_autoptr(Pool) memory = pool_new();
    cw_settings *settings = pool_adopt(memory, cw_settings_new(), (GDestroyNotify)cw_settings_free);
    cw_generator *generator =
        cw_settings_set(settings, setting, value, &error) ? cw_generator_new(settings, &error) : NULL;
    pool_adopt(memory, generator, (GDestroyNotify)cw_generator_free);
    Tally tally = new_tally();
    for (int seed = 1; seed <= seeds; seed++) {
        cw_game *game = generator ? cw_generate(generator, (uint64_t)seed, &error) : NULL;
        if (!game) {
            fprintf(stderr, "%s\n", error.message);
            return false;
        }
        time_proof(&tally, cw_game_project(game), (ProofOptions){.game = cw_game_rom(game)});
        cw_game_free(game);
    }
    print_tally(pool_printf(memory, "--%s %s", setting, value), &tally);
    return tally.verdicts[PROOF_PROVED] == seeds;
}

int main(int argc, char **argv) {
    int seeds = MAX(argc > 1 ? atoi(argv[1]) : 20, 1);
    printf("%-22s %6s %7s %7s %8s %8s %7s %9s %7s\n", "", "proved", "refuted", "unknown", "median s",
           "worst s", "places", "set nodes", "peak MB");
    if (argc > 3)
        return !time_generated(seeds, argv[2], argv[3]);
    time_shared("corpus/paper-game", "_gen_YouWin");
    time_shared("corpus/gbs1/sample", NULL);
    return !(time_generated(seeds, "size", "small") && time_generated(seeds, "size", "medium") &&
             time_generated(seeds, "size", "large"));
}
