/* Models against people: a table of what each group came to, and how well the two agree. */
#include "base/error.h"
#include "base/page.h"
#include "players/statistics.h"
#include "players/study.h"
#include "report/csv.h"
#include "report/html.h"

#include <math.h>

#define LARGEST_FILE (64 * MEBIBYTE)
enum { MOST_LINES = 20000, LARGEST_NUMBER = 1000000, PLOT_LEFT = 44, PLOT_SIDE = 280, PLOT_TOP = 10 };

typedef struct {
    const char *folder, *title, *metric;
    const char *challenge, *kind; /* "" for a metric of the whole game */
    double models, people;        /* or NAN */
    int recordings;
} ComparedLine;

typedef struct {
    Pool *memory;
    ComparedLine *lines;
    int count;
} Comparison;

/* One sort of line, over all games. */
typedef struct {
    const char *metric, *title;
} Topic;

static const Topic TOPICS[] = {{"challenge_seconds", "The time on each puzzle and battle"},
                               {"newcomer_seconds", "The time to win each game"},
                               {"lull_seconds", "The longest lull of each game"}};

static bool read_number(const json_t *value, double *number) {
    *number = json_is_number(value) ? json_number_value(value) : NAN;
    return !value || json_is_null(value) || fabs(*number) <= LARGEST_NUMBER;
}

static bool add_line(Comparison *comparison, ComparedLine line, const json_t *models, const json_t *people,
                     cw_error *error) {
    if (!read_number(models, &line.models) || !read_number(people, &line.people))
        return error_set(error, "%s%s%s must be null or a number up to %d", line.metric,
                         *line.challenge ? " of " : "", line.challenge, LARGEST_NUMBER);
    *pool_append(comparison->memory, comparison->lines, comparison->count) = line;
    return comparison->count <= MOST_LINES ||
           error_set(error, "a comparison has at most %d lines", MOST_LINES);
}

static bool read_study(Comparison *comparison, const char *folder, json_t *root, cw_error *error) {
    ComparedLine line = {folder, .challenge = "", .kind = ""};
    json_t *models = NULL, *people = NULL, *challenges = NULL;
    json_error_t why;
    if (json_integer_value(json_object_get(root, "format")) != PLAYERS_FORMAT)
        return error_set(error, "its \"format\" is not %d", PLAYERS_FORMAT);
    if (json_unpack_ex(root, &why, 0, "{s:s, s:{s:o, s:o}, s:o}", "title", &line.title, "groups", "models",
                       &models, "people", &people, "challenges", &challenges) != 0 ||
        json_unpack_ex(people, &why, 0, "{s:i}", "plays", &line.recordings) != 0)
        return error_set(error, "%s", why.text);
    if (!json_is_array(challenges) || !json_is_object(models))
        return error_set(error, "\"challenges\" must be a list, and \"models\" an object");
    for (int i = 0; i < METRIC_COUNT; i++) {
        line.metric = METRIC_NAMES[i];
        if (!add_line(comparison, line, json_object_get(models, line.metric),
                      json_object_get(people, line.metric), error))
            return false;
    }
    line.metric = TOPICS[0].metric;
    for (size_t i = 0; i < json_array_size(challenges); i++) {
        if (json_unpack_ex(json_array_get(challenges, i), &why, 0, "{s:s, s:s, s:{s:o, s:o}}", "id",
                           &line.challenge, "kind", &line.kind, "seconds", "models", &models, "people",
                           &people) != 0)
            return error_set(error, "challenge %zu: %s", i + 1, why.text);
        if (!add_line(comparison, line, models, people, error))
            return false;
    }
    return true;
}

static bool read_folder(Comparison *comparison, const char *folder, cw_error *error) {
    g_autofree char *path = g_build_filename(folder, PLAYERS_FILE, NULL);
    json_t *root = jsonfile_read(path, LARGEST_FILE, error);
    if (!root)
        return false;
    pool_adopt(comparison->memory, root, (GDestroyNotify)json_delete);
    return read_study(comparison, pool_adopt(comparison->memory, g_filename_display_name(folder), g_free),
                      root, error) ||
           error_prefix(error, "%s", path);
}

static const char *number_text(Pool *memory, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return isnan(number) ? "" : pool_strdup(memory, g_ascii_formatd(text, sizeof text, "%.2f", number));
}

static bool is_pair_of_times(const ComparedLine *line) {
    return g_str_has_suffix(line->metric, "_seconds") && line->models >= 1 && line->people >= 1;
}

static cw_buffer write_csv(const Comparison *comparison) {
    GString *csv = g_string_new("folder,title,recordings,metric,challenge,kind,models,people,ratio\n");
    for (int i = 0; i < comparison->count; i++) {
        const ComparedLine *line = &comparison->lines[i];
        csv_add_field(csv, line->folder, false);
        csv_add_field(csv, line->title, false);
        g_string_append_printf(csv, "%d,%s,", line->recordings, line->metric);
        csv_add_field(csv, line->challenge, false);
        csv_add_field(csv, line->kind, false);
        g_string_append_printf(
            csv, "%s,%s,%s\n", number_text(comparison->memory, line->models),
            number_text(comparison->memory, line->people),
            number_text(comparison->memory, is_pair_of_times(line) ? line->people / line->models : NAN));
    }
    return buffer_from_string(csv);
}

static bool is_on_topic(const ComparedLine *line, const Topic *topic) {
    return !strcmp(line->metric, topic->metric) && is_pair_of_times(line);
}

/* NULL if there is no pair. */
static const char *describe_agreement(const Comparison *comparison, const Topic *topic) {
    g_autoptr(GArray) models = sample_new();
    g_autoptr(GArray) people = sample_new();
    g_autoptr(GArray) ratios = sample_new();
    for (int i = 0; i < comparison->count; i++) {
        const ComparedLine *line = &comparison->lines[i];
        if (!is_on_topic(line, topic))
            continue;
        sample_add(models, line->models);
        sample_add(people, line->people);
        sample_add(ratios, line->people / line->models);
    }
    double correlation = sample_rank_correlation(models, people);
    return !ratios->len ? NULL
                        : pool_printf(comparison->memory,
                                      "Over %u pair%s, people took %s times as long as the models, by the "
                                      "geometric mean. %s%s.",
                                      ratios->len, ratios->len == 1 ? "" : "s",
                                      number_text(comparison->memory, sample_geometric_mean(ratios)),
                                      isnan(correlation) ? "A rank correlation needs three pairs that differ"
                                                         : "The rank correlation is ",
                                      number_text(comparison->memory, correlation));
}

/* Both axes are logarithmic, from 1 second to the next of these above every value. */
static void add_scatter(GString *html, const Comparison *comparison, const Topic *topic) {
    static const struct {
        double seconds;
        const char *label;
    } TICKS[] = {{1, "1 s"},    {10, "10 s"},    {60, "1 min"},       {600, "10 min"},
                 {3600, "1 h"}, {36000, "10 h"}, {LARGEST_NUMBER, ""}};
    int first = G_N_ELEMENTS(TICKS) - 2, last = 1, foot = PLOT_TOP + PLOT_SIDE;
    for (const ComparedLine *line = comparison->lines; line < comparison->lines + comparison->count; line++) {
        while (is_on_topic(line, topic) && TICKS[last].seconds < fmax(line->models, line->people))
            last++;
        while (is_on_topic(line, topic) && TICKS[first].seconds > fmin(line->models, line->people))
            first--;
    }
    first = MIN(first, last - 1);
    double least = TICKS[first].seconds, scale = PLOT_SIDE / log(TICKS[last].seconds / least);
    html_add(
        html,
        "<svg class=\"scatter\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"People against models\">",
        PLOT_LEFT + PLOT_SIDE + 20, foot + 22);
    for (int i = first; i <= last; i++) {
        int at = (int)lround(scale * log(TICKS[i].seconds / least));
        html_add(html,
                 "<path class=\"grid\" d=\"M%d %dh%dM%d %dv%d\"/><text x=\"%d\" y=\"%d\" "
                 "text-anchor=\"end\">%s</text>"
                 "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>",
                 PLOT_LEFT, foot - at, PLOT_SIDE, PLOT_LEFT + at, PLOT_TOP, PLOT_SIDE, PLOT_LEFT - 5,
                 foot - at + 4, TICKS[i].label, PLOT_LEFT + at, foot + 16, TICKS[i].label);
    }
    html_add(html,
             "<path class=\"mark\" d=\"M%d %dl%d -%d\"/><text x=\"%d\" y=\"%d\">↑ people</text>"
             "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">models →</text>",
             PLOT_LEFT, foot, PLOT_SIDE, PLOT_SIDE, PLOT_LEFT + 6, PLOT_TOP + 14, PLOT_LEFT + PLOT_SIDE - 6,
             foot - 6);
    for (const ComparedLine *line = comparison->lines; line < comparison->lines + comparison->count; line++)
        if (is_on_topic(line, topic))
            html_add(html, "<circle cx=\"%ld\" cy=\"%ld\" r=\"4\"><title>%s %s %s</title></circle>",
                     PLOT_LEFT + lround(scale * log(line->models / least)),
                     foot - lround(scale * log(line->people / least)), line->title, line->challenge,
                     line->kind);
    html_add(html, "</svg>");
}

static void add_tables(GString *html, const Comparison *comparison) {
    for (int i = 0; i < comparison->count; i++) {
        const ComparedLine *line = &comparison->lines[i];
        if (line->metric == METRIC_NAMES[0])
            html_add(html,
                     "<h3>%s</h3><p>%s, with %d recording%s.</p><table><tr><th>Metric<th>Models<th>People",
                     line->title, line->folder, line->recordings, line->recordings == 1 ? "" : "s");
        html_add(html, "<tr><td>%s<small>%s%s</small><td>%s<td>%s",
                 *line->challenge ? line->challenge : line->metric, line->kind,
                 *line->kind ? ", in seconds" : "", number_text(comparison->memory, line->models),
                 number_text(comparison->memory, line->people));
        if (i + 1 == comparison->count || line[1].metric == METRIC_NAMES[0])
            html_add(html, "</table>");
    }
}

static void write_findings(const Comparison *comparison, cw_files *files) {
    g_autoptr(GString) html = g_string_new(NULL);
    GString *text = g_string_new(NULL);
    html_add(html, "<section class=\"players\"><div class=\"cards\">");
    for (const Topic *topic = TOPICS; topic < TOPICS + G_N_ELEMENTS(TOPICS); topic++) {
        const char *agreement = describe_agreement(comparison, topic);
        if (!agreement)
            continue;
        g_string_append_printf(text, "%s: %s\n", topic->title, agreement);
        html_add(html, "<figure><figcaption><b>%s</b><span>%s</span></figcaption>", topic->title, agreement);
        add_scatter(html, comparison, topic);
        html_add(html, "</figure>");
    }
    html_add(html, "</div>");
    if (!text->len) {
        g_string_append(text, "No game here was played by both the models and people. Give recordings to "
                              "\"cartwright players\".\n");
        html_add(html, "<p class=\"warning\">%s</p>", text->str);
    }
    add_tables(html, comparison);
    html_add(html, "</section>");
    const char *about = PLAYERS_CAVEAT " On a dashed line, they and the recordings agree.";
    files_take(files, "comparison.txt", buffer_from_string(text));
    files_take(files, "comparison.html",
               page_build("web/report/page.html", (const char *[]){"title", "Models and people", "about",
                                                                   about, "body", html->str, NULL}));
}

cw_files *cw_players_compare(const char *const *folders, size_t count, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Comparison comparison = {.memory = memory};
    for (size_t i = 0; i < count; i++)
        if (!read_folder(&comparison, folders[i], error))
            return NULL;
    cw_files *files = files_new();
    files_take(files, "comparison.csv", write_csv(&comparison));
    write_findings(&comparison, files);
    return files;
}
