/* Holds the proof against a monkey (see monkey.h), which shares the engine with it and none of its
 * assumptions. */
#ifndef SUPPORT_MONKEY_JUDGE_H
#define SUPPORT_MONKEY_JUDGE_H

#include "proof/proof.h"

typedef struct {
    ProofVerdict verdict;
    const char *problem; /* a claim of the proof's that the monkey has shown to be false, or NULL */
    bool wins;           /* the monkey did */
    bool loses_race;     /* in a proved game it got stuck with a timer running, as the proof allows */
    bool gives_up;       /* in a proved game it neither won nor got stuck, from some state */
    int states_located;  /* of the monkey's, among the search's */
    uint64_t ticks;
} MonkeyJudgement;

/* Judges a proof of a game that has a goal. */
MonkeyJudgement monkey_judge(Pool *memory, const CompiledGame *game, const Proof *proof, uint64_t seed);

/* The same for the proof of a seed's lively_game. */
MonkeyJudgement monkey_judge_lively_game(Pool *memory, uint64_t seed);

#endif
