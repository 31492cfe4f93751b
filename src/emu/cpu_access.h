/* How the running processor reaches memory and code. Only cpu.c uses this, and all of it is inlined so that
 * a `cpu` lives in the host's registers. Each access takes one machine cycle, and happens at its start. */
#ifndef EMU_CPU_ACCESS_H
#define EMU_CPU_ACCESS_H

#include "emu/machine.h"

#define CPU_INLINE static inline __attribute__((always_inline))

/* The busiest part of emu_cpu_state, while a slice runs.
 *
 * Each byte of code takes a machine cycle, so moving `ip` also counts time, and any other cycle brings `stop`
 * nearer. One comparison of the two then finds both the end of the slice and the end of the window. */
typedef struct {
    cw_emu *emu;
    int64_t ip, stop; /* Host addresses: of the next byte of code, and where to look up from running. */
    int32_t reserve;  /* Cycles of the slice that lie beyond `stop`. */
    const EmuCodeWindow *window;
    uint16_t hl, sp;
    uint8_t a, nonzero, carry;
} Cpu;

CPU_INLINE int32_t cycles_left(const Cpu *z) {
    return (int32_t)(z->stop - z->ip) + z->reserve;
}

CPU_INLINE void spend(Cpu *z, int32_t cycles) {
    z->stop -= cycles;
}

CPU_INLINE void stop_here(Cpu *z, int32_t left) {
    z->stop = z->ip;
    z->reserve = left;
}

CPU_INLINE const uint8_t *code_at(int64_t address) {
    return (const uint8_t *)(uintptr_t)address;
}

/* The ways round the page tables, in cpu.c. A write returns what is left of the slice, which it may end. */
uint8_t emu_cpu_read_bus(cw_emu *emu, uint16_t address, int32_t left);
int32_t emu_cpu_write_bus(cw_emu *emu, uint16_t address, uint8_t value, int32_t left);

CPU_INLINE bool is_high_ram(uint16_t address) {
    return (uint16_t)(address - 0xFF80) < 0x7F;
}

CPU_INLINE uint8_t load_high(Cpu *z, uint16_t address) {
    uint8_t value = is_high_ram(address) ? z->emu->state.io[address & 0xFF]
                                         : emu_cpu_read_bus(z->emu, address, cycles_left(z));
    spend(z, 1);
    return value;
}

/* Addresses are below 0x10000 here too, but a wider type gives shorter code. */
CPU_INLINE uint8_t load(Cpu *z, size_t address) {
    uintptr_t origin = z->emu->read_origins[address / EMU_PAGE_SIZE];
    uint8_t value = EMU_LIKELY(origin) ? *emu_host_byte(origin, address)
                                       : emu_cpu_read_bus(z->emu, address, cycles_left(z));
    spend(z, 1);
    return value;
}

/* A window that only says where the code is, and in which just one instruction runs. */
CPU_INLINE const EmuCodeWindow *stray_window(cw_emu *emu, int64_t origin) {
    emu->stray_window = (EmuCodeWindow){origin, origin, origin};
    return &emu->stray_window;
}

/* The write may switch banks under the code, so the window is looked up again afterwards. */
CPU_INLINE void store_on_bus(Cpu *z, uint16_t address, uint8_t value) {
    z->window = stray_window(z->emu, z->window->origin);
    stop_here(z, emu_cpu_write_bus(z->emu, address, value, cycles_left(z)));
}

CPU_INLINE void store_high(Cpu *z, uint16_t address, uint8_t value) {
    if (is_high_ram(address))
        z->emu->state.io[address & 0xFF] = value;
    else
        store_on_bus(z, address, value);
    spend(z, 1);
}

CPU_INLINE void store(Cpu *z, size_t address, uint8_t value) {
    uintptr_t origin = z->emu->write_origins[address / EMU_PAGE_SIZE];
    if (EMU_LIKELY(origin))
        *emu_host_byte(origin, address) = value;
    else
        store_on_bus(z, address, value);
    spend(z, 1);
}

CPU_INLINE uint8_t next_byte(Cpu *z) {
    return *code_at(z->ip++);
}

CPU_INLINE uint16_t next_word(Cpu *z) {
    const uint8_t *bytes = code_at(z->ip);
    z->ip += 2;
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

CPU_INLINE uint16_t get_pc(const Cpu *z) {
    return (uint16_t)(z->ip - z->window->origin);
}

CPU_INLINE void set_ip(Cpu *z, int64_t ip) {
    int32_t left = cycles_left(z);
    z->ip = ip;
    z->stop = ip + left < z->window->limit ? ip + left : z->window->limit;
    z->reserve = left - (int32_t)(z->stop - ip);
}

CPU_INLINE void enter_window(Cpu *z, const EmuCodeWindow *window, uint16_t pc) {
    z->window = window;
    set_ip(z, window->origin + pc);
}

CPU_INLINE void set_pc(Cpu *z, uint16_t pc) {
    enter_window(z, &z->emu->code[pc / EMU_PAGE_SIZE], pc);
}

CPU_INLINE void move_pc(Cpu *z, int8_t distance) {
    set_ip(z, z->ip + distance);
    if (EMU_UNLIKELY(z->ip < z->window->start))
        stop_here(z, cycles_left(z));
}

CPU_INLINE void push(Cpu *z, uint16_t value) {
    spend(z, 1);
    store(z, --z->sp, value >> 8);
    store(z, --z->sp, value & 0xFF);
}

CPU_INLINE uint16_t pop(Cpu *z) {
    uint8_t low = load(z, z->sp++);
    return (uint16_t)(load(z, z->sp++) << 8 | low);
}

/* The present instruction becomes the slice's last. */
CPU_INLINE void end_slice(Cpu *z) {
    z->emu->slice_end -= cycles_left(z) * z->emu->cycle_clocks;
    stop_here(z, 0);
}

#endif
