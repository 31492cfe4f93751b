/* Takes a figure apart as it was made: strokes of a pen or pencil, and areas that were coloured in.
 *
 * Crayon leaves white between its lines, so an area is where ink is dense, and its colour is that of the ink
 * alone. Ink that is not dense is a stroke, and so is a thin dark line of no colour on top of an area. */
#include "content/figure/steps.h"

/* The run of the shape in that row that is nearest to column `x`: its first column, and its length. */
static int run_near(Plane shape, int y, int x, int *first) {
    int off = 0;
    while (off < shape.width && plane_get(shape, x - off, y) == 0 && plane_get(shape, x + off, y) == 0)
        off++;
    int left = plane_get(shape, x - off, y) > 0 ? x - off : x + off, right = left;
    while (plane_get(shape, left - 1, y) > 0)
        left--;
    while (plane_get(shape, right, y) > 0)
        right++;
    *first = left;
    return right - left;
}

/* The narrowest row that has a bulge above it and something wider soon below; or 0. */
static int find_neck(const int *widths, int height) {
    int neck = 0;
    float best = 0.86F;
    for (int y = 0, widest = 1; y < height * 3 / 5 && !(neck && widths[y] > widest); y++) {
        widest = MAX(widest, widths[y]);
        int below = 0;
        for (int row = y; row < y + height / 4; row++)
            below = MAX(below, widths[row]);
        float narrowing = (float)widths[y] / (float)widest;
        if (y > height / 6 && 2 * y > widest && 3 * widest > y && 4 * below > 5 * widths[y] &&
            narrowing < best)
            best = narrowing - 0.02F, neck = y;
    }
    return neck;
}

/* Of a tall figure with no neck: its upper half, or more if it is stout, as a round monster's face fills its
 * body. */
static Rectangle neckless_head(Plane shape, const int *widths, int middle) {
    int girth = shape.width, crown = 0;
    for (int y = shape.height * 2 / 5; y < shape.height / 2; y++)
        girth = MIN(girth, widths[y]);
    while (4 * widths[crown] < girth)
        crown++;
    int side = MAX(girth, MIN(shape.width, shape.height / 2));
    return (Rectangle){CLAMP(middle - side / 2, 0, shape.width - side), 0, side,
                       CLAMP(crown + girth * 9 / 10, shape.height / 2, shape.height)};
}

/* A head is a bulge at the top of an upright figure. It starts below any aerial or tip of a hat. */
static void find_head(Sketch *sketch) {
    Plane shape = sketch->shape;
    double sum = 0, count = 1e-6;
    for (int i = 0; i < shape.size * 2 / 5; i++)
        sum += shape.at[i] * (float)(i % shape.width), count += shape.at[i];
    int middle = (int)(sum / count);
    int *widths = pool_array(shape.memory, int, (size_t)shape.height),
        *firsts = pool_array(shape.memory, int, (size_t)shape.height);
    for (int y = 0; y < shape.height; y++)
        widths[y] = run_near(shape, y, middle, &firsts[y]);
    bool is_upright =
        5 * shape.height > 4 * shape.width && 6 * ABS(2 * middle - shape.width) < 2 * shape.width;
    int neck = is_upright ? find_neck(widths, shape.height) : 0, widest = 0, top = 0;
    for (int y = 0; y < neck; y++)
        widest = widths[y] > widths[widest] ? y : widest;
    while (4 * widths[top] < widths[widest])
        top++;
    sketch->has_a_body = neck > 0;
    sketch->head = neck > 0 ? (Rectangle){firsts[widest], top, widths[widest], neck - top}
                   : 2 * shape.height > 3 * shape.width ? neckless_head(shape, widths, middle)
                                                        : (Rectangle){0, 0, shape.width, shape.height};
}

static Colour enrich(Colour colour) {
    float chroma = colour_chroma(colour), top = colour_value(colour), least = top - chroma;
    if (chroma < 0.1F)
        return top > 0.85F ? (Colour){1, 1, 1} : colour;
    /* Wax and coloured pencil photograph paler than they look. */
    float gain = 1 + MIN(0.2F, least / chroma);
    return (Colour){top - (top - colour.r) * gain, top - (top - colour.g) * gain,
                    top - (top - colour.b) * gain};
}

/* The mean colour of the wax close by; or, in a gap, of that further off. */
static Colour *find_fills(const Image *figure, Plane wax, Plane coloured, int pen_width) {
    Colour *fills = pool_array(wax.memory, Colour, (size_t)wax.size);
    for (int i = 0; i < wax.size; i++)
        fills[i] = (Colour){1, 1, 1};
    const int radii[] = {2 * pen_width, pen_width / 2};
    for (size_t pass = 0; pass < G_N_ELEMENTS(radii); pass++) {
        Plane channels[3], levels = plane_like(wax), amount = plane_mean(wax, radii[pass]);
        for (int channel = 0; channel < 3; channel++) {
            for (int i = 0; i < wax.size; i++)
                levels.at[i] = (float)figure->rgba[i * 4 + channel] / 255;
            channels[channel] = plane_weighted_mean(levels, wax, radii[pass]);
        }
        for (int i = 0; i < wax.size; i++)
            if (coloured.at[i] > 0 && amount.at[i] > 0.004F)
                fills[i] = enrich((Colour){channels[0].at[i], channels[1].at[i], channels[2].at[i]});
    }
    return fills;
}

/* Pencil is drawn black, and so are the small areas that were filled in with it. A coloured pen keeps its
 * colour. */
static void find_pen(const Image *figure, Sketch *sketch) {
    Swatches *swatches = &sketch->swatches;
    Colour mean = {0};
    float count = MAX(plane_sum(sketch->skeleton), 1);
    for (int i = 0; i < sketch->skeleton.size; i++) {
        Colour colour = colour_at(figure, i);
        float weight = sketch->skeleton.at[i] / count;
        mean = (Colour){mean.r + colour.r * weight, mean.g + colour.g * weight, mean.b + colour.b * weight};
    }
    swatches->pen = colour_chroma(mean) > 0.2F ? mean : (Colour){0.09F, 0.06F, 0.12F};
    for (int i = 0; i < swatches->count; i++)
        if (swatches->shares[i] < 0.08F && colour_chroma(swatches->colours[i]) < 0.1F &&
            colour_luma(swatches->colours[i]) < MIN(colour_luma(mean) + 0.05F, 0.8F))
            swatches->colours[i] = swatches->pen;
}

static Plane find_dark_strokes(const Image *figure, Plane value, int pen_width) {
    Plane around = plane_close(value, pen_width), darkest = plane_erode(value, 2),
          strokes = plane_like(value);
    for (int i = 0; i < value.size; i++) {
        float dip = around.at[i] - value.at[i], chroma = colour_chroma(colour_at(figure, i));
        strokes.at[i] =
            (float)(dip > 0.11F && 2 * dip > around.at[i] - darkest.at[i] &&
                    chroma < MIN(0.7F * dip + 0.05F, MAX(0.34F * value.at[i], 0.3F - 0.5F * value.at[i])));
    }
    /* Grey hatching is an area. */
    Plane density = plane_mean(strokes, 2 * pen_width),
          usual = plane_weighted_mean(value, strokes, 2 * pen_width);
    Plane hatched = plane_like(value);
    for (int i = 0; i < value.size; i++)
        hatched.at[i] = (float)(density.at[i] > 0.36F && usual.at[i] > 0.42F);
    hatched = plane_dilate(plane_erode(hatched, pen_width / 2), pen_width);
    for (int i = 0; i < value.size; i++)
        strokes.at[i] *= (float)(hatched.at[i] == 0 || value.at[i] < 0.85F * usual.at[i]);
    return strokes;
}

/* The pixels that show what colour an area has: not the blurred rim of a stroke or of the figure. */
static Plane find_open(const Sketch *sketch) {
    Plane rimmed = plane_dilate(sketch->strokes, 2), open = plane_erode(sketch->shape, 2);
    for (int i = 0; i < open.size; i++)
        open.at[i] *= 1 - rimmed.at[i];
    return open;
}

/* A felt pen's lines are thin, and have little other ink near them. */
static void add_coloured_strokes(Sketch *sketch, const Image *figure, Plane ink, int pen_width) {
    Plane density = plane_weighted_mean(ink, plane_erode(sketch->shape, pen_width), 4 * pen_width);
    Plane broad = plane_dilate(plane_erode(ink, pen_width * 2 / 3), pen_width);
    for (int i = 0; i < ink.size; i++)
        if (density.at[i] < 0.36F && broad.at[i] == 0 && ink.at[i] > 0 &&
            colour_chroma(colour_at(figure, i)) > 0.2F && colour_luma(colour_at(figure, i)) < 0.65F)
            sketch->strokes.at[i] = 1;
}

/* Gaps in the crayon are closed, but not a white that has a line round it, such as an eye's. */
static Plane find_coloured(const Sketch *sketch, Plane ink, Plane open, int pen_width) {
    Plane coloured = plane_weighted_mean(ink, open, pen_width * 2 / 3),
          broadly = plane_weighted_mean(ink, open, 2 * pen_width);
    Plane barriers = plane_like(open);
    for (int i = 0; i < open.size; i++)
        barriers.at[i] = (float)(open.at[i] == 0);
    Blobs areas = plane_blobs(barriers, 0, false);
    float *inked = pool_array(open.memory, float, (size_t)areas.count + 1);
    for (int i = 0; i < open.size; i++)
        if (areas.of[i] >= 0)
            inked[areas.of[i]] += ink.at[i] / (float)areas.items[areas.of[i]].area;
    for (int i = 0; i < open.size; i++) {
        float share = areas.of[i] >= 0 ? inked[areas.of[i]] : 0.3F;
        coloured.at[i] =
            sketch->shape.at[i] * (float)(coloured.at[i] > (share > 0.15F ? 0.42F : 0.55F) ||
                                          (share > 0.4F && share < 0.9F && broadly.at[i] > 0.25F));
    }
    return coloured;
}

/* The colours of the head count for more, and bare paper for less. */
static Plane weigh(const Sketch *sketch, Plane open, Plane coloured) {
    Plane weights = plane_like(open);
    for (int i = 0; i < open.size; i++)
        weights.at[i] = open.at[i] * (i / open.width < sketch->head.y + sketch->head.height ? 1.5F : 1) *
                        (coloured.at[i] > 0 ? 1 : 0.8F);
    return weights;
}

/* The commonest swatch down the middle of the head, between those tenths of its height. */
static int swatch_of_head(const Sketch *sketch, Plane open, int from, int to) {
    Rectangle head = sketch->head;
    int counts[MOST_SWATCHES] = {0}, best = 0;
    for (int y = head.y + head.height * from / 10; y < head.y + head.height * to / 10; y++)
        for (int x = head.x + head.width / 4; x < head.x + head.width * 3 / 4; x++)
            if (plane_get(open, x, y) > 0)
                counts[sketch->fills[y * open.width + x]]++;
    for (int i = 0; i < MOST_SWATCHES; i++)
        best = counts[i] > counts[best] ? i : best;
    return best;
}

/* Takes away the paper that the cutout left outside the outline. */
static void trim_rim(Sketch *sketch) {
    Plane inside = plane_erode(sketch->shape, 2), rimmed = plane_dilate(sketch->strokes, 3);
    for (int i = 0; i < inside.size; i++)
        if (inside.at[i] == 0 && sketch->strokes.at[i] == 0 && rimmed.at[i] > 0)
            sketch->shape.at[i] = 0;
}

Sketch sketch_make(Pool *memory, const Image *figure) {
    Plane value = plane_new(memory, figure->width, figure->height), ink = plane_like(value),
          wax = plane_like(value);
    Sketch sketch = {.shape = plane_like(value)};
    int pen_width = MAX(value.width, value.height) / 50 + 1;
    for (int i = 0; i < value.size; i++) {
        Colour colour = image_is_solid_at(figure, i) ? colour_at(figure, i) : (Colour){1, 1, 1};
        sketch.shape.at[i] = (float)image_is_solid_at(figure, i);
        value.at[i] = colour_value(colour);
        ink.at[i] = (float)(value.at[i] < 0.84F || colour_chroma(colour) > 0.11F);
    }
    find_head(&sketch);
    sketch.strokes = find_dark_strokes(figure, value, pen_width);
    add_coloured_strokes(&sketch, figure, ink, pen_width);
    Plane open = find_open(&sketch), coloured = find_coloured(&sketch, ink, open, pen_width);
    for (int i = 0; i < value.size; i++) {
        float chroma = colour_chroma(colour_at(figure, i)), depth = 1 - value.at[i] + chroma;
        wax.at[i] = ink.at[i] * open.at[i] * depth * depth;
    }
    sketch.skeleton = plane_skeleton(sketch.strokes);
    trim_rim(&sketch);
    const Colour *fills = find_fills(figure, wax, coloured, pen_width);
    sketch.swatches = swatches_find(fills, weigh(&sketch, open, coloured));
    sketch.fills = pool_array(memory, uint8_t, (size_t)value.size);
    for (int i = 0; i < value.size; i++)
        sketch.fills[i] = (uint8_t)swatches_nearest(&sketch.swatches, fills[i]);
    find_pen(figure, &sketch);
    if (sketch.has_a_body) {
        sketch.swatches.hair = swatch_of_head(&sketch, open, 0, 2);
        sketch.swatches.skin = swatch_of_head(&sketch, open, 5, 8);
    }
    return sketch;
}
