/* A song before it has a sound: bars with a chord and a tune, in scale degrees.
 * melody.c writes it, and arrange.c turns it into tracker rows. */
#ifndef CONTENT_MUSIC_SCORE_H
#define CONTENT_MUSIC_SCORE_H

#include "content/music/module.h"
#include "content/music/mood.h"

enum { SCORE_MOST_BARS = 32, SCORE_MOST_NOTES = 7 };
typedef enum {
    SECTION_THEME,
    SECTION_BRIDGE,
    SECTION_INTERLUDE,
    SECTION_REPRISE,
    SECTION_KINDS
} ScoreSection;

typedef struct {
    int chord;
    ScoreSection section;
    bool ends_section;
    const char
        *rhythm; /* A digit a note: its length in rows, in hexadecimal. The rest of the bar is silent. */
    int degrees[SCORE_MOST_NOTES];
} ScoreBar;

/* Figures, as in MusicMood. */
typedef struct {
    const char *harmony, *bass, *drums, *fill;
} Accompaniment;

typedef struct {
    const MusicMood *mood;
    const char *form; /* A letter a section: 'T'heme, 'B'ridge, 'I'nterlude or 'R'eprise. */
    Accompaniment accompaniments[SECTION_KINDS];
    int tonic; /* A module note. */
    ScoreBar bars[SCORE_MOST_BARS];
    int bar_count;
} Score;

void score_compose(Score *song, uint64_t seed, const char *name, uint64_t take);
void score_arrange(const Score *song, ModuleSong *rows);

#endif
