#include "content/figure/figure.h"

#include "base/art.h"
#include "base/error.h"
#include "base/photo.h"
#include "content/figure/steps.h"

/* In pixels. Enlarged pixel art must be seen whole; a drawing is worked on at a size that keeps a pencil
 * line. */
enum { DECODED_SIDE = 1600, PAGE_SIDE = 640, SKETCH_SIDE = 320 };

static Image with_longest_side(Pool *memory, const Image *image, int side) {
    int longest = MAX(image->width, image->height);
    return photo_resize(memory, image, MAX(image->width * side / longest, 1),
                        MAX(image->height * side / longest, 1));
}

static Image as_page(Pool *memory, const Image *photo) {
    return with_longest_side(memory, photo, CLAMP(MAX(photo->width, photo->height), SKETCH_SIDE, PAGE_SIDE));
}

/* A figure that is small on its page is cut out again, from nearer. */
static bool cut_out(Pool *memory, const Image *photo, Image *cutout) {
    Image page = as_page(memory, photo);
    Rectangle box;
    if (!cutout_make(memory, &page, cutout, &box))
        return false;
    int side = MAX(box.width, box.height), margin = side / 4;
    if (3 * side > 2 * SKETCH_SIDE || photo->width <= page.width)
        return true;
    box = rectangle_clip((Rectangle){(box.x - margin) * photo->width / page.width,
                                     (box.y - margin) * photo->width / page.width,
                                     (box.width + 2 * margin) * photo->width / page.width,
                                     (box.height + 2 * margin) * photo->width / page.width},
                         photo->width, photo->height);
    Image near = image_new(memory, MAX(box.width, 1), MAX(box.height, 1), 0);
    image_draw(&near, -box.x, -box.y, photo);
    page = as_page(memory, &near);
    cutout_make(memory, &page, cutout, &box);
    return true;
}

static bool draw(Pool *memory, const Image *photo, Figure *figure) {
    Image art, cutout;
    bool is_pixel_art = pixel_art_find(memory, photo, &art);
    if (is_pixel_art)
        pixel_art_keep(memory, &art, figure);
    if (figure->frames.pixels)
        return true;
    if (!cut_out(memory, is_pixel_art ? &art : photo, &cutout))
        return false;
    cutout = with_longest_side(memory, &cutout, SKETCH_SIDE);
    Sketch sketch = sketch_make(memory, &cutout);
    figure->small = scheme_choose(&sketch.swatches, false);
    figure->frames = shrink_sketch(memory, &sketch, &figure->small, VIEW_SPRITE);
    figure->face = shrink_sketch(memory, &sketch, &figure->small, VIEW_FACE);
    if (!figure->battle.pixels) {
        figure->large = scheme_choose(&sketch.swatches, true);
        figure->battle = shrink_sketch(memory, &sketch, &figure->large, VIEW_BATTLE);
    }
    return true;
}

static void append(GString *art, const char *name, const char *ending, const char *words,
                   const Picture *picture, const Scheme *scheme) {
    const uint32_t *colours = scheme->colours;
    g_autofree char *whole_name = g_strconcat(name, ending, NULL);
    g_autofree char *all = g_strdup_printf("%s colours=%06X,%06X,%06X,%06X", words, colours[0], colours[1],
                                           colours[2], colours[3]);
    art_format(art, whole_name, g_strchug(all), picture);
}

bool figure_make(GString *art, const void *data, size_t size, const char *file, const char *name,
                 const char *words, bool walks, cw_error *error) {
    g_autoptr(Pool) memory = pool_new();
    Image photo;
    Figure figure = {0};
    if (!photo_decode(memory, data, size, file, DECODED_SIDE, &photo, error))
        return false;
    if (!draw(memory, &photo, &figure))
        return error_set(
            error,
            "%s: nothing stands out from its background; draw with stronger lines, or take the photo closer",
            file);
    Picture frames = walks ? walk_make(memory, &figure.frames) : figure.frames;
    g_autofree char *linked =
        g_strdup_printf("%s face=%s" FIGURE_FACE " battle=%s" FIGURE_BATTLE, words, name, name);
    append(art, name, "", linked, &frames, &figure.small);
    append(art, name, FIGURE_FACE, "portrait", &figure.face, &figure.small);
    append(art, name, FIGURE_BATTLE, "portrait", &figure.battle, &figure.large);
    return true;
}

bool figure_is_picture_path(const char *path) {
    return g_regex_match_simple("\\.(png|jpe?g)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}
