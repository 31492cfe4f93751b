/* Sound as a WAV file. Like the emulator, this takes the host to be little-endian. */
#include "run/record.h"

#include <string.h>

enum { CHANNELS = 2, PAIR_SIZE = CHANNELS * sizeof(int16_t), PCM = 1 };

typedef struct {
    char riff[4];
    uint32_t rest_size;
    char wave_and_format[8];
    uint32_t format_size;
    uint16_t encoding, channels;
    uint32_t rate, bytes_a_second;
    uint16_t pair_size, sample_bits;
    char data[4];
    uint32_t data_size;
} WavHead;

cw_buffer wav_record(const Clip *source) {
    WavHead head = {.riff = "RIFF",
                    .wave_and_format = "WAVEfmt ",
                    .format_size = offsetof(WavHead, data) - offsetof(WavHead, encoding),
                    .encoding = PCM,
                    .channels = CHANNELS,
                    .rate = CW_SOUND_RATE,
                    .bytes_a_second = CW_SOUND_RATE * PAIR_SIZE,
                    .pair_size = PAIR_SIZE,
                    .sample_bits = 16,
                    .data = "data"};
    GByteArray *bytes = g_byte_array_set_size(g_byte_array_new(), sizeof head);
    g_autoptr(Pool) memory = pool_new();
    Playback play = clip_play(source, memory);
    cw_emu_set_sound(play.emu, true);
    while (playback_advance(&play, 1)) {
        size_t pairs = 0;
        const int16_t *samples = cw_emu_sound(play.emu, &pairs);
        g_byte_array_append(bytes, (const uint8_t *)samples, (guint)(pairs * PAIR_SIZE));
    }
    head.rest_size = bytes->len - offsetof(WavHead, wave_and_format);
    head.data_size = bytes->len - sizeof head;
    memcpy(bytes->data, &head, sizeof head);
    return buffer_from_array(bytes);
}
