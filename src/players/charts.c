/* A chart fills its width, and only its lines are stretched, so the labels keep their size on a phone. */
#include "players/study.h"
#include "report/html.h"

#include <math.h>

enum { SPAN = 1000, CURVE_HEIGHT = 240, STRIP_HEIGHT = 56, MOST_LABELS = 12, MOST_PEOPLE_SHOWN = 12 };

/* From 0 to SPAN. Whole numbers print alike in every locale. */
static int share(double part, double whole) {
    return (int)lround(SPAN * part / whole);
}

static const char *percent(Pool *memory, int thousandths) {
    return pool_printf(memory, "%d.%d%%", thousandths / 10, thousandths % 10);
}

static double tick_seconds(double range, int most_ticks) {
    static const int STEPS[] = {5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400};
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(STEPS) && range / STEPS[i] > most_ticks)
        i++;
    return STEPS[i];
}

static const char *tick_label(Pool *memory, double seconds, double step) {
    return seconds == 0 ? "0"
           : step < 60  ? pool_printf(memory, "%ld s", lround(seconds))
                        : pool_printf(memory, "%ld min", lround(seconds / 60));
}

static void open_lines(GString *html) {
    html_add(html, "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">", SPAN, SPAN);
}

static int column_of(const Study *study, int challenge) {
    return share(challenge + 0.5, study->facts->challenge_count);
}

static void add_columns(GString *html, Pool *memory, const Study *study) {
    int count = study->facts->challenge_count, every = (count + MOST_LABELS - 1) / MOST_LABELS;
    for (int i = 0; i < count; i++) {
        if (rated_is_fight(&study->facts->challenges[i]))
            html_add(html, "<rect class=\"fight\" x=\"%s\" width=\"%s\" height=\"100%%\"/>",
                     percent(memory, share(i, count)),
                     percent(memory, share(i + 1, count) - share(i, count)));
        if (i % every == 0)
            html_add(html, "<text x=\"%s\" y=\"100%%\" dy=\"16\" text-anchor=\"middle\">%d</text>",
                     percent(memory, column_of(study, i)), i + 1);
    }
}

static void add_curve(GString *html, Pool *memory, const Study *study, int group, double highest) {
    g_autoptr(GString) points = g_string_new(NULL);
    html_add(html, "<g class=\"%s\">", group_name(group));
    for (int i = 0; i < study->facts->challenge_count; i++) {
        const RatedChallenge *challenge = &study->facts->challenges[i];
        double seconds = metrics_difficulty(study, group, i).seconds;
        if (isnan(seconds))
            continue;
        int x = column_of(study, i), y = SPAN - share(seconds, highest);
        g_string_append_printf(points, "%d,%d ", x, y);
        html_add(html,
                 "<circle cx=\"%s\" cy=\"%s\" r=\"3\"><title>%d. %s, %s: %s for the %s</title></circle>",
                 percent(memory, x), percent(memory, y), i + 1, challenge->name, challenge->kind_name,
                 html_duration(memory, seconds), group_name(group));
    }
    open_lines(html);
    html_add(html, "<polyline points=\"%s\"/></svg></g>", points->str);
}

void charts_add_difficulty(GString *html, const Study *study) {
    g_autoptr(Pool) memory = pool_new();
    double highest = 1;
    for (int group = 0; group <= GROUP_MODELS; group++)
        for (int i = 0; i < study->facts->challenge_count; i++)
            highest = fmax(highest, metrics_difficulty(study, group, i).seconds);
    double step = tick_seconds(highest, 6);
    int ticks = (int)ceil(highest / step);
    html_add(html,
             "<div class=\"plot\"><svg height=\"%d\" role=\"img\" aria-label=\"The time that each challenge "
             "takes\">",
             CURVE_HEIGHT);
    add_columns(html, memory, study);
    for (int tick = 0; tick <= ticks; tick++) {
        const char *y = percent(memory, SPAN - share(tick, ticks));
        html_add(html,
                 "<line class=\"grid\" x2=\"100%%\" y1=\"%s\" y2=\"%s\"/><text x=\"-6\" y=\"%s\" dy=\"4\" "
                 "text-anchor=\"end\">%s</text>",
                 y, y, y, tick_label(memory, tick * step, step));
    }
    for (int group = 0; group <= GROUP_MODELS; group++)
        add_curve(html, memory, study, group, ticks * step);
    html_add(html, "</svg></div><p class=\"line-key\">");
    for (int group = 0; group <= GROUP_MODELS; group++)
        if (study_middle_play(study, group))
            html_add(html, "<span class=\"%s\">%s</span> ", group_name(group),
                     group == GROUP_MODELS ? "all models" : group_name(group));
    html_add(html, "<span class=\"fight\">battle or boss</span></p>");
}

typedef struct {
    double frames, lull_frames; /* across, and up */
} PacingScale;

static void add_strip(GString *html, Pool *memory, const Study *study, const Play *play, PacingScale scale) {
    const Timeline *timeline = &play->timeline;
    const Lull *lull = &timeline->longest_lull;
    html_add(html, "<div class=\"strip %s\"><p><b>%s</b> %s after %s. Longest lull: %s, from %s",
             group_name(play->group), play->group == GROUP_PEOPLE ? play->name : group_name(play->group),
             timeline->won ? "won" : "stopped", html_duration(memory, frames_to_seconds(timeline->frames)),
             html_duration(memory, frames_to_seconds(lull->frames)),
             html_duration(memory, frames_to_seconds(lull->start)));
    if (lull->scene != NO_SCENE)
        html_add(html, ", ending in %s", study->facts->subject->knowledge->scenes[lull->scene].name);
    html_add(html, ".</p><svg height=\"%d\" role=\"img\" aria-label=\"Time since anything was new\">",
             STRIP_HEIGHT);
    open_lines(html);
    html_add(html, "<path d=\"M0 %d", SPAN);
    for (int i = 0; i <= timeline->news_count; i++) {
        uint32_t from = i ? timeline->news[i - 1] : 0,
                 to = i < timeline->news_count ? timeline->news[i] : timeline->frames;
        html_add(html, "L%d %dV%d", share(to, scale.frames), SPAN - share(to - from, scale.lull_frames),
                 SPAN);
    }
    html_add(html, "Z\"/><path class=\"longest\" d=\"M%d %dL%d %dV%dZ\"/></svg></svg></div>",
             share(lull->start, scale.frames), SPAN, share(lull->start + lull->frames, scale.frames),
             SPAN - share(lull->frames, scale.lull_frames), SPAN);
}

void charts_add_pacing(GString *html, const Study *study) {
    g_autoptr(Pool) memory = pool_new();
    const Play *shown[MODEL_COUNT + MOST_PEOPLE_SHOWN];
    int count = 0, people = 0;
    PacingScale scale = {1, 1};
    for (int i = 0; i < study->play_count; i++) {
        const Play *play = &study->plays[i];
        if (play->group == GROUP_PEOPLE ? ++people > MOST_PEOPLE_SHOWN
                                        : play != study_middle_play(study, play->group))
            continue;
        shown[count++] = play;
        scale = (PacingScale){fmax(scale.frames, play->timeline.frames),
                              fmax(scale.lull_frames, play->timeline.longest_lull.frames)};
    }
    for (int i = 0; i < count; i++)
        add_strip(html, memory, study, shown[i], scale);
    double seconds = frames_to_seconds(scale.frames), step = tick_seconds(seconds, 6);
    html_add(html, "<svg height=\"18\" aria-hidden=\"true\">");
    for (int tick = 0; tick * step <= seconds; tick++) {
        const char *x = percent(memory, share(tick * step, seconds));
        html_add(html,
                 "<line class=\"tick\" x1=\"%s\" x2=\"%s\" y2=\"4\"/><text x=\"%s\" y=\"16\" "
                 "text-anchor=\"%s\">%s</text>",
                 x, x, x, tick * step > 0.95 * seconds ? "end" : "middle",
                 tick_label(memory, tick * step, step));
    }
    html_add(html, "</svg>");
    if (people > MOST_PEOPLE_SHOWN)
        html_add(html, "<p>Only the first %d of %d recordings are drawn. All are counted.</p>",
                 MOST_PEOPLE_SHOWN, people);
}
