/* What events do to the variables' sets of values, and which branches those sets allow. */
#include "lint/reach.h"

#include "gbs/model/values.h"

#include <string.h>

enum { DEEPEST_FORMULA = 32 };

/* Parameters, scratch variables and a custom script's locals are not followed. */
static bool is_followed(const GbsPlace *place, const char *name) {
    bool in_custom = place->custom_event || lint_enclosing_call(place);
    if (name[0] == 'L')
        return !in_custom;
    return g_ascii_isdigit(name[0]) && name[strspn(name, G_CSET_DIGITS)] == '\0' &&
           (!in_custom || gbs_supports(place->event->project, GBS_LETTERED_PARAMETERS));
}

ValueSet reach_variable(const Reach *reach, const GbsPlace *place, const char *name) {
    if (reach->any_values || !is_followed(place, name))
        return VALUES_ANY;
    g_autofree char *key = lint_variable_key(place, gbs_plain_variable(name));
    const ValueSet *known = g_hash_table_lookup(reach->variables, key);
    return known ? *known : values_between(0, 0);
}

static void add_to(Reach *reach, const GbsPlace *place, const char *name, ValueSet values) {
    g_autofree char *key = lint_variable_key(place, gbs_plain_variable(name));
    ValueSet *known = g_hash_table_lookup(reach->variables, key);
    if (!known) {
        known = pool_one(reach->lint->memory, ValueSet);
        *known = values_between(0, 0);
        g_hash_table_insert(reach->variables, pool_strdup(reach->lint->memory, key), known);
    }
    reach->growth += values_add(known, values);
}

static void widen(Reach *reach, const GbsPlace *place, const char *name, ValueSet values) {
    add_to(reach, place, name, values);
    /* An argument that was never filled in is a default, which depends on the version and the place. */
    if (name[0] == '\0')
        add_to(reach, place, "L0", values);
    if (!is_followed(place, name) && !gbs_supports(place->event->project, GBS_LETTERED_PARAMETERS))
        add_to(reach, place, "0", values);
}

static ValueSet evaluate(const Reach *reach, const GbsPlace *place, const json_t *value, int depth) {
    const char *type = lint_setting(value, "type");
    double number = 0;
    if (gbs_value_number(value, &number))
        return values_between(number, number);
    if (strcmp(type, "variable") == 0)
        return reach_variable(reach, place, gbs_value_string(value, ""));
    if (!type[0] || depth > DEEPEST_FORMULA)
        return VALUES_ANY;
    bool is_not = strcmp(type, "not") == 0;
    ValueSet left = evaluate(reach, place, json_object_get(value, is_not ? "value" : "valueA"), depth + 1);
    if (is_not)
        return values_truth(values_may_be_true(left), values_have(left, 0));
    ValueSet right = evaluate(reach, place, json_object_get(value, "valueB"), depth + 1);
    if (strcmp(type, "and") == 0)
        return values_truth(values_have(left, 0) || values_have(right, 0),
                            values_may_be_true(left) && values_may_be_true(right));
    if (strcmp(type, "or") == 0)
        return values_truth(values_have(left, 0) && values_have(right, 0),
                            values_may_be_true(left) || values_may_be_true(right));
    return values_compare(left, type, right);
}

static ValueSet number_at(const Reach *reach, const GbsPlace *place, const char *key) {
    return evaluate(reach, place, json_object_get(place->event->args, key), 0);
}

static ValueSet variable_at(const Reach *reach, const GbsPlace *place, const char *key) {
    return reach_variable(reach, place, gbs_string(place->event, key));
}

/* ---- Assignments ---- */

static ValueSet with_flags(const GbsEvent *event, ValueSet before) {
    for (int flag = 9; flag <= 16; flag++) {
        char key[sizeof "flag16"];
        g_snprintf(key, sizeof key, "flag%d", flag);
        if (gbs_flag(event, key))
            return VALUES_ANY;
    }
    unsigned bits = gbs_flag_bits(event);
    return event->command == GBS_CLEAR_FLAGS ? values_with_bits(before, 0, bits)
                                             : values_with_bits(before, bits, 0);
}

static ValueSet result_of_math(const Reach *reach, const GbsPlace *place) {
    const char *other = gbs_string(place->event, "other");
    if (strcmp(gbs_string(place->event, "operation"), "set") != 0 || strcmp(other, "rnd") == 0)
        return VALUES_ANY;
    return strcmp(other, "var") == 0                                   ? variable_at(reach, place, "vectorY")
           : strcmp(other, "true") == 0 || strcmp(other, "false") == 0 ? values_between(0, 1)
                                                                       : number_at(reach, place, "value");
}

static ValueSet result_of(const Reach *reach, const GbsPlace *place) {
    const GbsEvent *event = place->event;
    switch (event->command) {
    case GBS_SET_FALSE:
        return values_between(0, 0);
    case GBS_SET_TRUE:
    case GBS_CHOICE:
        return values_between(0, 1);
    case GBS_MENU:
        return values_between(0, gbs_int(event, "items") >= 2 ? gbs_int(event, "items") : GBS_MAX_OPTIONS);
    case GBS_SET_VALUE:
        return number_at(reach, place, "value");
    case GBS_VARIABLE_MATH:
        return result_of_math(reach, place);
    case GBS_SET_FLAGS:
        return with_flags(event, values_between(0, 0));
    case GBS_ADD_FLAGS:
    case GBS_CLEAR_FLAGS:
        return with_flags(event, variable_at(reach, place, "variable"));
    default:
        return VALUES_ANY;
    }
}

/* A call may set what it is passed. */
static void assign_passed(Reach *reach, const GbsPlace *place) {
    const GbsEvent *call = place->event;
    const char *key;
    json_t *value;
    size_t passed = 0;
    json_object_foreach(call->args, key, value) {
        if (!g_str_has_prefix(key, "$variable["))
            continue;
        passed++;
        widen(reach, place, gbs_value_string(value, "none"), VALUES_ANY);
    }
    const GbsCustomEvent *custom = gbs_find_custom_event(call->project, gbs_string(call, "customEventId"));
    if (custom && passed < json_object_size(json_object_get(custom->source, "variables")))
        widen(reach, place, "", VALUES_ANY);
}

static bool copies_values(const GbsEvent *event) {
    double number = 0;
    return event->command == GBS_ADD_FLAGS || event->command == GBS_CLEAR_FLAGS ||
           (event->command == GBS_VARIABLE_MATH && strcmp(gbs_string(event, "operation"), "set") == 0 &&
            strcmp(gbs_string(event, "other"), "var") == 0) ||
           (event->command == GBS_SET_VALUE &&
            !gbs_value_number(json_object_get(event->args, "value"), &number));
}

bool reach_assign(Reach *reach, const GbsPlace *place) {
    const GbsEvent *event = place->event;
    if (reach->any_values)
        return false;
    if (event->command == GBS_CALL_CUSTOM_EVENT)
        assign_passed(reach, place);
    const char *mentioned = lint_variable_of_stock_event(event);
    if (mentioned)
        widen(reach, place, mentioned, VALUES_ANY);
    for (const GbsArgInfo *arg = gbs_command_info(event->command)->args; arg->key; arg++)
        if (arg->kind == GBS_ARG_WRITES || arg->kind == GBS_ARG_UPDATES)
            widen(reach, place, gbs_string(event, arg->key), result_of(reach, place));
    return copies_values(event);
}

/* ---- Conditions ---- */

static ValueSet flag_of(const Reach *reach, const GbsPlace *place) {
    const json_t *flag = json_object_get(place->event->args, "flag");
    if (!json_is_integer(flag) || json_integer_value(flag) < 0 || json_integer_value(flag) > 7)
        return VALUES_ANY;
    return values_with_bits(variable_at(reach, place, "variable"), 0, ~(1U << json_integer_value(flag)));
}

static ValueSet condition_of(const Reach *reach, const GbsPlace *place) {
    const char *operation = lint_setting(place->event->args, "operator");
    switch (place->event->command) {
    case GBS_IF_TRUE:
        return variable_at(reach, place, "variable");
    case GBS_IF_FALSE:
        return values_compare(variable_at(reach, place, "variable"), "==", values_between(0, 0));
    case GBS_IF_VALUE:
        return values_compare(variable_at(reach, place, "variable"), operation,
                              number_at(reach, place, "comparator"));
    case GBS_IF_VALUE_COMPARE:
        return values_compare(variable_at(reach, place, "vectorX"), operation,
                              variable_at(reach, place, "vectorY"));
    case GBS_IF_FLAGS_COMPARE:
        return flag_of(reach, place);
    case GBS_IF:
        return number_at(reach, place, "condition");
    default:
        return VALUES_ANY;
    }
}

static ValueSet case_value(const Reach *reach, const GbsPlace *place, const char *number) {
    g_autofree char *key = g_strconcat("value", number, NULL);
    return number_at(reach, place, key);
}

static bool may_match_no_case(const Reach *reach, const GbsPlace *place) {
    ValueSet left = variable_at(reach, place, "variable");
    for (int i = 0; i < MIN(gbs_int(place->event, "choices"), GBS_MAX_CASES) && !left.any; i++) {
        char number[sizeof "-2147483648"];
        g_snprintf(number, sizeof number, "%d", i);
        ValueSet value = case_value(reach, place, number);
        if (!values_have(values_compare(value, "==", value), 0)) /* it is just one */
            for (size_t word = 0; word < G_N_ELEMENTS(left.bits); word++)
                left.bits[word] &= ~value.bits[word];
    }
    return values_have(left, 0) || values_may_be_true(left);
}

static bool may_take_named(const Reach *reach, const GbsPlace *place, const char *name) {
    bool is_else = strcmp(name, "false") == 0;
    if (place->event->command != GBS_SWITCH) {
        ValueSet condition = condition_of(reach, place);
        return is_else ? values_have(condition, 0) : values_may_be_true(condition);
    }
    if (is_else || !g_str_has_prefix(name, "true"))
        return may_match_no_case(reach, place);
    return values_may_be_true(values_compare(variable_at(reach, place, "variable"),
                                             "==", case_value(reach, place, name + strlen("true"))));
}

bool reach_may_take(const Reach *reach, const GbsPlace *place, const GbsBranch *branch) {
    return gbs_branch_is_live(place->event, branch) && may_take_named(reach, place, branch->name);
}

bool reach_is_choice(const GbsEvent *event) {
    return g_strcmp0(gbs_command_info(event->command)->children[1], "false") == 0 &&
           event->command != GBS_SWITCH;
}

bool reach_may_take_none(const Reach *reach, const GbsPlace *place) {
    return (!gbs_branch(place->event, "true")->first && may_take_named(reach, place, "true")) ||
           (!gbs_branch(place->event, "false")->first && may_take_named(reach, place, "false"));
}
