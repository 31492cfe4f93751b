/* Usage: bench_emu [ROM...]
 * Frames a second of CPU time for our core, Gambatte and mGBA, on the same ROM and inputs, and what snapshots
 * cost. With no ROM it generates three games. "+A/V" makes every frame's sound, and fetches its picture. */
#include "base/file.h"
#include "cartwright/generate.h"
#include "run/game.h"
#include "run/playback.h"
#include "support/judge.h"
#include "support/paths.h"
#include "support/wander.h"

#include <stdio.h>
#include <stdlib.h>

enum { WANDER_FRAMES = 12000, ROUNDS = 3, GENERATED_GAMES = 3, DELTA_FRAMES = 16, REPEATS = 100000 };

static double time_ours(const cw_emu *start, const cw_inputs *inputs, bool audience) {
    static uint8_t rgb[CW_SCREEN_PIXELS * 3];
    g_autoptr(cw_emu) emu = cw_emu_clone(start);
    cw_emu_set_video(emu, audience);
    cw_emu_set_sound(emu, audience);
    Playback play = playback_start(emu, inputs);
    double began = test_cpu_seconds();
    while (playback_advance(&play, audience ? 1 : UINT64_MAX))
        if (audience)
            cw_emu_screen_rgb(emu, rgb);
    return test_cpu_seconds() - began;
}

static double time_judge(JudgeKind kind, const cw_emu *start, const cw_inputs *inputs) {
    size_t size = 0;
    const uint8_t *rom = cw_emu_memory(start, CW_MEMORY_ROM, &size);
    Judge *core = judge_open(kind, rom, size, cw_emu_is_colour(start) ? JUDGE_COLOUR : JUDGE_MONOCHROME);
    if (!core)
        exit(1);
    double began = test_cpu_seconds();
    judge_play(core, inputs);
    double seconds = test_cpu_seconds() - began;
    judge_close(core);
    return seconds;
}

/* The cores take turns, and each one's best round counts. */
static void race(const char *name, const cw_emu *start, const cw_inputs *inputs) {
    double ours = 1e9, shown = 1e9, gambatte = 1e9, mgba = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        const double times[] = {time_ours(start, inputs, false), time_ours(start, inputs, true),
                                time_judge(JUDGE_GAMBATTE, start, inputs),
                                time_judge(JUDGE_MGBA, start, inputs)};
        ours = MIN(ours, times[0]);
        shown = MIN(shown, times[1]);
        gambatte = MIN(gambatte, times[2]);
        mgba = MIN(mgba, times[3]);
    }
    double frames = (double)cw_inputs_frames(inputs);
    printf("%9.0f %9.0f %9.0f %9.0f %9.1fx %9.1fx  %s, %s\n", frames / ours, frames / shown,
           frames / gambatte, frames / mgba, gambatte / ours, gambatte / shown, name,
           cw_emu_is_colour(start) ? "colour" : "monochrome");
    fflush(stdout);
}

static double microseconds_each(double *since) {
    double before = *since;
    *since = test_cpu_seconds();
    return (*since - before) * 1e6 / REPEATS;
}

static void time_snapshots(const cw_emu *start, const cw_inputs *inputs) {
    g_autoptr(cw_emu) emu = cw_emu_clone(start);
    g_autofree void *snapshot = g_malloc(cw_emu_snapshot_bound(emu));
    g_autofree void *delta = g_malloc(cw_emu_snapshot_bound(emu));
    size_t size = 0, delta_size = 0;
    cw_emu_play(emu, inputs);
    double since = test_cpu_seconds();
    for (int i = 0; i < REPEATS; i++)
        size = cw_emu_snapshot(emu, snapshot);
    double saving = microseconds_each(&since);
    for (int i = 0; i < REPEATS; i++)
        cw_emu_restore(emu, snapshot, size);
    double restoring = microseconds_each(&since);
    cw_emu_step(emu, DELTA_FRAMES, CW_BUTTON_LEFT);
    for (int i = 0; i < REPEATS; i++)
        delta_size = cw_emu_delta(emu, snapshot, size, delta);
    double comparing = microseconds_each(&since);
    for (int i = 0; i < REPEATS; i++)
        cw_emu_restore_delta(emu, snapshot, size, delta, delta_size);
    printf("%63ssnapshot %zu bytes: save %.2f us, restore %.2f us\n"
           "%63sdelta after %d frames %zu bytes: save %.2f us, restore %.2f us\n",
           "", size, saving, restoring, "", DELTA_FRAMES, delta_size, comparing, microseconds_each(&since));
}

static bool measure_file(const char *path, cw_error *error) {
    const LoadedGame *game = game_load(test_memory(), path, CW_MODEL_AUTO, error);
    if (!game)
        return false;
    g_autoptr(cw_inputs) inputs = wander_inputs(1, WANDER_FRAMES);
    race(path, game->emu, inputs);
    time_snapshots(game->emu, inputs);
    return true;
}

/* A solution goes through every kind of scene, text and battle; wandering walks more. */
static bool measure_generated(uint64_t seed, cw_error *error) {
    Pool *memory = test_memory();
    cw_generator *generator = cw_generator_new(NULL, error);
    pool_adopt(memory, generator, (GDestroyNotify)cw_generator_free);
    cw_game *game = generator ? cw_generate(generator, seed, error) : NULL;
    if (!game)
        return false;
    const cw_buffer *rom = cw_rom_bytes(cw_game_rom(game));
    g_autoptr(cw_emu) colour = cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, error);
    g_autoptr(cw_emu) grey = cw_emu_new(rom->data, rom->size, CW_MODEL_MONOCHROME, error);
    g_autoptr(cw_inputs) inputs = wander_inputs(seed, WANDER_FRAMES);
    race(pool_printf(memory, "seed %d, wandering", (int)seed), colour, inputs);
    if (seed == GENERATED_GAMES) {
        race(pool_printf(memory, "seed %d, wandering", (int)seed), grey, inputs);
        if (cw_game_prove(game) == CW_VERDICT_PROVED)
            race(pool_printf(memory, "seed %d, solution", (int)seed), colour, cw_game_solution(game));
        time_snapshots(colour, inputs);
    }
    cw_game_free(game);
    return true;
}

int main(int argc, char **argv) {
    printf("%9s %9s %9s %9s %10s %10s\n", "ours", "+A/V", "Gambatte", "mGBA", "ours/G", "+A/V/G");
    for (int i = 1; i <= (argc > 1 ? argc - 1 : GENERATED_GAMES); i++) {
        cw_error error;
        if (!(argc > 1 ? measure_file(argv[i], &error) : measure_generated((uint64_t)i, &error))) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
    }
    return 0;
}
