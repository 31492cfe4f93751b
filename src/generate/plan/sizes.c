/* The sizes that make the map tile: all rooms of a column are as wide as each other, and all of a row as
 * high. The lines that scroll are those with the fewest puzzles and set pieces, which are best seen whole. */
#include "generate/plan/stages.h"

enum {
    SCREEN_WIDTH = 10,
    SCREEN_HEIGHT = 9,
    SCROLLING_SIDE = 16,
    LEAST_SCROLLING_PERCENT = 12,
    MOST_WIDE_PERCENT = 44,
    MOST_TALL_PERCENT = 32,
    OPENING_MARGIN = 3, /* cells between an opening and a corner */
    OPENING = 2,
};

static int line_of(const Room *room, bool across) {
    return across ? room->x : room->y;
}

static int *side_of(Room *room, bool across) {
    return across ? &room->width : &room->height;
}

static int cost_of_scrolling(const Plan *plan, const Room *room) {
    if (room->role == ROOM_START ||
        (room->challenge != NONE && challenge_needs_floor(plan->challenges[room->challenge].kind)))
        return 40;
    if (room->role == ROOM_KEY || room->role == ROOM_LAIR || room->role == ROOM_LANDMARK)
        return 15;
    return room->step == NONE ? 0 : -8;
}

/* Returns how many rooms it made larger. */
static int stretch_best_line(Plan *plan, bool across, const Rng *random) {
    int scores[2 * PLAN_MOST_ROOMS] = {0}, first = across ? plan->left : plan->top, stretched = 0;
    for (Room *room = plan->rooms; room < plan->rooms + plan->room_count; room++)
        if (room->outside == NONE)
            scores[line_of(room, across) - first] -= cost_of_scrolling(plan, room);
    Choice best = NO_CHOICE;
    for (Room *room = plan->rooms; room < plan->rooms + plan->room_count; room++) {
        int line = line_of(room, across) - first;
        Rng luck = rng_fork(random, across ? "column" : "row", (uint64_t)line);
        if (room->outside == NONE && *side_of(room, across) != SCROLLING_SIDE)
            choice_offer(&best, line, scores[line] + rng_between(&luck, 0, 15));
    }
    for (Room *room = plan->rooms; room < plan->rooms + plan->room_count; room++)
        if (room->outside == NONE && line_of(room, across) - first == best.index) {
            *side_of(room, across) = SCROLLING_SIDE;
            stretched++;
        }
    return stretched;
}

static void stretch_lines(Plan *plan, bool across, int percent, const Rng *random) {
    int outdoors = 0;
    for (int zone = 0; zone < plan->zone_count; zone++)
        outdoors += plan->zones[zone].size;
    for (int wanted = outdoors * percent / 100 - 1; wanted > 0;)
        wanted -= stretch_best_line(plan, across, random);
}

void plan_sizes(Plan *plan) {
    Rng random = plan_stream(plan, "sizes");
    for (Room *room = plan->rooms; room < plan->rooms + plan->room_count; room++)
        room->width = SCREEN_WIDTH, room->height = SCREEN_HEIGHT;
    stretch_lines(plan, true, rng_between(&random, LEAST_SCROLLING_PERCENT, MOST_WIDE_PERCENT), &random);
    stretch_lines(plan, false, rng_between(&random, LEAST_SCROLLING_PERCENT, MOST_TALL_PERCENT), &random);
    for (Link *link = plan->links; link < plan->links + plan->link_count; link++) {
        int side = *side_of(&plan->rooms[link->rooms[0]], link->way == WAY_NORTH || link->way == WAY_SOUTH);
        if (way_is_edge(link->way))
            link->offset = rng_between(&random, OPENING_MARGIN, side - OPENING_MARGIN - OPENING);
    }
}
