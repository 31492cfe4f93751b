/* Sprites from pictures that are not in GB Studio's form: photos, large pictures and pixel art in full
 * colour. */
#include "base/pngfile.h"
#include "content/figure/figure.h"
#include "content/pack/reader.h"

#include <string.h>

enum { SIDE = 16, LARGEST_PORTRAIT = 64, WALK_FRAMES = 6, PNG_WIDTH_AT = 16 };

static bool has_any(char **words, const char *const *wanted) {
    for (; *words; words++)
        if (word_index(*words, wanted) >= 0)
            return true;
    return false;
}

/* GB Studio's own sprites are in greens or greys, which its reading by the green channel suits. */
static bool is_in_colour(const Resource *file) {
    enum { FAINT = 48 };
    g_autoptr(Pool) scratch = pool_new();
    Image image = {0};
    bool is_read = pngfile_decode(scratch, file->data, file->size, file->name, &image, NULL);
    for (int i = 0; is_read && i < image.width * image.height; i++) {
        const uint8_t *pixel = &image.rgba[i * 4];
        if (pixel[3] >= 128 && MAX(pixel[0], pixel[2]) > pixel[1] + FAINT)
            return true;
    }
    return false;
}

static uint32_t png_side(const Resource *file, int which) {
    uint32_t side = 0;
    if (file->size >= PNG_WIDTH_AT + 2 * sizeof side)
        memcpy(&side, (const uint8_t *)file->data + PNG_WIDTH_AT + (size_t)which * sizeof side, sizeof side);
    return GUINT32_FROM_BE(side);
}

static bool needs_a_figure(const Resource *file, bool has_a_part) {
    if (!path_ends_with(file->name, ".png"))
        return figure_is_picture_path(file->name);
    uint32_t width = png_side(file, 0), height = png_side(file, 1), frames = width / SIDE;
    if (height == SIDE && width % SIDE == 0)
        return (frames <= 3 || frames == WALK_FRAMES) && is_in_colour(file);
    return has_a_part || width % 8 || height % 8 || MAX(width, height) > LARGEST_PORTRAIT;
}

/* A picture with no words takes those of the sprite that it replaces. */
static char *words_of(const ArtEntry *earlier) {
    static const char *const REPLACED[] = {"colours", "face", "battle", NULL};
    GString *words = g_string_new(NULL);
    for (const ArtAttribute *each = earlier->attributes;
         each < earlier->attributes + earlier->attribute_count; each++)
        if (word_index(each->key, REPLACED) < 0)
            g_string_append_printf(words, *each->value ? "%s=%s " : "%s ", each->key, each->value);
    return g_string_free(words, false);
}

bool reader_sprite_art(const Reader *reader, const char *given_words, ArtSheet *sheet) {
    static const char *const WALKERS[] = {"hero",       "mentor",    "villain", "person",
                                          "shopkeeper", "innkeeper", NULL};
    static const char *const OTHERS[] = {"treasure", "trinket", "animal", "critter", "foe", "boss",
                                         "key",      "gate",    "ware",   "prop",    NULL};
    Library *library = reader->library;
    if (!figure_is_picture_path(reader->file->name))
        return reader_art(reader, given_words, sheet);
    const char *name = reader_picture_name(reader);
    const ArtEntry *earlier = library_sprite(library, name);
    bool has_words = given_words[strspn(given_words, " ")] != '\0';
    g_autofree char *words =
        earlier && !has_words ? words_of(earlier) : g_strdelimit(g_strdup(given_words), "\r\n", ' ');
    g_auto(GStrv) each = g_strsplit(words, " ", -1);
    bool has_a_part = has_any(each, WALKERS) || has_any(each, OTHERS);
    if (!needs_a_figure(reader->file, has_a_part) ||
        (earlier && earlier->picture.height != SIDE && path_ends_with(reader->file->name, ".png")))
        return reader_art(reader, given_words, sheet);
    bool is_sheet = path_ends_with(reader->file->name, ".png") && png_side(reader->file, 1) == SIDE;
    g_autoptr(GString) art = g_string_new(NULL);
    cw_error error;
    if (figure_make(art, reader->file->data, reader->file->size, reader->file->name, name, words,
                    has_any(each, WALKERS) || (!has_a_part && !is_sheet), &error) &&
        art_parse(library->memory, art->str, art->len, reader->file->name, sheet, &error))
        return true;
    library_fault(library, "%s", error.message);
    return false;
}
