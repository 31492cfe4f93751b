/* Box art: the villain looms behind the title's landscape, and the hero stands before it. */
#include "content/title/lettering.h"
#include "content/title/title.h"
#include "content/title/typeface.h"
#include "content/title/vignette.h"

#include <inttypes.h>
#include <math.h>

enum { SPINE = 24, WIDTH = 224, HEIGHT = SPINE + WIDTH, GROUND = 224, ENLARGEMENT = 3 };
enum { TITLE_MARGIN = 8, TITLE_HEIGHT = 82, RAYS = 20, RAYS_Y = 150, VILLAIN_FOOT = 222 };

static const uint32_t SPINE_COLOURS[4] = {0xFFF8E0, 0xF0B050, 0x305870, 0x101828};

/* Doubles a picture and rounds its corners: a quarter takes the shade of two sides that agree (EPX). */
static Picture smooth_double(Pool *memory, const Picture *source) {
    Picture doubled = picture_new(memory, 2 * source->width, 2 * source->height, SHADE_CLEAR);
    for (int y = 0; y < doubled.height; y++) {
        for (int x = 0; x < doubled.width; x++) {
            int dx = x % 2 ? 1 : -1, dy = y % 2 ? 1 : -1;
            uint8_t beside = picture_get(source, x / 2 + dx, y / 2);
            bool corner = beside == picture_get(source, x / 2, y / 2 + dy) &&
                          beside != picture_get(source, x / 2 - dx, y / 2) &&
                          beside != picture_get(source, x / 2, y / 2 - dy);
            picture_set(&doubled, x, y, corner ? beside : picture_get(source, x / 2, y / 2));
        }
    }
    return doubled;
}

/* Stands a figure on (x, foot), with a pale rim that lifts it from what is behind. */
static void draw_figure(Image *canvas, int x, int foot, const Picture *figure, const uint32_t colours[4],
                        uint32_t rim) {
    int left = x - figure->width / 2, top = foot - figure->height;
    const uint32_t rim_colours[4] = {rim, rim, rim, rim};
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            image_draw_picture(canvas, left + dx, top + dy, figure, rim_colours);
    image_draw_picture(canvas, left, top, figure, colours);
}

static void draw_sprite(Pool *memory, Image *canvas, int x, int foot, const StoryThing *thing, uint32_t rim) {
    if (thing->face) { /* It was made from a picture, of which its portrait shows far more. */
        draw_figure(canvas, MIN(x, WIDTH - 34), foot, thing->portrait->sprite, thing->portrait->colours, rim);
        return;
    }
    Picture frame = picture_crop(memory, thing->sprite, (Rectangle){0, 0, GBS_FRAME_SIDE, GBS_FRAME_SIDE});
    Picture doubled = smooth_double(memory, &frame);
    draw_figure(canvas, x, foot, &doubled, thing->colours, rim);
}

static bool is_in_ray(int x, int y) {
    double turn = atan2(y + 0.5 - RAYS_Y, x + 0.5 - WIDTH / 2.0) / G_PI + 1;
    return (int)(turn * RAYS / 2 + 0.5) % 2;
}

/* Four shades have none to spare for the rays, so they are dithered. */
static void paint_in_greys(Image *canvas, const Vignette *view, const Picture *land) {
    static const uint32_t GREYS[4] = {0xFFFFFF, 0xAAAAAA, 0x555555, 0x000000};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            uint8_t shade = land->pixels[y * WIDTH + x];
            bool dot = shade == vignette_sky_shade(view) && y < RAYS_Y && (x + y) % 2 && is_in_ray(x, y);
            image_set(canvas, x, y, GREYS[!dot ? shade : view->mood->night ? SHADE_BLACK : SHADE_WHITE]);
        }
}

static void paint_in_colour(Image *canvas, const Vignette *view, const Picture *land) {
    uint32_t palettes[VIGNETTE_BANDS + 1][4];
    for (int band = 0; band <= VIGNETTE_BANDS; band++)
        vignette_palette(view, band, palettes[band]);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int band = y * VIGNETTE_BANDS / GROUND + 2 * is_in_ray(x, y);
            bool sky = y < GROUND - 3 * VIGNETTE_TILE;
            image_set(canvas, x, y,
                      palettes[sky ? MIN(band, VIGNETTE_BANDS) : VIGNETTE_BANDS][picture_get(land, x, y)]);
        }
    }
}

static void draw_backdrop(Pool *memory, Image *canvas, const Vignette *view, const StoryThing *villain,
                          bool four_shades) {
    Picture land = picture_new(memory, WIDTH, HEIGHT, SHADE_BLACK);
    vignette_draw(view, &land, GROUND, 6 * VIGNETTE_TILE);
    if (view->mood->night)
        vignette_decorate(view, &land);
    if (four_shades)
        paint_in_greys(canvas, view, &land);
    else
        paint_in_colour(canvas, view, &land);
    Picture looming = smooth_double(memory, villain->portrait->sprite);
    draw_figure(canvas, WIDTH / 2, VILLAIN_FOOT, &looming, villain->portrait->colours,
                view->mood->colours[0]);
}

static void draw_spine(Pool *memory, Image *cover) {
    image_fill(cover, (Rectangle){0, 0, SPINE, HEIGHT}, SPINE_COLOURS[SHADE_DARK]);
    image_fill(cover, (Rectangle){SPINE - 2, 0, 2, HEIGHT}, SPINE_COLOURS[SHADE_LIGHT]);
    Picture name = lettering_plain(memory, "CARTWRIGHT", SHADE_WHITE);
    Picture large = smooth_double(memory, &name);
    for (int y = 0; y < large.height; y++)
        for (int x = 0; x < large.width; x++)
            if (picture_get(&large, x, y) != SHADE_CLEAR)
                image_set(cover, 4 + y, (HEIGHT + large.width) / 2 - x, SPINE_COLOURS[SHADE_WHITE]);
}

bool title_cover(Pool *memory, const StoryPremise *premise, uint64_t seed, bool four_shades, Image *cover,
                 cw_error *error) {
    g_autoptr(Pool) scratch = pool_new();
    const char *text = NULL;
    Font *face = typeface_choose(scratch, premise, seed, &text, error);
    if (!face)
        return false;
    Vignette view = vignette_choose(scratch, seed, premise->home, false);
    const uint32_t *colours = view.mood->colours;
    Image front = image_new(scratch, WIDTH, HEIGHT, 0);
    draw_backdrop(scratch, &front, &view, premise->villain, four_shades);
    draw_sprite(scratch, &front, WIDTH / 2 - 62, GROUND + 10, premise->hero, colours[SHADE_WHITE]);
    draw_sprite(scratch, &front, WIDTH - 26, RAYS_Y - 16, premise->macguffin, colours[SHADE_WHITE]);

    const uint32_t gold[4] = {colours[SHADE_WHITE], 0xF8C848, 0, colours[SHADE_BLACK]};
    Picture title = lettering_title(scratch, face, text,
                                    (LetteringStyle){WIDTH - 2 * TITLE_MARGIN, TITLE_HEIGHT, SHADE_LIGHT});
    image_draw_picture(&front, (WIDTH - title.width) / 2, TITLE_MARGIN + (TITLE_HEIGHT - title.height) / 2,
                       &title, gold);
    Picture number = lettering_plain(scratch, pool_printf(scratch, "Seed %" PRIu64, seed), SHADE_LIGHT);
    image_draw_picture(&front, WIDTH - TITLE_MARGIN - number.width, GROUND + 13, &number, colours);

    Image box = image_new(scratch, SPINE + WIDTH, HEIGHT, 0);
    image_draw(&box, SPINE, 0, &front);
    draw_spine(scratch, &box);
    *cover = image_enlarge(memory, &box, ENLARGEMENT);
    return true;
}
