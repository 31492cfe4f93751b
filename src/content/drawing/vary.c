/* Varies a drawing by copying small blocks into it from drawings with similar tiles. A block goes only where
 * each tile round its rim meets a tile that the maker has put beside it, so no seam can show. Blocks are
 * drawn as often as the maker used them, which keeps the scene's character. */
#include "content/drawing/tile_stats.h"

enum { TRIES_FOR_A_TILE = 6, LARGEST_BLOCK = 4, COMMON = 3, MOST_NEW_PROPS = 2, SQUARE_PERCENT = 60 };

typedef struct {
    const Drawing *drawing;
    const TileStats *stats;
    int numbers[MASK_CELLS];
    Mask floor, fixed;
    Mask *walls;
    bool props;
    int new_props; /* less those taken away */
} Variation;

static Mask fixed_tiles(const Drawing *drawing) {
    Mask fixed = drawing->fixed;
    for (int i = 0; i < drawing->exit_count; i++) {
        mask_add(&fixed, rectangle_grown(drawing->exits[i].area, 1, 1));
        mask_add(&fixed, rectangle_grown(drawing->exits[i].trigger, 1, 1));
    }
    for (int i = 0; i < drawing->resident_count; i++)
        mask_add(&fixed, body_tiles(drawing->residents[i].at));
    for (int i = 0; i < drawing->trigger_count; i++)
        mask_add(&fixed, rectangle_grown(drawing->triggers[i].area, 1, 1));
    return fixed;
}

static bool is_all(const Mask *mask, Rectangle area) {
    return mask_count_in(mask, area) == area.width * area.height;
}

/* Whether a body can walk right round it. */
static bool stands_free(Mask floor, Rectangle block) {
    mask_add(&floor, block);
    return is_all(&floor, rectangle_grown(block, 2, 1));
}

/* Once is not enough: that may be the loose end of a line. */
static bool meet_often(const TileStats *stats, int first, ExitKind side, int second) {
    enum { SHARE = 10 };
    return tile_stats_adjacency(stats, first, side, second) >=
           MAX(2, MIN(stats->tiles[first].count, stats->tiles[second].count) / SHARE);
}

static bool joins(const Variation *variation, Rectangle block, TilePoint cell, int number) {
    const Drawing *drawing = variation->drawing;
    const bool on_rim[] = {cell.y == 0, cell.x == block.width - 1, cell.y == block.height - 1, cell.x == 0};
    for (ExitKind side = EXIT_NORTH; side <= EXIT_WEST; side++) {
        int x = block.x + cell.x + side_step(side).x, y = block.y + cell.y + side_step(side).y;
        if (on_rim[side] && drawing_holds(drawing, (Rectangle){x, y, 1, 1}) &&
            !meet_often(variation->stats, number, side, variation->numbers[y * drawing->width + x]))
            return false;
    }
    return true;
}

typedef enum { SWAP_NONE, SWAP_ALIKE, SWAP_SHAPE } Swap;

static Swap judge_swap(const Variation *variation, Rectangle block, TileUse source) {
    const TileStats *stats = variation->stats;
    Swap swap = SWAP_NONE;
    for (int i = 0; i < block.width * block.height; i++) {
        TilePoint cell = {i % block.width, i / block.width};
        int x = block.x + cell.x, y = block.y + cell.y, from_x = source.at.x + cell.x,
            from_y = source.at.y + cell.y;
        int old = variation->numbers[y * variation->drawing->width + x];
        int new = source.drawing->numbers[from_y * source.drawing->width + from_x];
        if (new == old)
            continue;
        bool was_floor = mask_has(&variation->floor, x, y),
             is_floor = mask_has(&source.drawing->floor, from_x, from_y);
        /* What the maker drew once or twice is a landmark, and stays where it is. */
        if (stats->tiles[old].count < COMMON || stats->tiles[new].count < COMMON ||
            !joins(variation, block, cell, new))
            return SWAP_NONE;
        if (was_floor == is_floor &&
            tile_stats_looks_like_floor(stats, old) != tile_stats_looks_like_floor(stats, new))
            return SWAP_NONE;
        swap = MAX(swap, was_floor == is_floor ? SWAP_ALIKE : SWAP_SHAPE);
    }
    return swap;
}

/* A prop's tiles show the ground that it was drawn on. */
static bool has_same_ground(const Variation *variation, Rectangle block, TileUse source) {
    Mask ring = mask_minus(mask_of(rectangle_grown(block, 1, 1)), mask_of(block));
    int same = 0;
    for (TilePoint at = MASK_START; mask_next(&ring, &at);)
        same += variation->numbers[at.y * variation->drawing->width + at.x] ==
                source.drawing->numbers[(source.at.y + at.y - block.y) * source.drawing->width + source.at.x +
                                        at.x - block.x];
    return 3 * same >= 2 * mask_count(ring);
}

/* Walls change only for a loose prop, which the player can walk round both where it was and where it goes. */
static bool move_prop(Variation *variation, Rectangle block, TileUse source) {
    Rectangle from = {source.at.x, source.at.y, block.width, block.height};
    int added = is_all(&variation->floor, block) - is_all(&source.drawing->floor, from);
    if (!variation->props || ABS(variation->new_props + added) > MOST_NEW_PROPS ||
        !stands_free(variation->floor, block) || !stands_free(source.drawing->floor, from) ||
        !has_same_ground(variation, block, source) ||
        mask_count_in(&variation->fixed, rectangle_grown(block, 2, 2)) > 0)
        return false;
    for (int i = 0; i < variation->drawing->point_count; i++) {
        Mask point = mask_of(body_tiles(variation->drawing->points[i].at));
        if (mask_count_in(&point, block) > 0)
            return false;
    }
    variation->new_props += added;
    variation->floor = mask_minus(variation->floor, mask_of(block));
    *variation->walls = mask_minus(*variation->walls, mask_of(block));
    for (int i = 0; i < block.width * block.height; i++) {
        int x = i % block.width, y = i / block.width;
        mask_add(mask_has(&source.drawing->floor, from.x + x, from.y + y) ? &variation->floor
                                                                          : variation->walls,
                 (Rectangle){block.x + x, block.y + y, 1, 1});
    }
    return true;
}

/* Nothing beyond the picture's edge shows whether a block is whole, so it must come from the same edge. */
static int edges_under(const Drawing *drawing, Rectangle block) {
    return (block.x == 0) | (block.y == 0) << 1 | (block.x + block.width == drawing->width) << 2 |
           (block.y + block.height == drawing->height) << 3;
}

/* Somewhere else that has the tile which lies to the left of the block, or above it. */
static bool pick_source(const Variation *variation, Rectangle block, Rng *random, TileUse *source) {
    TilePoint step =
        side_step(block.y == 0 || (block.x > 0 && rng_percent(random, 50)) ? EXIT_WEST : EXIT_NORTH);
    const Drawing *drawing = variation->drawing;
    if (block.x + step.x < 0)
        return false;
    const KnownTile *beside =
        &variation->stats->tiles[variation->numbers[(block.y + step.y) * drawing->width + block.x + step.x]];
    *source = beside->uses[rng_below(random, (uint32_t)beside->count)];
    source->at = (TilePoint){source->at.x - step.x, source->at.y - step.y};
    Rectangle from = {source->at.x, source->at.y, block.width, block.height};
    return drawing->similar[source->drawing->index] && drawing_holds(source->drawing, from) &&
           edges_under(drawing, block) == edges_under(source->drawing, from) &&
           mask_count_in(&source->drawing->fixed, from) == 0;
}

static void try_block(Variation *variation, Rng *random) {
    const Drawing *drawing = variation->drawing;
    Rectangle block = {.width = rng_between(random, 1, LARGEST_BLOCK)};
    block.height = rng_percent(random, SQUARE_PERCENT) ? block.width : rng_between(random, 1, LARGEST_BLOCK);
    block.x = rng_between(random, 0, drawing->width - block.width);
    block.y = rng_between(random, 0, drawing->height - block.height);
    TileUse source;
    if (mask_count_in(&variation->fixed, block) > 0 || !pick_source(variation, block, random, &source))
        return;
    Swap swap = judge_swap(variation, block, source);
    if (swap == SWAP_NONE)
        return;
    Mask special = fixed_tiles(source.drawing);
    if (mask_count_in(&special, (Rectangle){source.at.x, source.at.y, block.width, block.height}) > 0 ||
        (swap == SWAP_SHAPE && !move_prop(variation, block, source)))
        return;
    for (int y = 0; y < block.height; y++)
        for (int x = 0; x < block.width; x++)
            variation->numbers[(block.y + y) * drawing->width + block.x + x] =
                source.drawing->numbers[(source.at.y + y) * source.drawing->width + source.at.x + x];
}

void drawing_vary(const Drawing *drawing, bool props, Rng *random, Tile *tiles, Mask *walls) {
    int cells = drawing->width * drawing->height;
    Variation variation = {
        drawing,        drawing->stats, .floor = drawing->floor, .fixed = fixed_tiles(drawing),
        .walls = walls, .props = props};
    for (int cell = 0; cell < cells; cell++)
        variation.numbers[cell] = drawing->numbers[cell];
    for (int try = 0; try < TRIES_FOR_A_TILE * cells; try++)
        try_block(&variation, random);
    for (int cell = 0; cell < cells; cell++)
        tiles[cell] = drawing->stats->tiles[variation.numbers[cell]].tile;
}
