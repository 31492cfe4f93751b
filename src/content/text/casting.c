/* Chooses sprites by their tags, and gives them names. */
#include "base/error.h"
#include "content/text/pages.h"
#include "content/text/state.h"

#include <limits.h>
#include <string.h>

/* What counts against a sprite. A user's comes before one of ours that is used as often. */
enum { COST_USE = 2, COST_STRANGER = 1 << 13, USES_OF_A_LEAD = 1 << 20 };

/* A walking sprite with no tag is taken for a person, so that a pack can be plain pictures. */
static bool is_untagged_walker(const ArtEntry *art) {
    return art->picture.height == FRAME_SIDE &&
           (art->picture.width == 3 * FRAME_SIDE || art->picture.width == 6 * FRAME_SIDE) &&
           !things_have_role_tag(art);
}

static bool lists(const char *list, const char *name) {
    for (size_t length = 0; name && *list; list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        if (g_ascii_strncasecmp(list, name, length) == 0 && !name[length])
            return true;
    }
    return false;
}

static bool suits(const Story *tale, const ArtEntry *art, const char *region) {
    const char *regions = art_value(art, "regions");
    return !region || !regions || lists(regions, story_region_look(tale, region)) ||
           lists(regions, story_region_likeness(tale, region));
}

static int uses_of(const Story *tale, const ArtEntry *art) {
    return GPOINTER_TO_INT(g_hash_table_lookup(tale->uses, art));
}

static void count_use(Story *tale, const ArtEntry *art, int times) {
    if (art)
        g_hash_table_insert(tale->uses, (void *)art, GINT_TO_POINTER(uses_of(tale, art) + times));
}

/* With the packs alone, ours still fill in once the user's trinkets are all in use, or the plot has taken
 * some of their people and the rest would be everywhere. */
static void fill_in(const Story *tale, const char *tag, GPtrArray *sprites) {
    enum { MOST_DOUBLES = 4 };
    int fewest = INT_MAX, most = 0;
    for (guint i = 0; i < sprites->len; i++) {
        if (!library_sprite_is_added(tale->packs, sprites->pdata[i]))
            return;
        fewest = MIN(fewest, uses_of(tale, sprites->pdata[i]));
        most = MAX(most, uses_of(tale, sprites->pdata[i]));
    }
    if (g_str_equal(tag, "trinket") ? fewest == 0 : most < USES_OF_A_LEAD || fewest < MOST_DOUBLES)
        return;
    for (const Sprite *each = tale->packs->sprites; each < tale->packs->sprites + tale->packs->sprite_count;
         each++)
        if (each->pack->built_in && art_value(each->art, tag))
            g_ptr_array_add(sprites, (void *)each->art);
}

static GPtrArray *candidates(Story *tale, const char *tag) {
    GPtrArray *sprites = library_sprites_tagged(tale->packs, tag);
    for (int i = 0; strcmp(tag, "person") == 0 && i < tale->packs->sprite_count; i++)
        if (is_untagged_walker(tale->packs->sprites[i].art))
            g_ptr_array_add(sprites, (void *)tale->packs->sprites[i].art);
    if (sprites->len == 0) {
        error_format(story_fault(tale), "no sprite in any pack is tagged \"%s\"", tag);
        g_ptr_array_add(sprites, (void *)library_sprite(tale->packs, "sign"));
    }
    return sprites;
}

/* A region has few species, which makes it a place of its own and leaves others for other games. 0 for a part
 * in which everyone should look different. */
static uint32_t species_a_region(const char *tag) {
    return strcmp(tag, "critter") == 0 ? 2 : strcmp(tag, "animal") == 0;
}

/* Where no gate names a region, as with an imported one, any will do that needs no ground of its own. */
static bool gate_suits(const Story *tale, const GPtrArray *gates, const ArtEntry *gate, const char *region) {
    for (guint i = 0; i < gates->len; i++)
        if (art_value(gates->pdata[i], "regions") && suits(tale, gates->pdata[i], region))
            return suits(tale, gate, region);
    return things_ground(gate) == TERRAIN_GROUND;
}

/* Every gate of the key must suit its region, and water lies only at the edge of a scene. */
static bool gate_suits_key(const Story *tale, const GPtrArray *gates, const ArtEntry *gate, const Key *key,
                           const char *region) {
    const Blueprint *blueprint = tale->blueprint;
    bool fits = gate_suits(tale, gates, gate, region);
    for (const Link *link = blueprint->links; link < blueprint->links + blueprint->link_count; link++)
        if (link->needs == key->first)
            fits &= gate_suits(tale, gates, gate,
                               blueprint->regions[blueprint->rooms[link->rooms[0]].region].entry.id) &&
                    (link->way == WAY_EDGE || things_ground(gate) != TERRAIN_WATER);
    return fits;
}

/* Without an `owner`, uses do not count. A gate is picked for its `lock`, which is otherwise NULL. */
static const ArtEntry *pick(Story *tale, const Entry *owner, const char *tag, const char *region,
                            const Key *lock, Rng *random) {
    g_autoptr(GPtrArray) sprites = candidates(tale, tag);
    fill_in(tale, tag, sprites);
    /* In a region of the user's, each of their sprites is cast three times before one of ours. */
    const Region *look = region ? library_region(tale->packs, story_region_look(tale, region)) : NULL;
    int users_gain = look && !look->pack->built_in && !lock ? 2 * COST_USE + 1 : 1;
    const ArtEntry *best = NULL;
    int least = INT_MAX;
    uint64_t key = rng_next(random), best_ticket = 0;
    uint32_t species = owner && region ? species_a_region(tag) : 0;
    if (species) {
        Rng fauna = rng_stream(tale->seed, tag);
        key = rng_fork(&fauna, region, key % species).state;
    }
    for (guint i = 0; i < sprites->len; i++) {
        const ArtEntry *art = sprites->pdata[i];
        const ArtEntry *cast_as = lock ? things_linked(tale->packs, art, "opener") : art;
        bool fits = lock ? gate_suits_key(tale, sprites, art, lock, region) : suits(tale, art, region);
        int cost = fits ? 0 : COST_STRANGER;
        if (owner)
            cost += COST_USE * ((species ? 0 : uses_of(tale, cast_as)) +
                                (g_strcmp0(owner->previous, cast_as->name) == 0));
        cost +=
            lock && library_tool(tale->packs, cast_as->name) ? 2 * COST_STRANGER : 0; /* Tools are planned. */
        cost -= library_sprite_is_added(tale->packs, art) ? users_gain : 0;
        if (library_sprite_is_added(tale->packs, art) && uses_of(tale, art) >= USES_OF_A_LEAD)
            cost += COST_STRANGER; /* even where uses do not count */
        uint64_t ticket = rng_stream(key, art->name).state;
        if (cost < least || (cost == least && ticket > best_ticket))
            best = art, least = cost, best_ticket = ticket;
    }
    return best;
}

static const ArtEntry *given_sprite(Story *tale, const Entry *owner, const char *name) {
    const ArtEntry *art = library_sprite(tale->packs, name);
    if (art && art->picture.height == FRAME_SIDE && art->picture.width % FRAME_SIDE == 0)
        return art;
    const char **known = pool_array(tale->memory, const char *, (size_t)tale->packs->sprite_count + 1);
    for (int i = 0; i < tale->packs->sprite_count; i++)
        known[i] = tale->packs->sprites[i].art->name;
    cw_error *fault = story_fault(tale);
    if (art)
        error_format(fault, "\"%s\" is a picture, and not a sprite of 16 by 16 pixels", name);
    else
        blueprint_refuse_name("sprite", name, known, fault);
    error_format_prefix(fault, "\"%s\"", owner->id);
    return library_sprite(tale->packs, "sign");
}

static void count_role(Story *tale, const CastRole *role, int times) {
    if (role->sprite)
        count_use(tale, library_sprite(tale->packs, role->sprite), times);
    if (role->name)
        g_hash_table_add(tale->names, (char *)role->name);
}

void casting_count_given(Story *tale) {
    const Blueprint *blueprint = tale->blueprint;
    for (int i = 0; i < LEAD_COUNT; i++)
        count_role(tale, &blueprint->leads[i].role, USES_OF_A_LEAD);
    for (int i = 0; i < blueprint->role_count; i++)
        count_role(tale, &blueprint->roles[i].role, USES_OF_A_LEAD);
    for (int i = 0; i < blueprint->region_count; i++)
        count_role(tale, &(CastRole){.name = blueprint->regions[i].name}, 0);
    for (int i = 0; i < blueprint->dungeon_count; i++) {
        count_role(tale, &blueprint->dungeons[i].lever, 1);
        count_role(tale, &(CastRole){.name = blueprint->dungeons[i].name}, 0);
    }
    for (int i = 0; i < blueprint->key_count; i++)
        count_role(tale, &blueprint->keys[i].item, 1);
    for (int i = 0; i < blueprint->challenge_count; i++) {
        count_role(tale, &blueprint->challenges[i].host, 1);
        count_role(tale, &blueprint->challenges[i].item, 1);
        count_role(tale, &(CastRole){.name = blueprint->challenges[i].riddle}, 0);
    }
    for (int i = 0; i < blueprint->actor_count; i++) {
        count_role(tale, &blueprint->actors[i].role, 1);
        count_role(tale, &blueprint->actors[i].gift, 1);
    }
}

static const StoryThing *as_thing(Story *tale, const Entry *owner, const CastRole *role, bool fights) {
    const ArtEntry *art = given_sprite(tale, owner, role->sprite);
    return things_named(tale, art, role->name ? story_showable(tale, owner, role->name) : NULL, fights);
}

/* A name of which the font has no letter gives way to one that it can show. */
static void drop_unshowable_name(Story *tale, const Entry *owner, CastRole *role) {
    if (!role->name || *pages_inert(tale->memory, role->name))
        return;
    blueprint_add_warning(
        tale->blueprint, "\"%s\": the game's font has none of the letters of \"%s\", so another name is used",
        owner->id, role->name);
    role->name = NULL;
}

/* `rule` gives the name, if there is none. */
static StoryThing *name_role(Story *tale, const Entry *owner, CastRole *role, const ArtEntry *art,
                             const char *rule, bool fights) {
    Rng random = blueprint_stream(tale->blueprint, ASPECT_STORY, owner, "name");
    drop_unshowable_name(tale, owner, role);
    for (int tries = 0; rule && tries < 2 && !(role->name && *role->name); tries++)
        role->name =
            story_keep(tale, story_new_name(tale, rule, art->name, art_value(art, "names"), &random));
    if (!(role->name && *role->name)) {
        char *name = pool_strdup(tale->blueprint->memory, things_of_kind(tale, art)->name);
        if (fights && art_value(art, "face")) /* It is named for a picture's file. */
            pages_raise_initial(name);
        role->name = name;
    }
    StoryThing *named = things_named(tale, art, story_showable(tale, owner, role->name), fights);
    named->proper = true;
    return named;
}

/* People try seeds in a row, so the leads take turns. The user's come last in the list, and if there are any,
 * the part is theirs. */
const ArtEntry *casting_take_turn(const Library *packs, GPtrArray *sprites, uint64_t turn) {
    guint added = 0;
    while (added < sprites->len && library_sprite_is_added(packs, sprites->pdata[sprites->len - 1 - added]))
        added++;
    if (added)
        g_ptr_array_remove_range(sprites, 0, sprites->len - added);
    g_assert(sprites->len > 0);
    return sprites->pdata[turn % sprites->len];
}

static const ArtEntry *take_turn(Story *tale, const char *tag, uint64_t turn) {
    g_autoptr(GPtrArray) sprites = candidates(tale, tag);
    return casting_take_turn(tale->packs, sprites, turn);
}

static void give_lead(Story *tale, LeadKind lead, const ArtEntry *art) {
    CastRole *role = &tale->blueprint->leads[lead].role;
    if (!role->sprite && !tale->blueprint->leads[lead].art && art) {
        role->sprite = story_keep(tale, art->name);
        count_use(tale, art, USES_OF_A_LEAD);
    }
}

void casting_reserve(Story *tale, const CastRole *role) {
    count_role(tale, role, USES_OF_A_LEAD);
}

/* The villain and the treasure are named for their sprites, unless a pack has names for them. */
static StoryThing *as_lead(Story *tale, LeadKind kind) {
    Lead *lead = &tale->blueprint->leads[kind];
    const ArtEntry *art = own_leads_art(tale, kind);
    const char *rule = pool_printf(tale->memory, "%s_name", LEAD_NAMES[kind]);
    return name_role(
        tale, &lead->entry, &lead->role, art ? art : given_sprite(tale, &lead->entry, lead->role.sprite),
        kind < LEAD_VILLAIN || phrasebook_has(tale->book, rule) ? rule : NULL, kind == LEAD_VILLAIN);
}

/* A user's that no villain steals; or what its name calls for; or else the premise's. */
static const ArtEntry *choose_treasure(Story *tale, const ArtEntry *usual, uint64_t turn) {
    Lead *lead = &tale->blueprint->leads[LEAD_TREASURE];
    if (lead->role.sprite || lead->art || library_sprite_is_added(tale->packs, usual))
        return usual;
    const ArtEntry *users = take_turn(tale, "treasure", turn);
    if (library_sprite_is_added(tale->packs, users))
        return users;
    Rng random = blueprint_stream(tale->blueprint, ASPECT_STORY, &lead->entry, "name");
    if (!lead->role.name && phrasebook_has(tale->book, "treasure_name"))
        lead->role.name = story_keep(tale, story_name(tale, "treasure_name", NULL, NULL, &random));
    drop_unshowable_name(tale, &lead->entry, &lead->role);
    const ArtEntry *named = own_leads_sprite_named_in(tale->packs, LEAD_TREASURE, lead->role.name);
    return named ? named : lead->role.name ? library_sprite(tale->packs, "parcel") : usual;
}

static void cast_treasure(Story *tale, const ArtEntry *usual, uint64_t turn) {
    give_lead(tale, LEAD_TREASURE, choose_treasure(tale, usual, turn));
    StoryThing *treasure = as_lead(tale, LEAD_TREASURE);
    tale->treasure_scope = g_str_equal(treasure->kind, usual->name) ? tale->premise.id : "own_treasure";
    treasure->proper = false;
    tale->typed_treasure = treasure->name;
    if (!g_str_equal(treasure->name, treasure->noun))
        own_leads_settle_article(treasure);
    tale->premise.macguffin = treasure;
}

void casting_choose_leads(Story *tale) {
    Blueprint *blueprint = tale->blueprint;
    Lead *leads = blueprint->leads;
    uint64_t turn = blueprint->seed + (uint64_t)blueprint->rolls[ASPECT_STORY];
    const ArtEntry *villain = premise_find_villain(tale->packs, blueprint, story_fault(tale));
    if (!story_check(tale, NULL))
        return;
    /* One extra step in eight keeps a hero from always meeting the same few villains. */
    give_lead(tale, LEAD_HERO,
              take_turn(tale, "hero", turn + turn / 8 + (uint64_t)leads[LEAD_HERO].entry.roll));
    give_lead(tale, LEAD_MENTOR, take_turn(tale, "mentor", turn + (uint64_t)leads[LEAD_MENTOR].entry.roll));
    give_lead(tale, LEAD_VILLAIN, villain);
    StoryPremise *premise = &tale->premise;
    premise->id = blueprint->premise = story_keep(tale, art_value(villain, "premise"));
    premise->villain = as_lead(tale, LEAD_VILLAIN);
    cast_treasure(tale, things_linked(tale->packs, villain, "steals"), turn);
    premise->hero = as_lead(tale, LEAD_HERO);
    premise->mentor = as_lead(tale, LEAD_MENTOR);
}

const StoryThing *story_cast(Story *tale, const Entry *owner, CastRole *role, const char *tag,
                             const char *region) {
    static const char *const people[] = {"person", "shopkeeper", "innkeeper", NULL};
    if (!role->sprite) {
        Rng random = blueprint_stream(tale->blueprint, ASPECT_STORY, owner, tag);
        role->sprite = story_keep(tale, pick(tale, owner, tag, region, NULL, &random)->name);
        count_role(tale, role, 1);
    }
    return g_strv_contains(people, tag)
               ? name_role(tale, owner, role, given_sprite(tale, owner, role->sprite), "person_name", false)
               : as_thing(tale, owner, role, strcmp(tag, "foe") == 0);
}

const StoryThing *story_extra(Story *tale, const char *tag, const char *region, Rng *random) {
    return things_of_kind(tale, pick(tale, NULL, tag, region, NULL, random));
}

static const ArtEntry *gate_opened_by(const Story *tale, const char *sprite) {
    for (int i = tale->packs->sprite_count - 1; i >= 0; i--) {
        const ArtEntry *art = tale->packs->sprites[i].art;
        if (art_value(art, "gate") && g_ascii_strcasecmp(art_value(art, "opener"), sprite) == 0)
            return art;
    }
    return NULL;
}

Terrain story_gate_ground(const Story *tale, const Key *key) {
    const ArtEntry *gate = key->gate.sprite ? library_sprite(tale->packs, key->gate.sprite)
                                            : gate_opened_by(tale, key->item.sprite);
    return gate ? things_ground(gate) : TERRAIN_GROUND;
}

/* A key called "lamp" is a lamp, and a small key or one called "boss key" looks like a key. */
static const ArtEntry *gate_suggested_by(const Story *tale, const Key *key) {
    g_autofree char *kind = g_strdelimit(g_ascii_strdown(key_kind(key), -1), " -", '_');
    if (key->entry.roll > 0)
        return NULL;
    const ArtEntry *gate = gate_opened_by(tale, kind);
    return gate || !(key->used_up || g_str_has_suffix(kind, "_key")) ? gate
                                                                     : gate_opened_by(tale, "iron_key");
}

bool story_key_suggests_a_look(const Story *tale, const Key *key) {
    return gate_suggested_by(tale, key) != NULL;
}

/* A key that only looks like the iron key is called what it is: "boss key", or "small key". */
static const char *own_name_of(const Story *tale, const Key *key) {
    char *kind = g_strdelimit(pool_strdup(tale->blueprint->memory, key_kind(key)), "_-", ' ');
    if (g_regex_match_simple("^[a-z]{2,20} key$", kind, G_REGEX_CASELESS, 0))
        return kind;
    return key->used_up && !g_hash_table_contains(tale->names, "small key") ? "small key" : NULL;
}

/* Gates that look alike are told apart by name. */
static void tell_apart(Story *tale, Key *key, const ArtEntry *gate, int earlier_uses) {
    static const char *const colours[] = {"red", "blue", "green", "gold", "black", "white", "pink", "grey"};
    const char *word = earlier_uses <= (int)G_N_ELEMENTS(colours)
                           ? colours[earlier_uses - 1]
                           : pool_printf(tale->memory, "No. %d", earlier_uses + 1);
    const ArtEntry *item = library_sprite(tale->packs, key->item.sprite);
    if (!key->item.name)
        key->item.name =
            pool_printf(tale->blueprint->memory, "%s %s", word, things_of_kind(tale, item)->name);
    if (!key->gate.name)
        key->gate.name =
            pool_printf(tale->blueprint->memory, "%s %s", word, things_of_kind(tale, gate)->name);
}

/* A key may open several kinds of obstacle. A user's comes first, and then the first that suits. */
static const ArtEntry *gate_for_sprite(Story *tale, const Key *key, const char *region) {
    const ArtEntry *last = gate_opened_by(tale, key->item.sprite);
    g_autoptr(GPtrArray) gates = candidates(tale, "gate");
    for (guint i = 0; last && !library_sprite_is_added(tale->packs, last) && i < gates->len; i++)
        if (g_ascii_strcasecmp(art_value(gates->pdata[i], "opener"), key->item.sprite) == 0 &&
            gate_suits_key(tale, gates, gates->pdata[i], key, region))
            return gates->pdata[i];
    return last;
}

StoryKey story_cast_key(Story *tale, Key *key, const char *region) {
    const ArtEntry *gate = key->gate.sprite   ? given_sprite(tale, &key->entry, key->gate.sprite)
                           : key->item.sprite ? gate_for_sprite(tale, key, region)
                                              : gate_suggested_by(tale, key);
    Rng random = blueprint_stream(tale->blueprint, ASPECT_STORY, &key->entry, "gate");
    gate = gate ? gate : pick(tale, &key->entry, "gate", region, key, &random);
    if (!key->item.sprite) {
        const ArtEntry *opener = things_linked(tale->packs, gate, "opener");
        opener = opener ? opener : library_sprite(tale->packs, "iron_key");
        key->item.sprite = story_keep(tale, opener->name);
        if (!key->item.name && g_str_equal(opener->name, "iron_key"))
            key->item.name = own_name_of(tale, key);
        count_role(tale, &(CastRole){.name = key->item.name}, 0);
        if (uses_of(tale, opener) > 0)
            tell_apart(tale, key, gate, uses_of(tale, opener));
        count_use(tale, opener, 1);
    }
    if (gate != gate_for_sprite(tale, key, region) || things_ground(gate) != story_gate_ground(tale, key))
        key->gate.sprite = story_keep(tale, gate->name);
    const StoryThing *item = as_thing(tale, &key->entry, &key->item, false);
    return (StoryKey){item, as_thing(tale, &key->entry, &(CastRole){gate->name, key->gate.name}, false)};
}
