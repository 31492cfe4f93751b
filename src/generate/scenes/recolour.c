/* A palette that the user drew with is kept, and any other becomes the nearest listed one. Within a scene all
 * the others become the same one, since two palettes that were not made to meet show every tile's edge. */
#include "generate/scenes/recolour.h"

#include "content/drawing/drawing.h"
#include "gbs/build/build.h"

#include <string.h>

static GbsPalette nearest(const PaletteList *list, const GbsPalette *wanted) {
    GbsPalette best = *wanted;
    for (int i = 0, least = G_MAXINT; i < list->count; i++) {
        int distance = 0;
        for (int shade = 0; shade < 4; shade++)
            distance += palette_colour_distance(list->items[i].colours[shade], wanted->colors[shade]);
        if (distance < least)
            memcpy(best.colors, list->items[i].colours, sizeof best.colors);
        least = MIN(least, distance);
    }
    return best;
}

static bool is_among(const GbsPalette *palette, const Palette *palettes, int count) {
    for (int i = 0; i < count; i++)
        if (memcmp(palettes[i].colours, palette->colors, sizeof palette->colors) == 0)
            return true;
    return false;
}

static bool is_users_scenery(const Library *library, const GbsPalette *palette) {
    bool found = is_among(palette, library->style.scenery.items, library->style.scenery.count);
    for (int i = 0; !found && i < library->drawing_count; i++)
        found = is_among(palette, library->drawings[i]->colours.palettes,
                         library->drawings[i]->colours.palette_count);
    for (int i = 0; !found && i < library->tileset_count; i++)
        found = !library->tilesets[i]->built_in &&
                is_among(palette, library->tilesets[i]->palettes, library->tilesets[i]->palette_count);
    return found;
}

/* In a battle, a foe has the lightest colour of its backdrop. */
static bool is_users_sprite(const Library *library, const GbsPalette *palette, bool in_scene) {
    for (const Sprite *sprite = library->sprites; sprite < library->sprites + library->sprite_count;
         sprite++) {
        Palette own = sprite->pack->built_in ? (Palette){0} : sprite_palette(sprite->art);
        own.colours[SHADE_WHITE] = in_scene ? palette->colors[SHADE_WHITE] : own.colours[SHADE_WHITE];
        if (!sprite->pack->built_in && is_among(palette, &own, 1))
            return true;
    }
    return false;
}

static void recolour_scene(GbsScene *scene, const Library *library) {
    GbsPalette stand_in = nearest(&library->style.scenery, &scene->palettes[0]);
    for (int i = scene->palette_count - 1; i >= 0; i--)
        stand_in = is_users_scenery(library, &scene->palettes[i]) ? scene->palettes[i] : stand_in;
    for (int i = 0; i < scene->palette_count; i++) {
        if (is_users_scenery(library, &scene->palettes[i]))
            continue;
        if (i > 0 && is_users_sprite(library, &scene->palettes[i], true))
            scene->palettes[i].colors[SHADE_WHITE] = stand_in.colors[SHADE_WHITE];
        else
            scene->palettes[i] = stand_in;
    }
}

void recolour_project(GbsProject *project, const Library *library) {
    const Style *style = &library->style;
    for (int i = 0; style->scenery.count > 0 && i < project->scene_count; i++)
        recolour_scene(project->scenes[i], library);
    for (int i = 0; style->sprites.count > 0 && i < project->assets[GBS_SPRITE].count; i++) {
        GbsAsset *sprite = project->assets[GBS_SPRITE].items[i];
        if (!sprite->palette || is_users_sprite(library, sprite->palette, false))
            continue;
        GbsPalette palette = nearest(&style->sprites, sprite->palette);
        gbs_set_sprite_palette(project, sprite, &palette);
    }
    if (style->text.count > 0) {
        GbsPalette palette;
        memcpy(palette.colors, style->text.items[style->text.count - 1].colours, sizeof palette.colors);
        gbs_set_ui_palette(project, &palette);
    }
}

/* Each pixel takes one of the first palette's shades, by how light it is. */
void recolour_image(Image *image, const Library *library) {
    const PaletteList *list = &library->style.scenery;
    for (int i = 0; list->count > 0 && i < image->width * image->height; i++) {
        uint8_t *pixel = &image->rgba[4 * (size_t)i];
        int light = (3 * pixel[0] + 6 * pixel[1] + pixel[2]) / 10;
        uint32_t colour = list->items[0].colours[(light < 60) + (light < 130) + (light < 205)];
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)(colour >> (16 - 8 * channel));
    }
}
