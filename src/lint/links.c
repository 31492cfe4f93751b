/* broken-link and unreachable-scene. A breadth-first search from the start follows every scene change,
 * whatever conditions guard it, so a scene that it misses can never be entered. */
#include "lint/rules.h"

#include <string.h>

typedef struct {
    Lint *lint;
    GQueue waiting;
} Search;

static void reach(Search *search, const GbsScene *scene) {
    if (!scene || search->lint->result.linked[scene->index])
        return;
    search->lint->result.linked[scene->index] = true;
    g_queue_push_tail(&search->waiting, (void *)scene);
}

static void reach_named(const char *key, const char *word, void *data) {
    (void)key;
    Search *search = data;
    reach(search, lint_named(search->lint->scenes_by_name, word));
}

static bool follow(const GbsPlace *place, void *data) {
    Search *search = data;
    const GbsEvent *event = place->event;
    if (event->command == GBS_SWITCH_SCENE)
        reach(search, gbs_find_scene(event->project, gbs_string(event, "sceneId")));
    if (lint_is_opaque(event) && strcmp(event->name, "EVENT_IF_CURRENT_SCENE_IS") != 0)
        lint_each_word(event, reach_named, search);
    return true;
}

static void find_linked(Lint *lint) {
    const GbsProject *project = lint->project;
    Search search = {.lint = lint, .waiting = G_QUEUE_INIT};
    for (int i = 0; i < project->custom_event_count; i++)
        if (lint->scripts[i].mentioned)
            gbs_walk_script(&(GbsPlace){.custom_event = project->custom_events[i]},
                            project->custom_events[i]->script, follow, &search);
    reach(&search, gbs_start_scene(project));
    while (!g_queue_is_empty(&search.waiting))
        gbs_walk_scene_and_calls(g_queue_pop_head(&search.waiting), follow, &search);
}

static void report_broken(Lint *lint, const GbsPlace *place, cw_severity severity) {
    const char *id = gbs_string(place->event, "sceneId");
    const char *effect =
        gbs_supports(lint->project, GBS_BROKEN_LINKS_SKIPPED) ? "nothing happens" : "the script just stops";
    const char *fix = "Choose a scene in the event, or delete the event.";
    if (id[0])
        lint_report(lint, "broken-link", severity, place, fix,
                    "It leads to a scene that no longer exists (%s), so %s.", id, effect);
    else
        lint_report(lint, "broken-link", severity, place, fix, "It names no scene, so %s.", effect);
}

/* Links that scenes use are reported by then, so this adds those of scripts that nothing calls. */
static bool report_unused(const GbsPlace *place, void *lint) {
    const GbsEvent *event = place->event;
    if (event->command == GBS_SWITCH_SCENE && !gbs_find_scene(event->project, gbs_string(event, "sceneId")))
        report_broken(lint, place, CW_SEVERITY_WARNING);
    return true;
}

void lint_links(Lint *lint) {
    const GbsProject *project = lint->project;
    const GbsScene **led_from = pool_array(lint->memory, const GbsScene *, (size_t)project->scene_count);
    find_linked(lint);
    for (int i = 0; i < lint->links.count; i++) {
        const GbsLink *link = &lint->links.items[i];
        if (!link->target)
            report_broken(lint, &link->place, lint_severity_in_play(lint, &link->place));
        else if (link->target != link->place.scene)
            led_from[link->target->index] = link->place.scene;
    }
    for (int i = 0; gbs_supports(project, GBS_CALLS_BY_ID) && i < project->custom_event_count; i++)
        gbs_walk_script(&(GbsPlace){.custom_event = project->custom_events[i]},
                        project->custom_events[i]->script, report_unused, lint);

    for (int i = 0; i < project->scene_count; i++) {
        const GbsPlace place = {.scene = project->scenes[i]};
        const char *fix = "Add a scene change that leads here, or delete the scene.";
        if (lint->result.linked[i])
            continue;
        const char *problem =
            led_from[i]
                ? pool_printf(lint->memory, "Only scenes that cannot be reached lead here, such as \"%s\".",
                              lint_scene_title(lint, led_from[i]))
                : "Nothing leads here.";
        lint_report(lint, "unreachable-scene", CW_SEVERITY_WARNING, &place, fix, "%s", problem)->unused =
            lint_scene_title(lint, place.scene);
    }
}
