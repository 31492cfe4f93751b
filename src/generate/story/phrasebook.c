#include "generate/story/phrasebook.h"

#include "base/error.h"
#include "tracery/tracery.h"

#include <string.h>

typedef struct {
    const char *text;
    const char *grammar; /* The name of its file. */
    int uses;
} alternative;

typedef struct {
    alternative *alternatives;
    int count;
} rule;

struct phrasebook {
    pool *memory;
    GHashTable *rules;
    tracery *expander; /* Holds only facts: it asks `supply` for every rule. */
    /* Of the expansion under way: */
    const phrase_context *context;
    const char *last_grammar;
    const char *missing_fact;
};

typedef struct {
    alternative *best;
    uint32_t weight; /* Of all the candidates that are as little used as the best. */
} lottery;

enum { WEIGHT_PLAIN = 1, WEIGHT_SCOPED = 2 };

static const char *missing_fact(const phrase_context *context, const char *text) {
    for (const char *mark = strchr(text, '#'); mark; mark = strchr(mark + 1, '#')) {
        for (size_t i = 0; i < context->fact_count; i++) {
            const phrase_fact *fact = &context->facts[i];
            if (fact->value || !g_str_has_prefix(mark + 1, fact->name))
                continue;
            char next = mark[1 + strlen(fact->name)];
            if (next == '#' || next == '.')
                return fact->name;
        }
    }
    return NULL;
}

static void enter(phrasebook *book, lottery *draw, const char *symbol, const char *scope) {
    g_autofree char *name = scope ? g_strconcat(symbol, "/", scope, NULL) : NULL;
    const rule *found = g_hash_table_lookup(book->rules, scope ? name : symbol);
    uint32_t weight = scope ? WEIGHT_SCOPED : WEIGHT_PLAIN;
    for (int i = 0; found && i < found->count; i++) {
        alternative *candidate = &found->alternatives[i];
        if (draw->best && candidate->uses > draw->best->uses)
            continue;
        const char *missing = missing_fact(book->context, candidate->text);
        if (missing) {
            book->missing_fact = missing;
            continue;
        }
        if (draw->best && candidate->uses < draw->best->uses)
            draw->weight = 0;
        draw->weight += weight;
        if (rng_below(book->context->stream, draw->weight) < weight)
            draw->best = candidate;
    }
}

static const char *supply(void *context, const char *symbol) {
    phrasebook *book = context;
    lottery draw = {0};
    book->missing_fact = NULL;
    for (size_t i = 0; i < book->context->scope_count; i++)
        if (book->context->scopes[i])
            enter(book, &draw, symbol, book->context->scopes[i]);
    enter(book, &draw, symbol, NULL);
    if (!draw.best)
        enter(book, &draw, symbol, "else");
    if (!draw.best)
        return NULL;
    book->missing_fact = NULL;
    book->last_grammar = draw.best->grammar;
    draw.best->uses++;
    return draw.best->text;
}

static void add_rule(phrasebook *book, const char *grammar, const char *symbol, const json_t *texts) {
    /* An ordinary Tracery grammar, written for nothing in particular, becomes small talk. */
    if (strcmp(symbol, "origin") == 0)
        symbol = "chat";
    rule *found = g_hash_table_lookup(book->rules, symbol);
    if (!found) {
        found = pool_one(book->memory, rule);
        g_hash_table_insert(book->rules, (char *)symbol, found);
    }
    for (size_t i = 0; i < json_array_size(texts); i++) {
        const char *text = json_string_value(json_array_get(texts, i));
        if (text)
            *pool_append(book->memory, found->alternatives, found->count) = (alternative){text, grammar, 0};
    }
}

phrasebook *phrasebook_new(pool *memory, const Library *packs) {
    phrasebook *book = pool_one(memory, phrasebook);
    book->memory = memory;
    book->rules =
        pool_adopt(memory, g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref);
    tracery_options options = {.strict = true, .supply = supply, .context = book};
    book->expander = pool_adopt(memory, tracery_new(options), (GDestroyNotify)tracery_free);
    const char *grammar = NULL, *symbol = NULL;
    json_t *rules = NULL, *texts = NULL;
    json_object_foreach(packs->grammars, grammar, rules) {
        json_object_foreach(rules, symbol, texts) {
            add_rule(book, grammar, symbol, texts);
        }
    }
    return book;
}

bool phrasebook_has(const phrasebook *book, const char *symbol) {
    return g_hash_table_contains(book->rules, symbol);
}

bool phrasebook_lists(const phrasebook *book, const char *symbol, const char *text) {
    const rule *found = g_hash_table_lookup(book->rules, symbol);
    for (int i = 0; found && i < found->count; i++)
        if (strcmp(found->alternatives[i].text, text) == 0)
            return true;
    return false;
}

char *phrasebook_expand(phrasebook *book, const char *symbol, const phrase_context *context,
                        cw_error *error) {
    book->context = context;
    book->last_grammar = book->missing_fact = NULL;
    for (size_t i = 0; i < context->fact_count; i++)
        if (context->facts[i].value)
            tracery_push(book->expander, context->facts[i].name, context->facts[i].value);
    g_autofree char *start = g_strconcat("#", symbol, "#", NULL);
    char *text = tracery_expand(book->expander, start, context->stream, book->memory, error);
    for (size_t i = 0; i < context->fact_count; i++)
        if (context->facts[i].value)
            tracery_pop(book->expander, context->facts[i].name);
    book->context = NULL;

    if (!text && book->missing_fact)
        error_format(error, "\"%s\" needs #%s#, which is not known there", symbol, book->missing_fact);
    if (!text && book->last_grammar)
        error_format_prefix(error, "grammars/%s.json", book->last_grammar);
    return text;
}
