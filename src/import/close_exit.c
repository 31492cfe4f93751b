/* Draws an exit closed. It tries three things in turn: a patch that joins well, the nearest common wall
 * laid over it with an outline, and plain black. */
#include "import/patch.h"

/* The most that a patch may cost for each tile of its rim. A door left open misleads more than a seam does.
 */
enum { WORST_SHUT = 14, WORST_DOOR = 60 };
enum { DARK_PIXELS = 48 }; /* of a tile that already looks black */

/* Whether the player would see a gap as wide as they are in what is meant to shut an exit. */
static bool has_gap(const Source *source, Rectangle area, const DrawnExit *exit) {
    bool across = exit->kind != EXIT_EAST && exit->kind != EXIT_WEST;
    Rectangle trigger = exit->trigger;
    for (int along = 0, run = 0; along < (across ? trigger.width : trigger.height); along++) {
        bool open = true;
        for (int i = 0; i < (across ? area.height : area.width); i++)
            open &= tile_stats_looks_like_floor(source->drawing->stats,
                                                across ? patch_number(source, trigger.x + along, area.y + i)
                                                       : patch_number(source, area.x + i, trigger.y + along));
        run = open ? run + 1 : 0;
        if (run == 2)
            return true;
    }
    return false;
}

static Mask shutters_for(const Search *search, const Source *source, Rectangle area) {
    const Drawing *drawing = search->patcher->drawing;
    Mask solid = mask_and(mask_minus(mask_of(area), patch_floor(source, area)), drawing->floor);
    return search->exit->kind == EXIT_DOWN && search->core_is_floor
               ? solid
               : mask_or(solid, mask_minus(mask_of(search->exit->trigger), drawing->walls));
}

/* The exit must look shut; and with it and every earlier exit shut, the part's ground must still hang
 * together. */
static bool shuts_well(const Search *search, const Source *source, Rectangle area) {
    enum { SCRAP = 3 };
    const Drawing *drawing = search->patcher->drawing;
    if (!search->core_is_floor && has_gap(source, area, search->exit))
        return false;
    Mask shutters = shutters_for(search, source, area);
    Mask stands = mask_stands(mask_or(shutters, drawing->shutters), drawing->width, drawing->height);
    for (const DrawnPart *part = drawing->parts; part < drawing->parts + drawing->part_count; part++) {
        Mask ground = mask_and(part->ground, stands), largest = {0};
        TilePoint at = MASK_START;
        for (Mask left = ground; mask_next(&left, &at);) {
            Mask piece = mask_flood(left, mask_at(at));
            largest = mask_count(piece) > mask_count(largest) ? piece : largest;
            left = mask_minus(left, piece);
        }
        if (mask_count(ground) - mask_count(largest) > SCRAP ||
            2 * mask_count(largest) < mask_count(part->ground) - 2 * MASK_SIDE)
            return false;
    }
    return true;
}

/* A dark line where new wall meets what was there makes the join look meant. */
static void outline(Drawing *drawing, Rectangle area) {
    static const uint64_t LINES[] = {0xFFU, 0x8080808080808080U, 0xFF00000000000000U, 0x0101010101010101U};
    Mask inside = mask_of(area);
    for (TilePoint at = MASK_START; mask_next(&inside, &at);)
        for (ExitKind side = EXIT_NORTH; side <= EXIT_WEST; side++) {
            Rectangle next = {at.x + side_step(side).x, at.y + side_step(side).y, 1, 1};
            if (drawing_holds(drawing, next) && !mask_has(&inside, next.x, next.y)) {
                drawing->other[at.y * drawing->width + at.x].low |= LINES[side];
                drawing->other[at.y * drawing->width + at.x].high |= LINES[side];
            }
        }
}

/* The wall on either hand of an exit, or else the scene's commonest. */
static Source wall_beside(const Patcher *patcher, const DrawnExit *exit) {
    enum { ALONG = 5, DEEP = 1 };
    bool across = exit->kind != EXIT_EAST && exit->kind != EXIT_WEST;
    Source wall = patch_commonest_block(
        patcher, false, rectangle_grown(exit->trigger, across ? ALONG : DEEP, across ? DEEP : ALONG));
    return wall.block.width > 0 ? wall : patcher->wall;
}

/* Wall two tiles thick, where there is room for that. */
static bool brick_up(const Patcher *patcher, Search *search) {
    const DrawnExit *exit = search->exit;
    ExitKind inward = exit->kind <= EXIT_WEST ? side_opposite(exit->kind) : EXIT_NORTH;
    int thickness = inward == EXIT_EAST || inward == EXIT_WEST ? exit->trigger.width : exit->trigger.height;
    int margins[4] = {0};
    margins[inward] = thickness < 2;
    search->area_count = 0;
    search->core_is_floor = false;
    patch_list_areas(search, margins, patch_forbidden(patcher, exit));
    search->best.cost = G_MAXINT;
    for (int count = search->area_count; count > 0 && search->best.cost == G_MAXINT; count--) {
        Search one = *search;
        one.areas[0] = search->areas[count - 1];
        one.area_count = 1;
        patch_try_block(&one, wall_beside(patcher, exit));
        search->best = one.best;
    }
    return search->best.cost < G_MAXINT;
}

/* With no wall to copy, the floor stops short at a black border, as that of many rooms does. */
static bool black_out(Patcher *patcher, DrawnExit *exit) {
    Drawing *drawing = patcher->drawing;
    Mask trigger = mask_minus(mask_of(exit->trigger), drawing->walls);
    bool lit = false;
    for (TilePoint at = MASK_START; mask_next(&trigger, &at);) {
        const Tile *tile = &drawing->other[at.y * drawing->width + at.x];
        lit |= __builtin_popcountll(tile->low & tile->high) < DARK_PIXELS;
    }
    for (TilePoint at = MASK_START; lit && mask_next(&trigger, &at);)
        drawing->other[at.y * drawing->width + at.x].low = drawing->other[at.y * drawing->width + at.x].high =
            UINT64_MAX;
    drawing->shutters = mask_or(drawing->shutters, trigger);
    return lit;
}

bool patch_close_exit(Patcher *patcher, DrawnExit *exit) {
    Drawing *drawing = patcher->drawing;
    Search search = {patcher, exit->trigger, .allows = shuts_well, .exit = exit, .best.cost = G_MAXINT};
    int margins[4] = {WIDEST_MARGIN, WIDEST_MARGIN, WIDEST_MARGIN, WIDEST_MARGIN};
    margins[exit->kind <= EXIT_WEST ? exit->kind : EXIT_NORTH] = DEEPEST_DOOR;
    patch_list_areas(&search, margins, patch_forbidden(patcher, exit));
    search.core_is_floor = exit->kind == EXIT_DOWN;
    patch_try_similar(&search);
    patch_try_block(&search, search.core_is_floor ? patcher->floor : wall_beside(patcher, exit));
    bool bricked =
        !patch_joins_within(patcher, &search.best, exit->kind > EXIT_WEST ? WORST_DOOR : WORST_SHUT);
    if (bricked && !brick_up(patcher, &search))
        return black_out(patcher, exit);
    patch_paint(patcher, &search.best);
    if (bricked && !patch_joins_within(patcher, &search.best, WORST_SHUT))
        outline(drawing, search.best.area);
    exit->area = search.best.area;
    drawing->shutters = mask_or(drawing->shutters, shutters_for(&search, &search.best.source, exit->area));
    mask_add(&patcher->claimed, exit->area);
    return true;
}
