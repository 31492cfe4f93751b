/* Slips that are common in makers' collisions, and that would spoil a generated game: the black void round a
 * room left open, a path pinched to less than the player's width, and a door that leads only onto the wall.
 */
#include "import/importer.h"

#include "content/drawing/placement.h"
#include "content/drawing/tile_stats.h"

enum { LARGE_VOID = 20, COMMON = 12 }; /* tiles */

bool is_bare_floor(const Drawing *drawing, Rectangle area) {
    Mask tiles = mask_of(area),
         open = mask_covered(mask_stands(drawing->walls, drawing->width, drawing->height));
    for (TilePoint at = MASK_START; mask_next(&tiles, &at);)
        if (mask_count(mask_and(drawing_tiles_like(drawing, drawing_tile(drawing, at)), open)) < COMMON)
            return false;
    return true;
}

static void wall_off_void(Importer *importer, const Import *import, Mask ground) {
    Drawing *drawing = import->drawing;
    Mask black = drawing_tiles_like(drawing, &(Tile){.low = UINT64_MAX, .high = UINT64_MAX}),
         trodden = drawing_trodden(drawing, ground);
    Mask walked = mask_and(black, mask_covered(ground));
    if (drawing->exit_count == 0 || mask_count(walked) < LARGE_VOID ||
        4 * mask_count(mask_and(black, trodden)) > mask_count(trodden))
        return;
    for (int i = 0; i < drawing->exit_count; i++)
        black = mask_minus(black, mask_or(mask_of(drawing->exits[i].trigger),
                                          mask_covered(mask_at(drawing->exits[i].arrival))));
    drawing->walls = mask_or(drawing->walls,
                             mask_minus(black, mask_and(trodden, mask_of((Rectangle){1, 1, drawing->width - 2,
                                                                                     drawing->height - 2}))));
    import_note(importer, import->scene, "The player could walk on the black round it, which is now solid.");
}

/* The pieces of ground that exits lead into. */
static int count_parts(const Drawing *drawing, Mask *ground) {
    Mask open = drawing_ground(drawing);
    int count = 0;
    *ground = (Mask){0};
    for (int i = 0; i < drawing->exit_count; i++) {
        count += !mask_has(ground, drawing->exits[i].arrival.x, drawing->exits[i].arrival.y);
        *ground = mask_or(*ground, mask_flood(open, mask_at(drawing->exits[i].arrival)));
    }
    return count;
}

static void open_pinches(Importer *importer, const Import *import) {
    enum { MOST_GAINED = 4 };
    Drawing *drawing = import->drawing;
    Mask ground, after, walls = drawing->walls;
    int parts = count_parts(drawing, &ground);
    for (TilePoint at = MASK_START; parts > 1 && mask_next(&walls, &at);) {
        Mask before = drawing->walls, floor = mask_covered(ground);
        /* Makers' walls are rough, so a pinch is known by its shape: floor on two sides that meet at a
         * corner. */
        bool corner = (mask_has(&floor, at.x - 1, at.y) != mask_has(&floor, at.x + 1, at.y)) &&
                      (mask_has(&floor, at.x, at.y - 1) != mask_has(&floor, at.x, at.y + 1));
        drawing->walls = mask_minus(before, mask_at(at));
        if (corner && count_parts(drawing, &after) < parts &&
            mask_count(after) - mask_count(ground) <= MOST_GAINED) {
            parts = count_parts(drawing, &ground);
            import_note(importer, import->scene,
                        "The wall at %d, %d was taken away: it left a path too narrow for the player.", at.x,
                        at.y);
        } else {
            drawing->walls = before;
        }
    }
}

static bool is_same_doorway(const Drawing *drawing, Rectangle door, Rectangle place) {
    bool same = mask_count_in(&drawing->walls, place) == 0 &&
                mask_has(&drawing->walls, place.x - 1, place.y) &&
                mask_has(&drawing->walls, place.x + place.width, place.y);
    for (int i = 0; same && i < door.width * door.height; i++) {
        const Tile *one =
                       drawing_tile(drawing, (TilePoint){door.x + i % door.width, door.y + i / door.width}),
                   *other =
                       drawing_tile(drawing, (TilePoint){place.x + i % door.width, place.y + i / door.width});
        same = one->low == other->low && one->high == other->high;
    }
    return same;
}

static void shut_idle_doors(Importer *importer, const Import *import, Rectangle door) {
    Drawing *drawing = import->drawing;
    Mask ground, triggers = {0};
    int parts = count_parts(drawing, &ground);
    for (int i = 0; i < import->scene->trigger_count; i++)
        mask_add(&triggers, rectangle_grown(import_area(import, import->scene->triggers[i]), 0, 1));
    for (int cell = 0; cell < drawing->width * drawing->height; cell++) {
        Rectangle place = {cell % drawing->width, cell / drawing->width, door.width, door.height};
        if (!drawing_holds(drawing, place) || mask_count_in(&triggers, place) > 0 ||
            !is_same_doorway(drawing, door, place))
            continue;
        Mask before = drawing->walls;
        mask_add(&drawing->walls, place);
        if (count_parts(drawing, &ground) > parts)
            drawing->walls = before;
        else
            import_note(importer, import->scene, "The door at %d, %d has no trigger, so it is now solid.",
                        import->window.x + place.x, import->window.y + place.y);
    }
}

void repair_walls(Importer *importer, Import *import) {
    Mask ground, walls = import->drawing->walls;
    count_parts(import->drawing, &ground);
    wall_off_void(importer, import, ground);
    open_pinches(importer, import);
    for (int i = 0; i < import->drawing->exit_count; i++)
        if (import->drawing->exits[i].kind == EXIT_DOOR &&
            !is_bare_floor(import->drawing, import->drawing->exits[i].trigger))
            shut_idle_doors(importer, import, import->drawing->exits[i].trigger);
    /* What lay beyond the void is no longer within reach. */
    if (mask_count(mask_minus(import->drawing->walls, walls)) > 0)
        count_parts(import->drawing, &import->reached);
}
