/* Looking at a machine between frames, and telling whether it has hung. */
#include "emu/machine.h"

enum { QUIET_FRAMES_OF_A_HANG = 600, LONGEST_EMPTY_LOOP = 16 };
enum { OP_NOP = 0x00, OP_JR = 0x18, OP_HALT = 0x76, OP_JP = 0xC3, OP_DI = 0xF3 };

/* Whether the code from `pc` goes round in a circle of instructions that do nothing. */
static bool is_empty_loop(const cw_emu *emu, uint16_t pc) {
    uint16_t visited[LONGEST_EMPTY_LOOP];
    for (int count = 0; count < LONGEST_EMPTY_LOOP; count++) {
        for (int i = 0; i < count; i++)
            if (visited[i] == pc)
                return true;
        visited[count] = pc;
        uint8_t opcode = cw_emu_read(emu, pc++);
        if (opcode == OP_JR)
            pc += 1 + (int8_t)cw_emu_read(emu, pc);
        else if (opcode == OP_JP)
            pc = (uint16_t)(cw_emu_read(emu, pc) | cw_emu_read(emu, pc + 1) << 8);
        else if (opcode != OP_NOP && opcode != OP_HALT && opcode != OP_DI)
            return false;
    }
    return false;
}

cw_emu_state cw_emu_status(const cw_emu *emu) {
    const EmuState *state = &emu->state;
    const EmuCpuState *cpu = &state->cpu;
    unsigned enabled = state->io[IO_IE] & 0x1F;
    bool halted = cpu->mode == CPU_HALTED;
    if (cpu->mode == CPU_CRASHED)
        return CW_EMU_CRASHED;
    if ((halted && !enabled) || (!(cpu->interrupts_on && enabled) && is_empty_loop(emu, cpu->pc)))
        return CW_EMU_HUNG;
    bool awaits_a_button =
        cpu->mode == CPU_STOPPED || ((enabled & INTERRUPT_PAD) && (halted || cpu->interrupts_on));
    return state->quiet_frames >= QUIET_FRAMES_OF_A_HANG && !awaits_a_button ? CW_EMU_HUNG : CW_EMU_RUNNING;
}

uint64_t cw_emu_frames(const cw_emu *emu) {
    return emu->state.frames;
}

unsigned cw_emu_buttons(const cw_emu *emu) {
    return emu->state.buttons;
}

bool cw_emu_is_colour(const cw_emu *emu) {
    return emu->cartridge.colour;
}

const uint8_t *cw_emu_memory(const cw_emu *emu, cw_memory memory, size_t *size) {
    bool colour = emu->cartridge.colour;
    const struct {
        const uint8_t *bytes;
        size_t size;
    } places[] = {
        [CW_MEMORY_WORK] = {&emu->ram[EMU_WORK_PAGE * EMU_PAGE_SIZE], colour ? 0x8000 : 0x2000},
        [CW_MEMORY_HIGH] = {&emu->state.io[IO_HIGH_RAM], IO_IE - IO_HIGH_RAM},
        [CW_MEMORY_VIDEO] = {&emu->ram[EMU_VIDEO_PAGE * EMU_PAGE_SIZE], colour ? 0x4000 : 0x2000},
        [CW_MEMORY_SPRITES] = {emu->state.sprites, sizeof emu->state.sprites},
        [CW_MEMORY_CARTRIDGE] = {&emu->ram[EMU_CARTRIDGE_PAGE * EMU_PAGE_SIZE], emu->cartridge.ram_size},
        [CW_MEMORY_ROM] = {emu->cartridge.rom, emu->cartridge.rom_size},
    };
    *size = (size_t)memory < sizeof places / sizeof *places ? places[memory].size : 0;
    return *size ? places[memory].bytes : NULL;
}

void cw_emu_get_view(const cw_emu *emu, cw_emu_view *view) {
    const uint8_t *io = emu->state.io;
    uint8_t control = io[IO_LCDC];
    *view = (cw_emu_view){
        .background = &emu->ram[control & LCDC_BACKGROUND_MAP ? 0x1C00 : 0x1800],
        .window = &emu->ram[control & LCDC_WINDOW_MAP ? 0x1C00 : 0x1800],
        .sprites = emu->state.sprites,
        .scroll_x = io[IO_SCX],
        .scroll_y = io[IO_SCY],
        .window_x = io[IO_WX],
        .window_y = io[IO_WY],
        .sprite_height = control & LCDC_TALL_SPRITES ? 16 : 8,
        .screen_on = control & LCDC_ON,
        .window_shown =
            (control & LCDC_WINDOW) && io[IO_WY] < CW_SCREEN_HEIGHT && io[IO_WX] < CW_SCREEN_WIDTH + 7,
        .sprites_shown = control & LCDC_SPRITES,
    };
}

void cw_emu_get_registers(const cw_emu *emu, cw_emu_registers *registers) {
    const EmuCpuState *cpu = &emu->state.cpu;
    *registers = (cw_emu_registers){
        .af = (uint16_t)(cpu->a << 8 | emu_cpu_flags(cpu)),
        .bc = (uint16_t)(cpu->b << 8 | cpu->c),
        .de = (uint16_t)(cpu->d << 8 | cpu->e),
        .hl = cpu->hl,
        .sp = cpu->sp,
        .pc = cpu->pc,
        .rom_bank = (uint16_t)emu_mapper_rom_bank(emu, true),
        .interrupts_on = cpu->interrupts_on,
        .halted = cpu->mode != CPU_RUNNING,
    };
}
