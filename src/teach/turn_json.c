/* A turn as JSON. A place is [column, row] or [column, row, "on"], and [0, 0] is off the board.
 *
 *     {"ground": ["##########", ...], "facing": "up", "key": "right",
 *      "bodies": [{"is": "hero", "start": [4, 6], "before": [3, 4], "after": [4, 4]}, ...]} */
#include "base/error.h"
#include "content/pack/reader.h"
#include "teach/lesson.h"

static const char *const DOORS[] = {[DOOR_UNSAID] = "", [DOOR_SHUT] = "shut", [DOOR_OPEN] = "open", NULL};

static json_t *place_to_json(BoardState state, int body) {
    return json_pack("[i i s*]", state.cells[body] % BOARD_STRIDE, state.cells[body] / BOARD_STRIDE,
                     state.on >> body & 1 ? "on" : NULL);
}

json_t *turn_to_json(const Demonstration *turn) {
    const Situation *situation = &turn->situation;
    const Board *board = &situation->board;
    json_t *bodies = json_array();
    for (int body = 0; body < board->body_count; body++)
        json_array_append_new(
            bodies, json_pack("{ss ss* so so so}", "is", board_thing(board, body)->name, "heading",
                              board_thing(board, body)->turns ? BOARD_KEY_NAMES[board->headings[body]] : NULL,
                              "start", place_to_json(board->start, body), "before",
                              place_to_json(situation->state, body), "after",
                              place_to_json(turn->outcome.state, body)));
    g_autoptr(Pool) memory = pool_new();
    Board ground = *board;
    ground.body_count = 1;
    g_auto(GStrv) rows = g_strsplit(board_format(memory, &ground), "\n", -1);
    return json_pack("{so ss ss* so so* ss*}", "ground", json_from_lines((const char **)rows), "facing",
                     BOARD_KEY_NAMES[situation->facing], "key",
                     situation->key == NO_KEY ? NULL : BOARD_KEY_NAMES[situation->key], "bodies", bodies,
                     "restarts", turn->outcome.end == TURN_RESTARTS ? json_true() : NULL, "door",
                     turn->door == DOOR_UNSAID ? NULL : DOORS[turn->door]);
}

/* A word that is left out is `*value` as it was. */
static bool read_word(const char *word, const char *const *words, int count, int *value, cw_error *error) {
    g_autofree char *trimmed = word ? g_strstrip(g_strdup(word)) : NULL;
    int index = word ? word_index(trimmed, words) : *value;
    if (word && (index < 0 || index >= count))
        return error_set(error, "\"%s\" is not a word for that place", word);
    *value = index;
    return true;
}

static bool read_place(const Board *board, int body, json_t *place, BoardState *state, cw_error *error) {
    const Thing *thing = board_thing(board, body);
    int column = -1, row = -1;
    const char *word = "on";
    bool is_on = json_array_size(place) > 2;
    if (json_unpack(place, is_on ? "[i i s !]" : "[i i]", &column, &row, &word) != 0 || column < 0 ||
        column >= BOARD_COLUMNS || row < 0 || row >= BOARD_ROWS || g_ascii_strcasecmp(word, "on") != 0 ||
        (is_on && !thing->has_states))
        return error_set(error, "a place of \"%s\" is [column, row]%s", thing->name,
                         thing->has_states ? ", and perhaps \"on\"" : "");
    int cell = board_cell(column, row);
    if (cell == NOWHERE ? body == 0 : board_ground(board, cell) == NATURE_SOLID)
        return error_set(error, "\"%s\" cannot be at column %d, row %d, which is solid", thing->name, column,
                         row);
    state->cells[body] = (uint8_t)cell;
    state->on |= (uint8_t)(is_on << body);
    return true;
}

static bool read_body(Demonstration *turn, int body, json_t *json, cw_error *error) {
    Board *board = &turn->situation.board;
    const char *name = NULL, *heading = NULL;
    json_t *start = NULL, *before = NULL, *after = NULL;
    json_error_t fault;
    if (json_unpack_ex(json, &fault, JSON_STRICT, "{ss s?s so so so}", "is", &name, "heading", &heading,
                       "start", &start, "before", &before, "after", &after) != 0)
        return error_set(error, "%s", fault.text);
    int thing = mechanic_find_thing(board->rules, name), way = GBS_DOWN;
    if (thing < 0 || board->rules->things[thing].sort != (body == 0 ? SORT_HERO : SORT_PIECE))
        return error_set(error, "\"%s\" is not %s", name,
                         body == 0 ? "the hero" : "one of the lesson's pieces");
    if (!read_word(heading, BOARD_KEY_NAMES, board->rules->things[thing].turns ? GBS_DIRECTION_COUNT : 0,
                   &way, error))
        return false;
    board->things[body] = (uint8_t)thing;
    board->headings[body] = (uint8_t)way;
    return read_place(board, body, start, &board->start, error) &&
           read_place(board, body, before, &turn->situation.state, error) &&
           read_place(board, body, after, &turn->outcome.state, error);
}

bool turn_from_json(Demonstration *turn, const Mechanic *things, json_t *json, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    json_t *ground = NULL, *bodies = NULL;
    const char *facing = NULL, *key = NULL, *door = NULL;
    int restarts = false, way = GBS_UP, said = DOOR_UNSAID;
    json_error_t fault;
    if (json_unpack_ex(json, &fault, JSON_STRICT, "{so ss s?s so s?b s?s}", "ground", &ground, "facing",
                       &facing, "key", &key, "bodies", &bodies, "restarts", &restarts, "door", &door) != 0)
        return error_set(error, "%s", fault.text);
    *turn = (Demonstration){.situation.key = NO_KEY, .outcome.end = restarts ? TURN_RESTARTS : TURN_GOES_ON};
    Board *board = &turn->situation.board;
    board_clear(board, NOWHERE);
    board->rules = things;
    if (!read_word(facing, BOARD_KEY_NAMES, GBS_DIRECTION_COUNT, &way, error) ||
        !read_word(key, BOARD_KEY_NAMES, KEY_COUNT, &turn->situation.key, error) ||
        !read_word(door, DOORS, DOOR_OPEN + 1, &said, error))
        return false;
    turn->situation.facing = board->facing = (GbsDirection)way;
    turn->door = (Door)said;
    if (!board_parse_cells(board, json_join_lines(memory, ground), error))
        return error_prefix(error, "\"ground\"");
    if (board->body_count > 1 || board->prize)
        return error_set(error, "\"ground\" has only terrain");
    if (json_array_size(bodies) < 1 || json_array_size(bodies) > BOARD_MOST_BODIES)
        return error_set(error, "\"bodies\" lists the hero, and up to %d pieces", BOARD_MOST_BODIES - 1);
    board->body_count = (int)json_array_size(bodies);
    for (int body = 0; body < board->body_count; body++)
        if (!read_body(turn, body, json_array_get(bodies, (size_t)body), error))
            return error_prefix(error, "body %d", body + 1);
    return true;
}
