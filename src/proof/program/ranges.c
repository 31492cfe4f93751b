#include "proof/program/ranges.h"

/* An actor that lands this near a body may take its way back from a walker. */
enum { WEDGING_DISTANCE = BODY_REACH + 1 };

Tiles ranges_near_landings(const Machine *machine) {
    unsigned moved = machine->at.moved & ~(unsigned)machine->at.untracked;
    Tiles landings = {{0}};
    for (int body = 1; moved >> body; body++)
        if (has_body(moved, body) && machine_is_solid(machine, body))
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
    unsigned tracked = machine_scene_bodies(machine)->walkers & ~(unsigned)machine->at.untracked;
    return machine_solid_bodies(machine, tracked | (unsigned)is_pinned << WORLD_PLAYER);
}

/* Two solid bodies never walk into each other's row, so they can overlap there only if one was moved. */
static Tiles possible_tiles(const Machine *machine, int body, bool is_pinned) {
    Tiles range = machine_range(machine, body);
    if (machine_is_solid(machine, body) && !has_body(machine->at.moved, body)) {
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
    Tiles near_upper = tiles_dilated(&upper, 1), near_landing = ranges_near_landings(machine);
    tiles_keep(&lower, &near_upper);
    tiles_keep(&lower, &near_landing);
    return lower;
}

/* A walker may stand just above one who has come up to it, where no step could end. Adds those of `tiles`
 * from which every step leads into `part`. */
static void add_tiles_above_others(Machine *machine, int body, bool is_pinned, const Tiles *open, Tiles tiles,
                                   Tiles *part) {
    Tiles beside = tiles_beside(machine, passing_obstacles(machine, is_pinned));
    Tiles above = tiles_stepped(&beside, GBS_UP, 1);
    if (!tiles_intersect(&tiles, &above))
        return;
    Tiles unwalled =
        floor_open_to(machine, body, machine_scene_bodies(machine)->walkers | 1U << WORLD_PLAYER);
    tiles_keep(&above, &unwalled);
    tiles_remove(&above, &beside);
    Tiles elsewhere = *open;
    tiles_remove(&elsewhere, part);
    Tiles next_to_part = tiles_within_a_step(&above, part);
    Tiles next_to_elsewhere = tiles_within_a_step(&above, &elsewhere);
    tiles_keep(&tiles, &next_to_part);
    tiles_remove(&tiles, &next_to_elsewhere);
    tiles_add(part, &tiles);
}

Tiles ranges_split(Machine *machine, int body, bool is_pinned, GArray *parts) {
    Tiles rest = possible_tiles(machine, body, is_pinned);
    Tiles open = room_open_to_walker(machine, body, is_pinned);
    Tiles wedging = wedging_tiles(machine, body, &open);
    Tiles safe = rest;
    tiles_remove(&safe, &wedging);
    Tiles left = safe;
    tiles_keep(&left, &open);
    for (Pose tile; tiles_take(&left, &tile);) {
        Tiles part = tiles_flood(&open, tiles_of(tile.x, tile.y));
        tiles_remove(&left, &part);
        if (!machine_is_solid(machine, body) || room_to_pass(machine, part)) {
            add_tiles_above_others(machine, body, is_pinned, &open, safe, &part);
            tiles_keep(&part, &safe);
            tiles_remove(&rest, &part);
            g_array_append_val(parts, part);
        }
    }
    return rest;
}
