#include "content/title/vignette.h"

#include "base/resource.h"

#include <string.h>

enum { GLOW_HEIGHT = 40, DITHER_HEIGHT = 12, RIDGE_HEIGHT = 24, MOON_RADIUS = 15, SKYLINE_STEP = 16 };

enum { MOODS_A_TIME = 3 };

static const VignetteMood MOODS[2][MOODS_A_TIME] = {
    {
        {false, {0xFFF8D8, 0x98D8F0, 0x389868, 0x102838}, 0x4890E8},
        {false, {0xFFF0C8, 0xF8B878, 0xB05860, 0x281830}, 0xE87088},
        {false, {0xF8F8E0, 0xA8E0C8, 0x408888, 0x102030}, 0x40B0C8},
    },
    {
        {true, {0xFFF8E0, 0xF8B850, 0x884878, 0x180C28}, 0x302868},
        {true, {0xF8F8E8, 0x88D8D0, 0x306890, 0x081028}, 0x203068},
        {true, {0xFFF0E0, 0xF898A0, 0x6050A0, 0x140C28}, 0x283070},
    },
};

/* `value` may be NULL, for any. */
static const ArtEntry *pick(const ArtSheet *parts, const char *key, const char *value, Rng *stream) {
    const ArtEntry *picked = &parts->entries[0];
    uint32_t seen = 0;
    for (int i = 0; i < parts->count; i++) {
        const char *found = art_value(&parts->entries[i], key);
        if (found && (!value || strcmp(found, value) == 0) && rng_below(stream, ++seen) == 0)
            picked = &parts->entries[i];
    }
    return picked;
}

Vignette vignette_choose(Pool *memory, uint64_t seed, const char *home, bool morning_after) {
    Vignette view = {.stream = rng_stream(seed, "vignette")};
    const Resource *file = resource_find("content/ui/vignette.art");
    art_parse(memory, file->data, file->size, file->name, &view.parts, NULL);
    bool night = !morning_after && (seed + seed / 7) % 2 == 1;
    view.mood = &MOODS[night][(rng_below(&view.stream, MOODS_A_TIME) + morning_after) % MOODS_A_TIME];
    view.ridge = pick(&view.parts, "ridge", NULL, &view.stream);
    view.landmark = pick(&view.parts, "landmark", NULL, &view.stream);
    view.land = art_value(pick(&view.parts, "land", NULL, &view.stream), "land");
    const ArtEntry *native = home ? pick(&view.parts, "home", home, &view.stream) : NULL;
    if (native && art_value(native, "home"))
        view.land = art_value(native, "land");
    view.landmark_on_left = rng_percent(&view.stream, 50);
    return view;
}

const Picture *vignette_part(const Vignette *view, const char *name) {
    return &art_find(&view->parts, name)->picture;
}

uint8_t vignette_sky_shade(const Vignette *view) {
    return view->mood->night ? SHADE_DARK : SHADE_LIGHT;
}

uint32_t vignette_mix(uint32_t from, uint32_t to, int part, int whole) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int start = (int)(from >> shift & 0xFF), end = (int)(to >> shift & 0xFF);
        mixed |= (uint32_t)(start + (end - start) * part / whole) << shift;
    }
    return mixed;
}

void vignette_palette(const Vignette *view, int band, uint32_t colours[4]) {
    memcpy(colours, view->mood->colours, sizeof view->mood->colours);
    uint8_t sky = vignette_sky_shade(view);
    colours[sky] = vignette_mix(view->mood->zenith, colours[sky], band, VIGNETTE_BANDS);
}

static void draw_sky(const Vignette *view, Picture *canvas, int ground) {
    static const int BAYER[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    uint8_t sky = vignette_sky_shade(view);
    for (int y = 0; y < ground; y++) {
        int glow = (y - (ground - GLOW_HEIGHT)) / 2 * 32 / DITHER_HEIGHT;
        for (int x = 0; x < canvas->width; x++)
            picture_set(canvas, x, y, BAYER[y % 4][x % 4] < glow ? sky - 1 : sky);
    }
}

static void draw_moon(Picture *canvas, int centre_x, int centre_y) {
    for (int y = -MOON_RADIUS; y < MOON_RADIUS; y++)
        for (int x = -MOON_RADIUS; x < MOON_RADIUS; x++)
            if ((2 * x + 1) * (2 * x + 1) + (2 * y + 1) * (2 * y + 1) <= 4 * MOON_RADIUS * MOON_RADIUS)
                picture_set(canvas, centre_x + x, centre_y + y, SHADE_WHITE);
}

static void draw_ridge(Picture *canvas, const Picture *shape, int top, uint8_t shade) {
    for (int y = top; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            if (y >= top + shape->height || picture_get(shape, x % shape->width, y - top) != SHADE_CLEAR)
                picture_set(canvas, x, y, shade);
}

static void draw_skyline(const Vignette *view, Picture *canvas, int ground, int clearing) {
    Rng stream = rng_fork(&view->stream, "skyline", 0);
    const Picture *landmark = &view->landmark->picture;
    int landmark_x = view->landmark_on_left ? 0 : canvas->width - landmark->width;
    picture_draw(canvas, landmark_x, ground - landmark->height, landmark, false);
    for (int x = 0; x < canvas->width; x += SKYLINE_STEP) {
        const Picture *part = &pick(&view->parts, "land", view->land, &stream)->picture;
        bool taken = x >= landmark_x && x < landmark_x + landmark->width;
        if (!taken && ABS(x + SKYLINE_STEP / 2 - canvas->width / 2) > clearing)
            picture_draw(canvas, x, ground - part->height, part, false);
    }
}

void vignette_draw(const Vignette *view, Picture *canvas, int ground, int clearing) {
    draw_sky(view, canvas, ground);
    if (view->mood->night)
        draw_moon(canvas, canvas->width / 2, ground - 2 * VIGNETTE_TILE);
    draw_ridge(canvas, &view->ridge->picture, ground - RIDGE_HEIGHT, vignette_sky_shade(view));
    if (!view->mood->night)
        draw_ridge(canvas, vignette_part(view, "bushes"), ground - VIGNETTE_TILE, SHADE_DARK);
    draw_skyline(view, canvas, ground, clearing);
    picture_fill(canvas, (Rectangle){0, ground, canvas->width, canvas->height - ground}, SHADE_BLACK);
    const Picture *verge = vignette_part(view, "verge");
    for (int x = 0; x < canvas->width; x += verge->width)
        picture_draw(canvas, x, ground, verge, false);
}

static bool is_bare(const Picture *canvas, Rectangle area, uint8_t sky) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (picture_contains(canvas, x, y) && picture_get(canvas, x, y) != sky)
                return false;
    return true;
}

void vignette_decorate(const Vignette *view, Picture *canvas) {
    Rng stream = rng_fork(&view->stream, "sky", 0);
    bool night = view->mood->night;
    int margin = night ? 0 : VIGNETTE_TILE / 2;
    for (int y = 0; y < canvas->height / 2; y += VIGNETTE_TILE) {
        for (int x = -VIGNETTE_TILE; x < canvas->width; x += VIGNETTE_TILE) {
            const Picture *part =
                night ? &pick(&view->parts, "star", NULL, &stream)->picture : vignette_part(view, "cloud");
            Rectangle room = {x - margin, y - margin, part->width + 2 * margin, part->height + 2 * margin};
            if (rng_percent(&stream, night ? 28 : 12) && is_bare(canvas, room, vignette_sky_shade(view)))
                picture_draw(canvas, x, y, part, false);
        }
    }
}
