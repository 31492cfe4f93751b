#include "base/art.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

static const char PIXEL_LETTERS[] = ".:+#_";
/* Each letter's shade plus one, so that every other byte is 0. */
static const uint8_t SHADE_AFTER[256] = {['.'] = 1, [':'] = 2, ['+'] = 3, ['#'] = 4, ['_'] = 5};

static bool is_heading(const char *line) {
    return g_ascii_strncasecmp(line, "picture", 7) == 0 && (!line[7] || g_ascii_isspace(line[7]));
}

static bool parse_size(char *text, int *width, int *height) {
    char *cross = strpbrk(text, "xX");
    if (!cross)
        return false;
    *cross = '\0';
    guint64 across = 0, down = 0;
    bool valid = g_ascii_string_to_unsigned(text, 10, 1, ART_LONGEST_SIDE, &across, NULL) &&
                 g_ascii_string_to_unsigned(cross + 1, 10, 1, ART_LONGEST_SIDE, &down, NULL);
    *width = (int)across;
    *height = (int)down;
    return valid;
}

static bool parse_heading(Pool *memory, char *line, ArtEntry *entry, cw_error *error) {
    char *rest = NULL;
    strtok_r(line, " \t", &rest);
    entry->name = strtok_r(NULL, " \t", &rest);
    char *size = strtok_r(NULL, " \t", &rest);
    int width = 0, height = 0;
    if (!size || !parse_size(size, &width, &height))
        return error_set(error, "expected \"picture NAME WIDTHxHEIGHT\", with sides from 1 to %d",
                         ART_LONGEST_SIDE);
    entry->picture = picture_new(memory, width, height, SHADE_CLEAR);
    for (char *word; (word = strtok_r(NULL, " \t", &rest));) {
        char *value = strchr(word, '=');
        if (value == word || (value && !value[1]))
            return error_set(error, "write key=value with no spaces around the \"=\"");
        if (value)
            *value++ = '\0';
        const char *key = pool_adopt(memory, g_ascii_strdown(word, -1), g_free);
        *pool_append(memory, entry->attributes, entry->attribute_count) =
            (ArtAttribute){key, value ? value : ""};
    }
    return true;
}

static bool parse_row(const char *line, ArtEntry *entry, int row, cw_error *error) {
    int width = entry->picture.width, count = 0;
    uint8_t *pixels = &entry->picture.pixels[row * width];
    for (; *line; line++) {
        uint8_t code = SHADE_AFTER[(uint8_t)*line];
        if (code && count++ < width)
            pixels[count - 1] = code - 1;
        else if (!code && !g_ascii_isspace(*line))
            return error_set(error, "\"%.*s\" is not a pixel; use one of %s",
                             (int)(g_utf8_next_char(line) - line), line, PIXEL_LETTERS);
    }
    return count == width ||
           error_set(error, "this row has %d pixels, but \"%s\" is %d wide", count, entry->name, width);
}

static bool check_complete(const ArtEntry *entry, int rows, const char *name, cw_error *error) {
    return !entry || rows == entry->picture.height ||
           error_set(error, "%s:%d: \"%s\" has %d rows, but is %d high", name, entry->line, entry->name, rows,
                     entry->picture.height);
}

bool art_parse(Pool *memory, const void *data, size_t size, const char *name, ArtSheet *sheet,
               cw_error *error) {
    *sheet = (ArtSheet){0};
    char **lines = text_lines(memory, data, size, name, error);
    if (!lines)
        return false;
    ArtEntry *entry = NULL;
    int rows = 0;
    for (int number = 1; lines[number - 1]; number++) {
        char *line = lines[number - 1];
        *strchrnul(line, ';') = '\0';
        line += strspn(line, " \t");
        bool understood = true;
        if (is_heading(line)) {
            if (!check_complete(entry, rows, name, error))
                return false;
            entry = pool_append(memory, sheet->entries, sheet->count);
            entry->line = number;
            rows = 0;
            understood = parse_heading(memory, line, entry, error);
        } else if (*line && entry && rows < entry->picture.height) {
            understood = parse_row(line, entry, rows++, error);
        } else if (*line) {
            understood = entry ? error_set(error, "\"%s\" already has its %d rows", entry->name, rows)
                               : error_set(error, "expected \"picture NAME WIDTHxHEIGHT\"");
        }
        if (!understood)
            return error_prefix(error, "%s:%d", name, number);
    }
    return check_complete(entry, rows, name, error);
}

const ArtEntry *art_find(const ArtSheet *sheet, const char *name) {
    for (int i = 0; i < sheet->count; i++)
        if (g_ascii_strcasecmp(sheet->entries[i].name, name) == 0)
            return &sheet->entries[i];
    return NULL;
}

const char *art_value(const ArtEntry *entry, const char *key) {
    for (int i = 0; i < entry->attribute_count; i++)
        if (entry->attributes[i].key[0] == key[0] && strcmp(entry->attributes[i].key, key) == 0)
            return entry->attributes[i].value;
    return NULL;
}

void art_format(GString *text, const char *name, const char *attributes, const Picture *source) {
    g_string_append_printf(text, "picture %s %dx%d%s%s\n", name, source->width, source->height,
                           *attributes ? " " : "", attributes);
    for (int y = 0; y < source->height; y++) {
        for (int x = 0; x < source->width; x++)
            g_string_append_c(text, PIXEL_LETTERS[picture_get(source, x, y)]);
        g_string_append_c(text, '\n');
    }
}
