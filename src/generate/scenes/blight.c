/* Props that have a blighted picture, such as a fountain, get it. Shades then change alike in every tile, so
 * the number of tiles cannot grow. Last, marks such as snowdrifts take the place of some cells of bare floor,
 * as far as there are tiles to spare. */
#include "generate/scenes/blight.h"

enum { TILE = 8, TILES_IN_A_MARK = 4, MARK_PERCENT = 22, BARE_PERCENT = 76 };

static int channel(uint32_t colour, int index) {
    return (int)(colour >> 8 * index & 0xFF);
}

/* Each colour moves towards the one that is as light on the blight's ramp. */
Palette blight_palette(const Blight *blight, Palette palette) {
    enum { LIGHTEST = 230, BAND = 68 };
    for (int shade = 0; shade < 4; shade++) {
        uint32_t colour = palette.colours[shade], mixed = 0;
        int light = (3 * channel(colour, 2) + 6 * channel(colour, 1) + channel(colour, 0)) / 10;
        int depth = CLAMP(LIGHTEST - light, 0, 3 * BAND - 1), band = depth / BAND, part = depth % BAND;
        for (int i = 0; i < 3; i++) {
            int ramp = (channel(blight->colours.colours[band], i) * (BAND - part) +
                        channel(blight->colours.colours[band + 1], i) * part) /
                       BAND;
            mixed |=
                (uint32_t)((ramp * blight->strength + channel(colour, i) * (100 - blight->strength)) / 100)
                << 8 * i;
        }
        palette.colours[shade] = mixed;
    }
    return palette;
}

static bool is_bare(const GbsScene *scene, const Picture *picture, int left, int top) {
    int light = 0;
    for (int i = 0; i < CELL_PIXELS * CELL_PIXELS; i++)
        light += picture_get(picture, left + i % CELL_PIXELS, top + i / CELL_PIXELS) == SHADE_WHITE;
    for (int i = 0; i < TILES_IN_A_MARK; i++)
        light *= !gbs_is_wall(scene, left / TILE + i % 2, top / TILE + i / 2);
    return 100 * light >= BARE_PERCENT * CELL_PIXELS * CELL_PIXELS;
}

static void add_marks(const GbsScene *scene, const Picture *original, Picture *picture, const Picture *marks,
                      const Blight *blight, Rng *random) {
    int kinds =
        MIN(marks->width / CELL_PIXELS, (GBS_MAX_TILES - title_count_tiles(picture)) / TILES_IN_A_MARK);
    for (int top = 0; kinds > 0 && top + CELL_PIXELS <= picture->height; top += CELL_PIXELS)
        for (int left = 0; left + CELL_PIXELS <= picture->width; left += CELL_PIXELS) {
            if (!rng_percent(random, MARK_PERCENT) || !is_bare(scene, original, left, top))
                continue;
            int first = CELL_PIXELS * rng_between(random, 0, kinds - 1);
            for (int i = 0; i < CELL_PIXELS * CELL_PIXELS; i++) {
                int x = i % CELL_PIXELS, y = i / CELL_PIXELS;
                uint8_t shade = picture_get(marks, first + x, y);
                picture_set(picture, left + x, top + y,
                            shade == SHADE_CLEAR   ? (uint8_t)(blight->shades[(x + y) % 2][0] - '0')
                            : shade == SHADE_BLACK ? SHADE_DARK
                                                   : shade);
            }
        }
}

static bool shows(const Picture *picture, int left, int top, const Picture *prop) {
    for (int i = 0; i < prop->width * prop->height; i++)
        if (prop->pixels[i] != SHADE_CLEAR &&
            prop->pixels[i] != picture_get(picture, left + i % prop->width, top + i / prop->width))
            return false;
    return true;
}

static void swap_prop(Picture *picture, const Picture *well, const Picture *blighted) {
    for (int top = 0; top + well->height <= picture->height; top += TILE)
        for (int left = 0; left + well->width <= picture->width; left += TILE) {
            if (!shows(picture, left, top, well))
                continue;
            for (int i = 0; i < well->width * well->height; i++)
                if (blighted->pixels[i] != well->pixels[i])
                    picture_set(picture, left + i % well->width, top + i / well->width,
                                blighted->pixels[i] == SHADE_CLEAR ? SHADE_WHITE : blighted->pixels[i]);
        }
}

static Picture swap_props(Pool *memory, const Picture *well, const Tileset *tileset) {
    Rectangle whole = {0, 0, well->width, well->height};
    Picture picture = picture_crop(memory, well, whole);
    for (int i = 0; i < tileset->pieces.count; i++) {
        const Piece *piece = tileset->pieces.items[i], *prop = tileset_prop_before_blight(tileset, piece);
        if (prop)
            swap_prop(&picture, &prop->art->picture, &piece->art->picture);
    }
    return title_count_tiles(&picture) <= GBS_MAX_TILES ? picture : picture_crop(memory, well, whole);
}

static const GbsAsset *add_background(const GbsScene *scene, BlightLook look, const char *file) {
    GbsProject *project = scene->project;
    const GbsAssetList *made = &project->assets[GBS_BACKGROUND];
    const GbsAsset *well = gbs_find_asset(project, GBS_BACKGROUND, scene->background_id);
    for (int i = well->index + 1; i < made->count; i++)
        if (made->items[i]->tile_palettes == well->tile_palettes)
            return made->items[i];
    g_autoptr(Pool) memory = pool_new();
    Picture picture = swap_props(memory, well->picture, look.tileset);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            picture_set(&picture, x, y,
                        (uint8_t)(look.blight->shades[(x + y) % 2][picture_get(&picture, x, y) % 4] - '0'));
    Rng random = rng_stream(0, file);
    if (look.marks)
        add_marks(scene, well->picture, &picture, look.marks, look.blight, &random);
    GbsAsset *background = gbs_add_background(project, file, &picture);
    background->tile_palettes = well->tile_palettes; /* by which it is known again */
    return background;
}

void blight_scene(GbsScene *scene, BlightLook look, const char *file) {
    scene->background_id = add_background(scene, look, file)->id;
    for (int i = 0; i < scene->palette_count; i++) {
        Palette palette;
        memcpy(palette.colours, scene->palettes[i].colors, sizeof palette.colours);
        palette = blight_palette(look.blight, palette);
        memcpy(scene->palettes[i].colors, palette.colours, sizeof palette.colours);
    }
}
