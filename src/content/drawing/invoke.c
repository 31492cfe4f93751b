/* Invokes a drawing. An attempt varies the picture, opens the exits that were matched and closes the rest,
 * and then places gates, the drawing's own actors, the puzzle floor, new stairs and spots, in that order.
 * If that runs out of room it tries again, at last without the drawing's own actors. Mirroring comes at
 * the end, so everything before it works in the drawing's own coordinates. */
#include "content/drawing/invoke.h"

#include "content/drawing/placement.h"
#include "content/drawing/tile_stats.h"
#include "content/template/canvas.h"

#include <string.h>

typedef struct {
    Pose pose;
    const DrawingRequest *request;
    bool exact;
    int matches[SCENERY_MAX_EXITS];
    Placement placement;
    Canvas canvas;
    Scenery scene;
    Invocation *made;
} Work;

/* The wish that an exit of the drawing serves, or NULL. */
static const ExitWish *wish_at(const Work *work, int exit) {
    for (int i = 0; i < work->request->exit_count; i++)
        if (work->matches[i] == exit)
            return &work->request->exits[i];
    return NULL;
}

static void redraw(Work *work, Mask area) {
    const Drawing *drawing = work->pose.drawing;
    for (TilePoint at = MASK_START; mask_next(&area, &at);)
        work->canvas.tiles[at.y * drawing->width + at.x] = drawing->other[at.y * drawing->width + at.x];
}

/* The dark pixels that a gap would cut through at its sides: fewest between one tree and the next. */
static int ink_beside(const Drawing *drawing, Rectangle gap, bool across) {
    int ink = 0;
    for (int i = 0; i < 8 * (across ? gap.height : gap.width); i++)
        for (int end = 0; end < 2; end++) {
            int x = 8 * gap.x + (across ? 16 * end - !end : i),
                y = 8 * gap.y + (across ? i : 16 * end - !end);
            ink += x >= 0 && y >= 0 && x < 8 * drawing->width && y < 8 * drawing->height
                       ? drawing_shade(drawing, drawing->other, x, y)
                       : 0;
        }
    return ink;
}

/* One actor cannot bar a wide exit, so all of it is shut but a gap that they can. */
static void narrow(Work *work, DrawnExit *exit) {
    enum { BARRED_ACROSS = 4, BARRED_DOWN = 2 };
    const Drawing *drawing = work->pose.drawing;
    bool across = exit->kind == EXIT_NORTH || exit->kind == EXIT_SOUTH;
    Rectangle whole = exit->trigger, area = exit->area;
    int length = across ? whole.width : whole.height, least = G_MAXINT;
    if (exit->kind > EXIT_WEST || exit->shut || work->exact || !drawing->other ||
        length <= (across ? BARRED_ACROSS : BARRED_DOWN))
        return;
    Mask shutters = mask_and(drawing->shutters, mask_of(area)), opening = {0};
    Mask ground =
        mask_and(work->pose.part->ground, mask_stands(drawing->shutters, drawing->width, drawing->height));
    for (int along = 0; along + 2 <= length && mask_count(shutters) > 0; along++) {
        Rectangle gap = across ? (Rectangle){whole.x + along, area.y, 2, area.height}
                               : (Rectangle){area.x, whole.y + along, area.width, 2};
        Rectangle way = rectangle_grown(gap, across ? 0 : 2, across ? 2 : 0);
        int cost = ink_beside(drawing, gap, across) / 2 + ABS(2 * along + 2 - length);
        if (cost >= least || mask_count_in(&work->placement.walls, way) > 0 ||
            mask_count_in(&ground, way) == 0)
            continue;
        least = cost;
        opening = mask_of(gap);
        exit->trigger = across ? (Rectangle){gap.x, whole.y, 2, whole.height}
                               : (Rectangle){whole.x, gap.y, whole.width, 2};
        exit->arrival =
            across ? (TilePoint){gap.x, exit->arrival.y} : (TilePoint){exit->arrival.x, gap.y + 1};
    }
    if (least == G_MAXINT)
        return;
    work->placement.walls = mask_or(work->placement.walls, mask_minus(shutters, opening));
    redraw(work, mask_minus(mask_of(area), opening));
}

/* Exits of other parts are out of reach, and stay as they were drawn. */
static void set_exit_state(Work *work, const DrawnExit *exit, bool used) {
    const Drawing *drawing = work->pose.drawing;
    bool shut = drawing_part_has(work->pose.part, exit) ? !used : exit->shut;
    bool redrawn = shut != exit->shut && !work->exact && drawing->other;
    Mask area = mask_of(exit->area);
    if (shut)
        work->placement.walls =
            mask_or(work->placement.walls,
                    mask_and(drawing->shutters, redrawn || exit->shut ? area : mask_of(exit->trigger)));
    if (redrawn)
        redraw(work, area);
}

static void draw_stairs(Work *work, TileRect place, ExitKind kind) {
    const Tileset *tileset = work->request->tileset;
    const PieceList *pieces = tileset ? &tileset->roles[kind == EXIT_UP ? ROLE_UP : ROLE_DOWN] : NULL;
    if (!pieces || pieces->count == 0)
        return;
    const Piece *piece = pieces->items[0];
    uint8_t palette = work->canvas.tiles[place.y * work->canvas.width + place.x].palette;
    canvas_lay(&work->canvas, place.x, place.y, piece, (Rectangle){0, 0, 2, 2}, 0);
    for (int i = 0; i < 4; i++)
        work->canvas.tiles[(place.y + i / 2) * work->canvas.width + place.x + i % 2].palette = palette;
}

static bool open_exits(Work *work) {
    const Drawing *drawing = work->pose.drawing;
    Placement *placement = &work->placement;
    DrawnExit exits[DRAWING_MOST_ITEMS];
    for (int i = 0; i < drawing->exit_count; i++)
        set_exit_state(work, &drawing->exits[i], wish_at(work, i) != NULL);
    for (int i = 0; i < drawing->exit_count; i++) {
        exits[i] = drawing->exits[i];
        if (wish_at(work, i) && wish_at(work, i)->gate)
            narrow(work, &exits[i]);
    }
    Mask open = mask_stands(placement->walls, drawing->width, drawing->height);
    for (int i = 0; i < work->request->exit_count; i++) {
        if (work->matches[i] == MATCH_STAIRS)
            continue;
        const DrawnExit *exit = &exits[work->matches[i]];
        Rectangle trigger = exit->trigger;
        work->scene.exits[i] = (SceneExit){.kind = exit->kind,
                                           .trigger = {trigger.x, trigger.y, trigger.width, trigger.height},
                                           .arrival = exit->arrival,
                                           .facing = placement_facing(trigger, exit->arrival)};
        if (exit->unseen && !work->exact)
            draw_stairs(work, work->scene.exits[i].trigger, work->request->exits[i].kind);
        open = mask_minus(open, mask_trigger(trigger));
        placement->needed = mask_or(placement->needed, mask_at(exit->arrival));
        mask_add(&placement->taken, rectangle_grown(trigger, 1, 1));
    }
    Mask home = mask_and(work->pose.part->ground, open);
    Mask *seeds = mask_count(placement->needed) > 0 ? &placement->needed : &home;
    placement->reach =
        mask_flood(open, mask_at(mask_nearest(seeds, (TilePoint){drawing->width / 2, drawing->height / 2})));
    placement_trace_paths(placement);
    return mask_count(placement->reach) > 0 &&
           mask_count(mask_minus(placement->needed, placement->reach)) == 0;
}

static bool place_ways(Work *work, bool new_stairs) {
    for (int i = 0; i < work->request->exit_count; i++) {
        const ExitWish *wish = &work->request->exits[i];
        SceneExit *exit = &work->scene.exits[i];
        if ((work->matches[i] == MATCH_STAIRS) != new_stairs)
            continue;
        if (new_stairs && !placement_find_stairs(&work->placement, pose_kind(work->pose, wish->toward), exit))
            return false;
        if (new_stairs) {
            exit->kind = wish->kind == EXIT_UP ? EXIT_UP : EXIT_DOWN;
            draw_stairs(work, exit->trigger, exit->kind);
            exit->gate = (TilePoint){exit->trigger.x, exit->trigger.y + 1};
            exit->inside = exit->arrival;
        } else if (wish->gate && !placement_place_gate(&work->placement, exit)) {
            return false;
        }
    }
    return true;
}

/* A resident who would stand in the way, or in an exit that is now a wall, stays at home. */
static void place_residents(Work *work) {
    const Drawing *drawing = work->pose.drawing;
    Mask new_walls = mask_and(work->placement.walls, drawing->floor);
    for (int i = 0; i < drawing->resident_count; i++) {
        const Resident *resident = &drawing->residents[i];
        Rectangle tiles = body_tiles(resident->at);
        Mask zone = mask_trigger(tiles);
        bool on_exit = false;
        for (int k = 0; k < work->request->exit_count; k++) {
            TileRect trigger = work->scene.exits[k].trigger;
            on_exit |=
                mask_count_in(&zone, (Rectangle){trigger.x, trigger.y, trigger.width, trigger.height}) > 0;
        }
        if (on_exit || mask_count_in(&new_walls, tiles) > 0 ||
            mask_count(mask_and(zone, work->placement.needed)) > 0)
            continue;
        bool solid =
            !resident->moves && placement_place_actor(&work->placement, resident->at, resident->vanishes);
        if (!solid && !resident->moves && !resident->vanishes)
            continue;
        mask_add(&work->placement.taken, tiles);
        work->made->present |= 1U << i;
        work->made->ghosts |= (uint32_t)!solid << i;
    }
}

static bool place_spots(Work *work) {
    Scenery *scene = &work->scene;
    for (SpotKind kind = 0; kind < SPOT_KIND_COUNT; kind++)
        for (int i = 0; i < work->request->spots[kind]; i++)
            if (scene->spot_count == SCENERY_MAX_SPOTS ||
                !placement_find_spot(&work->placement, kind, &scene->spots[scene->spot_count++]))
                return false;
    scene->start = placement_start(&work->placement);
    return true;
}

static bool lay_out(Work *work, int attempt, bool residents) {
    const Drawing *drawing = work->pose.drawing;
    Rng root = rng_stream(work->request->seed, drawing->template.name);
    work->placement =
        (Placement){drawing, drawing->walls, .random = rng_fork(&root, "attempt", (uint64_t)attempt)};
    work->scene = (Scenery){.exit_count = work->request->exit_count};
    *work->made = (Invocation){.pose = work->pose};
    memcpy(work->canvas.tiles, drawing->tiles, sizeof(Tile) * (size_t)(drawing->width * drawing->height));
    if (!work->exact && drawing->stats)
        drawing_vary(drawing, residents, &work->placement.random, work->canvas.tiles, &work->placement.walls);
    if (!open_exits(work) || !place_ways(work, false))
        return false;
    if (residents)
        place_residents(work);
    return (!work->request->puzzle || placement_find_floor(&work->placement, &work->scene.puzzle)) &&
           place_ways(work, true) && place_spots(work);
}

static uint64_t mirrored_plane(uint64_t bits) {
    bits = (bits & 0x5555555555555555U) << 1 | (bits >> 1 & 0x5555555555555555U);
    bits = (bits & 0x3333333333333333U) << 2 | (bits >> 2 & 0x3333333333333333U);
    return (bits & 0x0F0F0F0F0F0F0F0FU) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0FU);
}

static void mirror(Work *work) {
    Scenery *scene = &work->scene;
    int width = work->canvas.width;
    for (int cell = 0; cell < width * work->canvas.height; cell++) {
        Tile *tile = &work->canvas.tiles[cell], *twin = tile + width - 1 - 2 * (cell % width), own = *tile;
        if (twin > tile) {
            *tile = *twin;
            *twin = own;
        }
        tile->low = mirrored_plane(tile->low);
        tile->high = mirrored_plane(tile->high);
    }
    for (SceneExit *exit = scene->exits; exit < scene->exits + scene->exit_count; exit++) {
        exit->kind = pose_kind(work->pose, exit->kind);
        exit->trigger.x = width - exit->trigger.x - exit->trigger.width;
        exit->facing = gbs_mirrored(exit->facing);
        exit->arrival.x = width - 2 - exit->arrival.x;
        exit->gate.x = width - 2 - exit->gate.x;
        exit->inside.x = width - 2 - exit->inside.x;
    }
    for (SceneSpot *spot = scene->spots; spot < scene->spots + scene->spot_count; spot++) {
        spot->at.x = width - 2 - spot->at.x;
        spot->front.x = width - 2 - spot->front.x;
    }
    scene->start.x = width - 2 - scene->start.x;
    scene->puzzle.x = width - scene->puzzle.x - scene->puzzle.width;
}

bool drawing_invoke(Pose pose, const DrawingRequest *request, Invocation *made) {
    enum { ATTEMPTS_WITH_RESIDENTS = 2, ATTEMPTS = 4 };
    const Drawing *drawing = pose.drawing;
    g_autofree Work *work = g_new0(Work, 1);
    work->pose = pose;
    work->request = request;
    work->exact = request->exact || drawing->exact;
    work->made = made;
    work->canvas.width = drawing->width;
    work->canvas.height = drawing->height;
    work->canvas.sets[0] = work->canvas.sets[1] = &drawing->colours;
    if (drawing_match(pose, request, work->matches) >= COST_IMPOSSIBLE)
        return false;
    for (int attempt = 0; !lay_out(work, attempt, attempt < ATTEMPTS_WITH_RESIDENTS); attempt++)
        if (attempt + 1 == ATTEMPTS)
            return false;
    if (pose.mirrored)
        mirror(work);
    for (int cell = 0; cell < drawing->width * drawing->height; cell++) {
        int x = cell % drawing->width;
        work->scene.solid[cell] = mask_has(&work->placement.walls, pose.mirrored ? drawing->width - 1 - x : x,
                                           cell / drawing->width);
    }
    canvas_finish(&work->canvas, GBS_MAX_TILES, &work->scene);
    made->scenery = g_memdup2(&work->scene, sizeof work->scene);
    return true;
}
