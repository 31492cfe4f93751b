#include "batch/charts.h"

#include "batch/meanings.h"
#include "batch/spelling.h"
#include "report/html.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 260, LEFT = 40, RIGHT = 6, TOP = 8, BOTTOM = 20, HISTOGRAM_HEIGHT = 120, MAP_HEIGHT = 250 };
enum { MOST_BINS = 22, MOST_LABELS = 5, HEAT_LEVELS = 8, FIRST_SHARES = 8, MOST_TEXTS = 40 };

typedef struct {
    const char *column;
    double least, most, mean, deviation;
    double first, step; /* of the bins */
    int bins;
    size_t count;
} Axis;

const char *charts_label(Pool *memory, const char *column) {
    return strcmp(column, "rom_bytes") ? g_strdelimit(pool_strdup(memory, column), "_", ' ') : "ROM bytes";
}

const char *charts_number(Pool *memory, double value) {
    if (fabs(value) >= 10000)
        return pool_printf(memory, "%sk", charts_number(memory, value / 1000));
    char *text = pool_alloc(memory, G_ASCII_DTOSTR_BUF_SIZE, 1);
    return g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, fabs(value) >= 100 ? "%.0f" : "%.3g", value);
}

/* Larger numbers than any metric has would overflow the sums. */
static bool number_in(const Summary *summary, size_t row, const char *column, double *number) {
    const json_t *value = json_object_get(summary_row(summary, row)->values, column);
    *number = json_number_value(value);
    return json_is_number(value) && fabs(*number) < 1e15;
}

static int bin_of(const Axis *axis, double value) {
    return CLAMP((int)floor((value - axis->first) / axis->step + 1e-9), 0, MOST_BINS);
}

static Axis measure(const Summary *summary, const char *column, bool from_zero) {
    Axis axis = {column, INFINITY, -INFINITY, .count = 0};
    double squares = 0, value = 0;
    bool all_whole = true;
    for (size_t row = 0; row < summary->rows->len; row++) {
        if (!number_in(summary, row, column, &value))
            continue;
        axis.least = MIN(axis.least, value);
        axis.most = MAX(axis.most, value);
        axis.mean += value;
        squares += value * value;
        all_whole &= value == floor(value);
        axis.count++;
    }
    if (!axis.count)
        return axis;
    axis.mean /= (double)axis.count;
    double count = (double)axis.count, start = from_zero ? MIN(axis.least, 0) : axis.least;
    axis.deviation = sqrt(MAX(squares - count * axis.mean * axis.mean, 0) / MAX(count - 1, 1));
    axis.step = MAX(html_tick_step(axis.most - start, MOST_BINS - 2), all_whole ? 1 : 0.01);
    axis.first = floor(start / axis.step + 1e-9) * axis.step;
    axis.bins = bin_of(&axis, axis.most) + 1;
    return axis;
}

static int edge(int bin, int bins, int start, int length) {
    return start + bin * length / bins;
}

static int x_edge(const Axis *axis, int bin) {
    return edge(bin, axis->bins, LEFT, WIDTH - LEFT - RIGHT);
}

static int y_edge(const Axis *axis, int bin) {
    return edge(bin, axis->bins, MAP_HEIGHT - BOTTOM, TOP + BOTTOM - MAP_HEIGHT);
}

/* A bin of one whole number has its label in the middle, and a range has it at its start. */
static void add_labels(GString *html, Pool *memory, const Axis *axis, int baseline, bool is_upright) {
    int every = (axis->bins + MOST_LABELS - 1) / MOST_LABELS, middle = axis->step == 1;
    for (int bin = 0; bin < axis->bins; bin += every) {
        const char *text = charts_number(memory, axis->first + bin * axis->step);
        if (is_upright)
            html_add(html, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>", LEFT - 5,
                     (y_edge(axis, bin) + y_edge(axis, bin + middle)) / 2 + 4, text);
        else
            html_add(html, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>",
                     (x_edge(axis, bin) + x_edge(axis, bin + middle)) / 2, baseline, text);
    }
}

static void add_box(GString *html, const char *class_name, Rectangle box, size_t games) {
    html_add(html,
             "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"><title>%zu</title></rect>",
             class_name, box.x, box.y, box.width, box.height, games);
}

void charts_add_histogram(GString *html, const Summary *summary, const char *column) {
    g_autoptr(Pool) memory = pool_new();
    Axis axis = measure(summary, column, false);
    if (!axis.count)
        return;
    size_t counts[MOST_BINS + 1] = {0}, most = 1;
    double value = 0;
    for (size_t row = 0; row < summary->rows->len; row++)
        if (number_in(summary, row, column, &value) && ++counts[bin_of(&axis, value)] > most)
            most++;
    html_add(html,
             "<figure><figcaption><b>%s</b><span>%s</span><span>%s to %s; mean %s, sample SD "
             "%s</span></figcaption><svg "
             "viewBox=\"0 0 %d %d\">",
             charts_label(memory, column), column_meaning(column), charts_number(memory, axis.least),
             charts_number(memory, axis.most), charts_number(memory, axis.mean),
             charts_number(memory, axis.deviation), WIDTH, HISTOGRAM_HEIGHT);
    int floor_y = HISTOGRAM_HEIGHT - BOTTOM;
    for (int bin = 0; bin < axis.bins; bin++) {
        int height = (int)ceil((double)counts[bin] / (double)most * (floor_y - TOP));
        add_box(html, "heat4",
                (Rectangle){x_edge(&axis, bin), floor_y - height, x_edge(&axis, bin + 1) - x_edge(&axis, bin),
                            height},
                counts[bin]);
    }
    html_add(html, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%zu</text>", LEFT - 5, TOP + 8, most);
    add_labels(html, memory, &axis, HISTOGRAM_HEIGHT - 5, false);
    html_add(html, "</svg></figure>");
}

void charts_add_heat_map(GString *html, const Summary *summary, const char *across, const char *up) {
    g_autoptr(Pool) memory = pool_new();
    Axis x_axis = measure(summary, across, true), y_axis = measure(summary, up, true);
    if (x_axis.least >= x_axis.most || y_axis.least >= y_axis.most)
        return;
    size_t counts[MOST_BINS + 1][MOST_BINS + 1] = {0}, most = 1;
    double x = 0, y = 0;
    for (size_t row = 0; row < summary->rows->len; row++)
        if (number_in(summary, row, across, &x) && number_in(summary, row, up, &y) &&
            ++counts[bin_of(&y_axis, y)][bin_of(&x_axis, x)] > most)
            most++;
    html_add(html,
             "<figure><figcaption><b>%s (up) by %s</b><span>Darkest: %zu of %zu "
             "games</span></figcaption><svg viewBox=\"0 0 %d %d\">",
             charts_label(memory, up), charts_label(memory, across), most, x_axis.count, WIDTH, MAP_HEIGHT);
    for (int row = 0; row < y_axis.bins; row++) {
        for (int bin = 0; bin < x_axis.bins; bin++) {
            size_t games = counts[row][bin];
            int level = (int)(sqrt((double)games / (double)most) * (HEAT_LEVELS - 0.01));
            Rectangle box = {x_edge(&x_axis, bin), y_edge(&y_axis, row + 1),
                             x_edge(&x_axis, bin + 1) - x_edge(&x_axis, bin),
                             y_edge(&y_axis, row) - y_edge(&y_axis, row + 1)};
            add_box(html, games ? pool_printf(memory, "heat%d", level) : "ground", box, games);
        }
    }
    add_labels(html, memory, &x_axis, MAP_HEIGHT - 5, false);
    add_labels(html, memory, &y_axis, 0, true);
    html_add(html, "</svg></figure>");
}

typedef struct {
    const char *text;
    size_t games;
} Share;

static void count_share(Pool *memory, GHashTable *by_text, GPtrArray *shares, const char *text) {
    Share *share = g_hash_table_lookup(by_text, text);
    if (!share) {
        share = pool_one(memory, Share);
        share->text = pool_strdup(memory, text);
        g_hash_table_insert(by_text, (char *)share->text, share);
        g_ptr_array_add(shares, share);
    }
    share->games++;
}

static void count_each_once(Pool *memory, GHashTable *by_text, GPtrArray *shares, const char *list) {
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name; name++)
        if (!g_strv_contains((const char *const *)name + 1, *name))
            count_share(memory, by_text, shares, *name);
}

static int by_games(const void *one, const void *other) {
    const Share *first = *(Share *const *)one, *second = *(Share *const *)other;
    return first->games != second->games ? (first->games < second->games) - (first->games > second->games)
                                         : strcmp(first->text, second->text);
}

void charts_add_shares(GString *html, const Summary *summary, const char *column) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GHashTable) by_text = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) shares = g_ptr_array_new();
    bool is_object = false;
    for (size_t row = 0; row < summary->rows->len; row++) {
        json_t *value = json_object_get(summary_row(summary, row)->values, column), *item = NULL;
        const char *key = NULL;
        json_object_foreach(value, key, item) {
            count_share(memory, by_text, shares, key);
            is_object = true;
        }
        if (json_is_string(value) && column_is_list(column))
            count_each_once(memory, by_text, shares, json_string_value(value));
        else if (json_is_string(value) || json_is_boolean(value))
            count_share(memory, by_text, shares, pool_adopt(memory, summary_text(value), g_free));
    }
    if (!shares->len)
        return;
    g_ptr_array_sort(shares, by_games);
    guint shown = is_object ? shares->len : MIN(shares->len, MOST_TEXTS);
    html_add(html,
             "<figure class=\"%s\"><figcaption><b>%s</b><span>%s</span><span>%s "
             "different%s</span></figcaption><ul "
             "class=\"shares\">",
             is_object ? "whole" : "", charts_label(memory, column), column_meaning(column),
             html_count(memory, shares->len), shares->len > FIRST_SHARES ? "; the most common:" : "");
    for (guint i = 0; i < shown; i++) {
        if (i == FIRST_SHARES)
            html_add(html, "</ul><details><summary>%u more</summary><ul class=\"shares\">", shown - i);
        const Share *share = shares->pdata[i];
        double percent = 100.0 * (double)share->games / summary->rows->len;
        html_add(html, "<li class=\"bar\" style=\"--share:%d%%\"><span>%s</span><span>%s%%</span></li>",
                 (int)ceil(percent), share->text, charts_number(memory, round(percent * 10) / 10));
    }
    html_add(html, shown > FIRST_SHARES ? "</ul></details></figure>" : "</ul></figure>");
}
