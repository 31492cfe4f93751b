/* Links beyond the tree of rooms: open loops that keep the main path's length, and shortcuts that open from
 * the far side, so that the way from a key to its gate is short. */
#include "generate/plan/draft.h"

#include "blueprint/reach.h"

#include <stdlib.h>

enum { LEAST_LOOP_PERCENT = 20, LEAST_SAVING = 2, LONG_WALK = 4, ROOMS_FOR_A_SHORTCUT = 12 };
enum { COST_OF_A_STEP = 10 }; /* left to walk, against one that a shortcut cuts from the path */

/* A room of the same zone on that side which is not linked to this one yet, or NONE. */
static int unlinked_neighbour(const Draft *draft, Grid *grid, int index, GbsDirection side) {
    const Room *room = &draft->blueprint->rooms[index];
    int other = grid_beside(grid, room->x, room->y, side);
    bool unlinked = other != NONE && draft->rooms[other].zone == draft->rooms[index].zone &&
                    room_link_to(draft->blueprint, index, other) == NONE;
    return unlinked ? other : NONE;
}

static bool is_end(const Draft *draft, int room) {
    return draft_zone_of(draft, room)->end == room;
}

/* The end of a main path keeps its floor for a puzzle, so it takes one bar at most. */
static bool may_take_bar(const Draft *draft, int room) {
    return draft->rooms[room].use != USE_LAIR &&
           draft_locks_in(draft, room) < (is_end(draft, room) ? 1 : DRAFT_MOST_LOCKS_IN_A_ROOM);
}

static void add_open_loops(Draft *draft, Grid *grid, Rng *random) {
    int depths[BLUEPRINT_MOST_ROOMS];
    reach_distances(draft->blueprint, 0, false, depths);
    for (int room = 0; room < draft->blueprint->room_count; room++)
        for (int across = 0; across < 2; across++) {
            int other = unlinked_neighbour(draft, grid, room, across ? GBS_RIGHT : GBS_DOWN);
            if (other != NONE && abs(depths[room] - depths[other]) == 1 && !is_end(draft, room) &&
                !is_end(draft, other) && rng_percent(random, LEAST_LOOP_PERCENT + draft->request.openness))
                draft_add_link(draft, room, other, WAY_EDGE);
        }
}

typedef struct {
    int far, near;
    Way way;
} Shortcut;

/* The best wall of the zone to break through. `to_goal` has each room's distance to where the player goes
 * after the zone's key; among equals the deeper cut wins. */
static bool find_shortcut(const Draft *draft, Grid *grid, const DraftZone *zone, const int *to_goal,
                          Shortcut *found) {
    int depths[BLUEPRINT_MOST_ROOMS], from_end[BLUEPRINT_MOST_ROOMS];
    reach_distances(draft->blueprint, zone->entry, true, depths);
    reach_distances(draft->blueprint, zone->end, true, from_end);
    Choice best = NO_CHOICE;
    for (int far = zone->entry; far < zone->entry + zone->size; far++)
        for (int side = 0; side < GRID_SIDES; side++) {
            int near = unlinked_neighbour(draft, grid, far, side);
            if (near == NONE || depths[far] - depths[near] <= LEAST_SAVING || !may_take_bar(draft, far) ||
                !may_take_bar(draft, near) || is_end(draft, near))
                continue;
            int walk = MIN(from_end[far] + 1 + to_goal[near], to_goal[zone->end]);
            if (choice_offer(&best, far, depths[far] - depths[near] - COST_OF_A_STEP * walk))
                *found = (Shortcut){far, near, WAY_EDGE};
        }
    return best.index != NONE;
}

static void add_shortcut(Draft *draft, Shortcut shortcut) {
    draft_add_link(draft, shortcut.far, shortcut.near, shortcut.way)->shortcut = true;
}

/* Stairs from the zone's key to a room by the next gate. That room is in this zone or one on the way to it,
 * so the tunnel passes no gate that the player has not opened. */
static void add_tunnel(Draft *draft, const DraftZone *zone, int goal, const int *to_goal) {
    Choice best = NO_CHOICE;
    for (int room = 0; room < draft->blueprint->room_count; room++)
        if (draft->rooms[room].zone == draft->rooms[goal].zone && !is_end(draft, room) &&
            may_take_bar(draft, room) && room_portal_count(draft->blueprint, room) == 0 &&
            to_goal[room] + LEAST_SAVING < to_goal[zone->end])
            choice_offer(&best, room, -to_goal[room] - (draft->rooms[room].use == USE_NONE ? 0 : 2));
    if (best.index != NONE)
        add_shortcut(draft, (Shortcut){zone->end, best.index, WAY_STAIRS});
}

static void shorten_way_back(Draft *draft, Grid *grid, int z) {
    const DraftZone *zone = &draft->zones[z];
    int goal = draft->zones[z + 1].gate_room, to_goal[BLUEPRINT_MOST_ROOMS], from_end[BLUEPRINT_MOST_ROOMS];
    reach_distances(draft->blueprint, goal, true, to_goal);
    reach_distances(draft->blueprint, zone->end, true, from_end);
    Shortcut shortcut = {0};
    int walk = to_goal[zone->end];
    if (find_shortcut(draft, grid, zone, to_goal, &shortcut))
        walk = MIN(walk, from_end[shortcut.far] + 1 + to_goal[shortcut.near]);
    if (walk > LONG_WALK)
        add_tunnel(draft, zone, goal, to_goal);
    for (int i = 0;
         i <= zone->size / ROOMS_FOR_A_SHORTCUT && find_shortcut(draft, grid, zone, to_goal, &shortcut); i++)
        add_shortcut(draft, shortcut);
}

void draft_loops(Draft *draft) {
    g_autoptr(Grid) grid = grid_of(draft->blueprint);
    Rng random = draft_stream(draft, "loops");
    add_open_loops(draft, grid, &random);
    for (int z = 0; z < draft->zone_count; z++)
        if (draft->zones[z].key != NONE)
            shorten_way_back(draft, grid, z);
}
