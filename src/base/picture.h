/* A picture in the Game Boy's four shades, a byte a pixel, row by row. Drawing clips at the edges. */
#ifndef BASE_PICTURE_H
#define BASE_PICTURE_H

#include "base/pool.h"

#include <stdbool.h>
#include <stdint.h>

enum { SHADE_WHITE, SHADE_LIGHT, SHADE_DARK, SHADE_BLACK, SHADE_CLEAR };

typedef struct {
    int width, height;
    uint8_t *pixels;
} Picture;

typedef struct {
    int x, y, width, height;
} Rectangle;

Picture picture_new(Pool *memory, int width, int height, uint8_t shade);
Picture picture_crop(Pool *memory, const Picture *source, Rectangle area);

static inline bool picture_contains(const Picture *canvas, int x, int y) {
    return x >= 0 && y >= 0 && x < canvas->width && y < canvas->height;
}

/* SHADE_CLEAR outside the picture. */
static inline uint8_t picture_get(const Picture *source, int x, int y) {
    return picture_contains(source, x, y) ? source->pixels[y * source->width + x] : SHADE_CLEAR;
}

static inline void picture_set(Picture *canvas, int x, int y, uint8_t shade) {
    if (picture_contains(canvas, x, y))
        canvas->pixels[y * canvas->width + x] = shade;
}

void picture_fill(Picture *canvas, Rectangle area, uint8_t shade);
/* Clear pixels of the source leave the canvas as it is. */
void picture_draw(Picture *canvas, int x, int y, const Picture *source, bool mirrored);

/* The part of `area` that lies inside a canvas of that size; it may be empty. */
Rectangle rectangle_clip(Rectangle area, int width, int height);

#endif
