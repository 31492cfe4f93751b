/* The arena: a player and coloured things, the events between them, and the rules that answer.
 *
 *     ArenaState arena;
 *     arena_start(&arena, seed, ARENA_USUAL_THINGS, ARENA_CAPACITY);
 *     for (;;)                                   // thirty times a second
 *         arena_step(&arena, &rules, held_buttons, NULL);
 *
 * The same source runs on the Game Boy, the host and wasm, with the same result for the same seed,
 * cap, rules and buttons. So it has no multiplication or division, no state wider than 16 bits on
 * the Game Boy, and no globals elsewhere. The state holds no pointers: copy it to take a snapshot.
 *
 * Bodies keep their slot for life. Slot 0 is the player, and a free slot has kind ARENA_NOBODY.
 * To draw, read `kind`, `heading` and the centre (column[slot], row[slot]) of each slot below
 * `slots`. Bodies are 8 pixels across.
 */
#ifndef ARENA_ARENA_H
#define ARENA_ARENA_H

#include <stdbool.h>
#include <stdint.h>

/* The most things that this build has room for. A smaller cap is chosen in arena_start. */
#ifdef __SDCC
#define ARENA_CAPACITY 12
typedef uint16_t ArenaSlotSet;
#else
#define ARENA_CAPACITY 40
typedef uint64_t ArenaSlotSet;
#endif

#define ARENA_WIDTH 160
#define ARENA_HEIGHT 128
#define ARENA_RADIUS 4
#define ARENA_STEPS_PER_SECOND 30
#define ARENA_HALF_TURN 128
#define ARENA_USUAL_THINGS 6
#define ARENA_MAX_RULES 64
#define ARENA_MAX_SCORE 9999
#define ARENA_MOOD_STEPS 90

enum { ARENA_PLAYER, ARENA_RED, ARENA_GREEN, ARENA_BLUE, ARENA_KINDS, ARENA_NOBODY = ARENA_KINDS };

/* Held buttons, as the Game Boy's direction keys are numbered. */
enum { ARENA_RIGHT = 1, ARENA_LEFT = 2, ARENA_UP = 4, ARENA_DOWN = 8 };

/* Events 0 to 3 are ARENA_BREACH + kind; arena_collision names the other nine. */
enum { ARENA_BREACH = 0, ARENA_EVENTS = 13, ARENA_NO_EVENT = ARENA_EVENTS };

/* A command is a verb plus a colour, as in ARENA_KILL + ARENA_RED; the two that score have none. */
enum {
    ARENA_REWARD = 0,
    ARENA_PUNISH = 4,
    ARENA_KILL = 8,
    ARENA_TELEPORT = 12,
    ARENA_REVERSE = 16,
    ARENA_SPLIT = 20,
    ARENA_ATTRACT = 24,
    ARENA_REPEL = 28,
    ARENA_COMMAND_CODES = 32
};
#define ARENA_VERB(command) ((command)&0x1C)
#define ARENA_COLOUR(command) ((command)&3)

/* `if event then command`. With `also`, either event fires it within a second of the other. */
typedef struct {
    uint8_t event;
    uint8_t also; /* or ARENA_NO_EVENT */
    uint8_t command;
} ArenaRule;

typedef struct {
    uint8_t count;
    ArenaRule list[ARENA_MAX_RULES];
} ArenaRules;

typedef struct {
    uint8_t kind;
    uint8_t heading; /* 256ths of a turn, clockwise from east */
    uint16_t x, y;   /* 256ths of a pixel */
    int16_t vx, vy;  /* 256ths of a pixel a step */
    uint8_t aim;     /* the heading that a thing is turning to */
    uint8_t target;
    uint8_t patience; /* steps until it picks another target */
    bool at_edge;
    uint8_t recent;        /* steps left of the second after its last event */
    uint16_t last_event;   /* that event's serial number */
    ArenaSlotSet touching; /* the higher slots that it is in contact with */
} ArenaBody;

typedef struct {
    /* Whole-pixel centres, kept apart from the bodies so that the pair test walks plain bytes. */
    uint8_t column[ARENA_CAPACITY + 1];
    uint8_t row[ARENA_CAPACITY + 1];
    uint8_t slots; /* no body has this slot or a higher one */
    uint8_t things;
    uint8_t cap;
    uint8_t population[ARENA_KINDS];
    uint8_t mood[ARENA_KINDS]; /* ARENA_ATTRACT or ARENA_REPEL, while mood_steps last */
    uint8_t mood_steps[ARENA_KINDS];
    uint8_t fresh[ARENA_EVENTS];     /* steps left of the second after each sort of event */
    uint8_t recent;                  /* the same for the latest event of any sort */
    uint8_t event_column, event_row; /* where that one happened */
    bool capped;                     /* a split has been refused for want of room */
    uint16_t events;
    uint16_t steps;
    uint16_t random;
    int16_t score;
    ArenaBody bodies[ARENA_CAPACITY + 1];
} ArenaState;

#ifdef __SDCC
/* The Game Boy has room for one arena, and every function must be given this one. */
extern ArenaState arena_only;
#endif

enum { ARENA_NOTE_EVENT, ARENA_NOTE_COMMAND, ARENA_NOTE_REFUSED };
#define ARENA_NO_RULE 255

/* Something that just happened: an event, a command carried out, or a split refused at the cap. */
typedef struct {
    uint8_t sort;
    uint8_t what; /* the event or the command */
    uint8_t rule; /* the index of the rule that issued the command, or ARENA_NO_RULE */
    uint8_t column, row;
} ArenaNote;

typedef struct {
    void (*hear)(void *context, const ArenaNote *note);
    void *context;
} ArenaListener;

/* Places the player and `things` things (at least three), which may multiply up to `cap`. */
void arena_start(ArenaState *arena, uint16_t seed, uint8_t things, uint8_t cap);

/* Moves everything, and fires the rules for each new contact. `listener` may be NULL. */
void arena_step(ArenaState *arena, const ArenaRules *rules, uint8_t buttons, const ArenaListener *listener);

/* Carries out the player's command, between steps. */
void arena_command(ArenaState *arena, uint8_t command, const ArenaListener *listener);

/* The event of two kinds meeting, in either order; ARENA_NO_EVENT for two players. */
uint8_t arena_collision(uint8_t kind, uint8_t other);

/* The heading, to a sixteenth of a turn, from one slot's body to another's. */
uint8_t arena_bearing(const ArenaState *arena, uint8_t from, uint8_t to);

/* The slot of the thing of this colour that is nearest to a point. */
uint8_t arena_nearest(const ArenaState *arena, uint8_t colour, uint8_t column, uint8_t row);

/* Roughly the straight distance, in pixels, from a body to a point. */
uint8_t arena_distance(const ArenaState *arena, uint8_t slot, uint8_t column, uint8_t row);

#endif
