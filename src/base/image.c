#include "base/image.h"

#include <string.h>

const uint32_t IMAGE_GREENS[4] = {0xE0F8CF, 0x86C06C, 0x306850, 0x071821};
const uint32_t IMAGE_GREYS[4] = {0xFFFFFF, 0xAAAAAA, 0x555555, 0x000000};

static uint8_t *pixel_at(const Image *source, int x, int y) {
    return &source->rgba[((size_t)y * (size_t)source->width + (size_t)x) * 4];
}

Image image_new(Pool *memory, int width, int height, uint32_t colour) {
    Image made = {width, height, pool_alloc(memory, (size_t)width * 4, (size_t)height)};
    image_fill(&made, (Rectangle){0, 0, width, height}, colour);
    return made;
}

Image image_enlarge(Pool *memory, const Image *source, int factor) {
    Image large = image_new(memory, source->width * factor, source->height * factor, 0);
    for (int y = 0; y < large.height; y++)
        for (int x = 0; x < large.width; x++)
            memcpy(pixel_at(&large, x, y), pixel_at(source, x / factor, y / factor), 4);
    return large;
}

void image_fill(Image *canvas, Rectangle area, uint32_t colour) {
    area = rectangle_clip(area, canvas->width, canvas->height);
    for (int x = area.x; x < area.x + area.width; x++)
        image_set(canvas, x, area.y, colour);
    for (int y = area.y + 1; y < area.y + area.height; y++)
        memcpy(pixel_at(canvas, area.x, y), pixel_at(canvas, area.x, area.y), (size_t)area.width * 4);
}

void image_draw_picture(Image *canvas, int x, int y, const Picture *source, const uint32_t palette[4]) {
    const uint8_t *shade = source->pixels;
    for (int row = 0; row < source->height; row++)
        for (int column = 0; column < source->width; column++, shade++)
            if (*shade < SHADE_CLEAR)
                image_set(canvas, x + column, y + row, palette[*shade]);
}

void image_draw(Image *canvas, int x, int y, const Image *source) {
    Rectangle area =
        rectangle_clip((Rectangle){x, y, source->width, source->height}, canvas->width, canvas->height);
    for (int row = area.y; row < area.y + area.height; row++)
        memcpy(pixel_at(canvas, area.x, row), pixel_at(source, area.x - x, row - y), (size_t)area.width * 4);
}
