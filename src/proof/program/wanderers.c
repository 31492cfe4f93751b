/* Decides which walkers are tracked, in three stages: split the ranges, untrack those that have room, and let
 * the ranges grow. Each stage hands every case that it finds to the next.
 *
 * A stage treats the player in one of two ways. One who is free to walk off is no obstacle, and all such
 * poses are dealt with together. Any other is `pinned`: an obstacle, taken one tile at a time. */
#include "proof/program/wanderers.h"

#include <string.h>

enum {
    MOST_CASES = 50000, /* for one end of one script */
    WORK_A_CASE = 8     /* in runs of a script, which are that much quicker */
};

typedef struct {
    Machine *machine;
    GArray *arrangements;
    int cases_left;
} Settler;

typedef struct {
    Poses poses;
    bool is_pinned, is_uncertain;
} Case;

/* Takes the poses on one tile, and puts the machine's player there. False if there are none. */
static bool take_pinned(Machine *machine, Case *from, Case *pinned) {
    Tiles tiles = poses_tiles(&from->poses);
    Pose tile;
    if (!tiles_take(&tiles, &tile))
        return false;
    tiles = tiles_of(tile.x, tile.y);
    *pinned = (Case){poses_take_on(&from->poses, &tiles), true, from->is_uncertain};
    machine_set_pose(machine, tile);
    return true;
}

/* ---- Stage 3: ranges grow ---- */

static void add_arrangement(Settler *settler, const Case *found, const Tiles ranges[BODY_COUNT]) {
    Machine *machine = settler->machine;
    const Annotations before = machine->at;
    for (int body = 1; before.untracked >> body; body++)
        if (has_body(before.untracked, body))
            machine_set_range(machine, body, &ranges[body]);
    machine->at.moved = machine->at.ranges_are_tied = 0;
    WorldBody bodies[BODY_COUNT];
    memcpy(bodies, machine->state->bodies, sizeof bodies);
    Arrangement new = {machine_store(machine), found->poses, found->is_uncertain};
    memcpy(machine->state->bodies, bodies, sizeof bodies);
    machine->at = before;
    for (guint i = 0; i < settler->arrangements->len; i++) {
        Arrangement *old = &g_array_index(settler->arrangements, Arrangement, i);
        if (old->state == new.state && old->is_uncertain == new.is_uncertain) {
            poses_add(&old->poses, &new.poses);
            return;
        }
    }
    g_array_append_val(settler->arrangements, new);
}

/* A walker that stands just above another body can step off, but not back. So the walkers may always have
 * left such tiles, and the player can count on finding one there only after waiting for it and coming up. */
static void add_grown(Settler *settler, Case found) {
    Machine *machine = settler->machine;
    Tiles grown[BODY_COUNT], lasting[BODY_COUNT];
    bool can_shrink = false;
    for (int body = 1; machine->at.untracked >> body; body++) {
        if (!has_body(machine->at.untracked, body))
            continue;
        grown[body] = room_roaming(machine, body, found.is_pinned);
        lasting[body] = room_open_to_walker(machine, body, found.is_pinned);
        tiles_keep(&lasting[body], &grown[body]);
        if (tiles_are_empty(&lasting[body]))
            lasting[body] = grown[body];
        can_shrink |= tiles_count(&lasting[body]) < tiles_count(&grown[body]);
    }
    if (can_shrink) {
        add_arrangement(settler, &found, lasting);
        found.is_uncertain |= machine->at.ranges_are_tied || has_body(machine->at.moved, WORLD_PLAYER);
    }
    add_arrangement(settler, &found, grown);
}

static void grow_ranges(Settler *settler, Case rest) {
    Machine *machine = settler->machine;
    Case free = {rest.poses, false, rest.is_uncertain};
    if (machine_solid_bodies(machine, machine->at.untracked))
        free.poses = room_take_free_poses(settler->machine, &rest.poses, machine->at.untracked);
    else
        rest.poses = (Poses){0};
    if (!poses_are_empty(&free.poses))
        add_grown(settler, free);
    for (Case pinned; take_pinned(machine, &rest, &pinned);)
        add_grown(settler, pinned);
}

/* ---- Stage 2: walkers that have room are untracked ---- */

/* One that stands where no step could end, as in a wall, has a step to take that it cannot take back. */
static bool can_walk_off(const Settler *settler, int body, bool is_pinned) {
    Tiles tile = machine_range(settler->machine, body);
    Tiles open = room_open_to_walker(settler->machine, body, is_pinned);
    return tiles_intersect(&tile, &open) && (!machine_is_solid(settler->machine, body) ||
                                             room_to_pass(settler->machine, tiles_flood(&open, tile)));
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
    unsigned tracked = wanderers_tracked(machine) & ~machine_scene_bodies(machine)->watched;
    for (int body = 1; tracked >> body && !poses_are_empty(&rest.poses); body++) {
        if (!has_body(tracked, body) || !can_walk_off(settler, body, false))
            continue;
        Case free = {room_take_free_poses(settler->machine, &rest.poses, 1U << body), false,
                     rest.is_uncertain};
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

/* Whether the player could have waited for a walker to be on one of some tiles, before all this began. */
static bool can_wait_for(const Settler *settler, const Case *found, const Tiles *tiles) {
    Machine *machine = settler->machine;
    if (machine->at.ranges_are_tied)
        return false;
    Tiles in_the_way = found->is_pinned ? floor_tiles_blocking(machine_player_pose(machine)) : (Tiles){{0}};
    bool is_alone = __builtin_popcount(machine_scene_bodies(machine)->walkers) == 1;
    return room_to_pass(settler->machine, *tiles) ||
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
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Tiles));
    Tiles rest = ranges_split(machine, body, found->is_pinned, parts);
    Case next = *found;
    for (guint i = 0; i < parts->len; i++) {
        const Tiles *part = &g_array_index(parts, Tiles, i);
        next.is_uncertain = found->is_uncertain || (parts->len > 1 && !can_wait_for(settler, found, part));
        machine_set_range(machine, body, part);
        split_ranges(settler, &next, unsplit & ~(1U << body));
        machine->at = before;
    }
    for (Pose tile; tiles_take(&rest, &tile);) {
        Tiles one = tiles_of(tile.x, tile.y);
        next.is_uncertain = found->is_uncertain || !can_wait_for(settler, found, &one);
        machine_track(machine, body, tile);
        split_ranges(settler, &next, machine->at.untracked); /* as the others have a new obstacle */
        machine->at = before;
    }
}

bool wanderers_settle(Machine *machine, const Poses *poses, GArray *arrangements, uint64_t *work) {
    Settler settler = {machine, arrangements, MOST_CASES};
    Case free = {.poses = *poses}, rest = {0};
    if (machine_solid_bodies(machine, machine->at.untracked)) {
        bool may_overlap = machine->at.moved & (machine->at.untracked | 1U << WORLD_PLAYER);
        Tiles disturbed = may_overlap ? tiles_everywhere() : ranges_near_landings(machine);
        Poses calm = *poses;
        rest.poses = poses_take_on(&calm, &disturbed);
        free.poses = room_take_free_poses(machine, &calm, machine->at.untracked);
        poses_add(&rest.poses, &calm);
    }
    if (!poses_are_empty(&free.poses))
        split_ranges(&settler, &free, machine->at.untracked);
    for (Case pinned; settler.cases_left >= 0 && take_pinned(machine, &rest, &pinned);)
        split_ranges(&settler, &pinned, machine->at.untracked);
    *work += (uint64_t)(WORK_A_CASE * (MOST_CASES - MAX(settler.cases_left, 0) - 1));
    return settler.cases_left >= 0;
}
