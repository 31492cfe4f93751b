/* Tiles join palettes one by one, those with the most colours first. A tile goes where its colours fit, or
 * else starts a palette. When there are too many, the two palettes that lose least by it become one. A set of
 * colours is cut down to four by merging the pair that matters least, which keeps the commoner of the two. */
#include "content/pack/colouring.h"

#include <stdlib.h>

enum { TILE = 8, SHADES = 4 };

typedef struct {
    uint32_t colours[TILE * TILE];
    int64_t uses[TILE * TILE];
    int count;
} ColourSet;

int colouring_distance(uint32_t a, uint32_t b) {
    int red = (int)(a >> 16) - (int)(b >> 16), green = (int)(a >> 8 & 255) - (int)(b >> 8 & 255),
        blue = (int)(a & 255) - (int)(b & 255);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

static int luma(uint32_t colour) {
    return (int)(3 * (colour >> 16) + 6 * (colour >> 8 & 255) + (colour & 255)) / 10;
}

static void add(ColourSet *set, uint32_t colour, int64_t uses) {
    int at = 0;
    while (at < set->count && set->colours[at] != colour)
        at++;
    if (at == set->count)
        set->colours[set->count] = colour, set->uses[set->count++] = 0;
    set->uses[at] += uses;
}

/* Gives what that costs. */
static int64_t cut_to_four(ColourSet *set) {
    int64_t total = 0;
    while (set->count > SHADES) {
        int64_t least = INT64_MAX;
        int lost = 0, kept = 0;
        for (int i = 0; i < set->count; i++)
            for (int k = 0; k < set->count; k++) {
                int64_t cost = set->uses[i] * colouring_distance(set->colours[i], set->colours[k]);
                if (i != k && cost < least)
                    least = cost, lost = i, kept = k;
            }
        total += least;
        set->uses[kept] += set->uses[lost];
        set->count--;
        set->colours[lost] = set->colours[set->count];
        set->uses[lost] = set->uses[set->count];
    }
    return total;
}

/* Only the first four of a set are kept between steps. */
typedef struct {
    uint32_t colours[SHADES];
    int64_t uses[SHADES];
    int count, order;
} Four;

static Four four_of(const ColourSet *set) {
    Four four = {.count = set->count};
    for (int i = 0; i < set->count; i++)
        four.colours[i] = set->colours[i], four.uses[i] = set->uses[i];
    return four;
}

static int64_t join(const Four *one, const Four *other, Four *joined) {
    ColourSet set;
    set.count = 0;
    for (int i = 0; i < one->count; i++)
        add(&set, one->colours[i], one->uses[i]);
    for (int i = 0; i < other->count; i++)
        add(&set, other->colours[i], other->uses[i]);
    int64_t cost = cut_to_four(&set);
    *joined = four_of(&set);
    return cost;
}

static Four tile_colours(const Image *image, int left, int top) {
    ColourSet set = {0};
    for (int y = top; y < top + TILE; y++)
        for (int x = left; x < left + TILE; x++)
            if (image->rgba[(y * image->width + x) * 4 + 3] >= 128)
                add(&set, image_get(image, x, y), 1);
    cut_to_four(&set);
    return four_of(&set);
}

static int by_count(const void *left, const void *right) {
    const Four *one = left, *other = right;
    return one->count != other->count ? other->count - one->count : one->order - other->order;
}

static bool join_if_it_fits(Four *sets, int count, const Four *tile) {
    int best = -1, fewest = SHADES;
    Four joined;
    for (int i = 0; i < count; i++)
        if (join(&sets[i], tile, &joined) == 0 && joined.count - sets[i].count < fewest)
            best = i, fewest = joined.count - sets[i].count;
    if (best >= 0)
        join(&sets[best], tile, &sets[best]);
    return best >= 0;
}

static void join_nearest(Four *sets, int *count) {
    int64_t least = INT64_MAX;
    int kept = 0, lost = 1;
    Four joined;
    for (int i = 0; i < *count; i++)
        for (int k = i + 1; k < *count; k++) {
            int64_t cost = join(&sets[i], &sets[k], &joined);
            if (cost < least)
                least = cost, kept = i, lost = k;
        }
    join(&sets[kept], &sets[lost], &sets[kept]);
    sets[lost] = sets[--*count];
}

static int by_luma(const void *left, const void *right) {
    uint32_t one = *(const uint32_t *)left, other = *(const uint32_t *)right;
    return luma(one) != luma(other) ? luma(other) - luma(one) : (one < other) - (one > other);
}

/* Fewer than four colours take the shades nearest to their lightness, for a Game Boy without colour. */
static Palette as_palette(Four set) {
    Palette palette = {{IMAGE_GREYS[0], IMAGE_GREYS[1], IMAGE_GREYS[2], IMAGE_GREYS[3]}};
    qsort(set.colours, (size_t)set.count, sizeof *set.colours, by_luma);
    for (int i = 0, shade = 0; i < set.count; i++, shade++) {
        shade = CLAMP((255 - luma(set.colours[i])) / 64, shade, SHADES - set.count + i);
        palette.colours[shade] = set.colours[i];
    }
    return palette;
}

int colouring_find_palettes(const Image *images, int count, Palette *palettes, int most) {
    enum { MOST_SETS = 24 };
    g_autoptr(GArray) tiles = g_array_new(false, false, sizeof(Four));
    for (const Image *image = images; image < images + count; image++)
        for (int top = 0; top + TILE <= image->height; top += TILE)
            for (int left = 0; left + TILE <= image->width; left += TILE) {
                Four tile = tile_colours(image, left, top);
                tile.order = (int)tiles->len;
                g_array_append_val(tiles, tile);
            }
    if (tiles->len > 0)
        qsort(tiles->data, tiles->len, sizeof(Four), by_count);
    Four sets[MOST_SETS] = {0};
    int found = 1;
    for (guint i = 0; i < tiles->len; i++) {
        if (!join_if_it_fits(sets, found, &g_array_index(tiles, Four, i)))
            sets[found++] = g_array_index(tiles, Four, i);
        if (found == MOST_SETS)
            join_nearest(sets, &found);
    }
    while (found > most)
        join_nearest(sets, &found);
    for (int i = 0; i < found; i++)
        palettes[i] = as_palette(sets[i]);
    return found;
}

static uint8_t nearest_shade(const Palette *palette, uint32_t colour) {
    uint8_t best = 0;
    for (int shade = 1; shade < SHADES; shade++)
        if (colouring_distance(palette->colours[shade], colour) <
            colouring_distance(palette->colours[best], colour))
            best = (uint8_t)shade;
    return best;
}

int colouring_shade_tile(const Image *image, int left, int top, const Palette *palettes, int count,
                         Picture *shaded) {
    Four own = tile_colours(image, left, top);
    int best = 0;
    int64_t least = INT64_MAX;
    for (int i = 0; i < count; i++) {
        int64_t cost = 0;
        for (int k = 0; k < own.count; k++)
            cost += own.uses[k] *
                    colouring_distance(own.colours[k],
                                       palettes[i].colours[nearest_shade(&palettes[i], own.colours[k])]);
        if (cost < least)
            best = i, least = cost;
    }
    for (int y = top; y < top + TILE; y++)
        for (int x = left; x < left + TILE; x++)
            picture_set(shaded, x, y,
                        image->rgba[(y * image->width + x) * 4 + 3] < 128
                            ? SHADE_CLEAR
                            : nearest_shade(&palettes[best], image_get(image, x, y)));
    return best;
}
