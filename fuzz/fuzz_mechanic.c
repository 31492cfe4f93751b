/* The input is a mechanic's file. If it is a good one, a room of it is made, written as text and read again,
 * and written as a script. The input is also read as a board of that mechanic, or of a plain one. */
#include "mechanics/script/board_script.h"
#include "mechanics/solve/make.h"

#include <stdlib.h>

static const char PLAIN[] =
    "piece box solid or floor, turns\nterrain ice floor, turns\nlay 1 box\nlay 1 ice\nhint Push.\n"
    "when hero bumps box then move box forward\nwhen hero enters ice then move hero along";

static Board empty_room(const Mechanic *rules) {
    Board board;
    board_clear(&board, board_cell(4, BOARD_ROWS - 2));
    board.rules = rules;
    return board;
}

static void write_script(Pool *memory, const Board *board) {
    g_autoptr(GbsProject) project = gbs_project_new("Fuzz", 0);
    BoardVariables variables = board_variables_add(project);
    BoardStage stage = {board, &variables, .scene = gbs_add_blank_scene(project, "Room", 20, 18)};
    Picture picture = picture_new(memory, 16, 16, SHADE_BLACK);
    const GbsAsset *sheet = gbs_add_sprite(project, "thing", &picture);
    for (int i = 0; i < MECHANIC_MOST_THINGS; i++)
        stage.sheets[i] = sheet;
    board_script_write(&stage, stage.scene->script);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Pool) memory = pool_new();
    const Mechanic *parsed = mechanic_parse(memory, "fuzz", "fuzz", data, size, NULL);
    const Mechanic *rules = mechanic_combine(
        memory, parsed ? parsed : mechanic_parse(memory, "plain", "plain", PLAIN, sizeof PLAIN - 1, NULL),
        NULL, NULL);
    Solver *solver = solver_new(memory);
    Board board = empty_room(rules), again = board;
    bool is_good = parsed ? board_make(solver, &board, BOARD_EASIEST, 1, &(Rng){size}).verdict == BOARD_GOOD
                          : board_parse(&board, pool_strndup(memory, (const char *)data, size), NULL) &&
                                solver_solve(solver, &board, SOLVER_MOST_STATES).verdict > BOARD_UNSOLVABLE;
    if (!is_good)
        return 0;
    if (!board_parse(&again, board_format(memory, &board), NULL))
        abort();
    write_script(memory, &board);
    return 0;
}
