/* Settings with their packs opened. */
#include "generate/generator.h"

#include "base/error.h"
#include "content/library/library.h"
#include "generate/challenges/trial_rules.h"

/* Takes over `settings`. */
static cw_generator *open_generator(cw_settings *settings, cw_error *error) {
    g_autoptr(cw_generator) generator = pool_one(settings->memory, cw_generator);
    generator->settings = settings;
    bool alone = settings->packs_only == true;
    if (alone && settings->packs.count == 0) {
        error_format(error, "packs-only needs at least one pack");
        return NULL;
    }
    generator->library = library_open(settings->packs.items, settings->packs.count, alone, error);
    if (!generator->library ||
        !library_define(generator->library, settings->definitions.items, settings->definitions.count,
                        error) ||
        !plan_check_region_names(settings, generator->library, error))
        return NULL;
    if (settings->plot && !story_find_plot(generator->library, settings->plot, error))
        return NULL;
    generator->idle = idle_find(settings->memory, generator->library);
    generator->leads = leads_choose(settings, generator->library, error);
    if (!generator->leads)
        return NULL;
    generator->taught = trial_rules_read(settings, error);
    return generator->taught ? g_steal_pointer(&generator) : NULL;
}

cw_generator *cw_generator_for(const cw_blueprint *blueprint, const cw_settings *settings, cw_error *error) {
    g_autoptr(cw_settings) own = cw_settings_new();
    if (!settings_from_json(own, blueprint->settings, "\"settings\"", blueprint->folder, error)) {
        if (blueprint->name)
            error_format_prefix(error, "%s", blueprint->name);
        return NULL;
    }
    if (settings)
        settings_overlay(own, settings);
    cw_generator *generator = open_generator(g_steal_pointer(&own), error);
    if (generator && settings)
        generator->chosen = settings_to_json(settings);
    return generator;
}

cw_generator *cw_generator_new(const cw_settings *settings, cw_error *error) {
    g_autoptr(Blueprint) empty = cw_blueprint_new(0);
    g_autoptr(cw_generator) generator = cw_generator_for(empty, settings, error);
    return generator && plan_check_settings(generator->settings, generator->library, error)
               ? g_steal_pointer(&generator)
               : NULL;
}

void cw_generator_free(cw_generator *generator) {
    if (!generator)
        return;
    if (generator->library)
        library_free(generator->library);
    json_decref(generator->chosen);
    cw_settings_free(generator->settings);
}
