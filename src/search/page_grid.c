/* The grid on a search's page. Each filled cell has a sketch of its game's map, on a shade for its score. */
#include "batch/charts.h"
#include "report/html.h"
#include "search/results.h"

#include <math.h>

enum { HEAT_LEVELS = 8, PLAIN_HEAT = 2, MOST_BINS_WITH_GAPS = 60, SMALLEST_SKETCH = 6 };

const char *page_label(Pool *memory, Metric metric) {
    return charts_label(memory, metric_name(memory, metric));
}

const char *page_number(Pool *memory, double number) {
    char *text = pool_alloc(memory, G_ASCII_DTOSTR_BUF_SIZE, 1);
    return g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, "%.9g", number + 0.0);
}

static int by_bin(const void *one, const void *other) {
    return bin_compare(one, other);
}

/* Of Bin: those that are filled, and the empty ones between them and in the range unless they are very many.
 */
static GArray *list_bins(const SearchArchive *archive, int index) {
    const Axis *axis = &archive->grid.axes[index];
    g_autoptr(GArray) filled = g_array_new(false, false, sizeof(Bin));
    for (guint i = 0; i < archive->elites->len; i++)
        g_array_append_val(filled, member_at(archive->elites, i)->cell.bins[index]);
    g_array_sort(filled, by_bin);
    const Bin *all = (const Bin *)filled->data;
    double first = axis->range ? 0 : all[0].index;
    double span = (axis->range ? axis_last_bin(axis) : all[filled->len - 1].index) - first;
    bool has_gaps = !all[0].text && span < MOST_BINS_WITH_GAPS;
    GArray *bins = g_array_new(false, false, sizeof(Bin));
    for (int i = 0; has_gaps && i <= span; i++)
        g_array_append_vals(bins, &(Bin){first + i, NULL}, 1);
    for (guint i = 0; !has_gaps && i < filled->len; i++)
        if (!i || bin_compare(&all[i - 1], &all[i]) != 0)
            g_array_append_val(bins, all[i]);
    return bins;
}

static const char *bin_label(Pool *memory, const Axis *axis, const Bin *bin) {
    return bin->text ? bin->text : page_number(memory, axis_bin_start(axis, bin->index));
}

/* A file names a passage only where there is one. */
static const Room *end_room(const Blueprint *blueprint, const Link *link, int end) {
    int room = link->rooms[end] != NONE ? link->rooms[end] : link->ends[end];
    return &blueprint->rooms[MAX(room, 0)];
}

static void add_ways(GString *html, const Blueprint *blueprint, bool by_door) {
    html_add(html, "<path class=\"%s\" d=\"", by_door ? "doors" : "roads");
    for (const Link *link = blueprint->links; link < blueprint->links + blueprint->link_count; link++) {
        const Room *from = end_room(blueprint, link, 0), *to = end_room(blueprint, link, 1);
        if ((link->way != WAY_EDGE) == by_door)
            html_add(html, "M%d %dL%d %d", from->x, from->y, to->x, to->y);
    }
    html_add(html, "\"/>");
}

static void add_sketch(GString *html, const Blueprint *blueprint) {
    int left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT;
    const Room *end = blueprint->rooms + blueprint->room_count;
    for (const Room *room = blueprint->rooms; room < end; room++) {
        left = MIN(left, room->x), right = MAX(right, room->x);
        top = MIN(top, room->y), bottom = MAX(bottom, room->y);
    }
    int side = MAX(MAX(right - left, bottom - top) + 2, SMALLEST_SKETCH);
    g_autoptr(Pool) memory = pool_new();
    html_add(html, "<svg viewBox=\"%s %s %d %d\" aria-hidden=\"true\">",
             page_number(memory, (left + right - side) / 2.0),
             page_number(memory, (top + bottom - side) / 2.0), side, side);
    add_ways(html, blueprint, true);
    add_ways(html, blueprint, false);
    html_add(html, "<path class=\"rooms\" d=\"");
    for (const Room *room = blueprint->rooms; room < end; room++)
        html_add(html, "M%d %dh0", room->x, room->y);
    html_add(html, "\"/></svg>");
}

static int heat_of(const SearchArchive *archive, const Member *elite) {
    double best = member_at(archive->elites, 0)->merit,
           worst = member_at(archive->elites, archive->elites->len - 1)->merit;
    return best > worst ? (int)((elite->merit - worst) / (best - worst) * (HEAT_LEVELS - 0.01)) : PLAIN_HEAT;
}

static void add_cell(GString *html, const Search *search, const SearchArchive *archive, const Cell *cell) {
    g_autoptr(Pool) memory = pool_new();
    guint index = 0;
    while (index < archive->elites->len && !cell_equal(&member_at(archive->elites, index)->cell, cell))
        index++;
    if (index == archive->elites->len) {
        html_add(html, "<td></td>");
        return;
    }
    const Member *elite = member_at(archive->elites, index);
    const Candidate *game = elite->game;
    const char *title = json_string_value(json_object_get(game->metrics, "title"));
    html_add(html, "<td><a class=\"heat%d%s\" href=\"#game-%d\" title=\"Game %d: %s\">",
             heat_of(archive, elite), index == 0 && archive->terms->sign ? " best" : "", game->number,
             game->number, title ? title : "");
    g_autoptr(Blueprint) blueprint =
        cw_blueprint_open(tried_path(memory, search->folder, game->number, BLUEPRINT_FILE), NULL);
    if (blueprint && blueprint->room_count > 0)
        add_sketch(html, blueprint);
    if (archive->terms->sign)
        html_add(html, "<b>%s</b>", charts_number(memory, member_score(archive, elite)));
    html_add(html, "</a></td>");
}

static void add_legend(GString *html, Pool *memory, const SearchArchive *archive) {
    const Member *best = member_at(archive->elites, 0),
                 *worst = member_at(archive->elites, archive->elites->len - 1);
    if (best->merit == worst->merit)
        return;
    html_add(html, "<p class=\"legend\">%s: %s ", page_label(memory, archive->terms->objective),
             page_number(memory, member_score(archive, worst)));
    for (int level = 0; level < HEAT_LEVELS; level++)
        html_add(html, "<span class=\"heat%d\"></span>", level);
    int tied = 0;
    for (guint i = 0; i < archive->elites->len; i++)
        tied += member_at(archive->elites, i)->merit == best->merit;
    html_add(html, " %s. The ring marks %s.</p>", page_number(memory, member_score(archive, best)),
             tied > 1 ? pool_printf(memory, "the first of the %d games with that score", tied)
                      : "the best game");
}

void page_add_grid(GString *html, const Search *search, const SearchArchive *archive) {
    g_autoptr(Pool) memory = pool_new();
    const Axis *across = &archive->grid.axes[0], *up = &archive->grid.axes[1];
    bool has_rows = archive->grid.axis_count > 1;
    g_autoptr(GArray) columns = list_bins(archive, 0);
    g_autoptr(GArray) rows = has_rows ? list_bins(archive, 1) : NULL;
    html_add(html,
             "<p>Each filled cell has the map of its game in outline. Choose one to see the game. A number "
             "on an axis is where its cells begin.</p>");
    add_legend(html, memory, archive);
    html_add(html, "<figure><div class=\"archive\" style=\"--columns:%u\">", columns->len);
    if (has_rows)
        html_add(html, "<b>↑ %s</b>", page_label(memory, up->metric));
    html_add(html, "<div><table>");
    for (guint row = has_rows ? rows->len : 1; row-- > 0;) {
        Cell cell = {{{0}, has_rows ? g_array_index(rows, Bin, row) : (Bin){0}}};
        html_add(html, "<tr><th scope=\"row\">%s</th>", has_rows ? bin_label(memory, up, &cell.bins[1]) : "");
        for (guint column = 0; column < columns->len; column++) {
            cell.bins[0] = g_array_index(columns, Bin, column);
            add_cell(html, search, archive, &cell);
        }
        html_add(html, "</tr>");
    }
    html_add(html, "<tr><th></th>");
    for (guint column = 0; column < columns->len; column++)
        html_add(html, "<th scope=\"col\"><span>%s</span></th>",
                 bin_label(memory, across, &g_array_index(columns, Bin, column)));
    html_add(html, "</tr></table></div><b>%s →</b></div></figure>", page_label(memory, across->metric));
}
