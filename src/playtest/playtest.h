/* A playtest is a search and what it has seen. In the order in which data flows:
 *
 *   know/        the game, and where it keeps its state
 *   search/      Go-Explore
 *   black_box/   its strategy for a game of which nothing is known
 *   plan/        whole actions, chosen by the project
 *   coverage.c   what the search has seen
 *   store_*.c    the search and its coverage, as archive.cwa
 *   softlocks.c  states with no way on
 *   shorten.c    the best route, without its wandering
 *   report/      findings replayed from power-on; JSON, page and videos */
#ifndef PLAYTEST_PLAYTEST_H
#define PLAYTEST_PLAYTEST_H

#include "playtest/coverage.h"
#include "playtest/know/subject.h"
#include "playtest/plan/planner.h"

typedef struct cw_playtest {
    Pool *memory;
    const Subject *subject;
    Search *search;
    Planner *planner; /* NULL without the project, and unless the cells are the game's */
    Coverage *coverage;
    const char *path;     /* That the game was opened from, or NULL. */
    const char *kept_rom; /* Its path, when a resumed search plays that and not the game that was given. */
} Playtest;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playtest, cw_playtest_free)

/* For a project that is open already, which must outlive the playtest. `built` is its ROM, or NULL for the
 * one that GB Studio exported. */
Playtest *playtest_of_project(const GbsProject *project, const cw_rom *built,
                              const cw_playtest_options *options, cw_error *error);

/* By cw_cells, as the command line has them; NULL-terminated. */
extern const char *const CELL_NAMES[];
/* In any letter case. CW_CELLS_BEST if no other kind has that name. */
cw_cells cells_named(const char *name);

#endif
