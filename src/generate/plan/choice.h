/* Choosing the best of some candidates. */
#ifndef GENERATE_PLAN_CHOICE_H
#define GENERATE_PLAN_CHOICE_H

#include "blueprint/blueprint.h"

/* Keeps the best of the candidates offered to it. Start with NO_CHOICE. */
typedef struct {
    int index, score;
} Choice;
#define NO_CHOICE ((Choice){NONE, 0})

static inline bool choice_offer(Choice *best, int index, int score) {
    if (best->index != NONE && score <= best->score)
        return false;
    *best = (Choice){index, score};
    return true;
}

/* A number from 0 to `most` that depends only on the key and the candidate's id. Scores that use it keep
 * their order when other candidates come and go, which a stream's draws would not. */
static inline int choice_luck(uint64_t key, const char *id, int most) {
    return (int)(rng_stream(key, id).state % (uint64_t)(most + 1));
}

#endif
