#include "studio/teach_view.h"

static json_t *add_picture(const Request *request, Image picture) {
    return request_add_picture(request, &picture);
}

/* ---- Things ---- */

static const char *describe_thing(Pool *memory, const Mechanic *mechanic, const Thing *thing) {
    static const char *const GROUNDS[] = {[NATURE_FLOOR] = "Ground to walk on",
                                          [NATURE_GAP] = "A gap, which stops walkers",
                                          [NATURE_SOLID] = "Solid, and never moves"};
    static const char *const STATES[] = {[NATURE_FLOOR] = "can be stood on",
                                         [NATURE_OPEN] = "is in nobody's way",
                                         [NATURE_SOLID] = "is solid"};
    if (thing->is_tool)
        return thing->reach ? pool_printf(memory, "B reaches %d %s ahead", thing->reach,
                                          thing->reach == 1 ? "cell" : "cells")
                            : "B is heard in the whole room";
    if (thing->sort == SORT_TERRAIN)
        return pool_printf(memory, "%s%s", GROUNDS[thing->nature[0]],
                           thing->turns ? ", which points one way" : "");
    const char *other = !thing->has_states ? ""
                        : thing->nature[0] == thing->nature[1]
                            ? ", and can be on or off"
                            : pool_printf(memory, "; once changed, it %s", STATES[thing->nature[1]]);
    const char *place = thing->habitat
                            ? pool_printf(memory, ". It belongs on %s", mechanic->things[thing->habitat].name)
                        : thing->floats ? ". It floats"
                                        : "";
    return pool_printf(memory, "It %s%s%s%s%s", STATES[thing->nature[0]], other, place,
                       thing->turns ? ". It faces one way" : "",
                       thing->spares ? ", and waits beside the room" : "");
}

json_t *teach_view_things(const Request *request, const Library *library) {
    json_t *things = json_array();
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < library->mechanic_count; i++) {
        const Mechanic *mechanic = library->mechanics[i];
        for (int index = THING_FLOOR; index < mechanic->thing_count; index++) {
            const Thing *thing = &mechanic->things[index];
            if (index == THING_EXIT || index == THING_PRIZE ||
                (thing->sort == SORT_SHOT && !thing->is_tool) ||
                !g_hash_table_add(listed, (char *)thing->name))
                continue;
            json_array_append_new(
                things,
                json_pack("{ss ss ss so}", "name", thing->name, "sort",
                          thing->is_tool              ? "tool"
                          : thing->sort == SORT_PIECE ? "piece"
                                                      : "terrain",
                          "about", describe_thing(request->memory, mechanic, thing), "picture",
                          add_picture(request, screen_thing(request->memory, library, mechanic, index))));
        }
    }
    return things;
}

/* ---- The room ---- */

/* The last event of a turn that has to do with more than the floor. */
static const char *describe_turn(Pool *memory, const Situation *situation, const TurnTrace *trace) {
    static const char *const VERBS[WHEN_COUNT] = {
        [WHEN_BUMPS] = "bumps",   [WHEN_PRESSES] = "presses", [WHEN_HITS] = "hits",
        [WHEN_LEAVES] = "leaves", [WHEN_ENTERS] = "enters",   [WHEN_BLOCKED] = "is blocked by"};
    const Thing *things = situation->board.rules->things;
    for (const TurnEvent *event = trace->events + trace->count; event-- > trace->events;) {
        uint32_t objects =
            event->objects & ~(1U << THING_FLOOR | (event->when == WHEN_HITS ? 1U << THING_WALL : 0));
        int object = g_bit_nth_msf(objects, -1);
        for (int i = 0; i < situation->board.rules->thing_count; i++)
            object = objects >> i & 1 && things[i].sort != SORT_TERRAIN ? i : object;
        /* That the hero is blocked has been said by the bump. */
        if (objects && VERBS[event->when] &&
            (event->when != WHEN_BLOCKED || (event->subject != THING_HERO && object != THING_HERO)))
            return pool_printf(memory, "The %s %s the %s.", things[event->subject].name, VERBS[event->when],
                               things[object].name);
    }
    return situation->key == KEY_B
               ? pool_printf(memory, "The %s is used.", mechanic_tool_name(situation->board.rules))
           : situation->key == KEY_A ? "The hero presses A at nothing."
                                     : "The hero takes a step.";
}

static json_t *view_bodies(const Request *request, const Library *library, const Demonstration *room) {
    const Board *board = &room->situation.board;
    json_t *bodies = json_array();
    for (int body = 0; body < board->body_count; body++)
        json_array_append_new(
            bodies,
            json_pack("{sb ss si sb sb so}", "turns", board_thing(board, body)->turns, "name",
                      board_thing(board, body)->name, "cell", room->outcome.state.cells[body], "hasStates",
                      board_thing(board, body)->has_states, "isOn", room->outcome.state.on >> body & 1,
                      "picture",
                      add_picture(request, screen_body(request->memory, library, board, body,
                                                       room->outcome.state, turn_facing_after(room)))));
    return bodies;
}

static json_t *view_shots(const Request *request, const Library *library, const Mechanic *things,
                          const TurnTrace *trace) {
    json_t *shots = json_array();
    for (const TurnEvent *event = trace->events; event < trace->events + trace->count; event++)
        if (event->when == WHEN_HITS)
            json_array_append_new(
                shots,
                json_pack("{si so}", "cell", event->cell, "picture",
                          add_picture(request, screen_sprite(request->memory, library,
                                                             things->things[event->subject].look, 0))));
    return shots;
}

json_t *teach_view_room(const Request *request, const Library *library, const RoomLesson *lesson) {
    const Demonstration *room = &lesson->room;
    const Board *board = &room->situation.board;
    bool has_turn = room->situation.key != NO_KEY;
    TurnTrace trace = {.count = 0};
    Outcome played = has_turn ? situation_play(&room->situation, board->rules, &trace) : room->outcome;
    json_t *terrain = json_array();
    for (int cell = 0; cell < BOARD_CELLS; cell++)
        json_array_append_new(
            terrain,
            json_string(board_is_inside(cell) ? board->rules->things[board->terrain[cell]].name : ""));
    json_t *view =
        json_pack("{so si sb sb sb ss? ss?}", "terrain", terrain, "doorCell", DOOR_CELL, "isOpen",
                  room_lesson_door_is_open(lesson, room), "restarts", room->outcome.end == TURN_RESTARTS,
                  "isShown", json_is_true(json_object_get(lesson->root, ROOM_IS_LAST_STEP)), "tool",
                  board->rules->tool ? mechanic_tool_name(board->rules) : NULL, "event",
                  has_turn ? describe_turn(request->memory, &room->situation, &trace) : NULL);
    json_object_set_new(view, "isEndless", json_boolean(played.end == TURN_NEVER_ENDS));
    json_object_set_new(view, "isObeyed",
                        json_boolean(!has_turn || room_learner_explains(lesson->learner, room)));
    json_object_set_new(view, "ground", add_picture(request, screen_ground(request->memory, library, board)));
    json_object_set_new(view, "door", add_picture(request, screen_door(request->memory, library)));
    json_object_set_new(view, "bodies", view_bodies(request, library, room));
    json_object_set_new(view, "shots", view_shots(request, library, board->rules, &trace));
    return view;
}

/* ---- What is learned ---- */

static const char *describe_change(Pool *memory, const Board *board, BoardState before, BoardState after,
                                   int body) {
    int from = before.cells[body], to = after.cells[body];
    int cells = ABS(from % BOARD_STRIDE - to % BOARD_STRIDE) + ABS(from / BOARD_STRIDE - to / BOARD_STRIDE);
    GbsDirection way = from / BOARD_STRIDE == to / BOARD_STRIDE ? (to < from ? GBS_LEFT : GBS_RIGHT)
                       : to < from                              ? GBS_UP
                                                                : GBS_DOWN;
    const char *moved = from == to        ? ""
                        : to == NOWHERE   ? " goes"
                        : from == NOWHERE ? " appears"
                                          : pool_printf(memory, " moves %d %s", cells, BOARD_KEY_NAMES[way]);
    const char *switched = !((before.on ^ after.on) >> body & 1) ? ""
                           : after.on >> body & 1                ? " turns on"
                                                                 : " turns off";
    return *moved || *switched ? pool_printf(memory, "The %s%s%s%s. ", board_thing(board, body)->name, moved,
                                             *moved && *switched ? " and" : "", switched)
                               : "";
}

static const char *describe_outcome(Pool *memory, const Situation *situation, Outcome outcome) {
    char *text = pool_strdup(memory, "");
    for (int body = 0; body < situation->board.body_count; body++)
        text = pool_printf(memory, "%s%s", text,
                           describe_change(memory, &situation->board, situation->state, outcome.state, body));
    return outcome.end == TURN_RESTARTS ? "The room starts again."
           : *text                      ? g_strchomp(text)
                                        : "Nothing happens.";
}

/* One picture of before, and one of each outcome. */
static json_t *view_turn(const Request *request, const Library *library, const Situation *situation,
                         const Outcome *outcomes, int count) {
    Pool *memory = request->memory;
    const Board *board = &situation->board;
    Image ground = screen_ground(memory, library, board);
    Rectangle focus = screen_focus(situation, outcomes[0], outcomes[count - 1], count > 1);
    GbsDirection facing = turn_facing_after(&(Demonstration){.situation = *situation});
    json_t *afters = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(
            afters, json_pack("{ss sb so}", "words", describe_outcome(memory, situation, outcomes[i]),
                              "restarts", outcomes[i].end == TURN_RESTARTS, "picture",
                              add_picture(request, screen_crop(memory, library, &ground, focus, board,
                                                               outcomes[i].state, facing))));
    return json_pack(
        "{ss so so}", "key", BOARD_KEY_NAMES[situation->key], "after", afters, "before",
        add_picture(request, screen_crop(memory, library, &ground, focus, board, situation->state, facing)));
}

/* Those that are not in force again. */
static json_t *view_refuted(const RoomLesson *lesson, const char *const *lines) {
    const json_t *steps = json_object_get(lesson->root, "steps");
    g_autoptr(GPtrArray) refuted = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const char *line = json_string_value(json_object_get(json_array_get(steps, i), "refuted"));
        if (line && !g_strv_contains(lines, line) &&
            !g_ptr_array_find_with_equal_func(refuted, line, g_str_equal, NULL))
            g_ptr_array_add(refuted, (char *)line);
    }
    g_ptr_array_add(refuted, NULL);
    return json_from_lines((const char **)refuted->pdata);
}

json_t *teach_view_learned(const Request *request, const Library *library, const RoomLesson *lesson) {
    const RoomLearner *learner = lesson->learner;
    const char **lines = room_learner_lines(request->memory, learner);
    json_t *rules = json_array();
    for (int i = 0; lines[i]; i++) {
        Demonstration example;
        bool is_found = room_learner_illustrate(learner, i, &example);
        json_array_append_new(
            rules, json_pack("{ss so?}", "text", lines[i], "example",
                             is_found ? view_turn(request, library, &example.situation, &example.outcome, 1)
                                      : NULL));
    }
    const Evidence *evidence = room_learner_evidence(learner);
    json_t *slips = json_array();
    for (int i = 0; i < evidence->count; i++) {
        const Demonstration *shown = evidence->items[i];
        if (!room_learner_explains(learner, shown))
            json_array_append_new(
                slips, json_pack("{si so}", "number", i, "example",
                                 view_turn(request, library, &shown->situation, &shown->outcome, 1)));
    }
    Question question;
    json_t *asked = room_learner_ask(learner, &question)
                        ? view_turn(request, library, &question.situation, question.outcomes, 2)
                        : NULL;
    return json_pack("{ss ss ss so so si so so?}", "things",
                     json_join_lines(request->memory, json_object_get(lesson->root, "things")), "name",
                     room_lesson_name(request->memory, lesson), "hint", message_text(lesson->root, "hint"),
                     "rules", rules, "refuted", view_refuted(lesson, lines), "demonstrations",
                     evidence->count, "slips", slips, "question", asked);
}
