/* How each kind of song sounds: its mode, metre, pace and accompaniment. */
#ifndef CONTENT_MUSIC_MOOD_H
#define CONTENT_MUSIC_MOOD_H

#include <stdbool.h>

/* Chords and melody notes are scale degrees counted from 0, the tonic; 7 is the tonic an octave up. */
typedef struct {
    int semitones[7];
    int dominant;           /* The chord that cadences lean on. */
    bool leading_tone;      /* The sixth and seventh are raised over the dominant. */
    const char *themes[4];  /* The first three chords of the main phrase. */
    const char *bridges[3]; /* The first seven chords of the bridge. */
} MusicMode;

typedef enum { MOTIF_HERO, MOTIF_VILLAIN } MotifOwner;
enum { MOOD_FIGURES = 6, MOOD_FULL_FIGURES = 2, MOOD_FILLS = 2 };

/* A figure is one bar, a character a row: '-' holds and '.' rests. In pitched figures '1', '3', '5' and '8'
 * are the chord's root, third, fifth and octave, '>' leads to the next chord's root, and '*' is the whole
 * chord as a fast arpeggio. Drums are 'k'ick, 's'nare and 'h'at. A song chooses from each list, whose
 * last MOOD_FULL_FIGURES are for the reprise. */
typedef struct {
    const char *name;
    const MusicMode *mode;
    int rows_a_bar; /* 16 or 12. */
    int speed; /* A tracker's ticks a row. On a Game Boy, a row lasts 6/5 as many frames, rounded down. */
    int lowest_tonic; /* In semitones above the module's lowest note. */
    int lead_instrument, harmony_instrument, bass_instrument;
    bool plucked;                      /* The lead dies away instead of singing. */
    bool busy;                         /* The lead fills its free bars with more notes. */
    MotifOwner motifs[2];              /* Of the theme, and of the bridge. */
    const char *harmony[MOOD_FIGURES]; /* NULL echoes the lead. */
    const char *bass[MOOD_FIGURES];
    const char *drums[MOOD_FIGURES];
    const char *fills[MOOD_FILLS]; /* The drums' last bar of a section. */
} MusicMood;

const MusicMood *music_mood_named(const char *name);

#endif
