/* What the names in a 1.x script mean where they stand, and how a custom script reaches those things. */
#include "export/translate.h"
#include "gbs/model/flow.h"
#include "gbs/model/store.h"
#include "gbs/model/values.h"

#include <string.h>

/* GB Studio silently empties a script that is nested six deep, and the export's own helpers need two levels.
 */
enum { DEEPEST_CUSTOM = 3 };

Scope scope_of_owner(Exporter *exporter, const GbsPlace *owner, const GbsScript *body) {
    return (Scope){exporter,     SCOPE_SCRIPT,      .place = *owner, .runs_in = owner->scene,
                   .body = body, .label_suffix = ""};
}

Scope scope_inside(Scope *outer, ScopeKind kind, const GbsScript *body) {
    return (Scope){outer->exporter, kind, outer, outer->place, outer->runs_in, body, .label_suffix = ""};
}

bool scope_is_within(const Scope *scope, ScopeKind kind) {
    return scope && (scope->kind == kind || scope_is_within(scope->outer, kind));
}

/* Something in `scope` needs what only `home` has, so no scope in between can be a custom script. */
static void tie(Scope *scope, const Scope *home) {
    for (; scope != home; scope = scope->outer)
        if (scope->custom)
            scope->custom->is_tied = true;
}

/* A thread that starts later cannot reach the parameters of the custom script that began it. */
static void use_parameter(const Scope *scope, const Scope *holder) {
    for (; scope != holder; scope = scope->outer)
        holder->custom->is_tied |= scope->kind == SCOPE_DEFERRED;
}

/* The innermost call whose parameters are in reach, or NULL. */
static Scope *enclosing_call(Scope *scope) {
    while (scope && scope->kind != SCOPE_CALL && scope->kind != SCOPE_INVOKED)
        scope = scope->outer;
    return scope && scope->kind == SCOPE_CALL ? scope : NULL;
}

static bool is_parameter(const char *name) {
    return g_ascii_isdigit(name[0]) && !name[1];
}

/* `table` is "variables" or "actors". */
static const char *parameter_name(const Scope *call, const char *table, const char *noun,
                                  const char *number) {
    const json_t *source = call->definition ? call->definition->source : NULL;
    const char *name = gbs_value_string(
        json_object_get(json_object_get(json_object_get(source, table), number), "name"), "");
    return *name ? name : pool_printf(call->exporter->memory, "%s %c", noun, 'A' + number[0] - '0');
}

/* ---- Variables ---- */

void custom_script_pass_variable(CustomScript *custom, const char *parameter, const char *name,
                                 const char *variable, bool by_reference) {
    g_autofree char *key = g_strdup_printf("$variable[%s]$", parameter);
    json_object_set_new(
        custom->variables, parameter,
        json_pack("{s:s,s:s,s:b}", "id", parameter, "name", name, "passByReference", by_reference));
    json_object_set_new(custom->arguments, key, value_variable(variable));
}

/* Whether the owner has a script that runs away from it. */
static bool shares_locals(const Exporter *exporter, const GbsPlace *owner) {
    for (int i = GBS_BUTTON_COUNT; i < exporter->bindings.count; i++) {
        const GbsPlace *place = exporter->bindings.items[i].place;
        if (place->scene == owner->scene && place->actor == owner->actor &&
            place->trigger == owner->trigger && export_binding_outlasts(exporter, i))
            return true;
    }
    return owner->actor && gbs_actor_is_named_by(owner->actor, GBS_ACTOR_INVOKE);
}

/* `user` is the scope whose event needs the variable, and `scope` the one in which `name` is written. */
static const char *find_variable(Scope *user, Scope *scope, const char *name, bool is_parameter_name) {
    Exporter *exporter = scope->exporter;
    Scope *call = is_parameter_name ? enclosing_call(scope) : NULL;
    if (call) {
        const char *passed = call->call ? gbs_call_variable(call->call, name) : "0";
        if (!call->custom || !is_parameter(name))
            return call->call ? find_variable(user, call->outer, passed, true) : passed;
        const char *parameter = pool_printf(exporter->memory, "V%s", name);
        use_parameter(user, call);
        custom_script_pass_variable(
            call->custom, parameter, parameter_name(call, "variables", "Variable", name),
            call->call ? find_variable(call->outer, call->outer, passed, true) : passed, true);
        return parameter;
    }
    if (name[0] == 'L' && name[1] >= '0' && name[1] <= '3' && !name[2] && scope->place.scene) {
        if (shares_locals(exporter, &scope->place))
            return export_shared_local(exporter, &scope->place, name);
        tie(user, NULL);
        return name;
    }
    return name[strspn(name, G_CSET_DIGITS)]
               ? export_new_variable(exporter, pool_printf(exporter->memory, "named %s", name), name)
               : name;
}

const char *scope_named_variable(Scope *scope, const char *name) {
    bool is_lettered = name[0] == 'V';
    return find_variable(scope, scope, name + is_lettered, is_lettered);
}

const char *scope_variable(Scope *scope, const char *key) {
    return find_variable(scope, scope, gbs_variable(scope->place.event, key), true);
}

/* ---- Actors ---- */

static void pass_actor(CustomScript *custom, const char *parameter, const char *name, const char *actor) {
    g_autofree char *key = g_strdup_printf("$actor[%s]$", parameter);
    json_object_set_new(custom->actors, parameter, json_pack("{s:s,s:s}", "id", parameter, "name", name));
    json_object_set_new(custom->arguments, key, json_string(actor));
}

/* How an event in `scope` names an actor of the scene that it runs in. */
static const char *id_of(Scope *scope, const GbsActor *actor) {
    Exporter *exporter = scope->exporter;
    Scope *holder = scope;
    while (holder && !holder->custom)
        holder = holder->outer;
    if (!holder)
        return export_id(exporter, actor, actor->id);
    use_parameter(scope, holder);
    holder->custom->is_tied |= holder->kind == SCOPE_CALL; /* whose parameters are its maker's */
    const char *passed = id_of(holder->outer, actor);
    for (size_t slot = 0;; slot++) {
        const char *parameter = pool_printf(exporter->memory, "%zu", slot);
        g_autofree char *key = g_strdup_printf("$actor[%s]$", parameter), *title = gbs_actor_title(actor);
        const char *held = json_string_value(json_object_get(holder->custom->arguments, key));
        if (!held)
            pass_actor(holder->custom, parameter, title, passed);
        if (!held || strcmp(held, passed) == 0)
            return parameter;
    }
}

/* 1.x knows an actor by its place in the scene's list, even once the scene has changed. */
static ScopeActor actor_in_play(Scope *user, const GbsActor *named) {
    int position = named ? export_actor_position(user->exporter, named) : -1;
    if (position < 0)
        return (ScopeActor){NULL, PLAYER};
    for (int i = 0; i < user->runs_in->actor_count; i++)
        if (export_actor_position(user->exporter, user->runs_in->actors[i]) == position)
            return (ScopeActor){user->runs_in->actors[i], id_of(user, user->runs_in->actors[i])};
    return (ScopeActor){NULL, NULL};
}

static ScopeActor find_actor(Scope *user, Scope *scope, const char *id) {
    Scope *call = enclosing_call(scope);
    if (strcmp(id, PLAYER) == 0 || (call && !is_parameter(id) && !call->call))
        return (ScopeActor){NULL, PLAYER};
    if (!call)
        return actor_in_play(user, strcmp(id, "$self$") == 0 ? scope->place.actor
                                                             : gbs_find_actor(scope->place.scene, id));
    if (!call->custom || !is_parameter(id))
        return call->call ? find_actor(user, call->outer, gbs_call_actor(call->call, id))
                          : (ScopeActor){NULL, PLAYER};
    ScopeActor passed = call->call ? find_actor(call->outer, call->outer, gbs_call_actor(call->call, id))
                                   : (ScopeActor){NULL, PLAYER};
    if (!passed.id)
        return passed;
    use_parameter(user, call);
    pass_actor(call->custom, id, parameter_name(call, "actors", "Actor", id), passed.id);
    return (ScopeActor){passed.actor, id};
}

ScopeActor scope_actor(Scope *scope, const char *id) {
    return find_actor(scope, scope, id);
}

ScopeActor scope_own_actor(Scope *scope) {
    return actor_in_play(scope, scope->place.actor);
}

/* ---- Labels ---- */

const GbsEvent *scope_find_label(const GbsScript *script, const char *label) {
    for (const GbsEvent *event = script->first; event; event = event->next) {
        if (event->disabled || event->command == GBS_CALL_CUSTOM_EVENT ||
            gbs_command_info(event->command)->traits & GBS_DEFERS)
            continue;
        if (event->command == GBS_DEFINE_LABEL && strcmp(gbs_string(event, "label"), label) == 0)
            return event;
        for (const GbsBranch *branch = event->children; branch; branch = branch->next) {
            const GbsEvent *found =
                gbs_branch_is_live(event, branch) ? scope_find_label(&branch->script, label) : NULL;
            if (found)
                return found;
        }
    }
    return NULL;
}

const char *scope_label(Scope *scope, const char *label) {
    for (Scope *home = scope; home;
         home = home->kind == SCOPE_CALL || home->kind == SCOPE_GROUP ? home->outer : NULL) {
        if (!home->body || !scope_find_label(home->body, label))
            continue;
        tie(scope, home);
        /* GB Studio's loops take numbers for their own labels. */
        return pool_printf(scope->exporter->memory, "%s%s%s", g_ascii_isalpha(label[0]) ? "" : "label ",
                           label, home->label_suffix);
    }
    return NULL;
}

const char *scope_return_label(Scope *scope) {
    Scope *home = scope;
    while (home && (home->kind == SCOPE_CALL || home->kind == SCOPE_GROUP))
        home = home->outer;
    if (!home || home->kind != SCOPE_INVOKED)
        return NULL;
    tie(scope, home);
    home->returns_early = true;
    return pool_printf(scope->exporter->memory, "end of the actor's script%s", home->label_suffix);
}

/* ---- Custom scripts ---- */

CustomScript custom_script_new(json_t *body) {
    return (CustomScript){body, json_object(), json_object(), json_object(), false};
}

static void custom_script_free(const CustomScript *custom) {
    json_decref(custom->script);
    json_decref(custom->variables);
    json_decref(custom->actors);
    json_decref(custom->arguments);
}

/* Scripts of the same name and events are one. */
json_t *export_add_call(Exporter *exporter, json_t *script, const char *name, const char *description,
                        CustomScript custom) {
    g_autofree char *events = json_dumps(custom.script, JSON_COMPACT | JSON_SORT_KEYS);
    g_autofree char *key = g_strconcat(name, "\n", events, NULL);
    json_t *record = json_object_get(exporter->custom_scripts, key);
    if (!record) {
        g_autofree char *own_name = gbs_unique_name(exporter->script_names, name, " ");
        const char *slash = strrchr(own_name, '/');
        record = json_pack("{s:s,s:s,s:s,s:s,s:O,s:O,s:O}", "id", export_new_id(exporter), "name", own_name,
                           "symbol", export_symbol(exporter, "script", slash ? slash + 1 : own_name),
                           "description", description, "variables", custom.variables, "actors", custom.actors,
                           "script", custom.script);
        json_object_set_new(exporter->custom_scripts, key, record);
    }
    g_ptr_array_add(exporter->kept_calls, record);
    json_t *call =
        event_add(script, "CALL_CUSTOM_EVENT", "{s:O}", "customEventId", json_object_get(record, "id"));
    json_object_update(json_object_get(call, "args"), custom.arguments);
    custom_script_free(&custom);
    return call;
}

json_t *export_add_helper(Exporter *exporter, json_t *script, const char *name, const char *description,
                          json_t *body, const char *actor, const char *variable) {
    CustomScript custom = custom_script_new(body);
    if (actor)
        pass_actor(&custom, "0", "Actor", actor);
    if (variable)
        custom_script_pass_variable(&custom, "V0", "Variable", variable, true);
    return export_add_call(exporter, script, pool_printf(exporter->memory, "Classic/%s", name), description,
                           custom);
}

bool scope_add_as_custom(Scope *scope, json_t *script, const char *name, const char *description,
                         ScopeWriter *write) {
    int depth = 0;
    for (const Scope *outer = scope->outer; outer; outer = outer->outer)
        depth += (outer->custom != NULL) + (outer->kind == SCOPE_DEFERRED);
    if (depth >= DEEPEST_CUSTOM)
        return false;
    CustomScript custom = custom_script_new(json_array());
    Scope attempt = *scope;
    attempt.custom = &custom;
    guint calls_before = scope->exporter->kept_calls->len;
    write(&attempt, custom.script);
    if (custom.is_tied) {
        custom_script_free(&custom);
        g_ptr_array_set_size(scope->exporter->kept_calls, (gint)calls_before);
    } else {
        export_add_call(scope->exporter, script, name, description, custom);
    }
    return !custom.is_tied;
}

void export_write_custom_scripts(Exporter *exporter) {
    for (void *entry = json_object_iter(exporter->custom_scripts); entry;
         entry = json_object_iter_next(exporter->custom_scripts, entry)) {
        json_t *record = json_object_iter_value(entry);
        if (!g_ptr_array_find(exporter->kept_calls, record, NULL))
            continue; /* only an attempt that was given up called it */
        export_resource(
            exporter,
            export_path(exporter, "project/scripts", json_string_value(json_object_get(record, "name"))),
            "script", json_incref(record));
    }
}
