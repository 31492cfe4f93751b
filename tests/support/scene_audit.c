#include "support/scene_audit.h"

#include "gbs/model/tiles.h"

#include <string.h>

enum { TILES = GBS_MAX_SIDE * GBS_MAX_SIDE };

static const TilePoint STEPS[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

static const Region *any_region(const Library *library, Rng *stream) {
    return library->all_regions[rng_below(stream, (uint32_t)library->all_region_count)];
}

static void add_any_exits(SceneRequest *request, Rng *stream) {
    for (int side = EXIT_NORTH; side <= EXIT_WEST; side++) {
        int offset = rng_between(stream, SCENERY_MIN_OFFSET, scenery_max_offset(request, (ExitKind)side));
        offset *= rng_percent(stream, 80);
        if (rng_percent(stream, 55))
            request->exits[request->exit_count++] = (ExitRequest){.kind = (ExitKind)side, .offset = offset};
    }
    for (int i = request->template->door_count + SCENERY_EXTRA_PORTALS; i > 0; i--) {
        ExitKind kind = (ExitKind)rng_between(stream, EXIT_DOOR, EXIT_UP);
        if (rng_percent(stream, 35))
            request->exits[request->exit_count++] = (ExitRequest){.kind = kind, .tag = i % 2 ? "shop" : NULL};
    }
    for (int i = 0, gates = 0; i < request->exit_count && gates < SCENERY_MAX_GATES; i++) {
        request->exits[i].gate = rng_percent(stream, 25);
        gates += request->exits[i].gate;
    }
}

SceneRequest scene_any_request(const Library *library, const Template *template, Rng *stream) {
    const Region *listed = library_region(library, template->regions[0]);
    SceneRequest request = {.template = template, .region = listed ? listed : any_region(library, stream)};
    request.seed = rng_next(stream);
    request.width =
        rng_percent(stream, 60) ? template->width : rng_between(stream, template->width, TEMPLATE_MAX_SIDE);
    request.height =
        rng_percent(stream, 60) ? template->height : rng_between(stream, template->height, TEMPLATE_MAX_SIDE);
    request.width += request.width * request.height % 2;
    add_any_exits(&request, stream);
    for (int i = rng_between(stream, 0, SCENERY_MAX_SPOTS); i > 0; i--)
        request.spots[rng_below(stream, SPOT_KIND_COUNT)]++;
    request.puzzle = template_serves(template, PURPOSE_PUZZLE);
    if (rng_percent(stream, 20)) {
        request.blend = any_region(library, stream);
        request.blend_side = (ExitKind)rng_between(stream, EXIT_NORTH, EXIT_WEST);
    }
    return request;
}

typedef struct {
    const Scenery *scene;
    uint8_t blocked[TILES];
    bool stood[TILES]; /* by the body's left tile */
    bool left_by[SCENERY_MAX_EXITS];
} Walk;

static bool touches(TileRect area, TilePoint body) {
    return body.x + 1 >= area.x && body.x < area.x + area.width && body.y >= area.y &&
           body.y < area.y + area.height;
}

static int exit_under(const Scenery *scene, TilePoint body) {
    for (int i = 0; i < scene->exit_count; i++)
        if (touches(scene->exits[i].trigger, body))
            return i;
    return -1;
}

static bool is_free(const Walk *walk, TilePoint body) {
    int width = walk->scene->width;
    return body.x >= 0 && body.y >= 0 && body.x + 1 < width && body.y < walk->scene->height &&
           !walk->blocked[body.y * width + body.x] && !walk->blocked[body.y * width + body.x + 1];
}

static bool has_stood(const Walk *walk, TilePoint body) {
    return is_free(walk, body) && walk->stood[body.y * walk->scene->width + body.x];
}

static void block(Walk *walk, TileRect area) {
    for (int i = 0; i < area.width * area.height; i++)
        walk->blocked[(area.y + i / area.width) * walk->scene->width + area.x + i % area.width] = true;
}

static TileRect cell_of(TilePoint body) {
    return (TileRect){body.x, body.y - 1, 2, 2};
}

/* With an actor on every spot and on one gate, or none for -1. */
static void walk_from_start(Walk *walk, const Scenery *scene, int shut_gate) {
    *walk = (Walk){.scene = scene};
    memcpy(walk->blocked, scene->solid, sizeof walk->blocked);
    for (int i = 0; i < scene->spot_count; i++)
        block(walk, cell_of(scene->spots[i].at));
    if (shut_gate >= 0)
        block(walk, cell_of(scene->exits[shut_gate].gate));
    if (!scene->bare)
        block(walk, scene->puzzle);
    TilePoint queue[TILES] = {scene->start};
    walk->stood[scene->start.y * scene->width + scene->start.x] = true;
    for (int head = 0, tail = is_free(walk, scene->start); head < tail; head++) {
        int exit = exit_under(scene, queue[head]);
        if (exit >= 0)
            walk->left_by[exit] = true;
        for (int side = 0; side < 4 && exit < 0; side++) {
            TilePoint next = {queue[head].x + STEPS[side].x, queue[head].y + STEPS[side].y};
            if (!is_free(walk, next) || has_stood(walk, next))
                continue;
            walk->stood[next.y * scene->width + next.x] = true;
            queue[tail++] = next;
        }
    }
}

static bool are_neighbours(TilePoint a, TilePoint b) {
    return ABS(a.x - b.x) + ABS(a.y - b.y) == 2 && (a.x == b.x || a.y == b.y);
}

static const char *audit_picture(const SceneRequest *request, const Scenery *scene) {
    if (scene->width != 2 * request->width || scene->height != 2 * request->height)
        return "it is not of the size asked for";
    Picture shades = {8 * scene->width, 8 * scene->height, scene->shades};
    /* A tile that moves may look like another. */
    int looks = gbs_count_tiles(&shades, false);
    if (looks > scene->tile_count || looks + scene->motion.count < scene->tile_count ||
        scene->tile_count > GBS_MAX_TILES)
        return "it has too many tiles, or miscounts them";
    for (int i = 0; i < scene->width * scene->height; i++)
        if (scene->tile_palettes[i] < '0' || scene->tile_palettes[i] >= '0' + scene->palette_count)
            return "a tile has no palette";
    return scene->palette_count > GBS_MAX_PALETTES ? "it has too many palettes" : NULL;
}

static const char *audit_floor(const Walk *walk) {
    const Scenery *scene = walk->scene;
    for (int y = 1; y < scene->height; y += 2) {
        for (int x = 0; x < scene->width; x += 2) {
            TilePoint body = {x, y};
            bool is_exit = exit_under(scene, body) >= 0 || exit_under(scene, (TilePoint){x, y - 1}) >= 0;
            if (!is_free(walk, body) || is_exit)
                continue;
            if (x == 0 || y == 1 || x == scene->width - 2 || y == scene->height - 1)
                return "the border has a gap that is no exit";
            if (!has_stood(walk, body))
                return "some floor cannot be reached";
        }
    }
    return NULL;
}

static const char *audit_exit(const ExitRequest *asked, int index, const Walk *open) {
    const Scenery *scene = open->scene;
    const SceneExit *exit = &scene->exits[index];
    if (exit->kind != asked->kind && (asked->kind != EXIT_DOOR || exit->kind != EXIT_DOWN))
        return "an exit is of another kind";
    if (asked->offset && (asked->kind % 2 ? exit->trigger.y : exit->trigger.x) != 2 * asked->offset)
        return "an opening is not where it was asked for";
    if (!open->left_by[index] || !has_stood(open, exit->arrival))
        return "an exit cannot be reached";
    if (exit_under(scene, exit->arrival) >= 0)
        return "an arrival is on a trigger";
    if (!asked->gate)
        return NULL;
    Walk shut;
    walk_from_start(&shut, scene, index);
    for (int i = 0; i < scene->exit_count; i++)
        if (shut.left_by[i] == (i == index))
            return "a gate cuts off the wrong exits";
    if (has_stood(&shut, exit->arrival) || !is_free(&shut, exit->arrival))
        return "an arrival is not behind its gate";
    return has_stood(&shut, exit->inside) && are_neighbours(exit->inside, exit->gate)
               ? NULL
               : "a gate cannot be talked to";
}

static const char *audit_spots(const SceneRequest *request, const Walk *walk) {
    const Scenery *scene = walk->scene;
    int counts[SPOT_KIND_COUNT] = {0};
    for (const SceneSpot *spot = scene->spots; spot < scene->spots + scene->spot_count; spot++) {
        counts[spot->kind]++;
        if (scene->solid[spot->at.y * scene->width + spot->at.x] || touches(scene->puzzle, spot->at))
            return "a spot is in a wall or on the puzzle floor";
        if (!has_stood(walk, spot->front) || !are_neighbours(spot->front, spot->at))
            return "a spot cannot be talked to";
        for (const SceneSpot *other = scene->spots; other < spot; other++)
            if (other->at.x == spot->at.x && other->at.y == spot->at.y)
                return "two spots are in one place";
    }
    return memcmp(counts, request->spots, sizeof counts) == 0 ? NULL : "the spots are not those asked for";
}

static const char *audit_puzzle(const Scenery *scene) {
    TileRect area = scene->puzzle;
    for (int i = 0; i < area.width * area.height; i++)
        if (scene->solid[(area.y + i / area.width) * scene->width + area.x + i % area.width])
            return "the puzzle floor is not clear";
    return area.width >= 8 && area.height >= 6 ? NULL : "the puzzle floor is too small";
}

const char *scene_audit(const SceneRequest *request, const Scenery *scene) {
    if (!scene)
        return "no scene was made";
    Walk walk;
    walk_from_start(&walk, scene, -1);
    const char *fault = audit_picture(request, scene);
    for (int i = 0; !fault && i < request->exit_count; i++)
        fault = audit_exit(&request->exits[i], i, &walk);
    fault = fault ? fault : audit_floor(&walk);
    fault = fault ? fault : audit_spots(request, &walk);
    return fault || !request->puzzle ? fault : audit_puzzle(scene);
}
