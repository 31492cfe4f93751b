#include "content/music/mood.h"

#include "base/rng.h"
#include "content/music/module.h"

#include <glib.h>

static const MusicMode MAJOR = {
    {0, 2, 4, 5, 7, 9, 11}, 4, false, {"030", "053", "051", "023"}, {"3425143", "5230341", "3030513"}};
static const MusicMode MINOR = {
    {0, 2, 3, 5, 7, 8, 10}, 4, true, {"053", "065", "035", "056"}, {"3625353", "5620563", "5656305"}};
static const MusicMode DORIAN = {
    {0, 2, 3, 5, 7, 9, 10}, 6, false, {"030", "023", "010", "032"}, {"2630243", "3232103", "2323412"}};
static const MusicMode MIXOLYDIAN = {
    {0, 2, 4, 5, 7, 9, 10}, 6, false, {"063", "030", "043", "053"}, {"3636513", "5363413", "3050343"}};
static const MusicMode PHRYGIAN = {
    {0, 1, 3, 5, 7, 8, 10}, 1, false, {"010", "032", "053", "062"}, {"3215362", "5631532", "5353032"}};

enum { REGION_MOODS = 7 };

static const MusicMood MOODS[] = {
    {"forest", &MAJOR, 16, 6, 24, PULSE_HALF, PULSE_EIGHTH, WAVE_SINE,
     .harmony = {"1-5-3-5-1-5-3-5-", "1-3-5-8-5-3-5-3-", "1358531.1358535."},
     .bass = {"1----.5-1----.>-", "1------.5----.>-", "1-.1..5-8-.5..>-"},
     .drums = {"k...h...k...h...", "....h.......h...", "k.h.s.h.k.h.s.h."}, .fill = "k...h...k.h.s.s."},
    {"town", &MAJOR, 12, 5, 26, PULSE_QUARTER, PULSE_HALF, WAVE_SINE,
     .harmony = {"....3-..5-..", "....*-..*-..", "..1-3-5-8-5-"},
     .bass = {"1--.........", "1------.5--.", "1--.....>--."},
     .drums = {"....h...h...", "k...h...h...", "k...h.h.h..."}, .fill = "k...h...s.s."},
    {"coast", &MIXOLYDIAN, 12, 7, 24, PULSE_HALF, PULSE_QUARTER, WAVE_SINE,
     .harmony = {"1-5-8-5-3-5-", "8-5-3-1-3-5-", "135853135853"},
     .bass = {"1-----.5---.", "1----------.", "1--.5--.>--."},
     .drums = {"k.......h...", "........h...", "k...h.h.s..."}, .fill = "k...h.h.h.h."},
    {"caves", &MINOR, 16, 8, 21, PULSE_HALF, PULSE_HALF, WAVE_SINE, .plucked = true,
     .harmony = {NULL, "1---5---3---5---", NULL},
     .bass = {"1----------.5--.", "1--------------.", "1----.3-5------."},
     .drums = {"..........h.....", "k.........h..h..", "k.....h...h....."}, .fill = "k.....k.....h.h."},
    {"sewer", &DORIAN, 16, 6, 21, PULSE_EIGHTH, PULSE_QUARTER, WAVE_SAW, .plucked = true,
     .harmony = {"....*-.....*-...", "..5...3...5..8..", "..*-..*-...*-.5."},
     .bass = {"1-.1..5-.8.5-.>-", "1-.3-.5-.3-.1.>-", "1-.1.85-.1.35.>-"},
     .drums = {"k..k..h.s.....h.", "k...s..k..k.s...", "k.hk..h.s..k.hh."}, .fill = "k..k..s.s..s.ss."},
    {"temple", &PHRYGIAN, 16, 8, 23, PULSE_QUARTER, PULSE_HALF, WAVE_SINE,
     .harmony = {"5-------3-------", "1-3-5-8-5-3-1-3-", "8-5-3-5-8-5-3-5-"},
     .bass = {"1--------------.", "1------.5------.", "1------.1--.5--."},
     .drums = {"k...............", "k.......k...h...", "k.....k.k...h..."}, .fill = "k.......k...k.k."},
    {"ruins", &DORIAN, 12, 8, 23, PULSE_QUARTER, PULSE_HALF, WAVE_SINE, .plucked = true,
     .harmony = {"1-5-8-..5-..", NULL, "1-3-5-8-5-3-"},
     .bass = {"1------.5--.", "1----------.", "1----.1-5--."},
     .drums = {"k.....h.h...", "k...........", "k...h.k.h.h."}, .fill = "k...k.k.s.h."},
    {"title", &MAJOR, 16, 6, 24, PULSE_QUARTER, PULSE_HALF, WAVE_SAW,
     .harmony = {"3--.3.3.5---3---", "1-3-5-3-8-5-3-5-", "1358135813581358"},
     .bass = {"1--.1.1.5--.1--.", "1------.5----.>-", "1-.5-.1-8-.5-.>-"},
     .drums = {"k...s.s.k...s...", "k.......s.......", "k.h.s.ssk.h.s.h."}, .fill = "k...s.s.s.sssss."},
    {"battle", &MINOR, 16, 5, 24, PULSE_QUARTER, PULSE_EIGHTH, WAVE_SAW, .busy = true,
     .harmony = {"*-.*-.*-*-.*-.*-", "1358531.1358531.", "8531853185318535"},
     .bass = {"1.1.8.1.1.8.1.>.", "1-.1-.5-1-.1-.>-", "1.8.1.8.5.8.5.>."},
     .drums = {"k.h.s.h.k.k.s.h.", "k..k..s.k..k..s.", "k.hks.h.k.hks.hh"}, .fill = "k.s.k.s.s.sssss."},
    {"lair", &MINOR, 16, 7, 19, PULSE_EIGHTH, PULSE_QUARTER, WAVE_SAW,
     .harmony = {"*-----..*-.*--..", "5-3-1-3-5-3-1-3-", "1.5.8.5.1.5.8.5."},
     .bass = {"1-.1----.1-.1-..", "1------.1----.>-", "1-.1-.1-.1-.5-.."},
     .drums = {"k..k............", "k.......s.......", "k..k....s.....h."}, .fill = "k..k..k.s.s.s.s."},
    {"ending", &MAJOR, 16, 9, 24, PULSE_HALF, PULSE_QUARTER, WAVE_SINE,
     .harmony = {"1-3-5-8-5-3-5-3-", "3-------5-------", "1-5-8-5-3-5-8-5-"},
     .bass = {"1------.5------.", "1----------.>--.", "1----.1-5--.>--."},
     .drums = {"................", "....h.......h...", "k...h...s...h..."}, .fill = "k.......h...h.h."},
};

const MusicMood *music_mood_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(MOODS); i++)
        if (g_ascii_strcasecmp(MOODS[i].name, name) == 0)
            return &MOODS[i];
    Rng stream = rng_stream(0, name);
    return &MOODS[rng_below(&stream, REGION_MOODS)];
}
