/* too-many-variables, and variable-never-set: something reads a variable that nothing can change from 0. One
 * walk over all events collects the variables that are read and those that are set, whatever the order in
 * which scripts run. A plugin or raw code counts as setting every variable that it mentions. */
#include "lint/rules.h"

#include "gbs/model/values.h"

#include <string.h>

typedef struct {
    GbsPlace place; /* of the first */
    const char *name, *key;
} Reading;

typedef struct {
    Lint *lint;
    const GbsPlace *place;
    GHashTable *set, *read; /* by lint_variable_key; `set` leads to the custom script that sets it, if any */
    GHashTable *counted;    /* those that are sure to take a slot */
    bool is_guess;          /* the present event may not be compiled, or its word may be no variable */
    GHashTable *by_symbol;
    Reading *readings;
    int reading_count;
} Uses;

char *lint_variable_key(const GbsPlace *place, const char *name) {
    const char *owner = place->actor     ? place->actor->id
                        : place->trigger ? place->trigger->id
                        : place->scene   ? place->scene->id
                                         : "";
    return name[0] == 'L' ? g_strconcat(owner, "__", name, NULL) : g_strdup(name);
}

const char *lint_variable_title(Lint *lint, const char *name) {
    const char *given = gbs_variable_name(lint->project, name);
    return name[0] == 'L' ? pool_printf(lint->memory, "local %s", name + 1)
           : given        ? pool_printf(lint->memory, "variable %s, \"%s\"", name, given)
                          : pool_printf(lint->memory, "variable %s", name);
}

static void note(Uses *uses, const char *spelt, bool sets) {
    const GbsPlace *place = uses->place;
    const char *name = gbs_plain_variable(spelt);
    bool is_local = name[0] == 'L' && g_ascii_isdigit(name[1]);
    if (!g_ascii_isdigit(name[0]) && (!is_local || place->custom_event))
        return;
    g_autofree char *key = lint_variable_key(place, name);
    Pool *memory = uses->lint->memory;
    if (!uses->is_guess && !g_hash_table_contains(uses->counted, key))
        g_hash_table_add(uses->counted, pool_strdup(memory, key));
    bool is_in_game = place->scene && uses->lint->result.linked[place->scene->index];
    if (g_hash_table_contains(sets ? uses->set : uses->read, key) || (!sets && !is_in_game))
        return;
    char *kept = pool_strdup(memory, key);
    g_hash_table_insert(sets ? uses->set : uses->read, kept,
                        place->scene ? NULL : (void *)place->custom_event);
    if (!sets)
        *pool_append(memory, uses->readings, uses->reading_count) =
            (Reading){*place, pool_strdup(memory, name), kept};
}

/* Up to 3.0, digits inside a custom script are its parameters. */
static void note_argument(Uses *uses, const char *name, bool sets) {
    const GbsProject *project = uses->lint->project;
    bool old = !gbs_supports(project, GBS_LETTERED_PARAMETERS);
    if (!old || !(uses->place->custom_event || lint_enclosing_call(uses->place)))
        note(uses, name, sets);
}

/* Text and formulas read a variable as $12$. */
static void note_printed(Uses *uses, const char *text) {
    for (const char *c = strchr(text, '$'); c; c = strchr(c + 1, '$')) {
        size_t length = strspn(c + 1, "L0123456789");
        if (length == 0 || c[length + 1] != '$')
            continue;
        g_autofree char *name = g_strndup(c + 1, length);
        note(uses, name, false);
        c += length + 1;
    }
}

static void note_value(Uses *uses, json_t *value) {
    if (json_is_string(value))
        note_printed(uses, json_string_value(value));
    if (g_strcmp0(json_string_value(json_object_get(value, "type")), "variable") == 0)
        note_argument(uses, gbs_value_string(value, "none"), false);
    for (size_t i = 0; i < json_array_size(value); i++)
        note_value(uses, json_array_get(value, i));
    for (void *entry = json_object_iter(value); entry; entry = json_object_iter_next(value, entry))
        note_value(uses, json_object_iter_value(entry));
}

/* A plugin or raw code may set any variable that it mentions. */
static void note_mention(const char *key, const char *word, void *data) {
    (void)key;
    Uses *uses = data;
    const char *id = g_hash_table_lookup(uses->by_symbol, word);
    note(uses,
         id                                        ? id
         : g_str_has_prefix(word, "VAR_VARIABLE_") ? word + strlen("VAR_VARIABLE_")
                                                   : word,
         true);
}

static bool reads(const GbsEvent *event, const GbsArgInfo *arg) {
    if (event->command == GBS_VARIABLE_MATH && arg->kind == GBS_ARG_READS)
        return strcmp(gbs_string(event, "other"), "var") == 0;
    return arg->kind == GBS_ARG_READS;
}

static bool note_event(const GbsPlace *place, void *data) {
    Uses *uses = data;
    const GbsEvent *event = place->event;
    uses->place = place;
    uses->is_guess = !place->scene || lint_is_opaque(event);
    if (lint_is_opaque(event))
        lint_each_word(event, note_mention, uses);
    for (const GbsArgInfo *arg = gbs_command_info(event->command)->args; arg->key; arg++) {
        if (reads(event, arg) || arg->kind == GBS_ARG_WRITES || arg->kind == GBS_ARG_UPDATES)
            note_argument(uses, gbs_variable(event, arg->key), arg->kind != GBS_ARG_READS);
        else if (arg->kind == GBS_ARG_TEXT || arg->kind == GBS_ARG_FORMULA || arg->kind == GBS_ARG_NUMBER)
            note_value(uses, json_object_get(event->args, arg->key));
    }
    /* A call may set what it is passed. */
    for (void *entry = json_object_iter(event->args); entry && event->command == GBS_CALL_CUSTOM_EVENT;
         entry = json_object_iter_next(event->args, entry))
        if (g_str_has_prefix(json_object_iter_key(entry), "$variable["))
            note(uses, gbs_value_string(json_object_iter_value(entry), "none"), true);
    return true;
}

static void check_reading(const Uses *uses, const Reading *reading) {
    Lint *lint = uses->lint;
    const GbsCustomEvent *setter = g_hash_table_lookup(uses->set, reading->key);
    bool is_starved = setter && !lint->scripts[setter->index].used;
    if (!is_starved && g_hash_table_contains(uses->set, reading->key))
        return;
    g_hash_table_add(lint->never_set, (void *)reading->key);
    if (is_starved)
        lint->scripts[setter->index].starved++; /* the cause is reported, as unused-script */
    else
        lint_report(lint, "variable-never-set", CW_SEVERITY_WARNING, &reading->place,
                    "Set it somewhere, or read the variable that was meant.",
                    "It reads %s, which nothing sets and so is always 0.",
                    lint_variable_title(lint, reading->name));
}

void lint_variables(Lint *lint) {
    const GbsProject *project = lint->project;
    Uses uses = {.lint = lint,
                 .set = lint_new_set(lint),
                 .read = lint_new_set(lint),
                 .counted = lint_new_set(lint),
                 .by_symbol = lint_new_set(lint)};
    for (int i = 0; i < project->variable_count; i++) {
        const char *symbol = gbs_value_string(json_object_get(project->variables[i]->source, "symbol"), "");
        g_hash_table_insert(uses.by_symbol, pool_adopt(lint->memory, g_ascii_strup(symbol, -1), g_free),
                            (void *)project->variables[i]->id);
    }
    lint_walk(lint, note_event, &uses);
    for (int i = 0; gbs_supports(project, GBS_CALLS_BY_ID) && i < project->custom_event_count; i++)
        if (!lint->scripts[i].used || lint->scripts[i].mentioned)
            gbs_walk_script(&(GbsPlace){.custom_event = project->custom_events[i]},
                            project->custom_events[i]->script, note_event, &uses);
    lint->never_set = lint_new_set(lint);
    for (int i = 0; i < uses.reading_count; i++)
        check_reading(&uses, &uses.readings[i]);
    int count = (int)g_hash_table_size(uses.counted), limit = gbs_limits(project)->variables;
    if (limit && count > limit && !project->has_own_engine)
        lint_report(lint, "too-many-variables", CW_SEVERITY_ERROR, &(GbsPlace){0},
                    "Reuse some variables, or keep several flags in one.",
                    "Its scripts use %d variables, locals included, and the limit is %d, so the rest write "
                    "over running scripts.",
                    count, limit);
}
