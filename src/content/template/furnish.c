/* From a grid's symbols to terrain, props and marks, inside a closed border. */
#include "content/template/layout.h"

#include <string.h>

enum { FARTHEST_BLEND = 6 }; /* cells from the edge */

static char symbol_at(const SymbolGrid *grid, Point at) {
    return grid->cells[CLAMP(at.y, 0, grid->height - 1)][CLAMP(at.x, 0, grid->width - 1)];
}

/* Gives the second tileset the side towards its edge, with a seam that wanders. */
static void divide(Layout *layout) {
    ExitKind side = layout->request->blend_side;
    bool by_rows = side == EXIT_NORTH || side == EXIT_SOUTH;
    int depth = by_rows ? layout->height : layout->width;
    int reach = MIN(depth / 2, FARTHEST_BLEND);
    int seam = reach;
    for (int along = 0; along < (by_rows ? layout->width : layout->height); along++) {
        if (along % 3 == 0)
            seam = reach + rng_between(&layout->stream, -1, 0);
        for (int i = 0; i < seam; i++) {
            int in = side == EXIT_NORTH || side == EXIT_WEST ? i : depth - 1 - i;
            layout_cell(layout, by_rows ? (Point){along, in} : (Point){in, along})->set = 1;
        }
    }
}

/* A pond or a pavement is drawn from one tileset, wherever the seam runs. */
static void keep_patches_whole(Layout *layout, const SymbolGrid *grid) {
    for (const char *symbol = ",=-~_"; *symbol; symbol++) {
        Area left = {0};
        FOR_EACH_CELL (layout, at)
            if (symbol_at(grid, at) == *symbol ||
                (!strchr(",=", *symbol) && strchr("@!$&|", symbol_at(grid, at))))
                area_add(&left, at);
        FOR_EACH_CELL (layout, first) {
            if (symbol_at(grid, first) != *symbol || layout_cell(layout, first)->set)
                continue;
            Area patch = area_reach(&left, first);
            FOR_EACH_CELL (layout, at) {
                if (area_has(&patch, at)) {
                    layout_cell(layout, at)->set = 0;
                    area_remove(&left, at);
                }
            }
        }
    }
}

/* Marks and props stand on the floor that surrounds them; props never on a path, whose colour is its own. */
static Terrain terrain_under(const SymbolGrid *grid, Point at, bool is_mark) {
    char symbol = symbol_at(grid, at);
    int paving = 0;
    int path = 0;
    for (int side = 0; side < 4; side++) {
        Point next = point_toward(at, side, 1);
        for (int i = 0; i < TEMPLATE_MAX_SIDE && symbol_at(grid, next) == symbol; i++)
            next = point_toward(next, side, 1);
        paving += symbol_at(grid, next) == '-';
        path += symbol_at(grid, next) == '=';
    }
    if (is_mark && path >= 2 && path > paving)
        return TERRAIN_PATH;
    return paving >= 2 ? TERRAIN_PAVING : TERRAIN_GROUND;
}

/* A prop that is drawn into a built wall stands before it, and makes no gap. */
static bool is_against_wall(const SymbolGrid *grid, Point at) {
    static const ExitKind SIDES[] = {EXIT_WEST, EXIT_EAST, EXIT_NORTH};
    for (size_t i = 0; i < G_N_ELEMENTS(SIDES); i++) {
        Point next = at;
        while (next.x >= 0 && next.y >= 0 && next.x < grid->width && grid->props[symbol_at(grid, next) & 127])
            next = point_toward(next, SIDES[i], 1);
        if (next.y >= 0 && symbol_at(grid, next) != '#')
            return false;
    }
    return at.y < 2;
}

static void lay_terrain(Layout *layout, const SymbolGrid *grid, Point at) {
    char symbol = symbol_at(grid, at);
    const char *found = strchr(GRID_SYMBOLS, symbol);
    Cell *cell = layout_cell(layout, at);
    if (strchr("@!$&>/", symbol))
        cell->mark = symbol;
    if (symbol == '@')
        layout->hub = at;
    Terrain terrain = found && found - GRID_SYMBOLS < TERRAIN_COUNT && !cell->mark
                          ? (Terrain)(found - GRID_SYMBOLS)
                          : terrain_under(grid, at, cell->mark != 0);
    if (!found && layout->sets[cell->set]->parts[TERRAIN_WALL][PART_TALL_FACE].count &&
        is_against_wall(grid, at))
        terrain = TERRAIN_WALL;
    /* A cliff with no face is a thicket, which the other region would draw as terraces. */
    if (terrain == TERRAIN_CLIFF && cell->set && !layout->sets[0]->parts[TERRAIN_CLIFF][PART_FACE].count)
        terrain = TERRAIN_WALL;
    if (terrain == TERRAIN_BRIDGE && !layout->sets[cell->set]->roles[ROLE_BRIDGE_ALONG].count)
        terrain = TERRAIN_GROUND;
    layout_set_terrain(layout, at, terrain);
}

static bool fits(Layout *layout, const SymbolGrid *grid, const Piece *piece, Point origin) {
    for (int y = origin.y; y < origin.y + piece->height; y++)
        for (int x = origin.x; x < origin.x + piece->width; x++)
            if (!layout_contains(layout, (Point){x, y}) || layout->cells[y][x].prop ||
                grid->cells[y][x] != symbol_at(grid, origin))
                return false;
    return true;
}

/* The largest prop of that name or flag that fits the letter's cells, by chance among equals. */
static const Piece *find_prop(Layout *layout, const SymbolGrid *grid, const Tileset *tileset, Point origin) {
    const char *name = grid->props[symbol_at(grid, origin) & 127];
    const Piece *best = NULL;
    int highest = 0;
    for (int i = 0; i < tileset->pieces.count; i++) {
        const Piece *piece = tileset->pieces.items[i];
        if (!piece_answers_to(piece, name) || !fits(layout, grid, piece, origin))
            continue;
        int score = 100 * piece->width * piece->height + rng_between(&layout->stream, 0, 99);
        if (score > highest) {
            highest = score;
            best = piece;
        }
    }
    return best;
}

static void place_prop(Layout *layout, const SymbolGrid *grid, Point at) {
    char symbol = symbol_at(grid, at);
    int set = layout_cell(layout, at)->set;
    const Piece *piece = NULL;
    if (grid->props[symbol & 127]) {
        piece = find_prop(layout, grid, layout->sets[set], at);
        if (!piece && set == 1 && (piece = find_prop(layout, grid, layout->sets[0], at)))
            set = 0;
    } else if (symbol == 'o' || symbol == '*') {
        const PieceList *list = &layout->sets[set]->roles[symbol == 'o' ? ROLE_SMALL : ROLE_LITTER];
        piece = pieces_pick(list, &layout->stream);
    }
    if (piece)
        layout_put_prop(layout, piece, at, set);
}

void layout_furnish(Layout *layout, const SymbolGrid *grid) {
    layout->hub = (Point){layout->width / 2, layout->height / 2};
    if (layout->sets[1] != layout->sets[0]) {
        divide(layout);
        keep_patches_whole(layout, grid);
    }
    FOR_EACH_CELL (layout, at)
        lay_terrain(layout, grid, at);
    FOR_EACH_CELL (layout, at)
        if (!layout_cell(layout, at)->prop)
            place_prop(layout, grid, at);
    FOR_EACH_CELL (layout, at) {
        Cell *cell = layout_cell(layout, at);
        if (layout_is_border(layout, at) && !cell_is_solid(cell)) {
            layout_remove_prop(layout, at);
            cell->terrain = TERRAIN_WALL;
        }
    }
}
