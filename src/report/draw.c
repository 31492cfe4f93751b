#include "report/draw.h"

#include "gbs/build/letters.h"

#include <math.h>

enum { SPACE_WIDTH = 3 };

struct DrawFont {
    const Letters *letters;
};

/* A glyph, and the columns that have its ink. */
typedef struct {
    Glyph glyph;
    int left, width;
} NarrowGlyph;

const DrawFont *draw_font(Pool *memory) {
    return pool_copy(memory, &(DrawFont){letters_open(memory)}, sizeof(DrawFont));
}

static NarrowGlyph narrow_glyph(const DrawFont *font, const char *text) {
    Glyph glyph = letters_glyph(font->letters, MAX(g_utf8_get_char(text), ' '));
    int first = GLYPH_SIDE, last = -1;
    for (int i = 0; i < GLYPH_SIDE * GLYPH_SIDE; i++)
        if (glyph_has_ink(glyph, i % GLYPH_SIDE, i / GLYPH_SIDE))
            first = MIN(first, i % GLYPH_SIDE), last = MAX(last, i % GLYPH_SIDE);
    return last < 0 ? (NarrowGlyph){glyph, 0, SPACE_WIDTH} : (NarrowGlyph){glyph, first, last - first + 1};
}

int draw_text_width(const DrawFont *font, const char *text, int scale) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += narrow_glyph(font, text).width + 1;
    return MAX(width - 1, 0) * scale;
}

void draw_text(Image *canvas, const DrawFont *font, int x, int y, const char *text, int scale,
               uint32_t colour) {
    for (; *text && x < canvas->width; text = g_utf8_next_char(text)) {
        NarrowGlyph narrow = narrow_glyph(font, text);
        for (int row = 0; row < DRAW_TEXT_HEIGHT; row++)
            for (int column = 0; column < narrow.width; column++)
                if (glyph_has_ink(narrow.glyph, narrow.left + column, row))
                    image_fill(canvas, (Rectangle){x + column * scale, y + row * scale, scale, scale},
                               colour);
        x += (narrow.width + 1) * scale;
    }
}

static void blend(Image *canvas, int x, int y, uint32_t colour, double opacity) {
    if (opacity <= 0 || x < 0 || y < 0 || x >= canvas->width || y >= canvas->height)
        return;
    uint32_t part = (uint32_t)(MIN(opacity, 1) * 256), under = image_get(canvas, x, y), mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= ((colour >> shift & 0xFF) * part + (under >> shift & 0xFF) * (256 - part)) >> 8 << shift;
    image_set(canvas, x, y, mixed);
}

void draw_disc(Image *canvas, double x, double y, double radius, uint32_t colour) {
    for (int row = (int)(y - radius) - 1; row <= (int)(y + radius) + 1; row++)
        for (int column = (int)(x - radius) - 1; column <= (int)(x + radius) + 1; column++) {
            double across = column + 0.5 - x, down = row + 0.5 - y;
            blend(canvas, column, row, colour, radius + 0.5 - sqrt(across * across + down * down));
        }
}

void draw_line(Image *canvas, double x0, double y0, double x1, double y1, double width, uint32_t colour,
               double opacity) {
    /* Step along the longer axis, and shade across the other by distance from the middle. */
    bool steep = fabs(y1 - y0) > fabs(x1 - x0);
    double from = steep ? y0 : x0, to = steep ? y1 : x1, side = steep ? x0 : y0;
    if (from == to)
        return;
    double slope = ((steep ? x1 : y1) - side) / (to - from);
    double half = width / 2 * sqrt(1 + slope * slope);
    for (int along = (int)MIN(from, to); along < (int)MAX(from, to); along++) {
        double middle = side + (along + 0.5 - from) * slope;
        for (int across = (int)(middle - half) - 1; across <= (int)(middle + half) + 1; across++) {
            double cover = MIN(half + 0.5 - fabs(across + 0.5 - middle), 1);
            blend(canvas, steep ? across : along, steep ? along : across, colour, cover * opacity);
        }
    }
}

void draw_tint(Image *canvas, Rectangle area, uint32_t colour, double opacity) {
    area = rectangle_clip(area, canvas->width, canvas->height);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            blend(canvas, x, y, colour, opacity);
}

void draw_frame(Image *canvas, Rectangle area, int width, uint32_t colour) {
    int span = area.width + 2 * width;
    image_fill(canvas, (Rectangle){area.x - width, area.y - width, span, width}, colour);
    image_fill(canvas, (Rectangle){area.x - width, area.y + area.height, span, width}, colour);
    image_fill(canvas, (Rectangle){area.x - width, area.y, width, area.height}, colour);
    image_fill(canvas, (Rectangle){area.x + area.width, area.y, width, area.height}, colour);
}

static uint32_t mean_colour(const Image *source, int left, int top, int factor) {
    uint32_t sums[3] = {0}, count = (uint32_t)(factor * factor);
    for (int y = top; y < top + factor; y++)
        for (int x = left; x < left + factor; x++)
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += image_get(source, x, y) >> (8 * channel) & 0xFF;
    return sums[0] / count | sums[1] / count << 8 | sums[2] / count << 16;
}

void draw_shrunk(Image *canvas, int x, int y, const Image *source, int factor) {
    if (factor <= 1) {
        image_draw(canvas, x, y, source);
        return;
    }
    for (int row = 0; row < source->height / factor; row++)
        for (int column = 0; column < source->width / factor; column++)
            image_set(canvas, x + column, y + row,
                      mean_colour(source, column * factor, row * factor, factor));
}
