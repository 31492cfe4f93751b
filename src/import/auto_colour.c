/* From 4.0 a background may be a picture in full colour, with up to four colours in each tile. Tiles are
 * packed into palettes first-fit, those with most colours first. A tile that fits nowhere once all are taken
 * gets the nearest colours of the nearest palette. */
#include "import/importer.h"

#include "base/pngfile.h"

#include <stdlib.h>
#include <string.h>

enum { TILE_PIXELS = 64 };

typedef struct {
    uint32_t colours[4];
    int count;
} ColourSet;

static int lightness(uint32_t colour) {
    return (int)(3 * (colour >> 16) + 6 * (colour >> 8 & 0xFF) + (colour & 0xFF));
}

static int lighter_first(const void *left, const void *right) {
    uint32_t one = *(const uint32_t *)left, other = *(const uint32_t *)right;
    return lightness(one) != lightness(other) ? lightness(other) - lightness(one) : (int)other - (int)one;
}

static int nearest_in(const ColourSet *set, uint32_t colour, int *distance) {
    int best = 0;
    *distance = G_MAXINT;
    for (int i = 0; i < set->count; i++)
        if (palette_colour_distance(set->colours[i], colour) < *distance)
            best = i, *distance = palette_colour_distance(set->colours[i], colour);
    return best;
}

/* False if they do not all fit. */
static bool add_colours(ColourSet *set, const uint32_t *colours, int count) {
    for (int i = 0, distance = 0; i < count; i++) {
        nearest_in(set, colours[i], &distance);
        if (distance > 0 && set->count == 4)
            return false;
        if (distance > 0)
            set->colours[set->count++] = colours[i];
    }
    return true;
}

static void pack_tile(ColourSet *palettes, int *count, const ColourSet *tile) {
    for (int i = 0; i < GBS_MAX_PALETTES; i++) {
        ColourSet grown = palettes[i];
        if (add_colours(&grown, tile->colours, tile->count)) {
            palettes[i] = grown;
            *count = MAX(*count, i + 1);
            return;
        }
    }
}

/* Returns whether its colours are exact. */
static bool paint_tile(Tile *tile, const uint32_t *pixels, const ColourSet *palettes, int count) {
    int least = G_MAXINT;
    for (int palette = 0; palette < count; palette++) {
        Tile painted = {.opaque = tile->opaque, .palette = (uint8_t)palette};
        int error = 0;
        for (int i = 0, distance = 0; i < TILE_PIXELS; i++, error += distance) {
            uint64_t shade = (uint64_t)nearest_in(&palettes[palette], pixels[i], &distance);
            painted.low |= (shade & 1) << i;
            painted.high |= (shade >> 1) << i;
        }
        if (error < least)
            least = error, *tile = painted;
    }
    return least == 0;
}

/* A short palette is filled out with colours that put its own at their places from light to dark. */
static void fill_out(ColourSet *palette) {
    static const uint32_t GREYS[] = {0x000000, 0xFFFFFF, 0x555555, 0xAAAAAA};
    bool taken[4] = {0};
    for (int i = 0; i < palette->count; i++) {
        int distance = 0;
        taken[nearest_in(&(ColourSet){{GREYS[0], GREYS[1], GREYS[2], GREYS[3]}, 4}, palette->colours[i],
                         &distance)] = true;
    }
    for (int i = 0; i < 4 && palette->count < 4; i++)
        if (!taken[i])
            palette->colours[palette->count++] = GREYS[i];
    qsort(palette->colours, 4, sizeof *palette->colours, lighter_first);
}

void import_auto_colours(Importer *importer, const Import *import, const int *columns, const int *rows) {
    g_autoptr(Pool) scratch = pool_new();
    const GbsAsset *background =
        gbs_find_asset(importer->project, GBS_BACKGROUND, import->scene->background_id);
    Drawing *drawing = import->drawing;
    Image image;
    if (!pngfile_decode(scratch, background->bytes, background->size, "", &image, NULL))
        return;
    size_t cells = (size_t)drawing->width * (size_t)drawing->height;
    uint32_t *pixels = pool_array(scratch, uint32_t, cells * TILE_PIXELS);
    ColourSet *tiles = pool_array(scratch, ColourSet, cells), palettes[GBS_MAX_PALETTES] = {0};
    for (int cell = 0; cell < (int)cells; cell++) {
        uint32_t *own = &pixels[(size_t)cell * TILE_PIXELS];
        for (int i = 0; i < TILE_PIXELS; i++) {
            int x = 8 * columns[cell % drawing->width] + i % 8, y = 8 * rows[cell / drawing->width] + i / 8;
            const uint8_t *rgba = &image.rgba[4 * ((size_t)y * (size_t)image.width + (size_t)x)];
            own[i] = (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
        }
        add_colours(&tiles[cell], own, TILE_PIXELS);
    }
    int count = 0;
    for (int size = 4; size > 0; size--)
        for (size_t cell = 0; cell < cells; cell++)
            if (tiles[cell].count == size)
                pack_tile(palettes, &count, &tiles[cell]);
    for (int i = 0; i < count; i++) {
        fill_out(&palettes[i]);
        memcpy(drawing->colours.palettes[i].colours, palettes[i].colours, sizeof palettes[i].colours);
    }
    drawing->colours.palette_count = count;
    bool exact = true;
    for (size_t cell = 0; cell < cells; cell++)
        exact &= paint_tile(&drawing->tiles[cell], &pixels[cell * TILE_PIXELS], palettes, count);
    if (!exact)
        import_note(importer, import->scene,
                    "Its automatic colours need more than %d palettes, so some changed.", GBS_MAX_PALETTES);
}
