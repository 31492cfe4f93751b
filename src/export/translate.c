/* Lists of events, and the events that steer a script. */
#include "export/translate.h"

#include "gbs/build/migration.h"
#include "gbs/model/flow.h"
#include "gbs/model/values.h"
#include "gbs/write/write.h"

#include <string.h>

enum {
    DEEPEST_INVOKE = 8,       /* as in 1.x */
    MOST_EXPANSIONS = 100000, /* scripts that invoke each other many times would otherwise fill the memory */
    SMALLEST_SHARED_GROUP = 3 /* events */
};

/* ---- Subroutines ---- */

static void write_body(Scope *scope, json_t *script) {
    translate_list(scope, script, scope->body);
    if (scope->returns_early)
        event_add(script, "DEFINE_LABEL", "{s:s}", "label", scope_return_label(scope));
}

static void add_subroutine(Scope *scope, json_t *script, const char *name, const char *description) {
    Exporter *exporter = scope->exporter;
    if (++exporter->expansions > MOST_EXPANSIONS) {
        export_note(exporter, &scope->outer->place,
                    "Scripts run each other too many times over, so this one is left out.");
    } else if (!scope_add_as_custom(scope, script, name, description, write_body)) {
        scope->label_suffix = pool_printf(exporter->memory, " (%d)", exporter->expansions);
        write_body(scope, event_child(event_label(event_add_bare(script, "GROUP"), name), "true"));
    }
}

static void add_call(Scope *scope, json_t *script, const GbsEvent *call, const GbsCustomEvent *definition) {
    Scope inside = scope_inside(scope, SCOPE_CALL, call ? gbs_branch(call, "script") : definition->script);
    inside.call = call;
    inside.definition = definition;
    const char *name = definition ? definition->name : gbs_string(call, "__name");
    add_subroutine(&inside, script, *name ? name : "Custom event",
                   definition ? gbs_value_string(json_object_get(definition->source, "description"), "")
                              : "");
}

/* A call runs its own copy of the custom event, even if the definition has since changed. */
static void translate_call(Scope *scope, json_t *script, const GbsEvent *call) {
    const GbsCustomEvent *definition =
        gbs_find_custom_event(call->project, gbs_string(call, "customEventId"));
    if (gbs_is_migration_aid(definition) || gbs_script_is_empty(gbs_branch(call, "script")))
        return;
    if (definition)
        json_object_set_new(scope->exporter->called, definition->id, json_true());
    add_call(scope, script, call, definition);
}

/* The last custom script, if it is new, is a definition that the maker did call. It is kept for new calls. */
static void mark_as_spare(Exporter *exporter, guint calls_before) {
    GPtrArray *calls = exporter->kept_calls;
    guint first = 0;
    if (calls->len == calls_before ||
        (g_ptr_array_find(calls, calls->pdata[calls->len - 1], &first) && first < calls_before))
        return;
    json_t *record = calls->pdata[calls->len - 1];
    const char *old = json_string_value(json_object_get(record, "description"));
    json_object_set_new(record, "description",
                        json_sprintf("%s%sIts calls run their own copies.\ncartwright-ignore: unused-script",
                                     old, old[0] ? "\n" : ""));
}

/* A definition that is the same as its calls' copies comes out as the custom script that they already share.
 */
void translate_custom_events(Exporter *exporter) {
    g_autoptr(json_t) unused_call = json_array();
    for (int i = 0; i < exporter->project->custom_event_count; i++) {
        const GbsCustomEvent *definition = exporter->project->custom_events[i];
        if (gbs_is_migration_aid(definition))
            continue;
        bool is_called = json_object_get(exporter->called, definition->id);
        Scope scope =
            scope_of_owner(exporter, &(GbsPlace){.custom_event = definition, .slot = "script"}, NULL);
        json_array_clear(unused_call);
        exporter->disabled_depth += is_called;
        guint calls_before = exporter->kept_calls->len;
        add_call(&scope, unused_call, NULL, definition);
        exporter->disabled_depth -= is_called;
        if (is_called && !json_object_get(json_array_get(unused_call, 0), "children"))
            mark_as_spare(exporter, calls_before);
        if (json_object_get(json_array_get(unused_call, 0), "children"))
            export_note(exporter, &scope.place,
                        "A custom script of version 4 cannot do what this does, so it is %s.",
                        is_called ? "written out at each call" : "left out; nothing calls it");
    }
}

static const char *name_in_scene(const Scope *scope, const char *name) {
    g_autofree char *scene = g_strdelimit(gbs_scene_title(scope->runs_in), "/\\", '-');
    return pool_printf(scope->exporter->memory, "%s/%s", scene, name);
}

void translate_invoked(Scope *scope, json_t *script, const GbsActor *actor) {
    int depth = scope->kind == SCOPE_INVOKED;
    for (const Scope *outer = scope->outer; outer; outer = outer->outer)
        depth += outer->kind == SCOPE_INVOKED;
    if (depth > DEEPEST_INVOKE) {
        export_note(scope->exporter, &scope->place,
                    "Invoked scripts nest more than %d deep here, which fails in 1.x. The export stops at "
                    "that depth.",
                    DEEPEST_INVOKE);
        return;
    }
    if (gbs_script_is_empty(actor->script))
        return;
    Scope inside = scope_inside(scope, SCOPE_INVOKED, actor->script);
    inside.place = (GbsPlace){.scene = actor->scene, .actor = actor, .slot = "script"};
    g_autofree char *title = gbs_actor_title(actor);
    add_subroutine(&inside, script, name_in_scene(scope, title),
                   "This actor's script, which others also run.");
}

/* ---- Groups. One that stands in several places with the same label and events, whichever actors they name,
 * becomes a custom script. ---- */

static bool is_label(const GbsEvent *event) {
    return event->command == GBS_DEFINE_LABEL;
}

static bool count_event(const GbsPlace *place, void *count) {
    (void)place;
    ++*(int *)count;
    return true;
}

/* In a group's text, puts a number for each actor, by the order in which they are first named. */
typedef struct {
    GString *text;
    int count;
} ActorNumbering;

static bool number_actor(const GbsPlace *place, void *data) {
    ActorNumbering *numbering = data;
    const GbsActor *actor = gbs_find_actor(place->scene, gbs_string(place->event, "actorId"));
    if (!actor)
        return true;
    g_autofree char *named = g_strdup_printf("\"actorId\":\"%s\"", actor->id),
                    *numbered = g_strdup_printf("\"actorId\":%d", numbering->count);
    numbering->count += g_string_replace(numbering->text, named, numbered, 0) > 0;
    return true;
}

/* NULL for a group that is not worth sharing. Free it with g_free. */
static char *group_key(const GbsPlace *place) {
    const GbsEvent *group = place->event;
    const GbsScript *body = gbs_branch(group, "true");
    int count = 0;
    gbs_walk_script(&(GbsPlace){0}, body, count_event, &count);
    if (!*gbs_string(group, "__label") || count < SMALLEST_SHARED_GROUP || gbs_script_holds(body, is_label))
        return NULL;
    g_autoptr(json_t) events = gbs_script_to_json(body);
    g_autofree char *text = json_dumps(events, JSON_COMPACT | JSON_SORT_KEYS);
    ActorNumbering numbering = {g_string_new(text), 0};
    gbs_walk_script(place, body, number_actor, &numbering);
    g_string_append(numbering.text, gbs_string(group, "__label"));
    return g_string_free(numbering.text, false);
}

static bool survey_event(const GbsPlace *place, void *data) {
    Exporter *exporter = data;
    exporter->uses[place->event->command] = true;
    const GbsAsset *worn = export_sheet(exporter, gbs_string(place->event, "spriteSheetId"));
    if (worn && place->event->command == GBS_PLAYER_SET_SPRITE)
        exporter->is_worn[worn->index] = true;
    g_autofree char *key = place->event->command == GBS_GROUP ? group_key(place) : NULL;
    if (!key)
        return true;
    const json_t *before = json_object_get(exporter->group_counts, key);
    json_int_t count = json_integer_value(json_object_get(before, "count")) + 1;
    bool is_one_scene =
        !before || json_integer_value(json_object_get(before, "scene")) == place->scene->index;
    json_object_set_new(
        exporter->group_counts, key,
        json_pack("{s:I,s:i}", "count", count, "scene", is_one_scene ? place->scene->index : -1));
    return true;
}

void translate_survey(Exporter *exporter) {
    for (int i = 0; i < exporter->project->scene_count; i++)
        gbs_walk_scene(exporter->project->scenes[i], survey_event, exporter);
}

static void write_group(Scope *scope, json_t *script) {
    translate_list(scope, script, gbs_branch(scope->place.event, "true"));
}

static void translate_group(Scope *scope, json_t *script, const GbsEvent *group) {
    g_autofree char *key = scope_is_within(scope, SCOPE_CALL) ? NULL : group_key(&scope->place);
    const json_t *repeats = key ? json_object_get(scope->exporter->group_counts, key) : NULL;
    Scope inside = scope_inside(scope, SCOPE_GROUP, NULL);
    if (json_integer_value(json_object_get(repeats, "count")) > 1) {
        const char *name = gbs_string(group, "__label");
        bool is_one_scene = json_integer_value(json_object_get(repeats, "scene")) >= 0;
        if (scope_add_as_custom(&inside, script, is_one_scene ? name_in_scene(scope, name) : name, "",
                                write_group))
            return;
    }
    write_group(&inside, event_child(event_add_bare(script, "GROUP"), "true"));
}

/* ---- Tests and jumps ---- */

void translate_branches(Scope *scope, json_t *test, const GbsEvent *event) {
    translate_list(scope, event_then(test), gbs_branch(event, "true"));
    for (const GbsBranch *branch = event->children; branch; branch = branch->next) {
        if (strcmp(branch->name, "false") != 0)
            continue;
        json_t *otherwise = event_child(test, "false");
        translate_list(scope, otherwise, &branch->script);
        event_put(test, "__disableElse",
                  json_boolean(!json_array_size(otherwise) || !gbs_branch_is_live(event, branch)));
    }
}

static void translate_switch(Scope *scope, json_t *script, const GbsEvent *event) {
    json_t *choice = event_add_switch(script, scope_variable(scope, "variable"));
    for (int i = 0; i < translate_clamped(event, "choices", 0, GBS_MAX_CASES); i++)
        translate_list(scope, event_case(choice, gbs_case_value(event, i) & UINT8_MAX),
                       gbs_case_branch(event, i));
    if (!gbs_script_is_empty(gbs_branch(event, "false")))
        translate_list(scope, event_else(choice), gbs_branch(event, "false"));
}

static void translate_loop(Scope *scope, json_t *script, const GbsEvent *event) {
    json_t *body = event_child(event_add_bare(script, "LOOP"), "true");
    translate_list(scope, body, gbs_branch(event, "true"));
    event_add_bare(body, "IDLE"); /* 1.x pauses for a frame at each pass */
}

static void translate_label(Scope *scope, json_t *script, const GbsEvent *event) {
    const char *command = event->command == GBS_DEFINE_LABEL ? "DEFINE_LABEL" : "GOTO_LABEL";
    const char *own = gbs_string(event, "label"), *label = scope_label(scope, own);
    bool is_repeat = false;
    if (label && event->command == GBS_DEFINE_LABEL) {
        const Scope *home = scope;
        while (!home->body)
            home = home->outer;
        is_repeat = scope_find_label(home->body, own) != event;
    }
    json_t *added = event_add(script, command, "{s:s}", "label", label ? label : own);
    if (label && !is_repeat)
        return;
    event_put(added, "__comment", json_true());
    export_note(scope->exporter, &scope->place, "The label \"%s\" is %s, so this event is disabled.", own,
                is_repeat ? "defined earlier in the script" : "not defined in this script");
}

void translate_stop(Scope *scope, json_t *script) {
    const char *label = scope_return_label(scope);
    if (label)
        event_add(script, "GOTO_LABEL", "{s:s}", "label", label);
    else
        event_add_bare(script, "STOP");
}

/* A plugin's event is kept as it is, and works once version 4 has that plugin. One that merely shares its
 * name with a later event of GB Studio's own did nothing in 1.x, and is disabled. */
static void keep_unknown(Scope *scope, json_t *script, const GbsEvent *event) {
    json_t *kept =
        event_add(script, "", "o", json_is_object(event->args) ? json_deep_copy(event->args) : json_object());
    json_object_set_new(kept, "command", json_string(event->name));
    for (const GbsBranch *branch = event->children; branch; branch = branch->next)
        translate_list(scope, event_child(kept, branch->name), &branch->script);
    if (gbs_command_named(event->name, EXPORT_MAJOR_VERSION) != GBS_UNKNOWN) {
        event_put(kept, "__comment", json_true());
        export_note(scope->exporter, &scope->place, "1.x skips %s, so it is disabled.", event->name);
    } else {
        export_note(scope->exporter, &scope->place,
                    "%s is not one of GB Studio's own events. It is kept unchanged, and is skipped until you "
                    "install its plugin for version 4.",
                    event->name);
    }
}

static bool translate_flow_event(Scope *scope, json_t *script, const GbsEvent *event) {
    switch (event->command) {
    case GBS_END:
        break;
    case GBS_COMMENT:
        event_add(script, "COMMENT", "{s:s}", "text", gbs_string(event, "text"));
        break;
    case GBS_GROUP:
        translate_group(scope, script, event);
        break;
    case GBS_CALL_CUSTOM_EVENT:
        translate_call(scope, script, event);
        break;
    case GBS_SWITCH:
        translate_switch(scope, script, event);
        break;
    case GBS_LOOP:
        translate_loop(scope, script, event);
        break;
    case GBS_DEFINE_LABEL:
    case GBS_GOTO_LABEL:
        translate_label(scope, script, event);
        break;
    case GBS_STOP:
        translate_stop(scope, script);
        break;
    case GBS_WAIT:
        event_add(script, "WAIT", "{s:f,s:s}", "time", translate_seconds(event, "time"), "units", "time");
        break;
    case GBS_CARTWRIGHT_TRIAL:
        event_add(script, "COMMENT", "{s:s+}", "text", "Cartwright plays a trial here. Its rules:\n",
                  gbs_string(event, "rules"));
        event_add_set(script, scope_variable(scope, "variable"), value_number(true));
        export_note(scope->exporter, &scope->place,
                    "Only Cartwright's engine plays a trial, so here it counts as passed.");
        break;
    default:
        return false;
    }
    return true;
}

/* What the editor knows of an event passes to those that it became. */
static void carry_editor_state(json_t *script, size_t first, const GbsEvent *event) {
    for (size_t i = first; i < json_array_size(script); i++) {
        json_t *made = json_array_get(script, i);
        if (event->disabled)
            event_put(made, "__comment", json_true());
        if (i == first && *gbs_string(event, "__label"))
            event_label(made, gbs_string(event, "__label"));
        if (gbs_flag(event, "__collapse"))
            event_put(made, "__collapse", json_true());
    }
}

void translate_event(Scope *scope, json_t *script, const GbsEvent *event) {
    const GbsEvent *holder = scope->place.event;
    size_t first = json_array_size(script);
    scope->place.event = event;
    scope->exporter->disabled_depth += event->disabled;
    if (!translate_flow_event(scope, script, event) && !translate_variable_event(scope, script, event) &&
        !translate_actor_event(scope, script, event) && !translate_scene_event(scope, script, event) &&
        !translate_input_event(scope, script, event) && !translate_screen_event(scope, script, event) &&
        !translate_text_event(scope, script, event))
        keep_unknown(scope, script, event);
    carry_editor_state(script, first, event);
    scope->exporter->disabled_depth -= event->disabled;
    scope->place.event = holder;
}

void translate_list(Scope *scope, json_t *script, const GbsScript *list) {
    for (const GbsEvent *event = list->first; event; event = event->next)
        translate_event(scope, script, event);
}
