/* A set of places to be dealt with, by their numbers, which are in the order that they were found.
 *
 * The order decides whether a search takes a tenth of a second or a minute. Forwards it is best to finish the
 * early part of the world before going on, and backwards the late part. */
#ifndef PROOF_SEARCH_WORKLIST_H
#define PROOF_SEARCH_WORKLIST_H

#include "base/pool.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GArray *words;
    guint first, end; /* no other word has a member */
} Worklist;

/* Freed with `memory`. */
Worklist *worklist_new(Pool *memory);
void worklist_add(Worklist *worklist, uint32_t number);
/* These are false if it is empty. */
bool worklist_take_lowest(Worklist *worklist, uint32_t *number);
bool worklist_take_highest(Worklist *worklist, uint32_t *number);

#endif
