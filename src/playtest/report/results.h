/* What a report says. Every route in it has been replayed from power-on. */
#ifndef PLAYTEST_REPORT_RESULTS_H
#define PLAYTEST_REPORT_RESULTS_H

#include "base/image.h"
#include "playtest/know/dialogue.h"
#include "playtest/playtest.h"

typedef struct {
    const char *code; /* such as "crash" */
    bool is_suspicion;
    const char *message;
    const char *path; /* of its files, without ".inputs" and ".png" */
    int scene;
    cw_inputs *inputs;
    Image screenshot;
} Finding;

typedef struct {
    Pool *memory;
    const Playtest *test;
    cw_playtest_status status;
    Finding *findings;
    int finding_count;
    cw_inputs *best;         /* to the goal, or else to the most progress */
    uint64_t best_found;     /* its frames before shortening */
    int best_scene;          /* or NO_SCENE */
    const Moment **arrivals; /* in the order found */
    int arrival_count;
    Dialogue dialogue;
} Results;

/* Fails if a route does not do from power-on what it did in the search. */
const Results *results_gather(Pool *memory, const Playtest *test, cw_error *error);

const char *results_stage_name(const Results *results, int stage);

static inline double seconds_of(uint64_t frames) {
    return (double)frames * CW_FRAME_CLOCKS / CW_CLOCK_RATE;
}

#endif
