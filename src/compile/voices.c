#include "compile/voices.h"

#include <math.h>
#include <stdbool.h>

enum { PULSE_1, PULSE_2, WAVE, NOISE };
enum { ARPEGGIO = 0x0, VOLUME = 0xC, EXTENDED = 0xE, PAN = 0x8, CUT = 0xC };

/* Low bytes of register addresses. Each channel has five registers, in the same order. */
enum { FIRST_REGISTER = 0x10, REGISTERS_A_CHANNEL = 5, SPEAKERS = 0x25, WAVE_RAM = 0x30 };
enum { POWER, DUTY, LEVEL, PITCH_LOW, PITCH_HIGH };

enum {
    NOTES = 72,
    LOWEST_PERIOD = 1712, /* the C at 65.4 Hz */
    LOUDEST = 15,
    RESTART = 0x80,
    SILENT_ENVELOPE = 0x08,
    WAVE_SAMPLES = 32
};

Voices voices_start(void) {
    Voices voices = {.speakers = 0xFF};
    for (int channel = 0; channel < VOICE_COUNT; channel++) {
        voices.channels[channel].volume = LOUDEST;
        voices.channels[channel].instrument = 2;
    }
    return voices;
}

static void write_address(GByteArray *writes, int address, int value) {
    g_byte_array_append(writes, (const uint8_t[]){(uint8_t)address, (uint8_t)value}, 2);
}

static void write_register(GByteArray *writes, int channel, int which, int value) {
    write_address(writes, FIRST_REGISTER + channel * REGISTERS_A_CHANNEL + which, value);
}

static int note_of(int period) {
    return 1 + (int)CLAMP(lround(12 * log2((double)LOWEST_PERIOD / period)), 0, NOTES - 1);
}

static void write_pitch(GByteArray *writes, int channel, int note, int restart) {
    enum { CONCERT_A = 34 };
    double hertz = 440 * exp2((MIN(note, NOTES) - CONCERT_A) / 12.0);
    int pitch = 2048 - (int)lround(131072 / hertz);
    write_register(writes, channel, PITCH_LOW, pitch & 0xFF);
    write_register(writes, channel, PITCH_HIGH, pitch >> 8 | restart);
}

/* Instruments 8 to 15, one hexadecimal digit a sample. */
static void load_wave(GByteArray *writes, int wave) {
    static const char shapes[][WAVE_SAMPLES + 1] = {
        "FD2FB3E94DA5C86B7A5968472B1D0E03", /* buzzy */
        "8DFD83138CDC84348ABA865689998777", /* ringing */
        "FEDCBA9876543210FDB97531FDB97531", /* a saw, synchronised */
        "FCEBDAC9B8A796857463524130211000", /* a saw, ringing */
        "67889AAB66778899FEEDCCBB44332110", /* a triangle under an octave pulse */
        "FFEEDDCCBBAA99887766554433221100", /* saw */
        "FFFFFFFFFFFFFFFF0000000000000000", /* square */
        "89ACDEEFFFEEDCA98653211000112356", /* sine */
    };
    for (int i = 0; i < WAVE_SAMPLES; i += 2)
        write_address(writes, WAVE_RAM + i / 2,
                      g_ascii_xdigit_value(shapes[wave][i]) << 4 | g_ascii_xdigit_value(shapes[wave][i + 1]));
}

static void write_level(GByteArray *writes, int channel, int volume) {
    static const uint8_t wave_levels[] = {0x00, 0x60, 0x40, 0x20};
    if (channel == WAVE)
        write_register(writes, channel, LEVEL, wave_levels[volume / 4]);
    else
        write_register(writes, channel, LEVEL, volume ? volume << 4 : SILENT_ENVELOPE);
}

/* A note writes every register of its channel, so it is right even after a sound effect. */
static void strike(Voices *voices, int channel, GByteArray *writes) {
    /* Instruments 16 to 23 repeat quickly and 24 to 31 hiss, each from low to high. */
    static const uint8_t noises[] = {0x6F, 0x5F, 0x4F, 0x3F, 0x2F, 0x2C, 0x1C, 0x0B,
                                     0x87, 0x75, 0x64, 0x54, 0x44, 0x34, 0x23, 0x02};
    int instrument = voices->channels[channel].instrument;
    if (channel == WAVE) {
        /* Restarting the channel while it is on would damage its wave on a monochrome Game Boy. */
        write_register(writes, channel, POWER, 0);
        if (voices->loaded_wave != instrument % 8 + 1)
            load_wave(writes, instrument % 8);
        voices->loaded_wave = (uint8_t)(instrument % 8 + 1);
        write_register(writes, channel, POWER, 0x80);
    } else if (channel != NOISE) {
        write_register(writes, channel, DUTY, instrument % 4 << 6);
    }
    write_level(writes, channel, voices->channels[channel].volume);
    if (channel == NOISE) {
        write_register(writes, channel, PITCH_LOW, noises[instrument % 16]);
        write_register(writes, channel, PITCH_HIGH, RESTART);
    } else {
        write_pitch(writes, channel, voices->channels[channel].note, RESTART);
    }
}

static void cut(int channel, GByteArray *writes) {
    write_level(writes, channel, 0);
    if (channel != WAVE)
        write_register(writes, channel, PITCH_HIGH, RESTART);
}

static void pan(Voices *voices, int channel, int place, GByteArray *writes) {
    int sides = (place < 0xC ? 0x10 : 0) | (place >= 0x4 ? 0x01 : 0);
    voices->speakers = (uint8_t)((voices->speakers & ~(0x11 << channel)) | sides << channel);
    write_address(writes, SPEAKERS, voices->speakers);
}

static void start_row(Voices *voices, int channel, const ModCell *cell, GByteArray *writes) {
    bool was_bent = voices->channels[channel].is_bent;
    voices->channels[channel].is_bent = false;
    if (cell->effect == VOLUME)
        voices->channels[channel].volume = (uint8_t)MIN(cell->argument / 4, LOUDEST);
    if (cell->effect == EXTENDED && cell->argument >> 4 == PAN)
        pan(voices, channel, cell->argument & 0xF, writes);
    if (cell->period) {
        voices->channels[channel].note = (uint8_t)note_of(cell->period);
        if (cell->instrument)
            voices->channels[channel].instrument = (uint8_t)cell->instrument;
    }
    if (!voices->channels[channel].note)
        return;

    /* Only the wave channel changes its volume without a restart. */
    if (!cell->period && cell->effect == VOLUME && !voices->channels[channel].volume) {
        cut(channel, writes);
    } else if (cell->period || (cell->effect == VOLUME && channel != WAVE)) {
        strike(voices, channel, writes);
        return;
    } else if (cell->effect == VOLUME) {
        write_level(writes, channel, voices->channels[channel].volume);
    }
    if (was_bent)
        write_pitch(writes, channel, voices->channels[channel].note, 0);
}

void voices_play(Voices *voices, int channel, const ModCell *cell, int frame, GByteArray *writes) {
    if (!frame)
        start_row(voices, channel, cell, writes);
    int note = voices->channels[channel].note;
    if (frame && note && cell->effect == ARPEGGIO && cell->argument && channel != NOISE) {
        const int steps[] = {0, cell->argument >> 4, cell->argument & 0xF};
        write_pitch(writes, channel, note + steps[frame % 3], 0);
        voices->channels[channel].is_bent = steps[frame % 3] != 0;
    }
    if (cell->effect == EXTENDED && cell->argument == (CUT << 4 | frame) && frame <= 0xF)
        cut(channel, writes);
}
