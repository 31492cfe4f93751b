#include "gbs/model/walk.h"

#include <string.h>

#include "gbs/model/event.h"

enum { DEEPEST_CALL = 32 }; /* GB Studio's own stack gives out long before */

bool gbs_branch_is_live(const GbsEvent *event, const GbsBranch *branch) {
    if (event->command == GBS_SWITCH && g_str_has_prefix(branch->name, "true")) {
        return g_ascii_strtoll(branch->name + strlen("true"), NULL, 10) < gbs_int(event, "choices");
    }
    return gbs_branch(event, branch->name) == &branch->script;
}

void gbs_walk_script(const GbsPlace *owner, const GbsScript *script, GbsVisitor *visit, void *data) {
    for (const GbsEvent *event = script->first; event; event = event->next) {
        GbsPlace place = *owner;
        place.event = event;
        if (event->disabled || event->command == GBS_END || !visit(&place, data)) {
            continue;
        }
        for (const GbsBranch *branch = event->children; branch; branch = branch->next) {
            if (branch->script.first && gbs_branch_is_live(event, branch)) {
                GbsPlace inside = place;
                inside.parent = &place;
                inside.branch = branch->name;
                gbs_walk_script(&inside, &branch->script, visit, data);
            }
        }
    }
}

static void each_of_owner(GbsPlace owner, const GbsScript *script, const GbsBranch *more,
                          GbsScriptVisitor *visit, void *data) {
    owner.slot = "script";
    visit(&owner, script, data);
    for (; more; more = more->next) {
        owner.slot = more->name;
        visit(&owner, &more->script, data);
    }
}

void gbs_each_script(const GbsScene *scene, GbsScriptVisitor *visit, void *data) {
    each_of_owner((GbsPlace){.scene = scene}, scene->script, scene->more_scripts, visit, data);
    for (int i = 0; i < scene->actor_count; i++) {
        const GbsActor *actor = scene->actors[i];
        GbsPlace owner = {.scene = scene, .actor = actor, .slot = "startScript"};
        visit(&owner, actor->start_script, data);
        each_of_owner(owner, actor->script, actor->more_scripts, visit, data);
    }
    for (int i = 0; i < scene->trigger_count; i++) {
        const GbsTrigger *trigger = scene->triggers[i];
        GbsPlace owner = {.scene = scene, .trigger = trigger};
        each_of_owner(owner, trigger->script, trigger->more_scripts, visit, data);
    }
}

typedef struct {
    GbsVisitor *visit;
    void *data;
    GHashTable *called; /* the custom scripts entered from the present script */
    int depth;
} Walk;

static void walk_one(const GbsPlace *owner, const GbsScript *script, void *data) {
    const Walk *walk = data;
    gbs_walk_script(owner, script, walk->visit, walk->data);
}

void gbs_walk_scene(const GbsScene *scene, GbsVisitor *visit, void *data) {
    gbs_each_script(scene, walk_one, &(Walk){.visit = visit, .data = data});
}

static bool follow_call(const GbsPlace *place, void *data) {
    Walk *walk = data;
    if (!walk->visit(place, walk->data))
        return false;
    const GbsEvent *call = place->event;
    if (call->command != GBS_CALL_CUSTOM_EVENT || !gbs_supports(call->project, GBS_CALLS_BY_ID) ||
        walk->depth >= DEEPEST_CALL)
        return true;
    GbsPlace inside = *place;
    inside.custom_event = gbs_find_custom_event(call->project, gbs_string(call, "customEventId"));
    inside.parent = place;
    inside.branch = "script";
    if (inside.custom_event && g_hash_table_add(walk->called, (void *)inside.custom_event)) {
        walk->depth++;
        gbs_walk_script(&inside, inside.custom_event->script, follow_call, walk);
        walk->depth--;
    }
    return true;
}

static void walk_one_and_calls(const GbsPlace *owner, const GbsScript *script, void *data) {
    g_hash_table_remove_all(((Walk *)data)->called);
    gbs_walk_script(owner, script, follow_call, data);
}

void gbs_walk_scene_and_calls(const GbsScene *scene, GbsVisitor *visit, void *data) {
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL);
    gbs_each_script(scene, walk_one_and_calls, &(Walk){.visit = visit, .data = data, .called = called});
}

bool gbs_place_is_deferred(const GbsPlace *place) {
    for (const GbsPlace *outer = place->parent; outer; outer = outer->parent)
        if (gbs_command_info(outer->event->command)->traits & GBS_DEFERS)
            return true;
    return false;
}

/* ---- Names ---- */

static char *title_or_number(const char *name, const char *kind, int index) {
    return name[0] != '\0' ? g_strdup(name) : g_strdup_printf("%s %d", kind, index + 1);
}

char *gbs_scene_title(const GbsScene *scene) {
    return title_or_number(scene->name, "Scene", scene->index);
}

char *gbs_actor_title(const GbsActor *actor) {
    return title_or_number(actor->name, "Actor", actor->index);
}

char *gbs_trigger_title(const GbsTrigger *trigger) {
    return title_or_number(trigger->name, "Trigger", trigger->index);
}

const char *gbs_event_title(const GbsEvent *event) {
    if (event->command == GBS_UNKNOWN) {
        return event->name;
    }
    /* From 3.0 the editor leaves out the group. */
    const char *title = gbs_command_info(event->command)->title;
    const char *colon = strstr(title, ": ");
    bool says_all = event->command == GBS_TEXT || event->command == GBS_SWITCH_SCENE ||
                    event->command == GBS_MENU || event->command == GBS_CHOICE;
    return colon && says_all && gbs_supports(event->project, GBS_SHORT_EVENT_TITLES) ? colon + 2 : title;
}

static const char *slot_title(const GbsPlace *place) {
    static const char *const titles[][2] = {
        {"startScript", "On Init"},
        {"updateScript", "On Update"},
        {"leaveScript", "On Leave"},
        {"hit1Script", "On Hit, Group 1"},
        {"hit2Script", "On Hit, Group 2"},
        {"hit3Script", "On Hit, Group 3"},
        {"playerHit1Script", "On Player Hit, Group 1"},
        {"playerHit2Script", "On Player Hit, Group 2"},
        {"playerHit3Script", "On Player Hit, Group 3"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        if (strcmp(titles[i][0], place->slot) == 0) {
            return titles[i][1];
        }
    }
    if (place->trigger) {
        return gbs_supports(place->scene->project, GBS_TRIGGERS_ON_ENTRY) ? "On Enter" : "On Trigger";
    }
    return place->actor ? "On Interact" : "On Init";
}

static void append_branch_title(GString *path, const char *name) {
    if (strcmp(name, "false") == 0) {
        g_string_append(path, "else ");
    } else if (g_str_has_prefix(name, "true") && g_ascii_isdigit(name[4])) {
        g_string_append_printf(path, "case %d > ", (int)(g_ascii_strtoll(name + 4, NULL, 10) % 100) + 1);
    }
}

/* Appends the way down to `wanted`, such as "3 > else 1", if the script holds it. */
static bool append_path(GString *path, const GbsScript *script, const GbsEvent *wanted) {
    size_t start = path->len;
    int number = 0;
    for (const GbsEvent *event = script->first; event; event = event->next) {
        number += event->command != GBS_END;
        if (event == wanted) {
            g_string_append_printf(path, "%d", number);
            return true;
        }
        for (const GbsBranch *branch = event->children; branch; branch = branch->next) {
            g_string_append_printf(path, "%d > ", number);
            append_branch_title(path, branch->name);
            if (append_path(path, &branch->script, wanted)) {
                return true;
            }
            g_string_truncate(path, start);
        }
    }
    return false;
}

typedef struct {
    const GbsPlace *place;
    const GbsScript *script;
} Search;

static void match_owner(const GbsPlace *owner, const GbsScript *script, void *data) {
    Search *search = data;
    if (owner->actor == search->place->actor && owner->trigger == search->place->trigger &&
        g_strcmp0(owner->slot, search->place->slot) == 0) {
        search->script = script;
    }
}

static void append_event(GString *text, const GbsPlace *place) {
    Search search = {place, place->custom_event ? place->custom_event->script : NULL};
    if (!search.script && place->scene) {
        gbs_each_script(place->scene, match_owner, &search);
    }
    g_string_append(text, ", event ");
    if (search.script && append_path(text, search.script, place->event)) {
        g_string_append_c(text, ' ');
    }
    const char *label = gbs_string(place->event, "__label");
    g_string_append_printf(text, "\"%s\"", label[0] != '\0' ? label : gbs_event_title(place->event));
}

static void append_part(GString *text, const char *kind, char *title) {
    g_string_append_printf(text, "%s%s \"%s\"", text->len > 0 ? ", " : "", kind, title);
    g_free(title);
}

char *gbs_place_describe(const GbsPlace *place) {
    GString *text = g_string_new(NULL);
    if (place->scene) {
        append_part(text, "scene", gbs_scene_title(place->scene));
    }
    if (place->actor) {
        append_part(text, "actor", gbs_actor_title(place->actor));
    }
    if (place->trigger) {
        append_part(text, "trigger", gbs_trigger_title(place->trigger));
    }
    if (place->scene && place->slot) {
        g_string_append_printf(text, ", %s", slot_title(place));
    }
    const GbsCustomEvent *custom = place->custom_event;
    if (custom) {
        append_part(text, "custom script", title_or_number(custom->name, "Script", custom->index));
    }
    if (place->event) {
        append_event(text, place);
    }
    return g_string_free(text, FALSE);
}
