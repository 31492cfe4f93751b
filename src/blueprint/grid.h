/* The map: which room has each place of the grid, and how rooms lie from each other. */
#ifndef BLUEPRINT_GRID_H
#define BLUEPRINT_GRID_H

#include "blueprint/blueprint.h"

enum { GRID_SIDES = 4 }; /* each is a GbsDirection, with north as up */

typedef GHashTable Grid;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, g_hash_table_unref)

/* With the rooms that have a place. */
Grid *grid_of(const Blueprint *blueprint);
void grid_put(Grid *grid, int x, int y, int room); /* NONE clears the place */
int grid_at(Grid *grid, int x, int y);
int grid_beside(Grid *grid, int x, int y, GbsDirection side);
/* A place that is off the map is not free. */
bool grid_is_free(Grid *grid, int x, int y);
int grid_count_free_sides(Grid *grid, int x, int y);
/* Moves x and y to the nearest free place that has at least so many free sides. */
void grid_find_free(Grid *grid, int *x, int *y, int free_sides);

/* The side of `room` on which `other` lies next to it, or NONE. */
int grid_side_towards(const Room *room, const Room *other);
/* For directions, an interior or a dungeon lies where the room outside does. */
const Room *grid_position_of(const Blueprint *blueprint, int room);
/* "north", "south-east"..., or NULL for no distance. */
const char *grid_bearing(int dx, int dy);
const char *grid_direction(const Blueprint *blueprint, int from, int to);

#endif
