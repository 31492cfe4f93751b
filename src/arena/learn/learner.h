/* A learner turns what happened, and what the player commanded, into rules. It keeps nothing between calls:
 * the same teaching gives the same findings. To add one, write its function and name it in learner.c. */
#ifndef ARENA_LEARN_LEARNER_H
#define ARENA_LEARN_LEARNER_H

#include "arena/rules/rule.h"

#define LEARNER_MAX_DEMONSTRATIONS 32768
/* No command is traced back past this many events, however fast they came. It bounds the work. */
#define LEARNER_LOOK_BACK 2048
#define LEARNER_COUNT 4
enum { LEARNER_BAYES, LEARNER_PAPER, LEARNER_TREE, LEARNER_FALSIFY };

typedef struct {
    uint32_t ms;
    uint32_t fired; /* A bit for each command that a rule issued in answer. */
    uint8_t event, column, row;
} LessonEvent;

/* A command of the player's. */
typedef struct {
    uint32_t ms;
    uint32_t events_before;
    uint8_t command;
    uint16_t prompts; /* A bit for each sort of event that came shortly before. */
} Demonstration;

/* Room for a learner's notes on one demonstration. */
typedef union {
    uint16_t recent_events;
    struct {
        uint32_t next; /* The next demonstration of the same command. */
        float chances[ARENA_EVENTS];
        float timing[ARENA_EVENTS];
        float silence[ARENA_EVENTS];
        float explained[4];
        double forward[3];
    };
} LearnerNotes;

/* The refuted rules: a bit for each command, by event and second event. */
typedef struct {
    uint32_t commands[ARENA_EVENTS][ARENA_EVENTS + 1];
} LearnerBans;

typedef struct {
    const LessonEvent *events;
    uint32_t event_count;
    const Demonstration *shown;
    uint32_t shown_count;
    const LearnerBans *refuted;
    LearnerNotes *notes; /* One for each demonstration. */
} Teaching;

typedef enum {
    FINDING_SUSPECTED, /* Shown to the player, but not in force. */
    FINDING_CONJECTURED,
    FINDING_LEARNED,
    FINDING_PINNED,
} FindingStatus;

typedef struct {
    ArenaRule rule;
    FindingStatus status;
    double confidence;
    unsigned answers; /* How many issuings of the command the rule accounts for, */
    unsigned issued;  /* out of this many. */
    uint8_t rival;    /* The next most likely event, or ARENA_NO_EVENT. */
    double rival_confidence;
} Finding;

#define FINDINGS_MAX (RULE_COMMANDS * 4 + ARENA_MAX_RULES)
typedef struct {
    Finding list[FINDINGS_MAX];
    int count;
    double reaction; /* The teacher's usual delay in seconds, if the learner fitted one; else 0. */
} Findings;

/* "97% sure; explains 4 of 5; rival breach(red) 2%" */
void finding_write_evidence(TextBuffer *out, const Finding *one);

typedef void LearnerFunction(const Teaching *input, Findings *found);
LearnerFunction learn_bayes, learn_paper, learn_tree, learn_falsify;

extern const char *const learner_names[LEARNER_COUNT + 1];
extern LearnerFunction *const learner_functions[LEARNER_COUNT];

static inline bool learner_refuted(const Teaching *input, ArenaRule rule) {
    return input->refuted->commands[rule.event][rule.also] >> rule.command & 1;
}

static inline uint32_t learner_oldest(uint32_t events_before) {
    return events_before > LEARNER_LOOK_BACK ? events_before - LEARNER_LOOK_BACK : 0;
}

/* A bit for each sort of event among the first `before` that happened at `since_ms` or later. */
uint16_t learner_events_since(const Teaching *input, uint32_t before, int64_t since_ms);
/* The highest of the events' scores, leaving one out; ARENA_NO_EVENT when none is above 0. */
uint8_t learner_best(const double scores[ARENA_EVENTS], uint8_t except);

#endif
