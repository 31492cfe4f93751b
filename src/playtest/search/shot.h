/* A stored state of the machine: a delta, from a whole snapshot that many shots share. */
#ifndef PLAYTEST_SEARCH_SHOT_H
#define PLAYTEST_SEARCH_SHOT_H

#include "run/emu.h"

typedef struct {
    size_t holders;
    size_t size;
    uint8_t snapshot[];
} Base;

typedef struct {
    Base *base;
    uint8_t *delta;
    size_t size;
} Shot;

/* Nothing holds it yet: free it with g_free, unless shot_hold has been given it. */
Base *base_new(const void *snapshot, size_t size);

/* `room` has cw_emu_snapshot_bound bytes, and holds the delta. The shot has a new base if `base` is NULL or
 * too unlike the machine. */
Shot shot_take(const cw_emu *emu, Base *base, uint8_t *room);
bool shot_restore(Shot shot, cw_emu *emu);

/* A copy that lasts until shot_release. Both keep a tally of memory in `bytes`. */
Shot shot_hold(Shot shot, size_t *bytes);
void shot_release(Shot shot, size_t *bytes);

#endif
