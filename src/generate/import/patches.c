/* Draws each exit shut, and cuts new ones where a side has none. Either is one rectangle, copied from
 * wherever in the drawing or its kin it joins best. An exit for which no such patch joins well is bricked up
 * with the scene's commonest wall; a new one that does not join well is not made. */
#include "generate/import/importer.h"

#include "generate/drawn/site.h"
#include "generate/import/seams.h"

#include <string.h>

enum {
    SEAM_WEIGHT = 4,    /* against 1 for each tile of a patch */
    COST_HOLLOW = 24,   /* of a wall that would look like floor */
    COST_STRANGER = 12, /* of a patch from another scene */
    WORST_SHUT = 14,    /* for each tile along a patch's rim */
    WORST_DOOR = 60,
    WORST_CUT = 7,
    WIDEST_MARGIN = 2,
    DEEPEST_DOOR = 5,
    DEEPEST_CUT = 8,
    MOST_KIN = 12,
};

/* A drawing, or a block of one that is repeated without end. */
typedef struct {
    const Drawing *drawing;
    rectangle block; /* empty for the whole drawing */
    TilePoint shift; /* from a tile of the patch to its source */
} Source;

typedef struct {
    Source source;
    rectangle area;
    int cost;
} Patch;

typedef struct {
    pool *memory;
    Seams *seams;
    Drawing *drawing;
    const Drawing *kin[MOST_KIN];
    Mask doorways[MOST_KIN]; /* what must not be copied */
    int kin_count;
    Mask claimed;            /* by exits' areas and triggers */
    Source wall, floor;      /* either may have no block */
    GHashTable *floor_tiles; /* by number */
} Patcher;

static TilePoint source_tile(const Source *source, int x, int y) {
    rectangle block = source->block;
    x += source->shift.x, y += source->shift.y;
    return block.width ? (TilePoint){block.x + x % block.width, block.y + y % block.height}
                       : (TilePoint){x, y};
}

static int source_number(const Source *source, int x, int y) {
    TilePoint at = source_tile(source, x, y);
    return source->drawing->numbers[at.y * source->drawing->width + at.x];
}

static bool source_is_floor(const Source *source, int x, int y) {
    TilePoint at = source_tile(source, x, y);
    return mask_has(&source->drawing->floor, at.x, at.y);
}

static int rim_length(const Drawing *drawing, rectangle area) {
    return area.width * ((area.y > 0) + (area.y + area.height < drawing->height)) +
           area.height * ((area.x > 0) + (area.x + area.width < drawing->width));
}

/* Stops counting at `limit`. */
static int rim_cost(const Patcher *patcher, const Source *source, rectangle area, int limit) {
    const Drawing *drawing = patcher->drawing;
    int cost = 0;
    for (ExitKind side = EXIT_NORTH; side <= EXIT_WEST; side++) {
        TilePoint step = SIDE_STEPS[side];
        int x = side == EXIT_EAST ? area.x + area.width - 1 : area.x,
            y = side == EXIT_SOUTH ? area.y + area.height - 1 : area.y;
        int length = !drawing_holds(drawing, (rectangle){x + step.x, y + step.y, 1, 1}) ? 0
                     : step.x                                                           ? area.height
                                                                                        : area.width;
        for (int i = 0; i < length && cost < limit; i++, x += !step.x, y += !step.y)
            cost += SEAM_WEIGHT * seam_cost(patcher->seams,
                                            drawing->numbers[(y + step.y) * drawing->width + x + step.x],
                                            (ExitKind)((side + 2) % 4), source_number(source, x, y));
    }
    return cost;
}

static Mask source_floor(const Source *source, rectangle area) {
    Mask floor = {0};
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            floor.rows[y] |= (uint32_t)source_is_floor(source, x, y) << x;
    return floor;
}

static int hollow_cost(const Patcher *patcher, const Source *source, rectangle area) {
    const Drawing *drawing = patcher->drawing;
    int cost = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            int number = source_number(source, x, y);
            bool walked = source_is_floor(source, x, y), was_walked = mask_has(&drawing->floor, x, y);
            bool changed = number != drawing->numbers[y * drawing->width + x];
            if (walked ? !was_walked && changed
                       : was_walked && (!changed || lore_looks_like_floor(drawing->lore, number)))
                cost += COST_HOLLOW;
        }
    return cost;
}

/* ---- Searching ---- */

typedef struct Search {
    const Patcher *patcher;
    rectangle core;     /* the patch must cover it */
    bool core_is_floor; /* in the source */
    rectangle areas[(WIDEST_MARGIN + 1) * (WIDEST_MARGIN + 1) * (WIDEST_MARGIN + 1) * (DEEPEST_DOOR + 1)];
    int area_count;
    bool (*allows)(const struct Search *search, const Source *source, rectangle area);
    const DrawnExit *exit;
    Patch best;
} Search;

/* `margins` are the widest, by side. */
static void list_areas(Search *search, const int margins[4], Mask forbidden) {
    rectangle core = search->core;
    for (int north = 0; north <= margins[EXIT_NORTH]; north++)
        for (int east = 0; east <= margins[EXIT_EAST]; east++)
            for (int south = 0; south <= margins[EXIT_SOUTH]; south++)
                for (int west = 0; west <= margins[EXIT_WEST]; west++) {
                    rectangle area = {core.x - west, core.y - north, core.width + west + east,
                                      core.height + north + south};
                    if (drawing_holds(search->patcher->drawing, area) && mask_count_in(&forbidden, area) == 0)
                        search->areas[search->area_count++] = area;
                }
}

static bool suits_core(const Search *search, const Source *source) {
    rectangle core = search->core;
    for (int y = core.y; y < core.y + core.height; y++)
        for (int x = core.x; x < core.x + core.width; x++)
            if (source_is_floor(source, x, y) != search->core_is_floor)
                return false;
    return true;
}

static void try_source(Search *search, const Source *source, const Mask *doorways) {
    if (!suits_core(search, source))
        return;
    for (const rectangle *area = search->areas; area < search->areas + search->area_count; area++) {
        rectangle from = {area->x + source->shift.x, area->y + source->shift.y, area->width, area->height};
        if (doorways && !drawing_holds(source->drawing, from))
            continue;
        int cost = area->width * area->height + COST_STRANGER * (source->drawing != search->patcher->drawing);
        cost += rim_cost(search->patcher, source, *area, search->best.cost - cost);
        if (cost >= search->best.cost || (doorways && mask_count_in(doorways, from) > 0))
            continue;
        cost += search->exit->shut || search->core_is_floor ? 0 : hollow_cost(search->patcher, source, *area);
        if (cost < search->best.cost && search->allows(search, source, *area))
            search->best = (Patch){*source, *area, cost};
    }
}

static void try_block(Search *search, Source source) {
    for (int i = 0; i < source.block.width * source.block.height; i++) {
        source.shift = (TilePoint){i % source.block.width, i / source.block.width};
        try_source(search, &source, NULL);
    }
}

static void try_kin(Search *search) {
    const Patcher *patcher = search->patcher;
    rectangle core = search->core;
    for (int i = 0; i < patcher->kin_count && search->area_count > 0; i++)
        for (int y = 0; y + core.height <= patcher->kin[i]->height; y++)
            for (int x = 0; x + core.width <= patcher->kin[i]->width; x++)
                try_source(search, &(Source){patcher->kin[i], .shift = {x - core.x, y - core.y}},
                           &patcher->doorways[i]);
}

static void paint(const Patcher *patcher, const Patch *patch) {
    Drawing *drawing = patcher->drawing;
    Mask area = mask_of(patch->area);
    for (TilePoint at = MASK_START; mask_next(&area, &at);) {
        Tile *tile = &drawing->other[at.y * drawing->width + at.x];
        *tile = drawing->lore->tiles[source_number(&patch->source, at.x, at.y)].tile;
        tile->palette = (uint8_t)MIN(tile->palette, drawing->colours.palette_count - 1);
    }
}

/* ---- Shutting ---- */

static Mask shutters_for(const Search *search, const Source *source, rectangle area) {
    const Drawing *drawing = search->patcher->drawing;
    Mask solid = mask_and(mask_minus(mask_of(area), source_floor(source, area)), drawing->floor);
    return search->exit->kind == EXIT_DOWN && search->core_is_floor
               ? solid
               : mask_or(solid, mask_minus(mask_of(search->exit->trigger), drawing->walls));
}

/* With this and every earlier exit shut, the part's ground must still hang together. */
static bool keeps_ground_whole(const Search *search, const Source *source, rectangle area) {
    enum { SCRAP = 3 };
    const Drawing *drawing = search->patcher->drawing;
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
static void outline(Drawing *drawing, rectangle area) {
    static const uint64_t LINES[] = {0xFFU, 0x8080808080808080U, 0xFF00000000000000U, 0x0101010101010101U};
    Mask inside = mask_of(area);
    for (TilePoint at = MASK_START; mask_next(&inside, &at);)
        for (ExitKind side = EXIT_NORTH; side <= EXIT_WEST; side++) {
            rectangle next = {at.x + SIDE_STEPS[side].x, at.y + SIDE_STEPS[side].y, 1, 1};
            if (drawing_holds(drawing, next) && !mask_has(&inside, next.x, next.y)) {
                drawing->other[at.y * drawing->width + at.x].low |= LINES[side];
                drawing->other[at.y * drawing->width + at.x].high |= LINES[side];
            }
        }
}

static Mask forbidden_for(const Patcher *patcher, const DrawnExit *exit) {
    const Drawing *drawing = patcher->drawing;
    Mask forbidden = mask_minus(patcher->claimed, mask_of(exit->trigger));
    for (const DrawnExit *other = drawing->exits; other < drawing->exits + drawing->exit_count; other++)
        if (other != exit)
            mask_add(&forbidden, (rectangle){other->arrival.x, other->arrival.y, 2, 1});
    for (int i = 0; i < drawing->point_count; i++)
        mask_add(&forbidden, body_tiles(drawing->points[i].at));
    return mask_minus(forbidden, mask_of(exit->trigger));
}

/* Wall two tiles thick, where there is room for that. */
static bool brick_up(const Patcher *patcher, Search *search) {
    const DrawnExit *exit = search->exit;
    int inward = exit->kind <= EXIT_WEST ? (int)(exit->kind + 2) % 4 : EXIT_NORTH;
    int thickness = inward == EXIT_EAST || inward == EXIT_WEST ? exit->trigger.width : exit->trigger.height;
    int margins[4] = {0};
    margins[inward] = thickness < 2;
    search->area_count = 0;
    search->core_is_floor = false;
    list_areas(search, margins, forbidden_for(patcher, exit));
    search->best.cost = G_MAXINT;
    for (int count = search->area_count; count > 0 && search->best.cost == G_MAXINT; count--) {
        Search one = *search;
        one.areas[0] = search->areas[count - 1];
        one.area_count = 1;
        try_block(&one, patcher->wall);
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
        lit |= __builtin_popcountll(tile->low & tile->high) < 48;
    }
    for (TilePoint at = MASK_START; lit && mask_next(&trigger, &at);)
        drawing->other[at.y * drawing->width + at.x].low = drawing->other[at.y * drawing->width + at.x].high =
            UINT64_MAX;
    drawing->shutters = mask_or(drawing->shutters, trigger);
    return lit;
}

static bool joins_within(const Patcher *patcher, const Patch *patch, int worst) {
    return patch->cost < G_MAXINT && patch->cost <= worst * rim_length(patcher->drawing, patch->area);
}

static bool shut_exit(Patcher *patcher, DrawnExit *exit) {
    Drawing *drawing = patcher->drawing;
    Search search = {patcher, exit->trigger, .allows = keeps_ground_whole, .exit = exit,
                     .best.cost = G_MAXINT};
    int margins[4] = {WIDEST_MARGIN, WIDEST_MARGIN, WIDEST_MARGIN, WIDEST_MARGIN};
    margins[exit->kind <= EXIT_WEST ? exit->kind : EXIT_NORTH] = DEEPEST_DOOR;
    list_areas(&search, margins, forbidden_for(patcher, exit));
    search.core_is_floor = exit->kind == EXIT_DOWN;
    try_kin(&search);
    try_block(&search, search.core_is_floor ? patcher->floor : patcher->wall);
    bool bricked = !joins_within(patcher, &search.best, exit->kind > EXIT_WEST ? WORST_DOOR : WORST_SHUT);
    if (bricked && !brick_up(patcher, &search))
        return black_out(patcher, exit);
    paint(patcher, &search.best);
    if (bricked && !joins_within(patcher, &search.best, WORST_SHUT))
        outline(drawing, search.best.area);
    exit->area = search.best.area;
    drawing->shutters = mask_or(drawing->shutters, shutters_for(&search, &search.best.source, exit->area));
    mask_add(&patcher->claimed, exit->area);
    return true;
}

/* ---- Cutting ---- */

/* What the cut opens is its core, which is of the scene's own floor. The rest of the patch must be as solid
 * as it was. */
static bool opens_only_core(const Search *search, const Source *source, rectangle area) {
    const Patcher *patcher = search->patcher;
    Mask core = mask_of(search->core), rim = mask_minus(mask_of(area), core);
    for (TilePoint at = MASK_START; mask_next(&core, &at);)
        if (!g_hash_table_contains(patcher->floor_tiles, GINT_TO_POINTER(source_number(source, at.x, at.y))))
            return false;
    Mask was = mask_and(rim, patcher->drawing->floor), will_be = mask_and(rim, source_floor(source, area));
    return memcmp(&was, &will_be, sizeof was) == 0;
}

/* A passage from the edge, as deep as it takes to meet the part's floor all across; empty if it does not. */
static rectangle passage_at(const Drawing *drawing, Mask floor, ExitKind side, int along, int breadth) {
    bool across = side == EXIT_NORTH || side == EXIT_SOUTH;
    for (int depth = 1; depth <= DEEPEST_CUT; depth++) {
        int start = side == EXIT_SOUTH  ? drawing->height - depth
                    : side == EXIT_EAST ? drawing->width - depth
                                        : 0;
        rectangle passage =
            across ? (rectangle){along, start, breadth, depth} : (rectangle){start, along, depth, breadth};
        int mouth = side == EXIT_SOUTH ? start - 1 : side == EXIT_EAST ? start - 2 : depth;
        if (mask_count_in(&floor, across ? (rectangle){along, mouth, breadth, 1}
                                         : (rectangle){mouth, along, 2, breadth}) ==
            (across ? breadth : 2 * breadth))
            return passage;
    }
    return (rectangle){0};
}

static DrawnExit exit_through(const Drawing *drawing, rectangle passage, ExitKind side) {
    bool across = side == EXIT_NORTH || side == EXIT_SOUTH;
    rectangle trigger = {side == EXIT_EAST ? drawing->width - 1 : passage.x,
                         side == EXIT_SOUTH ? drawing->height - 1 : passage.y, across ? passage.width : 1,
                         across ? 1 : passage.height};
    TilePoint arrival = {across              ? trigger.x
                         : side == EXIT_EAST ? trigger.x - 2
                                             : 1,
                         across ? trigger.y - SIDE_STEPS[side].y : trigger.y + 1};
    return (DrawnExit){side, trigger, arrival, .shut = true, .tag = ""};
}

static void cut_exit(Patcher *patcher, const DrawnPart *part, ExitKind side) {
    enum { BREADTH = 2, CORNER = 2 };
    Drawing *drawing = patcher->drawing;
    bool across = side == EXIT_NORTH || side == EXIT_SOUTH;
    Mask floor = mask_minus(mask_covered(part->ground), drawing->shutters);
    Mask others = mask_grow(mask_minus(drawing->floor, floor));
    DrawnExit exit = {.shut = true};
    Mask forbidden = mask_or(mask_or(forbidden_for(patcher, &exit), others), drawing->fixed);
    for (int i = 0; i < drawing->resident_count; i++)
        mask_add(&forbidden, body_tiles(drawing->residents[i].at));
    Patch best = {.cost = G_MAXINT};
    rectangle chosen = {0};
    for (int along = CORNER; along + BREADTH + CORNER <= (across ? drawing->width : drawing->height);
         along++) {
        Search search = {patcher,       passage_at(drawing, floor, side, along, BREADTH),
                         true,          .allows = opens_only_core,
                         .exit = &exit, .best = best};
        if (search.core.width == 0 ||
            mask_count_in(&floor, search.core) == search.core.width * search.core.height)
            continue;
        int margins[4] = {1, 1, 1, 1};
        list_areas(&search, margins, forbidden);
        search.best.cost = MIN(best.cost, WORST_CUT * (rim_length(drawing, search.core) + 4) + 1);
        int limit = search.best.cost;
        try_block(&search, patcher->floor);
        try_kin(&search);
        if (search.best.cost < limit && joins_within(patcher, &search.best, WORST_CUT))
            best = search.best, chosen = search.core;
    }
    if (chosen.width == 0 || drawing->exit_count == DRAWING_MOST_ITEMS)
        return;
    paint(patcher, &best);
    exit = exit_through(drawing, chosen, side);
    exit.area = best.area;
    /* Ground that was merely walled off must not be let in. */
    Mask beside = mask_and(mask_of(rectangle_grown(chosen, 1, 1)),
                           mask_of((rectangle){0, 0, drawing->width, drawing->height}));
    drawing->walls =
        mask_minus(mask_or(drawing->walls, mask_minus(beside, mask_or(drawing->floor, drawing->shutters))),
                   mask_of(chosen));
    drawing->shutters = mask_or(drawing->shutters, mask_minus(mask_of(chosen), drawing->floor));
    mask_add(&patcher->claimed, rectangle_grown(exit.area, 1, 1));
    *pool_append(patcher->memory, drawing->exits, drawing->exit_count) = exit;
}

static bool has_side(const Drawing *drawing, const DrawnPart *part, ExitKind side) {
    for (int i = 0; i < drawing->exit_count; i++)
        if (drawing->exits[i].kind == side && !drawing->exits[i].tag[0] &&
            drawing_part_has(part, &drawing->exits[i]))
            return true;
    return false;
}

/* ---- The whole ---- */

/* The block of 2 by 2 tiles, all wall or all floor, that is commonest and repeats best. Walls count most
 * beside the floor. */
static Source commonest_block(const Patcher *patcher, bool floor) {
    enum { LEAST_USES = 8, WORST_FLAWS = 16 };
    const Drawing *drawing = patcher->drawing;
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    Source best = {.drawing = drawing};
    int highest = 0;
    for (int cell = 0; cell < drawing->width * drawing->height; cell++) {
        rectangle block = {cell % drawing->width, cell / drawing->width, 2, 2};
        if (!drawing_holds(drawing, block) || mask_count_in(&drawing->floor, block) != 4 * floor)
            continue;
        Source source = {drawing, .block = block};
        uint64_t key = 0;
        int flaws = 0;
        for (int i = 0; i < 4; i++) {
            int number = source_number(&source, i % 2, i / 2);
            key = rng_mix(key + (uint64_t)number);
            flaws += seam_cost(patcher->seams, number, EXIT_EAST, source_number(&source, i % 2 + 1, i / 2)) +
                     seam_cost(patcher->seams, number, EXIT_SOUTH, source_number(&source, i % 2, i / 2 + 1)) +
                     8 * (lore_looks_like_floor(drawing->lore, number) != floor);
        }
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, GSIZE_TO_POINTER((gsize)key))) + 1 +
                    3 * (mask_count_in(&drawing->floor, rectangle_grown(block, 1, 1)) > 0);
        g_hash_table_insert(counts, GSIZE_TO_POINTER((gsize)key), GINT_TO_POINTER(count));
        const Tile *first = &drawing->tiles[cell];
        /* Flat colour is more likely water or a pit than a wall. */
        bool flat = first->low + 1 <= 1 && first->high + 1 <= 1;
        int score = 1000 * (flat && !floor ? MIN(count, LEAST_USES) : count) / (8 + flaws);
        if (count >= LEAST_USES && flaws <= WORST_FLAWS && score > highest)
            highest = score, best = source;
    }
    return best;
}

static void gather_kin(Patcher *patcher) {
    const Drawing *drawing = patcher->drawing;
    const Lore *lore = drawing->lore;
    for (int i = 0; i < lore->drawing_count && patcher->kin_count < MOST_KIN; i++) {
        const Drawing *other = lore->drawings[(drawing->index + i) % lore->drawing_count];
        if (!drawing->kin[other->index])
            continue;
        Mask *doorways = &patcher->doorways[patcher->kin_count];
        patcher->kin[patcher->kin_count++] = other;
        *doorways = other->fixed;
        for (const DrawnExit *exit = other->exits; exit && exit < other->exits + other->exit_count; exit++)
            if (exit->kind > EXIT_WEST && !exit->unseen)
                mask_add(doorways, (rectangle){exit->trigger.x, exit->trigger.y - 1, exit->trigger.width,
                                               exit->trigger.height + 1});
    }
}

static void patch_drawing(Importer *importer, const Import *import, Seams *seams) {
    Drawing *drawing = import->drawing;
    Patcher patcher = {importer->memory, seams, .drawing = drawing};
    drawing->other = pool_copy(importer->memory, drawing->tiles,
                               sizeof(Tile) * (size_t)(drawing->width * drawing->height));
    gather_kin(&patcher);
    g_autoptr(GHashTable) floor_tiles = patcher.floor_tiles = g_hash_table_new(NULL, NULL);
    for (TilePoint at = MASK_START; mask_next(&drawing->floor, &at);)
        if (is_bare_floor(drawing, (rectangle){at.x, at.y, 1, 1}))
            g_hash_table_add(floor_tiles, GINT_TO_POINTER(drawing->numbers[at.y * drawing->width + at.x]));
    patcher.wall = commonest_block(&patcher, false);
    patcher.floor = commonest_block(&patcher, true);
    for (int i = 0; i < drawing->exit_count; i++)
        mask_add(&patcher.claimed, drawing->exits[i].trigger);
    for (DrawnExit *exit = drawing->exits; exit && exit < drawing->exits + drawing->exit_count; exit++)
        if (!exit->unseen && !shut_exit(&patcher, exit))
            import_note(importer, import->scene,
                        "Its %s exit at %d, %d will look open even when it is not used, since no wall of the "
                        "scene fits there.",
                        DRAWN_EXIT_NAMES[exit->kind], exit->trigger.x, exit->trigger.y);
    for (const DrawnPart *part = drawing->parts; part && part < drawing->parts + drawing->part_count; part++)
        for (ExitKind side = EXIT_NORTH; side <= EXIT_WEST; side++)
            if (!has_side(drawing, part, side))
                cut_exit(&patcher, part, side);
}

void import_patches(Importer *importer) {
    Drawing **used = pool_array(importer->memory, Drawing *, (size_t)importer->import_count + 1);
    int count = 0;
    for (int i = 0; i < importer->import_count; i++)
        if (importer->imports[i].drawing->template.region_count > 0)
            used[count++] = importer->imports[i].drawing;
    const Lore *lore = lore_learn(importer->memory, used, count);
    for (const Import *import = importer->imports;
         import && import < importer->imports + importer->import_count; import++) {
        g_autoptr(pool) scratch = pool_new();
        if (import->drawing->lore)
            patch_drawing(importer, import, seams_new(scratch, lore));
    }
}
