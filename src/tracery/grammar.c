/* The public face of tracery.h. */
#include "base/error.h"
#include "cartwright/text.h"
#include "tracery/tracery.h"

static const size_t LARGEST_FILE = 32 * MEBIBYTE;

struct cw_grammar {
    Tracery *symbols;
    char *name;
    Pool *last_text;
};

cw_grammar *cw_grammar_parse(const void *data, size_t size, const char *name, cw_error *error) {
    g_autoptr(json_t) json = jsonfile_parse(data, size, name, error);
    g_autoptr(Tracery) symbols = tracery_new((TraceryOptions){0});
    if (!json || !tracery_add(symbols, json, name, error))
        return NULL;
    cw_grammar *grammar = g_new(cw_grammar, 1);
    *grammar = (cw_grammar){g_steal_pointer(&symbols), g_strdup(name), NULL};
    return grammar;
}

cw_grammar *cw_grammar_open(const char *path, cw_error *error) {
    g_auto(cw_buffer) contents = {0};
    if (!file_read(path, LARGEST_FILE, &contents, error))
        return NULL;
    return cw_grammar_parse(contents.data, contents.size, path, error);
}

void cw_grammar_free(cw_grammar *grammar) {
    if (!grammar)
        return;
    tracery_free(grammar->symbols);
    pool_free(grammar->last_text);
    g_free(grammar->name);
    g_free(grammar);
}

const char *cw_grammar_expand(cw_grammar *grammar, const char *rule, uint64_t seed, uint64_t index,
                              cw_error *error) {
    if (!g_utf8_validate(rule, -1, NULL)) {
        error_format(error, "the start rule is not UTF-8 text");
        return NULL;
    }
    /* The rule may be the last result. */
    G_GNUC_UNUSED g_autoptr(Pool) previous = grammar->last_text;
    grammar->last_text = pool_new();
    Rng text_stream = rng_stream(seed, "text");
    Rng stream = rng_fork(&text_stream, "expansion", index);
    const char *text = tracery_expand(grammar->symbols, rule, &stream, grammar->last_text, error);
    if (!text)
        error_format_prefix(error, "%s", grammar->name);
    return text;
}
