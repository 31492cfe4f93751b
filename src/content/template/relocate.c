/* Finds new places for the large props that an opening has displaced. Each goes to the cheapest place
 * within a few cells, and most of the damage of its loss is then taken back. */
#include "content/template/layout.h"

enum { FARTHEST_MOVE = 3, UNFIT = -1 };
enum {
    COST_STEP = 4,    /* from its old place; each step is one point of damage */
    COST_COVERED = 3, /* of a cell with a path, a small prop or a mark */
    COST_HIDDEN_FRONT = 6,
};

static bool is_built_wall(Layout *layout, const Cell *cell) {
    return cell->terrain >= TERRAIN_WALL && layout->sets[cell->set]->parts[cell->terrain][PART_FACE].count;
}

static int cell_cost(Layout *layout, const Displaced *lost, Point at, bool is_foot) {
    const Cell *cell = layout_cell(layout, at);
    if (!layout_contains(layout, at) || (cell->hold && cell->hold != HOLD_SOLID) ||
        cell_has_large_prop(cell) || cell->set != lost->set || cell->mark == '/')
        return UNFIT;
    if (lost->piece->on == TERRAIN_WALL)
        return layout_is_face(layout, at) == is_foot && cell->terrain == TERRAIN_WALL ? 0 : UNFIT;
    if (cell->terrain == lost->piece->on)
        return COST_COVERED * (cell->prop || cell->mark);
    if (is_built_wall(layout, cell))
        return at.y < 2 && !is_foot && cell->terrain == TERRAIN_WALL ? 0 : UNFIT;
    if (lost->piece->on || (cell->terrain >= TERRAIN_STEPS && cell->terrain != TERRAIN_WALL) ||
        (layout_is_border(layout, at) && (at.y || lost->piece->walk)))
        return UNFIT;
    return cell->terrain == TERRAIN_PATH ? COST_COVERED : cell->terrain == TERRAIN_WALL;
}

static int place_cost(Layout *layout, const Displaced *lost, Point origin) {
    const Piece *piece = lost->piece;
    int cost = COST_STEP * (ABS(origin.x - lost->origin.x) + ABS(origin.y - lost->origin.y));
    for (int i = 0; i < piece->width * piece->height; i++) {
        Point at = {origin.x + i % piece->width, origin.y + i / piece->width};
        int part = cell_cost(layout, lost, at, i / piece->width == piece->height - 1);
        if (part == UNFIT || (piece->walk && cell_is_solid(layout_cell(layout, at))))
            return UNFIT;
        cost += part;
    }
    /* Anything but the plainest prop is seen from the front, and a door is entered there. */
    Point front = {origin.x + (piece->door < 0 ? piece->width / 2 : piece->door), origin.y + piece->height};
    if (!piece->on && cell_is_solid(layout_cell(layout, front)))
        return piece->door < 0 ? cost + COST_HIDDEN_FRONT : UNFIT;
    return cost;
}

static void move_in(Layout *layout, const Displaced *lost, Point origin) {
    const Piece *piece = lost->piece;
    for (int i = 0; i < piece->width * piece->height; i++) {
        Cell *cell = layout_cell(layout, (Point){origin.x + i % piece->width, origin.y + i / piece->width});
        cell->prop = NULL;
        cell->mark = 0;
        if (cell->terrain != TERRAIN_PAVING && !is_built_wall(layout, cell))
            cell->terrain = TERRAIN_GROUND;
    }
    layout_put_prop(layout, piece, origin, lost->set);
}

void layout_relocate_props(Layout *layout) {
    const int span = 2 * FARTHEST_MOVE + 1;
    for (int i = 0; i < layout->displaced_count; i++) {
        const Displaced *lost = &layout->displaced[i];
        Point best = {0, 0};
        int lowest = G_MAXINT;
        /* What stands in water is part of its picture, and cannot move by itself. */
        for (int k = 0; k < span * span && lost->piece->on != TERRAIN_WATER; k++) {
            Point origin = {lost->origin.x + k % span - FARTHEST_MOVE,
                            lost->origin.y + k / span - FARTHEST_MOVE};
            int cost = place_cost(layout, lost, origin);
            if (cost != UNFIT && cost < lowest) {
                lowest = cost;
                best = origin;
            }
        }
        if (lowest == G_MAXINT)
            continue;
        move_in(layout, lost, best);
        layout->damage += 1 + lowest / COST_STEP - prop_worth(lost->piece);
    }
    layout->displaced_count = 0;
}
