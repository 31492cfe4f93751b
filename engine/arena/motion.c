#include "parts.h"

#define PLAYER_TURN 7
#define THING_TURN 5
/* Further off course than this, a thing brakes while it turns. */
#define WIDEST_DRIVE 80
/* A body must leave the edge by this much before it can reach it again. */
#define EDGE_RELEASE 3

/* THE_BODY is the parameter `body`. For the same reason as THE_ARENA, the Game Boy works on a copy of it. */
#ifdef __SDCC
#include <stddef.h>
_Static_assert(offsetof(ArenaBody, last_event) == 15, "see engine/gb/copy.s");
void arena_copy_motion(ArenaBody *to, const ArenaBody *from);
static ArenaBody in_hand;
#define THE_BODY (&in_hand)
#define TAKE_UP(body) arena_copy_motion(&in_hand, body)
#define PUT_DOWN(body) arena_copy_motion(body, &in_hand)
#else
#define THE_BODY body
#define TAKE_UP(body) (void)0
#define PUT_DOWN(body) (void)0
#endif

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

static void push(ArenaBody *body, uint8_t heading) {
    uint8_t index = heading >> 2;
    THE_BODY->vx = (int16_t)(THE_BODY->vx + THRUST[index]);
    index = (uint8_t)(index - 16) & 63;
    THE_BODY->vy = (int16_t)(THE_BODY->vy + THRUST[index]);
}

uint8_t arena_bearing(const ArenaState *arena, uint8_t from, uint8_t to) {
    SCRATCH uint8_t x, y, start;
    SCRATCH bool west, north;
    start = THE_ARENA->column[from];
    x = THE_ARENA->column[to];
    west = x < start;
    x = (uint8_t)(west ? start - x : x - start);
    start = THE_ARENA->row[from];
    y = THE_ARENA->row[to];
    north = y < start;
    y = (uint8_t)(north ? start - y : y - start);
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

static void drive_player(ArenaBody *body, uint8_t buttons) {
    if (buttons & ARENA_RIGHT) {
        THE_BODY->heading += PLAYER_TURN;
    }
    if (buttons & ARENA_LEFT) {
        THE_BODY->heading -= PLAYER_TURN;
    }
    if (buttons & ARENA_UP) { /* half as strong again as a thing */
        int8_t east = arena_thrust(THE_BODY->heading);
        int8_t south = arena_thrust((uint8_t)(THE_BODY->heading - 64));
        THE_BODY->vx = (int16_t)(THE_BODY->vx + east + (east >> 1));
        THE_BODY->vy = (int16_t)(THE_BODY->vy + south + (south >> 1));
    }
    if (buttons & ARENA_DOWN) {
        push(THE_BODY, (uint8_t)(THE_BODY->heading + ARENA_HALF_TURN));
    }
}

static void take_aim(ArenaState *arena, ArenaBody *body, uint8_t slot) {
    uint8_t target = ARENA_PLAYER;
    bool flee;
    if (THE_ARENA->mood_steps[THE_BODY->kind]) {
        flee = THE_ARENA->mood[THE_BODY->kind] == ARENA_REPEL;
    } else {
        if (THE_ARENA->bodies[THE_BODY->target].kind == ARENA_NOBODY) {
            arena_pick_target(THE_ARENA, THE_BODY, slot);
        }
        target = THE_BODY->target;
        flee = THE_ARENA->bodies[target].kind == THE_BODY->kind;
    }
    THE_BODY->aim = arena_bearing(THE_ARENA, slot, target);
    if (flee) {
        THE_BODY->aim += ARENA_HALF_TURN;
    }
}

static void drive_thing(ArenaState *arena, ArenaBody *body, uint8_t slot) {
    if (THE_BODY->patience == 0) {
        arena_pick_target(THE_ARENA, THE_BODY, slot);
    }
    THE_BODY->patience--;
    /* Aiming is the costly part, so the things take turns: each looks every fourth step. */
    if ((((uint8_t)THE_ARENA->steps ^ slot) & 3) == 0) {
        take_aim(THE_ARENA, THE_BODY, slot);
    }
    uint8_t error = (uint8_t)(THE_BODY->aim - THE_BODY->heading);
    if (error >= ARENA_HALF_TURN) {
        error = (uint8_t)-error;
        THE_BODY->heading = error < THING_TURN ? THE_BODY->aim : (uint8_t)(THE_BODY->heading - THING_TURN);
    } else {
        THE_BODY->heading = error < THING_TURN ? THE_BODY->aim : (uint8_t)(THE_BODY->heading + THING_TURN);
    }
    if (error < WIDEST_DRIVE) {
        push(THE_BODY, THE_BODY->heading);
    }
}

/* Drag takes an eighth, rounded away from zero so that a coasting body comes fully to rest. */
static int16_t dragged(int16_t velocity) {
    int16_t loss = velocity < 0 ? velocity : (int16_t)(velocity + 7);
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

static bool reach_edge(ArenaBody *body) {
    bool side = stop_at_edge(&THE_BODY->x, &THE_BODY->vx, ARENA_LAST_COLUMN * 256U);
    bool end = stop_at_edge(&THE_BODY->y, &THE_BODY->vy, ARENA_LAST_ROW * 256U);
    if (THE_BODY->at_edge || !(side || end)) {
        return false;
    }
    THE_BODY->at_edge = true;
    return true;
}

static bool glide(ArenaBody *body) {
    THE_BODY->vx = dragged(THE_BODY->vx);
    THE_BODY->x += (uint16_t)THE_BODY->vx;
    THE_BODY->vy = dragged(THE_BODY->vy);
    THE_BODY->y += (uint16_t)THE_BODY->vy;
    uint8_t column = (uint8_t)(THE_BODY->x >> 8);
    uint8_t row = (uint8_t)(THE_BODY->y >> 8);
    if (column >= ARENA_RADIUS + EDGE_RELEASE && column < ARENA_LAST_COLUMN - EDGE_RELEASE &&
        row >= ARENA_RADIUS + EDGE_RELEASE && row < ARENA_LAST_ROW - EDGE_RELEASE) {
        THE_BODY->at_edge = false;
        return false;
    }
    return reach_edge(THE_BODY);
}

bool arena_move(ArenaState *arena, ArenaBody *body, uint8_t slot, uint8_t buttons) {
    TAKE_UP(body);
    if (THE_BODY->recent) {
        THE_BODY->recent--;
    }
    if (slot == ARENA_PLAYER) {
        drive_player(THE_BODY, buttons);
    } else {
        drive_thing(THE_ARENA, THE_BODY, slot);
    }
    SCRATCH bool breached;
    SCRATCH uint8_t column, row;
    breached = glide(THE_BODY);
    column = (uint8_t)(THE_BODY->x >> 8);
    row = (uint8_t)(THE_BODY->y >> 8);
    THE_ARENA->column[slot] = column;
    THE_ARENA->row[slot] = row;
    PUT_DOWN(body);
    return breached;
}
