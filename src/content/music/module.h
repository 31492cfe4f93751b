/* A song as rows of tracker cells, and its form as a ProTracker file. */
#ifndef CONTENT_MUSIC_MODULE_H
#define CONTENT_MUSIC_MODULE_H

#include "cartwright/base.h"

/* A tone effect takes over the first channel, so the tune is on the second. */
enum { CHANNEL_HARMONY, CHANNEL_LEAD, CHANNEL_BASS, CHANNEL_DRUMS, MODULE_CHANNELS };

/* GB Studio's instrument numbers. */
enum {
    PULSE_QUARTER = 1,
    PULSE_HALF = 2,
    PULSE_EIGHTH = 4,
    WAVE_SAW = 13,
    WAVE_SINE = 15,
    NOISE_KICK = 26,
    NOISE_SNARE = 27,
    NOISE_HAT = 28,
};

enum { EFFECT_ARPEGGIO = 0x0, EFFECT_VOLUME = 0xC, EFFECT_SPEED = 0xF };
enum { MODULE_NOTES = 60, MODULE_ROWS = 384 };

typedef struct {
    bool struck;
    uint8_t
        note; /* Semitones above the lowest, which is 65.4 Hz on a pulse channel and half that on the wave. */
    uint8_t instrument, effect, parameter;
} ModuleCell;

typedef struct {
    ModuleCell cells[MODULE_ROWS][MODULE_CHANNELS];
} ModuleSong;

cw_buffer module_write(const ModuleSong *song, const char *title);
/* `cells` has a cell for each channel, row by row, and 64 rows for each pattern. */
cw_buffer module_write_patterns(const ModuleCell *cells, int patterns, const char *title);

#endif
