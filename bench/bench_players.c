/* Has the simulated players play generated games. Arguments: how many seeds (10), the size (medium), and the
 * one difficulty to try (all three). */
#include "players/statistics.h"
#include "players/study.h"
#include "support/paths.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    GArray *metrics[METRIC_COUNT], *times[MODEL_COUNT], *cpu, *levels, *seconds;
} Samples;

static GArray *kept_sample(void) {
    return pool_adopt(test_memory(), sample_new(), (GDestroyNotify)g_array_unref);
}

static void add_study(const Samples *samples, const Study *study) {
    GroupMetrics all = metrics_of(study, GROUP_MODELS);
    for (int i = 0; i < METRIC_COUNT; i++)
        sample_add(samples->metrics[i], all.values[i]);
    for (int i = 0; i < MODEL_COUNT; i++)
        sample_add(samples->times[i], metrics_of(study, i).values[METRIC_NEWCOMER]);
    for (int i = 0; i < study->facts->challenge_count; i++) {
        double seconds = metrics_difficulty(study, GROUP_MODELS, i).seconds;
        if (study->facts->challenges[i].level == NONE || isnan(seconds))
            continue;
        sample_add(samples->levels, study->facts->challenges[i].level);
        sample_add(samples->seconds, seconds);
    }
}

static void print_samples(const Samples *samples) {
    for (int i = 0; i < METRIC_COUNT; i++)
        printf("  %s %.2f\n", METRIC_NAMES[i], sample_mean(samples->metrics[i]));
    for (int i = 0; i < MODEL_COUNT; i++)
        printf("  %s %.0f s\n", MODELS[i].name, sample_mean(samples->times[i]));
    printf("  %u boards: the rank correlation of level and time is %.2f\n", samples->levels->len,
           sample_rank_correlation(samples->levels, samples->seconds));
    printf("  CPU for a game's %d plays: mean %.2f s, worst %.2f s\n", MODEL_COUNT * PLAYS_A_MODEL,
           sample_mean(samples->cpu), sample_most(samples->cpu));
}

static bool play_games(int count, const char *size, const char *difficulty) {
    Samples samples = {.cpu = kept_sample(), .levels = kept_sample(), .seconds = kept_sample()};
    for (int i = 0; i < METRIC_COUNT; i++)
        samples.metrics[i] = kept_sample();
    for (int i = 0; i < MODEL_COUNT; i++)
        samples.times[i] = kept_sample();
    cw_error error;
    cw_settings *settings = pool_adopt(test_memory(), cw_settings_new(), (GDestroyNotify)cw_settings_free);
    if (!cw_settings_set(settings, "size", size, &error) ||
        !cw_settings_set(settings, "difficulty", difficulty, &error))
        g_error("%s", error.message);
    cw_generator *generator =
        pool_adopt(test_memory(), cw_generator_new(settings, NULL), (GDestroyNotify)cw_generator_free);
    printf("%d %s %s games, as means:\n", count, difficulty, size);
    for (int seed = 1; seed <= count; seed++) {
        cw_game *game = cw_generate(generator, (uint64_t)seed, &error);
        double began = test_cpu_seconds();
        Study *study = game ? cw_players_of_game(game, &error) : NULL;
        if (!study)
            g_error("seed %d: %s", seed, error.message);
        sample_add(samples.cpu, test_cpu_seconds() - began);
        if (cw_players_warning(study, 0))
            printf("  seed %d: %s\n", seed, cw_players_warning(study, 0));
        add_study(&samples, study);
        cw_players_free(study);
        cw_game_free(game);
    }
    print_samples(&samples);
    return sample_mean(samples.metrics[METRIC_WON]) == 1;
}

int main(int argc, char **argv) {
    static const char *const DIFFICULTIES[] = {"easy", "normal", "hard"};
    bool all_won = true;
    for (size_t i = 0; i < G_N_ELEMENTS(DIFFICULTIES); i++)
        if (argc <= 3 || !strcmp(argv[3], DIFFICULTIES[i]))
            all_won &=
                play_games(argc > 1 ? atoi(argv[1]) : 10, argc > 2 ? argv[2] : "medium", DIFFICULTIES[i]);
    return !all_won;
}
