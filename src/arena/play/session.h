/* A session joins a world to a lesson: the world's events go into the lesson, and the lesson's rules govern
 * the world. Everything that the player does is an act, so a session is a function of its seed, its level and
 * its acts, and replaying a lesson's acts gives the same lesson again. Like a lesson, it is too big for the
 * stack. */
#ifndef ARENA_PLAY_SESSION_H
#define ARENA_PLAY_SESSION_H

#include "arena/learn/withdrawal.h"
#include "arena/play/level.h"

#define SESSION_FEED 64
#define SESSION_MUST_TEACH "In a level, rules have to be taught. Write them in the sandbox."

typedef struct {
    uint32_t ms;
    ArenaNote note;
    ArenaRule rule; /* The one that issued it, if any did. */
} SessionNote;

/* The latest notes, in a ring: note number N is list[N % SESSION_FEED]. */
typedef struct {
    SessionNote list[SESSION_FEED];
    uint32_t count;
} SessionFeed;

typedef struct {
    ArenaState arena;
    uint32_t steps;
    uint8_t buttons;
    uint16_t attempts;
    LevelTally tally;
    LevelStanding standing;
    SessionFeed events, commands;
    uint32_t revision;     /* Counts the times that the rules were recomputed. */
    uint32_t refused_at;   /* The step at which a split last met the cap, or 0. */
    bool has_effect;       /* Whether a rule has fired, */
    SessionNote effect;    /* and the last time that one did. */
    const Lesson *script;  /* While replaying. */
    uint32_t cue, matched; /* How many of its acts and events have gone by. */
    Withdrawals withdrawn;
    Lesson taught;
} Session;

void session_start(Session *played, uint16_t seed, uint8_t level_number);
void session_step(Session *played);
/* Why an act is not allowed now, in a sentence for the player; or NULL. */
const char *session_objection(const Session *played, LessonAct act);
/* False when there is an objection. */
bool session_act(Session *played, LessonAct act);

/* What one key refutes: the rule that fired last or, with `newest`, the conjecture about the latest command
 * that has one. NULL if there is none. */
const Finding *session_refutable(const Session *played, bool newest);

/* Starts again, with steps taking their acts from a lesson, which must outlive the replay. One that has no
 * world, or whose events turn out otherwise, is taken over whole as a record, and play goes on from its end
 * in a new world; `taught.has_world` is then false. */
void session_replay(Session *played, const Lesson *script);

static inline uint32_t session_ms(uint32_t steps) {
    return (uint32_t)(((uint64_t)steps * 1000 + ARENA_STEPS_PER_SECOND / 2) / ARENA_STEPS_PER_SECOND);
}

#endif
