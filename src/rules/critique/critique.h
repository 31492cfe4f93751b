/* The experiment of docs/critique.md. Each simulated player teaches every learner, and gives at most one
 * observation to each measure, so that the observations are independent. */
#ifndef RULES_CRITIQUE_CRITIQUE_H
#define RULES_CRITIQUE_CRITIQUE_H

#include "base/file.h"
#include "rules/judge/verdict.h"
#include "rules/learn/learner.h"

#define CRITIQUE_MOST_PLAYERS 1000000

typedef enum { PLAYER_CARELESS, PLAYER_DELIBERATE, PLAYER_SORTS } player_sort;

typedef enum {
    /* These two end in a reading, */
    MEASURE_FIRST_ACT,
    MEASURE_WHOLE_LESSON,
    /* and these in a verdict. */
    MEASURE_ONE_LAW,
    MEASURE_ALL_LAWS,
    MEASURES
} critique_measure;

/* What an observer makes of a maxim. As with verdicts, the good outcome is the last. */
typedef enum { READING_WRONG, READING_NONE, READING_RIGHT, READINGS } reading;

typedef struct {
    int outcomes[VERDICT_KINDS];
} critique_tally;

typedef struct {
    size_t players;
    uint64_t seed;
    critique_tally tallies[MEASURES][PLAYER_SORTS][LEARNER_COUNT];
} critique;

/* Fills in the tallies, for the players and seed that are set. */
void critique_run(critique *result, unsigned threads);

/* With `in_force` it passes over what the learner only suspects. */
reading critique_read(const findings *found, const arena_rules *meant, arena_rule maxim, bool in_force);

/* The share of a tally that is not its good outcome, with Wilson's 95% interval. */
typedef struct {
    int count;
    double share, low, high;
} critique_failures;

critique_failures critique_failures_in(const critique_tally *tally, critique_measure measure);

cw_buffer critique_text(const critique *result);
cw_buffer critique_json(const critique *result);
cw_buffer critique_plot(const critique *result);

#endif
