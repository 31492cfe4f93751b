/* Building the room. The things to choose from are those of the library's mechanics, without their rules. A
 * lesson declares only those that it uses. */
#include "base/error.h"
#include "teach/actions.h"

/* The room starts as it now stands. */
static Board *begin_building(Act *act) {
    Board *board = &act->room.situation.board;
    act_end_turn(act);
    board->start = act->room.outcome.state;
    for (int body = board->body_count - 1; body > 0; body--)
        if (board->start.cells[body] == NOWHERE && !board_thing(board, body)->spares)
            board_remove_piece(board, body);
    return board;
}

static bool has_word(const char *text, const char *word) {
    g_autofree char *pattern = g_strdup_printf("\\b%s\\b", word);
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static bool steps_use_tool(const Act *act, const char *steps) {
    const Mechanic *things = act->room.situation.board.rules;
    return things->tool && (strstr(steps, "\"key\":\"B\"") || has_word(steps, mechanic_tool_name(things)));
}

static char *steps_as_text(const Act *act) {
    return pool_adopt(act->memory, jsonfile_format(json_object_get(act->root, "steps"), JSON_COMPACT).data,
                      g_free);
}

/* Whatever a step or the room names, the tool unless it is `dropped`, and shots while a piece could fire. */
static uint32_t things_in_use(const Act *act, int dropped) {
    const Board *board = &act->room.situation.board;
    const Mechanic *things = board->rules;
    const char *steps = steps_as_text(act);
    uint32_t used = 0;
    bool can_fire = false;
    for (int i = things->thing_count - 1; i >= BUILT_IN_THINGS; i--) {
        const Thing *thing = &things->things[i];
        if (!has_word(steps, thing->name) && !memchr(board->terrain, i, BOARD_CELLS) &&
            !memchr(board->things, i, (size_t)board->body_count) && (!thing->is_tool || i == dropped))
            continue;
        used |= 1U << i | 1U << thing->habitat;
        can_fire |= thing->sort == SORT_PIECE && thing->turns;
    }
    for (int i = BUILT_IN_THINGS; i < things->thing_count; i++)
        used |= (uint32_t)(can_fire && things->things[i].sort == SORT_SHOT && !things->things[i].is_tool)
                << i;
    return used;
}

static bool end_building(Act *act, int dropped) {
    Board *board = &act->room.situation.board;
    uint32_t used = things_in_use(act, dropped);
    json_t *lines = json_array();
    for (int i = BUILT_IN_THINGS; i < board->rules->thing_count; i++)
        if (used >> i & 1)
            json_array_append_new(lines, json_string(thing_format(act->memory, board->rules, i)));
    json_object_set_new(act->root, "things", lines);
    act->room.situation.state = act->room.outcome.state = board->start;
    return true;
}

static int add_thing(Mechanic *things, const Mechanic *source, int index) {
    Thing thing = source->things[index];
    int known = mechanic_find_thing(things, thing.name);
    if (known >= 0)
        return known;
    things->things[things->thing_count] = thing;
    return things->thing_count++;
}

/* Its index among the room's things, to which it is added with its terrain and its shot; or -1. */
static int borrow_thing(Act *act, const char *name) {
    Board *board = &act->room.situation.board;
    if (mechanic_find_thing(board->rules, name) >= 0)
        return mechanic_find_thing(board->rules, name);
    for (int i = 0; i < act->library->mechanic_count; i++) {
        const Mechanic *source = act->library->mechanics[i];
        int index = mechanic_find_thing(source, name);
        if (index < 0)
            continue;
        Mechanic *things = pool_copy(act->memory, board->rules, sizeof *things);
        int habitat = add_thing(things, source, source->things[index].habitat),
            added = add_thing(things, source, index);
        things->things[added].habitat = habitat;
        for (int shot = 0; shot < source->thing_count && things->things[added].turns; shot++)
            if (source->things[shot].sort == SORT_SHOT && !source->things[shot].is_tool)
                add_thing(things, source, shot);
        board->rules = things;
        return added;
    }
    error_format(act->error, "there is nothing called \"%s\"", name);
    return -1;
}

/* The one on top; or 0. */
static int piece_at(const Board *board, int cell) {
    const uint8_t *found = memchr(board->start.cells + 1, cell, (size_t)board->body_count - 1);
    return found ? (int)(found - board->start.cells) : 0;
}

static GbsDirection turned(GbsDirection heading) {
    static const GbsDirection CLOCKWISE[] = {
        [GBS_DOWN] = GBS_LEFT, [GBS_LEFT] = GBS_UP, [GBS_UP] = GBS_RIGHT, [GBS_RIGHT] = GBS_DOWN};
    return CLOCKWISE[heading];
}

/* Floor takes away a piece first. Terrain that is there already turns. */
static bool lay_terrain(Act *act, Board *board, int thing, int cell) {
    int piece = piece_at(board, cell);
    if (thing == THING_FLOOR && piece) {
        board_remove_piece(board, piece);
        return true;
    }
    bool turns = board->rules->things[thing].turns;
    board->heading[cell] = (uint8_t)(!turns                          ? GBS_DOWN
                                     : board->terrain[cell] == thing ? turned(board->heading[cell])
                                                                     : GBS_RIGHT);
    board->terrain[cell] = (uint8_t)thing;
    while ((piece = piece_at(board, cell)) && !act_check_place(act, board->start, piece, cell))
        board_remove_piece(board, piece);
    return board->start.cells[0] != cell || act_check_place(act, board->start, 0, cell) ||
           error_set(act->error, "the hero is standing there");
}

static bool add_piece(const Act *act, Board *board, int thing, int cell) {
    return board_add_piece(board, thing, cell, GBS_RIGHT, false) ||
           error_set(act->error, "the room is full: it has space for %d pieces", board->body_count - 1);
}

/* A piece that is there already turns, or changes its state. One that has spares waits beside the room. */
static bool lay_piece(Act *act, Board *board, int index, int cell) {
    const Thing *thing = &board->rules->things[index];
    int old = piece_at(board, cell);
    if (old && board->things[old] == index && !thing->spares) {
        board->headings[old] = (uint8_t)(thing->turns ? turned(board->headings[old]) : GBS_DOWN);
        board->start.on ^= (uint8_t)((thing->has_states && !thing->turns) << old);
        return true;
    }
    if (cell == board->start.cells[0])
        return error_set(act->error, "the hero is standing there");
    if (old)
        board_remove_piece(board, old);
    if (thing->habitat || board_ground(board, cell) != NATURE_FLOOR)
        board->terrain[cell] = (uint8_t)(thing->habitat ? thing->habitat : THING_FLOOR),
        board->heading[cell] = GBS_DOWN;
    bool has_spares = memchr(board->things, index, (size_t)board->body_count);
    for (int i = 0; i < thing->spares && !has_spares; i++)
        if (!add_piece(act, board, index, NOWHERE))
            return false;
    return thing->spares || add_piece(act, board, index, cell);
}

bool act_place(Act *act) {
    Board *board = begin_building(act);
    int cell = act_cell(act), thing = cell < 0 ? -1 : borrow_thing(act, act_text(act, "thing"));
    if (thing < 0)
        return false;
    Sort sort = board->rules->things[thing].sort;
    if ((sort != SORT_TERRAIN && sort != SORT_PIECE) || thing == THING_EXIT || thing == THING_PRIZE)
        return error_set(act->error, "the %s cannot be laid in a room", board->rules->things[thing].name);
    return (sort == SORT_TERRAIN ? lay_terrain : lay_piece)(act, board, thing, cell) && end_building(act, 0);
}

bool act_arrange(Act *act) {
    Board *board = &act->room.situation.board;
    BoardState *state = &act->room.outcome.state;
    int body = act_body(act);
    bool is_taken_out = body > 0 && !json_object_get(act->order, "cell");
    int cell = body < 0 ? -1 : is_taken_out ? NOWHERE : act_cell(act);
    if (cell < 0 || (!is_taken_out && !act_check_place(act, *state, body, cell)))
        return false;
    for (int other = 0; other < board->body_count && !is_taken_out; other++)
        if (other != body && state->cells[other] == cell &&
            (body > 0 || board_thing(board, other)->nature[state->on >> other & 1] == NATURE_SOLID))
            return error_set(act->error, "the %s is in the way", board_thing(board, other)->name);
    state->cells[body] = (uint8_t)cell;
    if (is_taken_out) {
        board->start = *state;
        board_remove_piece(board, body);
        *state = board->start;
    }
    begin_building(act);
    return end_building(act, 0);
}

bool act_tool(Act *act) {
    const Board *board = begin_building(act);
    const char *name = act_text(act, "thing");
    int old = board->rules->tool;
    if (old && g_ascii_strcasecmp(name, mechanic_tool_name(board->rules)) == 0)
        return end_building(act, 0);
    if (steps_use_tool(act, steps_as_text(act)))
        return error_set(
            act->error,
            "this lesson is about the %s, and a mechanic has one tool. Begin a new lesson for another",
            mechanic_tool_name(board->rules));
    int tool = *name ? borrow_thing(act, name) : 0;
    if (tool > 0 && !board->rules->things[tool].is_tool)
        return error_set(act->error, "the %s is not a tool", name);
    return tool >= 0 && end_building(act, old);
}

bool act_empty(Act *act) {
    Board *board = begin_building(act);
    const Mechanic *things = board->rules;
    board_clear(board, board->start.cells[0]);
    board->rules = things;
    return end_building(act, 0);
}
