/* Both formats have 64 rows to a pattern and the same four channels, so notes keep their places. A .mod has
 * fixed instruments and no envelopes: each instrument becomes the nearest, and its envelope is played out as
 * volume effects. A cell has room for one effect, so speeds and jumps go wherever a channel has none. */
#include "import/uge.h"

#include "content/music/module.h"
#include "gbs/model/mod.h"

#include <glib.h>
#include <math.h>

enum { NEWEST_VERSION = 6, TEXT_BYTES = 256, INSTRUMENTS = 15, WAVES = 16, WAVE_SAMPLES = 32, NOTES = 72 };
enum { KIND_PULSE, KIND_WAVE, KIND_NOISE, KINDS };
enum { JUMP = 0xB, VOLUME = 0xC, BREAK = 0xD, CUT = 0xE, SPEED = 0xF, MOD_CUT = 0xC0 };
enum { LOUDEST = 15, FRAMES_A_SECOND = 60, MOST_STORED = 1024 };

typedef struct {
    const uint8_t *bytes;
    size_t size, at;
} Input;

typedef struct {
    int length;       /* in frames, or 0 for no end */
    int volume, step; /* `step` is how many 64ths of a second a change takes; below 0 it fades */
    int duty, wave;
    bool short_noise;
} Instrument;

typedef struct {
    uint32_t note, instrument, effect, argument;
} Cell;

typedef struct {
    uint32_t id;
    Cell cells[MOD_ROWS];
} Pattern;

typedef struct {
    uint32_t version;
    Instrument instruments[KINDS][INSTRUMENTS];
    uint8_t waves[WAVES][WAVE_SAMPLES];
    int speed;
    double tick_frames;
    Pattern *patterns;
    uint32_t pattern_count, order_count;
    const Pattern *orders[MOD_CHANNELS][UGE_MOST_PATTERNS];
} Tune;

/* ---- Reading ---- */

/* Little endian. Past the end it gives 0, and `at` shows it. */
static uint32_t take(Input *input, size_t count) {
    uint32_t value = 0;
    for (size_t i = 0; i < MIN(count, 4) && input->at + i < input->size; i++)
        value |= (uint32_t)input->bytes[input->at + i] << 8 * i;
    input->at += count;
    return value;
}

static void read_instrument(Input *input, Tune *tune, int counts[KINDS]) {
    static const int WAVE_LEVELS[] = {0, LOUDEST, 8, 4};
    uint32_t kind = take(input, 4);
    take(input, TEXT_BYTES);
    uint32_t length = take(input, 4), ends = take(input, 1), volume = take(input, 1);
    uint32_t fades = take(input, 4), step = take(input, 1);
    take(input, 12); /* the sweep of pitch */
    uint32_t duty = take(input, 1), level = take(input, 4), wave = take(input, 4);
    take(input, tune->version < 6 ? 4 : 0);
    bool short_noise = take(input, 4) != 0;
    take(input, tune->version >= 6 ? 1 + MOD_ROWS * 17 : tune->version >= 4 ? 10 : 4); /* its own sequence */
    if (kind >= KINDS || counts[kind] == INSTRUMENTS)
        return;
    uint32_t longest = kind == KIND_WAVE ? 256 : 64;
    tune->instruments[kind][counts[kind]++] =
        (Instrument){ends ? (int)(longest - length % longest) * FRAMES_A_SECOND / 256 + 1 : 0,
                     kind == KIND_WAVE ? WAVE_LEVELS[level % 4] : (int)MIN(volume, LOUDEST),
                     kind == KIND_WAVE ? 0 : (int)(step % 8) * (fades ? -1 : 1),
                     (int)(duty % 4),
                     (int)(wave % WAVES),
                     short_noise};
}

static void read_pattern(Input *input, const Tune *tune, uint32_t index) {
    Pattern *pattern = &tune->patterns[index];
    pattern->id = tune->version >= 5 ? take(input, 4) : index;
    for (Cell *cell = pattern->cells; cell < pattern->cells + MOD_ROWS; cell++) {
        cell->note = take(input, 4);
        cell->instrument = take(input, 4);
        take(input, tune->version >= 6 ? 4 : 0);
        cell->effect = take(input, 4);
        cell->argument = take(input, 1);
    }
}

/* Each channel's list has one entry too many. */
static bool read_orders(Input *input, Tune *tune) {
    for (int channel = 0; channel < MOD_CHANNELS; channel++) {
        uint32_t count = take(input, 4);
        if (count < 2 || count > MOST_STORED || (channel > 0 && count - 1 != tune->order_count))
            return false;
        tune->order_count = count - 1;
        for (uint32_t order = 0; order < count; order++) {
            uint32_t id = take(input, 4);
            for (uint32_t i = 0; i < tune->pattern_count && order < UGE_MOST_PATTERNS; i++)
                if (tune->patterns[i].id == id)
                    tune->orders[channel][order] = &tune->patterns[i];
        }
    }
    return true;
}

static const char *read_tune(Input *input, Tune *tune) {
    tune->version = take(input, 4);
    if (tune->version < 3 || tune->version > NEWEST_VERSION)
        return "is not a hUGETracker song of a version from 3 to 6";
    take(input, (size_t)3 * TEXT_BYTES);
    int counts[KINDS] = {0};
    for (int i = 0; i < KINDS * INSTRUMENTS; i++)
        read_instrument(input, tune, counts);
    for (int i = 0; i < WAVES * WAVE_SAMPLES; i++)
        tune->waves[i / WAVE_SAMPLES][i % WAVE_SAMPLES] = take(input, 1) & 0xF;
    tune->speed = (int)(take(input, 4) & 0xFF);
    bool has_timer = tune->version >= 6 && take(input, 1);
    uint32_t divider = tune->version >= 6 ? take(input, 4) & 0xFF : 0;
    tune->tick_frames = has_timer ? FRAMES_A_SECOND * (256 - divider) / 4096.0 : 1;
    tune->pattern_count = take(input, 4);
    if (tune->pattern_count > MOST_STORED)
        return "is damaged";
    tune->patterns = g_new0(Pattern, tune->pattern_count);
    for (uint32_t i = 0; i < tune->pattern_count; i++)
        read_pattern(input, tune, i);
    return read_orders(input, tune) && input->at <= input->size ? NULL : "is damaged or cut short";
}

/* ---- Playing ---- */

typedef struct {
    Instrument sound; /* with the volume at which its note began */
    int age;          /* in frames; -1 when silent */
    int written;      /* the volume that the module has; -1 when not known */
} Voice;

static int kind_of(int channel) {
    return channel < CHANNEL_BASS ? KIND_PULSE : channel == CHANNEL_BASS ? KIND_WAVE : KIND_NOISE;
}

/* A square keeps to its extremes, and a saw has one cliff. */
static uint8_t nearest_wave(const uint8_t *samples) {
    enum { WAVE_SQUARE = 14, CLIFF = 7 };
    int cliffs = 0, flats = 0;
    for (int i = 0; i < WAVE_SAMPLES; i++) {
        int step = ABS(samples[i] - samples[(i + 1) % WAVE_SAMPLES]);
        cliffs += step >= CLIFF;
        flats += step == 0;
    }
    return cliffs == 0 ? WAVE_SINE : cliffs > 1 && flats > WAVE_SAMPLES / 2 ? WAVE_SQUARE : WAVE_SAW;
}

static ModuleCell strike(const Tune *tune, int channel, const Instrument *sound, int note) {
    enum { OCTAVE = 12, PULSE_THREE_QUARTERS = 3, FIRST_SHORT_NOISE = 16, FIRST_HISS = 24, NOISE_NOTE = 24 };
    static const uint8_t DUTIES[] = {PULSE_EIGHTH, PULSE_QUARTER, PULSE_HALF, PULSE_THREE_QUARTERS};
    if (kind_of(channel) != KIND_NOISE)
        return (ModuleCell){true, (uint8_t)(note < MODULE_NOTES ? note : note - OCTAVE),
                            .instrument = channel == CHANNEL_BASS ? nearest_wave(tune->waves[sound->wave])
                                                                  : DUTIES[sound->duty]};
    int octaves_down = MAX(63 - note, 0) / 4; /* noise has four notes to an octave */
    return (ModuleCell){true, NOISE_NOTE,
                        .instrument =
                            (uint8_t)(sound->short_noise ? FIRST_SHORT_NOISE + CLAMP(7 - octaves_down, 0, 7)
                                                         : FIRST_HISS + CLAMP(9 - octaves_down, 0, 7))};
}

static int volume_at(const Voice *voice, int age) {
    const Instrument *sound = &voice->sound;
    if (voice->age < 0 || (sound->length && age >= sound->length))
        return 0;
    return CLAMP(sound->volume + (sound->step ? age * 64 / FRAMES_A_SECOND / sound->step : 0), 0, LOUDEST);
}

static void start_cell(const Tune *tune, int channel, const Cell *cell, Voice *voice) {
    if (cell->note < NOTES && cell->instrument >= 1 && cell->instrument <= INSTRUMENTS)
        voice->sound = tune->instruments[kind_of(channel)][cell->instrument - 1], voice->age = 0;
    if (cell->effect == VOLUME && voice->age >= 0) {
        int envelope = (int)cell->argument >> 4;
        voice->sound.volume = (int)cell->argument & 0xF;
        if (envelope && channel != CHANNEL_BASS)
            voice->sound.step = envelope < 8 ? -envelope : envelope - 8;
        voice->age = 0;
    }
    if (cell->effect == CUT && cell->argument == 0)
        voice->age = -1;
}

static ModuleCell play_cell(const Tune *tune, int channel, const Cell *cell, Voice *voice, int frames) {
    enum { AUDIBLE_CHANGE = 3 };
    start_cell(tune, channel, cell, voice);
    int volume = volume_at(voice, voice->age + frames / 3), sounding = 0;
    while (sounding < frames && volume_at(voice, voice->age + sounding) > 0 &&
           !(cell->effect == CUT && sounding >= (int)cell->argument * tune->tick_frames))
        sounding++;
    volume = sounding < frames ? volume_at(voice, voice->age) : volume;
    ModuleCell made = cell->note < NOTES && volume > 0 ? strike(tune, channel, &voice->sound, (int)cell->note)
                                                       : (ModuleCell){0};
    bool changes = made.struck || volume == 0
                       ? volume != voice->written
                       : voice->written >= 0 && ABS(volume - voice->written) >= AUDIBLE_CHANGE;
    if (changes) {
        made.effect = EFFECT_VOLUME, made.parameter = (uint8_t)(4 * volume);
        voice->written = volume;
    } else if (volume > 0 && sounding < frames) {
        made.effect = CUT, made.parameter = (uint8_t)(MOD_CUT | MIN(sounding, 0xF));
    } else if (cell->effect == EFFECT_ARPEGGIO && volume > 0 && channel != CHANNEL_DRUMS) {
        made.parameter = (uint8_t)cell->argument;
    }
    voice->age = voice->age < 0 || cell->effect == CUT ? -1 : voice->age + frames;
    return made;
}

/* If every channel has an effect, the drums give way. */
static void put_effect(ModuleCell row[MOD_CHANNELS], Voice *voices, int effect, int argument) {
    int best = CHANNEL_DRUMS;
    while (row[best].effect == JUMP || row[best].effect == SPEED)
        best--;
    for (int channel = 0; channel < MOD_CHANNELS; channel++)
        best = row[channel].effect == 0 && row[channel].parameter == 0 ? channel : best;
    if (row[best].effect == EFFECT_VOLUME)
        voices[best].written = -1;
    row[best].effect = (uint8_t)effect, row[best].parameter = (uint8_t)argument;
}

/* A speed of 5 is 6 frames, since GB Studio turns fiftieths of a second into sixtieths. */
static int nearest_speed(double frames) {
    int best = 1;
    for (int speed = 2; speed <= 0x1F; speed++) {
        int own = speed * 6 / 5, bests = best * 6 / 5;
        best = fabs(own - frames) <= fabs(bests - frames) ? speed : best;
    }
    return best;
}

typedef struct {
    Voice voices[MOD_CHANNELS];
    int speed, written_speed;
} Player;

/* Returns whether the pattern goes on. */
static bool play_row(const Tune *tune, Player *player, int order, int row, ModuleCell made[MOD_CHANNELS]) {
    static const Cell REST = {.note = NOTES};
    const Cell *cells[MOD_CHANNELS], *leap = NULL;
    for (int channel = 0; channel < MOD_CHANNELS; channel++) {
        const Cell *cell = cells[channel] =
            tune->orders[channel][order] ? &tune->orders[channel][order]->cells[row] : &REST;
        player->speed = cell->effect == SPEED && cell->argument ? (int)cell->argument : player->speed;
        leap = cell->effect == JUMP || (cell->effect == BREAK && !leap) ? cell : leap;
    }
    int speed = nearest_speed(player->speed * tune->tick_frames);
    for (int channel = 0; channel < MOD_CHANNELS; channel++)
        made[channel] = play_cell(tune, channel, cells[channel], &player->voices[channel], speed * 6 / 5);
    if (speed != player->written_speed)
        put_effect(made, player->voices, SPEED, player->written_speed = speed);
    int target = leap ? MAX((int)leap->argument - 1, 0) : 0; /* both count from 1 */
    if (leap && leap->effect == JUMP && leap->argument > 0)
        put_effect(made, player->voices, JUMP,
                   target < (int)MIN(tune->order_count, UGE_MOST_PATTERNS) ? target : 0);
    else if (leap && leap->effect == BREAK)
        put_effect(made, player->voices, BREAK, target % MOD_ROWS / 10 * 16 + target % MOD_ROWS % 10);
    else if (leap)
        put_effect(made, player->voices, BREAK, 0);
    return !leap;
}

UgeConversion uge_convert(const uint8_t *bytes, size_t size) {
    g_autofree Tune *tune = g_new0(Tune, 1);
    UgeConversion result = {.problem = read_tune(&(Input){bytes, size, 0}, tune)};
    g_autofree Pattern *patterns G_GNUC_UNUSED = tune->patterns;
    if (result.problem)
        return result;
    int orders = (int)MIN(tune->order_count, UGE_MOST_PATTERNS);
    g_autofree ModuleCell *cells = g_new0(ModuleCell, (size_t)orders * MOD_ROWS * MOD_CHANNELS);
    Player player = {.speed = tune->speed};
    for (int channel = 0; channel < MOD_CHANNELS; channel++)
        player.voices[channel].age = -1;
    for (int order = 0; order < orders; order++) {
        /* A jump may come here from anywhere. */
        player.written_speed = 0;
        for (int channel = 0; channel < MOD_CHANNELS; channel++)
            player.voices[channel].written = -1;
        for (int row = 0; row < MOD_ROWS; row++)
            if (!play_row(tune, &player, order, row, &cells[(size_t)(order * MOD_ROWS + row) * MOD_CHANNELS]))
                break;
    }
    result.module = module_write_patterns(cells, orders, NULL);
    result.cut_short = tune->order_count > UGE_MOST_PATTERNS;
    return result;
}
