/* The embedded display fonts, through FreeType. */
#ifndef GENERATE_TITLE_FONTS_H
#define GENERATE_TITLE_FONTS_H

#include "base/picture.h"
#include "cartwright/base.h"

typedef struct font font;

enum { FONT_COUNT = 6, FONT_OF_LOGO = 0 };

/* The extent of a line's ink at a size of one pixel. */
typedef struct {
    double width, height;
} font_extent;

/* It is closed with the pool. */
font *font_open(pool *memory, int number, cw_error *error);
/* Its name and makers. */
const char *font_credit(const font *face);
bool font_covers(const font *face, const char *text);

font_extent font_measure(font *face, const char *line);
/* White on clear, cropped to the ink. `size` is the em, in pixels. */
picture font_render(font *face, pool *memory, const char *line, int size);

#endif
