/* A rollout: restore a cell, press buttons for as long as that finds something, and note each step. A rollout
 * only reads the archive, so any number can run at once, and each depends on nothing but its own fields. */
#ifndef PLAYTEST_SEARCH_ROLLOUT_H
#define PLAYTEST_SEARCH_ROLLOUT_H

#include "playtest/search/archive.h"

enum { ROLLOUT_MOST_STEPS = 256 };

typedef enum {
    STYLE_WALK, /* a direction and a tap of A, towards what the group has not seen */
    STYLE_MASH, /* any buttons, held or tapped */
    STYLE_WAIT, /* nothing: it shows which bytes are noise, and lets timers run out */
} Style;

typedef enum { FAULT_NONE, FAULT_CRASH, FAULT_HANG, FAULT_PANIC } Fault;

typedef struct {
    Observation observed;
    GameStatus truth; /* for the score alone; the scene is NO_SCENE without knowledge */
    uint64_t local;
    BaseSnapshot *base; /* NULL unless it may be worth a cell */
    guint delta_at, delta_size;
    uint8_t move; /* that led here from the last step record that was not transient */
    uint8_t distance;
    bool follows_event;
    int glimpsed; /* another scene that was seen within the step, plus one; or 0 */
} StepRecord;

/* Chooses a rollout's buttons in place of its style, and says when it ends. */
typedef struct Driver {
    Step (*play_step)(struct Driver *driver, cw_emu *emu);
    bool is_done;
    int midway; /* the scene halfway through the last step */
} Driver;

typedef struct Worker Worker;

typedef struct Rollout {
    /* What to do. */
    void (*play)(struct Rollout *rollout, const Worker *worker); /* NULL for rollout_run */
    void *task;                                                  /* for that */
    Cell origin; /* a copy, with its own saved state and hold on its route */
    Style style;
    int first_move;
    int patience; /* steps in a row that may find nothing */
    Rng random;
    Driver *driver; /* or NULL */

    /* What happened. */
    Observation opening;
    Step steps[ROLLOUT_MOST_STEPS];
    StepRecord records[ROLLOUT_MOST_STEPS];
    int count;
    GByteArray *deltas;
    GArray *new_bases; /* of SavedState: one for each base that it made */
    Evidence evidence;
    Fault fault;           /* at the last step */
    uint32_t fault_site;   /* tells one fault from another */
    RouteSegment *segment; /* once the search has merged it */
} Rollout;

/* One for each thread. */
struct Worker {
    const Archive *archive;
    const CellSpec *spec;
    const Knowledge *truth; /* or NULL */
    bool can_panic;
    cw_emu *emu;
    Observer *observer;
    uint8_t *room; /* for a delta */
};

void rollout_run(Rollout *rollout, const Worker *worker);
/* Adds the record of a step that the worker's machine has just played, with its truth and any fault. */
StepRecord *rollout_add_step(Rollout *rollout, const Worker *worker, Step step);
/* Saves the machine in `record`, as a delta from `base` if it can. Gives the base that it used. */
BaseSnapshot *rollout_keep_state(Rollout *rollout, const Worker *worker, StepRecord *record,
                                 BaseSnapshot *base);

static inline SavedState rollout_saved_state(const Rollout *rollout, int index) {
    const StepRecord *record = &rollout->records[index];
    return (SavedState){record->base, rollout->deltas->data + record->delta_at, record->delta_size};
}

static inline Route rollout_route(const Rollout *rollout, int index) {
    return (Route){rollout->segment, rollout->origin.route.age + (uint32_t)index + 1};
}

#endif
