/* The critique's tallies as text, JSON and SVG. */
#include "arena/critique/critique.h"
#include "base/json.h"

#include <math.h>

#define NORMAL_95 1.959964

typedef struct {
    const char *key, *title, *failure;
} MeasureWords;

static const MeasureWords measures[MEASURES] = {
    {"first_act", "The maxim, as read from one act", "not right"},
    {"whole_lesson", "The maxim, as law at the lesson's end", "not right"},
    {"one_law", "A game of skill, with one of the player's laws added", "ruined"},
    {"all_laws", "The player's laws as the whole game", "not skill"},
};
static const char *const sort_names[PLAYER_SORTS] = {"careless", "deliberate"};

typedef struct {
    int count;
    const char *const *names, *const *colours;
} OutcomeList;

static OutcomeList outcomes_of(CritiqueMeasure measure) {
    static const char *const reading_names[READINGS] = {"wrong", "no guess", "right"};
    static const char *const reading_colours[READINGS] = {"#e2565c", "#c3c9d4", "#3fae7c"};
    static const char *const verdict_colours[VERDICT_KINDS] = {"#e2565c", "#c3c9d4", "#6aa6ee", "#f2b055",
                                                               "#3fae7c"};
    return measure < MEASURE_ONE_LAW ? (OutcomeList){READINGS, reading_names, reading_colours}
                                     : (OutcomeList){VERDICT_KINDS, verdict_names, verdict_colours};
}

CritiqueFailures critique_failures_in(const CritiqueTally *tally, CritiqueMeasure measure) {
    int count = 0;
    for (int outcome = 0; outcome < VERDICT_KINDS; outcome++)
        count += tally->outcomes[outcome];
    if (!count)
        return (CritiqueFailures){.high = 1};
    double share = 1 - (double)tally->outcomes[outcomes_of(measure).count - 1] / count;
    double weight = NORMAL_95 * NORMAL_95 / count;
    double reach = sqrt(weight * (share * (1 - share) + weight / 4));
    return (CritiqueFailures){count, share, MAX(0, (share + weight / 2 - reach) / (1 + weight)),
                              MIN(1, (share + weight / 2 + reach) / (1 + weight))};
}

/* Whole numbers, since printing fractions would follow the caller's locale. */
static int percent(double share) {
    return (int)lround(100 * share);
}

static void write_row(GString *text, const CritiqueTally *tally, CritiqueMeasure measure) {
    CritiqueFailures failed = critique_failures_in(tally, measure);
    g_string_append_printf(text, "%7d  %3d%% (%3d to %3d)", failed.count, percent(failed.share),
                           percent(failed.low), percent(failed.high));
    for (int outcome = 0; outcome < outcomes_of(measure).count; outcome++)
        g_string_append_printf(text, "%8d%%",
                               percent((double)tally->outcomes[outcome] / MAX(failed.count, 1)));
    g_string_append_c(text, '\n');
}

cw_buffer critique_text(const Critique *result) {
    GString *text = g_string_new(NULL);
    g_string_append_printf(text,
                           "%zu careless and %zu deliberate simulated players each taught every learner.\n"
                           "Brackets hold 95%% intervals.\n",
                           result->players, result->players);
    for (CritiqueMeasure measure = 0; measure < MEASURES; measure++) {
        g_string_append_printf(text, "\n%s\n%29s  %-17s", measures[measure].title, "n",
                               measures[measure].failure);
        for (int outcome = 0; outcome < outcomes_of(measure).count; outcome++)
            g_string_append_printf(text, "%9s", outcomes_of(measure).names[outcome]);
        g_string_append_c(text, '\n');
        for (PlayerSort sort = 0; sort < PLAYER_SORTS; sort++)
            for (int learner = 0; learner < LEARNER_COUNT; learner++) {
                g_string_append_printf(text, "  %-12s%-8s", learner ? "" : sort_names[sort],
                                       learner_names[learner]);
                write_row(text, &result->tallies[measure][sort][learner], measure);
            }
    }
    return buffer_from_string(text);
}

static json_t *row_json(const Critique *result, CritiqueMeasure measure, PlayerSort sort, int learner) {
    const CritiqueTally *tally = &result->tallies[measure][sort][learner];
    CritiqueFailures failed = critique_failures_in(tally, measure);
    json_t *outcomes = json_object();
    for (int outcome = 0; outcome < outcomes_of(measure).count; outcome++)
        json_object_set_new(outcomes, outcomes_of(measure).names[outcome],
                            json_integer(tally->outcomes[outcome]));
    return json_pack("{ss ss ss si so sf s[ff]}", "measure", measures[measure].key, "sort", sort_names[sort],
                     "learner", learner_names[learner], "count", failed.count, "outcomes", outcomes, "failed",
                     failed.share, "interval", failed.low, failed.high);
}

cw_buffer critique_json(const Critique *result) {
    json_t *rows = json_array();
    for (CritiqueMeasure measure = 0; measure < MEASURES; measure++)
        for (PlayerSort sort = 0; sort < PLAYER_SORTS; sort++)
            for (int learner = 0; learner < LEARNER_COUNT; learner++)
                json_array_append_new(rows, row_json(result, measure, sort, learner));
    g_autoptr(json_t) whole =
        json_pack("{si sI so}", "version", 1, "players", (json_int_t)result->players, "rows", rows);
    return jsonfile_format(whole, JSON_INDENT(1) | JSON_REAL_PRECISION(4));
}

enum {
    PANEL_WIDTH = 470,
    PANEL_HEIGHT = 262,
    BAR_LEFT = 122,
    BAR_LENGTH = 280,
    BAR_PITCH = 20,
    BAR_HEIGHT = 15
};

static int bar_x(double share) {
    return BAR_LEFT + (int)lround(share * BAR_LENGTH);
}

static void draw_bar(GString *svg, const CritiqueTally *tally, CritiqueMeasure measure, int top) {
    CritiqueFailures failed = critique_failures_in(tally, measure);
    for (int outcome = 0, before = 0; failed.count && outcome < outcomes_of(measure).count; outcome++) {
        int left = bar_x((double)before / failed.count);
        before += tally->outcomes[outcome];
        g_string_append_printf(svg, "<path d='M%d %dH%dv%dH%dZ' fill='%s'/>", left, top,
                               bar_x((double)before / failed.count), BAR_HEIGHT, left,
                               outcomes_of(measure).colours[outcome]);
    }
    g_string_append_printf(svg,
                           "<path d='M%d %dv7m0-3.5H%dm0-3.5v7' fill='none' stroke='#222a38'/>"
                           "<text x='%d' y='%d' text-anchor='end'>%d%%</text>\n",
                           bar_x(failed.low), top + 4, bar_x(failed.high), bar_x(1) + 44, top + 12,
                           percent(failed.share));
}

static void draw_panel(GString *svg, const Critique *result, CritiqueMeasure measure) {
    g_string_append_printf(
        svg,
        "<g transform='translate(%d %d)'><text y='16' font-size='14' font-weight='bold'>%s</text>"
        "<text x='%d' y='40' text-anchor='end'>%s</text>\n",
        18 + measure % 2 * PANEL_WIDTH, 14 + measure / 2 * PANEL_HEIGHT, measures[measure].title,
        bar_x(1) + 44, measures[measure].failure);
    for (int outcome = 0; outcome < outcomes_of(measure).count; outcome++)
        g_string_append_printf(svg, "<circle cx='%d' cy='36' r='5' fill='%s'/><text x='%d' y='40'>%s</text>",
                               5 + 76 * outcome, outcomes_of(measure).colours[outcome], 14 + 76 * outcome,
                               outcomes_of(measure).names[outcome]);
    for (PlayerSort sort = 0; sort < PLAYER_SORTS; sort++)
        for (int learner = 0; learner < LEARNER_COUNT; learner++) {
            int top = 54 + (int)sort * (LEARNER_COUNT * BAR_PITCH + 12) + learner * BAR_PITCH;
            g_string_append_printf(
                svg,
                "<text y='%d' font-style='italic'>%s</text><text x='%d' y='%d' text-anchor='end'>%s</text>",
                top + 12, learner ? "" : sort_names[sort], BAR_LEFT - 7, top + 12, learner_names[learner]);
            draw_bar(svg, &result->tallies[measure][sort][learner], measure, top);
        }
    g_string_append_printf(svg,
                           "<path d='M%d 50V226' stroke='#222a38' stroke-dasharray='2 3'/>"
                           "<text x='%d' y='239' text-anchor='middle'>half</text></g>\n",
                           bar_x(0.5), bar_x(0.5));
}

cw_buffer critique_plot(const Critique *result) {
    int width = 2 * PANEL_WIDTH + 12, height = 2 * PANEL_HEIGHT + 30;
    GString *svg = g_string_new(NULL);
    g_string_append_printf(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' viewBox='0 0 %d %d' fill='#222a38' "
        "font-family='sans-serif' font-size='12'><rect width='%d' height='%d' fill='#fff'/>\n",
        width, width, height, width, height);
    for (CritiqueMeasure measure = 0; measure < MEASURES; measure++)
        draw_panel(svg, result, measure);
    g_string_append_printf(
        svg,
        "<text x='18' y='%d' opacity='.7'>%zu simulated players of each sort. Whiskers are 95%% "
        "intervals.</text></svg>\n",
        height - 12, result->players);
    return buffer_from_string(svg);
}
