/* Power, the schedule of events, and the loop that runs a frame. */
#include "emu/machine.h"

/* Switching the LCD on puts off the vertical blank, but no game can put off the end of a frame for ever. */
enum { LONGEST_FRAME = 2 * CW_FRAME_CLOCKS };

void emu_schedule(cw_emu *emu) {
    if (emu_lcd_is_on(emu) && emu->frame_end > emu->now)
        emu->frame_end = emu_earlier(emu->state.vblank_time, LONGEST_FRAME);
    int32_t lcd = emu_earlier(emu->frame_end, emu_earlier(emu->stat_event, emu->hdma_event));
    emu->next_event = emu_earlier(lcd, emu_earlier(emu->timer_event, emu->state.serial_time));
    emu->replan = true;
}

/* With no cable, ones come in. */
static void finish_serial_byte(EmuState *state) {
    state->serial_time = EMU_NEVER;
    state->io[IO_SB] = 0xFF;
    state->io[IO_SC] &= 0x7F;
    state->io[IO_IF] |= INTERRUPT_SERIAL;
}

void emu_run_events(cw_emu *emu) {
    if (emu->now >= emu->timer_event) {
        emu_timer_catch_up(emu);
        emu_timer_plan(emu);
    }
    if (emu->now >= emu->state.serial_time)
        finish_serial_byte(&emu->state);
    if (emu->now >= emu->hdma_event)
        emu_hdma_run_events(emu);
    emu_lcd_run_events(emu);
    emu_schedule(emu);
}

static void plan_everything(cw_emu *emu) {
    emu->cycle_clocks = emu->state.io[IO_KEY1] & KEY1_DOUBLE_SPEED ? 2 : 4;
    emu_timer_plan(emu);
    emu_lcd_plan(emu, emu->now);
    emu_hdma_plan(emu, emu->now);
    emu_schedule(emu);
}

static void start_frame(cw_emu *emu) {
    emu->now = emu->timer_time = emu->sound_time = 0;
    emu->frame_end = CW_FRAME_CLOCKS;
    emu->lively = false;
    plan_everything(emu);
}

void emu_resume(cw_emu *emu) {
    emu->picture.complete = false;
    emu->video_version++;
    emu_map_rom(emu);
    emu_map_ram(emu);
    start_frame(emu);
}

/* STOP changes speed when that was asked for, and otherwise sleeps until a button is pressed. */
static void stop(cw_emu *emu) {
    EmuState *state = &emu->state;
    emu_timer_write(emu, IO_DIV, 0);
    state->cpu.mode = CPU_STOPPED;
    if (state->io[IO_KEY1] & KEY1_ARMED) {
        state->io[IO_KEY1] ^= KEY1_DOUBLE_SPEED | KEY1_ARMED;
        state->cpu.mode = CPU_RUNNING;
        plan_everything(emu);
    }
}

static void pass_time(cw_emu *emu, int32_t clocks) {
    emu->now += (clocks + emu->cycle_clocks - 1) & -emu->cycle_clocks;
}

static void run_until_next_event(cw_emu *emu) {
    EmuCpuState *cpu = &emu->state.cpu;
    bool pending = emu_pending_interrupts(emu);
    if (cpu->mode == CPU_HALTED && pending)
        cpu->mode = CPU_RUNNING;
    if (EMU_UNLIKELY(emu->state.stall)) {
        int32_t clocks = emu_earlier(emu->state.stall, emu->next_event - emu->now);
        emu->state.stall -= clocks;
        pass_time(emu, clocks);
    } else if (cpu->mode != CPU_RUNNING) {
        pass_time(emu, emu->next_event - emu->now);
    } else if (pending && cpu->interrupts_on && !cpu->just_enabled) {
        emu_cpu_interrupt(emu);
    } else {
        int32_t until = cpu->just_enabled ? emu->now + 1 : emu->next_event;
        cpu->just_enabled = false;
        emu_cpu_run(emu, until);
        if (cpu->mode == CPU_STOPPING)
            stop(emu);
    }
}

/* Makes the present the new time 0. */
static void finish_frame(cw_emu *emu) {
    EmuState *state = &emu->state;
    emu_timer_catch_up(emu);
    emu_sound_catch_up(emu);
    if (emu->cartridge.clock)
        emu_clock_advance(emu, emu->now);
    state->vblank_time = emu_lcd_is_on(emu) ? state->vblank_time - emu->now : 0;
    if (state->serial_time != EMU_NEVER)
        state->serial_time -= emu->now;
    bool copying = state->dma_end > emu->now;
    state->dma_start = copying ? state->dma_start - emu->now : 0;
    state->dma_end = copying ? state->dma_end - emu->now : 0;
    state->quiet_frames = emu->lively ? 0 : state->quiet_frames + (state->quiet_frames < UINT16_MAX);
    state->frames++;
    start_frame(emu);
}

static void run_frame(cw_emu *emu) {
    for (;;) {
        if (emu->now >= emu->next_event) {
            emu_run_events(emu);
            if (emu->now >= emu->frame_end)
                break;
        }
        run_until_next_event(emu);
    }
    finish_frame(emu);
}

static void run_frame_for_an_audience(cw_emu *emu) {
    EmuPicture *picture = &emu->picture;
    picture->drawing = picture->wanted;
    picture->next_line = 0;
    emu->synth.playing = emu->synth.wanted;
    emu->synth.time = 0;
    emu->synth.pairs = 0;
    run_frame(emu);
    if (emu->synth.playing)
        emu_synth_finish_frame(&emu->synth);
    picture->drawing = emu->synth.playing = false;
}

cw_emu_state cw_emu_step(cw_emu *emu, uint32_t frames, unsigned buttons) {
    if (frames > 0) {
        emu_joypad_set(emu, (uint8_t)buttons);
        emu->picture.complete = false;
        while (--frames > 0)
            run_frame(emu);
        run_frame_for_an_audience(emu);
    }
    return cw_emu_status(emu);
}

/* The registers as the boot ROM leaves them. Games tell the models apart by A. */
static EmuCpuState cpu_after_boot(bool colour) {
    if (colour)
        return (EmuCpuState){.pc = 0x100, .sp = 0xFFFE, .hl = 0x000D, .a = 0x11, .d = 0xFF, .e = 0x56};
    return (EmuCpuState){
        .pc = 0x100, .sp = 0xFFFE, .hl = 0x014D, .a = 0x01, .c = 0x13, .e = 0xD8, .carry = 1, .half = 0x10};
}

void cw_emu_reset(cw_emu *emu) {
    EmuState *state = &emu->state;
    unsigned lost_pages = emu->cartridge.battery ? EMU_CARTRIDGE_PAGE : EMU_PAGE_COUNT;
    for (unsigned page = 0; page < lost_pages; page++)
        if (state->written_pages >> page & 1)
            emu_blank_page(emu, page);
    EmuMapperState mapper = {.rom_low = 1, .clock_fraction = state->mapper.clock_fraction};
    __builtin_memcpy(mapper.clock, state->mapper.clock, sizeof mapper.clock);
    *state = (EmuState){
        .written_pages = state->written_pages >> lost_pages << lost_pages,
        .frames = state->frames,
        .cpu = cpu_after_boot(emu->cartridge.colour),
        .mapper = mapper,
    };
    emu_io_power_on(emu);
    emu_resume(emu);
}

void emu_init(cw_emu *emu, const EmuCartridge *cartridge) {
    emu->cartridge = *cartridge;
    emu->rom_handlers = (uintptr_t)cartridge->handlers - (uintptr_t)cartridge->rom * sizeof(EmuHandler);
    for (unsigned page = 0; page < emu_cartridge_pages(emu); page++)
        emu_blank_page(emu, EMU_CARTRIDGE_PAGE + page);
    cw_emu_reset(emu);
}
