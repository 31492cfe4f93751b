/* Writes the tune, in sections of eight bars. The theme is two phrases, the first ending on the dominant and
 * the second on the tonic, and opens with the hero's or the villain's motif. The bridge takes a motif through
 * other chords, the interlude rests from it in long notes, and the reprise is the theme again.
 *
 * Every rhythm has an odd number of notes. The even ones carry the weight and belong to the chord; the odd
 * ones are shorter and lead from one to the next. So any contour fits any rhythm of its length, over any
 * chord. */
#include "base/rng.h"
#include "content/music/score.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* Pitches are scale degrees from the tonic. */
enum { MOTIF_NOTES = 5, LOWEST = -3, HIGHEST = 10, FIFTH = 4, OCTAVE = 7 };
enum { SECTION_BARS = 8, CLOSING_BARS = 2 };
enum {
    PULL_OF_THE_TARGET = 200, /* on a note's weight; it falls with the square of the distance */
    COST_OUT_OF_RANGE = 4,    /* for each degree, against 1 for each degree of the leap to the motif */
    SENTENCE_PERCENT = 40,    /* of themes; the others are periods */
    RETROGRADE_PERCENT = 35,  /* of bridges; the others invert the motif */
};

typedef struct {
    const char *motif[6]; /* The same index has the same lilt in both metres. */
    const char *calm[4], *flowing[4];
    const char *half_close[2], *full_close[2];
    const char *forms[4]; /* Shorter bars leave room for a fourth section. */
} RhythmSet;

static const RhythmSet COMMON_TIME = {{"42226", "31426", "22426", "62314", "22624", "31318"},
                                      {"448", "628", "844", "22A"},
                                      {"42424", "22224", "2222224", "3131224"},
                                      {"22A", "C"},
                                      {"C", "E"},
                                      {"TBR", "TRB", "TIR", "TBI"}};
static const RhythmSet TRIPLE_TIME = {{"42222", "31224", "22224", "42312", "22422", "31314"},
                                      {"444", "624", "228", "426"},
                                      {"22224", "42222", "31224", "22422"},
                                      {"226", "8"},
                                      {"8", "A"},
                                      {"TTBR", "TBIR", "TBRI", "TIRB"}};

typedef struct {
    int degrees[MOTIF_NOTES]; /* Above the chord's root. */
    int rhythm;
} Motif;

typedef struct {
    Score *song;
    const RhythmSet *rhythms;
    Rng stream;
    int last; /* The degree of the latest note. */
} Writer;

#define PICK(stream, list) ((list)[rng_below((stream), G_N_ELEMENTS(list))])

static bool in_chord(int degree, int chord) {
    int above = ((degree - chord) % OCTAVE + OCTAVE) % OCTAVE;
    return above == 0 || above == 2 || above == FIFTH;
}

/* A note of the chord, likelier the nearer it is to both `from` and `toward`. */
static int chord_note_near(Rng *stream, int chord, int from, int toward) {
    static const int BY_LEAP[] = {3, 12, 10, 4, 1};
    int weights[HIGHEST - LOWEST + 1] = {0};
    for (int degree = LOWEST; degree <= HIGHEST; degree++) {
        size_t leap = (size_t)abs(degree - from);
        int away = abs(degree - toward);
        if (in_chord(degree, chord) && leap < G_N_ELEMENTS(BY_LEAP))
            weights[degree - LOWEST] = BY_LEAP[leap] * (1 + PULL_OF_THE_TARGET / (1 + away * away));
    }
    return LOWEST + rng_weighted(stream, weights, G_N_ELEMENTS(weights));
}

/* A neighbour, a passing note, or a note of the chord: never a leap to or from a dissonance. */
static int note_between(Rng *stream, int chord, int from, int to) {
    int direction = to > from ? 1 : -1;
    if (from == to)
        return from + (rng_percent(stream, 50) ? 1 : -1);
    if (abs(to - from) == 2)
        return from + direction;
    for (int degree = from + direction; degree != to; degree += direction)
        if (in_chord(degree, chord))
            return degree;
    return from;
}

static void join_notes(Rng *stream, int chord, int *degrees, int count) {
    for (int i = 1; i < count; i += 2)
        degrees[i] = note_between(stream, chord, degrees[i - 1], degrees[i + 1]);
}

/* The villain's dips below the tonic, where the hero's never starts or turns, and has another rhythm. */
static Motif game_motif(uint64_t seed, MotifOwner owner) {
    static const int VILLAINS[][3] = {{0, -3, 0},  {0, -3, 2},  {2, -3, 0}, {-3, 0, 2},  {-3, 2, 0},
                                      {-3, -3, 2}, {-3, 0, -3}, {-3, 2, 2}, {0, -3, -3}, {-3, 0, 4}};
    static const int OUTLINES[][3] = {{0, 2, 4}, {4, 2, 0},  {0, 4, 2}, {2, 4, 7}, {4, 4, 7}, {0, 0, 4},
                                      {2, 0, 4}, {4, 7, 4},  {7, 4, 2}, {2, 2, 0}, {0, 4, 7}, {4, 0, 2},
                                      {2, 4, 0}, {0, 2, -3}, {4, 2, 7}, {2, 4, 4}};
    Rng stream = rng_stream(seed, "music/motif");
    const int *outline = PICK(&stream, OUTLINES);
    Motif made = {{outline[0], 0, outline[1], 0, outline[2]}, 0};
    made.rhythm = (int)rng_below(&stream, G_N_ELEMENTS(COMMON_TIME.motif));
    if (owner == MOTIF_VILLAIN) {
        outline = PICK(&stream, VILLAINS);
        int rhythm = (made.rhythm + rng_between(&stream, 1, 5)) % (int)G_N_ELEMENTS(COMMON_TIME.motif);
        made = (Motif){{outline[0], 0, outline[1], 0, outline[2]}, rhythm};
    }
    join_notes(&stream, 0, made.degrees, MOTIF_NOTES);
    return made;
}

/* Both keep chord notes on chord notes. */
static Motif vary(Motif source, bool backwards) {
    Motif varied = source;
    for (int i = 0; i < MOTIF_NOTES; i++)
        varied.degrees[i] = backwards ? source.degrees[MOTIF_NOTES - 1 - i] : FIFTH - source.degrees[i];
    return varied;
}

static ScoreBar *add_bar(Writer *writer, int chord, const char *rhythm) {
    ScoreBar *bar = &writer->song->bars[writer->song->bar_count++];
    *bar = (ScoreBar){.chord = chord, .rhythm = rhythm};
    return bar;
}

/* The motif on the chord's root, in the octave that starts near the last note and stays in range. */
static void write_motif(Writer *writer, const Motif *idea, int chord) {
    ScoreBar *bar = add_bar(writer, chord, writer->rhythms->motif[idea->rhythm]);
    int best_root = chord, least_cost = G_MAXINT;
    for (int root = chord - OCTAVE; root <= chord + OCTAVE; root += OCTAVE) {
        int cost = abs(root + idea->degrees[0] - writer->last);
        for (int i = 0; i < MOTIF_NOTES; i++)
            cost += COST_OUT_OF_RANGE *
                    abs(root + idea->degrees[i] - CLAMP(root + idea->degrees[i], LOWEST, HIGHEST));
        if (cost < least_cost) {
            least_cost = cost;
            best_root = root;
        }
    }
    for (int i = 0; i < MOTIF_NOTES; i++)
        bar->degrees[i] = best_root + idea->degrees[i];
    writer->last = bar->degrees[MOTIF_NOTES - 1];
}

static ScoreBar *write_line(Writer *writer, int chord, const char *rhythm, int toward) {
    ScoreBar *bar = add_bar(writer, chord, rhythm);
    int count = (int)strlen(rhythm);
    for (int i = 0; i < count; i += 2)
        writer->last = bar->degrees[i] =
            chord_note_near(&writer->stream, chord, CLAMP(writer->last, LOWEST, HIGHEST), toward);
    join_notes(&writer->stream, chord, bar->degrees, count);
    return bar;
}

static const char *answer_rhythm(Writer *writer) {
    return writer->song->mood->busy ? PICK(&writer->stream, writer->rhythms->flowing)
                                    : PICK(&writer->stream, writer->rhythms->calm);
}

static void write_half_close(Writer *writer, int toward) {
    const char *rhythm = PICK(&writer->stream, writer->rhythms->half_close);
    write_line(writer, writer->song->mood->mode->dominant, rhythm, toward);
}

/* The dominant, then the tonic reached by step. */
static void write_full_close(Writer *writer) {
    int dominant = writer->song->mood->mode->dominant;
    int tonic = writer->last > OCTAVE / 2 ? OCTAVE : 0;
    const char *rhythm = PICK(&writer->stream, writer->rhythms->flowing);
    ScoreBar *bar = write_line(writer, dominant, rhythm, tonic);
    int count = (int)strlen(rhythm);
    bool from_below = bar->degrees[count - 3] < tonic && in_chord(tonic - 1, dominant);
    bar->degrees[count - 1] = from_below ? tonic - 1 : tonic + 1;
    join_notes(&writer->stream, dominant, bar->degrees, count);
    writer->last = add_bar(writer, 0, PICK(&writer->stream, writer->rhythms->full_close))->degrees[0] = tonic;
}

static void repeat_bars(Writer *writer, int first, int count) {
    Score *song = writer->song;
    memcpy(&song->bars[song->bar_count], &song->bars[first], (size_t)count * sizeof *song->bars);
    song->bar_count += count;
    const ScoreBar *bar = &song->bars[song->bar_count - 1];
    writer->last = bar->degrees[strlen(bar->rhythm) - 1];
}

static void end_section(Score *song, ScoreSection section) {
    for (int i = song->bar_count - SECTION_BARS; i < song->bar_count; i++) {
        song->bars[i].section = section;
        song->bars[i].ends_section = i == song->bar_count - 1;
    }
}

/* The first phrase states the motif twice: with an answer between, as a period does, or at once, as a
 * sentence does. */
static void write_theme(Writer *writer, const Motif *idea) {
    const char *chords = PICK(&writer->stream, writer->song->mood->mode->themes);
    int restated = rng_percent(&writer->stream, SENTENCE_PERCENT) ? 1 : 2;
    writer->last = idea->degrees[0];
    for (int bar = 0; bar < 3; bar++) {
        if (bar == 0 || bar == restated)
            write_motif(writer, idea, chords[bar] - '0');
        else
            write_line(writer, chords[bar] - '0', answer_rhythm(writer), FIFTH);
    }
    write_half_close(writer, idea->degrees[0]);
    repeat_bars(writer, 0, 2);
    write_full_close(writer);
    end_section(writer->song, SECTION_THEME);
}

/* Upside down or backwards, and in another rhythm. */
static Motif develop(Writer *writer, Motif idea) {
    Motif varied = vary(idea, rng_percent(&writer->stream, RETROGRADE_PERCENT));
    varied.rhythm = (idea.rhythm + rng_between(&writer->stream, 1, 5)) % (int)G_N_ELEMENTS(COMMON_TIME.motif);
    return varied;
}

/* It climbs to the song's high point, and comes down to meet the theme. */
static void write_bridge(Writer *writer, Motif varied) {
    const char *chords = PICK(&writer->stream, writer->song->mood->mode->bridges);
    const char *answer = answer_rhythm(writer);
    for (int bar = 0; bar < 4; bar += 2) {
        write_motif(writer, &varied, chords[bar] - '0');
        write_line(writer, chords[bar + 1] - '0', answer, 5 + bar);
    }
    write_motif(writer, &varied, chords[4] - '0');
    write_line(writer, chords[5] - '0', PICK(&writer->stream, writer->rhythms->flowing), HIGHEST - 1);
    write_line(writer, chords[6] - '0', PICK(&writer->stream, writer->rhythms->flowing), FIFTH);
    write_half_close(writer, writer->song->bars[0].degrees[0]);
    end_section(writer->song, SECTION_BRIDGE);
}

static void write_reprise(Writer *writer, ScoreSection section) {
    repeat_bars(writer, 0, SECTION_BARS - CLOSING_BARS);
    write_full_close(writer);
    end_section(writer->song, section);
}

/* Long notes that rise and fall, over a bridge's chords. */
static void write_interlude(Writer *writer) {
    static const int ARCH[SECTION_BARS - 1] = {2, 4, 5, 4, 7, 5, 3};
    const char *chords = PICK(&writer->stream, writer->song->mood->mode->bridges);
    const char *rhythms[] = {PICK(&writer->stream, writer->rhythms->calm),
                             PICK(&writer->stream, writer->rhythms->full_close)};
    for (int bar = 0; bar < SECTION_BARS - 1; bar++)
        write_line(writer, chords[bar] - '0', rhythms[bar % 2], ARCH[bar]);
    write_half_close(writer, writer->song->bars[0].degrees[0]);
    end_section(writer->song, SECTION_INTERLUDE);
}

/* Each section gets another figure. */
static void deal_figures(Rng *stream, const char *const *figures, const char *dealt[SECTION_KINDS]) {
    int weights[MOOD_FIGURES - MOOD_FULL_FIGURES];
    for (size_t i = 0; i < G_N_ELEMENTS(weights); i++)
        weights[i] = 1;
    for (int section = 0; section < SECTION_REPRISE; section++) {
        int figure = rng_weighted(stream, weights, G_N_ELEMENTS(weights));
        weights[figure] = 0;
        dealt[section] = figures[figure];
    }
    dealt[SECTION_REPRISE] = figures[G_N_ELEMENTS(weights) + rng_below(stream, MOOD_FULL_FIGURES)];
}

static void choose_accompaniments(Score *song, Rng *stream) {
    const char *harmony[SECTION_KINDS], *bass[SECTION_KINDS], *drums[SECTION_KINDS];
    deal_figures(stream, song->mood->harmony, harmony);
    deal_figures(stream, song->mood->bass, bass);
    deal_figures(stream, song->mood->drums, drums);
    for (int i = 0; i < SECTION_KINDS; i++)
        song->accompaniments[i] =
            (Accompaniment){harmony[i], bass[i], drums[i], PICK(stream, song->mood->fills)};
}

void score_compose(Score *song, uint64_t seed, const char *name, uint64_t take) {
    const MusicMood *mood = music_mood_named(name);
    Rng music = rng_stream(seed, "music");
    Writer writer = {song, mood->rows_a_bar == 16 ? &COMMON_TIME : &TRIPLE_TIME, rng_fork(&music, name, take),
                     0};
    *song = (Score){.mood = mood, .tonic = mood->lowest_tonic + rng_between(&writer.stream, 0, 7)};
    do /* A second motif needs a bridge. */
        song->form = PICK(&writer.stream, writer.rhythms->forms);
    while (mood->motifs[0] != mood->motifs[1] && !strchr(song->form, 'B'));
    choose_accompaniments(song, &writer.stream);
    Motif idea = game_motif(seed, mood->motifs[0]), answer = game_motif(seed, mood->motifs[1]);
    write_theme(&writer, &idea);
    for (const char *section = song->form + 1; *section; section++) {
        if (*section == 'B')
            write_bridge(&writer, mood->motifs[0] == mood->motifs[1] ? develop(&writer, idea) : answer);
        else if (*section == 'I')
            write_interlude(&writer);
        else
            write_reprise(&writer, *section == 'T' ? SECTION_THEME : SECTION_REPRISE);
    }
}
