/* Titles as pictures: broken into lines, fitted to a space, outlined and shadowed. */
#ifndef GENERATE_TITLE_LETTERING_H
#define GENERATE_TITLE_LETTERING_H

#include "generate/title/fonts.h"

typedef struct {
    int width, height;   /* The most that the picture may take. At least 32 each. */
    uint8_t lower_shade; /* The letters are white, and fade to this towards their feet. */
} lettering_style;

/* `title` has single spaces between its words. A title that would be too small to read in `face` is set in
 * the text boxes' font, and cut if need be. */
picture lettering_title(pool *memory, font *face, const char *title, lettering_style style);

/* One line in the text boxes' font, 8 pixels a character, on clear. `text` is Latin-1 in UTF-8. */
picture lettering_plain(pool *memory, const char *text, uint8_t shade);

#endif
