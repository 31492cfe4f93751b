#include "teach/lesson.h"

#include "base/error.h"
#include "teach/judge.h"

#define KIND "room lesson"

enum { HERO_COLUMN = 2, HERO_ROW = 4, LONGEST_HINT = 200 };

json_t *json_from_lines(const char *const *lines) {
    json_t *array = json_array();
    for (; *lines; lines++)
        json_array_append_new(array, json_string(*lines));
    return array;
}

char *json_join_lines(Pool *memory, const json_t *lines) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const char *line = json_string_value(json_array_get(lines, i));
        g_string_append_printf(text, "%s\n", line ? line : "?"); /* which its reader refuses */
    }
    return pool_strdup(memory, text->str);
}

static bool take_step(RoomLearner *learner, json_t *step, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    json_t *rules = NULL;
    const char *refuted = NULL;
    if (json_unpack(step, "{so s?s !}", "rules", &rules, "refuted", &refuted) == 0 && json_is_array(rules))
        return room_learner_write(learner, json_join_lines(memory, rules), error);
    Demonstration shown;
    if (!turn_from_json(&shown, room_learner_rules(learner), step, error))
        return false;
    if (shown.situation.key == NO_KEY)
        return error_set(error, "it has no \"key\"");
    room_learner_show(learner, &shown);
    return true;
}

static bool catch_up(RoomLesson *lesson, json_t *things, json_t *steps, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    if (!json_equal(things, lesson->learned_things)) {
        RoomLearner *learner = room_learner_new(json_join_lines(memory, things), error);
        if (!learner)
            return false;
        room_learner_free(lesson->learner);
        lesson->learner = learner;
        json_decref(lesson->learned_things);
        lesson->learned_things = json_copy(things);
        json_array_clear(lesson->learned_steps);
    }
    size_t same = 0;
    while (json_equal(json_array_get(steps, same), json_array_get(lesson->learned_steps, same)))
        same++;
    while (json_array_size(lesson->learned_steps) > same)
        json_array_remove(lesson->learned_steps, same);
    room_learner_rewind(lesson->learner, (int)same);
    for (; same < json_array_size(steps); same++) {
        if (!take_step(lesson->learner, json_array_get(steps, same), error))
            return false;
        json_array_append(lesson->learned_steps, json_array_get(steps, same));
    }
    return true;
}

static bool check_words(const char *name, const char *hint, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    if (*name && g_strcmp0(mechanic_heading(memory, pool_printf(memory, "mechanic %s", name)), name) != 0)
        return error_set(
            error,
            "a mechanic's name has up to 20 small letters, digits and underscores, and begins with a letter");
    return (g_utf8_strlen(hint, -1) <= LONGEST_HINT &&
            !g_regex_match_simple("[\\p{Cc}\\p{Zl}\\p{Zp}]", hint, 0, 0)) ||
           error_set(error, "a hint is one line of up to %d characters", LONGEST_HINT);
}

static bool read_root(RoomLesson *lesson, json_t *root, cw_error *error) {
    json_t *things = NULL, *steps = NULL, *room = NULL;
    const char *kind = NULL, *name = "", *hint = "";
    int format = 0, is_shown = 0;
    json_error_t fault;
    if (json_unpack(root, "{si}", "format", &format) == 0 && format != ROOM_LESSON_FORMAT)
        return error_set(error, "format %d needs a newer Cartwright", format);
    if (json_unpack_ex(root, &fault, JSON_STRICT, "{si ss s?s s?s so so so s?b}", "format", &format, "kind",
                       &kind, "name", &name, "hint", &hint, "things", &things, "steps", &steps, "room", &room,
                       ROOM_IS_LAST_STEP, &is_shown) != 0)
        return error_set(error, "it is not a " KIND ": %s", fault.text);
    if (g_ascii_strcasecmp(kind, KIND) != 0 || !json_is_array(things) || !json_is_array(steps))
        return error_set(error, "it is not a " KIND);
    if (json_array_size(steps) > LEARNER_MOST_STEPS)
        return error_set(error, "a lesson has at most %d steps", LEARNER_MOST_STEPS);
    if (!check_words(name, hint, error) || !catch_up(lesson, things, steps, error))
        return false;
    return turn_from_json(&lesson->room, room_learner_rules(lesson->learner), room, error) ||
           error_prefix(error, "\"room\"");
}

bool room_lessons_teach_alike(const json_t *one, const json_t *other) {
    static const char *const TAUGHT[] = {"name", "hint", "things", "steps"};
    for (size_t i = 0; i < G_N_ELEMENTS(TAUGHT); i++) {
        const json_t *first = json_object_get(one, TAUGHT[i]), *second = json_object_get(other, TAUGHT[i]);
        if (first != second && !json_equal(first, second))
            return false;
    }
    return true;
}

bool room_lesson_load(RoomLesson *lesson, json_t *root, cw_error *error) {
    if (!read_root(lesson, root, error)) {
        if (lesson->root)
            read_root(lesson, lesson->root, NULL);
        return false;
    }
    if (!room_lessons_teach_alike(lesson->root, root))
        g_clear_pointer(&lesson->judgement, room_judgement_free);
    json_incref(root);
    json_decref(lesson->root);
    lesson->root = root;
    return true;
}

static RoomLesson *allocate(void) {
    RoomLesson *lesson = g_new0(RoomLesson, 1);
    lesson->learned_steps = json_array();
    return lesson;
}

RoomLesson *room_lesson_new(void) {
    g_autoptr(RoomLearner) none = room_learner_new("", NULL);
    Demonstration room = {.situation = {.facing = GBS_RIGHT, .key = NO_KEY}};
    board_clear(&room.situation.board, board_cell(HERO_COLUMN, HERO_ROW));
    room.situation.board.rules = room_learner_rules(none);
    room.situation.state = room.outcome.state = room.situation.board.start;
    g_autoptr(json_t) root = json_pack("{si ss s[] s[] so}", "format", ROOM_LESSON_FORMAT, "kind", KIND,
                                       "things", "steps", "room", turn_to_json(&room));
    RoomLesson *lesson = allocate();
    room_lesson_load(lesson, root, NULL);
    return lesson;
}

cw_buffer room_lesson_format(const RoomLesson *lesson) {
    return jsonfile_format(lesson->root, 0);
}

bool room_lesson_door_is_open(const RoomLesson *lesson, const Demonstration *turn) {
    return turn->door == DOOR_UNSAID ? goals_open_door(room_learner_goals(lesson->learner),
                                                       &turn->situation.board, turn->outcome.state)
                                     : turn->door == DOOR_OPEN;
}

const char *room_lesson_name(Pool *memory, const RoomLesson *lesson) {
    const char *name = json_string_value(json_object_get(lesson->root, "name"));
    const Mechanic *rules = room_learner_rules(lesson->learner);
    if (name && *name)
        return name;
    int thing = rules->tool;
    for (int i = BUILT_IN_THINGS; i < rules->thing_count && !thing; i++)
        thing = rules->things[i].sort == SORT_PIECE || i == rules->thing_count - 1 ? i : 0;
    return pool_printf(memory, "my_%.17s", thing ? rules->things[thing].name : "room");
}

/* A lesson of the arena is one object a line, and has no "kind". */
bool cw_is_room_lesson(const void *data, size_t size) {
    g_autofree char *text = g_utf8_make_valid(size ? data : "", (gssize)size);
    return g_regex_match_simple("\"kind\"\\s*:\\s*\"" KIND "\"", text, G_REGEX_CASELESS, 0);
}

cw_room_lesson *cw_room_lesson_parse(const void *data, size_t size, const char *name, cw_error *error) {
    if (size > ROOM_LESSON_LARGEST) {
        error_format(error, "%s: a " KIND " has at most %d bytes", name, ROOM_LESSON_LARGEST);
        return NULL;
    }
    g_autoptr(json_t) root = jsonfile_parse_strictly(data, size, name, error);
    g_autoptr(RoomLesson) lesson = root ? allocate() : NULL;
    if (!root || room_lesson_load(lesson, root, error))
        return g_steal_pointer(&lesson);
    size_t step = json_array_size(lesson->learned_steps);
    if (lesson->learner && step < json_array_size(json_object_get(root, "steps")))
        error_format_prefix(error, "step %zu", step + 1);
    error_format_prefix(error, "%s", name);
    return NULL;
}

void cw_room_lesson_free(cw_room_lesson *lesson) {
    if (!lesson)
        return;
    room_judgement_free(lesson->judgement);
    room_learner_free(lesson->learner);
    json_decref(lesson->learned_things);
    json_decref(lesson->learned_steps);
    json_decref(lesson->root);
    g_free(lesson);
}

cw_buffer cw_room_lesson_rules(const cw_room_lesson *lesson) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(json_t) lines = json_from_lines(room_learner_lines(memory, lesson->learner));
    return buffer_from_string(g_string_new(json_join_lines(memory, lines)));
}
