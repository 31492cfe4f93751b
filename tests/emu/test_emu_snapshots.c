/* A machine's state depends only on its ROM and inputs, and can be put away and brought back. */
#include "base/rng.h"
#include "cartwright/generate.h"
#include "support/noise_rom.h"
#include "support/snippet.h"
#include "support/test.h"
#include "support/wander.h"

#include <string.h>

static cw_emu *start_a_game(void) {
    cw_error error;
    cw_generator *generator = cw_generator_new(NULL, &error);
    assert_ok(generator, error);
    cw_game *game = cw_generate(generator, 1, &error);
    assert_ok(game, error);
    const cw_buffer *rom = cw_rom_bytes(cw_game_rom(game));
    cw_emu *emu = cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, &error);
    cw_game_free(game);
    cw_generator_free(generator);
    return emu;
}

static void pictures_sound_and_deltas_never_change_a_game(void **state) {
    (void)state;
    g_autoptr(cw_emu) emu = start_a_game();
    g_autoptr(cw_inputs) inputs = wander_inputs(2, 2500);
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(inputs, &count);
    for (size_t i = 0; i < count; i++)
        assert_true(plays_alike_every_way(emu, steps[i].frames, steps[i].buttons));
}

static void a_snapshot_brings_back_the_state_with_its_held_buttons(void **state) {
    (void)state;
    g_autoptr(cw_emu) emu = start_a_game();
    g_autoptr(cw_emu) other = cw_emu_clone(emu);
    g_autoptr(cw_inputs) inputs = wander_inputs(3, 3000);
    cw_emu_step(emu, 200, CW_BUTTON_B | CW_BUTTON_UP);
    g_auto(cw_buffer) snapshot = snapshot_of(emu);
    cw_emu_play(other, inputs);
    assert_true(cw_emu_restore(other, snapshot.data, snapshot.size));
    assert_int_equal(cw_emu_buttons(other), CW_BUTTON_B | CW_BUTTON_UP);
    cw_emu_play(emu, inputs);
    cw_emu_play(other, inputs);
    assert_true(same_state(emu, other));

    g_auto(cw_buffer) base = snapshot_of(emu);
    g_autofree uint8_t *delta = g_malloc(cw_emu_snapshot_bound(emu));
    cw_emu_step(emu, 16, 0);
    assert_in_range(cw_emu_delta(emu, base.data, base.size, delta), 8, base.size / 20);
}

static void *wander(void *emu) {
    g_autoptr(cw_inputs) inputs = wander_inputs(4, 20000);
    cw_emu_play(emu, inputs);
    return emu;
}

static void clones_on_other_threads_reach_the_same_state(void **state) {
    (void)state;
    g_autoptr(cw_emu) emu = start_a_game();
    GThread *threads[3];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("clone", wander, cw_emu_clone(emu));
    wander(emu);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_autoptr(cw_emu) clone = g_thread_join(threads[i]);
        assert_true(same_state(emu, clone));
    }
}

/* Bare noise soon meets an illegal opcode, so most seeds swap those for writes to the hardware. */
static void random_bytes_run_safely_and_repeat(void **state) {
    (void)state;
    static const char ENDINGS[] = "\x10\xD3\xDB\xDD\xE3\xE4\xEB\xEC\xED\xF4\xFC\xFD\xFF";
    static uint8_t bytes[0x10000];
    int crashed = 0, running = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        Rng random = rng_stream(seed, "noise");
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (uint8_t)rng_next(&random);
            if (seed % 4 && memchr(ENDINGS, bytes[i], sizeof ENDINGS - 1))
                bytes[i] = 0xE0;
        }
        g_autoptr(cw_emu) emu = noise_rom_start(bytes, sizeof bytes);
        for (int step = 0; step < 3; step++)
            if (!plays_alike_every_way(emu, 3, rng_below(&random, 256)))
                fail_msg("seed %d does not repeat", (int)seed);
        crashed += cw_emu_status(emu) == CW_EMU_CRASHED;
        running += cw_emu_status(emu) == CW_EMU_RUNNING;
    }
    assert_true(crashed > 30 && running > 30);
}

/* Writes to the hardware's registers, halts and changes of speed, in any order. */
static void random_use_of_the_hardware_repeats(void **state) {
    (void)state;
    static const uint8_t timing[] = {0x00, 0x02, 0x04, 0x05, 0x07, 0x0F, 0x26,
                                     0x40, 0x41, 0x45, 0x46, 0x4D, 0x55, 0xFF};
    for (uint64_t seed = 0; seed < 100; seed++) {
        Rng random = rng_stream(seed, "hardware");
        Snippet *code = snippet_new(CARTRIDGE_MBC3, 2, seed % 2);
        memset(code->rom.data, 0xD9, 0x100); /* Every handler is a RETI. */
        size_t loop = code->end;
        for (int count = rng_between(&random, 2, 200); count > 0; count--) {
            unsigned port = rng_percent(&random, 50) ? timing[rng_below(&random, sizeof timing)]
                                                     : rng_below(&random, 128);
            snippet_store(code, 0xFF00 + port, rng_below(&random, 256));
            if (rng_percent(&random, 4))
                EMIT(code, 0xFB, rng_percent(&random, 80) ? 0x76 : 0x10, 0x00);
        }
        EMIT(code, 0xC3, WORD(loop));
        cw_emu *emu = snippet_start(code);
        for (int step = 0; step < 4; step++)
            if (!plays_alike_every_way(emu, 3, rng_below(&random, 256)))
                fail_msg("seed %d does not repeat", (int)seed);
    }
}

/* This ROM counts vertical blanks at C000 and in the cartridge's RAM. */
static cw_emu *start_counter(void) {
    const cw_buffer *rom = test_read(test_source_path("tests/frozen/snapshot-1.gb"));
    return pool_adopt(test_memory(), cw_emu_new(rom->data, rom->size, CW_MODEL_AUTO, NULL),
                      (GDestroyNotify)cw_emu_free);
}

static void the_frozen_snapshot_and_delta_still_open(void **state) {
    (void)state;
    const cw_buffer *snapshot = test_read(test_source_path("tests/frozen/snapshot-1.bin"));
    const cw_buffer *delta = test_read(test_source_path("tests/frozen/snapshot-1.delta.bin"));
    cw_emu *emu = start_counter();
    assert_true(cw_emu_restore(emu, snapshot->data, snapshot->size));
    assert_int_equal(cw_emu_frames(emu), 10);
    assert_int_equal(cw_emu_read(emu, 0xC000), 9);
    assert_true(cw_emu_restore_delta(emu, snapshot->data, snapshot->size, delta->data, delta->size));
    assert_int_equal(cw_emu_buttons(emu), CW_BUTTON_START);
    cw_emu_step(emu, 5, 0);
    assert_int_equal(cw_emu_read(emu, 0xA000), 34);
}

static void foreign_and_damaged_snapshots_change_nothing(void **state) {
    (void)state;
    cw_emu *emu = start_counter();
    g_auto(cw_buffer) foreign = snapshot_of(snippet_start(snippet_new(CARTRIDGE_MBC5, 2, false)));
    g_auto(cw_buffer) early = snapshot_of(emu);
    cw_emu_step(emu, 5, 0);
    g_auto(cw_buffer) base = snapshot_of(emu);
    g_autofree uint8_t *delta = g_malloc(cw_emu_snapshot_bound(emu));
    cw_emu_step(emu, 5, 0);
    size_t size = cw_emu_delta(emu, base.data, base.size, delta);
    cw_emu_step(emu, 5, 0);
    g_autoptr(cw_emu) before = cw_emu_clone(emu);

    assert_false(cw_emu_restore(emu, foreign.data, foreign.size));
    assert_false(cw_emu_restore(emu, base.data, base.size - 1));
    assert_false(cw_emu_restore(emu, "", 0));
    assert_false(cw_emu_restore_delta(emu, early.data, early.size, delta, size));
    assert_false(cw_emu_restore_delta(emu, base.data, base.size, delta, size - 1));
    assert_int_equal(cw_emu_delta(emu, foreign.data, foreign.size, delta), 0);
    base.data[4]++; /* the version */
    assert_false(cw_emu_restore(emu, base.data, base.size));
    assert_true(same_state(emu, before));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_sound_and_deltas_never_change_a_game),
        cmocka_unit_test(a_snapshot_brings_back_the_state_with_its_held_buttons),
        cmocka_unit_test(clones_on_other_threads_reach_the_same_state),
        cmocka_unit_test(random_bytes_run_safely_and_repeat),
        cmocka_unit_test(random_use_of_the_hardware_repeats),
        cmocka_unit_test(the_frozen_snapshot_and_delta_still_open),
        cmocka_unit_test(foreign_and_damaged_snapshots_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
