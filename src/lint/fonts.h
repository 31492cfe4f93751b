/* How a project's fonts, from 3.0, turn text into glyphs. */
#ifndef LINT_FONTS_H
#define LINT_FONTS_H

#include "lint/rules.h"

enum { LINT_GLYPHS = 256 };

/* The default font's glyphs or, if scripts change the font, the best case among all fonts. */
typedef struct {
    const GbsProject *project;
    const GbsAsset *usual;   /* NULL if there is no font to measure */
    int widths[LINT_GLYPHS]; /* in pixels */
    bool present[LINT_GLYPHS], inked[LINT_GLYPHS];
} LintFonts;

LintFonts lint_fonts(Lint *lint);

/* The line's width in pixels, or 0 if it is mapped to a control code. `font` maps it, and follows each
 * !F:id!. The letters that cannot be shown are added to `missing`, which may be NULL. */
int lint_line_width(const LintFonts *fonts, const GbsAsset **font, const char *line, GString *missing);

#endif
