/* Recordings, read back by ffmpeg, must hold the screens and samples that the emulator gives. */
#include "base/file.h"
#include "cartwright/record.h"
#include "run/emu.h"
#include "support/snippet.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SCREEN_BYTES = CW_SCREEN_PIXELS * 3 };

/* Hums, and while A is held changes the colour of one square at every frame. */
static cw_emu *start_blinker(void) {
    Snippet *code = snippet_new(CARTRIDGE_PLAIN, 2, true);
    snippet_screen_off(code);
    static const uint16_t writes[][2] = {{0x9865, 1},    {0x8010, 0xFF}, {0x8012, 0x0F}, {0xFF12, 0xF0},
                                         {0xFF14, 0x86}, {0xFF00, 0x10}, {0xFFFF, 0x01}, {0xFF40, 0x91}};
    for (size_t i = 0; i < G_N_ELEMENTS(writes); i++)
        snippet_store(code, writes[i][0], writes[i][1]);
    size_t loop = code->end;
    snippet_store(code, 0xFF0F, 0);
    EMIT(code, 0x76, 0xF0, 0x00, 0x0F, 0xDA, WORD(loop)); /* halt; again unless A is held */
    snippet_store(code, 0xFF68, 2);
    EMIT(code, 0x04, 0x78, 0xE0, 0x69, 0xC3, WORD(loop)); /* colour = ++b */
    return snippet_start(code);
}

static cw_inputs *parse(const char *text) {
    cw_inputs *inputs = cw_inputs_parse(text, strlen(text), "test", NULL);
    return pool_adopt(test_memory(), inputs, (GDestroyNotify)cw_inputs_free);
}

static const char *record(const cw_emu *emu, const char *inputs, cw_record_format format,
                          cw_record_options options) {
    cw_error error;
    g_auto(cw_buffer) file = {0};
    const char *path = test_join(test_folder(), "recording");
    assert_ok(cw_record(emu, parse(inputs), format, &options, &file, &error), error);
    assert_ok(file_write(path, file.data, file.size, &error), error);
    return path;
}

/* Each stored picture once, as RGB; or with "s16le" the samples. */
static const cw_buffer *decode(const char *path, const char *format) {
    const char *raw = pool_printf(test_memory(), "%s.%s", path, format);
    TestResult result =
        test_spawn((const char *[]){"/usr/bin/env", "ffmpeg", "-v", "error", "-i", path, "-vsync",
                                    "passthrough", "-pix_fmt", "rgb24", "-f", format, raw, NULL});
    assert_string_equal(result.err, "");
    return test_read(raw);
}

static double seconds_of(const char *path) {
    const char *words[] = {"/usr/bin/env", "ffprobe", "-show_entries", "format=duration", "-of", "csv=p=0",
                           path,           NULL};
    return g_ascii_strtod(test_spawn(words).out, NULL);
}

static void a_gif_has_every_second_screen_exactly_and_keeps_time(void **state) {
    (void)state;
    cw_emu *emu = start_blinker();
    const char *path =
        record(emu, "10 -\n40 a\n560 -", CW_RECORD_GIF, (cw_record_options){.skip = 10, .scale = 1});
    assert_true(fabs(seconds_of(path) - 600 / 59.7275) < 0.02);
    const cw_buffer *pictures = decode(path, "rawvideo");
    assert_in_range(pictures->size / SCREEN_BYTES, 20, 21);
    assert_int_equal(cw_emu_frames(emu), 0);
    cw_emu_set_video(emu, true);
    cw_emu_step(emu, 10, 0);
    for (size_t i = 0; i < pictures->size / SCREEN_BYTES; i++) {
        static uint8_t rgb[SCREEN_BYTES];
        cw_emu_step(emu, 2, i < 20 ? CW_BUTTON_A : 0);
        cw_emu_screen_rgb(emu, rgb);
        assert_memory_equal(&pictures->data[i * SCREEN_BYTES], rgb, SCREEN_BYTES);
    }
}

static void a_gif_may_stand_still_for_longer_than_one_picture_can(void **state) {
    (void)state;
    const char *path = record(start_blinker(), "40000 -", CW_RECORD_GIF, (cw_record_options){.scale = 3});
    assert_true(fabs(seconds_of(path) - 40000 / 59.7275) < 0.05);
}

static void a_gif_copes_with_more_than_256_colours(void **state) {
    (void)state;
    Snippet *code = snippet_new(CARTRIDGE_PLAIN, 2, true);
    snippet_screen_off(code);
    for (unsigned row = 0; row < 16; row++)
        snippet_store(code, 0x8000 + row, row % 2 ? 0x33 : 0x55);
    snippet_store(code, 0xFF40, 0x91);
    size_t loop = code->end;
    snippet_store(code, 0xFF68, 0x80);
    EMIT(code, 0xF0, 0x41, 0xE6, 0x02, 0x28, 0xFA, 0xF0, 0x41, 0xE6, 0x02, 0x20, 0xFA, 0xF0,
         0x44); /* a = next LY */
    for (uint8_t colour = 0; colour < 3; colour++)
        EMIT(code, 0xE0, 0x69, 0xEE, (uint8_t)(colour * 37 + 1), 0xE0, 0x69);
    EMIT(code, 0xC3, WORD(loop));
    cw_emu *emu = snippet_start(code);
    const cw_buffer *shown =
        decode(record(emu, "6 -", CW_RECORD_GIF, (cw_record_options){4, 1, 1}), "rawvideo");
    static uint8_t rgb[SCREEN_BYTES];
    cw_emu_set_video(emu, true);
    cw_emu_step(emu, 6, 0);
    cw_emu_screen_rgb(emu, rgb);
    int worst = 0;
    for (size_t i = 0; i < SCREEN_BYTES; i++)
        worst = MAX(worst, abs(rgb[i] - shown->data[i]));
    assert_in_range(worst, 1, 31);
}

static void a_wav_has_the_emulators_samples(void **state) {
    (void)state;
    cw_emu *emu = start_blinker();
    const cw_buffer *sound =
        decode(record(emu, "20 -\nreset\n10 -", CW_RECORD_WAV, (cw_record_options){0}), "s16le");
    size_t compared = 0, pairs = 0;
    cw_emu_set_sound(emu, true);
    for (int frame = 0; frame < 30; frame++, compared += pairs * 4) {
        if (frame == 20)
            cw_emu_reset(emu);
        cw_emu_step(emu, 1, 0);
        const int16_t *samples = cw_emu_sound(emu, &pairs);
        assert_true(compared + pairs * 4 <= sound->size);
        assert_memory_equal(&sound->data[compared], samples, pairs * 4);
    }
    assert_int_equal(compared, sound->size);
}

static void an_mp4_has_every_frame_and_sound(void **state) {
    (void)state;
    const char *path = record(start_blinker(), "60 a", CW_RECORD_MP4, (cw_record_options){.scale = 1});
    assert_int_equal(decode(path, "rawvideo")->size, 60 * SCREEN_BYTES);
    const cw_buffer *sound = decode(path, "s16le");
    int loudest = 0;
    for (size_t i = 1; i < sound->size; i += 2)
        loudest = MAX(loudest, (int8_t)sound->data[i]);
    assert_true(loudest > 4);
    path = record(start_blinker(), "60 a", CW_RECORD_MP4, (cw_record_options){.speed = 6, .scale = 2});
    assert_int_equal(decode(path, "rawvideo")->size, 10 * 4 * SCREEN_BYTES);
}

static void nothing_and_too_much_are_refused(void **state) {
    (void)state;
    cw_error error;
    cw_buffer file;
    assert_false(cw_record(start_blinker(), parse(""), CW_RECORD_GIF, NULL, &file, &error));
    assert_contains(error.message, "nothing to record");
    assert_false(cw_record(start_blinker(), parse("216000 -"), CW_RECORD_WAV, NULL, &file, &error));
    assert_contains(error.message, "limit of an hour");
    assert_false(cw_record(start_blinker(), parse("1 -"), CW_RECORD_GIF, &(cw_record_options){.scale = 9},
                           &file, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gif_has_every_second_screen_exactly_and_keeps_time),
        cmocka_unit_test(a_gif_may_stand_still_for_longer_than_one_picture_can),
        cmocka_unit_test(a_gif_copes_with_more_than_256_colours),
        cmocka_unit_test(a_wav_has_the_emulators_samples),
        cmocka_unit_test(an_mp4_has_every_frame_and_sound),
        cmocka_unit_test(nothing_and_too_much_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
