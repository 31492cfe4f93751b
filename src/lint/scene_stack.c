/* empty-scene-stack and scene-stack-overflow. This is a data-flow analysis. Each scene has the set of stack
 * depths that are possible in it, as a bit for each. A script is interpreted on a whole set at once: a push
 * shifts it up, a pop shifts it down, both sides of a branch are taken, and a scene change passes the set on.
 * A scene whose set has grown goes back on a work list, until no set grows. A restore is an error if its only
 * possible depth is 0, and a store if its only one is 8. */
#include "lint/rules.h"

#include <string.h>

enum { EMPTY = 1, FULL = 1 << 8, ANY_DEPTH = 2 * FULL - 1, DEEPEST_CALL = 8, MOST_STEPS = 20 * 1000 * 1000 };

typedef struct {
    unsigned entering; /* as the scene loads */
    unsigned playing;  /* between its scripts */
    bool waiting;
} SceneDepths;

typedef struct {
    Lint *lint;
    SceneDepths *scenes;
    GQueue waiting;
    GHashTable *depths_at;      /* for each event that stores or restores, the depths at which it runs */
    const GbsScene *overflowed; /* the last in which that was reported */
    const GbsScene *scene;
    unsigned seen; /* at any point of the present script: where a goto may come from */
    int calls;
    long steps;
} Flow;

static void widen(Flow *flow, const GbsScene *scene, unsigned *depths, unsigned more) {
    if ((*depths | more) == *depths)
        return;
    *depths |= more;
    if (!flow->scenes[scene->index].waiting)
        g_queue_push_tail(&flow->waiting, (void *)scene);
    flow->scenes[scene->index].waiting = true;
}

static void enter(Flow *flow, const GbsScene *scene, unsigned depths) {
    widen(flow, scene, &flow->scenes[scene->index].entering, depths);
}

/* The script ends here, and play goes on. */
static unsigned settle(Flow *flow, unsigned depths) {
    widen(flow, flow->scene, &flow->scenes[flow->scene->index].playing, depths);
    return 0;
}

static void note_stack_word(const char *key, const char *word, void *found) {
    (void)key;
    *(bool *)found |= g_str_has_prefix(word, "VM_SCENE_") || strstr(word, "scenePush");
}

static bool may_use_stack(const GbsEvent *event) {
    bool found = strstr(event->name, "PUSH") || strstr(event->name, "STACK");
    lint_each_word(event, note_stack_word, &found);
    return found;
}

static unsigned run(Flow *flow, const GbsScript *script, unsigned depths);

static unsigned run_call(Flow *flow, const GbsEvent *call, unsigned depths) {
    if (!gbs_supports(call->project, GBS_CALLS_BY_ID))
        return run(flow, gbs_branch(call, "script"), depths);
    const GbsCustomEvent *custom = gbs_find_custom_event(call->project, gbs_string(call, "customEventId"));
    if (!custom || flow->calls >= DEEPEST_CALL)
        return depths;
    flow->calls++;
    depths = run(flow, custom->script, depths);
    flow->calls--;
    return depths;
}

static unsigned run_children(Flow *flow, const GbsEvent *event, unsigned depths) {
    const GbsCommandInfo *info = gbs_command_info(event->command);
    if (info->traits & GBS_DEFERS) {
        /* Up to 1.2 a button's script outlives its scene. */
        bool lasts = event->command == GBS_SET_INPUT_SCRIPT &&
                     (!gbs_supports(event->project, GBS_SCENE_INPUT_SCRIPTS) || gbs_flag(event, "persist"));
        unsigned later = depths | flow->scenes[flow->scene->index].playing;
        for (int i = 0; lasts && i < event->project->scene_count; i++, flow->steps++)
            later |= flow->scenes[i].playing & ~(unsigned)EMPTY;
        settle(flow, run(flow, gbs_branch(event, info->children[0]), later));
        return depths;
    }
    bool may_skip = event->command != GBS_GROUP && !(info->children[1] && gbs_branch(event, "false")->first &&
                                                     gbs_branch(event, "true")->first);
    unsigned after = may_skip ? depths : 0;
    for (const GbsBranch *branch = event->children; branch; branch = branch->next)
        if (gbs_branch_is_live(event, branch))
            after |= run(flow, &branch->script, depths);
    return after;
}

static unsigned note_depths(Flow *flow, const GbsEvent *event, unsigned depths) {
    depths |= GPOINTER_TO_UINT(g_hash_table_lookup(flow->depths_at, event));
    g_hash_table_insert(flow->depths_at, (void *)event, GUINT_TO_POINTER(depths));
    return depths;
}

static unsigned run_event(Flow *flow, const GbsEvent *event, unsigned depths) {
    const GbsScene *target = NULL;
    switch (event->command) {
    case GBS_SCENE_PUSH_STATE:
        note_depths(flow, event, depths);
        enter(flow, flow->scene, depths); /* on the way back */
        return ((depths << 1) & ANY_DEPTH) | (depths & FULL);
    case GBS_SCENE_RESET_STATE:
        return EMPTY;
    case GBS_SCENE_POP_STATE:
    case GBS_SCENE_POP_ALL_STATE:
        return settle(flow, note_depths(flow, event, depths) & EMPTY);
    case GBS_SWITCH_SCENE:
        target = gbs_find_scene(event->project, gbs_string(event, "sceneId"));
        if (target)
            enter(flow, target, depths);
        return target ? 0 : depths;
    case GBS_STOP:
        return settle(flow, depths);
    case GBS_ACTOR_INVOKE:
        settle(flow, depths);
        return depths | flow->scenes[flow->scene->index].playing;
    case GBS_CALL_CUSTOM_EVENT:
        return run_call(flow, event, depths);
    default:
        depths = lint_is_opaque(event) && may_use_stack(event) ? ANY_DEPTH : depths;
        return event->children ? run_children(flow, event, depths) : depths;
    }
}

static unsigned run(Flow *flow, const GbsScript *script, unsigned depths) {
    for (const GbsEvent *event = script->first; event && flow->steps++ < MOST_STEPS; event = event->next) {
        flow->seen |= depths;
        depths |= event->command == GBS_DEFINE_LABEL ? flow->seen : 0;
        /* Even with no depth left, look inside for labels. */
        if (!event->disabled && (depths || event->children))
            depths = run_event(flow, event, depths);
    }
    return depths;
}

static void run_in_play(const GbsPlace *owner, const GbsScript *script, void *data) {
    Flow *flow = data;
    bool on_start = script == owner->scene->script || (owner->actor && script == owner->actor->start_script);
    flow->seen = 0;
    if (!on_start)
        settle(flow, run(flow, script, flow->scenes[owner->scene->index].playing));
}

static void run_scene(Flow *flow, const GbsScene *scene) {
    unsigned depths = flow->scenes[scene->index].entering;
    flow->scenes[scene->index].waiting = false;
    flow->scene = scene;
    flow->seen = 0;
    for (int i = 0; i < scene->actor_count; i++)
        depths |= run(flow, scene->actors[i]->start_script, depths);
    settle(flow, run(flow, scene->script, depths));
    gbs_each_script(scene, run_in_play, flow);
}

static bool is_conditional(const GbsPlace *place) {
    for (const GbsPlace *outer = place->parent; outer; outer = outer->parent)
        if (gbs_command_info(outer->event->command)->children[1] || lint_is_opaque(outer->event))
            return true;
    return false;
}

static void report_overflow(Flow *flow, const GbsPlace *place) {
    bool unchecked = gbs_supports(flow->lint->project, GBS_VIRTUAL_MACHINE);
    if (flow->overflowed != place->scene)
        lint_report(flow->lint, "scene-stack-overflow",
                    unchecked ? lint_severity_in_play(flow->lint, place) : CW_SEVERITY_WARNING, place,
                    "Restore a scene or empty the stack before storing another.",
                    "The stack already holds its 8 scenes when it runs, so %s.",
                    unchecked ? "it writes over other memory" : "this one is not stored");
    flow->overflowed = place->scene;
}

static bool report(const GbsPlace *place, void *data) {
    Flow *flow = data;
    Lint *lint = flow->lint;
    unsigned depths = GPOINTER_TO_UINT(g_hash_table_lookup(flow->depths_at, place->event));
    if (place->event->command == GBS_SCENE_PUSH_STATE) {
        if (depths == FULL)
            report_overflow(flow, place);
        return true;
    }
    const char *effect = gbs_supports(lint->project, GBS_VIRTUAL_MACHINE)
                             ? "the game crashes with a kernel panic"
                             : "the script just stops";
    const char *fix = "Store the current scene on the stack before each scene change that leads here.";
    bool by_button = gbs_place_is_deferred(place) && !gbs_supports(lint->project, GBS_VIRTUAL_MACHINE);
    if (depths == EMPTY)
        lint_report(lint, "empty-scene-stack", lint_severity_in_play(lint, place), place, fix,
                    "No scene has been stored when it runs, so %s.", effect);
    else if (depths == (EMPTY | EMPTY << 1) && !is_conditional(place) && !by_button && !place->custom_event)
        lint_report(lint, "empty-scene-stack", CW_SEVERITY_WARNING, place, fix,
                    "On one of the ways here no scene has been stored, and then %s.", effect);
    return true;
}

void lint_scene_stack(Lint *lint) {
    const GbsProject *project = lint->project;
    g_autoptr(GHashTable) depths_at = g_hash_table_new(NULL, NULL);
    Flow flow = {.lint = lint,
                 .scenes = pool_array(lint->memory, SceneDepths, (size_t)project->scene_count),
                 .waiting = G_QUEUE_INIT,
                 .depths_at = depths_at};
    enter(&flow, gbs_start_scene(project), EMPTY);
    /* The second round lets lasting button scripts see the depths of scenes that came later. */
    for (int round = 0; round < 2; round++) {
        while (!g_queue_is_empty(&flow.waiting))
            run_scene(&flow, g_queue_pop_head(&flow.waiting));
        for (int i = 0; round == 0 && i < project->scene_count; i++)
            run_scene(&flow, project->scenes[i]);
    }
    if (flow.steps < MOST_STEPS)
        lint_walk(lint, report, &flow);
}
