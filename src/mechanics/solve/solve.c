/* The search plays each turn once, and keeps the graph. A node is a state with the way that the hero faces,
 * if A or B can make that matter. Everything else is a cheap walk over the graph: the shortest solution,
 * whether there is one that never uses a mechanic, the dead ends, and the luck of random keys.
 *
 * The prize blocks the way as a wall does. So one search tells, for every wall, how hard the board would be
 * with the prize there. */
#include "mechanics/solve/solve.h"

#include "base/rng.h"

enum { NODES = SOLVER_MOST_STATES * GBS_DIRECTION_COUNT, HASH_BITS = 13, UNPLAYED = -1, UNSEEN = -1 };
enum { LUCKY_WALKS = 32, LUCKY_STEPS = 40, MOST_LUCK_PERCENT = 10 };
enum { EFFORT_OF_AN_IDEA = 4, EFFORT_OF_A_RETURN = 3, MOVES_FOR_AN_EFFORT = 3 };
enum { LEAST_DETOUR = 2, ANYWHERE = 0 };
enum { EDGE_ROWS = 3, MOST_ARCS = EDGE_ROWS * NODES };
G_STATIC_ASSERT(MOST_ARCS < G_MAXUINT16);

typedef struct {
    int16_t to; /* a state */
    uint8_t used;
    bool restarts;
} Edge;

typedef struct {
    BoardState state;
    Edge edges[EDGE_ROWS][GBS_DIRECTION_COUNT]; /* walking, A and B; by direction */
    bool meets_goals, ends_play;
    uint16_t slot;
    uint32_t walk; /* the last that came here */
} Vertex;

/* An edge in the list of those that lead to one state. Arcs count from 1. */
typedef struct {
    int16_t from;
    uint16_t earlier;
} Arc;

typedef struct {
    int16_t parent, length, ideas, tool_ideas; /* the last are some of those before */
    uint8_t key;
} Visit;

/* The result of one walk over the graph. */
typedef struct {
    int16_t first_beside[BOARD_CELLS]; /* the first node there that meets the goals; or ANYWHERE */
    bool stood_on[BOARD_CELLS];
    int node_count; /* in the queue */
} Reached;

struct Solver {
    const Board *board;
    bool is_still, is_aimless; /* without a turn's own rules; without goals */
    int most_states, state_count, facings;
    int start; /* a node */
    uint8_t keys[KEY_COUNT];
    int key_count;
    BoardVerdict verdict;
    long work;
    Vertex vertices[SOLVER_MOST_STATES];
    int16_t slots[1 << HASH_BITS]; /* a state plus 1 */
    Visit visits[NODES];
    int16_t queue[NODES], later[NODES];
    uint32_t visited[NODES], walk;
    bool can_win[SOLVER_MOST_STATES];
    uint16_t last_arc_into[SOLVER_MOST_STATES];
    Arc arcs[MOST_ARCS + 1];
};

Solver *solver_new(Pool *memory) {
    return pool_adopt(memory, g_new0(Solver, 1), g_free);
}

long solver_work(const Solver *solver) {
    return solver->work;
}

static int number_of(Solver *solver, BoardState state) {
    unsigned slot = (unsigned)(state.key * 0x9E3779B97F4A7C15U >> (64 - HASH_BITS));
    for (; solver->slots[slot]; slot = (slot + 1) % G_N_ELEMENTS(solver->slots))
        if (solver->vertices[solver->slots[slot] - 1].state.key == state.key)
            return solver->slots[slot] - 1;
    if (solver->state_count == solver->most_states) {
        solver->verdict = BOARD_TOO_RICH;
        return 0;
    }
    Vertex *vertex = &solver->vertices[solver->state_count++];
    memset(vertex->edges, UNPLAYED, sizeof vertex->edges);
    vertex->state = state;
    vertex->meets_goals = !solver->is_aimless && board_meets_goals(solver->board, state);
    vertex->slot = (uint16_t)slot;
    solver->slots[slot] = (int16_t)solver->state_count;
    return solver->state_count - 1;
}

static void begin(Solver *solver, const Board *board, int most_states, bool is_still) {
    for (int i = 0; i < solver->state_count; i++)
        solver->slots[solver->vertices[i].slot] = 0;
    solver->board = board;
    solver->is_still = is_still;
    solver->most_states = MIN(most_states, SOLVER_MOST_STATES);
    solver->state_count = solver->key_count = 0;
    solver->verdict = BOARD_GOOD;
    for (int key = 0; key < KEY_COUNT; key++)
        if (key == KEY_A ? mechanic_has_rules(board->rules, WHEN_PRESSES)
                         : key != KEY_B || board->rules->tool)
            solver->keys[solver->key_count++] = (uint8_t)key;
    solver->facings = solver->key_count > KEY_A ? GBS_DIRECTION_COUNT : 1;
    solver->start = solver->facings > 1 ? (int)board->facing : 0;
    number_of(solver, board->start);
}

static Vertex *vertex_of(Solver *solver, int node) {
    return &solver->vertices[node / GBS_DIRECTION_COUNT];
}

G_GNUC_NO_INLINE static Edge play(Solver *solver, int node, int key, int facing) {
    const Vertex *vertex = vertex_of(solver, node);
    BoardTurn turn = board_turn(solver->board, vertex->state, (GbsDirection)facing, key, solver->is_still);
    solver->work++;
    int ahead = vertex->state.cells[0] + board_step((GbsDirection)facing);
    if (key < KEY_A && solver->board->terrain[ahead] == THING_EXIT &&
        solver->board->heading[ahead] != solver->board->barred)
        turn.end = TURN_RESTARTS; /* The hero has left. */
    solver->verdict = turn.end == TURN_NEVER_ENDS ? BOARD_ENDLESS : solver->verdict;
    int to = turn.end != TURN_GOES_ON              ? 0
             : turn.state.key == vertex->state.key ? node / GBS_DIRECTION_COUNT
                                                   : number_of(solver, turn.state);
    return (Edge){(int16_t)to, (uint8_t)turn.used, turn.end != TURN_GOES_ON};
}

/* Gives the node that a key leads to. */
static inline int follow(Solver *solver, int node, int key, unsigned *used) {
    int facing = key < KEY_A ? key : node % GBS_DIRECTION_COUNT;
    Edge *edge = &vertex_of(solver, node)->edges[key < KEY_A ? 0 : key - KEY_A + 1][facing];
    if (edge->to == UNPLAYED)
        *edge = play(solver, node, key, facing);
    *used = edge->used;
    return edge->restarts ? solver->start
                          : edge->to * GBS_DIRECTION_COUNT + (solver->facings > 1 ? facing : 0);
}

/* Returns whether play ends there. */
static bool note_arrival(Solver *solver, int node, Reached *reached) {
    const Vertex *vertex = vertex_of(solver, node);
    int hero = vertex->state.cells[0];
    reached->stood_on[hero] = true;
    if (!vertex->meets_goals)
        return false;
    bool needs_prize = solver->board->rules->needs_prize;
    for (GbsDirection way = GBS_DOWN; way <= GBS_UP; way++) {
        int16_t *first = &reached->first_beside[needs_prize ? hero + board_step(way) : ANYWHERE];
        *first = (int16_t)(*first == UNSEEN ? node : *first);
    }
    return !needs_prize;
}

/* The first of the keys that are worth trying at a node. Where the hero faces matters only to A and B, so a
 * walk takes a state's steps just once. */
static inline int arrive(Solver *solver, int node, Reached *reached) {
    Vertex *vertex = vertex_of(solver, node);
    if (vertex->walk != solver->walk) {
        vertex->walk = solver->walk;
        vertex->ends_play = note_arrival(solver, node, reached);
        return vertex->ends_play ? KEY_COUNT : 0;
    }
    return vertex->ends_play ? KEY_COUNT : KEY_A;
}

/* Breadth first, without the moves that use the mechanics in `shunned`. With none, it fills `visits`. */
static Reached walk(Solver *solver, unsigned shunned) {
    Reached reached = {0};
    memset(reached.first_beside, UNSEEN, sizeof reached.first_beside);
    solver->visited[solver->start] = ++solver->walk;
    solver->visits[solver->start] = (Visit){.parent = UNSEEN, .key = KEY_COUNT};
    solver->queue[0] = (int16_t)solver->start;
    for (int head = 0, count = 1; head < count && solver->verdict == BOARD_GOOD; head++) {
        int node = solver->queue[head];
        reached.node_count = head + 1;
        for (int i = arrive(solver, node, &reached); i < solver->key_count; i++) {
            unsigned used = 0;
            int key = solver->keys[i], next = follow(solver, node, key, &used);
            if (used & shunned || solver->visited[next] == solver->walk)
                continue;
            solver->visited[next] = solver->walk;
            solver->queue[count++] = (int16_t)next;
            const Visit *from = &solver->visits[node];
            bool is_idea = used && (key != from->key || !from->ideas);
            if (!shunned)
                solver->visits[next] =
                    (Visit){(int16_t)node, (int16_t)(from->length + 1), (int16_t)(from->ideas + is_idea),
                            (int16_t)(from->tool_ideas + (is_idea && key == KEY_B)), (uint8_t)key};
        }
    }
    return reached;
}

static bool is_beside_prize(const Solver *solver, int state) {
    int apart = ABS(solver->vertices[state].state.cells[0] - solver->board->prize);
    return apart == 1 || apart == BOARD_STRIDE;
}

static bool wins(const Solver *solver, int state) {
    return solver->vertices[state].meets_goals &&
           (!solver->board->rules->needs_prize || is_beside_prize(solver, state));
}

/* Searches backwards from the states that win. */
static int count_dead_ends(Solver *solver) {
    int alive = 0, arc_count = 0;
    memset(solver->last_arc_into, 0, (guint)solver->state_count * sizeof *solver->last_arc_into);
    for (int state = 0; state < solver->state_count; state++) {
        solver->can_win[state] = wins(solver, state);
        if (solver->can_win[state])
            solver->later[alive++] = (int16_t)state;
        for (int row = 0; row < (solver->facings > 1 ? EDGE_ROWS : 1); row++)
            for (int way = 0; way < GBS_DIRECTION_COUNT; way++) {
                Edge edge = solver->vertices[state].edges[row][way];
                if (edge.to == UNPLAYED || edge.restarts || edge.to == state)
                    continue;
                solver->arcs[++arc_count] = (Arc){(int16_t)state, solver->last_arc_into[edge.to]};
                solver->last_arc_into[edge.to] = (uint16_t)arc_count;
            }
    }
    for (int head = 0; head < alive; head++)
        for (int arc = solver->last_arc_into[solver->later[head]]; arc; arc = solver->arcs[arc].earlier) {
            int from = solver->arcs[arc].from;
            if (!solver->can_win[from])
                solver->later[alive++] = (int16_t)from;
            solver->can_win[from] = true;
        }
    return solver->state_count - alive;
}

static int count_lucky_walks(Solver *solver) {
    Rng random = {0};
    int lucky = 0;
    for (int i = 0; i < LUCKY_WALKS; i++) {
        int node = solver->start;
        for (unsigned steps = 0, used = 0; steps < LUCKY_STEPS && !wins(solver, node / GBS_DIRECTION_COUNT);
             steps++)
            node = follow(solver, node, solver->keys[rng_below(&random, (uint32_t)solver->key_count)], &used);
        lucky += wins(solver, node / GBS_DIRECTION_COUNT);
    }
    return lucky;
}

/* What is known of each cell as a place for the prize. */
typedef struct {
    Reached freely;
    bool is_easy[BOARD_CELLS];         /* one of the mechanics is not needed */
    int16_t still_length[BOARD_CELLS]; /* with hindrances kept still */
    uint8_t tool_uses[BOARD_CELLS];    /* the fewest */
} Survey;

static void measure_still(Solver *solver, const Board *board, int most_states, Survey *survey) {
    begin(solver, board, most_states, true);
    Reached still = walk(solver, 0);
    for (int cell = 0; cell < BOARD_CELLS; cell++)
        survey->still_length[cell] =
            (int16_t)(still.first_beside[cell] == UNSEEN ? UNSEEN
                                                         : solver->visits[still.first_beside[cell]].length);
}

static int detour_to(const Solver *solver, const Survey *survey, int cell) {
    int still = survey->still_length[cell];
    return !solver->board->rules->hindrances ? 0
           : still == UNSEEN                 ? LEAST_DETOUR
                             : solver->visits[survey->freely.first_beside[cell]].length - still;
}

static bool reaches_mouths(const Board *board, const Reached *reached) {
    for (int i = 0; i < board->mouth_count; i++)
        if (i != board->barred && !reached->stood_on[board->mouths[i]])
            return false;
    return true;
}

/* The shortest way may use a tool merely to save steps. This finds how often it must be used, by taking all
 * that can be reached with no more uses before any that needs another. */
static void count_tool_uses(Solver *solver, Survey *survey) {
    int16_t *now = solver->queue, *later = solver->later;
    Reached reached = {0};
    memset(reached.first_beside, UNSEEN, sizeof reached.first_beside);
    solver->walk++;
    later[0] = (int16_t)solver->start;
    for (int uses = 0, waiting = 1; waiting > 0; uses++) {
        int count = 0;
        for (int i = 0; i < waiting; i++)
            if (solver->visited[later[i]] != solver->walk)
                solver->visited[now[count++] = later[i]] = solver->walk;
        waiting = 0;
        for (int head = 0; head < count; head++)
            for (int i = arrive(solver, now[head], &reached); i < solver->key_count; i++) {
                unsigned used = 0;
                int next = follow(solver, now[head], solver->keys[i], &used);
                if (used && solver->keys[i] == KEY_B)
                    later[waiting++] = (int16_t)next;
                else if (solver->visited[next] != solver->walk)
                    solver->visited[now[count++] = (int16_t)next] = solver->walk;
            }
        for (int cell = 0; cell < BOARD_CELLS; cell++)
            survey->tool_uses[cell] =
                (uint8_t)(survey->tool_uses[cell] + (reached.first_beside[cell] == UNSEEN));
    }
}

static BoardVerdict survey_board(Solver *solver, const Board *board, int most_states, Survey *survey) {
    const Mechanic *rules = board->rules;
    if (!board_joins_mouths(board))
        return BOARD_CUTS_OFF_AN_EXIT;
    if (rules->hindrances)
        measure_still(solver, board, most_states, survey);
    begin(solver, board, most_states, false);
    survey->freely = walk(solver, 0);
    if (solver->verdict != BOARD_GOOD)
        return solver->verdict;
    if (!reaches_mouths(board, &survey->freely))
        return BOARD_CUTS_OFF_AN_EXIT;
    for (int cell = 0; cell < BOARD_CELLS; cell++)
        survey->is_easy[cell] = survey->freely.first_beside[cell] == solver->start ||
                                (rules->hindrances && survey->freely.first_beside[cell] != UNSEEN &&
                                 detour_to(solver, survey, cell) < LEAST_DETOUR);
    if (rules->tool)
        count_tool_uses(solver, survey);
    for (int part = 0; part < rules->part_count; part++) {
        /* One that sets a goal is needed by that alone. */
        if (rules->hindrances >> part & 1 || rules->parts[part]->goal_count > 0)
            continue;
        Reached without = walk(solver, 1U << part);
        for (int cell = 0; cell < BOARD_CELLS; cell++)
            survey->is_easy[cell] |= without.first_beside[cell] != UNSEEN;
    }
    return BOARD_GOOD;
}

static bool starts_with_a_goal_met(const Board *board) {
    Mechanic rules = *board->rules;
    Board part = *board;
    part.rules = &rules;
    rules.goal_count = 1;
    for (int i = 0; i < board->rules->goal_count; i++) {
        rules.goals[0] = board->rules->goals[i];
        if (board_meets_goals(&part, board->start))
            return true;
    }
    return false;
}

static int effort_of(const Visit *visit) {
    return visit->length / MOVES_FOR_AN_EFFORT + EFFORT_OF_AN_IDEA * visit->ideas;
}

static int effort_to(const Solver *solver, const Survey *survey, int cell) {
    const Visit *visit = &solver->visits[survey->freely.first_beside[cell]];
    return effort_of(visit) - EFFORT_OF_AN_IDEA * MAX(visit->tool_ideas - survey->tool_uses[cell], 0) +
           MAX(detour_to(solver, survey, cell), 0);
}

/* How often a solution turns back onto its own tracks. Few are obvious that do. */
static int count_returns(Solver *solver, int node) {
    bool is_trodden[BOARD_CELLS] = {0}, was_returning = false;
    int returns = 0;
    for (int at = node, last = NOWHERE; at != UNSEEN; at = solver->visits[at].parent) {
        int hero = vertex_of(solver, at)->state.cells[0];
        if (hero == last)
            continue;
        returns += is_trodden[hero] && !was_returning;
        was_returning = is_trodden[hero];
        is_trodden[last = hero] = true;
    }
    return returns;
}

static Solution conclude(Solver *solver, const Survey *survey) {
    const Board *board = solver->board;
    int cell = board->rules->needs_prize ? board->prize : ANYWHERE, node = survey->freely.first_beside[cell];
    Solution solution = {BOARD_UNSOLVABLE, .states = solver->state_count};
    if (node == UNSEEN || solver->visits[node].length >= SOLUTION_LONGEST ||
        (board->rules->needs_prize && !cell))
        return solution;
    solution.length = solver->visits[node].length;
    solution.ideas = solver->visits[node].ideas;
    solution.effort = effort_to(solver, survey, cell) + EFFORT_OF_A_RETURN * count_returns(solver, node);
    for (int at = node; at != solver->start; at = solver->visits[at].parent)
        solution.keys[solver->visits[at].length - 1] = solver->visits[at].key;
    for (GbsDirection way = GBS_DOWN; way <= GBS_UP && board->rules->needs_prize; way++)
        if (vertex_of(solver, node)->state.cells[0] + board_step(way) == cell)
            solution.keys[solution.length++] = (uint8_t)way;
    solution.meets_bar = board->barred >= 0 && survey->freely.stood_on[board->mouths[board->barred]];
    for (int state = 0; state < solver->state_count; state++)
        solution.meets_seal |= !solver->vertices[state].meets_goals && is_beside_prize(solver, state);
    solution.dead_end_percent = 100 * count_dead_ends(solver) / solver->state_count;
    solution.luck_percent = 100 * count_lucky_walks(solver) / LUCKY_WALKS;
    solution.verdict = survey->is_easy[cell] || starts_with_a_goal_met(board) ? BOARD_NEEDS_NO_IDEA
                       : solution.luck_percent > MOST_LUCK_PERCENT            ? BOARD_SOLVED_BY_LUCK
                                                                              : BOARD_GOOD;
    return solution;
}

Solution solver_solve(Solver *solver, const Board *board, int most_states) {
    Survey survey = {0};
    BoardVerdict verdict = survey_board(solver, board, most_states, &survey);
    return verdict == BOARD_GOOD ? conclude(solver, &survey)
                                 : (Solution){verdict, .states = solver->state_count};
}

/* A prize that opens by itself needs only to be seen: beside the floor, and clear of the text box. */
static int misfit(const Solver *solver, const Survey *survey, int cell, int effort) {
    if (solver->board->rules->needs_prize)
        return survey->freely.first_beside[cell] == UNSEEN || survey->is_easy[cell]
                   ? G_MAXINT
                   : BOARD_ROWS * ABS(effort_to(solver, survey, cell) - effort) + cell / BOARD_STRIDE;
    return cell / BOARD_STRIDE +
           BOARD_ROWS * (board_ground(solver->board, cell + BOARD_STRIDE) == NATURE_SOLID);
}

Solution solver_place_prize(Solver *solver, Board *board, int most_states, int effort) {
    Survey survey = {0};
    BoardVerdict verdict = survey_board(solver, board, most_states, &survey);
    if (verdict != BOARD_GOOD)
        return (Solution){verdict, .states = solver->state_count};
    int least = G_MAXINT;
    FOR_EACH_BOARD_CELL(cell) {
        int cost = board->terrain[cell] == THING_WALL && !board->is_fixed[cell]
                       ? misfit(solver, &survey, cell, effort)
                       : G_MAXINT;
        if (cost < least)
            least = cost, board->prize = cell;
    }
    if (!board->prize)
        return (Solution){BOARD_UNSOLVABLE, .states = solver->state_count};
    board->terrain[board->prize] = THING_PRIZE;
    return conclude(solver, &survey);
}

/* Where `count` of a goal's holders are, from the one that is `first`. False unless they have all come to new
 * floor. */
static bool find_holders(const Board *board, BoardState state, Noun holder, int first, int count,
                         uint8_t *cells) {
    int found = 0;
    for (int body = first; body < board->body_count && found < count; body++) {
        int cell = state.cells[body];
        if (!noun_has(holder, board->things[body]))
            continue;
        if (board->terrain[cell] != THING_FLOOR || board->is_fixed[cell] ||
            memchr(board->start.cells, cell, (size_t)board->body_count))
            return false;
        cells[found++] = (uint8_t)cell;
    }
    return found == count;
}

void solver_place_goal(Solver *solver, Board *board, const MechanicGoal *goal, int most_states, int effort) {
    int terrain = noun_thing(goal->all), count = 0, least = G_MAXINT;
    Board bare = *board;
    FOR_EACH_BOARD_CELL(cell)
    if (bare.terrain[cell] == terrain)
        bare.terrain[cell] = THING_FLOOR, count++;
    solver->is_aimless = true;
    begin(solver, &bare, most_states, false);
    int node_count = walk(solver, 0).node_count;
    solver->is_aimless = false;
    /* A place counts where it is first reached. It is known by its first and last cells. */
    uint16_t is_met[BOARD_CELLS][BOARD_ROWS] = {0};
    for (int i = 0; i < node_count * BOARD_MOST_BODIES && count > 0; i++) {
        int node = solver->queue[i / BOARD_MOST_BODIES],
            misfit = ABS(effort_of(&solver->visits[node]) - effort);
        uint8_t cells[BOARD_MOST_BODIES];
        if (!find_holders(&bare, vertex_of(solver, node)->state, goal->holder, i % BOARD_MOST_BODIES, count,
                          cells))
            continue;
        int low = MIN(cells[0], cells[count - 1]), high = MAX(cells[0], cells[count - 1]);
        if (misfit < least && !(is_met[low][high / BOARD_STRIDE] >> high % BOARD_STRIDE & 1)) {
            least = misfit;
            *board = bare;
            for (int k = 0; k < count; k++)
                board->terrain[cells[k]] = (uint8_t)terrain;
        }
        is_met[low][high / BOARD_STRIDE] |= (uint16_t)(1U << high % BOARD_STRIDE);
    }
}

char *solution_words(Pool *memory, const Solution *solution, int count) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0, run = 1; i < count; i++, run++) {
        if (i + 1 < count && solution->keys[i + 1] == solution->keys[i])
            continue;
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", BOARD_KEY_NAMES[solution->keys[i]]);
        if (run > 1)
            g_string_append_printf(text, " x%d", run);
        run = 0;
    }
    return pool_strdup(memory, text->str);
}

const char *solution_fault(BoardVerdict verdict) {
    static const char *const FAULTS[] = {
        [BOARD_TOO_RICH] = "has too many states to be proved",
        [BOARD_ENDLESS] = "lets something move for ever",
        [BOARD_CUTS_OFF_AN_EXIT] = "cuts off one of the room's exits",
        [BOARD_UNSOLVABLE] = "cannot be solved",
        [BOARD_NEEDS_NO_IDEA] = "can be solved without its mechanic",
        [BOARD_SOLVED_BY_LUCK] = "can be solved by walking at random",
        [BOARD_GOOD] = NULL,
    };
    return FAULTS[verdict];
}
