/* Everything that a search keeps. Rollouts read it from many threads; only the search, between rounds,
 * changes it. */
#ifndef PLAYTEST_SEARCH_ARCHIVE_H
#define PLAYTEST_SEARCH_ARCHIVE_H

#include "playtest/search/atlas.h"
#include "playtest/search/chapter.h"
#include "playtest/search/eye.h"

typedef struct {
    GPtrArray *chapters; /* the highest score first */
    GHashTable *by_progress;
    Atlas *atlas;
    Traits *traits;
    cw_emu *emu; /* its own, with an eye on it */
    Eye *eye;
    size_t bytes, limit;
    uint64_t found; /* cells, counting those that were dropped */
} Archive;

/* Takes over `traits`, and borrows `lens`. It has no cell yet. */
Archive *archive_new(const Lens *lens, Traits *traits, const cw_emu *model, size_t limit);
void archive_free(Archive *archive);

/* NULL when there is none. */
Chapter *archive_chapter(const Archive *archive, uint64_t progress);

/* Keeps a copy of `offer` if it is new, or a shorter way to the same state. Gives the cell that stands for
 * it. Of the offer it reads the bearings, route, shot, distance and flags. */
Cell *archive_offer(Archive *archive, const Sight *sight, const Cell *offer, bool *is_new);
/* Puts a cell that was taken from its queue back, where it now belongs. */
void archive_enqueue(const Archive *archive, Chapter *chapter, Cell *cell, bool is_frontier);

/* After a byte has stopped being progress: chapters that differed only in it become one. */
void archive_regroup(Archive *archive);
/* Drops the least promising cells until the archive fits in `bytes`, or each chapter has one cell. */
void archive_shrink(Archive *archive, size_t bytes);
size_t archive_bytes(const Archive *archive);

static inline Bearings bearings_of(const Sight *sight, uint64_t local) {
    return (Bearings){sight->area, sight->place, sight->district, local, sight->detail};
}

#endif
