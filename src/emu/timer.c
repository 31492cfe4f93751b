/* DIV and TIMA. TIMA counts the falling edges of one bit of the divider, so anything else that makes that
 * bit fall counts too. After an overflow it reads 0 for one machine cycle, and is reloaded in the next. */
#include "emu/machine.h"

enum { TIMER_ON = 4, CYCLE = 4 /* The divider's gain in a machine cycle. */ };
enum { PHASE_COUNTING, PHASE_OVERFLOWED, PHASE_RELOADED };

/* TIMA's period is 1 shifted left by this, in units of the divider. */
static int period_shift(uint8_t control) {
    static const uint8_t shifts[4] = {10, 4, 6, 8};
    return shifts[control & 3];
}

static int32_t until_overflow(const EmuState *state) {
    int shift = period_shift(state->io[IO_TAC]);
    return ((256 - state->io[IO_TIMA]) << shift) - (state->timer.divider & ((1 << shift) - 1));
}

static void count(EmuState *state, int32_t edges) {
    if (state->io[IO_TIMA] + edges > 0xFF)
        state->timer.phase = PHASE_OVERFLOWED;
    state->io[IO_TIMA] += edges;
}

/* Stops at an overflow, and returns how far it went. */
static int32_t advance(EmuState *state, int32_t gain) {
    EmuTimerState *timer = &state->timer;
    if (timer->phase == PHASE_OVERFLOWED) {
        gain = CYCLE;
        state->io[IO_TIMA] = state->io[IO_TMA];
        state->io[IO_IF] |= INTERRUPT_TIMER;
    }
    timer->phase = timer->phase == PHASE_OVERFLOWED ? PHASE_RELOADED : PHASE_COUNTING;
    if (state->io[IO_TAC] & TIMER_ON) {
        int shift = period_shift(state->io[IO_TAC]);
        gain = emu_earlier(gain, until_overflow(state));
        count(state, ((timer->divider + gain) >> shift) - (timer->divider >> shift));
    }
    timer->divider += gain;
    return gain;
}

void emu_timer_catch_up(cw_emu *emu) {
    int32_t gain = (emu->now - emu->timer_time) << (emu->cycle_clocks == 2);
    emu->timer_time = emu->now;
    while (gain > 0)
        gain -= advance(&emu->state, gain);
}

void emu_timer_plan(cw_emu *emu) {
    const EmuState *state = &emu->state;
    if (state->timer.phase == PHASE_OVERFLOWED)
        emu->timer_event = emu->now + emu->cycle_clocks;
    else if (state->io[IO_TAC] & TIMER_ON)
        emu->timer_event = emu->now + (until_overflow(state) + CYCLE) / CYCLE * emu->cycle_clocks;
    else
        emu->timer_event = EMU_NEVER;
}

static bool counted_bit(const EmuState *state) {
    uint8_t control = state->io[IO_TAC];
    return (control & TIMER_ON) && state->timer.divider >> (period_shift(control) - 1) & 1;
}

void emu_timer_write(cw_emu *emu, uint8_t port, uint8_t value) {
    EmuState *state = &emu->state;
    emu_timer_catch_up(emu);
    bool was_high = counted_bit(state);
    bool reloading = state->timer.phase == PHASE_RELOADED;
    if (port == IO_DIV) {
        emu_sound_divider_reset(emu);
        state->timer.divider = 0;
    } else if (port != IO_TIMA) {
        state->io[port] = value;
    } else if (!reloading) {
        state->io[port] = value;
        state->timer.phase = PHASE_COUNTING;
    }
    if (reloading)
        state->io[IO_TIMA] = state->io[IO_TMA];
    if (was_high && !counted_bit(state))
        count(state, 1);
    emu_timer_plan(emu);
    emu_schedule(emu);
}
