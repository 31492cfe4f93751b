/* Playing the room, showing what should have followed, and changing the rules in words. */
#include "teach/actions.h"

#include "base/error.h"
#include "content/pack/reader.h"

const char *act_text(const Act *act, const char *key) {
    const char *text = json_string_value(json_object_get(act->order, key));
    return text ? text : "";
}

static int act_number(const Act *act, const char *key, int count) {
    const json_t *number = json_object_get(act->order, key);
    if (json_is_integer(number) && json_integer_value(number) >= 0 && json_integer_value(number) < count)
        return (int)json_integer_value(number);
    error_format(act->error, "there is no such %s", key);
    return -1;
}

int act_cell(const Act *act) {
    int cell = act_number(act, "cell", BOARD_CELLS);
    return cell >= 0 && (board_is_inside(cell) || error_set(act->error, "that is outside the room")) ? cell
                                                                                                     : -1;
}

int act_body(const Act *act) {
    return act_number(act, "body", act->room.situation.board.body_count);
}

bool act_check_place(const Act *act, BoardState state, int body, int cell) {
    const Board *board = &act->room.situation.board;
    const Thing *thing = board_thing(board, body);
    if (!body_suits_ground(board, board->things[body], cell))
        return thing->habitat ? error_set(act->error, "the %s can only be on %s", thing->name,
                                          board->rules->things[thing->habitat].name)
                              : error_set(act->error, "the %s is in the way",
                                          board->rules->things[board->terrain[cell]].name);
    bool is_covered = false;
    for (int other = 0; other < board->body_count; other++)
        is_covered |= other != body && state.cells[other] == cell &&
                      thing_can_be(board_thing(board, other), NATURE_FLOOR);
    return board_ground(board, cell) != NATURE_GAP || thing->floats || thing->habitat || is_covered ||
           error_set(act->error, "the %s does not float, so no rule can put it on %s", thing->name,
                     board->rules->things[board->terrain[cell]].name);
}

void act_end_turn(Act *act) {
    Situation *situation = &act->room.situation;
    situation->facing = turn_facing_after(&act->room);
    situation->state = act->room.outcome.state;
    situation->key = NO_KEY;
    act->room.outcome.end = TURN_GOES_ON;
    act->room.door = DOOR_UNSAID;
    json_object_del(act->root, ROOM_IS_LAST_STEP);
}

static void add_step(const Act *act, json_t *step) {
    g_autoptr(json_t) steps = json_copy(json_object_get(act->root, "steps"));
    size_t count = json_array_size(steps);
    if (json_is_true(json_object_get(act->root, ROOM_IS_LAST_STEP)) && count > 0)
        json_array_remove(steps, count - 1);
    json_array_append_new(steps, step);
    json_object_set(act->root, "steps", steps);
}

/* ---- Playing ---- */

static bool play_turn(Act *act) {
    Demonstration *room = &act->room;
    room->outcome = situation_play(&room->situation, room->situation.board.rules, NULL);
    if (room->outcome.end == TURN_RESTARTS)
        room->outcome.state = room->situation.board.start;
    if (room->outcome.end == TURN_NEVER_ENDS)
        room->outcome = (Outcome){.state = room->situation.state};
    return true;
}

static bool act_press(Act *act) {
    act_end_turn(act);
    act->room.situation.key = word_index(act_text(act, "key"), BOARD_KEY_NAMES);
    if (act->room.situation.key == KEY_B && !act->room.situation.board.rules->tool)
        return error_set(act->error, "B uses a tool. Choose one for the hero first");
    return act->room.situation.key >= 0 ? play_turn(act) : error_set(act->error, "there is no such key");
}

static bool act_restart(Act *act) {
    act->room.outcome.state = act->room.situation.board.start;
    act_end_turn(act);
    return true;
}

/* ---- Showing. Each change adds to the last turn's demonstration. ---- */

static bool show(Act *act) {
    if (act->room.situation.key == NO_KEY)
        return error_set(act->error, "first make something happen: walk into it, or face it and press A");
    add_step(act, turn_to_json(&act->room));
    json_object_set_new(act->root, ROOM_IS_LAST_STEP, json_true());
    return true;
}

static bool show_state(Act *act, BoardState state) {
    act->room.outcome = (Outcome){.state = state};
    return show(act);
}

/* A piece that cannot stay where it is dropped falls in. */
static bool act_move(Act *act) {
    const Board *board = &act->room.situation.board;
    BoardState state = act->room.outcome.state;
    int body = act_body(act), cell = body < 0 ? -1 : act_cell(act);
    if (cell < 0)
        return false;
    bool can_stay = act_check_place(act, state, body, cell);
    if (!can_stay && (body == 0 || board_ground(board, cell) != NATURE_GAP))
        return false;
    state.cells[body] = (uint8_t)(can_stay ? cell : NOWHERE);
    return show_state(act, state);
}

static bool act_remove(Act *act) {
    BoardState state = act->room.outcome.state;
    int body = act_body(act);
    if (body <= 0)
        return body == 0 && error_set(act->error, "the hero stays in the room");
    state.cells[body] = NOWHERE;
    return show_state(act, state);
}

static bool act_switch(Act *act) {
    BoardState state = act->room.outcome.state;
    int body = act_body(act);
    const Thing *thing = board_thing(&act->room.situation.board, MAX(body, 0));
    if (body < 0 || !thing->has_states)
        return body >= 0 && error_set(act->error, "the %s has only one state", thing->name);
    state.on ^= (uint8_t)(1U << body);
    return show_state(act, state);
}

static bool act_door(Act *act) {
    act->room.door = room_lesson_door_is_open(act->lesson, &act->room) ? DOOR_SHUT : DOOR_OPEN;
    return show(act);
}

/* What would follow with no rules at all. */
static bool act_nothing(Act *act) {
    if (act->room.situation.key == NO_KEY)
        return show(act);
    Mechanic *lawless = pool_copy(act->memory, act->room.situation.board.rules, sizeof *lawless);
    memset(lawless->first_rule, 0, sizeof lawless->first_rule);
    act->room.door = DOOR_UNSAID;
    return show_state(act, situation_play(&act->room.situation, lawless, NULL).state);
}

static bool act_show_restart(Act *act) {
    act->room.outcome = (Outcome){act->room.situation.board.start, .end = TURN_RESTARTS};
    return show(act);
}

static bool find_question(const Act *act, Question *question) {
    return room_learner_ask(act->lesson->learner, question) || error_set(act->error, "there is no question");
}

static bool act_answer(Act *act) {
    Question question;
    int choice = act_number(act, "choice", 2);
    if (choice < 0 || !find_question(act, &question))
        return false;
    act_end_turn(act);
    add_step(act, turn_to_json(&(Demonstration){question.situation, .outcome = question.outcomes[choice]}));
    return true;
}

static bool act_set_up_question(Act *act) {
    Question question;
    if (!find_question(act, &question))
        return false;
    act_end_turn(act);
    act->room.situation = question.situation;
    return play_turn(act);
}

/* Shows an earlier demonstration again, so that it is the newest. */
static bool act_insist(Act *act) {
    const Evidence *evidence = room_learner_evidence(act->lesson->learner);
    int index = act_number(act, "example", evidence->count);
    if (index < 0)
        return false;
    act_end_turn(act);
    add_step(act, turn_to_json(evidence->items[index]));
    return true;
}

/* ---- Words ---- */

static bool act_declare(Act *act) {
    g_auto(GStrv) lines = g_strsplit(act_text(act, "text"), "\n", -1);
    return json_object_set_new(act->root, "things", json_from_lines((const char **)lines)) == 0;
}

static bool act_write(Act *act) {
    g_auto(GStrv) lines = g_strsplit(act_text(act, "text"), "\n", -1);
    act_end_turn(act);
    add_step(act, json_pack("{so}", "rules", json_from_lines((const char **)lines)));
    return true;
}

static bool act_refute(Act *act) {
    const char **lines = room_learner_lines(act->memory, act->lesson->learner);
    json_t *rules = json_from_lines(lines);
    g_autoptr(json_t) step = json_pack("{so}", "rules", rules);
    int line = act_number(act, "line", (int)json_array_size(rules));
    if (line < 0)
        return false;
    json_array_remove(rules, (size_t)line);
    json_object_set_new(step, "refuted", json_string(lines[line]));
    act_end_turn(act);
    add_step(act, g_steal_pointer(&step));
    return true;
}

static bool act_name(Act *act) {
    g_autofree char *name = g_strdelimit(g_strstrip(g_ascii_strdown(act_text(act, "text"), -1)), " -", '_');
    return json_object_set_new(act->root, "name", json_string(name)) == 0;
}

static bool act_hint(Act *act) {
    g_autofree char *hint = g_strdelimit(g_strstrip(g_strdup(act_text(act, "text"))), "\r\n\t", ' ');
    return json_object_set_new(act->root, "hint", json_string(hint)) == 0;
}

static const struct {
    const char *name;
    bool (*apply)(Act *act);
} ACTIONS[] = {
    {"place", act_place},     {"arrange", act_arrange},
    {"tool", act_tool},       {"empty", act_empty},
    {"press", act_press},     {"restart", act_restart},
    {"move", act_move},       {"remove", act_remove},
    {"switch", act_switch},   {"door", act_door},
    {"nothing", act_nothing}, {"show-restart", act_show_restart},
    {"answer", act_answer},   {"set-up-question", act_set_up_question},
    {"insist", act_insist},   {"declare", act_declare},
    {"write", act_write},     {"refute", act_refute},
    {"name", act_name},       {"hint", act_hint},
};

bool room_lesson_act(RoomLesson *lesson, const Library *library, const json_t *order, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(json_t) root = json_copy(lesson->root);
    Act act = {memory, lesson, library, order, root, lesson->room, error};
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        if (g_str_equal(ACTIONS[i].name, act_text(&act, "action")))
            return ACTIONS[i].apply(&act) &&
                   json_object_set_new(root, "room", turn_to_json(&act.room)) == 0 &&
                   room_lesson_load(lesson, root, error);
    return error_set(error, "there is no action \"%s\"", act_text(&act, "action"));
}
