#include "content/title/typeface.h"

#include "content/text/pages.h"

static const char *with_single_spaces(Pool *memory, const char *title) {
    g_autofree char *valid = g_utf8_make_valid(title, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    g_auto(GStrv) words = g_strsplit_set(composed, " \t\r\n", -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **word = words; *word; word++)
        if (**word)
            g_string_append_printf(text, text->len ? " %s" : "%s", *word);
    return pool_strdup(memory, text->str);
}

Font *typeface_choose(Pool *memory, const StoryPremise *premise, uint64_t seed, const char **text,
                      cw_error *error) {
    /* Neighbouring seeds differ, and the pattern does not keep step with that of the premises. */
    int first = (int)((seed % FONT_COUNT + seed / 24) % FONT_COUNT);
    const char *spellings[] = {with_single_spaces(memory, premise->title),
                               pages_printable(memory, premise->title), premise->own_title};
    Font *faces[FONT_COUNT + 1] = {0};
    for (size_t spelling = 0; spelling < G_N_ELEMENTS(spellings); spelling++) {
        *text = spellings[spelling];
        for (int i = 0; i <= FONT_COUNT && **text; i++) {
            int number = i < FONT_COUNT ? (first + i) % FONT_COUNT : FONT_OF_ALL_EUROPE;
            faces[i] = faces[i] ? faces[i] : font_open(memory, number, error);
            if (!faces[i] || font_covers(faces[i], *text))
                return faces[i];
        }
        if (spelling > 0 && **text)
            break;
    }
    return font_open(memory, first, error);
}
