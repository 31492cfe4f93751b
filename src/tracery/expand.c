/* Expands a rule as it reads it: text is copied, an action changes a symbol's stack, a tag recurses. */
#include "base/error.h"
#include "tracery/modifiers.h"
#include "tracery/symbols.h"
#include "tracery/syntax.h"

#include <string.h>

enum { DEEPEST = 1000, MOST_STEPS = 500000, LONGEST_TEXT = 1 << 20, MOST_BYTES_HANDLED = 32 << 20 };

typedef struct {
    TracerySymbol *symbol;
    TraceryChoices *top;
} StackChange;

typedef struct {
    Tracery *grammar;
    Rng *stream;
    Pool *scratch;
    GArray *changes;    /* What each changed stack held before. */
    const char *symbol; /* The innermost one being expanded, for errors. */
    int depth, steps;
    size_t bytes_handled;
    cw_error *error;
} Expansion;

static bool expand_rule(Expansion *run, SyntaxSpan rule, GString *out);

static char *span_text(Expansion *run, const char *start, const char *end) {
    return pool_strndup(run->scratch, start, (size_t)(end - start));
}

static bool spend(Expansion *run, size_t bytes, const GString *out) {
    run->bytes_handled += bytes;
    if (out->len > LONGEST_TEXT)
        return error_set(run->error, "the grammar explodes at \"%s\": the text passes %d bytes", run->symbol,
                         LONGEST_TEXT);
    if (++run->steps > MOST_STEPS || run->bytes_handled > MOST_BYTES_HANDLED)
        return error_set(run->error,
                         "the grammar explodes at \"%s\": one expansion passes %d steps or %d MiB of work",
                         run->symbol, MOST_STEPS, MOST_BYTES_HANDLED >> 20);
    return true;
}

static void set_top(Expansion *run, TracerySymbol *symbol, TraceryChoices *top) {
    StackChange change = {symbol, symbol->top};
    g_array_append_val(run->changes, change);
    symbol->top = top;
}

static void pop(Expansion *run, TracerySymbol *symbol) {
    if (symbol->top)
        set_top(run, symbol, symbol->top->below);
}

/* `pushed` is set to the symbol when the action was a push. */
static bool run_action(Expansion *run, SyntaxSpan action, TracerySymbol **pushed) {
    g_autoptr(GString) text = g_string_new(NULL);
    const char *colon = syntax_find_outside(action, ':', '#', '#');
    if (colon == action.end)
        return expand_rule(run, action, text);
    TracerySymbol *symbol = tracery_symbol_named(run->grammar, span_text(run, action.start, colon));
    if (action.end - colon == 4 && memcmp(colon, ":POP", 4) == 0) {
        pop(run, symbol);
        return true;
    }
    TraceryChoices *choices = pool_one(run->scratch, TraceryChoices);
    for (const char *divider = colon; divider < action.end;) {
        const char *start = divider + 1;
        divider = syntax_find_outside((SyntaxSpan){start, action.end}, ',', '#', '#');
        if (!expand_rule(run, (SyntaxSpan){start, divider}, g_string_truncate(text, 0)))
            return false;
        *pool_append(run->scratch, choices->rules, choices->count) = pool_strdup(run->scratch, text->str);
    }
    choices->below = symbol->top;
    set_top(run, symbol, choices);
    *pushed = symbol;
    return true;
}

/* Runs the action whose [ is at `open`, and moves the span past it. */
static bool take_action(Expansion *run, SyntaxSpan *rest, const char *open, TracerySymbol **pushed) {
    const char *close = syntax_find((SyntaxSpan){open + 1, rest->end}, "]");
    rest->start = MIN(close + 1, rest->end);
    return run_action(run, (SyntaxSpan){open + 1, close}, pushed);
}

static bool expand_symbol(Expansion *run, const char *name, GString *out) {
    const TraceryOptions *options = &run->grammar->options;
    TracerySymbol *symbol = g_hash_table_lookup(run->grammar->symbols, name);
    const char *rule = NULL;
    if (symbol && symbol->top) {
        rule = tracery_choose(run->grammar, symbol->top, run->stream);
    } else if (options->supply) {
        rule = options->supply(options->context, name);
        if (rule && !syntax_check(rule, run->error))
            return error_prefix(run->error, "\"%s\"", name);
    }
    if (!rule) {
        g_string_append_printf(out, "((%s))", name);
        return !options->strict ||
               error_set(run->error, "\"%s\" uses #%s#, which has no rules", run->symbol, name);
    }
    const char *outer = run->symbol;
    run->symbol = name;
    bool expanded = expand_rule(run, syntax_whole(rule), out);
    run->symbol = outer;
    return expanded;
}

/* `words` is "symbol.modifier.modifier". */
static bool expand_modified(Expansion *run, SyntaxSpan words, GString *out) {
    const char *dot = syntax_find(words, ".");
    if (dot == words.end)
        return expand_symbol(run, span_text(run, words.start, dot), out);
    g_autoptr(GString) text = g_string_new(NULL);
    if (!expand_symbol(run, span_text(run, words.start, dot), text))
        return false;
    while (dot < words.end) {
        const char *start = dot + 1;
        dot = syntax_find_outside((SyntaxSpan){start, words.end}, '.', '(', ')');
        const char *modifier = span_text(run, start, dot);
        if (!modifier_apply(text, modifier, LONGEST_TEXT)) {
            if (run->grammar->options.strict)
                return error_set(run->error, "\"%s\" uses the unknown modifier .%s", run->symbol, modifier);
            g_string_append_printf(text, "((.%.*s))", (int)strcspn(modifier, "("), modifier);
        }
        if (!spend(run, text->len + (size_t)(words.end - start), text))
            return false;
    }
    g_string_append_len(out, text->str, (gssize)text->len);
    return true;
}

/* What a tag's own actions push lasts only for that tag. */
static bool expand_tag(Expansion *run, SyntaxSpan tag, GString *out) {
    TracerySymbol **scoped = NULL;
    size_t scoped_count = 0;
    SyntaxSpan words = {tag.start, tag.start};
    while (tag.start < tag.end) {
        const char *open = syntax_find(tag, "[");
        if (open > tag.start)
            words = (SyntaxSpan){tag.start, open};
        if (open == tag.end)
            break;
        TracerySymbol *pushed = NULL;
        if (!take_action(run, &tag, open, &pushed))
            return false;
        if (pushed)
            *pool_append(run->scratch, scoped, scoped_count) = pushed;
    }
    if (words.start < words.end && !expand_modified(run, words, out))
        return false;
    while (scoped_count > 0)
        pop(run, scoped[--scoped_count]);
    return true;
}

static bool expand_rule(Expansion *run, SyntaxSpan rule, GString *out) {
    if (++run->depth > DEEPEST)
        return error_set(run->error, "\"%s\" recurses without end: rules nest more than %d deep", run->symbol,
                         DEEPEST);
    bool going = spend(run, (size_t)(rule.end - rule.start), out);
    while (going && rule.start < rule.end) {
        const char *open = syntax_find(rule, "#[");
        g_string_append_len(out, rule.start, open - rule.start);
        if (open == rule.end)
            break;
        if (*open == '[') {
            TracerySymbol *pushed = NULL;
            going = take_action(run, &rule, open, &pushed);
        } else {
            const char *close = syntax_find((SyntaxSpan){open + 1, rule.end}, "#");
            rule.start = MIN(close + 1, rule.end);
            going = expand_tag(run, (SyntaxSpan){open + 1, close}, out);
        }
        going = going && spend(run, 0, out);
    }
    run->depth--;
    return going;
}

char *tracery_expand(Tracery *grammar, const char *rule, Rng *stream, Pool *memory, cw_error *error) {
    if (!syntax_check(rule, error)) {
        error_format_prefix(error, "\"%s\"", rule);
        return NULL;
    }
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(StackChange));
    g_autoptr(GString) text = g_string_new(NULL);
    Expansion run = {grammar, stream, scratch, changes, rule, .error = error};
    bool expanded = expand_rule(&run, syntax_whole(rule), text);
    for (guint i = changes->len; i-- > 0;) {
        StackChange change = g_array_index(changes, StackChange, i);
        change.symbol->top = change.top;
    }
    if (!expanded)
        return NULL;
    syntax_remove_escapes(text->str);
    return pool_strdup(memory, text->str);
}
