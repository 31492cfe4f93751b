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

void lint_find_linked(Lint *lint) {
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
    const GbsEvent *next = place->event->next;
    if (gbs_supports(lint->project, GBS_BROKEN_LINKS_SKIPPED) && next && !next->disabled &&
        next->command == GBS_SWITCH_SCENE && gbs_find_scene(lint->project, gbs_string(next, "sceneId"))) {
        severity = CW_SEVERITY_WARNING;
        effect = "the scene change after it is made instead";
    }
    if (id[0])
        lint_report(lint, "broken-link", severity, place, fix,
                    "It leads to a scene that no longer exists (%s), so %s.", id, effect);
    else
        lint_report(lint, "broken-link", severity, place, fix, "It names no scene, so %s.", effect);
}

typedef struct {
    Lint *lint;
    const char **causes;  /* by scene: why the links that lead there are of no use */
    GHashTable *borrowed; /* the symbols of the backgrounds whose tiles raw code may use */
} Unlinked;

/* Links that scenes use are reported by then, so this adds those of scripts that nothing calls. */
static bool note_script_link(const GbsPlace *place, void *data) {
    Unlinked *unlinked = data;
    Lint *lint = unlinked->lint;
    if (place->event->command != GBS_SWITCH_SCENE)
        return true;
    const GbsScene *target = gbs_find_scene(lint->project, gbs_string(place->event, "sceneId"));
    if (!target)
        report_broken(lint, place, CW_SEVERITY_WARNING);
    else if (!lint->scripts[place->custom_event->index].used)
        unlinked->causes[target->index] =
            pool_printf(lint->memory, "The custom script \"%s\" leads here, but no scene calls it.",
                        place->custom_event->name);
    return true;
}

/* Raw code has "___bank_bg_waves_tileset", and a plugin may ask for just "waves". */
static void note_borrowed_word(const char *key, const char *word, void *data) {
    (void)key;
    Unlinked *unlinked = data;
    const char *stem = strstr(word, "bg_") ? strstr(word, "bg_") + strlen("bg_") : word;
    bool is_part = g_str_has_suffix(stem, "_tileset") || g_str_has_suffix(stem, "_tilemap");
    g_hash_table_add(
        unlinked->borrowed,
        g_strdup_printf("bg_%.*s", (int)(strlen(stem) - (is_part ? strlen("_tileset") : 0)), stem));
}

static bool note_borrowed(const GbsPlace *place, void *unlinked) {
    if (lint_may_do_anything(place->event))
        lint_each_word(place->event, note_borrowed_word, unlinked);
    return true;
}

static const char *background_symbol(const GbsScene *scene) {
    const GbsAsset *background = gbs_find_asset(scene->project, GBS_BACKGROUND, scene->background_id);
    return lint_setting(background ? background->source : NULL, "symbol");
}

/* GB Studio builds only the backgrounds that scenes have, so makers keep spare tiles in a scene of their own.
 */
static bool keeps_tiles(Unlinked *unlinked, const GbsScene *scene) {
    Lint *lint = unlinked->lint;
    if (!background_symbol(scene)[0])
        return false;
    if (!unlinked->borrowed) {
        unlinked->borrowed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        pool_adopt(lint->memory, unlinked->borrowed, (GDestroyNotify)g_hash_table_unref);
        lint_walk(lint, note_borrowed, unlinked);
        for (int i = 0; i < lint->project->scene_count; i++)
            if (lint->result.linked[i])
                g_hash_table_remove(unlinked->borrowed, background_symbol(lint->project->scenes[i]));
    }
    return g_hash_table_contains(unlinked->borrowed, background_symbol(scene));
}

void lint_links(Lint *lint) {
    const GbsProject *project = lint->project;
    Unlinked unlinked = {lint, pool_array(lint->memory, const char *, (size_t)project->scene_count), NULL};
    for (int i = 0; i < lint->links.count; i++) {
        const GbsLink *link = &lint->links.items[i];
        if (!link->target)
            report_broken(lint, &link->place, lint_severity_in_play(lint, &link->place));
        else if (link->target != link->place.scene && !lint->result.linked[link->target->index])
            unlinked.causes[link->target->index] =
                pool_printf(lint->memory, "Only scenes that cannot be reached lead here, such as \"%s\".",
                            lint_scene_title(lint, link->place.scene));
    }
    for (int i = 0; gbs_supports(project, GBS_CALLS_BY_ID) && i < project->custom_event_count; i++)
        gbs_walk_script(&(GbsPlace){.custom_event = project->custom_events[i]},
                        project->custom_events[i]->script, note_script_link, &unlinked);

    for (int i = 0; i < project->scene_count; i++) {
        const GbsPlace place = {.scene = project->scenes[i]};
        if (!lint->result.linked[i] && !keeps_tiles(&unlinked, place.scene))
            lint_report(lint, "unreachable-scene", CW_SEVERITY_WARNING, &place,
                        "Add a scene change that leads here, or delete the scene.", "%s",
                        unlinked.causes[i] ? unlinked.causes[i] : "Nothing leads here.")
                ->unused = lint_scene_title(lint, place.scene);
    }
}
