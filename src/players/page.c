#include "base/page.h"
#include "players/study.h"
#include "proof/witness/replay.h"
#include "report/html.h"

#include <math.h>

typedef struct {
    Pool *memory;
    GString *html;
    const Study *study;
} Section;

static const char *time_of(const Section *section, double seconds) {
    return isnan(seconds) ? "–" : html_duration(section->memory, seconds);
}

/* Narrow enough for a phone's table. */
static const char *clock_of(const Section *section, double seconds) {
    return isnan(seconds)
               ? "–"
               : pool_printf(section->memory, "%ld:%02ld", lround(seconds) / 60, lround(seconds) % 60);
}

static const char *tenths_of(const Section *section, double count) {
    return isnan(count)
               ? "–"
               : pool_printf(section->memory, "%ld.%ld", lround(count * 10) / 10, lround(count * 10) % 10);
}

static void add_figures(const Section *section, int group) {
    static const struct {
        Metric metric;
        const char *meaning;
    } FIGURES[] = {{METRIC_NEWCOMER, "to win, as a newcomer"},
                   {METRIC_LULL, "longest with nothing new"},
                   {METRIC_HARDEST_PUZZLE, "on the hardest puzzle"},
                   {METRIC_HARDEST_BATTLE, "on the hardest battle"}};
    GroupMetrics metrics = metrics_of(section->study, group);
    if (!metrics.plays)
        return;
    html_add(section->html, "<ul class=\"figures\">");
    for (size_t i = 0; i < G_N_ELEMENTS(FIGURES); i++)
        if (!isnan(metrics.values[FIGURES[i].metric]))
            html_add_figure(section->html, "", time_of(section, metrics.values[FIGURES[i].metric]),
                            pool_printf(section->memory, "%s (%s)", FIGURES[i].meaning, group_name(group)));
    html_add(section->html, "</ul>");
}

static void add_groups(const Section *section) {
    GString *html = section->html;
    html_add(
        html,
        "<h3>The players</h3><p>Times are geometric means, in minutes and seconds. Hints and defeats are "
        "for one play.</p>"
        "<table><tr><th>Player<th>Won<th>Time<th>Lull<th>Hints<th>Defeats");
    for (int group = 0; group <= GROUP_PEOPLE; group++) {
        GroupMetrics metrics = metrics_of(section->study, group);
        const double *values = metrics.values;
        if (metrics.plays)
            html_add(html, "<tr><td><b>%s</b><small>%s</small><td>%ld of %d<td>%s<td>%s<td>%s<td>%s",
                     group_name(group), group == GROUP_PEOPLE ? "From recordings." : MODELS[group].summary,
                     lround(fmax(values[METRIC_WON], 0) * metrics.plays), metrics.plays,
                     clock_of(section, values[METRIC_NEWCOMER]), clock_of(section, values[METRIC_LULL]),
                     tenths_of(section, values[METRIC_HINTS]), tenths_of(section, values[METRIC_DEFEATS]));
    }
    html_add(html, "</table>");
}

static void add_challenges(const Section *section) {
    const Study *study = section->study;
    GString *html = section->html;
    bool has_people = study_middle_play(study, GROUP_PEOPLE) != NULL;
    GroupMetrics all = metrics_of(study, GROUP_MODELS);
    double hardest = fmax(1, fmax(all.values[METRIC_HARDEST_PUZZLE], all.values[METRIC_HARDEST_BATTLE]));
    html_add(html,
             "<h3>Each puzzle and battle</h3><p>The geometric mean time of the plays that solved it, and the "
             "models' mean "
             "tries, and hints taken on a board or hearts lost in a battle. Other kinds have no such "
             "cost.</p><table><tr><th>Challenge<th class=\"time\">Models");
    g_string_append(html, has_people ? "<th>People<th>Tries<th>Cost" : "<th>Tries<th>Cost");
    for (int i = 0; i < study->facts->challenge_count; i++) {
        const RatedChallenge *challenge = &study->facts->challenges[i];
        Difficulty found = metrics_difficulty(study, GROUP_MODELS, i);
        html_add(html, "<tr><td><b>%d.</b> %s<small>%s", i + 1, challenge->name, challenge->kind_name);
        if (challenge->level != NONE)
            html_add(html, ", level %d", challenge->level);
        html_add(html, "%s</small><td class=\"bar\" style=\"--share:%ld%%\">%s",
                 study->facts->variables[challenge->solved].worth == WORTH_NEEDED ? "" : ", optional",
                 lround(100 * fmax(found.seconds, 0) / hardest), clock_of(section, found.seconds));
        if (has_people)
            html_add(html, "<td>%s", clock_of(section, metrics_difficulty(study, GROUP_PEOPLE, i).seconds));
        html_add(html, "<td>%s<td>", tenths_of(section, found.tries));
        if (challenge->kind == RATED_BOARD || challenge->kind == RATED_BATTLE)
            html_add(html, challenge->kind == RATED_BOARD ? "%s hints" : "%s hearts",
                     tenths_of(section, challenge->kind == RATED_BOARD ? found.hints : found.hearts_lost));
        else
            html_add(html, "–");
    }
    html_add(html, "</table>");
}

/* NULL if the model did not play. */
static cw_inputs *middle_inputs(const Study *study, int model) {
    const Subject *subject = study->facts->subject;
    const Play *play = study_middle_play(study, model);
    return play ? route_inputs(subject->emu, subject->rom.data, play->log.buttons, play->log.ticks) : NULL;
}

/* The models play on the host's engine, so each one's middle play is put to the ROM before it is shown. */
static void confirm_plays(const Section *section) {
    for (int model = 0; model < MODEL_COUNT; model++) {
        g_autoptr(cw_inputs) inputs = middle_inputs(section->study, model);
        if (!inputs)
            continue;
        const Timeline *played = &study_middle_play(section->study, model)->timeline;
        Timeline replayed = timeline_on_rom(section->memory, section->study->facts, inputs);
        if (replayed.won != played->won || (replayed.won && replayed.scenes != played->scenes))
            html_add(section->html, "<p class=\"warning\">The %s's buttons do not play alike on the ROM.</p>",
                     MODELS[model].name);
    }
}

void study_add_files(const Study *study, cw_files *files) {
    files_take(files, PLAYERS_FILE, cw_players_json(study));
    for (int model = 0; model < MODEL_COUNT; model++) {
        g_autoptr(cw_inputs) inputs = middle_inputs(study, model);
        g_autofree char *path = g_strdup_printf("players/%s.inputs", MODELS[model].name);
        if (inputs)
            files_take(files, path, cw_inputs_format(inputs));
    }
}

static void add_trend(const Section *section) {
    static const double CLEAR_TREND = 0.4;
    double trend = metrics_of(section->study, GROUP_MODELS).values[METRIC_TREND];
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (!isnan(trend))
        html_add(
            section->html,
            "<p>Later challenges %s. The difficulty trend is <b>%s</b>, where 1 means that each takes longer "
            "than the last.</p>",
            trend >= CLEAR_TREND    ? "tend to take the models longer"
            : trend <= -CLEAR_TREND ? "tend to take the models less time"
                                    : "do not clearly take the models longer",
            g_ascii_formatd(text, sizeof text, "%.2f", trend));
}

static void add_findings(const Section *section) {
    const Study *study = section->study;
    GString *html = section->html;
    if (study_middle_play(study, GROUP_MODELS))
        html_add(html,
                 "<p>Unlike a playtest's search, they are told the rules and the way to their next aim.</p>");
    add_figures(section, GROUP_MODELS);
    add_figures(section, GROUP_PEOPLE);
    if (study->facts->challenge_count) {
        add_trend(section);
        html_add(
            html,
            "<figure><figcaption><b>Difficulty</b><span>The time that each challenge takes, numbered in the "
            "order of the quest. Each dot is one play. Where two rows overlap much, do not trust their "
            "difference. Time includes walking and reading, so a row whose dots lie together is long rather "
            "than hard.</span></figcaption>");
        charts_add_difficulty(html, study);
        html_add(html, "</figure>");
        add_challenges(section);
    } else if (!study->facts->is_generated) {
        html_add(html,
                 "<p>Puzzles and battles are rated only in a generated game, as its blueprint gives it.</p>");
    }
    html_add(html, "<figure><figcaption><b>Pacing</b><span>The curve climbs until a scene, a text or a step "
                   "of the quest "
                   "is new. A tall peak is a lull, and a long battle counts as one, as it repeats its texts. "
                   "Each model's play is its middle one.</span></figcaption>");
    charts_add_pacing(html, study);
    html_add(html, "</figure>");
    add_groups(section);
}

const char *study_section(Pool *memory, const Study *study) {
    Section section = {memory, g_string_new(NULL), study};
    html_add(section.html,
             "<section class=\"players\"><h2>Difficulty and pacing, by simulated players</h2>"
             "<p class=\"warning\"><b>%s</b> Use their times to compare one puzzle or game with another, and "
             "not as a forecast of how long a person will take.</p>",
             PLAYERS_CAVEAT);
    for (int i = 0; i < study->warning_count; i++)
        html_add(section.html, "<p>Note: %s.</p>", study->warnings[i]);
    confirm_plays(&section);
    if (study->play_count)
        add_findings(&section);
    html_add(section.html, "</section>");
    return pool_adopt(memory, g_string_free(section.html, false), g_free);
}

cw_files *cw_players_report(const cw_players *study) {
    cw_files *files = files_new();
    study_add_files(study, files);
    g_autoptr(Pool) memory = pool_new();
    const char *body = study_section(memory, study);
    g_autofree char *about = g_strdup_printf("Measured by Cartwright %s.", cw_version());
    files_take(files, "report.html",
               page_build("web/report/page.html", (const char *[]){"title", study->facts->subject->title,
                                                                   "about", about, "body", body, NULL}));
    return files;
}
