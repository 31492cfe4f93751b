/* The copiers: DMA into the sprites, and the Game Boy Color's HDMA into video RAM. DMA copies at once, and
 * then keeps the sprites locked for as long as it would have taken. */
#include "emu/machine.h"

enum { DMA_DELAY_CYCLES = 2, HDMA_BLOCK = 16, HDMA_BLOCK_CLOCKS = 32, HDMA_IDLE = 0x80, HDMA_BY_LINE = 0x80 };

bool emu_dma_is_running(const cw_emu *emu) {
    return emu->now >= emu->state.dma_start && emu->now < emu->state.dma_end;
}

void emu_dma_start(cw_emu *emu) {
    EmuState *state = &emu->state;
    unsigned source = (unsigned)(state->io[IO_DMA] >= 0xE0 ? state->io[IO_DMA] - 0x20 : state->io[IO_DMA])
                      << 8;
    uintptr_t origin =
        emu->read_origins[source / EMU_PAGE_SIZE] | emu->traced_origins[source / EMU_PAGE_SIZE];
    if (origin)
        __builtin_memcpy(state->sprites, emu_host_byte(origin, source), sizeof state->sprites);
    else
        for (unsigned i = 0; i < sizeof state->sprites; i++)
            state->sprites[i] = cw_emu_read(emu, (uint16_t)(source + i));
    int32_t start = emu->now + DMA_DELAY_CYCLES * emu->cycle_clocks;
    state->dma_start = emu_dma_is_running(emu) ? emu->now : start;
    state->dma_end = start + (int32_t)sizeof state->sprites * emu->cycle_clocks;
}

/* Gives the address in a pair of registers, and moves it on by a block. */
static unsigned take_address(uint8_t *pair) {
    unsigned address = (unsigned)pair[0] << 8 | (pair[1] & 0xF0);
    pair[0] = (uint8_t)((address + HDMA_BLOCK) >> 8);
    pair[1] = (uint8_t)(address + HDMA_BLOCK);
    return address;
}

/* HDMA5 counts the blocks down to 0xFF, which reads as idle. */
static void copy_block(cw_emu *emu) {
    uint8_t *io = emu->state.io;
    unsigned source = take_address(&io[IO_HDMA1]);
    unsigned target = take_address(&io[IO_HDMA3]) & 0x1FFF;
    for (unsigned i = 0; i < HDMA_BLOCK; i++)
        emu_write_video(emu, target + i, cw_emu_read(emu, (uint16_t)(source + i)));
    io[IO_HDMA5]--;
    emu->state.stall += HDMA_BLOCK_CLOCKS;
}

static bool hdma_is_running(const cw_emu *emu) {
    return !(emu->state.io[IO_HDMA5] & HDMA_IDLE);
}

void emu_hdma_plan(cw_emu *emu, int32_t after) {
    emu->hdma_event =
        hdma_is_running(emu) && emu_lcd_is_on(emu) ? emu_lcd_next_hblank(emu, after) : EMU_NEVER;
}

void emu_hdma_run_events(cw_emu *emu) {
    copy_block(emu);
    emu_hdma_plan(emu, emu->now);
}

/* Just after the LCD is switched on it reports a horizontal blank, but HDMA waits for a real one. */
static bool is_between_lines(const cw_emu *emu) {
    return !emu_lcd_is_on(emu) ||
           (emu_lcd_mode(emu) == MODE_HBLANK && emu_lcd_position(emu, emu->now) >= DRAW_START);
}

void emu_hdma_start(cw_emu *emu, uint8_t value) {
    bool cancelled = hdma_is_running(emu) && !(value & HDMA_BY_LINE);
    emu->state.io[IO_HDMA5] = cancelled ? value | HDMA_IDLE : value & 0x7F;
    if (!(value & HDMA_BY_LINE))
        while (hdma_is_running(emu))
            copy_block(emu);
    else if (is_between_lines(emu))
        copy_block(emu);
    emu_hdma_plan(emu, emu->now);
    emu_schedule(emu);
}
