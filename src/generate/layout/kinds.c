/* What sort of place each room is. */
#include "generate/layout/layout.h"

#include "generate/plan/choice.h"

enum { ROOMS_FOR_A_LANDMARK = 14, LEAST_ROOMS_FOR_A_LANDMARK = 4 };
enum { GAIN_ON_ROUTE = 6, COST_PORTAL = 5, COST_BESIDE_LANDMARK = 8, LUCK = 9 };

static int count_rooms(const Blueprint *blueprint, RoomKind kind) {
    int count = 0;
    for (int room = 0; room < blueprint->room_count; room++)
        count += blueprint->rooms[room].kind == (int)kind;
    return count;
}

/* A town has a shop, then a house, then an inn, and then more houses. */
static RoomKind choose_building(const Blueprint *blueprint, int room) {
    bool is_locked =
        blueprint->links[room_link_to(blueprint, room, blueprint->rooms[room].outside)].needs != NONE;
    if (room_has_key(blueprint, room) || room == blueprint->goal || blueprint->listed[LIST_ACTORS] ||
        is_locked)
        return ROOM_HOUSE;
    if (count_rooms(blueprint, ROOM_SHOP) == 0)
        return ROOM_SHOP;
    return count_rooms(blueprint, ROOM_HOUSE) > 0 && count_rooms(blueprint, ROOM_INN) == 0 ? ROOM_INN
                                                                                           : ROOM_HOUSE;
}

void layout_build_houses(Blueprint *blueprint, int town) {
    for (int index = 0; index < blueprint->room_count; index++) {
        Room *room = &blueprint->rooms[index];
        if (!room_is_interior(room))
            continue;
        bool has_door = blueprint->links[room_link_to(blueprint, index, room->outside)].way == WAY_DOOR;
        if (room->kind == NONE)
            room->kind =
                has_door && room->region == town ? (int)choose_building(blueprint, index) : ROOM_CELLAR;
        if (room->kind >= ROOM_HOUSE && room->kind != ROOM_CELLAR &&
            blueprint->rooms[room->outside].kind == NONE)
            blueprint->rooms[room->outside].kind = ROOM_VILLAGE;
    }
}

/* A foe may bar the way there, so that the number of battles leaves the scenery alone. */
static bool may_be_landmark(const Blueprint *blueprint, int room) {
    for (int i = 0; i < blueprint->rooms[room].link_count; i++)
        if (room_link(blueprint, room, i)->needs != NONE)
            return false;
    return blueprint->rooms[room].kind == NONE && !blueprint->rooms[room].template &&
           room != blueprint->start && room != blueprint->goal && !room_has_key(blueprint, room) &&
           !room_has_floor_puzzle(blueprint, room) && !room_is_in_dungeon(blueprint, room);
}

static int score_landmark(const Blueprint *blueprint, const Progression *progression, int room) {
    int score = choice_luck(rng_stream(blueprint_seed(blueprint, ASPECT_MAP), "landmarks").state,
                            room_id(blueprint, room), LUCK);
    for (int i = 0; i < blueprint->rooms[room].link_count; i++)
        if (blueprint->rooms[link_other_room(room_link(blueprint, room, i), room)].kind == ROOM_LANDMARK)
            score -= COST_BESIDE_LANDMARK;
    const RoomProgress *progress = &progression->rooms[room];
    return score + (progress->visits > 0 && progress->depth > 0 ? GAIN_ON_ROUTE : 0) -
           COST_PORTAL * room_portal_count(blueprint, room);
}

/* One room of each zone, and more in a large one, is given over to something to remember it by. */
void layout_choose_landmarks(Blueprint *blueprint, const Progression *progression) {
    for (int zone = 0; zone < progression->zone_count; zone++) {
        int loose = 0;
        for (int room = 0; room < blueprint->room_count; room++)
            loose += progression->rooms[room].zone == zone && blueprint->rooms[room].kind == NONE &&
                     !room_is_in_dungeon(blueprint, room);
        for (; loose >= LEAST_ROOMS_FOR_A_LANDMARK; loose -= ROOMS_FOR_A_LANDMARK) {
            Choice best = NO_CHOICE;
            for (int room = 0; room < blueprint->room_count; room++)
                if (progression->rooms[room].zone == zone && may_be_landmark(blueprint, room))
                    choice_offer(&best, room, score_landmark(blueprint, progression, room));
            if (best.index != NONE)
                blueprint->rooms[best.index].kind = ROOM_LANDMARK;
        }
    }
    for (int room = 0; room < blueprint->room_count; room++)
        if (blueprint->rooms[room].kind == NONE)
            blueprint->rooms[room].kind = ROOM_PLAIN;
}
