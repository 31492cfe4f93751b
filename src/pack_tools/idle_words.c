/* Rules of a user's grammars that no game would ever say, and letters that the font lacks.
 *
 * The built-in grammars show what a game asks for. Any other rule must be reached from one of those, or from
 * a plot. A scope must be one that ours use, or the name of something in the packs. */
#include "base/text.h"
#include "content/pack/reader.h"
#include "content/plot/plot.h"
#include "content/text/pages.h"
#include "pack_tools/idle.h"

#include <string.h>

typedef struct {
    IdleList *list;
    const Library *library;
    GHashTable *asked;   /* the symbols that a game asks for */
    GHashTable *facts;   /* those that our texts name and the game itself supplies */
    GHashTable *reached; /* from the user's texts */
    GHashTable *scopes;
} Usage;

static GHashTable *new_set(Pool *memory) {
    return pool_adopt(memory, g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref);
}

static char *symbol_of(Pool *memory, const char *rule) {
    return pool_strndup(memory, rule, strcspn(rule, "/"));
}

/* Adds each word that could be a tag, as in #word#, #word.s# and #[a:b]word#, anywhere in a value. */
static void add_tags(Pool *memory, GHashTable *set, json_t *value) {
    for (const char *at = json_string_value(value); at && (at = strpbrk(at, "#]"));) {
        size_t length = strcspn(++at, "#.[] ");
        if (length > 0 && (at[length] == '#' || at[length] == '.'))
            g_hash_table_add(set, pool_strndup(memory, at, length));
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        add_tags(memory, set, json_array_get(value, i));
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        add_tags(memory, set, member);
    }
}

static json_t *parse(Pool *memory, const Resource *file) {
    json_t *value = jsonfile_parse(file->data, file->size, file->name, NULL);
    return value ? pool_adopt(memory, value, (GDestroyNotify)json_decref) : NULL;
}

static void learn_ours(Usage *usage, json_t *grammar) {
    const char *rule = NULL;
    json_t *texts = NULL;
    json_object_foreach(grammar, rule, texts) {
        g_hash_table_add(usage->asked, symbol_of(usage->list->memory, rule));
        if (strchr(rule, '/'))
            g_hash_table_add(usage->scopes, strchr(rule, '/') + 1);
    }
    add_tags(usage->list->memory, usage->facts, grammar);
}

static void add_texts_as_scopes(Usage *usage, const char *rule, const char *prefix) {
    const char *name = NULL;
    json_t *grammar = NULL;
    json_object_foreach(usage->library->grammars, name, grammar) {
        json_t *texts = json_object_get(grammar, rule);
        for (size_t i = 0; i < json_array_size(texts); i++)
            if (json_is_string(json_array_get(texts, i)))
                g_hash_table_add(usage->scopes, pool_printf(usage->list->memory, "%s%s", prefix,
                                                            json_string_value(json_array_get(texts, i))));
    }
}

static void learn_scopes(Usage *usage) {
    static const char *const KEYS[] = {"voice", "names", "premise"};
    static const char *const OTHERS[] = {"else", "near",   "local",      "indoors",     "novice",
                                         "one",  "tunnel", "drawn_hero", "drawn_mentor"};
    const Library *library = usage->library;
    for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++)
        g_hash_table_add(usage->scopes, (char *)OTHERS[i]);
    for (const Sprite *each = library->sprites; each < library->sprites + library->sprite_count; each++) {
        g_hash_table_add(usage->scopes, (char *)each->art->name);
        g_hash_table_add(usage->scopes, pool_printf(usage->list->memory, "by_%s", each->art->name));
        for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
            if (art_value(each->art, KEYS[i]))
                g_hash_table_add(usage->scopes, (char *)art_value(each->art, KEYS[i]));
    }
    for (int i = 0; i < library->all_region_count; i++)
        g_hash_table_add(usage->scopes, (char *)library->all_regions[i]->name);
    for (int i = 0; i < library->blight_count; i++)
        g_hash_table_add(usage->scopes, (char *)library->blights[i]->name);
    for (int i = 0; i < library->mechanic_count; i++)
        g_hash_table_add(usage->scopes, (char *)library->mechanics[i]->name);
    add_texts_as_scopes(usage, "riddle", "");
    add_texts_as_scopes(usage, "villain_motive", "for_");
}

static bool is_scope(const Usage *usage, const char *scope) {
    const char *villain = strstr(scope, "_by_");
    return g_hash_table_contains(usage->scopes, scope) ||
           (villain && is_scope(usage, pool_strndup(usage->list->memory, scope, (size_t)(villain - scope))) &&
            is_scope(usage, villain + 1));
}

static int by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool has_same_letters(const char *one, const char *other) {
    for (;; one++, other++) {
        one += strspn(one, "_- "), other += strspn(other, "_- ");
        if (!*one || g_ascii_tolower(*one) != g_ascii_tolower(*other))
            return !*one && !*other;
    }
}

/* `; did you mean "hero_name"?`, or else `otherwise`. */
static const char *advise(const Usage *usage, const char *typed, GHashTable *set, const char *otherwise) {
    guint count = 0;
    g_autofree const char **known = (const char **)g_hash_table_get_keys_as_array(set, &count);
    qsort(known, count, sizeof *known, by_text);
    Pool *memory = usage->list->memory;
    const char *named = pool_printf(memory, "%s_name", g_str_equal(typed, "macguffin") ? "treasure" : typed);
    const char *meant = g_hash_table_contains(set, named) ? named : text_suggest(typed, known);
    for (guint i = 0; i < count; i++)
        meant = has_same_letters(typed, known[i]) ? known[i] : meant;
    return meant ? pool_printf(memory, "; did you mean \"%s\"?", meant) : otherwise;
}

static bool is_live(const Usage *usage, GHashTable *reached, bool is_guest, const char *symbol) {
    if (is_guest)
        return g_str_equal(symbol, "origin") || g_hash_table_contains(reached, symbol);
    return g_hash_table_contains(usage->asked, symbol) ||
           (g_hash_table_contains(reached, symbol) && !g_hash_table_contains(usage->facts, symbol));
}

/* Returns whether anything new was reached. A grammar with an "origin" keeps its rules to itself. */
static bool spread(const Usage *usage, GHashTable *reached, json_t *grammar) {
    guint before = g_hash_table_size(reached);
    const char *rule = NULL;
    json_t *texts = NULL;
    json_object_foreach(grammar, rule, texts) {
        if (is_live(usage, reached, json_object_get(grammar, "origin"), symbol_of(usage->list->memory, rule)))
            add_tags(usage->list->memory, reached, texts);
    }
    return g_hash_table_size(reached) > before;
}

static void find_lost_letters(const Usage *usage, const Resource *file, const char *key, json_t *value) {
    const char *text = json_string_value(value), *inner = NULL;
    if (text && pages_lose_letters(text))
        idle_add(usage->list, false, "%s: \"%s\": the game's font shows \"%s\" as \"%s\"", file->name, key,
                 text, pages_printable(usage->list->memory, text));
    for (size_t i = 0; i < json_array_size(value); i++)
        find_lost_letters(usage, file, key, json_array_get(value, i));
    json_t *member = NULL;
    json_object_foreach(value, inner, member) {
        find_lost_letters(usage, file, inner, member);
    }
}

static void judge_grammar(const Usage *usage, const Resource *file, json_t *grammar) {
    bool is_guest = json_object_get(grammar, "origin");
    GHashTable *reached = is_guest ? new_set(usage->list->memory) : usage->reached;
    while (is_guest && spread(usage, reached, grammar))
        continue;
    const char *rule = NULL;
    json_t *texts = NULL;
    json_object_foreach(grammar, rule, texts) {
        const char *symbol = symbol_of(usage->list->memory, rule), *slash = strchr(rule, '/');
        if (is_guest && !is_live(usage, reached, true, rule))
            idle_add(usage->list, g_hash_table_contains(usage->asked, symbol) && (slash || strchr(rule, '_')),
                     "%s: \"%s\": has no effect, as \"origin\" does not lead to it; rules for the story go "
                     "in a file with no \"origin\"",
                     file->name, rule);
        else if (!is_guest && !is_live(usage, reached, false, symbol))
            idle_add(usage->list, true, "%s: \"%s\": has no effect, as no game asks for it%s", file->name,
                     rule,
                     advise(usage, symbol, usage->asked,
                            pool_printf(usage->list->memory, "; use it in another rule as #%s#", symbol)));
        else if (!is_guest && slash && !is_scope(usage, slash + 1))
            idle_add(usage->list, true, "%s: \"%s\": has no effect, as nothing is called \"%s\"%s",
                     file->name, rule, slash + 1, advise(usage, slash + 1, usage->scopes, ""));
    }
}

void idle_find_words(IdleList *list, const Library *library) {
    Pool *memory = list->memory;
    Usage usage = {list, library, new_set(memory), new_set(memory), new_set(memory), new_set(memory)};
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GPtrArray) grammars = g_ptr_array_new();
    for (int i = 0; i < library->pack_count; i++) {
        const Pack *pack = library->packs[i];
        for (const Resource *file = pack->files; !pack->built_in && file < pack->files + pack->file_count;
             file++) {
            bool is_grammar = pack_file_is(pack, file, "grammars/", ".json"),
                 is_plot = pack_file_is(pack, file, "plots/", ".json");
            json_t *value = is_grammar || is_plot || pack_file_is(pack, file, "pack.json", "")
                                ? parse(memory, file)
                                : NULL;
            find_lost_letters(&usage, file, "credits",
                              is_grammar || is_plot ? value : json_object_get(value, "credits"));
            if (is_plot)
                add_tags(memory, usage.reached, value);
            if (is_grammar && json_is_object(value))
                g_ptr_array_add(files, (void *)file), g_ptr_array_add(grammars, value);
        }
    }
    if (grammars->len == 0)
        return;
    for (int i = 0; i < library->pack_count && library->packs[i]->built_in; i++)
        for (const Resource *file = library->packs[i]->files;
             file < library->packs[i]->files + library->packs[i]->file_count; file++)
            if (pack_file_is(library->packs[i], file, "grammars/", ".json"))
                learn_ours(&usage, parse(memory, file));
    g_hash_table_add(usage.asked, "villain_name");
    g_hash_table_add(usage.asked, "treasure_name");
    learn_scopes(&usage);
    for (bool grew = true; grew;) {
        grew = false;
        for (guint i = 0; i < grammars->len; i++)
            grew |= !json_object_get(grammars->pdata[i], "origin") &&
                    spread(&usage, usage.reached, grammars->pdata[i]);
    }
    for (guint i = 0; i < grammars->len; i++)
        judge_grammar(&usage, files->pdata[i], grammars->pdata[i]);
}
