/* What the search has learned about the world, whatever the progress: where each move has led from each
 * place, and how often. It lets a new chapter cross old ground without trying every wall again. */
#ifndef PLAYTEST_SEARCH_ATLAS_H
#define PLAYTEST_SEARCH_ATLAS_H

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
} Site;

typedef GHashTable Atlas;

Atlas *atlas_new(void);
/* NULL for a key that it has never been given. */
const Site *atlas_find(Atlas *atlas, uint64_t key);
Site *atlas_site(Atlas *atlas, uint64_t key);
size_t atlas_bytes(Atlas *atlas);

#endif
