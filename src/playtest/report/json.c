#include "playtest/report/report.h"

enum { REPORT_FORMAT = 1 };

static const char *scene_id(const Results *results, int scene) {
    const Knowledge *knowledge = results->test->subject->knowledge;
    return knowledge && scene != NO_SCENE ? knowledge->scenes[scene].id : NULL;
}

static json_t *scenes_reached(const Results *results) {
    json_t *list = json_array();
    for (int i = 0; results->status.scene_count && i < results->arrival_count; i++)
        json_array_append_new(list, json_string(scene_id(results, results->arrivals[i]->stage)));
    return list;
}

static json_t *scenes_unreached(const Results *results) {
    json_t *list = json_array();
    for (int scene = 0; scene < (int)results->status.scene_count; scene++)
        if (!coverage_moment(results->test->coverage, MOMENT_ARRIVAL, scene))
            json_array_append_new(list, json_string(scene_id(results, scene)));
    return list;
}

static json_t *milestones(const Results *results) {
    json_t *list = json_array();
    for (int i = 0; i < results->arrival_count; i++) {
        const Moment *arrival = results->arrivals[i];
        json_array_append_new(list, json_pack("{s:s?, s:s, s:I, s:I, s:b}", "scene",
                                              scene_id(results, arrival->stage), "name",
                                              results_stage_name(results, arrival->stage), "search_frames",
                                              (json_int_t)arrival->found_at, "play_frames",
                                              (json_int_t)results->play_times[i].frames, "on_best_route",
                                              results->play_times[i].is_on_best_route));
    }
    return list;
}

static json_t *findings(const Results *results) {
    json_t *list = json_array();
    for (const Finding *finding = results->findings; finding < results->findings + results->finding_count;
         finding++)
        json_array_append_new(
            list,
            json_pack("{s:s, s:s, s:s?, s:s, s:s+, s:s+, s:s*, s:s*, s:s*}", "code", finding->code,
                      "severity", finding->is_suspicion ? "suspicion" : "error", "scene",
                      scene_id(results, finding->scene), "message", finding->message, "inputs", finding->path,
                      ".inputs", "screenshot", finding->path, ".png", "script", finding->diagnosis.script,
                      "event", finding->diagnosis.place.event ? finding->diagnosis.place.event->id : NULL,
                      "cause", finding->diagnosis.cause));
    return list;
}

static json_t *stop(const Results *results) {
    json_t *obstacles = json_array();
    for (const Obstacle *obstacle = results->obstacles;
         obstacle < results->obstacles + results->obstacle_count; obstacle++)
        json_array_append_new(obstacles,
                              json_pack("{s:s, s:s, s:s}", "scene", scene_id(results, obstacle->scene),
                                        "link", obstacle->link, "reason", obstacle->reason));
    return json_pack("{s:s?, s:s, s:o}", "scene", scene_id(results, results->best_scene), "message",
                     results->stop, "obstacles", obstacles);
}

static json_t *dialogue(const Results *results) {
    const Dialogue *known = &results->dialogue;
    if (!known->total)
        return json_null();
    json_t *unseen = json_array();
    for (const Speech *speech = known->unseen; speech < known->unseen + known->unseen_count; speech++)
        json_array_append_new(unseen,
                              json_pack("{s:s?, s:s, s:s}", "scene", speech->scene ? speech->scene->id : NULL,
                                        "place", speech->place, "text", speech->text));
    return json_pack("{s:i, s:i, s:o}", "total", known->total, "reached", known->total - known->unseen_count,
                     "unreached", unseen);
}

static json_t *curve(const GArray *points) {
    json_t *list = json_array();
    for (guint i = 0; i < points->len; i++) {
        const CurvePoint *point = &g_array_index(points, CurvePoint, i);
        json_array_append_new(list, json_pack("{s:I, s:I, s:I}", "frames", (json_int_t)point->frames, "cells",
                                              (json_int_t)point->cells, "scenes", (json_int_t)point->stages));
    }
    return list;
}

cw_buffer report_json(const Results *results) {
    const Playtest *test = results->test;
    const cw_playtest_status *status = &results->status;
    g_autoptr(json_t) report = json_pack(
        "{s:i, s:s, s:s, s:s, s:I, s:I, s:I, s:s?, s:b, s:o, s:I, s:o, s:o, s:o, s:o, s:o, s:o}", "format",
        REPORT_FORMAT, "version", cw_version(), "title", test->subject->title, "cell_kind",
        CELL_NAMES[test->search->settings.spec.cells], "seed", (json_int_t)test->search->settings.seed,
        "frames", (json_int_t)status->frames, "cells", (json_int_t)status->cells, "goal",
        scene_id(results, test->subject->goal), "goal_reached", status->goal_reached, "goal_frames",
        status->goal_reached ? json_integer((json_int_t)status->goal_frames) : json_null(), "best_frames",
        (json_int_t)cw_inputs_frames(results->best), "findings", findings(results), "scenes_reached",
        scenes_reached(results), "scenes_unreached", scenes_unreached(results), "milestones",
        milestones(results), "dialogue", dialogue(results), "coverage", curve(test->coverage->curve));
    json_object_set(report, "search_seed", json_object_get(report, "seed"));
    json_object_set_new(report, "stop", stop(results));
    return jsonfile_format(report, JSON_INDENT(2));
}
