/* What a script does from one start, for every valuation at once: a list of ends, each with the valuations
 * from which some choices and some luck lead to it. The search applies a summary again and again, and never
 * goes back inside a battle or a menu. */
#ifndef PROOF_SEARCH_SUMMARY_H
#define PROOF_SEARCH_SUMMARY_H

#include "proof/search/branches.h"

typedef struct {
    uint32_t end; /* a node */
    Bdd guard;
} Outcome;

/* Outcomes keep their place in the list, and their guards only grow. */
typedef struct {
    uint32_t start;
    Outcome *outcomes;
    int outcome_count;
    int *reads; /* the slots that guards depend on */
    int read_count;
    int *scenes; /* that it arrives in without ending */
    int scene_count;
    uint32_t made_at;
    bool is_long; /* worth remaking only once for many new values */
} Summary;

/* Whether it has been made, and no variable that it reads has gained a value since. */
bool summary_is_fresh(const Branches *branches, const Summary *summary);

/* Makes the summary, or remakes it if a variable that it reads has gained a value. Gives up, and leaves it
 * incomplete, when the count of work passes `work_limit`. */
void summary_refresh(Branches *branches, Summary *summary, uint64_t work_limit);

/* Gives every node that can follow `start` its `guard`, and lists them. False if it ran out of work first. */
bool summary_spread(Branches *branches, uint32_t start, uint64_t work_limit, GArray *visited);

#endif
