/* One trip: restore a cell, press buttons for as long as that finds something, and note each step. A rollout
 * only reads the archive, so any number can run at once, and each depends on nothing but its own fields. */
#ifndef PLAYTEST_SEARCH_ROLLOUT_H
#define PLAYTEST_SEARCH_ROLLOUT_H

#include "playtest/search/archive.h"

enum { ROLLOUT_MOST_STEPS = 256 };

typedef enum {
    STYLE_WALK, /* a direction and a tap of A, towards what the chapter has not seen */
    STYLE_MASH, /* any buttons, held or tapped */
    STYLE_WAIT, /* nothing: it shows which bytes are noise, and lets timers run out */
} Style;

typedef enum { FAULT_NONE, FAULT_CRASH, FAULT_HANG, FAULT_PANIC } Fault;

typedef struct {
    Sight sight;
    Whereabouts truth; /* for the score alone; the scene is NO_SCENE without knowledge */
    uint64_t local;
    Base *base; /* NULL unless it may be worth a cell */
    guint delta_at, delta_size;
    uint8_t move; /* that led here from the last footprint that was not fleeting */
    uint8_t distance;
    bool follows_event;
} Footprint;

typedef struct {
    /* What to do. */
    Cell origin; /* a copy, with its own shot and hold on its route */
    Style style;
    int first_move;
    int patience; /* steps in a row that may find nothing */
    Rng random;

    /* What happened. */
    Sight opening;
    Step steps[ROLLOUT_MOST_STEPS];
    Footprint footprints[ROLLOUT_MOST_STEPS];
    int count;
    GByteArray *deltas;
    GArray *new_bases; /* of Shot: one for each base that it made */
    Evidence evidence;
    Fault fault;         /* at the last step */
    uint32_t fault_site; /* tells one fault from another */
    Trail *trail;        /* once the search has merged it */
} Rollout;

/* One for each thread. */
typedef struct {
    const Archive *archive;
    const Lens *lens;
    const Knowledge *truth; /* or NULL */
    bool can_panic;
    cw_emu *emu;
    Eye *eye;
    uint8_t *room; /* for a delta */
} Explorer;

void rollout_run(Rollout *rollout, const Explorer *explorer);

static inline Shot rollout_shot(const Rollout *rollout, int footprint) {
    const Footprint *print = &rollout->footprints[footprint];
    return (Shot){print->base, rollout->deltas->data + print->delta_at, print->delta_size};
}

static inline Route rollout_route(const Rollout *rollout, int footprint) {
    return (Route){rollout->trail, rollout->origin.route.age + (uint32_t)footprint + 1};
}

#endif
