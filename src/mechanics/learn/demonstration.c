#include "mechanics/learn/demonstration.h"

enum {
    COST_OF_A_SLIP = 12,
    COST_OF_A_CELL = 9,
    MOST_COST_OF_CELLS_APART = 4,
    COST_OF_A_STATE = 10,
    COST_OF_AN_END = 30
};

Outcome situation_play(const Situation *situation, const Mechanic *rules, TurnTrace *trace) {
    Board board = situation->board;
    board.rules = rules;
    BoardTurn turn =
        trace ? board_turn_traced(&board, situation->state, situation->facing, situation->key, trace)
              : board_turn(&board, situation->state, situation->facing, situation->key, false);
    return (Outcome){turn.state, turn.end, turn.used};
}

bool situations_are_equal(const Situation *one, const Situation *other) {
    const Board *first = &one->board, *second = &other->board;
    return one->key == other->key && (one->key < KEY_A || one->facing == other->facing) &&
           one->state.key == other->state.key && first->body_count == second->body_count &&
           memcmp(first->things, second->things, (size_t)first->body_count) == 0 &&
           memcmp(first->headings, second->headings, (size_t)first->body_count) == 0 &&
           memcmp(first->terrain, second->terrain, BOARD_CELLS) == 0 &&
           memcmp(first->heading, second->heading, BOARD_CELLS) == 0;
}

static bool look_alike(const Board *board, BoardState one, int body, BoardState other, int twin) {
    return board->things[body] == board->things[twin] && board->headings[body] == board->headings[twin] &&
           one.cells[body] == other.cells[twin] &&
           (one.cells[body] == NOWHERE || (one.on >> body & 1) == (other.on >> twin & 1));
}

/* A near miss costs a little less than a far one, which gives a search a slope to follow. */
static int body_distance(BoardState one, int body, BoardState other, int twin) {
    int from = one.cells[body], to = other.cells[twin];
    if (from == NOWHERE || to == NOWHERE)
        return COST_OF_A_CELL + MOST_COST_OF_CELLS_APART;
    int apart = ABS(from % BOARD_STRIDE - to % BOARD_STRIDE) + ABS(from / BOARD_STRIDE - to / BOARD_STRIDE);
    return (apart ? COST_OF_A_CELL + MIN(apart, MOST_COST_OF_CELLS_APART) : 0) +
           ((one.on >> body & 1) != (other.on >> twin & 1) ? COST_OF_A_STATE : 0);
}

/* Pieces of one kind may stand in for each other. */
int outcome_distance(const Board *board, Outcome one, Outcome other) {
    if (one.end != other.end)
        return COST_OF_A_SLIP + COST_OF_AN_END;
    if (one.end != TURN_GOES_ON || one.state.key == other.state.key)
        return 0;
    unsigned matched = 0, taken = 0;
    int cost = 0;
    for (int is_exact = 1; is_exact >= 0; is_exact--)
        for (int body = 0; body < board->body_count; body++)
            for (int twin = 0; twin < board->body_count && !(matched >> body & 1); twin++) {
                if (taken >> twin & 1 || board->things[body] != board->things[twin] ||
                    board->headings[body] != board->headings[twin] ||
                    (is_exact && !look_alike(board, one.state, body, other.state, twin)))
                    continue;
                matched |= 1U << body;
                taken |= 1U << twin;
                cost += is_exact ? 0 : body_distance(one.state, body, other.state, twin);
            }
    return cost ? COST_OF_A_SLIP + cost : 0;
}

uint32_t things_changed(const Board *board, BoardState one, BoardState other) {
    uint32_t things = 0;
    for (int body = 0; body < board->body_count; body++)
        things |= (uint32_t)!look_alike(board, one, body, other, body) << board->things[body];
    return things;
}

uint32_t demonstration_landmarks(const Demonstration *shown) {
    const Board *board = &shown->situation.board;
    BoardState before = shown->situation.state, after = shown->outcome.state;
    uint32_t landmarks = 0, others = things_changed(board, before, after) & ~(1U << THING_HERO);
    for (int body = 1; body < board->body_count && shown->outcome.end == TURN_GOES_ON; body++) {
        int from = board->terrain[before.cells[body]], to = board->terrain[after.cells[body]];
        if (from != to && others != 1U << board->things[body])
            landmarks |= 1U << from | 1U << to;
    }
    return landmarks & ~(1U << THING_FLOOR | 1U << THING_WALL);
}

bool body_suits_ground(const Board *board, int thing, int cell) {
    int habitat = board->rules->things[thing].habitat;
    return habitat ? board->terrain[cell] == habitat : board_ground(board, cell) != NATURE_SOLID;
}
