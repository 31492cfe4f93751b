#include "playtest/know/studio_vm.h"

/* The fields of a thread's record. */
enum { NEXT_INSTRUCTION = 0, BANK = 2, NEXT = 3, STACK_TOP = 8, STACK_BASE = 10, IS_IDLE = 16, LOCKS = 17 };

static const uint8_t *work_ram(const cw_emu *emu) {
    size_t size = 0;
    return cw_emu_memory(emu, CW_MEMORY_WORK, &size);
}

StudioVm studio_vm_find(const Symbols *symbols) {
    StudioVm vm = {.threads = symbols_in_ram(symbols, "_CTXS", 1),
                   .first = symbols_in_ram(symbols, "_first_ctx", 2),
                   .first_free = symbols_in_ram(symbols, "_free_ctxs", 2),
                   .executing = symbols_in_ram(symbols, "_executing_ctx", 2)};
    vm.thread_size = symbols_room_at(symbols, vm.threads) / VM_THREADS;
    return vm.threads && vm.thread_size > LOCKS ? vm : (StudioVm){0};
}

int studio_vm_thread_at(const StudioVm *vm, const cw_emu *emu, size_t offset) {
    if (!offset)
        return -1;
    size_t from_first = word_at(&work_ram(emu)[offset]) - WORK_RAM_START - vm->threads;
    return from_first < VM_THREADS * vm->thread_size ? (int)(from_first / vm->thread_size) : -1;
}

VmThread studio_vm_thread(const StudioVm *vm, const cw_emu *emu, int number) {
    size_t offset = vm->threads + (size_t)number * vm->thread_size;
    const uint8_t *record = &work_ram(emu)[offset];
    return (VmThread){(uint32_t)record[BANK] << 16 | word_at(&record[NEXT_INSTRUCTION]),
                      (int)word_at(&record[STACK_TOP]) - (int)word_at(&record[STACK_BASE]),
                      studio_vm_thread_at(vm, emu, offset + NEXT), record[IS_IDLE], record[LOCKS]};
}

uint8_t studio_vm_code(const cw_emu *emu, uint32_t address, int offset) {
    size_t size = 0, at = symbol_rom_offset(address) + (size_t)offset;
    const uint8_t *rom = cw_emu_memory(emu, CW_MEMORY_ROM, &size);
    return at < size ? rom[at] : 0;
}

/* A menu runs within its instruction, whose items follow it: each a tile, and its four neighbours. */
static uint8_t items_of_menu(const cw_emu *emu, uint32_t address) {
    enum { OPCODE = -5, COUNT = -4, FIRST_NEIGHBOUR = 2, ITEM_BYTES = 6 };
    if (studio_vm_code(emu, address, OPCODE) != VM_CHOICE)
        return 0;
    uint8_t count = studio_vm_code(emu, address, COUNT);
    for (int i = FIRST_NEIGHBOUR; i < ITEM_BYTES; i++)
        if (studio_vm_code(emu, address, i) > count)
            return 0;
    return count;
}

/* So does a modal box. Any other is an instruction that is tried again and again. */
static bool waits_for_a_box(const cw_emu *emu, const VmThread *thread) {
    enum { OPCODE = -3, IS_MODAL = -1, FOR_A_BUTTON = 0x1C };
    if (thread->is_idle)
        return studio_vm_code(emu, thread->address, 0) == VM_OVERLAY_WAIT &&
               studio_vm_code(emu, thread->address, 1) & FOR_A_BUTTON;
    return studio_vm_code(emu, thread->address, OPCODE) == VM_OVERLAY_WAIT &&
           studio_vm_code(emu, thread->address, IS_MODAL) == 1;
}

void studio_vm_look(const StudioVm *vm, const cw_emu *emu, bool has_window, GameStatus *here) {
    bool is_locked = here->busy;
    for (int number = studio_vm_thread_at(vm, emu, vm->first); number >= 0 && here->threads < VM_THREADS;) {
        VmThread thread = studio_vm_thread(vm, emu, number);
        number = thread.next;
        here->threads++;
        if (is_locked && !thread.has_lock)
            continue;
        uint8_t items = has_window && !thread.is_idle ? items_of_menu(emu, thread.address) : 0;
        bool awaits = is_locked && thread.is_idle && studio_vm_code(emu, thread.address, 0) == VM_INPUT_WAIT;
        if (items || awaits) {
            here->choices = items;
            here->awaited = awaits ? studio_vm_code(emu, thread.address, 1) : 0;
            here->prompt = thread.address;
            here->waiting = true;
        }
        here->busy |= items || (has_window && waits_for_a_box(emu, &thread));
    }
}
