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
    bool busy;       /* a script holds the player still */
    bool waiting;    /* a text box or menu waits for a button */
    uint64_t line;   /* which text is in the box; 0 without one */
    uint64_t script; /* where the script stands, if that is known */
    uint64_t actors; /* a hash of the tiles of actors that stay where they are put */
} GameStatus;

typedef struct Knowledge {
    KnownScene *scenes;
    int scene_count;
    int ending; /* or NO_SCENE */
    size_t state_size;
    size_t variable_size; /* the first part of the state; the rest is never progress */
    GameStatus (*locate)(const struct Knowledge *knowledge, const cw_emu *emu);
    /* Copies out the `state_size` bytes that scripts can change. */
    void (*read_state)(const struct Knowledge *knowledge, const cw_emu *emu, uint8_t *state);
    const void *layout; /* for those two */
} Knowledge;

#endif
