/* A verdict, with the rule most to blame for it and the smallest change that gives a game of skill. The
 * search stops after a fixed amount of work, so it is always quick and always gives the same answer. */
#ifndef RULES_JUDGE_ADVICE_H
#define RULES_JUDGE_ADVICE_H

#include "rules/judge/verdict.h"

#define ADVICE_MOST_CHANGES (ARENA_MAX_RULES + 2)

/* Both together replace a rule. */
typedef struct {
    bool removes, adds;
    arena_rule removed, added;
} rule_change;

typedef struct {
    verdict found;
    /* The rule whose absence matters most, or -1. In a game of skill, it is the one that the game rests on.
     */
    int blamed;
    verdict_kind without_blamed;
    /* No changes means that none is needed, or that none was found. */
    int change_count;
    rule_change changes[ADVICE_MOST_CHANGES];
    arena_rules repaired;
} advice;

void advice_give(advice *given, const arena_rules *rules, verdict_terms terms);

/* The verdict, its evidence and a plot, for a terminal. */
void advice_write_text(scribe *out, const advice *given, const arena_rules *rules);
void advice_write_json(scribe *out, const advice *given, const arena_rules *rules);

#endif
