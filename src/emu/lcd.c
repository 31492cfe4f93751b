/* The LCD's timing: lines, modes and interrupts, all worked out from the time of the next vertical blank.
 * Pixels are in draw.c. */
#include "emu/machine.h"

enum { STAT_MATCH = 0x04, STAT_HBLANK = 0x08, STAT_VBLANK = 0x10, STAT_SEARCH = 0x20, STAT_LINE = 0x40 };

enum {
    LY_LEAD = 4, /* LY changes this long before its line starts, and matches nothing meanwhile. */
    LAST_LINE = 153,
    LAST_LINE_START = LAST_LINE * LINE_CLOCKS, /* From here LY already reads 0, */
    LINE_0_MATCH = LAST_LINE_START + 8,        /* and from here it matches 0. */
};

int32_t emu_lcd_position(const cw_emu *emu, int32_t time) {
    uint32_t ahead = (uint32_t)(time - emu->state.vblank_time + VBLANK_START + 2 * CW_FRAME_CLOCKS);
    return (int32_t)(ahead % CW_FRAME_CLOCKS);
}

static unsigned mode_at(const cw_emu *emu, uint32_t position) {
    if (position >= VBLANK_START)
        return MODE_VBLANK;
    uint32_t dot = position % LINE_CLOCKS;
    if (dot < DRAW_START)
        return position < DRAW_START && emu->state.first_line ? MODE_HBLANK : MODE_SEARCH;
    return dot < HBLANK_START ? MODE_DRAW : MODE_HBLANK;
}

static int32_t match_start(unsigned line) {
    return line == 0 ? LINE_0_MATCH : (int32_t)line * LINE_CLOCKS;
}

static bool matches_at(const cw_emu *emu, int32_t position) {
    unsigned line = emu->state.io[IO_LYC];
    if (line == 0)
        return position >= LINE_0_MATCH || position < LINE_CLOCKS - LY_LEAD;
    uint32_t length = line == LAST_LINE ? LY_LEAD : LINE_CLOCKS - LY_LEAD;
    return (uint32_t)(position - match_start(line)) < length;
}

unsigned emu_lcd_mode(const cw_emu *emu) {
    return emu_lcd_is_on(emu) ? mode_at(emu, (uint32_t)emu_lcd_position(emu, emu->now)) : MODE_HBLANK;
}

uint8_t emu_lcd_line(const cw_emu *emu) {
    int32_t position = emu_lcd_is_on(emu) ? emu_lcd_position(emu, emu->now) : 0;
    return position >= LAST_LINE_START ? 0 : (uint8_t)((uint32_t)(position + LY_LEAD) / LINE_CLOCKS);
}

uint8_t emu_lcd_status(const cw_emu *emu) {
    uint8_t status = emu->state.io[IO_STAT] | 0x80;
    if (!emu_lcd_is_on(emu))
        return status;
    int32_t position = emu_lcd_position(emu, emu->now);
    return (uint8_t)((status & ~STAT_MATCH) | (matches_at(emu, position) ? STAT_MATCH : 0) |
                     mode_at(emu, (uint32_t)position));
}

int32_t emu_lcd_steady_clocks(const cw_emu *emu, uint8_t port) {
    if (!emu_lcd_is_on(emu))
        return CW_FRAME_CLOCKS;
    int32_t position = emu_lcd_position(emu, emu->now);
    int32_t dot = (int32_t)((uint32_t)position % LINE_CLOCKS);
    if (dot >= LINE_CLOCKS - LY_LEAD || (position >= LAST_LINE_START && position < LINE_0_MATCH))
        return 1;
    if (port == IO_STAT && dot < HBLANK_START)
        return (dot < DRAW_START ? DRAW_START : HBLANK_START) - dot;
    return LINE_CLOCKS - LY_LEAD - dot;
}

/* The sources share one wire, and only its rise interrupts. */
static bool wire_is_high(const cw_emu *emu, unsigned sources, int32_t time) {
    if (!emu_lcd_is_on(emu))
        return (sources & STAT_LINE) && (emu->state.io[IO_STAT] & STAT_MATCH);
    int32_t position = emu_lcd_position(emu, time);
    unsigned mode = mode_at(emu, (uint32_t)position);
    return ((sources & STAT_LINE) && matches_at(emu, position)) ||
           (mode != MODE_DRAW && (sources & (STAT_HBLANK << mode))) ||
           ((sources & STAT_SEARCH) && position == VBLANK_START);
}

/* Clocks from one position to the next time at another: from 1 to a whole frame. */
static int32_t clocks_until(int32_t position, int32_t target) {
    return target > position ? target - position : target - position + CW_FRAME_CLOCKS;
}

/* The same, to a dot of any line up to `last_line`. */
static int32_t clocks_until_dot(int32_t position, int32_t dot, int32_t last_line) {
    int32_t line = (position + LINE_CLOCKS - dot) / LINE_CLOCKS;
    return clocks_until(position, (line <= last_line ? line * LINE_CLOCKS : 0) + dot);
}

int32_t emu_lcd_next_hblank(const cw_emu *emu, int32_t after) {
    return after + clocks_until_dot(emu_lcd_position(emu, after), HBLANK_START, CW_SCREEN_HEIGHT - 1);
}

void emu_lcd_plan(cw_emu *emu, int32_t after) {
    const uint8_t *io = emu->state.io;
    emu->stat_event = EMU_NEVER;
    if (!emu_lcd_is_on(emu) || io[IO_STAT] < STAT_HBLANK)
        return;
    int32_t position = emu_lcd_position(emu, after);
    int32_t wait = CW_FRAME_CLOCKS;
    if ((io[IO_STAT] & STAT_LINE) && io[IO_LYC] <= LAST_LINE)
        wait = clocks_until(position, match_start(io[IO_LYC]));
    if (io[IO_STAT] & STAT_HBLANK)
        wait = emu_earlier(wait, emu_lcd_next_hblank(emu, after) - after);
    if (io[IO_STAT] & STAT_VBLANK)
        wait = emu_earlier(wait, clocks_until(position, VBLANK_START));
    if (io[IO_STAT] & STAT_SEARCH)
        wait = emu_earlier(wait, clocks_until_dot(position, 0, CW_SCREEN_HEIGHT));
    emu->stat_event = after + wait;
}

void emu_lcd_run_events(cw_emu *emu) {
    EmuState *state = &emu->state;
    while (emu->now >= emu->stat_event) {
        int32_t time = emu->stat_event;
        if (!wire_is_high(emu, state->io[IO_STAT], time - 1) && wire_is_high(emu, state->io[IO_STAT], time))
            state->io[IO_IF] |= INTERRUPT_STAT;
        emu_lcd_plan(emu, time);
    }
    if (emu_lcd_is_on(emu) && emu->now >= state->vblank_time) {
        if (emu->picture.drawing) {
            emu_picture_draw_to(emu, CW_SCREEN_HEIGHT);
            emu->picture.complete = true;
        }
        state->io[IO_IF] |= INTERRUPT_VBLANK;
        state->vblank_time += CW_FRAME_CLOCKS;
        state->first_line = false;
    }
}

static void switch_power(cw_emu *emu) {
    EmuState *state = &emu->state;
    /* The match flag keeps its value while the LCD is off. */
    state->io[IO_STAT] = emu_lcd_status(emu) & 0x7C;
    state->vblank_time = emu->now + VBLANK_START;
    state->first_line = true;
    emu->picture.next_line = 0;
}

static void write_timing_register(cw_emu *emu, uint8_t port, uint8_t value) {
    uint8_t *io = emu->state.io;
    bool was_high = wire_is_high(emu, io[IO_STAT], emu->now);
    /* On a monochrome Game Boy, writing to STAT selects these sources for a moment. */
    unsigned stray = port == IO_STAT && !emu->cartridge.colour ? STAT_HBLANK | STAT_VBLANK | STAT_LINE : 0;
    if (port == IO_LCDC)
        switch_power(emu);
    io[port] = port == IO_STAT ? (value & 0x78) | (io[port] & STAT_MATCH) : value;
    if (!was_high && emu_lcd_is_on(emu) && wire_is_high(emu, io[IO_STAT] | stray, emu->now))
        io[IO_IF] |= INTERRUPT_STAT;
    emu_lcd_plan(emu, emu->now);
    emu_hdma_plan(emu, emu->now);
    emu_schedule(emu);
}

void emu_lcd_write(cw_emu *emu, uint8_t port, uint8_t value) {
    uint8_t *io = emu->state.io;
    if (port == IO_DMA || (port != IO_STAT && port != IO_LYC && io[port] != value))
        emu_draw_catch_up(emu);
    if (port == IO_STAT || (port == IO_LYC && io[port] != value) ||
        (port == IO_LCDC && ((io[port] ^ value) & LCDC_ON)))
        write_timing_register(emu, port, value);
    else
        io[port] = value;
    if (port == IO_DMA)
        emu_dma_start(emu);
}
