/* A picture that is pixel art already, perhaps enlarged, keeps its pixels. Only its colours are cut down. */
#include "base/photo.h"
#include "content/figure/steps.h"

#include <stdlib.h>
#include <string.h>

enum { GB_STUDIO_CLEAR = 0x65FF00 };

static int common_divisor(int a, int b) {
    return b ? common_divisor(b, a % b) : a;
}

/* How many times it has been enlarged. */
static int find_zoom(const Image *photo) {
    int zoom = common_divisor(photo->width, photo->height);
    for (int i = 0; zoom > 1 && i < photo->width * photo->height; i++) {
        int x = i % photo->width, y = i / photo->width;
        if (x > 0 && memcmp(&photo->rgba[i * 4], &photo->rgba[(i - 1) * 4], 4) != 0)
            zoom = common_divisor(zoom, x);
        if (y > 0 && memcmp(&photo->rgba[i * 4], &photo->rgba[(i - photo->width) * 4], 4) != 0)
            zoom = common_divisor(zoom, y);
    }
    return zoom;
}

static bool is_sheet(const Image *art) {
    int frames = art->width / FIGURE_SIDE;
    return art->height == FIGURE_SIDE && art->width % FIGURE_SIDE == 0 &&
           (frames <= 3 || frames == WALK_FRAMES);
}

static bool is_alike(const uint8_t *a, const uint8_t *b) {
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]) < 60;
}

/* With nothing clear, the background is the colour of the top corners, as far as it reaches from the edge. */
static void clear_background(Pool *memory, Image *art) {
    Plane ground = plane_new(memory, art->width, art->height);
    bool has_clear = false;
    for (int i = 0; i < ground.size; i++) {
        if (image_get(art, i % art->width, i / art->width) == GB_STUDIO_CLEAR)
            art->rgba[i * 4 + 3] = 0;
        has_clear |= !image_is_solid_at(art, i);
        ground.at[i] = (float)is_alike(&art->rgba[i * 4], art->rgba);
    }
    if (has_clear || ground.at[art->width - 1] == 0)
        return;
    Blobs blobs = plane_blobs(ground, 1, false);
    for (int i = 0; i < ground.size; i++)
        if (blobs.of[i] >= 0 && blobs.items[blobs.of[i]].on_edge)
            art->rgba[i * 4 + 3] = 0;
}

bool pixel_art_find(Pool *memory, const Image *photo, Image *art) {
    int zoom = is_sheet(photo) ? 1 : find_zoom(photo);
    *art = photo_resize(memory, photo, photo->width / zoom, photo->height / zoom);
    if (!is_sheet(art) && MAX(art->width, art->height) > BATTLE_SIDE)
        return false;
    clear_background(memory, art);
    return true;
}

static Picture recolour(Pool *memory, const Image *art, const Swatches *swatches, const Scheme *scheme) {
    Picture picture = picture_new(memory, art->width, art->height, SHADE_CLEAR);
    for (int i = 0; i < art->width * art->height; i++)
        if (image_is_solid_at(art, i))
            picture.pixels[i] = scheme->shades[swatches_nearest(swatches, colour_at(art, i))];
    return picture;
}

/* Enlarged a whole number of times, and stood at the bottom of a square. */
static Picture stand(Pool *memory, const Picture *source, Rectangle box, int side) {
    int zoom = side / MAX(box.width, box.height);
    Picture result = picture_new(memory, side, side, SHADE_CLEAR);
    for (int y = 0; y < box.height * zoom; y++)
        for (int x = 0; x < box.width * zoom; x++)
            picture_set(&result, (side - box.width * zoom) / 2 + x, side - box.height * zoom + y,
                        picture_get(source, box.x + x / zoom, box.y + y / zoom));
    return result;
}

void pixel_art_keep(Pool *memory, const Image *art, Figure *figure) {
    Plane solid = plane_new(memory, art->width, art->height), first = plane_like(solid);
    Colour *colours = pool_array(memory, Colour, (size_t)solid.size);
    for (int i = 0; i < solid.size; i++) {
        solid.at[i] = (float)image_is_solid_at(art, i);
        first.at[i] = is_sheet(art) && i % art->width >= FIGURE_SIDE ? 0 : solid.at[i];
        colours[i] = colour_at(art, i);
    }
    Rectangle box = plane_bounds(first);
    if (box.width == 0)
        return;
    Swatches swatches = swatches_find(colours, solid);
    figure->large = scheme_choose(&swatches, true);
    Picture large = recolour(memory, art, &swatches, &figure->large);
    figure->battle = stand(memory, &large, box, BATTLE_SIDE);
    if (MAX(box.width, box.height) > FIGURE_SIDE)
        return;
    figure->small = scheme_choose(&swatches, false);
    Picture small = recolour(memory, art, &swatches, &figure->small);
    figure->frames = is_sheet(art) ? small : stand(memory, &small, box, FIGURE_SIDE);
    figure->face = picture_crop(memory, &figure->frames, (Rectangle){0, 0, FIGURE_SIDE, FIGURE_SIDE});
}
