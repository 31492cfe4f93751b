/* What can be known about a game beyond its machine: its scenes, and where it keeps its state. */
#ifndef PLAYTEST_KNOW_KNOWLEDGE_H
#define PLAYTEST_KNOW_KNOWLEDGE_H

#include "gbs/model/model.h"
#include "run/emu.h"

enum { NO_SCENE = -1 };

typedef struct {
    const char *id, *name;
    int width, height;      /* tiles */
    const GbsScene *source; /* NULL without the project */
} KnownScene;

typedef struct {
    int scene; /* NO_SCENE until the game has started */
    int x, y;  /* the player's tile */
    bool changing;
    bool may_be_loading; /* so that nothing else here may be true for long */
    bool busy;           /* a script holds the player still */
    bool waiting;        /* a text box, a menu or the script itself waits for a button */
    uint8_t awaited;     /* the buttons, if it is the script */
    uint8_t choices;     /* the items, if it is a menu */
    uint8_t hurry;       /* a button that would finish the text that is being typed, or 0 */
    uint8_t threads;     /* scripts that are running side by side */
    uint32_t prompt;     /* tells one menu or await from another; 0 without one */
    uint64_t line;       /* which text is in the box; 0 without one */
    uint64_t script;     /* where the script stands, if that is known */
    uint64_t actors;     /* a hash of the tiles of actors that stay where they are put */
} GameStatus;

enum { MOST_BODIES = 21, TILE_PIXELS = 8 };

/* The player or an actor. */
typedef struct {
    int x, y;      /* pixels */
    Rectangle box; /* from there */
    bool present, solid;
} Body;

typedef struct {
    Body items[MOST_BODIES]; /* the player, and then the actors that the ROM has of the scene */
    int count;
    int stride;     /* the tiles of one step, in a top-down scene */
    uint8_t facing; /* the player's, as a button of the pad */
} Bodies;

typedef struct Knowledge {
    KnownScene *scenes;
    int scene_count;
    int ending; /* or NO_SCENE */
    size_t state_size;
    size_t variable_size;  /* the first part of the state; the rest is never progress */
    size_t variable_bytes; /* of each, with the low byte first */
    GameStatus (*locate)(const struct Knowledge *knowledge, const cw_emu *emu);
    /* Copies out the `state_size` bytes that scripts can change. */
    void (*read_state)(const struct Knowledge *knowledge, const cw_emu *emu, uint8_t *state);
    /* NULL for a ROM whose engine is not laid out as we expect. */
    void (*read_bodies)(const struct Knowledge *knowledge, const cw_emu *emu, Bodies *bodies);
    const void *layout; /* for those three */
} Knowledge;

#endif
