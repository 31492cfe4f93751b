#include "base/json_writer.h"
#include "gbs/model/event.h"
#include "gbs/model/store.h"
#include "gbs/model/walk.h"
#include "gbs/write/writer.h"

void gbs_write_restart_ids(GbsWriter *writer, const char *id, int index) {
    Rng all = rng_stream(writer->project->store->seed, "event ids");
    writer->ids = rng_fork(&all, id, (uint64_t)index);
}

static const char *choose_id(GbsWriter *writer, const char *own, char drawn[GBS_ID_SIZE]) {
    if (gbs_is_safe_id(own))
        return own;
    gbs_draw_id(&writer->ids, drawn);
    return drawn;
}

/* All but the id and the children. */
static void put_command(json_t *record, const GbsEvent *event) {
    put_string(record, "command", event->name);
    if (json_object_size(event->args) > 0 || event->disabled) {
        bool changed = event->disabled != gbs_flag(event, "__comment");
        put_json(record, "args", changed ? json_copy(event->args) : json_incref(event->args));
        if (changed)
            put_json(json_object_get(record, "args"), "__comment", json_boolean(event->disabled));
    }
}

json_t *gbs_script_to_json(const GbsScript *script) {
    json_t *list = json_array();
    for (const GbsEvent *event = script->first; event; event = event->next) {
        if (event->command == GBS_END)
            continue;
        json_t *record = json_object();
        put_command(record, event);
        if (event->children)
            put_json(record, "children", json_object());
        for (const GbsBranch *branch = event->children; branch; branch = branch->next)
            put_json(json_object_get(record, "children"), branch->name, gbs_script_to_json(&branch->script));
        json_array_append_new(list, record);
    }
    return list;
}

static void write_list(GbsWriter *writer, JsonWriter *out, const GbsScript *script);

/* An event that was read keeps its other keys, and their order. */
static void write_over_source(GbsWriter *writer, JsonWriter *out, const GbsEvent *event, const char *id) {
    g_autoptr(json_t) record = gbs_write_over(event->source);
    put_string(record, "id", id);
    put_command(record, event);
    json_t *children = event->children ? gbs_write_over(json_object_get(record, "children")) : NULL;
    for (const GbsBranch *branch = event->children; branch; branch = branch->next) {
        if (!json_object_get(record, "children"))
            json_object_del(record, branch->name); /* where 1.1 kept it */
        put_json(children, branch->name, gbs_write_script(writer, &branch->script, out->depth + 2));
    }
    if (children)
        put_json(record, "children", children);
    json_writer_value(out, record);
}

static void open_event(JsonWriter *out, const char *id, const char *command) {
    json_writer_open(out, '{');
    json_writer_next(out, "id");
    json_writer_string(out, id);
    json_writer_next(out, "command");
    json_writer_string(out, command);
}

/* A generated game has some 20,000 of these, so they go straight to text. */
static void write_new_event(GbsWriter *writer, JsonWriter *out, const GbsEvent *event, const char *id) {
    open_event(out, id, event->name);
    json_writer_next(out, "args");
    json_writer_value(out, event->args);
    if (event->children) {
        json_writer_next(out, "children");
        json_writer_open(out, '{');
        for (const GbsBranch *branch = event->children; branch; branch = branch->next) {
            json_writer_next(out, branch->name);
            write_list(writer, out, &branch->script);
        }
        json_writer_close(out, '}');
    }
    json_writer_close(out, '}');
}

static void write_list(GbsWriter *writer, JsonWriter *out, const GbsScript *script) {
    char drawn[GBS_ID_SIZE];
    json_writer_open(out, '[');
    for (const GbsEvent *event = script->first; event; event = event->next) {
        const char *id = choose_id(writer, event->id, drawn);
        json_writer_next(out, NULL);
        if (event->source || event->disabled || gbs_flag(event, "__comment"))
            write_over_source(writer, out, event, id);
        else
            write_new_event(writer, out, event, id);
        if (event->command == GBS_TEXT && gbs_has(event, "avatarId"))
            put_json(writer->avatars, gbs_string(event, "avatarId"), json_true());
    }
    /* The 1.2 editor shows an END as the button that adds an event. */
    if (!script->last || script->last->command != GBS_END) {
        json_writer_next(out, NULL);
        open_event(out, choose_id(writer, "", drawn), gbs_command_info(GBS_END)->name);
        json_writer_close(out, '}');
    }
    json_writer_close(out, ']');
}

json_t *gbs_write_script(GbsWriter *writer, const GbsScript *script, int depth) {
    g_autoptr(GString) text = g_string_new(NULL);
    write_list(writer, &(JsonWriter){text, .depth = depth}, script);
    return json_writer_verbatim(text);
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
    put_json(record, "script", gbs_write_script(writer, custom->script, GBS_IN_RECORD));
    return record;
}
