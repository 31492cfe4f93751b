#include "blueprint/grid.h"

#include "blueprint/states.h"

#include <stdlib.h>

static gpointer key_of(int x, int y) {
    enum { SPAN = 8 * BLUEPRINT_FURTHEST };
    return GINT_TO_POINTER(y * SPAN + x);
}

Grid *grid_of(const Blueprint *blueprint) {
    Grid *grid = g_hash_table_new(NULL, NULL);
    for (int room = 0; room < blueprint->room_count; room++)
        if (blueprint->rooms[room].x != UNPLACED)
            grid_put(grid, blueprint->rooms[room].x, blueprint->rooms[room].y, room);
    return grid;
}

void grid_put(Grid *grid, int x, int y, int room) {
    g_hash_table_insert(grid, key_of(x, y), GINT_TO_POINTER(room + 1));
}

int grid_at(Grid *grid, int x, int y) {
    return GPOINTER_TO_INT(g_hash_table_lookup(grid, key_of(x, y))) - 1;
}

int grid_beside(Grid *grid, int x, int y, GbsDirection side) {
    return grid_at(grid, x + gbs_step_x(side), y + gbs_step_y(side));
}

bool grid_is_free(Grid *grid, int x, int y) {
    return MAX(abs(x), abs(y)) <= BLUEPRINT_FURTHEST && grid_at(grid, x, y) == NONE;
}

int grid_count_free_sides(Grid *grid, int x, int y) {
    int count = 0;
    for (int side = 0; side < GRID_SIDES; side++)
        count += grid_is_free(grid, x + gbs_step_x(side), y + gbs_step_y(side));
    return count;
}

/* Goes round diamonds of growing size. It ends, since the map has far more places than there can be rooms. */
void grid_find_free(Grid *grid, int *x, int *y, int free_sides) {
    for (int reach = 0;; reach++)
        for (int dy = -reach; dy <= reach; dy++)
            for (int dx = abs(dy) - reach; dx <= reach - abs(dy); dx += MAX(1, 2 * (reach - abs(dy))))
                if (grid_is_free(grid, *x + dx, *y + dy) &&
                    grid_count_free_sides(grid, *x + dx, *y + dy) >= free_sides) {
                    *x += dx, *y += dy;
                    return;
                }
}

int grid_side_towards(const Room *room, const Room *other) {
    for (int side = 0; room->x != UNPLACED && side < GRID_SIDES; side++)
        if (other->x == room->x + gbs_step_x(side) && other->y == room->y + gbs_step_y(side))
            return side;
    return NONE;
}

const Room *grid_position_of(const Blueprint *blueprint, int room) {
    int approach = room_dungeon_approach(blueprint, room);
    room = approach == NONE ? room : approach;
    return &blueprint->rooms[blueprint->rooms[room].outside == NONE ? room : blueprint->rooms[room].outside];
}

const char *grid_bearing(int dx, int dy) {
    static const char *const names[3][3] = {
        {"north-west", "north", "north-east"}, {"west", NULL, "east"}, {"south-west", "south", "south-east"}};
    int column = abs(dx) * 2 < abs(dy) ? 0 : (dx > 0) - (dx < 0);
    int row = abs(dy) * 2 < abs(dx) ? 0 : (dy > 0) - (dy < 0);
    return names[row + 1][column + 1];
}

const char *grid_direction(const Blueprint *blueprint, int from, int to) {
    const Room *here = grid_position_of(blueprint, from), *there = grid_position_of(blueprint, to);
    if (room_is_in_dungeon(blueprint, from) && blueprint->rooms[from].dungeon == blueprint->rooms[to].dungeon)
        here = &blueprint->rooms[from], there = &blueprint->rooms[to];
    return grid_bearing(there->x - here->x, there->y - here->y);
}
