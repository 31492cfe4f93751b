/* The experiment of docs/critique.md. Each simulated player teaches every learner, and gives at most one
 * observation to each measure, so that the observations are independent. */
#ifndef ARENA_CRITIQUE_CRITIQUE_H
#define ARENA_CRITIQUE_CRITIQUE_H

#include "arena/judge/verdict.h"
#include "arena/learn/learner.h"
#include "base/file.h"

#define CRITIQUE_MOST_PLAYERS 1000000

typedef enum { PLAYER_CARELESS, PLAYER_DELIBERATE, PLAYER_SORTS } PlayerSort;

typedef enum {
    /* These two end in a reading, */
    MEASURE_FIRST_ACT,
    MEASURE_WHOLE_LESSON,
    /* and these in a verdict. */
    MEASURE_ONE_LAW,
    MEASURE_ALL_LAWS,
    MEASURES
} CritiqueMeasure;

/* What an observer makes of a maxim. As with verdicts, the good outcome is the last. */
typedef enum { READING_WRONG, READING_NONE, READING_RIGHT, READINGS } Reading;

typedef struct {
    int outcomes[VERDICT_KINDS];
} CritiqueTally;

typedef struct {
    size_t players;
    uint64_t seed;
    CritiqueTally tallies[MEASURES][PLAYER_SORTS][LEARNER_COUNT];
} Critique;

/* Fills in the tallies, for the players and seed that are set. */
void critique_run(Critique *result, unsigned threads);

/* With `in_force` it passes over what the learner only suspects. */
Reading critique_read(const Findings *found, const ArenaRules *meant, ArenaRule maxim, bool in_force);

/* The share of a tally that is not its good outcome, with Wilson's 95% interval. */
typedef struct {
    int count;
    double share, low, high;
} CritiqueFailures;

CritiqueFailures critique_failures_in(const CritiqueTally *tally, CritiqueMeasure measure);

cw_buffer critique_text(const Critique *result);
cw_buffer critique_json(const Critique *result);
cw_buffer critique_plot(const Critique *result);

#endif
