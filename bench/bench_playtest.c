/* The playtester: how soon it wins, how fast it plays, and what each kind of cell finds in the same frames.
 * Times are by the clock, on every core, so run it on a quiet machine. */
#include "cartwright/generate.h"
#include "playtest/report/results.h"
#include "support/paths.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SEEDS = 5,
    GAMES = 20,
    TABLE_GAMES = 3,
    SECONDS = 60,
    TABLE_FRAMES = 5000000,
    SCALING_FRAMES = 4000000
};
enum { ROUND = 20000, REPEATS = 5 };

static Playtest *or_die(Playtest *test, const cw_error *error) {
    if (!test) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
    return test;
}

static Playtest *open_generated(const cw_generator *generator, uint64_t seed, cw_playtest_options options) {
    cw_error error;
    cw_game *game = cw_generate(generator, seed, &error);
    const cw_buffer *rom = game ? cw_rom_bytes(cw_game_rom(game)) : NULL;
    Playtest *test = or_die(rom ? cw_playtest_new(rom->data, rom->size, &options, &error) : NULL, &error);
    cw_game_free(game);
    return test;
}

static Playtest *open_paper_game(cw_cells cells, uint64_t seed) {
    cw_error error;
    cw_playtest_options options = {.cells = cells, .goal = "_gen_YouWin", .seed = seed};
    return or_die(cw_playtest_open(test_shared_path("corpus/paper-game"), &options, &error), &error);
}

static double seconds_since(gint64 start) {
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

/* Making a report replays its routes from power-on, and fails if one differs. */
static void confirm(Playtest *test) {
    cw_error error;
    cw_files *files = cw_playtest_report(test, 0, &error);
    or_die(files ? test : NULL, &error);
    cw_files_free(files);
}

/* Plays until it has won and seen `share` of the scenes. Gives the seconds to the win, or -1. */
static double play_to_win(Playtest *test, double share) {
    gint64 start = g_get_monotonic_time();
    double won = -1;
    for (cw_playtest_status status = {0};
         seconds_since(start) < SECONDS &&
         (won < 0 || (double)status.scenes_reached < share * (double)status.scene_count);) {
        cw_playtest_run(test, ROUND);
        status = cw_playtest_get_status(test);
        if (won < 0 && status.goal_reached)
            won = seconds_since(start);
    }
    confirm(test);
    return won;
}

static void black_box_wins(void) {
    printf("paper-game, black box, seconds to win:");
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(Playtest) test = open_paper_game(CW_CELLS_MACHINE, seed);
        printf(" %.1f", play_to_win(test, 0));
    }
    puts("");
}

static void generated_wins(const cw_generator *generator) {
    int wins = 0;
    double total = 0, slowest = 0, least_share = 1;
    for (uint64_t seed = 1; seed <= GAMES; seed++) {
        g_autoptr(Playtest) test = open_generated(generator, seed, (cw_playtest_options){.seed = seed});
        double seconds = play_to_win(test, 0.95);
        cw_playtest_status status = cw_playtest_get_status(test);
        wins += seconds >= 0;
        total += MAX(seconds, 0);
        slowest = MAX(slowest, seconds);
        least_share = MIN(least_share, (double)status.scenes_reached / (double)status.scene_count);
    }
    printf("default games, game cells: %d of %d won within %d s (mean %.1f s, slowest %.1f s), and at least "
           "%.0f%% of "
           "each one's scenes reached\n",
           wins, GAMES, SECONDS, total / MAX(wins, 1), slowest, 100 * least_share);
}

static void speed(const cw_generator *generator) {
    double best[2] = {0};
    for (int run = 0; run < 2 * REPEATS; run++) {
        g_autoptr(Playtest) test =
            open_generated(generator, 1, (cw_playtest_options){.seed = 1, .jobs = run % 2 + 1});
        gint64 start = g_get_monotonic_time();
        cw_playtest_run(test, SCALING_FRAMES);
        best[run % 2] =
            MAX(best[run % 2], (double)cw_playtest_get_status(test).frames / seconds_since(start));
    }
    printf("frames a second, best of %d: %.0f on one thread, %.0f on two (%.2f times); a minute simulates "
           "%.0f hours\n",
           REPEATS, best[0], best[1], best[1] / best[0], seconds_of((uint64_t)(best[1] * 60)) / 3600);
}

static void print_reach(const cw_generator *generator, cw_cells cells) {
    size_t reached = 0, scenes = 0, wins = 0;
    for (uint64_t seed = 1; seed <= TABLE_GAMES; seed++) {
        g_autoptr(Playtest) test =
            generator ? open_generated(generator, seed, (cw_playtest_options){.cells = cells, .seed = seed})
                      : open_paper_game(cells, seed);
        cw_playtest_run(test, generator ? TABLE_FRAMES : TABLE_FRAMES / 4);
        cw_playtest_status status = cw_playtest_get_status(test);
        reached += status.scenes_reached;
        scenes += status.scene_count;
        wins += status.goal_reached;
    }
    printf("  %5.1f of %4.1f scenes, %zu of %d won", (double)reached / TABLE_GAMES,
           (double)scenes / TABLE_GAMES, wins, TABLE_GAMES);
}

int main(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
    cw_generator *generator = cw_generator_new(NULL, NULL);
    bool has_paper_game = test_shared_path("corpus/paper-game");
    if (has_paper_game)
        black_box_wins();
    speed(generator);
    generated_wins(generator);
    printf("%-8s  default games, %d frames     paper-game, %d frames\n", "cells", TABLE_FRAMES,
           TABLE_FRAMES / 4);
    const cw_cells kinds[] = {CW_CELLS_NONE, CW_CELLS_SCREEN, CW_CELLS_MACHINE, CW_CELLS_GAME};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        printf("%-8s", CELL_NAMES[kinds[i]]);
        print_reach(generator, kinds[i]);
        if (has_paper_game)
            print_reach(NULL, kinds[i]);
        puts("");
    }
    cw_generator_free(generator);
    return 0;
}
