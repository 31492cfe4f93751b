/* Which rooms a player can get to at all. This over-estimates: it takes no key to be used up, and no way back
 * to be needed. So a room that it leaves out is certainly out of reach. */
#ifndef BLUEPRINT_REACH_H
#define BLUEPRINT_REACH_H

#include "blueprint/blueprint.h"

typedef struct {
    int withheld;  /* a kind of key that is never found, or NONE */
    int shut;      /* a link that is never passed, or NONE */
    bool all_keys; /* the other keys are held from the start */
} ReachTerms;

#define REACH_FREELY ((ReachTerms){NONE, NONE, false})

/* Fills in `reached`, by room. Returns the room that is reached last. */
int reach_rooms(const Blueprint *blueprint, ReachTerms terms, bool *reached);
/* Whether each node (states.h) can be reached. Free it with g_free. */
bool *reach_nodes(const Blueprint *blueprint);
/* Whether a player in the rooms `reached` can get a key of that kind. */
bool reach_has_key(const Blueprint *blueprint, const bool *reached, int kind);

/* Fills in the number of links between `from` and each room, whatever their locks and directions; or NONE. It
 * goes through shortcuts only if asked. */
void reach_distances(const Blueprint *blueprint, int from, bool shortcuts, int *distances);

/* Fails with the cause if any room is out of reach. */
bool reach_check(const Blueprint *blueprint, cw_error *error);

#endif
