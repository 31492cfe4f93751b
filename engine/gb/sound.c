/* Starting songs and sound effects. */
#include "sound.h"
#include "../world/opcodes.h"

#include <string.h>

enum {
    SOUND_ON = 0x80,
    FULL_VOLUME = 0x77,
    TONE_SPEAKERS = 0x11,
    NOISE_SPEAKERS = 0x88,
    HALF_DUTY = 0x80,
    TONE_ENVELOPE = 0xC0,
    BEEP_ENVELOPE = 0xD1,
    BEEP_FRAMES = 14,
    CRASH_ENVELOPE = 0xF2,
    CRASH_FRAMES = 30
};

void sound_start(void) {
    NR52 = 0;
    NR52 = SOUND_ON;
    NR50 = FULL_VOLUME;
    NR51 = ALL_SPEAKERS;
}

/* A song that is still playing goes on undisturbed. */
void sound_play_song(const WorldFar *song, bool repeats) {
    if (music_wait && !memcmp(song, &music.song, sizeof *song))
        return;
    if (!music_wait)
        music.noise_frames = 0;
    music_stop();
    memcpy(&music.song, song, sizeof *song);
    memcpy(&music.order, song, sizeof *song);
    music.phrase.bank = 0;
    music.repeats = repeats;
    music_wait = 1;
}

static void play_noise(uint8_t envelope, uint8_t pitch, uint8_t frames) {
    music.noise_frames = frames;
    NR51 |= NOISE_SPEAKERS;
    NR42 = envelope;
    NR43 = pitch;
    NR44 = CHANNEL_RESTART;
}

static void play_tone(uint8_t envelope, uint16_t pitch) {
    NR51 |= TONE_SPEAKERS;
    NR11 = HALF_DUTY;
    NR12 = envelope;
    NR13 = (uint8_t)pitch;
    NR14 = (uint8_t)(pitch >> 8) | CHANNEL_RESTART;
}

void sound_play_effect(uint8_t kind, uint16_t pitch) {
    if (music.tone_is_playing)
        play_tone(ENVELOPE_SILENT, 0);
    music.tone_is_playing = kind == WORLD_SOUND_TONE;
    if (kind == WORLD_SOUND_TONE)
        play_tone(TONE_ENVELOPE, pitch);
    else if (kind == WORLD_SOUND_BEEP)
        play_noise(BEEP_ENVELOPE, (uint8_t)pitch, BEEP_FRAMES);
    else if (kind == WORLD_SOUND_CRASH)
        play_noise(CRASH_ENVELOPE, (uint8_t)pitch, CRASH_FRAMES);
}
