/* Music and sound effects. An effect borrows its channel from the song. */
#ifndef CARTWRIGHT_GB_SOUND_H
#define CARTWRIGHT_GB_SOUND_H

#include "frame.h"

typedef struct {
    WorldFar song;
    WorldFar order, phrase; /* what comes next in each */
    bool repeats;
    bool tone_is_playing;
    uint8_t noise_frames; /* for which an effect still has the noise channel */
} Music;

/* music.c, in bank 0. music_step runs in the vertical blank. */
extern Music music;
void music_step(void);
void music_stop(void);

/* frame.s */
const uint8_t *sound_write_run(const uint8_t *run);

/* sound.c, in DRAWING_BANK */
void sound_start(void);
void sound_play_song(const WorldFar *song, bool repeats);
void sound_play_effect(uint8_t kind, uint16_t pitch);

/* An envelope of no volume that leaves the channel's converter on, and so does not click. */
enum { ENVELOPE_SILENT = 0x08, CHANNEL_RESTART = 0x80, ALL_SPEAKERS = 0xFF };

#endif
