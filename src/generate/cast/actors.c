/* Checks the actors that a blueprint gives and finds them rooms, and adds those that no game can do without.
 */
#include "generate/cast/placement.h"

#include "base/error.h"

static bool plays_in_opening(ActorKind kind) {
    return kind == ACTOR_MENTOR || kind == ACTOR_THIEF;
}

/* NULL, or why a hint or a signpost has nothing true to say. */
static const char *lost_subject(const Blueprint *blueprint, const Actor *actor) {
    switch (actor->kind) {
    case ACTOR_GATE_HINT:
        return blueprint->links[actor->about].needs == NONE ? "its link has no gate" : NULL;
    case ACTOR_WEAKNESS_HINT:
        return blueprint->challenges[actor->about].weakness == NONE ? "its challenge has no weakness" : NULL;
    case ACTOR_SECRET_HINT:
        return blueprint->actors[actor->about].kind != ACTOR_SECRET ? "its subject is no secret" : NULL;
    case ACTOR_SIGNPOST: {
        const Link *link = &blueprint->links[actor->about];
        return link->rooms[0] != actor->room && link->rooms[1] != actor->room
                   ? "it does not stand by its link"
                   : NULL;
    }
    default:
        return NULL;
    }
}

static bool check_actor(Blueprint *blueprint, int index, cw_error *error) {
    Actor *actor = &blueprint->actors[index];
    actor->kind = actor->kind == NONE ? ACTOR_NEIGHBOUR : actor->kind;
    const ActorTraits *traits = &ACTOR_TRAITS[actor->kind];
    if (traits->about != NONE && actor->about == NONE)
        return blueprint_fault(blueprint, error, LIST_ACTORS, index, "a %s needs \"about\"", traits->name);
    bool is_single = plays_in_opening((ActorKind)actor->kind) || actor->kind == ACTOR_FETCHER ||
                     actor->kind == ACTOR_LOST_ITEM || actor->kind == ACTOR_TASK;
    int first = actors_next(blueprint, (ActorKind)actor->kind, actor->about, NONE);
    if (is_single && first != index)
        return blueprint_fault(blueprint, error, LIST_ACTORS, index, "\"%s\" is the %s already",
                               blueprint->actors[first].entry.id, traits->name);
    if (traits->about != LIST_SIDE_QUESTS)
        return true;
    SideQuest *quest = &blueprint->side_quests[actor->about];
    int kind = actor->kind == ACTOR_TRADER ? QUEST_TRADE : QUEST_FETCH;
    quest->kind = quest->kind == NONE ? kind : quest->kind;
    return quest->kind == kind ||
           blueprint_fault(blueprint, error, LIST_ACTORS, index, "the side quest \"%s\" has no part for a %s",
                           quest->entry.id, traits->name);
}

static bool settle_opening(Placer *placer, ActorKind kind, cw_error *error) {
    Blueprint *blueprint = placer->blueprint;
    int actor = actors_next(blueprint, kind, NONE, NONE);
    if (actor == NONE) {
        if (kind == ACTOR_MENTOR)
            placer_add(placer, kind, ACTOR_TRAITS[kind].name, blueprint->start, NONE);
        return true;
    }
    if (kind != ACTOR_MENTOR && !placer_can_hold(placer, blueprint->start, kind))
        return blueprint_fault(
            blueprint, error, LIST_ACTORS, actor,
            "the start, \"%s\", has no space for the thief beside its key and gates; delete this actor",
            room_id(blueprint, blueprint->start));
    if (blueprint->actors[actor].room != NONE && blueprint->actors[actor].room != blueprint->start)
        blueprint_warn(blueprint, LIST_ACTORS, actor, "it has moved to the start, \"%s\"",
                       room_id(blueprint, blueprint->start));
    placer_put(placer, actor, blueprint->start);
    return true;
}

static bool find_room(Placer *placer, int index, cw_error *error) {
    Blueprint *blueprint = placer->blueprint;
    const Actor *actor = &blueprint->actors[index];
    int near = actor->room == NONE ? blueprint->start : actor->room;
    int room = placer_choose(
        placer, (Placing){(ActorKind)actor->kind, actor->entry.id, WANT_ANYWHERE, near, NONE, NULL});
    if (room == NONE)
        return blueprint_fault(blueprint, error, LIST_ACTORS, index,
                               "no room has space for %s: a room holds three characters, and the goal and "
                               "rooms with a floor puzzle none; add a room",
                               actor->role.name ? actor->role.name : "it");
    if (actor->room != NONE)
        blueprint_warn(blueprint, LIST_ACTORS, index, "it has moved to \"%s\", as \"%s\" has no space for it",
                       room_id(blueprint, room), room_id(blueprint, actor->room));
    placer_put(placer, index, room);
    return true;
}

/* Those that fit where they stand go first, so that one who must move pushes nobody out. */
static bool settle_given(Placer *placer, int count, cw_error *error) {
    Blueprint *blueprint = placer->blueprint;
    g_autofree bool *settled = g_new0(bool, count);
    for (int i = 0; i < count; i++) {
        const Actor *actor = &blueprint->actors[i];
        settled[i] = plays_in_opening((ActorKind)actor->kind) || actor->kind == ACTOR_TASK ||
                     actor->kind == ACTOR_TUNNEL;
        if (!settled[i] && actor->room != NONE &&
            placer_can_hold(placer, actor->room, (ActorKind)actor->kind)) {
            placer_put(placer, i, actor->room);
            settled[i] = true;
        }
    }
    for (int i = 0; i < count; i++) {
        Actor *actor = &blueprint->actors[i];
        if (!settled[i] && !find_room(placer, i, error))
            return false;
        const char *why = lost_subject(blueprint, actor);
        if (!why)
            continue;
        actor->kind = actor->kind == ACTOR_SIGNPOST ? ACTOR_REGION_SIGN : ACTOR_NEIGHBOUR;
        actor->about = NONE;
        blueprint_warn(blueprint, LIST_ACTORS, i, "it has become a %s, as %s", ACTOR_TRAITS[actor->kind].name,
                       why);
    }
    return true;
}

bool cast_place_actors(Blueprint *blueprint, const Progression *progression, const Staging *staging,
                       cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Placer placer = placer_new(memory, blueprint, progression);
    placer.staging = staging;
    int given = blueprint->actor_count;
    for (int i = 0; i < given; i++)
        if (!check_actor(blueprint, i, error))
            return false;
    if (actors_count_hearts(blueprint) > MOST_HEARTS_TO_FIND || actors_count_purses(blueprint) > MOST_PURSES)
        return error_set(error,
                         "a game has at most %d hearts and side quests together, and %d coins and secrets",
                         MOST_HEARTS_TO_FIND, MOST_PURSES);
    if (!settle_opening(&placer, ACTOR_MENTOR, error) || !settle_opening(&placer, ACTOR_THIEF, error) ||
        !plot_place_actors(&placer, error) || !settle_given(&placer, given, error))
        return false;
    for (int quest = 0; quest < blueprint->side_quest_count; quest++)
        if (!extras_complete_side_quest(&placer, quest))
            return blueprint_fault(blueprint, error, LIST_SIDE_QUESTS, quest,
                                   "too few rooms have space for its actors");
    for (int i = given; blueprint->complete && blueprint->listed[LIST_ACTORS] && i < blueprint->actor_count;
         i++)
        blueprint_warn(blueprint, LIST_ACTORS, i, "it has been added, as %s cannot do without it",
                       blueprint->actors[i].about == NONE ? "the game" : "its side quest");
    if (blueprint->listed[LIST_ACTORS])
        return true;
    if (staging->count == 0 && actors_next(blueprint, ACTOR_THIEF, NONE, NONE) == NONE &&
        placer_can_hold(&placer, blueprint->start, ACTOR_THIEF))
        placer_add(&placer, ACTOR_THIEF, ACTOR_TRAITS[ACTOR_THIEF].name, blueprint->start, NONE);
    extras_add_actors(&placer);
    return true;
}
