/* The machine as a user of cartwright/emu.h meets it: cartridges, buttons, faults and sound. */
#include "run/emu.h"
#include "support/snippet.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { BATTERY_SIZE = 0x8000 };

static void assert_refused(const void *rom, size_t size, const char *reason) {
    cw_error error;
    assert_null(cw_emu_new(rom, size, CW_MODEL_AUTO, &error));
    assert_contains(error.message, reason);
}

static void other_mappers_and_other_files_are_refused_by_name(void **state) {
    (void)state;
    static const struct {
        uint8_t type;
        const char *name;
    } mappers[] = {{0xFD, "TAMA5"},         {0x0B, "MMM01"}, {0x20, "MBC6"}, {0x22, "MBC7"},
                   {0xFC, "Pocket Camera"}, {0xFE, "HuC3"},  {0xFF, "HuC1"}, {0x77, "unknown mapper"}};
    for (size_t i = 0; i < G_N_ELEMENTS(mappers); i++)
        assert_refused(snippet_new(mappers[i].type, 2, false)->rom.data, 2 * BANK_SIZE, mappers[i].name);
    assert_refused(snippet_new(CARTRIDGE_MBC5, 8, false)->rom.data, 4 * BANK_SIZE, "cut short");
    assert_refused("", 0, "too short");
    assert_refused("PK\3\4", 4, "ZIP");
    g_autofree char *text = g_strnfill(2 * BANK_SIZE, 'x');
    assert_refused(text, strlen(text), "no cartridge header");
}

static cw_emu *run_bytes(const uint8_t *bytes, size_t size, uint32_t frames) {
    Snippet *code = snippet_new(CARTRIDGE_PLAIN, 2, false);
    snippet_emit(code, bytes, size);
    cw_emu *emu = snippet_start(code);
    cw_emu_step(emu, frames, 0);
    return emu;
}
#define RUN(frames, ...)                                                                                     \
    run_bytes((const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}), frames)

static void an_illegal_opcode_is_a_crash_until_a_reset(void **state) {
    (void)state;
    static const uint8_t illegal[] = {0xD3, 0xDB, 0xDD, 0xE3, 0xE4, 0xEB, 0xEC, 0xED, 0xF4, 0xFC, 0xFD};
    for (size_t i = 0; i < sizeof illegal; i++) {
        cw_emu *emu = RUN(2, 0x00, illegal[i]);
        assert_int_equal(cw_emu_step(emu, 5, CW_BUTTON_A), CW_EMU_CRASHED);
        cw_emu_registers registers;
        cw_emu_get_registers(emu, &registers);
        assert_int_equal(registers.pc, 0x151);
        cw_emu_reset(emu);
        assert_int_equal(cw_emu_status(emu), CW_EMU_RUNNING);
        assert_int_equal(cw_emu_frames(emu), 7);
    }
}

static void a_hang_is_told_from_a_wait(void **state) {
    (void)state;
    assert_int_equal(cw_emu_status(RUN(1, 0x18, 0xFE)), CW_EMU_HUNG);            /* jr to itself */
    assert_int_equal(cw_emu_status(RUN(1, 0x76, 0x3C)), CW_EMU_HUNG);            /* halt, with IE 0 */
    assert_int_equal(cw_emu_status(RUN(599, 0x3C, 0x18, 0xFD)), CW_EMU_RUNNING); /* counting for ever */
    assert_int_equal(cw_emu_status(RUN(601, 0x3C, 0x18, 0xFD)), CW_EMU_HUNG);
    assert_int_equal(cw_emu_status(RUN(700, 0xF0, 0, 0x18, 0xFC)), CW_EMU_RUNNING); /* reading the buttons */
    assert_int_equal(cw_emu_status(RUN(700, 0x10, 0, 0x3C)), CW_EMU_RUNNING);       /* stop */
}

static void each_button_reaches_the_game(void **state) {
    (void)state;
    Snippet *code = snippet_new(CARTRIDGE_PLAIN, 2, false);
    size_t loop = code->end;
    for (unsigned half = 0; half < 2; half++) {
        snippet_store(code, 0xFF00, half ? 0x10 : 0x20);
        snippet_move(code, 0xC000 + half, 0xFF00);
    }
    EMIT(code, 0xC3, WORD(loop));
    cw_emu *emu = snippet_start(code);
    for (unsigned button = 1; button <= CW_BUTTON_START; button *= 2) {
        cw_emu_step(emu, 1, button);
        assert_int_equal((cw_emu_read(emu, 0xC001) & 15) << 4 | (cw_emu_read(emu, 0xC000) & 15),
                         button ^ 0xFF);
    }
}

/* Instructions are read straight from the host's memory, so these are the seams. */
static void code_runs_across_banks_and_switches_its_own(void **state) {
    (void)state;
    Snippet *code = snippet_new(CARTRIDGE_MBC5, 4, false);
    snippet_store(code, 0x2000, 2);
    EMIT(code, 0xC3, WORD(BANK_SIZE - 2));
    code->end = BANK_SIZE - 2;
    EMIT(code, 0x01, 0x34); /* ld bc, with its last byte in bank 2 */
    code->end = 2 * BANK_SIZE;
    EMIT(code, 0x12);
    snippet_store(code, 0x2000, 3);
    code->end += BANK_SIZE;
    snippet_store(code, 0xCFFF, 0x16); /* ld d, with its operand in the next page of RAM */
    snippet_store(code, 0xD000, 0x56);
    snippet_store(code, 0xD001, 0xC9);
    EMIT(code, 0xCD, WORD(0xCFFF));
    cw_emu *emu = snippet_start(code);
    cw_emu_step(emu, 1, 0);
    cw_emu_registers registers;
    cw_emu_get_registers(emu, &registers);
    assert_int_equal(registers.bc, 0x1234);
    assert_int_equal(registers.de >> 8, 0x56);
    assert_int_equal(registers.rom_bank, 3);
}

static void near_jumps_cross_between_banks_that_are_not_neighbours(void **state) {
    (void)state;
    Snippet *code = snippet_new(CARTRIDGE_MBC5, 4, false);
    snippet_store(code, 0x2000, 3);
    EMIT(code, 0x06, 0, 0xC3, WORD(BANK_SIZE - 100));
    code->end = BANK_SIZE - 100;
    EMIT(code, 0x04, 0x18, 97 + 20); /* inc b; jr 4014 */
    code->end = 3 * BANK_SIZE + 20;
    EMIT(code, 0xCB, 0x30, 0x18, (uint8_t) - (24 + 50)); /* swap b; jr 3FCE */
    code->end = BANK_SIZE - 50;
    EMIT(code, 0x04);
    cw_emu *emu = snippet_start(code);
    cw_emu_step(emu, 1, 0);
    cw_emu_registers registers;
    cw_emu_get_registers(emu, &registers);
    assert_int_equal(registers.bc >> 8, 0x11);
}

static void the_battery_keeps_its_ram_and_nothing_else(void **state) {
    (void)state;
    cw_emu *emu = snippet_start(snippet_new(CARTRIDGE_MBC5, 2, false));
    static uint8_t saved[BATTERY_SIZE + 48] = {[0x2001] = 7};
    assert_false(cw_emu_set_battery(emu, saved, BATTERY_SIZE - 1));
    assert_true(cw_emu_set_battery(emu, saved, sizeof saved));
    cw_emu_write(emu, 0x0000, 0x0A);
    cw_emu_write(emu, 0x4000, 1);
    assert_int_equal(cw_emu_read(emu, 0xA001), 7);
    cw_emu_write(emu, 0xA002, 8);
    cw_emu_write(emu, 0xC000, 9);
    cw_emu_reset(emu);
    size_t size = 0;
    assert_int_equal(cw_emu_battery(emu, &size)[0x2002], 8);
    assert_int_equal(size, BATTERY_SIZE);
    assert_int_equal(cw_emu_read(emu, 0xC000), 0);
    assert_null(cw_emu_battery(RUN(1, 0x00), &size));
}

static void mbc2_has_sixteen_banks_and_512_half_bytes(void **state) {
    (void)state;
    Snippet *code = snippet_new(CARTRIDGE_MBC2, 16, false);
    for (size_t bank = 0; bank < 16; bank++)
        code->rom.data[bank * BANK_SIZE + 0x3FFF] = (uint8_t)bank;
    cw_emu *emu = snippet_start(code);
    static const struct {
        uint16_t address;
        uint8_t value, bank, ram;
    } writes[] = {
        {0xA000, 0x05, 1, 0xFF},  {0x3EFF, 0x5A, 1, 0xFF},  {0xBE00, 0x26, 1, 0xF6},
        {0x0100, 0xFA, 10, 0xF6}, {0x3FFF, 0x10, 1, 0xF6},  {0x2100, 0x0F, 15, 0xF6},
        {0x4100, 0x02, 15, 0xF6}, {0x6000, 0x00, 15, 0xF6}, {0x2000, 0x03, 15, 0xFF},
        {0xA000, 0x01, 15, 0xFF}, {0x0000, 0x0A, 15, 0xF6},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(writes); i++) {
        cw_emu_write(emu, writes[i].address, writes[i].value);
        assert_int_equal(cw_emu_read(emu, 0x7FFF), writes[i].bank);
        assert_int_equal(cw_emu_read(emu, 0xA200), writes[i].ram);
    }
    g_autofree void *snapshot = g_malloc(cw_emu_snapshot_bound(emu));
    size_t snapshot_size = cw_emu_snapshot(emu, snapshot), size = 0;
    static const uint8_t saved[512] = {0x09};
    assert_true(cw_emu_set_battery(emu, saved, sizeof saved));
    assert_int_equal(cw_emu_read(emu, 0xA000), 0xF9);
    assert_true(cw_emu_restore(emu, snapshot, snapshot_size));
    cw_emu_reset(emu);
    assert_int_equal(cw_emu_battery(emu, &size)[0], 0xF6);
    assert_int_equal(size, sizeof saved);
}

static void the_cartridge_clock_counts_the_games_time(void **state) {
    (void)state;
    cw_emu *emu = snippet_start(snippet_new(CARTRIDGE_MBC3, 2, false));
    cw_emu_step(emu, 3680, 0); /* 61.6 seconds */
    cw_emu_write(emu, 0x0000, 0x0A);
    cw_emu_write(emu, 0x6000, 1);
    cw_emu_step(emu, 120, 0);
    for (uint8_t bank = 8; bank <= 10; bank++) {
        cw_emu_write(emu, 0x4000, bank);
        assert_int_equal(cw_emu_read(emu, 0xA000), bank < 10);
    }
}

static void the_view_and_the_screen_show_what_was_written(void **state) {
    (void)state;
    cw_emu *emu = RUN(1, 0x00);
    const uint16_t writes[][2] = {{0x8010, 0xFF}, {0x9801, 1}, {0xFF43, 3}, {0xFF47, 0xE4}};
    for (size_t i = 0; i < G_N_ELEMENTS(writes); i++)
        cw_emu_write(emu, writes[i][0], (uint8_t)writes[i][1]);
    cw_emu_view view;
    cw_emu_get_view(emu, &view);
    assert_true(view.screen_on && !view.window_shown && view.scroll_x == 3 && view.background[1] == 1);
    static uint8_t rgb[CW_SCREEN_PIXELS * 3];
    cw_emu_screen_rgb(emu, rgb);
    for (size_t x = 0; x < CW_SCREEN_WIDTH; x++)
        assert_int_equal(rgb[x * 3], x >= 5 && x < 13 ? 170 : 255);
}

/* Rising crossings of zero in a second, on one side. */
static int pitch_of(cw_emu *emu, size_t side) {
    enum { CLEARLY = 300 };
    cw_emu_set_sound(emu, true);
    cw_emu_step(emu, 1, 0);
    int crossings = 0;
    size_t heard = 0;
    for (bool low = false; heard < CW_SOUND_RATE;) {
        cw_emu_step(emu, 1, 0);
        size_t pairs = 0;
        const int16_t *samples = cw_emu_sound(emu, &pairs);
        assert_in_range(pairs, 803, 804);
        for (size_t i = 0; i < pairs && heard < CW_SOUND_RATE; i++, heard++) {
            int sample = samples[i * 2 + side];
            crossings += low && sample > CLEARLY;
            low = abs(sample) > CLEARLY ? sample < 0 : low;
        }
    }
    return crossings;
}

static void each_channel_sounds_at_its_pitch_on_its_side(void **state) {
    (void)state;
    /* Pulses are 131072 / (2048 - period) Hz, and the wave half that. Seven-bit noise rises 32 times in 127
     * steps. */
    static const struct {
        uint8_t registers[5];
        int hertz;
    } channels[] = {{{0x00, 0x80, 0xF0, 0xD6, 0x86}, 440},
                    {{0x00, 0x40, 0xF0, 0x80, 0x87}, 1024},
                    {{0x80, 0x00, 0x20, 0x00, 0x87}, 256},
                    {{0x00, 0x00, 0xF0, 0x6A, 0x80}, 2048 * 32 / 127}};
    for (unsigned channel = 0; channel < 4; channel++) {
        Snippet *code = snippet_new(CARTRIDGE_PLAIN, 2, false);
        snippet_store(code, 0xFF25, 0x10U << channel);
        for (unsigned i = 0; i < 16; i++)
            snippet_store(code, 0xFF30 + i, i < 8 ? 0xFF : 0);
        for (unsigned i = 0; i < 5; i++)
            snippet_store(code, 0xFF10 + channel * 5 + i, channels[channel].registers[i]);
        cw_emu *emu = snippet_start(code);
        assert_in_range(pitch_of(emu, 0), channels[channel].hertz * 0.99, channels[channel].hertz * 1.01);
        assert_int_equal(pitch_of(emu, 1), 0);
    }
}

static void lengths_envelopes_and_sweeps_end_a_note(void **state) {
    (void)state;
    static const uint8_t notes[][5] = {
        {0x00, 0x80, 0xF0, 0xD6, 0xC6}, {0x00, 0x80, 0xF1, 0xD6, 0x86}, {0x76, 0x80, 0xF0, 0xD6, 0x86}};
    for (size_t note = 0; note < G_N_ELEMENTS(notes); note++) {
        Snippet *code = snippet_new(CARTRIDGE_PLAIN, 2, false);
        for (unsigned i = 0; i < 5; i++)
            snippet_store(code, 0xFF10 + i, notes[note][i]);
        cw_emu *emu = snippet_start(code);
        assert_true(pitch_of(emu, 0) > 50);
        assert_int_equal(pitch_of(emu, 0), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_mappers_and_other_files_are_refused_by_name),
        cmocka_unit_test(an_illegal_opcode_is_a_crash_until_a_reset),
        cmocka_unit_test(a_hang_is_told_from_a_wait),
        cmocka_unit_test(each_button_reaches_the_game),
        cmocka_unit_test(code_runs_across_banks_and_switches_its_own),
        cmocka_unit_test(near_jumps_cross_between_banks_that_are_not_neighbours),
        cmocka_unit_test(the_battery_keeps_its_ram_and_nothing_else),
        cmocka_unit_test(mbc2_has_sixteen_banks_and_512_half_bytes),
        cmocka_unit_test(the_cartridge_clock_counts_the_games_time),
        cmocka_unit_test(the_view_and_the_screen_show_what_was_written),
        cmocka_unit_test(each_channel_sounds_at_its_pitch_on_its_side),
        cmocka_unit_test(lengths_envelopes_and_sweeps_end_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
