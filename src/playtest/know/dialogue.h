/* A project's dialogue, matched with what a run has seen in text boxes. */
#ifndef PLAYTEST_KNOW_DIALOGUE_H
#define PLAYTEST_KNOW_DIALOGUE_H

#include "playtest/know/subject.h"

typedef struct {
    const char *place; /* in the editor's words */
    const char *text;  /* its first page, on one line */
    const GbsScene *scene;
} Speech;

typedef struct {
    int total; /* text events; 0 without the project */
    Speech *unseen;
    int unseen_count;
} Dialogue;

/* What to remember of an open text box. */
static inline uint64_t dialogue_mark(const GameStatus *here) {
    return here->script ? here->script : here->line;
}

Dialogue dialogue_compare(Pool *memory, const Subject *subject, const uint64_t *marks, size_t count);

#endif
