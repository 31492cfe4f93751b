/* Dialogue, choices and menus, in the font and the boxes of 1.2. */
#include "import/translate.h"

#include "content/text/pages.h"
#include "gbs/build/script.h"
#include "gbs/model/event.h"

#include <string.h>

/* While text is measured, a variable is this sign and two digits, as wide as its largest value. */
#define PLACEHOLDER "\xC2\xA4"

enum {
    MOST_VARIABLES = 100,
    AVATAR_CHARACTERS = 4,
    CHOICE_COLUMNS = 17,
    SHARED_COLUMNS = 8,
    MENU_COLUMNS = 6,
    LONGEST_TEXT = 2000
};

typedef struct {
    Translator *translator;
    const char *variables[MOST_VARIABLES];
    int count;
} Words;

static gboolean hide_code(const GMatchInfo *match, GString *text, void *data) {
    Words *words = data;
    g_autofree char *id = g_match_info_fetch(match, 1);
    if (!id || !id[0] || words->count == MOST_VARIABLES)
        return FALSE;
    Translator *translator = words->translator;
    const Call *call = translator->call;
    translator->call = g_ascii_isdigit(id[0]) ? NULL : call; /* in text, digits always name a global */
    bool old_parameter = id[0] == 'V' && !gbs_supports(translator->importer->project, GBS_PARAMETERS_IN_TEXT);
    words->variables[words->count] = translate_variable(translator, id + old_parameter);
    translator->call = call;
    g_string_append_printf(text, PLACEHOLDER "%02d", words->count++);
    return FALSE;
}

static char *plain_text(Words *words, const char *text) {
    Importer *importer = words->translator->importer;
    const GbsScene *scene = words->translator->import->scene;
    g_autoptr(GRegex) codes = g_regex_new("(?:%D[0-9]|%[cdtf])?\\$([LVT]?[0-9]+)\\$|#[LVT]?[0-9]+#|![FW]:[^!]"
                                          "*!|!S[0-9]+!|\\\\[0-7]{3}|\r|" PLACEHOLDER,
                                          0, 0, NULL);
    g_autofree char *short_text = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_TEXT));
    char *plain = g_regex_replace_eval(codes, short_text, -1, 0, 0, hide_code, words, NULL);
    if (strlen(short_text) < strlen(text))
        import_note(importer, scene, "A page of more than %d letters was cut short.", LONGEST_TEXT);
    if (strstr(text, "!F:") || strstr(text, "!S") || strstr(text, "\\0"))
        import_note(importer, scene, "Changes of font, speed and place within its text were left out.");
    g_auto(GStrv) lines =
        g_strsplit(pool_adopt(importer->memory, g_strdelimit(plain, "|", '/'), g_free), "\n", -1);
    for (char **line = lines; *line; line++) {
        char *printable = g_strdup(pages_printable(importer->memory, *line));
        for (const char *c = *line; *c; c = g_utf8_next_char(c))
            if (g_utf8_get_char(c) > UINT8_MAX && g_unichar_isalpha(g_utf8_get_char(c))) {
                import_note(
                    importer, scene,
                    "Letters outside Latin-1, which the game's font lacks, were replaced or left out.");
                break;
            }
        g_free(*line);
        *line = printable;
    }
    /* Without a space, a dollar sign of the maker's own could open a variable's name. */
    g_autoptr(GRegex) opening = g_regex_new("\\$(?=\\w+[$" PLACEHOLDER "])", 0, 0, NULL);
    g_autofree char *joined = g_strchomp(g_strjoinv("\n", lines));
    return pool_adopt(importer->memory, g_regex_replace_literal(opening, joined, -1, 0, "$ ", 0, NULL),
                      g_free);
}

static json_t *with_variables(const Words *words, const char *text) {
    g_autoptr(GString) named = g_string_new(text);
    for (int i = 0; i < words->count; i++) {
        g_autofree char *placeholder = g_strdup_printf(PLACEHOLDER "%02d", i),
                        *name = g_strdup_printf("$%s$", words->variables[i]);
        g_string_replace(named, placeholder, name, 0);
    }
    return json_string(named->str);
}

static bool fits_box(const char *page, bool avatar) {
    g_auto(GStrv) lines = g_strsplit(page, "\n", -1);
    glong characters = 0;
    for (char **line = lines; *line; line++) {
        characters += g_utf8_strlen(*line, -1);
        if (g_utf8_strlen(*line, -1) > (avatar ? PAGE_COLUMNS_WITH_AVATAR : PAGE_COLUMNS))
            return false;
    }
    return g_strv_length(lines) <= PAGE_LINES && characters <= PAGE_CHARACTERS - AVATAR_CHARACTERS * avatar;
}

static bool copy_pages(Words *words, GbsEvent *to, const GbsEvent *from) {
    bool avatar = gbs_has(to, "avatarId");
    json_t *pages = json_array();
    for (int i = 0; i < gbs_page_count(from); i++) {
        char *page = plain_text(words, gbs_page(from, i));
        if (page[0] && fits_box(page, avatar))
            json_array_append_new(pages, with_variables(words, page));
        else if (page[0])
            for (const char *const *part = pages_make(words->translator->importer->memory,
                                                      g_strdelimit(page, "\n", ' '), avatar, NULL);
                 *part; part++)
                json_array_append_new(pages, with_variables(words, *part));
    }
    gbs_put_json(to, "text", pages);
    return json_array_size(pages) > 0;
}

static void copy_item(Words *words, GbsEvent *to, const GbsEvent *from, const char *key, int columns) {
    char *item = g_strdelimit(plain_text(words, gbs_string(from, key)), "\n", ' ');
    if (g_utf8_strlen(item, -1) > columns) {
        import_note(words->translator->importer, words->translator->import->scene,
                    "The menu item \"%s\" was cut to %d letters.", item, columns);
        *g_utf8_offset_to_pointer(item, columns) = '\0';
    }
    gbs_put_json(to, key, with_variables(words, item));
}

bool translate_words(Translator *translator, GbsEvent *to, const GbsEvent *from) {
    Words words = {.translator = translator};
    if (from->command == GBS_TEXT)
        return copy_pages(&words, to, from);
    if (from->command == GBS_CHOICE) {
        copy_item(&words, to, from, "trueText", CHOICE_COLUMNS);
        copy_item(&words, to, from, "falseText", CHOICE_COLUMNS);
    }
    int items = from->command == GBS_MENU ? MIN(gbs_int(from, "items"), GBS_MAX_OPTIONS) : 0;
    bool wide = strcmp(gbs_string(from, "layout"), "dialogue") == 0;
    for (int i = 0; i < items; i++)
        copy_item(&words, to, from, pool_printf(translator->importer->memory, "option%d", i + 1),
                  !wide                     ? MENU_COLUMNS
                  : i >= 4 || i + 4 < items ? SHARED_COLUMNS
                                            : CHOICE_COLUMNS);
    return true;
}
