/* The four channels of a .mod as the Game Boy plays them: notes and effects in, register writes out.
 * docs/engine.md lists the instruments and effects. */
#ifndef COMPILE_VOICES_H
#define COMPILE_VOICES_H

#include <glib.h>
#include <stdint.h>

enum { VOICE_COUNT = 4 };

typedef struct {
    int period; /* ProTracker's; 0 is no note */
    int instrument, effect, argument;
} ModCell;

/* All that the next row's writes depend on. It has no padding, so it can be compared as bytes. */
typedef struct {
    struct {
        uint8_t note; /* from 1; 0 before the first */
        uint8_t instrument, volume;
        uint8_t is_bent; /* an arpeggio has left it off its note */
    } channels[VOICE_COUNT];
    uint8_t loaded_wave; /* from 1 */
    uint8_t speakers;
} Voices;

Voices voices_start(void);

/* Appends the writes for one channel in one frame of a row. */
void voices_play(Voices *voices, int channel, const ModCell *cell, int frame, GByteArray *writes);

#endif
