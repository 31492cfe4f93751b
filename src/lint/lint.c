#include "lint/rules.h"

#include "gbs/model/values.h"

#include <string.h>

/* Names an event that every instance of a prefab has; NULL for any other. */
static const char *prefab_event(Lint *lint, const GbsPlace *place) {
    const json_t *owner = place->actor     ? place->actor->source
                          : place->trigger ? place->trigger->source
                                           : NULL;
    const char *prefab = lint_setting(owner, "prefabId");
    return prefab[0] && place->event && place->event->id[0]
               ? pool_printf(lint->memory, "%s %s", prefab, place->event->id)
               : NULL;
}

LintFinding *lint_report(Lint *lint, const char *code, cw_severity severity, const GbsPlace *place,
                         const char *fix, const char *problem, ...) {
    va_list arguments;
    va_start(arguments, problem);
    const char *text = pool_adopt(lint->memory, g_strdup_vprintf(problem, arguments), g_free);
    va_end(arguments);

    /* A repeat is dropped, unless it is worse than the first. */
    char *key = place->event ? pool_printf(lint->memory, "%p %s", (const void *)place->event, text) : NULL;
    int earlier = key ? GPOINTER_TO_INT(g_hash_table_lookup(lint->reported, key)) : 0;
    LintFinding *finding = earlier ? &lint->result.findings[earlier - 1]
                                   : pool_append(lint->memory, lint->result.findings, lint->result.count);
    if (earlier && severity >= finding->severity)
        finding = pool_one(lint->memory, LintFinding);
    if (key && !earlier)
        g_hash_table_insert(lint->reported, key, GINT_TO_POINTER(lint->result.count));
    *finding = (LintFinding){code,         severity, *place, text, fix,
                             place->scene, -1,       -1,     NULL, prefab_event(lint, place)};
    finding->place.parent = NULL;
    if (place->actor) {
        finding->x = MAX(place->actor->x, 0);
        finding->y = place->actor->y;
    } else if (place->trigger) {
        finding->x = MAX(place->trigger->x + place->trigger->width / 2 - 1, 0);
        finding->y = place->trigger->y + place->trigger->height / 2;
    }
    return finding;
}

cw_severity lint_severity_in_play(const Lint *lint, const GbsPlace *place) {
    return place->scene && lint->result.reachable[place->scene->index] ? CW_SEVERITY_ERROR
                                                                       : CW_SEVERITY_WARNING;
}

void lint_walk(Lint *lint, GbsVisitor *visit, void *data) {
    for (int i = 0; i < lint->project->scene_count; i++)
        gbs_walk_scene_and_calls(lint->project->scenes[i], visit, data ? data : lint);
}

const GbsEvent *lint_enclosing_call(const GbsPlace *place) {
    for (const GbsPlace *outer = place->parent; outer; outer = outer->parent)
        if (outer->event->command == GBS_CALL_CUSTOM_EVENT)
            return outer->event;
    return NULL;
}

const char *lint_setting(const json_t *record, const char *key) {
    return gbs_value_string(json_object_get(record, key), "");
}

/* Raw code names a thing by its symbol, with underscores or "___bank_" in front. */
void *lint_named(GHashTable *by_name, const char *word) {
    void *found = g_hash_table_lookup(by_name, word);
    word += g_str_has_prefix(word, "___bank_") ? strlen("___bank_") : strspn(word, "_");
    return found ? found : g_hash_table_lookup(by_name, word);
}

static void add_names(GHashTable *by_name, const char *id, const json_t *source, void *thing) {
    g_hash_table_insert(by_name, (void *)id, thing);
    if (lint_setting(source, "symbol")[0])
        g_hash_table_insert(by_name, (void *)lint_setting(source, "symbol"), thing);
}

static void index_names(Lint *lint) {
    const GbsProject *project = lint->project;
    lint->scenes_by_name = lint_new_set(lint);
    lint->scripts_by_name = lint_new_set(lint);
    for (int i = 0; i < project->scene_count; i++) {
        GbsScene *scene = project->scenes[i];
        add_names(lint->scenes_by_name, scene->id,
                  gbs_supports(project, GBS_SCENE_SYMBOLS) ? scene->source : NULL, scene);
    }
    for (int i = 0; i < project->custom_event_count; i++) {
        GbsCustomEvent *custom = project->custom_events[i];
        add_names(lint->scripts_by_name, custom->id, custom->source, custom);
    }
}

static void words_of(const char *key, json_t *value, LintWordVisitor *visit, void *data) {
    static const char letters[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_";
    for (const char *text = json_string_value(value); text && *text;) {
        size_t length = strspn(text, letters);
        g_autofree char *word = g_strndup(text, length);
        if (length > 0)
            visit(key, word, data);
        text += MAX(length, 1);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        words_of(key, json_array_get(value, i), visit, data);
    const char *name;
    json_t *member;
    json_object_foreach(value, name, member) {
        words_of(key ? key : name, member, visit, data);
    }
}

void lint_each_word(const GbsEvent *event, LintWordVisitor *visit, void *data) {
    words_of(NULL, event->args, visit, data);
}

const char *lint_scene_title(Lint *lint, const GbsScene *scene) {
    return pool_adopt(lint->memory, gbs_scene_title(scene), g_free);
}

GHashTable *lint_new_set(Lint *lint) {
    return pool_adopt(lint->memory, g_hash_table_new(g_str_hash, g_str_equal),
                      (GDestroyNotify)g_hash_table_unref);
}

LintResult lint_project(Pool *memory, const GbsProject *project) {
    Lint lint = {.memory = memory, .project = project, .links = gbs_links(memory, project)};
    lint.reported = lint_new_set(&lint);
    lint.result.linked = lint.result.reachable = pool_array(memory, bool, (size_t)project->scene_count);
    if (project->scene_count == 0) {
        lint_report(&lint, "missing-reference", CW_SEVERITY_ERROR, &(GbsPlace){0}, "Add a scene.",
                    "There is no scene to start in.");
        return lint.result;
    }
    index_names(&lint);
    lint_find_used_scripts(&lint);
    lint_find_linked(&lint);
    lint_find_reachable(&lint);
    lint_links(&lint);
    lint_arrivals(&lint);
    lint_scene_stack(&lint);
    lint_references(&lint);
    lint_limits(&lint);
    lint_sprites(&lint);
    lint_text(&lint);
    lint_variables(&lint);
    lint_scripts(&lint);
    lint_reachability(&lint);
    return lint.result;
}
