/* The processor: a threaded interpreter that runs one slice of time, in which no interrupt can come.
 *
 * Code in ROM is decoded when it first runs, to the number of a handler. Most handlers run a sequence of
 * several instructions, with one check of the time and one jump to the next handler. Code in RAM can change,
 * so it is decoded afresh, one instruction at a time.
 *
 * A frame runs thousands of different handlers, which is more targets of indirect jumps than a host processor
 * remembers. It remembers far more conditional jumps, so a handler first tries its commonest successors. */

/* With these passes gcc takes twice as long over this file, and it runs no faster. */
#ifndef __clang__
#pragma GCC optimize("no-tree-fre", "no-tree-pre", "no-gcse", "no-tree-vectorize", "align-jumps=1")
#endif

#include "emu/cpu_operations.h"
#include "emu/trace.h"

uint8_t emu_cpu_flags(const EmuCpuState *state) {
    return (uint8_t)flag_register(state->nonzero, state->subtract, state->half, state->carry);
}

static void set_time(cw_emu *emu, int32_t left) {
    emu->now = emu->slice_end - left * emu->cycle_clocks;
}

static bool is_high_ram(size_t address) {
    return address - 0xFF80 < 0x7F;
}

/* For an address that is traced. Gives the byte's place in `ram`. */
CPU_INLINE size_t note_use(cw_emu *emu, size_t address, unsigned use) {
    size_t at = (size_t)(emu_host_byte(emu->traced_origins[address / EMU_PAGE_SIZE], address) - emu->ram);
    trace_note(emu->trace, (unsigned)at - EMU_WORK_PAGE * EMU_PAGE_SIZE, emu->ram[at], use);
    return at;
}

__attribute__((noinline)) uint8_t emu_cpu_read_bus(cw_emu *emu, size_t address, int32_t left,
                                                   int32_t cycles) {
    if (emu->traced_origins[address / EMU_PAGE_SIZE])
        return emu->ram[note_use(emu, address, TRACE_READ)];
    if (is_high_ram(address))
        return emu->state.io[address & 0xFF];
    if (address == (0xFF00 | IO_JOYP)) /* which games read many times a frame, and no event changes */
        return emu_joypad_read(emu);
    set_time(emu, left - cycles);
    return emu_bus_read(emu, (uint16_t)address);
}

/* Whether the write may have switched banks under the code at `ip`. */
static bool write_mapper(cw_emu *emu, size_t address, uint8_t value, uintptr_t ip) {
    uintptr_t lower_bank = emu->read_origins[0];
    emu_mapper_write(emu, (uint16_t)address, value);
    return ip - emu->code_origin >= EMU_ROM_BANK_SIZE || emu->read_origins[0] != lower_bank;
}

/* Apart from its caller, which then has no registers to save. */
__attribute__((noinline)) static int32_t write_device(cw_emu *emu, size_t address, uint8_t value,
                                                      int32_t left, int32_t cycles, uintptr_t ip) {
    set_time(emu, left - cycles);
    emu->replan = false;
    if (address < 2 * EMU_ROM_BANK_SIZE)
        emu->replan = write_mapper(emu, address, value, ip);
    else
        emu_bus_write(emu, (uint16_t)address, value);
    if (!emu->replan)
        return left;
    emu->slice_end = emu->now;
    return cycles;
}

__attribute__((noinline)) int32_t emu_cpu_write_bus(cw_emu *emu, size_t address, uint8_t value, int32_t left,
                                                    int32_t cycles, uintptr_t ip) {
    if (emu->traced_origins[address / EMU_PAGE_SIZE]) {
        size_t at = note_use(emu, address, TRACE_WRITTEN);
        if (emu->state.written_pages >> at / EMU_PAGE_SIZE & 1) {
            emu->ram[at] = value;
            return left;
        }
    }
    if (!is_high_ram(address))
        return write_device(emu, address, value, left, cycles, ip);
    emu->state.io[address & 0xFF] = value;
    return left;
}

static uint8_t read_anywhere(cw_emu *emu, size_t address, int32_t left, int32_t cycles) {
    uintptr_t origin = emu->read_origins[address / EMU_PAGE_SIZE];
    return origin ? *emu_host_byte(origin, address) : emu_cpu_read_bus(emu, address, left, cycles);
}

static int32_t write_anywhere(cw_emu *emu, size_t address, uint8_t value, int32_t left, int32_t cycles,
                              uintptr_t ip) {
    uintptr_t origin = emu->write_origins[address / EMU_PAGE_SIZE];
    if (!origin)
        return emu_cpu_write_bus(emu, address, value, left, cycles, ip);
    *emu_host_byte(origin, address) = value;
    return left;
}

__attribute__((noinline)) uint16_t emu_cpu_pop_by_bytes(cw_emu *emu, size_t address, int32_t left,
                                                        int32_t cycles) {
    uint8_t low = read_anywhere(emu, address, left, cycles);
    return (uint16_t)(read_anywhere(emu, (uint16_t)(address + 1), left, cycles + 1) << 8 | low);
}

__attribute__((noinline)) int32_t emu_cpu_push_by_bytes(cw_emu *emu, size_t address, uint16_t value,
                                                        int32_t left, int32_t cycles, uintptr_t ip) {
    left = write_anywhere(emu, (uint16_t)(address + 1), value >> 8, left, cycles, ip);
    return write_anywhere(emu, address, value & 0xFF, left, cycles + 1, ip);
}

/* ---- Waiting loops are passed over, to exactly the state that running them would give. ---- */

enum { DELAY_LOOP_CYCLES = 4, POLLING_LOOP_CYCLES = 8 };

/* "dec a; jr nz" in high RAM, where every game waits for DMA. At least one round is left to run. */
CPU_INLINE void skip_delay_loop(Cpu *z) {
    const uint8_t *code = code_ahead(z);
    if (code[0] != 0x3D || code[1] != 0x20 || code[2] != 0xFD)
        return;
    int32_t rounds = emu_earlier((uint8_t)(z->a - 1), (cycles_left(z) - 1) / DELAY_LOOP_CYCLES);
    z->a -= rounds;
    z->left -= rounds * DELAY_LOOP_CYCLES;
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

typedef struct {
    uint8_t value;
    int32_t cycles; /* Of the further rounds that will read the same. */
} Poll;

/* Reads LY or STAT, whose number is just before `code`. */
__attribute__((noinline)) static Poll poll(cw_emu *emu, const uint8_t *code, int32_t left) {
    set_time(emu, left);
    if (EMU_UNLIKELY(emu->now >= emu->next_event))
        emu_run_events(emu);
    Poll result = {code[-1] == IO_STAT ? emu_lcd_status(emu) : emu_lcd_line(emu), 0};
    left -= 1 + POLLING_LOOP_CYCLES;
    if (left > 0 && polls_again(code, result.value)) {
        int32_t steady = (emu_lcd_steady_clocks(emu, code[-1]) - 1) >> (emu->cycle_clocks / 2);
        result.cycles = emu_earlier(steady, left) / POLLING_LOOP_CYCLES * POLLING_LOOP_CYCLES;
    }
    return result;
}

/* At least a round of the slice is left after those passed over, and its jump ends any sequence. */
CPU_INLINE void poll_lcd(Cpu *z) {
    next_byte(z);
    Poll result = poll(z->emu, code_ahead(z), cycles_left(z));
    spend(z, 1);
    z->a = result.value;
    z->left -= result.cycles;
}

/* ---- Finding code ---- */

CPU_INLINE EmuHandler *handler_slot(const Cpu *z) {
    return (EmuHandler *)(z->handlers + z->ip * sizeof(EmuHandler));
}

/* Copies the instruction at `pc`, and gives the copy's origin. With `stutter`, its first byte comes twice. */
__attribute__((noinline)) static uintptr_t copy_instruction(cw_emu *emu, uint16_t pc, bool stutter,
                                                            int32_t left) {
    for (int i = 0; i < LONGEST_INSTRUCTION; i++) {
        uint16_t address = (uint16_t)(pc + (i > 0 ? i - stutter : 0));
        set_time(emu, left - i);
        bool locked = address >= 0xFE00 && address < 0xFF00 && emu_dma_is_running(emu);
        emu->stray_code[i] = locked ? 0xFF : cw_emu_read(emu, address);
    }
    return (uintptr_t)emu->stray_code - (uint16_t)(pc - stutter);
}

/* The handler for code that has none yet, or can have none. */
CPU_INLINE unsigned look_up(Cpu *z) {
    uint16_t pc = get_pc(z);
    if (pc < 2 * EMU_ROM_BANK_SIZE) {
        set_pc(z, pc);
        EmuHandler handler = __atomic_load_n(handler_slot(z), __ATOMIC_RELAXED);
        if (handler != HANDLER_LOOK_UP)
            return handler;
        handler = emu_decode_rom(code_ahead(z) - pc % EMU_ROM_BANK_SIZE, pc % EMU_ROM_BANK_SIZE);
        if (handler != HANDLER_LOOK_UP) {
            __atomic_store_n(handler_slot(z), handler, __ATOMIC_RELAXED);
            return handler;
        }
    }
    uintptr_t origin = z->emu->read_origins[pc / EMU_PAGE_SIZE];
    size_t room = EMU_PAGE_SIZE - pc % EMU_PAGE_SIZE;
    if (pc >= 0xFF80 && room > LONGEST_INSTRUCTION) {
        enter_undecoded(z, (uintptr_t)z->emu->state.io - 0xFF00, pc);
        skip_delay_loop(z);
    } else if (origin && room >= LONGEST_INSTRUCTION) {
        enter_undecoded(z, origin, pc);
    } else {
        enter_undecoded(z, copy_instruction(z->emu, pc, false, z->left), pc);
        room = LONGEST_INSTRUCTION;
    }
    return HANDLER_OPERATIONS + emu_decode_operation(code_ahead(z), room);
}

/* ---- Running ---- */

CPU_INLINE Cpu take_registers(cw_emu *emu) {
    const EmuCpuState *state = &emu->state.cpu;
    return (Cpu){.emu = emu,
                 .hl = state->hl,
                 .sp = state->sp,
                 .a = state->a,
                 .nonzero = state->nonzero,
                 .flags = state->half | state->carry * CARRY | (state->subtract ? SUBTRACT : 0)};
}

CPU_INLINE void put_back_registers(const Cpu *z) {
    EmuCpuState *state = saved(z);
    state->pc = get_pc(z);
    state->hl = z->hl;
    state->sp = z->sp;
    state->a = z->a;
    state->nonzero = z->nonzero;
    state->carry = (uint8_t)carry(z);
    state->half = (uint8_t)z->flags;
    state->subtract = subtracted(z);
}

CPU_INLINE void start_operation(Cpu *z, unsigned number) {
    int size = number >= OPERATION_SHIFTS && number < OPERATION_LOAD_HIGH_RAM ? 2 : 1;
    z->bytes += size;
    spend(z, size);
    z->diverted = false;
}

// clang-format off
#define LOW_ROW(high, operation, kind)                                                                       \
    OP(high##0, operation(z, kind, B)) OP(high##1, operation(z, kind, C)) OP(high##2, operation(z, kind, D)) \
    OP(high##3, operation(z, kind, E)) OP(high##4, operation(z, kind, H)) OP(high##5, operation(z, kind, L)) \
    OP(high##6, operation(z, kind, M)) OP(high##7, operation(z, kind, A))
#define HIGH_ROW(high, operation, kind)                                                                      \
    OP(high##8, operation(z, kind, B)) OP(high##9, operation(z, kind, C)) OP(high##A, operation(z, kind, D)) \
    OP(high##B, operation(z, kind, E)) OP(high##C, operation(z, kind, H)) OP(high##D, operation(z, kind, L)) \
    OP(high##E, operation(z, kind, M)) OP(high##F, operation(z, kind, A))

// NOLINTNEXTLINE(bugprone-macro-parentheses): statements.
#define OP(number, code) CPU_INLINE void operation_##number(Cpu *z) { start_operation(z, number); code; }
#include "emu/cpu_opcodes.inc"
#undef OP

#define TRY(successor) if ((successor) && next == (successor)) goto handler_##successor;
#define TRY_EACH(first, second, third, fourth) TRY(first) TRY(second) TRY(third) TRY(fourth)
#define DISPATCH(successors) {                                                                               \
    size_t next = __atomic_load_n(handler_slot(z), __ATOMIC_RELAXED);                                        \
    TRY_EACH successors                                                                                      \
    goto *handlers[next]; }

/* Each handler ends with its own jumps to the next, which the host predicts far better than shared ones. */
#if EMU_HAS_SEQUENCES
#define NEXT(successors) DISPATCH(successors)
#define SEQUENCE HANDLER
#else
#define NEXT(successors) goto dispatch;
#define SEQUENCE(...)
#endif
#define SINGLE HANDLER

#ifdef CARTWRIGHT_COUNT_OPERATIONS /* Only in tools/sequences.c. */
void emu_count_operation(unsigned number, bool ends_run);
#define COUNT(number) emu_count_operation(number, z->diverted || z->handlers != emu->rom_handlers);
#else
#define COUNT(number)
#endif

#define RUN_1(end, number)                                                                                   \
    operation_##number(z);                                                                                   \
    COUNT(number)                                                                                            \
    if (z->diverted) { end_handler(z); goto end; }
#define RUN_2(end, first, ...) RUN_1(end, first) RUN_1(end, __VA_ARGS__)
#define RUN_3(end, first, ...) RUN_1(end, first) RUN_2(end, __VA_ARGS__)
#define RUN_4(end, first, ...) RUN_1(end, first) RUN_3(end, __VA_ARGS__)
#define RUN_5(end, first, ...) RUN_1(end, first) RUN_4(end, __VA_ARGS__)
#define RUN_6(end, first, ...) RUN_1(end, first) RUN_5(end, __VA_ARGS__)

enum { SLOWEST_OPERATION = 5 }; /* In machine cycles, of those that a sequence goes on from. */

// NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity): labels cannot be shared.
void emu_cpu_run(cw_emu *emu, int32_t until) {
    static const void *const handlers[] = {
        [HANDLER_LOOK_UP] = &&handler_0,
#define HANDLER(number, ...) [number] = &&handler_##number,
#include "emu/cpu_handlers.inc"
#undef HANDLER
    };
    Cpu registers = take_registers(emu), *z = &registers;
    EmuCpuState *state = &emu->state.cpu;
    z->left = (until - emu->now + emu->cycle_clocks - 1) >> (emu->cycle_clocks / 2);
    emu->slice_end = emu->now + z->left * emu->cycle_clocks;
    if (EMU_UNLIKELY(state->halt_bug)) {
        state->halt_bug = false;
        enter_undecoded(z, copy_instruction(emu, state->pc, true, z->left), state->pc - 1);
        goto one_operation;
    }
    set_pc(z, state->pc);
    goto dispatch;

dispatch:
    DISPATCH((0, 0, 0, 0))

handler_0: /* HANDLER_LOOK_UP */
    start_handler(z);
    if (z->left <= 0) goto stop;
    goto *handlers[look_up(z)];

time_is_short:
    if (z->left <= 0) goto stop;
one_operation:
    start_handler(z);
    goto *handlers[HANDLER_OPERATIONS + emu_decode_operation(code_ahead(z), LONGEST_INSTRUCTION)];

#define HANDLER(number, successors, length, ...)                                                             \
    handler_##number:                                                                                        \
    if (!EMU_ALMOST_ALWAYS(z->left > ((length) - 1) * SLOWEST_OPERATION)) goto time_is_short;                \
    start_handler(z);                                                                                        \
    RUN_##length(end_##number, __VA_ARGS__)                                                                  \
    end_handler(z);                                                                                          \
    end_##number:                                                                                            \
    NEXT(successors)
#include "emu/cpu_handlers.inc" // NOLINT(readability-duplicate-include)

stop:
    start_handler(z);
    set_time(emu, z->left);
    put_back_registers(z);
}
// clang-format on

static void push_for_interrupt(cw_emu *emu, uint8_t value) {
    uint16_t address = --emu->state.cpu.sp;
    uintptr_t origin = emu->write_origins[address / EMU_PAGE_SIZE];
    if (emu->traced_origins[address / EMU_PAGE_SIZE])
        note_use(emu, address, TRACE_WRITTEN);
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
