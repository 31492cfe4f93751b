#include "lint/rules.h"

#include <string.h>

LintFinding *lint_report(Lint *lint, const char *code, cw_severity severity, const GbsPlace *place,
                         const char *fix, const char *problem, ...) {
    va_list arguments;
    va_start(arguments, problem);
    const char *text = pool_adopt(lint->memory, g_strdup_vprintf(problem, arguments), g_free);
    va_end(arguments);

    bool repeated = place->event &&
                    !g_hash_table_add(lint->reported,
                                      pool_printf(lint->memory, "%p %s", (const void *)place->event, text));
    LintFinding *finding = repeated ? pool_one(lint->memory, LintFinding)
                                    : pool_append(lint->memory, lint->result.findings, lint->result.count);
    *finding = (LintFinding){code, severity, *place, text, fix, place->scene, -1, -1};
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

bool lint_is_opaque(const GbsEvent *event) {
    return event->command == GBS_UNKNOWN || event->command == GBS_GBVM_SCRIPT;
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
    lint.result.reachable = pool_array(memory, bool, (size_t)project->scene_count);
    if (project->scene_count == 0) {
        lint_report(&lint, "missing-reference", CW_SEVERITY_ERROR, &(GbsPlace){0}, "Add a scene.",
                    "There is no scene to start in.");
        return lint.result;
    }
    lint_links(&lint);
    lint_arrivals(&lint);
    lint_scene_stack(&lint);
    lint_references(&lint);
    lint_limits(&lint);
    lint_text(&lint);
    lint_variables(&lint);
    return lint.result;
}
