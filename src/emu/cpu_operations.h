/* What the instructions do. cpu_opcodes.inc gives each opcode one of these, with constant arguments. */
#ifndef EMU_CPU_OPERATIONS_H
#define EMU_CPU_OPERATIONS_H

#include "emu/cpu_access.h"

/* M is the byte at HL, and N the next byte of code. */
typedef enum { B, C, D, E, H, L, M, A, N } Operand;
typedef enum { BC, DE, HL, SP } Pair;

/* A sum, XORed with both its terms, has H and C in these bits. N is set when any higher bit is. */
enum { HALF = 0x10, CARRY = 0x100, SUBTRACT = 0x400, BELOW_SUBTRACT = 0x1FF };

CPU_INLINE EmuCpuState *saved(const Cpu *z) {
    return &z->emu->state.cpu;
}

CPU_INLINE uint8_t *saved_register(const Cpu *z, Operand name) {
    return name == B ? &saved(z)->b : name == C ? &saved(z)->c : name == D ? &saved(z)->d : &saved(z)->e;
}

CPU_INLINE uint8_t get(Cpu *z, Operand name) {
    if (name <= E)
        return *saved_register(z, name);
    if (name <= L)
        return (uint8_t)(name == H ? z->hl >> 8 : z->hl);
    return name == A ? z->a : name == M ? load(z, z->hl) : next_byte(z);
}

CPU_INLINE void put(Cpu *z, Operand name, uint8_t value) {
    if (name <= E)
        *saved_register(z, name) = value;
    else if (name <= L)
        z->hl = (uint16_t)(name == H ? value << 8 | (z->hl & 0xFF) : (z->hl & 0xFF00) | value);
    else if (name == M)
        store(z, z->hl, value);
    else
        z->a = value;
}

CPU_INLINE void copy(Cpu *z, Operand target, Operand source) {
    put(z, target, get(z, source));
}

CPU_INLINE uint16_t get_pair(const Cpu *z, Pair name) {
    if (name >= HL)
        return name == HL ? z->hl : z->sp;
    return (uint16_t)(*saved_register(z, name == BC ? B : D) << 8 | *saved_register(z, name == BC ? C : E));
}

CPU_INLINE void put_pair(Cpu *z, Pair name, uint16_t value) {
    if (name == HL) {
        z->hl = value;
    } else if (name == SP) {
        z->sp = value;
    } else {
        *saved_register(z, name == BC ? B : D) = value >> 8;
        *saved_register(z, name == BC ? C : E) = value & 0xFF;
    }
}

CPU_INLINE unsigned carry(const Cpu *z) {
    return z->flags / CARRY & 1;
}

CPU_INLINE bool subtracted(const Cpu *z) {
    return z->flags > BELOW_SUBTRACT;
}

CPU_INLINE uint8_t set_flags(Cpu *z, unsigned result, unsigned flags) {
    z->flags = flags;
    return z->nonzero = (uint8_t)result;
}

CPU_INLINE void set_flags_but_carry(Cpu *z, unsigned result, unsigned flags) {
    set_flags(z, result, (z->flags & CARRY) | flags);
}

/* ---- Arithmetic on A ---- */

CPU_INLINE uint8_t sum(Cpu *z, unsigned value, unsigned carried) {
    unsigned result = z->a + value + carried;
    return set_flags(z, result, z->a ^ value ^ result);
}

CPU_INLINE uint8_t difference(Cpu *z, unsigned value, unsigned borrowed) {
    unsigned result = SUBTRACT + z->a - value - borrowed;
    return set_flags(z, result, z->a ^ value ^ result);
}

typedef enum { ADD, ADC, SUB, SBC, AND, XOR, OR, CP } Arithmetic;

CPU_INLINE void calculate(Cpu *z, Arithmetic kind, Operand name) {
    uint8_t value = get(z, name);
    if (kind <= ADC)
        z->a = sum(z, value, kind == ADC ? carry(z) : 0);
    else if (kind <= SBC)
        z->a = difference(z, value, kind == SBC ? carry(z) : 0);
    else if (kind == AND)
        z->a = set_flags(z, z->a & value, HALF);
    else if (kind == CP)
        difference(z, value, 0);
    else
        z->a = set_flags(z, kind == OR ? z->a | value : z->a ^ value, 0);
}

CPU_INLINE void decimal_adjust(Cpu *z) {
    bool subtract = subtracted(z);
    bool tens = carry(z) || (!subtract && z->a > 0x99);
    bool units = (z->flags & HALF) || (!subtract && (z->a & 0x0F) > 9);
    int correction = (tens ? 0x60 : 0) + (units ? 0x06 : 0);
    z->a += subtract ? -correction : correction;
    set_flags(z, z->a, subtract * SUBTRACT | tens * CARRY);
}

/* ---- Other arithmetic ---- */

CPU_INLINE void count(Cpu *z, Operand name, int change) {
    uint8_t value = get(z, name);
    uint8_t result = (uint8_t)(value + change);
    set_flags_but_carry(z, result, (change < 0 ? SUBTRACT : 0) | (value ^ result));
    put(z, name, z->nonzero);
}

CPU_INLINE void count_pair(Cpu *z, Pair name, int change) {
    put_pair(z, name, (uint16_t)(get_pair(z, name) + change));
    spend(z, 1);
}

CPU_INLINE void add_to_hl(Cpu *z, Pair name) {
    unsigned value = get_pair(z, name);
    unsigned result = z->hl + value;
    z->flags = (z->hl ^ value ^ result) >> 8;
    z->hl = (uint16_t)result;
    spend(z, 1);
}

CPU_INLINE uint16_t offset_sp(Cpu *z) {
    unsigned offset = (unsigned)(int8_t)next_byte(z);
    unsigned result = z->sp + offset;
    set_flags(z, 1, (z->sp ^ offset ^ result) & BELOW_SUBTRACT);
    spend(z, 1);
    return (uint16_t)result;
}

/* ---- Bits ---- */

typedef enum { RLC, RRC, RL, RR, SLA, SRA, SWAP, SRL } Shifting;

CPU_INLINE void shift(Cpu *z, Shifting kind, Operand name) {
    unsigned value = get(z, name);
    bool leftwards = kind == RLC || kind == RL || kind == SLA;
    unsigned out = leftwards ? value >> 7 : value & 1;
    unsigned in = kind <= RRC ? out : kind <= RR ? carry(z) : kind == SRA ? value >> 7 : 0;
    if (kind == SWAP)
        set_flags(z, value << 4 | value >> 4, 0);
    else
        set_flags(z, leftwards ? value << 1 | in : value >> 1 | in << 7, out * CARRY);
    put(z, name, z->nonzero);
}

CPU_INLINE void rotate_a(Cpu *z, Shifting kind) {
    shift(z, kind, A);
    z->nonzero = 1;
}

typedef enum { BIT, RES, SET } BitUse;

/* The bit's number is in the opcode just read. */
CPU_INLINE void use_bit(Cpu *z, BitUse kind, Operand name) {
    unsigned bit = 1U << (code_ahead(z)[-1] >> 3 & 7);
    uint8_t value = get(z, name);
    if (kind == BIT)
        set_flags_but_carry(z, value & bit, HALF);
    else
        put(z, name, (uint8_t)(kind == RES ? value & ~bit : value | bit));
}

/* ---- The stack, and jumps ---- */

CPU_INLINE unsigned flag_register(uint8_t nonzero, bool subtract, unsigned half, unsigned carried) {
    return (nonzero ? 0 : 0x80U) | (subtract ? 0x40U : 0) | (half & HALF) << 1 | carried << 4;
}

CPU_INLINE void push_af(Cpu *z) {
    push(z, (uint16_t)(z->a << 8 | flag_register(z->nonzero, subtracted(z), z->flags, carry(z))));
}

CPU_INLINE void pop_af(Cpu *z) {
    unsigned value = pop(z);
    z->a = (uint8_t)(value >> 8);
    set_flags(z, ~value & 0x80, (value >> 1 & 0xFF) | (value & 0x50) << 4);
}

CPU_INLINE void store_sp(Cpu *z) {
    uint16_t address = next_word(z);
    store(z, address, z->sp & 0xFF);
    store(z, (uint16_t)(address + 1), z->sp >> 8);
}

CPU_INLINE void go_to(Cpu *z, uint16_t address) {
    set_pc(z, address);
    spend(z, 1);
}

CPU_INLINE void jump(Cpu *z, bool taken) {
    uint16_t address = next_word(z);
    if (taken)
        go_to(z, address);
}

CPU_INLINE void jump_near(Cpu *z, bool taken) {
    int8_t distance = (int8_t)next_byte(z);
    if (taken) {
        move_pc(z, distance);
        spend(z, 1);
    }
}

CPU_INLINE void restart(Cpu *z, uint16_t address) {
    push(z, get_pc(z));
    set_pc(z, address);
}

CPU_INLINE void call(Cpu *z, bool taken) {
    uint16_t address = next_word(z);
    if (taken)
        restart(z, address);
}

CPU_INLINE void return_if(Cpu *z, bool taken) {
    spend(z, 1);
    if (taken)
        go_to(z, pop(z));
}

/* ---- Control. Interrupts are taken between slices, so whatever allows one ends the slice. ---- */

CPU_INLINE void return_from_interrupt(Cpu *z) {
    go_to(z, pop(z));
    saved(z)->interrupts_on = true;
    if (emu_pending_interrupts(z->emu))
        end_slice(z);
}

CPU_INLINE void enable_interrupts(Cpu *z) {
    if (!saved(z)->interrupts_on && (cycles_left(z) <= 0 || emu_pending_interrupts(z->emu))) {
        saved(z)->just_enabled = true;
        end_slice(z);
    }
    saved(z)->interrupts_on = true;
}

CPU_INLINE void enter_mode(Cpu *z, uint8_t mode, int8_t distance) {
    saved(z)->mode = mode;
    move_pc(z, distance);
    end_slice(z);
}

/* With an interrupt already pending, HALT fails to move on: right after EI the handler returns to the HALT
 * itself, and with interrupts off the next opcode is read twice. */
CPU_INLINE void halt(Cpu *z) {
    bool pending = emu_pending_interrupts(z->emu);
    saved(z)->halt_bug = pending && !saved(z)->interrupts_on;
    enter_mode(z, pending ? CPU_RUNNING : CPU_HALTED, pending && saved(z)->interrupts_on ? -1 : 0);
}

#endif
