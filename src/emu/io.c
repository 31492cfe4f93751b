/* The hardware registers: the joypad, the serial port and the colour palettes are here, and the rest are
 * passed to their units. */
#include "emu/machine.h"

enum { SERIAL_START = 0x80, SERIAL_FAST = 0x02, SERIAL_OWN_CLOCK = 0x01, PALETTE_ADVANCE = 0x80 };

static unsigned selected_buttons(const EmuState *state) {
    unsigned directions = state->io[IO_JOYP] & 0x10 ? 0 : state->buttons & 0x0F;
    return directions | (state->io[IO_JOYP] & 0x20 ? 0 : state->buttons >> 4);
}

static void notice_presses(EmuState *state, unsigned before) {
    if (!(selected_buttons(state) & ~before))
        return;
    state->io[IO_IF] |= INTERRUPT_PAD;
    if (state->cpu.mode == CPU_STOPPED)
        state->cpu.mode = CPU_RUNNING;
}

void emu_joypad_set(cw_emu *emu, uint8_t buttons) {
    unsigned before = selected_buttons(&emu->state);
    emu->state.buttons = buttons;
    notice_presses(&emu->state, before);
}

static void select_buttons(cw_emu *emu, uint8_t value) {
    unsigned before = selected_buttons(&emu->state);
    emu->state.io[IO_JOYP] = value & 0x30;
    notice_presses(&emu->state, before);
    emu->replan |= emu->state.io[IO_IE] & INTERRUPT_PAD;
}

static uint8_t peek_joypad(const EmuState *state) {
    return (uint8_t)(0xC0 | state->io[IO_JOYP] | (selected_buttons(state) ^ 0x0F));
}

uint8_t emu_joypad_read(cw_emu *emu) {
    emu->lively = true;
    return peek_joypad(&emu->state);
}

static void control_serial(cw_emu *emu, uint8_t value) {
    EmuState *state = &emu->state;
    state->io[IO_SC] = value | (emu->cartridge.colour ? 0x7C : 0x7E);
    state->serial_time = EMU_NEVER;
    if ((value & SERIAL_START) && (value & SERIAL_OWN_CLOCK)) {
        int32_t bit_cycles = emu->cartridge.colour && (value & SERIAL_FAST) ? 4 : 128;
        emu_timer_catch_up(emu);
        int32_t cycles = 8 * bit_cycles - state->timer.divider / 4 % bit_cycles;
        state->serial_time = emu->now + cycles * emu->cycle_clocks;
    }
    emu_schedule(emu);
}

static uint8_t peek_colour_register(const cw_emu *emu, uint8_t port) {
    const uint8_t *io = emu->state.io;
    switch (port) {
    case IO_KEY1:
        return io[port] | 0x7E;
    case IO_VBK:
        return io[port] | 0xFE;
    case IO_SVBK:
        return io[port] | 0xF8;
    case IO_HDMA5:
        return io[port];
    case IO_BCPS:
    case IO_OCPS:
        return io[port] | 0x40;
    case IO_BCPD:
    case IO_OCPD:
        return emu->state.palettes[port == IO_OCPD][io[port - 1] & 0x3F];
    default:
        return 0xFF;
    }
}

static void write_palette(cw_emu *emu, uint8_t port, uint8_t value) {
    uint8_t *index = &emu->state.io[port - 1];
    emu_draw_catch_up(emu);
    if (emu_lcd_mode(emu) != MODE_DRAW)
        emu->state.palettes[port == IO_OCPD][*index & 0x3F] = value;
    if (*index & PALETTE_ADVANCE)
        *index = PALETTE_ADVANCE | ((*index + 1) & 0x3F);
}

static void write_colour_register(cw_emu *emu, uint8_t port, uint8_t value) {
    uint8_t *io = emu->state.io;
    switch (port) {
    case IO_KEY1:
        io[port] = (io[port] & KEY1_DOUBLE_SPEED) | (value & KEY1_ARMED);
        break;
    case IO_SVBK:
        io[port] = value;
        emu_map_ram(emu);
        break;
    case IO_HDMA5:
        emu_hdma_start(emu, value);
        break;
    case IO_BCPD:
    case IO_OCPD:
        write_palette(emu, port, value);
        break;
    default:
        io[port] = value;
    }
}

uint8_t emu_io_peek(const cw_emu *emu, uint8_t port) {
    const EmuState *state = &emu->state;
    switch (port) {
    case IO_JOYP:
        return peek_joypad(state);
    case IO_DIV:
        return state->timer.divider >> 8;
    case IO_TAC:
        return state->io[port] | 0xF8;
    case IO_IF:
        return state->io[port] | 0xE0;
    case IO_STAT:
        return emu_lcd_status(emu);
    case IO_LY:
        return emu_lcd_line(emu);
    case IO_SB:
    case IO_SC:
    case IO_TIMA:
    case IO_TMA:
        return state->io[port];
    default:
        if (port >= IO_HIGH_RAM || (port >= IO_WAVE && port <= IO_WX))
            return state->io[port];
        if (port >= IO_NR10 && port <= IO_NR52)
            return emu_sound_peek(emu, port);
        return emu->cartridge.colour ? peek_colour_register(emu, port) : 0xFF;
    }
}

uint8_t emu_io_read(cw_emu *emu, uint8_t port) {
    if (port == IO_DIV || port == IO_TIMA)
        emu_timer_catch_up(emu);
    else if (port == IO_NR52)
        emu_sound_catch_up(emu);
    return emu_io_peek(emu, port);
}

void emu_io_write(cw_emu *emu, uint8_t port, uint8_t value) {
    if (port == IO_IF || port >= IO_HIGH_RAM) {
        emu->state.io[port] = value;
        emu->replan |= emu_pending_interrupts(emu) != 0;
        return;
    }
    emu->lively = true;
    if (port == IO_JOYP)
        select_buttons(emu, value);
    else if (port >= IO_LCDC && port <= IO_WX)
        emu_lcd_write(emu, port, value);
    else if (port >= IO_NR10 && port < IO_LCDC)
        emu_sound_write(emu, port, value);
    else if (port >= IO_DIV && port <= IO_TAC)
        emu_timer_write(emu, port, value);
    else if (port == IO_SB)
        emu->state.io[port] = value;
    else if (port == IO_SC)
        control_serial(emu, value);
    else if (emu->cartridge.colour)
        write_colour_register(emu, port, value);
}

/* As the boot ROM leaves the hardware, but for its logo in video RAM and the tail of its chime. */
void emu_io_power_on(cw_emu *emu) {
    static const uint8_t values[][2] = {
        {IO_SC, 0x7E},   {IO_IF, 0x01},   {IO_NR10 + 1, 0x80}, {IO_NR10 + 2, 0xF3}, {IO_NR50, 0x77},
        {IO_NR51, 0xF3}, {IO_NR52, 0x81}, {IO_LCDC, 0x91},     {IO_DMA, 0xFF},      {IO_BGP, 0xFC},
        {IO_OBP0, 0xFF}, {IO_OBP1, 0xFF}, {IO_HDMA5, 0xFF},
    };
    EmuState *state = &emu->state;
    bool colour = emu->cartridge.colour;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        state->io[values[i][0]] = values[i][1];
    __builtin_memset(state->palettes, 0xFF, sizeof state->palettes);
    state->timer.divider = colour ? 0x1EA0 : 0xABCC;
    state->sound.until_step = 0x2000 - state->timer.divider % 0x2000;
    state->serial_time = EMU_NEVER;
    state->vblank_time = colour ? CW_FRAME_CLOCKS - 164 : VBLANK_START + 60;
}
