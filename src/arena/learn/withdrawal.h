/* A learner may change its mind. This keeps the laws that it took out of force without being asked to, so
 * that the player can be told why, and can keep them. */
#ifndef ARENA_LEARN_WITHDRAWAL_H
#define ARENA_LEARN_WITHDRAWAL_H

#include "arena/learn/lesson.h"

typedef struct {
    ArenaRule rule;
    uint8_t cause; /* The sort of act that it followed. */
    bool has_successor;
    ArenaRule successor; /* A rule for the same command that came into force in its place. */
} Withdrawal;

/* Oldest first. */
typedef struct {
    Withdrawal list[ARENA_MAX_RULES];
    int count;
} Withdrawals;

/* Runs lesson_learn after an act, and brings the list up to date. */
void withdrawals_learn(Withdrawals *gone, Lesson *taught, LessonAct act);
/* The rule's index, or -1. */
int withdrawals_find(const Withdrawals *gone, ArenaRule rule);
void withdrawals_remove(Withdrawals *gone, ArenaRule rule);
/* A sentence for the player. */
void withdrawal_write_reason(TextBuffer *out, const Withdrawal *one);

#endif
