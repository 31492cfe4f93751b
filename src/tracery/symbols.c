#include "tracery/symbols.h"

#include "base/error.h"
#include "tracery/syntax.h"

Tracery *tracery_new(TraceryOptions options) {
    Pool *memory = pool_new();
    Tracery *grammar = pool_one(memory, Tracery);
    *grammar = (Tracery){options, memory, g_hash_table_new(g_str_hash, g_str_equal)};
    return grammar;
}

void tracery_free(Tracery *grammar) {
    if (!grammar)
        return;
    g_hash_table_unref(grammar->symbols);
    pool_free(grammar->memory);
}

TracerySymbol *tracery_symbol_named(Tracery *grammar, const char *name) {
    TracerySymbol *symbol = g_hash_table_lookup(grammar->symbols, name);
    if (!symbol) {
        symbol = pool_one(grammar->memory, TracerySymbol);
        symbol->name = pool_strdup(grammar->memory, name);
        g_hash_table_insert(grammar->symbols, (char *)symbol->name, symbol);
    }
    return symbol;
}

static bool add_rule(Tracery *grammar, TracerySymbol *symbol, const json_t *rule, cw_error *error) {
    if (!json_is_string(rule))
        return error_set(error, "expected text in quotes");
    if (!syntax_check(json_string_value(rule), error))
        return false;
    *pool_append(grammar->memory, symbol->written.rules, symbol->written.count) =
        pool_strdup(grammar->memory, json_string_value(rule));
    if (!symbol->top)
        symbol->top = &symbol->written;
    return true;
}

bool tracery_add(Tracery *grammar, json_t *symbols, const char *name, cw_error *error) {
    if (!json_is_object(symbols))
        return error_set(error, "%s: a grammar is a JSON object, such as {\"origin\": [\"Hello\"]}", name);
    const char *key = NULL;
    json_t *rules = NULL;
    json_object_foreach(symbols, key, rules) {
        TracerySymbol *symbol = tracery_symbol_named(grammar, key);
        if (!json_is_array(rules) && !add_rule(grammar, symbol, rules, error))
            return error_prefix(error, "%s: \"%s\"", name, key);
        for (size_t i = 0; i < json_array_size(rules); i++)
            if (!add_rule(grammar, symbol, json_array_get(rules, i), error))
                return error_prefix(error, "%s: \"%s\", alternative %zu", name, key, i + 1);
    }
    return true;
}

bool tracery_has(const Tracery *grammar, const char *symbol) {
    const TracerySymbol *found = g_hash_table_lookup(grammar->symbols, symbol);
    return found && found->top;
}

void tracery_push(Tracery *grammar, const char *symbol, const char *text) {
    g_autoptr(GString) escaped = g_string_new(NULL);
    syntax_append_escaped(escaped, text);
    TracerySymbol *target = tracery_symbol_named(grammar, symbol);
    TraceryChoices *pushed = pool_one(grammar->memory, TraceryChoices);
    *pool_append(grammar->memory, pushed->rules, pushed->count) = pool_strdup(grammar->memory, escaped->str);
    pushed->below = target->top;
    target->top = pushed;
}

void tracery_pop(Tracery *grammar, const char *symbol) {
    TracerySymbol *target = tracery_symbol_named(grammar, symbol);
    if (target->top)
        target->top = target->top->below;
}

const char *tracery_choose(const Tracery *grammar, TraceryChoices *choices, Rng *stream) {
    if (choices->count == 1)
        return choices->rules[0];
    if (!grammar->options.deal)
        return choices->rules[rng_below(stream, (uint32_t)choices->count)];
    /* A new round does not open with the rule that closed the last one. */
    bool new_round = choices->dealt == choices->count;
    if (new_round)
        choices->dealt = 0;
    size_t index =
        choices->dealt + rng_below(stream, (uint32_t)(choices->count - choices->dealt - new_round));
    const char *rule = choices->rules[index];
    choices->rules[index] = choices->rules[choices->dealt];
    choices->rules[choices->dealt++] = rule;
    return rule;
}
