/* Joins the floor into one piece, then wears trails from the exits to the middle. Both are shortest-path
 * searches over the cells, with different costs. Each island of floor is joined to the hub's piece along
 * the route that is cheapest to carve, which bridges water and breaks through walls; a tiny island that
 * holds nothing is filled in instead. Each exit is then joined to the trails so far along the route that
 * is cheapest to walk. */
#include "content/template/layout.h"

enum { BLOCKED = 30000, SMALLEST_ISLAND = 3, COST_TURN = 3 };

/* The cost of carving through a cell, against 1 for floor. */
enum {
    CARVE_SMALL_PROP = 6,
    CARVE_WALL = 10,
    CARVE_WATER = 14,        /* less 1 for each neighbour that is water too */
    CARVE_WATER_BY_WALL = 3, /* more for each neighbour that is wall */
    CARVE_LARGE_PROP = 200,
};

/* The cost of wearing a trail over a cell, against 1 for a path. */
enum { WALK_GROUND = 3, WALK_OVER_THING = 8, WALK_NOISE = 4 };

typedef int (*StepCost)(Layout *layout, Point at);

typedef struct {
    Point cells[LAYOUT_CELLS];
    int length; /* 0: there is none */
} Route;

typedef struct {
    int16_t cost[LAYOUT_CELLS];
    uint8_t came_by[LAYOUT_CELLS];
} Search;

static int index_of(Point at) {
    return at.y * TEMPLATE_MAX_SIDE + at.x;
}

/* Relaxes costs outwards from a cell until they settle. Gives the cheapest cell of the goal, or x = -1. */
static Point search_from(Layout *layout, Search *search, Point from, const Area *goal, StepCost step_cost) {
    Point queue[LAYOUT_CELLS] = {from};
    Area queued = {0};
    Point best = {-1, -1};
    int lowest = BLOCKED;
    for (unsigned head = 0, tail = 1; head != tail; head++) {
        Point at = queue[head % LAYOUT_CELLS];
        int here = search->cost[index_of(at)];
        area_remove(&queued, at);
        if (here < lowest && area_has(goal, at)) {
            lowest = here;
            best = at;
        }
        for (int side = 0; side < 4 && here < lowest; side++) {
            Point next = point_toward(at, side, 1);
            if (layout_is_border(layout, next))
                continue;
            int cost =
                here + step_cost(layout, next) + (here && search->came_by[index_of(at)] != side) * COST_TURN;
            if (cost >= search->cost[index_of(next)])
                continue;
            search->cost[index_of(next)] = (int16_t)cost;
            search->came_by[index_of(next)] = (uint8_t)side;
            if (!area_has(&queued, next))
                queue[tail++ % LAYOUT_CELLS] = next;
            area_add(&queued, next);
        }
    }
    return best;
}

static void find_route(Layout *layout, Route *route, Point from, const Area *goal, StepCost step_cost) {
    Search search = {0};
    for (int i = 0; i < LAYOUT_CELLS; i++)
        search.cost[i] = BLOCKED;
    search.cost[index_of(from)] = 0;
    route->length = 0;
    for (Point at = search_from(layout, &search, from, goal, step_cost); at.x >= 0;
         at = point_toward(at, search.came_by[index_of(at)], -1)) {
        route->cells[route->length++] = at;
        if (index_of(at) == index_of(from))
            break;
    }
}

static bool is_out_of_bounds(const Layout *layout, const Cell *cell) {
    return cell->hold >= HOLD_SOLID || (cell->terrain == TERRAIN_PUZZLE && !layout->bare);
}

static int count_beside(Layout *layout, Point at, Terrain terrain) {
    int count = 0;
    for (int side = 0; side < 4; side++)
        count += layout_cell(layout, point_toward(at, side, 1))->terrain == terrain;
    return count;
}

/* A bridge looks best over open water. */
static int carving_cost(Layout *layout, Point at) {
    const Cell *cell = layout_cell(layout, at);
    if (is_out_of_bounds(layout, cell))
        return BLOCKED;
    if (cell_has_large_prop(cell))
        return CARVE_LARGE_PROP;
    if (cell->terrain == TERRAIN_WATER || cell->terrain == TERRAIN_PIT)
        return CARVE_WATER + CARVE_WATER_BY_WALL * count_beside(layout, at, TERRAIN_WALL) -
               count_beside(layout, at, cell->terrain);
    return cell->terrain >= TERRAIN_WALL ? CARVE_WALL : cell_is_solid(cell) ? CARVE_SMALL_PROP : 1;
}

static int walking_cost(Layout *layout, Point at) {
    const Cell *cell = layout_cell(layout, at);
    if (is_out_of_bounds(layout, cell) || cell_is_solid(cell))
        return BLOCKED;
    if (cell->mark || cell->prop)
        return WALK_OVER_THING;
    if (cell->terrain >= TERRAIN_PATH)
        return 1;
    /* Feet keep away from walls, and wander a little. */
    int cost = WALK_GROUND + cell->terrain;
    for (int side = 0; side < 4; side++)
        cost += cell_is_solid(layout_cell(layout, point_toward(at, side, 1)));
    return cost + (int)(rng_mix(layout->request->seed + (uint64_t)index_of((Point){at.x / 2, at.y / 2})) %
                        WALK_NOISE);
}

/* Moves the hub to the nearest floor. */
static bool settle_hub(Layout *layout, const Area *floor) {
    Point wanted = layout->hub;
    int nearest = G_MAXINT;
    FOR_EACH_CELL (layout, at) {
        int distance = ABS(at.x - wanted.x) + ABS(at.y - wanted.y);
        if (area_has(floor, at) && distance < nearest) {
            nearest = distance;
            layout->hub = at;
        }
    }
    return nearest != G_MAXINT;
}

static bool is_wanted(Layout *layout, const Area *island, int smallest) {
    FOR_EACH_CELL (layout, at) {
        const Cell *cell = layout_cell(layout, at);
        if (area_has(island, at) && (cell->hold || cell->mark == '$' || cell->mark == '!'))
            return true;
    }
    return area_size(island) >= smallest;
}

/* What cannot be reached gets something on it, so that it does not look like a place to go. */
static void fill_island(Layout *layout, const Area *island) {
    FOR_EACH_CELL (layout, at) {
        Cell *cell = layout_cell(layout, at);
        if (!area_has(island, at))
            continue;
        layout_remove_prop(layout, at);
        const Piece *piece = pieces_pick(&layout->sets[cell->set]->roles[ROLE_SMALL], &layout->stream);
        layout_set_terrain(layout, at, piece ? TERRAIN_GROUND : TERRAIN_WALL);
        if (piece)
            layout_put_prop(layout, piece, at, cell->set);
    }
}

static bool find_stray(Layout *layout, const Area *floor, const Area *mainland, Point *stray) {
    FOR_EACH_CELL (layout, at) {
        *stray = at;
        if (area_has(floor, at) && !area_has(mainland, at))
            return true;
    }
    return false;
}

static bool join_islands(Layout *layout) {
    for (;;) {
        Area floor = layout_floor(layout);
        Area mainland = area_reach(&floor, layout->hub);
        Point stray;
        if (!find_stray(layout, &floor, &mainland, &stray))
            return true;
        Area island = area_reach(&floor, stray);
        Route route = {.length = 0};
        if (is_wanted(layout, &island, SMALLEST_ISLAND))
            find_route(layout, &route, stray, &mainland, carving_cost);
        if (route.length == 0 && is_wanted(layout, &island, LAYOUT_CELLS))
            return false;
        if (route.length == 0)
            fill_island(layout, &island);
        for (int i = 0; i < route.length; i++)
            if (cell_is_solid(layout_cell(layout, route.cells[i])))
                layout_carve(layout, route.cells[i]);
    }
}

static bool leads_somewhere(Layout *layout, const Area *network, Point at) {
    int ways = 0;
    for (int side = 0; side < 4; side++)
        ways += area_has(network, point_toward(at, side, 1));
    for (int i = 0; i < layout->request->exit_count; i++)
        ways += 2 * (index_of(layout->mouths[i]) == index_of(at));
    return ways > 1 || layout_cell(layout, at)->terrain >= TERRAIN_PATH;
}

/* Where trails meet before they reach the middle, nobody walks the rest. */
static void prune_stub(Layout *layout, Area *network) {
    Point at = layout->hub;
    while (layout->request->exit_count > 1 && area_has(network, at) &&
           !leads_somewhere(layout, network, at)) {
        area_remove(network, at);
        layout_cell(layout, at)->trail = false;
        Point from = at;
        for (int side = 0; side < 4; side++)
            if (area_has(network, point_toward(from, side, 1)))
                at = point_toward(from, side, 1);
    }
}

static void wear_trails(Layout *layout) {
    Area floor = layout_floor(layout);
    Area worn = {0};
    FOR_EACH_CELL (layout, at)
        if (area_has(&floor, at) && layout_cell(layout, at)->terrain >= TERRAIN_PATH)
            area_add(&worn, at);
    area_add(&worn, layout->hub);
    Area network = area_reach(&worn, layout->hub);
    for (int i = 0; i < layout->request->exit_count; i++) {
        Route route;
        find_route(layout, &route, layout->mouths[i], &network, walking_cost);
        for (int k = 0; k < route.length; k++) {
            area_add(&network, route.cells[k]);
            layout_cell(layout, route.cells[k])->trail = true;
        }
    }
    prune_stub(layout, &network);
    FOR_EACH_CELL (layout, at) {
        Cell *cell = layout_cell(layout, at);
        bool painted = layout->sets[cell->set]->trails && layout->request->template->trails;
        if (cell->trail && painted && cell->terrain < TERRAIN_PATH) {
            layout_remove_prop(layout, at);
            layout_set_terrain(layout, at, TERRAIN_PATH);
        }
    }
}

bool layout_connect(Layout *layout) {
    Area floor = layout_floor(layout);
    if (!settle_hub(layout, &floor) || !join_islands(layout))
        return false;
    wear_trails(layout);
    return true;
}
