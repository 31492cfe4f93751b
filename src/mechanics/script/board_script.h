/* A board as plain GBS: actors for its pieces, and one script that plays it.
 *
 * The script is a loop that waits for a button and plays a turn. It moves the hero itself, a whole cell at a
 * time, and runs until the board is solved or left. So it means the same in every version of GB Studio,
 * nothing can be saved in mid-puzzle, and the proof works through a board once, as it does a battle. */
#ifndef MECHANICS_SCRIPT_BOARD_SCRIPT_H
#define MECHANICS_SCRIPT_BOARD_SCRIPT_H

#include "gbs/build/build.h"
#include "mechanics/solve/turn.h"

/* Global variables that all of a game's boards share. Directions are 1 down, 2 left, 3 right and 4 up. */
typedef struct {
    const char *cells[BOARD_MOST_BODIES], *on, *facing; /* the state */
    const char *spot;                                   /* the cell that the hero faces */
    const char *shot, *aim, *range;                     /* of a shot */
    const char *way, *going, *from, *next, *back;       /* of a move */
    const char *x, *y;
} BoardVariables;

BoardVariables board_variables_add(GbsProject *project);

typedef struct {
    const Board *board;
    const BoardVariables *variables;
    GbsScene *scene;
    const GbsAsset *sheets[MECHANIC_MOST_THINGS]; /* of the pieces and shots */
    struct {
        int x, y;
    } arrivals[BOARD_MOST_EXITS]; /* by mouth, in tiles. From anywhere else, the hero is put at the entrance
                                   */
} BoardStage;

/* Lists for the caller to fill. Play goes on after each, but for `solved`, which must leave or reload the
 * scene. */
typedef struct {
    GbsScript *opening, *solved;
    GbsScript *sealed;                  /* the prize is touched before the goals are met */
    GbsScript *hint;                    /* Start is pressed */
    GbsScript *idle_tool;               /* B is pressed on a board without a tool; else NULL */
    GbsScript *exits[BOARD_MOST_EXITS]; /* the hero walks at the exit of that mouth */
    GbsActor *pieces[BOARD_MOST_BODIES];
} BoardScript;

/* Adds the actors, and appends the loop to `script`. */
BoardScript board_script_write(const BoardStage *stage, GbsScript *script);
/* For one of `exits`: walks the hero into it. */
void board_script_step_out(const BoardVariables *variables, GbsScript *script);

static inline int board_frame(const Board *board, int body, bool is_on) {
    GbsDirection heading = board->headings[body];
    return board_thing(board, body)->turns ? (int)(is_on ? gbs_opposite(heading) : heading) : is_on;
}

/* Where a body stands, in tiles. */
static inline int board_tile_x(int cell) {
    return cell % BOARD_STRIDE * 2;
}

static inline int board_tile_y(int cell) {
    return cell / BOARD_STRIDE * 2 + 1;
}

#endif
