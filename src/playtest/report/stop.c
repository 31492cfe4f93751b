/* Where play stopped, and why. */
#include "playtest/report/results.h"

#include "report/html.h"

#include <string.h>

enum { LONGEST_CONDITION = 200 }; /* bytes */
enum { LATE_PART = 4 };           /* the last quarter of the search */

static bool is_reached(const Results *results, int scene) {
    return coverage_moment(results->test->coverage, MOMENT_ARRIVAL, scene);
}

/* Whether a walk to the actor or trigger that holds the link was ever open. */
static bool was_within_reach(const States *states, const SceneLink *link) {
    const void *owner = link->place.actor ? (const void *)link->place.actor : link->place.trigger;
    const SceneSurvey *scene = &states->survey->scenes[link->from];
    const GPtrArray *records = states->scenes[link->from].records;
    bool is_walked_to = false;
    for (int i = 0; i < scene->action_count && scene->movement != MOVES_OTHERWISE && records->len; i++)
        is_walked_to |= owner && scene->actions[i].owner == owner && !g_strcmp0(link->place.slot, "script");
    for (guint i = 0; is_walked_to && i < records->len; i++)
        if (((const ActionRecord *)records->pdata[i])->action.owner == owner)
            return true;
    return !is_walked_to;
}

static const char *explain(const Results *results, const States *states, const SceneLink *link) {
    Pool *memory = results->memory;
    const Pursuit *pursuit = link->condition < 0 ? NULL : &states->pursuits[link->condition];
    const Formula *unmet = pursuit ? pursuit->unmet : NULL;
    if (!unmet)
        return was_within_reach(states, link) ? "Play could get to the way in, but it never led there."
                                              : "Play found no way to get to it.";
    g_autofree char *words = formula_describe(unmet, states->survey->slots);
    if (strlen(words) > LONGEST_CONDITION)
        return "It needs a long condition, such as a solved puzzle, which play never met.";
    if (unmet->op == OP_SLOT)
        return pool_printf(memory, "It needs %s to be set, and play never set it.", words);
    if (operator_compares(unmet->op) && unmet->right->op == OP_NUMBER)
        return pool_printf(memory, "It needs %s, and play got no closer than %d.", words, pursuit->value);
    return pool_printf(memory, "It needs %s, which play never brought about.", words);
}

static void add_obstacle(Results *results, const States *states, int scene) {
    const Survey *survey = states->survey;
    for (const SceneLink *link = survey->links; link < survey->links + survey->link_count; link++) {
        if (link->to != scene || !is_reached(results, link->from))
            continue;
        *pool_append(results->memory, results->obstacles, results->obstacle_count) =
            (Obstacle){scene, pool_adopt(results->memory, gbs_place_describe(&link->place), g_free),
                       explain(results, states, link)};
        return;
    }
}

/* Those on the way to the goal come first. */
static void add_obstacles(Results *results, const States *states) {
    const Survey *survey = states->survey;
    int goal = results->test->subject->goal;
    bool *leads_on = pool_array(results->memory, bool, results->status.scene_count + 1);
    for (bool has_grown = goal != NO_SCENE; has_grown;) {
        leads_on[goal] = true;
        has_grown = false;
        for (const SceneLink *link = survey->links; link < survey->links + survey->link_count; link++)
            if (leads_on[link->to] && !leads_on[link->from] && !is_reached(results, link->from))
                has_grown = leads_on[link->from] = true;
    }
    for (int first = 1; first >= 0; first--)
        for (int scene = 0; scene < (int)results->status.scene_count; scene++)
            if (leads_on[scene] == first && !is_reached(results, scene))
                add_obstacle(results, states, scene);
}

static const char *why_not_further(Results *results) {
    const cw_playtest_status *status = &results->status;
    const char *noun = status->scene_count ? "scene" : "screen";
    uint64_t last = results->arrival_count ? results->arrivals[results->arrival_count - 1]->found_at : 0;
    uint64_t since = status->frames - MIN(last, status->frames);
    if (status->scene_count && status->scenes_reached == status->scene_count)
        return "It reached every scene.";
    results->is_cut_short = since < status->frames / LATE_PART;
    if (results->is_cut_short)
        return pool_printf(
            results->memory,
            "It was still finding new %ss when its time ran out, so give it longer, or go on with --resume.",
            noun);
    return pool_printf(results->memory, "It found no new %s in its last %s of play.", noun,
                       html_duration(results->memory, seconds_of(since)));
}

void results_explain_stop(Results *results) {
    const Playtest *test = results->test;
    Pool *memory = results->memory;
    int goal = test->subject->goal;
    if (test->planner)
        add_obstacles(results, planner_states(test->planner));
    const char *time = html_duration(memory, seconds_of(cw_inputs_frames(results->best)));
    if (results->status.goal_reached) {
        results->stop = pool_printf(memory, "Play reached the goal, \"%s\", by a route of %s.",
                                    results_stage_name(results, goal), time);
        return;
    }
    const char *where = results->best_stage == NO_SCENE
                            ? pool_printf(memory, "Play got %s into the game", time)
                            : pool_printf(memory, "Play got as far as \"%s\", %s into the game",
                                          results_stage_name(results, results->best_stage), time);
    const char *missed = goal == NO_SCENE ? ""
                                          : pool_printf(memory, ", and not to the goal, \"%s\"",
                                                        results_stage_name(results, goal));
    const char *faults = results->status.faults ? " The game also crashed or hung." : "";
    results->stop = pool_printf(memory, "%s%s. %s%s", where, missed, why_not_further(results), faults);
}
