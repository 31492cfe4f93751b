/* What the search has learned about the world, whatever the progress: where each move has led from each
 * place, and how often. It lets the search, after new progress, cross old ground without trying every wall
 * again. */
#ifndef PLAYTEST_SEARCH_TRANSITIONS_H
#define PLAYTEST_SEARCH_TRANSITIONS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The first four are in the order of the CW_BUTTON_ bits. Only a text box has the last two. */
enum { MOVE_RIGHT, MOVE_LEFT, MOVE_UP, MOVE_DOWN, MOVE_CONFIRM, MOVE_CANCEL, MOVE_KINDS };
enum { WALKING_MOVES = MOVE_CONFIRM, NO_MOVE = MOVE_KINDS };

typedef struct {
    uint64_t key;
    uint64_t walks_to[MOVE_KINDS]; /* 0 if never seen */
    uint64_t talks_to[WALKING_MOVES];
    uint32_t visits;
    uint8_t eventful; /* a bit for each move that has changed a detail or the progress */
} Transitions;

typedef GHashTable TransitionTable;

TransitionTable *transitions_new(void);
/* NULL for a key that it has never been given. */
const Transitions *transitions_find(TransitionTable *transitions, uint64_t key);
Transitions *transitions_from(TransitionTable *transitions, uint64_t key);
size_t transitions_bytes(TransitionTable *transitions);

#endif
