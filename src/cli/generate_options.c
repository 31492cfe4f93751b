#include "cli/generate_options.h"

#include "cli/outputs.h"
#include "generate/settings/settings.h"

/* What was typed for one setting. */
struct generate_value {
    bool flag;
    const char *text;
    CliList list;
};

static CliOption option_for(const Setting *setting, struct generate_value *value) {
    CliOption option = {setting->name,        0, CLI_TEXT, (void *)&value->text, setting->placeholder,
                        .help = setting->help};
    if (setting->kind == SETTING_FLAG)
        option.kind = CLI_FLAG, option.value = &value->flag;
    else if (setting_is_list(setting))
        option.kind = CLI_LIST, option.value = &value->list;
    return option;
}

const CliOption *generate_options_join(CliCall *call, const CliOption *own, GenerateOptions *shared) {
    size_t own_count = 0, count = 0;
    while (own[own_count].name)
        own_count++;
    while (SETTINGS[count].name)
        count++;
    shared->values = pool_array(call->memory, struct generate_value, count);
    CliOption *options = pool_array(call->memory, CliOption, own_count + count + 2);
    memcpy(options, own, own_count * sizeof *own);
    for (size_t i = 0; i < count; i++)
        options[own_count + i] = option_for(&SETTINGS[i], &shared->values[i]);
    options[own_count + count] =
        (CliOption){"settings",       0,
                    CLI_TEXT,         (void *)&shared->file,
                    "FILE",           .help = "Read these options from a JSON file; those typed win",
                    .role = CLI_READS};
    return options;
}

static bool apply(cw_settings *settings, const Setting *setting, const struct generate_value *value,
                  cw_error *error) {
    if (value->list.count)
        *(NameList *)setting_field(settings, setting) = (NameList){0};
    for (size_t i = 0; i < value->list.count; i++)
        if (!setting_set(settings, setting, value->list.items[i], NULL, error))
            return false;
    const char *text = value->flag ? "true" : value->text;
    return !text || setting_set(settings, setting, text, NULL, error);
}

const cw_settings *generate_options_settings(CliCall *call, const GenerateOptions *shared, cw_error *error) {
    cw_settings *settings = pool_adopt(call->memory, cw_settings_new(), (GDestroyNotify)cw_settings_free);
    if (shared->file && !cw_settings_read(settings, shared->file, error))
        return NULL;
    for (size_t i = 0; SETTINGS[i].name; i++)
        if (!apply(settings, &SETTINGS[i], &shared->values[i], error))
            return NULL;
    settings_add_inputs(settings, call->inputs);
    return cli_check_outputs(call, error) ? settings : NULL;
}
