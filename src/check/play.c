#include "check/play.h"

#include "playtest/report/results.h"
#include "report/html.h"
#include "run/playback.h"

enum { USUAL_FRAMES = 5000000, FRAMES_AT_A_TIME = 10000 };

/* One numbered line for each stay in a scene. */
static const ProofRoute *keep_route(Pool *memory, const Results *results, const cw_inputs *inputs) {
    const Knowledge *knowledge = results->test->subject->knowledge;
    g_autoptr(cw_emu) emu = cw_emu_clone(results->test->subject->emu);
    g_autoptr(GString) words = g_string_new(NULL);
    int scene = NO_SCENE, stays = 0;
    for (Playback play = playback_start(emu, inputs); playback_advance(&play, HALF_STEP_FRAMES);) {
        int now = knowledge->locate(knowledge, emu).scene;
        if (now != scene && now != NO_SCENE)
            g_string_append_printf(words, "%d. \"%s\", after %s.\n", ++stays,
                                   results_stage_name(results, now),
                                   html_duration(memory, seconds_of(cw_emu_frames(emu))));
        scene = now == NO_SCENE ? scene : now;
    }
    ProofRoute *route = pool_one(memory, ProofRoute);
    *route = (ProofRoute){pool_adopt(memory, cw_inputs_new(), (GDestroyNotify)cw_inputs_free),
                          pool_strdup(memory, words->str), .frames = (unsigned)cw_inputs_frames(inputs)};
    size_t count = 0;
    const cw_input_step *steps = cw_inputs_steps(inputs, &count);
    for (size_t i = 0; i < count; i++)
        cw_inputs_append(route->inputs, steps[i].frames, steps[i].buttons);
    return route;
}

static const GbsScene *source_of(const Results *results, int scene) {
    return scene == NO_SCENE ? NULL : results->test->subject->knowledge->scenes[scene].source;
}

static void keep_results(Pool *memory, const Results *results, CheckPlay *play) {
    play->frames = results->status.frames;
    play->won = results->status.goal_reached;
    play->route = keep_route(memory, results, results->best);
    play->last = source_of(results, results->best_scene);
    play->summary =
        pool_printf(memory, "%s build/rom/%s. %s%s", play->won ? "Won on" : "Not won on", play->rom,
                    results->stop, play->won ? " That does not show that it has no softlock." : "");
    for (const Obstacle *obstacle = results->obstacles;
         !play->won && obstacle < results->obstacles + results->obstacle_count; obstacle++)
        *pool_append(memory, play->obstacles, play->obstacle_count) =
            pool_printf(memory, "\"%s\", by %s. %s", results_stage_name(results, obstacle->scene),
                        obstacle->link, obstacle->reason);
    for (const Finding *found = results->findings; found < results->findings + results->finding_count;
         found++) {
        const GbsScene *scene = source_of(results, found->scene);
        GbsPlace place = found->diagnosis.place.scene ? found->diagnosis.place : (GbsPlace){.scene = scene};
        *pool_append(memory, play->faults, play->fault_count) =
            (PlayFault){{found->code, CW_SEVERITY_ERROR, place, pool_strdup(memory, found->message), "",
                         scene, .x = -1, .y = -1},
                        keep_route(memory, results, found->inputs)};
    }
}

const CheckPlay *check_play(Pool *memory, const GbsProject *project, const GbsScene *goal,
                            const cw_check_options *options) {
    if (!subject_exports(memory, project)[0])
        return NULL;
    CheckPlay *play = pool_one(memory, CheckPlay);
    cw_error why;
    cw_playtest_options asked = {.cells = CW_CELLS_GAME, .goal = goal->id, .seed = 1};
    g_autoptr(Playtest) test = playtest_of_project(project, NULL, &asked, &why);
    g_autoptr(Pool) scratch = pool_new();
    uint64_t frames = (uint64_t)USUAL_FRAMES * MAX(options->effort, 1);
    for (cw_playtest_status status = {0}; test && !status.goal_reached && status.frames < frames;) {
        cw_playtest_run(test, FRAMES_AT_A_TIME);
        status = cw_playtest_get_status(test);
        g_autofree char *doing =
            g_strdup_printf("playing the ROM, %zu of %zu scenes", status.scenes_reached, status.scene_count);
        if (options->on_progress)
            options->on_progress(doing, options->progress_data);
    }
    const Results *results = test ? results_gather(scratch, test, false, &why) : NULL;
    if (!results) {
        play->summary = pool_printf(memory, "The ROM in build/rom could not be played: %s.", why.message);
        return play;
    }
    play->rom = pool_adopt(memory, g_path_get_basename(test->subject->path), g_free);
    keep_results(memory, results, play);
    return play;
}
