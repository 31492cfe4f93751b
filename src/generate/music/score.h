/* A song before it has a sound: bars with a chord and a tune, in scale degrees.
 * melody.c writes it, and arrange.c turns it into tracker rows. */
#ifndef GENERATE_MUSIC_SCORE_H
#define GENERATE_MUSIC_SCORE_H

#include "generate/music/module.h"
#include "generate/music/mood.h"

enum { SCORE_MOST_BARS = 32, SCORE_MOST_NOTES = 7 };
typedef enum { SECTION_THEME, SECTION_BRIDGE, SECTION_REPRISE } score_section;

typedef struct {
    int chord;
    score_section section;
    bool ends_section;
    const char
        *rhythm; /* A digit a note: its length in rows, in hexadecimal. The rest of the bar is silent. */
    int degrees[SCORE_MOST_NOTES];
} score_bar;

typedef struct {
    const music_mood *mood;
    int tonic; /* A module note. */
    score_bar bars[SCORE_MOST_BARS];
    int bar_count;
} score;

void score_compose(score *song, uint64_t seed, const char *name);
void score_arrange(const score *song, module_song *rows);

#endif
