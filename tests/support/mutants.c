#include "support/mutants.h"

#include "base/rng.h"
#include "gbs/build/build.h"
#include "gbs/model/bindings.h"
#include "gbs/model/event.h"
#include "generate/output/game.h"

#include <string.h>

typedef struct {
    GbsScript *script;
    GbsEvent *event;
    GbsScene *scene;
    GbsActor *actor;
} Site;

typedef struct {
    GbsProject *project;
    const Proof *original;
    Rng random;
    GArray *sites; /* every event, before any change */
} Planter;

static void list_events(GArray *sites, Site site) {
    for (site.event = site.script->first; site.event; site.event = site.event->next) {
        g_array_append_val(sites, site);
        for (GbsBranch *branch = site.event->children; branch; branch = branch->next)
            list_events(sites, (Site){&branch->script, NULL, site.scene, site.actor});
    }
}

static void list_script(const GbsPlace *owner, const GbsScript *script, void *sites) {
    list_events(sites, (Site){(GbsScript *)script, NULL, (GbsScene *)owner->scene, (GbsActor *)owner->actor});
}

static GArray *list_sites(const GbsProject *project) {
    GArray *sites = g_array_new(FALSE, FALSE, sizeof(Site));
    for (int i = 0; i < project->scene_count; i++)
        gbs_each_script(project->scenes[i], list_script, sites);
    return sites;
}

#define EACH_SITE(site, sites)                                                                               \
    for (const Site *(site) = (const Site *)(sites)->data;                                                   \
         (site) < (const Site *)(sites)->data + (sites)->len; (site)++)

static bool is(const Site *site, GbsCommand command, const char *variable) {
    return site->event->command == command && !strcmp(gbs_variable(site->event, "variable"), variable);
}

/* ---- Mutations ---- */

/* A key item, or NULL. Sets `variable` to its flag. */
static const ProofKey *pick_key(Planter *planter, const char **variable) {
    const Proof *proof = planter->original;
    int first = (int)rng_below(&planter->random, (uint32_t)proof->key_count);
    for (int i = 0; i < proof->key_count; i++) {
        const ProofKey *key = &proof->keys[(first + i) % proof->key_count];
        for (int index = 0; index < planter->project->variable_count && g_str_has_prefix(key->name, "Has ");
             index++) {
            *variable = planter->project->variables[index]->id;
            if (!strcmp(planter->project->variables[index]->name, key->name))
                return key;
        }
    }
    return NULL;
}

static const ProofKey *take_key_away(Planter *planter, const char **variable) {
    const ProofKey *key = pick_key(planter, variable);
    EACH_SITE(site, planter->sites) {
        if (key && is(site, GBS_SET_TRUE, *variable))
            gbs_remove(site->script, site->event);
    }
    return key;
}

static bool remove_key(Planter *planter) {
    const char *variable = NULL;
    return take_key_away(planter, &variable);
}

static bool put_key_behind_its_gate(Planter *planter) {
    const char *variable = NULL;
    const ProofKey *key = take_key_away(planter, &variable);
    if (key) {
        const GbsScene *behind = key->opens[rng_below(&planter->random, (uint32_t)key->open_count)];
        gbs_change(planter->project->scenes[behind->index]->script, GBS_SET_TRUE, variable);
    }
    return key;
}

static bool sets_a_flag(const GbsScript *script) {
    bool sets = false;
    for (const GbsEvent *event = script->first; event; event = event->next) {
        sets |= event->command == GBS_SET_TRUE;
        for (const GbsBranch *branch = event->children; branch; branch = branch->next)
            sets |= sets_a_flag(&branch->script);
    }
    return sets;
}

/* The key's flag keeps its chest empty, so a new one says whether it is still held. */
static bool spend_key_twice(Planter *planter) {
    const char *found = NULL;
    const ProofKey *key = pick_key(planter, &found);
    if (!key)
        return false;
    const char *held = gbs_add_variable(planter->project, "Key in hand");
    GbsActor *beggar = NULL;
    uint32_t candidates = 0;
    EACH_SITE(site, planter->sites) {
        if (is(site, GBS_SET_TRUE, found))
            gbs_change(site->script, GBS_SET_TRUE, held);
        if (is(site, GBS_IF_TRUE, found) && sets_a_flag(gbs_then(site->event))) {
            gbs_put_string(site->event, "variable", held);
            gbs_change(gbs_then(site->event), GBS_SET_FALSE, held);
        }
        if (site->actor && site->script == site->actor->script && site->event->command == GBS_TEXT &&
            !rng_below(&planter->random, ++candidates))
            beggar = site->actor;
    }
    if (beggar) {
        GbsScript *offer = gbs_then(gbs_if_true(beggar->script, held));
        gbs_choice(offer, held, "Keep the key", "Give it away");
    }
    return beggar;
}

static GbsTrigger *pick_door(Planter *planter) {
    GbsTrigger *door = NULL;
    uint32_t count = 0;
    for (int i = 0; i < planter->project->scene_count; i++) {
        const GbsScene *scene = planter->project->scenes[i];
        for (int index = 0; index < scene->trigger_count; index++)
            if (g_str_has_prefix(scene->triggers[index]->name, "To ") &&
                !rng_below(&planter->random, ++count))
                door = scene->triggers[index];
    }
    return door;
}

static bool make_door_one_way(Planter *planter) {
    GbsTrigger *door = pick_door(planter);
    door->script = gbs_script_new(planter->project);
    gbs_say(door->script, "It will not open\nfrom this side.");
    return true;
}

static bool wall_off_exit(Planter *planter) {
    const GbsTrigger *door = pick_door(planter);
    gbs_set_walls(door->scene, door->x, door->y, door->width, door->height, true);
    return true;
}

static bool is_restart(const GbsEvent *event) {
    return event->command == GBS_GOTO_LABEL && !g_strcmp0(gbs_string(event, "label"), "restart");
}

/* A puzzle can be left or started again at any time. Here one of them cannot, so a wrong move may be final.
 */
static bool make_puzzle_final(Planter *planter) {
    const GbsScene *room = NULL;
    uint32_t count = 0;
    EACH_SITE(site, planter->sites) {
        if (is_restart(site->event) && !rng_below(&planter->random, ++count))
            room = site->scene;
    }
    EACH_SITE(site, planter->sites) {
        bool is_exits =
            site->event->command == GBS_GROUP && !g_strcmp0(gbs_string(site->event, "__label"), "Exits");
        if (site->scene == room && (is_restart(site->event) || is_exits))
            gbs_remove(site->script, site->event);
    }
    return room != NULL;
}

static const struct {
    const char *name;
    bool (*plant)(Planter *planter);
} MUTATIONS[MUTATION_KINDS] = {{"key removed", remove_key},
                               {"key behind its own gate", put_key_behind_its_gate},
                               {"one-way door", make_door_one_way},
                               {"key spent twice", spend_key_twice},
                               {"puzzle that cannot be started again", make_puzzle_final},
                               {"walled-off exit", wall_off_exit}};

const char *mutation_name(Mutation mutation) {
    return MUTATIONS[mutation].name;
}

/* ---- Paring down ---- */

static bool is_optional(const GbsProject *project, const GbsEvent *event) {
    static const char *const names[] = {"Coins", "Took ",           "Traded ", "Helped ",   "Saw ",
                                        "Met ",  "Heard the rules", "Map ",    "Has blade", "Has shield"};
    GbsCommand command = event->command;
    if (command != GBS_SET_TRUE && command != GBS_SET_VALUE && command != GBS_INC_VALUE &&
        command != GBS_VARIABLE_MATH)
        return command == GBS_SAVE_DATA ||
               (command == GBS_SET_INPUT_SCRIPT &&
                1U << gbs_bound_button(event) != GBS_BUTTON_B); /* B opens gates */
    const char *name = gbs_variable_name(
        project, gbs_variable(event, command == GBS_VARIABLE_MATH ? "vectorX" : "variable"));
    if (name && g_str_has_prefix(name, "Saw the beat")) /* which would otherwise play for ever */
        return false;
    for (size_t i = 0; name && i < G_N_ELEMENTS(names); i++)
        if (g_str_has_prefix(name, names[i]))
            return true;
    return name && command == GBS_INC_VALUE && !strcmp(name, "Hearts");
}

/* Hearts would multiply the states of the whole world, so the hero and each foe have only one. */
static void shorten_battles(const Site *site, const Variables *variables) {
    GbsEvent *event = site->event;
    const char *variable = event->command == GBS_SET_VALUE ? gbs_variable(event, "variable") : "";
    if ((!strcmp(variable, variables->health) || !strcmp(variable, variables->foe_hearts)) &&
        gbs_int(event, "value"))
        gbs_put_int(event, "value", 1);
    if (event->command == GBS_VARIABLE_MATH && !strcmp(gbs_variable(event, "vectorX"), variables->health))
        gbs_remove(site->script, event);
}

/* B keeps only its tests for gates, and is unbound in a room with none. */
static void shorten_tools(const Site *site) {
    if (site->event->command != GBS_SET_INPUT_SCRIPT || is_optional(site->script->project, site->event))
        return;
    GbsScript *script = gbs_then(site->event);
    while (script->last && script->last->command != GBS_IF_FALSE)
        gbs_remove(script, script->last);
    if (!script->last)
        site->event->command = GBS_REMOVE_INPUT_SCRIPT;
}

static void pare_down(GbsProject *project, const Variables *variables) {
    g_autoptr(GArray) sites = list_sites(project);
    EACH_SITE(site, sites) {
        shorten_battles(site, variables);
        shorten_tools(site);
        if (is_optional(project, site->event))
            gbs_remove(site->script, site->event);
        if (site->actor && site->actor->movement == GBS_RANDOM_WALK) {
            site->actor->movement = GBS_STATIC;
            gbs_actor(site->actor->start_script, GBS_ACTOR_COLLISIONS_DISABLE, GBS_SELF);
        }
    }
}

/* ---- Judging ---- */

const char *mutant_compare(Pool *memory, const Proof *proof, BruteVerdict truth) {
    static const char *const expected[] = {"proved", "goal-unreachable", "softlock"};
    const char *found =
        proof->verdict == PROOF_REFUTED ? proof->faults[0].code : proof_verdict_name(proof->verdict);
    /* A search that ran out of budget may show a dead end, and miss that all the rest is one too. */
    if (truth == BRUTE_GOAL_UNREACHABLE && proof->verdict == PROOF_REFUTED && !proof->complete)
        return NULL;
    if (truth == BRUTE_TOO_BIG ||
        (!strcmp(found, expected[truth]) && (truth != BRUTE_SOFTLOCK || proof->faults[0].route)))
        return NULL;
    return pool_printf(memory, "%s where brute force finds %s: %s", found, expected[truth],
                       proof->fault_count ? proof->faults[0].message : proof->summary);
}

MutantResult mutant_try(Pool *memory, const cw_generator *generator, uint64_t seed, const Proof *original,
                        Mutation mutation, size_t most_states) {
    cw_error error;
    g_autoptr(Pool) scratch = pool_new();
    cw_game *game = pool_adopt(scratch, cw_generate(generator, seed, &error), (GDestroyNotify)cw_game_free);
    GbsProject *project = (GbsProject *)cw_game_project(game);
    g_autoptr(GArray) sites = list_sites(project);
    if (!MUTATIONS[mutation].plant(
            &(Planter){project, original, rng_stream(seed, MUTATIONS[mutation].name), sites}))
        return (MutantResult){0};
    g_autoptr(Proof) whole = proof_run(project, NULL, &error);
    pare_down(project, game->variables);
    g_autoptr(CompiledGame) built = whole ? cw_build(project, &error) : NULL;
    if (!built)
        return (MutantResult){true, BRUTE_TOO_BIG, pool_strdup(memory, error.message)};
    g_autoptr(Proof) pared = proof_run(project, &(ProofOptions){.game = built}, &error);
    BruteVerdict truth = brute_search(scratch, built, whole->goal->index, most_states).verdict;
    const char *problem = mutant_compare(memory, pared, truth);
    const char *whole_problem = mutant_compare(memory, whole, truth);
    return (MutantResult){
        true, truth,
        problem || !whole_problem ? problem : pool_printf(memory, "in the whole game, %s", whole_problem)};
}
