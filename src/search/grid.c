#include "search/grid.h"

#include "base/error.h"
#include "report/html.h"

#include <math.h>

#define NUMBER "-?(?:\\d{1,12}(?:\\.\\d{1,9})?|\\.\\d{1,9})"
#define AXIS                                                                                                 \
    "^\\s*" METRIC_PATTERN "\\s*(?::\\s*(?<low>" NUMBER ")\\s*\\.\\.\\s*(?<high>" NUMBER ")\\s*)?"           \
    "(?::\\s*(?<step>" NUMBER ")\\s*)?$"
/* So that 0.3 / 0.1 is not 2.99. */
#define SLACK 1e-9

/* A range is cut into at most so many bins. Without one, the first games fill a few and leave the rest to be
 * found. */
enum { BINS_IN_A_RANGE = 20, BINS_FOR_FIRST_GAMES = 5, FINEST_SHARE_OF_A_VALUE = 40 };

static bool parse_axis(Pool *memory, const char *text, const char *const *columns, Axis *axis,
                       cw_error *error) {
    g_autoptr(GRegex) pattern = g_regex_new(AXIS, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match))
        return error_set(
            error, "an axis is METRIC, METRIC:STEP, METRIC:LOW..HIGH or METRIC:LOW..HIGH:STEP, not \"%s\"",
            text);
    if (!metric_from_match(memory, match, columns, &axis->metric, error))
        return false;
    const char *low = match_part(memory, match, "low"), *high = match_part(memory, match, "high"),
               *step = match_part(memory, match, "step"), *name = metric_name(memory, axis->metric);
    axis->low = g_ascii_strtod(low, NULL);
    axis->high = g_ascii_strtod(high, NULL);
    axis->step = g_ascii_strtod(step, NULL);
    axis->range = *low ? pool_printf(memory, "%s >= %s and %s <= %s", name, low, name, high) : NULL;
    if (axis->range && axis->high <= axis->low)
        return error_set(error, "the range of %s must rise, and %s..%s does not", name, low, high);
    return !*step || axis->step > 0 || error_set(error, "the step of %s must be above 0", name);
}

bool grid_parse(Pool *memory, const char *text, const char *const *columns, Grid *grid, cw_error *error) {
    g_auto(GStrv) axes = g_strsplit(text, ",", -1);
    *grid = (Grid){0};
    if (!*axes || g_strv_length(axes) > GRID_MOST_AXES)
        return error_set(error, "expected two metrics such as \"loops,linearity\", or one, but found \"%s\"",
                         text);
    for (char **axis = axes; *axis; axis++)
        if (!parse_axis(memory, *axis, columns, &grid->axes[grid->axis_count++], error))
            return false;
    const char *first = metric_name(memory, grid->axes[0].metric);
    return grid->axis_count == 1 || !g_str_equal(first, metric_name(memory, grid->axes[1].metric)) ||
           error_set(error, "both axes are %s", first);
}

static void scale_axis(Axis *axis, const json_t *const *rows, int count) {
    double least = INFINITY, most = -INFINITY, value = 0;
    axis->is_whole = true;
    for (int i = 0; i < count; i++) {
        if (metric_number(axis->metric, rows[i], &value)) {
            least = MIN(least, value);
            most = MAX(most, value);
            axis->is_whole &= !json_is_real(metric_value(axis->metric, rows[i]));
        }
    }
    if (axis->step > 0)
        return;
    double finest = MAX(fabs(least), fabs(most)) / FINEST_SHARE_OF_A_VALUE;
    if (axis->range)
        axis->step = html_tick_step(axis->high - axis->low, BINS_IN_A_RANGE);
    else if (least <= most && finest > 0)
        axis->step = html_tick_step(MAX((most - least) / BINS_FOR_FIRST_GAMES, finest), 1);
    else
        axis->step = axis->is_whole ? 1 : 0.1;
    axis->step = axis->is_whole && least <= most ? MAX(axis->step, 1) : axis->step;
}

void grid_scale(Grid *grid, const json_t *const *rows, int count) {
    for (int i = 0; i < grid->axis_count; i++)
        scale_axis(&grid->axes[i], rows, count);
}

/* A count at the top of its range has a bin of its own, and a measurement there joins the bin below. */
double axis_last_bin(const Axis *axis) {
    double bins = (axis->high - axis->low) / axis->step;
    return axis->is_whole ? floor(bins + SLACK) : MAX(ceil(bins - SLACK) - 1, 0);
}

Cell grid_cell(const Grid *grid, const json_t *row) {
    Cell cell = {0};
    for (int i = 0; i < grid->axis_count; i++) {
        const Axis *axis = &grid->axes[i];
        double value = 0;
        if (metric_number(axis->metric, row, &value))
            cell.bins[i].index = MIN(floor((value - axis->low) / axis->step + SLACK),
                                     axis->range ? axis_last_bin(axis) : G_MAXDOUBLE);
        else
            cell.bins[i].text = json_string_value(metric_value(axis->metric, row));
    }
    return cell;
}

int bin_compare(const Bin *one, const Bin *other) {
    return one->text || other->text ? g_strcmp0(one->text, other->text)
                                    : (one->index > other->index) - (one->index < other->index);
}

bool cell_equal(const Cell *one, const Cell *other) {
    return !bin_compare(&one->bins[0], &other->bins[0]) && !bin_compare(&one->bins[1], &other->bins[1]);
}
