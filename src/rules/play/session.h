/* A session joins a world to a lesson: the world's events go into the lesson, and the lesson's rules govern
 * the world. Everything that the player does is an act, so a session is a function of its seed, its level and
 * its acts, and replaying a lesson's acts gives the same lesson again. Like a lesson, it is too big for the
 * stack. */
#ifndef RULES_PLAY_SESSION_H
#define RULES_PLAY_SESSION_H

#include "rules/learn/lesson.h"
#include "rules/play/level.h"

#define SESSION_FEED 64

typedef struct {
    uint32_t ms;
    arena_note note;
    arena_rule rule; /* The one that issued it, if any did. */
} session_note;

/* The latest notes, in a ring: note number N is list[N % SESSION_FEED]. */
typedef struct {
    session_note list[SESSION_FEED];
    uint32_t count;
} session_feed;

typedef struct {
    arena_state arena;
    uint32_t steps;
    uint8_t buttons;
    uint16_t attempts;
    level_tally tally;
    level_standing standing;
    session_feed events, commands;
    uint32_t refusals;    /* Splits refused at the cap. */
    bool has_effect;      /* Whether a rule has fired, */
    session_note effect;  /* and the last time that one did. */
    const lesson *script; /* While replaying. */
    uint32_t cue;
    lesson taught;
} session;

void session_start(session *played, uint16_t seed, uint8_t level_number);
void session_step(session *played);
/* False when the act is not allowed now: teaching in a level's second phase, writing a level's rules in place
 * of teaching them, anything during a replay, or anything once the lesson is full. */
bool session_act(session *played, lesson_act act);

/* Refutes the rule that fired last or, with `newest`, the conjecture about the latest command that has one.
 * False if there is none. */
bool session_refute(session *played, bool newest);

/* Starts again, with steps taking their acts from a lesson that has a world. It must outlive the replay. */
void session_replay(session *played, const lesson *script);
/* Carries on from the end of a lesson. False when it could not be replayed to the same events, and was taken
 * over as a record, with a new world. */
bool session_resume(session *played, const lesson *script);

static inline uint32_t session_ms(uint32_t steps) {
    return (uint32_t)(((uint64_t)steps * 1000 + ARENA_STEPS_PER_SECOND / 2) / ARENA_STEPS_PER_SECOND);
}

#endif
