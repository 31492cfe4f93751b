#include "playtest/report/results.h"

#include "base/error.h"
#include "playtest/shorten.h"
#include "playtest/softlocks.h"
#include "run/playback.h"
#include "run/state.h"

#include <string.h>

enum { SETTLING_STEPS = 8 };

static cw_emu *replay(Pool *memory, const Playtest *test, const GArray *steps) {
    cw_emu *emu = pool_adopt(memory, cw_emu_clone(test->subject->emu), (GDestroyNotify)cw_emu_free);
    g_autoptr(cw_inputs) inputs = steps_to_inputs((const Step *)steps->data, steps->len);
    cw_emu_play(emu, inputs);
    return emu;
}

static bool same_state(const cw_emu *one, const cw_emu *other) {
    size_t room = cw_emu_snapshot_bound(one);
    g_autofree uint8_t *first = g_malloc(room), *second = g_malloc(room);
    size_t size = cw_emu_snapshot(one, first);
    return size == cw_emu_snapshot(other, second) && memcmp(first, second, size) == 0;
}

/* The machine that `route` leads to from power-on, if that is the very state that the search had. */
static cw_emu *confirm(const Results *results, Route route, const cw_emu *expected, cw_error *error) {
    g_autoptr(GArray) steps = route_steps(route);
    cw_emu *emu = replay(results->memory, results->test, steps);
    if (same_state(emu, expected))
        return emu;
    error_format(error,
                 "a route does not replay from power-on. If the search was resumed, its archive is damaged "
                 "or from a Cartwright whose emulator differs: start afresh");
    return NULL;
}

static GameStatus locate(const Playtest *test, const cw_emu *emu) {
    const Knowledge *knowledge = test->subject->knowledge;
    return knowledge ? knowledge->locate(knowledge, emu) : (GameStatus){.scene = NO_SCENE};
}

static cw_inputs *keep_inputs(Pool *memory, const GArray *steps) {
    return pool_adopt(memory, steps_to_inputs((const Step *)steps->data, steps->len),
                      (GDestroyNotify)cw_inputs_free);
}

static void add_diagnosis(const Results *results, Finding *finding) {
    Pool *memory = results->memory;
    const Diagnosis *found = &finding->diagnosis;
    finding->diagnosis = diagnose(memory, results->test->subject, finding->inputs);
    if (found->script)
        finding->message =
            pool_printf(memory, "%s The %s: %s.", finding->message,
                        found->cause ? "script to blame" : "last script to run", found->script);
    if (found->cause)
        finding->message = pool_printf(memory, "%s Likely cause: %c%s", finding->message,
                                       g_ascii_tolower(found->cause[0]), found->cause + 1);
}

static void add_finding(Results *results, Finding finding, Route route, cw_emu *emu) {
    Pool *memory = results->memory;
    GameStatus here = locate(results->test, emu);
    g_autoptr(GArray) steps = route_steps(route);
    finding.inputs = keep_inputs(memory, steps);
    if (!finding.is_suspicion)
        add_diagnosis(results, &finding);
    finding.scene = here.scene == NO_SCENE && !finding.is_suspicion ? finding.diagnosis.scene : here.scene;
    if (here.scene != NO_SCENE)
        finding.message =
            pool_printf(memory, "In \"%s\" at %d,%d: %s", results_stage_name(results, here.scene), here.x,
                        here.y, finding.message);
    else if (finding.scene != NO_SCENE)
        finding.message =
            pool_printf(memory, "In \"%s\": %s", results_stage_name(results, finding.scene), finding.message);
    finding.path = pool_printf(memory, "findings/%d-%s", results->finding_count + 1, finding.code);
    finding.screenshot = state_screen(memory, emu);
    *pool_append(memory, results->findings, results->finding_count) = finding;
}

static bool add_fault(Results *results, const Moment *moment, cw_error *error) {
    static const char *const CODES[] = {
        [FAULT_CRASH] = "crash", [FAULT_HANG] = "hang", [FAULT_PANIC] = "kernel-panic"};
    g_autoptr(cw_emu) expected = cw_emu_clone(results->test->subject->emu);
    moment_restore(moment, expected);
    cw_emu *emu = confirm(results, moment->route, expected, error);
    if (!emu)
        return false;
    const char *what = moment->fault == FAULT_PANIC ? "stopped on GB Studio's KERNEL PANIC screen"
                                                    : state_fault(results->memory, emu);
    if (moment->fault && what)
        add_finding(results,
                    (Finding){CODES[moment->fault], false,
                              pool_printf(results->memory, "The game has %s.", what), .scene = 0},
                    moment->route, emu);
    return true;
}

static bool add_softlock(Results *results, const Softlock *softlock, cw_error *error) {
    const Subject *subject = results->test->subject;
    g_autoptr(cw_emu) expected = cw_emu_clone(subject->emu);
    saved_state_restore(softlock->cell->saved, expected);
    cw_emu *emu = confirm(results, softlock->cell->route, expected, error);
    if (!emu)
        return false;
    Finding finding = {"suspected-dead-end", true,
                       .message =
                           "From here on, every place that could be reached was tried, and none led to more "
                           "progress or to the goal."};
    if (softlock->kind == SOFTLOCK_TRAP) {
        finding.code = "suspected-softlock";
        finding.message =
            pool_printf(results->memory, "No way out was found in %.0f minutes of play.%s",
                        seconds_of(softlock->frames) / 60,
                        subject->goal == NO_SCENE ? " It may be an ending: name it as the goal if so." : "");
    }
    add_finding(results, finding, softlock->cell->route, emu);
    return true;
}

static bool add_findings(Results *results, bool with_softlocks, cw_error *error) {
    const Playtest *test = results->test;
    for (guint i = 0; i < test->coverage->moments->len; i++) {
        const Moment *moment = test->coverage->moments->pdata[i];
        if (moment->kind == MOMENT_ARRIVAL)
            *pool_append(results->memory, results->arrivals, results->arrival_count) = moment;
        if (moment->kind == MOMENT_FAULT && !add_fault(results, moment, error))
            return false;
    }
    if (!with_softlocks)
        return true;
    const Survey *survey = test->planner ? planner_states(test->planner)->survey : NULL;
    g_autoptr(GArray) softlocks =
        softlocks_find(test->search, survey, test->subject->emu, test->subject->goal);
    for (guint i = 0; i < softlocks->len; i++)
        if (!add_softlock(results, &g_array_index(softlocks, Softlock, i), error))
            return false;
    return true;
}

/* Says whether the steps end in `scene`, and lets that fade in if the game stays there. */
static bool settle(const Playtest *test, GArray *steps, int scene) {
    g_autoptr(Pool) memory = pool_new();
    cw_emu *emu = replay(memory, test, steps);
    if (locate(test, emu).scene != scene)
        return false;
    for (int i = 0; i < SETTLING_STEPS; i++)
        if (step_play(emu, (Step){0}) == CW_EMU_RUNNING && locate(test, emu).scene == scene)
            g_array_append_vals(steps, &(Step){0}, 1);
        else
            break;
    return true;
}

/* The goal; failing that the most progress, or the last stage found if that lies further on. */
static Route find_best(const Results *results, cw_emu *emu, const Moment **arrival) {
    const Playtest *test = results->test;
    const ProgressGroup *furthest = test->search->archive->groups->pdata[0];
    const Cell *cell = furthest->cells->pdata[0];
    const Moment *moment = results->arrival_count ? results->arrivals[results->arrival_count - 1] : NULL;
    if (results->status.goal_reached) {
        moment = coverage_moment(test->coverage, MOMENT_ARRIVAL, test->subject->goal);
    } else if (!moment || moment->route.age < cell->route.age) {
        saved_state_restore(cell->saved, emu);
        return cell->route;
    }
    moment_restore(moment, emu);
    *arrival = moment;
    return moment->route;
}

/* `end` is the arrival that the best route was made for, or NULL. */
static void time_the_milestones(Results *results, const Moment *end) {
    const Playtest *test = results->test;
    size_t scenes = results->status.scene_count;
    uint64_t *first = pool_array(results->memory, uint64_t, scenes + 1);
    g_autoptr(cw_emu) emu = cw_emu_clone(test->subject->emu);
    for (Playback play = playback_start(emu, results->best);
         scenes && playback_advance(&play, STEP_FRAMES);) {
        int scene = locate(test, emu).scene;
        if (scene != NO_SCENE && !first[scene])
            first[scene] = cw_emu_frames(emu);
    }
    results->play_times = pool_array(results->memory, PlayTime, (size_t)results->arrival_count + 1);
    for (int i = 0; i < results->arrival_count; i++) {
        const Moment *arrival = results->arrivals[i];
        uint64_t frames = arrival == end ? cw_inputs_frames(results->best)
                          : scenes       ? first[arrival->stage]
                                         : 0;
        results->play_times[i] =
            (PlayTime){frames ? frames : (uint64_t)arrival->route.age * STEP_FRAMES, frames != 0};
    }
}

static bool add_best_route(Results *results, cw_error *error) {
    const Playtest *test = results->test;
    g_autoptr(cw_emu) expected = cw_emu_clone(test->subject->emu);
    const Moment *end = NULL;
    Route route = find_best(results, expected, &end);
    if (!confirm(results, route, expected, error))
        return false;
    g_autoptr(GArray) best = route_steps(route);
    int scene = results->best_scene = locate(test, expected).scene;
    bool was_searched = test->search->settings.spec.cells != CW_CELLS_NONE;
    g_autoptr(GArray) shorter = was_searched ? shorten_route(test->search, best, test->subject->emu) : NULL;
    settle(test, best, scene);
    results->best_found = (uint64_t)best->len * STEP_FRAMES;
    bool is_better = shorter && settle(test, shorter, scene) && shorter->len < best->len;
    results->best = keep_inputs(results->memory, is_better ? shorter : best);
    results->best_stage = end ? end->stage : scene;
    time_the_milestones(results, end);
    return true;
}

const Results *results_gather(Pool *memory, const Playtest *test, bool with_softlocks, cw_error *error) {
    Results *results = pool_one(memory, Results);
    const GArray *marks = test->coverage->marks;
    *results = (Results){
        memory, test, cw_playtest_get_status(test),
        .dialogue = dialogue_compare(memory, test->subject, (const uint64_t *)marks->data, marks->len)};
    if (!add_findings(results, with_softlocks, error) || !add_best_route(results, error))
        return NULL;
    results_explain_stop(results);
    return results;
}

const char *results_stage_name(const Results *results, int stage) {
    const Knowledge *knowledge = results->test->subject->knowledge;
    if (knowledge && *knowledge->scenes[stage].name)
        return knowledge->scenes[stage].name;
    return pool_printf(results->memory, "%s %d", knowledge ? "Scene" : "Screen", stage + 1);
}
