/* unused-script and endless-recursion. */
#include "lint/rules.h"

#include <string.h>

static const GbsCustomEvent *called_by(const GbsEvent *event) {
    return event->command == GBS_CALL_CUSTOM_EVENT
               ? gbs_find_custom_event(event->project, gbs_string(event, "customEventId"))
               : NULL;
}

/* ---- Which scripts are used ---- */

typedef struct {
    Lint *lint;
    GQueue waiting;
    bool by_mention; /* the present script is one that a mention leads to */
} Uses;

static void use(Uses *uses, const GbsCustomEvent *custom, bool by_mention) {
    LintScriptUse *known = custom ? &uses->lint->scripts[custom->index] : NULL;
    if (!known || (known->used && (known->mentioned || !by_mention)))
        return;
    known->used = true;
    known->mentioned = by_mention;
    g_queue_push_tail(&uses->waiting, (void *)custom);
}

static void use_named(const char *key, const char *word, void *data) {
    (void)key;
    Uses *uses = data;
    use(uses, lint_named(uses->lint->scripts_by_name, word), true);
}

static bool note_uses(const GbsPlace *place, void *data) {
    Uses *uses = data;
    use(uses, called_by(place->event), uses->by_mention);
    if (lint_is_opaque(place->event))
        lint_each_word(place->event, use_named, uses);
    return true;
}

void lint_find_used_scripts(Lint *lint) {
    const GbsProject *project = lint->project;
    lint->scripts = pool_array(lint->memory, LintScriptUse, (size_t)project->custom_event_count);
    Uses uses = {.lint = lint, .waiting = G_QUEUE_INIT};
    for (int i = 0; project->custom_event_count > 0 && i < project->scene_count; i++)
        gbs_walk_scene(project->scenes[i], note_uses, &uses);
    while (!g_queue_is_empty(&uses.waiting)) {
        const GbsCustomEvent *custom = g_queue_pop_head(&uses.waiting);
        uses.by_mention = lint->scripts[custom->index].mentioned;
        gbs_walk_script(&(GbsPlace){.custom_event = custom}, custom->script, note_uses, &uses);
    }
}

static bool note_callee(const GbsPlace *place, void *is_callee) {
    const GbsCustomEvent *custom = called_by(place->event);
    if (custom && custom != place->custom_event)
        ((bool *)is_callee)[custom->index] = true;
    return true;
}

/* One that only another unused script calls is left out, unless a variable depends on it. */
static void report_unused(Lint *lint) {
    const GbsProject *project = lint->project;
    bool *is_callee = pool_array(lint->memory, bool, (size_t)project->custom_event_count);
    for (int i = 0; i < project->custom_event_count; i++)
        if (!lint->scripts[i].used)
            gbs_walk_script(&(GbsPlace){.custom_event = project->custom_events[i]},
                            project->custom_events[i]->script, note_callee, is_callee);
    for (int i = 0; i < project->custom_event_count; i++) {
        const GbsCustomEvent *custom = project->custom_events[i];
        int starved = lint->scripts[i].starved;
        if (lint->scripts[i].used || gbs_script_is_empty(custom->script) || (is_callee[i] && starved == 0))
            continue;
        LintFinding *finding = lint_report(
            lint, "unused-script", CW_SEVERITY_WARNING, &(GbsPlace){.custom_event = custom},
            "Call it, or delete it.", "No scene calls it%s.",
            starved == 0 ? ""
                         : pool_printf(lint->memory, ", so nothing sets %d %s that the game reads", starved,
                                       starved == 1 ? "variable" : "variables"));
        finding->unused = starved == 0 ? custom->name : NULL;
    }
}

/* ---- Recursion ----
 * A depth-first search follows only the calls that are sure to be made: those outside any condition, with
 * nothing before them that might end the script. One that leads to a script still in progress never ends. */

enum { DEEPEST_CALL = 64 };
typedef enum { UNSEEN, IN_PROGRESS, RETURNS, MAY_NOT_RETURN } Outcome;

typedef struct {
    Lint *lint;
    GHashTable *outcomes; /* by script */
    int depth;
} Calls;

static bool note_way_out(const GbsPlace *place, void *found) {
    const GbsEvent *event = place->event;
    unsigned traits = gbs_command_info(event->command)->traits;
    *(bool *)found |= (traits & GBS_ENDS_SCRIPT) || lint_may_do_anything(event) ||
                      event->command == GBS_GOTO_LABEL || event->command == GBS_LOAD_DATA ||
                      event->command == GBS_LOOP || event->command == GBS_ACTOR_STOP_UPDATE ||
                      event->command == GBS_CALL_CUSTOM_EVENT || event->command == GBS_ACTOR_INVOKE;
    return !(traits & GBS_DEFERS);
}

static Outcome enter(Calls *calls, const GbsPlace *owner, const GbsScript *script);

static Outcome follow_call(Calls *calls, const GbsPlace *call) {
    const GbsEvent *event = call->event;
    GbsPlace owner = *call;
    const GbsScript *script = NULL;
    if (event->command == GBS_ACTOR_INVOKE) {
        const GbsActor *actor = lint_actor_meant(call, gbs_string(event, "actorId"));
        owner = (GbsPlace){.scene = call->scene, .actor = actor, .slot = "script"};
        script = actor ? actor->script : NULL;
    } else if (gbs_supports(event->project, GBS_VIRTUAL_MACHINE)) {
        owner.custom_event = called_by(event);
        script = owner.custom_event ? owner.custom_event->script : NULL;
    }
    Outcome outcome = script ? enter(calls, &owner, script) : MAY_NOT_RETURN;
    if (outcome == IN_PROGRESS)
        lint_report(
            calls->lint, "endless-recursion", lint_severity_in_play(calls->lint, call), call,
            "Use a loop, or put the call inside a condition that stops being true.",
            "It always calls a script that is still running, so the calls pile up until the game crashes.");
    return outcome == RETURNS ? RETURNS : MAY_NOT_RETURN;
}

static Outcome follow(Calls *calls, const GbsPlace *owner, const GbsScript *script) {
    for (const GbsEvent *event = script->first; event; event = event->next) {
        GbsPlace place = *owner;
        place.event = event;
        bool may_leave = false;
        if (event->disabled)
            continue;
        if (event->command == GBS_CALL_CUSTOM_EVENT || event->command == GBS_ACTOR_INVOKE)
            may_leave = follow_call(calls, &place) != RETURNS;
        else if (event->command == GBS_GROUP || event->command == GBS_LOOP)
            may_leave =
                follow(calls, owner, gbs_branch(event, "true")) != RETURNS || event->command == GBS_LOOP;
        else if (note_way_out(&place, &may_leave))
            for (const GbsBranch *branch = event->children; branch; branch = branch->next)
                gbs_walk_script(owner, &branch->script, note_way_out, &may_leave);
        if (may_leave)
            return MAY_NOT_RETURN;
    }
    return RETURNS;
}

static Outcome enter(Calls *calls, const GbsPlace *owner, const GbsScript *script) {
    Outcome outcome = (Outcome)GPOINTER_TO_INT(g_hash_table_lookup(calls->outcomes, script));
    if (outcome != UNSEEN || calls->depth >= DEEPEST_CALL)
        return outcome;
    g_hash_table_insert(calls->outcomes, (void *)script, GINT_TO_POINTER(IN_PROGRESS));
    calls->depth++;
    outcome = follow(calls, owner, script);
    calls->depth--;
    g_hash_table_insert(calls->outcomes, (void *)script, GINT_TO_POINTER(outcome));
    return outcome;
}

static bool check_call(const GbsPlace *place, void *calls) {
    if (place->event->command == GBS_CALL_CUSTOM_EVENT || place->event->command == GBS_ACTOR_INVOKE)
        follow_call(calls, place);
    return true;
}

void lint_scripts(Lint *lint) {
    g_autoptr(GHashTable) outcomes = g_hash_table_new(NULL, NULL);
    report_unused(lint);
    lint_walk(lint, check_call, &(Calls){.lint = lint, .outcomes = outcomes});
}
