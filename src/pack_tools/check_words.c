/* Finding the rules in a user's grammars and plots that would fail in the middle of a game. */
#include "content/plot/read.h"
#include "pack_tools/check.h"
#include "tracery/tracery.h"

#include <string.h>

typedef struct {
    Pool *memory;
    GHashTable *known; /* symbols that some grammar defines or pushes, and facts that the story supplies */
    bool learning;
    const Plot *plot; /* that is being tried, or NULL */
} Lexicon;

/* Every symbol gives one word, so a rule is tried by itself. */
static const char *supply(void *context, const char *symbol) {
    Lexicon *lexicon = context;
    if (lexicon->learning)
        g_hash_table_add(lexicon->known, pool_strdup(lexicon->memory, symbol));
    const Plot *plot = lexicon->plot;
    bool is_plots = plot && (json_object_get(plot->words, symbol) || g_str_equal(symbol, "home"));
    for (int part = 0; plot && part < PART_FIRST_ROLE + plot->role_count; part++)
        is_plots |= g_str_equal(symbol, plot_part_name(plot, part));
    return is_plots || g_hash_table_contains(lexicon->known, symbol) ? "word" : NULL;
}

static void learn_pushes(Lexicon *lexicon, const char *rule) {
    for (const char *open = strchr(rule, '['); open; open = strchr(open + 1, '[')) {
        size_t length = strcspn(open + 1, ":[]");
        if (open[1 + length] == ':')
            g_hash_table_add(lexicon->known, pool_strndup(lexicon->memory, open + 1, length));
    }
}

static void learn_symbols(Lexicon *lexicon, const Library *library) {
    const char *name = NULL, *symbol = NULL;
    json_t *grammar = NULL, *rules = NULL;
    json_object_foreach(library->grammars, name, grammar) {
        json_object_foreach(grammar, symbol, rules) {
            g_hash_table_add(lexicon->known, pool_strndup(lexicon->memory, symbol, strcspn(symbol, "/")));
            for (size_t i = 0; i < json_array_size(rules); i++)
                if (json_is_string(json_array_get(rules, i)))
                    learn_pushes(lexicon, json_string_value(json_array_get(rules, i)));
        }
    }
}

static void try_text(const Reader *reader, Lexicon *lexicon, Tracery *expander, const char *key,
                     const char *text) {
    cw_error error;
    if (text && !tracery_expand(expander, text, &(Rng){0}, lexicon->memory, &error))
        reader_fault(reader, key, "\"%s\": %s", text, error.message);
}

static void try_steps(const Reader *reader, Lexicon *lexicon, Tracery *expander, const char *beat,
                      PlotSteps steps) {
    for (int i = 0; i < steps.count; i++) {
        try_text(reader, lexicon, expander, beat, steps.items[i].text);
        for (int side = 0; side < 2; side++) {
            try_text(reader, lexicon, expander, beat, steps.items[i].answers[side]);
            try_steps(reader, lexicon, expander, beat, steps.items[i].branches[side]);
        }
    }
}

static void try_rules(const Reader *reader, Lexicon *lexicon, Tracery *expander, json_t *grammar) {
    const char *symbol = NULL;
    json_t *rules = NULL;
    json_object_foreach(grammar, symbol, rules) {
        for (size_t i = 0; i < (json_is_array(rules) ? json_array_size(rules) : 1); i++) {
            const char *rule = json_string_value(json_is_array(rules) ? json_array_get(rules, i) : rules);
            cw_error error;
            if (rule && !tracery_expand(expander, rule, &(Rng){0}, lexicon->memory, &error) &&
                !lexicon->learning)
                reader_fault(reader, symbol, "rule %zu: %s", i + 1, error.message);
        }
    }
}

/* A plot knows its own parts and rules besides. */
static void try_plot(Library *library, const Plot *plot, Lexicon *lexicon, Tracery *expander) {
    const Reader reader = {.library = library, .pack = plot->pack, .file = plot->file};
    lexicon->plot = plot;
    try_rules(&reader, lexicon, expander, plot->words);
    for (const PlotBeat *beat = plot->beats; beat < plot->beats + plot->beat_count; beat++) {
        try_text(&reader, lexicon, expander, beat->id, beat->goal);
        try_steps(&reader, lexicon, expander, beat->id, beat->steps);
        try_steps(&reader, lexicon, expander, beat->id, beat->again);
    }
}

void check_words(Library *library) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    Lexicon lexicon = {memory, known, false, NULL};
    learn_symbols(&lexicon, library);
    g_autoptr(Tracery) expander =
        tracery_new((TraceryOptions){.strict = true, .supply = supply, .context = &lexicon});
    /* The built-in packs come first, and whatever they ask for is a symbol or a fact. */
    for (int i = 0; i < library->pack_count; i++) {
        const Pack *pack = library->packs[i];
        lexicon.learning = pack->built_in;
        for (const Resource *file = pack->files; file < pack->files + pack->file_count; file++)
            if (pack_file_is(pack, file, "grammars/", ".json")) {
                g_autoptr(json_t) grammar = jsonfile_parse(file->data, file->size, file->name, NULL);
                try_rules(&(Reader){.library = library, .pack = pack, .file = file}, &lexicon, expander,
                          grammar);
            }
    }
    lexicon.learning = false;
    for (int i = 0; i < library->plot_count; i++)
        try_plot(library, library->plots[i], &lexicon, expander);
}
