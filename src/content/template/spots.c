/* Chooses places for actors: the puzzle floor, and spots where someone can stand without being in the way.
 * Every cell gets a score for the kind of spot, and the best is taken that leaves the floor in one piece
 * and has a free cell beside it to talk from. */
#include "content/template/layout.h"

enum { DAMAGE_SMALL_PUZZLE = 2, TEXT_BOX_ROWS = 3, UNFIT = G_MININT };

/* The score of a puzzle floor, for each of its cells. The sum is scaled before chance is added. */
enum {
    PUZZLE_MARKED = 2,
    PUZZLE_ON_LARGE_PROP = -6,
    PUZZLE_ON_EXIT = -4,
    PUZZLE_SCALE = 4,
    PUZZLE_JITTER = 3,
    PUZZLE_BARE_JITTER = 15,
};

/* The score of a spot. */
enum {
    JITTER = 7,
    ON_OWN_MARK = 100,
    PERSONAL_SPACE = 4, /* cells */
    CROWDED = -6,       /* for each cell by which another spot is within that */
    ON_TRAIL = -14,
    ON_PATH = -4,
    ON_STEPS_OR_BRIDGE = -150,
    UNDER_TEXT_BOX = -110,
    WANDERER_UNDER_TEXT_BOX = -6,
    FREE_BELOW = 6, /* for a host, each of up to HOST_ROOM cells */
    HOST_ROOM = 3,
    HOST_ON_KEY_MARK = 30,
    KEY_ON_HOST_MARK = 50,
    KEY_FAR_FROM_EXITS = 2,   /* for each cell */
    KEY_ASTRAY_OF_BOSS = -12, /* for each cell */
    BACK_TO_WALL = 4,
    ROOM_TO_WANDER = 3, /* for each free neighbour */
};

/* The floor may touch nothing that is held, and the ring around it nothing that is held solid. */
static int puzzle_score(Layout *layout, Rectangle area) {
    int score = 0;
    for (int y = area.y - 1; y <= area.y + area.height; y++) {
        for (int x = area.x - 1; x <= area.x + area.width; x++) {
            const Cell *cell = layout_cell(layout, (Point){x, y});
            bool ring = x < area.x || y < area.y || x == area.x + area.width || y == area.y + area.height;
            if (layout_is_border(layout, (Point){x, y}) || cell->hold > (ring ? HOLD_OPEN : HOLD_NONE))
                return UNFIT;
            score += PUZZLE_MARKED * (!ring && cell->mark == '/') - cell_is_solid(cell) +
                     PUZZLE_ON_LARGE_PROP * cell_has_large_prop(cell);
        }
    }
    return score;
}

/* For an empty room that is crowded with exits: the floor alone, on which an exit's last cell may lie. */
static int cramped_score(Layout *layout, Rectangle area) {
    int score = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const Cell *cell = layout_cell(layout, (Point){x, y});
            if (layout_is_border(layout, (Point){x, y}) || cell->hold > HOLD_OPEN)
                return UNFIT;
            score += PUZZLE_ON_EXIT * cell->hold;
        }
    }
    return score;
}

static bool find_puzzle(Layout *layout, Rectangle *best, int (*score_of)(Layout *, Rectangle)) {
    int highest = UNFIT;
    FOR_EACH_CELL (layout, at) {
        Rectangle area = {at.x, at.y, best->width, best->height};
        int score = score_of(layout, area);
        if (score != UNFIT)
            score = PUZZLE_SCALE * score +
                    rng_between(&layout->stream, 0, layout->bare ? PUZZLE_BARE_JITTER : PUZZLE_JITTER);
        if (score > highest) {
            highest = score;
            *best = area;
        }
    }
    return highest != UNFIT;
}

bool layout_lay_puzzle(Layout *layout) {
    if (!layout->request->puzzle)
        return true;
    Rectangle area = {.width = 5, .height = 4};
    int ring = 1;
    if (layout->small_puzzle || !find_puzzle(layout, &area, puzzle_score)) {
        area = (Rectangle){.width = 4, .height = 3};
        layout->damage += DAMAGE_SMALL_PUZZLE;
        ring = !layout->bare;
        if (!find_puzzle(layout, &area, ring ? puzzle_score : cramped_score))
            return false;
    }
    for (int y = area.y - ring; y < area.y + area.height + ring; y++) {
        for (int x = area.x - ring; x < area.x + area.width + ring; x++) {
            layout_hold(layout, (Point){x, y}, HOLD_OPEN);
            if (x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height)
                layout->cells[y][x].terrain = TERRAIN_PUZZLE;
        }
    }
    layout->scene.puzzle = (TileRect){2 * area.x, 2 * area.y, 2 * area.width, 2 * area.height};
    return true;
}

static int distance_to_exits(const Layout *layout, Point at) {
    int nearest = TEMPLATE_MAX_SIDE;
    for (int i = 0; i < layout->request->exit_count; i++)
        nearest = MIN(nearest, ABS(at.x - layout->mouths[i].x) + ABS(at.y - layout->mouths[i].y));
    return nearest;
}

static int crowding(const Layout *layout, Point at) {
    int crowd = 0;
    for (int i = 0; i < layout->scene.spot_count; i++) {
        TilePoint other = layout->scene.spots[i].at;
        crowd += MAX(0, PERSONAL_SPACE - ABS(other.x / 2 - at.x) - ABS(other.y / 2 - at.y));
    }
    return crowd;
}

/* What a boss guards lies at its side. */
static int guarded_score(const Layout *layout, Point at) {
    TilePoint host = layout->scene.spots[0].at;
    return KEY_ASTRAY_OF_BOSS * (ABS(ABS(host.x / 2 - at.x) - 2) + ABS(host.y / 2 - at.y));
}

static bool is_beside_gate(const Layout *layout, Point at) {
    for (int i = 0; i < layout->request->exit_count; i++) {
        TilePoint gate = layout->scene.exits[i].gate;
        if (layout->request->exits[i].gate && ABS(gate.x / 2 - at.x) <= 1 && ABS(gate.y / 2 - at.y) <= 1)
            return true;
    }
    return false;
}

static int spot_score(Layout *layout, const Area *floor, SpotKind kind, Point at) {
    static const char MARKS[SPOT_KIND_COUNT] = {'!', '$', '&', '\1'};
    const Cell *cell = layout_cell(layout, at);
    if (!area_has(floor, at) || cell->hold || cell->terrain == TERRAIN_PUZZLE ||
        (layout->request->clear_gates && is_beside_gate(layout, at)))
        return UNFIT;
    int below = 0;
    while (below < HOST_ROOM && area_has(floor, (Point){at.x, at.y + below + 1}))
        below++;
    int score = rng_between(&layout->stream, 0, JITTER) + ON_OWN_MARK * (cell->mark == MARKS[kind]) +
                CROWDED * crowding(layout, at);
    score += ON_TRAIL * cell->trail + ON_STEPS_OR_BRIDGE * (cell->terrain >= TERRAIN_STEPS) +
             ON_PATH * (cell->terrain == TERRAIN_PATH);
    /* The text box covers the last three rows of the screen, and so of a scene. */
    if (at.y >= layout->height - TEXT_BOX_ROWS)
        score += kind == SPOT_WANDER ? WANDERER_UNDER_TEXT_BOX : UNDER_TEXT_BOX;
    switch (kind) {
    case SPOT_HOST:
        return score + FREE_BELOW * below + HOST_ON_KEY_MARK * (cell->mark == '$') -
               ABS(2 * at.x - layout->width) - at.y;
    case SPOT_KEY:
        if (layout->request->spots[SPOT_HOST] && template_serves(layout->request->template, PURPOSE_BOSS))
            return score + guarded_score(layout, at) - ON_OWN_MARK * (cell->mark == '$');
        return score + KEY_FAR_FROM_EXITS * distance_to_exits(layout, at) + FREE_BELOW * (below > 0) +
               KEY_ON_HOST_MARK * (cell->mark == '!');
    case SPOT_DECORATION:
        return score + FREE_BELOW * (below > 0) + BACK_TO_WALL * !area_has(floor, (Point){at.x, at.y - 1});
    default:
        return score + ROOM_TO_WANDER * area_around(floor, at);
    }
}

/* The side from which to talk: from below if that is free. */
static bool find_front(const Area *floor, Point at, Point *front) {
    static const ExitKind SIDES[] = {EXIT_SOUTH, EXIT_WEST, EXIT_EAST, EXIT_NORTH};
    for (size_t i = 0; i < G_N_ELEMENTS(SIDES); i++) {
        *front = point_toward(at, SIDES[i], 1);
        if (area_has(floor, *front))
            return true;
    }
    return false;
}

static void take_spot(Layout *layout, const Area *floor, SpotKind kind, Point at, Point front) {
    layout->scene.spots[layout->scene.spot_count++] = (SceneSpot){kind, point_body(at), point_body(front)};
    if (!cell_has_large_prop(layout_cell(layout, at)))
        layout_remove_prop(layout, at);
    layout_cell(layout, at)->hold = HOLD_OPEN;
    layout_cell(layout, front)->hold = HOLD_OPEN;
    for (int i = 1;
         kind == SPOT_HOST && !layout->bare && i <= HOST_ROOM && area_has(floor, (Point){at.x, at.y + i});
         i++)
        layout_cell(layout, (Point){at.x, at.y + i})->hold = HOLD_OPEN;
}

static bool mark_spot(Layout *layout, Area *floor, SpotKind kind) {
    int scores[TEMPLATE_MAX_SIDE][TEMPLATE_MAX_SIDE] = {0};
    FOR_EACH_CELL (layout, at)
        scores[at.y][at.x] = spot_score(layout, floor, kind, at);
    for (;;) {
        Point best = {0, 0};
        FOR_EACH_CELL (layout, at)
            if (scores[at.y][at.x] > scores[best.y][best.x])
                best = at;
        if (scores[best.y][best.x] == UNFIT)
            return false;
        scores[best.y][best.x] = UNFIT;
        Area rest = *floor;
        area_remove(&rest, best);
        Point front;
        if (find_front(&rest, best, &front) && area_is_connected(&rest, layout->hub)) {
            take_spot(layout, &rest, kind, best, front);
            *floor = rest;
            return true;
        }
    }
}

static void keep_room(Layout *layout, const Area *floor, TilePoint wanderer) {
    for (int i = 0; i < 9; i++) {
        Point at = {wanderer.x / 2 + i % 3 - 1, wanderer.y / 2 + i / 3 - 1};
        if (area_has(floor, at))
            layout_cell(layout, at)->hold = HOLD_OPEN;
    }
}

bool layout_mark_spots(Layout *layout) {
    Area floor = layout_floor(layout);
    layout_cell(layout, layout->hub)->hold = HOLD_OPEN;
    layout->scene.start = point_body(layout->hub);
    for (int kind = 0; kind < SPOT_KIND_COUNT; kind++)
        for (int i = 0; i < layout->request->spots[kind]; i++)
            if (!mark_spot(layout, &floor, (SpotKind)kind))
                return false;
    for (int i = 0; i < layout->scene.spot_count; i++)
        if (layout->scene.spots[i].kind == SPOT_WANDER)
            keep_room(layout, &floor, layout->scene.spots[i].at);
    return true;
}
