/* text-overflow. A printed variable counts as one digit, so what is reported overflows at any value. */
#include "lint/rules.h"

#include "gbs/model/values.h"

#include <string.h>

enum {
    COLUMNS = 18,
    AVATAR_COLUMNS = 2,
    MOST_LINES = 4,
    MOST_LETTERS = 52,
    AVATAR_LETTERS = 4,
    GLYPHS = 224,
    LONGEST_QUOTE = 30,
    BLANK_PIXELS = 2, /* a letter ends in this many at most, and they may run over */
};

typedef struct {
    Lint *lint;
    GRegex *variables, *codes;
    bool changes_font;
    bool has_font;
    int widths[GLYPHS]; /* in pixels; from 3.0 */
} Texts;

/* The text as the player sees it. */
static char *shown(const Texts *texts, const char *text) {
    if (!strpbrk(text, "$#!\r"))
        return g_strdup(text);
    g_autofree char *plain = g_regex_replace_literal(texts->variables, text, -1, 0, "0", 0, NULL);
    return g_regex_replace_literal(texts->codes, plain, -1, 0, "", 0, NULL);
}

static void report(Texts *texts, const GbsPlace *place, const char *text, const char *fault,
                   const char *fix) {
    g_autofree char *quote =
        g_strdelimit(g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_QUOTE)), "\n", ' ');
    lint_report(texts->lint, "text-overflow", CW_SEVERITY_WARNING, place, fix, "\"%s%s\" %s.", quote,
                strlen(quote) < strlen(text) ? "..." : "", fault);
}

/* ---- Up to 2.x: a fixed font, and words that move to the next line ---- */

/* Letters above Latin-1 are dropped. */
static int count_letters(const char *text, size_t bytes) {
    int count = 0;
    for (const char *c = text; c < text + bytes; c = g_utf8_next_char(c))
        count += g_utf8_get_char(c) < 256;
    return count;
}

typedef struct {
    int typed_lines, lines, letters, longest_word;
} Shape;

static Shape shape_of(const char *text, int columns) {
    Shape shape = {.typed_lines = 1, .lines = 1};
    int line = 1, column = 0;
    for (const char *c = text; *c;) {
        size_t bytes = strcspn(c, " \n");
        int letters = count_letters(c, bytes);
        if (letters > 0 && column > 0 && column + letters > columns) {
            line++;
            column = 0;
        }
        shape.lines = letters > 0 ? line : shape.lines;
        shape.longest_word = MAX(shape.longest_word, letters);
        shape.letters += letters + (c[bytes] == ' ');
        column = c[bytes] == '\n' ? 0 : column + letters + 1;
        line += c[bytes] == '\n';
        shape.typed_lines += c[bytes] == '\n';
        c += bytes + (c[bytes] != '\0');
    }
    return shape;
}

static void check_fixed_page(Texts *texts, const GbsPlace *place, char *text, bool avatar) {
    Pool *memory = texts->lint->memory;
    bool old = !gbs_supports(texts->lint->project, GBS_MODERN_ENGINE);
    int columns = COLUMNS - (avatar ? AVATAR_COLUMNS : 0),
        most = MOST_LETTERS - (avatar ? AVATAR_LETTERS : 0);
    Shape shape = shape_of(text, columns);
    int room = old ? CLAMP(shape.typed_lines, 2, MOST_LINES) : MOST_LINES;
    int letters = shape_of(g_strchomp(text), columns).letters;
    if (shape.longest_word > columns)
        report(
            texts, place, text,
            pool_printf(memory, "has a word of %d letters, and a line holds %d", shape.longest_word, columns),
            "Break the word.");
    else if (shape.lines > room)
        report(texts, place, text,
               pool_printf(memory, "takes %d lines of %d letters, and its box has %d", shape.lines, columns,
                           room),
               "Break the lines yourself, and put what is left on another page.");
    else if (old && letters > most)
        report(texts, place, text,
               pool_printf(memory, "has %d letters, and GB Studio 1.2 garbles the screen past %d", letters,
                           most),
               "Put some of it on another page.");
}

/* ---- From 3.0: letters of any width, and lines that run on ---- */

static int glyph_width(const Picture *font, int glyph) {
    int per_row = MAX(font->width / 8, 1), first = 8, last = -1;
    for (int i = 0; i < 64; i++)
        if (picture_get(font, glyph % per_row * 8 + i % 8, glyph / per_row * 8 + i / 8) != SHADE_CLEAR) {
            first = MIN(first, i % 8);
            last = MAX(last, i % 8);
        }
    return MAX(last - first + 1, 0);
}

/* The default font's widths, or the narrowest of all if scripts change the font. */
static void measure_fonts(Texts *texts) {
    const GbsProject *project = texts->lint->project;
    const GbsAssetList *fonts = &project->assets[GBS_FONT];
    const GbsAsset *usual = gbs_find_asset(
        project, GBS_FONT, gbs_value_string(json_object_get(project->settings.source, "defaultFontId"), ""));
    for (int i = 0; i < fonts->count; i++) {
        const Picture *font = fonts->items[i]->picture;
        if (!font || (!texts->changes_font && (usual ? fonts->items[i] != usual : i > 0)))
            continue;
        for (int glyph = 0; glyph < GLYPHS; glyph++)
            texts->widths[glyph] = MIN(glyph_width(font, glyph), texts->has_font ? texts->widths[glyph] : 8);
        texts->has_font = true;
    }
}

static int line_width(const Texts *texts, const char *line) {
    int width = 0;
    for (const char *c = line; *c; c = g_utf8_next_char(c)) {
        gunichar code = g_utf8_get_char(c);
        /* A font maps other letters as it likes: take them to be as narrow as an "i". */
        width += code < ' ' ? 0 : texts->widths[(code < 127 ? code : 'i') - ' '];
    }
    return width;
}

static void check_free_page(Texts *texts, const GbsPlace *place, const char *text, bool avatar) {
    const GbsEvent *event = place->event;
    if (!texts->has_font || strchr(text, '\\')) /* an escape may move the cursor */
        return;
    bool frameless = json_is_false(json_object_get(event->args, "showFrame"));
    int left = gbs_has(event, "textX") ? gbs_int(event, "textX") : 1;
    int room = (COLUMNS + 1 + frameless - left - (avatar ? AVATAR_COLUMNS : 0)) * 8;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        int width = line_width(texts, g_strchomp(*line));
        if (width > room + BLANK_PIXELS) {
            report(texts, place, *line,
                   pool_printf(texts->lint->memory, "is %d pixels wide, and its box has %d", width, room),
                   "Break the line.");
            return;
        }
    }
}

/* ---- Events ---- */

static void check_item(Texts *texts, const GbsPlace *place, const char *item, int columns) {
    g_autofree char *text = g_strchomp(shown(texts, item));
    bool fixed = !gbs_supports(texts->lint->project, GBS_FONTS);
    if (fixed ? count_letters(text, strlen(text)) > columns
              : texts->has_font && !strchr(text, '\\') && line_width(texts, text) > columns * 8)
        report(texts, place, text,
               pool_printf(texts->lint->memory, "is longer than the %d tiles that its menu has for an item",
                           columns),
               "Shorten it.");
}

static bool check_event(const GbsPlace *place, void *data) {
    Texts *texts = data;
    const GbsEvent *event = place->event;
    for (int page = 0; event->command == GBS_TEXT && page < gbs_page_count(event); page++) {
        g_autofree char *text = shown(texts, gbs_page(event, page));
        bool avatar = gbs_find_avatar(event->project, gbs_string(event, "avatarId")) != NULL;
        if (!gbs_supports(event->project, GBS_FONTS))
            check_fixed_page(texts, place, text, avatar);
        else
            check_free_page(texts, place, text, avatar);
    }
    if (event->command == GBS_CHOICE) {
        check_item(texts, place, gbs_string(event, "trueText"), COLUMNS - 1);
        check_item(texts, place, gbs_string(event, "falseText"), COLUMNS - 1);
    }
    int items = event->command == GBS_MENU ? MIN(gbs_int(event, "items"), GBS_MAX_OPTIONS) : 0;
    for (int i = 0; i < items; i++) {
        bool wide = strcmp(gbs_string(event, "layout"), "dialogue") == 0;
        bool shares_row = i >= 4 || i + 4 < items;
        check_item(texts, place, gbs_option(event, i),
                   !wide        ? (gbs_supports(event->project, GBS_FONTS) ? 7 : 6)
                   : shares_row ? 8
                                : COLUMNS - 1);
    }
    return true;
}

static bool note_font_change(const GbsPlace *place, void *data) {
    const GbsEvent *event = place->event;
    bool *changes_font = &((Texts *)data)->changes_font;
    *changes_font |= strstr(event->name, "FONT") ||
                     (event->command == GBS_GBVM_SCRIPT && strstr(gbs_string(event, "script"), "FONT"));
    for (int page = 0; page < gbs_page_count(event); page++)
        *changes_font |= strstr(gbs_page(event, page), "!F:") != NULL;
    return true;
}

void lint_text(Lint *lint) {
    bool old = !gbs_supports(lint->project, GBS_TEXT_CODES);
    g_autoptr(GRegex) variables = g_regex_new(
        old ? "\\$[LV]?[0-9]+\\$" : "(%D[0-9]|%[cdtf])?\\$[LVT]?[0-9]+\\$|#[LVT]?[0-9]+#", 0, 0, NULL);
    g_autoptr(GRegex) codes = g_regex_new(old ? "\r" : "\r|![FW]:[^!]*!|!S[0-9]+!", 0, 0, NULL);
    Texts texts = {.lint = lint, .variables = variables, .codes = codes};
    if (gbs_supports(lint->project, GBS_FONTS)) {
        lint_walk(lint, note_font_change, &texts);
        measure_fonts(&texts);
    }
    lint_walk(lint, check_event, &texts);
}
