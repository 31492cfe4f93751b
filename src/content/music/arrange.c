/* Gives a score its sound: the tune with its dynamics, and harmony, bass and drums from the mood's figures.
 * GB Studio's player has no envelopes, so every swell and decay is a volume set on a row. */
#include "content/music/score.h"

#include <glib.h>
#include <string.h>

/* Volumes from 0 to 64, one for each row of a note. The last one lasts. */
typedef struct {
    int count;
    uint8_t volumes[8];
} Envelope;

static const Envelope SUNG = {7, {52, 48, 44, 44, 40, 40, 36}};
static const Envelope PLUCKED = {8, {56, 44, 36, 32, 28, 24, 20, 16}};
static const Envelope BACKING = {4, {24, 16, 16, 12}};
static const Envelope ECHO = {4, {16, 12, 8, 4}};
static const Envelope SOFT_BASS = {1, {64}};
static const Envelope BRIGHT_BASS = {2, {64, 32}};
static const Envelope KICK = {2, {32, 12}};
static const Envelope SNARE = {2, {24, 8}};
static const Envelope HAT = {1, {12}};

enum { ECHO_DELAY = 3, DRUM_NOTE = 24, LOWEST_BASS = 14 };

/* Semitones above the tonic. */
static int pitch_of(const Score *song, int chord, int degree) {
    const MusicMode *mode = song->mood->mode;
    int octave = (degree + 14) / 7 - 2, step = degree - octave * 7;
    bool raised = mode->leading_tone && chord == mode->dominant && step >= 5;
    return octave * 12 + mode->semitones[step] + raised;
}

static ModuleCell volume_cell(int channel, int instrument, int volume) {
    /* The wave channel needs its instrument again with each change. */
    return (ModuleCell){
        .instrument = channel == CHANNEL_BASS ? instrument : 0, .effect = EFFECT_VOLUME, .parameter = volume};
}

/* Notes are played in order, so the next one replaces the silence that follows this one. */
static void play(ModuleSong *rows, int channel, int row, int length, int note, int instrument,
                 const Envelope *shape) {
    for (int i = 0; i <= length && row + i < MODULE_ROWS; i++) {
        int volume = i == length ? 0 : shape->volumes[MIN(i, shape->count - 1)];
        bool changes = i == 0 || i == length || (i < shape->count && volume != shape->volumes[i - 1]);
        rows->cells[row + i][channel] = changes ? volume_cell(channel, instrument, volume) : (ModuleCell){0};
    }
    ModuleCell *first = &rows->cells[row][channel];
    first->struck = true;
    first->note = (uint8_t)note;
    first->instrument = (uint8_t)instrument;
}

static void play_tune(const Score *song, const ScoreBar *bar, int row, ModuleSong *rows) {
    const MusicMood *mood = song->mood;
    for (int i = 0; bar->rhythm[i]; i++) {
        int length = g_ascii_xdigit_value(bar->rhythm[i]);
        int note = song->tonic + pitch_of(song, bar->chord, bar->degrees[i]);
        play(rows, CHANNEL_LEAD, row, length, note, mood->lead_instrument, mood->plucked ? &PLUCKED : &SUNG);
        if (!song->accompaniments[bar->section].harmony && row + ECHO_DELAY < MODULE_ROWS)
            play(rows, CHANNEL_HARMONY, row + ECHO_DELAY, MIN(length, ECHO.count), note,
                 mood->harmony_instrument, &ECHO);
        row += length;
    }
}

static int held_length(const char *figure) {
    return 1 + (int)strspn(figure + 1, "-");
}

/* A note of the chord, whose root is put in the octave that starts at `floor`. */
static int chord_note(const Score *song, int chord, int above_root, int floor) {
    int root = song->tonic + pitch_of(song, chord, chord);
    return song->tonic + pitch_of(song, chord, chord + above_root) - (root - floor) / 12 * 12;
}

static void play_harmony(const Score *song, const ScoreBar *bar, int row, ModuleSong *rows) {
    const char *figure = song->accompaniments[bar->section].harmony;
    int instrument = song->mood->harmony_instrument, floor = song->tonic - 14;
    for (int i = 0; figure && figure[i]; i++) {
        int length = held_length(&figure[i]);
        if (g_ascii_isdigit(figure[i]))
            play(rows, CHANNEL_HARMONY, row + i, length, chord_note(song, bar->chord, figure[i] - '1', floor),
                 instrument, &BACKING);
        if (figure[i] != '*')
            continue;
        /* A cell has one effect, so the chord sounds its root for a row, at a set volume, and then spreads.
         */
        int root = chord_note(song, bar->chord, 0, floor + 7);
        int spread = (chord_note(song, bar->chord, 2, floor + 7) - root) << 4 |
                     (chord_note(song, bar->chord, 4, floor + 7) - root);
        play(rows, CHANNEL_HARMONY, row + i, length, root, instrument, &ECHO);
        for (int held = 1; held < length; held++)
            rows->cells[row + i + held][CHANNEL_HARMONY] =
                (ModuleCell){true, root, instrument, EFFECT_ARPEGGIO, spread};
    }
}

static void play_bass(const Score *song, const ScoreBar *bar, int next_chord, int row, ModuleSong *rows) {
    const char *figure = song->accompaniments[bar->section].bass;
    int instrument = song->mood->bass_instrument;
    for (int i = 0; figure[i]; i++) {
        if (figure[i] != '>' && !g_ascii_isdigit(figure[i]))
            continue;
        int above_root = figure[i] - '1';
        /* By the distance to the next root: the note of this chord that leads there best. */
        static const int APPROACHES[7] = {4, 2, 4, 2, 7, 4, 0};
        if (figure[i] == '>')
            above_root = APPROACHES[(next_chord - bar->chord + 7) % 7];
        play(rows, CHANNEL_BASS, row + i, held_length(&figure[i]),
             chord_note(song, bar->chord, above_root, LOWEST_BASS), instrument,
             instrument == WAVE_SINE ? &SOFT_BASS : &BRIGHT_BASS);
    }
}

static void play_drums(const Score *song, const ScoreBar *bar, int row, ModuleSong *rows) {
    const Accompaniment *figures = &song->accompaniments[bar->section];
    const char *figure = bar->ends_section ? figures->fill : figures->drums;
    for (int i = 0; figure[i]; i++) {
        if (figure[i] == '.')
            continue;
        const Envelope *shape = figure[i] == 'k' ? &KICK : figure[i] == 's' ? &SNARE : &HAT;
        int instrument = figure[i] == 'k' ? NOISE_KICK : figure[i] == 's' ? NOISE_SNARE : NOISE_HAT;
        play(rows, CHANNEL_DRUMS, row + i, shape->count, DRUM_NOTE, instrument, shape);
    }
}

void score_arrange(const Score *song, ModuleSong *rows) {
    *rows = (ModuleSong){0};
    /* Whatever still sounds at the end of the loop stops at its start. */
    for (int channel = CHANNEL_HARMONY; channel <= CHANNEL_BASS; channel++)
        rows->cells[0][channel] = volume_cell(channel, song->mood->bass_instrument, 0);
    for (int i = 0; i < song->bar_count; i++) {
        const ScoreBar *bar = &song->bars[i];
        int row = i * song->mood->rows_a_bar;
        play_tune(song, bar, row, rows);
        play_harmony(song, bar, row, rows);
        play_bass(song, bar, song->bars[(i + 1) % song->bar_count].chord, row, rows);
        play_drums(song, bar, row, rows);
    }
    /* The drums give up their first cell to the tempo, so they fall silent in their last. */
    rows->cells[0][CHANNEL_DRUMS] = (ModuleCell){.effect = EFFECT_SPEED, .parameter = song->mood->speed};
    rows->cells[1][CHANNEL_DRUMS] = rows->cells[MODULE_ROWS - 1][CHANNEL_DRUMS] =
        volume_cell(CHANNEL_DRUMS, 0, 0);
}
