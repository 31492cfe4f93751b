#include "base/picture.h"

#include <string.h>

Rectangle rectangle_clip(Rectangle area, int width, int height) {
    int left = MAX(area.x, 0), top = MAX(area.y, 0);
    int right = MIN(area.x + area.width, width), bottom = MIN(area.y + area.height, height);
    return left < right && top < bottom ? (Rectangle){left, top, right - left, bottom - top} : (Rectangle){0};
}

Picture picture_new(Pool *memory, int width, int height, uint8_t shade) {
    Picture made = {width, height, pool_alloc(memory, (size_t)width, (size_t)height)};
    memset(made.pixels, shade, (size_t)width * (size_t)height);
    return made;
}

Picture picture_crop(Pool *memory, const Picture *source, Rectangle area) {
    Picture part = picture_new(memory, area.width, area.height, SHADE_CLEAR);
    picture_draw(&part, -area.x, -area.y, source, false);
    return part;
}

void picture_fill(Picture *canvas, Rectangle area, uint8_t shade) {
    area = rectangle_clip(area, canvas->width, canvas->height);
    for (int y = area.y; y < area.y + area.height; y++)
        memset(&canvas->pixels[y * canvas->width + area.x], shade, (size_t)area.width);
}

void picture_draw(Picture *canvas, int x, int y, const Picture *source, bool mirrored) {
    Rectangle area =
        rectangle_clip((Rectangle){x, y, source->width, source->height}, canvas->width, canvas->height);
    int first = mirrored ? source->width - 1 - (area.x - x) : area.x - x;
    int step = mirrored ? -1 : 1;
    for (int row = area.y; row < area.y + area.height; row++) {
        const uint8_t *from = &source->pixels[(row - y) * source->width + first];
        uint8_t *to = &canvas->pixels[row * canvas->width + area.x];
        for (int i = 0; i < area.width; i++)
            to[i] = from[i * step] == SHADE_CLEAR ? to[i] : from[i * step];
    }
}
