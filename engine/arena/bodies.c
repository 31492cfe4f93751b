#include "parts.h"

#define MARGIN 12
#define FREE_COLUMNS ((uint8_t)(ARENA_WIDTH - 2 * MARGIN))
#define FREE_ROWS ((uint8_t)(ARENA_HEIGHT - 2 * MARGIN))
#define ELBOW_ROOM 22
#define PLACING_TRIES 8
#define LEAST_PATIENCE 45

#ifdef __SDCC
ArenaState arena_only;
const ArenaSlotSet arena_slot_bits[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096};
#endif

uint8_t arena_random(ArenaState *arena) {
    uint16_t state = THE_ARENA->random;
    state ^= (uint16_t)(state << 7);
    state ^= (uint16_t)(state >> 9);
    state ^= (uint16_t)(state << 8);
    THE_ARENA->random = state;
    return (uint8_t)(state >> 8);
}

static uint8_t random_below(ArenaState *arena, uint8_t limit) {
    uint8_t mask = 1;
    while (mask < limit) {
        mask = (uint8_t)(mask + mask + 1);
    }
    uint8_t value;
    do {
        value = arena_random(arena) & mask;
    } while (value >= limit);
    return value;
}

uint8_t arena_distance(const ArenaState *arena, uint8_t slot, uint8_t column, uint8_t row) {
    uint8_t x = THE_ARENA->column[slot];
    uint8_t y = THE_ARENA->row[slot];
    x = (uint8_t)(x > column ? x - column : column - x);
    y = (uint8_t)(y > row ? y - row : row - y);
    return (uint8_t)(x > y ? x + (y >> 1) : y + (x >> 1));
}

uint8_t arena_nearest(const ArenaState *arena, uint8_t colour, uint8_t column, uint8_t row) {
    uint8_t nearest = 0;
    uint8_t least = UINT8_MAX;
    const ArenaBody *body = &arena->bodies[1];
    for (uint8_t slot = 1; slot < arena->slots; slot++, body++) {
        if (body->kind != colour) {
            continue;
        }
        uint8_t distance = arena_distance(arena, slot, column, row);
        if (distance < least) {
            least = distance;
            nearest = slot;
        }
    }
    return nearest;
}

static uint8_t inside(int16_t value, uint8_t last) {
    if (value < ARENA_RADIUS) {
        return ARENA_RADIUS;
    }
    return value > last ? last : (uint8_t)value;
}

void arena_place(ArenaState *arena, uint8_t slot, int16_t column, int16_t row) {
    ArenaBody *body = &arena->bodies[slot];
    uint16_t x = inside(column, ARENA_LAST_COLUMN);
    uint16_t y = inside(row, ARENA_LAST_ROW);
    arena->column[slot] = (uint8_t)x;
    arena->row[slot] = (uint8_t)y;
    body->x = (uint16_t)(x << 8);
    body->y = (uint16_t)(y << 8);
}

/* The first body within elbow room of a point, or `slots` when the point is free. */
static uint8_t first_neighbour(const ArenaState *arena, uint8_t column, uint8_t row) {
    uint8_t left = (uint8_t)(column - ELBOW_ROOM / 2);
    uint8_t top = (uint8_t)(row - ELBOW_ROOM / 2);
    uint8_t slots = THE_ARENA->slots;
    uint8_t slot = 0;
    while (slot < slots && ((uint8_t)(THE_ARENA->column[slot] - left) > ELBOW_ROOM ||
                            (uint8_t)(THE_ARENA->row[slot] - top) > ELBOW_ROOM)) {
        slot++;
    }
    return slot;
}

/* A crowded field may have no free place; the last try then stands, unless it is on the player. */
void arena_place_freely(ArenaState *arena, uint8_t slot) {
    for (uint8_t tries = 1;; tries++) {
        uint8_t column = (uint8_t)(MARGIN + random_below(arena, FREE_COLUMNS));
        uint8_t row = (uint8_t)(MARGIN + random_below(arena, FREE_ROWS));
        uint8_t neighbour = first_neighbour(arena, column, row);
        if (neighbour == arena->slots || (tries >= PLACING_TRIES && neighbour != ARENA_PLAYER)) {
            arena_place(arena, slot, column, row);
            return;
        }
    }
}

/* Spawning keeps three things alive, so there is always a choice besides the present target. */
void arena_pick_target(ArenaState *arena, ArenaBody *body, uint8_t slot) {
    uint8_t target;
    do {
        target = random_below(arena, arena->slots);
    } while (target == ARENA_PLAYER || target == slot || target == body->target ||
             arena->bodies[target].kind == ARENA_NOBODY);
    body->target = target;
    body->patience = (uint8_t)(LEAST_PATIENCE + (arena_random(arena) & 31));
}

static void wipe(uint8_t *bytes, uint16_t size) {
    while (size--) {
        *bytes++ = 0;
    }
}

uint8_t arena_add(ArenaState *arena, uint8_t colour) {
    uint8_t slot = 1;
    ArenaBody *body = &arena->bodies[1];
    while (slot < arena->slots && body->kind != ARENA_NOBODY) {
        slot++;
        body++;
    }
    if (slot == arena->slots) {
        arena->slots++;
    }
    wipe((uint8_t *)body, sizeof *body);
    body->kind = colour;
    arena->column[slot] = ARENA_OFF_FIELD;
    arena->things++;
    arena->population[colour]++;
    return slot;
}

void arena_remove(ArenaState *arena, uint8_t slot) {
    ArenaSlotSet others = (ArenaSlotSet) ~((ArenaSlotSet)1 << slot);
    ArenaBody *body = arena->bodies;
    for (uint8_t lower = 0; lower < slot; lower++, body++) {
        body->touching &= others;
    }
    arena->population[body->kind]--;
    arena->things--;
    body->kind = ARENA_NOBODY;
    arena->column[slot] = ARENA_OFF_FIELD;
}

void arena_spawn(ArenaState *arena, uint8_t colour) {
    uint8_t slot = arena_add(arena, colour);
    ArenaBody *body = &arena->bodies[slot];
    arena_place_freely(arena, slot);
    body->heading = arena_random(arena);
    body->aim = body->heading;
}

void arena_start(ArenaState *arena, uint16_t seed, uint8_t things, uint8_t cap) {
    wipe((uint8_t *)arena, sizeof *arena);
    arena->random = seed ^ 0xACE1U;
    if (arena->random == 0) { /* the one state that the generator never leaves */
        arena->random = 0xACE1U;
    }
    for (uint8_t stir = 0; stir < 4; stir++) {
        arena_random(arena);
    }
    arena->cap = cap > ARENA_CAPACITY ? ARENA_CAPACITY : cap;
    arena->slots = 1;
    arena->population[ARENA_PLAYER] = 1;
    arena->bodies[ARENA_PLAYER].heading = 192;
    arena_place(arena, ARENA_PLAYER, ARENA_WIDTH / 2, ARENA_HEIGHT / 2);

    uint8_t colour = ARENA_RED;
    while (arena->things < ARENA_BLUE || (arena->things < things && arena->things < arena->cap)) {
        arena_spawn(arena, colour);
        colour = colour == ARENA_BLUE ? ARENA_RED : (uint8_t)(colour + 1);
    }
}
