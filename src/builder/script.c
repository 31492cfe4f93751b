/* Adding events to scripts. */
#include "builder/arguments.h"
#include "gbs/model/event.h"

#include <string.h>

enum { DEEPEST_BRANCH = 100 };    /* scripts are walked by recursion */
enum { LATER_MAJOR_VERSION = 4 }; /* whose events are known, so that a refusal can say why */

static const char PREFIX[] = "EVENT_";

struct cw_event {
    const cw_script *script;
    GbsEvent *event;
};

cw_script *builder_script(cw_builder *builder, GbsPlace owner, GbsScript *script) {
    cw_script *handle = pool_one(builder->memory, cw_script);
    *handle = (cw_script){builder, script, owner, 0};
    return handle;
}

static GbsPlace place_of(const cw_event *handle) {
    GbsPlace place = handle->script->owner;
    place.event = handle->event;
    return place;
}

static const char *event_hint(cw_builder *builder, const char *typed) {
    const char *names[GBS_FIRST_MODERN] = {0};
    for (int command = GBS_END + 1, count = 0; command < GBS_FIRST_MODERN; command++)
        names[count++] = gbs_command_info(command)->name + strlen(PREFIX);
    g_autofree char *capitals = g_ascii_strup(typed, -1);
    return builder_hint(builder, capitals, names);
}

/* GBS_UNKNOWN after a mistake. */
static GbsCommand find_command(const cw_script *script, const char *name) {
    cw_builder *builder = script->builder;
    const char *bare = !name ? "" : g_str_has_prefix(name, PREFIX) ? name + strlen(PREFIX) : name;
    g_autofree char *full = g_strconcat(PREFIX, bare, NULL);
    GbsCommand command = gbs_command_named(full, LATER_MAJOR_VERSION);
    if (command == GBS_UNKNOWN || command == GBS_END)
        builder_fail(builder, &script->owner, "there is no event \"%s\"%s", bare, event_hint(builder, bare));
    else if (command >= GBS_FIRST_MODERN)
        builder_fail(builder, &script->owner,
                     "%s came with GB Studio 2 or later, and the builder makes 1.2 projects", bare);
    else if (command == GBS_CALL_CUSTOM_EVENT)
        builder_fail(builder, &script->owner,
                     "the builder makes no custom events: add their events in place");
    else if ((gbs_command_info(command)->traits & GBS_ACTS_ON_OWNER) && !script->owner.actor)
        builder_fail(builder, &script->owner, "%s works only in an actor's script", bare);
    else
        return command;
    return GBS_UNKNOWN;
}

cw_event *cw_script_add(cw_script *script, const char *name, const cw_arg *args) {
    GbsCommand command = script ? find_command(script, name) : GBS_UNKNOWN;
    if (command == GBS_UNKNOWN)
        return NULL;
    cw_event *handle = pool_one(script->builder->memory, cw_event);
    *handle = (cw_event){script, gbs_add(script->script, command)};
    GbsPlace place = place_of(handle);
    bool is_taken =
        arguments_take(script->builder, &place, gbs_command_info(command)->args, args, handle->event->args);
    return is_taken ? handle : NULL;
}

/* The branches that this event has, ending with NULL. A run has one for each case. */
static GStrv branch_names(const GbsEvent *event) {
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const char *const *child = gbs_command_info(event->command)->children; *child; child++) {
        if (!g_str_has_suffix(*child, "#"))
            g_strv_builder_add(names, *child);
        else
            for (int i = 0; i < gbs_int(event, "choices"); i++)
                g_strv_builder_add(names, argument_run_key(scratch, *child, i));
    }
    return g_strv_builder_end(names);
}

cw_script *cw_event_branch(cw_event *event, const char *name) {
    if (!event)
        return NULL;
    cw_builder *builder = event->script->builder;
    GbsPlace place = place_of(event);
    g_auto(GStrv) names = branch_names(event->event);
    if (!name || !g_strv_contains((const char *const *)names, name)) {
        g_autofree char *list = g_strjoinv(", ", names);
        builder_fail(builder, &place, "it has no branch \"%s\"; it has %s", name ? name : "",
                     *list ? list : "none");
        return NULL;
    }
    if (event->script->depth == DEEPEST_BRANCH) {
        builder_fail(builder, &event->script->owner, "its branches lie more than %d deep", DEEPEST_BRANCH);
        return NULL;
    }
    cw_script *branch = builder_script(builder, event->script->owner, gbs_child(event->event, name));
    branch->depth = event->script->depth + 1;
    return branch;
}
