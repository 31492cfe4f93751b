/* How the running processor reaches memory and code. Only cpu.c uses this, and all of it is inlined so that
 * a `cpu` lives in the host's registers. Each access takes one machine cycle, and happens at its start. */
#ifndef EMU_CPU_ACCESS_H
#define EMU_CPU_ACCESS_H

#include "emu/machine.h"

#define CPU_INLINE static inline __attribute__((always_inline))

/* The busiest part of emu_cpu_state, while a slice runs. */
typedef struct {
    cw_emu *emu;
    uintptr_t ip, limit; /* The host address of the next byte of code, and the window's limit. */
    const emu_code_window *window;
    int32_t left; /* Machine cycles to the end of the slice. */
    uint16_t hl, sp;
    uint8_t a, nonzero, carry;
} cpu;

/* The ways round the page tables, in cpu.c. A write returns what is left of the slice, which it may end. */
uint8_t emu_cpu_read_bus(cw_emu *emu, uint16_t address, int32_t left);
int32_t emu_cpu_write_bus(cw_emu *emu, uint16_t address, uint8_t value, int32_t left);

CPU_INLINE bool is_high_ram(uint16_t address) {
    return (uint16_t)(address - 0xFF80) < 0x7F;
}

CPU_INLINE uint8_t load_high(cpu *z, uint16_t address) {
    uint8_t value =
        is_high_ram(address) ? z->emu->state.io[address & 0xFF] : emu_cpu_read_bus(z->emu, address, z->left);
    z->left--;
    return value;
}

CPU_INLINE uint8_t load(cpu *z, uint16_t address) {
    const uint8_t *page = z->emu->read_pages[address / EMU_PAGE_SIZE];
    uint8_t value =
        EMU_LIKELY(page) ? page[address % EMU_PAGE_SIZE] : emu_cpu_read_bus(z->emu, address, z->left);
    z->left--;
    return value;
}

/* The write may switch banks under the code, so the window is looked up again afterwards. */
CPU_INLINE void store_on_bus(cpu *z, uint16_t address, uint8_t value) {
    z->emu->stray_window.origin = z->window->origin;
    z->window = &z->emu->stray_window;
    z->limit = 0;
    z->left = emu_cpu_write_bus(z->emu, address, value, z->left);
}

CPU_INLINE void store_high(cpu *z, uint16_t address, uint8_t value) {
    if (is_high_ram(address))
        z->emu->state.io[address & 0xFF] = value;
    else
        store_on_bus(z, address, value);
    z->left--;
}

CPU_INLINE void store(cpu *z, uint16_t address, uint8_t value) {
    uint8_t *page = z->emu->write_pages[address / EMU_PAGE_SIZE];
    if (EMU_LIKELY(page))
        page[address % EMU_PAGE_SIZE] = value;
    else
        store_on_bus(z, address, value);
    z->left--;
}

CPU_INLINE uint8_t next_byte(cpu *z) {
    z->left--;
    return *(const uint8_t *)z->ip++;
}

CPU_INLINE uint16_t next_word(cpu *z) {
    const uint8_t *bytes = (const uint8_t *)z->ip;
    z->left -= 2;
    z->ip += 2;
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

CPU_INLINE uint16_t get_pc(const cpu *z) {
    return (uint16_t)(z->ip - z->window->origin);
}

CPU_INLINE void enter_window(cpu *z, const emu_code_window *window, uint16_t pc) {
    z->window = window;
    z->ip = window->origin + pc;
    z->limit = window->limit;
}

CPU_INLINE void set_pc(cpu *z, uint16_t pc) {
    enter_window(z, &z->emu->code[pc / EMU_PAGE_SIZE], pc);
}

CPU_INLINE void move_pc(cpu *z, int8_t distance) {
    z->ip += (uintptr_t)(intptr_t)distance;
    if (EMU_UNLIKELY(z->ip < z->window->start))
        z->limit = 0;
}

CPU_INLINE void push(cpu *z, uint16_t value) {
    z->left--;
    store(z, --z->sp, value >> 8);
    store(z, --z->sp, value & 0xFF);
}

CPU_INLINE uint16_t pop(cpu *z) {
    uint8_t low = load(z, z->sp++);
    return (uint16_t)(load(z, z->sp++) << 8 | low);
}

/* The present instruction becomes the slice's last. */
CPU_INLINE void end_slice(cpu *z) {
    z->emu->slice_end -= z->left * z->emu->cycle_clocks;
    z->left = 0;
}

#endif
