/* Evolving blueprints towards a goal. See docs/search.md.
 *
 *     cw_search_options options = {.maximize = "loops", .where = (const char *[]){"gates >= 3", NULL}};
 *     cw_search_run(NULL, &options, "run", &error);      writes run/best, run/elites and run/report.html
 *     cw_search_read("run", &results, &error);           the elites and their metrics, as JSON */
#ifndef CARTWRIGHT_SEARCH_H
#define CARTWRIGHT_SEARCH_H

#include "cartwright/generate.h"

typedef struct {
    uint64_t total;  /* The most games that will be tried. */
    uint64_t done;   /* Those that count so far, whoever made them. */
    uint64_t made;   /* By this call. */
    uint64_t failed; /* Of `done`, those that could not be made or were not proved. */
    uint64_t elites; /* Proved games that meet the conditions and are kept: with a map, the filled cells. */
    uint64_t best;   /* The number of the best of them, counting from 1; or 0. */
    double best_score;
    bool finished;
} cw_search_progress;

/* A field of 0 is the default. */
typedef struct {
    const char *const *where;        /* Conditions as for cw_summary_filter, ending with NULL. */
    const char *maximize, *minimize; /* A metric. At most one of the two. */
    const char *map;                 /* The axes of a MAP-Elites grid: "loops,linearity:0..1:0.05". */
    /* Either of these gives each proved game the metric "fitness", which is maximized by default. The
     * function may be called by several threads at once. A score of NaN rejects the game, and false ends the
     * search with the error. */
    const char *fitness_command;
    bool (*fitness)(cw_game *game, double *score, void *context, cw_error *error);
    uint64_t games;           /* The most to try: 200. */
    uint64_t seed;            /* Of the search's own choices. The command's default is 1. */
    uint32_t population;      /* The first games, which come from seeds, and the most made at once: 16. */
    uint64_t playtest_frames; /* The most for each playtest: 10 million. Given, every elite is playtested. */
    int jobs;                 /* Threads. By default, one for each core. They do not change the result. */
    bool force;               /* Allows a folder that holds something else, or results that were edited. */
    /* Called at the start, after each game and at the end, by one thread at a time. False from it ends the
     * search early, with the results so far. */
    bool (*report)(const cw_search_progress *progress, void *context);
    void *context; /* For both functions. */
} cw_search_options;

/* Begins or resumes the search in `folder`, and writes its results there. Finding no game is not an error.
 * Several processes may run the same search in one folder, and share the work. `settings` may be NULL. */
CW_API bool cw_search_run(const cw_settings *settings, const cw_search_options *options, const char *folder,
                          cw_error *error);

/* The text of results.json for all the games that the folder holds, also while its search runs. Free it
 * with cw_buffer_free. */
CW_API bool cw_search_read(const char *folder, cw_buffer *results, cw_error *error);

#endif
