#include "gbs/model/event.h"

#include <string.h>

#include "gbs/model/store.h"
#include "gbs/model/values.h"

enum { KEY_SIZE = 64 };

static json_t *argument(const GbsEvent *event, const char *key) {
    return json_object_get(event->args, key);
}

static json_t *numbered_argument(const GbsEvent *event, const char *stem, int number) {
    char key[KEY_SIZE];
    g_snprintf(key, sizeof key, "%s%d", stem, number);
    return argument(event, key);
}

static double default_number(const GbsEvent *event, const char *key) {
    const GbsArgInfo *info = gbs_arg_info(event->command, key);
    return info ? info->number : 0;
}

bool gbs_has(const GbsEvent *event, const char *key) {
    return argument(event, key) != NULL;
}

bool gbs_is_constant(const GbsEvent *event, const char *key) {
    const json_t *value = argument(event, key);
    double number = 0;
    return !json_is_object(value) || gbs_value_number(value, &number) ||
           g_strcmp0(json_string_value(json_object_get(value, "type")), "direction") == 0;
}

int gbs_int(const GbsEvent *event, const char *key) {
    const json_t *value = argument(event, key);
    return value ? gbs_value_int(value, json_is_true(value)) : (int)default_number(event, key);
}

double gbs_real(const GbsEvent *event, const char *key) {
    const json_t *value = argument(event, key);
    double number = 0;
    bool usable = !json_is_string(value) || gbs_supports(event->project, GBS_NUMBERS_AS_TEXT);
    return usable && gbs_value_number(value, &number) ? number : default_number(event, key);
}

bool gbs_flag(const GbsEvent *event, const char *key) {
    return gbs_value_truth(argument(event, key));
}

const char *gbs_string(const GbsEvent *event, const char *key) {
    const char *text = gbs_value_string(argument(event, key), NULL);
    if (text) {
        return text;
    }
    const GbsArgInfo *info = gbs_arg_info(event->command, key);
    return info && info->word ? info->word : "";
}

GbsDirection gbs_direction(const GbsEvent *event, const char *key) {
    return gbs_direction_named(gbs_string(event, key));
}

const char *gbs_variable(const GbsEvent *event, const char *key) {
    return gbs_plain_variable(gbs_string(event, key));
}

static unsigned button_named(const json_t *name) {
    for (int bit = 0; bit < 8; bit++) {
        if (g_strcmp0(json_string_value(name), gbs_button_name(bit)) == 0) {
            return 1U << bit;
        }
    }
    return 0;
}

unsigned gbs_buttons(const GbsEvent *event) {
    const json_t *input = argument(event, "input");
    unsigned buttons = button_named(input);
    for (size_t i = 0; i < json_array_size(input); i++) {
        buttons |= button_named(json_array_get(input, i));
    }
    return buttons != 0 ? buttons : GBS_BUTTON_ANY;
}

unsigned gbs_flag_bits(const GbsEvent *event) {
    unsigned bits = 0;
    for (int bit = 0; bit < 8; bit++) {
        bits |= gbs_value_truth(numbered_argument(event, "flag", bit + 1)) ? 1U << bit : 0;
    }
    return bits;
}

int gbs_page_count(const GbsEvent *event) {
    return MAX((int)json_array_size(argument(event, "text")), 1);
}

const char *gbs_page(const GbsEvent *event, int index) {
    const json_t *text = argument(event, "text");
    return gbs_value_string(json_is_array(text) ? json_array_get(text, (size_t)index) : text, "");
}

const char *gbs_option(const GbsEvent *event, int index) {
    return gbs_value_string(numbered_argument(event, "option", index + 1), "");
}

int gbs_case_value(const GbsEvent *event, int index) {
    const json_t *value = numbered_argument(event, "value", index);
    return value ? gbs_value_int(value, 0) : index;
}

const GbsScript *gbs_case_branch(const GbsEvent *event, int index) {
    char name[KEY_SIZE];
    g_snprintf(name, sizeof name, "true%d", index);
    return gbs_branch(event, name);
}

const GbsScript *gbs_branch(const GbsEvent *event, const char *name) {
    const GbsBranch *branch = event->children;
    while (branch && strcmp(branch->name, name) != 0) {
        branch = branch->next;
    }
    if (!branch || (strcmp(name, "false") == 0 && gbs_flag(event, "__disableElse"))) {
        return &event->project->store->empty;
    }
    return &branch->script;
}

static const char *passed(const GbsEvent *call, const char *kind, const char *parameter) {
    char key[KEY_SIZE];
    g_snprintf(key, sizeof key, "$%s[%s]$", kind, parameter);
    return gbs_value_string(argument(call, key), "");
}

const char *gbs_call_variable(const GbsEvent *call, const char *parameter) {
    return gbs_plain_variable(passed(call, "variable", parameter));
}

const char *gbs_call_actor(const GbsEvent *call, const char *parameter) {
    const char *actor = passed(call, "actor", parameter);
    return actor[0] != '\0' ? actor : "player";
}

bool gbs_script_is_empty(const GbsScript *script) {
    for (const GbsEvent *event = script->first; event; event = event->next) {
        if (!event->disabled && event->command != GBS_END && event->command != GBS_COMMENT) {
            return false;
        }
    }
    return true;
}
