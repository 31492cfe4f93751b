/* Go-Explore. A cell stands for a class of game states, and keeps a snapshot of one of them and the
 * shortest known inputs that lead to it. The archive is all the cells found so far.
 *
 * The search goes a round at a time. It selects cells, restores each, and runs a rollout from it on all
 * threads. It then merges what the rollouts found in the order in which they were selected, so the result
 * does not depend on the number of threads. A state in a new class becomes a cell, and a shorter way to a
 * known class replaces the longer.
 *
 *   observer.c, byte_roles.c, screen.c   what makes two states different
 *   archive.c, group.c                   the cells, grouped by progress
 *   route.c, saved_state.c               a cell's inputs and its snapshot
 *   select.c                             which cell to go back to
 *   rollout.c, moves.c                   what to press there
 *   transitions.c                        where each move has led before
 *   workers.c                            the threads */
#ifndef PLAYTEST_SEARCH_SEARCH_H
#define PLAYTEST_SEARCH_SEARCH_H

#include "playtest/search/rollout.h"

enum { ROUND_ROLLOUTS = 32 };

typedef struct Search Search;

/* Another way to choose, play and merge a round's rollouts, over the same archive. */
typedef struct {
    void *(*start)(Search *search); /* gives the search's `strategy` */
    void (*plan)(Search *search);
    void (*merge)(Search *search);
    GDestroyNotify free;
} Strategy;

typedef struct {
    CellSpec spec;
    const Strategy *strategy; /* or NULL */
    const Knowledge *truth;   /* fills in each step record's `truth`, and decides nothing; or NULL */
    uint64_t seed;
    int jobs;
    size_t memory;
} SearchSettings;

struct Search {
    SearchSettings settings;
    Archive *archive;
    uint64_t frames, rounds;
    Rollout *rollouts; /* of the last round */
    int rollout_count;
    struct WorkerPool *pool;
    void *strategy;
};

/* With no cells yet. `roles` is copied; NULL starts from nothing. */
Search *go_explore_new(const SearchSettings *settings, const cw_emu *model, const ByteRoles *roles);
void go_explore_free(Search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, go_explore_free)

/* Makes the state of `emu` a cell, whose route is empty. */
void go_explore_add_root(Search *search, const cw_emu *emu);
void go_explore_round(Search *search);
/* Clears a rollout, to start from a copy of `origin`. */
void go_explore_set_origin(Search *search, Rollout *rollout, Cell origin);
/* A round of the `rollout_count` rollouts that the caller has set up. */
void go_explore_play(Search *search);

#endif
