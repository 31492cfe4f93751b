/* What kind of game a ruleset makes, judged by how bots of rising skill fare in it. docs/judge.md gives the
 * tests and their thresholds. */
#ifndef RULES_JUDGE_VERDICT_H
#define RULES_JUDGE_VERDICT_H

#include "rules/judge/bot.h"

#define VERDICT_ROUND_SECONDS 30
#define VERDICT_ROUNDS 12
#define VERDICT_GROWTH_SECONDS 90

typedef enum {
    VERDICT_RUNAWAY,
    VERDICT_INERT,
    VERDICT_LUCK,
    VERDICT_TRIVIAL,
    VERDICT_SKILL,
    VERDICT_KINDS
} verdict_kind;

extern const char *const verdict_names[VERDICT_KINDS];

typedef struct {
    uint64_t seed;
    /* The cap on things while scores are measured. Growth is always tested against the full cap. */
    uint8_t cap;
    /* A third of the rounds and no look-ahead: a sieve for searches, at a twentieth of the cost. */
    bool quick;
} verdict_terms;

#define VERDICT_USUAL_TERMS ((verdict_terms){.seed = 1, .cap = ARENA_CAPACITY})

/* Means are for one round. */
typedef struct {
    int rounds;
    int scores[VERDICT_ROUNDS];
    double mean, variance;
    double gained, lost;
    double setbacks; /* The part of `lost` that came from the player's own collisions and breaches. */
} bot_record;

/* How many things there were, second by second. */
typedef struct {
    int count;
    uint8_t things[VERDICT_GROWTH_SECONDS + 1];
} growth_curve;

typedef struct {
    verdict_kind kind;
    /* Orders rulesets for searches: the kind, plus a fraction for how near it came to the next. */
    double merit;
    bot_record bots[BOT_SKILLS];
    bot_skill best_mindless, best_skilled, worst;
    double lead;     /* Of skilled play over mindless, in points. */
    double clear_by; /* The least lead that would count. */
    double risk;     /* Points that careless play loses and careful play need not. */
    bool mindless_pays;
    int growth_rounds, explosions;
    double seconds_to_cap; /* In the rounds that reached it. */
    growth_curve growth;   /* The first of those. */
    int most_things;
    unsigned firings[ARENA_MAX_RULES];
    uint64_t work;
} verdict;

void verdict_reach(verdict *found, const arena_rules *rules, verdict_terms terms);

/* For plots: a range that holds 0, 1 and every round's score. */
void verdict_score_range(const verdict *found, int *low, int *high);
/* The evidence, in a sentence or two. */
void verdict_explain(scribe *out, const verdict *found);

#endif
