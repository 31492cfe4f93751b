/* Everything that a search keeps. Rollouts read it from many threads; only the search, between rounds,
 * changes it. */
#ifndef PLAYTEST_SEARCH_ARCHIVE_H
#define PLAYTEST_SEARCH_ARCHIVE_H

#include "playtest/search/group.h"
#include "playtest/search/observer.h"
#include "playtest/search/transitions.h"

typedef struct {
    GPtrArray *groups; /* the highest score first */
    GHashTable *by_progress;
    TransitionTable *transitions;
    ByteRoles *roles;
    cw_emu *emu; /* its own, with an observer on it */
    Observer *observer;
    size_t bytes, limit; /* a strategy adds its own bytes */
    uint64_t found;      /* cells, counting those that were dropped */
} Archive;

/* Takes over `roles`, and borrows `spec`. It has no cell yet. */
Archive *archive_new(const CellSpec *spec, ByteRoles *roles, const cw_emu *model, size_t limit);
void archive_free(Archive *archive);

/* NULL when there is none. */
ProgressGroup *archive_group(const Archive *archive, uint64_t progress);

/* Keeps a copy of `offer` if it is new, or a shorter way to the same state. Gives the cell that stands for
 * it. Of the offer it reads the features, route, saved state, distance and flags. */
Cell *archive_offer(Archive *archive, const Observation *observed, const Cell *offer, bool *is_new);
/* Puts a cell that was taken from its queue back, where it now belongs. */
void archive_enqueue(const Archive *archive, ProgressGroup *group, Cell *cell, bool is_frontier);

/* After a byte has stopped being progress: groups that differed only in it become one. */
void archive_regroup(Archive *archive);
/* Drops the least promising cells until the archive fits in `bytes`, or each group has one cell. */
void archive_shrink(Archive *archive, size_t bytes);
size_t archive_bytes(const Archive *archive);

static inline CellFeatures features_of(const Observation *observed, uint64_t local) {
    return (CellFeatures){observed->area, observed->place, observed->block, local, observed->detail};
}

#endif
