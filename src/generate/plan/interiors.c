/* Rooms behind doors and stairs, and nooks that a later key opens. */
#include "generate/plan/stages.h"

#include <stdlib.h>

enum { VILLAGE_DOORS = 2 };

static int choose_outside(const Plan *plan, const Zone *zone, bool house, Rng *random) {
    Choice best = NO_CHOICE;
    for (int index = zone->entry; index < zone->entry + zone->size; index++) {
        const Room *room = &plan->rooms[index];
        int portals = plan_portals_in(plan, index), score = rng_between(random, 0, 9);
        if (index == zone->end || portals >= VILLAGE_DOORS)
            continue;
        if (room->role != ROOM_PLAIN)
            score += house && room->role == ROOM_VILLAGE ? 30 : -40;
        if (house)
            score += room->step == NONE ? -12 : -2 * room->step;
        else
            score += (room->step == NONE ? 4 : 0) - 20 * portals;
        choice_offer(&best, index, score - 6 * plan_locks_in(plan, index));
    }
    return best.index;
}

static void add_interiors(Plan *plan, int z, Rng *random) {
    static const RoomRole buildings[] = {ROOM_SHOP, ROOM_HOUSE, ROOM_INN};
    const Zone *zone = &plan->zones[z];
    bool town =
        zone->region == plan->request.town && (z == 0 || plan->zones[zone->parent].region != zone->region);
    for (int i = 0; i < zone->interiors; i++) {
        int outside = choose_outside(plan, zone, town, random);
        if (outside == NONE)
            return;
        int index = plan_add_room(plan, z, plan->rooms[outside].x, plan->rooms[outside].y);
        Room *room = &plan->rooms[index];
        room->outside = outside;
        room->role = !town ? ROOM_CELLAR : i < (int)G_N_ELEMENTS(buildings) ? buildings[i] : ROOM_HOUSE;
        plan_add_link(plan, outside, index, town || rng_percent(random, 50) ? WAY_DOOR : WAY_STAIRS);
        if (town && plan->rooms[outside].role == ROOM_PLAIN)
            plan->rooms[outside].role = ROOM_VILLAGE;
    }
}

/* Locks a dead end of the zone with a key from the next zone or, in the last zone with a key, with its own.
 */
static bool add_nook(Plan *plan, int z, Rng *random) {
    Choice best = NO_CHOICE;
    for (int index = 0; index < plan->room_count; index++) {
        const Room *room = &plan->rooms[index];
        if (room->zone != z || room->link_count != 1 || room->step != NONE ||
            (room->role != ROOM_PLAIN && room->role != ROOM_CELLAR))
            continue;
        int before = plan->links[room->links[0]].rooms[0];
        if (plan_locks_in(plan, before) < ROOM_MOST_LOCKS)
            choice_offer(&best, room->links[0],
                         rng_between(random, 0, 9) - (plan->rooms[before].role == ROOM_GATE ? 20 : 0) -
                             (before == 0 ? 30 : 0));
    }
    if (best.index == NONE)
        return false;
    plan->links[best.index].lock = LOCK_NOOK;
    plan->links[best.index].key = MIN(plan->zones[z].key + 1, plan->key_count - 1);
    return true;
}

static void add_nooks(Plan *plan, Rng *random) {
    int wanted = 1 + plan->room_count / 30 + rng_between(random, 0, 1);
    for (int z = 0; z < plan->zone_count && wanted > 0; z++)
        if (plan->zones[z].key != NONE && add_nook(plan, z, random))
            wanted--;
}

static void find_place_on_map(Room *room, Grid *grid) {
    for (int reach = 1;; reach++)
        for (int dy = -reach; dy <= reach; dy++)
            for (int dx = abs(dy) - reach; dx <= reach - abs(dy); dx += MAX(1, 2 * (reach - abs(dy))))
                if (grid_at(grid, room->x + dx, room->y + dy) == NONE) {
                    room->map_x = room->x + dx, room->map_y = room->y + dy;
                    return;
                }
}

void plan_interiors(Plan *plan) {
    g_autoptr(GHashTable) grid = grid_of(plan);
    Rng random = plan_stream(plan, "interiors");
    int first = plan->room_count;
    for (int z = 0; z < plan->zone_count; z++)
        add_interiors(plan, z, &random);
    for (int index = first; index < plan->room_count; index++) {
        Room *room = &plan->rooms[index];
        find_place_on_map(room, grid);
        grid_put(grid, room->map_x, room->map_y, index);
    }
    add_nooks(plan, &random);
}
