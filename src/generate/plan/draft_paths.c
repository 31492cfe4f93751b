/* Puts the zones on the grid, one after another. A zone is a winding main path with side rooms. Many are
 * sketched, and the one kept has its gate early on the parent's path, curls back on itself (which makes room
 * for a shortcut) and keeps the map compact. */
#include "generate/plan/draft.h"

#include "blueprint/reach.h"

#include <stdlib.h>

enum { SKETCHES = 48, STAIRS_PERCENT = 45 };
/* What a sketch scores. An open room has a free side for a later gate. */
enum {
    GAIN_GRAND_ENTRANCE = 40,
    GAIN_PATH_ROOM = 12,
    GAIN_CURL = 30,
    GAIN_SAVED_STEP = 3,
    GAIN_OPEN_ROOM = 8,
    GAIN_OPEN_FIRST_SIDE = 20, /* the first path is short, and may have several gates */
    MOST_OPEN_ROOMS = 4,
    COST_SPAN = 7,
};
/* What counts against a room for the gate. */
enum {
    COST_BUSY_ROOM = 150,
    COST_SECOND_GATE = 40,
    COST_OFF_PATH = 90,
    COST_AT_ENTRY = 50,
    COST_BESIDE_KEY = 25,
    COST_STEP_FROM_KEY = 3,
    GATE_LUCK = 45,
};

typedef struct {
    int x, y;
    int from; /* the place in the sketch that it opens off */
    int side; /* of that place, as a GbsDirection */
} Place;

typedef struct {
    int gate_room;
    int side; /* of the gate room, on which the first place lies; NONE behind stairs */
    Place places[BLUEPRINT_MOST_ROOMS];
    int count, path_length;
} Sketch;

typedef struct {
    Draft *draft;
    Grid *grid;
    Rng random;
    int zone;
    int left, top, right, bottom;
    int from_last_key[BLUEPRINT_MOST_ROOMS];
} Sketcher;

static int count_neighbours(const Sketcher *sketcher, int x, int y) {
    return GRID_SIDES - grid_count_free_sides(sketcher->grid, x, y);
}

static void add_place(Sketcher *sketcher, Sketch *sketch, Place place) {
    grid_put(sketcher->grid, place.x, place.y, sketcher->draft->blueprint->room_count + sketch->count);
    sketch->places[sketch->count++] = place;
}

/* Adds a place beside `from`, preferring one that touches others without being shut in. */
static bool extend(Sketcher *sketcher, Sketch *sketch, int from) {
    static const int by_neighbours[5] = {0, 4, 7, 5, 2};
    const Place *origin = &sketch->places[from];
    int weights[4];
    for (int side = 0; side < GRID_SIDES; side++) {
        int x = origin->x + gbs_step_x(side), y = origin->y + gbs_step_y(side);
        weights[side] =
            grid_at(sketcher->grid, x, y) == NONE ? by_neighbours[count_neighbours(sketcher, x, y)] : 0;
    }
    int side = rng_weighted(&sketcher->random, weights, 4);
    if (side != NONE)
        add_place(sketcher, sketch,
                  (Place){origin->x + gbs_step_x(side), origin->y + gbs_step_y(side), from, side});
    return side != NONE;
}

/* Nothing opens off the end of the main path, which needs its floor for the key. The first zone's short path
 * keeps its sides for gates, so there side rooms open off each other. */
static bool add_side_room(Sketcher *sketcher, Sketch *sketch) {
    bool chains = sketcher->zone == 0 && sketch->count > sketch->path_length;
    int first = rng_between(&sketcher->random, chains ? sketch->path_length : 0, sketch->count - 1);
    for (int i = 0; i < sketch->count; i++) {
        int from = (first + i) % sketch->count;
        if (from != sketch->path_length - 1 && extend(sketcher, sketch, from))
            return true;
    }
    return false;
}

/* The first is short, so that the first key comes soon. */
static int main_path_length(const Draft *draft, int z) {
    enum { LONGEST_PERCENT = 86, SHORTEST_PERCENT = 66, SHORTEST_CURL = 4, OPEN_LAND = 50 };
    const DraftZone *zone = &draft->zones[z];
    int openness = draft->request.openness;
    int percent = LONGEST_PERCENT - (LONGEST_PERCENT - SHORTEST_PERCENT) * openness / 100;
    int least = SHORTEST_CURL - (!zone->curls && zone->key != NONE && (z == 0 || openness > OPEN_LAND));
    return MIN(zone->size, z == 0 ? least : MAX(least, (zone->size * percent + 50) / 100));
}

/* Leaves the sketch's places taken on the grid, whether or not they all fitted. */
static bool grow(Sketcher *sketcher, Sketch *sketch, int x, int y) {
    int size = sketcher->draft->zones[sketcher->zone].size,
        wanted = main_path_length(sketcher->draft, sketcher->zone);
    add_place(sketcher, sketch, (Place){x, y, NONE, NONE});
    while (sketch->count < wanted && extend(sketcher, sketch, sketch->count - 1))
        continue;
    sketch->path_length = sketch->count;
    if (sketch->path_length < MIN(wanted, 4))
        return false;
    while (sketch->count < size)
        if (!add_side_room(sketcher, sketch))
            return false;
    return true;
}

/* The most steps of the main path that a link from its end to a neighbour would save. */
static int curl(const Sketcher *sketcher, const Sketch *sketch) {
    const Place *end = &sketch->places[sketch->path_length - 1];
    int most = 0;
    for (int side = 0; side < GRID_SIDES; side++) {
        int step = grid_at(sketcher->grid, end->x + gbs_step_x(side), end->y + gbs_step_y(side)) -
                   sketcher->draft->blueprint->room_count;
        if (step >= 0 && step < sketch->path_length)
            most = MAX(most, sketch->path_length - 2 - step);
    }
    return most;
}

static int score_sketch(const Sketcher *sketcher, const Sketch *sketch) {
    bool is_first = sketcher->zone == 0;
    int left = sketcher->left, top = sketcher->top, right = sketcher->right, bottom = sketcher->bottom,
        open = 0;
    for (int i = 0; i < sketch->count; i++) {
        const Place *place = &sketch->places[i];
        left = MIN(left, place->x), right = MAX(right, place->x);
        top = MIN(top, place->y), bottom = MAX(bottom, place->y);
        if (i > 0 && i < sketch->path_length - 1)
            open += MIN(grid_count_free_sides(sketcher->grid, place->x, place->y), 1 + is_first);
    }
    int saved = curl(sketcher, sketch), liking = sketcher->draft->zones[sketcher->zone].curls ? 1 : -1;
    int span = (right - left) + (bottom - top) + abs((right - left) - (bottom - top) - 1) / 2;
    /* The villain faces the bottom of the screen, so a lair is best entered from there. */
    bool grand = sketcher->zone == sketcher->draft->zone_count - 1 &&
                 (sketch->count > 1 ? sketch->places[sketch->path_length - 1].side : sketch->side) == GBS_UP;
    return (grand ? GAIN_GRAND_ENTRANCE : 0) + GAIN_PATH_ROOM * sketch->path_length +
           (saved > 0 ? liking * (GAIN_CURL + GAIN_SAVED_STEP * saved) : 0) +
           (is_first ? GAIN_OPEN_FIRST_SIDE : GAIN_OPEN_ROOM) * MIN(open, MOST_OPEN_ROOMS) - COST_SPAN * span;
}

/* A gate is best seen on the way to its key, in a room that has nothing else. */
static int score_gate_room(const Sketcher *sketcher, int index) {
    const Draft *draft = sketcher->draft;
    const DraftRoom *room = &draft->rooms[index];
    int before_key = draft->rooms[draft->zones[room->zone].end].step - room->step;
    bool is_crossroads = room->zone == 0 && room->use == USE_GATE; /* that path has few rooms */
    int score = room->use == USE_NONE ? 0 : is_crossroads ? -COST_SECOND_GATE : -COST_BUSY_ROOM;
    if (room->step == NONE)
        return score - COST_OFF_PATH;
    return score - (room->step == 0 ? COST_AT_ENTRY : 0) - (before_key < 2 ? COST_BESIDE_KEY : 0) -
           COST_STEP_FROM_KEY * sketcher->from_last_key[index];
}

static bool may_hold_gate(const Sketcher *sketcher, int room) {
    const Draft *draft = sketcher->draft;
    const DraftZone *parent = &draft->zones[draft->zones[sketcher->zone].parent];
    return draft_zone_of(draft, room) == parent && (room != parent->end || parent->size == 1) &&
           draft_locks_in(draft, room) < DRAFT_MOST_LOCKS_IN_A_ROOM;
}

/* A free side of a room of the parent zone, as room * 4 + side, or NONE. */
static int choose_gate(Sketcher *sketcher) {
    Choice best = NO_CHOICE;
    for (int index = 0; index < sketcher->draft->blueprint->room_count; index++) {
        const Room *room = &sketcher->draft->blueprint->rooms[index];
        for (int side = 0; side < GRID_SIDES && may_hold_gate(sketcher, index); side++)
            if (grid_at(sketcher->grid, room->x + gbs_step_x(side), room->y + gbs_step_y(side)) == NONE)
                choice_offer(&best, index * 4 + side,
                             score_gate_room(sketcher, index) / 4 +
                                 rng_between(&sketcher->random, 0, GATE_LUCK));
    }
    return best.index;
}

/* A zone that is `remote` lies clear of the map, behind stairs, where there is always space. */
static bool try_sketch(Sketcher *sketcher, Sketch *sketch, bool remote, int *score) {
    int x = 0, y = 0;
    sketch->count = 0;
    sketch->gate_room = NONE;
    if (remote) {
        Choice best = NO_CHOICE;
        for (int room = 0; room < sketcher->draft->blueprint->room_count; room++)
            if (may_hold_gate(sketcher, room) && room_portal_count(sketcher->draft->blueprint, room) < 2)
                choice_offer(&best, room, score_gate_room(sketcher, room));
        sketch->gate_room = best.index, sketch->side = NONE;
        x = sketcher->right + 1, y = sketcher->top;
    } else if (sketcher->zone > 0) {
        int gate = choose_gate(sketcher);
        if (gate == NONE)
            return false;
        sketch->gate_room = gate / 4, sketch->side = gate % 4;
        x = sketcher->draft->blueprint->rooms[gate / 4].x + gbs_step_x(gate % 4);
        y = sketcher->draft->blueprint->rooms[gate / 4].y + gbs_step_y(gate % 4);
    }
    bool grown = grow(sketcher, sketch, x, y);
    if (grown)
        *score = score_sketch(sketcher, sketch) +
                 (sketcher->zone > 0 ? score_gate_room(sketcher, sketch->gate_room) : 0);
    for (int i = 0; i < sketch->count; i++)
        grid_put(sketcher->grid, sketch->places[i].x, sketch->places[i].y, NONE);
    return grown;
}

static void add_gate(Sketcher *sketcher, const Sketch *sketch) {
    Draft *draft = sketcher->draft;
    DraftZone *zone = &draft->zones[sketcher->zone];
    const bool *underground = draft->request.underground;
    bool descends = underground[zone->region] && !underground[draft->zones[zone->parent].region];
    /* No puzzle bars a room with stairs. */
    bool stairs = descends && zone->size >= LEAST_ROOMY_ZONE &&
                  room_portal_count(draft->blueprint, sketch->gate_room) == 0 &&
                  rng_percent(&sketcher->random, STAIRS_PERCENT);
    zone->gate_room = sketch->gate_room;
    draft_add_link(draft, sketch->gate_room, zone->entry,
                   stairs || sketch->side == NONE ? WAY_STAIRS : WAY_EDGE)
        ->needs = draft->blueprint->keys[zone->opener].first;
    if (draft->rooms[sketch->gate_room].use == USE_NONE)
        draft->rooms[sketch->gate_room].use = USE_GATE;
}

static void keep_sketch(Sketcher *sketcher, const Sketch *sketch) {
    Draft *draft = sketcher->draft;
    DraftZone *zone = &draft->zones[sketcher->zone];
    zone->entry = draft->blueprint->room_count;
    zone->end = zone->entry + sketch->path_length - 1;
    for (int i = 0; i < sketch->count; i++) {
        const Place *place = &sketch->places[i];
        int room = draft_add_room(draft, sketcher->zone, place->x, place->y);
        draft->rooms[room].step = i < sketch->path_length ? i : NONE;
        grid_put(sketcher->grid, place->x, place->y, room);
        if (place->from != NONE)
            draft_add_link(draft, zone->entry + place->from, room, WAY_EDGE);
        sketcher->left = MIN(sketcher->left, place->x), sketcher->right = MAX(sketcher->right, place->x);
        sketcher->top = MIN(sketcher->top, place->y), sketcher->bottom = MAX(sketcher->bottom, place->y);
    }
    if (zone->key != NONE || sketcher->zone == draft->zone_count - 1)
        draft->rooms[zone->end].use = zone->key != NONE ? USE_KEY : USE_LAIR;
    if (sketcher->zone == 0)
        draft->rooms[zone->entry].use = USE_START;
    else
        add_gate(sketcher, sketch);
}

static void lay_zone(Sketcher *sketcher, Sketch *sketch, Sketch *kept) {
    if (sketcher->zone > 0)
        reach_distances(sketcher->draft->blueprint, sketcher->draft->zones[sketcher->zone - 1].end, false,
                        sketcher->from_last_key);
    Choice best = NO_CHOICE;
    for (int attempt = 0; attempt < SKETCHES || best.index == NONE; attempt++) {
        int score = 0;
        bool remote = sketcher->zone > 0 && attempt >= 4 * SKETCHES;
        if (try_sketch(sketcher, sketch, remote, &score) && choice_offer(&best, attempt, score))
            *kept = *sketch;
    }
    keep_sketch(sketcher, kept);
}

void draft_paths(Draft *draft) {
    g_autoptr(Grid) grid = grid_of(draft->blueprint);
    Sketcher sketcher = {.draft = draft, .grid = grid, .random = draft_stream(draft, "paths")};
    g_autofree Sketch *sketches = g_new(Sketch, 2);
    for (; sketcher.zone < draft->zone_count; sketcher.zone++)
        lay_zone(&sketcher, &sketches[0], &sketches[1]);
}
