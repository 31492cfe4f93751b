/* A scene whose whole floor is a board. Its exits are cut first, and the board is made to fit between them.
 * Walls and water are then the region's own, and a mechanic's terrain is laid over its ground. */
#include "content/template/layout.h"

enum { LEAST_FREE_CELLS = 20 };

static Point point_of(int cell) {
    return (Point){cell % BOARD_STRIDE, cell / BOARD_STRIDE};
}

static int nearest_exit(const Layout *layout, Point at) {
    int best = 0, least = G_MAXINT;
    for (int i = 0; i < layout->scene.exit_count; i++) {
        TileRect trigger = layout->scene.exits[i].trigger;
        int distance = MIN(ABS(trigger.x / 2 - at.x) + ABS(trigger.y / 2 - at.y),
                           ABS((trigger.x + trigger.width - 1) / 2 - at.x) +
                               ABS((trigger.y + trigger.height - 1) / 2 - at.y));
        bool is_gate = layout->request->exits[i].gate && layout->scene.exits[i].gate.x / 2 == at.x &&
                       layout->scene.exits[i].gate.y / 2 == at.y;
        if (is_gate || distance < least)
            best = i, least = is_gate ? -1 : distance;
    }
    return best;
}

bool layout_frame_board(Layout *layout, Board *board) {
    board_clear(board, board_cell(layout->mouths[0].x, layout->mouths[0].y));
    board->mouth_count = layout->scene.exit_count;
    for (int i = 0; i < board->mouth_count; i++) {
        board->mouths[i] = (uint8_t)board_cell(layout->mouths[i].x, layout->mouths[i].y);
        layout->scene.exits[i].inside = point_body(layout->mouths[i]);
    }
    int free_cells = 0;
    FOR_EACH_BOARD_CELL(at) {
        const Cell *cell = layout_cell(layout, point_of(at));
        board->terrain[at] = cell->hold == HOLD_POCKET ? THING_EXIT
                             : cell_is_solid(cell)     ? THING_WALL
                                                       : THING_FLOOR;
        board->heading[at] = (uint8_t)(cell->hold == HOLD_POCKET ? nearest_exit(layout, point_of(at)) : 0);
        board->is_fixed[at] = cell->hold != HOLD_NONE || cell_is_solid(cell);
        free_cells += !board->is_fixed[at];
    }
    return board_joins_mouths(board) && (layout->bare || free_cells >= LEAST_FREE_CELLS);
}

/* Each picture brings a palette. A scene has one lightest colour, which is the ground's. */
static const Piece *cut_overlay(Layout *layout, const ArtEntry *art, int frame) {
    BoardLook *look = &layout->look;
    int palette = 0;
    while (palette < look->palettes.palette_count && look->arts[palette] != art)
        palette++;
    palette = MIN(palette, GBS_MAX_PALETTES - 1);
    look->palettes.palette_count = MAX(look->palettes.palette_count, palette + 1);
    look->arts[palette] = art;
    Palette *colours = &look->palettes.palettes[palette];
    *colours = art_value(art, "colours") ? sprite_palette(art) : layout->sets[0]->palettes[0];
    colours->colours[SHADE_WHITE] = layout->sets[0]->palettes[0].colours[SHADE_WHITE];
    Tile *tiles = look->tiles[palette][frame];
    for (int i = 0; i < 4; i++) {
        tiles[i] = tile_from(&art->picture, CELL_PIXELS * frame + 8 * (i % 2), 8 * (i / 2));
        tiles[i].palette = (uint8_t)palette;
    }
    look->pieces[palette][frame] = (Piece){.art = art, .width = 1, .height = 1, .tiles = tiles};
    return &look->pieces[palette][frame];
}

/* Walls that stand free are rocks, or whatever else the region has lying about. */
static void lay_wall(Layout *layout, Point at, const Area *joined, const Piece *rock) {
    if (rock && !area_has(joined, at))
        layout_put_prop(layout, rock, at, 0);
    else
        layout_set_terrain(layout, at, TERRAIN_WALL);
}

void layout_lay_board(Layout *layout, const Board *board) {
    const Library *library = layout->request->library;
    const PieceList *props = &layout->sets[0]->roles[ROLE_SMALL];
    const Piece *rock = props->count ? props->items[0] : NULL;
    layout->look.palettes.palettes[0] = layout->sets[0]->palettes[0];
    Area walls = {0};
    FOR_EACH_BOARD_CELL(at)
    if (board->terrain[at] == THING_WALL || board->terrain[at] == THING_EXIT)
        area_add(&walls, point_of(at));
    Area joined = area_reach(&walls, (Point){0, 0});
    bool has_water = tileset_terrain(layout->sets[0], TERRAIN_WATER) == TERRAIN_WATER;
    FOR_EACH_BOARD_CELL(at) {
        Point point = point_of(at);
        int terrain = board->terrain[at];
        const Thing *thing = &board->rules->things[terrain];
        if (board->is_fixed[at])
            continue;
        if (terrain == THING_WALL)
            lay_wall(layout, point, &joined, rock);
        else if (thing->nature[0] == NATURE_GAP && has_water)
            layout_set_terrain(layout, point, TERRAIN_WATER);
        const char *look = terrain == THING_WATER && !has_water ? "floor_water" : thing->look;
        if (look)
            layout_cell(layout, point)->overlay =
                cut_overlay(layout, library_sprite(library, look), thing->turns ? board->heading[at] : 0);
        layout_cell(layout, point)->is_barred = thing->nature[0] != NATURE_FLOOR;
    }
}
