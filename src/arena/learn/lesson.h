/* A lesson is the record of everything that happened and everything that the player did, with the ruleset
 * that follows from it. Nothing is ever taken out of the record: an undo is one more act.
 *
 * It is about 15 MB, nearly all of it untouched until a lesson grows that long, so it does not go on the
 * stack. */
#ifndef ARENA_LEARN_LESSON_H
#define ARENA_LEARN_LESSON_H

#include "arena/learn/learner.h"

#define LESSON_MAX_EVENTS 500000
#define LESSON_MAX_ACTS 200000
#define LESSON_MAX_SECONDS 1000000

typedef enum {
    /* These five can be undone. */
    ACT_COMMAND,
    ACT_PIN,
    ACT_UNPIN,  /* Leaves a pinned or refuted rule to the learner. */
    ACT_DELETE, /* Also forgets the demonstrations that taught the rule; it can be taught again. */
    ACT_REFUTE, /* Keeps them, so that a rival takes over; the rule stays out until another act names it. */
    ACT_UNDO,
    ACT_LEARNER,
    ACT_KEYS,
    ACT_TRIAL,
    ACT_TEACH, /* Back from a level's trial to its teaching. */
    ACT_SORTS
} ActSort;

typedef struct {
    uint8_t sort;
    uint8_t value; /* The command, the learner (also for a deletion) or the held buttons. */
    ArenaRule rule;
    uint32_t ms;
    uint32_t events_before;
    bool joined; /* To the act before it, so that one undo takes back both. */
    /* For a deletion: a bit for each event of the command's other rules at the time, once worked out. */
    bool knows_siblings;
    uint16_t siblings;
} LessonAct;

typedef struct {
    /* Where it was played, if that is known: then it can be replayed. */
    bool has_world;
    uint16_t seed;
    uint8_t level;
    uint32_t end_ms;

    uint8_t learner;
    Findings found;      /* Pinned rules first. Up to date after lesson_learn, */
    ArenaRules rules;    /* as are those of them that are in force, */
    LearnerBans refuted; /* and the rules that may not be. */

    bool full;
    uint32_t event_count, act_count, undo_count;
    uint32_t changes; /* How many acts were more than driving. */
    LessonEvent events[LESSON_MAX_EVENTS];
    LessonAct acts[LESSON_MAX_ACTS];
    uint32_t undo_stack[LEARNER_MAX_DEMONSTRATIONS]; /* The acts of teaching that still stand. */
    Demonstration shown[LEARNER_MAX_DEMONSTRATIONS];
    LearnerNotes notes[LEARNER_MAX_DEMONSTRATIONS];
} Lesson;

void lesson_clear(Lesson *taught);
/* Both are false, and set `full`, when there is no room. Times must not go backwards. */
bool lesson_add_event(Lesson *taught, LessonEvent event);
bool lesson_add_act(Lesson *taught, LessonAct act);
/* Notes that a rule issued this command in answer to the latest event. */
void lesson_add_firing(Lesson *taught, uint8_t command);

/* The act that an undo would take back, or NULL. */
const LessonAct *lesson_undoable(const Lesson *taught);
/* Recomputes the ruleset, from the record up to the player's last act of teaching. */
void lesson_learn(Lesson *taught);

#endif
