/* Lessons for the arena's tests and benchmarks. */
#ifndef SUPPORT_LESSONS_H
#define SUPPORT_LESSONS_H

#include "rules/hosted/hosted.h"
#include "rules/play/teacher.h"

#define LESSONS_SHARED 50

/* Touching green splits red, attracts blue and teleports green; red dies and scores; blue costs a point. */
extern const char lessons_three_colours[];

/* Aborts on a mistake in the text. */
arena_rules lessons_rules(const char *text);

typedef struct {
    int lessons, exact;
    int right, found, meant;
} lessons_score;

void lessons_count(lessons_score *score, const arena_rules *found, const arena_rules *meant);
/* Over all the lessons' rules together. */
double lessons_f1(lessons_score score);

/* The shared lessons from `first` to `last`, counting from 1. */
lessons_score lessons_score_shared(uint8_t learner, int first, int last);
/* Simulated teachers with five maxims each, and the rules in force as they teach. */
lessons_score lessons_score_taught(uint8_t learner, int demonstrations, int teachers);

#endif
