/* Seeded random programs must leave the same log in work RAM on our core and on one that we did not write.
 * Gambatte's timer is not exact, and mGBA's libretro core reads cartridge RAM that is switched off. */
#include "base/rng.h"
#include "support/judge.h"
#include "support/snippet.h"
#include "support/test.h"

#include <string.h>

enum { SCRATCH = 0xC000, LOG = 0xC100, BLANK = 0x7F00, COUNTDOWN = 0x48, FRAMES = 20 };
enum { DIV = 0xFF04, TIMA, TMA, TAC, IF = 0xFF0F, LCDC = 0xFF40, STAT, LY = 0xFF44, LYC, IE = 0xFFFF };
enum { KEY1 = 0xFF4D, VBK = 0xFF4F, HDMA1 = 0xFF51, HDMA5 = 0xFF55, SVBK = 0xFF70 };

typedef struct {
    Snippet *code;
    Rng random;
    unsigned log_end;
    int seed;
} Trial;

static uint8_t any_byte(Trial *t) {
    static const uint8_t edges[] = {0x00, 0x01, 0x0F, 0x10, 0x7F, 0x80, 0x99, 0xFF};
    return rng_percent(&t->random, 30) ? edges[rng_below(&t->random, 8)] : (uint8_t)rng_next(&t->random);
}

static unsigned below(Trial *t, unsigned bound) {
    return rng_below(&t->random, bound);
}

static void log_byte(Trial *t, unsigned address) {
    snippet_move(t->code, t->log_end++, address);
}

static void change_speed(Trial *t) {
    snippet_store(t->code, 0xFF00, 0x30);
    snippet_store(t->code, KEY1, 1);
    EMIT(t->code, 0x10, 0x00);
}

static void start_timer(Trial *t, unsigned control) {
    snippet_store(t->code, TAC, control);
    snippet_store(t->code, DIV, 0);
    snippet_store(t->code, TIMA, 0);
}

/* Seeds take turns: monochrome, colour, and colour at double speed. */
static Trial begin(const char *name, int seed, uint8_t cartridge, size_t banks) {
    Trial t = {snippet_new(cartridge, banks, seed % 3 > 0), rng_stream((uint64_t)seed, name), LOG, seed};
    snippet_screen_off(t.code);
    snippet_copy(t.code, SCRATCH, BLANK, LOG - SCRATCH);
    if (seed % 3 == 2)
        change_speed(&t);
    return t;
}

static void compare(Trial *t, JudgeKind kind) {
    unsigned last = t->log_end++;
    snippet_store(t->code, last, 0xA5);
    cw_emu *emu = snippet_start(t->code);
    cw_emu_step(emu, FRAMES, 0);
    assert_int_equal(cw_emu_read(emu, (uint16_t)last), 0xA5);
    Judge *core =
        judge_open(kind, t->code->rom.data, t->code->rom.size, t->seed % 3 ? JUDGE_COLOUR : JUDGE_MONOCHROME);
    assert_non_null(core);
    judge_step(core, FRAMES, 0);
    uint16_t address = SCRATCH;
    while (address < last && cw_emu_read(emu, address) == judge_read(core, address))
        address++;
    uint8_t theirs = judge_read(core, address);
    judge_close(core);
    if (cw_emu_read(emu, address) != theirs)
        fail_msg("seed %d: %04X holds %02X, but %02X on %s", t->seed, address, cw_emu_read(emu, address),
                 theirs, judge_name(kind));
}

/* ---- Instructions ---- */

#define IS_ONE_OF(opcode, list) (memchr(list, opcode, sizeof(list) - 1) != NULL)
#define NEVER_RETURNING "\x10\x76\xD3\xDB\xDD\xE3\xE4\xEB\xEC\xED\xF4\xFC\xFD"

/* Points whatever register the opcode may use as an address at the scratch page. */
static void aim(Trial *t, uint8_t opcode) {
    bool uses_hl = opcode >= 0x40 ? (opcode < 0xC0 && (opcode & 7) == 6) || (opcode & 0xF8) == 0x70
                                  : IS_ONE_OF(opcode, "\x22\x2A\x32\x3A\x34\x35\x36");
    if (uses_hl)
        EMIT(t->code, 0x26, SCRATCH >> 8);
    if (IS_ONE_OF(opcode, "\x02\x0A\x12\x1A"))
        EMIT(t->code, opcode & 0x10 ? 0x16 : 0x06, SCRATCH >> 8);
    if (IS_ONE_OF(opcode, "\xE2\xF2"))
        EMIT(t->code, 0x0E, 0x80);
}

/* A jump that is taken passes over an INC DE. */
static bool emit_jump(Trial *t, uint8_t opcode) {
    size_t here = t->code->end;
    if (IS_ONE_OF(opcode, "\x18\x20\x28\x30\x38"))
        EMIT(t->code, opcode, 1, 0x13);
    else if (IS_ONE_OF(opcode, "\xC2\xC3\xC4\xCA\xCC\xCD\xD2\xD4\xDA\xDC"))
        EMIT(t->code, opcode, WORD(here + 4), 0x13);
    else if (IS_ONE_OF(opcode, "\xC0\xC8\xC9\xD0\xD8\xD9"))
        EMIT(t->code, 0x01, WORD(here + 6), 0xC5, opcode, 0x13);
    else if (opcode == 0xE9)
        EMIT(t->code, 0x21, WORD(here + 5), opcode, 0x13);
    return t->code->end > here;
}

static void emit_instruction(Trial *t, unsigned number) {
    uint8_t opcode = (uint8_t)number, low = any_byte(t), high = any_byte(t);
    aim(t, number > 0xFF ? 0x40 | (opcode & 7) : opcode);
    if (number > 0xFF)
        EMIT(t->code, 0xCB, opcode);
    else if (IS_ONE_OF(opcode, "\x01\x11\x21\x31"))
        EMIT(t->code, opcode, low, high);
    else if (IS_ONE_OF(opcode, "\x08\xEA\xFA"))
        EMIT(t->code, opcode, low & 0xFE, SCRATCH >> 8);
    else if (IS_ONE_OF(opcode, "\xE0\xF0"))
        EMIT(t->code, opcode, 0x80);
    else if ((opcode & 0xC7) == 0x06 || (opcode & 0xC7) == 0xC6 || IS_ONE_OF(opcode, "\xCB\xE8\xF8"))
        EMIT(t->code, opcode, opcode == 0xCB ? low | 7 : low);
    else if (!IS_ONE_OF(opcode, NEVER_RETURNING) && !emit_jump(t, opcode))
        EMIT(t->code, opcode);
}

/* Each program has every opcode, in a new order. After each it logs the registers and the timer. */
static void every_instruction_gives_the_same_registers_memory_and_time(void **state) {
    (void)state;
    for (int seed = 0; seed < 60; seed++) {
        Trial t = begin("instructions", seed, CARTRIDGE_PLAIN, 2);
        for (int restart = 0; restart < 8; restart++)
            memcpy(&t.code->rom.data[restart * 8], (uint8_t[]){0x16, (uint8_t)restart, 0xC9}, 3);
        for (unsigned i = 0; i < LOG - SCRATCH; i++)
            t.code->rom.data[BLANK + i] = any_byte(&t);
        snippet_store(t.code, 0xFF80, 0);
        start_timer(&t, 5);
        EMIT(t.code, 0x31, WORD(SCRATCH), 0xF1, 0xC1, 0xD1, 0xE1);
        unsigned order[512];
        for (unsigned i = 0; i < 512; i++)
            order[i] = i;
        rng_shuffle(&t.random, order, 512, sizeof *order);
        for (int i = 0; i < 512; i++) {
            uint8_t pair = (uint8_t)(below(&t, 3) << 4), low = any_byte(&t), high = any_byte(&t);
            EMIT(t.code, 0x31, WORD(SCRATCH + 2 + below(&t, 252)), pair | 0x01, low, high);
            if (low & 1)
                EMIT(t.code, pair | 0xC5, 0xF1); /* push it; pop af */
            emit_instruction(&t, order[i]);
            unsigned record = t.log_end;
            t.log_end += 11;
            EMIT(t.code, 0x08, WORD(record), 0x31, WORD(t.log_end), 0xE5, 0xD5, 0xC5, 0xF5);
            snippet_move(t.code, record + 2, TIMA);
            EMIT(t.code, 0xF1);
        }
        compare(&t, JUDGE_MGBA);
    }
}

/* ---- Hardware ---- */

static void pause_briefly(Trial *t) {
    for (unsigned nops = below(t, 12); nops > 0; nops--)
        EMIT(t->code, 0x00);
}

static void the_timer_counts_and_overflows_alike(void **state) {
    (void)state;
    for (int seed = 0; seed < 30; seed++) {
        Trial t = begin("timer", seed, CARTRIDGE_PLAIN, 2);
        start_timer(&t, 4 + below(&t, 4));
        for (int i = 0; i < 300; i++) {
            static const uint16_t registers[] = {TIMA, TMA, IF};
            unsigned target = i < 3 ? registers[i] : registers[below(&t, 3)];
            snippet_store(t.code, target, target == IF ? 0 : 0xF0 + below(&t, 16));
            pause_briefly(&t);
            if (i >= 3) {
                log_byte(&t, DIV);
                log_byte(&t, TIMA);
                log_byte(&t, IF);
            }
        }
        compare(&t, JUDGE_MGBA);
    }
}

/* The core passes over the rounds of common waiting loops. It does not know these loops when they read with
 * NOP and LDH A,(C), or count in ROM, which take just as long. */
static cw_emu *run_waiting_loops(int seed, bool disguised) {
    static const uint8_t loops[][4] = {{0x44, 0xFE, 100, 0x38},  {0x44, 0xFE, 7, 0x20},
                                       {0x44, 0xFE, 50, 0x30},   {0x41, 0xE6, 0x02, 0x20},
                                       {0x41, 0xE6, 0x01, 0x28}, {0x41, 0xCB, 0x4F, 0x28}};
    Trial t = begin("waiting", seed, CARTRIDGE_PLAIN, 2);
    memcpy(&t.code->rom.data[COUNTDOWN], (uint8_t[]){0x3D, 0x20, 0xFD, 0xC9}, 4);
    snippet_copy(t.code, 0xFF80, COUNTDOWN, 4);
    start_timer(&t, 5);
    snippet_store(t.code, LCDC, 0x91);
    for (int i = 0; i < 24; i++) {
        const uint8_t *loop = loops[below(&t, G_N_ELEMENTS(loops))];
        EMIT(t.code, 0x0E, loop[0], disguised ? 0x00 : 0xF0, disguised ? 0xF2 : loop[0], loop[1], loop[2],
             loop[3], 0xFA);
        log_byte(&t, TIMA);
        EMIT(t.code, 0x3E, any_byte(&t), 0xCD, WORD(disguised ? COUNTDOWN : 0xFF80));
        log_byte(&t, TIMA);
        pause_briefly(&t);
    }
    snippet_store(t.code, SCRATCH, 0xA5);
    cw_emu *emu = snippet_start(t.code);
    cw_emu_step(emu, 2 * FRAMES, 0);
    assert_int_equal(cw_emu_read(emu, SCRATCH), 0xA5);
    return emu;
}

static void waiting_loops_end_on_the_same_cycle_as_when_every_round_is_run(void **state) {
    (void)state;
    for (int seed = 0; seed < 30; seed++) {
        size_t size = 0;
        const uint8_t *passed_over = cw_emu_memory(run_waiting_loops(seed, false), CW_MEMORY_WORK, &size);
        const uint8_t *run = cw_emu_memory(run_waiting_loops(seed, true), CW_MEMORY_WORK, &size);
        assert_memory_equal(passed_over, run, size);
    }
}

static void interrupts_come_in_the_same_order_and_lines(void **state) {
    (void)state;
    for (int seed = 0; seed < 15; seed++) {
        Trial t = begin("interrupts", seed, CARTRIDGE_PLAIN, 2);
        for (uint8_t vector = 0x40; vector <= 0x60; vector += 8)
            memcpy(&t.code->rom.data[vector], (uint8_t[]){0x3E, vector, 0xEA, WORD(SCRATCH), 0xC9}, 6);
        snippet_store(t.code, STAT, 0x40);
        snippet_store(t.code, LYC, 5 + below(&t, 130));
        snippet_store(t.code, TMA, below(&t, 128));
        start_timer(&t, 7);
        snippet_store(t.code, LCDC, 0x91);
        snippet_store(t.code, IF, 0);
        for (int i = 0; i < 16; i++) {
            snippet_store(t.code, IE, 1 + below(&t, 7));
            EMIT(t.code, 0xFB, 0x76, 0xF3); /* ei; halt; di */
            log_byte(&t, SCRATCH);
            log_byte(&t, LY);
            log_byte(&t, IF);
            snippet_store(t.code, IF, 0);
        }
        compare(&t, JUDGE_MGBA);
    }
}

static void mappers_choose_the_same_banks(void **state) {
    (void)state;
    static const uint8_t cartridges[] = {CARTRIDGE_MBC1, CARTRIDGE_MBC3, CARTRIDGE_MBC5};
    for (int seed = 0; seed < 9; seed++) {
        uint8_t cartridge = cartridges[seed / 3];
        Trial t = begin("mappers", seed, cartridge, 32);
        for (size_t bank = 0; bank < 32; bank++)
            t.code->rom.data[bank * BANK_SIZE + 0x3FFF] = (uint8_t)bank;
        snippet_store(t.code, 0x0000, 0x0A);
        snippet_store(t.code, 0x6000, cartridge == CARTRIDGE_MBC1);
        for (int i = 0; i < 200; i++) {
            snippet_store(t.code, 0x2000 + below(&t, 0x1000), below(&t, 32));
            snippet_store(t.code, 0x4000, i < 4 ? (unsigned)i : below(&t, 4));
            if (i >= 4 && below(&t, 4) == 0)
                snippet_store(t.code, 0x0000, below(&t, 2) ? 0x0A : 0);
            if (i < 4 || below(&t, 2))
                snippet_store(t.code, 0xB123, any_byte(&t));
            log_byte(&t, 0x7FFF);
            log_byte(&t, 0xB123);
        }
        compare(&t, JUDGE_GAMBATTE);
    }
}

static void colour_banks_and_hdma_move_the_same_bytes(void **state) {
    (void)state;
    for (int seed = 1; seed < 12; seed += 1 + (seed % 3 == 2)) {
        Trial t = begin("colour", seed, CARTRIDGE_PLAIN, 2);
        for (size_t i = BANK_SIZE; i < BLANK; i++)
            t.code->rom.data[i] = any_byte(&t);
        for (unsigned i = 0; i < 40; i++) {
            snippet_store(t.code, SVBK, i < 8 ? i : below(&t, 8));
            if (i < 8 || below(&t, 2))
                snippet_store(t.code, 0xD456, any_byte(&t));
            log_byte(&t, 0xD456);
        }
        snippet_store(t.code, SVBK, 1);
        for (int i = 0; i < 8; i++) {
            unsigned by_line = i % 2 ? 0x80 : 0, blocks = 1 + below(&t, 32),
                     target = 0x8000 + below(&t, 256) * 16;
            const unsigned values[] = {0x40 + below(&t, 0x30), any_byte(&t), target >> 8, target,
                                       by_line | (blocks - 1)};
            snippet_store(t.code, VBK, below(&t, 2));
            snippet_store(t.code, LCDC, by_line);
            for (unsigned r = 0; r < G_N_ELEMENTS(values); r++)
                snippet_store(t.code, HDMA1 + r, values[r]);
            EMIT(t.code, 0xF0, 0x55, 0x3C, 0x20, 0xFB); /* until HDMA5 is FF */
            log_byte(&t, LY);
            if (by_line)
                snippet_screen_off(t.code);
            for (int sample = 0; sample < 8; sample++)
                log_byte(&t, target + below(&t, blocks * 16));
        }
        log_byte(&t, KEY1);
        compare(&t, JUDGE_MGBA);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_gives_the_same_registers_memory_and_time),
        cmocka_unit_test(the_timer_counts_and_overflows_alike),
        cmocka_unit_test(waiting_loops_end_on_the_same_cycle_as_when_every_round_is_run),
        cmocka_unit_test(interrupts_come_in_the_same_order_and_lines),
        cmocka_unit_test(mappers_choose_the_same_banks),
        cmocka_unit_test(colour_banks_and_hdma_move_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
