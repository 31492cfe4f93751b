/* A chart fills its width, and only its lines are stretched, so the labels keep their size on a phone. */
#include "players/study.h"
#include "report/html.h"

#include <math.h>

enum { SPAN = 1000, STRIP_HEIGHT = 56, DOTS_HEIGHT = 26, DOTS_APART = 5, MOST_PEOPLE_SHOWN = 12 };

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

static void add_time_axis(GString *html, Pool *memory, double seconds) {
    double step = tick_seconds(seconds, 6);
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
}

/* NAN if the play did not solve it. */
static double solving_seconds(const Play *play, int challenge) {
    const Encounter *encounter = &play->timeline.encounters[challenge];
    return encounter->solved && encounter->frames ? frames_to_seconds(encounter->frames) : NAN;
}

static void add_dots(GString *html, Pool *memory, const Study *study, int index, double longest) {
    const RatedChallenge *challenge = &study->facts->challenges[index];
    g_autoptr(GString) dots = g_string_new(NULL);
    double least = NAN, most = NAN, mean = metrics_difficulty(study, GROUP_MODELS, index).seconds;
    for (const Play *play = study->plays; play < study->plays + study->play_count; play++) {
        double seconds = solving_seconds(play, index);
        if (isnan(seconds))
            continue;
        least = fmin(least, seconds), most = fmax(most, seconds);
        html_add(dots, "<circle class=\"%s\" cx=\"%s\" cy=\"%d\" r=\"3\"><title>%s: %s</title></circle>",
                 group_name(play->group), percent(memory, share(seconds, longest)),
                 DOTS_APART * (play->group + 1), group_name(play->group), html_duration(memory, seconds));
    }
    html_add(html, "<div class=\"dots\"><p><b>%d. %s</b> %s, ", index + 1, challenge->name,
             challenge->kind_name);
    if (isnan(least))
        html_add(html, "solved in no play");
    else
        html_add(html, "%s to %s", html_duration(memory, least), html_duration(memory, most));
    html_add(html, "</p><svg height=\"%d\" aria-hidden=\"true\">", DOTS_HEIGHT);
    if (!isnan(least))
        html_add(html, "<rect x=\"%s\" width=\"%s\" height=\"100%%\"/>",
                 percent(memory, share(least, longest)), percent(memory, share(most - least, longest)));
    g_string_append(html, dots->str);
    if (!isnan(mean))
        html_add(html, "<line x1=\"%s\" x2=\"%s\" y2=\"100%%\"/>", percent(memory, share(mean, longest)),
                 percent(memory, share(mean, longest)));
    html_add(html, "</svg></div>");
}

/* Puzzles and battles have a scale each, or the last battle would flatten every puzzle. */
static void add_family(GString *html, Pool *memory, const Study *study, bool fights) {
    double longest = 0;
    for (int i = 0; i < study->facts->challenge_count; i++)
        if (rated_is_fight(&study->facts->challenges[i]) == fights) {
            longest = fmax(longest, 1);
            for (int play = 0; play < study->play_count; play++)
                longest = fmax(longest, solving_seconds(&study->plays[play], i));
        }
    if (longest == 0)
        return;
    html_add(html, "<h4>%s</h4>", fights ? "Battles and bosses" : "Puzzles");
    for (int i = 0; i < study->facts->challenge_count; i++)
        if (rated_is_fight(&study->facts->challenges[i]) == fights)
            add_dots(html, memory, study, i, longest);
    html_add(html, "<div class=\"dots axis\"><p></p>");
    add_time_axis(html, memory, longest);
    html_add(html, "</div>");
}

void charts_add_difficulty(GString *html, const Study *study) {
    g_autoptr(Pool) memory = pool_new();
    html_add(html, "<p class=\"dot-key\">");
    for (int group = 0; group <= GROUP_MODELS; group++)
        if (study_middle_play(study, group))
            html_add(html, "<span class=\"%s\">%s</span> ", group_name(group),
                     group == GROUP_MODELS ? "the models' geometric mean" : group_name(group));
    html_add(html, "</p>");
    add_family(html, memory, study, false);
    add_family(html, memory, study, true);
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
    add_time_axis(html, memory, frames_to_seconds(scale.frames));
    if (people > MOST_PEOPLE_SHOWN)
        html_add(html, "<p>Only the first %d of %d recordings are drawn. All are counted.</p>",
                 MOST_PEOPLE_SHOWN, people);
}
