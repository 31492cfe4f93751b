/* What a search gives its user. */
#ifndef SEARCH_RESULTS_H
#define SEARCH_RESULTS_H

#include "search/evaluate.h"

/* Where the search stood after a game that changed it. */
typedef struct {
    int games, elites;
    double best_score;
} Milestone;

/* Tells before the long work of what results_write would refuse. */
bool results_check(const Search *search, cw_error *error);
/* `history` is of Milestone. */
bool results_write(const Search *search, const SearchArchive *archive, const GArray *history,
                   cw_error *error);

/* Why there is no elite, and what to do about it. NULL if there is one, or no game has been tried. */
const char *results_why_none(Pool *memory, const SearchArchive *archive);

/* page.c */
cw_buffer results_page(const Search *search, const SearchArchive *archive, const GArray *history);
/* page_grid.c */
void page_add_grid(GString *html, const Search *search, const SearchArchive *archive);
/* "route seconds" for route_seconds, and 12.5 for 12.50001. */
const char *page_label(Pool *memory, Metric metric);
const char *page_number(Pool *memory, double number);

#endif
