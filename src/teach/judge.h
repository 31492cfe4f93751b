/* Whether a lesson's rules make puzzles. */
#ifndef TEACH_JUDGE_H
#define TEACH_JUDGE_H

#include "pack_tools/mechanic_sample.h"
#include "teach/lesson.h"

enum { JUDGED_ROOMS = 3 };

typedef struct RoomJudgement {
    Pool *memory;
    const char *verdict;                /* in whole sentences */
    MechanicSample rooms[JUDGED_ROOMS]; /* the good ones, from easy to hard */
    int room_count;
    const char *mechanic; /* the text of its file, if there are rooms */
} RoomJudgement;

/* It lasts until the lesson's rules change. Its rooms can be drawn while `library` lasts. */
const RoomJudgement *room_lesson_judge(RoomLesson *lesson, const Library *library);
void room_judgement_free(RoomJudgement *judgement);

#endif
