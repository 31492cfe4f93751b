/* The grid of MAP-Elites: one or two metrics, each cut into bins. */
#ifndef SEARCH_GRID_H
#define SEARCH_GRID_H

#include "batch/condition.h"

enum { GRID_MOST_AXES = 2 };

typedef struct {
    Metric metric;
    const char *range; /* `low` and `high` as a condition, or NULL if the axis has no ends */
    double low, high;
    double step;   /* 0 until it is given or chosen */
    bool is_whole; /* the metric is a count */
} Axis;

typedef struct {
    Axis axes[GRID_MOST_AXES];
    int axis_count;
} Grid;

/* A bin counts from the axis's `low`. A metric that is text has a bin for each text. */
typedef struct {
    double index;
    const char *text;
} Bin;

typedef struct {
    Bin bins[GRID_MOST_AXES];
} Cell;

/* "loops, linearity:0..1:0.05". `columns` is as for metric_from_match. */
bool grid_parse(Pool *memory, const char *text, const char *const *columns, Grid *grid, cw_error *error);
/* Chooses the steps that were not given, to suit these rows. */
void grid_scale(Grid *grid, const json_t *const *rows, int count);

/* Its texts are the row's. */
Cell grid_cell(const Grid *grid, const json_t *row);
/* Of an axis with a range. */
double axis_last_bin(const Axis *axis);
int bin_compare(const Bin *one, const Bin *other);
bool cell_equal(const Cell *one, const Cell *other);

static inline double axis_bin_start(const Axis *axis, double index) {
    return axis->low + index * axis->step;
}

#endif
