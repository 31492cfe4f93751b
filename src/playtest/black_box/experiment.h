/* One move from a restored cell, under a trace. A move lasts until the game has settled and offers a choice,
 * so it is a whole step, a whole turn of a battle, or a whole conversation. */
#ifndef PLAYTEST_BLACK_BOX_EXPERIMENT_H
#define PLAYTEST_BLACK_BOX_EXPERIMENT_H

#include "playtest/black_box/model.h"
#include "playtest/search/rollout.h"

typedef enum {
    TRY_WALK,   /* a direction */
    TRY_CHOOSE, /* A or B in a menu */
    TRY_BUMP_A, /* a direction that is blocked, and then a button */
    TRY_BUMP_B,
    TRY_WALK_A, /* one that is not */
    TRY_WALK_B,
    TRY_AGAIN,  /* a direction that was blocked, perhaps by somebody who has since moved */
    TRY_FINISH, /* nothing: the last move ran out of steps */
    TRY_BUTTON, /* any other button, alone */
    TRY_RANDOM, /* sticky random buttons */
    TRY_WAIT,   /* nothing for a long time, which shows the noise */
    TRY_KINDS
} TryKind;

typedef struct {
    uint8_t kind;
    uint8_t direction, button; /* CW_BUTTON_ bits, pressed in this order; or 0 */
} Move;

enum { MOST_POKED_BYTES = 64 };

/* The same steps again, with some bytes given beforehand the values that those steps left in them. */
typedef struct {
    int count; /* 0 if there was no such test */
    uint16_t bytes[MOST_POKED_BYTES];
    bool was_harmless;
} Poke;

typedef struct {
    /* What to do. */
    const MachineModel *model;
    Move move;
    Sight from;

    /* What happened. */
    EmuTrace trace, recent; /* of the whole move, and of the last half step */
    bool settled;
    int still_steps; /* at its end, in which the screen's tiles stayed as they were */
    bool eventful;   /* it took longer than a step does */
    Poke poke;
    ByteSet noise; /* after TRY_WAIT */
} Experiment;

/* Plays the Experiment that is the rollout's task. Its last record has the state, unless there was a fault.
 */
void experiment_play(Rollout *rollout, const Worker *worker);

/* poke.c: tests bytes that the move read and changed, if any need it. The machine is as the move left it,
 * and is spoiled. */
Poke poke_test(Rollout *rollout, const Worker *worker);

#endif
