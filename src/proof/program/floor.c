#include "proof/program/floor.h"

#include <stdlib.h>
#include <string.h>

const Terrain *floor_terrain(Machine *machine, Terrain *terrains) {
    Terrain *terrain = &terrains[machine->state->scene_index];
    if (terrain->is_made)
        return terrain;
    terrain->is_made = true;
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

static bool can_stand(Machine *machine, WorldBody *body, int x, int y) {
    body->x = (uint8_t)x;
    body->y = (uint8_t)(y - 1);
    return world_can_step(machine->world, body, WORLD_DOWN);
}

Tiles floor_open_to(Machine *machine, Terrain *terrains, int mover, unsigned absent) {
    WorldState *state = machine->state;
    Tiles open = floor_terrain(machine, terrains)->clear;
    if (state->bodies[mover].flags & WORLD_BODY_GHOST)
        return tiles_everywhere();
    unsigned hidden = machine_hide_bodies(machine, absent);
    WorldBody before = state->bodies[mover];
    for (int index = 0; index <= state->scene.actor_count; index++) {
        const WorldBody *other = &state->bodies[index];
        if (index == mover || other->flags & (WORLD_BODY_HIDDEN | WORLD_BODY_GHOST))
            continue;
        for (int down = -BODY_REACH; down <= BODY_REACH; down++) {
            for (int right = -BODY_REACH; right <= BODY_REACH; right++) {
                int x = (uint8_t)(other->x + right);
                int y = (uint8_t)(other->y + down);
                if (tiles_have(&open, x, y))
                    tiles_put(&open, x, y, can_stand(machine, &state->bodies[mover], x, y));
            }
        }
    }
    state->bodies[mover] = before;
    machine_show_bodies(machine, hidden);
    return open;
}

Floor floor_find(Machine *machine, Terrain *terrains) {
    Floor floor = {.terrain = floor_terrain(machine, terrains),
                   .open = floor_open_to(machine, terrains, WORLD_PLAYER, machine->at.untracked)};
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
    for (int facing = 0; facing < DIRECTION_COUNT; facing++) {
        steps.facing[facing] = tiles_stepped(tiles, facing, 1);
        tiles_keep(&steps.facing[facing], &floor->open);
    }
    return steps;
}

Poses floor_turns_on(const Floor *floor, const Tiles *tiles) {
    Poses turns;
    for (int facing = 0; facing < DIRECTION_COUNT; facing++) {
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

/* Asks the engine about the body alone in the middle of the map, and moves the answers to each tile. */
Poses floor_poses_facing(Machine *machine, int body) {
    enum { MIDDLE = TILES_A_SIDE / 2 };
    Tiles range = machine_range(machine, body);
    unsigned pair = 1U << body | 1U << WORLD_PLAYER;
    bool can_overlap = machine_solid_bodies(machine, pair) != pair;
    WorldBody *bodies = machine->state->bodies;
    WorldBody player = bodies[WORLD_PLAYER], walker = bodies[body];
    bodies[body].x = bodies[body].y = MIDDLE;
    unsigned hidden = machine_hide_bodies(machine, ~pair & ((1U << BODY_COUNT) - 1));
    Poses poses = {0};
    for (int down = -BODY_REACH; down <= BODY_REACH; down++) {
        for (int right = -BODY_REACH; right <= BODY_REACH; right++) {
            if (!can_overlap && down == 0 && abs(right) < BODY_REACH)
                continue;
            Tiles beside = tiles_shifted(&range, right, down);
            for (int facing = 0; facing < DIRECTION_COUNT; facing++) {
                machine_set_pose(
                    machine, (Pose){(uint8_t)(MIDDLE + right), (uint8_t)(MIDDLE + down), (uint8_t)facing});
                if (world_body_ahead(machine->world) == body)
                    tiles_add(&poses.facing[facing], &beside);
            }
        }
    }
    machine_show_bodies(machine, hidden);
    bodies[WORLD_PLAYER] = player, bodies[body] = walker;
    return poses;
}

Poses floor_poses_clear_of_step(Machine *machine, const Poses *poses, int body, int facing) {
    const WorldBody *walker = &machine->state->bodies[body];
    unsigned hidden = machine_hide_bodies(machine, machine->at.untracked | 1U << WORLD_PLAYER);
    bool steps = world_can_step(machine->world, walker, (uint8_t)(1 << facing));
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
