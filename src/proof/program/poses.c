#include "proof/program/poses.h"

#include <glib.h>

Pose pose_moved(Pose pose, int steps) {
    return (Pose){(uint8_t)(pose.x + steps * gbs_step_x(pose.facing)),
                  (uint8_t)(pose.y + steps * gbs_step_y(pose.facing)), pose.facing};
}

void tiles_put(Tiles *tiles, int x, int y, bool present) {
    if ((unsigned)x < TILES_A_SIDE && (unsigned)y < TILES_A_SIDE)
        tiles->rows[y] = (tiles->rows[y] & ~(1U << x)) | (uint32_t)present << x;
}

Tiles tiles_everywhere(void) {
    Tiles tiles;
    for (int y = 0; y < TILES_A_SIDE; y++)
        tiles.rows[y] = UINT32_MAX;
    return tiles;
}

bool tiles_are_empty(const Tiles *tiles) {
    uint32_t any = 0;
    for (int y = 0; y < TILES_A_SIDE; y++)
        any |= tiles->rows[y];
    return !any;
}

Tiles tiles_of(int x, int y) {
    return tiles_between(x, y, x, y);
}

Tiles tiles_between(int left, int top, int right, int bottom) {
    Tiles tiles = {{0}};
    uint32_t row = 0;
    for (int x = MAX(left, 0); x <= MIN(right, TILES_A_SIDE - 1); x++)
        row |= 1U << x;
    for (int y = MAX(top, 0); y <= MIN(bottom, TILES_A_SIDE - 1); y++)
        tiles.rows[y] = row;
    return tiles;
}

bool tiles_intersect(const Tiles *left, const Tiles *right) {
    Tiles both = *left;
    tiles_keep(&both, right);
    return !tiles_are_empty(&both);
}

int tiles_count(const Tiles *tiles) {
    int count = 0;
    for (int y = 0; y < TILES_A_SIDE; y++)
        count += tiles->rows[y] ? __builtin_popcount(tiles->rows[y]) : 0;
    return count;
}

bool tiles_take(Tiles *tiles, Pose *tile) {
    for (int y = 0; y < TILES_A_SIDE; y++) {
        uint32_t *row = &tiles->rows[y];
        if (*row) {
            *tile = (Pose){(uint8_t)__builtin_ctz(*row), (uint8_t)y, GBS_DOWN};
            *row &= *row - 1;
            return true;
        }
    }
    return false;
}

void tiles_add(Tiles *tiles, const Tiles *more) {
    for (int y = 0; y < TILES_A_SIDE; y++)
        tiles->rows[y] |= more->rows[y];
}

void tiles_keep(Tiles *tiles, const Tiles *kept) {
    for (int y = 0; y < TILES_A_SIDE; y++)
        tiles->rows[y] &= kept->rows[y];
}

void tiles_remove(Tiles *tiles, const Tiles *removed) {
    for (int y = 0; y < TILES_A_SIDE; y++)
        tiles->rows[y] &= ~removed->rows[y];
}

Tiles tiles_shifted(const Tiles *tiles, int right, int down) {
    Tiles shifted = {{0}};
    int end = down < 0 ? TILES_A_SIDE + down : TILES_A_SIDE;
    int to_left = MAX(-right, 0), to_right = MAX(right, 0);
    for (int y = MAX(down, 0); y < end; y++)
        shifted.rows[y] = tiles->rows[y - down] >> to_left << to_right;
    return shifted;
}

Tiles tiles_stepped(const Tiles *tiles, int facing, int steps) {
    return tiles_shifted(tiles, steps * gbs_step_x(facing), steps * gbs_step_y(facing));
}

static uint32_t neighbours_in_row(const Tiles *tiles, int y) {
    uint32_t row = tiles->rows[y];
    return row << 1 | row >> 1 | (y > 0 ? tiles->rows[y - 1] : 0) |
           (y + 1 < TILES_A_SIDE ? tiles->rows[y + 1] : 0);
}

Tiles tiles_dilated(const Tiles *tiles, int distance) {
    Tiles dilated = {{0}};
    for (int y = 0; y < TILES_A_SIDE; y++) {
        uint32_t row = tiles->rows[y];
        for (int i = 0; i < distance; i++)
            row |= row << 1 | row >> 1;
        for (int to = MAX(y - distance, 0); row && to <= MIN(y + distance, TILES_A_SIDE - 1); to++)
            dilated.rows[to] |= row;
    }
    return dilated;
}

Tiles tiles_within_a_step(const Tiles *open, const Tiles *from) {
    Tiles reached;
    for (int y = 0; y < TILES_A_SIDE; y++)
        reached.rows[y] = from->rows[y] | (neighbours_in_row(from, y) & open->rows[y]);
    return reached;
}

Tiles tiles_flood(const Tiles *open, Tiles from) {
    Tiles reached = from;
    int top = 0, bottom = TILES_A_SIDE - 1;
    while (top < bottom && !open->rows[top])
        top++;
    while (bottom > top && !open->rows[bottom])
        bottom--;
    for (bool grew = true, downwards = true; grew; downwards = !downwards) {
        grew = false;
        for (int i = 0; i <= bottom - top; i++) {
            int row = downwards ? top + i : bottom - i;
            for (uint32_t more;
                 (more = neighbours_in_row(&reached, row) & open->rows[row] & ~reached.rows[row]);) {
                reached.rows[row] |= more;
                grew = true;
            }
        }
    }
    return reached;
}

int tiles_walk_to_nearest(const Tiles *open, const Tiles *goals, Pose *pose) {
    Tiles left = *open;
    tiles_add(&left, goals);
    Tiles front = {{0}};
    tiles_put(&front, pose->x, pose->y, true);
    int steps = 0;
    for (; !tiles_are_empty(&front); steps++) {
        Tiles next;
        for (int row = 0; row < TILES_A_SIDE; row++) {
            if (front.rows[row] & goals->rows[row]) {
                *pose = (Pose){(uint8_t)__builtin_ctz(front.rows[row] & goals->rows[row]), (uint8_t)row,
                               pose->facing};
                return steps;
            }
            left.rows[row] &= ~front.rows[row];
            next.rows[row] = neighbours_in_row(&front, row) & left.rows[row];
        }
        front = next;
    }
    return steps;
}

Poses poses_of(Pose pose) {
    Poses poses = {0};
    poses_put(&poses, pose, true);
    return poses;
}

void poses_put(Poses *poses, Pose pose, bool present) {
    tiles_put(&poses->facing[pose.facing], pose.x, pose.y, present);
}

bool poses_are_empty(const Poses *poses) {
    Tiles tiles = poses_tiles(poses);
    return tiles_are_empty(&tiles);
}

bool poses_are_single(const Poses *poses) {
    Poses rest = *poses;
    Pose pose;
    return poses_take(&rest, &pose) && poses_are_empty(&rest);
}

void poses_add(Poses *poses, const Poses *more) {
    for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++)
        tiles_add(&poses->facing[facing], &more->facing[facing]);
}

void poses_keep(Poses *poses, const Poses *kept) {
    for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++)
        tiles_keep(&poses->facing[facing], &kept->facing[facing]);
}

void poses_remove(Poses *poses, const Poses *removed) {
    for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++)
        tiles_remove(&poses->facing[facing], &removed->facing[facing]);
}

Tiles poses_tiles(const Poses *poses) {
    Tiles tiles = poses->facing[0];
    for (int facing = 1; facing < GBS_DIRECTION_COUNT; facing++)
        tiles_add(&tiles, &poses->facing[facing]);
    return tiles;
}

bool poses_take(Poses *poses, Pose *pose) {
    for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++) {
        if (tiles_take(&poses->facing[facing], pose)) {
            pose->facing = (uint8_t)facing;
            return true;
        }
    }
    return false;
}

Poses poses_take_row(Poses *poses) {
    Tiles all = poses_tiles(poses);
    Tiles row = {{0}};
    int y = 0;
    while (y < TILES_A_SIDE - 1 && !all.rows[y])
        y++;
    row.rows[y] = UINT32_MAX;
    return poses_take_on(poses, &row);
}

Poses poses_take_on(Poses *poses, const Tiles *tiles) {
    Poses taken = *poses;
    for (int facing = 0; facing < GBS_DIRECTION_COUNT; facing++) {
        tiles_keep(&taken.facing[facing], tiles);
        tiles_remove(&poses->facing[facing], tiles);
    }
    return taken;
}
