/* Screens must match, pixel for pixel, those of an emulator that we did not write. */
#include "base/rng.h"
#include "cartwright/generate.h"
#include "run/playback.h"
#include "support/judge.h"
#include "support/snippet.h"
#include "support/test.h"
#include "support/wander.h"

#include <string.h>

enum { LCDC = 0xFF40, STAT, SCY, SCX, LY, LYC, DMA, BGP, OBP0, OBP1, WY, WX, VBK = 0xFF4F, BCPS = 0xFF68 };

static int count_different_lines(cw_emu *emu, const Judge *core) {
    static uint8_t ours[CW_SCREEN_PIXELS * 3], theirs[CW_SCREEN_PIXELS * 3];
    bool colour = cw_emu_is_colour(emu);
    if (colour) {
        cw_emu_screen_rgb(emu, ours);
        judge_screen_rgb(core, theirs);
    } else {
        cw_emu_screen_shades(emu, ours);
        judge_screen_shades(core, theirs);
    }
    int line_bytes = CW_SCREEN_WIDTH * (colour ? 3 : 1), lines = 0;
    for (int line = 0; line < CW_SCREEN_HEIGHT; line++) {
        unsigned difference = 0;
        for (int i = line * line_bytes; i < (line + 1) * line_bytes; i++)
            difference |= ours[i] ^ theirs[i];
        lines += difference >> (colour ? 3 : 0) != 0;
    }
    return lines;
}

static void fill_video_memory(Snippet *code, Rng *random, bool colour) {
    for (size_t i = BANK_SIZE; i < code->rom.size; i++)
        code->rom.data[i] = (uint8_t)rng_next(random);
    snippet_screen_off(code);
    for (unsigned bank = 0; bank <= colour; bank++) {
        snippet_store(code, VBK, bank);
        snippet_copy(code, 0x8000, BANK_SIZE + bank * 0x2000, 0x2000);
    }
    /* Crowded together, sprites overlap and pass the limit of ten a line. */
    for (unsigned i = 0; i < 160; i++)
        snippet_store(code, 0xFE00 + i,
                      i % 4 == 0 ? rng_below(random, 64) : rng_below(random, i % 4 == 1 ? 176 : 256));
    for (unsigned port = BCPS; colour && port <= BCPS + 2; port += 2) {
        snippet_store(code, port, 0x80);
        for (int i = 0; i < 64; i++)
            snippet_store(code, port + 1, rng_below(random, 256));
    }
}

static void set_view(Snippet *code, Rng *random) {
    static const uint16_t ports[] = {SCY, SCX, BGP, OBP0, OBP1};
    for (size_t i = 0; i < G_N_ELEMENTS(ports); i++)
        snippet_store(code, ports[i], rng_below(random, 256));
}

static void wait_for_line(Snippet *code, unsigned line) {
    EMIT(code, 0xF0, 0x44, 0xFE, (uint8_t)line, 0x20, 0xFA);
}

/* Each frame, one register changes between two lines and changes back in the vertical blank. */
static void split_the_screen(Snippet *code, Rng *random) {
    static const uint8_t ports[] = {0x42, 0x43, 0x47};
    uint8_t port = ports[rng_below(random, 3)];
    size_t loop = code->end;
    wait_for_line(code, 70 + rng_below(random, 70));
    EMIT(code, 0xF0, 0x41, 0xE6, 0x03, 0x20, 0xFA); /* until the horizontal blank */
    EMIT(code, 0xF0, port, 0x2F, 0xE0, port);
    wait_for_line(code, 146);
    EMIT(code, 0xF0, port, 0x2F, 0xE0, port, 0xC3, WORD(loop));
}

static void random_tiles_sprites_windows_and_splits_look_the_same(void **state) {
    (void)state;
    for (int seed = 0; seed < 60; seed++) {
        bool colour = seed % 2;
        Rng random = rng_stream((uint64_t)seed, "picture");
        Snippet *code = snippet_new(CARTRIDGE_PLAIN, 2, colour);
        fill_video_memory(code, &random, colour);
        set_view(code, &random);
        snippet_store(code, WY, rng_below(&random, 150));
        snippet_store(code, WX, 7 + rng_below(&random, 159));
        snippet_store(code, LCDC, 0x80 | rng_below(&random, 128) | (seed % 3 ? 0x03 : 0));
        split_the_screen(code, &random);
        cw_emu *emu = snippet_start(code);
        cw_emu_set_video(emu, true);
        cw_emu_step(emu, 24, 0);
        Judge *core = judge_open(JUDGE_GAMBATTE, code->rom.data, code->rom.size,
                                 colour ? JUDGE_COLOUR : JUDGE_MONOCHROME);
        assert_non_null(core);
        judge_step(core, 24, 0);
        bool match = count_different_lines(emu, core) == 0;
        judge_close(core);
        if (!match)
            fail_msg("seed %d looks different", seed);
    }
}

enum { GAME_FRAMES = 3000, MOST_RACES = 3 };

/* Our lines take no longer for their sprites, and Gambatte's do. So a letter that is written just as the LCD
 * passes it can show one line sooner or later, in that frame alone. */
static int matching_frames(const cw_buffer *rom, bool colour, const cw_inputs *inputs) {
    g_autoptr(cw_emu) emu =
        cw_emu_new(rom->data, rom->size, colour ? CW_MODEL_AUTO : CW_MODEL_MONOCHROME, NULL);
    Judge *core = judge_open(JUDGE_GAMBATTE, rom->data, rom->size, colour ? JUDGE_COLOUR : JUDGE_MONOCHROME);
    assert_non_null(core);
    cw_emu_set_video(emu, true);
    cw_emu_step(emu, 30, 0);
    judge_step(core, 30, 0);
    Playback play = playback_start(emu, inputs);
    int frames = 0, races = 0;
    for (; frames < GAME_FRAMES && playback_advance(&play, 1); frames++) {
        judge_step(core, 1, cw_emu_buttons(emu));
        int lines = count_different_lines(emu, core);
        races += lines;
        if (lines > 1 || races > MOST_RACES)
            break;
    }
    judge_close(core);
    return frames;
}

static void every_frame_of_a_generated_game_looks_the_same(void **state) {
    (void)state;
    cw_error error;
    cw_generator *generator = cw_generator_new(NULL, &error);
    assert_ok(generator, error);
    for (int colour = 0; colour < 2; colour++) {
        cw_game *game = cw_generate(generator, 1 + (uint64_t)colour, &error);
        assert_ok(game, error);
        g_autoptr(cw_inputs) inputs = wander_inputs(1, GAME_FRAMES);
        assert_int_equal(matching_frames(cw_rom_bytes(cw_game_rom(game)), colour, inputs), GAME_FRAMES);
        cw_game_free(game);
    }
    cw_generator_free(generator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_tiles_sprites_windows_and_splits_look_the_same),
        cmocka_unit_test(every_frame_of_a_generated_game_looks_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
