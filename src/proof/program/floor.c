#include "proof/program/floor.h"

#include <string.h>

/* No body blocks or answers from further away than this. */
enum { REACH = 2, MIDDLE = TILES_A_SIDE / 2 };

static const Terrain *find_terrain(Machine *machine, Terrain *terrains) {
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

static Tiles find_open(Machine *machine, const Terrain *terrain, int mover, unsigned absent) {
    WorldState *state = machine->state;
    Tiles open = terrain->clear;
    if (state->bodies[mover].flags & WORLD_BODY_GHOST)
        return tiles_everywhere();
    unsigned hidden = machine_hide_bodies(machine, absent);
    WorldBody before = state->bodies[mover];
    for (int index = 1; index <= state->scene.actor_count; index++) {
        const WorldBody *other = &state->bodies[index];
        if (index == mover || other->flags & (WORLD_BODY_HIDDEN | WORLD_BODY_GHOST))
            continue;
        for (int down = -REACH; down <= REACH; down++) {
            for (int right = -REACH; right <= REACH; right++) {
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

Floor floor_find(Machine *machine, Terrain *terrains, unsigned absent) {
    Floor floor = {.terrain = find_terrain(machine, terrains)};
    floor.open = find_open(machine, floor.terrain, WORLD_PLAYER, absent);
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
        turns.facing[facing] = *tiles;
        tiles_remove(&turns.facing[facing], &free_ahead);
    }
    return turns;
}

Poses floor_area(const Floor *floor, int x, int y) {
    Tiles tiles = tiles_flood(&floor->plain, x, y);
    Poses steps = floor_steps_from(floor, &tiles);
    Poses area = poses_take_on(&steps, &tiles);
    Poses turns = floor_turns_on(floor, &tiles);
    poses_add(&area, &turns);
    return area;
}

void floor_find_talks(Machine *machine, const Poses *poses, unsigned absent, Poses talks[BODY_COUNT]) {
    memset(talks, 0, BODY_COUNT * sizeof *talks);
    unsigned hidden = machine_hide_bodies(machine, absent);
    Tiles near = {{0}};
    for (int index = 1; index <= machine->state->scene.actor_count; index++) {
        const WorldBody *body = &machine->state->bodies[index];
        for (int down = -REACH; down <= REACH && !(body->flags & WORLD_BODY_HIDDEN); down++)
            for (int right = -REACH; right <= REACH; right++)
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

Tiles floor_roaming(Machine *machine, Terrain *terrains, int body) {
    unsigned absent = machine->program->bodies[machine->state->scene_index].walkers | 1U << WORLD_PLAYER;
    Tiles open = find_open(machine, find_terrain(machine, terrains), body, absent);
    return tiles_flood(&open, machine->state->bodies[body].x, machine->state->bodies[body].y);
}

static bool holds_block(Tiles tiles, int width, int height) {
    for (int i = 1; i < width + height - 1; i++) {
        Tiles shifted = tiles_shifted(&tiles, i < width, i >= width);
        tiles_keep(&tiles, &shifted);
    }
    return !tiles_are_empty(&tiles);
}

/* The two smallest stretches of floor on which the player can walk past a body: below it, or beside it. */
static bool has_passing_place(const Tiles *tiles) {
    return holds_block(*tiles, 2 * REACH + 1, 2) || holds_block(*tiles, REACH + 1, 2 * REACH);
}

unsigned floor_untracked_walkers(Machine *machine, Terrain *terrains) {
    unsigned loose = machine_unwatched_walkers(machine) & ~machine->at.placed;
    for (int body = 1; loose >> body; body++) {
        if (!(loose >> body & 1) ||
            machine->state->bodies[body].flags & (WORLD_BODY_HIDDEN | WORLD_BODY_GHOST))
            continue;
        Tiles shared = floor_roaming(machine, terrains, body);
        tiles_remove(&shared, &find_terrain(machine, terrains)->triggered);
        if (!has_passing_place(&shared))
            loose &= ~(1U << body);
    }
    return loose;
}

static bool can_move(Machine *machine, int body) {
    for (int facing = 0; facing < DIRECTION_COUNT; facing++)
        if (world_can_step(machine->world, &machine->state->bodies[body], (uint8_t)(1 << facing)))
            return true;
    return false;
}

Tiles floor_jams(Machine *machine, int body) {
    const WorldBody *walker = &machine->state->bodies[body];
    Tiles jams = {{0}};
    unsigned hidden = machine_hide_bodies(machine, machine_unwatched_walkers(machine) & ~(1U << body));
    for (int y = walker->y - 1; y <= walker->y + 1; y++) {
        for (int x = walker->x - 1; x <= walker->x + 1; x++) {
            machine_set_pose(machine, (Pose){(uint8_t)x, (uint8_t)y, GBS_DOWN});
            tiles_put(&jams, x, y, !can_move(machine, WORLD_PLAYER) && !can_move(machine, body));
        }
    }
    machine_show_bodies(machine, hidden);
    return jams;
}

Poses floor_poses_clear_of_step(Machine *machine, const Poses *poses, int body, int facing) {
    const WorldBody *walker = &machine->state->bodies[body];
    Tiles clear = poses_tiles(poses);
    for (int y = walker->y - REACH; y <= walker->y + REACH; y++) {
        for (int x = walker->x - REACH; x <= walker->x + REACH; x++) {
            machine_set_pose(machine, (Pose){(uint8_t)x, (uint8_t)y, GBS_DOWN});
            if (!world_can_step(machine->world, walker, (uint8_t)(1 << facing)))
                tiles_put(&clear, x, y, false);
        }
    }
    unsigned hidden = machine_hide_bodies(machine, 1U << WORLD_PLAYER);
    bool steps = world_can_step(machine->world, walker, (uint8_t)(1 << facing));
    machine_show_bodies(machine, hidden);
    Poses all = *poses;
    return steps ? poses_take_on(&all, &clear) : (Poses){0};
}

/* Asks the engine about a body alone in the middle of the map, and moves the answers to each place. */
Poses floor_talks_to_wanderer(Machine *machine, int body, const Tiles *places) {
    WorldBody *wanderer = &machine->state->bodies[body];
    WorldBody before = *wanderer;
    wanderer->x = wanderer->y = MIDDLE;
    unsigned hidden = machine_hide_bodies(machine, ~(1U << body) & ((1U << BODY_COUNT) - 1));
    Poses talks = {0};
    for (int down = -REACH; down <= REACH; down++) {
        for (int right = -REACH; right <= REACH; right++) {
            Tiles beside = tiles_shifted(places, right, down);
            for (int facing = 0; facing < DIRECTION_COUNT; facing++) {
                machine_set_pose(
                    machine, (Pose){(uint8_t)(MIDDLE + right), (uint8_t)(MIDDLE + down), (uint8_t)facing});
                if (world_body_ahead(machine->world) == body)
                    tiles_add(&talks.facing[facing], &beside);
            }
        }
    }
    machine_show_bodies(machine, hidden);
    *wanderer = before;
    return talks;
}
