#include "parts.h"

/* Bodies touch inside an octagon, and part only outside a wider box: without that gap, two that
 * travel side by side would collide afresh at every wobble. */
#define TOUCH (2 * ARENA_RADIUS - 1)
#define TOUCH_DIAGONAL 10
#define RELEASE 10
#define RELEASE_BOX ((uint8_t)(2 * RELEASE + 1))

typedef struct {
    ArenaState *arena;
    const ArenaRules *rules;
    const ArenaListener *listener;
} StepContext;

static const uint8_t COLLISIONS[ARENA_KINDS][ARENA_KINDS] = {
    {ARENA_NO_EVENT, 4, 5, 6},
    {4, 7, 8, 9},
    {5, 8, 10, 11},
    {6, 9, 11, 12},
};

uint8_t arena_collision(uint8_t kind, uint8_t other) {
    return COLLISIONS[kind][other];
}

static void fire_rules(const StepContext *step, uint8_t event) {
    const uint8_t *fresh = step->arena->fresh;
    const ArenaRule *rule = step->rules->list;
    uint8_t count = step->rules->count;
    for (uint8_t index = 0; index < count; index++, rule++) {
        if (rule->event == event ? rule->also == ARENA_NO_EVENT || fresh[rule->also]
                                 : rule->also == event && fresh[rule->event]) {
            ArenaNote note;
            note.what = rule->command;
            note.rule = index;
            arena_obey(step->arena, &note, step->listener);
        }
    }
}

/* A collision between two slots, or a breach when they are the same. */
static void happen(const StepContext *step, uint8_t slot, uint8_t other_slot) {
    ArenaState *arena = step->arena;
    ArenaBody *body = &arena->bodies[slot];
    ArenaBody *other = &arena->bodies[other_slot];
    ArenaNote note;
    note.sort = ARENA_NOTE_EVENT;
    note.what = slot == other_slot ? body->kind : arena_collision(body->kind, other->kind);
    note.rule = ARENA_NO_RULE;
    note.column = (uint8_t)(((uint16_t)arena->column[slot] + arena->column[other_slot]) >> 1);
    note.row = (uint8_t)(((uint16_t)arena->row[slot] + arena->row[other_slot]) >> 1);

    arena->events++;
    arena->event_column = note.column;
    arena->event_row = note.row;
    arena->recent = ARENA_STEPS_PER_SECOND;
    arena->fresh[note.what] = ARENA_STEPS_PER_SECOND;
    body->recent = ARENA_STEPS_PER_SECOND;
    body->last_event = arena->events;
    other->recent = ARENA_STEPS_PER_SECOND;
    other->last_event = arena->events;
    if (step->listener) {
        step->listener->hear(step->listener->context, &note);
    }
    fire_rules(step, note.what);
}

static bool overlap(const ArenaState *arena, uint8_t slot, uint8_t other) {
    uint8_t x = (uint8_t)(THE_ARENA->column[slot] - THE_ARENA->column[other]);
    uint8_t y = (uint8_t)(THE_ARENA->row[slot] - THE_ARENA->row[other]);
    if (x & 128) {
        x = (uint8_t)-x;
    }
    if (y & 128) {
        y = (uint8_t)-y;
    }
    return x <= TOUCH && y <= TOUCH && (uint8_t)(x + y) <= TOUCH_DIAGONAL;
}

/* The hot loop: the higher slots inside a body's release box. Most pairs cost one comparison. */
static ArenaSlotSet neighbours(const ArenaState *arena, uint8_t slot) {
    SCRATCH ArenaSlotSet near;
    SCRATCH uint8_t left, top;
    left = (uint8_t)(THE_ARENA->column[slot] - RELEASE);
    top = (uint8_t)(THE_ARENA->row[slot] - RELEASE);
    near = 0;
    while (++slot != THE_ARENA->slots) {
        if ((uint8_t)(THE_ARENA->column[slot] - left) < RELEASE_BOX &&
            (uint8_t)(THE_ARENA->row[slot] - top) < RELEASE_BOX) {
            near |= SLOT_BIT(slot);
        }
    }
    return near;
}

/* A rule may kill or move either body, so each pair is looked at only when its turn comes. */
static void meet(const StepContext *step, ArenaBody *body, uint8_t slot, ArenaSlotSet strangers) {
    SCRATCH ArenaSlotSet rest;
    SCRATCH uint8_t other;
    for (rest = strangers >> slot, other = slot; rest; rest >>= 1, other++) {
        if (!(rest & 1) || !overlap(step->arena, slot, other) || (body->touching & SLOT_BIT(other))) {
            continue;
        }
        body->touching |= SLOT_BIT(other);
        happen(step, slot, other);
        if (body->kind == ARENA_NOBODY) {
            return;
        }
    }
}

static void collide(ArenaState *arena, const StepContext *step) {
    SCRATCH ArenaBody *body;
    SCRATCH ArenaSlotSet near, kept;
    SCRATCH uint8_t slot;
    for (body = THE_ARENA->bodies, slot = 0; slot != THE_ARENA->slots; slot++, body++) {
        if (body->kind == ARENA_NOBODY) {
            continue;
        }
        near = neighbours(THE_ARENA, slot);
        if (!near) {
            body->touching = 0;
            continue;
        }
        kept = body->touching & near;
        body->touching = kept;
        if (near != kept) {
            meet(step, body, slot, near ^ kept);
        }
    }
}

static void move(ArenaState *arena, const StepContext *step, uint8_t buttons) {
    SCRATCH ArenaBody *body;
    SCRATCH uint8_t slot;
    for (body = THE_ARENA->bodies, slot = 0; slot != THE_ARENA->slots; slot++, body++) {
        if (body->kind != ARENA_NOBODY && arena_move(THE_ARENA, body, slot, buttons)) {
            happen(step, slot, slot);
        }
    }
}

static void count_down(uint8_t *timers, uint8_t count) {
    for (; count; count--, timers++) {
        if (*timers) {
            (*timers)--;
        }
    }
}

void arena_step(ArenaState *arena, const ArenaRules *rules, uint8_t buttons, const ArenaListener *listener) {
    StepContext step;
    step.arena = arena;
    step.rules = rules;
    step.listener = listener;
    arena->steps++;
    count_down(arena->fresh, ARENA_EVENTS);
    count_down(arena->mood_steps, ARENA_KINDS);
    count_down(&arena->recent, 1);
    move(arena, &step, buttons);
    collide(arena, &step);
}
