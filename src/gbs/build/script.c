/* The general part of script.h: events, arguments, child lists, copies. */
#include "gbs/build/script.h"

#include "gbs/model/store.h"

GbsEvent *gbs_add(GbsScript *script, GbsCommand command) {
    GbsEvent *event = gbs_store_event(script, command, json_object());
    /* The editor draws a place for a child list only if the list exists. */
    for (const char *const *name = gbs_command_info(command)->children; *name; name++) {
        if (!g_str_has_suffix(*name, "#")) {
            gbs_child(event, *name);
        }
    }
    return event;
}

GbsEvent *gbs_put_json(GbsEvent *event, const char *key, json_t *value) {
    json_object_set_new_nocheck(event->args, key, value);
    return event;
}

GbsEvent *gbs_put_int(GbsEvent *event, const char *key, int value) {
    const GbsArgInfo *info = gbs_arg_info(event->command, key);
    bool as_string = info && info->kind == GBS_ARG_SPEED;
    return gbs_put_json(event, key, as_string ? json_sprintf("%d", value) : json_integer(value));
}

GbsEvent *gbs_put_real(GbsEvent *event, const char *key, double value) {
    return gbs_put_json(event, key, json_real(value));
}

GbsEvent *gbs_put_flag(GbsEvent *event, const char *key, bool value) {
    return gbs_put_json(event, key, json_boolean(value));
}

GbsEvent *gbs_put_string(GbsEvent *event, const char *key, const char *value) {
    return gbs_put_json(event, key, json_string(value));
}

GbsEvent *gbs_label(GbsEvent *event, const char *label) {
    return gbs_put_string(event, "__label", label);
}

GbsScript *gbs_child(GbsEvent *event, const char *name) {
    return gbs_store_branch(event->project, &event->children, name);
}

GbsScript *gbs_then(GbsEvent *event) {
    return gbs_child(event, "true");
}

GbsScript *gbs_else(GbsEvent *event) {
    return gbs_child(event, "false");
}

void gbs_append_copy(GbsScript *to, const GbsScript *from) {
    const GbsEvent *last = from->last; /* `to` may be `from` */
    for (const GbsEvent *event = from->first; event; event = event == last ? NULL : event->next) {
        if (event->command == GBS_END) {
            continue;
        }
        GbsEvent *copy = gbs_store_event(to, event->command, json_deep_copy(event->args));
        copy->disabled = event->disabled;
        if (event->command == GBS_UNKNOWN) {
            copy->name = pool_strdup(to->project->pool, event->name);
        }
        for (const GbsBranch *branch = event->children; branch; branch = branch->next) {
            gbs_append_copy(gbs_child(copy, branch->name), &branch->script);
        }
    }
}

void gbs_prepend(GbsScript *script, const GbsScript *opening) {
    if (!opening->first)
        return;
    opening->last->next = script->first;
    script->first = opening->first;
    script->last = script->last ? script->last : opening->last;
}

void gbs_remove(GbsScript *script, const GbsEvent *event) {
    GbsEvent *before = NULL;
    GbsEvent **link = &script->first;
    while (*link && *link != event) {
        before = *link;
        link = &before->next;
    }
    if (*link) {
        *link = event->next;
        script->last = script->last == event ? before : script->last;
    }
}
