/* What the steps of figure.h hand to each other. */
#ifndef CONTENT_FIGURE_STEPS_H
#define CONTENT_FIGURE_STEPS_H

#include "base/image.h"
#include "content/figure/plane.h"

enum { FIGURE_SIDE = 16, BATTLE_SIDE = 64, WALK_FRAMES = 6, MOST_SWATCHES = 8 };

/* Each from 0 to 1. */
typedef struct {
    float r, g, b;
} Colour;

static inline float colour_luma(Colour colour) {
    return 0.299F * colour.r + 0.587F * colour.g + 0.114F * colour.b;
}

static inline float colour_value(Colour colour) {
    return MAX(colour.r, MAX(colour.g, colour.b));
}

static inline float colour_chroma(Colour colour) {
    return colour_value(colour) - MIN(colour.r, MIN(colour.g, colour.b));
}

static inline Colour colour_at(const Image *image, int index) {
    const uint8_t *pixel = &image->rgba[index * 4];
    return (Colour){(float)pixel[0] / 255, (float)pixel[1] / 255, (float)pixel[2] / 255};
}

static inline bool image_is_solid_at(const Image *image, int index) {
    return image->rgba[index * 4 + 3] >= 128;
}

/* A few colours that stand for all those of a figure. */
typedef struct {
    Colour colours[MOST_SWATCHES];
    float shares[MOST_SWATCHES];
    int count;
    Colour pen;     /* of its strokes, or black */
    int hair, skin; /* indices; the same if it has no hair to show */
} Swatches;

/* The colours that a Game Boy can give it, and which of them each swatch becomes. */
typedef struct {
    uint32_t colours[4];
    uint8_t shades[MOST_SWATCHES];
} Scheme;

/* colours.c. The pixels count by their weights. */
Swatches swatches_find(const Colour *pixels, Plane weights);
int swatches_nearest(const Swatches *swatches, Colour colour);
/* A sprite has no SHADE_DARK. A battle picture has, but shares its lightest colour with the ground. */
Scheme scheme_choose(const Swatches *swatches, bool for_battle);

/* cutout.c: the figure on a clear ground, cropped to `box`. False if the picture is blank. */
bool cutout_make(Pool *memory, const Image *photo, Image *figure, Rectangle *box);
/* ruling.c. `ink` is how strongly each pixel is marked, or 0; `sheet` is where the paper lies. Gives the ink
 * of the strongest rule, or 0 for plain paper. */
float ruling_erase(Image *photo, Plane ink, Rectangle sheet);

typedef struct {
    Plane shape, strokes, skeleton; /* masks; the last is the middle of the strokes */
    Swatches swatches;
    uint8_t *fills;  /* by pixel: the swatch that lies under any stroke */
    Rectangle head;  /* the whole figure, if it has none to speak of */
    bool has_a_body; /* below the head */
} Sketch;

/* sketch.c */
Sketch sketch_make(Pool *memory, const Image *figure);

typedef enum { VIEW_SPRITE, VIEW_FACE, VIEW_BATTLE } View;

/* shrink.c */
Picture shrink_sketch(Pool *memory, const Sketch *sketch, const Scheme *scheme, View view);

typedef struct {
    Picture frames, face, battle; /* `frames` has one or more side by side */
    Scheme small, large;          /* of the first two, and of the last */
} Figure;

/* pixel_art.c: the picture at one pixel for each of the artist's, on a clear ground; false if it is not pixel
 * art. The second function fills in those pictures of `figure` for which it is small enough. */
bool pixel_art_find(Pool *memory, const Image *photo, Image *art);
void pixel_art_keep(Pool *memory, const Image *art, Figure *figure);

/* walk.c: down, up and right, two frames each, from as many of them as there are. */
Picture walk_make(Pool *memory, const Picture *frames);

#endif
