/* The CPU time of the lint alone, on generated games or on the projects given as arguments. */
#include "cartwright/generate.h"
#include "lint/lint.h"

#include <stdio.h>
#include <time.h>

enum { SEEDS = 10, ROUNDS = 5 };

static void measure(const char *name, const GbsProject *project) {
    int findings = 0;
    clock_t start = clock();
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(Pool) memory = pool_new();
        findings = lint_project(memory, project).count;
    }
    double milliseconds = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / ROUNDS;
    printf("%7.1f ms %4d scenes %4d findings  %s\n", milliseconds, project->scene_count, findings, name);
}

static int fail(const cw_error *error) {
    fprintf(stderr, "%s\n", error->message);
    return 1;
}

static int measure_generated(void) {
    cw_error error;
    cw_generator *generator = cw_generator_new(NULL, &error);
    for (int seed = 1; seed <= SEEDS; seed++) {
        cw_game *game = generator ? cw_generate(generator, (uint64_t)seed, &error) : NULL;
        if (!game)
            return fail(&error);
        g_autofree char *name = g_strdup_printf("seed %d", seed);
        measure(name, cw_game_project(game));
        cw_game_free(game);
    }
    cw_generator_free(generator);
    return 0;
}

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        cw_error error;
        g_autoptr(GbsProject) project = cw_project_open(arguments[i], &error);
        if (!project)
            return fail(&error);
        measure(arguments[i], project);
    }
    return count > 1 ? 0 : measure_generated();
}
