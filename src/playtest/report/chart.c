#include "playtest/report/chart.h"

#include "report/html.h"

#include <math.h>

enum { WIDTH = 540, HEIGHT = 220, LEFT = 58, RIGHT = 14, TOP = 14, BOTTOM = 24 };
enum { FIRST_SECONDS = 60 };

typedef struct {
    double last_seconds, highest;
} Scale;

/* Most is found early, so time is on a logarithmic scale. */
static int x_of(const Scale *scale, double seconds) {
    double share = log(MAX(seconds / FIRST_SECONDS, 1)) / log(scale->last_seconds / FIRST_SECONDS);
    return LEFT + (int)lround(MIN(share, 1) * (WIDTH - LEFT - RIGHT));
}

static int y_of(const Scale *scale, double value) {
    return HEIGHT - BOTTOM - (int)lround(MIN(value / scale->highest, 1) * (HEIGHT - TOP - BOTTOM));
}

static void add_axes(GString *html, Pool *memory, const Scale *scale) {
    uint64_t step = (uint64_t)MAX(html_tick_step(scale->highest, 5), 1);
    for (uint64_t value = 0; (double)value <= scale->highest; value += step) {
        int y = y_of(scale, (double)value);
        html_add(
            html,
            "<path class=\"grid\" d=\"M%d %dH%d\"/><text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>",
            LEFT, y, WIDTH - RIGHT, LEFT - 6, y + 4, html_count(memory, value));
    }
    for (long minutes = 1; (double)minutes * 60 <= scale->last_seconds; minutes *= minutes == 10 ? 6 : 10)
        html_add(html, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%ld %s</text>",
                 x_of(scale, (double)minutes * 60), HEIGHT - 6, minutes < 60 ? minutes : minutes / 60,
                 minutes < 60 ? "min" : "h");
}

void chart_add(GString *html, const Results *results, ChartKind kind) {
    const cw_playtest_status *status = &results->status;
    const GArray *curve = results->test->coverage->curve;
    double last = kind == CHART_CELLS ? (double)status->cells : results->arrival_count;
    Scale scale = {MAX(seconds_of(status->frames), 2 * FIRST_SECONDS),
                   MAX(kind == CHART_CELLS ? last : MAX(last, (double)status->scene_count), 1)};
    html_add(html, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s over time\">", WIDTH, HEIGHT,
             kind == CHART_CELLS ? "Cells" : "Scenes");
    add_axes(html, results->memory, &scale);
    html_add(html, "<path class=\"curve\" d=\"M%d %d", LEFT, y_of(&scale, 0));
    for (guint i = 0; i < curve->len; i++) {
        const CurvePoint *point = &g_array_index(curve, CurvePoint, i);
        html_add(html, "H%dV%d", x_of(&scale, seconds_of(point->frames)),
                 y_of(&scale, (double)(kind == CHART_CELLS ? point->cells : point->stages)));
    }
    html_add(html, "H%dV%d\"/>", x_of(&scale, seconds_of(status->frames)), y_of(&scale, 0));
    int won = x_of(&scale, seconds_of(status->goal_frames));
    if (status->goal_reached)
        html_add(
            html,
            "<path class=\"mark\" d=\"M%d %dV%d\"/><text x=\"%d\" y=\"%d\" text-anchor=\"end\">goal</text>",
            won, TOP, HEIGHT - BOTTOM, won - 5, HEIGHT - BOTTOM - 6);
    html_add(html, "</svg>");
}
