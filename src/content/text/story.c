#include "base/error.h"
#include "content/text/pages.h"
#include "content/text/state.h"

#include <string.h>

static GHashTable *new_table(Pool *memory, GHashFunc hash, GEqualFunc equal) {
    return pool_adopt(memory, g_hash_table_new(hash, equal), (GDestroyNotify)g_hash_table_unref);
}

static json_t *new_object(Pool *memory) {
    return pool_adopt(memory, json_object(), (GDestroyNotify)json_decref);
}

/* "Who Took the golden sock?" gets its capitals. */
static const char *as_title(Story *tale, const char *text) {
    const char *name = tale->premise.macguffin->name;
    char *title = speech_fit_treasure(tale, story_insert_leads(tale, text));
    char *start = strstr(text, "#treasure#") && *name ? strstr(title, name) : NULL;
    for (char *at = start; start && *at && at < start + strlen(name); at++)
        if ((at == start || at[-1] == ' ') && !g_regex_match_simple("^(of|the|and|a) ", at, 0, 0))
            pages_raise_initial(at);
    return title;
}

static void choose_title(Story *tale) {
    const char *own = premise_title(tale);
    if (!tale->blueprint->title)
        tale->blueprint->title = story_keep(tale, own);
    tale->premise.own_title = as_title(tale, own);
    tale->premise.title = as_title(tale, tale->blueprint->title);
    story_warn_of_tags(tale, "\"title\"", tale->premise.title);
    const char *printable = pages_inert(tale->memory, tale->premise.title);
    tale->printable_title = *printable ? printable : tale->premise.own_title;
    if (pages_lose_letters(tale->premise.title))
        blueprint_add_warning(tale->blueprint, "\"title\": the game's font shows \"%s\" as \"%s\"",
                              tale->premise.title, tale->printable_title);
}

static const char *draw_region_name(Story *tale, const Entry *region) {
    const char *look = story_region_look(tale, region->id);
    bool has_own = phrasebook_has(tale->book, pool_printf(tale->memory, "region_name/%s", look));
    Rng random = blueprint_stream(tale->blueprint, ASPECT_STORY, region, "region name");
    return story_new_name(tale, "region_name", has_own ? look : story_region_likeness(tale, region->id), NULL,
                          &random);
}

static void name_regions(Story *tale) {
    for (int i = 0; i < tale->blueprint->region_count; i++) {
        BlueprintRegion *region = &tale->blueprint->regions[i];
        if (!region->name)
            region->name = story_keep(tale, draw_region_name(tale, &region->entry));
        g_hash_table_insert(tale->region_names, (char *)region->entry.id,
                            (char *)story_showable(tale, &region->entry, region->name));
    }
}

static void index_own_lines(Story *tale) {
    const char *id = NULL;
    json_t *text = NULL;
    json_object_foreach(tale->blueprint->lines, id, text) {
        g_autofree char *folded = g_strstrip(g_utf8_casefold(id, -1));
        if (json_object_get(tale->own_lines, folded))
            error_format(story_fault(tale), "line \"%s\" is given twice", id);
        json_object_set(tale->own_lines, folded, text);
    }
}

static const char *gather_credits(Pool *memory, const Library *packs) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < packs->pack_count; i++)
        for (int line = 0; !packs->packs[i]->built_in && line < packs->packs[i]->credit_count; line++)
            g_string_append_printf(text, text->len ? "|%s" : "%s",
                                   pages_inert(memory, packs->packs[i]->credits[line]));
    return text->len ? pool_strdup(memory, text->str) : NULL;
}

Story *story_new(Pool *memory, const Library *packs, Blueprint *blueprint, cw_error *error) {
    Phrasebook *book = things_check(packs, error) ? phrasebook_new(memory, packs, error) : NULL;
    if (!book)
        return NULL;
    const Plot *plot = story_plot(packs, blueprint);
    if (!plot) {
        error_format(error, "no pack has the game's plot");
        return NULL;
    }
    phrasebook_replace(book, plot->file->name, plot->words);
    Story *tale = pool_one(memory, Story);
    *tale = (Story){
        .memory = memory,
        .packs = packs,
        .blueprint = blueprint,
        .book = book,
        .premise.plot = plot,
        .seed = blueprint_seed(blueprint, ASPECT_STORY),
        .pack_credits = gather_credits(memory, packs),
        .uses = new_table(memory, NULL, NULL),
        .things = new_table(memory, NULL, NULL),
        .names = new_table(memory, g_str_hash, g_str_equal),
        .region_names = new_table(memory, g_str_hash, g_str_equal),
        .lines = new_object(memory),
        .speakers = new_object(memory),
        .own_lines = new_object(memory),
    };
    index_own_lines(tale);
    casting_count_given(tale);
    casting_choose_leads(tale);
    if (story_check(tale, NULL)) {
        premise_cast_parts(tale);
        choose_title(tale);
        name_regions(tale);
    }
    if (story_check(tale, NULL) && !packs->packs[packs->pack_count - 1]->built_in)
        speech_check(tale);
    return story_check(tale, error) ? tale : NULL;
}

Story *story_sample(Pool *memory, const Library *packs, uint64_t seed, const char *title, cw_error *error) {
    Blueprint *blueprint = pool_adopt(memory, cw_blueprint_new(seed), (GDestroyNotify)cw_blueprint_free);
    blueprint->title = pool_strdup(memory, title);
    return story_new(memory, packs, blueprint, error);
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

const char *story_keep(const Story *tale, const char *text) {
    return pool_strdup(tale->blueprint->memory, text);
}

const char *story_showable(Story *tale, const Entry *owner, const char *name) {
    const char *shown = pages_inert(tale->memory, name);
    if (!*shown)
        error_format(story_fault(tale), "\"%s\": the game's font has none of the letters of \"%s\"",
                     owner->id, name);
    else if (!g_str_equal(shown, name))
        blueprint_add_warning(tale->blueprint, "\"%s\": the game shows \"%s\" as \"%s\"", owner->id, name,
                              shown);
    return *shown ? shown : "?";
}

const char *story_region_look(const Story *tale, const char *region) {
    int index = region ? blueprint_find(tale->blueprint, LIST_REGIONS, region) : NONE;
    return index == NONE ? region : tale->blueprint->regions[index].look;
}

const char *story_region_likeness(const Story *tale, const char *region) {
    const Region *found = region ? library_region(tale->packs, story_region_look(tale, region)) : NULL;
    return found && strcmp(found->like, found->name) != 0 ? found->like : NULL;
}

const char *story_region_name(Story *tale, const char *region) {
    if (!g_hash_table_contains(tale->region_names, region))
        g_hash_table_insert(tale->region_names, pool_strdup(tale->memory, region),
                            (char *)draw_region_name(tale, &(Entry){.id = region}));
    return g_hash_table_lookup(tale->region_names, region);
}

/* The right answer is given first. */
static void read_own_riddle(Story *tale, const Challenge *challenge, StoryRiddle *riddle) {
    g_auto(GStrv) answers = g_strsplit(challenge->answers, "\n", -1);
    bool fits = challenge->riddle && g_strv_length(answers) == STORY_ANSWERS;
    for (int i = 0; i < STORY_ANSWERS; i++) {
        const char *answer = fits ? story_showable(tale, &challenge->entry, answers[i]) : "?";
        fits &= g_utf8_strlen(answer, -1) <= STORY_LABEL_LENGTH;
        for (int k = 0; fits && k < i; k++)
            fits = g_ascii_strcasecmp(answers[k], answers[i]) != 0;
        riddle->answers[(riddle->right + i) % STORY_ANSWERS] = answer;
    }
    riddle->topic =
        fits ? story_showable(tale, &challenge->entry, story_insert_leads(tale, challenge->riddle)) : "?";
    if (!fits)
        error_format(
            story_fault(tale),
            "challenge \"%s\": a riddle of your own needs a \"riddle\" that can follow \"What is\", and %d "
            "different \"answers\" of at most %d letters, the right one first",
            challenge->entry.id, STORY_ANSWERS, STORY_LABEL_LENGTH);
}

static void draw_riddle(Story *tale, Challenge *challenge, StoryRiddle *riddle) {
    enum { MOST_DRAWS = 200 };
    Rng random = blueprint_stream(tale->blueprint, ASPECT_STORY, &challenge->entry, "riddle");
    if (!challenge->riddle)
        challenge->riddle = story_keep(tale, story_new_name(tale, "riddle", NULL, NULL, &random));
    const char *id = pool_adopt(tale->memory, g_ascii_strdown(challenge->riddle, -1), g_free);
    const char *topic = pool_printf(tale->memory, "topic/%s", id);
    if (!phrasebook_has(tale->book, topic))
        error_format(story_fault(tale),
                     "challenge \"%s\": no grammar has the rule \"%s\"; for a riddle of your own, give its "
                     "\"answers\" too",
                     challenge->entry.id, topic);
    random = blueprint_stream(tale->blueprint, ASPECT_STORY, &challenge->entry, "answers");
    riddle->topic = story_insert_leads(tale, story_name(tale, topic, NULL, NULL, &random));
    const char *symbol = pool_printf(tale->memory, "answer/%s", id);
    const char *answers[STORY_ANSWERS + 1] = {0};
    int count = 0;
    for (int draw = 0; draw < MOST_DRAWS && count < STORY_ANSWERS; draw++) {
        const char *answer = story_insert_leads(tale, story_name(tale, symbol, NULL, NULL, &random));
        if (!g_strv_contains(answers, answer) && g_utf8_strlen(answer, -1) <= STORY_LABEL_LENGTH)
            answers[count++] = answer;
    }
    if (count < STORY_ANSWERS)
        error_format(story_fault(tale), "grammars: \"%s\" needs %d different answers of at most %d letters",
                     symbol, STORY_ANSWERS, STORY_LABEL_LENGTH);
    for (int i = 0; i < STORY_ANSWERS; i++)
        riddle->answers[i] = i < count ? answers[i] : "?";
}

const StoryRiddle *story_cast_riddle(Story *tale, Challenge *challenge) {
    StoryRiddle *riddle = pool_one(tale->memory, StoryRiddle);
    Rng random = blueprint_stream(tale->blueprint, ASPECT_STORY, &challenge->entry, "answer");
    riddle->right = rng_between(&random, 0, STORY_ANSWERS - 1);
    if (challenge->answers)
        read_own_riddle(tale, challenge, riddle);
    else
        draw_riddle(tale, challenge, riddle);
    return riddle;
}
