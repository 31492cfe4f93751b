/* Turns a situation and its facts into words. */
#include "content/text/pages.h"
#include "content/text/state.h"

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
    return pages_printable(tale->memory, text ? text : "...");
}

const char *story_name(Story *tale, const char *symbol, const char *scope, const char *other_scope) {
    const StoryPremise *premise = &tale->premise;
    const char *scopes[] = {scope, other_scope};
    const PhraseFact facts[] = {
        {"hero", name_of(premise->hero)},
        {"villain", name_of(premise->villain)},
        {"macguffin", name_of(premise->macguffin)},
    };
    PhraseContext context = {scopes, G_N_ELEMENTS(scopes), facts, G_N_ELEMENTS(facts), &tale->naming};
    return expand(tale, symbol, &context);
}

static PhraseFact *gather_facts(Story *tale, const StoryFacts *given, size_t *count) {
    const StoryPremise *premise = &tale->premise;
    const PhraseFact facts[] = {
        {"hero", premise->hero->name},
        {"mentor", premise->mentor->name},
        {"villain", premise->villain->name},
        {"macguffin", premise->macguffin->name},
        {"title", tale->printable_title},
        {"pack_credits", tale->pack_credits},
        {"font", given->font},
        {"seed", pool_printf(tale->memory, "%" PRIu64, tale->seed)},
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

void speech_check(Story *tale) {
    size_t count = 0;
    PhraseFact *facts = gather_facts(tale, &(StoryFacts){0}, &count);
    for (size_t i = 0; i < count; i++)
        facts[i].value = "word";
    phrasebook_check(tale->book, facts, count, story_fault(tale));
}

static char *compose(Story *tale, const char *situation, const StoryFacts *given) {
    const StoryPremise *premise = &tale->premise;
    const char *scopes[] = {
        premise->id,
        given->speaker ? given->speaker->voice : NULL,
        kind_of(given->speaker),
        kind_of(given->key),
        kind_of(given->gate),
        kind_of(given->item),
        kind_of(given->foe),
        kind_of(given->tool),
        kind_of(given->animal),
        given->region,
        story_region_likeness(tale, given->region),
        given->direction ? NULL : "near",
        given->local ? "local" : NULL,
        given->indoors ? "indoors" : NULL,
        given->novice ? "novice" : NULL,
        given->price == 1 ? "one" : NULL,
    };
    size_t count = 0;
    const PhraseFact *facts = gather_facts(tale, given, &count);
    PhraseContext context = {scopes, G_N_ELEMENTS(scopes), facts, count, &tale->wording};
    char *text = expand(tale, situation, &context);
    pages_capitalise(text);
    return text;
}

const char *const *story_say(Story *tale, const char *situation, const StoryFacts *facts) {
    const StoryFacts *given = facts ? facts : &(StoryFacts){0};
    const char *text = compose(tale, situation, given);
    if (given->speaker && given->speaker->proper && !phrasebook_lists(tale->book, "unsigned", situation))
        text = pool_printf(tale->memory, "%s: %s", given->speaker->name, text);
    return pages_make(tale->memory, text, given->avatar);
}

const char *story_phrase(Story *tale, const char *situation, const StoryFacts *facts, int longest) {
    char *text = compose(tale, situation, facts ? facts : &(StoryFacts){0});
    if (g_utf8_strlen(text, -1) > longest)
        *g_utf8_offset_to_pointer(text, longest) = '\0';
    return text;
}
