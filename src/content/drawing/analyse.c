#include "content/drawing/placement.h"
#include "gbs/build/build.h"

const char *const DRAWN_EXIT_NAMES[] = {"north", "east", "south", "west", "door", "stairs", NULL};
const char *const DRAWN_POINT_NAMES[] = {"host", "key", "decoration", "wander", "start", NULL};

Drawing *drawing_new(Pool *memory) {
    Drawing *drawing = pool_one(memory, Drawing);
    /* Scripts need a project to live in. */
    drawing->script =
        gbs_script_new(pool_adopt(memory, gbs_project_new("", 0), (GDestroyNotify)cw_project_free));
    drawing->sprites =
        pool_adopt(memory, g_hash_table_new(g_str_hash, g_str_equal), (GDestroyNotify)g_hash_table_unref);
    return drawing;
}

GbsScript *drawing_new_script(const Drawing *drawing) {
    return gbs_script_new(drawing->script->project);
}

Tile *drawing_tiles_from(Pool *memory, const Picture *source) {
    int columns = source->width / 8;
    Tile *tiles = pool_array(memory, Tile, (size_t)(columns * (source->height / 8)));
    for (int y = 0; y < source->height; y++)
        for (int x = 0; x < source->width; x++) {
            Tile *tile = &tiles[y / 8 * columns + x / 8];
            uint64_t shade = source->pixels[y * source->width + x];
            tile->low |= (shade & 1) << (y % 8 * 8 + x % 8);
            tile->high |= (shade >> 1 & 1) << (y % 8 * 8 + x % 8);
            tile->opaque = UINT64_MAX;
        }
    return tiles;
}

Mask drawing_ground(const Drawing *drawing) {
    Mask ground = mask_stands(drawing->walls, drawing->width, drawing->height);
    for (int i = 0; i < drawing->exit_count; i++)
        ground = mask_minus(ground, mask_trigger(drawing->exits[i].trigger));
    return ground;
}

bool drawing_part_has(const DrawnPart *part, const DrawnExit *exit) {
    return mask_has(&part->ground, exit->arrival.x, exit->arrival.y);
}

Mask drawing_tiles_like(const Drawing *drawing, const Tile *model) {
    Mask all = mask_of((Rectangle){0, 0, drawing->width, drawing->height}), alike = {0};
    for (TilePoint at = MASK_START; mask_next(&all, &at);)
        alike.rows[at.y] |= (uint32_t)(drawing_tile(drawing, at)->low == model->low &&
                                       drawing_tile(drawing, at)->high == model->high)
                            << at.x;
    return alike;
}

Mask drawing_trodden(const Drawing *drawing, Mask ground) {
    enum { NEAR = 2 };
    Mask trodden = {0};
    for (int i = 0; i < drawing->exit_count; i++) {
        DrawnPart part = {.ground = mask_flood(ground, mask_at(drawing->exits[i].arrival))};
        Mask near = placement_of_part(drawing, &part).paths;
        for (int step = 0; step < NEAR; step++)
            near = mask_and(mask_grow(near), part.ground);
        trodden = mask_or(trodden, mask_covered(near));
    }
    return trodden;
}

Mask drawing_familiar(const Drawing *drawing, Mask ground) {
    Mask trodden = drawing_trodden(drawing, ground), familiar = {0};
    for (TilePoint at = MASK_START; mask_next(&trodden, &at);)
        if (!mask_has(&familiar, at.x, at.y))
            familiar = mask_or(familiar, drawing_tiles_like(drawing, drawing_tile(drawing, at)));
    return familiar;
}

static int clearing_around(Mask ground, TilePoint middle) {
    enum { STEPS = 6 };
    Mask near = mask_at(middle);
    for (int step = 0; step < STEPS; step++)
        near = mask_and(mask_grow(near), ground);
    return mask_count(near);
}

static void measure(const Drawing *drawing, DrawnPart *part) {
    Placement placement = placement_of_part(drawing, part);
    TileRect floor;
    part->size = mask_count(part->ground);
    part->clearing = clearing_around(part->ground, placement_start(&placement));
    part->fits_puzzle = placement_find_floor(&placement, &floor);
    placement = placement_of_part(drawing, part);
    SceneSpot spot;
    while (part->capacity < SCENERY_MAX_SPOTS && placement_find_spot(&placement, SPOT_DECORATION, &spot))
        part->capacity++;
}

void drawing_analyse(Pool *memory, Drawing *drawing) {
    Mask left = drawing_ground(drawing), floor = {0}, shut = {0};
    drawing->familiar = drawing_familiar(drawing, left);
    drawing->parts = NULL;
    drawing->part_count = 0;
    for (int i = 0; i < drawing->exit_count + drawing->point_count; i++) {
        TilePoint seed =
            i < drawing->exit_count ? drawing->exits[i].arrival : drawing->points[i - drawing->exit_count].at;
        if (!mask_has(&left, seed.x, seed.y))
            continue;
        DrawnPart *part = pool_append(memory, drawing->parts, drawing->part_count);
        part->ground = mask_flood(left, mask_at(seed));
        left = mask_minus(left, part->ground);
        floor = mask_or(floor, mask_covered(part->ground));
        measure(drawing, part);
    }
    for (int i = 0; i < drawing->exit_count; i++) {
        mask_add(&floor, drawing->exits[i].trigger);
        if (drawing->exits[i].shut)
            mask_add(&shut, drawing->exits[i].area);
    }
    drawing->floor = mask_minus(floor, mask_or(drawing->walls, mask_and(drawing->shutters, shut)));
}
