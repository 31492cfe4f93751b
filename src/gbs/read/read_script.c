#include "base/error.h"
#include "gbs/build/script.h"
#include "gbs/model/event.h"
#include "gbs/model/store.h"
#include "gbs/model/values.h"
#include "gbs/read/reader.h"

#include <string.h>

static void move_argument(GbsEvent *event, const char *from, const char *to) {
    json_object_set(event->args, to, json_object_get(event->args, from));
    json_object_del(event->args, from);
}

static void become_math(GbsEvent *event, const char *operation, const char *other) {
    event->command = GBS_VARIABLE_MATH;
    event->name = gbs_command_info(GBS_VARIABLE_MATH)->name;
    if (strcmp(other, "var") != 0)
        move_argument(event, "variable", "vectorX");
    gbs_put_string(gbs_put_string(event, "operation", operation), "other", other);
}

/* Up to 1.1 each sum had a command of its own, and cameras had other speeds. */
static void upgrade_old_event(GbsEvent *event) {
    static const char *const sums[][2] = {{"EVENT_MATH_ADD", "add"},
                                          {"EVENT_MATH_SUB", "sub"},
                                          {"EVENT_MATH_MUL", "mul"},
                                          {"EVENT_MATH_DIV", "div"},
                                          {"EVENT_MATH_MOD", "mod"}};
    const char *name = event->name;
    for (size_t i = 0; i < G_N_ELEMENTS(sums); i++) {
        const char *rest = g_str_has_prefix(name, sums[i][0]) ? name + strlen(sums[i][0]) : NULL;
        if (rest && (rest[0] == '\0' || strcmp(rest, "_VALUE") == 0))
            become_math(event, sums[i][1], rest[0] ? "var" : "val");
    }
    if (strcmp(name, "EVENT_COPY_VALUE") == 0)
        become_math(event, "set", "var");
    if (strcmp(name, "EVENT_SET_RANDOM_VALUE") == 0) {
        become_math(event, "set", "rnd");
        gbs_put_int(event, "minValue", 0);
        gbs_put_int(event, "maxValue", gbs_read_int(event->args, "maxValue", 255));
    }
    int speed = gbs_int(event, "speed");
    if ((event->command == GBS_CAMERA_MOVE_TO || event->command == GBS_CAMERA_LOCK) && speed >= 1 &&
        speed < 5)
        gbs_put_int(event, "speed", speed + 1);
}

/* Names and ids that were typed as numbers become strings, so that event.h need not make any. */
static void spell_out_names(GbsEvent *event) {
    const char *key;
    json_t *value;
    json_object_foreach(event->args, key, value) {
        if (!json_is_integer(value))
            continue;
        const GbsArgInfo *info = gbs_arg_info(event->command, key);
        if (key[0] == '$' || (info && info->kind >= GBS_ARG_LABEL))
            gbs_put_json(event, key, json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(value)));
    }
}

static GbsEvent *read_event(GbsScript *script, json_t *source) {
    GbsProject *project = script->project;
    const char *name = gbs_read_string(project, source, "command");
    json_t *args = json_object_get(source, "args");
    GbsEvent *event = gbs_store_event(script, gbs_command_named(name, project->major),
                                      json_is_object(args) ? json_incref(args) : json_object());
    event->name = name;
    event->id = gbs_read_string(project, source, "id");
    event->disabled = gbs_value_truth(json_object_get(args, "__comment"));
    event->source = source;
    if (!gbs_supports(project, GBS_EVENT_CHILDREN))
        upgrade_old_event(event);
    spell_out_names(event);
    return event;
}

static bool read_events(GbsReader *reader, GbsScript *script, const json_t *events, int depth);

static bool read_children(GbsReader *reader, GbsEvent *event, int depth) {
    /* From 2.0 a call's copy of the body is left over, and may be stale. */
    if (event->command == GBS_CALL_CUSTOM_EVENT && gbs_supports(reader->project, GBS_CALLS_BY_ID))
        return true;
    json_t *lists = json_object_get(event->source, "children");
    bool on_event = !lists && !gbs_supports(reader->project, GBS_EVENT_CHILDREN);
    lists = on_event ? event->source : lists;
    if (json_object_size(lists) > GBS_MOST_CHILD_LISTS)
        return error_set(reader->error, "an event has more than %d child lists, which is the limit",
                         GBS_MOST_CHILD_LISTS);
    const char *name;
    json_t *list;
    json_object_foreach(lists, name, list) {
        bool wanted = !on_event || strcmp(name, "true") == 0 || strcmp(name, "false") == 0;
        if (wanted && json_is_array(list) && !read_events(reader, gbs_child(event, name), list, depth + 1))
            return false;
    }
    return true;
}

static bool read_events(GbsReader *reader, GbsScript *script, const json_t *events, int depth) {
    if (depth > GBS_DEEPEST_NESTING)
        return error_set(reader->error, "events are nested more than %d deep, which is the limit",
                         GBS_DEEPEST_NESTING);
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *source = json_array_get(events, i);
        if (reader->events_left-- <= 0)
            return error_set(reader->error, "there are more than %d events, which is the limit",
                             GBS_MOST_EVENTS);
        if (json_is_object(source) && !read_children(reader, read_event(script, source), depth))
            return false;
    }
    return true;
}

bool gbs_read_script(GbsReader *reader, GbsScript *script, const json_t *events) {
    return read_events(reader, script, events, 0);
}

static void forget_sources(GbsEvent *event) {
    for (; event; event = event->next) {
        event->id = "";
        event->source = NULL;
        for (GbsBranch *branch = event->children; branch; branch = branch->next)
            forget_sources(branch->script.first);
    }
}

bool gbs_script_read(GbsScript *script, const json_t *events, cw_error *error) {
    GbsReader reader = {.project = script->project, .error = error, .events_left = GBS_MOST_EVENTS};
    GbsEvent *last = script->last;
    bool read = gbs_read_script(&reader, script, gbs_hold(script->project, json_deep_copy(events)));
    forget_sources(last ? last->next : script->first);
    return read;
}
