#include "generate/cast/placement.h"

#include "blueprint/states.h"
#include "generate/plan/choice.h"

#include <stdlib.h>

/* Three characters of six frames leave seven of a scene's 25 for props. */
enum {
    MOST_CHARACTERS = 3,
    USUAL_ACTORS = 5,
    USUAL_ACTORS_INDOORS = 2,
    MOST_ACTORS = 6,
    MOST_ACTORS_INDOORS = 4
};
enum {
    GAIN_BARE_DEAD_END = 40,
    GAIN_HOUSE = 40,
    GAIN_HOVEL = 20,
    GAIN_OFF_ROUTE = 10,
    COST_OUT_OF_THE_WAY = 30,
    COST_DEPTH = 2,
    COST_ACTOR = 8,
    COST_KEY_ROOM = 50,
    COST_OTHER_ZONE = 100,
    COST_OPTIONAL_ZONE = 400,
    PERCENTS_FOR_A_POINT = 4,
    LUCK = 9,
};

/* Whatever its challenge, a key counts as a giver and the key that is shown over them. */
Placer placer_new(Pool *memory, Blueprint *blueprint, const Progression *progression) {
    Placer placer = {blueprint, progression, pool_array(memory, Crowd, (size_t)blueprint->room_count), NULL};
    for (int room = 0; room < blueprint->room_count; room++) {
        Crowd *crowd = &placer.crowds[room];
        int clues = room_clue_count(blueprint, room), keys = room_has_key(blueprint, room);
        *crowd = (Crowd){progression->rooms[room].barriers + clues + 2 * keys, keys, clues + keys > 0};
        crowd->actors += room_has_switch(blueprint, room) + 2 * (room_shown_prize(blueprint, room) != NONE);
        for (int i = 0; i < blueprint->rooms[room].link_count; i++) {
            const Link *link = room_link(blueprint, room, i);
            crowd->characters +=
                link->needs != NONE &&
                progression_has_barrier(progression, blueprint, blueprint->rooms[room].links[i], room);
            crowd->characters +=
                link->challenge != NONE && link->challenge == blueprint->rooms[room].challenge;
        }
    }
    return placer;
}

/* The thief comes with the loot. */
static int actors_for(ActorKind kind) {
    return 1 + (kind == ACTOR_THIEF);
}

static bool is_within(const Placer *placer, int room, ActorKind kind, int outdoors, int indoors) {
    const Blueprint *blueprint = placer->blueprint;
    const Crowd *crowd = &placer->crowds[room];
    if (room == blueprint->goal || room_has_floor_puzzle(blueprint, room) ||
        (kind == ACTOR_VILLAIN_VISIT && room == blueprint->start))
        return false;
    return crowd->actors + actors_for(kind) <=
               (blueprint->rooms[room].kind >= ROOM_HOUSE ? indoors : outdoors) &&
           (!actor_is_character(kind) || crowd->characters < MOST_CHARACTERS);
}

bool placer_can_hold(const Placer *placer, int room, ActorKind kind) {
    return is_within(placer, room, kind, MOST_ACTORS, MOST_ACTORS_INDOORS);
}

/* Nobody lives in a dungeon. */
bool placer_has_space(const Placer *placer, int room, ActorKind kind) {
    return !room_is_in_dungeon(placer->blueprint, room) &&
           is_within(placer, room, kind, USUAL_ACTORS, USUAL_ACTORS_INDOORS);
}

bool placer_is_bare_dead_end(const Placer *placer, int room) {
    const Room *place = &placer->blueprint->rooms[room];
    return place->link_count == 1 && place->challenge == NONE && !place->has_switch &&
           !placer->crowds[room].rewarded;
}

static int score_want(const Placer *placer, int index, Want want) {
    const Room *room = &placer->blueprint->rooms[index];
    const RoomProgress *progress = &placer->progression->rooms[index];
    bool is_bare = placer_is_bare_dead_end(placer, index);
    switch (want) {
    case WANT_DEAD_END:
        return is_bare ? GAIN_BARE_DEAD_END : progress->visits == 0 ? GAIN_OFF_ROUTE : 0;
    case WANT_HOME:
        return !is_bare ? 0 : room->kind == ROOM_HOUSE ? GAIN_HOUSE : GAIN_HOVEL;
    case WANT_EARLY_ON_ROUTE:
        return progress->visits == 0 ? -COST_OUT_OF_THE_WAY
                                     : -MIN(COST_DEPTH * progress->depth, COST_OUT_OF_THE_WAY / 2);
    default:
        return room->outside == NONE ? 0 : -COST_OUT_OF_THE_WAY;
    }
}

int placer_choose(const Placer *placer, Placing placing) {
    const Blueprint *blueprint = placer->blueprint;
    const RoomProgress *rooms = placer->progression->rooms;
    uint64_t luck = rng_stream(blueprint_seed(blueprint, ASPECT_MAP), placing.id).state;
    Choice best = NO_CHOICE;
    for (int room = 0; room < blueprint->room_count; room++) {
        if (room == placing.shunned || (placing.allowed && !placing.allowed[room]) ||
            !placer_has_space(placer, room, placing.kind))
            continue;
        int cost = COST_ACTOR * placer->crowds[room].actors +
                   (room_has_key(blueprint, room) ? COST_KEY_ROOM : 0) +
                   (rooms[room].zone == rooms[placing.near].zone ? 0 : COST_OTHER_ZONE) +
                   (progression_zone(placer->progression, room)->on_route ? 0 : COST_OPTIONAL_ZONE) +
                   abs(rooms[room].percent - rooms[placing.near].percent) / PERCENTS_FOR_A_POINT;
        choice_offer(&best, room,
                     score_want(placer, room, placing.want) - cost +
                         choice_luck(luck, room_id(blueprint, room), LUCK));
    }
    return best.index;
}

int placer_room_at(const Placer *placer, int percent) {
    const Progression *progression = placer->progression;
    int found = placer->blueprint->start;
    for (int i = 0; i < placer->blueprint->room_count && progression->rooms[progression->order[i]].visits > 0;
         i++)
        if (progression->rooms[progression->order[i]].percent <= percent)
            found = progression->order[i];
    return found;
}

void placer_put(Placer *placer, int actor, int room) {
    ActorKind kind = (ActorKind)placer->blueprint->actors[actor].kind;
    placer->blueprint->actors[actor].room = room;
    placer->crowds[room].actors += actors_for(kind);
    placer->crowds[room].characters += actor_is_character(kind);
    placer->crowds[room].rewarded |= ACTOR_TRAITS[kind].is_reward;
}

int placer_add(Placer *placer, ActorKind kind, const char *id, int room, int about) {
    if (room == NONE)
        return NONE;
    int actor = blueprint_add(placer->blueprint, LIST_ACTORS, "%s", id);
    placer->blueprint->actors[actor].kind = kind;
    placer->blueprint->actors[actor].about = about;
    placer_put(placer, actor, room);
    return actor;
}
