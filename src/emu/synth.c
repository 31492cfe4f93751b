/* Makes samples from the sound registers, only while someone listens. Each sample is the mean of the
 * waveforms over its time, less the slow average that the hardware's capacitor takes away. */
#include "emu/sound.h"

enum { GAIN = 48, LEVEL_FRACTION = 256, LEVEL_SLOWNESS = 512, NOISE_SHORT = 0x08 };

static int32_t step_clocks(const EmuState *state, int channel) {
    if (channel != CHANNEL_NOISE)
        return (PERIOD_LIMIT - sound_period(state, channel)) * (channel == CHANNEL_WAVE ? 2 : 4);
    int divisor = state->io[IO_NR43] & 7;
    return (divisor ? divisor * 16 : 8) << (state->io[IO_NR43] >> 4);
}

/* From 0 to 15. */
static int level_of(const EmuState *state, int channel, uint32_t position) {
    static const uint8_t duties[4] = {0x80, 0x81, 0xE1, 0x7E};
    static const uint8_t wave_shifts[4] = {4, 0, 1, 2};
    int volume = state->sound.channels[channel].volume & 15;
    if (channel == CHANNEL_NOISE)
        return position & 1 ? volume : 0;
    if (channel != CHANNEL_WAVE)
        return duties[state->io[sound_port(channel, NRX_LENGTH)] >> 6] >> position % 8 & 1 ? volume : 0;
    int pair = state->io[IO_WAVE + position % 32 / 2];
    return (position % 2 ? pair & 15 : pair >> 4) >> wave_shifts[state->io[IO_NR32] >> 5 & 3];
}

static uint32_t next_position(const EmuState *state, int channel, uint32_t position) {
    if (channel != CHANNEL_NOISE)
        return position + 1;
    uint32_t fed_bits = state->io[IO_NR43] & NOISE_SHORT ? 0x4040 : 0x4000;
    return (position >> 1 & ~fed_bits) | ((position ^ position >> 1) & 1 ? 0 : fed_bits);
}

/* The channel's level, summed over each of the next clocks. */
static int32_t play(const EmuState *state, int channel, EmuVoice *voice, int32_t clocks) {
    int32_t sum = 0;
    while (clocks > 0) {
        int32_t stretch = emu_earlier(clocks, voice->until_step);
        sum += stretch * level_of(state, channel, voice->position);
        clocks -= stretch;
        voice->until_step -= stretch;
        if (voice->until_step == 0) {
            voice->until_step = step_clocks(state, channel);
            voice->position = next_position(state, channel, voice->position);
        }
    }
    return sum;
}

static void mix(cw_emu *emu, int32_t clocks) {
    const EmuState *state = &emu->state;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (!sound_channel_is_on(state, channel))
            continue;
        int32_t sum = play(state, channel, &emu->synth.voices[channel], clocks);
        for (int side = 0; side < 2; side++) {
            int shift = side == 0 ? 4 : 0;
            if (state->io[IO_NR51] >> (shift + channel) & 1)
                emu->synth.sums[side] += sum * ((state->io[IO_NR50] >> shift & 7) + 1);
        }
    }
}

static void finish_sample(EmuSynth *synth) {
    for (int side = 0; side < 2; side++) {
        int32_t level = synth->sums[side] * GAIN / synth->sample_clocks * LEVEL_FRACTION;
        int32_t swing = level - synth->levels[side];
        synth->levels[side] +=
            (swing + (swing > 0 ? LEVEL_SLOWNESS - 1 : 1 - LEVEL_SLOWNESS)) / LEVEL_SLOWNESS;
        synth->sums[side] = 0;
        if (synth->pairs < EMU_MOST_SOUND_PAIRS)
            synth->samples[synth->pairs * 2 + side] = (int16_t)(swing / LEVEL_FRACTION);
    }
    synth->pairs += synth->pairs < EMU_MOST_SOUND_PAIRS;
}

void emu_synth_run(cw_emu *emu, int32_t until) {
    EmuSynth *synth = &emu->synth;
    while (synth->time < until) {
        if (synth->sample_left == 0) {
            synth->sample_remainder += CW_CLOCK_RATE;
            synth->sample_clocks = synth->sample_left = synth->sample_remainder / CW_SOUND_RATE;
            synth->sample_remainder %= CW_SOUND_RATE;
        }
        int32_t clocks = emu_earlier(synth->sample_left, until - synth->time);
        mix(emu, clocks);
        synth->time += clocks;
        synth->sample_left -= clocks;
        if (synth->sample_left == 0)
            finish_sample(synth);
    }
}

void emu_synth_trigger(cw_emu *emu, int channel) {
    EmuVoice *voice = &emu->synth.voices[channel];
    voice->until_step = step_clocks(&emu->state, channel);
    if (channel >= CHANNEL_WAVE)
        voice->position = 0;
}

void cw_emu_set_sound(cw_emu *emu, bool on) {
    emu->synth.wanted = on;
}

const int16_t *cw_emu_sound(const cw_emu *emu, size_t *pairs) {
    *pairs = emu->synth.pairs;
    return emu->synth.samples;
}
