/* A set of places to be dealt with, by their numbers, which are in the order that they were found.
 *
 * The order decides whether a search takes a tenth of a second or a minute. Forwards it is best to finish the
 * early part of the world before going on, and backwards the late part. */
#ifndef PROOF_AGENDA_H
#define PROOF_AGENDA_H

#include "base/pool.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GArray *words;
    guint first, end; /* no other word has a member */
} Agenda;

/* Freed with `memory`. */
Agenda *agenda_new(Pool *memory);
void agenda_add(Agenda *agenda, uint32_t number);
/* These are false if it is empty. */
bool agenda_take_lowest(Agenda *agenda, uint32_t *number);
bool agenda_take_highest(Agenda *agenda, uint32_t *number);

#endif
