/* A forward data-flow analysis over scenes, which errs towards listing too much. Each scene, and each button
 * script, has its effects: the bindings that it may make, and the ways in which it may leave. While a scene
 * plays, its own effects apply, with those of every button script that may be attached. Whatever may then be
 * attached passes along each way out, until nothing changes. */
#include "gbs/model/bindings.h"

#include "gbs/model/event.h"
#include "gbs/model/flow.h"

#include <string.h>

/* A pop leads to any scene that may push, and a load to any that may save. */
enum { PUSHES = 1, SAVES = 2, MARK_COUNT = 2 };

typedef struct {
    int *bindings, *targets;
    int binding_count, target_count;
    unsigned marks, returns_to; /* both of PUSHES and SAVES */
} Effects;

typedef struct {
    Effects effects;
    unsigned marks;    /* with those of its button scripts */
    unsigned replaced; /* the buttons that its start settles before it can leave or return */
    unsigned unused;   /* those that it settles before the player can press one */
    bool *arriving;
} SceneFlow;

typedef struct {
    Pool *memory;
    const GbsProject *project;
    GbsBindings found;
    GHashTable *effects; /* of a button script, by its event */
    SceneFlow *scenes;
    bool *returning[MARK_COUNT]; /* what may be attached at a pop, and at a load */
    bool changed;
} Analysis;

int gbs_bound_button(const GbsEvent *event) {
    return g_bit_nth_lsf(gbs_buttons(event), -1);
}

static const GbsPlace *keep_place(Pool *memory, const GbsPlace *place) {
    GbsPlace *kept = pool_copy(memory, place, sizeof *place);
    kept->parent = place->parent ? keep_place(memory, place->parent) : NULL;
    return kept;
}

static Effects *effects_at(const Analysis *analysis, const GbsPlace *place) {
    for (const GbsPlace *outer = place->parent; outer; outer = outer->parent)
        if (outer->event->command == GBS_SET_INPUT_SCRIPT)
            return g_hash_table_lookup(analysis->effects, outer->event);
    return &analysis->scenes[place->scene->index].effects;
}

static bool note_effect(const GbsPlace *place, void *data) {
    Analysis *analysis = data;
    Pool *memory = analysis->memory;
    const GbsEvent *event = place->event;
    Effects *effects = effects_at(analysis, place);
    if (event->command == GBS_SET_INPUT_SCRIPT) {
        *pool_append(memory, effects->bindings, effects->binding_count) = analysis->found.count;
        *pool_append(memory, analysis->found.items, analysis->found.count) =
            (GbsBinding){gbs_bound_button(event), keep_place(memory, place)};
        g_hash_table_insert(analysis->effects, (void *)event, pool_one(memory, Effects));
    }
    for (int button = 0; event->command == GBS_REMOVE_INPUT_SCRIPT && button < GBS_BUTTON_COUNT; button++)
        if (gbs_buttons(event) >> button & 1)
            *pool_append(memory, effects->bindings, effects->binding_count) = button;
    const GbsScene *target = event->command == GBS_SWITCH_SCENE
                                 ? gbs_find_scene(analysis->project, gbs_string(event, "sceneId"))
                                 : NULL;
    if (target)
        *pool_append(memory, effects->targets, effects->target_count) = target->index;
    effects->marks |= event->command == GBS_SCENE_PUSH_STATE ? PUSHES
                      : event->command == GBS_SAVE_DATA      ? SAVES
                                                             : 0;
    if (event->command == GBS_SCENE_POP_STATE || event->command == GBS_SCENE_POP_ALL_STATE)
        effects->returns_to |= PUSHES;
    if (event->command == GBS_LOAD_DATA)
        effects->returns_to |= SAVES;
    return true;
}

/* ---- What a scene's start is sure to do ---- */

typedef struct {
    SceneFlow *flow;
    bool may_have_left, may_have_returned;
} Start;

static bool may_leave(const GbsEvent *event) {
    return gbs_command_info(event->command)->traits & GBS_ENDS_SCRIPT || event->command == GBS_LOAD_DATA ||
           event->command == GBS_ACTOR_INVOKE;
}

static void follow_start(Start *start, const GbsScript *script) {
    for (const GbsEvent *event = script->first; event && !start->may_have_returned; event = event->next) {
        if (event->disabled)
            continue;
        if (event->command == GBS_GROUP) {
            follow_start(start, gbs_branch(event, "true"));
            continue;
        }
        unsigned settled = event->command == GBS_SET_INPUT_SCRIPT      ? 1U << gbs_bound_button(event)
                           : event->command == GBS_REMOVE_INPUT_SCRIPT ? gbs_buttons(event)
                                                                       : 0;
        start->flow->unused |= settled;
        start->flow->replaced |= start->may_have_left ? 0 : settled;
        start->may_have_left |= gbs_event_holds(event, may_leave);
        start->may_have_returned = gbs_event_holds(event, gbs_may_skip_rest);
    }
}

static void study_start(SceneFlow *flow, const GbsScene *scene) {
    Start start = {.flow = flow};
    for (int i = 0; i < scene->actor_count; i++)
        follow_start(&start, scene->actors[i]->start_script);
    if (!start.may_have_returned && gbs_never_returns(scene->script))
        flow->unused = GBS_BUTTON_ANY;
    follow_start(&start, scene->script);
}

/* ---- Passing bindings from scene to scene ---- */

static const Effects *effects_of(const Analysis *analysis, int binding) {
    const GbsPlace *place = analysis->found.items[binding].place;
    return place ? g_hash_table_lookup(analysis->effects, place->event) : NULL;
}

static void attach(const Analysis *analysis, bool *attached, int binding, bool can_be_pressed) {
    if (attached[binding])
        return;
    attached[binding] = true;
    const Effects *effects = can_be_pressed ? effects_of(analysis, binding) : NULL;
    for (int i = 0; effects && i < effects->binding_count; i++)
        attach(analysis, attached, effects->bindings[i], true);
}

static void pass_to(Analysis *analysis, const bool *attached, bool *arriving) {
    for (int i = 0; i < analysis->found.count; i++) {
        analysis->changed |= attached[i] && !arriving[i];
        arriving[i] |= attached[i];
    }
}

static void apply(Analysis *analysis, SceneFlow *flow, const Effects *effects, const bool *attached) {
    analysis->changed |= (effects->marks & ~flow->marks) != 0;
    flow->marks |= effects->marks;
    for (int i = 0; i < effects->target_count; i++)
        pass_to(analysis, attached, analysis->scenes[effects->targets[i]].arriving);
    for (int mark = 0; mark < MARK_COUNT; mark++)
        if (effects->returns_to >> mark & 1)
            pass_to(analysis, attached, analysis->returning[mark]);
}

static void play_scene(Analysis *analysis, SceneFlow *flow, bool *attached) {
    int count = analysis->found.count;
    for (int mark = 0; mark < MARK_COUNT; mark++)
        if (flow->marks >> mark & 1)
            pass_to(analysis, analysis->returning[mark], flow->arriving);
    if (!memchr(flow->arriving, true, (size_t)count))
        return;
    bool gives_control = flow->unused != GBS_BUTTON_ANY || flow->effects.binding_count > 0;
    memset(attached, 0, (size_t)count);
    for (int i = 0; i < count; i++)
        if (flow->arriving[i] && !(flow->replaced >> analysis->found.items[i].button & 1))
            attach(analysis, attached, i, gives_control);
    for (int i = 0; i < flow->effects.binding_count; i++)
        attach(analysis, attached, flow->effects.bindings[i], true);
    apply(analysis, flow, &flow->effects, attached);
    for (int i = GBS_BUTTON_COUNT; i < count && gives_control; i++)
        if (attached[i])
            apply(analysis, flow, effects_of(analysis, i), attached);
}

GbsBindings gbs_bindings(Pool *memory, const GbsProject *project) {
    g_autoptr(GHashTable) effects = g_hash_table_new(NULL, NULL);
    Analysis analysis = {memory, project, .effects = effects, .changed = project->scene_count > 0,
                         .scenes = pool_array(memory, SceneFlow, (size_t)project->scene_count)};
    GbsBindings *found = &analysis.found;
    for (int button = 0; button < GBS_BUTTON_COUNT; button++)
        *pool_append(memory, found->items, found->count) = (GbsBinding){button, NULL};
    for (int i = 0; i < project->scene_count; i++) {
        gbs_walk_scene(project->scenes[i], note_effect, &analysis);
        study_start(&analysis.scenes[i], project->scenes[i]);
    }
    found->inherited = pool_array(memory, bool *, (size_t)project->scene_count);
    for (int i = 0; i < project->scene_count; i++)
        found->inherited[i] = analysis.scenes[i].arriving = pool_array(memory, bool, (size_t)found->count);
    if (project->scene_count > 0)
        memset(found->inherited[gbs_start_scene(project)->index], true, GBS_BUTTON_COUNT);

    for (int mark = 0; mark < MARK_COUNT; mark++)
        analysis.returning[mark] = pool_array(memory, bool, (size_t)found->count);
    bool *attached = pool_array(memory, bool, (size_t)found->count);
    while (analysis.changed) {
        analysis.changed = false;
        for (int i = 0; i < project->scene_count; i++)
            play_scene(&analysis, &analysis.scenes[i], attached);
    }
    for (int scene = 0; scene < project->scene_count; scene++)
        for (int i = 0; i < found->count; i++)
            found->inherited[scene][i] &= !(analysis.scenes[scene].unused >> found->items[i].button & 1);
    return *found;
}

int gbs_sole_binding(const GbsBindings *bindings, const GbsScene *scene, int button) {
    int sole = button, count = 0;
    for (int i = 0; i < bindings->count; i++) {
        if (bindings->items[i].button == button && bindings->inherited[scene->index][i]) {
            sole = i;
            count++;
        }
    }
    return count > 1 ? -1 : sole;
}
