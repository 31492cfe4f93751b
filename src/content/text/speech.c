/* Turns a situation and its facts into words. */
#include "base/error.h"
#include "base/text.h"
#include "blueprint/actors.h"
#include "content/text/pages.h"
#include "content/text/state.h"
#include "tracery/modifiers.h"

#include <inttypes.h>
#include <string.h>

static const char *kind_of(const StoryThing *thing) {
    return thing ? thing->kind : NULL;
}

static const char *name_of(const StoryThing *thing) {
    return thing ? thing->name : NULL;
}

static const char *with_article(Story *tale, const StoryThing *thing) {
    return thing && !thing->proper ? pool_printf(tale->memory, "the %s", thing->name) : name_of(thing);
}

static char *expand(Story *tale, const char *symbol, const PhraseContext *context) {
    const char *text = phrasebook_expand(tale->book, symbol, context, story_fault(tale));
    if (text && pages_lose_letters(text))
        blueprint_add_warning(tale->blueprint, "the game shows \"%s\" as \"%s\"", text,
                              pages_printable(tale->memory, text));
    return pages_printable(tale->memory, text ? text : "...");
}

static const PhraseFact LEADS_TO_INSERT[] = {
    {"hero", "#hero#"}, {"villain", "#villain#"}, {"macguffin", "#treasure#"}};

const char *story_name_from(Story *tale, const char *text, Rng *random) {
    return expand(tale, "title",
                  &(PhraseContext){.facts = LEADS_TO_INSERT,
                                   .fact_count = G_N_ELEMENTS(LEADS_TO_INSERT),
                                   .key = rng_next(random),
                                   .text = text});
}

const char *story_name(Story *tale, const char *symbol, const char *scope, const char *other_scope,
                       Rng *random) {
    const char *scopes[] = {scope, other_scope};
    PhraseContext context = {scopes,          G_N_ELEMENTS(scopes),          0,
                             LEADS_TO_INSERT, G_N_ELEMENTS(LEADS_TO_INSERT), .key = rng_next(random)};
    return expand(tale, symbol, &context);
}

const char *story_new_name(Story *tale, const char *symbol, const char *scope, const char *other_scope,
                           Rng *random) {
    enum { TRIES = 24 };
    bool has_second_list = g_str_equal(symbol, "person_name");
    const char *name = NULL;
    for (int try = 0; try < (1 + has_second_list) * TRIES; try++) {
        name = story_name(tale, try < TRIES ? symbol : "name_again", scope, other_scope, random);
        if (g_hash_table_add(tale->names, (char *)name))
            break;
    }
    return name;
}

/* In a user's own words, only the name of a known fact between two # means anything. */
static char *insert_facts(Story *tale, const char *text, const PhraseFact *facts, size_t count) {
    g_autoptr(GString) result = g_string_new(NULL);
    while (*text) {
        size_t length = *text == '#' ? strcspn(text + 1, "#") : 0, i = 0;
        while (i < count && !(facts[i].value && length == strlen(facts[i].name) && text[length + 1] &&
                              g_ascii_strncasecmp(text + 1, facts[i].name, length) == 0))
            i++;
        g_string_append_len(result, i < count ? facts[i].value : text, i < count ? -1 : 1);
        text += i < count ? length + 2 : 1;
    }
    return pool_strdup(tale->memory, result->str);
}

const char *story_insert_leads(Story *tale, const char *text) {
    const StoryPremise *premise = &tale->premise;
    const PhraseFact facts[] = {{"hero", premise->hero->name},
                                {"mentor", premise->mentor->name},
                                {"villain", premise->villain->name},
                                {"treasure", premise->macguffin->name}};
    return insert_facts(tale, text, facts, G_N_ELEMENTS(facts));
}

void story_warn_of_tags(Story *tale, const char *place, const char *text) {
    g_autoptr(GRegex) tag = g_regex_new("#(\\p{L}[\\w.]*)#", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(tag, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *typed = g_match_info_fetch(match, 1);
        const char *meant = text_suggest(typed, LEAD_NAMES);
        blueprint_add_warning(
            tale->blueprint,
            "%s: the game shows \"%s\", as only #hero#, #mentor#, #villain#, #treasure# and a "
            "line's own facts stand for names%s",
            place, text, meant ? pool_printf(tale->memory, "; did you mean #%s#?", meant) : "");
    }
}

static PhraseFact *gather_facts(Story *tale, const StoryFacts *given, size_t *count) {
    const StoryPremise *premise = &tale->premise;
    bool is_own = g_str_equal(tale->treasure_scope, "own_treasure");
    const PhraseFact facts[] = {
        {"hero", premise->hero->name},
        {"mentor", premise->mentor->name},
        {"villain", premise->villain->name},
        {"macguffin", premise->macguffin->name},
        /* These print nothing, and only choose lines: a user's treasure may be alive. */
        {"if_object", is_own ? NULL : ""},
        {"if_own_treasure", is_own ? "" : NULL},
        {"title", tale->printable_title},
        {"pack_credits", tale->pack_credits},
        {"font", given->font},
        {"seed", pool_printf(tale->memory, "%" PRIu64, tale->blueprint->seed)},
        {"speaker", name_of(given->speaker)},
        {"key", name_of(given->key)},
        {"gate", name_of(given->gate)},
        {"person", name_of(given->person)},
        {"item", name_of(given->item)},
        {"wanted", name_of(given->wanted)},
        {"foe", with_article(tale, given->foe)},
        {"tool", name_of(given->tool)},
        {"animal_kind", name_of(given->animal)},
        {"topic", given->riddle ? given->riddle->topic : NULL},
        {"answer", given->answer},
        {"region", given->region ? story_region_name(tale, given->region) : NULL},
        {"place", given->place ? pages_inert(tale->memory, given->place) : NULL},
        {"outside", given->outside ? pages_inert(tale->memory, given->outside) : NULL},
        {"next_to", given->landmark ? pages_inert(tale->memory, given->landmark) : NULL},
        {"direction", given->direction},
        {"way", given->way},
        {"price", pool_printf(tale->memory, "%d", given->price)},
        {"rule", given->rule},
        {"seconds", pool_printf(tale->memory, "%d", given->seconds)},
        {"count", pool_printf(tale->memory, "%d", given->count)},
    };
    *count = G_N_ELEMENTS(facts);
    return memcpy(pool_array(tale->memory, PhraseFact, *count), facts, sizeof facts);
}

/* Only a plot's own words know its parts, whose names may be those of rules elsewhere. */
static PhraseFact *gather_plot_facts(Story *tale, const StoryFacts *given, size_t *count) {
    const StoryPremise *premise = &tale->premise;
    const PhraseFact *usual = gather_facts(tale, given, count);
    PhraseFact *facts = pool_array(tale->memory, PhraseFact, *count + PLOT_MOST_PARTS + 2);
    memcpy(facts, usual, *count * sizeof *facts);
    for (int part = LEAD_TREASURE; part < PART_FIRST_ROLE + premise->plot->role_count; part++)
        facts[(*count)++] = (PhraseFact){plot_part_name(premise->plot, part), name_of(premise->parts[part])};
    facts[(*count)++] = (PhraseFact){"home", tale->home ? story_region_name(tale, tale->home) : "home"};
    facts[(*count)++] = (PhraseFact){"other", name_of(given->other)};
    return facts;
}

const char *story_describe(Story *tale, const char *text) {
    size_t count = 0;
    const PhraseFact *facts = gather_plot_facts(tale, &(StoryFacts){0}, &count);
    return speech_fit_treasure(tale, insert_facts(tale, text, facts, count));
}

void speech_check(Story *tale) {
    size_t count = 0;
    PhraseFact *facts = gather_plot_facts(tale, &(StoryFacts){0}, &count);
    for (size_t i = 0; i < count; i++)
        facts[i].value = "word";
    phrasebook_check(tale->book, facts, count, story_fault(tale));
}

/* Replaces `noun` by `name`, with the article that suits that. */
static char *rename_in(Story *tale, const char *text, const char *noun, const char *name, bool proper) {
    g_autofree char *old = g_regex_escape_string(noun, -1), *new = g_regex_escape_string(name, -1);
    g_autoptr(GRegex) mention = g_regex_new(
        pool_printf(tale->memory, "(?<!\\w)(?i:(the)\\s|(an?)\\s)?(?:%s|(?i:%s))(?!\\w)", new, old), 0, 0,
        NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GString) result = g_string_new(NULL);
    int done = 0, start = 0, end = 0;
    for (g_regex_match(mention, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *definite = g_match_info_fetch(match, 1), *indefinite = g_match_info_fetch(match, 2);
        g_autoptr(GString) words = g_string_new(name);
        if (!proper && definite && *definite)
            g_string_prepend(words, "the ");
        else if (!proper && indefinite && *indefinite)
            modifier_apply(words, "a", G_MAXSIZE);
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_string_append_printf(result, "%.*s%s", start - done, text + done, words->str);
        done = end;
    }
    return pool_printf(tale->memory, "%s%s", result->str, text + done);
}

char *speech_fit_treasure(Story *tale, const char *text) {
    const StoryThing *treasure = tale->premise.macguffin;
    return treasure->bare_name ? rename_in(tale, text, treasure->name, treasure->name, true) : (char *)text;
}

/* The grammars have lines of their own for the iron key or the jellyfish, and put "the" before places. */
static char *use_given_names(Story *tale, char *text, const StoryFacts *given) {
    const StoryThing *things[] = {given->key,    given->gate, given->item,  given->tool,
                                  given->wanted, given->foe,  given->animal};
    for (size_t i = 0; i < G_N_ELEMENTS(things); i++)
        if (things[i] && things[i] != tale->premise.villain && !g_str_equal(things[i]->name, things[i]->noun))
            text = rename_in(tale, text, things[i]->noun, things[i]->name, things[i]->proper);
    const char *places[] = {given->place, given->outside, given->landmark};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (places[i] && g_unichar_isupper(g_utf8_get_char(places[i]))) {
            const char *shown = pages_inert(tale->memory, places[i]);
            text = *shown ? rename_in(tale, text, shown, shown, true) : text;
        }
    return speech_fit_treasure(tale, text);
}

/* OWNER/SITUATION, with a number after the first. */
static const char *line_id(Story *tale, const char *situation, const Entry *owner) {
    const char *first = pool_printf(tale->memory, "%s/%s", owner ? owner->id : "game", situation),
               *id = first;
    for (int number = 2; json_object_get(tale->lines, id); number++)
        id = pool_printf(tale->memory, "%s-%d", first, number);
    return id;
}

/* "I lost #treasure#" needs the "my" of "my cat", and "the poor #treasure#" does not. */
static const char *insert_typed_treasure(Story *tale, const char *own) {
    g_autoptr(GRegex) alone = g_regex_new("\\b(?:the|an?|my|our|your|his|her|their|this|that|\\w+'s) (?:\\w+ "
                                          ")?#treasure#(*SKIP)(*FAIL)|#treasure#",
                                          G_REGEX_CASELESS, 0, NULL);
    return pool_adopt(tale->memory, g_regex_replace_literal(alone, own, -1, 0, tale->typed_treasure, 0, NULL),
                      g_free);
}

static char *use_own_words(Story *tale, const char *id, const char *own, const PhraseContext *context) {
    g_autoptr(GRegex) typed_break = g_regex_new("(?:\\\\n)+", 0, 0, NULL);
    own = pool_adopt(tale->memory, g_regex_replace_literal(typed_break, own, -1, 0, "|", 0, NULL), g_free);
    const char *text = insert_facts(tale, story_insert_leads(tale, insert_typed_treasure(tale, own)),
                                    context->facts, context->fact_count);
    story_warn_of_tags(tale, pool_printf(tale->memory, "line \"%s\"", id), text);
    g_auto(GStrv) boxes = g_strsplit(text, "|", -1);
    g_autoptr(GString) shown = g_string_new(NULL);
    for (char **box = boxes; *box; box++) {
        g_string_append_printf(shown, box == boxes ? "%s" : "|%s", pages_inert(tale->memory, *box));
    }
    if (pages_lose_letters(text))
        blueprint_add_warning(tale->blueprint, "line \"%s\": the game shows it as \"%s\"", id, shown->str);
    return pool_strdup(tale->memory, shown->str);
}

/* `longest` is the most characters that the user's own words may have. */
static char *compose(Story *tale, const char *situation, const StoryFacts *given, long longest) {
    const char *scopes[] = {
        tale->treasure_scope,
        tale->villain_scope,
        tale->pair_scope,
        tale->motive_scope,
        given->text && actors_count(tale->blueprint, ACTOR_TUNNEL) > 0 ? "tunnel" : NULL,
        tale->premise.blight->name,
        story_region_look(tale, given->region),
        story_region_likeness(tale, given->region),
        given->direction && !given->next_door ? NULL : "near",
        given->local ? "local" : NULL,
        given->indoors ? "indoors" : NULL,
        given->novice ? "novice" : NULL,
        given->price == 1 ? "one" : NULL,
        /* Those of the cast: */
        given->speaker ? given->speaker->voice : NULL,
        kind_of(given->speaker),
        kind_of(given->key),
        kind_of(given->gate),
        kind_of(given->item),
        kind_of(given->foe),
        kind_of(given->tool),
        kind_of(given->animal),
    };
    enum { CAST_SCOPES = 8 };
    const char *id = line_id(tale, situation, given->owner);
    g_autofree char *folded = g_utf8_casefold(id, -1);
    PhraseContext context = {scopes,
                             G_N_ELEMENTS(scopes),
                             CAST_SCOPES,
                             .key = rng_stream(tale->seed, folded).state,
                             .roll = given->owner ? given->owner->roll : 0,
                             .dealt = !given->may_vanish,
                             .text = given->text,
                             .game_key = tale->seed};
    context.facts = given->text || given->other || phrasebook_is_replaced(tale->book, situation)
                        ? gather_plot_facts(tale, given, &context.fact_count)
                        : gather_facts(tale, given, &context.fact_count);
    /* Even a line that is replaced takes its cards, so that the others keep theirs. */
    char *text = use_given_names(tale, expand(tale, situation, &context), given);
    pages_capitalise(text);
    const char *own = json_string_value(json_object_get(tale->own_lines, folded));
    if (tale->blueprint->opening && g_str_equal(id, "game/opening")) {
        if (own)
            blueprint_add_warning(tale->blueprint, "line \"%s\" is not shown, as \"opening\" takes its place",
                                  id);
        own = tale->blueprint->opening;
    }
    if (own)
        text = use_own_words(tale, id, own, &context);
    if (own && g_utf8_strlen(text, -1) > longest)
        error_format(story_fault(tale), "line \"%s\": this is a choice, and has at most %ld characters", id,
                     longest);
    json_object_del(tale->own_lines, folded);
    json_object_set_new(tale->lines, id, json_string(text));
    if (given->speaker)
        json_object_set_new(tale->speakers, id, json_string(given->speaker->name));
    return text;
}

/* Those of several words that a line may have. */
static const char *const *long_names(Story *tale, const StoryFacts *given) {
    static const char *const NOT_NAMES[] = {"rule", "topic", "pack_credits", "title", NULL};
    size_t count = 0, kept = 0;
    const PhraseFact *facts = gather_facts(tale, given, &count);
    const char **names = pool_array(tale->memory, const char *, count + 1);
    for (const PhraseFact *fact = facts; fact < facts + count; fact++) {
        const char *name = g_str_equal(fact->name, "foe") ? name_of(given->foe) : fact->value;
        if (name && strchr(name, ' ') && !g_strv_contains(NOT_NAMES, fact->name))
            names[kept++] = name;
    }
    return names;
}

const char *const *story_say(Story *tale, const char *situation, const StoryFacts *facts) {
    const StoryFacts *given = facts ? facts : &(StoryFacts){0};
    const char *text = compose(tale, situation, given, G_MAXLONG);
    const StoryThing *speaker =
        given->animal && !strstr(text, given->animal->name) ? given->animal : given->speaker;
    if (speaker && speaker->proper && !given->continues &&
        !phrasebook_lists(tale->book, "unsigned", situation))
        text = pool_printf(tale->memory, "%s: %s", speaker->name, text);
    return pages_make(tale->memory, text, given->avatar, long_names(tale, given));
}

const char *story_phrase(Story *tale, const char *situation, const StoryFacts *facts, int longest) {
    char *text = compose(tale, situation, facts ? facts : &(StoryFacts){0}, longest);
    if (g_utf8_strlen(text, -1) > longest)
        *g_utf8_offset_to_pointer(text, longest) = '\0';
    return text;
}

const char *story_speaker(const Story *tale, const char *line) {
    return json_string_value(json_object_get(tale->speakers, line));
}

json_t *story_lines(const Story *tale) {
    return tale->lines;
}

/* A line of a known situation may have gone with an edit or a reroll, and may come back with the next. */
static bool names_a_situation(const Story *tale, const char *id) {
    g_autofree char *situation = g_strdup(strchr(id, '/') ? strrchr(id, '/') + 1 : "");
    situation[strcspn(situation, "-")] = '\0';
    return phrasebook_has(tale->book, situation);
}

bool story_check_lines(const Story *tale, cw_error *error) {
    const char *id = NULL;
    json_t *text = NULL;
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    json_object_foreach(tale->lines, id, text) {
        g_ptr_array_add(known, (char *)id);
    }
    g_ptr_array_add(known, NULL);
    json_object_foreach(tale->own_lines, id, text) {
        cw_error unsaid;
        blueprint_refuse_name("line", id, (const char *const *)known->pdata, &unsaid);
        if (!names_a_situation(tale, id))
            return error_set(error, "%s", unsaid.message);
        blueprint_add_warning(tale->blueprint, "your words are kept but not shown, as %s", unsaid.message);
    }
    return true;
}
