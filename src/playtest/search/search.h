/* Go-Explore, a round at a time: pick cells, run a rollout from each on all threads, then merge what they
 * found in the order in which they were picked. So the result does not depend on the number of threads.
 *
 * How the files fit together:
 *   eye.c, traits.c, screen.c   what makes two states different
 *   archive.c, chapter.c        the cells, by progress; trail.c and shot.h are their inputs and snapshots
 *   pick.c                      which cell to go back to
 *   rollout.c, moves.c          what to press there; atlas.c remembers where moves lead */
#ifndef PLAYTEST_SEARCH_SEARCH_H
#define PLAYTEST_SEARCH_SEARCH_H

#include "playtest/search/rollout.h"

enum { ROUND_ROLLOUTS = 32 };

typedef struct {
    Lens lens;
    const Knowledge *truth; /* fills in each footprint's `truth`, and decides nothing; or NULL */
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
    struct Crew *crew;
} Search;

/* With no cells yet. `traits` is copied; NULL starts from nothing. */
Search *go_explore_new(const SearchSettings *settings, const cw_emu *model, const Traits *traits);
void go_explore_free(Search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, go_explore_free)

/* Makes the state of `emu` a cell, whose route is empty. */
void go_explore_plant(Search *search, const cw_emu *emu);
void go_explore_round(Search *search);

#endif
