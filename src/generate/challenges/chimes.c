/* Chime puzzles: four chimes play a tune, and the player plays it back. One variable counts the right notes.
 * A chime lights up as it sounds, so the puzzle needs no hearing. */
#include "generate/challenges/floor.h"

enum { CHIMES = 4, SQUARE = 3, SHORTEST_TUNE = 4, LONGEST_TUNE = 7 };

/* The chimes stand at the corners of a square, round the tablet that plays the tune. */
static const struct {
    const char *name;
    int x, y, hertz;
} CORNERS[CHIMES] = {{"top left", 0, 0, 523},
                     {"top right", 2, 0, 659},
                     {"bottom left", 0, 2, 784},
                     {"bottom right", 2, 2, 1047}};

typedef struct {
    Floor floor;
    int tune[LONGEST_TUNE], length;
    GbsActor *chimes[CHIMES], *tablet;
    GbsScript *playing; /* to be copied */
} Carillon;

static int cell_of(const Floor *floor, int x, int y) {
    return ((floor->height - SQUARE) / 2 + y) * floor->width + (floor->width - SQUARE) / 2 + x;
}

/* Every chime is heard, and none twice running. */
static void compose(Carillon *puzzle) {
    Rng *random = &puzzle->floor.random;
    puzzle->length = MIN(SHORTEST_TUNE + puzzle->floor.progress, LONGEST_TUNE);
    for (int i = 0; i < CHIMES; i++)
        puzzle->tune[i] = i;
    rng_shuffle(random, puzzle->tune, CHIMES, sizeof *puzzle->tune);
    for (int i = CHIMES; i < puzzle->length; i++)
        puzzle->tune[i] = (puzzle->tune[i - 1] + rng_between(random, 1, CHIMES - 1)) % CHIMES;
}

static const char *describe_tune(const Carillon *puzzle) {
    g_autoptr(GString) text = g_string_new("Ring the chimes:");
    for (int i = 0; i < puzzle->length; i++)
        g_string_append_printf(text, " %s%c", CORNERS[puzzle->tune[i]].name,
                               i == puzzle->length - 1 ? '.' : ',');
    return pool_strdup(puzzle->floor.writer->memory, text->str);
}

static void ring(const Carillon *puzzle, GbsScript *script, int chime, double seconds) {
    gbs_set_frame(script, puzzle->chimes[chime]->id, 1);
    gbs_tone(script, CORNERS[chime].hertz, seconds);
    gbs_set_frame(script, puzzle->chimes[chime]->id, 0);
}

static void write_tune(const Carillon *puzzle) {
    GbsScript *script = gbs_group(puzzle->playing, "Play the tune");
    gbs_change(script, GBS_SET_FALSE, puzzle->floor.writer->variables->puzzle_state);
    kit_look_at(script, puzzle->tablet);
    for (int i = 0; i < puzzle->length; i++) {
        gbs_wait(script, 0.2);
        ring(puzzle, script, puzzle->tune[i], 0.45);
    }
    kit_look_back(script, puzzle->tablet->scene);
}

static void write_tablet(const Carillon *puzzle) {
    const ScriptWriter *writer = puzzle->floor.writer;
    gbs_append_copy(puzzle->tablet->script, puzzle->playing);
    GbsScript *hint = gbs_then(gbs_if_false(puzzle->tablet->script, puzzle->floor.solved));
    kit_say(writer, hint, "chimes_hint", (StoryFacts){0});
    kit_say_words(writer, hint, NULL, describe_tune(puzzle));
}

static void write_chime(const Carillon *puzzle, int chime, FloorPuzzle *made) {
    const ScriptWriter *writer = puzzle->floor.writer;
    ring(puzzle, puzzle->chimes[chime]->script, chime, 0.25);
    GbsScript *script = gbs_then(gbs_if_false(puzzle->chimes[chime]->script, puzzle->floor.solved));
    for (int i = 0; i < puzzle->length; i++) {
        if (puzzle->tune[i] != chime)
            continue;
        GbsEvent *due = gbs_label(gbs_if_value(script, writer->variables->puzzle_state, "==", i),
                                  gbs_keep(writer->project, "If note %d is due", i + 1));
        gbs_set(gbs_then(due), writer->variables->puzzle_state, (i + 1) % puzzle->length);
        if (i == puzzle->length - 1)
            made->solved[0] = gbs_group(gbs_then(due), "Solved");
        script = gbs_else(due);
    }
    kit_sound(script, SOUND_WRONG);
    kit_say(writer, script, "chimes_wrong", (StoryFacts){0});
    gbs_append_copy(script, puzzle->playing);
}

static FloorPuzzle add_pieces(Floor *floor) {
    Carillon puzzle = {.floor = *floor, .playing = gbs_script_new(floor->writer->project)};
    compose(&puzzle);
    for (int i = 0; i < CHIMES; i++)
        puzzle.chimes[i] = floor_add_piece(floor, "chime", i, cell_of(floor, CORNERS[i].x, CORNERS[i].y));
    puzzle.tablet = floor_add_piece(floor, "tablet", 0, cell_of(floor, 1, 1));
    puzzle.tablet->name = "Tablet with the tune";
    write_tune(&puzzle);
    write_tablet(&puzzle);
    FloorPuzzle made = {
        .solution = describe_tune(&puzzle), .rules = "chimes_rules", .herald = puzzle.playing};
    for (int i = 0; i < CHIMES; i++)
        write_chime(&puzzle, i, &made);
    return made;
}

const char *chimes_write(const ScriptWriter *writer, int challenge) {
    return floor_write(writer, challenge, add_pieces);
}
