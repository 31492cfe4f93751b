/* text-overflow and missing-glyph. A printed variable counts as one digit, so what is reported overflows at
 * any value. */
#include "lint/rules.h"

#include "lint/fonts.h"

#include <string.h>

enum {
    COLUMNS = 18,
    AVATAR_COLUMNS = 2,
    MOST_LINES = 4,
    MOST_LETTERS = 52,
    AVATAR_LETTERS = 4,
    MOST_LISTED = 12, /* letters */
    LONGEST_QUOTE = 30,
    BLANK_PIXELS = 2, /* a letter ends in this many at most, and they may run over */
};

typedef struct {
    Lint *lint;
    GRegex *variables, *codes;
    GRegex *font_codes;
    LintFonts fonts;  /* from 3.0 */
    GString *missing; /* each letter that cannot be shown, once */
    GbsPlace first_missing;
    GHashTable *damaged; /* the events that have such letters */
} Texts;

/* The text as the player sees it, but with its changes of font. */
static char *shown(const Texts *texts, const char *text) {
    if (!strpbrk(text, "$#!\r"))
        return g_strdup(text);
    g_autofree char *plain = g_regex_replace_literal(texts->variables, text, -1, 0, "0", 0, NULL);
    return g_regex_replace_literal(texts->codes, plain, -1, 0, "", 0, NULL);
}

static void report(Texts *texts, const GbsPlace *place, const char *line, const char *fault,
                   const char *fix) {
    g_autofree char *text = g_regex_replace_literal(texts->font_codes, line, -1, 0, "", 0, NULL);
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

static void check_free_page(Texts *texts, const GbsPlace *place, const char *text, bool avatar) {
    const GbsEvent *event = place->event;
    if (!texts->fonts.usual || strchr(text, '\\')) /* an escape may move the cursor */
        return;
    bool frameless = json_is_false(json_object_get(event->args, "showFrame"));
    int left = gbs_has(event, "textX") ? gbs_int(event, "textX") : 1;
    int room = (COLUMNS + 1 + frameless - left - (avatar ? AVATAR_COLUMNS : 0)) * 8;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const GbsAsset *font = texts->fonts.usual;
    for (char **line = lines; *line; line++) {
        int width = lint_line_width(&texts->fonts, &font, g_strchomp(*line), NULL);
        if (width > room + BLANK_PIXELS) {
            report(texts, place, *line,
                   pool_printf(texts->lint->memory, "is %d pixels wide, and its box has %d", width, room),
                   "Break the line.");
            return;
        }
    }
}

/* ---- Events ---- */

static void note_missing_letters(Texts *texts, const GbsPlace *place, const char *text) {
    g_autoptr(GString) missing = g_string_new(NULL);
    const GbsAsset *font = texts->fonts.usual;
    if (font)
        lint_line_width(&texts->fonts, &font, text, missing);
    for (const char *c = text; *c && !gbs_supports(texts->lint->project, GBS_FONTS); c = g_utf8_next_char(c))
        if (g_utf8_get_char(c) > UINT8_MAX)
            g_string_append_unichar(missing, g_utf8_get_char(c));
    if (missing->len == 0)
        return;
    if (texts->missing->len == 0)
        texts->first_missing = *place;
    g_hash_table_add(texts->damaged, (void *)place->event);
    for (const char *c = missing->str; *c; c = g_utf8_next_char(c))
        if (g_utf8_strlen(texts->missing->str, -1) <= MOST_LISTED &&
            !g_utf8_strchr(texts->missing->str, -1, g_utf8_get_char(c)))
            g_string_append_unichar(texts->missing, g_utf8_get_char(c));
}

/* One finding for the project, as one change to the font mends them all. */
static void report_missing_letters(Texts *texts) {
    Lint *lint = texts->lint;
    g_autoptr(GString) list = g_string_new(NULL);
    const char *c = texts->missing->str;
    for (int i = 0; *c && i < MOST_LISTED; i++, c = g_utf8_next_char(c))
        g_string_append_printf(list, "%s\"%.*s\" (U+%04X)", i ? ", " : "", (int)(g_utf8_next_char(c) - c), c,
                               g_utf8_get_char(c));
    guint events = g_hash_table_size(texts->damaged);
    if (events > 0)
        lint_report(
            lint, "missing-glyph", CW_SEVERITY_WARNING, &texts->first_missing,
            gbs_supports(lint->project, GBS_FONTS)
                ? "Draw each in the font and map it in the font's .json file, or write the text without it."
                : "Write the text with Latin-1 letters only.",
            "The font cannot show %s%s%s.", list->str, *c ? " and others" : "",
            events > 1
                ? pool_printf(lint->memory, ". This is the first of %u events with such letters", events)
                : "");
}

static void check_item(Texts *texts, const GbsPlace *place, const char *item, int columns) {
    g_autofree char *text = g_strchomp(shown(texts, item));
    const GbsAsset *font = texts->fonts.usual;
    note_missing_letters(texts, place, text);
    bool fixed = !gbs_supports(texts->lint->project, GBS_FONTS);
    if (fixed
            ? count_letters(text, strlen(text)) > columns
            : font && !strchr(text, '\\') && lint_line_width(&texts->fonts, &font, text, NULL) > columns * 8)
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
        note_missing_letters(texts, place, text);
        bool avatar = gbs_find_avatar(event->project, gbs_string(event, "avatarId")) != NULL;
        if (!gbs_supports(event->project, GBS_FONTS))
            check_fixed_page(texts, place, text, avatar);
        else
            check_free_page(texts, place, text, avatar);
    }
    if (strcmp(event->name, "EVENT_TEXT_DRAW") == 0) {
        g_autofree char *text = shown(texts, gbs_page(event, 0));
        note_missing_letters(texts, place, text);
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

void lint_text(Lint *lint) {
    bool old = !gbs_supports(lint->project, GBS_TEXT_CODES);
    g_autoptr(GRegex) variables = g_regex_new(
        old ? "\\$[LV]?[0-9]+\\$" : "(%D[0-9]|%[cdtf])?\\$[LVT]?[0-9]+\\$|#[LVT]?[0-9]+#", 0, 0, NULL);
    g_autoptr(GRegex) codes = g_regex_new(old ? "\r" : "\r|!W:[^!]*!|!S[0-9]+!", 0, 0, NULL);
    g_autoptr(GRegex) font_codes = g_regex_new("!F:[^!]*!", 0, 0, NULL);
    g_autoptr(GString) missing = g_string_new(NULL);
    g_autoptr(GHashTable) damaged = g_hash_table_new(NULL, NULL);
    Texts texts = {.lint = lint,
                   .variables = variables,
                   .codes = codes,
                   .font_codes = font_codes,
                   .fonts = lint_fonts(lint),
                   .missing = missing,
                   .damaged = damaged};
    lint_walk(lint, check_event, &texts);
    report_missing_letters(&texts);
}
