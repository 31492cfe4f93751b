/* What the arena's own files share: bodies.c makes and finds bodies, motion.c moves them,
 * commands.c acts on them, and step.c turns their contacts into events and fires the rules. */
#ifndef ARENA_PARTS_H
#define ARENA_PARTS_H

#include "arena.h"

#define ARENA_LAST_COLUMN ((uint8_t)(ARENA_WIDTH - ARENA_RADIUS))
#define ARENA_LAST_ROW ((uint8_t)(ARENA_HEIGHT - ARENA_RADIUS))
/* Free slots wait out here, where the pair test passes them without asking what they are. */
#define ARENA_OFF_FIELD 208

/* SDCC is several times faster with fixed addresses than with pointers and the stack. So the functions that
 * run for every body say THE_ARENA for their parameter `arena`, which on the Game Boy is the only one, and
 * keep their SCRATCH variables in place. */
#ifdef __SDCC
#pragma disable_warning 85 /* "unreferenced function argument" */
#define THE_ARENA (&arena_only)
#define SCRATCH static
extern const ArenaSlotSet arena_slot_bits[ARENA_CAPACITY + 1];
#define SLOT_BIT(slot) arena_slot_bits[slot]
#else
#define THE_ARENA arena
#define SCRATCH
#define SLOT_BIT(slot) ((ArenaSlotSet)1 << (slot))
#endif

uint8_t arena_random(ArenaState *arena);

/* A thing with no place yet, in the lowest free slot. There must be room for it. */
uint8_t arena_add(ArenaState *arena, uint8_t colour);
void arena_remove(ArenaState *arena, uint8_t slot);
void arena_spawn(ArenaState *arena, uint8_t colour);
void arena_place(ArenaState *arena, uint8_t slot, int16_t column, int16_t row);
void arena_place_freely(ArenaState *arena, uint8_t slot);
void arena_pick_target(ArenaState *arena, ArenaBody *body, uint8_t slot);

/* A thing's push along a heading, to the east; a quarter turn less gives the push to the south. */
int8_t arena_thrust(uint8_t heading);
/* One step of a body: its engine, or for the player `buttons`, and then drag. True when it has just reached
 * the edge. */
bool arena_move(ArenaState *arena, ArenaBody *body, uint8_t slot, uint8_t buttons);

/* Carries out note->what, and fills in where it took effect. */
void arena_obey(ArenaState *arena, ArenaNote *note, const ArenaListener *listener);

#endif
