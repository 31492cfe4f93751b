#include "base/error.h"
#include "content/text/pages.h"
#include "content/text/state.h"

#include <string.h>

static GHashTable *new_table(Pool *memory, GHashFunc hash, GEqualFunc equal) {
    return pool_adopt(memory, g_hash_table_new(hash, equal), (GDestroyNotify)g_hash_table_unref);
}

static void choose_title(Story *tale, const char *wanted) {
    tale->premise.own_title = story_name(tale, "title", tale->premise.id, NULL);
    tale->premise.title = wanted ? pool_strdup(tale->memory, wanted) : tale->premise.own_title;
    const char *printable = wanted ? pages_inert(tale->memory, wanted) : "";
    tale->printable_title = *printable ? printable : tale->premise.own_title;
}

static const char *gather_credits(Pool *memory, const Library *packs) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < packs->pack_count; i++)
        for (int line = 0; !packs->packs[i]->built_in && line < packs->packs[i]->credit_count; line++)
            g_string_append_printf(text, text->len ? "|%s" : "%s",
                                   pages_inert(memory, packs->packs[i]->credits[line]));
    return text->len ? pool_strdup(memory, text->str) : NULL;
}

Story *story_new(Pool *memory, const Library *packs, uint64_t seed, const char *title, cw_error *error) {
    Phrasebook *book = casting_check(packs, error) ? phrasebook_new(memory, packs, error) : NULL;
    if (!book)
        return NULL;
    Story *tale = pool_one(memory, Story);
    *tale = (Story){
        .memory = memory,
        .packs = packs,
        .book = book,
        .seed = seed,
        .pack_credits = gather_credits(memory, packs),
        .casting = rng_stream(seed, "story casting"),
        .naming = rng_stream(seed, "story naming"),
        .wording = rng_stream(seed, "story wording"),
        .uses = new_table(memory, NULL, NULL),
        .things = new_table(memory, NULL, NULL),
        .names = new_table(memory, g_str_hash, g_str_equal),
        .region_names = new_table(memory, g_str_hash, g_str_equal),
    };
    casting_choose_leads(tale);
    if (story_check(tale, NULL))
        choose_title(tale, title);
    if (story_check(tale, NULL) && !packs->packs[packs->pack_count - 1]->built_in)
        speech_check(tale);
    return story_check(tale, error) ? tale : NULL;
}

cw_error *story_fault(Story *tale) {
    return tale->fault.message[0] ? NULL : &tale->fault;
}

bool story_check(const Story *tale, cw_error *error) {
    return !tale->fault.message[0] || error_set(error, "%s", tale->fault.message);
}

const StoryPremise *story_premise_of(const Story *tale) {
    return &tale->premise;
}

const char *story_region_likeness(const Story *tale, const char *region) {
    const Region *found = region ? library_region(tale->packs, region) : NULL;
    return found && strcmp(found->like, found->name) != 0 ? found->like : NULL;
}

const char *story_region_name(Story *tale, const char *region) {
    const char *name = g_hash_table_lookup(tale->region_names, region);
    if (name)
        return name;
    bool has_own = phrasebook_has(tale->book, pool_printf(tale->memory, "region_name/%s", region));
    name = story_name(tale, "region_name", has_own ? region : story_region_likeness(tale, region), NULL);
    g_hash_table_insert(tale->region_names, pool_strdup(tale->memory, region), (char *)name);
    return name;
}

const StoryRiddle *story_new_riddle(Story *tale) {
    StoryRiddle *riddle = pool_one(tale->memory, StoryRiddle);
    riddle->id = story_name(tale, "riddle", NULL, NULL);
    riddle->topic = story_name(tale, pool_printf(tale->memory, "topic/%s", riddle->id), NULL, NULL);
    const char *symbol = pool_printf(tale->memory, "answer/%s", riddle->id);
    const char *answers[STORY_ANSWERS + 1] = {0};
    /* Alternatives are dealt in rounds, so two rounds' worth of draws holds a set of different ones. */
    int count = 0;
    for (int draw = 0; draw < 2 * STORY_ANSWERS && count < STORY_ANSWERS; draw++) {
        const char *answer = story_name(tale, symbol, NULL, NULL);
        if (!g_strv_contains(answers, answer) && g_utf8_strlen(answer, -1) <= STORY_LABEL_LENGTH)
            answers[count++] = answer;
    }
    if (count < STORY_ANSWERS)
        error_format(story_fault(tale), "grammars: \"%s\" needs %d different answers of at most %d letters",
                     symbol, STORY_ANSWERS, STORY_LABEL_LENGTH);
    for (int i = 0; i < STORY_ANSWERS; i++)
        riddle->answers[i] = i < count ? answers[i] : "?";
    return riddle;
}
