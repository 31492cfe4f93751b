/* The part of the sound unit that a game can observe, and that a snapshot keeps: registers, lengths,
 * envelopes and the sweep. Waveforms are in synth.c, and nothing here depends on them. */
#include "emu/sound.h"

enum { STEP_CLOCKS = 8192, TRIGGER = 0x80, LENGTH_ON = 0x40, ENVELOPE_UP = 0x08, SWEEP_DOWN = 0x08 };

static void silence(EmuState *state, int channel) {
    state->io[IO_NR52] &= ~(1 << channel);
}

static int longest_length(int channel) {
    return channel == CHANNEL_WAVE ? 256 : 64;
}

static void count_length(EmuState *state, int channel) {
    uint16_t *length = &state->sound.channels[channel].length;
    if ((state->io[sound_port(channel, NRX_CONTROL)] & LENGTH_ON) && *length > 0 && --*length == 0)
        silence(state, channel);
}

static void step_envelope(EmuState *state, int channel) {
    EmuChannelState *voice = &state->sound.channels[channel];
    uint8_t envelope = state->io[sound_port(channel, NRX_ENVELOPE)];
    if (!(envelope & 7) || !sound_channel_is_on(state, channel) || voice->envelope_timer-- > 1)
        return;
    voice->envelope_timer = envelope & 7;
    if (envelope & ENVELOPE_UP)
        voice->volume += voice->volume < 15;
    else
        voice->volume -= voice->volume > 0;
}

/* The sweep's next period. One past the limit ends the note. */
static int sweep_ahead(EmuState *state) {
    int period = state->sound.sweep_period;
    int change = period >> (state->io[IO_NR10] & 7);
    bool down = state->io[IO_NR10] & SWEEP_DOWN;
    state->sound.sweep_went_down |= down;
    period += down ? -change : change;
    if (period >= PERIOD_LIMIT)
        silence(state, CHANNEL_SWEEP);
    return period;
}

static int restart_sweep_timer(EmuState *state) {
    int pace = state->io[IO_NR10] >> 4 & 7;
    state->sound.sweep_timer = pace ? pace : 8;
    return pace;
}

static void step_sweep(EmuState *state) {
    if (!state->sound.sweep_on || state->sound.sweep_timer-- > 1 || restart_sweep_timer(state) == 0)
        return;
    int period = sweep_ahead(state);
    if (period >= PERIOD_LIMIT || !(state->io[IO_NR10] & 7))
        return;
    uint8_t *control = &state->io[sound_port(CHANNEL_SWEEP, NRX_CONTROL)];
    state->sound.sweep_period = (uint16_t)period;
    state->io[sound_port(CHANNEL_SWEEP, NRX_PERIOD)] = (uint8_t)period;
    *control = (uint8_t)((*control & 0xF8) | period >> 8);
    sweep_ahead(state);
}

static void step_envelopes(EmuState *state) {
    step_envelope(state, CHANNEL_SWEEP);
    step_envelope(state, CHANNEL_PULSE);
    step_envelope(state, CHANNEL_NOISE);
}

static void step_sequencer(EmuState *state) {
    unsigned step = state->sound.step;
    if (!(state->io[IO_NR52] & SOUND_POWER))
        return;
    state->sound.step = (step + 1) & 7;
    if (step % 2 == 0)
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            count_length(state, channel);
    if (step % 4 == 2)
        step_sweep(state);
    if (step == 7)
        step_envelopes(state);
}

/* As in most music, where seven steps in eight can then be passed over. */
static bool only_envelopes_run(const EmuState *state) {
    unsigned controls = 0;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        controls |= state->io[sound_port(channel, NRX_CONTROL)];
    return (state->io[IO_NR52] & SOUND_POWER) && !(controls & LENGTH_ON) && !state->sound.sweep_on;
}

void emu_sound_catch_up(cw_emu *emu) {
    int32_t step_time = emu->sound_time + emu->state.sound.until_step;
    if (!emu->synth.playing && step_time + STEP_CLOCKS <= emu->now && only_envelopes_run(&emu->state)) {
        int32_t steps = (emu->now - step_time) / STEP_CLOCKS + 1;
        for (int32_t rounds = (emu->state.sound.step + steps) / 8; rounds; rounds--)
            step_envelopes(&emu->state);
        emu->state.sound.step = (emu->state.sound.step + steps) & 7;
        step_time += steps * STEP_CLOCKS;
    }
    for (; step_time <= emu->now; step_time += STEP_CLOCKS) {
        if (emu->synth.playing)
            emu_synth_run(emu, step_time);
        step_sequencer(&emu->state);
    }
    if (emu->synth.playing)
        emu_synth_run(emu, emu->now);
    emu->state.sound.until_step = (uint16_t)(step_time - emu->now);
    emu->sound_time = emu->now;
}

/* The sequencer steps when a bit of the divider falls. */
void emu_sound_divider_reset(cw_emu *emu) {
    emu_sound_catch_up(emu);
    if (emu->state.sound.until_step <= STEP_CLOCKS / 2)
        step_sequencer(&emu->state);
    emu->state.sound.until_step = STEP_CLOCKS;
}

static bool has_output(const EmuState *state, int channel) {
    return channel == CHANNEL_WAVE ? state->io[IO_NR30] & 0x80
                                   : state->io[sound_port(channel, NRX_ENVELOPE)] & 0xF8;
}

static void trigger_sweep(EmuState *state) {
    int shift = state->io[IO_NR10] & 7;
    state->sound.sweep_period = (uint16_t)sound_period(state, CHANNEL_SWEEP);
    state->sound.sweep_on = restart_sweep_timer(state) || shift;
    state->sound.sweep_went_down = false;
    if (shift)
        sweep_ahead(state);
}

/* In the half of the time just after lengths were counted, a length that starts is counted at once. */
static void write_control(cw_emu *emu, int channel, uint8_t before) {
    EmuState *state = &emu->state;
    EmuChannelState *voice = &state->sound.channels[channel];
    bool early = state->sound.step & 1;
    if (early && !(before & LENGTH_ON))
        count_length(state, channel);
    if (!(state->io[sound_port(channel, NRX_CONTROL)] & TRIGGER))
        return;
    if (voice->length == 0) {
        voice->length = (uint16_t)longest_length(channel);
        if (early)
            count_length(state, channel);
    }
    uint8_t envelope = state->io[sound_port(channel, NRX_ENVELOPE)];
    voice->volume = envelope >> 4;
    voice->envelope_timer = envelope & 7;
    state->io[IO_NR52] |= 1 << channel;
    if (channel == CHANNEL_SWEEP)
        trigger_sweep(state);
    if (emu->synth.playing)
        emu_synth_trigger(emu, channel);
}

static void write_channel(cw_emu *emu, uint8_t port, uint8_t value) {
    EmuState *state = &emu->state;
    int channel = (port - IO_NR10) / NRX_COUNT;
    int field = (port - IO_NR10) % NRX_COUNT;
    bool powered = state->io[IO_NR52] & SOUND_POWER;
    if (field == NRX_LENGTH && (powered || !emu->cartridge.colour))
        state->sound.channels[channel].length = longest_length(channel) - value % longest_length(channel);
    if (!powered)
        return;
    uint8_t before = state->io[port];
    state->io[port] = value;
    if (field == NRX_CONTROL)
        write_control(emu, channel, before);
    if (!has_output(state, channel) ||
        (port == IO_NR10 && state->sound.sweep_went_down && !(value & SWEEP_DOWN)))
        silence(state, channel);
}

static void write_power(cw_emu *emu, uint8_t value) {
    EmuState *state = &emu->state;
    if (value & SOUND_POWER) {
        state->io[IO_NR52] |= SOUND_POWER;
        return;
    }
    __builtin_memset(&state->io[IO_NR10], 0, IO_NR52 + 1 - IO_NR10);
    state->sound.step = state->sound.sweep_on = 0;
    if (emu->cartridge.colour)
        __builtin_memset(state->sound.channels, 0, sizeof state->sound.channels);
}

void emu_sound_write(cw_emu *emu, uint8_t port, uint8_t value) {
    emu_sound_catch_up(emu);
    if (port < IO_NR50)
        write_channel(emu, port, value);
    else if (port == IO_NR52)
        write_power(emu, value);
    else if (port >= IO_WAVE || (emu->state.io[IO_NR52] & SOUND_POWER))
        emu->state.io[port] = value;
}

uint8_t emu_sound_peek(const cw_emu *emu, uint8_t port) {
    static const uint8_t unreadable[][NRX_COUNT] = {
        {0x80, 0x3F, 0x00, 0xFF, 0xBF},
        {0xFF, 0x3F, 0x00, 0xFF, 0xBF},
        {0x7F, 0xFF, 0x9F, 0xFF, 0xBF},
        {0xFF, 0xFF, 0x00, 0x00, 0xBF},
        {0x00, 0x00, 0x70},
    };
    return emu->state.io[port] | unreadable[(port - IO_NR10) / NRX_COUNT][(port - IO_NR10) % NRX_COUNT];
}
