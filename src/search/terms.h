/* What a search is for: all that decides its games, apart from how many there are.
 *
 * The folder's other files, in the order that a game passes through them:
 *   run.c       hands games to threads, and counts their rows in order
 *   archive.c   keeps the elites, and picks a parent          grid.c      puts a game in its cell
 *   mutate.c    changes the parent's blueprint
 *   evaluate.c  makes the game and measures it                fitness.c   runs the user's program
 *   feasible.c  refuses, before all that, a goal that no game can meet
 *   tried.c     the folder, which is all that processes share
 *   results.c   best/, elites/ and results.json               page.c      report.html
 *   table.c     every game's row, for `summarize` */
#ifndef SEARCH_TERMS_H
#define SEARCH_TERMS_H

#include "cartwright/search.h"
#include "search/grid.h"

#define FITNESS "fitness"
enum { SEARCH_MOST_GAMES = 1000 * 1000, SEARCH_MOST_POPULATION = 10000 };

typedef struct {
    json_t *json; /* as search.json has them */
    int population;
    Condition *conditions; /* the axes' ranges are among them */
    int condition_count;
    Metric objective;
    int sign; /* 1 to maximize, -1 to minimize, or 0 for no objective */
    Grid grid;
    Metric *metrics; /* all that the objective, the axes and the conditions name, once each */
    int metric_count;
    bool has_fitness;
    const json_t *mechanics; /* that the settings name, and so every elite has */
} Terms;

/* Each lasts as long as `memory`. */
json_t *terms_json(Pool *memory, const cw_settings *settings, const cw_search_options *options);
/* `sample` is a row with every metric that may be named, null where its kind is not known. Without it, the
 * names are not checked. */
bool terms_read(Pool *memory, json_t *json, const json_t *sample, Terms *terms, cw_error *error);

bool terms_use_column(const Terms *terms, const char *column);
/* Whether two rows have the same values for all the terms' metrics. */
bool terms_see_alike(const Terms *terms, const json_t *row, const json_t *other);
/* How far a row is from meeting the conditions and having a score and a cell: 0 if it does. `unmeasured` is
 * as for condition_distance. */
double terms_shortfall(const Terms *terms, const json_t *row, double unmeasured);
/* Higher is better. */
double terms_merit(const Terms *terms, const json_t *row);

/* With nothing to improve and no grid to fill, the first game that meets the conditions ends the search. */
static inline bool terms_want_one_game(const Terms *terms) {
    return !terms->sign && !terms->grid.axis_count;
}

#endif
