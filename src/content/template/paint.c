/* Paints a layout, in layers: floors and walls, then shadows, then trees and other fills, then props.
 *
 * Terrain is autotiled by quarters. Each 8-pixel quarter of a cell looks at the three cells that touch it,
 * and takes its tile from the terrain's middle, edge or corner piece accordingly. A wall shows its south
 * face wherever the cell below is not wall.
 *
 * A picture may have only GBS_MAX_TILES different tiles. If it has far more, it is painted again with
 * fewer variants, and then without litter. canvas_finish merges the few that remain over the limit. */
#include "content/template/canvas.h"
#include "content/template/layout.h"

enum { MOST_FILLS = 16, TOLERABLE_MERGES = 16 };
enum { LARGE_FILL_WEIGHT = 100, LARGEST_FILL_AREA = 4 }; /* a large fill's weight is for each of its cells */

/* A scene with too many distinct tiles is painted again, more plainly. */
typedef enum { SIMPLIFY_NOTHING, SIMPLIFY_VARIANTS, SIMPLIFY_LITTER } Simplification;

typedef struct {
    Layout *layout;
    Simplification simplified;
    Canvas canvas;
    uint8_t looks[TEMPLATE_MAX_SIDE]
                 [TEMPLATE_MAX_SIDE]; /* the terrain that a cell shows: water under a bridge */
} Painter;

static Terrain look_at(const Painter *painter, Point at) {
    const Layout *layout = painter->layout;
    return painter->looks[CLAMP(at.y, 0, layout->height - 1)][CLAMP(at.x, 0, layout->width - 1)];
}

static const PieceList *parts_at(const Painter *painter, Point at) {
    return painter->layout->sets[layout_cell(painter->layout, at)->set]->parts[look_at(painter, at)];
}

/* `kept` is how many of the pieces a simplifying painter still uses. */
static const Piece *pick_variant(Painter *painter, const PieceList *list, int kept) {
    PieceList some = {list->items, painter->simplified ? MIN(list->count, kept) : list->count};
    return pieces_pick(&some, &painter->layout->stream);
}

static void lay_cell(Painter *painter, Point at, const Piece *piece) {
    if (piece)
        canvas_lay_piece(&painter->canvas, 2 * at.x, 2 * at.y, piece, layout_cell(painter->layout, at)->set);
}

static void lay_part(Painter *painter, Point at, Point corner, const Piece *piece, Rectangle part) {
    canvas_lay(&painter->canvas, 2 * at.x + corner.x, 2 * at.y + corner.y, piece, part,
               layout_cell(painter->layout, at)->set);
}

/* Whether the terrain of `at` goes on into the cell one step away, with no edge between. */
static bool joins(const Painter *painter, Point at, int dx, int dy) {
    Point other = {at.x + dx, at.y + dy};
    Terrain here = look_at(painter, at);
    Terrain there = look_at(painter, other);
    const Cell *cell = layout_cell(painter->layout, other);
    if (here >= TERRAIN_WALL)
        return here == there && cell->set == layout_cell(painter->layout, at)->set;
    if (here >= TERRAIN_WATER) /* It laps against built walls. */
        return here == there || parts_at(painter, other)[PART_FACE].count;
    bool leads_on = cell->terrain == TERRAIN_BRIDGE || there == TERRAIN_STEPS ||
                    (cell->hold == HOLD_POCKET && cell->prop);
    return here == there || (here == TERRAIN_PATH && leads_on);
}

static bool shows_face(const Painter *painter, Point at) {
    at.y = MAX(at.y, 0);
    return layout_is_face(painter->layout, at) || layout_is_upper_face(painter->layout, at);
}

static bool patch_joins(const Painter *painter, Point at, int dx, int dy) {
    return joins(painter, at, dx, dy) &&
           (look_at(painter, at) < TERRAIN_WALL || !shows_face(painter, (Point){at.x + dx, at.y + dy}));
}

/* Between the ragged rim of a wall and a face or water, no ground may show. */
static bool overhangs(const Painter *painter, Point at, int dx, int dy) {
    Point other = {at.x + dx, at.y + dy};
    Terrain there = look_at(painter, other);
    return parts_at(painter, at)[PART_FACE].count && look_at(painter, at) == TERRAIN_WALL &&
           (shows_face(painter, other) || there == TERRAIN_WATER || there == TERRAIN_PIT);
}

/* Each quarter of a cell depends on the three cells that touch it. */
static void paint_patch(Painter *painter, Point at) {
    const PieceList *parts = parts_at(painter, at);
    const Piece *middle = pick_variant(painter, &parts[PART_MIDDLE], 2);
    if (!parts[PART_EDGES].count) {
        lay_cell(painter, at, middle);
        return;
    }
    bool whole = true;
    for (int i = 0; i < 9; i++)
        whole &= patch_joins(painter, at, i % 3 - 1, i / 3 - 1);
    if (!whole || layout_cell(painter->layout, at)->prop)
        middle = parts[PART_MIDDLE].items[0];
    const Piece *edges = pick_variant(painter, &parts[PART_EDGES], 1);
    for (int i = 0; i < 4; i++) {
        Point quarter = {i % 2, i / 2};
        int dx = 2 * quarter.x - 1;
        int dy = 2 * quarter.y - 1;
        bool across = patch_joins(painter, at, dx, 0);
        bool along = patch_joins(painter, at, 0, dy);
        Rectangle part = {quarter.x, quarter.y, 1, 1};
        const Piece *piece = patch_joins(painter, at, dx, dy) ? middle : parts[PART_CORNERS].items[0];
        if (!across || !along) {
            piece = edges;
            part.x = across ? 2 - quarter.x : 3 * quarter.x;
            part.y = along ? 2 - quarter.y : 3 * quarter.y;
        }
        if (overhangs(painter, at, dx, 0) || overhangs(painter, at, 0, dy) ||
            (across && along && overhangs(painter, at, dx, dy)))
            canvas_blacken(&painter->canvas, 2 * at.x + quarter.x, 2 * at.y + quarter.y);
        lay_part(painter, at, quarter, piece, part);
    }
}

static void paint_face(Painter *painter, Point at) {
    const PieceList *parts = parts_at(painter, at);
    int rise = layout_is_upper_face(painter->layout, (Point){at.x, at.y - 1});
    const PieceList *faces = &parts[rise ? PART_TALL_FACE : PART_FACE];
    const PieceList *ends = &parts[rise ? PART_TALL_ENDS : PART_ENDS];
    const Piece *face = pick_variant(painter, faces, painter->simplified == SIMPLIFY_VARIANTS ? 2 : 1);
    for (int row = -rise; row <= 0; row++) {
        Point here = {at.x, at.y + row};
        for (int half = 0; half < 2; half++) {
            int dx = 2 * half - 1;
            bool end = ends->count && !(joins(painter, at, dx, 0) && joins(painter, at, dx, row));
            const Piece *piece = layout_cell(painter->layout, at)->prop ? faces->items[0] : face;
            lay_part(painter, here, (Point){half, 0}, end ? ends->items[0] : piece,
                     (Rectangle){half, 2 * (row + rise), 1, 2});
        }
    }
}

static void paint_line(Painter *painter, Point at) {
    static const Rectangle ARMS[4] = {{2, 0, 2, 1}, {1, 0, 1, 2}, {2, 1, 2, 1}, {0, 0, 1, 2}};
    const Piece *line = parts_at(painter, at)[PART_LINE].items[0];
    for (int side = 0; side < 4; side++) {
        /* Only a fence that runs towards the edge goes on beyond it. */
        int way = layout_contains(painter->layout, point_toward(at, side, 1)) ? 1 : -1;
        if (joins(painter, at, way * side_step(side).x, way * side_step(side).y))
            lay_part(painter, at, (Point){ARMS[side].x % 2, ARMS[side].y}, line, ARMS[side]);
    }
    lay_part(painter, at, (Point){0, 0}, line, (Rectangle){4, 0, 2, 2});
}

/* The cell that a bridge comes to in one direction; off the edge, its own last cell. */
static const Cell *bridge_end(Layout *layout, Point at, int side) {
    while (layout_contains(layout, at) && layout_cell(layout, at)->terrain == TERRAIN_BRIDGE)
        at = point_toward(at, side, 1);
    return layout_cell(layout, at);
}

static Terrain under_bridge(Layout *layout, Point at) {
    for (int side = 0; side < 4; side++)
        if (bridge_end(layout, at, side)->terrain == TERRAIN_PIT)
            return TERRAIN_PIT;
    Terrain water = tileset_terrain(layout->sets[layout_cell(layout, at)->set], TERRAIN_WATER);
    return water == TERRAIN_WATER ? water : TERRAIN_GROUND;
}

static void paint_bridge(Painter *painter, Point at) {
    Layout *layout = painter->layout;
    int across = 0;
    for (int side = 0; side < 4; side++) {
        int landing = 2 * !cell_is_solid(bridge_end(layout, at, side));
        landing += !cell_is_solid(layout_cell(layout, point_toward(at, side, 1)));
        across += side % 2 ? landing : -landing;
    }
    const Tileset *tileset = layout->sets[layout_cell(layout, at)->set];
    Piece bridge =
        *pieces_pick(&tileset->roles[across > 0 ? ROLE_BRIDGE_ACROSS : ROLE_BRIDGE_ALONG], &layout->stream);
    /* Bridges side by side are one deck, with no rail between. */
    Tile tiles[4];
    for (int i = 0; i < 4; i++) {
        Point rail = across > 0 ? (Point){0, i / 2 * 2 - 1} : (Point){i % 2 * 2 - 1, 0};
        const Cell *beside = layout_cell(layout, point_step(at, rail, 1));
        tiles[i] = bridge.tiles[i];
        if (!cell_is_solid(beside))
            tiles[i] = across > 0 ? tile_between_rows(&bridge.tiles[i % 2], &bridge.tiles[i % 2 + 2])
                                  : tile_between_columns(&bridge.tiles[i & 2], &bridge.tiles[(i & 2) + 1]);
    }
    bridge.tiles = tiles;
    bridge.later = NULL;
    lay_cell(painter, at, &bridge);
}

static bool casts_shadow(const Painter *painter, Point at) {
    return parts_at(painter, at)[PART_FACE].count || parts_at(painter, at)[PART_FILL].count;
}

/* A Tiled map's own picture, unless the cell has been opened or walled up. */
static void paint_map_cell(Painter *painter, Point at) {
    Layout *layout = painter->layout;
    const Template *map = layout->request->template;
    if (!map->cells || layout->bare || layout->request->library)
        return;
    const Piece *piece = &map->cells[grid_map_cell(map, layout->width, layout->height, at.x, at.y)];
    if (piece->walk == (layout_cell(layout, at)->terrain < TERRAIN_WATER))
        lay_cell(painter, at, piece);
}

static void paint_ground(Painter *painter, Point at) {
    Layout *layout = painter->layout;
    const Cell *cell = layout_cell(layout, at);
    const Tileset *tileset = layout->sets[cell->set];
    const PieceList *grounds = &tileset->parts[TERRAIN_GROUND][PART_MIDDLE];
    const PieceList *parts = parts_at(painter, at);
    bool shadowed = !cell->prop && look_at(painter, at) < TERRAIN_WALL && cell->terrain != TERRAIN_STEPS &&
                    (cell->terrain != TERRAIN_PATH || !tileset->trails);
    bool below = shadowed && casts_shadow(painter, (Point){at.x, at.y - 1});
    bool beside = shadowed && !painter->simplified && casts_shadow(painter, (Point){at.x - 1, at.y});
    bool plain = cell->terrain != TERRAIN_GROUND || cell->prop || below || beside;
    lay_cell(painter, at, plain ? grounds->items[0] : pick_variant(painter, grounds, 3));
    if (layout_is_face(layout, at))
        paint_face(painter, at);
    else if (parts[PART_LINE].count)
        paint_line(painter, at);
    else if (look_at(painter, at) != TERRAIN_GROUND && !layout_is_upper_face(layout, at))
        paint_patch(painter, at);
    paint_map_cell(painter, at);
    if (cell->terrain == TERRAIN_BRIDGE)
        paint_bridge(painter, at);
    else if (below || beside) {
        Tile both[4] = {0};
        for (int role = ROLE_SHADOW_BELOW; role <= ROLE_SHADOW_BESIDE; role++)
            for (int i = 0;
                 i < 4 && tileset->roles[role].count && (role == ROLE_SHADOW_BELOW ? below : beside); i++)
                both[i].opaque |= tileset->roles[role].items[0]->tiles[i].opaque;
        canvas_darken(&painter->canvas, 2 * at.x, 2 * at.y, &(Piece){.tiles = both});
    }
}

/* `foot` is the piece's bottom left cell, and may lie just off the edge. */
static bool fill_fits(const Painter *painter, const Piece *piece, Point foot) {
    for (int y = 0; y < piece->height; y++)
        for (int x = 0; x < piece->width; x++)
            if (!patch_joins(painter, foot, x, -y))
                return false;
    return true;
}

/* Each scene leans towards some of the pieces, and the larger ones come first wherever they fit. */
static const Piece *pick_fill(Painter *painter, Point foot, uint64_t taste) {
    const PieceList *fills = &parts_at(painter, foot)[PART_FILL];
    int weights[MOST_FILLS];
    int count = MIN(fills->count, MOST_FILLS);
    for (int i = 0; i < count; i++) {
        const Piece *piece = fills->items[i];
        int area = MIN(piece->width * piece->height, LARGEST_FILL_AREA);
        static const int LIKINGS[] = {1, 4, 16, 1};
        int liking = LIKINGS[taste >> 2 * i & 3];
        weights[i] = fill_fits(painter, piece, foot)
                         ? piece->weight * liking * (area > 1 ? LARGE_FILL_WEIGHT * area : 1)
                         : 0;
    }
    for (int i = 0, seen = 0; i < count && painter->simplified; i++) {
        weights[i] *= !seen;
        seen += weights[i];
    }
    int picked = rng_weighted(&painter->layout->stream, weights, count);
    return picked < 0 ? NULL : fills->items[picked];
}

/* Row by row from the back, so that nearer crowns hide farther trunks. Rows start in turn off the edge. */
static void paint_fills(Painter *painter) {
    Layout *layout = painter->layout;
    uint64_t taste = rng_next(&layout->stream);
    for (int y = 0; y <= layout->height; y++) {
        for (int x = -(y % 2); x < layout->width; x++) {
            const Piece *piece = pick_fill(painter, (Point){x, y}, taste);
            if (!piece)
                continue;
            canvas_lay_piece(&painter->canvas, 2 * x, 2 * (y + 1 - piece->height), piece,
                             layout_cell(layout, (Point){x, y})->set);
            x += piece->width - 1;
        }
    }
}

static bool is_litter(const Cell *cell) {
    const ArtEntry *art = cell->prop->art;
    return cell->hold != HOLD_POCKET && (art_value(art, "litter") || art_value(art, "afloat"));
}

/* A door that leads nowhere is shut, or if it is only a hole in a wall, left out. */
static void paint_prop(Painter *painter, Point at) {
    Layout *layout = painter->layout;
    const Cell *cell = layout_cell(layout, at);
    const Piece *piece = cell->prop;
    Point door = {at.x + piece->door, at.y + piece->height - 1};
    bool unused = piece->door >= 0 && layout_cell(layout, door)->hold != HOLD_POCKET;
    if (unused && piece->on >= TERRAIN_WALL && !cell_has_large_prop(cell))
        return;
    if (painter->simplified == SIMPLIFY_LITTER && is_litter(cell))
        return;
    lay_cell(painter, at, piece);
    canvas_protect(&painter->canvas, (Rectangle){2 * at.x, 2 * at.y, 2 * piece->width, 2 * piece->height});
    if (!unused)
        return;
    lay_cell(painter, door, layout->sets[cell->set]->roles[ROLE_SHUT].items[0]);
    const Cell *step = layout_cell(layout, (Point){door.x, door.y + 1});
    if (!cell_is_solid(step) && step->hold != HOLD_POCKET &&
        layout->scene.shut_door_count < SCENERY_MAX_SHUT_DOORS)
        layout->scene.shut_doors[layout->scene.shut_door_count++] = point_body(door);
}

static void paint_all(Painter *painter) {
    Layout *layout = painter->layout;
    layout->scene.shut_door_count = 0;
    painter->canvas = (Canvas){
        2 * layout->width, 2 * layout->height,
        .sets = {layout->sets[0], layout->request->board ? &layout->look.palettes : layout->sets[1]}};
    FOR_EACH_CELL (layout, at)
        paint_ground(painter, at);
    paint_fills(painter);
    FOR_EACH_CELL (layout, at) {
        const Cell *cell = layout_cell(layout, at);
        if (cell->prop && cell->origin.x == at.x && cell->origin.y == at.y)
            paint_prop(painter, at);
        if (cell->overlay)
            canvas_lay_piece(&painter->canvas, 2 * at.x, 2 * at.y, cell->overlay, 1);
    }
}

void layout_paint(Layout *layout) {
    Painter painter = {.layout = layout};
    FOR_EACH_CELL (layout, at) {
        const Cell *cell = layout_cell(layout, at);
        painter.looks[at.y][at.x] =
            (uint8_t)(cell->terrain == TERRAIN_BRIDGE ? under_bridge(layout, at) : cell->terrain);
        for (int i = 0; i < 4; i++)
            layout->scene.solid[(2 * at.y + i / 2) * 2 * layout->width + 2 * at.x + i % 2] =
                cell_is_solid(cell) || cell->is_barred;
    }
    paint_all(&painter);
    while (painter.simplified < SIMPLIFY_LITTER &&
           canvas_count_tiles(&painter.canvas) > GBS_MAX_TILES + TOLERABLE_MERGES) {
        painter.simplified++;
        paint_all(&painter);
    }
    canvas_finish(&painter.canvas, GBS_MAX_TILES, &layout->scene);
}
