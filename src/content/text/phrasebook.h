/* The rules of every grammar in a library, chosen by scope and with few repeats.
 *
 * For the symbol `chat` under the scopes "gruff" and "forest", the candidates are the alternatives of
 * `chat`, `chat/gruff` and `chat/forest`, less those that mention a fact that is missing. If that leaves
 * none, they are those of `chat/else`. phrasebook.c says how one is chosen. */
#ifndef CONTENT_TEXT_PHRASEBOOK_H
#define CONTENT_TEXT_PHRASEBOOK_H

#include "content/pack/pack.h"

typedef struct Phrasebook Phrasebook;

typedef struct {
    const char *name;
    const char *value; /* Plain text, or NULL when the fact is missing. */
} PhraseFact;

typedef struct {
    const char *const *scopes; /* NULL elements are skipped. */
    size_t scope_count;
    size_t cast_scope_count; /* The last so many scopes depend on who is cast. */
    const PhraseFact *facts;
    size_t fact_count;
    uint64_t key; /* Decides the choices, and should be the same only for the same line of the same game. */
    int roll;     /* Each gives other choices. */
    bool dealt;   /* It keeps clear of the wordings that other such lines have. */
    const char *text;  /* To expand in place of the symbol's rule; or NULL. */
    uint64_t game_key; /* The same for every line of a game. */
} PhraseContext;

/* The library must outlive it. */
Phrasebook *phrasebook_new(Pool *memory, const Library *packs, cw_error *error);

/* These rules take the place of any of the same name, whatever their scope. `rules` may be NULL. */
void phrasebook_replace(Phrasebook *book, const char *file, json_t *rules);
bool phrasebook_is_replaced(const Phrasebook *book, const char *symbol);

/* The symbol's alternatives, and then NULL. */
const char **phrasebook_texts(const Phrasebook *book, const char *symbol);
/* Whether one of them is a user's and has not been said. */
bool phrasebook_has_users(const Phrasebook *book, const char *symbol);
bool phrasebook_has(const Phrasebook *book, const char *symbol);
/* Whether `text` is one of the symbol's alternatives. */
bool phrasebook_lists(const Phrasebook *book, const char *symbol, const char *text);

/* NULL on a fault. */
char *phrasebook_expand(Phrasebook *book, const char *symbol, const PhraseContext *context, cw_error *error);
/* Tries every alternative, so that a slip in a pack fails for every seed and not just for some. */
bool phrasebook_check(Phrasebook *book, const PhraseFact *facts, size_t fact_count, cw_error *error);

#endif
