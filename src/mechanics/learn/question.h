/* A situation that tells two readings apart. */
#ifndef MECHANICS_LEARN_QUESTION_H
#define MECHANICS_LEARN_QUESTION_H

#include "base/rng.h"
#include "mechanics/learn/infer.h"

typedef struct {
    Situation situation;
    Outcome outcomes[2]; /* by the best reading, and by its rival */
} Question;

/* False if the readings that are nearly as good as the best all behave as it does. `empty` is a room with
 * nothing in it. */
bool question_find(Lexicon *lexicon, const Board *empty, const Readings *readings, Rng *random,
                   Question *question);

/* The same for any rules: the first of `rooms` against each of the others. */
bool question_between(const Board *empty, const Mechanic *rooms, int count, Rng *random, Question *question);

#endif
