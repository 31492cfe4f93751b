/* Pressing buttons on the host's engine, tick by tick, as a brisk player would, and keeping a log of them.
 *
 * Emulators start a few frames apart. The first press waits long enough for all of them, and the next scene
 * load starts the engine's clock again, so from there on they all play the same game. Even so, every press
 * waits a little after its prompt, and a direction changes in the middle of a step. */
#ifndef PROOF_HANDS_H
#define PROOF_HANDS_H

#include "proof/poses.h"
#include "proof/program.h"

/* In a log, which otherwise has the buttons of each tick. */
enum { LOG_RESTART = 0x100 };

typedef enum {
    PROMPT_FREE,
    PROMPT_TEXT,
    PROMPT_MENU,
    PROMPT_AWAIT,
    PROMPT_TRIAL,
    PROMPT_POLL, /* a script has just tested the buttons */
    PROMPT_BUSY, /* a script has asked for nothing for some seconds */
    PROMPT_DONE  /* in the goal, or one of `stops` has happened */
} Prompt;

/* Instructions that matter. */
enum { SIGN_DREW = 1, SIGN_POLLED = 2, SIGN_SAVED = 4, SIGN_LOADED = 8 };

/* To go back in time, put an earlier copy of this back. */
typedef struct {
    World world;
    guint ticks;
    size_t last_address; /* of an instruction */
    unsigned signs;      /* since they were last cleared */
    bool has_polled, has_pressed, is_in_step_with_all;
} Moment;

typedef struct {
    Moment now;
    GArray *log; /* of uint16_t; the first now.ticks count */
    const Program *program;
    int goal;
    unsigned stops; /* signs */
    uint64_t work;  /* ticks, taken back or not */
} Hands;

/* One way to answer a prompt, or to start a script. */
typedef struct {
    enum {
        GESTURE_NONE,
        GESTURE_TAP,
        GESTURE_CHOOSE,
        GESTURE_HOLD,
        GESTURE_STEP,
        GESTURE_AWAIT_TIMER,
        GESTURE_PLAY_TRIAL
    } kind;
    int value;     /* buttons; a menu's item from 1; a facing; whether to win */
    uint8_t extra; /* also held, up to the next prompt */
} Gesture;

Hands *hands_new(Pool *memory, const Program *program, int goal);

void hands_rest(Hands *hands, int ticks);
/* Rests for the time that a player takes to react. */
void hands_react(Hands *hands);
Prompt hands_wait(Hands *hands);
Prompt hands_do(Hands *hands, Gesture gesture);

/* Turns, and steps if it can. Returns in the middle of the step, and says whether there was one. */
bool hands_step(Hands *hands, int facing);
/* Presses a button that does nothing but change what the next random draw gives. */
void hands_stir(Hands *hands);
void hands_restart(Hands *hands);

#endif
