/* Standing, stepping, blocking, animation and wandering. */
#include "rules.h"

enum { STEP_HALF_PIXELS = 16, ODD_ACTORS_BEAT = 64 };

/* Indexed by direction. Adding 255 to a byte takes one away. */
static const uint8_t step_x[] = {0, 0, 255, 0, 1, 0, 0, 0, 0};
static const uint8_t step_y[] = {0, 1, 0, 0, 0, 0, 0, 0, 255};

WorldBody *world_body(WORLD_ uint8_t index) {
    return &STATE.bodies[index];
}

bool world_is_wall(WORLD_ uint8_t x, uint8_t y) {
    static const uint8_t bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    if (x >= WORLD_MAP_TILES || y >= STATE.scene.height)
        return true;
    uint8_t index = (uint8_t)(y * 4 + (x >> 3));
    return ROM_AT(STATE.scene.walls)[index] & bits[x & 7];
}

/* The first body but `mover` that is in the way of a tile and has none of the `ignored` flags. */
static const WorldBody *body_at(WORLD_ const WorldBody *mover, uint8_t x, uint8_t y, uint8_t ignored) {
    const WorldBody *body = STATE.bodies;
    uint8_t count = STATE.scene.actor_count + 1;
    x--;
    do {
        if ((uint8_t)(body->y - y) <= 1 && (uint8_t)(body->x - x) <= 2 && body != mover &&
            !(body->flags & ignored))
            return body;
        body++;
    } while (--count);
    return NULL;
}

bool world_can_step(WORLD_ const WorldBody *body, uint8_t direction) {
    uint8_t x = body->x + step_x[direction];
    uint8_t y = body->y + step_y[direction];
    /* A ghost may pass the edge of the map, but not that of the pixel coordinates. */
    if (body->flags & WORLD_BODY_GHOST)
        return (x | y) < WORLD_MAP_TILES;
    return !world_is_wall(SELF_ x, y) && !body_at(SELF_ body, x, y, WORLD_BODY_HIDDEN | WORLD_BODY_GHOST);
}

uint8_t world_body_ahead(WORLD) {
    uint8_t x = PLAYER.x + step_x[PLAYER.direction];
    uint8_t y = PLAYER.y + step_y[PLAYER.direction];
    const WorldBody *body = body_at(SELF_ & PLAYER, x, y, WORLD_BODY_HIDDEN);
    uint8_t index = WORLD_PLAYER;
    for (; body && body != &PLAYER; body--)
        index++;
    return index;
}

void world_turn(WORLD_ WorldBody *body, uint8_t direction) {
    if (body->direction == direction)
        return;
    body->direction = direction;
    STATE.changes |= body == &PLAYER ? WORLD_CHANGED_PLAYER_FRAME : WORLD_CHANGED_FRAMES;
}

static void set_tile(WorldBody *body, uint8_t x, uint8_t y) {
    body->x = x;
    body->y = y;
    if ((x | y) < WORLD_MAP_TILES)
        body->flags &= (uint8_t)~WORLD_BODY_OFF_MAP;
    else
        body->flags |= WORLD_BODY_OFF_MAP;
}

void world_place_body(WORLD_ WorldBody *body, uint8_t x, uint8_t y) {
    set_tile(body, x, y);
    body->pixel_x = (uint8_t)(x * 8);
    body->pixel_y = (uint8_t)(y * 8);
    body->remaining = 0;
    STATE.changes |= WORLD_MOVED_SPRITES;
    if (body == &PLAYER)
        world_follow_player(SELF);
}

void world_start_step(WORLD_ WorldBody *body, uint8_t direction) {
    world_turn(SELF_ body, direction);
    set_tile(body, body->x + step_x[direction], body->y + step_y[direction]);
    body->heading = direction;
    body->remaining = STEP_HALF_PIXELS;
    if (body == &PLAYER)
        STATE.trigger_is_due = true;
    else
        STATE.actors_move = true;
}

bool world_try_step(WORLD_ WorldBody *body, uint8_t direction) {
    if (!world_can_step(SELF_ body, direction)) {
        world_turn(SELF_ body, direction);
        return false;
    }
    world_start_step(SELF_ body, direction);
    return true;
}

static void advance(WorldBody *body) {
    uint8_t before = body->remaining;
    uint8_t after = before > body->pace ? before - body->pace : 0;
    body->remaining = after;
    uint8_t pixels = (uint8_t)(before >> 1) - (uint8_t)(after >> 1);
    uint8_t heading = body->heading;
    if (heading & (WORLD_LEFT | WORLD_UP))
        pixels = (uint8_t)-pixels;
    if (heading & (WORLD_LEFT | WORLD_RIGHT))
        body->pixel_x += pixels;
    else
        body->pixel_y += pixels;
}

void world_move_player(WORLD) {
    advance(&PLAYER);
    STATE.changes |= WORLD_MOVED_PLAYER;
    world_follow_player(SELF);
}

void world_move_actors(WORLD) {
    WorldBody *actor = &STATE.bodies[1];
    STATE.actors_move = false;
    for (uint8_t count = STATE.scene.actor_count; count; count--, actor++) {
        if (actor->remaining) {
            advance(actor);
            STATE.actors_move = true;
            STATE.changes |= WORLD_MOVED_SPRITES;
        }
    }
}

static bool next_frame(WORLD_ WorldBody *body) {
    bool walks = body->remaining && (body->flags & WORLD_BODY_DIRECTIONAL);
    if (!walks && !(body->flags & WORLD_BODY_ANIMATED))
        return false;
    if (STATE.clock & body->animation_mask)
        return false;
    if (++body->frame == body->frames)
        body->frame = 0;
    return true;
}

void world_animate(WORLD) {
    if (PLAYER.remaining && next_frame(SELF_ & PLAYER))
        STATE.changes |= WORLD_CHANGED_PLAYER_FRAME;
    if (!STATE.has_animated && !STATE.actors_move)
        return;
    WorldBody *actor = &STATE.bodies[1];
    for (uint8_t count = STATE.scene.actor_count; count; count--, actor++)
        if (next_frame(SELF_ actor))
            STATE.changes |= WORLD_CHANGED_FRAMES;
}

void world_wander(WORLD) {
    static const uint8_t directions[] = {WORLD_DOWN, WORLD_LEFT, WORLD_RIGHT, WORLD_UP};
    uint8_t index = STATE.clock & ODD_ACTORS_BEAT ? 1 : 2;
    for (; index <= STATE.scene.actor_count; index += 2) {
        WorldBody *actor = world_body(SELF_ index);
        if (actor->movement < WORLD_RANDOM_FACE || actor->remaining)
            continue;
        STATE.wander_random = world_next_random(STATE.wander_random);
        uint8_t direction = directions[STATE.wander_random & 3];
        if (actor->movement == WORLD_RANDOM_WALK)
            world_try_step(SELF_ actor, direction);
        else
            world_turn(SELF_ actor, direction);
    }
}
