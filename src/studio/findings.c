/* Checking and playtesting the subject. */
#include "check/report.h"
#include "playtest/report/report.h"
#include "studio/subject.h"

enum { TILE = 8, FRAMES_AT_A_TIME = 60000, PLAYTEST_MEBIBYTES = 256 };

static const char *goal_of(const Request *request) {
    const char *goal = message_text(request->message, "goal");
    return *goal ? goal : NULL;
}

static json_t *view_entry(const CheckEntry *entry) {
    const cw_finding *finding = &entry->finding;
    g_autofree char *message = g_strconcat(finding->problem, *finding->fix ? " " : "", finding->fix, NULL);
    return json_pack("{ss ss so ss? so? so?}", "severity", check_severity_name(finding->severity), "where",
                     finding->where, "message", message_reworded(message), "scene",
                     entry->shown ? entry->shown->id : NULL, "at",
                     entry->x < 0 ? NULL : json_pack("[ii]", (entry->x + 1) * TILE, entry->y * TILE),
                     "inputs", entry->witness ? json_sprintf("%s.inputs", entry->witness) : NULL);
}

bool answer_check(const Request *request) {
    const StudioSubject *subject = request_subject(request, true);
    cw_check_options options;
    cw_check_options_init(&options);
    options.goal = goal_of(request);
    options.lint_only = !json_is_true(json_object_get(request->message, "prove"));
    cw_check_report *report = subject ? cw_check(subject->project, &options, request->error) : NULL;
    if (!report)
        return false;
    pool_adopt(request->memory, report, (GDestroyNotify)cw_check_free);
    json_t *findings = json_array();
    for (int i = 0; i < report->count; i++)
        json_array_append_new(findings, view_entry(&report->entries[i]));
    json_object_update_new(request->answer,
                           json_pack("{ss ss so ss?}", "verdict", check_verdict_name(report->verdict),
                                     "summary", report->summary, "findings", findings, "solution",
                                     report->proof && report->proof->solution ? "solution.inputs" : NULL));
    return request_add_files(request, cw_check_witnesses(report));
}

/* The scenes that have been reached, in that order, tinted where the player has stood. */
static json_t *view_heat(const Request *request, const Playtest *test) {
    json_t *scenes = json_array();
    const Knowledge *knowledge = test->subject->knowledge;
    for (guint i = 0; knowledge && i < test->coverage->moments->len; i++) {
        const Moment *moment = test->coverage->moments->pdata[i];
        if (moment->kind != MOMENT_ARRIVAL)
            continue;
        g_autoptr(Pool) memory = pool_new();
        const KnownScene *scene = &knowledge->scenes[moment->stage];
        Image heat = report_heat_map(memory, &(Results){.memory = memory, .test = test}, moment->stage);
        if (heat.width > 0)
            json_array_append_new(scenes, json_pack("{ss ss so}", "id", scene->id, "name", scene->name,
                                                    "picture", request_add_picture(request, &heat)));
    }
    return scenes;
}

/* Plays on for a moment. The page asks again and again, which is how it stays live and can stop. */
bool answer_playtest(const Request *request) {
    StudioSubject *subject = request_subject(request, false);
    if (!subject)
        return false;
    if (json_is_true(json_object_get(request->message, "anew")))
        cw_playtest_free(g_steal_pointer(&subject->playtest));
    if (!subject->playtest)
        subject->playtest = cw_playtest_open(
            subject->path, &(cw_playtest_options){.goal = goal_of(request), .memory_mib = PLAYTEST_MEBIBYTES},
            request->error);
    if (!subject->playtest)
        return false;
    cw_playtest_run(subject->playtest, FRAMES_AT_A_TIME);
    cw_playtest_status status = cw_playtest_get_status(subject->playtest);
    json_object_update_new(request->answer,
                           json_pack("{sf si si sb sb si so}", "seconds", seconds_of(status.frames),
                                     "reached", (int)status.scenes_reached, "total", (int)status.scene_count,
                                     "hasGoal", status.has_goal, "won", status.goal_reached, "faults",
                                     (int)status.faults, "heat", view_heat(request, subject->playtest)));
    return true;
}

bool answer_playtest_report(const Request *request) {
    const StudioSubject *subject = request_subject(request, false);
    if (!subject)
        return false;
    if (!subject->playtest)
        return error_set(request->error, "no playtest has been run");
    if (!request_add_files(
            request,
            cw_playtest_report(subject->playtest, CW_PLAYTEST_PAGE | CW_PLAYTEST_PLAYERS, request->error)))
        return false;
    const cw_buffer *text = cw_files_find(request->files, "report.json");
    g_autoptr(json_t) report = jsonfile_parse(text->data, text->size, "report.json", NULL);
    json_t *findings = json_object_get(report, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
        json_object_set(json_array_get(findings, i), "where",
                        json_object_get(json_array_get(findings, i), "code"));
    json_object_set(request->answer, "findings", findings);
    return true;
}
