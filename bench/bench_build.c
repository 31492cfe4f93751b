/* How long `cartwright build` takes: the whole command, and its two halves inside the library. */
#include "compile/compile.h"
#include "support/test.h"

#include <stdio.h>

enum { RUNS = 41 };

static int by_value(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static double median_milliseconds(double *seconds) {
    qsort(seconds, RUNS, sizeof *seconds, by_value);
    return 1000 * seconds[RUNS / 2];
}

static bool measure(const char *name, const char *path) {
    double wall[RUNS], cpu[RUNS], reading[RUNS], compiling[RUNS];
    const char *rom = test_join(test_folder(), "game.gb");
    size_t size = 0;
    for (int run = 0; run < RUNS; run++) {
        gint64 start = g_get_monotonic_time();
        cpu[run] = -test_children_cpu_seconds();
        if (test_run("build", path, "-o", rom).status != 0)
            return false;
        wall[run] = (double)(g_get_monotonic_time() - start) / 1e6;
        cpu[run] += test_children_cpu_seconds();

        double before = test_cpu_seconds();
        g_autoptr(GbsProject) project = cw_project_open(path, NULL);
        reading[run] = test_cpu_seconds() - before;
        g_autoptr(CompiledGame) game = cw_build(project, NULL);
        compiling[run] = test_cpu_seconds() - before - reading[run];
        size = game->bytes.size;
    }
    printf("%-24s %7zu %8.1f %8.1f %8.1f %8.1f\n", name, size / 1024, median_milliseconds(wall),
           median_milliseconds(cpu), median_milliseconds(reading), median_milliseconds(compiling));
    return true;
}

int main(void) {
    printf("Median of %d, in ms      %7s %8s %8s %8s %8s\n", RUNS, "ROM KB", "command", "its CPU", "read",
           "compile");
    const char *sample = test_shared_path("corpus/gbs1/sample/project.gbsproj");
    if (!sample)
        puts("GB Studio's sample is left out: there is no shared folder.");
    else if (!measure("GB Studio's sample", sample))
        return 1;
    static const char *const sizes[] = {"small", "medium", "large"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const char *folder = test_join(test_folder(), "game");
        test_run("generate", "--size", sizes[i], "--no-proof", "--no-pictures", "-o", folder);
        if (!measure(pool_printf(test_memory(), "Generated, %s", sizes[i]), folder))
            return 1;
    }
    return 0;
}
