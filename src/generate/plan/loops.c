/* Links beyond the tree of rooms: open loops that keep the main path's length, and shortcuts that open from
 * the far side, so that the way from a key to its gate is short. */
#include "generate/plan/stages.h"

#include <stdlib.h>

enum { LEAST_LOOP_PERCENT = 20, LEAST_SAVING = 2, LONG_WALK = 4, ROOMS_FOR_A_SHORTCUT = 12 };

/* A room of the same zone on that side which is not linked to this one yet, or NONE. */
static int unlinked_neighbour(const Plan *plan, Grid *grid, int index, Way way) {
    const Room *room = &plan->rooms[index];
    int other = grid_at(grid, room->x + WAY_DX[way], room->y + WAY_DY[way]);
    bool unlinked = other != NONE && plan->rooms[other].zone == room->zone &&
                    plan_link_between(plan, index, other) == NONE;
    return unlinked ? other : NONE;
}

static bool is_end(const Plan *plan, int room) {
    return plan_zone_of(plan, room)->end == room;
}

/* The end of a main path keeps its floor for a puzzle, so it takes one bar at most. */
static bool may_take_bar(const Plan *plan, int room) {
    return plan->rooms[room].role != ROOM_LAIR &&
           plan_locks_in(plan, room) < (is_end(plan, room) ? 1 : ROOM_MOST_LOCKS);
}

static void add_open_loops(Plan *plan, Grid *grid, Rng *random) {
    int depths[PLAN_MOST_ROOMS];
    plan_distances(plan, 0, NONE, false, depths);
    for (int room = 0; room < plan->room_count; room++)
        for (Way way = WAY_EAST; way <= WAY_SOUTH; way++) {
            int other = unlinked_neighbour(plan, grid, room, way);
            if (other != NONE && abs(depths[room] - depths[other]) == 1 && !is_end(plan, room) &&
                !is_end(plan, other) && rng_percent(random, LEAST_LOOP_PERCENT + plan->request.openness))
                plan_add_link(plan, room, other, way);
        }
}

typedef struct {
    int far, near;
    Way way;
} Shortcut;

/* The best wall of the zone to break through. `to_goal` has each room's distance to where the player goes
 * after the zone's key; among equals the deeper cut wins. */
static bool find_shortcut(const Plan *plan, Grid *grid, const Zone *zone, const int *to_goal,
                          Shortcut *found) {
    int depths[PLAN_MOST_ROOMS], from_end[PLAN_MOST_ROOMS];
    plan_distances(plan, zone->entry, NONE, true, depths);
    plan_distances(plan, zone->end, NONE, true, from_end);
    Choice best = NO_CHOICE;
    for (int far = zone->entry; far < zone->entry + zone->size; far++)
        for (Way way = WAY_NORTH; way <= WAY_WEST; way++) {
            int near = unlinked_neighbour(plan, grid, far, way);
            if (near == NONE || depths[far] - depths[near] <= LEAST_SAVING || !may_take_bar(plan, far) ||
                !may_take_bar(plan, near) || is_end(plan, near))
                continue;
            int walk = MIN(from_end[far] + 1 + to_goal[near], to_goal[zone->end]);
            if (choice_offer(&best, far, depths[far] - depths[near] - 10 * walk))
                *found = (Shortcut){far, near, way};
        }
    return best.index != NONE;
}

static void add_shortcut(Plan *plan, Shortcut shortcut) {
    plan_add_link(plan, shortcut.far, shortcut.near, shortcut.way)->lock = LOCK_SHORTCUT;
}

/* Stairs from the zone's key to a room by the next gate. That room is in this zone or one on the way to it,
 * so the tunnel passes no gate that the player has not opened. */
static void add_tunnel(Plan *plan, const Zone *zone, int goal, const int *to_goal) {
    Choice best = NO_CHOICE;
    for (int room = 0; room < plan->room_count; room++)
        if (plan->rooms[room].zone == plan->rooms[goal].zone && !is_end(plan, room) &&
            may_take_bar(plan, room) && plan_portals_in(plan, room) == 0 &&
            to_goal[room] + LEAST_SAVING < to_goal[zone->end])
            choice_offer(&best, room, -to_goal[room] - (plan->rooms[room].role == ROOM_PLAIN ? 0 : 2));
    if (best.index != NONE)
        add_shortcut(plan, (Shortcut){zone->end, best.index, WAY_STAIRS});
}

static void shorten_way_back(Plan *plan, Grid *grid, int z) {
    const Zone *zone = &plan->zones[z];
    int goal = plan_gate_room(plan, z + 1), to_goal[PLAN_MOST_ROOMS], from_end[PLAN_MOST_ROOMS];
    plan_distances(plan, goal, NONE, true, to_goal);
    plan_distances(plan, zone->end, NONE, true, from_end);
    Shortcut shortcut = {0};
    int walk = to_goal[zone->end];
    if (find_shortcut(plan, grid, zone, to_goal, &shortcut))
        walk = MIN(walk, from_end[shortcut.far] + 1 + to_goal[shortcut.near]);
    if (walk > LONG_WALK)
        add_tunnel(plan, zone, goal, to_goal);
    for (int i = 0;
         i <= zone->size / ROOMS_FOR_A_SHORTCUT && find_shortcut(plan, grid, zone, to_goal, &shortcut); i++)
        add_shortcut(plan, shortcut);
}

void plan_loops(Plan *plan) {
    g_autoptr(GHashTable) grid = grid_of(plan);
    Rng random = plan_stream(plan, "loops");
    add_open_loops(plan, grid, &random);
    for (int z = 0; z < plan->zone_count; z++)
        if (plan->zones[z].key != NONE)
            shorten_way_back(plan, grid, z);
}
