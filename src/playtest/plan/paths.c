#include "playtest/plan/paths.h"

enum { MARK_ACTOR = 1, MARK_TRIGGER = 2, WAYS = 4 };

/* In the order of the pad's bits. */
static const struct {
    int x, y;
    uint8_t edge; /* that it enters a tile through */
} STEPS[WAYS] = {
    {1, 0, GBS_EDGE_LEFT}, {-1, 0, GBS_EDGE_RIGHT}, {0, -1, GBS_EDGE_BOTTOM}, {0, 1, GBS_EDGE_TOP}};

static int tile_of(int pixel) {
    return pixel >= 0 ? pixel / TILE_PIXELS : -((TILE_PIXELS - 1 - pixel) / TILE_PIXELS);
}

static Rectangle player_at(const Bodies *bodies, int x, int y) {
    Rectangle box = bodies->items[0].box;
    return (Rectangle){x * TILE_PIXELS + box.x, y * TILE_PIXELS + box.y, box.width, box.height};
}

bool paths_touches(const SceneSurvey *scene, const Bodies *bodies, int tile, Rectangle area) {
    int width = scene->source->width;
    return areas_overlap(player_at(bodies, tile % width, tile / width), area);
}

/* On a grid of 16 pixels, the player stands on even columns and odd rows. */
static int snap(int pixel, int offset, int stride, bool rounds_up) {
    int size = stride * TILE_PIXELS;
    return (pixel - offset * TILE_PIXELS + size + (rounds_up ? size - 1 : 0)) / size * stride - stride +
           offset;
}

int paths_player_tile(const SceneSurvey *scene, const Bodies *bodies) {
    const Body *player = &bodies->items[0];
    int x = tile_of(player->x + TILE_PIXELS / 2), y = tile_of(player->y + TILE_PIXELS / 2);
    if (scene->movement == MOVES_ON_GRID) {
        x = snap(player->x, 0, bodies->stride, bodies->facing == CW_BUTTON_RIGHT);
        y = snap(player->y, bodies->stride - 1, bodies->stride, bodies->facing == CW_BUTTON_DOWN);
    }
    const GbsScene *source = scene->source;
    return x >= 0 && y >= 0 && x < source->width && y < source->height ? y * source->width + x : NO_TILE;
}

static int stride_of(const Paths *paths) {
    return paths->scene->movement == MOVES_ON_GRID ? paths->bodies.stride : 1;
}

/* The tiles on which the player would touch an area. */
static Rectangle tiles_touching(const Paths *paths, Rectangle area) {
    Rectangle box = paths->bodies.items[0].box;
    int left = tile_of(area.x - box.x - box.width) + 1, top = tile_of(area.y - box.y - box.height) + 1;
    return (Rectangle){left, top, tile_of(area.x + area.width - 1 - box.x) + 1 - left,
                       tile_of(area.y + area.height - 1 - box.y) + 1 - top};
}

static void mark(const Paths *paths, Rectangle area, uint8_t marks) {
    const GbsScene *scene = paths->scene->source;
    Rectangle tiles = rectangle_clip(tiles_touching(paths, area), scene->width, scene->height);
    for (int y = tiles.y; y < tiles.y + tiles.height; y++)
        for (int x = tiles.x; x < tiles.x + tiles.width; x++)
            paths->tiles[y * scene->width + x].marks |= marks;
}

/* Only the row or column that the player's box enters is tested, as the engine does. */
static bool hits_a_wall(const Paths *paths, int x, int y, int way) {
    const GbsScene *scene = paths->scene->source;
    Rectangle box = player_at(&paths->bodies, x, y);
    int left = tile_of(box.x), right = tile_of(box.x + box.width - 1);
    int top = tile_of(box.y), bottom = tile_of(box.y + box.height - 1);
    if (STEPS[way].x)
        left = right = STEPS[way].x > 0 ? right + 1 : left - 1;
    else
        top = bottom = STEPS[way].y > 0 ? bottom + 1 : top - 1;
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            if (row < 0 || column < 0 || row >= scene->height || column >= scene->width ||
                scene->collisions[row * scene->width + column] & STEPS[way].edge)
                return true;
    return false;
}

static void spread(Paths *paths) {
    const GbsScene *scene = paths->scene->source;
    g_autofree int *queue = g_new(int, (size_t)(scene->width * scene->height));
    int count = 0, stride = stride_of(paths);
    paths->tiles[queue[count++] = paths->start].steps = 1;
    for (int i = 0; i < count; i++) {
        int tile = queue[i], x = tile % scene->width, y = tile / scene->width;
        if (i > 0 && paths->tiles[tile].marks & MARK_TRIGGER)
            continue;
        paths->lowest = MIN(paths->lowest, tile);
        for (int way = 0; way < WAYS; way++) {
            int to_x = x + STEPS[way].x * stride, to_y = y + STEPS[way].y * stride;
            if (to_x < 0 || to_y < 0 || to_x >= scene->width || to_y >= scene->height)
                continue;
            PathTile *next = &paths->tiles[to_y * scene->width + to_x];
            if (next->steps || next->marks & MARK_ACTOR || hits_a_wall(paths, x, y, way))
                continue;
            next->steps = paths->tiles[tile].steps + 1;
            next->came = (uint8_t)(1 << way);
            queue[count++] = to_y * scene->width + to_x;
        }
    }
}

void paths_find(Paths *paths, const SceneSurvey *scene, const Bodies *bodies, bool minds_wanderers) {
    int start = paths_player_tile(scene, bodies);
    paths_clear(paths);
    *paths = (Paths){scene, *bodies, start, start,
                     g_new0(PathTile, (size_t)(scene->source->width * scene->source->height))};
    if (start == NO_TILE)
        return;
    for (int i = 1; i < bodies->count && scene->movement == MOVES_ON_GRID; i++)
        if (bodies->items[i].present && bodies->items[i].solid && (minds_wanderers || !scene->wanders[i]))
            mark(paths, body_area(&bodies->items[i]), MARK_ACTOR);
    for (int i = 0; i < scene->trigger_count; i++)
        if (!paths_touches(scene, bodies, start, scene->actions[i].area))
            mark(paths, scene->actions[i].area, MARK_TRIGGER);
    spread(paths);
}

void paths_clear(Paths *paths) {
    g_clear_pointer(&paths->tiles, g_free);
}

/* Of the tiles of `wanted` that are not in `barred`. */
static int nearest(const Paths *paths, Rectangle wanted, Rectangle barred, bool allows_triggers) {
    const GbsScene *scene = paths->scene->source;
    Rectangle tiles = rectangle_clip(wanted, scene->width, scene->height);
    int best = NO_TILE;
    for (int y = tiles.y; y < tiles.y + tiles.height; y++) {
        for (int x = tiles.x; x < tiles.x + tiles.width; x++) {
            const PathTile *tile = &paths->tiles[y * scene->width + x];
            if (tile->steps && (allows_triggers || !(tile->marks & MARK_TRIGGER)) &&
                !areas_overlap((Rectangle){x, y, 1, 1}, barred) &&
                (best == NO_TILE || tile->steps < paths->tiles[best].steps))
                best = y * scene->width + x;
        }
    }
    return best;
}

static int actors_touched(const Bodies *bodies, int x, int y) {
    int count = 0;
    for (const Body *body = bodies->items + 1; body < bodies->items + bodies->count; body++)
        count += body->present && areas_overlap(player_at(bodies, x, y), body_area(body));
    return count;
}

/* With two actors ahead the engine may take the other, so it prefers a tile with one. */
static int beside_actor(const Paths *paths, const Action *action, uint8_t *facing) {
    const Body *actor = &paths->bodies.items[action->target];
    if (action->target >= paths->bodies.count || !actor->present)
        return NO_TILE;
    Rectangle touching = tiles_touching(paths, body_area(actor));
    int best = NO_TILE, least = INT_MAX;
    for (int way = 0; way < WAYS; way++) {
        for (int i = 0; action->facings >> way & 1 && i < MAX(touching.width, 0) * touching.height; i++) {
            int x = touching.x + i % touching.width, y = touching.y + i / touching.width;
            Rectangle before = {x - STEPS[way].x * stride_of(paths), y - STEPS[way].y * stride_of(paths), 1,
                                1};
            int tile = nearest(paths, before, touching, false);
            int cost = tile == NO_TILE
                           ? INT_MAX
                           : actors_touched(&paths->bodies, x, y) << 16 | paths->tiles[tile].steps;
            if (cost < least) {
                best = tile;
                least = cost;
                *facing = (uint8_t)(1 << way);
            }
        }
    }
    return best;
}

int paths_goal(const Paths *paths, const Action *action, uint8_t *facing) {
    static const Rectangle NOWHERE = {-1, -1, 0, 0};
    *facing = 0;
    if (paths->start == NO_TILE)
        return NO_TILE;
    if (action->kind == ACTION_ACTOR)
        return beside_actor(paths, action, facing);
    if (action->kind == ACTION_SPOT)
        return nearest(paths, (Rectangle){tile_of(action->area.x), tile_of(action->area.y), 1, 1}, NOWHERE,
                       true);
    Rectangle tiles = tiles_touching(paths, action->area);
    if (!paths_touches(paths->scene, &paths->bodies, paths->start, action->area))
        return nearest(paths, tiles, NOWHERE, true);
    return nearest(paths, (Rectangle){tiles.x - 2, tiles.y - 2, tiles.width + 4, tiles.height + 4}, tiles,
                   false);
}

uint8_t paths_step(const Paths *paths, int tile, int goal) {
    while (goal != NO_TILE && goal != paths->start) {
        uint8_t came = paths->tiles[goal].came;
        int way = __builtin_ctz(came);
        goal -= (STEPS[way].y * paths->scene->source->width + STEPS[way].x) * stride_of(paths);
        if (goal == tile)
            return came;
    }
    return 0;
}
