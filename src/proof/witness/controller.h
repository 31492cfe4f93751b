/* Pressing buttons on the host's engine, tick by tick, as a brisk player would, and keeping a log of them.
 *
 * Emulators start a few frames apart. The first press waits long enough for all of them, and the next scene
 * load starts the engine's clock again, so from there on they all play the same game. Even so, every press
 * waits a little after its prompt, and a direction changes in the middle of a step. */
#ifndef PROOF_WITNESS_CONTROLLER_H
#define PROOF_WITNESS_CONTROLLER_H

#include "proof/program/poses.h"
#include "proof/program/program.h"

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

/* What a script has done that matters: drawn a random number, tested the buttons, saved or loaded. */
enum { EVENT_DREW = 1, EVENT_POLLED = 2, EVENT_SAVED = 4, EVENT_LOADED = 8 };

/* To go back in time, put an earlier copy of this back. */
typedef struct {
    World world;
    guint ticks;
    size_t last_address; /* of an instruction */
    unsigned events;     /* since they were last cleared */
    bool has_polled, has_pressed, is_in_step_with_all;
} Checkpoint;

typedef struct {
    Checkpoint now;
    GArray *log; /* of uint16_t; the first now.ticks count */
    const Program *program;
    int goal;
    unsigned stops; /* events */
    uint64_t work;  /* ticks, taken back or not */
} Controller;

/* One way to answer a prompt, or to start a script. */
typedef struct {
    enum {
        GESTURE_NONE,
        GESTURE_TAP,
        GESTURE_TALK_AFTER_SCRIPT, /* run the script on A, and press A again on the first free frame */
        GESTURE_CHOOSE,
        GESTURE_HOLD,
        GESTURE_STEP,
        GESTURE_AWAIT_TIMER,
        GESTURE_PLAY_TRIAL
    } kind;
    int value;     /* buttons; a menu's item from 1; a facing; whether to win */
    uint8_t extra; /* also held, up to the next prompt */
} Gesture;

Controller *controller_new(Pool *memory, const Program *program, int goal);

void controller_hold(Controller *controller, unsigned buttons, int ticks);
void controller_rest(Controller *controller, int ticks);
/* Rests for the time that a player takes to react. */
void controller_react(Controller *controller);
Prompt controller_wait(Controller *controller);
Prompt controller_do(Controller *controller, Gesture gesture);

/* Turns, and steps if it can. Returns in the middle of the step, and says whether there was one. */
bool controller_step(Controller *controller, int facing);
/* Presses a button that does nothing but change what the next random draw gives. */
void controller_advance_random(Controller *controller);
void controller_restart(Controller *controller);

#endif
