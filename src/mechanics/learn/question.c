/* Throws things at random into the hero's way until two readings differ, and then takes out all that does not
 * matter to that. */
#include "mechanics/learn/question.h"

enum { RIVAL_MARGIN = 1, MOST_RIVALS = 8, TRIES = 2500, CELLS_AHEAD = 4, CELLS_ASIDE = 3 };

typedef struct {
    const Board *empty;
    Rng *random;
    int things[MECHANIC_MOST_THINGS], thing_count; /* that can be put in a room */
} Props;

static GbsDirection any_way(const Props *props) {
    return (GbsDirection)rng_below(props->random, GBS_DIRECTION_COUNT);
}

/* Spares are left off the board, as the rules may never put one just there. */
static void put_anything(const Props *props, Board *board, int cell) {
    int index = props->things[rng_below(props->random, (uint32_t)props->thing_count)];
    const Thing *thing = &board->rules->things[index];
    GbsDirection heading = thing->turns ? any_way(props) : GBS_DOWN;
    bool is_on = thing->has_states && rng_percent(props->random, 50);
    if (!board_is_inside(cell) || memchr(board->start.cells + 1, cell, (size_t)board->body_count - 1))
        return;
    bool is_under_hero = cell == board->start.cells[0];
    if (is_under_hero && thing->nature[is_on] != NATURE_FLOOR)
        return;
    if (thing->sort == SORT_TERRAIN) {
        board->terrain[cell] = (uint8_t)index;
        board->heading[cell] = (uint8_t)heading;
    } else if ((thing->habitat || board_ground(board, cell) == NATURE_FLOOR) &&
               board_add_piece(board, index, cell, heading, is_on) && thing->habitat) {
        board->terrain[cell] = (uint8_t)thing->habitat;
        board->heading[cell] = GBS_DOWN;
    }
}

static void set_up(const Props *props, Situation *situation) {
    const Mechanic *rules = props->empty->rules;
    Board *board = &situation->board;
    *board = *props->empty;
    int hero = board->start.cells[0] = (uint8_t)board_cell(3, BOARD_ROWS / 2);
    board_add_spares(board);
    for (int i = 0; i < 2 * CELLS_AHEAD + 2; i++)
        if (rng_percent(props->random, i / 2 == 1 ? 60 : 30))
            put_anything(props, board, hero + i / 2);
    for (int left = rng_between(props->random, 0, CELLS_ASIDE); left > 0; left--) {
        int column = rng_between(props->random, -1, CELLS_AHEAD), row = rng_between(props->random, -2, 2);
        put_anything(props, board, hero + board_cell(column, row));
    }
    situation->state = board->start;
    situation->facing = GBS_RIGHT;
    situation->key = rng_between(props->random, KEY_A - 1, rules->tool ? KEY_B : KEY_A);
    situation->key = situation->key < KEY_A ? GBS_RIGHT : situation->key;
}

static bool is_telling(Question *question, const Mechanic *best, const Mechanic *rival) {
    question->outcomes[0] = situation_play(&question->situation, best, NULL);
    question->outcomes[1] = situation_play(&question->situation, rival, NULL);
    return question->outcomes[0].end != TURN_NEVER_ENDS && question->outcomes[1].end != TURN_NEVER_ENDS &&
           outcome_distance(&question->situation.board, question->outcomes[0], question->outcomes[1]) > 0;
}

static void simplify(Question *question, const Mechanic *best, const Mechanic *rival) {
    for (int body = question->situation.board.body_count - 1; body > 0; body--) {
        Question less = *question;
        board_remove_piece(&less.situation.board, body);
        less.situation.state = less.situation.board.start;
        if (question->situation.state.cells[body] != NOWHERE && is_telling(&less, best, rival))
            *question = less;
    }
    FOR_EACH_BOARD_CELL(cell) {
        if (!board_is_inside(cell) || question->situation.board.terrain[cell] == THING_FLOOR)
            continue;
        Question less = *question;
        Board *board = &less.situation.board;
        board->terrain[cell] = THING_FLOOR;
        board->heading[cell] = GBS_DOWN;
        bool is_needed = false;
        for (int body = 1; body < board->body_count; body++)
            is_needed |=
                board->start.cells[body] == cell && !body_suits_ground(board, board->things[body], cell);
        if (!is_needed && is_telling(&less, best, rival))
            *question = less;
    }
}

bool question_between(const Board *empty, const Mechanic *rooms, int count, Rng *random, Question *question) {
    Props props = {empty, random, {THING_WALL}, 1};
    for (int i = THING_WATER; i < empty->rules->thing_count; i++) {
        const Thing *thing = &empty->rules->things[i];
        if (i != THING_EXIT && i != THING_PRIZE && thing->sort != SORT_SHOT && !thing->spares)
            props.things[props.thing_count++] = i;
    }
    for (int tries = 0; tries < TRIES && count > 1; tries++) {
        set_up(&props, &question->situation);
        for (int rival = 1; rival < count; rival++)
            if (is_telling(question, rooms, &rooms[rival])) {
                simplify(question, rooms, &rooms[rival]);
                return true;
            }
    }
    return false;
}

bool question_find(Lexicon *lexicon, const Board *empty, const Readings *readings, Rng *random,
                   Question *question) {
    int count = 0;
    while (count < MIN(readings->count, MOST_RIVALS + 1) &&
           readings->items[count].cost <= readings->items[0].cost + RIVAL_MARGIN)
        count++;
    g_autofree Mechanic *rooms = g_new(Mechanic, (gsize)count + 1);
    for (int i = 0; i < count; i++) {
        rooms[i] = *empty->rules;
        hypothesis_install(&readings->items[i].rules, lexicon, &rooms[i]);
    }
    return question_between(empty, rooms, count, random, question);
}
