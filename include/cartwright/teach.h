/* A lesson in which a designer has taught a room's mechanic by playing it: the rules that are learned from
 * it, whether they make puzzles, and a game that uses them. docs/teach.md describes all three. */
#ifndef CARTWRIGHT_TEACH_H
#define CARTWRIGHT_TEACH_H

#include "cartwright/generate.h"

typedef struct cw_room_lesson cw_room_lesson;

/* Whether a file is meant as one, rather than as a lesson of the arena. */
CW_API bool cw_is_room_lesson(const void *data, size_t size);
/* Reads it, and learns from it. `name` is for errors. */
CW_API cw_room_lesson *cw_room_lesson_parse(const void *data, size_t size, const char *name, cw_error *error);
CW_API void cw_room_lesson_free(cw_room_lesson *lesson);
/* Its "when" and "goal" lines. Free it with cw_buffer_free. */
CW_API cw_buffer cw_room_lesson_rules(const cw_room_lesson *lesson);

/* The next two first look for a way to lay out rooms, which takes up to a few seconds. They fail, and say
 * why, if the rules make no puzzles. */

/* A pack with the mechanic. Free it with cw_files_free. */
CW_API cw_files *cw_room_lesson_pack(cw_room_lesson *lesson, cw_error *error);
/* The whole blueprint of a game that teaches, twists and combines the mechanic, by the first seed from `seed`
 * on that has room for that. It needs no pack. */
CW_API cw_blueprint *cw_room_lesson_blueprint(cw_room_lesson *lesson, uint64_t seed, cw_error *error);

#endif
