/* Where the emulator does many steps at once, it must give what one step at a time gives. */
#include "base/rng.h"
#include "emu/decode.h"
#include "support/noise_rom.h"
#include "support/snippet.h"
#include "support/test.h"

/* ---- Sequences of instructions ---- */

static const struct {
    int length;
    uint16_t operations[LONGEST_SEQUENCE];
} SEQUENCES[] = {
#define SINGLE(...)
#define SEQUENCE(handler, successors, length, ...) {length, {__VA_ARGS__}},
#include "emu/cpu_handlers.inc"
};

enum { FIRST_PLACE = 0x200, PLACE_SIZE = 24, TRIES = 24 };

/* Plain memory, the seams between pages, the mapper and the hardware. */
static uint16_t any_address(Rng *random) {
    static const uint16_t places[] = {0xC100, 0xC100, 0xD800, 0xCFFE, 0xDFFE, 0x2000,
                                      0x8800, 0xFF04, 0xFF0E, 0xFF40, 0xFF90, 0xFFFD};
    return (uint16_t)(places[rng_below(random, G_N_ELEMENTS(places))] + rng_below(random, 4));
}

static void emit_operation(Snippet *code, unsigned operation, Rng *random) {
    uint16_t address = any_address(random);
    uint8_t bytes[] = {(uint8_t)operation, WORD(address)};
    if (operation == OPERATION_POLL) {
        EMIT(code, 0xF0, IO_STAT, 0xE6, 0x02, 0x20, 0xFA);
        code->end -= 4;
    } else if (operation >= OPERATION_LOAD_HIGH_RAM) {
        EMIT(code, operation == OPERATION_LOAD_HIGH_RAM ? 0xF0 : 0xE0, 0x90);
    } else if (operation >= OPERATION_BITS) {
        EMIT(code, 0xCB,
             ((operation - OPERATION_BITS) / 8 + 1) * 64 + rng_below(random, 8) * 8 + operation % 8);
    } else if (operation >= OPERATION_SHIFTS) {
        EMIT(code, 0xCB, bytes[0]);
    } else {
        snippet_emit(code, bytes, emu_instruction_size(bytes[0]));
    }
}

static void decode_without_sequences(cw_emu *emu) {
    const EmuCartridge *cartridge = &emu->cartridge;
    for (size_t at = 0; at < cartridge->rom_size; at++)
        if (emu_decode_rom(&cartridge->rom[at - at % BANK_SIZE], at % BANK_SIZE) != HANDLER_LOOK_UP)
            cartridge->handlers[at] =
                HANDLER_OPERATIONS + emu_decode_operation(&cartridge->rom[at], LONGEST_INSTRUCTION);
}

static void run_from(cw_emu *emu, uint16_t pc, Rng random) {
    cw_emu_reset(emu);
    for (unsigned address = 0xC100; address < 0xE000; address += 0x1000)
        cw_emu_write(emu, (uint16_t)address, 1 + rng_below(&random, 255));
    cw_emu_write(emu, 0xFFFF, rng_below(&random, 2));
    EmuCpuState *cpu = &emu->state.cpu;
    *cpu = (EmuCpuState){.pc = pc, .a = rng_below(&random, 4), .c = 1, .d = 0xC1};
    cpu->hl = any_address(&random);
    cpu->sp = any_address(&random);
    cpu->b = any_address(&random) >> 8;
    cpu->nonzero = rng_below(&random, 2);
    cpu->carry = rng_below(&random, 2);
    emu_cpu_run(emu, rng_between(&random, 1, 160));
}

static void a_sequence_does_what_its_instructions_do(void **state) {
    (void)state;
    Rng random = rng_stream(1, "sequences");
    Snippet *code = snippet_new(CARTRIDGE_MBC5, 4, false);
    for (size_t bank = 0; bank < 2; bank++)
        for (size_t i = 0; i < G_N_ELEMENTS(SEQUENCES); i++) {
            code->end = bank * BANK_SIZE + FIRST_PLACE + i * PLACE_SIZE;
            for (int k = 0; k < SEQUENCES[i].length; k++)
                emit_operation(code, SEQUENCES[i].operations[k], &random);
        }
    cw_emu *joined = snippet_start(code);
    g_autoptr(cw_emu) single = cw_emu_new(code->rom.data, code->rom.size, CW_MODEL_AUTO, NULL);
    decode_without_sequences(single);
    for (size_t i = 0; i < G_N_ELEMENTS(SEQUENCES) * TRIES; i++) {
        uint16_t pc = (uint16_t)(i % 2 * BANK_SIZE + FIRST_PLACE + i / TRIES * PLACE_SIZE);
        run_from(joined, pc, rng_stream(i, "start"));
        run_from(single, pc, rng_stream(i, "start"));
        if (!same_state(joined, single) || joined->now != single->now)
            fail_msg("sequence %zu differs in try %zu", i / TRIES, i % TRIES);
    }
}

static void every_instruction_is_as_long_as_the_decoder_says(void **state) {
    (void)state;
    Snippet *code = snippet_new(CARTRIDGE_PLAIN, 2, false);
    for (size_t opcode = 0; opcode < 256; opcode++)
        code->rom.data[FIRST_PLACE + opcode * 4] = (uint8_t)opcode;
    cw_emu *emu = snippet_start(code);
    int measured = 0;
    for (unsigned opcode = 0; opcode < 256; opcode++)
        for (uint8_t flag = 0; flag < 2; flag++) {
            uint16_t pc = (uint16_t)(FIRST_PLACE + opcode * 4);
            cw_emu_reset(emu);
            emu->state.cpu = (EmuCpuState){.pc = pc, .sp = 0xD000, .nonzero = flag, .carry = flag};
            emu_cpu_run(emu, 1);
            if (emu->state.cpu.pc <= pc)
                continue;
            assert_int_equal(emu->state.cpu.pc - pc, emu_instruction_size((uint8_t)opcode));
            measured++;
            break;
        }
    assert_int_equal(measured, 256 - 11 - 13); /* All but the illegal ones, and those that always go away. */
}

/* ---- Sound ---- */

typedef struct {
    unsigned bits;
    int64_t clock, samples;
    int32_t average;
} NoiseModel;

/* The noise channel at full volume, clock by clock. */
static int next_noise_sample(NoiseModel *model, uint8_t setting) {
    int apart = (setting & 7 ? (setting & 7) * 16 : 8) << (setting >> 4);
    int64_t start = model->clock, end = ++model->samples * CW_CLOCK_RATE / CW_SOUND_RATE, sum = 0;
    for (; model->clock < end; model->clock++) {
        unsigned fed = setting & 8 ? 0x4040 : 0x4000, bits = model->bits;
        if (model->clock % apart == 0)
            model->bits = (bits >> 1 & ~fed) | ((bits ^ bits >> 1) & 1 ? 0 : fed);
        sum += (int64_t)(model->bits & 1) * 15 * 8;
    }
    int32_t swing = (int32_t)(sum * 48 / (end - start)) * 256 - model->average;
    model->average += (swing + (swing > 0 ? 511 : -511)) / 512;
    return swing / 256;
}

static void samples_from_edges_are_the_means_of_every_clock(void **state) {
    (void)state;
    static const uint8_t settings[] = {0x00, 0x08, 0x13, 0x2D, 0x71};
    for (size_t i = 0; i < sizeof settings; i++) {
        cw_emu *emu = snippet_start(snippet_new(CARTRIDGE_PLAIN, 2, false));
        const uint8_t writes[][2] = {{0x25, 0x88}, {0x21, 0xF0}, {0x22, settings[i]}, {0x23, 0x80}};
        for (size_t k = 0; k < G_N_ELEMENTS(writes); k++)
            cw_emu_write(emu, 0xFF00 | writes[k][0], writes[k][1]);
        cw_emu_set_sound(emu, true);
        NoiseModel model = {0};
        for (int frame = 0; frame < 6; frame++) {
            size_t pairs = 0;
            cw_emu_step(emu, 1, 0);
            const int16_t *samples = cw_emu_sound(emu, &pairs);
            assert_in_range(pairs, 700, 810);
            for (size_t k = 0; k < pairs; k++) {
                assert_int_equal(samples[k * 2], next_noise_sample(&model, settings[i]));
                assert_int_equal(samples[k * 2], samples[k * 2 + 1]);
            }
        }
    }
}

/* A machine that is heard takes every step of the sound's sequencer. */
static void passing_over_quiet_steps_changes_nothing(void **state) {
    (void)state;
    enum { FIRST_PORT = 0xFF10, PORTS = 0x17, SWEEP = 0, LENGTH_ON = 0x40 };
    cw_emu *quiet = snippet_start(snippet_new(CARTRIDGE_PLAIN, 2, false));
    g_autoptr(cw_emu) heard = cw_emu_clone(quiet);
    cw_emu_set_sound(heard, true);
    size_t bound = cw_emu_snapshot_bound(quiet);
    g_autofree uint8_t *first = g_malloc(bound), *second = g_malloc(bound);
    Rng random = {1};
    for (int frame = 0; frame < 2000; frame++) {
        unsigned port = rng_below(&random, PORTS), value = rng_below(&random, 256);
        if (rng_percent(&random, 85))
            value = port == SWEEP ? 0 : (value | 0x80) & ~(unsigned)LENGTH_ON;
        cw_emu_write(quiet, (uint16_t)(FIRST_PORT + port), (uint8_t)value);
        cw_emu_write(heard, (uint16_t)(FIRST_PORT + port), (uint8_t)value);
        cw_emu_step(quiet, 1, 0);
        cw_emu_step(heard, 1, 0);
        size_t size = cw_emu_snapshot(quiet, first);
        assert_int_equal(cw_emu_snapshot(heard, second), size);
        assert_true(!memcmp(first, second, size));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sequence_does_what_its_instructions_do),
        cmocka_unit_test(every_instruction_is_as_long_as_the_decoder_says),
        cmocka_unit_test(samples_from_edges_are_the_means_of_every_clock),
        cmocka_unit_test(passing_over_quiet_steps_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
