/* Makes a tagged sprite into a StoryThing. */
#include "base/error.h"
#include "base/image.h"
#include "content/text/pages.h"
#include "content/text/state.h"
#include "tracery/modifiers.h"

#include <stdlib.h>
#include <string.h>

enum { PORTRAIT_SCALE = 3, COLOUR_DIGITS = 6 };

static const char *const TAGS[] = {"hero",     "mentor",  "person",  "villain", "animal", "foe",
                                   "gate",     "key",     "trinket", "ware",    "prop",   "treasure",
                                   "portrait", "critter", "switch",  "boss",    NULL};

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

/* A ToolEffect, or NONE for a word that is not one. */
static int effect_of(const ArtEntry *art) {
    static const char *const names[] = {
        [TOOL_STRIKES] = "strike", [TOOL_PUSHES] = "push", [TOOL_STUNS] = "stun"};
    const char *name = art_value(art, "effect");
    for (int effect = 0; effect < (int)G_N_ELEMENTS(names); effect++)
        if (!name || g_ascii_strcasecmp(name, names[effect]) == 0)
            return effect;
    return NONE;
}

const ArtEntry *things_linked(const Library *packs, const ArtEntry *art, const char *key) {
    const char *name = art_value(art, key);
    return name ? library_sprite(packs, name) : NULL;
}

Terrain things_ground(const ArtEntry *art) {
    static const Terrain grounds[] = {TERRAIN_ROUGH, TERRAIN_PATH, TERRAIN_PAVING, TERRAIN_WATER};
    const char *name = art_value(art, "ground");
    for (size_t i = 0; name && i < G_N_ELEMENTS(grounds); i++)
        if (g_ascii_strcasecmp(name, TERRAIN_NAMES[grounds[i]]) == 0)
            return grounds[i];
    return TERRAIN_GROUND;
}

static bool has_two_frames(const ArtEntry *art) {
    return art && art->picture.width == 2 * FRAME_SIDE && art->picture.height == FRAME_SIDE;
}

const char *story_sprite_fault(const Library *packs, const ArtEntry *art) {
    uint32_t colours[4];
    if (art_value(art, "colours") && !read_colours(art_value(art, "colours"), colours))
        return "colours= takes four colours, such as F8E0C0,E85040,802820,181020";
    if (art_value(art, "gate") && !things_linked(packs, art, "opener"))
        return "a gate needs opener= and the name of its key's sprite";
    if (art_value(art, "ground") && things_ground(art) == TERRAIN_GROUND)
        return "ground= takes rough, path, paving or water";
    if ((art_value(art, "premise") || art_value(art, "steals")) && art_value(art, "villain") &&
        !(art_value(art, "premise") && things_linked(packs, art, "steals")))
        return "a villain needs premise= and a name, and steals= and the name of a sprite, or else neither";
    const ArtEntry *usual = things_linked(packs, art, "instead");
    if (art_value(art, "instead") && !usual)
        return "instead= names no sprite";
    if (usual && !library_sprite_is_added(packs, usual) &&
        (usual->picture.width != art->picture.width || usual->picture.height != art->picture.height))
        return "a sprite is as large as the one that it is used instead of";
    if (art_value(art, "switch") &&
        !(has_two_frames(art) && has_two_frames(things_linked(packs, art, "on")) &&
          has_two_frames(things_linked(packs, art, "off"))))
        return "a switch needs on= and off= and the names of its barriers; each of the three has two frames";
    if (effect_of(art) == NONE)
        return "effect= takes strike, push or stun";
    const ArtEntry *face = things_linked(packs, art, "face");
    if (art_value(art, "face") &&
        !(face && face->picture.width == FRAME_SIDE && face->picture.height == FRAME_SIDE))
        return "face= names no picture of 16 by 16 pixels";
    if (art_value(art, "battle") && !things_linked(packs, art, "battle"))
        return "battle= names no picture";
    for (const char *const *tag = TAGS; *tag; tag++)
        if (art_value(art, *tag) && !art_value(art, "portrait") &&
            (art->picture.height != FRAME_SIDE || art->picture.width % FRAME_SIDE != 0))
            return "a sprite is 16 pixels high, and 16 wide for each frame";
    return NULL;
}

bool things_check(const Library *packs, cw_error *error) {
    for (int i = 0; i < packs->sprite_count; i++) {
        const Sprite *sprite = &packs->sprites[i];
        const char *fault = story_sprite_fault(packs, sprite->art);
        if (fault)
            return error_set(error, "%s: sprite \"%s\": %s", sprite->pack->folder, sprite->art->name, fault);
    }
    return true;
}

bool things_have_role_tag(const ArtEntry *art) {
    for (const char *const *tag = TAGS; *tag; tag++)
        if (art_value(art, *tag))
            return true;
    return false;
}

/* What `rule/KIND` gives, if there is such a rule. */
static const char *name_by_rule(Story *tale, const char *rule, const char *kind, const char *otherwise) {
    const char *symbol = pool_printf(tale->memory, "%s/%s", rule, kind);
    Rng random = rng_stream(tale->seed, symbol);
    return phrasebook_has(tale->book, symbol) ? story_name(tale, symbol, NULL, NULL, &random) : otherwise;
}

const char *story_noun(Story *tale, const StoryThing *thing, bool plural) {
    g_autoptr(GString) regular = g_string_new(thing->name);
    modifier_apply(regular, plural ? "s" : "a", G_MAXSIZE);
    const char *noun = pool_strdup(tale->memory, regular->str);
    return plural ? name_by_rule(tale, "plural", thing->kind, noun) : noun;
}

static const char *label_for(const Story *tale, const char *name) {
    char *label = pool_strdup(tale->memory, name);
    if (g_utf8_strlen(label, -1) > STORY_LABEL_LENGTH)
        *g_utf8_offset_to_pointer(label, STORY_LABEL_LENGTH) = '\0';
    pages_raise_initial(label);
    return g_strchomp(label);
}

/* The sprite itself, or one that may be used instead. The user's come before ours. */
static const ArtEntry *look_of(const Story *tale, const ArtEntry *art) {
    if (!(art_value(art, "prop") || art_value(art, "ware")) || library_sprite_is_added(tale->packs, art))
        return art;
    const ArtEntry *best = art;
    uint64_t highest = rng_mix(rng_stream(tale->seed, art->name).state) >> 1;
    for (const Sprite *other = tale->packs->sprites; other < tale->packs->sprites + tale->packs->sprite_count;
         other++) {
        const char *usual = art_value(other->art, "instead");
        if (!usual || g_ascii_strcasecmp(usual, art->name) != 0)
            continue;
        uint64_t ticket = rng_mix(rng_stream(tale->seed, other->art->name).state) >> 1 |
                          (uint64_t)!other->pack->built_in << 63;
        if (ticket > highest)
            best = other->art, highest = ticket;
    }
    return best;
}

/* A drawn lead's pictures name each other. */
static const ArtEntry *linked(const Story *tale, const ArtEntry *art, const char *key) {
    for (const ArtSheet *sheet = tale->drawn; sheet < tale->drawn + LEAD_COUNT; sheet++)
        if (art == sheet->entries)
            return art_value(art, key) ? art_find(sheet, art_value(art, key)) : NULL;
    return things_linked(tale->packs, art, key);
}

static StoryThing *new_thing(Story *tale, const ArtEntry *art) {
    const ArtEntry *look = look_of(tale, art);
    StoryThing *thing = pool_one(tale->memory, StoryThing);
    *thing = (StoryThing){
        .kind = art->name,
        .voice = art_value(art, "voice"),
        .speaks = art_value(art, "speaks") != NULL,
        .effect = (ToolEffect)MAX(effect_of(art), 0),
        .sprite = &look->picture,
        .face = linked(tale, look, "face") ? &linked(tale, look, "face")->picture : NULL,
        .frames = art->picture.width / FRAME_SIDE,
    };
    const char *colours = art_value(look, "colours");
    read_colours(colours ? colours : "F8E8D0,7098C8,405880,181020", thing->colours);
    thing->name =
        name_by_rule(tale, "name", art->name, g_strdelimit(pages_inert(tale->memory, art->name), "_-", ' '));
    thing->noun = thing->name;
    thing->label = label_for(tale, name_by_rule(tale, "label", art->name, thing->name));
    return thing;
}

/* A foe with no battle picture is shown enlarged. */
static const StoryThing *new_portrait(Story *tale, const ArtEntry *art) {
    const ArtEntry *battle = linked(tale, art, "battle");
    StoryThing *portrait = new_thing(tale, battle ? battle : art);
    if (!battle) {
        Picture *large = pool_one(tale->memory, Picture);
        *large =
            picture_new(tale->memory, PORTRAIT_SCALE * FRAME_SIDE, PORTRAIT_SCALE * FRAME_SIDE, SHADE_CLEAR);
        for (int y = 0; y < large->height; y++)
            for (int x = 0; x < large->width; x++)
                picture_set(large, x, y, picture_get(&art->picture, x / PORTRAIT_SCALE, y / PORTRAIT_SCALE));
        portrait->sprite = large;
    }
    return portrait;
}

const StoryThing *things_of_kind(Story *tale, const ArtEntry *art) {
    StoryThing *thing = g_hash_table_lookup(tale->things, art);
    if (!thing) {
        thing = new_thing(tale, art);
        thing->portrait = art_value(art, "foe") || thing->face ? new_portrait(tale, art) : NULL;
        g_hash_table_insert(tale->things, (void *)art, thing);
    }
    return thing;
}

StoryThing *things_named(Story *tale, const ArtEntry *art, const char *name, bool fights) {
    StoryThing *thing = pool_copy(tale->memory, things_of_kind(tale, art), sizeof *thing);
    if (name && !g_str_equal(name, thing->name)) {
        thing->name = name;
        thing->label = label_for(tale, name);
        thing->proper = (fights || art_value(art, "animal") || art_value(art, "critter")) &&
                        g_unichar_isupper(g_utf8_get_char(name));
    }
    if (fights && !thing->portrait)
        thing->portrait = new_portrait(tale, art);
    return thing;
}

const StoryThing *story_prop(Story *tale, const char *kind) {
    const ArtEntry *art = library_sprite(tale->packs, kind);
    if (!art)
        error_format(story_fault(tale), "no pack has a sprite named \"%s\"", kind);
    return things_of_kind(tale, art ? art : library_sprite(tale->packs, "sign"));
}
