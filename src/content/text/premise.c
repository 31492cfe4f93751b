/* Builds a premise from its parts: a plot, a treasure, a villain and a motive. People try seeds in a row, so
 * the plots and the treasures take turns. */
#include "blueprint/actors.h"
#include "content/pack/reader.h"
#include "content/text/state.h"

/* Seeds this far apart would otherwise have the same plot and treasure. */
enum { SEEDS_IN_A_ROUND = 24 };

static uint64_t turn_of(const Blueprint *blueprint) {
    return blueprint->seed + (uint64_t)blueprint->rolls[ASPECT_STORY] +
           (uint64_t)blueprint->leads[LEAD_VILLAIN].entry.roll;
}

static bool has_classic_parts(const Blueprint *blueprint) {
    const char *id = NULL;
    json_t *text = NULL;
    json_object_foreach(blueprint->lines, id, text) {
        if (g_regex_match_simple("/(opening|mentor_(ask|yes|no)|villain_(gloat|taunt))\\s*$|mentor/choice_",
                                 id, G_REGEX_CASELESS, 0))
            return true;
    }
    return actors_count(blueprint, ACTOR_THIEF) + actors_count(blueprint, ACTOR_VILLAIN_VISIT) > 0;
}

/* Whether a user's pack has words that only the classic plot would say. */
static bool has_classic_words(const Library *packs) {
    static const char *const situations[] = {"opening",
                                             "mentor_ask",
                                             "mentor_yes",
                                             "mentor_no",
                                             "villain_gloat",
                                             "mentor_quest",
                                             "villain_taunt",
                                             "villain_confront",
                                             "villain_defeated",
                                             "ending",
                                             NULL};
    const char *name = NULL, *symbol = NULL;
    json_t *grammar = NULL, *rules = NULL;
    json_object_foreach(packs->grammars, name, grammar) {
        json_object_foreach(grammar, symbol, rules) {
            if (!g_hash_table_contains(packs->users_words, json_array_get(rules, json_array_size(rules) - 1)))
                continue;
            g_autofree char *situation = g_strndup(symbol, strcspn(symbol, "/"));
            if (g_strv_contains(situations, situation) && !json_object_get(grammar, "origin"))
                return true;
        }
    }
    return false;
}

/* If the user has added plots, the turn is theirs. */
static const char *plot_by_turn(const Library *packs, const Blueprint *blueprint) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int built_in = false; built_in <= true && names->len == 0; built_in++) {
        if (has_classic_parts(blueprint) || (built_in && has_classic_words(packs)))
            return CLASSIC_PLOT;
        for (int i = 0; i < packs->plot_count; i++)
            if (packs->plots[i]->pack->built_in == built_in && (!built_in || packs->plots[i]->beat_count > 0))
                g_ptr_array_add(names, (char *)packs->plots[i]->name);
    }
    return names->len == 0
               ? CLASSIC_PLOT
               : names->pdata[(blueprint->seed + blueprint->seed / SEEDS_IN_A_ROUND) % names->len];
}

const Plot *story_find_plot(const Library *packs, const char *name, cw_error *error) {
    const Plot *plot = library_plot(packs, name);
    g_autoptr(Pool) memory = pool_new();
    const char **known = pool_array(memory, const char *, (size_t)packs->plot_count + 1);
    for (int i = 0; i < packs->plot_count; i++)
        known[i] = packs->plots[i]->name;
    if (!plot)
        blueprint_refuse_name("plot", name, known, error);
    return plot;
}

static GPtrArray *premise_owners(const Library *packs) {
    GPtrArray *owners = g_ptr_array_new();
    for (int ours_too = !packs->alone; ours_too <= true && owners->len == 0; ours_too++)
        for (const Sprite *each = packs->sprites; each < packs->sprites + packs->sprite_count; each++)
            if ((ours_too || !each->pack->built_in) && art_value(each->art, "villain") &&
                art_value(each->art, "premise"))
                g_ptr_array_add(owners, (void *)each->art);
    return owners;
}

/* A user's villain with no premise of its own plays in any. NULL if it is not the turn of one. */
static const char *guest_villain(const Library *packs, const Blueprint *blueprint) {
    g_autoptr(GPtrArray) villains = library_sprites_tagged(packs, "villain");
    const ArtEntry *villain = casting_take_turn(packs, villains, turn_of(blueprint));
    return art_value(villain, "premise") ? NULL : villain->name;
}

/* The one of them who steals the treasure that was asked for, or NULL. */
static const ArtEntry *thief_of_treasure(const Library *packs, const Blueprint *blueprint,
                                         const GPtrArray *villains) {
    const CastRole *role = &blueprint->leads[LEAD_TREASURE].role;
    const ArtEntry *treasure = role->sprite ? library_sprite(packs, role->sprite)
                                            : own_leads_sprite_named_in(packs, LEAD_TREASURE, role->name);
    for (guint i = 0; treasure && i < villains->len; i++)
        if (things_linked(packs, villains->pdata[i], "steals") == treasure)
            return villains->pdata[i];
    return NULL;
}

const ArtEntry *premise_find_villain(const Library *packs, const Blueprint *blueprint, cw_error *error) {
    const char *given = blueprint->leads[LEAD_VILLAIN].role.sprite;
    const ArtEntry *villain = given ? library_sprite(packs, given) : NULL;
    g_autoptr(GPtrArray) villains = premise_owners(packs);
    if (!blueprint->premise && thief_of_treasure(packs, blueprint, villains))
        return thief_of_treasure(packs, blueprint, villains);
    if (!blueprint->premise)
        return villain && art_value(villain, "villain") && art_value(villain, "premise")
                   ? villain
                   : casting_take_turn(packs, villains, turn_of(blueprint));
    const char **known = pool_array(blueprint->memory, const char *, villains->len + 1);
    for (guint i = villains->len; i-- > 0;) {
        known[i] = art_value(villains->pdata[i], "premise");
        if (g_ascii_strcasecmp(known[i], blueprint->premise) == 0)
            return villains->pdata[i];
    }
    blueprint_refuse_name("premise", blueprint->premise, known, error);
    return NULL;
}

/* The premise's own villain, or one of the others who would do the same. */
static const char *draw_villain(const Library *packs, const Blueprint *blueprint, const ArtEntry *own) {
    const Premise *premise = library_premise(packs, art_value(own, "premise"));
    guint others = premise ? g_strv_length((char **)premise->villains) : 0;
    g_autoptr(GPtrArray) villains = premise_owners(packs);
    uint64_t choice = turn_of(blueprint) / villains->len % (others + 1);
    return choice == 0 || library_sprite_is_added(packs, own) ? own->name : premise->villains[choice - 1];
}

const Plot *story_choose_plot(const Library *packs, Blueprint *blueprint, const char *wanted,
                              cw_error *error) {
    const char *name = blueprint->structure  ? blueprint->structure
                       : wanted              ? wanted
                       : blueprint->complete ? CLASSIC_PLOT
                                             : plot_by_turn(packs, blueprint);
    const Plot *plot = story_find_plot(packs, name, error);
    CastRole *villain = &blueprint->leads[LEAD_VILLAIN].role;
    bool is_drawn = blueprint->leads[LEAD_VILLAIN].art != NULL;
    const ArtEntry *named = own_leads_sprite_named_in(packs, LEAD_VILLAIN, villain->name);
    if (named && !villain->sprite && !is_drawn)
        villain->sprite = pool_strdup(blueprint->memory, named->name);
    const ArtEntry *own =
        plot && things_check(packs, error) ? premise_find_villain(packs, blueprint, error) : NULL;
    if (!own)
        return NULL;
    if (!villain->sprite && !is_drawn)
        villain->sprite = pool_strdup(blueprint->memory, guest_villain(packs, blueprint));
    if (!villain->sprite && !is_drawn)
        villain->sprite = pool_strdup(blueprint->memory, blueprint->premise || plot->beat_count == 0
                                                             ? own->name
                                                             : draw_villain(packs, blueprint, own));
    blueprint->premise = pool_strdup(blueprint->memory, art_value(own, "premise"));
    if (blueprint->structure || !blueprint->complete || wanted)
        blueprint->structure = pool_strdup(blueprint->memory, plot->name);
    return plot;
}

const Plot *story_plot(const Library *packs, const Blueprint *blueprint) {
    return library_plot(packs, blueprint->structure ? blueprint->structure : CLASSIC_PLOT);
}

static bool lists(const char *const *names, const Region *region) {
    return g_strv_contains(names, region->name) || g_strv_contains(names, region->like);
}

/* The treasure decides where home is, and the villain where the lair is. */
int story_region_fit(const Library *packs, const Blueprint *blueprint, const Region *region, int place,
                     int count) {
    enum { GAIN_HOME = 110, GAIN_LAIR = 250, COST_EARLY_LAIR = 150, COST_SHUNNED = 390 };
    const char *sprite = blueprint->leads[LEAD_VILLAIN].role.sprite;
    const ArtEntry *villain = sprite ? library_sprite(packs, sprite) : NULL;
    const Premise *own = villain ? library_premise(packs, art_value(villain, "premise")) : NULL;
    const Premise *premise = library_premise(packs, blueprint->premise);
    int fit = 0;
    if (premise && region->pack->built_in)
        fit += lists(premise->shunned, region)               ? -COST_SHUNNED
               : place == 0 && lists(premise->homes, region) ? GAIN_HOME
                                                             : 0;
    if (own && region->pack->built_in && count > 1 && lists(own->lairs, region))
        fit += place == count - 1 ? GAIN_LAIR : -COST_EARLY_LAIR;
    return fit;
}

static void choose_motive(Story *tale) {
    Blueprint *blueprint = tale->blueprint;
    Rng random = blueprint_stream(blueprint, ASPECT_STORY, &blueprint->leads[LEAD_VILLAIN].entry, "motive");
    if (!blueprint->motive && tale->premise.plot->beat_count > 0)
        blueprint->motive = story_keep(tale, story_name(tale, "villain_motive", NULL, NULL, &random));
    if (!blueprint->motive)
        return;
    const char **known = phrasebook_texts(tale->book, "villain_motive");
    int index = word_index(blueprint->motive, known);
    if (index < 0)
        blueprint_refuse_name("motive", blueprint->motive, known, story_fault(tale));
    else
        tale->motive_scope = pool_printf(tale->memory, "for_%s", known[index]);
}

static void choose_culprit(Story *tale) {
    Blueprint *blueprint = tale->blueprint;
    const Plot *plot = tale->premise.plot;
    const char *suspects[PLOT_MOST_SUSPECTS + 1] = {0};
    for (int i = 0; i < plot->suspect_count; i++)
        suspects[i] = plot_part_name(plot, plot->suspects[i]);
    Rng random = rng_stream(tale->seed, "culprit");
    int culprit = rng_between(&random, 0, MAX(plot->suspect_count, 1) - 1);
    culprit = blueprint->culprit ? word_index(blueprint->culprit, suspects) : culprit;
    if (culprit < 0)
        blueprint_refuse_name("suspect", blueprint->culprit, suspects, story_fault(tale));
    if (culprit < 0 || plot->suspect_count == 0)
        return;
    blueprint->culprit = story_keep(tale, suspects[culprit]);
    tale->premise.parts[PART_CULPRIT] = tale->premise.parts[plot->suspects[culprit]];
    tale->premise.testimony = mystery_make(&random, plot->suspect_count, culprit);
}

/* Nobody else looks like one who has a role. */
static void cast_roles(Story *tale) {
    Blueprint *blueprint = tale->blueprint;
    const Plot *plot = tale->premise.plot;
    for (int i = 0; i < plot->role_count; i++) {
        const PlotRole *wanted = &plot->roles[i];
        int index = blueprint_find(blueprint, LIST_ROLES, wanted->id);
        index = index == NONE ? blueprint_add(blueprint, LIST_ROLES, "%s", wanted->id) : index;
        Lead *role = &blueprint->roles[index];
        if (!role->role.sprite && library_sprite(tale->packs, wanted->is))
            role->role.sprite = story_keep(tale, wanted->is);
        tale->premise.parts[PART_FIRST_ROLE + i] =
            story_cast(tale, &role->entry, &role->role, wanted->is, tale->home);
        casting_reserve(tale, &role->role);
    }
}

void premise_cast_parts(Story *tale) {
    const Blueprint *blueprint = tale->blueprint;
    StoryPremise *premise = &tale->premise;
    const Premise *setting = library_premise(tale->packs, premise->id);
    Rng random = rng_stream(tale->seed, "blight");
    const Blight *any = tale->packs->blights[rng_between(&random, 0, tale->packs->blight_count - 1)];
    premise->blight = library_blight(tale->packs, (setting && setting->blight ? setting->blight : any)->name);
    premise->parts[LEAD_HERO] = premise->hero;
    premise->parts[LEAD_MENTOR] = premise->mentor;
    premise->parts[LEAD_VILLAIN] = premise->villain;
    premise->parts[LEAD_TREASURE] = premise->macguffin;
    premise->parts[PART_SOURCE] = story_prop(tale, premise->blight->source);
    tale->villain_scope = pool_printf(tale->memory, "by_%s", premise->villain->kind);
    tale->pair_scope = pool_printf(tale->memory, "%s_%s", tale->treasure_scope, tale->villain_scope);
    if (blueprint->start != NONE)
        tale->home = blueprint->regions[blueprint->rooms[blueprint->start].region].entry.id;
    const char *likeness = story_region_likeness(tale, tale->home);
    premise->home = likeness ? likeness : story_region_look(tale, tale->home);
    const char *first_name = strrchr(premise->mentor->name, ' '); /* after "Queen" */
    if (first_name)
        g_hash_table_add(tale->names, (char *)first_name + 1);
    choose_motive(tale);
    cast_roles(tale);
    choose_culprit(tale);
}

/* A treasure comes round once in so many seeds, and each time takes the next of its titles: its own, and then
 * those that have its name in them. A user's title comes first. */
const char *premise_title(Story *tale) {
    Rng random = rng_stream(tale->seed, "title");
    const char *symbol = pool_printf(tale->memory, "title/%s", tale->treasure_scope);
    if (phrasebook_has_users(tale->book, "title") || phrasebook_has_users(tale->book, symbol))
        return story_name(tale, "title", tale->treasure_scope, NULL, &random);
    const char **own = phrasebook_texts(tale->book, symbol), **named = phrasebook_texts(tale->book, "title");
    g_autoptr(GPtrArray) villains = premise_owners(tale->packs);
    guint own_count = g_strv_length((char **)own);
    uint64_t slot = turn_of(tale->blueprint) / villains->len % (own_count + g_strv_length((char **)named));
    return story_name_from(tale, slot < own_count ? own[slot] : named[slot - own_count], &random);
}
