/* The sound registers, for sound.c and synth.c. Each channel has five in a row. */
#ifndef EMU_SOUND_H
#define EMU_SOUND_H

#include "emu/machine.h"

enum { NRX_SWEEP, NRX_LENGTH, NRX_ENVELOPE, NRX_PERIOD, NRX_CONTROL, NRX_COUNT };
enum { SOUND_POWER = 0x80, PERIOD_LIMIT = 2048 };

static inline int sound_port(int channel, int field) {
    return IO_NR10 + channel * NRX_COUNT + field;
}

static inline bool sound_channel_is_on(const EmuState *state, int channel) {
    return state->io[IO_NR52] >> channel & 1;
}

static inline int sound_period(const EmuState *state, int channel) {
    return (state->io[sound_port(channel, NRX_CONTROL)] & 7) << 8 |
           state->io[sound_port(channel, NRX_PERIOD)];
}

#endif
