/* The playtester: how soon it wins, how fast it plays, and what each kind of cell finds in the same frames.
 * Times are by the clock, on every core, so run it on a quiet machine. With arguments it plays as a black
 * box, on one thread, until it wins or has had FRAMES:
 *
 *     bench_playtest FRAMES SIZE FIRST LAST           those seeds, as we build them
 *     bench_playtest FRAMES SIZE FIRST LAST 1.2.1     as stock GB Studio does, or 4.1.3; see docs/export.md
 *     bench_playtest FRAMES roms ROM...               beside random play; symbols, if any, count the scenes
 */
#include "cartwright/export.h"
#include "cartwright/generate.h"
#include "playtest/black_box/black_box.h"
#include "playtest/report/results.h"
#include "support/studio.h"
#include "support/test.h"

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
    Playtest *test =
        or_die(game ? playtest_of_project(cw_game_project(game), cw_game_rom(game), &options, &error) : NULL,
               &error);
    pool_adopt(test->memory, game, (GDestroyNotify)cw_game_free);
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
    printf("paper-game, black box, frames to win:");
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(Playtest) test = open_paper_game(CW_CELLS_MACHINE, seed);
        play_to_win(test, 0);
        printf(" %" G_GUINT64_FORMAT, cw_playtest_get_status(test).goal_frames);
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

/* ---- Black boxes. What is known of a game only keeps the score: the search is given none of it. ---- */

/* While 1.2.1 changes scene, its index is one more than that of the scene to come. */
static GameStatus locate_in_studio(const Knowledge *knowledge, const cw_emu *emu) {
    StudioGame game = *(const StudioGame *)knowledge->layout;
    game.emu = (cw_emu *)emu;
    int scene = studio_scene(&game);
    if (game.version == STUDIO_1 &&
        (uint8_t)scene !=
            cw_emu_read(emu, (uint16_t)symbols_find(game.symbols, "_scene_next_index")->address))
        scene = NO_SCENE;
    return (GameStatus){.scene = scene < knowledge->scene_count ? scene : NO_SCENE};
}

/* Prints one line, and says whether it won. */
static bool play_blind(const char *name, const cw_emu *emu, const Knowledge *truth, cw_cells cells,
                       uint64_t frames) {
    double start = test_cpu_seconds();
    SearchSettings settings = {.spec.cells = cells,
                               .strategy = cells == CW_CELLS_MACHINE ? &BLACK_BOX : NULL,
                               .truth = truth,
                               .seed = 1,
                               .jobs = 1,
                               .memory = (size_t)700 << 20};
    g_autoptr(Search) search = go_explore_new(&settings, emu, NULL);
    go_explore_add_root(search, emu);
    g_autofree bool *reached = g_new0(bool, truth ? (size_t)truth->scene_count : 1);
    int scenes = 0;
    bool won = false;
    while (!won && search->frames < frames) {
        go_explore_round(search);
        for (const Rollout *rollout = search->rollouts; rollout < search->rollouts + search->rollout_count;
             rollout++) {
            for (int i = 0; truth && i < rollout->count; i++) {
                int scene = rollout->records[i].truth.scene;
                if (scene == NO_SCENE || reached[scene])
                    continue;
                reached[scene] = true;
                scenes++;
                won |= scene == truth->ending;
            }
        }
    }
    printf("%-32s %-8s %-7s %6.2f million frames, %3d of %3d scenes, %3u rooms, %6" G_GUINT64_FORMAT
           " cells, %.0f s\n",
           name, CELL_NAMES[cells], won ? "won" : "not won", (double)search->frames / 1e6, scenes,
           truth ? truth->scene_count : 0, settings.strategy ? black_box_model(search)->rooms->len : 0,
           search->archive->found, test_cpu_seconds() - start);
    return won;
}

static void must(bool is_done, const cw_error *error) {
    if (!is_done)
        or_die(NULL, error);
}

/* Version 4 builds the export, and 1.2.1 the project itself. */
static const StudioGame *build_in_studio(Pool *memory, const char *folder, StudioVersion version) {
    cw_error error = {"no GB Studio command line is named"};
    must(studio_command(version), &error);
    if (version == STUDIO_4) {
        g_autoptr(GbsProject) project = cw_project_open(folder, NULL);
        cw_files *files = cw_export(project, &error);
        folder = test_join(test_folder(), "exported");
        must(files && cw_files_write(files, folder, false, &error), &error);
        cw_files_free(files);
    }
    const StudioGame *game = studio_start(memory, version, folder, CW_MODEL_AUTO, &error);
    must(game, &error);
    return game;
}

static bool play_seed(const char *size, const char *seed, const char *builder, uint64_t frames) {
    g_autoptr(Pool) memory = pool_new();
    const char *folder = test_join(test_folder(), "game");
    test_run("generate", "--size", size, "--seed", seed, "--no-pictures", "--no-proof", "-o", folder);
    cw_error error;
    const Subject *subject = subject_open(memory, test_join(folder, "game.gb"), NULL, &error);
    must(subject, &error);
    Knowledge truth = *subject->knowledge;
    const cw_emu *emu = subject->emu;
    if (builder) {
        const StudioGame *game = build_in_studio(memory, folder, builder[0] == '1' ? STUDIO_1 : STUDIO_4);
        truth.locate = locate_in_studio;
        truth.layout = game;
        emu = game->emu;
    }
    return play_blind(pool_printf(memory, "%s %s %s", size, seed, builder ? builder : ""), emu, &truth,
                      CW_CELLS_MACHINE, frames);
}

static int play_black_boxes(int count, char **words) {
    uint64_t frames = g_ascii_strtoull(words[0], NULL, 10);
    bool has_roms = count > 2 && !strcmp(words[1], "roms");
    must(frames && (has_roms || count == 4 || count == 5),
         &(cw_error){"bench/bench_playtest.c lists the arguments"});
    for (int i = 2; has_roms && i < count; i++) {
        g_autoptr(Pool) memory = pool_new();
        cw_error error;
        const Subject *subject = subject_open(memory, words[i], NULL, &error);
        must(subject, &error);
        play_blind(words[i], subject->emu, subject->knowledge, CW_CELLS_MACHINE, frames);
        if (subject->knowledge)
            play_blind(words[i], subject->emu, subject->knowledge, CW_CELLS_NONE, frames);
    }
    if (has_roms)
        return 0;
    int first = (int)g_ascii_strtoll(words[2], NULL, 10), last = (int)g_ascii_strtoll(words[3], NULL, 10),
        wins = 0;
    for (int seed = first; seed <= last; seed++)
        wins +=
            play_seed(words[1], pool_printf(test_memory(), "%d", seed), count == 5 ? words[4] : NULL, frames);
    printf("%d of %d won\n", wins, last - first + 1);
    return 0;
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IONBF, 0);
    if (argc > 1)
        return play_black_boxes(argc - 1, argv + 1);
    cw_generator *generator = cw_generator_new(NULL, NULL);
    bool has_paper_game = test_shared_path("corpus/paper-game");
    if (has_paper_game)
        black_box_wins();
    speed(generator);
    generated_wins(generator);
    printf("%-8s  default games, %d frames     paper-game, %d frames\n", "cells", TABLE_FRAMES,
           TABLE_FRAMES / 4);
    const cw_cells kinds[] = {CW_CELLS_NONE, CW_CELLS_SCREEN, CW_CELLS_GAME};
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
