/* too-many-actors, -triggers, -frames and -tiles, bad-image (sizes), wrong-logo-size and
 * walls-lost-on-upgrade. */
#include "lint/rules.h"

#include "gbs/model/tiles.h"

#include <string.h>

bool lint_is_colour_only(const GbsScene *scene) {
    const char *own = lint_setting(scene->source, "colorModeOverride");
    const char *usual = lint_setting(scene->project->settings.source, "colorMode");
    bool overridden = own[0] && strcmp(own, "none") != 0 && strcmp(usual, "mono") != 0;
    return gbs_supports(scene->project, GBS_COLOUR_ONLY_MODE) &&
           strcmp(overridden ? own : usual, "color") == 0;
}

static void check_counts(Lint *lint, const GbsScene *scene) {
    GbsLimits limits = *gbs_limits(lint->project);
    const GbsPlace place = {.scene = scene};
    if (scene->actor_count > limits.actors) {
        g_autofree char *first = gbs_actor_title(scene->actors[limits.actors]);
        lint_report(lint, "too-many-actors", CW_SEVERITY_ERROR, &place,
                    "Remove some actors, or split the scene.",
                    "It has %d actors and the limit is %d, so those from \"%s\" on are left out.",
                    scene->actor_count, limits.actors, first);
    }
    if (scene->trigger_count > limits.triggers) {
        g_autofree char *first = gbs_trigger_title(scene->triggers[limits.triggers]);
        lint_report(lint, "too-many-triggers", CW_SEVERITY_ERROR, &place,
                    "Join or remove some triggers, or split the scene.",
                    "It has %d triggers and the limit is %d, so those from \"%s\" on are left out.",
                    scene->trigger_count, limits.triggers, first);
    }
}

static void check_frames(Lint *lint, const GbsScene *scene) {
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    const GbsLimits *limits = gbs_limits(lint->project);
    int frames = 0;
    for (int i = 0; i < MIN(scene->actor_count, limits->actors); i++) {
        GbsAsset *sprite = gbs_find_asset(lint->project, GBS_SPRITE, scene->actors[i]->sprite_id);
        frames += sprite && g_hash_table_add(counted, sprite) ? gbs_frame_count(sprite) : 0;
    }
    if (limits->frames && frames > limits->frames)
        lint_report(lint, "too-many-frames", CW_SEVERITY_WARNING, &(GbsPlace){.scene = scene},
                    "Let actors share sprite sheets, or use shorter ones.",
                    "Its actors' sprite sheets have %d frames and the limit is %d, so some are garbled.",
                    frames, limits->frames);
}

static void check_size(Lint *lint, const GbsScene *scene, const GbsAsset *background) {
    const GbsLimits *limits = gbs_limits(lint->project);
    int width = background->picture->width, height = background->picture->height, side = 8 * limits->side;
    const char *fix = NULL;
    bool is_ragged = width % 8 != 0 || height % 8 != 0;
    if (is_ragged && !gbs_supports(lint->project, GBS_VIRTUAL_MACHINE))
        fix = "Make both sides multiples of 8.";
    else if (width < 160 || height < 144)
        fix = "Make it at least 160 by 144.";
    else if (width > side || height > side)
        fix = pool_printf(lint->memory, "Make it at most %d by %d.", side, side);
    else if (width / 8 * (height / 8) > limits->area)
        fix = pool_printf(lint->memory, "Make it cover at most %d tiles.", limits->area);
    if (fix)
        lint_report(lint, "bad-image", CW_SEVERITY_ERROR, &(GbsPlace){.scene = scene}, fix,
                    "The background %s is %d by %d pixels.", background->path, width, height);
    else if (is_ragged)
        lint_report(lint, "bad-image", CW_SEVERITY_WARNING, &(GbsPlace){.scene = scene},
                    "Make both sides multiples of 8.",
                    "The background %s is %d by %d pixels, so what is past the last whole tile is cut off.",
                    background->path, width, height);
}

static bool merges_flips(const GbsScene *scene, const GbsAsset *background) {
    const json_t *own = json_object_get(background->source, "autoTileFlipOverride");
    const json_t *usual = json_object_get(scene->project->settings.source, "autoTileFlipEnabled");
    return lint_is_colour_only(scene) && gbs_supports(scene->project, GBS_FLIPPED_TILES) &&
           !json_is_false(json_is_boolean(own) ? own : usual);
}

/* Automatic colour makes its own tiles from a full-colour picture, unless a twin gives them. */
static bool has_known_tiles(const GbsProject *project, const GbsAsset *background) {
    bool mono = strcmp(lint_setting(project->settings.source, "colorMode"), "mono") == 0;
    if (background->shows_twin)
        return !mono || gbs_supports(project, GBS_TWINS_EVERYWHERE);
    return mono || !json_is_true(json_object_get(background->source, "autoColor"));
}

int lint_background_tiles(const GbsScene *scene) {
    const GbsAsset *background = gbs_find_asset(scene->project, GBS_BACKGROUND, scene->background_id);
    if (!background || !background->picture || !has_known_tiles(scene->project, background))
        return 0;
    g_autoptr(Pool) memory = pool_new();
    GbsTileSet set = {.memory = memory};
    if (scene->common_tiles)
        gbs_tiles_add_picture(&set, scene->common_tiles, false);
    gbs_tiles_add_picture(&set, background->picture, merges_flips(scene, background));
    return set.count;
}

static void check_logo(Lint *lint, const GbsScene *scene, const GbsAsset *background) {
    const Picture *picture = background->picture;
    if (picture->width != 8 * GBS_SCREEN_COLUMNS || picture->height != 8 * GBS_SCREEN_ROWS)
        lint_report(lint, "wrong-logo-size", CW_SEVERITY_ERROR, &(GbsPlace){.scene = scene},
                    "Make it 160 by 144, or choose another type of scene.",
                    "The background %s is %d by %d pixels, and a Logo scene shows exactly one screen.",
                    background->path, picture->width, picture->height);
}

static bool note_box(const GbsPlace *place, void *found) {
    GbsCommand command = place->event->command;
    *(bool *)found |= command == GBS_TEXT || command == GBS_CHOICE || command == GBS_MENU ||
                      command == GBS_OVERLAY_SHOW || strcmp(place->event->name, "EVENT_TEXT_DRAW") == 0;
    return true;
}

/* From 3.0, the next 64 tiles go where those of text are, and title screens rely on it. */
static bool fits_without_text(const GbsScene *scene, int count) {
    const GbsProject *project = scene->project;
    bool shows_box = false;
    if (!gbs_supports(project, GBS_VIRTUAL_MACHINE) || lint_is_colour_only(scene) || count > UINT8_MAX + 1)
        return false;
    for (int i = 0; i < project->scene_count; i++)
        if (strcmp(project->scenes[i]->background_id, scene->background_id) == 0)
            gbs_walk_scene_and_calls(project->scenes[i], note_box, &shows_box);
    return !shows_box;
}

static void check_tiles(Lint *lint, const GbsScene *scene, const GbsAsset *background) {
    const GbsProject *project = lint->project;
    int limit =
        lint_is_colour_only(scene) ? gbs_limits(project)->colour_only_tiles : gbs_limits(project)->tiles;
    int count = lint_background_tiles(scene);
    bool fits = count > limit && fits_without_text(scene, count);
    if (count > limit)
        lint_report(lint, "too-many-tiles", fits ? CW_SEVERITY_WARNING : CW_SEVERITY_ERROR,
                    &(GbsPlace){.scene = scene},
                    gbs_supports(project, GBS_LOGO_SCENES) && scene->width == GBS_SCREEN_COLUMNS &&
                            scene->height == GBS_SCREEN_ROWS
                        ? "Repeat more tiles, or make it a Logo scene."
                        : "Repeat more tiles.",
                    "The background %s%s has %d different tiles and the limit is %d%s.", background->path,
                    scene->common_tiles ? ", with the scene's common tileset," : "", count, limit,
                    fits ? ", so it looks right only while the scene shows no text" : "");
}

static void check_upgrade(Lint *lint, const GbsScene *scene) {
    size_t area = (size_t)scene->width * (size_t)scene->height, needed = (area + 7) / 8;
    size_t entries = scene->source ? json_array_size(json_object_get(scene->source, "collisions")) : needed;
    entries = gbs_supports(lint->project, GBS_COLLISIONS_KEPT_WHOLE) ? entries : MIN(entries, needed);
    if (!memchr(scene->collisions, GBS_WALL, area) || entries * 8 == area || entries == area)
        return;
    const GbsPlace place = {.scene = scene};
    if (area % 8 != 0)
        lint_report(
            lint, "walls-lost-on-upgrade", CW_SEVERITY_WARNING, &place,
            "Resize its background so that they are, or upgrade with `cartwright export`, which keeps them.",
            "GB Studio 2 and later drop its walls, because its %d by %d tiles are not a multiple of 8.",
            scene->width, scene->height);
    else
        lint_report(
            lint, "walls-lost-on-upgrade", CW_SEVERITY_WARNING, &place,
            pool_printf(lint->memory, "Make \"collisions\" %zu entries long, with zeros at the end.", needed),
            "GB Studio 2 and later drop its walls, because its list of collisions has %zu entries and not "
            "%zu.",
            entries, needed);
}

void lint_limits(Lint *lint) {
    const GbsProject *project = lint->project;
    GHashTable *judged = lint_new_set(lint);
    for (int i = 0; i < project->scene_count; i++) {
        const GbsScene *scene = project->scenes[i];
        const GbsAsset *background = gbs_find_asset(project, GBS_BACKGROUND, scene->background_id);
        check_counts(lint, scene);
        check_frames(lint, scene);
        if (!background || !background->picture)
            continue;
        char *look = pool_printf(lint->memory, "%p %p %d", (const void *)background->picture,
                                 (const void *)scene->common_tiles, lint_is_colour_only(scene));
        if (strcmp(scene->type, "LOGO") == 0) {
            check_logo(lint, scene, background);
        } else if (g_hash_table_add(judged, look)) {
            check_size(lint, scene, background);
            check_tiles(lint, scene, background);
        }
        if (!gbs_supports(project, GBS_COLLISION_EDGES))
            check_upgrade(lint, scene);
    }
}
