/* Refuses a search that cannot succeed, before it spends its games. */
#ifndef SEARCH_FEASIBLE_H
#define SEARCH_FEASIBLE_H

#include "search/terms.h"

/* False if the terms name what no pack has, or ask to change what the settings hold fixed. `sample` is the
 * row of one of the generator's games. */
bool feasible_check(const Terms *terms, const cw_generator *generator, const json_t *sample, cw_error *error);

#endif
