/* The processor: a threaded interpreter that runs one slice of time, in which no interrupt can come. */
#include "emu/cpu_operations.h"
#include "emu/cpu_successors.h"

uint8_t emu_cpu_flags(const EmuCpuState *state) {
    return (uint8_t)((state->nonzero ? 0 : 0x80) | (state->subtract ? 0x40 : 0) | (state->half & HALF) << 1 |
                     state->carry << 4);
}

static void set_time(cw_emu *emu, int32_t left) {
    emu->now = emu->slice_end - left * emu->cycle_clocks;
}

__attribute__((noinline)) uint8_t emu_cpu_read_bus(cw_emu *emu, uint16_t address, int32_t left) {
    if (is_high_ram(address))
        return emu->state.io[address & 0xFF];
    set_time(emu, left);
    return emu_bus_read(emu, address);
}

__attribute__((noinline)) int32_t emu_cpu_write_bus(cw_emu *emu, uint16_t address, uint8_t value,
                                                    int32_t left) {
    set_time(emu, left);
    emu->replan = false;
    emu_bus_write(emu, address, value);
    if (!emu->replan)
        return left;
    emu->slice_end = emu->now;
    return 0;
}

/* ---- Waiting loops are passed over, to exactly the state that running them would give. ---- */

enum { DELAY_LOOP_CYCLES = 4, POLLING_LOOP_CYCLES = 8 };

/* "dec a; jr nz" in high RAM, where every game waits for DMA. At least one round is left to run. */
CPU_INLINE void skip_delay_loop(Cpu *z) {
    const uint8_t *code = code_at(z->ip);
    if (code[0] != 0x3D || code[1] != 0x20 || code[2] != 0xFD)
        return;
    int32_t rounds = emu_earlier((uint8_t)(z->a - 1), (cycles_left(z) - 1) / DELAY_LOOP_CYCLES);
    z->a -= rounds;
    spend(z, rounds * DELAY_LOOP_CYCLES);
}

/* Whether `code` is AND, CP or BIT on A, and then a JR that goes back to the LDH when A is `value`. */
static bool polls_again(const uint8_t *code, uint8_t value) {
    bool carry = code[0] == 0xFE && value < code[1];
    bool zero = false;
    if (code[0] == 0xE6)
        zero = !(value & code[1]);
    else if (code[0] == 0xFE)
        zero = value == code[1];
    else if (code[0] == 0xCB && (code[1] & 0xC7) == 0x47 && code[2] < 0x30)
        zero = !(value >> (code[1] >> 3 & 7) & 1);
    else
        return false;
    return (code[2] & 0xE7) == 0x20 && (code[2] & 0x10 ? carry : zero) == (bool)(code[2] & 0x08);
}

/* The cycles of the rounds that will read from LY or STAT what was just read. */
__attribute__((noinline)) static int32_t polling_cycles(const cw_emu *emu, const uint8_t *code, uint8_t value,
                                                        int32_t left) {
    if (left <= 0 || !polls_again(code, value))
        return 0;
    int32_t steady = (emu_lcd_steady_clocks(emu, code[-1]) - 1) >> (emu->cycle_clocks / 2);
    return emu_earlier(steady, left) / POLLING_LOOP_CYCLES * POLLING_LOOP_CYCLES;
}

CPU_INLINE void load_port(Cpu *z) {
    uint8_t port = next_byte(z);
    z->a = load_high(z, 0xFF00 | port);
    const uint8_t *code = code_at(z->ip);
    if (EMU_UNLIKELY(port == IO_STAT || port == IO_LY) && z->ip + 2 < z->window->limit && code[3] == 0xFA)
        spend(z, polling_cycles(z->emu, code, z->a, cycles_left(z) - POLLING_LOOP_CYCLES));
}

/* ---- Running ---- */

/* A window onto a copy of the instruction at `pc`. With `stutter`, its first byte comes twice. */
__attribute__((noinline)) static const EmuCodeWindow *copy_instruction(cw_emu *emu, uint16_t pc, bool stutter,
                                                                       int32_t left) {
    for (int i = 0; i < 3; i++) {
        uint16_t address = (uint16_t)(pc + (i > 0 ? i - stutter : 0));
        set_time(emu, left - i);
        bool locked = address >= 0xFE00 && address < 0xFF00 && emu_dma_is_running(emu);
        emu->stray_code[i] = locked ? 0xFF : cw_emu_read(emu, address);
    }
    return stray_window(emu, (int64_t)(uintptr_t)emu->stray_code - (uint16_t)(pc - stutter));
}

/* Finds the window that holds the next instruction. */
CPU_INLINE void find_code(Cpu *z) {
    uint16_t pc = get_pc(z);
    set_pc(z, pc);
    if (EMU_LIKELY(z->ip < z->stop))
        return;
    if (pc >= 0xFF80 && pc < 0xFFFD) {
        enter_window(z, stray_window(z->emu, (int64_t)(uintptr_t)z->emu->state.io - 0xFF00), pc);
        skip_delay_loop(z);
    } else {
        enter_window(z, copy_instruction(z->emu, pc, false, cycles_left(z)), pc);
    }
}

// clang-format off
#define EACH_OPERAND(X, ...)                                                                                 \
    X(B, __VA_ARGS__) X(C, __VA_ARGS__) X(D, __VA_ARGS__) X(E, __VA_ARGS__)                                  \
    X(H, __VA_ARGS__) X(L, __VA_ARGS__) X(M, __VA_ARGS__) X(A, __VA_ARGS__)
#define EACH_SHIFT(X)                                                                                        \
    X(RLC, shift, RLC) X(RRC, shift, RRC) X(RL, shift, RL) X(RR, shift, RR)                                  \
    X(SLA, shift, SLA) X(SRA, shift, SRA) X(SWAP, shift, SWAP) X(SRL, shift, SRL)
#define EACH_BIT(X, kind) X(kind, , ) X(kind, , ) X(kind, , ) X(kind, , ) X(kind, , ) X(kind, , ) X(kind, , ) X(kind, , )

/* The compiler turns this into a direct jump, or drops it. */
#define TRY_SUCCESSOR(opcode, rank)                                                                          \
    if (SUCCESSORS[opcode][rank] && next == SUCCESSORS[opcode][rank]) goto *plain[SUCCESSORS[opcode][rank]];

#define DISPATCH(opcode) {                                                                                   \
    if (EMU_UNLIKELY(z->ip >= z->stop)) goto stopped;                                                        \
    unsigned next = next_byte(z);                                                                            \
    TRY_SUCCESSOR(opcode, 0) TRY_SUCCESSOR(opcode, 1) TRY_SUCCESSOR(opcode, 2) TRY_SUCCESSOR(opcode, 3)      \
    goto *plain[next]; }

/* Each opcode ends with its own jumps to the next, which the host predicts far better than shared ones.
 * WebAssembly gains nothing from that, and with sanitizers it takes minutes to compile. */
#if defined CARTWRIGHT_COUNT_SUCCESSORS /* Only in tools/successors.c. */
extern uint64_t emu_successor_counts[256][256];
#define NEXT(opcode) if (z->ip < z->stop) emu_successor_counts[opcode][*code_at(z->ip)]++; goto dispatch;
#elif defined __wasm__ || defined CARTWRIGHT_SANITIZED
#define NEXT(opcode) goto dispatch;
#else
#define NEXT(opcode) DISPATCH(opcode)
#endif

#define ROW_LABEL(name, row) &&op_##row##_##name,
#define ROW_CODE(name, row, operation, kind) op_##row##_##name: operation(z, kind, name); NEXT((row) + (name))
#define PREFIXED_CODE(name, row, operation, kind) op_##row##_##name: operation(z, kind, name); NEXT(0xCB)

// NOLINTNEXTLINE(readability-function-size): labels cannot be shared between functions.
void emu_cpu_run(cw_emu *emu, int32_t until) {
#define OP(opcode, code) &&op_##opcode,
#define ROW(row, operation, kind) EACH_OPERAND(ROW_LABEL, row)
    static const void *const plain[256] = {
#include "emu/cpu_opcodes.inc"
    };
    static const void *const prefixed[256] = {
        EACH_SHIFT(ROW) EACH_BIT(ROW, BIT) EACH_BIT(ROW, RES) EACH_BIT(ROW, SET)
    };
#undef OP
#undef ROW
    EmuCpuState *state = &emu->state.cpu;
    Cpu *z = &(Cpu){.emu = emu, .hl = state->hl, .sp = state->sp, .a = state->a, .nonzero = state->nonzero,
                    .carry = state->carry};
    z->reserve = (until - emu->now + emu->cycle_clocks - 1) >> (emu->cycle_clocks / 2);
    emu->slice_end = emu->now + cycles_left(z) * emu->cycle_clocks;
    if (EMU_UNLIKELY(state->halt_bug)) {
        state->halt_bug = false;
        enter_window(z, copy_instruction(emu, state->pc, true, cycles_left(z)), state->pc - 1);
        goto *plain[next_byte(z)];
    }
    set_pc(z, state->pc);
    goto dispatch;

dispatch:
    DISPATCH(0)

#define OP(opcode, code) op_##opcode: code; NEXT(opcode) // NOLINT(bugprone-macro-parentheses): statements.
#define ROW(row, operation, kind) EACH_OPERAND(ROW_CODE, row, operation, kind)
#include "emu/cpu_opcodes.inc" // NOLINT(readability-duplicate-include)
#undef ROW
#define ROW(row, operation, kind) EACH_OPERAND(PREFIXED_CODE, row, operation, kind)
    EACH_SHIFT(ROW) ROW(BIT, use_bit, BIT) ROW(RES, use_bit, RES) ROW(SET, use_bit, SET)

stopped:
    if (cycles_left(z) > 0) {
        find_code(z);
        goto *plain[next_byte(z)];
    }
    set_time(emu, cycles_left(z));
    state->pc = get_pc(z);
    state->hl = z->hl;
    state->sp = z->sp;
    state->a = z->a;
    state->nonzero = z->nonzero;
    state->carry = z->carry;
}
// clang-format on

static void push_for_interrupt(cw_emu *emu, uint8_t value) {
    uint16_t address = --emu->state.cpu.sp;
    uintptr_t origin = emu->write_origins[address / EMU_PAGE_SIZE];
    if (origin)
        *emu_host_byte(origin, address) = value;
    else
        emu_bus_write(emu, address, value);
    emu->now += emu->cycle_clocks;
}

/* The handler is chosen between the two pushes, so a stack that runs over IE can change the choice. */
void emu_cpu_interrupt(cw_emu *emu) {
    EmuCpuState *state = &emu->state.cpu;
    emu->lively = true;
    state->interrupts_on = false;
    emu->now += 2 * emu->cycle_clocks;
    push_for_interrupt(emu, state->pc >> 8);
    unsigned pending = emu_pending_interrupts(emu);
    push_for_interrupt(emu, state->pc & 0xFF);
    emu->state.io[IO_IF] &= ~(pending & -pending);
    state->pc = (uint16_t)(pending ? 0x40 + 8 * __builtin_ctz(pending) : 0);
    emu->now += emu->cycle_clocks;
}
