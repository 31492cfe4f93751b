/* A verdict, with the rule most to blame for it and the smallest change that gives a game of skill. The
 * search stops after a fixed amount of work, so it is always quick and always gives the same answer. */
#ifndef ARENA_JUDGE_ADVICE_H
#define ARENA_JUDGE_ADVICE_H

#include "arena/judge/verdict.h"

#define ADVICE_MOST_CHANGES (ARENA_MAX_RULES + 2)

/* Both together replace a rule. */
typedef struct {
    bool removes, adds;
    ArenaRule removed, added;
} RuleChange;

typedef struct {
    Verdict found;
    /* The rule whose absence matters most, or -1. In a game of skill, it is the one that the game rests on.
     */
    int blamed;
    VerdictKind without_blamed;
    /* No changes means that none is needed, or that none was found. */
    int change_count;
    RuleChange changes[ADVICE_MOST_CHANGES];
    ArenaRules repaired;
} Advice;

void advice_give(Advice *given, const ArenaRules *rules, VerdictTerms terms);

/* The verdict, its evidence and a plot, for a terminal. */
void advice_write_text(TextBuffer *out, const Advice *given, const ArenaRules *rules);
void advice_write_json(TextBuffer *out, const Advice *given, const ArenaRules *rules);

#endif
