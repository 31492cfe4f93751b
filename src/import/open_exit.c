/* Cuts a passage through the walls to a side that has no exit. */
#include "import/patch.h"

#include <string.h>

enum {
    WORST_CUT = 7,   /* the most that a patch may cost for each tile of its rim */
    DEEPEST_CUT = 8, /* tiles */
};

/* What the cut opens is its core, which is of the scene's own floor. The rest of the patch must be as solid
 * as it was. */
static bool opens_only_core(const Search *search, const Source *source, Rectangle area) {
    const Patcher *patcher = search->patcher;
    Mask core = mask_of(search->core), rim = mask_minus(mask_of(area), core);
    for (TilePoint at = MASK_START; mask_next(&core, &at);)
        if (!g_hash_table_contains(patcher->floor_tiles, GINT_TO_POINTER(patch_number(source, at.x, at.y))))
            return false;
    Mask was = mask_and(rim, patcher->drawing->floor), will_be = mask_and(rim, patch_floor(source, area));
    return memcmp(&was, &will_be, sizeof was) == 0;
}

/* A passage from the edge, as deep as it takes to meet the part's floor all across; empty if it does not. */
static Rectangle passage_at(const Drawing *drawing, Mask floor, ExitKind side, int along, int breadth) {
    bool across = side == EXIT_NORTH || side == EXIT_SOUTH;
    for (int depth = 1; depth <= DEEPEST_CUT; depth++) {
        int start = side == EXIT_SOUTH  ? drawing->height - depth
                    : side == EXIT_EAST ? drawing->width - depth
                                        : 0;
        Rectangle passage =
            across ? (Rectangle){along, start, breadth, depth} : (Rectangle){start, along, depth, breadth};
        int mouth = side == EXIT_SOUTH ? start - 1 : side == EXIT_EAST ? start - 2 : depth;
        if (mask_count_in(&floor, across ? (Rectangle){along, mouth, breadth, 1}
                                         : (Rectangle){mouth, along, 2, breadth}) ==
            (across ? breadth : 2 * breadth))
            return passage;
    }
    return (Rectangle){0};
}

static DrawnExit exit_through(const Drawing *drawing, Rectangle passage, ExitKind side) {
    bool across = side == EXIT_NORTH || side == EXIT_SOUTH;
    Rectangle trigger = {side == EXIT_EAST ? drawing->width - 1 : passage.x,
                         side == EXIT_SOUTH ? drawing->height - 1 : passage.y, across ? passage.width : 1,
                         across ? 1 : passage.height};
    TilePoint arrival = {across              ? trigger.x
                         : side == EXIT_EAST ? trigger.x - 2
                                             : 1,
                         across ? trigger.y - side_step(side).y : trigger.y + 1};
    return (DrawnExit){side, trigger, arrival, .shut = true, .tag = ""};
}

void patch_cut_exit(Patcher *patcher, const DrawnPart *part, ExitKind side) {
    enum { BREADTH = 2, CORNER = 2 };
    Drawing *drawing = patcher->drawing;
    bool across = side == EXIT_NORTH || side == EXIT_SOUTH;
    Mask floor = mask_minus(mask_covered(part->ground), drawing->shutters);
    Mask others = mask_grow(mask_minus(drawing->floor, floor));
    DrawnExit exit = {.shut = true};
    Mask forbidden = mask_or(mask_or(patch_forbidden(patcher, &exit), others), drawing->fixed);
    for (int i = 0; i < drawing->resident_count; i++)
        mask_add(&forbidden, body_tiles(drawing->residents[i].at));
    Patch best = {.cost = G_MAXINT};
    Rectangle chosen = {0};
    /* From the middle outwards, so that the nearest of equals is kept. */
    int middle = (across ? drawing->width : drawing->height) / 2 - 1;
    for (int step = 0; step <= 2 * (middle - CORNER); step++) {
        int along = middle + (step % 2 ? (step + 1) / 2 : -step / 2);
        Search search = {patcher,       passage_at(drawing, floor, side, along, BREADTH),
                         true,          .allows = opens_only_core,
                         .exit = &exit, .best = best};
        if (search.core.width == 0 ||
            mask_count_in(&floor, search.core) == search.core.width * search.core.height)
            continue;
        int margins[4] = {1, 1, 1, 1};
        patch_list_areas(&search, margins, forbidden);
        search.best.cost = MIN(best.cost, WORST_CUT * (patch_rim_length(drawing, search.core) + 4) + 1);
        int limit = search.best.cost;
        patch_try_block(&search, patcher->floor);
        patch_try_similar(&search);
        if (search.best.cost < limit && patch_joins_within(patcher, &search.best, WORST_CUT))
            best = search.best, chosen = search.core;
    }
    if (chosen.width == 0 || drawing->exit_count == DRAWING_MOST_ITEMS)
        return;
    patch_paint(patcher, &best);
    exit = exit_through(drawing, chosen, side);
    exit.area = best.area;
    /* Ground that was merely walled off must not be let in. */
    Mask beside = mask_and(mask_of(rectangle_grown(chosen, 1, 1)),
                           mask_of((Rectangle){0, 0, drawing->width, drawing->height}));
    drawing->walls =
        mask_minus(mask_or(drawing->walls, mask_minus(beside, mask_or(drawing->floor, drawing->shutters))),
                   mask_of(chosen));
    drawing->shutters = mask_or(drawing->shutters, mask_minus(mask_of(chosen), drawing->floor));
    mask_add(&patcher->claimed, rectangle_grown(exit.area, 1, 1));
    *pool_append(patcher->memory, drawing->exits, drawing->exit_count) = exit;
}
