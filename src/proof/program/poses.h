/* Sets of tiles, and of poses: where the player stands and which way it faces. A scene is at most 32 tiles
 * each way, so a row is one word and a flood fill takes a microsecond. */
#ifndef PROOF_PROGRAM_POSES_H
#define PROOF_PROGRAM_POSES_H

#include "engine/world/format.h"
#include "gbs/model/direction.h"

#include <stdbool.h>

enum { TILES_A_SIDE = 32 };

/* A `facing` is a GbsDirection, and a `direction` is the engine's mask for one. */
typedef struct {
    uint8_t x, y, facing;
} Pose;

typedef struct {
    uint32_t rows[TILES_A_SIDE];
} Tiles;

typedef struct {
    Tiles facing[GBS_DIRECTION_COUNT];
} Poses;

static inline Pose pose_facing(uint8_t x, uint8_t y, unsigned direction) {
    return (Pose){x, y, (uint8_t)gbs_direction_of_mask((int)direction)};
}

static inline uint8_t facing_button(int facing) {
    static const uint8_t buttons[] = {WORLD_BUTTON_DOWN, WORLD_BUTTON_LEFT, WORLD_BUTTON_RIGHT,
                                      WORLD_BUTTON_UP};
    return buttons[facing];
}

/* A number of steps along the pose's facing; backwards if negative. It may be off the map. */
Pose pose_moved(Pose pose, int steps);

static inline bool tiles_have(const Tiles *tiles, int x, int y) {
    return (unsigned)x < TILES_A_SIDE && (unsigned)y < TILES_A_SIDE && (tiles->rows[y] >> x & 1);
}

/* Does nothing off the map. */
void tiles_put(Tiles *tiles, int x, int y, bool present);
Tiles tiles_everywhere(void);
Tiles tiles_of(int x, int y);
/* The tiles from `left` to `right` and from `top` to `bottom`, as far as they are on the map. */
Tiles tiles_between(int left, int top, int right, int bottom);
bool tiles_are_empty(const Tiles *tiles);
bool tiles_intersect(const Tiles *left, const Tiles *right);
int tiles_count(const Tiles *tiles);
/* Moves one member from the set to the position of `tile`. False if there is none. */
bool tiles_take(Tiles *tiles, Pose *tile);
void tiles_add(Tiles *tiles, const Tiles *more);
void tiles_keep(Tiles *tiles, const Tiles *kept);
void tiles_remove(Tiles *tiles, const Tiles *removed);
Tiles tiles_shifted(const Tiles *tiles, int right, int down);
Tiles tiles_stepped(const Tiles *tiles, int facing, int steps);

/* With every tile that is at most `distance` away in both x and y. */
Tiles tiles_dilated(const Tiles *tiles, int distance);

/* What can be walked to in at most one step, or in any number, from tiles that need not be `open`. */
Tiles tiles_within_a_step(const Tiles *open, const Tiles *from);
Tiles tiles_flood(const Tiles *open, Tiles from);
/* Moves `pose` over `open` tiles to the nearest of `goals`, if it can, and returns the number of steps. */
int tiles_walk_to_nearest(const Tiles *open, const Tiles *goals, Pose *pose);

static inline bool poses_have(const Poses *poses, Pose pose) {
    return tiles_have(&poses->facing[pose.facing], pose.x, pose.y);
}

Poses poses_of(Pose pose);
void poses_put(Poses *poses, Pose pose, bool present);
bool poses_are_empty(const Poses *poses);
bool poses_are_single(const Poses *poses);
void poses_add(Poses *poses, const Poses *more);
void poses_keep(Poses *poses, const Poses *kept);
void poses_remove(Poses *poses, const Poses *removed);
Tiles poses_tiles(const Poses *poses);

/* Moves one member from the set to `pose`. False if there is none. */
bool poses_take(Poses *poses, Pose *pose);
/* The same for the members on the first row that has any. */
Poses poses_take_row(Poses *poses);
/* Moves the members that stand on `tiles` to the result. */
Poses poses_take_on(Poses *poses, const Tiles *tiles);

#endif
