#include "base/page.h"

#include "playtest/report/chart.h"
#include "playtest/report/report.h"
#include "report/html.h"

#include <string.h>

enum { HARDEST_NAMED = 5, OBSTACLES_NAMED = 6, TEXTS_SHOWN = 20 };

static const char *duration(const Results *results, uint64_t frames) {
    return html_duration(results->memory, seconds_of(frames));
}

static void add_stop(GString *html, const Results *results) {
    const cw_playtest_status *status = &results->status;
    bool is_whole = status->has_goal ? status->goal_reached
                                     : status->scene_count && status->scenes_reached == status->scene_count;
    html_add(html, "<div class=\"stop %s\"><p>%s</p>",
             status->faults ? "bad"
             : is_whole     ? "good"
                            : "doubt",
             results->stop);
    /* Obstacles say little when the goal was reached, or when more time would have passed them. */
    int named = status->goal_reached || results->is_cut_short ? 0 : OBSTACLES_NAMED;
    for (int i = 0; i < results->obstacle_count; i++) {
        const Obstacle *obstacle = &results->obstacles[i];
        if (i == named)
            html_add(html, "<details><summary>%s: %d</summary>",
                     i ? "More" : "Scenes next to those that were reached", results->obstacle_count - i);
        html_add(
            html, "<ul><li><a href=\"#stage-%d\">%s</a> was not reached. %s<span>The way in: %s</span></ul>",
            obstacle->scene, results_stage_name(results, obstacle->scene), obstacle->reason, obstacle->link);
    }
    g_string_append(html, results->obstacle_count > named ? "</details></div>" : "</div>");
}

static void add_summary(GString *html, const Results *results) {
    Pool *memory = results->memory;
    const cw_playtest_status *status = &results->status;
    const Dialogue *dialogue = &results->dialogue;
    html_add(html, "<ul class=\"figures\">");
    if (status->has_goal)
        html_add_figure(
            html, status->goal_reached ? "good" : "bad", status->goal_reached ? "Won" : "Not won",
            pool_printf(memory, "goal: %s", results_stage_name(results, results->test->subject->goal)));
    int faults = 0;
    for (int i = 0; i < results->finding_count; i++)
        faults += !results->findings[i].is_suspicion;
    html_add_figure(html, faults ? "bad" : "good", html_count(memory, (uint64_t)faults), "crashes and hangs");
    int suspicions = results->finding_count - faults;
    html_add_figure(html, suspicions ? "doubt" : "good", html_count(memory, (uint64_t)suspicions),
                    "suspected softlocks");
    if (status->scene_count)
        html_add_figure(html, "",
                        pool_printf(memory, "%zu of %zu", status->scenes_reached, status->scene_count),
                        "scenes reached");
    if (dialogue->total)
        html_add_figure(
            html, "",
            pool_printf(memory, "%d of %d", dialogue->total - dialogue->unseen_count, dialogue->total),
            "texts read");
    html_add_figure(html, "", duration(results, status->frames), "of play simulated");
    html_add(html, "</ul>");
    if (results->test->subject->notice)
        html_add(html, "<p class=\"warning\">The symbol file was not used: %s.</p>",
                 results->test->subject->notice);
}

static void add_download(GString *html, const char *path, const cw_inputs *inputs) {
    g_auto(cw_buffer) text = cw_inputs_format(inputs);
    g_autofree char *name = g_path_get_basename(path);
    html_add(html, "<a download=\"%s.inputs\" href=\"", name);
    html_add_data(html, "text/plain", &text);
    html_add(html, "\">%s.inputs</a>", path);
}

static void add_findings(GString *html, const Results *results) {
    if (!results->finding_count)
        return;
    html_add(
        html,
        "<h2>Findings</h2><p>Each was replayed from power-on. To see one, run <code>cartwright run game.gb "
        "--inputs FILE --video bug.gif</code> in this report's folder. A suspicion only says that the search "
        "found no way on; <code>cartwright check</code> can settle it for a 1.x project.</p><div "
        "class=\"cards wide\">");
    for (const Finding *finding = results->findings; finding < results->findings + results->finding_count;
         finding++) {
        html_add(html, "<figure class=\"finding %s\">", finding->is_suspicion ? "doubt" : "bad");
        html_add_image(html, &finding->screenshot, finding->code);
        html_add(html, "<figcaption><b>%s</b>%s<span>After %s: ",
                 g_strdelimit(pool_strdup(results->memory, finding->code), "-", ' '), finding->message,
                 duration(results, cw_inputs_frames(finding->inputs)));
        add_download(html, finding->path, finding->inputs);
        html_add(html, "</span></figcaption></figure>");
    }
    html_add(html, "</div>");
}

static void open_video(GString *html, const cw_buffer *gif, const char *title) {
    html_add(html, "<figure class=\"video\">");
    if (gif) {
        html_add(html, "<img alt=\"%s\" width=\"%d\" height=\"%d\" src=\"", title, CW_SCREEN_WIDTH,
                 CW_SCREEN_HEIGHT);
        html_add_data(html, "image/gif", gif);
        html_add(html, "\">");
    }
    html_add(html, "<figcaption><b>%s</b><span>", title);
}

static void add_overview(GString *html, const Results *results, const cw_files *files) {
    html_add(
        html,
        "<h2>The search</h2><p>%s cells in %s frames. The search drew its random buttons from <code>--seed "
        "%s</code>, which has nothing to do with a generated game's seed.</p><div class=\"overview\">",
        html_count(results->memory, results->status.cells),
        html_count(results->memory, results->status.frames),
        pool_printf(results->memory, "%" G_GUINT64_FORMAT, results->test->search->settings.seed));
    const cw_buffer *highlight = cw_files_find(files, "highlight.gif"),
                    *best = cw_files_find(files, "best.gif");
    if (highlight) {
        open_video(html, highlight, "Exploring");
        html_add(html, "Ten seconds of the search, in the order found.</span></figcaption></figure>");
    }
    if (cw_inputs_frames(results->best)) {
        open_video(html, best, "Best route");
        html_add(html, "%s", duration(results, cw_inputs_frames(results->best)));
        if (results->best_stage != NO_SCENE)
            html_add(html, ", ending in %s", results_stage_name(results, results->best_stage));
        if (results->best_found > cw_inputs_frames(results->best))
            html_add(html, ", shortened from %s", duration(results, results->best_found));
        if (best && report_route_speed(results) > 1)
            html_add(html, ", at %d times its speed", report_route_speed(results));
        html_add(html, ". ");
        add_download(html, "best", results->best);
        html_add(html, "</span></figcaption></figure>");
    }
    html_add(html,
             "<div class=\"charts\"><figure><figcaption><b>%s reached, by play simulated</b></figcaption>",
             results->status.scene_count ? "Scenes" : "Screens");
    chart_add(html, results, CHART_STAGES);
    html_add(html, "</figure><figure><figcaption><b>Cells found</b></figcaption>");
    chart_add(html, results, CHART_CELLS);
    html_add(html, "</figure></div></div>");
}

static uint64_t effort_of(const Results *results, int index) {
    uint64_t before = index ? results->arrivals[index - 1]->found_at : 0;
    return results->arrivals[index]->found_at - MIN(before, results->arrivals[index]->found_at);
}

/* The numbers of the arrivals, by falling effort. */
static const int *hardest_first(const Results *results) {
    int *order = pool_array(results->memory, int, (size_t)results->arrival_count + 1);
    for (int i = 0; i < results->arrival_count; i++) {
        int at = i;
        for (; at > 0 && effort_of(results, order[at - 1]) < effort_of(results, i); at--)
            order[at] = order[at - 1];
        order[at] = i;
    }
    return order;
}

static void add_bar(GString *html, const Results *results, uint64_t frames, uint64_t most, const char *note) {
    html_add(html, "<td class=\"bar\" style=\"--share:%d%%\">%s%s</td>",
             (int)(100.0 * (double)frames / (double)MAX(most, 1)), duration(results, frames), note);
}

static void add_milestones(GString *html, const Results *results) {
    uint64_t longest = 0, hardest = 0;
    for (int i = 0; i < results->arrival_count; i++) {
        longest = MAX(longest, results->play_times[i].frames);
        hardest = MAX(hardest, effort_of(results, i));
    }
    html_add(
        html,
        "<h2>Milestones of the search</h2><p>In the order found. <i>Play</i> is when the best "
        "route first gets there. A * marks a place off that route, with the shortest way that the search "
        "knows. <i>Effort</i> is the play that it simulated since the "
        "milestone before: a long bar is a gate, a puzzle or a well-hidden door.</p>"
        "<table class=\"milestones\"><tr><th>Milestone<th>Play<th>Effort");
    for (int i = 0; i < results->arrival_count; i++) {
        const Moment *arrival = results->arrivals[i];
        html_add(html, "<tr><td><a href=\"#stage-%d\">%s</a></td>", arrival->stage,
                 results_stage_name(results, arrival->stage));
        add_bar(html, results, results->play_times[i].frames, longest,
                results->play_times[i].is_on_best_route ? "" : " *");
        add_bar(html, results, effort_of(results, i), hardest, "");
    }
    html_add(html, "</table>");
}

static void add_stage(GString *html, const Results *results, int stage, const Moment *arrival) {
    g_autoptr(Pool) memory = pool_new();
    bool is_scene = results->status.scene_count;
    Image picture = is_scene ? report_heat_map(memory, results, stage) : (Image){0};
    if (!picture.width && arrival)
        picture = report_screenshot(memory, results, arrival);
    const char *name = results_stage_name(results, stage);
    html_add(html, "<figure id=\"stage-%d\">", stage);
    if (picture.width)
        html_add_image(html, &picture, name);
    html_add(html, "<figcaption>%s</figcaption></figure>", name);
}

static void add_stages(GString *html, const Results *results) {
    const cw_playtest_status *status = &results->status;
    if (status->scenes_reached < status->scene_count) {
        html_add(html, "<h2>Scenes never reached</h2><div class=\"scenes\">");
        for (int scene = 0; scene < (int)status->scene_count; scene++)
            if (!coverage_moment(results->test->coverage, MOMENT_ARRIVAL, scene))
                add_stage(html, results, scene, NULL);
        html_add(html, "</div>");
    }
    if (status->scene_count)
        html_add(
            html,
            "<h2>Where it walked</h2><p>From <span class=\"ramp\"></span> seldom to most often, within each "
            "scene. Grey floor was never stood on. The scenes that were hardest to reach come first.</p>");
    else
        html_add(html,
                 "<h2>Screens</h2><p>The scenes of this ROM are unknown, so these are the first screens that "
                 "looked like new places. Those that were hardest to reach come first.</p>");
    html_add(html, "<div class=\"scenes\">");
    const int *order = hardest_first(results);
    for (int i = 0; i < results->arrival_count; i++)
        add_stage(html, results, results->arrivals[order[i]]->stage, results->arrivals[order[i]]);
    html_add(html, "</div>");
}

static void add_dialogue(GString *html, const Results *results) {
    const Dialogue *dialogue = &results->dialogue;
    if (!dialogue->unseen_count && results->test->subject->project)
        return;
    html_add(html, "<h2>Dialogue never reached</h2>");
    if (!results->test->subject->project) {
        html_add(html, "<p>Playtest the project, and not only its ROM, to have this listed.</p>");
        return;
    }
    html_add(html, "<details%s><summary>%d texts</summary>",
             dialogue->unseen_count > TEXTS_SHOWN ? "" : " open", dialogue->unseen_count);
    html_add(html, "<table class=\"dialogue\"><tr><th>Text<th>Where");
    for (const Speech *speech = dialogue->unseen; speech < dialogue->unseen + dialogue->unseen_count;
         speech++)
        html_add(html, "<tr><td>%s<td>%s", speech->text, speech->place);
    html_add(html, "</table></details>");
}

/* Unlike a menu or a cutscene, it was walked in. */
static bool is_place(const Results *results, int stage) {
    const GArray *heat = results->status.scene_count ? results->test->coverage->heat[stage] : NULL;
    int tiles = 0;
    for (guint i = 0; heat && i < heat->len; i++)
        tiles += g_array_index(heat, uint32_t, i) > 0;
    return !heat || tiles > 1;
}

/* Links to the hardest places and to each section, and then the sections. Only a heading can hold "<h2>",
 * since the game's own text is escaped. */
static void add_with_contents(GString *html, const Results *results, const char *sections) {
    const int *order = hardest_first(results);
    html_add(html, "<nav>");
    for (int i = 0, named = 0;
         results->arrival_count > 1 && i < results->arrival_count && named < HARDEST_NAMED; i++) {
        int stage = results->arrivals[order[i]]->stage;
        if (!is_place(results, stage))
            continue;
        if (named++ == 0)
            html_add(html, "<p><b>Hardest to reach</b>");
        html_add(html, "<a href=\"#stage-%d\">%s <small>%s of search</small></a>", stage,
                 results_stage_name(results, stage), duration(results, effort_of(results, order[i])));
    }
    html_add(html, "<p><b>Sections</b>");
    g_auto(GStrv) parts = g_strsplit(sections, "<h2>", -1);
    for (int i = 1; parts[0] && parts[i]; i++)
        g_string_append_printf(html, "<a href=\"#section-%d\">%.*s</a>", i, (int)strcspn(parts[i], "<"),
                               parts[i]);
    g_string_append(g_string_append(html, "</nav>"), parts[0] ? parts[0] : "");
    for (int i = 1; parts[0] && parts[i]; i++)
        g_string_append_printf(html, "<h2 id=\"section-%d\">%s", i, parts[i]);
}

cw_buffer report_page(const Results *results, const cw_files *files, const char *players) {
    const SearchSettings *settings = &results->test->search->settings;
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) html = g_string_new(NULL);
    add_stop(body, results);
    add_summary(body, results);
    add_findings(html, results);
    g_string_append(html, players);
    add_overview(html, results, files);
    add_milestones(html, results);
    add_stages(html, results);
    add_dialogue(html, results);
    add_with_contents(body, results, html->str);
    const char *about = pool_printf(results->memory, "Playtest by Cartwright %s, with %s cells%s.",
                                    cw_version(), CELL_NAMES[settings->spec.cells],
                                    results->test->planner ? " and a plan from the project" : "");
    return page_build("web/report/page.html", (const char *[]){"title", results->test->subject->title,
                                                               "about", about, "body", body->str, NULL});
}
