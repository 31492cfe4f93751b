/* Inside a grammar: each symbol is a stack of sets of alternatives, and the top set is in force. */
#ifndef TRACERY_SYMBOLS_H
#define TRACERY_SYMBOLS_H

#include "tracery/tracery.h"

typedef struct tracery_choices {
    const char **rules;
    size_t count;
    size_t dealt; /* When dealing, this many rules at the front have been used. */
    struct tracery_choices *below;
} tracery_choices;

typedef struct {
    const char *name;
    tracery_choices written; /* From the grammar's files. */
    tracery_choices *top;    /* NULL when everything has been popped. */
} tracery_symbol;

struct tracery {
    tracery_options options;
    pool *memory;
    GHashTable *symbols;
};

/* Makes the symbol, with nothing on its stack, when it is new. */
tracery_symbol *tracery_symbol_named(tracery *grammar, const char *name);
const char *tracery_choose(const tracery *grammar, tracery_choices *choices, rng *stream);

#endif
