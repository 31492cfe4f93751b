/* A full-colour image: red, green, blue and alpha bytes, row by row. Colours are 0xRRGGBB. Drawing clips. */
#ifndef BASE_IMAGE_H
#define BASE_IMAGE_H

#include "base/picture.h"

typedef struct {
    int width, height;
    uint8_t *rgba;
} Image;

/* Colours by shade, lightest first. */
extern const uint32_t IMAGE_GREENS[4]; /* GB Studio's customary ones. */
extern const uint32_t IMAGE_GREYS[4];  /* 255, 170, 85, 0. */

Image image_new(Pool *memory, int width, int height, uint32_t colour);
/* Each pixel becomes `factor` by `factor` pixels. */
Image image_enlarge(Pool *memory, const Image *source, int factor);

void image_fill(Image *canvas, Rectangle area, uint32_t colour);
void image_draw_picture(Image *canvas, int x, int y, const Picture *source, const uint32_t palette[4]);
/* Copies pixels, alpha included. */
void image_draw(Image *canvas, int x, int y, const Image *source);

static inline void image_set(Image *canvas, int x, int y, uint32_t colour) {
    if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height)
        return;
    uint8_t *pixel = &canvas->rgba[((size_t)y * (size_t)canvas->width + (size_t)x) * 4];
    pixel[0] = (uint8_t)(colour >> 16);
    pixel[1] = (uint8_t)(colour >> 8);
    pixel[2] = (uint8_t)colour;
    pixel[3] = 255;
}

/* The place must be inside the image. */
static inline uint32_t image_get(const Image *source, int x, int y) {
    const uint8_t *pixel = &source->rgba[((size_t)y * (size_t)source->width + (size_t)x) * 4];
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

#endif
