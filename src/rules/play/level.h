/* Levels. Each has two phases: first teach, then reach the goal by driving alone, in a fresh world. */
#ifndef RULES_PLAY_LEVEL_H
#define RULES_PLAY_LEVEL_H

#include "rules/rule.h"

#define LEVEL_COUNT 9
/* Level 0 has no goal and no second phase. */
#define LEVEL_SANDBOX 0

typedef enum { PHASE_TEACHING, PHASE_DRIVING, PHASE_WON, PHASE_LOST } level_phase;

/* What has happened in the second phase. */
typedef struct {
    int steps;
    int touches;  /* The player's collisions. */
    int breaches; /* Anyone's. */
    int best_score;
    int held; /* Steps for which a goal that has to last has lasted. */
} level_tally;

typedef struct {
    level_phase phase;
    double progress; /* From 0 to 1. */
    char text[96];   /* Such as "4 of 10 points", or why it was lost. */
} level_standing;

typedef struct {
    const char *name, *goal, *hint;
    uint8_t things;
    int seconds;
    void (*assess)(const arena_state *arena, level_tally *tally, level_standing *standing);
} level;

extern const level levels[LEVEL_COUNT + 1];

void level_count_event(level_tally *tally, uint8_t event);
/* Call it after each step of the second phase. */
void level_assess(const level *played, const arena_state *arena, level_tally *tally,
                  level_standing *standing);

#endif
