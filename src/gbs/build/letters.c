/* A letter is in one of the two sheets, or looks like one that is, or is such a letter with an accent. */
#include "gbs/build/letters.h"

#include "base/art.h"
#include "base/resource.h"
#include "gbs/build/build.h"

#include <string.h>

/* In the order of content/ui/letters.art. */
static const char DRAWN[] =
    "БГДЖЗИЛПУФЦЧШЩЪЫЬЭЮЯЄҐЂЋЉЊЏбвгджзиклмнптфцчшщъыь"
    "эюяєґђћљњџΔΘΛΞΣΨΩαβγδεζηθιλξπρςστυφχψωŁłđĦıȷŒœŊŋ"
    "ŦŧƏəďťĽľģĿŀ€"
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0326\u0327\u0328";

/* Pairs: a letter, and the one that it looks like. */
static const char ALIKE[] = "АAВBЕEКKМMНHОOРPСCТTХXЅSІIЈJаaеeоoрpсcуyхxѕsіiјj"
                            "ΑAΒBΕEΖZΗHΙIΚKΜMΝNΟOΡPΤTΥYΧXΓГΠПΦФοoνvκкμµĐÐħћĸкẞß";

enum { LATIN_1_END = 0x100, GLYPHS_A_ROW = 16, ACCENT_ROWS = 2, FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36F };

struct Letters {
    const Picture *latin;
    const Resource *more; /* parsed on first use, which most games never come to */
    Pool *memory;
    ArtSheet *sheet;
};

const Letters *letters_open(Pool *memory) {
    Letters letters = {gbs_built_in_ui(memory, "ascii"), resource_find("content/ui/letters.art"), memory,
                       pool_one(memory, ArtSheet)};
    return pool_copy(memory, &letters, sizeof letters);
}

static int index_in(const char *list, gunichar character) {
    const char *found = g_utf8_strchr(list, -1, character);
    return found ? (int)g_utf8_pointer_to_offset(list, found) : -1;
}

gunichar letters_plain_form(gunichar character) {
    int index = character < LATIN_1_END ? -1 : index_in(ALIKE, character);
    return index < 0 || index % 2 ? character : g_utf8_get_char(g_utf8_offset_to_pointer(ALIKE, index + 1));
}

bool letters_have(gunichar character) {
    gunichar base = 0, accent = 0;
    character = letters_plain_form(character);
    if (character < LATIN_1_END)
        return character >= ' ' && !g_unichar_iscntrl(character);
    if (index_in(DRAWN, character) >= 0)
        return character < FIRST_ACCENT || character > LAST_ACCENT;
    return g_unichar_decompose(character, &base, &accent) && accent && index_in(DRAWN, accent) >= 0 &&
           g_unichar_isalpha(base) && letters_have(base);
}

static Glyph cut(const Picture *sheet, int index) {
    Glyph glyph = {0};
    for (int y = 0; y < GLYPH_SIDE; y++)
        for (int x = 0; x < GLYPH_SIDE; x++)
            if (picture_get(sheet, index % GLYPHS_A_ROW * GLYPH_SIDE + x,
                            index / GLYPHS_A_ROW * GLYPH_SIDE + y) == SHADE_BLACK)
                glyph.rows[y] |= 0x80 >> x;
    return glyph;
}

static Glyph drawn(const Letters *letters, gunichar character) {
    if (letters->sheet->count == 0)
        art_parse(letters->memory, letters->more->data, letters->more->size, letters->more->name,
                  letters->sheet, NULL);
    return cut(&letters->sheet->entries[0].picture, index_in(DRAWN, character));
}

/* A tall letter loses two of its rows, to make room for an accent above it. */
static Glyph squashed(Glyph tall) {
    const uint8_t *rows = tall.rows;
    bool is_diagonal = rows[1] == rows[0] || rows[2] != rows[1];
    return (Glyph){{0, 0, rows[0], rows[is_diagonal ? 2 : 1], rows[3],
                    rows[rows[4] == rows[3] || !is_diagonal ? 5 : 4], rows[6], rows[7]}};
}

static Glyph accented(const Letters *letters, gunichar base, gunichar accent) {
    Glyph mark = drawn(letters, accent);
    bool is_above = mark.rows[0] != 0;
    base = letters_plain_form(base);
    Glyph glyph = letters_glyph(letters, is_above && base == 'i'   ? 0x131
                                         : is_above && base == 'j' ? 0x237
                                                                   : base);
    if (is_above && glyph.rows[ACCENT_ROWS - 1])
        glyph = squashed(glyph);
    for (int y = 0; y < GLYPH_SIDE; y++)
        glyph.rows[y] |= mark.rows[y];
    return glyph;
}

Glyph letters_glyph(const Letters *letters, gunichar character) {
    gunichar base = 0, accent = 0;
    character = letters_have(character) ? letters_plain_form(character) : '?';
    if (character < LATIN_1_END)
        return cut(letters->latin, (int)character - ' ');
    if (index_in(DRAWN, character) >= 0)
        return drawn(letters, character);
    g_unichar_decompose(character, &base, &accent);
    return accented(letters, base, accent);
}
