#include "proof/program/floor.h"

#include <string.h>

const Terrain *floor_terrain(Machine *machine) {
    Terrain **known = &machine->terrains[machine->state->scene_index];
    if (*known)
        return *known;
    Terrain *terrain = *known = pool_one(machine->memory, Terrain);
    for (int y = 0; y < TILES_A_SIDE; y++) {
        for (int x = 0; x < TILES_A_SIDE; x++) {
            tiles_put(&terrain->clear, x, y, !world_is_wall(machine->world, (uint8_t)x, (uint8_t)y));
            int trigger = world_trigger_at(machine->world, (uint8_t)x, (uint8_t)y);
            if (trigger) {
                tiles_put(&terrain->triggers[trigger - 1], x, y, true);
                tiles_put(&terrain->triggered, x, y, true);
            }
        }
    }
    return terrain;
}

Tiles floor_open_to(Machine *machine, int mover, unsigned absent) {
    WorldState *state = machine->state;
    Tiles open = floor_terrain(machine)->clear;
    if (state->bodies[mover].flags & WORLD_BODY_GHOST)
        return tiles_everywhere();
    unsigned others = machine_solid_bodies(machine, ~(absent | 1U << mover) & ((1U << BODY_COUNT) - 1));
    for (int index = 0; others >> index; index++) {
        const WorldBody *other = &state->bodies[index];
        for (int up = 0; up <= 1 && has_body(others, index); up++)
            for (int right = -1; right <= 1; right++)
                tiles_put(&open, (uint8_t)(other->x + right), (uint8_t)(other->y - up), false);
    }
    return open;
}

Floor floor_find(Machine *machine) {
    Floor floor = {.terrain = floor_terrain(machine),
                   .open = floor_open_to(machine, WORLD_PLAYER, machine->at.untracked)};
    bool is_ghost = machine->state->bodies[WORLD_PLAYER].flags & WORLD_BODY_GHOST;
    unsigned stoppers = is_ghost ? 0 : machine_solid_bodies(machine, machine->at.untracked);
    for (int body = 1; stoppers >> body; body++) {
        if (has_body(stoppers, body)) {
            Poses facing = floor_poses_facing(machine, body);
            poses_add(&floor.stopped, &facing);
        }
    }
    floor.plain = floor.open;
    tiles_remove(&floor.plain, &floor.terrain->triggered);
    return floor;
}

Poses floor_steps_from(const Floor *floor, const Tiles *tiles) {
    Poses steps;
    for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++) {
        steps.facing[facing] = tiles_stepped(tiles, facing, 1);
        tiles_keep(&steps.facing[facing], &floor->open);
    }
    return steps;
}

Poses floor_turns_on(const Floor *floor, const Tiles *tiles) {
    Poses turns;
    for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++) {
        Tiles free_ahead = tiles_stepped(&floor->open, facing, -1);
        tiles_remove(&free_ahead, &floor->stopped.facing[facing]);
        turns.facing[facing] = *tiles;
        tiles_remove(&turns.facing[facing], &free_ahead);
    }
    return turns;
}

Poses floor_area(const Floor *floor, int x, int y) {
    Tiles tiles = tiles_flood(&floor->plain, tiles_of(x, y));
    Poses steps = floor_steps_from(floor, &tiles);
    Poses area = poses_take_on(&steps, &tiles);
    Poses turns = floor_turns_on(floor, &tiles);
    poses_add(&area, &turns);
    return area;
}

void floor_find_talks(Machine *machine, const Poses *poses, Poses talks[BODY_COUNT]) {
    memset(talks, 0, BODY_COUNT * sizeof *talks);
    unsigned hidden = machine_hide_bodies(machine, machine->at.untracked);
    Tiles near = {{0}};
    for (int index = 1; index <= machine->state->scene.actor_count; index++) {
        const WorldBody *body = &machine->state->bodies[index];
        for (int down = -BODY_REACH; down <= BODY_REACH && !(body->flags & WORLD_BODY_HIDDEN); down++)
            for (int right = -BODY_REACH; right <= BODY_REACH; right++)
                tiles_put(&near, (uint8_t)(body->x + right), (uint8_t)(body->y + down), true);
    }
    Poses all = *poses;
    Poses candidates = poses_take_on(&all, &near);
    for (Pose pose; poses_take(&candidates, &pose);) {
        machine_set_pose(machine, pose);
        poses_put(&talks[world_body_ahead(machine->world)], pose, true);
    }
    machine_show_bodies(machine, hidden);
}

/* A body is ahead if it blocks the next tile; see floor_tiles_blocking. */
Poses floor_poses_facing(const Machine *machine, int body) {
    unsigned pair = 1U << body | 1U << WORLD_PLAYER;
    Tiles range = machine_range(machine, body);
    Tiles beside;
    for (int y = 0; y < TILES_A_SIDE; y++)
        beside.rows[y] = range.rows[y] | range.rows[y] << 1 | range.rows[y] >> 1;
    Tiles above = tiles_stepped(&beside, GBS_UP, 1);
    bool can_overlap = machine_solid_bodies(machine, pair) != pair;
    Poses poses = {0};
    for (int facing = 0;
         facing < GBS_DIRECTION_COUNT && !(machine->state->bodies[body].flags & WORLD_BODY_HIDDEN);
         facing++) {
        bool is_sideways = facing == GBS_LEFT || facing == GBS_RIGHT;
        Tiles blocked = is_sideways && !can_overlap ? tiles_stepped(&range, facing, -1) : beside;
        if (can_overlap || facing != GBS_UP)
            tiles_add(&blocked, &above);
        poses.facing[facing] = tiles_stepped(&blocked, facing, -1);
    }
    return poses;
}

Poses floor_poses_clear_of_step(Machine *machine, const Poses *poses, int body, int facing) {
    const WorldBody *walker = &machine->state->bodies[body];
    unsigned hidden = machine_hide_bodies(machine, machine->at.untracked | 1U << WORLD_PLAYER);
    bool steps = world_can_step(machine->world, walker, gbs_direction_mask(facing));
    machine_show_bodies(machine, hidden);
    Poses clear = steps ? *poses : (Poses){0};
    if (!(walker->flags & WORLD_BODY_GHOST) && machine_solid_bodies(machine, 1U << WORLD_PLAYER)) {
        Tiles blocking = floor_tiles_blocking(pose_moved((Pose){walker->x, walker->y, (uint8_t)facing}, 1));
        poses_take_on(&clear, &blocking);
    }
    return clear;
}

Tiles floor_tiles_blocking(Pose tile) {
    return tiles_between(tile.x - 1, tile.y, tile.x + 1, tile.y + 1);
}
