/* Lessons for the arena's tests and benchmarks. */
#ifndef SUPPORT_LESSONS_H
#define SUPPORT_LESSONS_H

#include "arena/api/handles.h"
#include "arena/play/teacher.h"

#define LESSONS_SHARED 50

/* Touching green splits red, attracts blue and teleports green; red dies and scores; blue costs a point. */
extern const char lessons_three_colours[];

/* Aborts on a mistake in the text. */
ArenaRules lessons_rules(const char *text);

typedef struct {
    int lessons, exact;
    int right, found, meant;
} LessonsScore;

void lessons_count(LessonsScore *score, const ArenaRules *found, const ArenaRules *meant);
/* Over all the lessons' rules together. */
double lessons_f1(LessonsScore score);

/* The shared lessons from `first` to `last`, counting from 1. */
LessonsScore lessons_score_shared(uint8_t learner, int first, int last);
/* Simulated teachers with five maxims each, and the rules in force as they teach. */
LessonsScore lessons_score_taught(uint8_t learner, int demonstrations, int teachers);
/* The same with teachers who teach one rule after another for one command. */
LessonsScore lessons_score_in_turn(uint8_t learner, int first, int teachers);

#endif
