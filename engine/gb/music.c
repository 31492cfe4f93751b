/* The music player. The compiler has already turned notes and effects into register writes and
 * waits (format.h), so there is nothing to do between two of them. */
#include "cartridge.h"
#include "sound.h"

enum { LAST_TONE_REGISTER = 0x14, FIRST_NOISE_REGISTER = 0x20, LAST_NOISE_REGISTER = 0x23 };

Music music;

void music_stop(void) {
    music_wait = 0;
    if (!music.tone_is_playing) {
        NR12 = ENVELOPE_SILENT;
        NR14 = CHANNEL_RESTART;
    }
    NR22 = ENVELOPE_SILENT;
    NR24 = CHANNEL_RESTART;
    NR32 = 0;
    if (!music.noise_frames) {
        NR42 = ENVELOPE_SILENT;
        NR44 = CHANNEL_RESTART;
    }
    NR51 = ALL_SPEAKERS;
}

static bool start_next_phrase(void) {
    rom_select(music.order.bank);
    const WorldSongEnd *end = (const WorldSongEnd *)music.order.offset;
    if (!end->zero) {
        if (!music.repeats && !end->always_repeats)
            return false;
        music.order.offset -= end->back;
    }
    const WorldFar *phrase = (const WorldFar *)music.order.offset;
    music.order.offset += sizeof(WorldFar);
    music.phrase.offset = phrase->offset;
    music.phrase.bank = phrase->bank;
    return true;
}

static bool is_borrowed(uint8_t address) {
    if (address <= LAST_TONE_REGISTER)
        return music.tone_is_playing;
    return music.noise_frames && address >= FIRST_NOISE_REGISTER && address <= LAST_NOISE_REGISTER;
}

/* Makes the writes up to the next wait or the end of the phrase, and gives that command. */
static uint8_t play_writes(void) {
    rom_select(music.phrase.bank);
    const uint8_t *next = (const uint8_t *)music.phrase.offset;
    uint8_t command = *next++;
    for (; (int8_t)command > 0; command = *next++) {
        if (!(music.tone_is_playing | music.noise_frames) || !is_borrowed(command))
            IO_REGISTERS[command] = *next;
        next++;
    }
    music.phrase.offset = (uint16_t)next;
    return command;
}

void music_step(void) {
    uint8_t frames = music.phrase.bank ? play_writes() : 0;
    if (!frames) {
        if (!start_next_phrase()) {
            music_stop();
            return;
        }
        frames = play_writes();
    }
    frames -= WORLD_SONG_WAIT;
    music_wait = frames;
    if (music.noise_frames)
        music.noise_frames = music.noise_frames > frames ? music.noise_frames - frames : 0;
}
