/* The built-in font's letters: Latin-1, the other Latin letters of Europe, Greek and Cyrillic.
 *
 * GB Studio 1.2 has 224 glyphs, for the codes 32 to 255. So a project shows another letter by giving it the
 * code and the glyph of a Latin-1 character that its texts do not use. */
#ifndef GBS_BUILD_LETTERS_H
#define GBS_BUILD_LETTERS_H

#include "gbs/model/model.h"

enum { GLYPH_SIDE = 8 };

/* A row a byte, with the leftmost pixel in the highest bit. */
typedef struct {
    uint8_t rows[GLYPH_SIDE];
} Glyph;

typedef struct Letters Letters;

const Letters *letters_open(Pool *memory);
bool letters_have(gunichar character);
/* The letter of another alphabet that has the same shape, or else itself. */
gunichar letters_plain_form(gunichar character);
/* A question mark for what the font lacks. */
Glyph letters_glyph(const Letters *letters, gunichar character);

static inline bool glyph_has_ink(Glyph glyph, int x, int y) {
    return glyph.rows[y] << x & 0x80;
}

/* Rewrites the project's texts and its font in that way. Gives the letters for which no code was left, which
 * are shown as question marks; free that with g_free. */
char *letters_fit_project(GbsProject *project);

#endif
