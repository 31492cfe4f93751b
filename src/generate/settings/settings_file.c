/* The settings file: one JSON object, with a key for each setting. */
#include "generate/settings/settings.h"

#include "base/error.h"
#include "base/json.h"

static bool set_value(cw_settings *settings, const Setting *setting, const json_t *value, const char *folder,
                      cw_error *error) {
    if (json_is_object(value) || json_is_array(value))
        return error_set(error, "%s does not take %s", setting->name,
                         json_is_array(value) ? "this list" : "an object");
    g_autofree char *text = json_is_string(value)   ? g_strdup(json_string_value(value))
                            : json_is_number(value) ? g_strdup_printf("%.15g", json_number_value(value))
                                                    : g_strdup(json_is_true(value) ? "true" : "false");
    return json_is_null(value) || setting_set(settings, setting, text, folder, error);
}

static bool set_key(cw_settings *settings, const char *key, const json_t *value, const char *folder,
                    cw_error *error) {
    if (g_ascii_strcasecmp(key, "format") == 0)
        return json_is_null(value) || json_number_value(value) == SETTINGS_FORMAT ||
               (json_is_string(value) && g_ascii_strtod(json_string_value(value), NULL) == SETTINGS_FORMAT) ||
               error_set(error, "this version of Cartwright reads only format %d", SETTINGS_FORMAT);
    if (g_ascii_strcasecmp(key, "seed") == 0)
        return error_set(error, "settings serve for every seed; give the seed with --seed");
    const Setting *setting = setting_named(key, error);
    if (setting && json_is_array(value) && g_str_equal(setting->name, "regions"))
        setting = setting_named("region", NULL);
    if (!setting || !json_is_array(value) || !setting_is_list(setting))
        return setting && set_value(settings, setting, value, folder, error);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!set_value(settings, setting, json_array_get(value, i), folder, error))
            return false;
    return true;
}

bool settings_from_json(cw_settings *settings, json_t *root, const char *name, const char *folder,
                        cw_error *error) {
    if (!json_is_object(root))
        return error_set(error, "%s: settings are an object, such as {\"size\": \"small\"}", name);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(root, key, value) {
        if (!set_key(settings, key, value, folder, error))
            return error_prefix(error, "%s", name);
    }
    return true;
}

bool cw_settings_parse(cw_settings *settings, const void *json, size_t size, const char *name,
                       cw_error *error) {
    if (size > SETTINGS_LARGEST_FILE)
        return error_set(error, "%s: a settings file has at most %d bytes", name, SETTINGS_LARGEST_FILE);
    g_autoptr(json_t) root = jsonfile_parse(json, size, name, error);
    return root && settings_from_json(settings, root, name, NULL, error);
}

bool cw_settings_read(cw_settings *settings, const char *path, cw_error *error) {
    g_autoptr(json_t) root = jsonfile_read(path, SETTINGS_LARGEST_FILE, error);
    g_autofree char *folder = g_path_get_dirname(path);
    return root && settings_from_json(settings, root, path, folder, error);
}

/* NULL for a setting that is not set. */
static json_t *value_of(const cw_settings *settings, const Setting *setting) {
    const void *field = setting_field(settings, setting);
    if (setting_is_list(setting)) {
        const NameList *list = field;
        json_t *items = list->count ? json_array() : NULL;
        for (int i = 0; i < list->count; i++)
            json_array_append_new(items, json_string(list->items[i]));
        return items;
    }
    if (setting_is_text(setting))
        return json_string(*(const char *const *)field);
    int number = *(const int *)field;
    if (number == SETTING_UNSET)
        return NULL;
    if (setting->kind == SETTING_WORD)
        return json_string(setting->words[number]);
    return setting->kind == SETTING_FLAG ? json_boolean(number) : json_integer(number);
}

json_t *settings_to_json(const cw_settings *settings) {
    json_t *object = json_object();
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        json_t *value = value_of(settings, setting);
        if (value)
            json_object_set_new(object, setting->name, value);
    }
    return object;
}

cw_buffer cw_settings_format(const cw_settings *settings) {
    g_autoptr(json_t) root = json_pack("{si}", "format", SETTINGS_FORMAT);
    json_object_update_new(root, settings_to_json(settings));
    return jsonfile_format(root, JSON_INDENT(2));
}

json_t *settings_schema(void) {
    json_t *properties = json_object();
    for (const Setting *setting = SETTINGS; setting->name; setting++)
        json_object_set_new(properties, setting->name, json_pack("{ss}", "description", setting->help));
    return properties;
}
