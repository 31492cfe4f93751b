/* The embedded display fonts, through FreeType. */
#ifndef CONTENT_TITLE_FONTS_H
#define CONTENT_TITLE_FONTS_H

#include "base/picture.h"
#include "cartwright/base.h"

typedef struct Font Font;

/* Seeds take turns with FONT_COUNT fonts. One more has the Greek and Cyrillic that they lack. */
enum { FONT_COUNT = 6, FONT_OF_ALL_EUROPE = FONT_COUNT, FONT_OF_LOGO = 0 };

/* The extent of a line's ink at a size of one pixel. */
typedef struct {
    double width, height;
} FontExtent;

/* It is closed with the pool. */
Font *font_open(Pool *memory, int number, cw_error *error);
/* Its name and makers. */
const char *font_credit(const Font *face);
bool font_covers(const Font *face, const char *text);

FontExtent font_measure(Font *face, const char *line);
/* White on clear, cropped to the ink. `size` is the em, in pixels. */
Picture font_render(Font *face, Pool *memory, const char *line, int size);

#endif
