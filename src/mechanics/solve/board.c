#include "mechanics/solve/board.h"

void board_clear(Board *board, int start) {
    *board = (Board){.body_count = 1,
                     .start.cells = {(uint8_t)start},
                     .mouths = {(uint8_t)start},
                     .mouth_count = 1,
                     .barred = -1,
                     .most_actors = BOARD_MOST_BODIES};
    for (int cell = 0; cell < BOARD_CELLS; cell++) {
        board->terrain[cell] = board_is_inside(cell) ? THING_FLOOR : THING_WALL;
        board->is_fixed[cell] = !board_is_inside(cell) || cell == start;
    }
}

static int depth_of(const Thing *thing) {
    return thing->nature[0] != NATURE_SOLID ? 2 : thing->nature[1] != NATURE_SOLID;
}

int board_space_for_pieces(const Board *board) {
    int actors = board->most_actors;
    for (int i = 0; i < board->rules->thing_count; i++)
        actors -= board->rules->things[i].sort == SORT_SHOT;
    return MIN(actors + 1, BOARD_MOST_BODIES) - board->body_count;
}

bool board_add_piece(Board *board, int thing, int cell, GbsDirection heading, bool is_on) {
    const Mechanic *rules = board->rules;
    if (board_space_for_pieces(board) <= 0)
        return false;
    int body = board->body_count++;
    for (; body > 1 && depth_of(board_thing(board, body - 1)) > depth_of(&rules->things[thing]); body--) {
        board->things[body] = board->things[body - 1];
        board->headings[body] = board->headings[body - 1];
        board->start.cells[body] = board->start.cells[body - 1];
    }
    unsigned earlier = board->start.on & ((1U << body) - 1);
    board->things[body] = (uint8_t)thing;
    board->headings[body] = (uint8_t)(rules->things[thing].turns ? heading : GBS_DOWN);
    board->start.cells[body] = (uint8_t)cell;
    board->start.on = (uint8_t)(earlier | (board->start.on - earlier) << 1 | (unsigned)is_on << body);
    return true;
}

void board_remove_piece(Board *board, int body) {
    unsigned earlier = board->start.on & ((1U << body) - 1);
    board->start.on = (uint8_t)(earlier | board->start.on >> (body + 1) << body);
    for (board->body_count--; body < board->body_count; body++) {
        board->things[body] = board->things[body + 1];
        board->headings[body] = board->headings[body + 1];
        board->start.cells[body] = board->start.cells[body + 1];
    }
    board->things[body] = board->headings[body] = board->start.cells[body] = 0;
}

bool board_add_spares(Board *board) {
    for (int thing = 0; thing < board->rules->thing_count; thing++)
        for (int i = 0; i < board->rules->things[thing].spares; i++)
            if (!board_add_piece(board, thing, NOWHERE, GBS_DOWN, false))
                return false;
    return true;
}

bool board_joins_mouths(const Board *board) {
    bool seen[BOARD_CELLS] = {0};
    int queue[BOARD_CELLS] = {board->mouths[0]};
    seen[queue[0]] = true;
    for (int head = 0, count = 1; head < count && board->mouth_count > 1; head++)
        for (GbsDirection way = GBS_DOWN; way <= GBS_UP; way++) {
            int next = queue[head] + board_step(way);
            if (!seen[next] && board_ground(board, next) == NATURE_FLOOR)
                seen[queue[count++] = next] = true;
        }
    for (int i = 0; i < board->mouth_count; i++)
        if (!seen[board->mouths[i]])
            return false;
    return true;
}
