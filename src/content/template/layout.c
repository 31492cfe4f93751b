/* Sets of cells, and the changes to single cells that every stage makes. */
#include "content/template/layout.h"

#include <string.h>

enum { WORTH_PLAIN = 2, WORTH_NOTABLE = 6 }; /* for each cell of a large prop */

int area_size(const Area *area) {
    int size = 0;
    for (int y = 0; y < TEMPLATE_MAX_SIDE; y++)
        size += __builtin_popcount(area->rows[y]);
    return size;
}

Area area_reach(const Area *area, Point from) {
    Area reached = {0};
    if (!area_has(area, from))
        return reached;
    area_add(&reached, from);
    for (bool grew = true; grew;) {
        grew = false;
        for (int y = 0; y < TEMPLATE_MAX_SIDE; y++) {
            unsigned row = reached.rows[y];
            row |= row << 1 | row >> 1 | reached.rows[MAX(y - 1, 0)] |
                   reached.rows[MIN(y + 1, TEMPLATE_MAX_SIDE - 1)];
            row &= area->rows[y];
            grew |= row != reached.rows[y];
            reached.rows[y] = (uint16_t)row;
        }
    }
    return reached;
}

bool area_is_connected(const Area *area, Point from) {
    Area reached = area_reach(area, from);
    return memcmp(&reached, area, sizeof reached) == 0;
}

int area_around(const Area *area, Point at) {
    int count = -area_has(area, at);
    for (int y = at.y - 1; y <= at.y + 1; y++)
        for (int x = at.x - 1; x <= at.x + 1; x++)
            count += area_has(area, (Point){x, y});
    return count;
}

Area layout_floor(Layout *layout) {
    Area floor = {0};
    FOR_EACH_CELL (layout, at) {
        const Cell *cell = layout_cell(layout, at);
        if (!cell_is_solid(cell) && cell->hold != HOLD_POCKET &&
            (layout->bare || cell->terrain != TERRAIN_PUZZLE))
            area_add(&floor, at);
    }
    return floor;
}

Area layout_free_floor(Layout *layout) {
    Area floor = layout_floor(layout);
    for (int i = 0; i < layout->scene.spot_count; i++)
        area_remove(&floor, (Point){layout->scene.spots[i].at.x / 2, layout->scene.spots[i].at.y / 2});
    return floor;
}

void layout_set_terrain(Layout *layout, Point at, Terrain terrain) {
    Cell *cell = layout_cell(layout, at);
    cell->terrain =
        (uint8_t)(terrain == TERRAIN_PUZZLE ? terrain : tileset_terrain(layout->sets[cell->set], terrain));
}

void layout_put_prop(Layout *layout, const Piece *piece, Point origin, int set) {
    for (int y = origin.y; y < origin.y + piece->height; y++) {
        for (int x = origin.x; x < origin.x + piece->width; x++) {
            layout_remove_prop(layout, (Point){x, y});
            Cell *cell = &layout->cells[y][x];
            cell->prop = piece;
            cell->origin = origin;
            cell->set = (uint8_t)set;
            layout_set_terrain(layout, (Point){x, y}, piece->on ? piece->on : (Terrain)cell->terrain);
        }
    }
}

int prop_worth(const Piece *piece) {
    int cells = piece->width * piece->height;
    return cells * (piece->door >= 0 || cells > 4 ? WORTH_NOTABLE : WORTH_PLAIN);
}

void layout_remove_prop(Layout *layout, Point at) {
    Cell removed = *layout_cell(layout, at);
    if (!removed.prop)
        return;
    if (cell_has_large_prop(&removed)) {
        layout->damage += prop_worth(removed.prop);
        if (layout->displaced_count < LAYOUT_MOST_DISPLACED)
            layout->displaced[layout->displaced_count++] =
                (Displaced){removed.prop, removed.origin, removed.set};
    }
    for (int y = removed.origin.y; y < removed.origin.y + removed.prop->height; y++) {
        for (int x = removed.origin.x; x < removed.origin.x + removed.prop->width; x++) {
            Cell *cell = &layout->cells[y][x];
            cell->prop = NULL;
            bool stays_solid =
                cell->hold == HOLD_SOLID || (!cell->hold && layout_is_border(layout, (Point){x, y}));
            if (stays_solid && !cell_is_solid(cell))
                cell->terrain = TERRAIN_WALL;
        }
    }
}

/* Whether a cell of water or pit is only its corner, where a bridge would span nothing. */
static bool is_tip(Layout *layout, Point at) {
    bool wet[4];
    for (int side = 0; side < 4; side++) {
        Terrain terrain = layout_cell(layout, point_toward(at, side, 1))->terrain;
        wet[side] = terrain >= TERRAIN_BRIDGE && terrain <= TERRAIN_PIT;
    }
    return !(wet[0] && wet[2]) && !(wet[1] && wet[3]);
}

void layout_carve(Layout *layout, Point at) {
    Cell *cell = layout_cell(layout, at);
    if (cell_is_solid(cell) || !cell_has_large_prop(cell))
        layout_remove_prop(layout, at);
    layout->damage += cell->terrain >= TERRAIN_WATER && cell->terrain != TERRAIN_WALL;
    if (cell->terrain == TERRAIN_WATER || cell->terrain == TERRAIN_PIT)
        cell->terrain = is_tip(layout, at) ? TERRAIN_GROUND : TERRAIN_BRIDGE;
    else if (cell->terrain == TERRAIN_CLIFF && at.x > 1 && at.x < layout->width - 2 &&
             layout->sets[cell->set]->parts[TERRAIN_CLIFF][PART_FACE].count)
        layout_set_terrain(layout, at, TERRAIN_STEPS);
    else if (cell->terrain >= TERRAIN_WATER)
        cell->terrain = TERRAIN_GROUND;
}

bool layout_hold(Layout *layout, Point at, Hold hold) {
    Cell *cell = layout_cell(layout, at);
    if (cell->hold != HOLD_NONE)
        return cell->hold == hold && hold != HOLD_POCKET;
    if (hold != HOLD_SOLID) {
        layout_carve(layout, at);
    } else if (!cell_is_solid(cell)) {
        layout_remove_prop(layout, at);
        cell->is_added = true;
        layout_set_terrain(layout, at, cell->terrain == TERRAIN_BRIDGE ? TERRAIN_WATER : TERRAIN_WALL);
    }
    cell->hold = (uint8_t)hold;
    return true;
}

static bool goes_on(Layout *layout, Point at, int dy) {
    const Cell *cell = layout_cell(layout, at);
    const Cell *other = layout_cell(layout, (Point){at.x, at.y + dy});
    return other->terrain == cell->terrain && other->set == cell->set;
}

bool layout_is_face(Layout *layout, Point at) {
    const Cell *cell = layout_cell(layout, at);
    return layout->sets[cell->set]->parts[cell->terrain][PART_FACE].count && !goes_on(layout, at, 1);
}

/* A wall keeps a row for its top, unless that is out of sight. Above a cliff lies the upper ground. */
bool layout_is_upper_face(Layout *layout, Point at) {
    const Cell *cell = layout_cell(layout, at);
    return at.y >= 0 && layout->sets[cell->set]->parts[cell->terrain][PART_TALL_FACE].count &&
           goes_on(layout, at, 1) && layout_is_face(layout, (Point){at.x, at.y + 1}) &&
           (cell->terrain == TERRAIN_CLIFF || goes_on(layout, at, -1));
}

const Piece *pieces_pick(const PieceList *list, Rng *stream) {
    const Piece *picked = list->count ? list->items[0] : NULL;
    int total = 0;
    for (int i = 0; i < list->count; i++) {
        total += list->items[i]->weight;
        if ((int)rng_below(stream, (uint32_t)total) < list->items[i]->weight)
            picked = list->items[i];
    }
    return picked;
}
