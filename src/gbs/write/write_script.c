#include "gbs/model/event.h"
#include "gbs/model/store.h"
#include "gbs/model/walk.h"
#include "gbs/write/writer.h"

void gbs_write_restart_ids(GbsWriter *writer, const char *id, int index) {
    Rng all = rng_stream(writer->project->store->seed, "event ids");
    writer->ids = rng_fork(&all, id, (uint64_t)index);
}

json_t *gbs_write_new_id(GbsWriter *writer) {
    char id[GBS_ID_SIZE];
    gbs_draw_id(&writer->ids, id);
    return json_string_nocheck(id);
}

static json_t *write_list(GbsWriter *writer, const GbsScript *script);

/* Without a writer, the short form. */
static json_t *write_event(GbsWriter *writer, const GbsEvent *event) {
    json_t *record = gbs_write_over(writer ? event->source : NULL);
    if (writer)
        put_json(record, "id", gbs_is_safe_id(event->id) ? json_string(event->id) : gbs_write_new_id(writer));
    put_string(record, "command", event->name);
    if (json_object_size(event->args) > 0 || (writer && !event->source) || event->disabled) {
        bool changed = event->disabled != gbs_flag(event, "__comment");
        put_json(record, "args", changed ? json_copy(event->args) : json_incref(event->args));
        if (changed)
            put_json(json_object_get(record, "args"), "__comment", json_boolean(event->disabled));
    }
    json_t *children = event->children ? gbs_write_over(json_object_get(record, "children")) : NULL;
    for (const GbsBranch *branch = event->children; branch; branch = branch->next) {
        if (!json_object_get(record, "children"))
            json_object_del(record, branch->name); /* where 1.1 kept it */
        put_json(children, branch->name, write_list(writer, &branch->script));
    }
    if (children)
        put_json(record, "children", children);
    if (writer && event->command == GBS_TEXT && gbs_has(event, "avatarId"))
        put_json(writer->avatars, gbs_string(event, "avatarId"), json_true());
    return record;
}

static json_t *write_list(GbsWriter *writer, const GbsScript *script) {
    json_t *list = json_array();
    for (const GbsEvent *event = script->first; event; event = event->next)
        if (writer || event->command != GBS_END)
            json_array_append_new(list, write_event(writer, event));
    /* The 1.2 editor shows an END as the button that adds an event. */
    if (writer && (!script->last || script->last->command != GBS_END)) {
        json_t *end = json_object();
        put_json(end, "id", gbs_write_new_id(writer));
        put_string(end, "command", gbs_command_info(GBS_END)->name);
        json_array_append_new(list, end);
    }
    return list;
}

json_t *gbs_write_script(GbsWriter *writer, const GbsScript *script) {
    return write_list(writer, script);
}

json_t *gbs_script_to_json(const GbsScript *script) {
    return write_list(NULL, script);
}

/* The editor lists a custom event's parameters from these two tables. */
static bool note_parameters(const GbsPlace *place, void *record) {
    for (const GbsArgInfo *arg = gbs_command_info(place->event->command)->args; arg->key; arg++) {
        bool is_actor = arg->kind == GBS_ARG_ACTOR;
        const char *id = gbs_string(place->event, arg->key);
        if ((!is_actor && !gbs_arg_is_variable(arg->kind)) || !g_ascii_isdigit(id[0]) || id[1])
            continue;
        json_t *name = json_sprintf("%s %c", is_actor ? "Actor" : "Variable", 'A' + id[0] - '0');
        put_json(json_object_get(record, is_actor ? "actors" : "variables"), id,
                 json_pack("{s:s,s:o}", "id", id, "name", name));
    }
    return true;
}

json_t *gbs_write_custom_event(GbsWriter *writer, const GbsCustomEvent *custom) {
    json_t *record = gbs_write_over(custom->source);
    put_string(record, "id", custom->id);
    put_string(record, "name", custom->name);
    if (!custom->source) {
        json_object_update_new(record,
                               json_pack("{s:s,s:{},s:{}}", "description", "", "variables", "actors"));
        gbs_walk_script(&(GbsPlace){.custom_event = custom}, custom->script, note_parameters, record);
    }
    put_json(record, "script", gbs_write_script(writer, custom->script));
    return record;
}
