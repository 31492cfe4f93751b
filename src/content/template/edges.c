/* Cutting openings in the edges of a scene. */
#include "content/template/layout.h"

enum { DAMAGE_DAMMED = 3 };

/* Choosing an offset, against 1 for each cell away from the middle of the side. */
enum { CELLS_LOOKED_IN = 3, COST_SOLID = 3, COST_LARGE_PROP = 9, JITTER = 2 };

/* Coordinates along an edge and in from it. */
static Point edge_cell(const Layout *layout, ExitKind side, int along, int depth) {
    switch (side) {
    case EXIT_NORTH:
        return (Point){along, depth};
    case EXIT_SOUTH:
        return (Point){along, layout->height - 1 - depth};
    case EXIT_WEST:
        return (Point){depth, along};
    default:
        return (Point){layout->width - 1 - depth, along};
    }
}

/* The offset at which the least stands in the way. */
static int natural_offset(Layout *layout, ExitKind side) {
    int length = side % 2 ? layout->height : layout->width;
    int best = SCENERY_MIN_OFFSET;
    int lowest = G_MAXINT;
    for (int offset = SCENERY_MIN_OFFSET; offset <= length - SCENERY_MIN_OFFSET - SCENERY_OPENING; offset++) {
        int cost = rng_between(&layout->stream, 0, JITTER) + ABS(2 * offset + SCENERY_OPENING - length) / 2;
        for (int i = 0; i < CELLS_LOOKED_IN * SCENERY_OPENING; i++) {
            const Cell *cell = layout_cell(layout, edge_cell(layout, side, offset + i % 2, i / 2));
            cost += COST_SOLID * cell_is_solid(cell) + COST_LARGE_PROP * cell_has_large_prop(cell);
        }
        if (cost < lowest) {
            lowest = cost;
            best = offset;
        }
    }
    return best;
}

/* A body is two tiles wide and one deep, so only at the sides does an arrival reach into the second cell. */
static void describe_edge(const Layout *layout, SceneExit *exit) {
    int first = 2 * exit->offset;
    int span = 2 * SCENERY_OPENING;
    int right = 2 * layout->width - 1;
    int bottom = 2 * layout->height - 1;
    const TileRect triggers[] = {
        {first, 0, span, 1}, {right, first, 1, span}, {first, bottom, span, 1}, {0, first, 1, span}};
    const TilePoint arrivals[] = {
        {first + 1, 1}, {right - 2, first + 2}, {first + 1, bottom - 1}, {1, first + 2}};
    exit->trigger = triggers[exit->kind];
    exit->arrival = arrivals[exit->kind];
    exit->facing = gbs_opposite(side_direction(exit->kind));
}

/* Where an opening meets water it gets a bank, as a bridge that broad and short would look like a raft. */
static bool open_lane(Layout *layout, Point at, Hold hold) {
    Cell *cell = layout_cell(layout, at);
    bool room = layout_hold(layout, at, hold);
    cell->trail = true;
    if (cell->terrain == TERRAIN_BRIDGE) {
        cell->terrain = TERRAIN_GROUND;
        layout->damage += DAMAGE_DAMMED * layout_is_border(layout, at);
    }
    return room;
}

static bool cut_open_edge(Layout *layout, int index, int lane) {
    const SceneExit *exit = &layout->scene.exits[index];
    bool room = true;
    for (int along = exit->offset; along < exit->offset + SCENERY_OPENING; along++) {
        room &= open_lane(layout, edge_cell(layout, exit->kind, along, 0), HOLD_POCKET);
        room &= open_lane(layout, edge_cell(layout, exit->kind, along, 1), HOLD_OPEN);
    }
    layout->mouths[index] = edge_cell(layout, exit->kind, lane, 1);
    return room && layout_hold(layout, edge_cell(layout, exit->kind, exit->offset - 1, 0), HOLD_SOLID) &&
           layout_hold(layout, edge_cell(layout, exit->kind, exit->offset + SCENERY_OPENING, 0), HOLD_SOLID);
}

/* A passage one cell wide, with the gate at its inner end. At the sides it is longer, and needs walls of its
 * own. */
static bool cut_gated_edge(Layout *layout, int index, int lane) {
    SceneExit *exit = &layout->scene.exits[index];
    ExitKind side = exit->kind;
    int depth = side % 2 ? 2 : 1;
    bool room = true;
    for (int in = 0; in <= depth; in++) {
        room &= open_lane(layout, edge_cell(layout, side, lane, in), HOLD_POCKET);
        for (int flank = lane - 1; flank <= lane + 1 && (in < depth || side % 2); flank += 2)
            room &= layout_hold(layout, edge_cell(layout, side, flank, in), HOLD_SOLID);
    }
    layout->mouths[index] = edge_cell(layout, side, lane, depth + 1);
    exit->gate = point_body(edge_cell(layout, side, lane, depth));
    exit->inside = point_body(layout->mouths[index]);
    if (side % 2)
        exit->arrival.y = exit->gate.y;
    else
        exit->arrival.x = exit->gate.x;
    return room && layout_hold(layout, layout->mouths[index], HOLD_OPEN);
}

static bool cut_edge(Layout *layout, int index) {
    const ExitRequest *asked = &layout->request->exits[index];
    SceneExit *exit = &layout->scene.exits[index];
    *exit = (SceneExit){.kind = asked->kind,
                        .offset = asked->offset ? asked->offset : natural_offset(layout, asked->kind)};
    describe_edge(layout, exit);
    int lane = exit->offset + rng_between(&layout->stream, 0, SCENERY_OPENING - 1);
    return asked->gate ? cut_gated_edge(layout, index, lane) : cut_open_edge(layout, index, lane);
}

bool layout_cut_edges(Layout *layout) {
    for (int i = 0; i < layout->request->exit_count; i++)
        if (layout->request->exits[i].kind <= EXIT_WEST && !cut_edge(layout, i))
            return false;
    return true;
}
