/* Puts the zones on the grid, one after another. A zone is a winding main path with side rooms. Many are
 * sketched, and the one kept has its gate early on the parent's path, curls back on itself (which makes room
 * for a shortcut) and keeps the map compact. */
#include "generate/plan/stages.h"

#include <stdlib.h>

enum { SKETCHES = 48, STAIRS_PERCENT = 45 };

typedef struct {
    int x, y;
    int from; /* the place in the sketch that it opens off */
    Way way;
} Place;

typedef struct {
    int gate_room;
    Way way; /* from the gate room to the first place */
    Place places[PLAN_MOST_ROOMS];
    int count, path_length;
} Sketch;

typedef struct {
    Plan *plan;
    Grid *grid;
    Rng random;
    int zone;
    int left, top, right, bottom;
    int from_last_key[PLAN_MOST_ROOMS];
} Layout;

static int count_neighbours(const Layout *layout, int x, int y) {
    int count = 0;
    for (Way way = WAY_NORTH; way <= WAY_WEST; way++)
        count += grid_at(layout->grid, x + WAY_DX[way], y + WAY_DY[way]) != NONE;
    return count;
}

static void add_place(Layout *layout, Sketch *sketch, Place place) {
    grid_put(layout->grid, place.x, place.y, layout->plan->room_count + sketch->count);
    sketch->places[sketch->count++] = place;
}

/* Adds a place beside `from`, preferring one that touches others without being shut in. */
static bool extend(Layout *layout, Sketch *sketch, int from) {
    static const int by_neighbours[5] = {0, 4, 7, 5, 2};
    const Place *origin = &sketch->places[from];
    int weights[4];
    for (Way way = WAY_NORTH; way <= WAY_WEST; way++) {
        int x = origin->x + WAY_DX[way], y = origin->y + WAY_DY[way];
        weights[way] =
            grid_at(layout->grid, x, y) == NONE ? by_neighbours[count_neighbours(layout, x, y)] : 0;
    }
    int way = rng_weighted(&layout->random, weights, 4);
    if (way != NONE)
        add_place(layout, sketch, (Place){origin->x + WAY_DX[way], origin->y + WAY_DY[way], from, (Way)way});
    return way != NONE;
}

/* Nothing opens off the end of the main path, which needs its floor for the key. */
static bool add_side_room(Layout *layout, Sketch *sketch) {
    int first = rng_between(&layout->random, 0, sketch->count - 1);
    for (int i = 0; i < sketch->count; i++) {
        int from = (first + i) % sketch->count;
        if (from != sketch->path_length - 1 && extend(layout, sketch, from))
            return true;
    }
    return false;
}

static int main_path_length(int size, int openness) {
    enum { LONGEST_PERCENT = 86, SHORTEST_PERCENT = 66 };
    int percent = LONGEST_PERCENT - (LONGEST_PERCENT - SHORTEST_PERCENT) * openness / 100;
    return size <= 4 ? size : MAX(4, (size * percent + 50) / 100);
}

/* Leaves the sketch's places taken on the grid, whether or not they all fitted. */
static bool grow(Layout *layout, Sketch *sketch, int x, int y) {
    int size = layout->plan->zones[layout->zone].size,
        wanted = main_path_length(size, layout->plan->request.openness);
    add_place(layout, sketch, (Place){x, y, NONE, WAY_NORTH});
    while (sketch->count < wanted && extend(layout, sketch, sketch->count - 1))
        continue;
    sketch->path_length = sketch->count;
    if (sketch->path_length < MIN(wanted, 4))
        return false;
    while (sketch->count < size)
        if (!add_side_room(layout, sketch))
            return false;
    return true;
}

/* The most steps of the main path that a link from its end to a neighbour would save. */
static int curl(const Layout *layout, const Sketch *sketch) {
    const Place *end = &sketch->places[sketch->path_length - 1];
    int most = 0;
    for (Way way = WAY_NORTH; way <= WAY_WEST; way++) {
        int step =
            grid_at(layout->grid, end->x + WAY_DX[way], end->y + WAY_DY[way]) - layout->plan->room_count;
        if (step >= 0 && step < sketch->path_length)
            most = MAX(most, sketch->path_length - 2 - step);
    }
    return most;
}

static int score_sketch(const Layout *layout, const Sketch *sketch) {
    int left = layout->left, top = layout->top, right = layout->right, bottom = layout->bottom, open = 0;
    for (int i = 0; i < sketch->count; i++) {
        const Place *place = &sketch->places[i];
        left = MIN(left, place->x), right = MAX(right, place->x);
        top = MIN(top, place->y), bottom = MAX(bottom, place->y);
        open += i > 0 && i < sketch->path_length - 1 && count_neighbours(layout, place->x, place->y) < 4;
    }
    int saved = curl(layout, sketch);
    int span = (right - left) + (bottom - top) + abs((right - left) - (bottom - top) - 1) / 2;
    /* The villain faces the bottom of the screen, so a lair is best entered from there. */
    bool grand = layout->zone == layout->plan->zone_count - 1 &&
                 (sketch->count > 1 ? sketch->places[sketch->path_length - 1].way : sketch->way) == WAY_NORTH;
    return (grand ? 40 : 0) + 12 * sketch->path_length + (saved > 0 ? 30 + 3 * saved : 0) + 8 * MIN(open, 4) -
           7 * span;
}

static int score_gate_room(const Layout *layout, int index) {
    const Plan *plan = layout->plan;
    const Room *room = &plan->rooms[index];
    int before_key = plan->rooms[plan->zones[room->zone].end].step - room->step;
    int score = room->role == ROOM_PLAIN ? 0 : -150;
    if (room->step == NONE)
        return score - 90;
    return score - (room->step == 0 ? 50 : 0) - (before_key < 2 ? 25 : 0) - 3 * layout->from_last_key[index];
}

static bool may_hold_gate(const Layout *layout, int room) {
    const Plan *plan = layout->plan;
    const Zone *parent = &plan->zones[plan->zones[layout->zone].parent];
    return plan_zone_of(plan, room) == parent && (room != parent->end || parent->size == 1) &&
           plan_locks_in(plan, room) < ROOM_MOST_LOCKS;
}

/* A free side of a room of the parent zone, as room * 4 + way, or NONE. */
static int choose_gate(Layout *layout) {
    Choice best = NO_CHOICE;
    for (int index = 0; index < layout->plan->room_count; index++) {
        const Room *room = &layout->plan->rooms[index];
        for (Way way = WAY_NORTH; way <= WAY_WEST && may_hold_gate(layout, index); way++)
            if (grid_at(layout->grid, room->x + WAY_DX[way], room->y + WAY_DY[way]) == NONE)
                choice_offer(&best, index * 4 + (int)way,
                             score_gate_room(layout, index) / 4 + rng_between(&layout->random, 0, 45));
    }
    return best.index;
}

/* A zone that is `remote` lies clear of the map, behind stairs, where there is always space. */
static bool try_sketch(Layout *layout, Sketch *sketch, bool remote, int *score) {
    int x = 0, y = 0;
    sketch->count = 0;
    sketch->gate_room = NONE;
    if (remote) {
        Choice best = NO_CHOICE;
        for (int room = 0; room < layout->plan->room_count; room++)
            if (may_hold_gate(layout, room) && plan_portals_in(layout->plan, room) < 2)
                choice_offer(&best, room, score_gate_room(layout, room));
        sketch->gate_room = best.index, sketch->way = WAY_STAIRS;
        x = layout->right + 1, y = layout->top;
    } else if (layout->zone > 0) {
        int gate = choose_gate(layout);
        if (gate == NONE)
            return false;
        sketch->gate_room = gate / 4, sketch->way = (Way)(gate % 4);
        x = layout->plan->rooms[gate / 4].x + WAY_DX[gate % 4];
        y = layout->plan->rooms[gate / 4].y + WAY_DY[gate % 4];
    }
    bool grown = grow(layout, sketch, x, y);
    if (grown)
        *score = score_sketch(layout, sketch) +
                 (layout->zone > 0 ? score_gate_room(layout, sketch->gate_room) : 0);
    for (int i = 0; i < sketch->count; i++)
        grid_put(layout->grid, sketch->places[i].x, sketch->places[i].y, NONE);
    return grown;
}

static void add_gate(Layout *layout, const Sketch *sketch) {
    Plan *plan = layout->plan;
    Zone *zone = &plan->zones[layout->zone];
    const bool *underground = plan->request.underground;
    bool descends = underground[zone->region] && !underground[plan->zones[zone->parent].region];
    bool stairs = descends && zone->entry != zone->end && plan_portals_in(plan, sketch->gate_room) == 0 &&
                  rng_percent(&layout->random, STAIRS_PERCENT);
    zone->gate = plan->link_count;
    Link *link = plan_add_link(plan, sketch->gate_room, zone->entry, stairs ? WAY_STAIRS : sketch->way);
    link->lock = LOCK_GATE;
    link->key = zone->opener;
    if (plan->rooms[sketch->gate_room].role == ROOM_PLAIN)
        plan->rooms[sketch->gate_room].role = ROOM_GATE;
}

static void keep_sketch(Layout *layout, const Sketch *sketch) {
    Plan *plan = layout->plan;
    Zone *zone = &plan->zones[layout->zone];
    zone->entry = plan->room_count;
    zone->end = zone->entry + sketch->path_length - 1;
    for (int i = 0; i < sketch->count; i++) {
        const Place *place = &sketch->places[i];
        int room = plan_add_room(plan, layout->zone, place->x, place->y);
        plan->rooms[room].step = i < sketch->path_length ? i : NONE;
        grid_put(layout->grid, place->x, place->y, room);
        if (place->from != NONE)
            plan_add_link(plan, zone->entry + place->from, room, place->way);
        layout->left = MIN(layout->left, place->x), layout->right = MAX(layout->right, place->x);
        layout->top = MIN(layout->top, place->y), layout->bottom = MAX(layout->bottom, place->y);
    }
    if (zone->key != NONE || layout->zone == plan->zone_count - 1)
        plan->rooms[zone->end].role = zone->key != NONE ? ROOM_KEY : ROOM_LAIR;
    if (layout->zone == 0)
        plan->rooms[zone->entry].role = ROOM_START;
    else
        add_gate(layout, sketch);
}

static void lay_zone(Layout *layout, Sketch *sketch, Sketch *kept) {
    if (layout->zone > 0)
        plan_distances(layout->plan, layout->plan->zones[layout->zone - 1].end, NONE, false,
                       layout->from_last_key);
    Choice best = NO_CHOICE;
    for (int attempt = 0; attempt < SKETCHES || best.index == NONE; attempt++) {
        int score = 0;
        bool remote = layout->zone > 0 && attempt >= 4 * SKETCHES;
        if (try_sketch(layout, sketch, remote, &score) && choice_offer(&best, attempt, score))
            *kept = *sketch;
    }
    keep_sketch(layout, kept);
}

void plan_layout(Plan *plan) {
    g_autoptr(GHashTable) grid = grid_of(plan);
    Layout layout = {.plan = plan, .grid = grid, .random = plan_stream(plan, "layout")};
    Sketch *sketches = pool_array(plan->memory, Sketch, 2);
    for (; layout.zone < plan->zone_count; layout.zone++)
        lay_zone(&layout, &sketches[0], &sketches[1]);
    plan->left = layout.left, plan->top = layout.top;
}
