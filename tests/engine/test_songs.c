/* The .mod format as the cartridge plays it, judged by the sound registers and by ear. */
#include "compile/compile.h"
#include "gbs/build/build.h"
#include "run/emu.h"
#include "support/test.h"

#include <string.h>

enum {
    ORDER_COUNT = 950,
    ORDERS = 952,
    SIGNATURE = 1080,
    PATTERNS = 1084,
    PATTERN_BYTES = 1024,
    PATTERN_COUNT = 24
};
enum {
    NR11 = 0xFF11,
    NR12 = 0xFF12,
    NR22 = 0xFF17,
    NR32 = 0xFF1C,
    NR42 = 0xFF21,
    NR43 = 0xFF22,
    NR51 = 0xFF25
};
enum { A_440 = 254, ROW_FRAMES = 7 }; /* a ProTracker period */

typedef struct {
    uint8_t bytes[PATTERNS + PATTERN_COUNT * PATTERN_BYTES];
} Module;

static Module *new_module(int orders) {
    Module *module = pool_one(test_memory(), Module);
    module->bytes[ORDER_COUNT] = (uint8_t)orders;
    for (int i = 0; i < orders; i++)
        module->bytes[ORDERS + i] = (uint8_t)i;
    memcpy(module->bytes + SIGNATURE, (const char[]){'M', '.', 'K', '.'}, 4);
    return module;
}

/* Rows are counted through the patterns. `effect` is as a tracker shows it, such as 0xC20. */
static void put(Module *module, int row, int channel, int period, int instrument, int effect) {
    const uint8_t cell[] = {(instrument & 0xF0) | period >> 8, period & 0xFF,
                            (instrument & 0xF) << 4 | effect >> 8, effect & 0xFF};
    memcpy(module->bytes + PATTERNS + 16 * row + 4 * channel, cell, sizeof cell);
}

/* Select plays the song, and B a tone. */
static CompiledGame *build(const Module *module, size_t size, bool loops, cw_error *error) {
    g_autoptr(GbsProject) project = gbs_project_new("Song", 1);
    GbsScene *scene = gbs_add_blank_scene(project, "Hall", 20, 18);
    gbs_play_song(gbs_on_button(scene->script, GBS_BUTTON_SELECT),
                  gbs_add_song(project, "tune", module, size), loops);
    gbs_tone(gbs_on_button(scene->script, GBS_BUTTON_B), 1000, 0.5);
    return cw_build(project, error);
}

/* Returns once the first frame of the first row has been played. */
static cw_emu *start(const Module *module, bool loops) {
    cw_error error;
    g_autoptr(CompiledGame) game = build(module, sizeof *module, loops, &error);
    assert_ok(game, error);
    cw_emu *emu = cw_emu_new(game->bytes.data, game->bytes.size, CW_MODEL_AUTO, NULL);
    cw_emu_step(emu, 60, 0);
    cw_emu_step(emu, 2, CW_BUTTON_SELECT);
    return pool_adopt(test_memory(), emu, (GDestroyNotify)cw_emu_free);
}

static int volume(const cw_emu *emu, uint16_t envelope) {
    return cw_emu_read(emu, envelope) >> 4;
}

static int hertz(cw_emu *emu, int frames) {
    int rises = 0, samples = 0, last = 0;
    cw_emu_set_sound(emu, true);
    while (frames--) {
        size_t pairs = 0;
        cw_emu_step(emu, 1, 0);
        const int16_t *sound = cw_emu_sound(emu, &pairs);
        for (size_t i = 0; i < pairs; last = sound[2 * i++], samples++)
            rises += last <= 0 && sound[2 * i] > 0;
    }
    return rises * CW_SOUND_RATE / MAX(samples, 1);
}

static void notes_have_their_pitch_and_instrument(void **state) {
    (void)state;
    for (int channel = 0; channel < 3; channel++) {
        Module *module = new_module(1);
        put(module, 0, channel, A_440, channel == 2 ? 14 : 2, 0);
        cw_emu *emu = start(module, false);
        hertz(emu, 10);
        assert_in_range(hertz(emu, 60) * (channel == 2 ? 2 : 1), 436, 444); /* the wave is an octave lower */
    }
    Module *module = new_module(1);
    for (int row = 0; row < 4; row++) {
        put(module, row, 0, A_440, 1 + row, 0);
        put(module, row, 3, A_440, 16 + 4 * row, 0);
    }
    cw_emu *emu = start(module, false);
    for (int row = 0, noise = -1; row < 4; row++, cw_emu_step(emu, ROW_FRAMES, 0)) {
        assert_int_equal(cw_emu_read(emu, NR11) >> 6, (1 + row) % 4);
        assert_int_not_equal(cw_emu_read(emu, NR43), noise);
        noise = cw_emu_read(emu, NR43);
    }
}

static void an_arpeggio_takes_three_notes_in_turn(void **state) {
    (void)state;
    Module *module = new_module(1);
    put(module, 0, 0, A_440 / 4, 2, 0x07C);
    put(module, 0, 1, 0, 0, 0xF1F);
    cw_emu *emu = start(module, false);
    hertz(emu, 11);
    static const int notes[] = {1760, 2637, 3520};
    for (int frame = 0; frame < 6; frame++)
        assert_in_range(hertz(emu, 1), notes[frame % 3] - 150, notes[frame % 3] + 150);
}

static void volume_pan_cut_and_speed_act_on_their_frame(void **state) {
    (void)state;
    Module *module = new_module(1);
    put(module, 0, 1, A_440, 2, 0xC20);
    put(module, 1, 1, 0, 0, 0xE80);
    put(module, 1, 0, 0, 0, 0xF03);
    put(module, 2, 1, 0, 0, 0xEC2);
    cw_emu *emu = start(module, false);
    for (int frame = 0; frame < 20; frame++, cw_emu_step(emu, 1, 0)) {
        assert_int_equal(volume(emu, NR22), frame < ROW_FRAMES + 3 + 2 ? 8 : 0);
        assert_int_equal(cw_emu_read(emu, NR51), frame < ROW_FRAMES ? 0xFF : 0xFD);
    }
}

/* The frames are those that GB Studio 1.2.1's converter writes. It drops the speeds from 0x20 on. */
static void a_speed_counts_fiftieths_of_a_second_as_in_gb_studio(void **state) {
    (void)state;
    static const int cases[][2] = {{1, 1},   {4, 4},   {5, 6},   {6, 7},     {9, 10},
                                   {10, 12}, {14, 16}, {15, 18}, {0x1F, 37}, {0x7D, ROW_FRAMES}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Module *module = new_module(1);
        put(module, 0, 0, 0, 0, 0xF00 + cases[i][0]);
        put(module, 0, 1, A_440, 2, 0xC20);
        put(module, 2, 1, 0, 0, 0xC00);
        cw_emu *emu = start(module, false);
        int frames = 0;
        for (; volume(emu, NR22) && frames < 100; frames++)
            cw_emu_step(emu, 1, 0);
        assert_int_equal(frames, 2 * cases[i][1]);
    }
}

static void breaks_and_jumps_are_followed(void **state) {
    (void)state;
    Module *module = new_module(3);
    put(module, 0, 1, A_440, 2, 0xC04);
    put(module, 0, 0, 0, 0, 0xD12);
    put(module, 64 + 12, 1, A_440, 2, 0xC08);
    put(module, 64 + 12, 0, 0, 0, 0xB02);
    put(module, 128, 1, A_440, 2, 0xC0C);
    put(module, 128, 0, 0, 0, 0xB00);
    cw_emu *emu = start(module, false);
    for (int row = 0; row < 12; row++, cw_emu_step(emu, ROW_FRAMES, 0))
        assert_int_equal(volume(emu, NR22), 1 + row % 3);
}

static void a_song_loops_or_ends_and_can_then_be_played_again(void **state) {
    (void)state;
    Module *module = new_module(1);
    put(module, 0, 1, A_440, 2, 0xC40);
    put(module, 1, 1, 0, 0, 0xC10);
    for (int loops = 0; loops < 2; loops++) {
        cw_emu *emu = start(module, loops);
        cw_emu_step(emu, 20, 0);
        cw_emu_step(emu, 20, CW_BUTTON_SELECT); /* it is already playing */
        assert_int_equal(volume(emu, NR22), 4);
        cw_emu_step(emu, 64 * ROW_FRAMES - 40, 0);
        assert_int_equal(volume(emu, NR22), loops ? 15 : 0);
        cw_emu_step(emu, 2, CW_BUTTON_SELECT);
        assert_int_equal(volume(emu, NR22), 15);
    }
}

static void a_tone_borrows_the_first_channel(void **state) {
    (void)state;
    Module *module = new_module(1);
    for (int row = 0; row < 64; row++)
        put(module, row, 0, A_440, 2, 0);
    cw_emu *emu = start(module, false);
    cw_emu_step(emu, 1, CW_BUTTON_B);
    hertz(emu, 5);
    assert_in_range(hertz(emu, 20), 985, 1015);
    hertz(emu, 15);
    assert_in_range(hertz(emu, 30), 425, 455);
}

/* It fills more than one bank, and most of its notes repeat earlier ones. */
static void a_long_song_is_played_note_for_note(void **state) {
    (void)state;
    Module *module = new_module(PATTERN_COUNT);
    for (int cell = 0; cell < PATTERN_COUNT * 64 * 4; cell++)
        put(module, cell / 4, cell % 4, 100 + cell * 37 % 1500, 1 + cell % 31, 0xC00 + cell % 59);
    cw_emu *emu = start(module, false);
    for (int cell = 0; cell < PATTERN_COUNT * 64 * 4; cell += 4, cw_emu_step(emu, ROW_FRAMES, 0)) {
        assert_int_equal(volume(emu, NR12), cell % 59 / 4);
        assert_int_equal(volume(emu, NR22), (cell + 1) % 59 / 4);
        assert_int_equal(cw_emu_read(emu, NR32) >> 5 & 3, -((cell + 2) % 59 / 16) & 3);
        assert_int_equal(volume(emu, NR42), (cell + 3) % 59 / 4);
    }
}

static void a_file_that_is_no_song_is_refused(void **state) {
    (void)state;
    cw_error error;
    Module *module = new_module(2);
    assert_null(build(module, PATTERNS + PATTERN_BYTES, true, &error));
    assert_contains(error.message, "tune.mod is cut short");
    assert_null(build(module, 12, true, &error));
    assert_contains(error.message, "tune.mod is not a four-channel");
    assert_null(build(new_module(0), sizeof *module, true, &error));
    assert_contains(error.message, "1 to 128");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notes_have_their_pitch_and_instrument),
        cmocka_unit_test(an_arpeggio_takes_three_notes_in_turn),
        cmocka_unit_test(volume_pan_cut_and_speed_act_on_their_frame),
        cmocka_unit_test(a_speed_counts_fiftieths_of_a_second_as_in_gb_studio),
        cmocka_unit_test(breaks_and_jumps_are_followed),
        cmocka_unit_test(a_song_loops_or_ends_and_can_then_be_played_again),
        cmocka_unit_test(a_tone_borrows_the_first_channel),
        cmocka_unit_test(a_long_song_is_played_note_for_note),
        cmocka_unit_test(a_file_that_is_no_song_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
