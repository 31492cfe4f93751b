/* Pictures in a pack: sheets of text art, or a PNG each. */
#include "base/error.h"
#include "content/pack/reader.h"
#include "gbs/read/read.h"

bool path_is_picture(const char *path) {
    return path_ends_with(path, ".art") || path_ends_with(path, ".png");
}

/* A PNG becomes a sheet of one, by way of the text that says the same. */
static bool read_png(const Reader *reader, const char *words, ArtSheet *sheet, cw_error *error) {
    const Resource *file = reader->file;
    g_autoptr(Pool) scratch = pool_new();
    Picture decoded;
    if (!gbs_picture_decode(scratch, file->data, file->size, file->name, GBS_SPRITE, 4, &decoded, error))
        return false;
    if (MAX(decoded.width, decoded.height) > ART_LONGEST_SIDE)
        return error_set(error, "%s: a picture is at most %d pixels a side", file->name, ART_LONGEST_SIDE);
    g_autoptr(GString) text = g_string_new(NULL);
    art_format(text, reader_picture_name(reader), g_strdelimit(pool_strdup(scratch, words), "\r\n", ' '),
               &decoded);
    return art_parse(reader->library->memory, text->str, text->len, file->name, sheet, error);
}

const char *reader_picture_name(const Reader *reader) {
    return g_strdelimit(pool_strdup(reader->library->memory, reader_stem(reader)), " \t\r\n", '_');
}

bool reader_art(const Reader *reader, const char *words, ArtSheet *sheet) {
    cw_error error;
    const Resource *file = reader->file;
    reader_note_read(reader);
    if (path_ends_with(file->name, ".png")
            ? read_png(reader, words, sheet, &error)
            : art_parse(reader->library->memory, file->data, file->size, file->name, sheet, &error))
        return true;
    library_fault(reader->library, "%s", error.message);
    return false;
}

void art_inherit(ArtEntry *art, const ArtEntry *earlier) {
    if (art->attribute_count)
        return;
    art->attributes = earlier->attributes;
    art->attribute_count = earlier->attribute_count;
}

void picture_fault(Library *library, const char *file, const ArtEntry *art, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (art->line == 0) /* it was cut from a sheet */
        library_fault(library, "%s: picture %s: %s", file, art->name, text);
    else if (!path_ends_with(file, ".art"))
        library_fault(library, "%s: %s", file, text);
    else
        library_fault(library, "%s:%d: picture %s: %s", file, art->line, art->name, text);
}
