/* Finds codes for a project's letters beyond Latin-1, and paints their glyphs into its font. */
#include "gbs/build/letters.h"

#include "gbs/model/walk.h"

#include <string.h>

enum { FIRST_SPARE = 0xA1, SOFT_HYPHEN = 0xAD, CODES = 0x100, GLYPHS_A_ROW = 16 };

typedef struct {
    GPtrArray *texts;       /* the JSON strings that have such a letter */
    bool is_taken[CODES];   /* by a Latin-1 character that is shown */
    gunichar guests[CODES]; /* the letter that has been given each code, or 0 */
    GString *homeless;
} Alphabet;

static void note_text(Alphabet *alphabet, json_t *text) {
    bool is_plain = true;
    for (const char *at = json_string_value(text); at && *at; at = g_utf8_next_char(at)) {
        gunichar character = (uint8_t)*at < 0x80 ? (gunichar)*at : g_utf8_get_char(at);
        is_plain &= character < CODES;
        character = letters_plain_form(character);
        alphabet->is_taken[character < CODES ? character : 0] = true;
    }
    if (!is_plain)
        g_ptr_array_add(alphabet->texts, text);
}

static bool note_event(const GbsPlace *place, void *alphabet) {
    GbsCommand command = place->event->command;
    const char *key = NULL;
    json_t *value = NULL;
    if (command != GBS_TEXT && command != GBS_CHOICE && command != GBS_MENU)
        return true;
    json_object_foreach(place->event->args, key, value) {
        note_text(alphabet, value);
        for (size_t i = 0; i < json_array_size(value); i++)
            note_text(alphabet, json_array_get(value, i));
    }
    return true;
}

/* Codes are given from the top down, since those of letters suit an editor better than those of signs. 0 when
 * none is left. */
static gunichar code_for(Alphabet *alphabet, gunichar letter) {
    for (gunichar code = CODES - 1; code >= FIRST_SPARE; code--)
        if (code != SOFT_HYPHEN && !alphabet->is_taken[code] &&
            (!alphabet->guests[code] || alphabet->guests[code] == letter)) {
            alphabet->guests[code] = letter;
            return code;
        }
    return 0;
}

static void rewrite(Alphabet *alphabet, json_t *text) {
    g_autoptr(GString) coded = g_string_new(NULL);
    for (const char *at = json_string_value(text); *at; at = g_utf8_next_char(at)) {
        gunichar letter = letters_plain_form(g_utf8_get_char(at));
        gunichar code = letter < CODES || !letters_have(letter) ? letter : code_for(alphabet, letter);
        if (!code && !g_utf8_strchr(alphabet->homeless->str, -1, letter))
            g_string_append_unichar(alphabet->homeless, letter);
        g_string_append_unichar(coded, code ? code : '?');
    }
    json_string_set(text, coded->str);
}

/* The font may be the user's, in light on dark. Its space gives the paper, and its H the ink. */
static void paint(const Alphabet *alphabet, GbsProject *project, GbsAsset *font) {
    Picture *sheet = pool_one(project->pool, Picture);
    *sheet = picture_crop(project->pool, font->picture,
                          (Rectangle){0, 0, font->picture->width, font->picture->height});
    uint8_t paper = picture_get(sheet, 0, 0), ink = paper;
    for (int i = 0; i < GLYPH_SIDE * GLYPH_SIDE; i++) {
        uint8_t shade = picture_get(sheet, ('H' - ' ') % GLYPHS_A_ROW * GLYPH_SIDE + i % GLYPH_SIDE,
                                    ('H' - ' ') / GLYPHS_A_ROW * GLYPH_SIDE + i / GLYPH_SIDE);
        ink = ABS(shade - paper) > ABS(ink - paper) ? shade : ink;
    }
    g_autoptr(Pool) scratch = pool_new();
    const Letters *letters = letters_open(scratch);
    for (int code = FIRST_SPARE; code < CODES; code++) {
        Glyph glyph = letters_glyph(letters, alphabet->guests[code]);
        for (int i = 0; alphabet->guests[code] && i < GLYPH_SIDE * GLYPH_SIDE; i++)
            picture_set(sheet, (code - ' ') % GLYPHS_A_ROW * GLYPH_SIDE + i % GLYPH_SIDE,
                        (code - ' ') / GLYPHS_A_ROW * GLYPH_SIDE + i / GLYPH_SIDE,
                        glyph_has_ink(glyph, i % GLYPH_SIDE, i / GLYPH_SIDE) ? ink : paper);
    }
    font->picture = sheet;
    font->bytes = NULL;
}

static void explain_in_notes(const Alphabet *alphabet, GbsProject *project) {
    g_autoptr(GString) pairs = g_string_new(NULL);
    for (gunichar code = CODES - 1; code >= FIRST_SPARE; code--)
        if (alphabet->guests[code]) {
            g_string_append_unichar(g_string_append(pairs, pairs->len ? ", " : ""), code);
            g_string_append_unichar(g_string_append(pairs, " for "), alphabet->guests[code]);
        }
    if (pairs->len)
        project->notes = pool_printf(project->pool,
                                     "%s Its font has other letters in some places, so in dialogue type %s.",
                                     project->notes ? project->notes : "", pairs->str);
}

char *letters_fit_project(GbsProject *project) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    Alphabet alphabet = {.texts = texts, .homeless = g_string_new(NULL)};
    for (int i = 0; i < project->scene_count; i++)
        gbs_walk_scene(project->scenes[i], note_event, &alphabet);
    for (guint i = 0; i < texts->len; i++)
        rewrite(&alphabet, texts->pdata[i]);
    if (texts->len > 0) {
        paint(&alphabet, project, gbs_find_asset(project, GBS_UI, "ascii"));
        explain_in_notes(&alphabet, project);
    }
    return g_string_free(alphabet.homeless, false);
}
