/* A pack's font, text frame, cursor, emotes and palettes. */
#include "content/pack/reader.h"
#include "gbs/build/build.h"
#include "gbs/read/read.h"

#include <string.h>

enum { GLYPH = 8, GLYPHS_A_ROW = 16, FIRST_PRINTED_ROW = 2, FULL_FONT_HEIGHT = 128 };

const char *const UI_PICTURE_NAMES[UI_PICTURES + 1] = {"ascii", "frame", "cursor", "emotes", NULL};

static int commonest_shade(const Picture *source, Rectangle area, int except) {
    int counts[SHADE_CLEAR + 1] = {0}, best = except == SHADE_WHITE ? SHADE_BLACK : SHADE_WHITE;
    for (int i = 0; i < area.width * area.height; i++)
        counts[picture_get(source, area.x + i % area.width, area.y + i / area.width)]++;
    for (int shade = SHADE_WHITE; shade <= SHADE_BLACK; shade++)
        best = shade != except && counts[shade] > counts[best] ? shade : best;
    return best;
}

/* Clear columns narrow a glyph. Our box gives each a whole tile, so it goes in the middle of one. False if it
 * is blank. */
static bool copy_glyph(Picture *font, int left, int top, const Picture *source, int source_top, int paper) {
    int width = GLYPH;
    while (width > 0 && picture_get(source, left + width - 1, source_top) == SHADE_CLEAR)
        width--;
    bool varies = false;
    for (int y = 0; y < GLYPH; y++)
        for (int x = 0; x < width; x++) {
            uint8_t shade = picture_get(source, left + x, source_top + y);
            varies |= shade != picture_get(source, left, source_top);
            picture_set(font, left + x + (GLYPH - width + 1) / 2, top + y,
                        shade == SHADE_CLEAR ? (uint8_t)paper : shade);
        }
    return varies;
}

/* The letters that the font lacks are ours, in its ink. A sheet of 16 rows starts with the control codes. */
static Picture whole_font(Pool *memory, const Picture *source, const Picture *ours) {
    int skipped = source->height >= FULL_FONT_HEIGHT ? FIRST_PRINTED_ROW * GLYPH : 0;
    int paper = commonest_shade(source, (Rectangle){0, skipped, GLYPH, GLYPH}, -1);
    int ink = commonest_shade(source, (Rectangle){0, skipped + GLYPH, source->width, 3 * GLYPH}, paper);
    Picture font = picture_new(memory, ours->width, ours->height, (uint8_t)paper);
    for (int glyph = 0; glyph < GLYPHS_A_ROW * ours->height / GLYPH; glyph++) {
        int left = glyph % GLYPHS_A_ROW * GLYPH, top = glyph / GLYPHS_A_ROW * GLYPH;
        if (copy_glyph(&font, left, top, source, top + skipped, paper))
            continue;
        for (int i = 0; i < GLYPH * GLYPH; i++) {
            int x = left + i % GLYPH, y = top + i / GLYPH;
            picture_set(&font, x, y, (uint8_t)(picture_get(ours, x, y) >= SHADE_DARK ? ink : paper));
        }
    }
    return font;
}

const char *ui_picture_problem(Pool *memory, UiPicture kind, const Picture *source) {
    const Picture *ours = gbs_built_in_ui(memory, UI_PICTURE_NAMES[kind]);
    if (source->width == ours->width && (kind == UI_FONT || source->height == ours->height))
        return NULL;
    return pool_printf(memory, "is %d by %d pixels, and must be %d by %d", source->width, source->height,
                       ours->width, ours->height);
}

void ui_picture_read(Reader *reader) {
    static const GbsAssetKind READ_AS[UI_PICTURES] = {GBS_FONT, GBS_UI, GBS_UI, GBS_SPRITE};
    Library *library = reader->library;
    const Resource *file = reader->file;
    int kind = word_index(reader_stem(reader), UI_PICTURE_NAMES);
    if (kind < 0) {
        library_fault(library, "%s: the name %s", file->name,
                      word_unknown(library->memory, reader_stem(reader), UI_PICTURE_NAMES));
        return;
    }
    Picture *picture = pool_one(library->memory, Picture);
    cw_error error;
    if (!gbs_picture_decode(library->memory, file->data, file->size, file->name, READ_AS[kind], 4, picture,
                            &error)) {
        library_fault(library, "%s", error.message);
        return;
    }
    /* In a font of fixed width, pure white is paper and narrows nothing. */
    if (kind == UI_FONT && picture_get(picture, 0, 0) == SHADE_CLEAR)
        gbs_picture_decode(library->memory, file->data, file->size, file->name, GBS_UI, 4, picture, &error);
    const char *problem = ui_picture_problem(library->memory, (UiPicture)kind, picture);
    if (problem) {
        library_fault(library, "%s: it %s", file->name, problem);
        return;
    }
    if (kind == UI_FONT)
        *picture = whole_font(library->memory, picture, gbs_built_in_ui(library->memory, "ascii"));
    library->style.pictures[kind] = picture;
}

static void read_palette_list(const Reader *reader, const char *key, json_t *value, PaletteList *list) {
    bool is_one = !json_is_array(json_array_get(value, 0));
    for (size_t i = 0; i < (is_one ? 1 : json_array_size(value)); i++) {
        Palette palette;
        if (palette_read(is_one ? value : json_array_get(value, i), &palette))
            *pool_append(reader->library->memory, list->items, list->count) = palette;
        else
            reader_fault(reader, "palettes", "\"%s\" takes four colours such as \"E0F8CF\", or lists of four",
                         key);
    }
}

void style_read_palettes(const Reader *reader) {
    static const char *const NAMES[] = {"scenery", "sprites", "text", NULL};
    Style *style = &reader->library->style;
    PaletteList *const lists[] = {&style->scenery, &style->sprites, &style->text};
    json_t *palettes = json_object_get(reader->json, "palettes"), *value = NULL;
    if (palettes && !json_is_object(palettes))
        reader_fault(reader, "palettes", "must be an object with \"scenery\", \"sprites\" or \"text\"");
    const char *key = NULL;
    json_object_foreach(palettes, key, value) {
        if (word_index(key, NAMES) < 0)
            reader_fault(reader, "palettes", "%s", word_unknown(reader->library->memory, key, NAMES));
        else
            read_palette_list(reader, key, value, lists[word_index(key, NAMES)]);
    }
}

int palette_colour_distance(uint32_t one, uint32_t other) {
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int gap = (int)(one >> shift & 0xFF) - (int)(other >> shift & 0xFF);
        sum += gap * gap;
    }
    return sum;
}
