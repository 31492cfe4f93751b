/* Levels. Each has two phases: first teach, then reach the goal by driving alone, in a fresh world. */
#ifndef ARENA_PLAY_LEVEL_H
#define ARENA_PLAY_LEVEL_H

#include "arena/rules/rule.h"

#define LEVEL_COUNT 9
/* Level 0 has no goal and no second phase. */
#define LEVEL_SANDBOX 0

typedef enum { PHASE_TEACHING, PHASE_DRIVING, PHASE_WON, PHASE_LOST } LevelPhase;

/* What has happened in the second phase. */
typedef struct {
    int steps;
    int touches;  /* The player's collisions. */
    int breaches; /* Anyone's. */
    int best_score;
    int held; /* Steps for which a goal that has to last has lasted. */
} LevelTally;

typedef struct {
    LevelPhase phase;
    double progress; /* From 0 to 1. */
    char text[96];   /* Such as "4 of 10 points", or why it was lost. */
} LevelStanding;

typedef struct {
    const char *name, *goal, *hint;
    uint8_t things;
    int seconds;
    void (*assess)(const ArenaState *arena, LevelTally *tally, LevelStanding *standing);
} Level;

extern const Level levels[LEVEL_COUNT + 1];

void level_count_event(LevelTally *tally, uint8_t event);
/* Call it after each step of the second phase. */
void level_assess(const Level *played, const ArenaState *arena, LevelTally *tally, LevelStanding *standing);

#endif
