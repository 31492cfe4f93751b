#ifndef SEARCH_TABLE_H
#define SEARCH_TABLE_H

#include "batch/summary.h"

/* A row for each game that a search has tried. It can be filtered and written as CSV, but has no page. */
Summary *search_table(const char *folder, cw_error *error);

#endif
