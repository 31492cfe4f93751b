/* Embeds a graph in the grid, so that as many links as possible join neighbours. No graph need fit: ways.c
 * gives stairs to the links that do not.
 *
 * Rooms are placed one at a time. The next is the one with the most links to placed rooms, which closes
 * cycles before the ground is taken. It goes on the free place beside one of those that touches most of them,
 * that lies two steps from the placed neighbours of its own unplaced neighbours, and that leaves free sides
 * for the links to come. This is done several times with different luck, and the try with the most joined
 * links is kept. */
#include "generate/layout/layout.h"

#include "generate/plan/choice.h"

#include <stdlib.h>

enum { TRIES = 16, TOWN_INTERIOR_PERCENT = 70, INTERIOR_PERCENT = 25 };
enum {
    GAIN_JOINED = 100,
    GAIN_CYCLE_AHEAD = 30,
    COST_STEP_APART = 10,
    COST_BLOCKED_SIDE = 40,
    COST_SPREAD = 1, /* for each step from the origin, which keeps the map compact */
    LUCK = 7,
};

typedef struct {
    int x, y;
} Place;

typedef struct {
    const Blueprint *blueprint;
    Grid *grid;
    Place *places;
    bool *settled;     /* placed, or left to be an interior */
    int *placed_links; /* by room: to rooms that are placed */
    int *reached_at;   /* by room: the turn in which it got its first such link */
    int turn;
    Rng random;
} Embedding;

static bool is_placed(const Embedding *embedding, int room) {
    return embedding->places[room].x != UNPLACED;
}

static int neighbour(const Embedding *embedding, int room, int index) {
    return link_other_room(room_link(embedding->blueprint, room, index), room);
}

static int steps_between(Place one, Place other) {
    return abs(one.x - other.x) + abs(one.y - other.y);
}

static void settle(Embedding *embedding, int room, Place place) {
    embedding->settled[room] = true;
    embedding->places[room] = place;
    if (place.x == UNPLACED)
        return;
    grid_put(embedding->grid, place.x, place.y, room);
    embedding->turn++;
    for (int i = 0; i < embedding->blueprint->rooms[room].link_count; i++)
        if (embedding->placed_links[neighbour(embedding, room, i)]++ == 0)
            embedding->reached_at[neighbour(embedding, room, i)] = embedding->turn;
}

static int next_room(const Embedding *embedding) {
    const Blueprint *blueprint = embedding->blueprint;
    Choice best = NO_CHOICE;
    for (int room = 0; room < blueprint->room_count; room++)
        if (!embedding->settled[room])
            choice_offer(&best, room,
                         2 * (MIN(embedding->placed_links[room], GRID_SIDES) * (blueprint->room_count + 1) -
                              embedding->reached_at[room]) +
                             (room == blueprint->start));
    return best.index;
}

/* How many links of a room, placed there, would find no free side. */
static int blocked_links(const Embedding *embedding, int room, Place place) {
    int waiting = embedding->blueprint->rooms[room].link_count - embedding->placed_links[room];
    return MAX(0, MIN(waiting, GRID_SIDES) - grid_count_free_sides(embedding->grid, place.x, place.y));
}

static int score_cycles_ahead(const Embedding *embedding, int next, Place place) {
    const Room *room = &embedding->blueprint->rooms[next];
    int score = 0;
    for (int i = 0; room->link_count <= GRID_SIDES && i < room->link_count; i++)
        if (is_placed(embedding, neighbour(embedding, next, i))) {
            int apart = steps_between(place, embedding->places[neighbour(embedding, next, i)]);
            score += apart == 2 ? GAIN_CYCLE_AHEAD : -COST_STEP_APART * MIN(apart, GRID_SIDES);
        }
    return score;
}

static int score_place(Embedding *embedding, int room, Place place) {
    int score = rng_between(&embedding->random, 0, LUCK) - COST_SPREAD * MAX(abs(place.x), abs(place.y)) -
                COST_BLOCKED_SIDE * blocked_links(embedding, room, place);
    for (int i = 0; i < embedding->blueprint->rooms[room].link_count; i++) {
        int other = neighbour(embedding, room, i);
        if (is_placed(embedding, other))
            score += steps_between(place, embedding->places[other]) == 1 ? GAIN_JOINED : 0;
        else
            score += score_cycles_ahead(embedding, other, place);
    }
    grid_put(embedding->grid, place.x, place.y, room);
    for (int side = 0; side < GRID_SIDES; side++) {
        int other = grid_beside(embedding->grid, place.x, place.y, side);
        if (other != NONE && room_link_to(embedding->blueprint, room, other) == NONE &&
            blocked_links(embedding, other, embedding->places[other]) > 0)
            score -= COST_BLOCKED_SIDE;
    }
    grid_put(embedding->grid, place.x, place.y, NONE);
    return score;
}

static bool may_be_interior(const Blueprint *blueprint, int room) {
    return blueprint->rooms[room].link_count == 1 && room != blueprint->start &&
           !room_is_in_dungeon(blueprint, room);
}

static Place choose_place(Embedding *embedding, int room) {
    Choice best = NO_CHOICE;
    Place chosen = {0, 0};
    for (int i = 0; i < embedding->blueprint->rooms[room].link_count; i++) {
        Place beside = embedding->places[neighbour(embedding, room, i)];
        for (int side = 0; beside.x != UNPLACED && side < GRID_SIDES; side++) {
            Place place = {beside.x + gbs_step_x(side), beside.y + gbs_step_y(side)};
            if (grid_is_free(embedding->grid, place.x, place.y)
                    ? choice_offer(&best, side, score_place(embedding, room, place))
                    : best.index == NONE)
                chosen = place;
        }
    }
    if (best.index == NONE && may_be_interior(embedding->blueprint, room))
        return (Place){UNPLACED, UNPLACED};
    if (best.index == NONE)
        grid_find_free(embedding->grid, &chosen.x, &chosen.y, 2);
    return chosen;
}

static bool wants_to_be_interior(const Blueprint *blueprint, int index, int town) {
    const Room *room = &blueprint->rooms[index];
    if (room->outside != NONE || !may_be_interior(blueprint, index))
        return room->outside != NONE;
    int way = room_link(blueprint, index, 0)->way;
    if (room->kind != NONE || way != NONE)
        return room->kind >= ROOM_HOUSE || way == WAY_DOOR;
    Rng random = blueprint_stream(blueprint, ASPECT_MAP, &room->entry, "indoors");
    return index != blueprint->goal && !room->template && !room_has_key(blueprint, index) &&
           rng_percent(&random, room->region == town ? TOWN_INTERIOR_PERCENT : INTERIOR_PERCENT);
}

/* Returns how many links join neighbours. */
static int embed(const Blueprint *blueprint, int town, int attempt, Place *places) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(Grid) grid = grid_of(blueprint);
    size_t count = (size_t)blueprint->room_count;
    Rng stream = rng_stream(blueprint_seed(blueprint, ASPECT_MAP), "positions");
    Embedding embedding = {blueprint,
                           grid,
                           places,
                           pool_array(memory, bool, count),
                           pool_array(memory, int, count),
                           pool_array(memory, int, count),
                           .random = rng_fork(&stream, "try", (uint64_t)attempt)};
    for (int room = 0; room < blueprint->room_count; room++) {
        places[room] = (Place){blueprint->rooms[room].x, blueprint->rooms[room].y};
        if (is_placed(&embedding, room) || wants_to_be_interior(blueprint, room, town))
            settle(&embedding, room, places[room]);
    }
    for (int room = next_room(&embedding); room != NONE; room = next_room(&embedding))
        settle(&embedding, room, choose_place(&embedding, room));
    int joined = 0;
    for (const Link *link = blueprint->links; link < blueprint->links + blueprint->link_count; link++)
        joined += is_placed(&embedding, link->rooms[0]) && is_placed(&embedding, link->rooms[1]) &&
                  steps_between(places[link->rooms[0]], places[link->rooms[1]]) == 1;
    return joined;
}

static bool check_given(Blueprint *blueprint, cw_error *error) {
    g_autoptr(Grid) grid = grid_of(blueprint);
    for (int index = 0; index < blueprint->room_count; index++) {
        Room *room = &blueprint->rooms[index];
        int there = room->x == UNPLACED ? index : grid_at(grid, room->x, room->y);
        if (there != index)
            return blueprint_fault(blueprint, error, LIST_ROOMS, index, "\"%s\" is at [%d, %d] too",
                                   room_id(blueprint, there), room->x, room->y);
        if (room->outside != NONE && (room_link_to(blueprint, index, room->outside) == NONE ||
                                      blueprint->rooms[room->outside].outside != NONE)) {
            blueprint_warn(blueprint, LIST_ROOMS, index,
                           "\"outside\" is dropped, as \"%s\" has no link to it or is an interior itself",
                           room_id(blueprint, room->outside));
            room->outside = NONE;
        }
    }
    return true;
}

bool layout_place_rooms(Blueprint *blueprint, int town, cw_error *error) {
    if (!check_given(blueprint, error))
        return false;
    g_autofree Place *places = g_new0(Place, blueprint->room_count);
    int loose = 0;
    for (int room = 0; room < blueprint->room_count; room++)
        loose += blueprint->rooms[room].x == UNPLACED && blueprint->rooms[room].outside == NONE;
    Choice best = NO_CHOICE;
    for (int attempt = 0; attempt < MIN(loose, TRIES); attempt++)
        choice_offer(&best, attempt, embed(blueprint, town, attempt, places));
    embed(blueprint, town, best.index, places);
    for (int room = 0; room < blueprint->room_count; room++)
        blueprint->rooms[room].x = places[room].x, blueprint->rooms[room].y = places[room].y;
    return true;
}
