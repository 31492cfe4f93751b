/* The scripts that GB Studio 3 or 4's virtual machine is running. */
#ifndef PLAYTEST_KNOW_STUDIO_VM_H
#define PLAYTEST_KNOW_STUDIO_VM_H

#include "playtest/know/knowledge.h"
#include "playtest/know/symbols.h"

enum { VM_THREADS = 16 };

enum {
    VM_CALL_FAR = 0x0A,
    VM_RAISE = 0x27,
    VM_OVERLAY_WAIT = 0x44,
    VM_CHOICE = 0x48,
    VM_INPUT_WAIT = 0x52,
    VM_SCENE_PUSH = 0x68,
    VM_SCENE_POP = 0x69,
    VM_SCENE_POP_ALL = 0x6A,
};

/* Offsets into work RAM, each 0 if the symbols lack it. */
typedef struct {
    size_t threads, thread_size;
    size_t first, first_free, executing; /* these hold addresses of threads */
} StudioVm;

typedef struct {
    uint32_t address; /* of its next instruction, with the bank above bit 16 */
    int stack_bytes;
    int next;     /* in its list, or -1 */
    bool is_idle; /* it has given up its turn, and will try the instruction again */
    bool has_lock;
} VmThread;

StudioVm studio_vm_find(const Symbols *symbols);

/* The number of the thread whose address stands at that offset, or -1. */
int studio_vm_thread_at(const StudioVm *vm, const cw_emu *emu, size_t offset);
VmThread studio_vm_thread(const StudioVm *vm, const cw_emu *emu, int number);
/* The byte of a script that lies `offset` from an address; 0 outside the ROM. */
uint8_t studio_vm_code(const cw_emu *emu, uint32_t address, int offset);

/* Adds to `here` what the scripts are waiting for. Its `busy` says whether one has the lock. */
void studio_vm_look(const StudioVm *vm, const cw_emu *emu, bool has_window, GameStatus *here);

#endif
