/* How the running processor reaches memory and code. Only cpu.c uses this, and all of it is inlined so that
 * a `Cpu` lives in the host's registers. Each access takes one machine cycle, and happens at its start. */
#ifndef EMU_CPU_ACCESS_H
#define EMU_CPU_ACCESS_H

#include "emu/decode.h"

#define CPU_INLINE static inline __attribute__((always_inline))

/* The busiest part of EmuCpuState, while a slice runs. */
typedef struct {
    cw_emu *emu;
    uintptr_t ip;       /* The host's address of the code, as the present handler began. */
    uintptr_t handlers; /* Twice `ip` further on is the number of the handler for the code there. */
    int32_t left;       /* Machine cycles of the slice, as the present handler began. */
    uint16_t hl, sp;
    uint8_t a, nonzero;
    unsigned flags; /* All but Z: see cpu_operations.h. */

    /* The compiler knows the rest at every point of a handler, so they cost nothing. */
    int32_t bytes, cycles; /* Since it began. */
    bool diverted;         /* The next instruction in memory may not be the next to run. */
} Cpu;

CPU_INLINE void spend(Cpu *z, int32_t cycles) {
    z->cycles += cycles;
}

CPU_INLINE int32_t cycles_left(const Cpu *z) {
    return z->left - z->cycles;
}

CPU_INLINE const uint8_t *code_ahead(const Cpu *z) {
    return (const uint8_t *)(z->ip + (uintptr_t)z->bytes);
}

CPU_INLINE void start_handler(Cpu *z) {
    z->bytes = z->cycles = 0;
}

CPU_INLINE void end_handler(Cpu *z) {
    z->ip += (uintptr_t)z->bytes;
    z->left -= z->cycles;
}

/* The ways round the page tables, in cpu.c. `left` and `cycles` come apart, or the compiler would subtract
 * them on the usual way too. A write may end the slice, and returns the new `left`. */
uint8_t emu_cpu_read_bus(cw_emu *emu, size_t address, int32_t left, int32_t cycles);
uint16_t emu_cpu_pop_by_bytes(cw_emu *emu, size_t address, int32_t left, int32_t cycles);
int32_t emu_cpu_write_bus(cw_emu *emu, size_t address, uint8_t value, int32_t left, int32_t cycles,
                          uintptr_t ip);
int32_t emu_cpu_push_by_bytes(cw_emu *emu, size_t address, uint16_t value, int32_t left, int32_t cycles,
                              uintptr_t ip);

/* Addresses are below 0x10000 here too, but a wider type gives shorter code. */
CPU_INLINE uint8_t load(Cpu *z, size_t address) {
    uintptr_t origin = z->emu->read_origins[address / EMU_PAGE_SIZE];
    uint8_t value = EMU_ALMOST_ALWAYS(origin) ? *emu_host_byte(origin, address)
                                              : emu_cpu_read_bus(z->emu, address, z->left, z->cycles);
    spend(z, 1);
    return value;
}

CPU_INLINE uint8_t load_port(Cpu *z, uint8_t port) {
    uint8_t value = emu_cpu_read_bus(z->emu, 0xFF00 | port, z->left, z->cycles);
    spend(z, 1);
    return value;
}

CPU_INLINE void store_on_bus(Cpu *z, uint16_t address, uint8_t value) {
    z->left = emu_cpu_write_bus(z->emu, address, value, z->left, z->cycles, z->ip);
    z->diverted |= z->left <= z->cycles;
    spend(z, 1);
}

CPU_INLINE void store(Cpu *z, size_t address, uint8_t value) {
    uintptr_t origin = z->emu->write_origins[address / EMU_PAGE_SIZE];
    if (EMU_ALMOST_ALWAYS(origin)) {
        *emu_host_byte(origin, address) = value;
        spend(z, 1);
    } else {
        store_on_bus(z, address, value);
    }
}

CPU_INLINE uint8_t next_byte(Cpu *z) {
    uint8_t byte = *code_ahead(z);
    z->bytes++;
    spend(z, 1);
    return byte;
}

CPU_INLINE uint16_t next_word(Cpu *z) {
    uint16_t word = 0;
    __builtin_memcpy(&word, code_ahead(z), sizeof word);
    z->bytes += 2;
    spend(z, 2);
    return word;
}

/* The next operand is known to be an address in high RAM. */
CPU_INLINE uint8_t *high_ram_operand(Cpu *z) {
    spend(z, 1);
    return &z->emu->state.io[next_byte(z)];
}

CPU_INLINE uint16_t get_pc(const Cpu *z) {
    return (uint16_t)((uintptr_t)code_ahead(z) - z->emu->code_origin);
}

/* Wherever one instruction leads from `ip`, the handler is the one that looks the code up. */
CPU_INLINE void enter_undecoded(Cpu *z, uintptr_t origin, uint16_t pc) {
    enum { REACH = 132 };
    static const EmuHandler look_up[2 * REACH] = {HANDLER_LOOK_UP};
    z->emu->code_origin = origin;
    z->ip = origin + pc;
    z->bytes = 0;
    z->handlers = (uintptr_t)&look_up[REACH] - z->ip * sizeof(EmuHandler);
}

CPU_INLINE void set_pc(Cpu *z, size_t pc) {
    if (EMU_ALMOST_ALWAYS(pc < 2 * EMU_ROM_BANK_SIZE)) {
        z->emu->code_origin = z->emu->read_origins[pc / EMU_PAGE_SIZE];
        z->ip = z->emu->code_origin + pc;
        z->bytes = 0;
        z->handlers = z->emu->rom_handlers;
    } else {
        enter_undecoded(z, 0, pc);
    }
    z->diverted = true;
}

CPU_INLINE void move_pc(Cpu *z, int8_t distance) {
    z->ip += (uintptr_t)distance;
    z->diverted = true;
}

/* Both bytes are nearly always in one page of plain memory. */
CPU_INLINE void push(Cpu *z, uint16_t value) {
    size_t address = z->sp = (uint16_t)(z->sp - 2);
    uintptr_t origin = z->emu->write_origins[address / EMU_PAGE_SIZE];
    if (EMU_ALMOST_ALWAYS(origin) && EMU_ALMOST_ALWAYS((address + 1) % EMU_PAGE_SIZE)) {
        __builtin_memcpy(emu_host_byte(origin, address), &value, sizeof value);
    } else {
        z->left = emu_cpu_push_by_bytes(z->emu, address, value, z->left, z->cycles + 1, z->ip);
        z->diverted |= z->left <= z->cycles + 2;
    }
    spend(z, 3);
}

CPU_INLINE uint16_t pop(Cpu *z) {
    size_t address = z->sp;
    uintptr_t origin = z->emu->read_origins[address / EMU_PAGE_SIZE];
    uint16_t value = 0;
    if (EMU_ALMOST_ALWAYS(origin) && EMU_ALMOST_ALWAYS((address + 1) % EMU_PAGE_SIZE))
        __builtin_memcpy(&value, emu_host_byte(origin, address), sizeof value);
    else
        value = emu_cpu_pop_by_bytes(z->emu, address, z->left, z->cycles);
    z->sp += 2;
    spend(z, 2);
    return value;
}

/* The present instruction becomes the slice's last. */
CPU_INLINE void end_slice(Cpu *z) {
    z->emu->slice_end -= cycles_left(z) * z->emu->cycle_clocks;
    z->left = z->cycles;
    z->diverted = true;
}

#endif
