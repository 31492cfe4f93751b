#include "support/random_mechanic.h"

enum { MOST_RULES = 4, TRIES_FOR_A_SET = 500, ROOMS_TO_SHOW_A_RULE = 30, TURNS_TO_SHOW_A_RULE = 10 };

#define PICK(random, list) (list)[rng_below(random, G_N_ELEMENTS(list))]

/* ---- Rooms ---- */

static int any_cell(Rng *random, int columns, int rows) {
    int column = rng_between(random, 1, columns);
    return board_cell(column, rng_between(random, 1, rows));
}

static void scatter_piece(Board *board, int thing, int cell, Rng *random) {
    const Thing *piece = &board->rules->things[thing];
    GbsDirection heading = (GbsDirection)rng_below(random, GBS_DIRECTION_COUNT);
    bool is_on = piece->has_states && rng_percent(random, 30);
    if (memchr(board->start.cells, cell, (size_t)board->body_count) ||
        (!piece->habitat && board_ground(board, cell) != NATURE_FLOOR))
        return;
    if (board_add_piece(board, thing, cell, heading, is_on) && piece->habitat)
        board->terrain[cell] = (uint8_t)piece->habitat;
}

Board random_board(const Mechanic *rules, Rng *random) {
    int columns = rng_between(random, 4, BOARD_COLUMNS - 2), rows = rng_between(random, 3, BOARD_ROWS - 3);
    Board board;
    board_clear(&board, any_cell(random, columns, rows));
    board.rules = rules;
    board_add_spares(&board);
    FOR_EACH_BOARD_CELL(cell)
    if (cell % BOARD_STRIDE > columns || cell / BOARD_STRIDE > rows)
        board.terrain[cell] = THING_WALL;
    for (int thing = THING_WALL; thing < rules->thing_count; thing++) {
        const Thing *terrain = &rules->things[thing];
        if (terrain->sort != SORT_TERRAIN || thing == THING_EXIT || thing == THING_PRIZE)
            continue;
        bool is_plenty = terrain->nature[0] != NATURE_SOLID && rng_percent(random, 50);
        for (int left = is_plenty ? columns * rows / 4 : 1; left > 0; left--) {
            int cell = any_cell(random, columns, rows);
            GbsDirection heading = (GbsDirection)rng_below(random, GBS_DIRECTION_COUNT);
            if (cell == board.start.cells[0])
                continue;
            board.terrain[cell] = (uint8_t)thing;
            board.heading[cell] = (uint8_t)(terrain->turns ? heading : GBS_DOWN);
        }
    }
    for (int round = 0; round < 3; round++)
        for (int thing = BUILT_IN_THINGS; thing < rules->thing_count; thing++)
            if (rules->things[thing].sort == SORT_PIECE && !rules->things[thing].spares &&
                (round == 0 || rng_percent(random, 50)))
                scatter_piece(&board, thing, any_cell(random, columns, rows), random);
    return board;
}

void random_walk(const Board *board, Rng *random, void (*visit)(void *context, const Demonstration *turn),
                 void *context) {
    Demonstration turn = {.situation = {*board, board->start, .facing = board->facing}};
    Situation *now = &turn.situation;
    for (int left = RANDOM_WALK_KEYS; left > 0; left--) {
        now->key = (int)rng_below(random, board->rules->tool ? KEY_COUNT : KEY_B);
        turn.outcome = situation_play(now, board->rules, NULL);
        if (turn.outcome.end != TURN_NEVER_ENDS)
            visit(context, &turn);
        now->facing = now->key < KEY_A ? (GbsDirection)now->key : now->facing;
        now->state = turn.outcome.end == TURN_GOES_ON ? turn.outcome.state : board->start;
    }
}

/* ---- Rules ---- */

static const char *const NAMES[] = {"crate", "lamp", "imp", "moss", "tar", "wand"};

static void write_things(GString *text, Rng *random) {
    static const char *const CRATES[] = {"solid, looks like block", "solid, floats, looks like block",
                                         "solid or floor, floats, looks like bale"};
    static const char *const LAMPS[] = {"solid or solid, looks like orb", "solid or open, looks like peg"};
    static const char *const IMPS[] = {"solid, looks like idol", "solid, turns, looks like watchman",
                                       "open, looks like duckling"};
    static const char *const TARS[] = {"floor, looks like floor_ice",
                                       "floor, turns, looks like floor_current", "gap, looks like floor_mud",
                                       "solid, looks like floor_post"};
    g_string_append_printf(text, "piece crate %s\n", PICK(random, CRATES));
    g_string_append_printf(text, "piece lamp %s\n", PICK(random, LAMPS));
    g_string_append_printf(text, "piece imp %s\n", PICK(random, IMPS));
    g_string_append_printf(text, "terrain moss floor, looks like floor_plate\nterrain tar %s\n",
                           PICK(random, TARS));
    if (rng_percent(random, 50))
        g_string_append_printf(text, "tool wand reaches %d, looks like twinkle\nidle Nothing.\n",
                               rng_between(random, 1, 5));
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES) - 1; i++)
        g_string_append_printf(text, "lay 1 to 2 %s\n", NAMES[i]);
    g_string_append(text, "hint Try things.\n");
}

static const char *any_who(Pool *memory, const char *subject, const char *object, Rng *random) {
    const char *every = pool_printf(memory, "every %s", NAMES[rng_below(random, 3)]);
    const char *whos[] = {subject, subject, object, object, object, "hero", every, every};
    return PICK(random, whos);
}

/* Most of these break the language's rules, and are drawn again. */
static char *any_rule(Pool *memory, Rng *random) {
    static const char *const EVENTS[][2] = {
        {"hero", "bumps"},       {"hero", "bumps"},         {"hero", "presses"},   {"wand", "hits"},
        {"wand", "hits"},        {"wand", "is used"},       {"", "a turn passes"}, {"hero", "enters"},
        {"hero", "leaves"},      {"crate", "enters"},       {"imp", "enters"},     {"crate", "leaves"},
        {"crate", "is blocked"}, {"crate", "is blocked by"}};
    static const char *const OBJECTS[] = {"crate", "lamp", "imp", "moss", "tar", "water"};
    static const char *const EFFECTS[][2] = {
        {"move", "forward"},  {"move", "forward"}, {"move", "forward until blocked"},
        {"move", "backward"}, {"move", "ahead"},   {"move", "along"},
        {"switch", "on"},     {"switch", "off"},   {"switch", "over"},
        {"switch", "over"},   {"remove", ""},      {"swap hero with", ""},
        {"pull hero"},        {"restart"}};
    static const char *const TESTS[] = {"stands on moss", "stands on tar", "is on", "is off"};
    const char *const *event = PICK(random, EVENTS);
    const char *object =
        strchr(event[1], ' ') && !g_str_has_suffix(event[1], " by") ? "" : PICK(random, OBJECTS);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "when %s %s %s", event[0], event[1], object);
    if (rng_percent(random, 25)) {
        g_string_append(text, rng_percent(random, 50) ? " if " : " unless ");
        g_string_append(text, any_who(memory, event[0], object, random));
        g_string_append_printf(text, " %s", PICK(random, TESTS));
    }
    for (int i = 0, count = rng_between(random, 1, 2); i < count; i++) {
        const char *const *effect = PICK(random, EFFECTS);
        const char *who = any_who(memory, event[0], object, random);
        g_string_append_printf(text, "%s %s %s %s", i ? "," : " then", effect[0], effect[1] ? who : "",
                               effect[1] ? effect[1] : "");
    }
    return pool_strdup(memory, text->str);
}

static const Mechanic *parse(Pool *memory, const char *text) {
    const Mechanic *mechanic = mechanic_parse_draft(memory, "random", text, NULL);
    return mechanic ? mechanic_combine(memory, mechanic, NULL, NULL) : NULL;
}

typedef struct {
    const Mechanic *without;
    int differences;
} Comparison;

static void compare(void *context, const Demonstration *turn) {
    Comparison *comparison = context;
    comparison->differences +=
        outcome_distance(&turn->situation.board, turn->outcome,
                         situation_play(&turn->situation, comparison->without, NULL)) > 0;
}

static bool matters(const Mechanic *with, const Mechanic *without, Rng *random) {
    Comparison comparison = {without, 0};
    for (int i = 0; i < ROOMS_TO_SHOW_A_RULE; i++) {
        Board board = random_board(with, random);
        random_walk(&board, random, compare, &comparison);
    }
    return comparison.differences >= TURNS_TO_SHOW_A_RULE;
}

/* Without the rule of number `except`. */
static char *join(Pool *memory, const char *things, const char *const *rules, int count, int except) {
    char *text = pool_strdup(memory, things);
    for (int i = 0; i < count; i++)
        text = i == except ? text : pool_printf(memory, "%s%s\n", text, rules[i]);
    return text;
}

static bool each_matters(const char *things, const char *const *rules, int count, Rng *random) {
    g_autoptr(Pool) memory = pool_new();
    const Mechanic *whole = parse(memory, join(memory, things, rules, count, -1));
    for (int i = count - 1; i >= 0; i--)
        if (!whole || !matters(whole, parse(memory, join(memory, things, rules, count, i)), random))
            return false;
    return true;
}

const Mechanic *random_mechanic(Pool *memory, uint64_t seed, const char **text) {
    Rng random = rng_stream(seed, "mechanic");
    g_autoptr(GString) things = g_string_new(NULL);
    write_things(things, &random);
    const char *rules[MOST_RULES];
    int wanted = rng_between(&random, 1, MOST_RULES);
    for (int count = 0, tries = 1; count < wanted; tries++) {
        count = tries % TRIES_FOR_A_SET ? count : 0;
        rules[count] = any_rule(memory, &random);
        count += each_matters(things->str, rules, count + 1, &random);
    }
    *text = join(memory, things->str, rules, wanted, -1);
    return parse(memory, *text);
}
