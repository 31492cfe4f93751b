/* Go-Explore, a round at a time: pick cells, run a rollout from each on all threads, then merge what they
 * found in the order in which they were picked. So the result does not depend on the number of threads.
 *
 * How the files fit together:
 *   observer.c, roles.c, screen.c   what makes two states different
 *   archive.c, group.c        the cells, by progress; segment.c and saved state.h are their inputs and
 * snapshots pick.c                      which cell to go back to rollout.c, moves.c          what to press
 * there; transition table.c remembers where moves lead */
#ifndef PLAYTEST_SEARCH_SEARCH_H
#define PLAYTEST_SEARCH_SEARCH_H

#include "playtest/search/rollout.h"

enum { ROUND_ROLLOUTS = 32 };

typedef struct {
    CellSpec spec;
    const Knowledge *truth; /* fills in each step record's `truth`, and decides nothing; or NULL */
    uint64_t seed;
    int jobs;
    size_t memory;
} SearchSettings;

typedef struct {
    SearchSettings settings;
    Archive *archive;
    uint64_t frames, rounds;
    Rollout *rollouts; /* of the last round */
    int rollout_count;
    struct WorkerPool *pool;
} Search;

/* With no cells yet. `roles` is copied; NULL starts from nothing. */
Search *go_explore_new(const SearchSettings *settings, const cw_emu *model, const ByteRoles *roles);
void go_explore_free(Search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, go_explore_free)

/* Makes the state of `emu` a cell, whose route is empty. */
void go_explore_add_root(Search *search, const cw_emu *emu);
void go_explore_round(Search *search);

#endif
