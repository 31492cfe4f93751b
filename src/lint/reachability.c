/* walled-off, dead-branch, unreachable-dialogue, and unreachable-scene for scenes that links do lead to. Each
 * is reported at the edge of what may happen (reach.h), and nothing is said of what lies behind it. */
#include "lint/reach.h"

#include "gbs/model/values.h"

#include <string.h>

typedef struct {
    Lint *lint;
    const Reach *reach;
    GHashTable *explained; /* the keys of the variables whose lack of values has a finding already */
    bool *is_reported;     /* by scene */
} Judge;

static bool may_start(const Judge *judge, const GbsScript *script) {
    return g_hash_table_contains(judge->reach->branches, script);
}

static bool may_run(const Judge *judge, const GbsEvent *event) {
    return g_hash_table_contains(judge->reach->events, event);
}

/* ---- Exits and people ---- */

static bool note_exit(const GbsPlace *place, void *found) {
    *(bool *)found |=
        place->event->command == GBS_SWITCH_SCENE || place->event->command == GBS_SCENE_POP_STATE;
    return true;
}

static bool is_walled_off(const Judge *judge, const GbsScript *script) {
    return !gbs_script_is_empty(script) && !may_start(judge, script);
}

static void check_scene(const Judge *judge, const GbsScene *scene) {
    const GbsLimits *limits = gbs_limits(scene->project);
    for (int i = 0; i < MIN(scene->trigger_count, limits->triggers); i++) {
        const GbsPlace place = {.scene = scene, .trigger = scene->triggers[i]};
        if (!is_walled_off(judge, place.trigger->script))
            continue;
        bool is_exit = false;
        gbs_walk_script(&place, place.trigger->script, note_exit, &is_exit);
        lint_report(judge->lint, "walled-off", CW_SEVERITY_WARNING, &place, "Open a way to it, or move it.",
                    "Walls, or actors that never move, keep the player from this %s.",
                    is_exit ? "exit" : "trigger");
    }
    for (int i = 0; i < scene->actor_count; i++)
        if (is_walled_off(judge, scene->actors[i]->script))
            lint_report(judge->lint, "walled-off", CW_SEVERITY_WARNING,
                        &(GbsPlace){.scene = scene, .actor = scene->actors[i]},
                        "Open a way to it, or move it.",
                        "Walls, or actors that never move, keep the player too far away to talk to it.");
}

/* ---- Branches and dialogue ---- */

static bool note_explained(const GbsPlace *place, void *data) {
    Judge *judge = data;
    const GbsScript *root = place->trigger ? place->trigger->script
                            : place->actor ? place->actor->script
                                           : NULL;
    bool is_cut_off = !judge->lint->result.linked[place->scene->index] ||
                      (root && strcmp(place->slot, "script") == 0 &&
                       judge->reach->scenes[place->scene->index].entered && !may_start(judge, root));
    for (const GbsArgInfo *arg = gbs_command_info(place->event->command)->args; is_cut_off && arg->key; arg++)
        if (arg->kind == GBS_ARG_WRITES || arg->kind == GBS_ARG_UPDATES)
            g_hash_table_add(judge->explained,
                             pool_adopt(judge->lint->memory,
                                        lint_variable_key(place, gbs_variable(place->event, arg->key)),
                                        g_free));
    return is_cut_off;
}

typedef struct {
    const Judge *judge;
    const GbsPlace *place;
    GString *words;
    bool is_explained;
} Blame;

static void blame_variable(Blame *blame, const char *name) {
    Lint *lint = blame->judge->lint;
    ValueSet values = reach_variable(blame->judge->reach, blame->place, name);
    if (values.any)
        return;
    char *key = pool_adopt(lint->memory, lint_variable_key(blame->place, gbs_plain_variable(name)), g_free);
    g_autofree char *list = values_describe(values);
    g_autofree char *words =
        g_strdup_printf("%s can only be %s", lint_variable_title(lint, gbs_plain_variable(name)), list);
    if (strstr(blame->words->str, words))
        return;
    g_string_append_printf(blame->words, "%s%s", blame->words->len ? " and " : "", words);
    blame->is_explained |=
        g_hash_table_contains(lint->never_set, key) || !g_hash_table_add(blame->judge->explained, key);
}

static void blame_formula(Blame *blame, const json_t *value) {
    static const char *const operands[] = {"value", "valueA", "valueB"};
    if (strcmp(lint_setting(value, "type"), "variable") == 0)
        blame_variable(blame, gbs_value_string(value, ""));
    for (size_t i = 0; i < G_N_ELEMENTS(operands) && json_is_object(value); i++)
        blame_formula(blame, json_object_get(value, operands[i]));
}

/* A condition without a variable was switched off on purpose. */
static void report_branch(const Judge *judge, const GbsPlace *place, const GbsBranch *branch) {
    const GbsEvent *event = place->event;
    g_autoptr(GString) words = g_string_new(NULL);
    Blame blame = {judge, place, words, false};
    for (const GbsArgInfo *arg = gbs_command_info(event->command)->args; arg->key; arg++)
        if (arg->kind == GBS_ARG_READS)
            blame_variable(&blame, gbs_string(event, arg->key));
        else
            blame_formula(&blame, json_object_get(event->args, arg->key));
    const char *which = strcmp(branch->name, "false") == 0 ? "else branch" : "first branch";
    if (event->command == GBS_SWITCH)
        which = pool_printf(judge->lint->memory, "case %d",
                            (int)g_ascii_strtoll(branch->name + strlen("true"), NULL, 10) + 1);
    if (words->len > 0 && !blame.is_explained)
        lint_report(judge->lint, "dead-branch", CW_SEVERITY_WARNING, place,
                    "Set the value where the player can get to it, or change the condition.",
                    "Its %s never runs, because %s.", which, words->str);
}

static bool note_loss(const GbsPlace *place, void *found) {
    *(bool *)found |= place->event->command == GBS_TEXT;
    return note_exit(place, found);
}

/* Tables of cases often cover more values than occur, so only lost dialogue or a lost exit counts. */
static bool is_missed(const Judge *judge, const GbsPlace *place, const GbsBranch *branch) {
    bool matters = false;
    if (gbs_branch_is_live(place->event, branch) && !may_start(judge, &branch->script))
        gbs_walk_script(place, &branch->script, note_loss, &matters);
    return matters;
}

static bool check_event(const GbsPlace *place, void *data) {
    const Judge *judge = data;
    const GbsEvent *event = place->event;
    if (!may_run(judge, event))
        return false;
    /* The else of a switch is often there just in case. */
    for (const GbsBranch *branch = event->children; branch; branch = branch->next)
        if (is_missed(judge, place, branch) &&
            (event->command != GBS_SWITCH || g_str_has_prefix(branch->name, "true")))
            report_branch(judge, place, branch);
    bool ends =
        event->command == GBS_SWITCH_SCENE || event->command == GBS_STOP || event->command == GBS_LOOP;
    for (const GbsEvent *later = event->next; ends && later && (later->disabled || !may_run(judge, later));
         later = later->next) {
        GbsPlace there = *place;
        there.event = later;
        ends = later->disabled || later->command != GBS_TEXT;
        if (!ends)
            lint_report(
                judge->lint, "unreachable-dialogue", CW_SEVERITY_WARNING, &there, "Move it up, or delete it.",
                "It is never shown, because the script does not go on after \"%s\".", gbs_event_title(event));
    }
    return true;
}

/* ---- Scenes ---- */

/* Says why an event that never runs, in a scene that is entered, does not. During a visit only. */
static const char *what_bars(const Judge *judge, const GbsPlace *place, const char **fix) {
    while (place->parent && !may_run(judge, place->parent->event))
        place = place->parent;
    const GbsPlace *outer = place->parent;
    const ReachScene *state = &judge->reach->scenes[place->scene->index];
    if (outer && outer->event->command != GBS_CALL_CUSTOM_EVENT &&
        !may_start(judge, gbs_branch(outer->event, place->branch))) {
        *fix = "Set the value that the branch needs, or change its condition.";
        return "is in a branch that never runs";
    }
    if (!outer && (place->trigger ? !reach_touches_trigger(state, place->trigger)
                                  : place->actor && strcmp(place->slot, "script") == 0 &&
                                        !reach_touches_actor(state, place->actor))) {
        *fix = "Open a way to it.";
        return "is walled off";
    }
    *fix = "Move it up, or into a branch of its own.";
    return "comes after its script has ended";
}

static bool check_link(const GbsPlace *place, void *data) {
    const Judge *judge = data;
    Lint *lint = judge->lint;
    const GbsScene *target = place->event->command == GBS_SWITCH_SCENE
                                 ? gbs_find_scene(lint->project, gbs_string(place->event, "sceneId"))
                                 : NULL;
    if (!target || lint->result.reachable[target->index] || judge->is_reported[target->index])
        return true;
    judge->is_reported[target->index] = true;
    const char *fix = NULL, *fault = what_bars(judge, place, &fix);
    g_autofree char *where = gbs_place_describe(place);
    lint_report(lint, "unreachable-scene", CW_SEVERITY_WARNING, &(GbsPlace){.scene = target}, fix,
                "Scene changes lead here, but no player can set one off. The one in %s %s.", where, fault);
    return true;
}

void lint_find_reachable(Lint *lint) {
    lint->reach = reach_explore(lint);
    if (!lint->reach)
        return;
    lint->result.reachable = pool_array(lint->memory, bool, (size_t)lint->project->scene_count);
    for (int i = 0; i < lint->project->scene_count; i++)
        lint->result.reachable[i] = lint->reach->scenes[i].entered;
}

void lint_reachability(Lint *lint) {
    const GbsProject *project = lint->project;
    Judge judge = {lint, lint->reach, lint_new_set(lint),
                   pool_array(lint->memory, bool, (size_t)project->scene_count)};
    if (!judge.reach)
        return;
    lint_walk(lint, note_explained, &judge);
    for (int i = 0; i < project->scene_count; i++)
        if (lint->result.reachable[i]) {
            check_scene(&judge, project->scenes[i]);
            gbs_walk_scene_and_calls(project->scenes[i], check_event, &judge);
        }
    bool misses_some = memcmp(lint->result.linked, lint->result.reachable, (size_t)project->scene_count) != 0;
    for (int i = 0; misses_some && i < project->scene_count; i++)
        if (lint->result.reachable[i])
            gbs_walk_scene_and_calls(project->scenes[i], check_link, &judge);
}
