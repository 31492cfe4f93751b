/* How long generating takes at each size, and then default games by the thousand: each is linted, proved and
 * won on its ROM. Usage: bench_generate [SEEDS [FIRST [SETTING VALUE]...]] */
#include "base/files.h"
#include "generate/generator.h"
#include "generate/output/output.h"
#include "support/game_audit.h"
#include "support/paths.h"

#include <stdio.h>
#include <time.h>

enum { SEEDS = 1000, TIMED_SEEDS = 10 };
/* Listing what is unreachable takes a second proof. */
enum { LISTED_EVERY = 10 };

typedef enum {
    ROUTE,
    FIRST_TOOL,
    LONGEST_REST,
    MECHANICS,
    BACKTRACKING,
    SCENES,
    BOXES,
    SHARED,
    PROOF,
    MEASURES
} Measure;

typedef struct {
    uint64_t seed;
    cw_error fault;
    double values[MEASURES];
} Result;

/* From nothing to the files of the project and the ROM, with the packs opened anew each time. */
static void time_size(const char *name, const char *value) {
    g_autoptr(cw_settings) settings = cw_settings_new();
    cw_settings_set(settings, name, value, NULL);
    double start = test_cpu_seconds(), scenes = 0;
    for (uint64_t seed = 1; seed <= TIMED_SEEDS; seed++) {
        g_autoptr(cw_generator) generator = cw_generator_new(settings, NULL);
        g_autoptr(cw_game) game = cw_generate(generator, seed, NULL);
        cw_files_free(cw_game_files(game, CW_GAME_PROJECT | CW_GAME_ROM, NULL));
        scenes += game->project->scene_count;
    }
    double milliseconds = 1000 * (test_cpu_seconds() - start);
    printf("--%-6s %-6s %4.0f scenes %6.1f ms %5.2f ms a scene\n", name, value, scenes / TIMED_SEEDS,
           milliseconds / TIMED_SEEDS, milliseconds / scenes);
}

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int longest_rest(const cw_inputs *inputs) {
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(inputs, &count);
    int longest = 0;
    for (int i = 0, rest = 0; i < (int)count; i++) {
        rest = steps[i].buttons ? 0 : rest + (int)steps[i].frames;
        longest = MAX(longest, rest);
    }
    return longest;
}

static void measure(void *job, void *generator) {
    Result *result = job;
    double start = thread_seconds();
    g_autoptr(cw_game) game = cw_generate(generator, result->seed, &result->fault);
    if (!game || !audit_proved(game, &result->fault))
        return;
    result->values[PROOF] = thread_seconds() - start;
    if (!audit_lint(game, &result->fault) ||
        (result->seed % LISTED_EVERY == 0 && !audit_proof(game, &result->fault)))
        return;
    /* Premises take turns, so this seed tells the same story, and has the most words in common. */
    g_autoptr(GPtrArray) villains = library_sprites_tagged(game->library, "villain");
    g_autoptr(cw_game) twin = cw_generate(generator, result->seed + villains->len, &result->fault);
    if (!twin || !audit_win(game, &result->fault))
        return;
    const ProofRoute *route = game->proof->solution;
    g_autoptr(GHashTable) boxes = output_text_boxes(game->project);
    result->values[ROUTE] = output_seconds(route->frames);
    g_autofree char *mechanics = challenges_mechanics(game->blueprint, game->progression, game->library);
    g_auto(GStrv) names = g_strsplit(mechanics, ",", -1);
    result->values[MECHANICS] = g_strv_length(names);
    result->values[FIRST_TOOL] = output_seconds(MAX(output_first_tool_frame(game), 0));
    result->values[LONGEST_REST] = output_seconds(longest_rest(cw_game_solution(game)));
    result->values[BACKTRACKING] = 100.0 * route->backtrack_frames / route->frames;
    result->values[SCENES] = game->project->scene_count;
    result->values[BOXES] = g_hash_table_size(boxes);
    result->values[SHARED] = 100 * audit_shared_boxes(game, twin);
}

static int compare_values(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

static void print_spread(const Result *results, int count, Measure which, const char *name) {
    double *values = pool_array(test_memory(), double, (size_t)count);
    int good = 0;
    for (int i = 0; i < count; i++)
        if (!results[i].fault.message[0])
            values[good++] = results[i].values[which];
    qsort(values, (size_t)good, sizeof *values, compare_values);
    if (good)
        printf("%-42s %8.2f %8.2f %8.2f\n", name, values[0], values[good / 2], values[good - 1]);
}

static int report(const Result *results, int count) {
    static const char *const names[MEASURES] = {"Solution, seconds",
                                                "Until the first tool, seconds",
                                                "Longest time without a button, seconds",
                                                "Mechanics",
                                                "Walking through known scenes, % of that",
                                                "Scenes",
                                                "Different text boxes",
                                                "Shared with a game of the same premise, %",
                                                "From seed to proved game, CPU seconds"};
    int faults = 0;
    for (int i = 0; i < count; i++)
        if (results[i].fault.message[0]) {
            printf("seed %" G_GUINT64_FORMAT ": %s\n", results[i].seed, results[i].fault.message);
            faults++;
        }
    printf("\n%d of %d seeds have no lint finding, are proved, and are won on the ROM; one in %d was also "
           "searched for anything unreachable\n",
           count - faults, count, LISTED_EVERY);
    printf("%-42s %8s %8s %8s\n", "", "least", "median", "most");
    for (Measure which = ROUTE; which < MEASURES; which++)
        print_spread(results, count, which, names[which]);
    return faults > 0;
}

int main(int argc, char **argv) {
    int count = argc > 1 ? atoi(argv[1]) : SEEDS, first = argc > 2 ? atoi(argv[2]) : 1;
    cw_error error;
    g_autoptr(cw_settings) settings = cw_settings_new();
    bool set = true;
    for (int i = 3; set && i + 1 < argc; i += 2)
        set = cw_settings_set(settings, argv[i], argv[i + 1], &error);
    g_autoptr(cw_generator) generator = set ? cw_generator_new(settings, &error) : NULL;
    if (!generator) {
        puts(error.message);
        return 2;
    }
    if (argc <= 2) {
        puts("Project and ROM, CPU time");
        for (const char *const *size = SIZE_NAMES; *size; size++)
            time_size("size", *size);
        time_size("scenes", "400");
    }
    Result *results = pool_array(test_memory(), Result, (size_t)count);
    GThreadPool *workers = g_thread_pool_new(measure, generator, (int)g_get_num_processors(), true, NULL);
    for (int i = 0; i < count; i++) {
        results[i].seed = (uint64_t)first + (uint64_t)i;
        g_thread_pool_push(workers, &results[i], NULL);
    }
    g_thread_pool_free(workers, false, true);
    return report(results, count);
}
