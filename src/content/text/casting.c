/* Chooses sprites by their tags, and gives them names. */
#include "base/error.h"
#include "base/image.h"
#include "content/text/pages.h"
#include "content/text/state.h"
#include "tracery/modifiers.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { FRAME_SIZE = 16, PORTRAIT_SCALE = 3, NAME_TRIES = 8, COLOUR_DIGITS = 6 };

static const char *const TAGS[] = {"hero", "mentor",  "person", "villain", "animal",   "foe",      "gate",
                                   "key",  "trinket", "ware",   "prop",    "treasure", "portrait", NULL};

static bool read_colours(const char *text, uint32_t colours[4]) {
    for (int shade = 0; shade < 4; shade++, text += COLOUR_DIGITS + 1) {
        text += *text == '#';
        if (strspn(text, "0123456789abcdefABCDEF") != COLOUR_DIGITS ||
            text[COLOUR_DIGITS] != (shade < 3 ? ',' : '\0'))
            return false;
        colours[shade] = (uint32_t)strtoul(text, NULL, 16);
    }
    return true;
}

static const ArtEntry *linked(const Library *packs, const ArtEntry *art, const char *key) {
    const char *name = art_value(art, key);
    return name ? library_sprite(packs, name) : NULL;
}

const char *story_sprite_fault(const Library *packs, const ArtEntry *art) {
    uint32_t colours[4];
    if (art_value(art, "colours") && !read_colours(art_value(art, "colours"), colours))
        return "colours= takes four colours, such as F8E0C0,E85040,802820,181020";
    if (art_value(art, "gate") && !linked(packs, art, "opener"))
        return "a gate needs opener= and the name of its key's sprite";
    if (art_value(art, "villain") && !(art_value(art, "premise") && linked(packs, art, "steals")))
        return "a villain needs premise= and a name, and steals= and the name of a sprite";
    if (art_value(art, "battle") && !linked(packs, art, "battle"))
        return "battle= names no picture";
    for (const char *const *tag = TAGS; *tag; tag++)
        if (art_value(art, *tag) && !art_value(art, "portrait") &&
            (art->picture.height != FRAME_SIZE || art->picture.width % FRAME_SIZE != 0))
            return "a sprite is 16 pixels high, and 16 wide for each frame";
    return NULL;
}

bool casting_check(const Library *packs, cw_error *error) {
    for (int i = 0; i < packs->sprite_count; i++) {
        const Sprite *sprite = &packs->sprites[i];
        const char *fault = story_sprite_fault(packs, sprite->art);
        if (fault)
            return error_set(error, "%s: sprite \"%s\": %s", sprite->pack->folder, sprite->art->name, fault);
    }
    return true;
}

/* A walking sprite with no tag is taken for a person, so that a pack can be plain pictures. */
static bool is_untagged_walker(const ArtEntry *art) {
    for (const char *const *tag = TAGS; *tag; tag++)
        if (art_value(art, *tag))
            return false;
    return art->picture.height == FRAME_SIZE &&
           (art->picture.width == 3 * FRAME_SIZE || art->picture.width == 6 * FRAME_SIZE);
}

static bool lists(const char *list, const char *name) {
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **each = names; name && *each; each++)
        if (g_ascii_strcasecmp(*each, name) == 0)
            return true;
    return false;
}

static bool suits(const Story *tale, const ArtEntry *art, const char *region) {
    const char *regions = art_value(art, "regions");
    return !region || !regions || lists(regions, region) ||
           lists(regions, story_region_likeness(tale, region));
}

static int uses_of(const Story *tale, const ArtEntry *art) {
    return GPOINTER_TO_INT(g_hash_table_lookup(tale->uses, art));
}

/* A sprite from another region counts as used `stranger_cost` times more than it has been. */
static const ArtEntry *pick(Story *tale, const char *tag, const char *region, int stranger_cost) {
    g_autoptr(GPtrArray) sprites = library_sprites_tagged(tale->packs, tag);
    for (int i = 0; strcmp(tag, "person") == 0 && i < tale->packs->sprite_count; i++)
        if (is_untagged_walker(tale->packs->sprites[i].art))
            g_ptr_array_add(sprites, (void *)tale->packs->sprites[i].art);
    const ArtEntry *best = library_sprite(tale->packs, "sign");
    int least = INT_MAX;
    uint32_t equals = 0;
    for (guint i = 0; i < sprites->len; i++) {
        const ArtEntry *art = sprites->pdata[i];
        int cost = 2 * uses_of(tale, art) + (suits(tale, art, region) ? 0 : 2 * stranger_cost + 1);
        cost -= library_sprite_is_added(tale->packs, art);
        equals = cost < least ? 0 : equals;
        least = MIN(least, cost);
        if (cost == least && rng_below(&tale->casting, ++equals) == 0)
            best = art;
    }
    if (sprites->len == 0)
        error_format(story_fault(tale), "no sprite in any pack is tagged \"%s\"", tag);
    g_hash_table_insert(tale->uses, (void *)best, GINT_TO_POINTER(uses_of(tale, best) + 1));
    return best;
}

/* What `rule/KIND` gives, if there is such a rule. */
static const char *name_by_rule(Story *tale, const char *rule, const char *kind, const char *otherwise) {
    const char *symbol = pool_printf(tale->memory, "%s/%s", rule, kind);
    return phrasebook_has(tale->book, symbol) ? story_name(tale, symbol, NULL, NULL) : otherwise;
}

const char *story_noun(Story *tale, const StoryThing *thing, bool plural) {
    g_autoptr(GString) regular = g_string_new(thing->name);
    modifier_apply(regular, plural ? "s" : "a", G_MAXSIZE);
    const char *noun = pool_strdup(tale->memory, regular->str);
    return plural ? name_by_rule(tale, "plural", thing->kind, noun) : noun;
}

static StoryThing *new_thing(Story *tale, const ArtEntry *art) {
    StoryThing *thing = pool_one(tale->memory, StoryThing);
    *thing = (StoryThing){
        .kind = art->name,
        .voice = art_value(art, "voice"),
        .speaks = art_value(art, "speaks") != NULL,
        .sprite = &art->picture,
        .frames = art->picture.width / FRAME_SIZE,
    };
    const char *colours = art_value(art, "colours");
    read_colours(colours ? colours : "F8E8D0,7098C8,405880,181020", thing->colours);
    thing->name =
        name_by_rule(tale, "name", art->name, g_strdelimit(pages_inert(tale->memory, art->name), "_-", ' '));

    char *label = pool_strdup(tale->memory, name_by_rule(tale, "label", art->name, thing->name));
    if (g_utf8_strlen(label, -1) > STORY_LABEL_LENGTH)
        *g_utf8_offset_to_pointer(label, STORY_LABEL_LENGTH) = '\0';
    pages_raise_initial(label);
    thing->label = g_strchomp(label);
    return thing;
}

/* A foe with no battle picture is shown enlarged. */
static const StoryThing *new_portrait(Story *tale, const ArtEntry *art) {
    const ArtEntry *battle = linked(tale->packs, art, "battle");
    StoryThing *portrait = new_thing(tale, battle ? battle : art);
    if (!battle) {
        Picture *large = pool_one(tale->memory, Picture);
        *large =
            picture_new(tale->memory, PORTRAIT_SCALE * FRAME_SIZE, PORTRAIT_SCALE * FRAME_SIZE, SHADE_CLEAR);
        for (int y = 0; y < large->height; y++)
            for (int x = 0; x < large->width; x++)
                picture_set(large, x, y, picture_get(&art->picture, x / PORTRAIT_SCALE, y / PORTRAIT_SCALE));
        portrait->sprite = large;
    }
    return portrait;
}

/* The one thing that stands for all of its kind. */
static StoryThing *thing_of(Story *tale, const ArtEntry *art) {
    StoryThing *thing = g_hash_table_lookup(tale->things, art);
    if (thing)
        return thing;
    thing = new_thing(tale, art);
    g_hash_table_insert(tale->things, (void *)art, thing);
    if (art_value(art, "foe") || art_value(art, "villain"))
        thing->portrait = new_portrait(tale, art);
    if (art_value(art, "gate"))
        thing->key = thing_of(tale, linked(tale->packs, art, "opener"));
    return thing;
}

static StoryThing *new_character(Story *tale, const ArtEntry *art, const char *rule) {
    StoryThing *character = new_thing(tale, art);
    character->proper = true;
    for (int try = 0; try < 2 * NAME_TRIES; try++) {
        character->name =
            story_name(tale, try < NAME_TRIES ? rule : "name_again", art->name, art_value(art, "names"));
        if (g_hash_table_add(tale->names, (char *)character->name))
            break;
    }
    return character;
}

enum { STAY_HOME = 1 << 12, NEVER_AGAIN = 1 << 20 };

/* People try seeds in a row, so the leads take turns. */
static const ArtEntry *take_turn(Story *tale, const char *tag, uint64_t turn) {
    g_autoptr(GPtrArray) sprites = library_sprites_tagged(tale->packs, tag);
    if (sprites->len == 0) {
        error_format(story_fault(tale), "no sprite in any pack is tagged \"%s\"", tag);
        return NULL;
    }
    /* The user's come last in the list, and if there are any, the part is theirs. */
    guint added = 0;
    while (added < sprites->len &&
           library_sprite_is_added(tale->packs, sprites->pdata[sprites->len - 1 - added]))
        added++;
    if (added)
        g_ptr_array_remove_range(sprites, 0, sprites->len - added);
    ArtEntry *lead = sprites->pdata[turn % sprites->len];
    g_hash_table_insert(tale->uses, lead, GINT_TO_POINTER(NEVER_AGAIN));
    return lead;
}

void casting_choose_leads(Story *tale) {
    /* One extra step in eight keeps a hero from always meeting the same few villains. */
    const ArtEntry *hero = take_turn(tale, "hero", tale->seed + tale->seed / 8);
    const ArtEntry *mentor = take_turn(tale, "mentor", tale->seed);
    const ArtEntry *villain = take_turn(tale, "villain", tale->seed);
    if (!hero || !mentor || !villain)
        return;
    StoryPremise *premise = &tale->premise;
    premise->id = art_value(villain, "premise");
    StoryThing *antagonist = thing_of(tale, villain);
    antagonist->proper = true;
    premise->villain = antagonist;
    premise->macguffin = thing_of(tale, linked(tale->packs, villain, "steals"));
    premise->hero = new_character(tale, hero, "hero_name");
    premise->mentor = new_character(tale, mentor, "mentor_name");
}

const StoryThing *story_new_person(Story *tale, const char *region, const char *role) {
    return new_character(tale, pick(tale, role ? role : "person", region, STAY_HOME), "person_name");
}

const StoryThing *story_new_animal(Story *tale, const char *region) {
    return thing_of(tale, pick(tale, "animal", region, STAY_HOME));
}

const StoryThing *story_new_foe(Story *tale, const char *region) {
    return thing_of(tale, pick(tale, "foe", region, STAY_HOME));
}

/* Two gates with one key would break the quest, so an odd gate is better than a repeated one. */
const StoryThing *story_new_gate(Story *tale, const char *region) {
    return thing_of(tale, pick(tale, "gate", region, 0));
}

const StoryThing *story_new_trinket(Story *tale) {
    return thing_of(tale, pick(tale, "trinket", NULL, 0));
}

const StoryThing *story_prop(Story *tale, const char *kind) {
    const ArtEntry *art = library_sprite(tale->packs, kind);
    if (!art)
        error_format(story_fault(tale), "no pack has a sprite named \"%s\"", kind);
    return thing_of(tale, art ? art : library_sprite(tale->packs, "sign"));
}
