/* What a report says. Every route in it has been replayed from power-on. */
#ifndef PLAYTEST_REPORT_RESULTS_H
#define PLAYTEST_REPORT_RESULTS_H

#include "base/image.h"
#include "playtest/know/dialogue.h"
#include "playtest/playtest.h"
#include "playtest/report/diagnosis.h"

typedef struct {
    const char *code; /* such as "crash" */
    bool is_suspicion;
    const char *message;
    const char *path; /* of its files, without ".inputs" and ".png" */
    int scene;
    cw_inputs *inputs;
    Image screenshot;
    Diagnosis diagnosis; /* zeros for a suspicion */
} Finding;

/* A way from a scene that was reached to one that was not. */
typedef struct {
    int scene;          /* where it leads */
    const char *link;   /* in the editor's words */
    const char *reason; /* a sentence */
} Obstacle;

typedef struct {
    uint64_t
        frames; /* from power-on: by the best route if that comes here, or else by the search's shortest */
    bool is_on_best_route;
} PlayTime;

typedef struct {
    Pool *memory;
    const Playtest *test;
    cw_playtest_status status;
    Finding *findings;
    int finding_count;
    cw_inputs *best;         /* to the goal, or else to the most progress */
    uint64_t best_found;     /* its frames before shortening */
    int best_scene;          /* or NO_SCENE */
    int best_stage;          /* the same, or in a game whose scenes are unknown, perhaps a screen */
    const Moment **arrivals; /* in the order found */
    PlayTime *play_times;    /* for each of those */
    int arrival_count;
    Dialogue dialogue;
    const char *stop;  /* sentences: where play stopped, and why */
    bool is_cut_short; /* it was still making progress */
    Obstacle *obstacles;
    int obstacle_count;
} Results;

/* Fails if a route does not do from power-on what it did in the search. */
const Results *results_gather(Pool *memory, const Playtest *test, bool with_softlocks, cw_error *error);
/* Fills in `stop` and the obstacles, once the rest is there. */
void results_explain_stop(Results *results);

const char *results_stage_name(const Results *results, int stage);

static inline double seconds_of(uint64_t frames) {
    return (double)frames * CW_FRAME_CLOCKS / CW_CLOCK_RATE;
}

#endif
