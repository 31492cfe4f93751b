#include "base/page.h"

#include "base/files.h"
#include "base/pngfile.h"
#include "batch/charts.h"
#include "batch/listing.h"
#include "batch/row.h"
#include "report/draw.h"
#include "report/html.h"

#include <inttypes.h>
#include <string.h>

enum { WIDEST_MAP = 1400, FEW_GAMES = 12, MOST_TIES_NAMED = 5 };

static const char *const RANGES[][2] = {{"linearity", "loops"},
                                        {"route_seconds", "backtracking"},
                                        {"map_scenes", "dead_ends"},
                                        {"puzzles", "battles"},
                                        {"gates", "side_quests"},
                                        {"scenes", "text_boxes"},
                                        {"route_seconds", "playtest_win_frames"},
                                        {"model_newcomer_seconds", "model_lull_seconds"}};

static const struct {
    const char *column, *name;
    int sign;
} EXTREMES[] = {{"route_seconds", "Longest", 1}, {"route_seconds", "Shortest", -1},
                {"linearity", "Most linear", 1}, {"linearity", "Most branching", -1},
                {"loops", "Most loops", 1},      {"backtracking", "Most backtracking", 1}};

static void add_overview(GString *html, Pool *memory, const Summary *summary) {
    size_t failed = 0;
    for (size_t i = 0; i < summary->rows->len; i++)
        failed += row_has_failed(summary_row(summary, i)->values);
    html_add(html, "<ul class=\"figures\">");
    html_add_figure(html, "", html_count(memory, summary->rows->len), "games");
    html_add_figure(html, "good", html_count(memory, summary->rows->len - failed), "proved winnable");
    html_add_figure(html, failed ? "bad" : "good", html_count(memory, failed), "failed");
    html_add(html, "</ul>");
    for (guint i = 0; i < summary->warnings->len; i++)
        html_add(html, "<p class=\"warning\">Note: %s%s</p>", (char *)summary->warnings->pdata[i],
                 g_str_has_suffix(summary->warnings->pdata[i], "?") ? "" : ".");
}

static bool is_charted(const char *column) {
    return !g_strv_contains((const char *[]){"seed", "ending", "version", NULL}, column);
}

/* The number, text or flag that every row has, or NULL. */
static const json_t *constant_in(const Summary *summary, const char *column) {
    const json_t *first = json_object_get(summary_row(summary, 0)->values, column);
    if (json_is_object(first) || json_is_null(first))
        return NULL;
    for (size_t row = 1; row < summary->rows->len; row++)
        if (!json_equal(first, json_object_get(summary_row(summary, row)->values, column)))
            return NULL;
    return first;
}

/* Returns the other columns, which get charts. */
static GPtrArray *add_constants(GString *html, const Summary *summary) {
    g_autoptr(Pool) memory = pool_new();
    GPtrArray *varied = g_ptr_array_new();
    int count = 0;
    for (guint i = 0; i < summary->columns->len; i++) {
        char *column = summary->columns->pdata[i];
        if (!is_charted(column))
            continue;
        const json_t *value = constant_in(summary, column);
        if (value)
            html_add(html, count++ ? "; %s <b>%s</b>" : "<p>The same in every game: %s <b>%s</b>",
                     charts_label(memory, column), (char *)pool_adopt(memory, summary_text(value), g_free));
        else
            g_ptr_array_add(varied, column);
    }
    if (count)
        html_add(html, ".</p>");
    return varied;
}

static void add_range(HtmlSections *sections, const Summary *summary) {
    g_autoptr(GString) maps = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(RANGES); i++)
        charts_add_heat_map(maps, summary, RANGES[i][0], RANGES[i][1]);
    if (maps->len)
        g_string_append_printf(
            html_section(sections, "range", "Range"),
            "<p>The expressive range: where the games fall. The axes begin at 0, so a small dark "
            "patch is sameness. A metric that never varies gets no map.</p>"
            "<div class=\"cards compact\">%s</div>",
            maps->str);
}

/* A chart of a few games says less than their numbers do. */
static void add_table(GString *html, const Summary *summary, const GPtrArray *columns) {
    g_autoptr(Pool) memory = pool_new();
    html_add(html, "<div class=\"each-game\" tabindex=\"0\"><table><tr><th>Seed");
    for (size_t row = 0; row < summary->rows->len; row++)
        html_add(html, "<th>%" PRIu64, summary_row(summary, row)->seed);
    for (guint i = 0; i < columns->len; i++) {
        g_autoptr(GString) cells = g_string_new(NULL);
        bool has_numbers = false;
        for (size_t row = 0; row < summary->rows->len; row++) {
            const json_t *value = json_object_get(summary_row(summary, row)->values, columns->pdata[i]);
            has_numbers |= json_is_number(value);
            html_add(cells, "<td>%s", (char *)pool_adopt(memory, summary_text(value), g_free));
        }
        if (has_numbers) {
            html_add(html, "<tr><th>%s", charts_label(memory, columns->pdata[i]));
            g_string_append(html, cells->str);
        }
    }
    html_add(html, "</table></div>");
}

static void add_charts(HtmlSections *sections, const Summary *summary) {
    add_range(sections, summary);
    GString *html = html_section(sections, "metrics", "Metrics");
    g_autoptr(GPtrArray) varied = add_constants(html, summary);
    if (varied->len && summary->rows->len <= FEW_GAMES)
        add_table(html, summary, varied);
    html_add(html, "<div class=\"cards compact\">");
    for (guint i = 0; i < varied->len; i++)
        charts_add_histogram(html, summary, varied->pdata[i]);
    html_add(html, "</div>");
    html_section(sections, "variety", "Variety");
    html_add(html, "<p>The share of games that have each.</p><div class=\"cards\">");
    for (guint i = 0; i < varied->len; i++)
        charts_add_shares(html, summary, varied->pdata[i]);
    html_add(html, "</div>");
}

/* A seed gives another game in another version, or after a pack was edited. So a map is used only if all that
 * its game.json has measured, the version included, is as in the row. */
static bool is_game_of(const Row *row, const cw_buffer *game_json) {
    g_autoptr(json_t) metrics = jsonfile_parse(game_json->data, game_json->size, "game.json", NULL);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(metrics, key, value) {
        const json_t *in_row = json_object_get(row->values, key);
        if (in_row && !json_is_null(value) && !json_equal(value, in_row))
            return false;
    }
    return batch_version(metrics) && !g_strcmp0(batch_version(metrics), batch_version(row->shard->terms));
}

static cw_files *draw_again(const Row *row) {
    g_auto(cw_buffer) text = jsonfile_format(json_object_get(row->shard->terms, "settings"), JSON_ENCODE_ANY);
    cw_settings *settings = cw_settings_new();
    bool can = !g_strcmp0(batch_version(row->shard->terms), cw_version()) &&
               cw_settings_parse(settings, text.data, text.size, "settings", NULL);
    cw_generator *generator = can ? cw_generator_new(settings, NULL) : NULL;
    cw_game *game = generator ? cw_generate(generator, row->seed, NULL) : NULL;
    g_auto(cw_buffer) metrics = game ? cw_game_metrics(game) : (cw_buffer){0};
    cw_files *files = game && is_game_of(row, &metrics) ? cw_game_files(game, CW_GAME_PICTURES, NULL) : NULL;
    cw_game_free(game);
    cw_generator_free(generator);
    cw_settings_free(settings);
    return files;
}

static bool find_map(Pool *memory, const Row *row, Image *map) {
    const char *kept = pool_printf(memory, "%s/games/%" PRIu64, row->shard->folder, row->seed);
    g_auto(cw_buffer) metrics = {0};
    if (file_read(pool_printf(memory, "%s/game.json", kept), BATCH_LONGEST_ROW, &metrics, NULL) &&
        is_game_of(row, &metrics) && pngfile_read(memory, pool_printf(memory, "%s/map.png", kept), map, NULL))
        return true;
    g_autoptr(cw_files) files = draw_again(row);
    const cw_buffer *png = files ? cw_files_find(files, "map.png") : NULL;
    return png && pngfile_decode(memory, png->data, png->size, "map.png", map, NULL);
}

/* ", tied with seed 8" */
static const char *ties_of(Pool *memory, const Summary *summary, const Row *row, const char *column) {
    g_autoptr(GString) seeds = g_string_new(NULL);
    int count = 0;
    for (size_t i = 0; i < summary->rows->len; i++) {
        const Row *other = summary_row(summary, i);
        if (other != row &&
            json_equal(json_object_get(other->values, column), json_object_get(row->values, column)) &&
            ++count <= MOST_TIES_NAMED)
            g_string_append_printf(seeds, "%s%" PRIu64, count > 1 ? ", " : "", other->seed);
    }
    if (count > MOST_TIES_NAMED)
        g_string_append_printf(seeds, " and %d more", count - MOST_TIES_NAMED);
    return count ? pool_printf(memory, ", tied with seed%s %s", count > 1 ? "s" : "", seeds->str) : "";
}

static void add_extreme(GString *html, const Summary *summary, const Row *row, const char *name,
                        const char *column) {
    g_autoptr(Pool) memory = pool_new();
    g_autofree char *title = summary_text(json_object_get(row->values, "title"));
    g_autofree char *value = summary_text(json_object_get(row->values, column));
    html_add(html,
             "<figure><figcaption><b>%s: %s</b><span>Seed %" PRIu64
             ", %s %s%s. Cartwright %s</span></figcaption>",
             name, title, row->seed, charts_label(memory, column), value,
             ties_of(memory, summary, row, column), listing_version(row));
    listing_add_command(html, row);
    Image map;
    if (!find_map(memory, row, &map)) {
        html_add(html,
                 "<p>No map: the game was not kept, and this version cannot make it again.</p></figure>");
        return;
    }
    int factor = (MAX(map.width, map.height) + WIDEST_MAP - 1) / WIDEST_MAP;
    Image small = image_new(memory, MAX(map.width / factor, 1), MAX(map.height / factor, 1), 0);
    draw_shrunk(&small, 0, 0, &map, factor);
    html_add(html, "<div class=\"map\" tabindex=\"0\">");
    html_add_image(html, &small, "The game's map");
    html_add(html, "</div></figure>");
}

static void add_extremes(GString *html, const Summary *summary) {
    html_add(html,
             "<p>Choose a map to enlarge it, and anything else to go back.</p><div class=\"cards wide\">");
    for (size_t i = 0; i < G_N_ELEMENTS(EXTREMES); i++) {
        const Row *best = NULL;
        double best_value = 0;
        for (size_t index = 0; index < summary->rows->len; index++) {
            const json_t *value = json_object_get(summary_row(summary, index)->values, EXTREMES[i].column);
            if (json_is_number(value) &&
                (!best || EXTREMES[i].sign * json_number_value(value) > best_value)) {
                best = summary_row(summary, index);
                best_value = EXTREMES[i].sign * json_number_value(value);
            }
        }
        if (best)
            add_extreme(html, summary, best, EXTREMES[i].name, EXTREMES[i].column);
    }
    html_add(html, "</div>");
}

static const char *describe(Pool *memory, const Summary *summary) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (summary->rows->len)
        g_string_printf(text, "Seeds %" PRIu64 " to %" PRIu64 ". ", summary_row(summary, 0)->seed,
                        summary_row(summary, summary->rows->len - 1)->seed);
    for (guint i = 0; i < summary->conditions->len; i++)
        g_string_append_printf(text, "Where %s. ", (char *)summary->conditions->pdata[i]);
    if (summary->conditions->len)
        g_string_append_printf(text, "Picked from %s games.", html_count(memory, summary->unfiltered_count));
    return pool_strdup(memory, text->str);
}

cw_buffer cw_summary_html(const cw_summary *summary) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GString) html = g_string_new(NULL);
    add_overview(html, memory, summary);
    if (summary->rows->len) {
        HtmlSections sections = html_sections_new(memory);
        listing_add_failures(&sections, summary);
        listing_add_games(&sections, summary);
        add_charts(&sections, summary);
        add_extremes(html_section(&sections, "extremes", "Extremes"), summary);
        html_add_sections(html, &sections);
    }
    return page_build("web/report/page.html",
                      (const char *[]){"title", "A batch of Cartwright games", "about",
                                       describe(memory, summary), "body", html->str, NULL});
}
