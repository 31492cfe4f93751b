/* Inside a grammar: each symbol is a stack of sets of alternatives, and the top set is in force. */
#ifndef TRACERY_SYMBOLS_H
#define TRACERY_SYMBOLS_H

#include "tracery/tracery.h"

typedef struct TraceryChoices {
    const char **rules;
    size_t count;
    size_t dealt; /* When dealing, this many rules at the front have been used. */
    struct TraceryChoices *below;
} TraceryChoices;

typedef struct {
    const char *name;
    TraceryChoices written; /* From the grammar's files. */
    TraceryChoices *top;    /* NULL when everything has been popped. */
} TracerySymbol;

struct Tracery {
    TraceryOptions options;
    Pool *memory;
    GHashTable *symbols;
};

/* Makes the symbol, with nothing on its stack, when it is new. */
TracerySymbol *tracery_symbol_named(Tracery *grammar, const char *name);
const char *tracery_choose(const Tracery *grammar, TraceryChoices *choices, Rng *stream);

#endif
