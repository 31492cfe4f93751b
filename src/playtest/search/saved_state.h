/* A stored state of the machine: a delta, from a whole snapshot that many saved states share. */
#ifndef PLAYTEST_SEARCH_SAVED_STATE_H
#define PLAYTEST_SEARCH_SAVED_STATE_H

#include "run/emu.h"

typedef struct {
    size_t holders;
    size_t size;
    uint8_t snapshot[];
} BaseSnapshot;

typedef struct {
    BaseSnapshot *base;
    uint8_t *delta;
    size_t size;
} SavedState;

/* Nothing holds it yet: free it with g_free, unless saved_state_hold has been given it. */
BaseSnapshot *base_snapshot_new(const void *snapshot, size_t size);

/* `room` has cw_emu_snapshot_bound bytes, and holds the delta. The saved state has a new base if `base` is
 * NULL or too unlike the machine. */
SavedState saved_state_take(const cw_emu *emu, BaseSnapshot *base, uint8_t *room);
bool saved_state_restore(SavedState saved, cw_emu *emu);

/* A copy that lasts until saved_state_release. Both keep a tally of memory in `bytes`. */
SavedState saved_state_hold(SavedState saved, size_t *bytes);
void saved_state_release(SavedState saved, size_t *bytes);

#endif
