/* What a search has seen, for the report. Nothing here steers the search. */
#ifndef PLAYTEST_COVERAGE_H
#define PLAYTEST_COVERAGE_H

#include "playtest/search/search.h"

enum { TILE_MAP_BYTES = 32 * 32 };

/* These numbers are stored in archives. */
typedef enum {
    MOMENT_ARRIVAL, /* by stage: the earliest in play */
    MOMENT_VIEW,    /* by scene and part of it: to piece its picture together */
    MOMENT_CLIP,    /* by stage: the rollout that found most there */
    MOMENT_FAULT,   /* by kind and address */
    MOMENT_KINDS
} MomentKind;

/* A point on a rollout. A stage is a scene or, in a game whose scenes are unknown, a screen. */
typedef struct {
    uint64_t key;
    MomentKind kind;
    int stage;
    Fault fault;
    uint64_t found_at; /* frames of search when its key was first seen */
    uint64_t worth;    /* a moment of more worth replaces it */
    SavedState start;  /* of the route's last segment */
    Route route;
} Moment;

typedef struct {
    uint64_t frames, cells, stages;
} CurvePoint;

typedef struct {
    const Knowledge *knowledge; /* or NULL */
    GPtrArray *moments;         /* in the order found */
    GHashTable *by_key;
    int counts[MOMENT_KINDS];
    GArray *screens; /* of tile maps, which stand in for scenes */
    GArray **heat;   /* for each scene, of uint32_t: steps on each tile */
    GArray *marks;   /* of uint64_t: text boxes, by dialogue_mark */
    GHashTable *marked;
    GArray *curve;
    cw_emu *emu;   /* the archive's */
    size_t *bytes; /* the search's tally */
} Coverage;

/* Free it before the search. */
Coverage *coverage_new(const Knowledge *knowledge, Search *search);
void coverage_free(Coverage *coverage);

void coverage_add_round(Coverage *coverage, const Search *search);
/* Keeps a copy if its key is new, or if it is worth more. */
void coverage_offer(Coverage *coverage, const Moment *moment);
void coverage_mark(Coverage *coverage, uint64_t mark);

/* The arrival or the clip of a stage. NULL when there is none. */
const Moment *coverage_moment(const Coverage *coverage, MomentKind kind, int stage);
void moment_restore(const Moment *moment, cw_emu *emu);

#endif
