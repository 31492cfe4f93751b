/* Plays the start of any ROM, takes a snapshot, and from it tries each button in turn, to see which of them
 * change the screen. A search does the same many times over.
 *
 *     cc step.c $(pkg-config --cflags --libs cartwright) -o step
 *     ./step game.gb [start.inputs] */
#include <cartwright/emu.h>

#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_ROM = 8 << 20, TITLE_FRAMES = 300, HOLD_FRAMES = 30 };

static cw_emu *power_on(const char *path, cw_error *error) {
    static uint8_t rom[LARGEST_ROM];
    FILE *file = fopen(path, "rb");
    if (!file) {
        snprintf(error->message, sizeof error->message, "cannot open %s", path);
        return NULL;
    }
    size_t size = fread(rom, 1, sizeof rom, file);
    fclose(file);
    return cw_emu_new(rom, size, CW_MODEL_AUTO, error);
}

static bool play_the_start(cw_emu *emu, const char *path, cw_error *error) {
    if (!path) {
        cw_emu_step(emu, TITLE_FRAMES, 0);
        return true;
    }
    cw_inputs *inputs = cw_inputs_read(path, error);
    if (!inputs)
        return false;
    cw_emu_play(emu, inputs);
    cw_inputs_free(inputs);
    return true;
}

static void try_each_button(cw_emu *emu) {
    static const char *const names[] = {"right", "left", "up", "down", "a", "b", "select", "start"};
    static uint8_t idle[CW_SCREEN_PIXELS], pressed[CW_SCREEN_PIXELS];
    void *snapshot = malloc(cw_emu_snapshot_bound(emu));
    void *delta = malloc(cw_emu_snapshot_bound(emu));
    size_t size = cw_emu_snapshot(emu, snapshot);
    printf("A snapshot of frame %llu has %zu bytes.\n", (unsigned long long)cw_emu_frames(emu), size);
    cw_emu_step(emu, HOLD_FRAMES, 0);
    cw_emu_screen_shades(emu, idle);

    for (unsigned bit = 0; bit < 8; bit++) {
        cw_emu_restore(emu, snapshot, size);
        cw_emu_state state = cw_emu_step(emu, HOLD_FRAMES, 1U << bit);
        cw_emu_screen_shades(emu, pressed);
        int changed = 0;
        for (int i = 0; i < CW_SCREEN_PIXELS; i++)
            changed += pressed[i] != idle[i];
        /* The delta and the snapshot are all that cw_emu_restore_delta needs to come back here. */
        printf("%-6s changes %5d pixels; its delta has %4zu bytes%s\n", names[bit], changed,
               cw_emu_delta(emu, snapshot, size, delta),
               state == CW_EMU_RUNNING ? "" : "; the game has stopped");
    }
    free(delta);
    free(snapshot);
}

int main(int argc, char **argv) {
    cw_error error = {"usage: step ROM [INPUTS]"};
    cw_emu *emu = argc == 2 || argc == 3 ? power_on(argv[1], &error) : NULL;
    bool started = emu && play_the_start(emu, argv[2], &error);
    if (started)
        try_each_button(emu);
    else
        fprintf(stderr, "%s\n", error.message);
    cw_emu_free(emu);
    return started ? 0 : 2;
}
