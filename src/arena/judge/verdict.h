/* What kind of game a ruleset makes, judged by how bots of rising skill fare in it. docs/judge.md gives the
 * tests and their thresholds. */
#ifndef ARENA_JUDGE_VERDICT_H
#define ARENA_JUDGE_VERDICT_H

#include "arena/judge/bot.h"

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
} VerdictKind;

extern const char *const verdict_names[VERDICT_KINDS];

typedef struct {
    uint64_t seed;
    /* The cap on things while scores are measured. Growth is always tested against the full cap. */
    uint8_t cap;
    /* A third of the rounds and no look-ahead: a sieve for searches, at a twentieth of the cost. */
    bool quick;
} VerdictTerms;

#define VERDICT_USUAL_TERMS ((VerdictTerms){.seed = 1, .cap = ARENA_CAPACITY})

/* Means are for one round. */
typedef struct {
    int rounds;
    int scores[VERDICT_ROUNDS];
    double mean, variance;
    double gained, lost;
    double setbacks; /* The part of `lost` that came from the player's own collisions and breaches. */
} BotRecord;

/* How many things there were, second by second. */
typedef struct {
    int count;
    uint8_t things[VERDICT_GROWTH_SECONDS + 1];
} GrowthCurve;

typedef struct {
    VerdictKind kind;
    /* Orders rulesets for searches: the kind, plus a fraction for how near it came to the next. */
    double merit;
    BotRecord bots[BOT_SKILLS];
    BotSkill best_mindless, best_skilled, worst;
    double lead;     /* Of skilled play over mindless, in points. */
    double clear_by; /* The least lead that would count. */
    double risk;     /* Points that careless play loses and careful play need not. */
    bool mindless_pays;
    int growth_rounds, explosions;
    double seconds_to_cap; /* In the rounds that reached it. */
    GrowthCurve growth;    /* The first of those. */
    int most_things;
    unsigned firings[ARENA_MAX_RULES];
    uint64_t work;
} Verdict;

void verdict_reach(Verdict *found, const ArenaRules *rules, VerdictTerms terms);

/* For plots: a range that holds 0, 1 and every round's score. */
void verdict_score_range(const Verdict *found, int *low, int *high);
/* The evidence, in a sentence or two. */
void verdict_explain(TextBuffer *out, const Verdict *found);

#endif
