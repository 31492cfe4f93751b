#include "proof/program/room.h"

enum {
    /* The two smallest patches of floor on which one body can walk past another: below it, or beside it. */
    WIDE_PATCH_WIDTH = 2 * BODY_REACH + 1,
    WIDE_PATCH_HEIGHT = 2,
    TALL_PATCH_WIDTH = BODY_REACH + 1,
    TALL_PATCH_HEIGHT = 2 * BODY_REACH,
    TILES_A_WALKER = WIDE_PATCH_WIDTH * WIDE_PATCH_HEIGHT
};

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

bool room_to_pass(Machine *machine, Tiles tiles) {
    Tiles plain = tiles, patches = {{0}};
    tiles_remove(&plain, &floor_terrain(machine)->triggered);
    add_patches(&patches, &plain, WIDE_PATCH_WIDTH, WIDE_PATCH_HEIGHT);
    add_patches(&patches, &plain, TALL_PATCH_WIDTH, TALL_PATCH_HEIGHT);
    int places = tiles_count(&patches) / TILES_A_WALKER;
    unsigned walkers = machine_solid_bodies(machine, machine_scene_bodies(machine)->walkers);
    if (!places || places >= __builtin_popcount(walkers))
        return places > 0;
    Tiles near = tiles_dilated(&tiles, BODY_REACH);
    for (int body = 1; walkers >> body; body++) {
        Tiles range = machine_range(machine, body);
        places -= has_body(walkers, body) && tiles_intersect(&range, &near);
    }
    return places >= 0;
}

Tiles room_open_to_walker(Machine *machine, int body, bool is_pinned) {
    unsigned player = is_pinned && machine_is_solid(machine, body) ? 0 : 1U << WORLD_PLAYER;
    return floor_open_to(machine, body, machine->at.untracked | player);
}

Tiles room_roaming(Machine *machine, int body, bool is_pinned) {
    Tiles open = room_open_to_walker(machine, body, is_pinned);
    return tiles_flood(&open, machine_range(machine, body));
}

static bool any_comes_near(Machine *machine, unsigned walkers, const Tiles *tiles) {
    Tiles near = tiles_dilated(tiles, 1);
    for (int body = 1; walkers >> body; body++) {
        if (has_body(walkers, body)) {
            Tiles roaming = room_roaming(machine, body, false);
            if (tiles_intersect(&roaming, &near))
                return true;
        }
    }
    return false;
}

Tiles room_free_tiles(Machine *machine, const Tiles *plain, Tiles tiles, unsigned walkers) {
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
        if (room_to_pass(machine, area) || !any_comes_near(machine, walkers, &area))
            tiles_add(&free, &area);
    }
    return free;
}

Poses room_take_free_poses(Machine *machine, Poses *poses, unsigned walkers) {
    Tiles plain = floor_open_to(machine, WORLD_PLAYER, machine->at.untracked);
    tiles_remove(&plain, &floor_terrain(machine)->triggered);
    Tiles free = room_free_tiles(machine, &plain, poses_tiles(poses), walkers);
    return poses_take_on(poses, &free);
}
