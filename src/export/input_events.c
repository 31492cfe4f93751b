/* Buttons and the timer. Version 4 forgets button scripts at each change of scene, so every scene that may
 * inherit one attaches it again. Where that depends on the play so far, a variable holds which one it is. */
#include "export/translate.h"
#include "gbs/model/store.h"

enum { TILE_MASK = 7 };

static const char *button_title(Exporter *exporter, int button) {
    char *title = pool_printf(exporter->memory, "%s button", gbs_button_name(button));
    title[0] = g_ascii_toupper(title[0]);
    return title;
}

bool export_binding_outlasts(const Exporter *exporter, int binding) {
    for (int scene = 0; scene < exporter->project->scene_count; scene++)
        if (exporter->bindings.inherited[scene][binding])
            return true;
    return false;
}

const char *export_button_variable(Exporter *exporter, int button) {
    for (int i = 0; i < exporter->project->scene_count; i++)
        if (gbs_sole_binding(&exporter->bindings, exporter->project->scenes[i], button) < 0)
            return export_new_variable(
                exporter, button_title(exporter, button),
                pool_printf(exporter->memory, "%s's script", button_title(exporter, button)));
    return NULL;
}

/* What the button's variable holds while a binding is attached: 0 for one that no scene inherits. */
static int binding_number(const Exporter *exporter, int binding) {
    int number = 0;
    for (int i = GBS_BUTTON_COUNT; i <= binding; i++)
        number += exporter->bindings.items[i].button == exporter->bindings.items[binding].button &&
                  export_binding_outlasts(exporter, i);
    return export_binding_outlasts(exporter, binding) ? number : 0;
}

/* In 1.x these scripts start between steps, and nothing else moves while they run. */
static void write_deferred(Scope *scope, json_t *script) {
    json_t *body = json_array();
    json_t *pixels = value_of(value_property(PLAYER, "pxpos"), "bOR", value_property(PLAYER, "pypos"));
    json_t *wait = event_add(body, "LOOP_WHILE", "{s:o}", "condition",
                             value_of(pixels, "bAND", value_number(TILE_MASK)));
    event_add_bare(event_child(event_label(wait, "While the player is between tiles"), "true"), "IDLE");
    event_add_bare(body, "SCRIPT_LOCK");
    export_add_helper(scope->exporter, script, "Pause the game",
                      "Lets the player finish a step, then holds the game still until this script ends.",
                      body, NULL, NULL);
    translate_list(scope, script, scope->body);
}

static void add_attachment(Scope *scope, json_t *script, const GbsEvent *event, bool is_shared) {
    int button = gbs_bound_button(event);
    json_t *attach = event_add(script, "SET_INPUT_SCRIPT", "{s:o,s:b}", "input", value_buttons(1U << button),
                               "override", true);
    Scope thread = scope_inside(scope, SCOPE_DEFERRED, NULL);
    Scope inside = scope_inside(&thread, SCOPE_GROUP, gbs_branch(event, "true"));
    json_t *body = event_child(attach, "true");
    if (!is_shared ||
        !scope_add_as_custom(&inside, body, button_title(scope->exporter, button),
                             "Each scene that has this button script attaches it when it starts.",
                             write_deferred))
        write_deferred(&inside, body);
}

static void translate_binding(Scope *scope, json_t *script, const GbsEvent *event) {
    Exporter *exporter = scope->exporter;
    int number = 0;
    for (int i = GBS_BUTTON_COUNT; i < exporter->bindings.count; i++)
        if (exporter->bindings.items[i].place->event == event)
            number = binding_number(exporter, i);
    add_attachment(scope, script, event, number > 0);
    const char *variable = export_button_variable(exporter, gbs_bound_button(event));
    if (variable)
        event_add_set(script, variable, value_number(number));
}

static void translate_removal(Exporter *exporter, json_t *script, unsigned buttons) {
    event_add(script, "REMOVE_INPUT_SCRIPT", "{s:o}", "input", value_buttons(buttons));
    for (int button = 0; button < GBS_BUTTON_COUNT; button++)
        if (buttons >> button & 1 && export_button_variable(exporter, button))
            event_add_set(script, export_button_variable(exporter, button), value_number(0));
}

/* ---- Attaching again ---- */

/* The scope in which a binding was written, inside any calls that hold it. */
static Scope *scope_of_binding(Scope *start, const GbsPlace *place) {
    const GbsPlace *call = place->parent;
    while (call && call->event->command != GBS_CALL_CUSTOM_EVENT)
        call = call->parent;
    Scope *scope = pool_one(start->exporter->memory, Scope);
    *scope =
        scope_inside(call ? scope_of_binding(start, call) : start, call ? SCOPE_CALL : SCOPE_SCRIPT, NULL);
    scope->call = call ? call->event : NULL;
    scope->place = *place;
    return scope;
}

static void add_restore(Scope *start, json_t *script, int binding) {
    const GbsPlace *place = start->exporter->bindings.items[binding].place;
    add_attachment(scope_of_binding(start, place), script, place->event, true);
}

static void write_uncertain_restores(Scope *start, json_t *script) {
    Exporter *exporter = start->exporter;
    for (int i = GBS_BUTTON_COUNT; i < exporter->bindings.count; i++) {
        int button = exporter->bindings.items[i].button;
        if (!exporter->bindings.inherited[start->runs_in->index][i] ||
            gbs_sole_binding(&exporter->bindings, start->runs_in, button) >= 0)
            continue;
        json_t *is_attached = value_of(value_variable(export_button_variable(exporter, button)), "eq",
                                       value_number(binding_number(exporter, i)));
        add_restore(start, event_then(event_add_if(script, is_attached)), i);
    }
}

void export_add_button_restores(Exporter *exporter, json_t *script, const GbsScene *scene) {
    Scope start = scope_of_owner(exporter, &(GbsPlace){.scene = scene, .slot = "script"}, NULL);
    bool is_uncertain = false;
    for (int button = 0; button < GBS_BUTTON_COUNT; button++) {
        int sole = gbs_sole_binding(&exporter->bindings, scene, button);
        is_uncertain |= sole < 0;
        if (sole >= GBS_BUTTON_COUNT)
            add_restore(&start, script, sole);
    }
    Scope inside = scope_inside(&start, SCOPE_GROUP, NULL);
    if (is_uncertain && !scope_add_as_custom(&inside, script, "Attach button scripts",
                                             "Attaches again the button scripts that the last scene had.",
                                             write_uncertain_restores))
        write_uncertain_restores(&inside, script);
}

/* ---- By command ---- */

static json_t *add_if_held(json_t *script, const GbsEvent *event) {
    return event_add(script, "IF_INPUT", "{s:o}", "input", value_buttons(gbs_buttons(event)));
}

static void translate_timer(Scope *scope, json_t *script, const GbsEvent *event) {
    json_t *timer = event_add(script, "SET_TIMER_SCRIPT", "{s:f,s:s,s:i}", "duration",
                              translate_seconds(event, "duration"), "units", "time", "timer", 1);
    Scope inside = scope_inside(scope, SCOPE_DEFERRED, gbs_branch(event, "script"));
    write_deferred(&inside, event_child(timer, "script"));
}

bool translate_input_event(Scope *scope, json_t *script, const GbsEvent *event) {
    switch (event->command) {
    case GBS_AWAIT_INPUT: { /* version 4 does not count a button that is already down */
        json_t *test = event_label(add_if_held(script, event), "Wait for a button, unless it is held");
        event_then(test);
        event_add(event_else(test), "AWAIT_INPUT", "{s:o}", "input", value_buttons(gbs_buttons(event)));
        break;
    }
    case GBS_IF_INPUT:
        translate_branches(scope, add_if_held(script, event), event);
        break;
    case GBS_SET_INPUT_SCRIPT:
        translate_binding(scope, script, event);
        break;
    case GBS_REMOVE_INPUT_SCRIPT:
        translate_removal(scope->exporter, script, gbs_buttons(event));
        break;
    case GBS_SET_TIMER_SCRIPT:
        translate_timer(scope, script, event);
        break;
    case GBS_TIMER_RESTART:
    case GBS_TIMER_DISABLE:
        event_add(script, event->command == GBS_TIMER_RESTART ? "TIMER_RESTART" : "TIMER_DISABLE", "{s:i}",
                  "timer", 1);
        break;
    default:
        return false;
    }
    return true;
}
