/* A simulated designer who teaches a mechanic by playing. They walk at random through rooms, and of the first
 * few turns that go wrong, show the simplest. They answer the learner's questions, slip now and then, and
 * never take anything back. They stop when nothing goes wrong in TEACHER_ROOMS rooms. */
#ifndef SUPPORT_ROOM_TEACHER_H
#define SUPPORT_ROOM_TEACHER_H

#include "base/json.h"
#include "mechanics/learn/learner.h"

enum { TEACHER_ROOMS = 100, UNSEEN_ROOMS = 50, TEACHER_MOST_STEPS = 60 };

typedef struct {
    int demonstrations, questions, slips;      /* the first includes the others */
    int rules;                                 /* and goals, of the true mechanic */
    int rooms_alike;                           /* of UNSEEN_ROOMS, in every turn of a random walk */
    double update_seconds[TEACHER_MOST_STEPS]; /* to learn, and to look for a question */
    const char *learned;
} TeachingResult;

/* With the things of `truth`, and none of its rules. */
RoomLearner *room_learner_for(Pool *memory, const Mechanic *truth);

/* `truth` is a room's rules. Every other room is one of `puzzles`, if there are any: the first half of them
 * for teaching, and the rest unseen. */
TeachingResult teach_room(Pool *memory, const Mechanic *truth, const Board *puzzles, int puzzle_count,
                          int slip_percent, uint64_t seed);

/* Anything that a designer might do to a lesson, for room_lesson_act. */
json_t *random_lesson_order(Rng *random);

#endif
