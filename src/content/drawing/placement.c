/* Every place within the player's reach gets a score for the thing to be placed. They are tried from the
 * best down, and the first is taken that passes a flood fill: with the thing there, all that the player
 * needs must still connect. */
#include "content/drawing/placement.h"

enum {
    LOST_PLACES = 2, /* that something new may cut off */
    LONGEST_PATH = 160,
    KIND_STAIRS = POINT_START + 1,
    NO_SCORE = G_MININT,
};

/* The score of a gate's place, less 1 for each step from the exit's arrival. */
enum { GATE_GAP = -2, MOST_GATE_GAPS = 3, GATE_ON_TOP_ROW = -3 };

/* The score of any other place. */
enum {
    MARKED = 1000, /* the drawing has a point of that kind there */
    JITTER = 7,
    FREE_BELOW = 4,
    APART = 3, /* for each step from what is already placed, up to FAR_APART */
    FAR_APART = 4,
    ON_TOP_ROW = -40,
    /* These are for each tile. */
    ON_PATH = -2,
    OVER_WALL = -12,
    ON_FAMILIAR_FLOOR = 12,
    BACK_TO_WALL = 3,
    KEY_BACK_TO_WALL = 2,
    ROOM_TO_WANDER = 2,
};

static Mask first_of(const Mask *mask) {
    TilePoint first = MASK_START;
    return mask_next(mask, &first) ? mask_at(first) : (Mask){0};
}

static TilePoint middle_of(const Mask *mask) {
    TilePoint sum = {0};
    int count = MAX(mask_count(*mask), 1);
    for (TilePoint at = MASK_START; mask_next(mask, &at);)
        sum = (TilePoint){sum.x + at.x, sum.y + at.y};
    return (TilePoint){sum.x / count, sum.y / count};
}

void placement_trace_paths(Placement *placement) {
    Mask rings[LONGEST_PATH];
    rings[0] = first_of(&placement->needed);
    int count = 1;
    for (; count < LONGEST_PATH && mask_count(mask_minus(placement->needed, rings[count - 1])) > 0; count++)
        rings[count] = mask_and(mask_grow(rings[count - 1]), placement->reach);
    Mask walkers = placement->paths = placement->needed;
    for (int i = count - 1; i > 0; i--) {
        walkers = mask_or(walkers, mask_and(mask_grow(mask_minus(walkers, rings[i - 1])), rings[i - 1]));
        placement->paths = mask_or(placement->paths, walkers);
        walkers = mask_and(walkers, rings[i - 1]);
    }
}

Placement placement_of_part(const Drawing *drawing, const DrawnPart *part) {
    Placement placement = {drawing, drawing->walls, part->ground, .taken = drawing->shutters};
    for (int i = 0; i < drawing->exit_count; i++)
        if (drawing_part_has(part, &drawing->exits[i])) {
            placement.needed = mask_or(placement.needed, mask_at(drawing->exits[i].arrival));
            mask_add(&placement.taken, drawing->exits[i].trigger);
        }
    placement_trace_paths(&placement);
    return placement;
}

/* Takes `zone` out of the player's reach, if `needed` is then all still within it. */
static bool block(Placement *placement, Mask zone, Mask needed, int most_lost) {
    Mask open = mask_minus(placement->reach, zone), reach = mask_flood(open, first_of(&needed));
    if (mask_count(mask_minus(needed, reach)) > 0 || mask_count(open) - mask_count(reach) > most_lost)
        return false;
    placement->reach = reach;
    placement->needed = needed;
    return true;
}

/* A body at `at`, and a place straight in front of it from which to talk. */
static bool place_body(Placement *placement, TilePoint at, Mask needed, int most_lost, TilePoint *front) {
    static const TilePoint FRONTS[] = {{0, 1}, {-2, 0}, {2, 0}, {0, -2}};
    for (size_t i = 0; i < G_N_ELEMENTS(FRONTS); i++) {
        TilePoint before = {at.x + FRONTS[i].x, at.y + FRONTS[i].y};
        if (mask_has(&placement->reach, before.x, before.y) &&
            block(placement, mask_trigger(body_tiles(at)), mask_or(needed, mask_at(before)), most_lost)) {
            mask_add(&placement->taken, rectangle_grown(body_tiles(at), 1, 1));
            *front = before;
            return true;
        }
    }
    return false;
}

GbsDirection placement_facing(Rectangle trigger, TilePoint arrival) {
    if (arrival.y >= trigger.y + trigger.height)
        return GBS_DOWN;
    if (arrival.y < trigger.y)
        return GBS_UP;
    return arrival.x < trigger.x ? GBS_LEFT : GBS_RIGHT;
}

/* Gives the best of the places that have a score, and takes its score away. */
static bool take_best(int scores[MASK_CELLS], const Mask *places, TilePoint *best) {
    int highest = NO_SCORE;
    for (TilePoint at = MASK_START; mask_next(places, &at);)
        if (scores[at.y * MASK_SIDE + at.x] > highest) {
            highest = scores[at.y * MASK_SIDE + at.x];
            *best = at;
        }
    if (highest != NO_SCORE)
        scores[best->y * MASK_SIDE + best->x] = NO_SCORE;
    return highest != NO_SCORE;
}

bool placement_place_gate(Placement *placement, SceneExit *exit) {
    Rectangle area = {exit->trigger.x, exit->trigger.y, exit->trigger.width, exit->trigger.height};
    Mask stands = mask_stands(placement->walls, placement->drawing->width, placement->drawing->height);
    Mask trigger = mask_and(mask_trigger(area), stands),
         doorsteps = mask_and(mask_grow(trigger), placement->reach);
    Mask entries = mask_and(trigger, mask_grow(doorsteps)), places = mask_or(trigger, doorsteps);
    int scores[MASK_CELLS];
    for (TilePoint at = MASK_START; mask_next(&places, &at);) {
        Mask zone = mask_trigger(body_tiles(at));
        int gaps = mask_count(mask_and(mask_minus(entries, zone), mask_grow(mask_minus(doorsteps, zone))));
        scores[at.y * MASK_SIDE + at.x] = GATE_GAP * MIN(gaps, MOST_GATE_GAPS) -
                                          steps_between(at, exit->arrival) + GATE_ON_TOP_ROW * (at.y == 0);
    }
    for (TilePoint at = {0}; take_best(scores, &places, &at);) {
        Placement trial = *placement;
        TilePoint inside;
        if (!place_body(&trial, at, mask_minus(placement->needed, mask_at(exit->arrival)), MASK_CELLS,
                        &inside))
            continue;
        Mask way = mask_or(mask_and(mask_trigger(body_tiles(at)), placement->reach), trigger);
        if (mask_count(mask_and(mask_flood(way, mask_grow(mask_at(inside))), trigger)) == 0)
            continue;
        *placement = trial;
        exit->gate = at;
        exit->arrival = exit->inside = inside;
        exit->facing = placement_facing(body_tiles(at), inside);
        return true;
    }
    return false;
}

static int score_place(Placement *placement, int kind, TilePoint at, TilePoint wanted) {
    int room = mask_count_in(&placement->reach, rectangle_grown((Rectangle){at.x, at.y, 1, 1}, 3, 2));
    int backed = mask_count_in(&placement->walls, (Rectangle){at.x, at.y - 2, 2, 1});
    int apart = steps_between(mask_nearest(&placement->needed, at), at);
    int score =
        rng_between(&placement->random, 0, JITTER) +
        FREE_BELOW * mask_has(&placement->reach, at.x, at.y + 1) + APART * MIN(apart, FAR_APART) +
        ON_PATH * mask_count_in(&placement->paths, (Rectangle){at.x - 1, at.y - 1, 3, 2}) +
        OVER_WALL * mask_count_in(&placement->walls, body_tiles(at)) + ON_TOP_ROW * (at.y == 0) +
        ON_FAMILIAR_FLOOR * mask_count_in(&placement->drawing->familiar, (Rectangle){at.x, at.y, 2, 1});
    for (int i = 0; i < placement->drawing->point_count; i++) {
        const DrawnPoint *point = &placement->drawing->points[i];
        score += point->kind == kind && steps_between(point->at, at) == 0 ? MARKED : 0;
    }
    switch (kind) {
    case SPOT_HOST:
        return score + room / 2 - steps_between(at, wanted);
    case SPOT_KEY:
        return score + apart + KEY_BACK_TO_WALL * backed;
    case SPOT_WANDER:
        return score + ROOM_TO_WANDER * room;
    case KIND_STAIRS:
        return score + BACK_TO_WALL * backed - steps_between(at, wanted) / 2;
    default:
        return score + BACK_TO_WALL * backed;
    }
}

static bool find_place(Placement *placement, int kind, TilePoint wanted, TilePoint *at, TilePoint *front) {
    int scores[MASK_CELLS];
    Mask places = placement->reach;
    for (TilePoint place = MASK_START; mask_next(&places, &place);) {
        Rectangle tiles = body_tiles(place);
        bool clear = mask_count_in(&placement->taken, tiles) == 0 &&
                     (kind != KIND_STAIRS || (place.y > 0 && mask_count_in(&placement->walls, tiles) == 0));
        scores[place.y * MASK_SIDE + place.x] =
            clear ? score_place(placement, kind, place, wanted) : NO_SCORE;
    }
    while (take_best(scores, &places, at))
        if (place_body(placement, *at, placement->needed, LOST_PLACES, front))
            return true;
    return false;
}

bool placement_find_spot(Placement *placement, SpotKind kind, SceneSpot *spot) {
    spot->kind = kind;
    return find_place(placement, (int)kind, middle_of(&placement->reach), &spot->at, &spot->front);
}

bool placement_find_stairs(Placement *placement, ExitKind toward, SceneExit *exit) {
    TilePoint wanted = middle_of(&placement->reach), at = {0};
    wanted.x = toward == EXIT_WEST ? 0 : toward == EXIT_EAST ? placement->drawing->width : wanted.x;
    wanted.y = toward == EXIT_NORTH ? 0 : toward == EXIT_SOUTH ? placement->drawing->height : wanted.y;
    if (!find_place(placement, KIND_STAIRS, wanted, &at, &exit->arrival))
        return false;
    exit->trigger = (TileRect){at.x, at.y - 1, 2, 2};
    exit->facing = placement_facing(body_tiles(at), exit->arrival);
    return true;
}

bool placement_find_floor(Placement *placement, TileRect *floor) {
    static const TilePoint SIZES[] = {{10, 8}, {8, 6}};
    enum { MARGIN = 2 };
    Mask clear = mask_minus(mask_covered(placement->reach), placement->taken);
    TilePoint middle = middle_of(&placement->reach);
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        int scores[MASK_CELLS];
        for (TilePoint at = MASK_START; mask_next(&clear, &at);) {
            Rectangle around =
                rectangle_grown((Rectangle){at.x, at.y, SIZES[i].x, SIZES[i].y}, MARGIN, MARGIN);
            scores[at.y * MASK_SIDE + at.x] =
                mask_count_in(&clear, around) < around.width * around.height
                    ? NO_SCORE
                    : -steps_between((TilePoint){at.x + SIZES[i].x / 2, at.y + SIZES[i].y / 2}, middle);
        }
        for (TilePoint at = {0}; take_best(scores, &clear, &at);) {
            Rectangle area = {at.x, at.y, SIZES[i].x, SIZES[i].y},
                      around = rectangle_grown(area, MARGIN, MARGIN);
            Mask rim = mask_minus(mask_of((Rectangle){around.x, around.y, around.width - 1, around.height}),
                                  mask_trigger(area));
            if (!block(placement, mask_trigger(area), mask_or(placement->needed, rim), 0))
                continue;
            mask_add(&placement->taken, around);
            *floor = (TileRect){area.x, area.y, area.width, area.height};
            return true;
        }
    }
    return false;
}

bool placement_place_actor(Placement *placement, TilePoint at, bool vanishes) {
    Mask zone = mask_trigger(body_tiles(at)),
         around = mask_minus(mask_and(mask_grow(zone), placement->reach), zone);
    Mask cornered = mask_minus(mask_and(zone, placement->reach), mask_grow(around));
    Mask needed = vanishes ? mask_or(placement->needed, around) : placement->needed;
    if ((vanishes && mask_count(cornered) > 0) ||
        (mask_count(needed) > 0 &&
         !block(placement, zone, needed, vanishes ? 0 : mask_count(placement->reach) / 4)))
        return false;
    placement->reach = mask_minus(placement->reach, zone);
    mask_add(&placement->taken, rectangle_grown(body_tiles(at), 1, 1));
    return true;
}

TilePoint placement_start(const Placement *placement) {
    TilePoint wanted = middle_of(&placement->reach);
    for (int i = 0; i < placement->drawing->point_count; i++)
        if (placement->drawing->points[i].kind == POINT_START)
            wanted = placement->drawing->points[i].at;
    return mask_nearest(&placement->reach, wanted);
}
