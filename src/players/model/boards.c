/* A player looks ahead from where it stands, breadth first, as far as its limits allow. If it sees the end,
 * it goes there. If it sees that nothing wins, it starts again. Otherwise it goes to the most promising
 * position at the edge of its sight, shunning those that it remembers. Each time its patience runs out it
 * asks for a hint, and it follows whatever moves a hint gives. */
#include "base/hash.h"
#include "players/model/player.h"

enum {
    SIGHT = 1024, /* the most nodes */
    TABLE = 4 * SIGHT,
    FACINGS_A_STATE = 3, /* about so many nodes make one position, where the hero's direction matters */
    THOUGHT_TICKS = 30,
    TICKS_A_POSITION = 2,
    TICKS_AN_IDEA = 120,
    KEY_TICKS = 10,
    SLIPS_ON_A_BOARD = 4,
    MOST_THOUGHTS = 2000,
    MOST_PROMPTS = 1000,
    VISITS_OF_A_CIRCLE = 3,
    HINT_RULE = 0,
    HINT_HALF = 1,
};

/* How promising a position looks. A step nearer to the prize counts 1. */
enum {
    FOR_AN_IDEA = 2,
    FOR_A_PART_OF_THE_GOAL = 4,
    FOR_THE_WHOLE_GOAL = 20,
    FOR_WHIM = 6,
    AGAINST_A_VISIT = 10
};

typedef struct {
    BoardState state;
    uint8_t facing, key, ideas;
    bool is_edge; /* the player has not looked past it */
    int parent;
} Sighting;

typedef struct {
    Player *player;
    const RatedChallenge *challenge;
    const Board *board;
    bool is_facing_of_note;
    BoardState state;
    GbsDirection facing;
    bool has_moved;  /* since the start */
    GArray *visited; /* of states' keys, the newest last */
    guint hinted_at;
    int answers_heard;
    Sighting sight[SIGHT];
    int count;
} Solving;

static bool is_solved(const Solving *solving) {
    return solving->player->state->variables[solving->challenge->solved] != 0;
}

static void take_in_start(Solving *solving) {
    const Player *player = solving->player;
    solving->has_moved = false;
    solving->state = solving->board->start;
    solving->state.cells[0] = player->state->variables[player->facts->hero_cell];
    solving->facing = (GbsDirection)(player->state->variables[player->facts->hero_facing] - 1);
}

/* Presses, and reads on until the board waits again. */
static void press(Solving *solving, unsigned button) {
    Player *player = solving->player;
    player_pause(player, KEY_TICKS);
    player_tap(player, button);
    for (int i = 0; i < MOST_PROMPTS && !is_solved(solving); i++) {
        Prompt prompt = controller_wait(player->controller);
        if (prompt == PROMPT_AWAIT)
            return;
        if (prompt == PROMPT_TEXT)
            player_read(player);
        else
            controller_rest(player->controller, 1);
    }
}

static void start_again(Solving *solving) {
    press(solving, WORLD_BUTTON_SELECT);
    take_in_start(solving);
}

static bool is_key_of_use(const Board *board, BoardState state, int key) {
    if (key < KEY_A)
        return board->terrain[state.cells[0] + board_step((GbsDirection)key)] != THING_EXIT;
    return key == KEY_A ? mechanic_has_rules(board->rules, WHEN_PRESSES) : board->rules->tool != 0;
}

/* Gives whether it went as meant. */
static bool play_key(Solving *solving, int meant) {
    Player *player = solving->player;
    int slip = player->model->slip / SLIPS_ON_A_BOARD / (1 + solving->answers_heard);
    int key =
        rng_percent(&player->random, slip) ? (int)rng_below(&player->random, GBS_DIRECTION_COUNT) : meant;
    key = is_key_of_use(solving->board, solving->state, key) ? key : meant;
    solving->facing = key < KEY_A ? (GbsDirection)key : solving->facing;
    BoardTurn turn = board_turn(solving->board, solving->state, solving->facing, key, false);
    press(solving, key < KEY_A ? facing_button(key) : key == KEY_A ? WORLD_BUTTON_A : WORLD_BUTTON_B);
    solving->state = turn.state;
    solving->has_moved = true;
    if (turn.end != TURN_GOES_ON)
        take_in_start(solving);
    g_array_append_val(solving->visited, solving->state.key);
    return key == meant && turn.end == TURN_GOES_ON && !is_solved(solving);
}

static int steps_to_prize(const Board *board, BoardState state) {
    int hero = state.cells[0];
    return ABS(hero % BOARD_STRIDE - board->prize % BOARD_STRIDE) +
           ABS(hero / BOARD_STRIDE - board->prize / BOARD_STRIDE);
}

static bool wins(const Board *board, BoardState state) {
    return (!board->rules->needs_prize || steps_to_prize(board, state) == 1) &&
           board_meets_goals(board, state);
}

/* `table` holds indexes plus 1. */
static void add_sighting(Solving *solving, uint16_t *table, Sighting sighting) {
    int facing = solving->is_facing_of_note ? sighting.facing : 0;
    size_t slot = hash_pair(sighting.state.key, (uint64_t)facing) % TABLE;
    for (; table[slot]; slot = (slot + 1) % TABLE) {
        const Sighting *other = &solving->sight[table[slot] - 1];
        if (other->state.key == sighting.state.key &&
            (!solving->is_facing_of_note || other->facing == facing))
            return;
    }
    solving->sight[solving->count++] = sighting;
    table[slot] = (uint16_t)solving->count;
}

/* Fills `sight`, and gives the node that wins or NONE. Using a mechanic again in the same way is no new idea.
 */
static int look_ahead(Solving *solving) {
    const Model *model = solving->player->model;
    int most =
        MIN(model->board.states * (solving->is_facing_of_note ? FACINGS_A_STATE : 1), SIGHT - KEY_COUNT);
    uint16_t table[TABLE] = {0};
    solving->count = 0;
    add_sighting(solving, table,
                 (Sighting){solving->state, (uint8_t)solving->facing, KEY_COUNT, .is_edge = true, NONE});
    for (int at = 0; at < solving->count; at++) {
        Sighting *from = &solving->sight[at];
        if (wins(solving->board, from->state))
            return at;
        if (solving->count >= most || from->ideas > model->board.ideas)
            continue;
        from->is_edge = false;
        for (int key = 0; key < KEY_COUNT; key++) {
            if (!is_key_of_use(solving->board, from->state, key))
                continue;
            GbsDirection facing = (GbsDirection)(key < KEY_A ? key : from->facing);
            BoardTurn turn = board_turn(solving->board, from->state, facing, key, false);
            uint8_t ideas = from->ideas + (turn.used && (key != from->key || !from->ideas));
            if (turn.end == TURN_GOES_ON)
                add_sighting(solving, table,
                             (Sighting){turn.state, (uint8_t)facing, (uint8_t)key, ideas, true, at});
        }
    }
    return NONE;
}

static int parts_of_goal(const Board *board, BoardState state) {
    int parts = 0;
    for (const MechanicGoal *goal = board->rules->goals;
         goal < board->rules->goals + board->rules->goal_count; goal++)
        for (int body = 1; body < board->body_count; body++)
            parts += (noun_has(goal->all, board->things[body]) && state.on >> body & 1) ||
                     (noun_has(goal->holder, board->things[body]) &&
                      noun_has(goal->all, board->terrain[state.cells[body]]));
    return parts;
}

static int promise_of(const Board *board, const Sighting *sighting) {
    int promise =
        FOR_AN_IDEA * sighting->ideas + FOR_A_PART_OF_THE_GOAL * parts_of_goal(board, sighting->state);
    return board_meets_goals(board, sighting->state)
               ? promise + FOR_THE_WHOLE_GOAL - steps_to_prize(board, sighting->state)
               : promise;
}

static int visits_remembered(const Solving *solving, BoardState state) {
    const GArray *visited = solving->visited;
    int visits = 0;
    for (guint i = visited->len - MIN(visited->len, (guint)solving->player->model->board.memory);
         i < visited->len; i++)
        visits += g_array_index(visited, uint64_t, i) == state.key;
    return visits;
}

/* NONE if it sees no way on, or finds that it is going round in circles. */
static int most_promising(Solving *solving) {
    int best = NONE, highest = G_MININT, visits_of_best = 0;
    for (int i = 1; i < solving->count; i++) {
        const Sighting *sighting = &solving->sight[i];
        if (!sighting->is_edge)
            continue;
        int visits = visits_remembered(solving, sighting->state);
        int promise = promise_of(solving->board, sighting) - AGAINST_A_VISIT * visits +
                      (int)rng_below(&solving->player->random, FOR_WHIM);
        if (promise > highest)
            best = i, highest = promise, visits_of_best = visits;
    }
    return visits_of_best >= VISITS_OF_A_CIRCLE && solving->has_moved ? NONE : best;
}

static bool go_to(Solving *solving, int node) {
    const Sighting *sighting = &solving->sight[node];
    return sighting->parent == NONE || (go_to(solving, sighting->parent) && play_key(solving, sighting->key));
}

static void take_prize(Solving *solving) {
    for (GbsDirection way = GBS_DOWN; way <= GBS_UP; way++)
        if (solving->state.cells[0] + board_step(way) == solving->board->prize)
            press(solving, facing_button(way));
}

/* Each position in sight takes a moment, and each idea on the chosen way is gone over. */
static void think(Solving *solving) {
    int winner = look_ahead(solving), target = winner == NONE ? most_promising(solving) : winner;
    int positions = solving->count / (solving->is_facing_of_note ? FACINGS_A_STATE : 1);
    int ideas = target == NONE ? 0 : solving->sight[target].ideas;
    player_pause(solving->player, THOUGHT_TICKS + TICKS_A_POSITION * positions + TICKS_AN_IDEA * ideas);
    if (target == NONE)
        start_again(solving);
    else if (go_to(solving, target) && winner != NONE)
        take_prize(solving);
}

static void take_hint(Solving *solving) {
    const Solution *solution = solving->challenge->solution;
    int hint = solving->player->state->variables[solving->player->facts->hints];
    int known = hint == HINT_RULE ? 0 : hint == HINT_HALF ? (solution->length + 1) / 2 : solution->length;
    press(solving, WORLD_BUTTON_START);
    if (known)
        start_again(solving);
    for (int i = 0; i < known && play_key(solving, solution->keys[i]);)
        i++;
    solving->answers_heard += known == solution->length;
    solving->hinted_at = player_clock(solving->player);
}

void boards_play(Player *player, const RatedChallenge *challenge) {
    const Mechanic *rules = challenge->board->rules;
    g_autoptr(GArray) visited = g_array_new(false, false, sizeof(uint64_t));
    Solving solving = {player,
                       challenge,
                       challenge->board,
                       rules->tool || mechanic_has_rules(rules, WHEN_PRESSES),
                       .visited = visited,
                       .hinted_at = player_clock(player)};
    take_in_start(&solving);
    for (int i = 0; i < MOST_THOUGHTS && !is_solved(&solving); i++) {
        /* Once it has had the whole answer, it goes straight back to that. */
        guint patience = (guint)player->model->board.patience >> MIN(2 * solving.answers_heard, 4);
        if (player_clock(player) - solving.hinted_at > patience)
            take_hint(&solving);
        else
            think(&solving);
    }
}
