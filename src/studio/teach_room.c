/* The requests for teaching a room. Each has the text of a "lesson", or none for a new one. */
#include "studio/teach_view.h"
#include "teach/judge.h"

typedef struct StudioTeaching {
    Library *library;
    RoomLesson *lesson; /* the last, whose steps need not be learned again */
} StudioTeaching;

void studio_teaching_free(StudioTeaching *teaching) {
    if (!teaching)
        return;
    cw_room_lesson_free(teaching->lesson);
    library_free(teaching->library);
    g_free(teaching);
}

static StudioTeaching *teaching_of(const Request *request) {
    Studio *studio = request->studio;
    if (!studio->teaching) {
        studio->teaching = g_new(StudioTeaching, 1);
        *studio->teaching = (StudioTeaching){library_read(NULL, 0, false), room_lesson_new()};
    }
    return studio->teaching;
}

static const Library *library_of(const Request *request) {
    return teaching_of(request)->library;
}

/* A lesson's file may name any sprite. */
static bool check_looks(const Request *request, const RoomLesson *lesson) {
    const Mechanic *things = room_learner_rules(lesson->learner);
    for (const Thing *thing = things->things + BUILT_IN_THINGS; thing < things->things + things->thing_count;
         thing++) {
        if (!library_has_look(library_of(request), thing))
            return error_set(request->error, "there is no sprite \"%s\" with the frames that the %s needs",
                             thing->look, thing->name);
    }
    return true;
}

static RoomLesson *given_lesson(const Request *request) {
    RoomLesson *lesson = teaching_of(request)->lesson;
    const char *text = message_text(request->message, "lesson");
    g_autoptr(RoomLesson) empty = *text ? NULL : room_lesson_new();
    g_autoptr(json_t) root = empty
                                 ? json_incref(empty->root)
                                 : jsonfile_parse_strictly(text, strlen(text), "the lesson", request->error);
    return root && room_lesson_load(lesson, root, request->error) && check_looks(request, lesson) ? lesson
                                                                                                  : NULL;
}

bool answer_room_things(const Request *request) {
    return json_object_set_new(request->answer, "things", teach_view_things(request, library_of(request))) ==
           0;
}

bool answer_teach_room(const Request *request) {
    RoomLesson *lesson = given_lesson(request);
    if (!lesson)
        return false;
    const json_t *order = json_object_get(request->message, "act");
    g_autoptr(json_t) before = json_incref(lesson->root);
    if (order && (!room_lesson_act(lesson, library_of(request), order, request->error) ||
                  !check_looks(request, lesson)))
        return false;
    g_auto(cw_buffer) text = room_lesson_format(lesson);
    json_object_set_new(request->answer, "lesson", json_string((const char *)text.data));
    json_object_set_new(request->answer, "room", teach_view_room(request, library_of(request), lesson));
    if (!order || !room_lessons_teach_alike(before, lesson->root))
        json_object_set_new(request->answer, "learned",
                            teach_view_learned(request, library_of(request), lesson));
    return true;
}

bool answer_judge_room(const Request *request) {
    RoomLesson *lesson = given_lesson(request);
    if (!lesson)
        return false;
    const RoomJudgement *judgement = room_lesson_judge(lesson, library_of(request));
    json_t *rooms = json_array();
    for (const MechanicSample *room = judgement->rooms; room < judgement->rooms + judgement->room_count;
         room++) {
        Image picture = image_new(request->memory, CELL_PIXELS * BOARD_COLUMNS, CELL_PIXELS * BOARD_ROWS, 0);
        mechanic_sample_draw(&picture, room, false, false);
        json_array_append_new(
            rooms,
            json_pack("{si sb so si ss}", "uses", room->solution.ideas, "hasDeadEnds",
                      room->solution.dead_end_percent > 0, "picture", request_add_picture(request, &picture),
                      "moves", room->solution.length, "solution",
                      solution_words(request->memory, &room->solution, room->solution.length)));
    }
    return json_object_update_new(request->answer,
                                  json_pack("{ss so}", "verdict", judgement->verdict, "rooms", rooms)) == 0;
}

/* Judged with the studio's own library, so that its rooms can still be drawn. */
static RoomLesson *judged_lesson(const Request *request) {
    RoomLesson *lesson = given_lesson(request);
    return lesson && room_lesson_judge(lesson, library_of(request)) ? lesson : NULL;
}

bool answer_room_pack(const Request *request) {
    RoomLesson *lesson = judged_lesson(request);
    return lesson && request_add_files(request, cw_room_lesson_pack(lesson, request->error));
}

bool answer_room_game(const Request *request) {
    RoomLesson *lesson = judged_lesson(request);
    uint64_t seed = (uint64_t)json_integer_value(json_object_get(request->message, "seed"));
    g_autoptr(Blueprint) blueprint = lesson ? cw_room_lesson_blueprint(lesson, seed, request->error) : NULL;
    if (!blueprint)
        return false;
    g_auto(cw_buffer) text = cw_blueprint_format(blueprint);
    json_t *rooms = json_array();
    const char *name = room_lesson_name(request->memory, lesson);
    for (int level = BOARD_EASIEST; level <= BOARD_HARDEST; level++)
        for (const Challenge *challenge = blueprint->challenges;
             challenge < blueprint->challenges + blueprint->challenge_count; challenge++)
            if (challenge->level == level &&
                (g_strcmp0(challenge->kind, name) == 0 || g_strcmp0(challenge->with, name) == 0))
                json_array_append_new(rooms, json_string(room_id(blueprint, challenge->room)));
    return json_object_update_new(request->answer,
                                  json_pack("{ss so}", "blueprint", text.data, "rooms", rooms)) == 0;
}
