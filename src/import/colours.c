/* Palettes, as each version of GB Studio stores them. A project without colour has its four shades of green.
 */
#include "import/importer.h"

#include "gbs/model/values.h"
#include "gbs/read/read.h"

#include <string.h>

static const char *text_at(const json_t *object, const char *key) {
    return gbs_value_string(json_object_get(object, key), "");
}

static bool is_in_colour(const GbsProject *project) {
    const char *mode = text_at(project->settings.source, "colorMode");
    return gbs_supports(project, GBS_PALETTES) &&
           (mode[0] ? strcmp(mode, "mono") != 0 : project->settings.custom_colors);
}

static GbsPalette palette_of(const GbsProject *project, const char *id) {
    const json_t *list = json_object_get(project->source, "palettes");
    GbsPalette palette;
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(text_at(json_array_get(list, i), "id"), id) == 0 &&
            gbs_palette_read(json_object_get(json_array_get(list, i), "colors"), &palette))
            return palette;
    return project->settings.colors;
}

/* The scene's own choice for that slot, or else the project's. */
static GbsPalette palette_in_slot(const GbsScene *scene, const char *own_key, const char *usual_key,
                                  size_t slot) {
    const char *own = gbs_value_string(json_array_get(json_object_get(scene->source, own_key), slot), "");
    const char *usual = gbs_value_string(
        json_array_get(json_object_get(scene->project->settings.source, usual_key), slot), "");
    return palette_of(scene->project, own[0] ? own : usual);
}

static void read_slots(const GbsScene *scene, const GbsAsset *background, uint8_t *slots) {
    const json_t *stored = json_object_get(
        gbs_supports(scene->project, GBS_PALETTES_IN_ASSETS) ? background->source : scene->source,
        "tileColors");
    size_t count = (size_t)scene->width * (size_t)scene->height;
    if (json_is_string(stored))
        gbs_runs_decode(json_string_value(stored), slots, count);
    for (size_t i = 0; i < MIN(json_array_size(stored), count); i++)
        slots[i] = (uint8_t)gbs_value_int(json_array_get(stored, i), 0);
}

void import_colours(Importer *importer, const Import *import, const int *columns, const int *rows) {
    enum { SLOTS = 8 };
    const GbsScene *scene = import->scene;
    const GbsAsset *background = gbs_find_asset(scene->project, GBS_BACKGROUND, scene->background_id);
    Drawing *drawing = import->drawing;
    bool ours =
        !gbs_supports(scene->project, GBS_PALETTES) && scene->palette_count > 0 && background->tile_palettes;
    bool theirs = is_in_colour(scene->project);
    g_autoptr(Pool) scratch = pool_new();
    uint8_t *slots = pool_array(scratch, uint8_t, (size_t)scene->width * (size_t)scene->height);
    if (theirs)
        read_slots(scene, background, slots);
    drawing->colours.palette_count = 1;
    for (int cell = 0; cell < drawing->width * drawing->height; cell++) {
        int source = rows[cell / drawing->width] * scene->width + columns[cell % drawing->width];
        int slot =
            MIN(ours ? background->tile_palettes[source] : slots[source] % SLOTS, GBS_MAX_PALETTES - 1);
        drawing->tiles[cell].palette = (uint8_t)slot;
        drawing->colours.palette_count = MAX(drawing->colours.palette_count, slot + 1);
    }
    for (int slot = 0; slot < drawing->colours.palette_count; slot++) {
        GbsPalette palette =
            ours     ? scene->palettes[slot]
            : theirs ? palette_in_slot(scene, "paletteIds", "defaultBackgroundPaletteIds", (size_t)slot)
                     : scene->project->settings.colors;
        memcpy(drawing->colours.palettes[slot].colours, palette.colors, sizeof palette.colors);
    }
    if (theirs && json_is_true(json_object_get(background->source, "autoColor")))
        import_auto_colours(importer, import, columns, rows);
}

/* The first "paletteIndex" anywhere in a sprite's record, or -1. */
static int first_slot(json_t *value) {
    int slot = gbs_value_int(json_object_get(value, "paletteIndex"), -1);
    for (size_t i = 0; slot < 0 && i < json_array_size(value); i++)
        slot = first_slot(json_array_get(value, i));
    for (void *entry = json_object_iter(value); slot < 0 && entry;
         entry = json_object_iter_next(value, entry))
        slot = first_slot(json_object_iter_value(entry));
    return slot;
}

GbsPalette import_sprite_colours(const GbsScene *scene, const GbsAsset *sprite, const GbsActor *actor) {
    const GbsProject *project = scene->project;
    if (sprite->palette || !is_in_colour(project))
        return sprite->palette ? *sprite->palette : project->settings.colors;
    if (gbs_supports(project, GBS_PALETTES_IN_ASSETS))
        return palette_in_slot(scene, "spritePaletteIds", "defaultSpritePaletteIds",
                               (size_t)MAX(first_slot(sprite->source), 0));
    const char *own =
        actor ? text_at(actor->source, "paletteId") : text_at(project->settings.source, "playerPaletteId");
    return palette_of(project, own[0] ? own : text_at(project->settings.source, "defaultSpritePaletteId"));
}

GbsPalette import_text_colours(const GbsScene *scene) {
    enum { TEXT_SLOT = 7 };
    const GbsProject *project = scene->project;
    if (!is_in_colour(project))
        return project->settings.ui_palette ? *project->settings.ui_palette : project->settings.colors;
    return gbs_supports(project, GBS_PALETTES_IN_ASSETS)
               ? palette_in_slot(scene, "paletteIds", "defaultBackgroundPaletteIds", TEXT_SLOT)
               : palette_of(project, text_at(project->settings.source, "defaultUIPaletteId"));
}
