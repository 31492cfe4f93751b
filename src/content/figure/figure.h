/* Makes a character or a thing out of any picture, such as a photo of a child's drawing. docs/drawings.md
 * says what a user sees. The steps, in the order that data flows:
 *
 *   cutout.c     finds the paper and the figure on it, and evens out the light
 *   ruling.c     for that, rubs out the lines of an exercise book
 *   sketch.c     takes the figure apart into flat colours and pen strokes, and finds its head
 *   colours.c    chooses the three colours of a sprite, or the four of a battle picture
 *   shrink.c     draws it again at a small size, with an outline
 *   pixel_art.c  in place of those: keeps the pixels of a picture that is small already
 *   walk.c       makes six walking frames out of one
 *
 * Only + - * / and square roots are used, so that every machine makes the same pixels. */
#ifndef CONTENT_FIGURE_FIGURE_H
#define CONTENT_FIGURE_FIGURE_H

#include "cartwright/base.h"

#include <glib.h>

/* What follows a figure's name in the names of its other two pictures. */
#define FIGURE_FACE "_face"
#define FIGURE_BATTLE "_battle"

/* Appends text art (base/art.h) to `art`: a sprite called `name`, with `words` after its size; its face for
 * the text box; and its battle picture. One that `walks` has six frames. `file` is for the error. */
bool figure_make(GString *art, const void *data, size_t size, const char *file, const char *name,
                 const char *words, bool walks, cw_error *error);

/* By its ending. */
bool figure_is_picture_path(const char *path);

#endif
