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

static bool is_register(uint8_t command) {
    return (uint8_t)(command - WORLD_SONG_FIRST_REGISTER) < WORLD_SONG_AGAIN - WORLD_SONG_FIRST_REGISTER;
}

/* Both this and sound_write_run give the end of the run. */
static const uint8_t *write_around_effect(const uint8_t *run) {
    for (; is_register(*run); run += 2)
        if (!is_borrowed(*run))
            IO_REGISTERS[*run] = run[1];
    return run;
}

static const uint8_t *write_run(const uint8_t *run) {
    return music.tone_is_playing | music.noise_frames ? write_around_effect(run) : sound_write_run(run);
}

/* Makes the writes up to the next wait or the end of the phrase, and gives that command. */
static uint8_t play_writes(void) {
    static const uint8_t *next;
    uint8_t command;
    rom_select(music.phrase.bank);
    for (next = (const uint8_t *)music.phrase.offset; (int8_t)(command = *next) > 0;) {
        if (command >= WORLD_SONG_AGAIN) {
            write_run(next - (uint16_t)((uint16_t)(command - WORLD_SONG_AGAIN) << 8 | next[1]));
            next += 2;
        } else if (command == WORLD_SONG_BREAK) {
            next++;
        } else {
            next = write_run(next);
        }
    }
    music.phrase.offset = (uint16_t)(next + 1);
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
