/* One game of a search, from picking its parent to its row. */
#ifndef SEARCH_EVALUATE_H
#define SEARCH_EVALUATE_H

#include "search/archive.h"

/* What a run's threads share. It does not change. */
typedef struct {
    const char *folder;
    cw_search_options options;
    const cw_generator *generator;
    Terms terms;
    char **fitness_words; /* or NULL */
    OutputRule rule;
} Search;

/* A row with every metric that the search could measure, for terms_read. It lasts as long as `memory`. */
const json_t *evaluate_sample(Pool *memory, const Search *search, cw_error *error);

/* Makes the game of that number from what `archive` holds, and stores its row. A game that fails is a row,
 * and not an error. */
bool evaluate_game(const Search *search, const SearchArchive *archive, int number, cw_error *error);

/* A game that was kept, made again from its blueprint. It lasts as long as `memory`. */
cw_game *evaluate_remake(Pool *memory, const Search *search, int number, cw_error *error);

#endif
