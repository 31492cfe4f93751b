/* A room lesson: its file, and a learner that has been through its steps.
 *
 *   lesson.c         reads and writes the file
 *   turn_json.c      one turn in that file
 *   building.c       how a designer lays out its room
 *   actions.c        and all else that they do
 *   recipe.c         its rules as a whole mechanic
 *   judge.c          whether they make puzzles
 *   adventure.c      its pack and its game
 *   screen.c         its pictures */
#ifndef TEACH_LESSON_H
#define TEACH_LESSON_H

#include "base/json.h"
#include "cartwright/teach.h"
#include "content/library/library.h"
#include "mechanics/learn/learner.h"

enum { ROOM_LESSON_FORMAT = 1, ROOM_LESSON_LARGEST = 1 << 20, NO_KEY = -1 };

/* A key of the file: the room's last turn has been corrected, and a further correction replaces that step. */
#define ROOM_IS_LAST_STEP "room_is_last_step"

typedef struct cw_room_lesson {
    json_t *root;
    RoomLearner *learner;
    json_t *learned_things, *learned_steps; /* what the learner has had */
    /* The room as it is now, which is the outcome of its last turn; that has NO_KEY before the first. */
    Demonstration room;
    struct RoomJudgement *judgement; /* of the rules as they are, or NULL */
} RoomLesson;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoomLesson, cw_room_lesson_free)

/* With an empty room. */
RoomLesson *room_lesson_new(void);
/* Makes `root` the lesson's file, and learns only from the steps that are new. It changes nothing if it
 * fails. */
bool room_lesson_load(RoomLesson *lesson, json_t *root, cw_error *error);
cw_buffer room_lesson_format(const RoomLesson *lesson);
/* Whether two files differ at most in their rooms. */
bool room_lessons_teach_alike(const json_t *one, const json_t *other);

/* After a turn: as the designer has said, or else as the goals do. */
bool room_lesson_door_is_open(const RoomLesson *lesson, const Demonstration *turn);
/* Of the mechanic: the designer's own, or one after its tool or its first piece. */
const char *room_lesson_name(Pool *memory, const RoomLesson *lesson);
/* Texts as a JSON array, and back as lines. The list ends with NULL. */
json_t *json_from_lines(const char *const *lines);
char *json_join_lines(Pool *memory, const json_t *lines);

/* turn_json.c */
json_t *turn_to_json(const Demonstration *turn);
bool turn_from_json(Demonstration *turn, const Mechanic *things, json_t *json, cw_error *error);

/* actions.c: `order` is {"action": ...}, as web/studio/teach/messages.ts types them. `library` has the things
 * to choose from. */
bool room_lesson_act(RoomLesson *lesson, const Library *library, const json_t *order, cw_error *error);

static inline GbsDirection turn_facing_after(const Demonstration *turn) {
    int key = turn->situation.key;
    return key >= 0 && key < KEY_A ? (GbsDirection)key : turn->situation.facing;
}

#endif
