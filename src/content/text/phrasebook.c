/* Two aims pull apart here: a game should not repeat itself, and recasting one person must not change what
 * anyone else says. So a line is chosen in two steps.
 *
 * First it is dealt cards: for its symbol, and for those that the chosen text names, the least used
 * alternative among the scopes that do not depend on the cast. Dealing is all that one line passes on to the
 * next, and it is the same whoever speaks and however often the line is rerolled.
 *
 * Then it is expanded. Each symbol holds a lottery among all its candidates, whose tickets are hashes of the
 * line's key. A winner from a scope of the cast is said. Any other gives way to the card, unless the line has
 * been rerolled.
 *
 * A symbol that the rule "steady" lists is a notice, which reads alike all through a game, so its lotteries
 * take the game's key. */
#include "content/text/phrasebook.h"

#include "base/error.h"
#include "tracery/tracery.h"

#include <string.h>

typedef struct {
    const char *text;
    const char *grammar; /* Its file. */
    Tracery *guest;      /* If it is the origin of a grammar that keeps its rules to itself. */
    int uses;
} Alternative;

typedef struct {
    Alternative *alternatives;
    int count;
    bool replaces; /* Its symbol's scoped rules do not count. */
} Rule;

enum { MOST_CARDS = 32 };

typedef struct {
    const char *symbol; /* NULL once it is played. */
    Alternative *alternative;
    bool is_fresh; /* A user's, and never said before. */
} Card;

struct Phrasebook {
    Pool *memory;
    GHashTable *rules;
    GPtrArray *symbols; /* In the order read. */
    cw_error fault;     /* Of reading or expanding a guest; empty if none. */
    Tracery *expander;  /* Holds only facts: it asks `supply` for every rule. */
    /* Of the expansion under way: */
    const PhraseContext *context;
    Rng tickets;
    Card cards[MOST_CARDS];
    int card_count;
    const char *last_grammar;
    const char *missing_fact;
    bool checking;
};

typedef struct {
    uint64_t key;
    bool by_uses; /* The least used wins; or else only a user's unused alternative has that right. */
    Alternative *best;
    uint64_t ticket;
    bool is_of_cast;
} Lottery;

enum { GUEST_TURNS = 4 };
/* A user who adds a name or a line wants to meet it in the very next game. */
enum { USERS_HEAD_START = -1 };

static const char *missing_fact(const PhraseContext *context, const char *text) {
    for (const char *mark = strchr(text, '#'); mark; mark = strchr(mark + 1, '#')) {
        for (size_t i = 0; i < context->fact_count; i++) {
            const PhraseFact *fact = &context->facts[i];
            if (fact->value || !g_str_has_prefix(mark + 1, fact->name))
                continue;
            char next = mark[1 + strlen(fact->name)];
            if (next == '#' || next == '.')
                return fact->name;
        }
    }
    return NULL;
}

static int rank_of(const Lottery *draw, const Alternative *candidate) {
    return draw->by_uses ? candidate->uses : MIN(candidate->uses, 0);
}

/* A scoped alternative has two tickets. */
static void enter(Phrasebook *book, Lottery *draw, const char *symbol, const char *scope, bool is_of_cast) {
    g_autofree char *name = scope ? g_strconcat(symbol, "/", scope, NULL) : NULL;
    const Rule *found = g_hash_table_lookup(book->rules, scope ? name : symbol);
    if (!found)
        return;
    Rng tickets = rng_stream(draw->key, scope ? name : symbol);
    for (int i = 0; i < found->count; i++) {
        Alternative *candidate = &found->alternatives[i];
        uint64_t first = rng_next(&tickets), ticket = scope ? MAX(first, rng_mix(first)) : first;
        int lead = draw->best ? rank_of(draw, draw->best) - rank_of(draw, candidate) : 1;
        if (lead < 0 || (lead == 0 && ticket <= draw->ticket))
            continue;
        const char *missing = missing_fact(book->context, candidate->text);
        if (missing)
            book->missing_fact = missing;
        else
            *draw = (Lottery){draw->key, draw->by_uses, candidate, ticket, is_of_cast};
    }
}

static void hold_lottery(Phrasebook *book, Lottery *draw, const char *symbol, bool with_cast) {
    const PhraseContext *context = book->context;
    if (context->roll == 0 && phrasebook_lists(book, "steady", symbol))
        draw->key = context->game_key, draw->by_uses = false;
    size_t first_of_cast = context->scope_count - context->cast_scope_count;
    size_t count = with_cast ? context->scope_count : first_of_cast;
    for (size_t i = phrasebook_is_replaced(book, symbol) ? count : 0; i < count; i++)
        if (context->scopes[i])
            enter(book, draw, symbol, context->scopes[i], i >= first_of_cast);
    enter(book, draw, symbol, NULL, false);
}

static void deal_within(Phrasebook *book, const char *text);

static void deal(Phrasebook *book, const char *symbol) {
    Lottery draw = {book->context->key + (uint64_t)book->card_count, .by_uses = true};
    hold_lottery(book, &draw, symbol, false);
    if (!draw.best || book->card_count == MOST_CARDS)
        return;
    book->cards[book->card_count++] = (Card){symbol, draw.best, draw.best->uses++ == USERS_HEAD_START};
    deal_within(book, draw.best->guest ? "" : draw.best->text);
}

static void deal_within(Phrasebook *book, const char *text) {
    for (const char *start = strchr(text, '#'), *end = NULL; start && (end = strchr(start + 1, '#'));
         start = strchr(end + 1, '#'))
        deal(book, pool_strndup(book->memory, start + 1, strcspn(start + 1, ".#")));
}

static const Card *play_card(Phrasebook *book, const char *symbol) {
    for (Card *card = book->cards; card < book->cards + book->card_count; card++)
        if (g_strcmp0(card->symbol, symbol) == 0) {
            card->symbol = NULL;
            return card;
        }
    return NULL;
}

static char *expand_with_facts(Phrasebook *book, Tracery *grammar, const char *text, cw_error *error) {
    const PhraseContext *context = book->context;
    g_autoptr(GPtrArray) pushed = g_ptr_array_new();
    for (const PhraseFact *fact = context->facts; fact < context->facts + context->fact_count; fact++) {
        if (fact->value && (grammar == book->expander || !tracery_has(grammar, fact->name))) {
            tracery_push(grammar, fact->name, fact->value);
            g_ptr_array_add(pushed, (char *)fact->name);
        }
    }
    char *expanded = tracery_expand(grammar, text, &book->tickets, book->memory, error);
    for (guint i = 0; i < pushed->len; i++)
        tracery_pop(grammar, pushed->pdata[i]);
    return expanded;
}

static const char *text_of(Phrasebook *book, const Alternative *chosen) {
    book->last_grammar = chosen->grammar;
    if (!chosen->guest)
        return chosen->text;
    const char *said = expand_with_facts(book, chosen->guest, chosen->text, &book->fault);
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (; said && *said; said++)
        g_string_append_printf(escaped, strchr("#[]\\", *said) ? "\\%c" : "%c", *said);
    return said ? pool_strdup(book->memory, escaped->str) : NULL;
}

/* Whether some rule's action, such as "[pet:cat]", gives the symbol a value. */
static bool is_assigned(const Phrasebook *book, const char *symbol) {
    g_autofree char *action = g_strconcat("[", symbol, ":", NULL);
    for (guint i = 0; i < book->symbols->len; i++) {
        const Rule *each = g_hash_table_lookup(book->rules, book->symbols->pdata[i]);
        for (int k = 0; k < each->count; k++)
            if (strstr(each->alternatives[k].text, action))
                return true;
    }
    return false;
}

static const char *supply(void *context, const char *symbol) {
    Phrasebook *book = context;
    Lottery draw = {.key = rng_next(&book->tickets)};
    book->missing_fact = NULL;
    hold_lottery(book, &draw, symbol, true);
    if (!draw.best)
        enter(book, &draw, symbol, "else", false);
    if (!draw.best)
        return book->checking && is_assigned(book, symbol) ? "word" : NULL;
    book->missing_fact = NULL;
    const Card *card = play_card(book, symbol);
    bool is_fresh = draw.best->uses == USERS_HEAD_START;
    if (card && book->context->roll == 0 && (card->is_fresh || !draw.is_of_cast))
        return text_of(book, card->alternative);
    draw.best->uses += is_fresh && !book->checking;
    return text_of(book, draw.best);
}

static void add_alternative(Phrasebook *book, const char *symbol, Alternative added) {
    Rule *found = g_hash_table_lookup(book->rules, symbol);
    if (!found) {
        found = pool_one(book->memory, Rule);
        g_hash_table_insert(book->rules, (char *)symbol, found);
        g_ptr_array_add(book->symbols, (char *)symbol);
    }
    *pool_append(book->memory, found->alternatives, found->count) = added;
}

static Tracery *new_expander(Pool *memory, TraceryOptions options) {
    return pool_adopt(memory, tracery_new(options), (GDestroyNotify)tracery_free);
}

/* An ordinary Tracery grammar, written for nothing in particular, becomes small talk. Its "animal" or "title"
 * is not ours, so it gets an expander of its own. */
static void add_guest(Phrasebook *book, const char *grammar, json_t *rules) {
    Tracery *guest = new_expander(book->memory, (TraceryOptions){.strict = true, .deal = true});
    if (!tracery_add(guest, rules, grammar, &book->fault))
        return;
    for (size_t i = 0; i < MAX(GUEST_TURNS, json_array_size(json_object_get(rules, "origin"))); i++)
        add_alternative(book, "chat", (Alternative){"#origin#", grammar, guest, USERS_HEAD_START});
}

static void add_grammar(Phrasebook *book, const Library *packs, const char *grammar, json_t *rules) {
    const char *symbol = NULL;
    json_t *texts = NULL;
    json_object_foreach(rules, symbol, texts) {
        for (size_t i = 0; i < json_array_size(texts); i++) {
            const json_t *text = json_array_get(texts, i);
            int uses = g_hash_table_contains(packs->users_words, text) ? USERS_HEAD_START : 0;
            if (json_is_string(text))
                add_alternative(book, symbol, (Alternative){json_string_value(text), grammar, NULL, uses});
        }
    }
}

Phrasebook *phrasebook_new(Pool *memory, const Library *packs, cw_error *error) {
    Phrasebook *book = pool_one(memory, Phrasebook);
    book->memory = memory;
    book->rules =
        pool_adopt(memory, g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref);
    book->symbols = pool_adopt(memory, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    book->expander =
        new_expander(memory, (TraceryOptions){.strict = true, .supply = supply, .context = book});
    const char *grammar = NULL;
    json_t *rules = NULL;
    json_object_foreach(packs->grammars, grammar, rules) {
        const char *file = pool_printf(memory, "grammars/%s.json", grammar);
        if (json_object_get(rules, "origin"))
            add_guest(book, file, rules);
        else
            add_grammar(book, packs, file, rules);
    }
    if (book->fault.message[0])
        error_format(error, "%s", book->fault.message);
    return book->fault.message[0] ? NULL : book;
}

void phrasebook_replace(Phrasebook *book, const char *file, json_t *rules) {
    const char *symbol = NULL;
    json_t *texts = NULL;
    json_object_foreach(rules, symbol, texts) {
        Rule *found = g_hash_table_lookup(book->rules, symbol);
        if (found)
            *found = (Rule){0};
        for (size_t i = 0; i < MAX(json_array_size(texts), (size_t)json_is_string(texts)); i++) {
            const char *text = json_string_value(json_is_array(texts) ? json_array_get(texts, i) : texts);
            add_alternative(book, symbol, (Alternative){text, file, NULL, 0});
            found = g_hash_table_lookup(book->rules, symbol);
            found->replaces = true;
        }
    }
}

bool phrasebook_is_replaced(const Phrasebook *book, const char *symbol) {
    const Rule *found = g_hash_table_lookup(book->rules, symbol);
    return found && found->replaces;
}

const char **phrasebook_texts(const Phrasebook *book, const char *symbol) {
    const Rule *found = g_hash_table_lookup(book->rules, symbol);
    const char **texts = pool_array(book->memory, const char *, found ? (size_t)found->count + 1 : 1);
    for (int i = 0; found && i < found->count; i++)
        texts[i] = found->alternatives[i].text;
    return texts;
}

bool phrasebook_has_users(const Phrasebook *book, const char *symbol) {
    const Rule *found = g_hash_table_lookup(book->rules, symbol);
    return found && found->count > 0 && found->alternatives[found->count - 1].uses == USERS_HEAD_START;
}

bool phrasebook_has(const Phrasebook *book, const char *symbol) {
    return g_hash_table_contains(book->rules, symbol);
}

bool phrasebook_lists(const Phrasebook *book, const char *symbol, const char *text) {
    const Rule *found = g_hash_table_lookup(book->rules, symbol);
    for (int i = 0; found && i < found->count; i++)
        if (strcmp(found->alternatives[i].text, text) == 0)
            return true;
    return false;
}

/* `chosen` is one of the symbol's alternatives, or NULL for any. */
static char *expand(Phrasebook *book, const char *symbol, const Alternative *chosen,
                    const PhraseContext *context, cw_error *error) {
    book->context = context;
    book->tickets = rng_stream(context->key + (uint64_t)context->roll, symbol);
    book->card_count = 0;
    if (context->dealt && context->text)
        deal_within(book, context->text);
    else if (context->dealt)
        deal(book, symbol);
    book->last_grammar = book->missing_fact = NULL;
    book->fault.message[0] = '\0';
    const char *start = chosen          ? text_of(book, chosen)
                        : context->text ? context->text
                                        : pool_printf(book->memory, "#%s#", symbol);
    char *text = start ? expand_with_facts(book, book->expander, start, error) : NULL;
    book->context = NULL;
    if (text)
        return text;
    if (book->fault.message[0])
        error_format(error, "%s", book->fault.message);
    else if (book->missing_fact)
        error_format(error, "\"%s\" needs #%s#, which is not known there", symbol, book->missing_fact);
    else if (chosen)
        error_format_prefix(error, "\"%s\"", symbol);
    if (book->last_grammar)
        error_format_prefix(error, "%s", book->last_grammar);
    return NULL;
}

char *phrasebook_expand(Phrasebook *book, const char *symbol, const PhraseContext *context, cw_error *error) {
    return expand(book, symbol, NULL, context, error);
}

bool phrasebook_check(Phrasebook *book, const PhraseFact *facts, size_t fact_count, cw_error *error) {
    bool sound = book->checking = true;
    for (guint i = 0; sound && i < book->symbols->len; i++) {
        const char *symbol = book->symbols->pdata[i];
        const char *slash = strchr(symbol, '/'), *scope = slash ? slash + 1 : NULL;
        PhraseContext context = {&scope, 1, 0, facts, fact_count, .key = i};
        const Rule *each = g_hash_table_lookup(book->rules, symbol);
        for (int k = 0; sound && k < each->count; k++)
            sound = expand(book, symbol, &each->alternatives[k], &context, error) != NULL;
    }
    book->checking = false;
    return sound;
}
