#include "lint/fonts.h"

#include "gbs/model/values.h"

#include <string.h>

enum { FULL_FONT_ROWS = 16, LONGEST_KEY = 32 /* bytes */ };

static void add_glyph(LintFonts *fonts, int code, const Picture *font, int left, int top) {
    int first = 8, last = -1, seen = SHADE_CLEAR;
    for (int i = 0; i < 64; i++) {
        int shade = picture_get(font, left + i % 8, top + i / 8);
        if (shade == SHADE_CLEAR)
            continue;
        first = MIN(first, i % 8);
        last = MAX(last, i % 8);
        /* Among clear pixels, one shade is enough to draw with. */
        fonts->inked[code] |= seen == SHADE_CLEAR ? shade != SHADE_WHITE : shade != seen;
        seen = shade;
    }
    int width = MAX(last - first + 1, 0);
    fonts->widths[code] = fonts->present[code] ? MIN(fonts->widths[code], width) : width;
    fonts->present[code] = true;
}

static void add_font(LintFonts *fonts, const Picture *font) {
    int columns = font->width / 8, rows = font->height / 8;
    int first = gbs_supports(fonts->project, GBS_FULL_FONTS) && rows >= FULL_FONT_ROWS ? 0 : ' ';
    for (int i = 0; i < columns * rows && first + i < LINT_GLYPHS; i++)
        add_glyph(fonts, first + i, font, i % columns * 8, i / columns * 8);
}

static bool note_font_change(const GbsPlace *place, void *data) {
    const GbsEvent *event = place->event;
    bool *changes_font = data;
    *changes_font |= strstr(event->name, "FONT") ||
                     (event->command == GBS_GBVM_SCRIPT && strstr(gbs_string(event, "script"), "FONT"));
    for (int page = 0; page < gbs_page_count(event); page++) {
        const char *text = gbs_page(event, page);
        *changes_font |= strstr(text, "!F:") || strstr(text, "%f$") || strstr(text, "\\002");
    }
    return true;
}

LintFonts lint_fonts(Lint *lint) {
    const GbsProject *project = lint->project;
    const GbsAssetList *list = &project->assets[GBS_FONT];
    LintFonts fonts = {.project = project};
    if (!gbs_supports(project, GBS_FONTS) || list->count == 0)
        return fonts;
    const GbsAsset *usual =
        gbs_find_asset(project, GBS_FONT, lint_setting(project->settings.source, "defaultFontId"));
    usual = usual ? usual : list->items[0];
    fonts.usual = usual->picture ? usual : NULL;
    bool changes_font = false;
    lint_walk(lint, note_font_change, &changes_font);
    for (int i = 0; i < list->count; i++)
        if (list->items[i]->picture && (changes_font || list->items[i] == usual))
            add_font(&fonts, list->items[i]->picture);
    if (!memchr(fonts.inked, true, sizeof fonts.inked)) /* a font that is all blank is meant to be */
        memcpy(fonts.inked, fonts.present, sizeof fonts.inked);
    return fonts;
}

/* What the font maps the longest start of the text to, or NULL. `length` is that of the start, or of a
 * letter. */
static const json_t *mapped(const LintFonts *fonts, const GbsAsset *font, const char *text, size_t *length) {
    *length = (size_t)(g_utf8_next_char(text) - text);
    size_t longest = gbs_supports(fonts->project, GBS_LONG_MAPPINGS) ? strnlen(text, LONGEST_KEY) : *length;
    for (size_t bytes = longest; json_object_size(font->mapping) > 0 && bytes >= *length; bytes--) {
        const json_t *codes = json_object_getn(font->mapping, text, bytes);
        if (codes) {
            *length = bytes;
            return codes;
        }
    }
    return NULL;
}

static bool can_show(const LintFonts *fonts, gunichar letter) {
    /* A blank glyph for a sign may be meant as a space. */
    return letter <= ' ' ||
           (letter < LINT_GLYPHS && (g_unichar_isalnum(letter) ? fonts->inked : fonts->present)[letter]);
}

int lint_line_width(const LintFonts *fonts, const GbsAsset **font, const char *line, GString *missing) {
    int width = 0;
    bool has_control = false;
    size_t length = 0;
    for (const char *c = line; *c; c += length) {
        const char *end = g_str_has_prefix(c, "!F:") ? strchr(c + 1, '!') : NULL;
        if (end) {
            g_autofree char *id = g_strndup(c + strlen("!F:"), (size_t)(end - c) - strlen("!F:"));
            const GbsAsset *chosen = gbs_find_asset(fonts->project, GBS_FONT, id);
            *font = chosen ? chosen : *font;
            length = (size_t)(end - c) + 1;
            continue;
        }
        c += g_str_has_prefix(c, "%%");
        const json_t *codes = mapped(fonts, *font, c, &length);
        gunichar letter = g_utf8_get_char(c);
        if (!codes && letter >= ' ')
            width += fonts->widths[letter % LINT_GLYPHS];
        if (!codes && missing && !can_show(fonts, letter))
            g_string_append_unichar(missing, letter);
        for (size_t i = 0; codes && i < (json_is_array(codes) ? json_array_size(codes) : 1); i++) {
            int code = gbs_value_int(json_is_array(codes) ? json_array_get(codes, i) : codes, 0) & UINT8_MAX;
            has_control |= code < ' ';
            width += fonts->widths[code];
        }
    }
    return has_control ? 0 : width;
}
