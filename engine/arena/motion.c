#include "parts.h"

#define PLAYER_TURN 7
#define THING_TURN 5
/* Further off course than this, a thing brakes while it turns. */
#define WIDEST_DRIVE 80
/* A body must leave the edge by this much before it can reach it again. */
#define EDGE_RELEASE 3

/* 36 cos(heading), by 64ths of a turn. Against the drag it gives a thing 34 pixels a second. */
static const int8_t THRUST[64] = {
    36,  36,  35,  34,  33,  32,  30,  28,  25,  23,  20,  17,  14,  10,  7,   4,
    0,   -4,  -7,  -10, -14, -17, -20, -23, -25, -28, -30, -32, -33, -34, -35, -36,
    -36, -36, -35, -34, -33, -32, -30, -28, -25, -23, -20, -17, -14, -10, -7,  -4,
    0,   4,   7,   10,  14,  17,  20,  23,  25,  28,  30,  32,  33,  34,  35,  36,
};

int8_t arena_thrust(uint8_t heading) {
    return THRUST[heading >> 2];
}

static void push(arena_body *body, uint8_t heading) {
    uint8_t index = heading >> 2;
    body->vx = (int16_t)(body->vx + THRUST[index]);
    index = (uint8_t)(index - 16) & 63;
    body->vy = (int16_t)(body->vy + THRUST[index]);
}

uint8_t arena_bearing(const arena_state *arena, uint8_t from, uint8_t to) {
    uint8_t x = (uint8_t)(arena->column[to] - arena->column[from]);
    uint8_t y = (uint8_t)(arena->row[to] - arena->row[from]);
    bool west = arena->column[to] < arena->column[from];
    bool north = arena->row[to] < arena->row[from];
    if (west) {
        x = (uint8_t)-x;
    }
    if (north) {
        y = (uint8_t)-y;
    }
    uint8_t angle = 32;
    if (y < (uint8_t)(x - (x >> 2))) {
        angle = y <= (x >> 2) ? 0 : 16;
    } else if (x < (uint8_t)(y - (y >> 2))) {
        angle = x <= (y >> 2) ? 64 : 48;
    }
    if (west) {
        angle = (uint8_t)(ARENA_HALF_TURN - angle);
    }
    return north ? (uint8_t)-angle : angle;
}

void arena_drive_player(arena_body *player, uint8_t buttons) {
    if (buttons & ARENA_RIGHT) {
        player->heading += PLAYER_TURN;
    }
    if (buttons & ARENA_LEFT) {
        player->heading -= PLAYER_TURN;
    }
    if (buttons & ARENA_UP) { /* half as strong again as a thing */
        int8_t east = arena_thrust(player->heading);
        int8_t south = arena_thrust((uint8_t)(player->heading - 64));
        player->vx = (int16_t)(player->vx + east + (east >> 1));
        player->vy = (int16_t)(player->vy + south + (south >> 1));
    }
    if (buttons & ARENA_DOWN) {
        push(player, (uint8_t)(player->heading + ARENA_HALF_TURN));
    }
}

static void take_aim(arena_state *arena, arena_body *body, uint8_t slot) {
    uint8_t target = ARENA_PLAYER;
    bool flee;
    if (arena->mood_steps[body->kind]) {
        flee = arena->mood[body->kind] == ARENA_REPEL;
    } else {
        if (arena->bodies[body->target].kind == ARENA_NOBODY) {
            arena_pick_target(arena, slot);
        }
        target = body->target;
        flee = arena->bodies[target].kind == body->kind;
    }
    body->aim = arena_bearing(arena, slot, target);
    if (flee) {
        body->aim += ARENA_HALF_TURN;
    }
}

void arena_drive_thing(arena_state *arena, arena_body *body, uint8_t slot) {
    if (body->patience == 0) {
        arena_pick_target(arena, slot);
    }
    body->patience--;
    /* Aiming is the costly part, so the things take turns: each looks every fourth step. */
    if ((((uint8_t)arena->steps ^ slot) & 3) == 0) {
        take_aim(arena, body, slot);
    }
    uint8_t heading = body->heading;
    uint8_t error = (uint8_t)(body->aim - heading);
    if (error >= ARENA_HALF_TURN) {
        error = (uint8_t)-error;
        heading -= error < THING_TURN ? error : THING_TURN;
    } else {
        heading += error < THING_TURN ? error : THING_TURN;
    }
    body->heading = heading;
    if (error < WIDEST_DRIVE) {
        push(body, heading);
    }
}

/* Drag takes an eighth, rounded away from zero so that a coasting body comes fully to rest. */
static int16_t dragged(int16_t velocity) {
    int16_t loss = velocity > 0 ? (int16_t)(velocity + 7) : velocity;
    return (int16_t)(velocity - (loss >> 3));
}

static bool stop_at_edge(uint16_t *position, int16_t *velocity, uint16_t last) {
    if (*position > ARENA_RADIUS * 256U && *position < last) {
        return false;
    }
    *position = *position < last ? ARENA_RADIUS * 256U : last;
    *velocity = 0;
    return true;
}

bool arena_glide(arena_body *body) {
    int16_t velocity = dragged(body->vx);
    body->vx = velocity;
    body->x += (uint16_t)velocity;
    velocity = dragged(body->vy);
    body->vy = velocity;
    body->y += (uint16_t)velocity;

    uint8_t column = (uint8_t)(body->x >> 8);
    uint8_t row = (uint8_t)(body->y >> 8);
    if (column >= ARENA_RADIUS + EDGE_RELEASE && column < ARENA_LAST_COLUMN - EDGE_RELEASE &&
        row >= ARENA_RADIUS + EDGE_RELEASE && row < ARENA_LAST_ROW - EDGE_RELEASE) {
        body->at_edge = false;
        return false;
    }
    bool side = stop_at_edge(&body->x, &body->vx, ARENA_LAST_COLUMN * 256U);
    bool end = stop_at_edge(&body->y, &body->vy, ARENA_LAST_ROW * 256U);
    if (body->at_edge || !(side || end)) {
        return false;
    }
    body->at_edge = true;
    return true;
}
