/* Decides which walkers are tracked, in three stages: split the ranges, untrack those that have room, and let
 * the ranges grow. Each stage hands every case that it finds to the next.
 *
 * A stage treats the player in one of two ways. One who is free to walk off is no obstacle, and all such
 * poses are dealt with together. Any other is `pinned`: an obstacle, taken one tile at a time. */
#include "proof/program/wanderers.h"

#include <string.h>

enum {
    /* The two smallest patches of floor on which one body can walk past another: below it, or beside it. */
    WIDE_PATCH_WIDTH = 2 * BODY_REACH + 1,
    WIDE_PATCH_HEIGHT = 2,
    TALL_PATCH_WIDTH = BODY_REACH + 1,
    TALL_PATCH_HEIGHT = 2 * BODY_REACH,
    TILES_A_WALKER = WIDE_PATCH_WIDTH * WIDE_PATCH_HEIGHT,
    /* A body that lands this near the player may wedge a walker that stands between them. */
    WEDGING_DISTANCE = BODY_REACH + 1,
    MOST_CASES = 50000,
    WORK_A_CASE = 8 /* in runs of a script, which are that much quicker */
};

typedef struct {
    Machine *machine;
    Terrain *terrains;
    GArray *arrangements;
    int cases_left;
} Settler;

typedef struct {
    Poses poses;
    bool is_pinned, guessed;
} Case;

/* ---- Room ---- */

static const SceneBodies *bodies_of(const Machine *machine) {
    return &machine->program->bodies[machine->state->scene_index];
}

static bool is_solid(const Machine *machine, int body) {
    return machine_solid_bodies(machine, 1U << body);
}

/* Adds to `patches` those of `tiles` that lie in some whole patch of this size. */
static void add_patches(Tiles *patches, const Tiles *tiles, int width, int height) {
    for (int top = 0; top + height <= TILES_A_SIDE; top++) {
        uint32_t columns = tiles->rows[top];
        for (int y = top + 1; y < top + height && columns; y++)
            columns &= tiles->rows[y];
        if (!columns)
            continue;
        for (int x = 1; x < width; x++)
            columns &= columns >> 1;
        for (int x = 1; x < width; x++)
            columns |= columns << 1;
        for (int y = top; y < top + height; y++)
            patches->rows[y] |= columns;
    }
}

/* Whether a stretch of floor has a place to be passed in for each walker that is on it or next to it. */
static bool has_room(const Settler *settler, Tiles tiles) {
    Machine *machine = settler->machine;
    Tiles plain = tiles, patches = {{0}};
    tiles_remove(&plain, &floor_terrain(machine, settler->terrains)->triggered);
    add_patches(&patches, &plain, WIDE_PATCH_WIDTH, WIDE_PATCH_HEIGHT);
    add_patches(&patches, &plain, TALL_PATCH_WIDTH, TALL_PATCH_HEIGHT);
    int places = tiles_count(&patches) / TILES_A_WALKER;
    unsigned walkers = machine_solid_bodies(machine, bodies_of(machine)->walkers);
    if (!places || places >= __builtin_popcount(walkers))
        return places > 0;
    Tiles near = tiles_dilated(&tiles, BODY_REACH);
    for (int body = 1; walkers >> body; body++) {
        Tiles range = machine_range(machine, body);
        places -= has_body(walkers, body) && tiles_intersect(&range, &near);
    }
    return places >= 0;
}

/* A walker that is not solid is in nobody's way, so the player need not keep it anywhere. */
static Tiles open_to_walker(const Settler *settler, int body, bool is_pinned) {
    Machine *machine = settler->machine;
    unsigned player = is_pinned && is_solid(machine, body) ? 0 : 1U << WORLD_PLAYER;
    return floor_open_to(machine, settler->terrains, body, machine->at.untracked | player);
}

static Tiles roaming_of(const Settler *settler, int body, bool is_pinned) {
    Tiles open = open_to_walker(settler, body, is_pinned);
    return tiles_flood(&open, machine_range(settler->machine, body));
}

/* The plain tiles, of those joined to `tiles`, in areas that have room or that none of `walkers` comes near.
 */
static Tiles free_tiles(const Settler *settler, const Tiles *plain, Tiles tiles, unsigned walkers) {
    Machine *machine = settler->machine;
    /* With a script on a direction, the way back from a step may be shut. */
    if (machine->state->bound_buttons & ~WORLD_BUTTONS_ACTION)
        return (Tiles){{0}};
    walkers = machine_solid_bodies(machine, walkers);
    if (!walkers || machine->state->bodies[WORLD_PLAYER].flags & WORLD_BODY_GHOST)
        return *plain;
    Tiles free = {{0}};
    tiles_keep(&tiles, plain);
    for (Pose tile; tiles_take(&tiles, &tile);) {
        Tiles area = tiles_flood(plain, tiles_of(tile.x, tile.y));
        tiles_remove(&tiles, &area);
        bool is_free = true;
        for (int body = has_room(settler, area) ? BODY_COUNT : 1; walkers >> body; body++) {
            if (has_body(walkers, body)) {
                Tiles roaming = roaming_of(settler, body, false);
                Tiles near = tiles_dilated(&roaming, 1);
                is_free &= !tiles_intersect(&area, &near);
            }
        }
        if (is_free)
            tiles_add(&free, &area);
    }
    return free;
}

Tiles wanderers_leave_free(Machine *machine, Terrain *terrains, const Floor *floor, Tiles tiles) {
    return free_tiles(&(Settler){.machine = machine, .terrains = terrains}, &floor->plain, tiles,
                      machine->at.untracked);
}

/* Takes the poses in which the player can walk off, as far as `walkers` go. */
static Poses take_free_poses(const Settler *settler, Poses *poses, unsigned walkers) {
    Machine *machine = settler->machine;
    Tiles plain = floor_open_to(machine, settler->terrains, WORLD_PLAYER, machine->at.untracked);
    tiles_remove(&plain, &floor_terrain(machine, settler->terrains)->triggered);
    Tiles free = free_tiles(settler, &plain, poses_tiles(poses), walkers);
    return poses_take_on(poses, &free);
}

/* Takes the poses on one tile, and puts the machine's player there. False if there are none. */
static bool take_pinned(Machine *machine, Case *from, Case *pinned) {
    Tiles tiles = poses_tiles(&from->poses);
    Pose tile;
    if (!tiles_take(&tiles, &tile))
        return false;
    tiles = tiles_of(tile.x, tile.y);
    *pinned = (Case){poses_take_on(&from->poses, &tiles), true, from->guessed};
    machine_set_pose(machine, tile);
    return true;
}

/* ---- Stage 3: ranges grow ---- */

static void add_arrangement(Settler *settler, const Case *found) {
    Machine *machine = settler->machine;
    const Annotations before = machine->at;
    for (int body = 1; before.untracked >> body; body++) {
        if (has_body(before.untracked, body)) {
            Tiles range = roaming_of(settler, body, found->is_pinned);
            machine_set_range(machine, body, &range);
        }
    }
    machine->at.moved = machine->at.ranges_are_tied = 0;
    WorldBody bodies[BODY_COUNT];
    memcpy(bodies, machine->state->bodies, sizeof bodies);
    Arrangement new = {machine_store(machine), found->poses, found->guessed};
    memcpy(machine->state->bodies, bodies, sizeof bodies);
    machine->at = before;
    for (guint i = 0; i < settler->arrangements->len; i++) {
        Arrangement *old = &g_array_index(settler->arrangements, Arrangement, i);
        if (old->state == new.state && old->guessed == new.guessed) {
            poses_add(&old->poses, &new.poses);
            return;
        }
    }
    g_array_append_val(settler->arrangements, new);
}

static void grow_ranges(Settler *settler, Case rest) {
    Machine *machine = settler->machine;
    Case free = {rest.poses, false, rest.guessed};
    if (machine_solid_bodies(machine, machine->at.untracked))
        free.poses = take_free_poses(settler, &rest.poses, machine->at.untracked);
    else
        rest.poses = (Poses){0};
    if (!poses_are_empty(&free.poses))
        add_arrangement(settler, &free);
    for (Case pinned; take_pinned(machine, &rest, &pinned);)
        add_arrangement(settler, &pinned);
}

/* ---- Stage 2: walkers that have room are untracked ---- */

/* One that stands where no step could end, as in a wall, has a step to take that it cannot take back. */
static bool can_walk_off(const Settler *settler, int body, bool is_pinned) {
    Tiles tile = machine_range(settler->machine, body);
    Tiles open = open_to_walker(settler, body, is_pinned);
    return tiles_intersect(&tile, &open) &&
           (!is_solid(settler->machine, body) || has_room(settler, tiles_flood(&open, tile)));
}

static void untrack_walkers(Settler *settler, Case rest);

static void untrack(Settler *settler, int body, const Case *found) {
    Machine *machine = settler->machine;
    const WorldBody walker = machine->state->bodies[body];
    Tiles tile = machine_range(machine, body);
    machine_set_range(machine, body, &tile);
    untrack_walkers(settler, *found);
    machine_track(machine, body, (Pose){walker.x, walker.y, GBS_DOWN});
}

static void untrack_walkers(Settler *settler, Case rest) {
    Machine *machine = settler->machine;
    unsigned tracked = wanderers_tracked(machine) & ~bodies_of(machine)->watched;
    for (int body = 1; tracked >> body && !poses_are_empty(&rest.poses); body++) {
        if (!has_body(tracked, body) || !can_walk_off(settler, body, false))
            continue;
        Case free = {take_free_poses(settler, &rest.poses, 1U << body), false, rest.guessed};
        if (!poses_are_empty(&free.poses))
            untrack(settler, body, &free);
        Case others = rest;
        for (Case pinned; take_pinned(machine, &others, &pinned);) {
            if (can_walk_off(settler, body, true)) {
                poses_remove(&rest.poses, &pinned.poses);
                untrack(settler, body, &pinned);
            }
        }
    }
    if (!poses_are_empty(&rest.poses))
        grow_ranges(settler, rest);
}

/* ---- Stage 1: ranges are split ---- */

/* Where a body may be wedged with an untracked walker, by an actor that has been moved. */
static Tiles disturbed_tiles(const Machine *machine) {
    unsigned moved = machine->at.moved & ~(unsigned)machine->at.untracked;
    Tiles landings = {{0}};
    for (int body = 1; moved >> body; body++)
        if (has_body(moved, body) && is_solid(machine, body))
            tiles_put(&landings, machine->state->bodies[body].x, machine->state->bodies[body].y, true);
    return tiles_dilated(&landings, WEDGING_DISTANCE);
}

/* The tiles that are side by side with some of `bodies`, which are tracked. */
static Tiles tiles_beside(const Machine *machine, unsigned bodies) {
    Tiles tiles = {{0}};
    for (int index = 0; bodies >> index; index++) {
        const WorldBody *body = &machine->state->bodies[index];
        for (int right = -1; right <= 1 && has_body(bodies, index); right++)
            tiles_put(&tiles, body->x + right, body->y, true);
    }
    return tiles;
}

/* The obstacles that can walk off. */
static unsigned passing_obstacles(const Machine *machine, bool is_pinned) {
    unsigned tracked = bodies_of(machine)->walkers & ~(unsigned)machine->at.untracked;
    return machine_solid_bodies(machine, tracked | (unsigned)is_pinned << WORLD_PLAYER);
}

/* Two solid bodies never walk into each other's row, so they can overlap there only if one was moved. */
static Tiles possible_tiles(const Machine *machine, int body, bool is_pinned) {
    Tiles range = machine_range(machine, body);
    if (is_solid(machine, body) && !has_body(machine->at.moved, body)) {
        Tiles beside =
            tiles_beside(machine, passing_obstacles(machine, is_pinned) & ~(unsigned)machine->at.moved);
        tiles_remove(&range, &beside);
    }
    return range;
}

/* The tiles on which a walker may be wedged with another untracked one. Of two bodies that touch, the lower
 * can always step down, so it takes a tile with no way down. A walker that has just been made solid may
 * overlap another near any such tile. Otherwise the upper must have no way up, and an actor must have landed
 * nearby. */
static Tiles wedging_tiles(const Machine *machine, int body, const Tiles *open) {
    unsigned solid = machine_solid_bodies(machine, machine->at.untracked);
    Tiles shared = {{0}};
    if (!machine->at.moved || !has_body(solid, body))
        return shared;
    for (int other = 1; solid >> other; other++) {
        Tiles range = machine_range(machine, other);
        if (other != body && has_body(solid, other))
            tiles_add(&shared, &range);
    }
    Tiles with_way_down = tiles_stepped(open, GBS_UP, 1), with_way_up = tiles_stepped(open, GBS_DOWN, 1);
    Tiles lower = shared, upper = shared;
    tiles_remove(&lower, &with_way_down);
    if (has_body(machine->at.moved, body))
        return tiles_dilated(&lower, 1);
    tiles_remove(&upper, &with_way_up);
    Tiles near_upper = tiles_dilated(&upper, 1), near_landing = disturbed_tiles(machine);
    tiles_keep(&lower, &near_upper);
    tiles_keep(&lower, &near_landing);
    return lower;
}

/* A walker may stand just above one who has come up to it, where no step could end. Adds those of `tiles`
 * from which every step leads into `part`. */
static void add_tiles_above_others(const Settler *settler, int body, bool is_pinned, const Tiles *open,
                                   Tiles tiles, Tiles *part) {
    Machine *machine = settler->machine;
    Tiles beside = tiles_beside(machine, passing_obstacles(machine, is_pinned));
    Tiles above = tiles_stepped(&beside, GBS_UP, 1);
    if (!tiles_intersect(&tiles, &above))
        return;
    Tiles ground =
        floor_open_to(machine, settler->terrains, body, bodies_of(machine)->walkers | 1U << WORLD_PLAYER);
    tiles_keep(&above, &ground);
    tiles_remove(&above, &beside);
    Tiles elsewhere = *open;
    tiles_remove(&elsewhere, part);
    Tiles next_to_part = tiles_within_a_step(&above, part);
    Tiles next_to_elsewhere = tiles_within_a_step(&above, &elsewhere);
    tiles_keep(&tiles, &next_to_part);
    tiles_remove(&tiles, &next_to_elsewhere);
    tiles_add(part, &tiles);
}

/* Moves to `parts` each piece of `tiles` from which a walker can get to the same stretch with room. */
static void take_parts_with_room(const Settler *settler, int body, bool is_pinned, Tiles *tiles,
                                 GArray *parts) {
    Tiles open = open_to_walker(settler, body, is_pinned);
    Tiles wedging = wedging_tiles(settler->machine, body, &open);
    Tiles safe = *tiles;
    tiles_remove(&safe, &wedging);
    Tiles left = safe;
    tiles_keep(&left, &open);
    for (Pose tile; tiles_take(&left, &tile);) {
        Tiles part = tiles_flood(&open, tiles_of(tile.x, tile.y));
        tiles_remove(&left, &part);
        if (!is_solid(settler->machine, body) || has_room(settler, part)) {
            add_tiles_above_others(settler, body, is_pinned, &open, safe, &part);
            tiles_keep(&part, &safe);
            tiles_remove(tiles, &part);
            g_array_append_val(parts, part);
        }
    }
}

/* Whether the player could have waited for a walker to be on one of some tiles, before all this began. */
static bool can_wait_for(const Settler *settler, const Case *found, const Tiles *tiles) {
    const Machine *machine = settler->machine;
    if (machine->at.ranges_are_tied)
        return false;
    Tiles in_the_way = found->is_pinned ? floor_tiles_blocking(machine_player_pose(machine)) : (Tiles){{0}};
    bool is_alone = __builtin_popcount(bodies_of(machine)->walkers) == 1;
    return has_room(settler, *tiles) ||
           (is_alone && !has_body(machine->at.moved, WORLD_PLAYER) && !tiles_intersect(tiles, &in_the_way));
}

static void split_ranges(Settler *settler, const Case *found, unsigned unsplit) {
    Machine *machine = settler->machine;
    if (--settler->cases_left < 0)
        return;
    if (!unsplit) {
        const WorldBody player = machine->state->bodies[WORLD_PLAYER];
        untrack_walkers(settler, *found);
        machine->state->bodies[WORLD_PLAYER] = player;
        return;
    }
    int body = __builtin_ctz(unsplit);
    const Annotations before = machine->at;
    Tiles rest = possible_tiles(machine, body, found->is_pinned);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Tiles));
    take_parts_with_room(settler, body, found->is_pinned, &rest, parts);
    Case next = *found;
    for (guint i = 0; i < parts->len; i++) {
        const Tiles *part = &g_array_index(parts, Tiles, i);
        next.guessed = found->guessed || (parts->len > 1 && !can_wait_for(settler, found, part));
        machine_set_range(machine, body, part);
        split_ranges(settler, &next, unsplit & ~(1U << body));
        machine->at = before;
    }
    for (Pose tile; tiles_take(&rest, &tile);) {
        Tiles one = tiles_of(tile.x, tile.y);
        next.guessed = found->guessed || !can_wait_for(settler, found, &one);
        machine_track(machine, body, tile);
        split_ranges(settler, &next, machine->at.untracked); /* as the others have a new obstacle */
        machine->at = before;
    }
}

bool wanderers_settle(Machine *machine, Terrain *terrains, const Poses *poses, GArray *arrangements,
                      uint64_t *work) {
    Settler settler = {machine, terrains, arrangements, MOST_CASES};
    Case free = {.poses = *poses}, rest = {0};
    if (machine_solid_bodies(machine, machine->at.untracked)) {
        bool may_overlap = machine->at.moved & (machine->at.untracked | 1U << WORLD_PLAYER);
        Tiles disturbed = may_overlap ? tiles_everywhere() : disturbed_tiles(machine);
        Poses calm = *poses;
        rest.poses = poses_take_on(&calm, &disturbed);
        free.poses = take_free_poses(&settler, &calm, machine->at.untracked);
        poses_add(&rest.poses, &calm);
    }
    if (!poses_are_empty(&free.poses))
        split_ranges(&settler, &free, machine->at.untracked);
    for (Case pinned; settler.cases_left >= 0 && take_pinned(machine, &rest, &pinned);)
        split_ranges(&settler, &pinned, machine->at.untracked);
    *work += (uint64_t)(WORK_A_CASE * (MOST_CASES - MAX(settler.cases_left, 0) - 1));
    return settler.cases_left >= 0;
}
