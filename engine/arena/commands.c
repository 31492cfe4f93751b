#include "parts.h"

/* The thing of this colour in the latest event of the last second that has one; else the one
 * nearest to the latest event of that second; else the one nearest to the player. */
static uint8_t pick(const ArenaState *arena, uint8_t colour) {
    uint8_t picked = 0;
    uint16_t least_age = UINT16_MAX;
    const ArenaBody *body = &arena->bodies[1];
    for (uint8_t slot = 1; slot < arena->slots; slot++, body++) {
        if (body->kind != colour || !body->recent) {
            continue;
        }
        uint16_t age = (uint16_t)(arena->events - body->last_event);
        if (age < least_age) {
            least_age = age;
            picked = slot;
        }
    }
    if (picked) {
        return picked;
    }
    if (arena->recent) {
        return arena_nearest(arena, colour, arena->event_column, arena->event_row);
    }
    return arena_nearest(arena, colour, arena->column[ARENA_PLAYER], arena->row[ARENA_PLAYER]);
}

static void turn_back(ArenaBody *body, const ArenaBody *from) {
    body->heading = (uint8_t)(from->heading + ARENA_HALF_TURN);
    body->aim = body->heading;
    body->vx = (int16_t)-from->vx;
    body->vy = (int16_t)-from->vy;
}

/* The copy starts just behind its parent and already in contact, so a birth is not a collision. */
static void split(ArenaState *arena, uint8_t slot) {
    ArenaBody *parent = &arena->bodies[slot];
    uint8_t born = arena_add(arena, parent->kind);
    ArenaBody *copy = &arena->bodies[born];
    turn_back(copy, parent);
    int8_t east = arena_thrust(copy->heading);
    int8_t south = arena_thrust((uint8_t)(copy->heading - 64));
    arena_place(arena, born, (int16_t)(arena->column[slot] + (east >> 2)),
                (int16_t)(arena->row[slot] + (south >> 2)));
    if (born > slot) {
        parent->touching |= (ArenaSlotSet)((ArenaSlotSet)1 << born);
    } else {
        copy->touching = (ArenaSlotSet)((ArenaSlotSet)1 << slot);
    }
}

static void act_on_one(ArenaState *arena, ArenaNote *note) {
    uint8_t verb = ARENA_VERB(note->what);
    uint8_t colour = ARENA_COLOUR(note->what);
    uint8_t slot = pick(arena, colour);
    note->column = arena->column[slot];
    note->row = arena->row[slot];
    if (verb == ARENA_KILL) {
        arena_remove(arena, slot);
        if (arena->population[colour] == 0) {
            arena_spawn(arena, colour);
        }
    } else if (verb == ARENA_TELEPORT) {
        arena_place_freely(arena, slot);
    } else if (verb == ARENA_REVERSE) {
        turn_back(&arena->bodies[slot], &arena->bodies[slot]);
        arena_pick_target(arena, &arena->bodies[slot], slot);
    } else if (arena->things < arena->cap) {
        split(arena, slot);
    } else {
        arena->capped = true;
        note->sort = ARENA_NOTE_REFUSED;
    }
}

void arena_obey(ArenaState *arena, ArenaNote *note, const ArenaListener *listener) {
    uint8_t verb = ARENA_VERB(note->what);
    note->sort = ARENA_NOTE_COMMAND;
    note->column = arena->column[ARENA_PLAYER];
    note->row = arena->row[ARENA_PLAYER];
    if (verb == ARENA_REWARD) {
        if (arena->score < ARENA_MAX_SCORE) {
            arena->score++;
        }
    } else if (verb == ARENA_PUNISH) {
        if (arena->score > -ARENA_MAX_SCORE) {
            arena->score--;
        }
    } else if (verb >= ARENA_ATTRACT) {
        arena->mood[ARENA_COLOUR(note->what)] = verb;
        arena->mood_steps[ARENA_COLOUR(note->what)] = ARENA_MOOD_STEPS;
    } else {
        act_on_one(arena, note);
    }
    if (listener) {
        listener->hear(listener->context, note);
    }
}

void arena_command(ArenaState *arena, uint8_t command, const ArenaListener *listener) {
    ArenaNote note;
    note.what = command;
    note.rule = ARENA_NO_RULE;
    arena_obey(arena, &note, listener);
}
