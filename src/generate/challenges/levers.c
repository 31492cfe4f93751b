/* Lever puzzles. One variable has a bit for each lever of the room that the player is in. */
#include "generate/challenges/floor.h"

#include "generate/challenges/levers_maker.h"

/* With the player, a longer row would pass the hardware's ten sprites on a line. */
enum { LONGEST_ROW = 4, GRID_COLUMNS = 3, GRID_ROWS = 2 };

static int cell_of(const Floor *floor, const LeverPuzzle *puzzle, int lever) {
    int column = lever % puzzle->columns;
    if (puzzle->count == puzzle->columns)
        return (floor->height - 1) / 2 * floor->width + (floor->width - puzzle->columns) / 2 + column;
    int spacing = floor->width >= 2 * GRID_COLUMNS - 1 ? 2 : 1;
    return lever / puzzle->columns * 2 * floor->width + column * spacing;
}

static const char *describe_pulls(const Floor *floor, const LeverPuzzle *puzzle) {
    g_autoptr(GString) text = g_string_new("Counting in reading order, pull levers");
    for (int i = 0; i < puzzle->count; i++)
        if (puzzle->solution >> i & 1) {
            int left = __builtin_popcount(puzzle->solution >> (i + 1));
            g_string_append_printf(text, " %d%s", i + 1, left == 0 ? "." : left == 1 ? " and" : ",");
        }
    return pool_strdup(floor->writer->memory, text->str);
}

static void flip(const ScriptWriter *writer, GbsScript *script, const GbsActor *lever, int number) {
    GbsEvent *on = gbs_label(gbs_if_flag(script, writer->variables->puzzle_state, number),
                             gbs_keep(writer->project, "Flip lever %d", number + 1));
    gbs_flags(gbs_then(on), GBS_CLEAR_FLAGS, writer->variables->puzzle_state, 1U << number);
    gbs_set_frame(gbs_then(on), lever->id, 0);
    gbs_flags(gbs_else(on), GBS_ADD_FLAGS, writer->variables->puzzle_state, 1U << number);
    gbs_set_frame(gbs_else(on), lever->id, 1);
}

/* Returns the list that runs once every lever is on. */
static GbsScript *write_pull(const Floor *floor, const LeverPuzzle *puzzle, GbsActor *const *levers,
                             int number) {
    GbsScript *script = gbs_then(gbs_if_false(levers[number]->script, floor->solved));
    unsigned flipped = levers_flipped_by(puzzle, 1U << number);
    for (int i = 0; i < puzzle->count; i++)
        if (flipped >> i & 1)
            flip(floor->writer, script, levers[i], i);
    kit_sound(script, SOUND_CLICK);
    GbsScript *all_on =
        gbs_then(gbs_if_value(script, floor->writer->variables->puzzle_state, "==", (int)puzzle->all));
    gbs_change(all_on, GBS_SET_FALSE, floor->writer->variables->puzzle_state);
    return gbs_group(all_on, "Solved");
}

static void write_start(const Floor *floor, const LeverPuzzle *puzzle, GbsActor *const *levers) {
    GbsEvent *solved = gbs_label(gbs_if_true(floor->scene->script, floor->solved), "Set the levers");
    gbs_flags(gbs_else(solved), GBS_SET_FLAGS, floor->writer->variables->puzzle_state, puzzle->on);
    for (int i = 0; i < puzzle->count; i++) {
        levers[i]->frame = (int)(puzzle->on >> i & 1);
        if (!levers[i]->frame)
            gbs_set_frame(gbs_then(solved), levers[i]->id, 1);
    }
}

static FloorPuzzle add_pieces(Floor *floor) {
    bool grid =
        floor_is_late(floor) && floor->scene->actor_count + GRID_COLUMNS * GRID_ROWS <= GBS_MAX_ACTORS;
    LeverPuzzle puzzle = levers_make(&floor->random, grid ? GRID_COLUMNS : LONGEST_ROW, grid ? GRID_ROWS : 1);
    GbsActor *levers[LEVERS_MOST];
    for (int i = 0; i < puzzle.count; i++)
        levers[i] = floor_add_piece(floor, "lever", i, cell_of(floor, &puzzle, i));
    FloorPuzzle made = {.solution = describe_pulls(floor, &puzzle),
                        .rules = grid ? "grid_switches_rules" : "switches_rules"};
    for (int i = 0; i < puzzle.count; i++)
        made.solved[i] = write_pull(floor, &puzzle, levers, i);
    write_start(floor, &puzzle, levers);
    return made;
}

const char *levers_write(const ScriptWriter *writer, int challenge) {
    return floor_write(writer, challenge, add_pieces);
}
