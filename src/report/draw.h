/* Text and simple shapes on a full-colour image. Everything clips. */
#ifndef REPORT_DRAW_H
#define REPORT_DRAW_H

#include "base/image.h"

enum { DRAW_TEXT_HEIGHT = 8 };

/* The built-in game font, set proportionally. The characters that it lacks show as '?'. */
typedef struct DrawFont DrawFont;
const DrawFont *draw_font(Pool *memory);

int draw_text_width(const DrawFont *font, const char *text, int scale);
void draw_text(Image *canvas, const DrawFont *font, int x, int y, const char *text, int scale,
               uint32_t colour);

/* These have smooth edges. */
void draw_disc(Image *canvas, double x, double y, double radius, uint32_t colour);
void draw_line(Image *canvas, double x0, double y0, double x1, double y1, double width, uint32_t colour,
               double opacity);

/* Lays `colour` over an area, from 0 (not at all) to 1. */
void draw_tint(Image *canvas, Rectangle area, uint32_t colour, double opacity);
/* A border just outside `area`. */
void draw_frame(Image *canvas, Rectangle area, int width, uint32_t colour);
/* Each pixel drawn is the mean of `factor` by `factor` pixels of the source. */
void draw_shrunk(Image *canvas, int x, int y, const Image *source, int factor);

#endif
