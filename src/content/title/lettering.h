/* Titles as pictures: broken into lines, fitted to a space, outlined and shadowed. */
#ifndef CONTENT_TITLE_LETTERING_H
#define CONTENT_TITLE_LETTERING_H

#include "content/title/fonts.h"

typedef struct {
    int width, height;   /* The most that the picture may take. At least 32 each. */
    uint8_t lower_shade; /* The letters are white, and fade to this towards their feet. */
} LetteringStyle;

/* `title` has single spaces between its words. A title that would be too small to read in `face` is set in
 * the text boxes' font, and cut if need be. */
Picture lettering_title(Pool *memory, Font *face, const char *title, LetteringStyle style);

/* One line in the text boxes' font, 8 pixels a character, on clear. */
Picture lettering_plain(Pool *memory, const char *text, uint8_t shade);

#endif
