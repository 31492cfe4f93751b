/* Conditions on a row: comparisons joined by "and" and "or", of which "and" binds tighter. */
#ifndef BATCH_CONDITION_H
#define BATCH_CONDITION_H

#include "base/json.h"
#include "base/pool.h"

/* A column, or one key of a column that is an object: "loops", "templates.maze". */
typedef struct {
    const char *column;
    const char *key; /* "" for none */
} Metric;

#define METRIC_PATTERN "(?<column>\\w+)(?:\\.(?<key>[\\w-]+))?"

typedef struct {
    Metric metric;
    const char *test, *text;
    bool is_number;
    double number;
    bool ends_group;
} Comparison;

typedef struct {
    Comparison *comparisons;
    int count;
} Condition;

/* A named group of a match; "" if it took no part. */
const char *match_part(Pool *memory, const GMatchInfo *match, const char *name);

/* From a match of METRIC_PATTERN. `columns` ends with NULL; without it, any name is taken. */
bool metric_from_match(Pool *memory, const GMatchInfo *match, const char *const *columns, Metric *metric,
                       cw_error *error);
const char *metric_name(Pool *memory, Metric metric);
/* NULL if the row lacks it. */
const json_t *metric_value(Metric metric, const json_t *row);
/* False unless it is a number, a flag (0 or 1), or a key that its object lacks (0). */
bool metric_number(Metric metric, const json_t *row, double *number);

bool condition_parse(Pool *memory, const char *text, const char *const *columns, Condition *condition,
                     cw_error *error);
/* 0 if the row meets it. Each comparison that fails adds up to 1, and less the nearer its number is. One on a
 * column that is null or absent adds `unmeasured`, unless that is negative. */
double condition_distance(const Condition *condition, const json_t *row, double unmeasured);

static inline bool condition_holds(const Condition *condition, const json_t *row) {
    return condition_distance(condition, row, -1) == 0;
}

#endif
