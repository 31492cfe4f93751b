/* Tracery grammars, as the generator uses them. docs/text.md describes the language.
 *
 * A grammar holds state (pushed values, and what was last dealt), so one thread uses it at a time. */
#ifndef TRACERY_TRACERY_H
#define TRACERY_TRACERY_H

#include "base/json.h"
#include "base/pool.h"
#include "base/rng.h"

typedef struct Tracery Tracery;

typedef struct {
    bool deal;   /* Use every alternative of a symbol before any comes again. */
    bool strict; /* A missing symbol or modifier is an error, where Tracery prints ((name)). */
    /* If set, is asked for a rule for each symbol that has none. It may give NULL. */
    const char *(*supply)(void *context, const char *symbol);
    void *context;
} TraceryOptions;

Tracery *tracery_new(TraceryOptions options);
void tracery_free(Tracery *grammar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tracery, tracery_free)

/* Adds a JSON object of symbols; a symbol that is already there gains alternatives. `name` is for errors. */
bool tracery_add(Tracery *grammar, json_t *symbols, const char *name, cw_error *error);
bool tracery_has(const Tracery *grammar, const char *symbol);

/* Makes `symbol` give exactly `text`, whatever characters that holds, until the matching pop. */
void tracery_push(Tracery *grammar, const char *symbol, const char *text);
void tracery_pop(Tracery *grammar, const char *symbol);

/* Expands a rule such as "#origin#", into `memory`. What its actions push or pop is undone afterwards. */
char *tracery_expand(Tracery *grammar, const char *rule, Rng *stream, Pool *memory, cw_error *error);

#endif
