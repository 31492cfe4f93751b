/* Fills in a blueprint, stage by stage. A stage keeps what is given, so on a whole blueprint they all only
 * check. The progression is worked out again whenever a stage has changed what the player can reach. */
#include "generate/generator.h"

#include "base/error.h"
#include "generate/layout/layout.h"
#include "generate/plan/dungeons.h"

/* The list that a setting steers, or LIST_COUNT if it always has an effect. */
static ListKind list_steered_by(const char *setting) {
    static const struct {
        const char *setting;
        ListKind list;
    } table[] = {{"size", LIST_ROOMS},         {"scenes", LIST_ROOMS},       {"gates", LIST_ROOMS},
                 {"shape", LIST_ROOMS},        {"regions", LIST_REGIONS},    {"region", LIST_REGIONS},
                 {"puzzles", LIST_CHALLENGES}, {"battles", LIST_CHALLENGES}, {"rules", LIST_CHALLENGES},
                 {"trials", LIST_CHALLENGES},  {"mechanic", LIST_CHALLENGES}};
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        if (g_str_equal(table[i].setting, setting))
            return table[i].list;
    return LIST_COUNT;
}

/* A whole blueprint remembers the settings that made it, so there only new ones are worth a warning. */
static void warn_of_idle_settings(const cw_generator *generator, Blueprint *blueprint, json_t *settings) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(settings, name, value) {
        ListKind list = list_steered_by(name);
        bool is_given =
            list == LIST_ROOMS ? blueprint->room_count > 0 : list != LIST_COUNT && blueprint->listed[list];
        bool is_new =
            !blueprint->complete || (json_object_get(generator->chosen, name) &&
                                     !json_equal(value, json_object_get(blueprint->settings, name)));
        if (is_given && is_new)
            blueprint_add_warning(
                blueprint, "the setting \"%s\" has no effect, as the blueprint gives its %s; delete them%s",
                name,
                list == LIST_ROOMS     ? "rooms"
                : list == LIST_REGIONS ? "regions"
                                       : "challenges",
                list == LIST_REGIONS || !blueprint->shape ? "" : ", or reroll \"map\"");
    }
}

/* The blueprint must make the same game wherever it is put, so it gets whole paths, and its title, its cast
 * and its trials' rules in place of the settings for them. */
static bool record_settings(const cw_generator *generator, Blueprint *blueprint, cw_error *error) {
    const cw_settings *settings = generator->settings;
    g_autoptr(json_t) recorded = settings_to_json(settings);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(blueprint->settings, name, value) {
        const Setting *setting = setting_named(name, NULL);
        if (setting && (setting->kind == SETTING_PATHS || setting->kind == SETTING_LINES) &&
            json_array_size(value) + json_is_string(value) > 0 && !json_object_get(recorded, setting->name))
            return error_set(error, "it has the setting \"%s\", so make its generator with cw_generator_for",
                             name);
    }
    warn_of_idle_settings(generator, blueprint, recorded);
    if (settings->title && (!blueprint->title || json_object_get(generator->chosen, "title")))
        blueprint->title = pool_strdup(blueprint->memory, settings->title);
    for (const Setting *setting = SETTINGS; setting->name; setting++)
        if (setting_is_text(setting))
            json_object_del(recorded, setting->name);
    json_object_del(recorded, "rules");
    if (settings->rules.count > 0)
        json_object_set_new(recorded, "trials", json_integer(settings_trial_count(settings)));
    g_autoptr(json_t) packs = json_array();
    for (int i = 0; i < settings->packs.count; i++) {
        g_autofree char *path = g_canonicalize_filename(settings->packs.items[i], NULL),
                        *text = g_filename_display_name(path);
        json_array_append_new(packs, json_string(text));
    }
    json_object_del(recorded, "pack"); /* so that it always comes last */
    if (settings->packs.count > 0)
        json_object_set(recorded, "pack", packs);
    json_object_clear(blueprint->settings);
    json_object_update(blueprint->settings, recorded);
    return true;
}

static bool complete_premise(const cw_generator *generator, Blueprint *blueprint, cw_error *error) {
    const char *wanted = generator->settings->plot;
    if (wanted && blueprint->structure && g_ascii_strcasecmp(wanted, blueprint->structure) != 0)
        blueprint_add_warning(blueprint,
                              "the setting \"plot\" has no effect, as the blueprint gives its \"structure\"; "
                              "delete that, or reroll \"map\"");
    return leads_settle(blueprint, generator->leads, generator->settings, generator->library, error) &&
           story_choose_plot(generator->library, blueprint, wanted, error) != NULL;
}

static const Progression *complete_graph(const cw_generator *generator, Blueprint *blueprint,
                                         cw_error *error) {
    bool has_graph =
        blueprint->room_count > 0 || blueprint->listed[LIST_ROOMS] || blueprint->listed[LIST_LINKS];
    if ((!has_graph && !plan_invent_quest(blueprint, generator->settings, generator->library, error)) ||
        !plan_complete_graph(blueprint, error) ||
        !challenges_settle_given(blueprint, generator->library, error) || !dungeons_settle(blueprint, error))
        return NULL;
    const Progression *progression = progression_new(blueprint->memory, blueprint, error);
    /* An invented quest has no traps. */
    return progression && (!has_graph || route_check_traps(blueprint, error)) &&
                   plan_assign_regions(blueprint, progression, generator->settings, generator->library, error)
               ? progression
               : NULL;
}

static const Progression *complete_layout(const cw_generator *generator, Blueprint *blueprint,
                                          const Progression *progression, cw_error *error) {
    int town = plan_town(blueprint, generator->library);
    if (!layout_place_rooms(blueprint, town, error) ||
        !layout_join_rooms(blueprint, progression, town, error))
        return NULL;
    layout_build_houses(blueprint, town);
    progression = progression_new(blueprint->memory, blueprint, error);
    return progression && layout_size_rooms(blueprint, progression, error) ? progression : NULL;
}

static const Progression *complete_challenges(const cw_generator *generator, Blueprint *blueprint,
                                              const Progression *progression, cw_error *error) {
    if (!challenges_choose(blueprint, progression, generator->settings, generator->library, generator->taught,
                           error))
        return NULL;
    layout_choose_landmarks(blueprint, progression);
    progression = progression_new(blueprint->memory, blueprint, error);
    if (!progression ||
        !challenges_plan_lessons(blueprint, progression, generator->settings, generator->library, error))
        return NULL;
    challenges_choose_weaknesses(blueprint, progression);
    return progression;
}

static bool complete_rooms(const cw_generator *generator, Blueprint *blueprint,
                           const Progression *progression, int attempt, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    SceneSource source = {blueprint, progression, generator->library, generator->settings->exact == true};
    for (Room *room = blueprint->rooms; room < blueprint->rooms + blueprint->room_count; room++)
        room->entry.roll += room->template ? 0 : attempt;
    if (!cast_choose_songs(blueprint, generator->library, error))
        return false;
    const Staging *staging = staging_place_beats(memory, blueprint, progression, generator->library, error);
    return staging && cast_place_actors(blueprint, progression, staging, error) &&
           wares_stock_shops(blueprint, error) && scenes_choose_templates(&source, error) &&
           cast_new(memory, blueprint, progression, generator->library, error);
}

const Progression *generator_complete(const cw_generator *generator, Blueprint *blueprint, int attempt,
                                      cw_error *error) {
    const Progression *progression =
        record_settings(generator, blueprint, error) && complete_premise(generator, blueprint, error)
            ? complete_graph(generator, blueprint, error)
            : NULL;
    progression = progression ? complete_layout(generator, blueprint, progression, error) : NULL;
    progression = progression ? complete_challenges(generator, blueprint, progression, error) : NULL;
    if (!progression || !complete_rooms(generator, blueprint, progression, attempt, error))
        return NULL;
    blueprint->version = cw_version();
    blueprint->complete = true;
    memset(blueprint->listed, true, sizeof blueprint->listed);
    return progression;
}
