/* A board: one screen of terrain and pieces, under a room's rules.
 *
 * A cell is 16 * row + column, which is also what a game's variables hold. Cell 0, a corner, is nowhere. The
 * edge of the board is wall or exit. Body 0 is the hero, and the others are the pieces. */
#ifndef MECHANICS_SOLVE_BOARD_H
#define MECHANICS_SOLVE_BOARD_H

#include "gbs/model/direction.h"
#include "mechanics/language/mechanic.h"

enum {
    BOARD_COLUMNS = 10,
    BOARD_ROWS = 9,
    BOARD_STRIDE = 16,
    BOARD_CELLS = BOARD_ROWS * BOARD_STRIDE,
    BOARD_MOST_BODIES = 7,
    BOARD_MOST_EXITS = 8,
    NOWHERE = 0,
};

typedef union {
    struct {
        uint8_t cells[BOARD_MOST_BODIES];
        uint8_t on; /* a bit for each body */
    };
    uint64_t key;
} BoardState;

typedef struct {
    const Mechanic *rules;
    uint8_t terrain[BOARD_CELLS], heading[BOARD_CELLS]; /* a thing; a GbsDirection, or an exit's mouth */
    uint8_t things[BOARD_MOST_BODIES], headings[BOARD_MOST_BODIES];
    int body_count;
    BoardState start;
    int prize; /* a cell, or NOWHERE */

    /* What the room around it has fixed: */
    bool is_fixed[BOARD_CELLS];
    uint8_t mouths[BOARD_MOST_EXITS]; /* the cell inside each exit */
    int mouth_count;
    int entrance;        /* the mouth at which the hero starts */
    GbsDirection facing; /* and how */
    int barred;          /* the mouth that is shut until the board is solved, or -1 */
    int most_actors;     /* for pieces and shots */
} Board;

static inline int board_next_cell(int cell) {
    return cell + (cell % BOARD_STRIDE == BOARD_COLUMNS - 1 ? BOARD_STRIDE - BOARD_COLUMNS + 1 : 1);
}

#define FOR_EACH_BOARD_CELL(cell) for (int(cell) = 0; (cell) < BOARD_CELLS; (cell) = board_next_cell(cell))

static inline int board_cell(int column, int row) {
    return row * BOARD_STRIDE + column;
}

static inline int board_step(GbsDirection way) {
    static const int STEPS[] = {
        [GBS_DOWN] = BOARD_STRIDE, [GBS_LEFT] = -1, [GBS_RIGHT] = 1, [GBS_UP] = -BOARD_STRIDE};
    return STEPS[way];
}

static inline bool board_is_inside(int cell) {
    return cell > BOARD_STRIDE && cell < BOARD_CELLS - BOARD_STRIDE && cell % BOARD_STRIDE > 0 &&
           cell % BOARD_STRIDE < BOARD_COLUMNS - 1;
}

static inline const Thing *board_thing(const Board *board, int body) {
    return &board->rules->things[board->things[body]];
}

static inline Nature board_ground(const Board *board, int cell) {
    int terrain = board->terrain[cell];
    return terrain >= BUILT_IN_THINGS ? board->rules->things[terrain].nature[0]
           : terrain == THING_FLOOR   ? NATURE_FLOOR
           : terrain == THING_WATER   ? NATURE_GAP
                                      : NATURE_SOLID;
}

/* Whether two bodies start in one row or column. */
static inline bool board_are_in_line(const Board *board, int one, int other) {
    int first = board->start.cells[one], second = board->start.cells[other];
    return one != other &&
           (first % BOARD_STRIDE == second % BOARD_STRIDE || first / BOARD_STRIDE == second / BOARD_STRIDE);
}

/* An empty room with the hero at `start`. The caller then fixes its walls, exits and mouths. */
void board_clear(Board *board, int start);
int board_space_for_pieces(const Board *board);
/* False if there is no room for it. Pieces that lie flat are kept last, so that they are drawn underneath. */
bool board_add_piece(Board *board, int thing, int cell, GbsDirection heading, bool is_on);
void board_remove_piece(Board *board, int body);
bool board_add_spares(Board *board);
/* Whether a walker that ignores the pieces can get from every mouth to every other. */
bool board_joins_mouths(const Board *board);

/* board_text.c: rows of symbols, and then a line for each letter, as a blueprint has them. */
char *board_format(Pool *memory, const Board *board);
/* `board` is the empty room, with its rules. Fails if the text does not fit that room. */
bool board_parse(Board *board, const char *text, cw_error *error);
/* The same, but it adds no spares and needs no prize. */
bool board_parse_cells(Board *board, const char *text, cw_error *error);
/* By GbsDirection, and then by the other keys. */
extern const char *const BOARD_KEY_NAMES[];

#endif
