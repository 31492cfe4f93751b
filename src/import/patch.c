#include "import/patch.h"

enum {
    SEAM_WEIGHT = 4,       /* against 1 for each tile of a patch */
    COST_HOLLOW = 24,      /* of a wall that would look like floor */
    COST_CUT_OFF = 20,     /* for each column that runs to the top of the picture */
    COST_OTHER_SCENE = 12, /* of a patch from another scene */
};

static TilePoint source_tile(const Source *source, int x, int y) {
    Rectangle block = source->block;
    x += source->shift.x, y += source->shift.y;
    return block.width ? (TilePoint){block.x + x % block.width, block.y + y % block.height}
                       : (TilePoint){x, y};
}

int patch_number(const Source *source, int x, int y) {
    TilePoint at = source_tile(source, x, y);
    return source->drawing->numbers[at.y * source->drawing->width + at.x];
}

static bool source_is_floor(const Source *source, int x, int y) {
    TilePoint at = source_tile(source, x, y);
    return mask_has(&source->drawing->floor, at.x, at.y);
}

int patch_rim_length(const Drawing *drawing, Rectangle area) {
    return area.width * ((area.y > 0) + (area.y + area.height < drawing->height)) +
           area.height * ((area.x > 0) + (area.x + area.width < drawing->width));
}

/* Stops counting at `limit`. */
static int rim_cost(const Patcher *patcher, const Source *source, Rectangle area, int limit) {
    const Drawing *drawing = patcher->drawing;
    int cost = 0;
    for (ExitKind side = EXIT_NORTH; side <= EXIT_WEST; side++) {
        TilePoint step = side_step(side);
        int x = side == EXIT_EAST ? area.x + area.width - 1 : area.x,
            y = side == EXIT_SOUTH ? area.y + area.height - 1 : area.y;
        int length = !drawing_holds(drawing, (Rectangle){x + step.x, y + step.y, 1, 1}) ? 0
                     : step.x                                                           ? area.height
                                                                                        : area.width;
        for (int i = 0; i < length && cost < limit; i++, x += !step.x, y += !step.y)
            cost += SEAM_WEIGHT * seam_cost(patcher->seams,
                                            drawing->numbers[(y + step.y) * drawing->width + x + step.x],
                                            side_opposite(side), patch_number(source, x, y));
    }
    return cost;
}

Mask patch_floor(const Source *source, Rectangle area) {
    Mask floor = {0};
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            floor.rows[y] |= (uint32_t)source_is_floor(source, x, y) << x;
    return floor;
}

static bool hardly_differ(const Tile *a, const Tile *b) {
    enum { FEW_PIXELS = 20 };
    return __builtin_popcountll((a->low ^ b->low) | (a->high ^ b->high)) < FEW_PIXELS;
}

static int hollow_cost(const Patcher *patcher, const Source *source, Rectangle area) {
    const Drawing *drawing = patcher->drawing;
    int cost = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            int number = patch_number(source, x, y);
            bool walked = source_is_floor(source, x, y), was_walked = mask_has(&drawing->floor, x, y);
            bool changed = number != drawing->numbers[y * drawing->width + x];
            if (walked ? !was_walked && changed
                       : was_walked && (tile_stats_looks_like_floor(drawing->stats, number) ||
                                        hardly_differ(&drawing->stats->tiles[number].tile,
                                                      drawing_tile(drawing, (TilePoint){x, y}))))
                cost += COST_HOLLOW;
        }
    return cost;
}

Mask patch_forbidden(const Patcher *patcher, const DrawnExit *exit) {
    const Drawing *drawing = patcher->drawing;
    Mask forbidden = mask_minus(patcher->claimed, mask_of(exit->trigger));
    for (const DrawnExit *other = drawing->exits; other < drawing->exits + drawing->exit_count; other++)
        if (other != exit)
            mask_add(&forbidden, (Rectangle){other->arrival.x, other->arrival.y, 2, 1});
    for (int i = 0; i < drawing->point_count; i++)
        mask_add(&forbidden, body_tiles(drawing->points[i].at));
    return mask_minus(forbidden, mask_of(exit->trigger));
}

void patch_list_areas(Search *search, const int margins[4], Mask forbidden) {
    Rectangle core = search->core;
    for (int north = 0; north <= margins[EXIT_NORTH]; north++)
        for (int east = 0; east <= margins[EXIT_EAST]; east++)
            for (int south = 0; south <= margins[EXIT_SOUTH]; south++)
                for (int west = 0; west <= margins[EXIT_WEST]; west++) {
                    Rectangle area = {core.x - west, core.y - north, core.width + west + east,
                                      core.height + north + south};
                    if (drawing_holds(search->patcher->drawing, area) && mask_count_in(&forbidden, area) == 0)
                        search->areas[search->area_count++] = area;
                }
}

static bool suits_core(const Search *search, const Source *source) {
    Rectangle core = search->core;
    for (int y = core.y; y < core.y + core.height; y++)
        for (int x = core.x; x < core.x + core.width; x++)
            if (source_is_floor(source, x, y) != search->core_is_floor)
                return false;
    return true;
}

/* Nothing above the picture shows a seam, so a door's patch would otherwise grow up through the roof. */
static bool strays_to_top(const Search *search, const Source *source, Rectangle area) {
    return area.y == 0 && search->core.y > 1 && (source->shift.y != 0 || source->block.width > 0);
}

static void try_source(Search *search, const Source *source, const Mask *doorways) {
    if (!suits_core(search, source))
        return;
    for (const Rectangle *area = search->areas; area < search->areas + search->area_count; area++) {
        Rectangle from = {area->x + source->shift.x, area->y + source->shift.y, area->width, area->height};
        if (doorways && !drawing_holds(source->drawing, from))
            continue;
        int cost =
            area->width * area->height + COST_OTHER_SCENE * (source->drawing != search->patcher->drawing);
        cost += COST_CUT_OFF * strays_to_top(search, source, *area) * area->width;
        cost += rim_cost(search->patcher, source, *area, search->best.cost - cost);
        if (cost >= search->best.cost || (doorways && mask_count_in(doorways, from) > 0))
            continue;
        cost += search->exit->shut || search->core_is_floor ? 0 : hollow_cost(search->patcher, source, *area);
        if (cost < search->best.cost && search->allows(search, source, *area))
            search->best = (Patch){*source, *area, cost};
    }
}

void patch_try_block(Search *search, Source source) {
    for (int i = 0; i < source.block.width * source.block.height; i++) {
        source.shift = (TilePoint){i % source.block.width, i / source.block.width};
        try_source(search, &source, NULL);
    }
}

void patch_try_similar(Search *search) {
    const Patcher *patcher = search->patcher;
    Rectangle core = search->core;
    for (int i = 0; i < patcher->similar_count && search->area_count > 0; i++)
        for (int y = 0; y + core.height <= patcher->similar[i]->height; y++)
            for (int x = 0; x + core.width <= patcher->similar[i]->width; x++)
                try_source(search, &(Source){patcher->similar[i], .shift = {x - core.x, y - core.y}},
                           &patcher->doorways[i]);
}

void patch_paint(const Patcher *patcher, const Patch *patch) {
    Drawing *drawing = patcher->drawing;
    Mask area = mask_of(patch->area);
    for (TilePoint at = MASK_START; mask_next(&area, &at);) {
        Tile *tile = &drawing->other[at.y * drawing->width + at.x];
        *tile = drawing->stats->tiles[patch_number(&patch->source, at.x, at.y)].tile;
        tile->palette = (uint8_t)MIN(tile->palette, drawing->colours.palette_count - 1);
    }
}

bool patch_joins_within(const Patcher *patcher, const Patch *patch, int worst) {
    return patch->cost < G_MAXINT && patch->cost <= worst * patch_rim_length(patcher->drawing, patch->area);
}

Source patch_commonest_block(const Patcher *patcher, bool floor, Rectangle within) {
    enum {
        LEAST_USES = 10,
        USES_BESIDE_FLOOR = 3, /* what a block counts for where the player comes up to it */
        WORST_FLAWS = 32,      /* the seams of a block against itself */
        FLAW_WRONG_LOOK = 24,  /* of a tile that looks like floor in a wall, or the reverse */
        FLAWS_THAT_HALVE = 8,  /* a block's score */
        SCORE_OF_A_USE = 1000,
    };
    const Drawing *drawing = patcher->drawing;
    g_autoptr(Pool) scratch = pool_new();
    Tally *counts = tally_new(scratch);
    Source best = {.drawing = drawing};
    Mask allowed = mask_minus(mask_of(within), drawing->fixed);
    int highest = 0, least_uses = mask_count(allowed) < drawing->width * drawing->height / 2 ? 1 : LEAST_USES;
    for (int cell = 0; cell < drawing->width * drawing->height; cell++) {
        Rectangle block = {cell % drawing->width, cell / drawing->width, 2, 2};
        if (!drawing_holds(drawing, block) || mask_count_in(&allowed, block) < 4 ||
            mask_count_in(&drawing->floor, block) != 4 * floor)
            continue;
        Source source = {drawing, .block = block};
        uint64_t key = 0;
        int flaws = 0;
        for (int i = 0; i < 4; i++) {
            int number = patch_number(&source, i % 2, i / 2);
            key = rng_mix(key + (uint64_t)number);
            flaws += seam_cost(patcher->seams, number, EXIT_EAST, patch_number(&source, i % 2 + 1, i / 2)) +
                     seam_cost(patcher->seams, number, EXIT_SOUTH, patch_number(&source, i % 2, i / 2 + 1)) +
                     FLAW_WRONG_LOOK * (tile_stats_looks_like_floor(drawing->stats, number) != floor);
        }
        bool beside_floor = mask_count_in(&drawing->floor, rectangle_grown(block, 1, 1)) > 0;
        int count = tally_add(counts, key, beside_floor ? USES_BESIDE_FLOOR : 1);
        const Tile *first = &drawing->tiles[cell];
        /* Flat colour is more likely water or a pit than a wall. */
        bool flat = first->low + 1 <= 1 && first->high + 1 <= 1;
        int score = flat && !floor ? 1 : SCORE_OF_A_USE * count / (FLAWS_THAT_HALVE + flaws);
        if (count >= least_uses && flaws <= (least_uses == 1 ? WORST_FLAWS / 2 : WORST_FLAWS) &&
            score > highest)
            highest = score, best = source;
    }
    return best;
}
