/* Cuts a figure from its background.
 *
 * A pixel is ink if its hue is not the paper's, if it is much darker than the paper, or if it is a little
 * darker than what lies close by. A shadow is none of these. Ink off the sheet is the table. The largest
 * cluster of ink near the middle is the figure, together with all that it encloses, so an uncoloured face is
 * part of it. Last, each pixel is divided by the light that falls on the paper around it. */
#include "content/figure/steps.h"

#include <math.h>

/* The least difference that counts as ink, in parts of the paper's brightness. */
static const float FAINTEST = 0.07F, FAINTEST_HUE = 0.11F;

static bool is_on_rim(const Image *image, int index) {
    int x = index % image->width, y = index / image->width, rim = MIN(image->width, image->height) / 50 + 1;
    return x < rim || y < rim || x >= image->width - rim || y >= image->height - rim;
}

/* Channel by channel. */
static Colour median_colour(const Image *photo, Plane mask) {
    int counts[3][256] = {0}, total = 0;
    for (int i = 0; i < mask.size; i++)
        for (int channel = 0; mask.at[i] > 0 && channel < 3; channel++)
            counts[channel][photo->rgba[i * 4 + channel]]++, total += channel == 0;
    float medians[3];
    for (int channel = 0; channel < 3; channel++) {
        int level = 0;
        for (int below = counts[channel][0]; 2 * below < total; below += counts[channel][level])
            level++;
        medians[channel] = (float)level / 255;
    }
    return (Colour){medians[0], medians[1], medians[2]};
}

/* A lamp makes white paper yellow. */
static bool could_be_paper(Colour colour) {
    bool is_warm = colour.r >= colour.g && colour.g >= colour.b;
    return colour_luma(colour) > 0.24F &&
           colour_chroma(colour) < (is_warm ? 0.5F : 0.36F) * colour_value(colour);
}

/* How much of the smallest rectangle round it, at any slant, a shape fills. A disc fills 0.79. */
static float squareness(Plane shape) {
    float smallest = INFINITY;
    for (int step = -10; step <= 10; step++) {
        float slope = (float)step / 10, low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
        for (int y = 0; y < shape.height; y += 2)
            for (int x = 0; x < shape.width; x += 2) {
                const float turned[2] = {(float)x + slope * (float)y, (float)y - slope * (float)x};
                for (int i = 0; shape.at[y * shape.width + x] > 0 && i < 2; i++)
                    low[i] = MIN(low[i], turned[i]), high[i] = MAX(high[i], turned[i]);
            }
        smallest = MIN(smallest, (high[0] - low[0] + 2) * (high[1] - low[1] + 2) / (1 + slope * slope));
    }
    return plane_sum(shape) / smallest;
}

static int largest(const Blobs *blobs) {
    int best = 0;
    for (int i = 1; i < blobs->count; i++)
        best = blobs->items[i].area > blobs->items[best].area ? i : best;
    return best;
}

/* The colour round the edge, unless that is a table on which a pale sheet lies. */
static Colour find_paper(Pool *memory, const Image *photo) {
    Plane rim = plane_new(memory, photo->width, photo->height), pale = plane_like(rim);
    for (int i = 0; i < rim.size; i++)
        rim.at[i] = (float)is_on_rim(photo, i);
    Colour edge = median_colour(photo, rim);
    for (int i = 0; i < rim.size; i++) {
        Colour colour = colour_at(photo, i);
        pale.at[i] =
            (float)(could_be_paper(colour) && colour_value(colour) - colour_chroma(colour) >
                                                  1.35F * (colour_value(edge) - colour_chroma(edge)));
    }
    Blobs blobs = plane_blobs(plane_close(pale, 2), 1, false);
    if (blobs.count == 0 || blobs.items[largest(&blobs)].area < rim.size / 8)
        return edge;
    Plane sheet = plane_of_blob(pale, &blobs, largest(&blobs));
    bool runs_off = blobs.items[largest(&blobs)].on_edge > (rim.width + rim.height) / 4;
    return runs_off || squareness(plane_fill_holes(sheet)) > 0.84F ? median_colour(photo, sheet) : edge;
}

static Colour relative_to(Colour colour, Colour paper) {
    return (Colour){colour.r / MAX(paper.r, 0.05F), colour.g / MAX(paper.g, 0.05F),
                    colour.b / MAX(paper.b, 0.05F)};
}

static float difference(Colour a, Colour b) {
    return MAX(fabsf(a.r - b.r), MAX(fabsf(a.g - b.g), fabsf(a.b - b.b)));
}

/* The grain of the paper and of the camera: the median of `plane`, most of which is bare paper. */
static float grain_of(Plane plane) {
    int counts[256] = {0}, level = 0;
    for (int i = 0; i < plane.size; i++)
        counts[(int)(CLAMP(plane.at[i], 0, 1) * 255)]++;
    for (int below = counts[0]; 5 * below < 2 * plane.size; below += counts[level])
        level++;
    return (float)level / 255;
}

/* How strongly each pixel is marked; 0 for bare paper. */
static Plane find_ink(Pool *memory, const Image *photo, Colour paper) {
    Plane luma = plane_new(memory, photo->width, photo->height), ink = plane_like(luma),
          dip = plane_like(luma);
    for (int i = 0; i < luma.size; i++)
        luma.at[i] = colour_luma(colour_at(photo, i)) / MAX(colour_luma(paper), 0.05F);
    Plane around = plane_close(luma, MAX(luma.width, luma.height) / 70 + 1), beside = plane_dilate(luma, 1);
    for (int i = 0; i < luma.size; i++)
        dip.at[i] = 1 - luma.at[i] / MAX(around.at[i], 0.05F);
    float faintest = MAX(FAINTEST, 2.6F * grain_of(dip));
    for (int i = 0; i < luma.size; i++) {
        Colour colour = colour_at(photo, i), tint = relative_to(colour, paper);
        float hue = colour_chroma(tint) / MAX(colour_value(tint), 0.6F);
        float step = 1 - luma.at[i] / MAX(beside.at[i], 0.05F);
        if (!could_be_paper(paper))
            ink.at[i] = difference(colour, paper) > 0.16F ? difference(colour, paper) : 0;
        else if (hue > FAINTEST_HUE || luma.at[i] < 0.33F || MAX(dip.at[i], step * 0.8F) > faintest)
            ink.at[i] = MAX(MAX(hue, luma.at[i] < 0.33F ? 1 - luma.at[i] : 0), MAX(dip.at[i], step * 0.8F));
    }
    return ink;
}

static Plane mask_of(Plane ink) {
    Plane mask = plane_like(ink);
    for (int i = 0; i < ink.size; i++)
        mask.at[i] = (float)(ink.at[i] > 0);
    return mask;
}

/* Marks the pixels of one row or column that have paper on both sides. */
static void mark_between(const float *paper, float *sheet, int length, ptrdiff_t stride) {
    int first = 0, last = length - 1;
    while (first < length && paper[first * stride] == 0)
        first++;
    while (last > first && paper[last * stride] == 0)
        last--;
    for (int i = first; i <= last; i++)
        sheet[i * stride] = 1;
}

/* Rubs out what lies round the sheet, and gives the sheet's bounds. */
static Rectangle clear_table(Plane ink) {
    Plane broad = plane_erode(mask_of(ink), 2), paper = plane_like(ink), sheet = plane_like(ink);
    Blobs bare = plane_blobs(plane_dilate(broad, 2), 0, false), marked = plane_blobs(broad, 1, true);
    int on_edge = 0;
    for (int i = 0; i < marked.count; i++)
        on_edge += marked.items[i].on_edge;
    for (int i = 0; i < ink.size; i++)
        paper.at[i] = (float)(bare.of[i] >= 0 && bare.items[bare.of[i]].area > ink.size / 25);
    if (on_edge < (ink.width + ink.height) / 6 || plane_sum(paper) < (float)ink.size / 10)
        return (Rectangle){0, 0, ink.width, ink.height};
    for (int y = 0; y < ink.height; y++)
        mark_between(&paper.at[y * ink.width], &sheet.at[y * ink.width], ink.width, 1);
    for (int x = 0; x < ink.width; x++)
        mark_between(&paper.at[x], &sheet.at[x], ink.height, ink.width);
    sheet = plane_erode(sheet, 5);
    for (int i = 0; i < ink.size; i++)
        ink.at[i] *= sheet.at[i];
    return plane_bounds(sheet);
}

static void clear_specks(Plane ink) {
    Blobs blobs = plane_blobs(mask_of(ink), 1, true);
    for (int i = 0; i < ink.size; i++)
        if (blobs.of[i] >= 0 && blobs.items[blobs.of[i]].area < 6 && ink.at[i] < 0.3F)
            ink.at[i] = 0;
}

/* The edge of a sheet on a pale table, or a border that was drawn round the page. */
static bool is_frame(Plane ink, const Blobs *clusters, int index) {
    const Blob *cluster = &clusters->items[index];
    int box = cluster->box.width * cluster->box.height;
    if (box < ink.size / 4 || cluster->area > box / 4)
        return false;
    Plane filled = plane_fill_holes(plane_of_blob(ink, clusters, index));
    const Blob *chief = cluster;
    int enclosed = 0;
    for (const Blob *other = clusters->items; other < clusters->items + clusters->count; other++)
        if (other != cluster && plane_get(filled, (int)other->x, (int)other->y) > 0) {
            enclosed += other->area;
            chief = chief == cluster || other->area > chief->area ? other : chief;
        }
    /* A square face holds only a few small marks, none much larger than the rest. */
    bool holds_a_figure =
        chief != cluster && (3 * chief->area > 2 * enclosed || 3 * chief->box.height > cluster->box.height);
    return holds_a_figure && enclosed > cluster->area / 3 && squareness(filled) > 0.88F;
}

static bool lies_within(Rectangle inner, Rectangle outer, int slack) {
    return inner.x >= outer.x - slack && inner.y >= outer.y - slack &&
           inner.x + inner.width <= outer.x + outer.width + slack &&
           inner.y + inner.height <= outer.y + outer.height + slack;
}

/* The ink of the figure alone, without a sun in the corner or a name at the foot of the page. */
static Plane choose_figure(Plane ink) {
    Plane mask = mask_of(ink);
    Blobs clusters = plane_blobs(plane_dilate(mask, MAX(ink.width, ink.height) / 100 + 1), 1, true);
    int best = -1;
    float highest = 0;
    for (int i = 0; i < clusters.count; i++) {
        const Blob *cluster = &clusters.items[i];
        float across = cluster->x / (float)ink.width - 0.5F, down = cluster->y / (float)ink.height - 0.5F;
        float score =
            (float)cluster->area / (0.04F + across * across + down * down) / (cluster->on_edge ? 2.0F : 1.0F);
        if (score > highest && !is_frame(ink, &clusters, i))
            best = i, highest = score;
    }
    for (int i = 0; i < ink.size; i++) {
        Rectangle box = best < 0 ? (Rectangle){0} : clusters.items[best].box;
        if (best < 0 || mask.at[i] == 0 ||
            !lies_within(clusters.items[clusters.of[i]].box, box, MAX(box.width, box.height) / 16))
            mask.at[i] = 0;
    }
    return mask;
}

/* An outline need not quite meet itself to hold something. The margin keeps the picture's edge from closing
 * a gap. */
static Plane fill_across_gaps(Plane ink, int gap) {
    int margin = gap + 1;
    Plane padded = plane_new(ink.memory, ink.width + 2 * margin, ink.height + 2 * margin),
          shape = plane_like(ink);
    for (int i = 0; i < padded.size; i++)
        padded.at[i] = plane_get(ink, i % padded.width - margin, i / padded.width - margin);
    Plane filled = plane_erode(plane_fill_holes(plane_dilate(padded, gap)), gap);
    for (int i = 0; i < shape.size; i++)
        shape.at[i] = plane_get(filled, i % shape.width + margin, i / shape.width + margin);
    return shape;
}

/* A wider gap is closed only where that takes in a loose mark, as a head does its eyes. */
static Plane fill_outline(Plane ink) {
    Rectangle box = plane_bounds(ink);
    int gap = MAX(box.width, box.height) / 60 + 1;
    Plane shape = fill_across_gaps(ink, gap), more = fill_across_gaps(ink, 4 * gap);
    for (int i = 0; i < shape.size; i++)
        more.at[i] *= 1 - shape.at[i];
    Blobs added = plane_blobs(more, 1, false), parts = plane_blobs(shape, 1, true);
    bool *holds_a_mark = pool_array(ink.memory, bool, (size_t)added.count + 1);
    for (const Blob *part = parts.items; part < parts.items + parts.count; part++) {
        int row = (int)part->y, left = part->box.x - 1, right = part->box.x + part->box.width;
        if (left >= 0 && right < ink.width && part->box.width < box.width / 4 &&
            added.of[row * ink.width + left] >= 0 &&
            added.of[row * ink.width + left] == added.of[row * ink.width + right])
            holds_a_mark[added.of[row * ink.width + left]] = true;
    }
    for (int i = 0; i < shape.size; i++)
        shape.at[i] += (float)(added.of[i] >= 0 && holds_a_mark[added.of[i]]);
    return shape;
}

/* A line for the ground, or the edge of a hard shadow, runs from a stout figure far off to the side. */
static void cut_long_lines(Plane shape) {
    Plane core = plane_dilate(plane_erode(shape, 4), 6), thin = plane_like(shape);
    for (int i = 0; i < shape.size; i++)
        thin.at[i] = shape.at[i] * (1 - core.at[i]);
    Blobs lines = plane_blobs(thin, 1, true);
    float stout = plane_sum(core);
    for (int i = 0; i < shape.size; i++) {
        const Blob *line = lines.of[i] >= 0 ? &lines.items[lines.of[i]] : NULL;
        if (line && 10 * (float)line->area < stout &&
            5 * MAX(line->box.width, line->box.height) > shape.width &&
            (line->on_edge ||
             16 * MIN(line->box.x, shape.width - line->box.x - line->box.width) < shape.width))
            shape.at[i] = 0;
    }
}

/* What is left of the rules: thin marks no stronger than they, and far fainter than the figure's pen. */
static void drop_scraps(Plane shape, Plane ink, float rule_strength) {
    Plane stout = plane_dilate(plane_erode(shape, 2), 2), nearby = plane_dilate(ink, 1);
    float pen = 0;
    for (int i = 0; i < shape.size; i++)
        pen = MAX(pen, shape.at[i] * ink.at[i]);
    for (int i = 0; i < shape.size; i++)
        if (stout.at[i] == 0 && nearby.at[i] < MIN(2 * rule_strength, 0.3F * pen))
            shape.at[i] = 0;
}

/* Chalk on a board is drawn again as ink on paper. */
static void redraw_on_white(Image *photo, Plane ink) {
    for (int i = 0; i < ink.size; i++)
        if (ink.at[i] == 0 || colour_chroma(colour_at(photo, i)) < 0.25F)
            image_set(photo, i % ink.width, i / ink.width, ink.at[i] > 0 ? 0x202020 : 0xFFFFFF);
}

/* By pixel: the brightness of the nearest bare paper, in parts of `paper`. */
static Plane find_light(const Image *photo, Plane bare, Colour paper) {
    Plane luma = plane_like(bare), light = plane_like(bare);
    for (int i = 0; i < bare.size; i++)
        luma.at[i] = colour_luma(colour_at(photo, i)) / colour_luma(paper), light.at[i] = 1;
    for (int radius = MAX(bare.width, bare.height) / 2; radius >= 4; radius /= 3) {
        Plane near = plane_weighted_mean(luma, bare, radius), share = plane_mean(bare, radius);
        for (int i = 0; i < bare.size; i++)
            light.at[i] += (near.at[i] - light.at[i]) * MIN(4 * share.at[i], 1);
    }
    return light;
}

/* `light` has no pixels if the colours are to stay as they are. */
static Image crop(Pool *memory, const Image *photo, Plane shape, Plane light, Colour paper) {
    Rectangle box = plane_bounds(shape);
    Image figure = image_new(memory, box.width, box.height, 0);
    for (int i = 0; i < box.width * box.height; i++) {
        int from = (box.y + i / box.width) * shape.width + box.x + i % box.width;
        Colour colour = light.at ? relative_to(colour_at(photo, from), paper) : colour_at(photo, from);
        const float parts[] = {colour.r, colour.g, colour.b};
        for (int channel = 0; channel < 3; channel++)
            figure.rgba[i * 4 + channel] =
                (uint8_t)(255 * MIN(parts[channel] / (light.at ? MAX(light.at[from], 0.2F) : 1), 1));
        figure.rgba[i * 4 + 3] = shape.at[from] > 0 ? 255 : 0;
    }
    return figure;
}

/* Lays the picture on white. True if it had a clear background. */
static bool flatten(const Image *photo, Image *flat, Plane solid) {
    int clear = 0, rim = 0;
    for (int i = 0; i < solid.size; i++) {
        const uint8_t *pixel = &photo->rgba[i * 4];
        for (int channel = 0; channel < 3; channel++)
            flat->rgba[i * 4 + channel] = (uint8_t)(255 - (255 - pixel[channel]) * pixel[3] / 255);
        solid.at[i] = (float)(pixel[3] >= 64);
        rim += is_on_rim(photo, i);
        clear += is_on_rim(photo, i) && pixel[3] < 64;
    }
    return clear > rim / 20;
}

bool cutout_make(Pool *memory, const Image *photo, Image *figure, Rectangle *box) {
    g_autoptr(Pool) scratch = pool_new();
    Image flat = image_new(scratch, photo->width, photo->height, 0);
    Plane ink = plane_new(scratch, photo->width, photo->height), light = {0};
    bool is_cut_out = flatten(photo, &flat, ink);
    Colour paper = is_cut_out ? (Colour){0} : find_paper(scratch, &flat);
    Plane bare = plane_like(ink);
    float rule_strength = 0;
    if (!is_cut_out) {
        ink = find_ink(scratch, &flat, paper);
        bare = plane_dilate(mask_of(ink), 1);
        rule_strength = ruling_erase(&flat, ink, clear_table(ink));
        clear_specks(ink);
    }
    Plane own = is_cut_out ? ink : choose_figure(ink);
    *box = plane_bounds(own);
    if (MAX(box->width, box->height) < 8)
        return false;
    Plane shape = fill_outline(own);
    if (is_cut_out && plane_sum(own) > 0.6F * plane_sum(shape))
        shape = own;
    if (rule_strength > 0)
        drop_scraps(shape, ink, rule_strength);
    if (!is_cut_out)
        cut_long_lines(shape);
    if (!is_cut_out && colour_luma(paper) <= 0.24F && plane_sum(own) < 0.4F * plane_sum(shape))
        redraw_on_white(&flat, own);
    for (int i = 0; i < bare.size; i++)
        bare.at[i] = (float)(bare.at[i] == 0 && shape.at[i] == 0);
    if (could_be_paper(paper))
        light = find_light(&flat, bare, paper);
    *figure = crop(memory, &flat, shape, light, paper);
    return true;
}
