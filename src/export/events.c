#include "export/events.h"

#include "gbs/model/bindings.h"
#include "gbs/model/store.h"

static json_t *add_packed(json_t *script, const char *command, const char *format, va_list values) {
    json_t *event = json_pack("{s:n,s:s+,s:o}", "id", "command", "EVENT_", command, "args",
                              json_vpack_ex(NULL, 0, format, values));
    json_array_append_new(script, event);
    return event;
}

json_t *event_add(json_t *script, const char *command, const char *format, ...) {
    va_list values;
    va_start(values, format);
    json_t *event = add_packed(script, command, format, values);
    va_end(values);
    return event;
}

json_t *event_add_bare(json_t *script, const char *command) {
    return event_add(script, command, "{}");
}

json_t *event_add_for(json_t *script, const char *command, const char *actor, const char *format, ...) {
    va_list values;
    va_start(values, format);
    json_t *event = add_packed(script, command, format, values);
    va_end(values);
    event_put(event, "actorId", json_string(actor));
    return event;
}

json_t *event_add_if(json_t *script, json_t *condition) {
    return event_add(script, "IF", "{s:o}", "condition", condition);
}

json_t *event_add_set(json_t *script, const char *variable, json_t *value) {
    return event_add(script, "SET_VALUE", "{s:s,s:o}", "variable", variable, "value", value);
}

json_t *event_add_switch(json_t *script, const char *variable) {
    json_t *event = event_add(script, "SWITCH", "{s:s,s:i,s:b}", "variable", variable, "choices", 0,
                              "__disableElse", true);
    event_child(event, "false");
    return event;
}

void event_put(json_t *event, const char *key, json_t *value) {
    json_object_set_new(json_object_get(event, "args"), key, value);
}

json_t *event_label(json_t *event, const char *label) {
    event_put(event, "__label", json_string(label));
    return event;
}

json_t *event_child(json_t *event, const char *name) {
    if (!json_object_get(event, "children"))
        json_object_set_new(event, "children", json_object());
    json_t *children = json_object_get(event, "children");
    if (!json_object_get(children, name))
        json_object_set_new(children, name, json_array());
    return json_object_get(children, name);
}

json_t *event_then(json_t *event) {
    json_t *then = event_child(event, "true");
    if (!json_object_get(json_object_get(event, "children"), "false")) {
        event_child(event, "false");
        event_put(event, "__disableElse", json_true());
    }
    return then;
}

json_t *event_else(json_t *event) {
    event_put(event, "__disableElse", json_false());
    return event_child(event, "false");
}

json_t *event_case(json_t *switch_event, int value) {
    int index = (int)json_integer_value(json_object_get(json_object_get(switch_event, "args"), "choices"));
    g_autofree char *value_key = g_strdup_printf("value%d", index),
                    *branch = g_strdup_printf("true%d", index);
    event_put(switch_event, "choices", json_integer(index + 1));
    event_put(switch_event, value_key, json_integer(value));
    return event_child(switch_event, branch);
}

json_t *value_number(int number) {
    return json_pack("{s:s,s:i}", "type", "number", "value", number);
}

json_t *value_variable(const char *variable) {
    return json_pack("{s:s,s:s}", "type", "variable", "value", variable);
}

json_t *value_direction(GbsDirection direction) {
    return json_pack("{s:s,s:s}", "type", "direction", "value", gbs_direction_name(direction));
}

json_t *value_property(const char *actor, const char *property) {
    return json_pack("{s:s,s:s,s:s}", "type", "property", "target", actor, "property", property);
}

json_t *value_of(json_t *left, const char *operation, json_t *right) {
    return json_pack("{s:s,s:o,s:o}", "type", operation, "valueA", left, "valueB", right);
}

json_t *value_buttons(unsigned buttons) {
    json_t *names = json_array();
    for (int button = 0; button < GBS_BUTTON_COUNT; button++)
        if (buttons >> button & 1)
            json_array_append_new(names, json_string(gbs_button_name(button)));
    return names;
}
