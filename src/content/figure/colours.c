/* A figure's colours are first gathered into a few swatches, by k-means. Then every way of making a palette
 * from those is tried. The darkest colour must serve as the outline, but may be a deep shade of any swatch:
 * so skin, a red shirt and blue trousers become skin, red and navy. */
#include "content/figure/steps.h"

#include <float.h>

enum { MOST_SAMPLES = 6000, ROUNDS = 8 };

static const float DARKEST_LUMA = 0.16F, PALEST_LUMA = 0.84F;

/* The square of it. A wrong hue is worse than a wrong lightness. */
static float distance(Colour a, Colour b) {
    float luma = colour_luma(a) - colour_luma(b), red = a.r - b.r - luma, blue = a.b - b.b - luma;
    return luma * luma + 1.3F * red * red + 0.8F * blue * blue;
}

int swatches_nearest(const Swatches *swatches, Colour colour) {
    int best = 0;
    float least = FLT_MAX;
    for (int i = 0; i < swatches->count; i++) {
        float apart = distance(colour, swatches->colours[i]);
        if (apart < least)
            best = i, least = apart;
    }
    return best;
}

typedef struct {
    Colour colour;
    float weight;
} Sample;

static void settle(Swatches *swatches, const Sample *samples, int count) {
    for (int round = 0; round < ROUNDS; round++) {
        Sample sums[MOST_SWATCHES] = {0};
        float total = 0;
        for (const Sample *each = samples; each < samples + count; each++) {
            Sample *sum = &sums[swatches_nearest(swatches, each->colour)];
            sum->colour.r += each->colour.r * each->weight;
            sum->colour.g += each->colour.g * each->weight;
            sum->colour.b += each->colour.b * each->weight;
            sum->weight += each->weight;
            total += each->weight;
        }
        for (int i = 0; i < swatches->count; i++) {
            float weight = sums[i].weight;
            swatches->shares[i] = weight > 0 ? weight / total : 0;
            if (weight > 0)
                swatches->colours[i] =
                    (Colour){sums[i].colour.r / weight, sums[i].colour.g / weight, sums[i].colour.b / weight};
        }
    }
}

/* The sample that would take away most error as a new swatch; NULL if none differs enough to matter. */
static const Sample *next_seed(const Swatches *swatches, const Sample *samples, int count) {
    enum { TRIED = 150 };
    g_autofree float *errors = g_new(float, count + 1);
    for (int i = 0; i < count; i++)
        errors[i] =
            distance(samples[i].colour, swatches->colours[swatches_nearest(swatches, samples[i].colour)]);
    const Sample *best = NULL;
    float most = 0;
    for (int tried = 0; tried < count; tried += count < 4 * TRIED ? 1 : count / TRIED) {
        float gain = 0;
        for (int i = 0; errors[tried] > 0.025F && i < count; i++)
            gain +=
                samples[i].weight * MAX(errors[i] - distance(samples[i].colour, samples[tried].colour), 0);
        if (gain > most)
            best = &samples[tried], most = gain;
    }
    return best;
}

Swatches swatches_find(const Colour *pixels, Plane weights) {
    int marked = 0, count = 0;
    for (int i = 0; i < weights.size; i++)
        marked += weights.at[i] > 0;
    Sample *samples = pool_array(weights.memory, Sample, MOST_SAMPLES);
    for (int i = 0, seen = 0; i < weights.size; i++)
        if (weights.at[i] > 0 && seen++ % (marked / MOST_SAMPLES + 1) == 0)
            samples[count++] = (Sample){pixels[i], weights.at[i]};
    Swatches swatches = {.colours = {{1, 1, 1}}, .count = 1};
    for (;;) {
        settle(&swatches, samples, count);
        const Sample *seed = swatches.count < MOST_SWATCHES ? next_seed(&swatches, samples, count) : NULL;
        if (!seed)
            return swatches;
        swatches.colours[swatches.count++] = seed->colour;
    }
}

static Colour deepened(Colour colour) {
    float grey = 0.6F * (colour_value(colour) - colour_chroma(colour));
    if (colour_luma(colour) <= DARKEST_LUMA && colour_value(colour) < 0.55F)
        return colour;
    Colour pure = {colour.r - grey, colour.g - grey, colour.b - grey};
    float scale = MIN(MIN(DARKEST_LUMA / colour_luma(pure), 0.55F / colour_value(pure)), 1);
    scale = colour_chroma(colour) < 0.15F ? MIN(scale, 0.12F / colour_value(pure)) : scale;
    return (Colour){pure.r * scale, pure.g * scale, pure.b * scale};
}

static Colour paled(Colour colour) {
    float kept =
        MIN((1 - PALEST_LUMA) / MAX(1 - colour_luma(colour), 0.01F), 0.3F / MAX(colour_chroma(colour), 0.3F));
    kept = MIN(kept, 1);
    return (Colour){1 - (1 - colour.r) * kept, 1 - (1 - colour.g) * kept, 1 - (1 - colour.b) * kept};
}

/* The Game Boy Color has five bits of each. */
static uint32_t packed(Colour colour) {
    const float parts[] = {colour.r, colour.g, colour.b};
    uint32_t bits = 0;
    for (int i = 0; i < 3; i++)
        bits = bits << 8 | (uint32_t)(CLAMP(parts[i], 0, 1) * 31 + 0.5F) << 3;
    return bits;
}

static bool is_bluish(Colour colour) {
    return colour.b > MAX(colour.r, colour.g);
}

/* What it costs to show `wanted` as `shown`. Brown hair is better dark than red, and so is a red mouth that
 * would otherwise turn green. */
static float mismatch(Colour wanted, Colour shown, bool is_outline, bool is_a_detail) {
    float apart = distance(wanted, shown);
    if (!is_outline || colour_luma(wanted) > 0.55F)
        return apart;
    bool is_dull = colour_chroma(wanted) < 0.45F && colour_chroma(wanted) > 0.12F && !is_bluish(wanted);
    return MIN(MIN(is_dull ? 0.2F * apart : apart, is_a_detail ? 0.2F : 1),
               0.25F * apart + distance(deepened(wanted), shown));
}

static float try_scheme(const Swatches *swatches, const Colour colours[4], bool for_battle, Scheme *scheme) {
    /* Navy and deep purple pass for black, and maroon does not. */
    float cost = (!for_battle                       ? 0.05F
                  : is_bluish(colours[SHADE_BLACK]) ? 0.07F
                                                    : 0.3F) *
                 distance(colours[SHADE_BLACK], deepened(swatches->pen));
    cost += 0.05F * MAX(colours[SHADE_BLACK].r - deepened(swatches->pen).r - 0.15F, 0);
    /* Two tones of one crayon would only look like dirt. */
    for (int shade = SHADE_WHITE; shade < SHADE_DARK; shade++) {
        float apart = distance(colours[shade], colours[shade + 1]);
        cost += apart > 0 && apart < 0.04F ? 0.02F : 0;
    }
    for (int i = 0; i < swatches->count; i++) {
        float least = FLT_MAX;
        for (int shade = SHADE_WHITE; shade <= SHADE_BLACK; shade++) {
            float apart = mismatch(swatches->colours[i], colours[shade], shade == SHADE_BLACK,
                                   swatches->shares[i] < 0.1F);
            if (apart < least && (shade != SHADE_DARK || for_battle))
                least = apart, scheme->shades[i] = (uint8_t)shade;
        }
        cost += swatches->shares[i] * least;
    }
    /* A sprite has no room for a hairline, so hair in the skin's shade is a bald head. */
    if (!for_battle && scheme->shades[swatches->hair] == scheme->shades[swatches->skin] &&
        distance(swatches->colours[swatches->hair], swatches->colours[swatches->skin]) > 0.06F)
        cost += 0.06F;
    for (int shade = SHADE_WHITE; shade <= SHADE_BLACK; shade++)
        scheme->colours[shade] = packed(colours[shade]);
    return cost;
}

Scheme scheme_choose(const Swatches *swatches, bool for_battle) {
    /* The last is for a figure that has too few of its own. */
    Colour choices[MOST_SWATCHES + 1] = {0};
    int count = swatches->count + 1;
    for (int i = 0; i < count; i++)
        choices[i] = i < swatches->count ? swatches->colours[i] : (Colour){1, 1, 0.97F};
    Scheme best = {0}, tried = {0};
    float least = FLT_MAX;
    for (int way = 0; way < count * count * count * count; way++) {
        int darkest = way % count, dark = way / count % count, light = way / count / count % count;
        Colour colours[4] = {choices[way / count / count / count], choices[light], choices[dark],
                             deepened(darkest < swatches->count ? choices[darkest] : swatches->pen)};
        colours[0] = for_battle ? paled(colours[0]) : colours[0];
        if (colour_luma(colours[0]) < colour_luma(colours[1]) ||
            colour_luma(colours[1]) < colour_luma(colours[2]) || (!for_battle && dark != light))
            continue;
        float cost = try_scheme(swatches, colours, for_battle, &tried);
        if (cost < least)
            best = tried, least = cost;
    }
    return best;
}
