#include "content/music/module.h"

#include "base/file.h"
#include "base/rng.h"

#include <string.h>

enum { TITLE_SIZE = 20, SAMPLES = 31, SAMPLE_NAME_SIZE = 22, ORDER_SIZE = 128, PATTERN_ROWS = 64 };

/* The format names a note by its Amiga period. */
static const uint16_t PERIODS[MODULE_NOTES] = {
    1712, 1616, 1524, 1440, 1356, 1280, 1208, 1140, 1076, 1016, 960, 907, 856, 808, 762,
    720,  678,  640,  604,  570,  538,  508,  480,  453,  428,  404, 381, 360, 339, 320,
    302,  285,  269,  254,  240,  226,  214,  202,  190,  180,  170, 160, 151, 143, 135,
    127,  120,  113,  107,  101,  95,   90,   85,   80,   75,   71,  67,  63,  60,  56};

/* The Game Boy ignores samples. These let a tracker play the song at the same pitch. */
static const struct {
    const char *name;
    int length;
    int width; /* Of a pulse, or of one step of noise. */
} SOUNDS[SAMPLES + 1] = {
    [PULSE_QUARTER] = {"25% pulse", 32, 8},  [PULSE_HALF] = {"50% pulse", 32, 16},
    [PULSE_EIGHTH] = {"12.5% pulse", 32, 4}, [WAVE_SAW] = {"saw", 64, 0},
    [WAVE_SINE] = {"soft", 64, 0},           [NOISE_KICK] = {"kick", 512, 8},
    [NOISE_SNARE] = {"snare", 512, 2},       [NOISE_HAT] = {"hat", 512, 1},
};

static int sample_level(int instrument, int at) {
    if (instrument >= NOISE_KICK)
        return rng_mix((uint64_t)(at / SOUNDS[instrument].width) + 1) & 1 ? 40 : -40;
    if (instrument == WAVE_SAW)
        return 63 - 2 * at;
    if (instrument == WAVE_SINE)
        return (at % 32) * (32 - at % 32) / (at < 32 ? 4 : -4);
    return at < SOUNDS[instrument].width ? 60 : -60;
}

static void put_byte(GByteArray *file, int value) {
    g_byte_array_append(file, &(uint8_t){(uint8_t)value}, 1);
}

static void put_word(GByteArray *file, int value) {
    put_byte(file, value >> 8);
    put_byte(file, value);
}

static void put_text(GByteArray *file, const char *text, size_t size) {
    size_t length = text ? strlen(text) : 0;
    for (size_t i = 0; i < size; i++)
        put_byte(file, i < length ? text[i] : 0);
}

static void put_sample_header(GByteArray *file, int instrument) {
    int words = SOUNDS[instrument].length / 2;
    put_text(file, SOUNDS[instrument].name, SAMPLE_NAME_SIZE);
    put_word(file, words);
    put_byte(file, 0);  /* Fine tuning. */
    put_byte(file, 32); /* Volume. */
    put_word(file, 0);  /* The loop is the whole sample. */
    put_word(file, MAX(words, 1));
}

static void put_cell(GByteArray *file, ModuleCell cell) {
    const uint16_t words[] = {
        GUINT16_TO_BE((cell.instrument & 0x10) << 8 | (cell.struck ? PERIODS[cell.note] : 0)),
        GUINT16_TO_BE((cell.instrument & 0x0F) << 12 | cell.effect << 8 | cell.parameter)};
    g_byte_array_append(file, (const uint8_t *)words, sizeof words);
}

cw_buffer module_write_patterns(const ModuleCell *cells, int patterns, const char *title) {
    GByteArray *file = g_byte_array_new();
    put_text(file, title, TITLE_SIZE);
    for (int instrument = 1; instrument <= SAMPLES; instrument++)
        put_sample_header(file, instrument);
    put_byte(file, patterns);
    put_byte(file, 0); /* Where to restart. */
    for (int i = 0; i < ORDER_SIZE; i++)
        put_byte(file, i < patterns ? i : 0);
    put_text(file, "M.K.", 4);
    for (int i = 0; i < patterns * PATTERN_ROWS * MODULE_CHANNELS; i++)
        put_cell(file, cells[i]);
    for (int instrument = 1; instrument <= SAMPLES; instrument++)
        for (int at = 0; at < SOUNDS[instrument].length; at++)
            put_byte(file, sample_level(instrument, at));
    return buffer_from_array(file);
}

cw_buffer module_write(const ModuleSong *song, const char *title) {
    return module_write_patterns((const ModuleCell *)song->cells, MODULE_ROWS / PATTERN_ROWS, title);
}
