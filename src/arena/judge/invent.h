/* A search for games of skill that differ from one another. */
#ifndef ARENA_JUDGE_INVENT_H
#define ARENA_JUDGE_INVENT_H

#include "arena/judge/verdict.h"

#define INVENT_MOST 100

/* Fills `games` with up to `count` rulesets, and returns how many. Each begins with the pinned rules, is
 * judged a game of skill under `terms`, and shares less than half of its other rules with any earlier one. A
 * larger count only adds games at the end. It finds fewer when the pinned rules leave no room for skill. */
int invent_games(ArenaRules *games, int count, const ArenaRules *pinned, uint64_t seed, VerdictTerms terms);

#endif
