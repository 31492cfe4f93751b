/* Variables are unsigned bytes in 1.x, and signed 16-bit numbers in version 4. */
#include "export/translate.h"

#include <string.h>

static const char SCRATCH[] = "T0";

static json_t *add_math(json_t *script, const char *variable, const char *operation, const char *other) {
    return event_add(script, "VARIABLE_MATH", "{s:s,s:s,s:s}", "vectorX", variable, "operation", operation,
                     "other", other);
}

static void add_random(json_t *script, const char *variable, const GbsEvent *event) {
    int lowest = translate_byte(event, "minValue");
    int count = translate_clamped(event, "maxValue", 0, UINT16_MAX) -
                translate_clamped(event, "minValue", 0, UINT16_MAX) + 1;
    int highest = lowest + CLAMP(count, 1, UINT8_MAX) - 1;
    json_t *draw = add_math(script, variable, "set", "rnd");
    event_put(draw, "minValue", json_integer(lowest));
    event_put(draw, "maxValue", json_integer(highest));
    if (highest > UINT8_MAX)
        event_add_set(script, variable, value_of(value_variable(variable), "bAND", value_number(UINT8_MAX)));
}

/* `other` is a variable, or NULL for the constant. */
static void add_arithmetic(json_t *script, const char *variable, const char *operation, const char *other,
                           int constant) {
    bool divides = strcmp(operation, "div") == 0 || strcmp(operation, "mod") == 0;
    if (divides && !other && constant == 0) {
        event_add_set(script, variable, value_number(0));
        return;
    }
    json_t *result =
        value_of(value_variable(variable), operation, other ? value_variable(other) : value_number(constant));
    if (divides && other) {
        json_t *test =
            event_label(event_add_if(script, value_variable(other)), "Divide, or give 0 if the divisor is 0");
        event_add_set(event_then(test), variable, result);
        event_add_set(event_else(test), variable, value_number(0));
    } else {
        event_add_set(script, variable, divides ? result : value_of(result, "bAND", value_number(UINT8_MAX)));
    }
}

static void translate_math(Scope *scope, json_t *script, const GbsEvent *event) {
    static const char *const operations[] = {"add", "sub", "mul", "div", "mod", NULL};
    const char *variable = scope_variable(scope, "vectorX"), *operation = gbs_string(event, "operation");
    const char *kind = gbs_string(event, "other");
    bool sets = !g_strv_contains(operations, operation), is_random = strcmp(kind, "rnd") == 0;
    const char *other = is_random                  ? SCRATCH
                        : strcmp(kind, "var") == 0 ? scope_variable(scope, "vectorY")
                                                   : NULL;
    int constant = strcmp(kind, "true") == 0    ? 1
                   : strcmp(kind, "false") == 0 ? 0
                                                : translate_byte(event, "value");
    if (is_random)
        add_random(script, sets ? variable : SCRATCH, event);
    if (!sets)
        add_arithmetic(script, variable, operation, other, constant);
    else if (!is_random)
        event_add_set(script, variable, other ? value_variable(other) : value_number(constant));
}

static void add_clamped_step(json_t *script, const char *variable, const char *operation) {
    json_t *step = add_math(script, variable, operation, "val");
    event_put(step, "value", json_integer(1));
    event_put(step, "clamp", json_true());
}

static void translate_flags(Scope *scope, json_t *script, const GbsEvent *event) {
    json_t *made = event_add(script, event->name + strlen("EVENT_"), "{s:s}", "variable",
                             scope_variable(scope, "variable"));
    for (int bit = 0; bit < CHAR_BIT; bit++)
        event_put(made, pool_printf(scope->exporter->memory, "flag%d", bit + 1),
                  json_boolean(gbs_flag_bits(event) >> bit & 1));
}

/* The export keeps in variables some things that 1.x keeps elsewhere, and a reset must spare those. They wait
 * in parameters that are passed by value. */
static void add_reset(Exporter *exporter, json_t *script) {
    const char *kept[GBS_BUTTON_COUNT + 2] = {export_stack_depth_variable(exporter),
                                              export_player_sprite_variable(exporter)};
    for (int button = 0; button < GBS_BUTTON_COUNT; button++)
        kept[2 + button] = export_button_variable(exporter, button);
    CustomScript reset = custom_script_new(json_array());
    event_add_bare(reset.script, "RESET_VARIABLES");
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++) {
        if (!kept[i])
            continue;
        const char *parameter = pool_printf(exporter->memory, "V%zu", json_object_size(reset.variables));
        custom_script_pass_variable(&reset, parameter, "Kept", kept[i], false);
        event_add_set(reset.script, kept[i], value_variable(parameter));
    }
    export_add_call(
        exporter, script, "Classic/Reset variables",
        "Resets all variables but those that track the scene stack, the player's sprite and button scripts.",
        reset);
}

static const char *comparison_of(const GbsEvent *event) {
    static const char *const names[][2] = {
        {"!=", "ne"}, {"<", "lt"}, {">", "gt"}, {"<=", "lte"}, {">=", "gte"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strcmp(gbs_string(event, "operator"), names[i][0]) == 0)
            return names[i][1];
    return "eq";
}

static json_t *add_test(Scope *scope, json_t *script, const GbsEvent *event) {
    const char *variable =
        scope_variable(scope, event->command == GBS_IF_VALUE_COMPARE ? "vectorX" : "variable");
    switch (event->command) {
    case GBS_IF_TRUE:
        return event_add_if(script, value_variable(variable));
    case GBS_IF_FALSE:
        return event_add_if(script,
                            value_of(value_variable(variable), "eq", json_pack("{s:s}", "type", "false")));
    case GBS_IF_VALUE:
        return event_add_if(script, value_of(value_variable(variable), comparison_of(event),
                                             value_number(translate_byte(event, "comparator"))));
    case GBS_IF_VALUE_COMPARE:
        return event_add_if(script, value_of(value_variable(variable), comparison_of(event),
                                             value_variable(scope_variable(scope, "vectorY"))));
    default:
        return event_add(script, "IF_FLAGS_COMPARE", "{s:s,s:i}", "variable", variable, "flag",
                         translate_byte(event, "flag"));
    }
}

bool translate_variable_event(Scope *scope, json_t *script, const GbsEvent *event) {
    switch (event->command) {
    case GBS_SET_TRUE:
    case GBS_SET_FALSE:
        event_add_set(script, scope_variable(scope, "variable"),
                      json_pack("{s:s}", "type", event->command == GBS_SET_TRUE ? "true" : "false"));
        break;
    case GBS_SET_VALUE:
        event_add_set(script, scope_variable(scope, "variable"),
                      value_number(translate_byte(event, "value")));
        break;
    case GBS_INC_VALUE:
    case GBS_DEC_VALUE:
        add_clamped_step(script, scope_variable(scope, "variable"),
                         event->command == GBS_INC_VALUE ? "add" : "sub");
        break;
    case GBS_VARIABLE_MATH:
        translate_math(scope, script, event);
        break;
    case GBS_SET_FLAGS:
    case GBS_ADD_FLAGS:
    case GBS_CLEAR_FLAGS:
        translate_flags(scope, script, event);
        break;
    case GBS_RESET_VARIABLES:
        add_reset(scope->exporter, script);
        break;
    case GBS_IF_TRUE:
    case GBS_IF_FALSE:
    case GBS_IF_VALUE:
    case GBS_IF_VALUE_COMPARE:
    case GBS_IF_FLAGS_COMPARE:
        translate_branches(scope, add_test(scope, script, event), event);
        break;
    default:
        return false;
    }
    return true;
}
