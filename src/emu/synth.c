/* Makes samples from the sound registers, only while someone listens. Each sample is the mean of the
 * waveforms over its time, less the slow average that the hardware's capacitor takes away.
 *
 * A waveform is flat between its edges, so a channel only notes each edge in the sample that it falls in.
 * One pass at the end of the frame then adds them up. Left and right travel together as the two halves of
 * one number: halves may borrow from each other on the way, but every true sum fits in its own. */
#include "emu/sound.h"

enum { GAIN = 48, LEVEL_FRACTION = 256, LEVEL_SLOWNESS_SHIFT = 9, NOISE_SHORT = 0x08, RIGHT_SHIFT = 16 };
enum { SHORT_SAMPLE = CW_CLOCK_RATE / CW_SOUND_RATE }; /* In clocks. The others have one more. */

/* ---- Edges ---- */

/* Where a clock's end lies among the samples, in CW_CLOCK_RATE parts of one. */
static uint64_t place_of(const EmuSynth *synth, int32_t time) {
    return (uint64_t)(synth->phase + (int64_t)(time + 1) * CW_SOUND_RATE - 1);
}

static inline void set_output(EmuSynth *synth, EmuVoice *voice, int32_t time, uint32_t output) {
    uint64_t place = place_of(synth, time);
    EmuEdges *edges = &synth->edges[place / CW_CLOCK_RATE];
    uint32_t change = output - voice->output;
    edges->change += change;
    edges->too_early += change * ((uint32_t)(place % CW_CLOCK_RATE) / CW_SOUND_RATE);
    voice->output = output;
}

/* What one step of a channel's level, from 0 to 15, adds to both sides. */
static uint32_t loudness(const EmuState *state, int channel) {
    unsigned sides = state->io[IO_NR51] >> channel, volumes = state->io[IO_NR50];
    return (sides & 0x10 ? (volumes >> 4 & 7) + 1 : 0) | (sides & 1 ? (volumes & 7) + 1 : 0) << RIGHT_SHIFT;
}

static int32_t step_clocks(const EmuState *state, int channel) {
    if (channel != CHANNEL_NOISE)
        return (PERIOD_LIMIT - sound_period(state, channel)) * (channel == CHANNEL_WAVE ? 2 : 4);
    int divisor = state->io[IO_NR43] & 7;
    return (divisor ? divisor * 16 : 8) << (state->io[IO_NR43] >> 4);
}

/* The steps that a voice takes while no register changes. */
typedef struct {
    int32_t first, apart; /* In clocks. */
    int32_t count;
} Steps;

static Steps take_steps(const cw_emu *emu, EmuVoice *voice, int channel, int32_t until) {
    Steps steps = {emu->synth.time + voice->until_step, step_clocks(&emu->state, channel), 0};
    if (steps.first <= until)
        steps.count = (until - steps.first) / steps.apart + 1;
    voice->until_step = steps.first + steps.count * steps.apart - until;
    return steps;
}

/* Plays `count` steps of a wave that is either 0 or `high`. Bit 0 of `bits` is its state before them, and
 * each further bit its state after one more. */
static inline void play_bits(EmuSynth *synth, EmuVoice *voice, Steps *steps, int32_t count, uint32_t bits,
                             uint32_t high) {
    for (uint32_t edges = high ? (bits ^ bits >> 1) & ((1U << count) - 1) : 0; edges; edges &= edges - 1)
        set_output(synth, voice, steps->first + __builtin_ctz(edges) * steps->apart, voice->output ^ high);
    steps->first += count * steps->apart;
    steps->count -= count;
}

static void play_pulse(cw_emu *emu, EmuVoice *voice, int channel, Steps steps, uint32_t high) {
    static const uint32_t duties[4] = {0x80808080, 0x81818181, 0xE1E1E1E1, 0x7E7E7E7E};
    uint32_t bits = duties[emu->state.io[sound_port(channel, NRX_LENGTH)] >> 6] >> voice->position % 8;
    set_output(&emu->synth, voice, emu->synth.time, bits & 1 ? high : 0);
    voice->position += (uint32_t)steps.count;
    while (steps.count > 0 && high)
        play_bits(&emu->synth, voice, &steps, emu_earlier(steps.count, 3 * 8), bits, high);
}

/* The shift register holds its own next outputs, so it takes as many steps at once as it has bits to spare.
 */
static void play_noise(cw_emu *emu, EmuVoice *voice, Steps steps, uint32_t high) {
    enum { LONG_BITS = 15, SHORT_BITS = 7, SHORT_MASK = (1 << SHORT_BITS) - 1 };
    bool is_short = emu->state.io[IO_NR43] & NOISE_SHORT;
    uint32_t bits = voice->position;
    set_output(&emu->synth, voice, emu->synth.time, bits & 1 ? high : 0);
    while (steps.count > 0) {
        int32_t count = emu_earlier(steps.count, (is_short ? SHORT_BITS : LONG_BITS) - 1);
        uint32_t fed = ~(bits ^ bits >> 1) & ((1U << count) - 1);
        play_bits(&emu->synth, voice, &steps, count, bits, high);
        uint32_t next = (bits | fed << LONG_BITS) >> count;
        bits = is_short ? (next & ~SHORT_MASK) | ((bits & SHORT_MASK) | fed << SHORT_BITS) >> count : next;
    }
    voice->position = bits;
}

static void play_wave(cw_emu *emu, EmuVoice *voice, Steps steps, uint32_t unit) {
    static const uint8_t shifts[4] = {4, 0, 1, 2};
    const uint8_t *wave = &emu->state.io[IO_WAVE];
    unsigned shift = shifts[emu->state.io[IO_NR32] >> 5 & 3];
    int32_t heard = unit && shift < 4 ? steps.count : 0;
    for (int32_t i = 0; i <= heard; i++) {
        uint32_t position = voice->position + (uint32_t)i;
        unsigned level = (wave[position % 32 / 2] >> (position % 2 ? 0 : 4) & 15U) >> shift;
        set_output(&emu->synth, voice, i ? steps.first + (i - 1) * steps.apart : emu->synth.time,
                   level * unit);
    }
    voice->position += (uint32_t)steps.count;
}

static void play(cw_emu *emu, int channel, int32_t until) {
    EmuSynth *synth = &emu->synth;
    EmuVoice voice = synth->voices[channel];
    if (sound_channel_is_on(&emu->state, channel)) {
        Steps steps = take_steps(emu, &voice, channel, until);
        uint32_t unit = loudness(&emu->state, channel);
        uint32_t high = unit * (emu->state.sound.channels[channel].volume & 15);
        if (channel == CHANNEL_WAVE)
            play_wave(emu, &voice, steps, unit);
        else if (channel == CHANNEL_NOISE)
            play_noise(emu, &voice, steps, high);
        else
            play_pulse(emu, &voice, channel, steps, high);
    } else if (voice.output) {
        set_output(synth, &voice, synth->time, 0);
    }
    synth->voices[channel] = voice;
}

void emu_synth_run(cw_emu *emu, int32_t until) {
    if (until <= emu->synth.time)
        return;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        play(emu, channel, until);
    emu->synth.time = until;
}

void emu_synth_trigger(cw_emu *emu, int channel) {
    EmuVoice *voice = &emu->synth.voices[channel];
    voice->until_step = step_clocks(&emu->state, channel);
    if (channel >= CHANNEL_WAVE)
        voice->position = 0;
}

/* ---- Samples ---- */

/* Times GAIN and over a sample's clocks, as a factor with 32 bits of fraction. */
#define MEAN_OVER(clocks) (uint32_t)((((uint64_t)GAIN << 32) + (clocks)-1) / (clocks))

static inline int16_t make_sample(uint32_t sum, uint32_t mean, int32_t *average) {
    int32_t swing = (int32_t)((uint64_t)sum * mean >> 32) * LEVEL_FRACTION - *average;
    /* Rounded away from zero, so that silence settles at exactly 0. */
    *average += (swing > 0 ? swing + (1 << LEVEL_SLOWNESS_SHIFT) - 1 : swing) >> LEVEL_SLOWNESS_SHIFT;
    return (int16_t)(swing / LEVEL_FRACTION);
}

void emu_synth_finish_frame(EmuSynth *synth) {
    enum { SPARE = CW_CLOCK_RATE % CW_SOUND_RATE };
    uint32_t pairs = (uint32_t)(place_of(synth, synth->time) / CW_CLOCK_RATE);
    uint32_t output = synth->output, remainder = synth->remainder;
    int32_t left = synth->averages[0], right = synth->averages[1];
    for (size_t i = 0; i < pairs; i++) {
        remainder += SPARE;
        bool is_long = remainder >= CW_SOUND_RATE;
        remainder -= is_long ? CW_SOUND_RATE : 0;
        output += synth->edges[i].change;
        uint32_t sums = output * (SHORT_SAMPLE + is_long) - synth->edges[i].too_early;
        uint32_t mean = is_long ? MEAN_OVER(SHORT_SAMPLE + 1) : MEAN_OVER(SHORT_SAMPLE);
        synth->samples[i * 2] = make_sample(sums & 0xFFFF, mean, &left);
        synth->samples[i * 2 + 1] = make_sample(sums >> RIGHT_SHIFT, mean, &right);
    }
    /* The sample that the frame ends in is finished by the next one. */
    synth->edges[0] = synth->edges[pairs];
    __builtin_memset(&synth->edges[1], 0, pairs * sizeof *synth->edges);
    synth->phase += (int64_t)synth->time * CW_SOUND_RATE - (int64_t)pairs * CW_CLOCK_RATE;
    synth->output = output;
    synth->remainder = remainder;
    synth->averages[0] = left;
    synth->averages[1] = right;
    synth->pairs = pairs;
}

void cw_emu_set_sound(cw_emu *emu, bool on) {
    emu->synth.wanted = on;
}

const int16_t *cw_emu_sound(const cw_emu *emu, size_t *pairs) {
    *pairs = emu->synth.pairs;
    return emu->synth.samples;
}
