/* Simulated players with limits. They are models: no person has validated them. docs/players.md describes
 * them, and player.h lists the parts. */
#ifndef PLAYERS_MODEL_MODELS_H
#define PLAYERS_MODEL_MODELS_H

#include "players/measure/facts.h"

typedef enum { MODEL_RUSHER, MODEL_EXPLORER, MODEL_FORGETFUL, MODEL_COUNT } ModelKind;

/* Times are in ticks, and chances in percent. */
typedef struct {
    const char *name, *summary;
    Worth appetite;   /* the least that it goes out of its way for */
    int letter_ticks; /* to read a new text, on top of its typing */
    int look_ticks;   /* at a new room, and before each move in a puzzle or battle that is not a board */
    int memory_ticks; /* for which it remembers its aim, a room, a person, a text and a foe's ways */
    int wrong_turn;   /* where the way on is an exit that it does not know */
    int distraction;  /* by somebody whom it does not know */
    int slip;         /* a wrong answer, chime or lane; rarer in a battle, and rarer still on a board */
    struct {
        int ideas, states; /* the uses of a mechanic that it sees past, and the positions that it sees */
        int memory;        /* positions that it knows it has been in */
        int patience;      /* before each hint */
    } board;
    DuelPlayer habit; /* in a battle, until it has been hurt for it */
    int habit_percent;
} Model;

extern const Model MODELS[MODEL_COUNT];

/* What the plays of one game share. Its facts must run on the host. NULL if its scripts are too large. */
typedef struct Playground Playground;
Playground *playground_new(Pool *memory, const GameFacts *facts);

typedef struct {
    const uint16_t *buttons; /* of each tick */
    size_t ticks;
} ButtonLog;

/* Plays until the game is won, or nothing new is left to find. The same seed gives the same play. */
ButtonLog model_play(Pool *memory, const Playground *playground, const Model *model, uint64_t seed);

#endif
