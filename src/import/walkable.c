/* Finds where the player is meant to walk in a scene. Makers often wall off only the rim of what is solid,
 * so the inside of a house or a lake looks like floor. The free places are therefore split into connected
 * areas by flood fill, and an area counts only if an exit is entered from it or a mark lies on it. If none
 * does, the one with the best evidence counts.
 *
 * A scene with no collisions at all borrows them: each tile that the other scenes use votes for wall or
 * floor. */
#include "import/importer.h"

#include "content/drawing/tile_stats.h"
#include "gbs/model/event.h"
#include "gbs/model/tiles.h"

#include <string.h>

enum { NO_AREA = -1, UNSEEN = -2 };

/* The evidence that an area is real ground, against 1 for each place in it. */
enum {
    WORTH_ARRIVAL = 4000,
    WORTH_EXIT = 1000,
    WORTH_BELOW_TRIGGER = 600,
    MOST_EXITS_COUNTED = 3,
    MOST_PLACES_COUNTED = 500,
};

/* Guessing walls. A guess is dropped if too few tiles are known, or too few or too many come out solid. */
enum {
    VOTE_SOLID = 1,
    VOTE_WALKED = -3,
    LEAST_KNOWN_PERCENT = 90,
    LEAST_SOLID_PERCENT = 15,
    MOST_SOLID_PERCENT = 90,
};

typedef struct {
    int size, exits, arrivals;
    bool real;
} Area;

typedef struct {
    const GbsScene *scene;
    int *of_place;
    Area *areas;
    int count;
} Areas;

static bool find_pop(const GbsPlace *place, void *found) {
    *(bool *)found |=
        place->event->command == GBS_SCENE_POP_STATE || place->event->command == GBS_SCENE_POP_ALL_STATE;
    return true;
}

bool trigger_is_exit(const Importer *importer, const GbsTrigger *trigger) {
    bool found =
        mark_value(importer->memory, trigger, "exit") || mark_value(importer->memory, trigger, "tag");
    for (int i = 0; !found && i < importer->links.count; i++)
        found = importer->links.items[i].place.trigger == trigger && !importer->links.items[i].deferred;
    gbs_walk_script(&(GbsPlace){0}, trigger->script, find_pop, &found);
    return found;
}

static int area_at(const Areas *areas, int x, int y) {
    const GbsScene *scene = areas->scene;
    return x < 0 || y < 0 || x >= scene->width || y >= scene->height ? NO_AREA
                                                                     : areas->of_place[y * scene->width + x];
}

static void flood(Areas *areas, int first, int *queue) {
    int width = areas->scene->width, count = 1;
    queue[0] = first;
    areas->of_place[first] = areas->count - 1;
    for (int head = 0; head < count; head++)
        for (int side = 0; side < 4; side++) {
            int x = queue[head] % width + side_step(side).x, y = queue[head] / width + side_step(side).y;
            if (area_at(areas, x, y) == UNSEEN) {
                areas->of_place[y * width + x] = areas->count - 1;
                queue[count++] = y * width + x;
            }
        }
    areas->areas[areas->count - 1].size = count;
}

static Rectangle zone_of(const GbsTrigger *trigger) {
    return (Rectangle){trigger->x - 1, trigger->y, trigger->width + 1, trigger->height};
}

static Areas find_areas(Pool *scratch, const Importer *importer, const WalkableMap *walkable) {
    const GbsScene *scene = walkable->scene;
    int tiles = scene->width * scene->height, *queue = pool_array(scratch, int, (size_t)tiles);
    Areas areas = {scene, .of_place = pool_array(scratch, int, (size_t)tiles)};
    for (int i = 0; i < tiles; i++)
        areas.of_place[i] =
            i % scene->width == scene->width - 1 || walkable->walls[i] || walkable->walls[i + 1] ? NO_AREA
                                                                                                 : UNSEEN;
    for (int i = 0; i < scene->trigger_count; i++) {
        Rectangle zone = rectangle_clip(zone_of(scene->triggers[i]), scene->width, scene->height);
        zone.height *= trigger_is_exit(importer, scene->triggers[i]);
        for (int cell = 0; cell < zone.width * zone.height; cell++)
            areas.of_place[(zone.y + cell / zone.width) * scene->width + zone.x + cell % zone.width] =
                NO_AREA;
    }
    for (int i = 0; i < tiles; i++)
        if (areas.of_place[i] == UNSEEN) {
            (void)pool_append(scratch, areas.areas, areas.count);
            flood(&areas, i, queue);
        }
    return areas;
}

static int worth(const Area *area) {
    return WORTH_ARRIVAL * MIN(area->arrivals, 1) + WORTH_EXIT * MIN(area->exits, MOST_EXITS_COUNTED) +
           MIN(area->size, MOST_PLACES_COUNTED);
}

/* The area from which a trigger is most likely entered: doors are entered from below. With `counting`, it
 * adds the trigger to the `exits` of each area beside it. */
static Area *area_before(const Areas *areas, const GbsTrigger *trigger, bool counting) {
    Rectangle zone = zone_of(trigger),
              around = rectangle_clip(rectangle_grown(zone, 1, 1), areas->scene->width, areas->scene->height);
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    Area *best = NULL;
    for (int cell = 0, highest = 0; cell < around.width * around.height; cell++) {
        int x = around.x + cell % around.width, y = around.y + cell / around.width,
            index = area_at(areas, x, y);
        if (index == NO_AREA ||
            ((x < zone.x || x >= zone.x + zone.width) && (y < zone.y || y >= zone.y + zone.height)))
            continue;
        Area *area = &areas->areas[index];
        area->exits += counting && g_hash_table_add(counted, area);
        int score = worth(area) + (y == zone.y + zone.height ? WORTH_BELOW_TRIGGER : 0);
        if (score > highest)
            highest = score, best = area;
    }
    return best;
}

static void count_arrival(const Areas *areas, int x, int y) {
    if (area_at(areas, x, y) != NO_AREA &&
        x + y > 0) /* 0, 0 is what a maker leaves when it does not matter */
        areas->areas[area_at(areas, x, y)].arrivals++;
}

static void find_reached(Importer *importer, WalkableMap *walkable) {
    g_autoptr(Pool) scratch = pool_new();
    const GbsScene *scene = walkable->scene;
    Areas areas = find_areas(scratch, importer, walkable);
    for (const GbsLink *link = importer->links.items;
         link && link < importer->links.items + importer->links.count; link++)
        if (link->target == scene && link->placed)
            count_arrival(&areas, link->x, link->y);
    bool vouched = false;
    for (int counting = true; counting >= false; counting--)
        for (int i = 0; i < scene->trigger_count; i++) {
            const GbsTrigger *trigger = scene->triggers[i];
            int under = mark_point(scratch, trigger) < 0
                            ? NO_AREA
                            : area_at(&areas, trigger->x, trigger->y + trigger->height - 1);
            Area *area = under != NO_AREA                     ? &areas.areas[under]
                         : trigger_is_exit(importer, trigger) ? area_before(&areas, trigger, counting)
                                                              : NULL;
            if (area && !counting)
                vouched = area->real = true;
        }
    if (scene == gbs_start_scene(importer->project))
        count_arrival(&areas, importer->project->settings.start_x, importer->project->settings.start_y);
    Area *likeliest = areas.areas;
    for (int i = 1; i < areas.count; i++)
        likeliest = worth(&areas.areas[i]) > worth(likeliest) ? &areas.areas[i] : likeliest;
    if (likeliest && !vouched)
        likeliest->real = true;
    walkable->reached = pool_array(importer->memory, bool, (size_t)(scene->width * scene->height));
    for (int i = 0; i < scene->width * scene->height; i++)
        walkable->reached[i] = areas.of_place[i] != NO_AREA && areas.areas[areas.of_place[i]].real;
}

/* ---- Scenes without walls ---- */

static bool has_walls(const WalkableMap *walkable) {
    return memchr(walkable->walls, true, (size_t)walkable->scene->width * (size_t)walkable->scene->height) !=
           NULL;
}

static GbsTile tile_of(const GbsScene *scene, int cell) {
    const GbsAsset *background = gbs_find_asset(scene->project, GBS_BACKGROUND, scene->background_id);
    return gbs_tile_at(background->picture, cell % scene->width, cell / scene->width);
}

/* For each tile of the scenes that have walls: how much more often it is solid than walked on. */
static void count_votes(const WalkableMap *walkable, GbsTileSet *tiles, GArray *votes) {
    for (int cell = 0; cell < walkable->scene->width * walkable->scene->height; cell++) {
        GbsTile tile = tile_of(walkable->scene, cell);
        int number = gbs_tiles_add(tiles, &tile);
        g_array_set_size(votes, (guint)tiles->count);
        g_array_index(votes, int, number) +=
            walkable->reached[cell] || (cell > 0 && walkable->reached[cell - 1]) ? VOTE_WALKED : VOTE_SOLID;
    }
}

static bool guess_walls(WalkableMap *walkable, const GbsTileSet *tiles, const GArray *votes) {
    int cells = walkable->scene->width * walkable->scene->height, known = 0, solid = 0;
    g_autoptr(Pool) scratch = pool_new();
    bool *walls = pool_array(scratch, bool, (size_t)cells);
    for (int cell = 0; cell < cells; cell++) {
        GbsTile tile = tile_of(walkable->scene, cell);
        int number = gbs_tiles_find(tiles, &tile);
        known += number >= 0;
        solid += walls[cell] = number < 0 || g_array_index(votes, int, number) > 0;
    }
    if (100 * known < LEAST_KNOWN_PERCENT * cells || 100 * solid < LEAST_SOLID_PERCENT * cells ||
        100 * solid > MOST_SOLID_PERCENT * cells)
        return false;
    memcpy(walkable->walls, walls, (size_t)cells);
    return true;
}

/* A room drawn on a blank picture: all that is outside its bounds is solid. */
static bool wall_off_margin(WalkableMap *walkable) {
    enum { LEAST_TILES = 36, LEAST_FILLED_PERCENT = 70 };
    const GbsScene *scene = walkable->scene;
    GbsTile blank = tile_of(scene, 0);
    int left = scene->width, top = scene->height, right = 0, bottom = 0, drawn = 0;
    for (int cell = 0; cell < scene->width * scene->height; cell++) {
        GbsTile tile = tile_of(scene, cell);
        if (memcmp(&tile, &blank, sizeof tile) == 0)
            continue;
        int x = cell % scene->width, y = cell / scene->width;
        left = MIN(left, x), top = MIN(top, y), right = MAX(right, x + 1), bottom = MAX(bottom, y + 1),
        drawn++;
    }
    if (drawn < LEAST_TILES || left == 0 || top == 0 || right == scene->width ||
        100 * drawn < LEAST_FILLED_PERCENT * (right - left) * (bottom - top))
        return false;
    for (int cell = 0; cell < scene->width * scene->height; cell++) {
        int x = cell % scene->width, y = cell / scene->width;
        walkable->walls[cell] = x < left || x >= right || y < top || y >= bottom;
    }
    return true;
}

static void judge_wall_less(Importer *importer, WalkableMap *walkable, const GbsTileSet *tiles,
                            const GArray *votes) {
    const GbsScene *scene = walkable->scene;
    walkable->unused = screen_reason(importer, scene, false);
    if (!walkable->unused && guess_walls(walkable, tiles, votes))
        import_note(importer, scene,
                    "It has no collisions, so tiles that are walls in the other scenes were made solid.");
    else if (!walkable->unused && wall_off_margin(walkable))
        import_note(importer, scene, "It has no collisions, so the blank margin round it was made solid.");
    find_reached(importer, walkable);
}

static bool read_walls(Importer *importer, WalkableMap *walkable) {
    const GbsScene *scene = walkable->scene;
    const GbsAsset *background = gbs_find_asset(importer->project, GBS_BACKGROUND, scene->background_id);
    bool adventure = g_str_equal(scene->type, "ADVENTURE");
    if (mark_in_scene(importer->memory, scene, "skip"))
        import_note(importer, scene, "Left out: it is marked @skip.");
    else if (!adventure && !g_str_equal(scene->type, "TOPDOWN"))
        import_note(importer, scene, "Left out: it is a %s scene, and only top-down ones can be templates.",
                    scene->type);
    else if (!background || !background->picture)
        import_note(importer, scene, "Left out: its background %s.",
                    background ? background->problem : "no longer exists");
    else if (background->picture->width < 8 * scene->width ||
             background->picture->height < 8 * scene->height || MIN(scene->width, scene->height) < 2)
        import_note(importer, scene,
                    "Left out: its background does not cover its %d by %d tiles. Open the project in GB "
                    "Studio and save it.",
                    scene->width, scene->height);
    else
        walkable->walls = pool_array(importer->memory, bool, (size_t)(scene->width * scene->height));
    if (!walkable->walls)
        return false;
    if (adventure)
        import_note(importer, scene,
                    "It is an adventure scene, and the player will now walk it tile by tile.");
    bool one_way = false;
    for (int i = 0; i < scene->width * scene->height; i++) {
        walkable->walls[i] = scene->collisions[i] & GBS_WALL;
        one_way |= walkable->walls[i] && (scene->collisions[i] & GBS_WALL) != GBS_WALL;
    }
    if (one_way)
        import_note(importer, scene, "Its one-way tiles became walls.");
    return true;
}

WalkableMap *import_walkable(Importer *importer) {
    const GbsProject *project = importer->project;
    WalkableMap *all = pool_array(importer->memory, WalkableMap, (size_t)project->scene_count);
    GbsTileSet tiles = {.memory = importer->memory};
    g_autoptr(GArray) votes = g_array_new(FALSE, TRUE, sizeof(int));
    for (int i = 0; i < project->scene_count; i++) {
        all[i].scene = project->scenes[i];
        if (!read_walls(importer, &all[i]) || !has_walls(&all[i]))
            continue;
        find_reached(importer, &all[i]);
        all[i].unused = screen_reason(importer, all[i].scene, true);
        if (!all[i].unused)
            count_votes(&all[i], &tiles, votes);
    }
    for (int i = 0; i < project->scene_count; i++)
        if (all[i].walls && !all[i].reached)
            judge_wall_less(importer, &all[i], &tiles, votes);
    return all;
}
