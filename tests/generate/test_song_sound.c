/* Listens to composed songs on a cartridge: pitch, tempo and levels. */
#include "base/file.h"
#include "cartwright/build.h"
#include "content/music/music.h"
#include "content/music/score.h"
#include "gbs/build/build.h"
#include "run/emu.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double SAMPLES_A_FRAME = (double)CW_SOUND_RATE * CW_FRAME_CLOCKS / CW_CLOCK_RATE;

/* The left channel, from the first sound on. */
static GArray *record(uint64_t seed, const char *mood, int frames) {
    GbsProject *project = gbs_project_new("Song", seed);
    GbsScene *scene = gbs_add_blank_scene(project, "Hall", 20, 18);
    g_auto(cw_buffer) song = music_compose(seed, mood, 0);
    gbs_play_song(scene->script, gbs_add_song(project, mood, song.data, song.size), true);
    cw_error error;
    cw_rom *rom = cw_build(project, &error);
    assert_ok(rom, error);
    g_autoptr(cw_emu) emu =
        cw_emu_new(cw_rom_bytes(rom)->data, cw_rom_bytes(rom)->size, CW_MODEL_AUTO, &error);
    cw_rom_free(rom);
    cw_project_free(project);

    GArray *sound = g_array_new(FALSE, FALSE, sizeof(int16_t));
    cw_emu_set_sound(emu, true);
    for (int frame = 0; frame < frames + 120; frame++) {
        cw_emu_step(emu, 1, 0);
        size_t pairs = 0;
        const int16_t *samples = cw_emu_sound(emu, &pairs);
        for (size_t i = 0; i < pairs; i++)
            if (sound->len > 0 || abs(samples[2 * i]) > 1000)
                g_array_append_val(sound, samples[2 * i]);
    }
    return sound;
}

/* Goertzel's filter. */
static double strength(const int16_t *samples, int count, int note) {
    double factor = 2 * cos(2 * G_PI * 65.406 * pow(2, note / 12.0) / CW_SOUND_RATE), last = 0, before = 0;
    for (int i = 0; i < count; i++) {
        double next = samples[i] + factor * last - before;
        before = last;
        last = next;
    }
    return last * last + before * before - factor * last * before;
}

static void check_song(const char *mood, int frames_a_row) {
    Score song;
    ModuleSong rows;
    score_compose(&song, 3, mood, 0);
    score_arrange(&song, &rows);
    double samples_a_row = frames_a_row * SAMPLES_A_FRAME;
    enum { HEARD_ROWS = 128 };
    g_autoptr(GArray) sound = record(3, mood, HEARD_ROWS * frames_a_row);
    const int16_t *samples = (const int16_t *)(void *)sound->data;
    assert_true(sound->len > HEARD_ROWS * samples_a_row);

    /* At the wrong tempo, later notes are not where they are looked for. */
    int notes = 0, in_tune = 0, window = (int)(2 * samples_a_row);
    for (int row = 0; row < HEARD_ROWS - 2; row++) {
        ModuleCell cell = rows.cells[row][CHANNEL_LEAD];
        if (!cell.struck || rows.cells[row + 1][CHANNEL_LEAD].struck)
            continue;
        const int16_t *start = samples + (int)(row * samples_a_row);
        double neighbours =
            fmax(strength(start, window, cell.note - 1), strength(start, window, cell.note + 1));
        notes++;
        in_tune += strength(start, window, cell.note) > 2 * neighbours;
    }
    double energy = 0;
    int peak = 0;
    for (guint i = 0; i < sound->len; i++) {
        energy += (double)samples[i] * samples[i];
        peak = MAX(peak, abs(samples[i]));
    }
    long decibels_down = lround(-10 * log10(energy / sound->len / 32768 / 32768));
    print_message("%s: %d of %d notes in tune, peak %d, mean level -%ld dB\n", mood, in_tune, notes, peak,
                  decibels_down);
    assert_true(notes >= 20 && in_tune * 10 >= notes * 9);
    assert_in_range(peak, 4000, 30000);
    assert_in_range(decibels_down, 12, 26);
}

static void songs_are_in_tune_in_time_and_at_a_good_level(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int frames_a_row;
    } MOODS[] = {{"title", 7}, {"battle", 6}, {"lair", 8},   {"ending", 10}, {"forest", 7},
                 {"town", 6},  {"coast", 8},  {"caves", 9},  {"sewer", 7},   {"temple", 9},
                 {"ruins", 9}, {"boss", 4},   {"villain", 7}};
    for (size_t i = 0; i < G_N_ELEMENTS(MOODS); i++)
        check_song(MOODS[i].name, MOODS[i].frames_a_row);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(songs_are_in_tune_in_time_and_at_a_good_level)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
