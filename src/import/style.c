/* The project's font, text frame, cursor, emotes and palettes. */
#include "import/importer.h"

#include "base/files.h"
#include "gbs/model/values.h"
#include "gbs/write/write.h"

#include <string.h>

static const GbsAsset *usual_font(Importer *importer) {
    const GbsProject *project = importer->project;
    const GbsAssetList *fonts = &project->assets[GBS_FONT];
    if (fonts->count == 0)
        return gbs_find_asset(project, GBS_UI, "ascii");
    const GbsAsset *font = gbs_find_asset(
        project, GBS_FONT, gbs_value_string(json_object_get(project->settings.source, "defaultFontId"), ""));
    font = font ? font : fonts->items[0];
    if (fonts->count > 1)
        import_note(importer, NULL, "Games have one font, which is \"%s\".", font->name);
    return font;
}

void import_write_ui(Importer *importer, cw_files *files) {
    static const char *const TITLES[UI_PICTURES] = {"font", "text frame", "cursor", "emotes"};
    for (UiPicture kind = 0; kind < UI_PICTURES; kind++) {
        const char *name = UI_PICTURE_NAMES[kind];
        const GbsAsset *asset =
            kind == UI_FONT ? usual_font(importer) : gbs_find_asset(importer->project, GBS_UI, name);
        const char *problem = !asset           ? NULL
                              : asset->picture ? ui_picture_problem(importer->memory, kind, asset->picture)
                                               : asset->problem;
        if (problem)
            import_note(importer, NULL, "Games have our %s, since %s %s.", TITLES[kind], asset->path,
                        problem);
        else if (asset && asset->bytes)
            files_add(files, pool_printf(importer->memory, "ui/%s.png", name), asset->bytes, asset->size);
    }
    if (gbs_supports(importer->project, GBS_AVATARS_AND_EMOTES) && !cw_files_find(files, "ui/emotes.png"))
        import_note(importer, NULL, "Games have our emotes, since they need eight in one sheet.");
}

json_t *import_new_palette(const Palette *palette) {
    GbsPalette same;
    memcpy(same.colors, palette->colours, sizeof same.colors);
    return gbs_palette_to_json(&same);
}

/* Takes over `palette`. */
static void add_palette(json_t *list, json_t *palette) {
    g_autoptr(json_t) added = palette;
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), added))
            return;
    json_array_append(list, added);
}

/* Only each scene's commonest is listed: the others are for details, and would look odd on a whole screen. */
static const Palette *main_palette(const Drawing *drawing) {
    int counts[GBS_MAX_PALETTES] = {0}, best = 0;
    for (int i = 0; i < drawing->width * drawing->height; i++)
        if (++counts[drawing->tiles[i].palette] > counts[best])
            best = drawing->tiles[i].palette;
    return &drawing->colours.palettes[best];
}

json_t *import_new_palettes(const Importer *importer) {
    const GbsScene *room = import_first_room(importer);
    if (!room)
        return NULL;
    json_t *scenery = json_array(), *sprites = json_array();
    for (int screens_too = false; screens_too <= true && json_array_size(scenery) == 0; screens_too++)
        for (int i = 0; i < importer->import_count; i++)
            if (screens_too || importer->imports[i].drawing->template.region_count > 0)
                add_palette(scenery, import_new_palette(main_palette(importer->imports[i].drawing)));
    if (json_array_size(scenery) == 0)
        add_palette(scenery, gbs_palette_to_json(&importer->project->settings.colors));
    for (int i = 0; i < importer->sprite_count; i++)
        add_palette(sprites, gbs_palette_to_json(&importer->sprites[i]->palette));
    if (json_array_size(sprites) == 0)
        json_array_extend(sprites, scenery);
    GbsPalette text = import_text_colours(room);
    return json_pack("{s:o,s:o,s:o}", "scenery", scenery, "sprites", sprites, "text",
                     gbs_palette_to_json(&text));
}
