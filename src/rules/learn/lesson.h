/* A lesson is the record of everything that happened and everything that the player did, with the ruleset
 * that follows from it. Nothing is ever taken out of the record: an undo is one more act.
 *
 * It is about 15 MB, nearly all of it untouched until a lesson grows that long, so it does not go on the
 * stack. */
#ifndef RULES_LEARN_LESSON_H
#define RULES_LEARN_LESSON_H

#include "rules/learn/learner.h"

#define LESSON_MAX_EVENTS 500000
#define LESSON_MAX_ACTS 200000
#define LESSON_MAX_SECONDS 1000000

typedef enum {
    /* These five can be undone. */
    ACT_COMMAND,
    ACT_PIN,
    ACT_UNPIN,
    ACT_DELETE, /* Also forgets the demonstrations that taught the rule; it can be taught again. */
    ACT_REFUTE, /* Keeps them, so that a rival takes over; the rule never comes back. */
    ACT_UNDO,
    ACT_LEARNER,
    ACT_KEYS,
    ACT_TRIAL,
    ACT_SORTS
} act_sort;

typedef struct {
    uint8_t sort;
    uint8_t value; /* The command, the learner or the held buttons. */
    arena_rule rule;
    uint32_t ms;
    uint32_t events_before;
} lesson_act;

typedef struct {
    /* Where it was played, if that is known: then it can be replayed. */
    bool has_world;
    uint16_t seed;
    uint8_t level;
    uint32_t end_ms;

    uint8_t learner;
    findings found;    /* Pinned rules first. Up to date after lesson_learn, */
    arena_rules rules; /* as are those of them that are in force. */

    bool full;
    uint32_t event_count, act_count, undo_count;
    lesson_event events[LESSON_MAX_EVENTS];
    lesson_act acts[LESSON_MAX_ACTS];
    uint32_t undo_stack[LEARNER_MAX_DEMONSTRATIONS]; /* The acts of teaching that still stand. */
    demonstration shown[LEARNER_MAX_DEMONSTRATIONS];
    learner_notes notes[LEARNER_MAX_DEMONSTRATIONS];
} lesson;

void lesson_clear(lesson *taught);
/* Both are false, and set `full`, when there is no room. Times must not go backwards. */
bool lesson_add_event(lesson *taught, lesson_event event);
bool lesson_add_act(lesson *taught, lesson_act act);
/* Notes that a rule issued this command in answer to the latest event. */
void lesson_add_firing(lesson *taught, uint8_t command);

/* The act that an undo would take back, or NULL. */
const lesson_act *lesson_undoable(const lesson *taught);
/* Recomputes the ruleset, from the record up to the player's last act of teaching. */
void lesson_learn(lesson *taught);

#endif
