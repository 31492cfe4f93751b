/* The names that a row's texts and counts can have, so that a slip in one is not taken for "never". */
#ifndef BATCH_SPELLING_H
#define BATCH_SPELLING_H

#include "batch/condition.h"
#include "content/pack/pack.h"

/* By column, an object whose keys are its names. It lasts as long as `memory`. `library` may be NULL. */
json_t *spelling_new(Pool *memory, const Library *library);
/* Adds the names that a row has, and which of its columns hold numbers or flags. */
void spelling_add_row(json_t *vocabulary, const json_t *row);

bool spelling_check_metric(const json_t *vocabulary, Metric metric, cw_error *error);
bool spelling_check_comparison(const json_t *vocabulary, const Comparison *comparison, cw_error *error);

/* Whether its text is names with commas between them. */
bool column_is_list(const char *column);

#endif
