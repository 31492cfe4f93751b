/* The hypotheses that are one edit away from another. */
#ifndef MECHANICS_LEARN_NEIGHBOURS_H
#define MECHANICS_LEARN_NEIGHBOURS_H

#include "mechanics/learn/hypothesis.h"

typedef struct {
    Lexicon *lexicon;
    const Hypothesis *from;
    const EventSet *events; /* only rules for these are changed or made */
    uint32_t things;        /* only effects on these are tried */
    bool may_restart, may_grow;
    /* `added` is the edit's new effect, or NULL. */
    void (*visit)(void *context, const Hypothesis *neighbour, const Effect *added);
    void *context;
} Neighbourhood;

void neighbours_visit(const Neighbourhood *around);

/* It may matter only through what it sets off. */
static inline bool effect_is_indirect(const Effect *effect) {
    return effect->verb == DO_FIRE || effect->verb == DO_REFLECT || effect->verb == DO_PASS ||
           effect->verb == DO_ADD || effect->verb == DO_BRING;
}

#endif
