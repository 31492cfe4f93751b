/* Finds the rules that best explain some demonstrations. */
#ifndef MECHANICS_LEARN_INFER_H
#define MECHANICS_LEARN_INFER_H

#include "mechanics/learn/demonstration.h"
#include "mechanics/learn/hypothesis.h"

enum { MOST_READINGS = 24, MOST_DEMONSTRATIONS = 200 };

typedef struct {
    Hypothesis rules;
    uint64_t hash;
    int cost; /* in bits: of the rules, and of the slips that they take some demonstrations for */
} Reading;

/* The cheapest first. */
typedef struct {
    Reading items[MOST_READINGS];
    int count;
} Readings;

typedef struct {
    const Demonstration *items[MOST_DEMONSTRATIONS]; /* the oldest first */
    int count;
    Hypothesis given;
} Evidence;

/* Replaces `readings`, from which it starts. It overwrites the rules of `room`. The work is counted, and
 * never timed. */
void infer_rules(Lexicon *lexicon, Mechanic *room, const Evidence *evidence, Readings *readings);

#endif
