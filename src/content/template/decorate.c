/* Breaks up large stretches of bare floor. It slides windows of falling size over the layout, in random
 * order, and puts a large prop or a patch of terrain in each window that is still all bare ground, unless
 * that would cut the floor in two. Before that, stubs of wall too thin to draw become posts. */
#include "content/template/layout.h"

enum { PROP_PERCENT = 55 }; /* of the features that may block the way; the rest are patches of terrain */

static bool is_wall(Layout *layout, int x, int y) {
    return layout_cell(layout, (Point){x, y})->terrain == TERRAIN_WALL;
}

/* A built wall one cell thick has no room for both a top and a face, and looks like neither. */
static bool is_stub(Layout *layout, Point at) {
    const Cell *cell = layout_cell(layout, at);
    if (cell->terrain != TERRAIN_WALL || cell->prop || layout_is_border(layout, at) ||
        !layout->sets[cell->set]->parts[TERRAIN_WALL][PART_FACE].count)
        return false;
    return cell->is_added || (!is_wall(layout, at.x, at.y - 1) && !is_wall(layout, at.x, at.y + 1) &&
                              !is_wall(layout, at.x - 1, at.y) && !is_wall(layout, at.x + 1, at.y));
}

/* A gate at the side has two cells of wall on each hand, and four posts alike would look like stores. */
static bool is_behind_post(Layout *layout, Point at) {
    return (at.x == 1 && layout_cell(layout, (Point){2, at.y})->is_added) ||
           (at.x == layout->width - 2 && layout_cell(layout, (Point){at.x - 1, at.y})->is_added);
}

static void raise_posts(Layout *layout) {
    const Piece *posts[2];
    for (int set = 0; set < 2; set++) {
        const PieceList *roles = layout->sets[set]->roles;
        posts[set] = pieces_pick(&roles[roles[ROLE_POST].count ? ROLE_POST : ROLE_SMALL], &layout->stream);
    }
    FOR_EACH_CELL (layout, at) {
        Cell *cell = layout_cell(layout, at);
        if (!is_stub(layout, at))
            continue;
        const Piece *piece = cell->is_added && !is_behind_post(layout, at)
                                 ? posts[cell->set]
                                 : pieces_pick(&layout->sets[cell->set]->roles[ROLE_SMALL], &layout->stream);
        if (!piece)
            continue;
        cell->terrain = TERRAIN_GROUND;
        layout_put_prop(layout, piece, at, cell->set);
    }
}

/* A prop, or else a patch of a terrain. */
typedef struct {
    Rectangle area;
    const Piece *piece;
    Terrain terrain;
    int cut_corner; /* the corner of a patch that is left out, or -1 */
} Feature;

static bool is_cut_corner(const Feature *feature, Point at) {
    Rectangle area = feature->area;
    return feature->cut_corner >= 0 && at.x == area.x + feature->cut_corner % 2 * (area.width - 1) &&
           at.y == area.y + feature->cut_corner / 2 * (area.height - 1);
}

static Area find_bare(Layout *layout) {
    Area bare = {0};
    FOR_EACH_CELL (layout, at) {
        const Cell *cell = layout_cell(layout, at);
        if (cell->terrain == TERRAIN_GROUND && !cell->prop && cell->hold <= HOLD_OPEN)
            area_add(&bare, at);
    }
    return bare;
}

static bool area_covers(const Area *area, Rectangle part) {
    if (part.x < 0 || part.y + part.height > TEMPLATE_MAX_SIDE)
        return false;
    unsigned row = ((1U << part.width) - 1) << part.x;
    for (int y = part.y; y < part.y + part.height; y++)
        if ((area->rows[y] & row) != row)
            return false;
    return true;
}

static Feature choose_feature(Layout *layout, Rectangle window, bool may_block) {
    Rng *stream = &layout->stream;
    const Tileset *tileset = layout->sets[layout_cell(layout, (Point){window.x, window.y})->set];
    Feature feature = {.terrain = tileset->patches[rng_below(stream, (uint32_t)tileset->patch_count)]};
    if (may_block && rng_percent(stream, PROP_PERCENT))
        feature.piece = pieces_pick(&tileset->roles[ROLE_BULKY], stream);
    if (!may_block && feature.terrain >= TERRAIN_WATER)
        feature.terrain = tileset->patches[0];
    /* Flat patches have their turn later, in the gaps. */
    if (may_block && !feature.piece && feature.terrain < TERRAIN_WATER)
        feature.piece = pieces_pick(&tileset->roles[ROLE_BULKY], stream);
    int width =
        feature.piece ? feature.piece->width : rng_between(stream, 2 + may_block, MAX(3, window.width - 1));
    int height = feature.piece ? feature.piece->height : rng_between(stream, 2, window.height - 1);
    int x = window.x + rng_between(stream, 0, MAX(0, window.width - width));
    int y = window.y + rng_between(stream, 0, MAX(0, window.height - height));
    feature.area = (Rectangle){x, y, width, height};
    /* What grows by itself is no rectangle. */
    feature.cut_corner =
        !feature.piece && !tileset->formal && width * height > 4 ? rng_between(stream, 0, 3) : -1;
    return feature;
}

static bool may_stand(Layout *layout, const Feature *feature, int set, Area *floor) {
    bool blocks = feature->piece ? !feature->piece->walk : feature->terrain >= TERRAIN_WATER;
    Area rest = *floor;
    Rectangle area = feature->area;
    for (int i = 0; i < area.width * area.height; i++) {
        Point at = {area.x + i % area.width, area.y + i / area.width};
        const Cell *cell = layout_cell(layout, at);
        if (cell->set != set || (blocks && (cell->hold || cell->trail)))
            return false;
        if (blocks && !is_cut_corner(feature, at))
            area_remove(&rest, at);
    }
    if (!area_is_connected(&rest, layout->hub))
        return false;
    *floor = rest;
    return true;
}

static bool add_feature(Layout *layout, const Feature *feature, int set, Area *bare, Area *floor) {
    Rectangle area = feature->area;
    if (!area_covers(bare, area) || !may_stand(layout, feature, set, floor))
        return false;
    for (int i = 0; i < area.width * area.height; i++) {
        Point at = {area.x + i % area.width, area.y + i / area.width};
        area_remove(bare, at);
        if (!feature->piece && !is_cut_corner(feature, at))
            layout_set_terrain(layout, at, feature->terrain);
    }
    if (feature->piece)
        layout_put_prop(layout, feature->piece, (Point){area.x, area.y}, set);
    return true;
}

static void fill_windows(Layout *layout, Point size, bool may_block, Area *bare, Area *floor) {
    Point order[LAYOUT_CELLS];
    size_t count = 0;
    FOR_EACH_CELL (layout, at)
        if (area_covers(bare, (Rectangle){at.x, at.y, size.x, size.y}))
            order[count++] = at;
    rng_shuffle(&layout->stream, order, count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        Rectangle window = {order[i].x, order[i].y, size.x, size.y};
        if (!area_covers(bare, window))
            continue;
        int set = layout_cell(layout, order[i])->set;
        Feature feature = choose_feature(layout, window, may_block);
        if (!add_feature(layout, &feature, set, bare, floor) || !layout->sets[set]->formal)
            continue;
        feature.area.x = layout->width - feature.area.width - feature.area.x;
        add_feature(layout, &feature, set, bare, floor);
    }
}

static bool add_marker(Layout *layout, const Piece *marker, Point foot, Area *bare, Area *floor) {
    Rectangle area = {foot.x, foot.y + 1 - marker->height, marker->width, marker->height};
    if (area.y < 0 || area.x + area.width > layout->width ||
        !add_feature(layout, &(Feature){area, marker, .cut_corner = -1}, layout_cell(layout, foot)->set, bare,
                     floor))
        return false;
    for (int i = 0; i < area.width * area.height; i++)
        layout_cell(layout, (Point){area.x + i % area.width, area.y + i / area.width})->set = 1;
    return true;
}

/* The first of the next region's markers that fits, as near to the mouth of its exit as can be. */
static void mark_one_hand(Layout *layout, Point mouth, Point hand, Area *bare, Area *floor) {
    enum { FARTHEST = 5 };
    const PieceList *pieces = &layout->sets[1]->pieces;
    for (int distance = 1; distance <= FARTHEST; distance++) {
        for (int i = 0; i < pieces->count; i++) {
            if (!piece_answers_to(pieces->items[i], "marker"))
                continue;
            FOR_EACH_CELL (layout, foot) {
                int dx = foot.x - mouth.x, dy = foot.y - mouth.y;
                if (ABS(dx) + ABS(dy) == distance && dx * hand.x + dy * hand.y > 0 &&
                    add_marker(layout, pieces->items[i], foot, bare, floor))
                    return;
            }
        }
    }
}

static void mark_border(Layout *layout, Area *bare, Area *floor) {
    const SceneRequest *request = layout->request;
    for (int exit = 0; exit < request->exit_count && layout->sets[1] != layout->sets[0]; exit++) {
        if (request->exits[exit].kind != request->blend_side)
            continue;
        TilePoint out = side_step(request->blend_side);
        mark_one_hand(layout, layout->mouths[exit], (Point){out.y, out.x}, bare, floor);
        mark_one_hand(layout, layout->mouths[exit], (Point){-out.y, -out.x}, bare, floor);
    }
}

void layout_decorate(Layout *layout) {
    raise_posts(layout);
    if (template_is_interior(layout->request->template))
        return;
    Area bare = find_bare(layout);
    Area floor = layout_free_floor(layout);
    mark_border(layout, &bare, &floor);
    fill_windows(layout, (Point){5, 4}, true, &bare, &floor);
    fill_windows(layout, (Point){3, 5}, true, &bare, &floor);
    fill_windows(layout, (Point){4, 4}, true, &bare, &floor);
    fill_windows(layout, (Point){5, 3}, true, &bare, &floor);
    fill_windows(layout, (Point){4, 3}, false, &bare, &floor);
    fill_windows(layout, (Point){3, 4}, false, &bare, &floor);
}
