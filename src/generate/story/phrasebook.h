/* The rules of every grammar in a library, chosen by scope and without repeats.
 *
 * For the symbol `chat` under the scopes "gruff" and "forest", the candidates are the alternatives of
 * `chat`, `chat/gruff` and `chat/forest`, less those that mention a fact that is missing. If that leaves
 * none, they are those of `chat/else`. The least used candidate wins. */
#ifndef GENERATE_STORY_PHRASEBOOK_H
#define GENERATE_STORY_PHRASEBOOK_H

#include "generate/pack/pack.h"

typedef struct phrasebook phrasebook;

typedef struct {
    const char *name;
    const char *value; /* Plain text, or NULL when the fact is missing. */
} phrase_fact;

typedef struct {
    const char *const *scopes; /* NULL elements are skipped. */
    size_t scope_count;
    const phrase_fact *facts;
    size_t fact_count;
    rng *stream;
} phrase_context;

/* The library must outlive it. */
phrasebook *phrasebook_new(pool *memory, const Library *packs, cw_error *error);

bool phrasebook_has(const phrasebook *book, const char *symbol);
/* Whether `text` is one of the symbol's alternatives. */
bool phrasebook_lists(const phrasebook *book, const char *symbol, const char *text);

/* NULL on a fault. */
char *phrasebook_expand(phrasebook *book, const char *symbol, const phrase_context *context, cw_error *error);
/* Tries every alternative, so that a slip in a pack fails for every seed and not just for some. */
bool phrasebook_check(phrasebook *book, const phrase_fact *facts, size_t fact_count, cw_error *error);

#endif
