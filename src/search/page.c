/* report.html. A link to #game-N opens that game's sheet. */
#include "base/page.h"

#include "batch/charts.h"
#include "batch/command.h"
#include "batch/row.h"
#include "report/html.h"
#include "search/results.h"

#include <math.h>

enum { CURVE_WIDTH = 360, CURVE_HEIGHT = 150, LEFT = 46, RIGHT = 14, TOP = 10, BOTTOM = 20, MOST_TICKS = 5 };

static const char *value_text(Pool *memory, const json_t *value) {
    return pool_adopt(memory, summary_text(value), g_free);
}

static const char *title_of(Pool *memory, const Candidate *game) {
    return value_text(memory, json_object_get(game->metrics, "title"));
}

static const char *seed_of(Pool *memory, const Candidate *game) {
    return value_text(memory, json_object_get(game->metrics, "seed"));
}

static void add_remake(GString *html, Pool *memory, const Candidate *game) {
    html_add(html,
             game->parent ? "<p>Evolved from seed %s, which alone gives another game." : "<p>From seed %s.",
             seed_of(memory, game));
    html_add(html,
             " To make it from its <a href=\"elites/%d.json\">blueprint</a>, in the search's folder:</p>",
             game->number);
    command_add_html(html, "cartwright generate --blueprint elites/%d.json -o game-%d", game->number,
                     game->number);
}

static void append_value(GString *text, Pool *memory, Metric metric, const json_t *metrics) {
    double number = 0;
    const json_t *value = metric_value(metric, metrics);
    g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", page_label(memory, metric),
                           !value && metric_number(metric, metrics, &number) ? "0"
                           : !value || json_is_null(value)                   ? "not measured"
                                                                             : value_text(memory, value));
}

/* "loops 4, linearity 0.6": each metric that the terms name, once. */
static const char *asked_values(Pool *memory, const Terms *terms, const Candidate *game) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < terms->metric_count; i++)
        append_value(text, memory, terms->metrics[i], game->metrics);
    return pool_strdup(memory, text->str);
}

static const char *describe(Pool *memory, const Terms *terms) {
    g_autoptr(GString) text = g_string_new(terms_want_one_game(terms) ? "Looking for a proved game" : NULL);
    for (int i = 0; i < terms->grid.axis_count; i++)
        g_string_append_printf(text, i ? " by %s" : "Filling a grid of %s",
                               page_label(memory, terms->grid.axes[i].metric));
    if (terms->sign)
        g_string_append_printf(text, "%s%s %s", text->len ? " and " : "",
                               terms->sign > 0 ? "maximizing" : "minimizing",
                               page_label(memory, terms->objective));
    text->str[0] = g_ascii_toupper(text->str[0]);
    const json_t *where = json_object_get(terms->json, "where");
    for (size_t i = 0; i < json_array_size(where); i++)
        g_string_append_printf(text, "%s where %s", i ? ", and" : ",",
                               json_string_value(json_array_get(where, i)));
    const char *command = json_string_value(json_object_get(terms->json, FITNESS));
    if (command)
        g_string_append_printf(text, ". The fitness is what “%s” prints", command);
    return pool_printf(memory, "%s.", text->str);
}

static void add_overview(GString *html, Pool *memory, const Search *search, const SearchArchive *archive) {
    const GArray *elites = archive->elites;
    html_add(html, "<ul class=\"figures\">");
    html_add_figure(html, "", html_count(memory, (uint64_t)archive->counted), "games tried");
    html_add_figure(html, elites->len ? "good" : "bad", html_count(memory, elites->len),
                    archive->grid.axis_count ? "cells filled" : "proved and kept");
    if (archive->terms->sign && elites->len)
        html_add_figure(html, "good", page_number(memory, member_score(archive, member_at(elites, 0))),
                        pool_printf(memory, "%s, at best", page_label(memory, archive->terms->objective)));
    html_add_figure(html, "", html_count(memory, (uint64_t)archive->failed), "not made or not proved");
    if (archive->rejected)
        html_add_figure(html, "doubt", html_count(memory, (uint64_t)archive->rejected),
                        "rejected by the fitness");
    html_add(html, "</ul>");
    bool has_models = false;
    for (int i = 0; i < archive->terms->metric_count; i++)
        has_models |= g_str_has_prefix(archive->terms->metrics[i].column, "model_");
    if (has_models)
        html_add(html, "<p class=\"warning\">" ROW_MODELS_NOTE "</p>");
    if ((uint64_t)archive->counted < search->options.games && !archive_has_found_its_game(archive))
        html_add(html, "<p class=\"warning\">The search was stopped. Run its command again to go on.</p>");
    const json_t *warnings = elites->len ? member_at(elites, 0)->game->warnings : NULL;
    for (size_t i = 0; i < json_array_size(warnings); i++)
        html_add(html, "<p class=\"warning\">Note: %s.</p>", value_text(memory, json_array_get(warnings, i)));
    const char *why_none = results_why_none(memory, archive);
    if (!why_none)
        return;
    html_add(html, "<p class=\"warning\">%s", why_none);
    if (archive->near_misses->len && archive->failed + archive->rejected < archive->counted) {
        const Candidate *nearest = member_at(archive->near_misses, 0)->game;
        html_add(html, " That is <a href=\"tried/%d/" BLUEPRINT_FILE "\">game %d</a>, with %s.",
                 nearest->number, nearest->number, asked_values(memory, archive->terms, nearest));
    }
    html_add(html, "</p>");
}

/* Games of one seed share their story and much of their map, so many elites may still be few worlds. */
static void add_lineages(GString *html, Pool *memory, const SearchArchive *archive) {
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    int most = 0;
    for (guint i = 0; i < archive->elites->len; i++) {
        const char *seed = seed_of(memory, member_at(archive->elites, i)->game);
        int *count = g_hash_table_lookup(counts, seed);
        count = count ? count : pool_one(memory, int);
        g_hash_table_insert(counts, (char *)seed, count);
        ++*count;
        most = MAX(most, *count);
    }
    guint seeds = g_hash_table_size(counts);
    if (most > 1)
        html_add(
            html,
            "<p>The %u games that are kept come from <b>%u seed%s</b>, and %d of them from one. Games of one "
            "seed may be near twins.</p>",
            archive->elites->len, seeds, seeds == 1 ? "" : "s", most);
}

/* The first games come from seeds, and are all counted at once. */
static bool has_evolved(const SearchArchive *archive) {
    return archive->counted > archive->terms->population && !terms_want_one_game(archive->terms);
}

static void add_baseline(GString *html, Pool *memory, const SearchArchive *archive, const GArray *history) {
    const Terms *terms = archive->terms;
    if (!has_evolved(archive))
        return;
    Milestone seeded = {0};
    for (guint i = 0; i < history->len && g_array_index(history, Milestone, i).games <= terms->population;
         i++)
        seeded = g_array_index(history, Milestone, i);
    html_add(html, "<p>For comparison, the plain seeds that it began with (%d) gave %d %s", terms->population,
             seeded.elites, terms->grid.axis_count ? "of these cells" : "to keep");
    if (terms->sign && seeded.elites)
        html_add(html, ", with %s %s at best", page_label(memory, terms->objective),
                 page_number(memory, seeded.best_score));
    html_add(html, ".</p>");
}

static void add_map(GString *html, const char *link, int number) {
    html_add(html,
             "<a href=\"%s\"><img loading=\"lazy\" src=\"elites/%d.png\" alt=\"The map of game %d\"></a>",
             link, number, number);
}

static void add_best(GString *html, Pool *memory, const SearchArchive *archive) {
    const Candidate *game = member_at(archive->elites, 0)->game;
    html_add(html, "<figure class=\"winner\">");
    add_map(html, pool_printf(memory, "#game-%d", game->number), game->number);
    html_add(
        html,
        "<figcaption><img class=\"%s\" src=\"best/cover.png\" alt=\"Its cover\"><b>%s</b><span>Game %d</span>"
        "<span>%s</span><p class=\"actions\"><a href=\"best/game.html\">Play it</a>"
        "<a href=\"#game-%d\">All metrics</a></p></figcaption></figure>",
        game->parent ? "evolved" : "", title_of(memory, game), game->number,
        asked_values(memory, archive->terms, game), game->number);
    add_remake(html, memory, game);
}

static double milestone_value(const GArray *history, guint index, bool is_score) {
    const Milestone *milestone = &g_array_index(history, Milestone, index);
    return is_score ? milestone->best_score : milestone->elites;
}

static void add_game_ticks(GString *html, int games) {
    int step = (int)MAX(html_tick_step(games, MOST_TICKS), 1);
    for (int tick = 0; tick <= games; tick += step)
        html_add(html, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%d</text>",
                 LEFT + tick * (CURVE_WIDTH - RIGHT - LEFT) / games, CURVE_HEIGHT - 5, tick);
}

/* Neither curve turns back, so its ends are its extremes. The scale takes in 0, so heights can be compared.
 */
static void add_curve(GString *html, Pool *memory, const char *name, const GArray *history, int games,
                      bool is_score) {
    double first = milestone_value(history, 0, is_score),
           last = milestone_value(history, history->len - 1, is_score);
    double low = fmin(fmin(first, last), 0), high = fmax(fmax(first, last), 0);
    double step = high > low ? html_tick_step(high - low, MOST_TICKS) : 1;
    step = first == floor(first) && last == floor(last) ? fmax(step, 1) : step;
    low = floor(low / step) * step;
    int ticks = (int)CLAMP(ceil((high - low) / step), 1, 2 * MOST_TICKS);
    int floor_y = CURVE_HEIGHT - BOTTOM, right = CURVE_WIDTH - RIGHT;
    html_add(
        html,
        "<figure><figcaption><b>%s</b><span>By games tried</span></figcaption><svg viewBox=\"0 0 %d %d\">",
        name, CURVE_WIDTH, CURVE_HEIGHT);
    for (int tick = 0; tick <= ticks; tick++) {
        int y = floor_y - tick * (floor_y - TOP) / ticks;
        html_add(
            html,
            "<path class=\"grid\" d=\"M%d %dH%d\"/><text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>",
            LEFT, y, right, LEFT - 5, y + 4, page_number(memory, low + tick * step));
    }
    add_game_ticks(html, games);
    html_add(html, "<path class=\"steps\" d=\"");
    for (guint i = 0; i < history->len; i++) {
        double share = (milestone_value(history, i, is_score) - low) / (ticks * step);
        html_add(html, i ? "H%dV%d" : "M%d %d",
                 LEFT + g_array_index(history, Milestone, i).games * (right - LEFT) / games,
                 floor_y - (int)lround(share * (floor_y - TOP)));
    }
    html_add(html, "H%d\"/></svg></figure>", right);
}

static void add_progress(GString *html, Pool *memory, const SearchArchive *archive, const GArray *history) {
    html_add(html, "<p>While a curve still moves at its end, more <code>--games</code> will help.</p>"
                   "<div class=\"cards wide\">");
    if (archive->grid.axis_count)
        add_curve(html, memory, "Cells filled", history, archive->counted, false);
    if (archive->terms->sign)
        add_curve(html, memory,
                  pool_printf(memory, "%s, at best", page_label(memory, archive->terms->objective)), history,
                  archive->counted, true);
    html_add(html, "</div>");
}

/* So that a list can break between its items. */
static const char *spaced(Pool *memory, const char *list) {
    g_autoptr(GString) text = g_string_new(list);
    g_string_replace(text, ",", ", ", 0);
    return pool_strdup(memory, text->str);
}

static void add_sheet(GString *html, Pool *memory, const Terms *terms, const Candidate *game) {
    html_add(
        html,
        "<section class=\"sheet\" id=\"game-%d\"><a class=\"behind\" href=\"#closed\" tabindex=\"-1\" "
        "aria-hidden=\"true\"></a><div><header><h3>%s</h3><a href=\"#closed\">Close</a></header><p>Game %d",
        game->number, title_of(memory, game), game->number);
    if (game->parent)
        html_add(html, ", from game %d by %s", game->parent, game->change ? game->change : "");
    const char *values = asked_values(memory, terms, game);
    html_add(html, "%s%s. Choose the map to see it at full size.</p>", *values ? ": " : "", values);
    add_map(html, pool_printf(memory, "elites/%d.png", game->number), game->number);
    add_remake(html, memory, game);
    html_add(html, "<ul class=\"shares\">");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(game->metrics, name, value) {
        if (!json_is_object(value) && !json_is_null(value) &&
            !g_strv_contains((const char *[]){"title", "seed", "ending", NULL}, name))
            html_add(html, "<li><span>%s</span><span>%s</span></li>", charts_label(memory, name),
                     spaced(memory, value_text(memory, value)));
    }
    html_add(html, "</ul></div></section>");
}

static void add_games(GString *html, Pool *memory, const SearchArchive *archive) {
    html_add(html, "<p>%s Each is proved winnable, with no way to get stuck.</p><div class=\"gallery\">",
             archive->terms->sign ? "The best come first." : "In the order in which they were found.");
    for (guint i = 0; i < archive->elites->len; i++) {
        const Candidate *game = member_at(archive->elites, i)->game;
        html_add(html, "<figure>");
        add_map(html, pool_printf(memory, "#game-%d", game->number), game->number);
        html_add(html, "<figcaption><b>%d. %s</b><span>%s</span></figcaption></figure>", game->number,
                 title_of(memory, game), asked_values(memory, archive->terms, game));
    }
    html_add(html, "</div>");
    for (guint i = 0; i < archive->elites->len; i++)
        add_sheet(html, memory, archive->terms, member_at(archive->elites, i)->game);
}

static void add_command(GString *html, const Search *search) {
    static const char *const OPTIONS[] = {"where", "maximize", "minimize", "map",
                                          FITNESS, "playtest", "seed",     "population"};
    const json_t *terms = search->terms.json;
    g_autoptr(GString) command = g_string_new("cartwright search");
    command_add_settings(command, json_object_get(terms, "settings"));
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONS); i++)
        command_add_option(command, OPTIONS[i], json_object_get(terms, OPTIONS[i]));
    html_add(html, "<p>With Cartwright %s, this gives the same games.%s</p>", cw_version(),
             search->options.fitness ? " The fitness was a program's own function, so it needs a command."
                                     : "");
    command_add_html(html, "%s --games %d -o search", command->str, (int)search->options.games);
    html_add(html, "<p>For a table of every game that was tried, in the search's folder:</p>");
    command_add_html(html, "cartwright summarize . > games.csv");
}

cw_buffer results_page(const Search *search, const SearchArchive *archive, const GArray *history) {
    g_autoptr(Pool) memory = pool_new();
    g_autoptr(GString) top = g_string_new(NULL);
    HtmlSections sections = html_sections_new(memory);
    add_overview(top, memory, search, archive);
    if (archive->elites->len) {
        add_lineages(top, memory, archive);
        add_baseline(top, memory, archive, history);
        if (archive->grid.axis_count)
            page_add_grid(html_section(&sections, "grid", "Grid"), search, archive);
        add_best(html_section(&sections, "best", archive->terms->sign ? "Best game" : "First game"), memory,
                 archive);
        if (has_evolved(archive))
            add_progress(html_section(&sections, "progress", "Progress"), memory, archive, history);
    }
    add_command(html_section(&sections, "command", "Command"), search);
    if (archive->elites->len)
        add_games(html_section(&sections, "games", "Games"), memory, archive);
    html_add_sections(top, &sections);
    g_auto(cw_buffer) script = page_build("web/report/sheets.html", (const char *[]){NULL});
    g_string_append_len(top, (const char *)script.data, (gssize)script.size);
    return page_build("web/report/page.html",
                      (const char *[]){"title", "A search for games", "about",
                                       describe(memory, archive->terms), "body", top->str, NULL});
}
