#include "content/title/fonts.h"

#include "base/error.h"
#include "base/resource.h"

#include <ft2build.h>
#include FT_FREETYPE_H

enum { INK_COVERAGE = 112, SUBPIXELS = 64 };

/* The files are those of cmake/parts/fonts.cmake. */
static const struct {
    const char *file, *credit;
    int spacing; /* Pixels added between letters, where outlines would clog them. */
} FONTS[FONT_COUNT + 1] = {
    {"fonts/Berenika-Bold.ttf", "Berenika by wmk69", 0},
    {"fonts/Apropal-Bold.otf", "Apropal by Rafal Buchner", 1},
    {"fonts/CherryBomb-Regular.otf", "Cherry Bomb by satsuyako", 1},
    {"fonts/LeckerliOne-Regular.ttf", "Leckerli One by Gesine Todt", 0},
    {"fonts/lobster.otf", "Lobster by Pablo Impallari", 0},
    {"fonts/YanoneKaffeesatz-Bold.otf", "Kaffeesatz by Yanone", 1},
    {"fonts/Comfortaa-Bold.ttf", "Comfortaa by Johan Aakerlund", 0},
};

struct Font {
    int number;
    FT_Library library;
    FT_Face face;
};

static void font_close(void *opened) {
    FT_Done_FreeType(((Font *)opened)->library);
}

Font *font_open(Pool *memory, int number, cw_error *error) {
    const Resource *file = resource_find(FONTS[number].file);
    Font *opened = pool_one(memory, Font);
    opened->number = number;
    FT_Error status = FT_Init_FreeType(&opened->library);
    if (status == 0) {
        pool_adopt(memory, opened, font_close);
        status = FT_New_Memory_Face(opened->library, file->data, (FT_Long)file->size, 0, &opened->face);
    }
    if (status != 0)
        error_format(error, "%s: FreeType cannot open it (error %d)", file->name, status);
    return status == 0 ? opened : NULL;
}

const char *font_credit(const Font *face) {
    return FONTS[face->number].credit;
}

bool font_covers(const Font *face, const char *text) {
    for (; *text; text = g_utf8_next_char(text))
        if (FT_Get_Char_Index(face->face, g_utf8_get_char(text)) == 0)
            return false;
    return true;
}

FontExtent font_measure(Font *face, const char *line) {
    FT_Pos width = 0, top = 0, bottom = 0;
    for (; *line; line = g_utf8_next_char(line)) {
        if (FT_Load_Char(face->face, g_utf8_get_char(line), FT_LOAD_NO_SCALE) != 0)
            continue;
        const FT_Glyph_Metrics *metrics = &face->face->glyph->metrics;
        width += metrics->horiAdvance;
        top = MAX(top, metrics->horiBearingY);
        bottom = MIN(bottom, metrics->horiBearingY - metrics->height);
    }
    double em = face->face->units_per_EM;
    return (FontExtent){(double)width / em, (double)(top - bottom) / em};
}

static void draw_glyph(Picture *canvas, int x, int baseline, FT_GlyphSlot glyph) {
    const FT_Bitmap *bitmap = &glyph->bitmap;
    for (int row = 0; row < (int)bitmap->rows; row++)
        for (int column = 0; column < (int)bitmap->width; column++)
            if (bitmap->buffer[row * bitmap->pitch + column] >= INK_COVERAGE)
                picture_set(canvas, x + glyph->bitmap_left + column, baseline - glyph->bitmap_top + row,
                            SHADE_WHITE);
}

static Rectangle ink_bounds(const Picture *canvas) {
    int left = canvas->width, top = canvas->height, right = -1, bottom = -1;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            if (picture_get(canvas, x, y) == SHADE_CLEAR)
                continue;
            left = MIN(left, x);
            right = MAX(right, x);
            top = MIN(top, y);
            bottom = y;
        }
    }
    return right < 0 ? (Rectangle){0, 0, 1, 1} : (Rectangle){left, top, right - left + 1, bottom - top + 1};
}

Picture font_render(Font *face, Pool *memory, const char *line, int size) {
    int room = (int)(font_measure(face, line).width * size) + 3 * (int)g_utf8_strlen(line, -1) + 2 * size;
    Picture canvas = picture_new(memory, room, 2 * size, SHADE_CLEAR);
    FT_Set_Pixel_Sizes(face->face, 0, (FT_UInt)size);
    int x = size / 2;
    for (; *line; line = g_utf8_next_char(line)) {
        if (FT_Load_Char(face->face, g_utf8_get_char(line),
                         FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0)
            continue;
        draw_glyph(&canvas, x, size * 4 / 3, face->face->glyph);
        x += (int)(face->face->glyph->advance.x + SUBPIXELS / 2) / SUBPIXELS + FONTS[face->number].spacing;
    }
    return picture_crop(memory, &canvas, ink_bounds(&canvas));
}
