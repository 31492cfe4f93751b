#include "content/pack/tile_sheets.h"

#include "content/pack/colouring.h"
#include "content/pack/tiled.h"

#include <string.h>

enum { TILE = 8, MOST_CELLS = 10, MOST_PICTURES = 1000 };

static bool has_more_than_four_colours(const Image *image) {
    uint32_t seen[4];
    int count = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        uint32_t colour = image_get(image, i % image->width, i / image->width);
        int at = 0;
        while (at < count && seen[at] != colour)
            at++;
        if (at < count || image->rgba[i * 4 + 3] < 128)
            continue;
        if (count == 4)
            return true;
        seen[count++] = colour;
    }
    return false;
}

/* Takes KEY=A,B or KEY=AxB out of the words. False if it is there but is not two such numbers. */
static bool take_pair(char *words, const char *key, int least, int pair[2]) {
    g_autofree char *pattern = g_strdup_printf("(?<!\\S)%s=(?:(\\d{1,4})[,x](\\d{1,4})(?!\\S))?", key);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0, end = 0;
    if (!g_regex_match(regex, words, 0, &match))
        return true;
    for (int i = 0; i < 2; i++)
        pair[i] =
            g_match_info_get_match_count(match) == 3 && g_match_info_fetch_pos(match, i + 1, &start, &end)
                ? (int)g_ascii_strtoll(words + start, NULL, 10)
                : -1;
    g_match_info_fetch_pos(match, 0, &start, &end);
    memset(words + start, ' ', (size_t)(end - start));
    return MIN(pair[0], pair[1]) >= least;
}

static void add_picture(const Reader *reader, SheetPictures *pictures, SheetPicture picture,
                        const Image *sheet, Rectangle area) {
    Pool *memory = reader->library->memory;
    if (pictures->count > MOST_PICTURES)
        return;
    if (area.x + area.width > sheet->width || area.y + area.height > sheet->height ||
        MAX(area.width, area.height) > MOST_CELLS * CELL_PIXELS) {
        library_fault(reader->library,
                      "%s: picture %s: it must lie within the sheet, which is %d by %d cells of 16 pixels, "
                      "and be at most %d a side",
                      picture.file, picture.name, sheet->width / CELL_PIXELS, sheet->height / CELL_PIXELS,
                      MOST_CELLS);
        return;
    }
    picture.name = g_strdelimit(pool_strdup(memory, picture.name), " \t\r\n", '_');
    picture.image = image_new(memory, area.width, area.height, 0);
    image_draw(&picture.image, -area.x, -area.y, sheet);
    *pool_append(memory, pictures->items, pictures->count) = picture;
}

static void cut_listed_sheet(const Reader *reader, const char *path, json_t *list, SheetPictures *pictures) {
    g_autoptr(json_t) source = json_pack("{ss}", "image", path);
    Image sheet;
    const Resource *file = reader_file_beside(reader, path);
    if (!file || !g_hash_table_add(pictures->files, (void *)file) || !tiled_image(reader, source, &sheet))
        return;
    bool in_colour = has_more_than_four_colours(&sheet);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(list, name, value) {
        char *words =
            pool_strdup(reader->library->memory, json_is_string(value) ? json_string_value(value) : "");
        int at[2] = {-1, -1}, size[2] = {1, 1};
        if (!take_pair(words, "at", 0, at) || at[0] < 0 || !take_pair(words, "size", 1, size))
            reader_fault(
                reader, "pictures",
                "\"%s\" needs its place in cells from 0, and perhaps a size, as in \"at=3,0 size=2x2\"",
                name);
        else
            add_picture(reader, pictures,
                        (SheetPicture){name, words, reader->file->name, .in_colour = in_colour}, &sheet,
                        (Rectangle){at[0] * CELL_PIXELS, at[1] * CELL_PIXELS, size[0] * CELL_PIXELS,
                                    size[1] * CELL_PIXELS});
    }
}

/* A tile's class and its properties. The name of a terrain by itself is that terrain's middle. */
static char *words_of_tile(Pool *memory, const json_t *tile) {
    g_autoptr(GString) words =
        g_string_new(word_index(tiled_class(tile), TERRAIN_NAMES) >= 0 ? "middle=" : "");
    g_string_append(words, tiled_class(tile));
    const json_t *properties = json_object_get(tile, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i), *value = json_object_get(property, "value");
        const char *name = tiled_text(property, "name");
        if (g_str_equal(tiled_text(property, "type"), "bool"))
            g_string_append_printf(words, " %s", tiled_flag(value, false) ? name : "");
        else if (json_is_number(value))
            g_string_append_printf(words, " %s=%d", name, tiled_number(property, "value", 0));
        else if (g_ascii_strcasecmp(name, "name") != 0)
            g_string_append_printf(words, " %s=%s", name, tiled_text(property, "value"));
    }
    return pool_strdup(memory, words->str);
}

static void note_image(const Reader *reader, const json_t *object, SheetPictures *pictures) {
    if (json_object_get(object, "image"))
        g_hash_table_add(pictures->files, (void *)reader_file_beside(reader, tiled_text(object, "image")));
}

static void cut_tiled_tileset(Reader *reader, SheetPictures *pictures) {
    Pool *memory = reader->library->memory;
    TiledTileset tileset;
    if (!tiled_open(reader, "tileset") || !tiled_tileset_open(reader, reader->json, &tileset))
        return;
    note_image(reader, reader->json, pictures);
    bool in_colour = has_more_than_four_colours(&tileset.sheet);
    const json_t *tiles = json_object_get(reader->json, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        const char *name = json_string_value(tiled_property(tile, "name"));
        int id = tiled_number(tile, "id", 0), size[2] = {0, 0};
        note_image(reader, tile, pictures);
        if (!name && !*tiled_class(tile))
            continue;
        reader_note_read(reader);
        char *words = words_of_tile(memory, tile);
        Rectangle area;
        const Image *image = tiled_tile_image(&tileset, id, &area);
        if (!image || !take_pair(words, "size", 1, size)) {
            library_fault(reader->library, "%s: tile %d %s", reader->file->name, id,
                          image ? "needs a size in cells of 16 pixels, such as 2x2"
                                : "is not in its picture");
            continue;
        }
        area.width = size[0] ? size[0] * CELL_PIXELS : MAX(area.width, CELL_PIXELS);
        area.height = size[1] ? size[1] * CELL_PIXELS : MAX(area.height, CELL_PIXELS);
        add_picture(reader, pictures,
                    (SheetPicture){
                        name ? name : pool_printf(memory, "%s_%d", reader_picture_name(reader), id), words,
                        reader->file->name,
                        .in_colour = image == &tileset.sheet ? in_colour : has_more_than_four_colours(image),
                        .terrain = tiled_class(tile)},
                    image, area);
    }
}

SheetPictures tile_sheets_cut(const Reader *reader) {
    SheetPictures pictures = {.files = pool_adopt(reader->library->memory, g_hash_table_new(NULL, NULL),
                                                  (GDestroyNotify)g_hash_table_unref)};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(reader->json, "pictures"), name, value) {
        if (json_is_object(value))
            cut_listed_sheet(reader, name, value, &pictures);
    }
    size_t folder_length = strlen(reader->file->name) - strlen("tileset.json");
    for (const Resource *file = reader->pack->files;
         !reader->pack->built_in && file < reader->pack->files + reader->pack->file_count; file++)
        if (strncmp(file->name, reader->file->name, folder_length) == 0 &&
            (path_ends_with(file->name, ".tsx") || path_ends_with(file->name, ".tsj") ||
             tiled_json_is(file, "tileset")))
            cut_tiled_tileset(&(Reader){.library = reader->library, .pack = reader->pack, .file = file},
                              &pictures);
    return pictures;
}

static int palette_distance(const Palette *one, const Palette *other) {
    int sum = 0;
    for (int shade = 0; shade < 4; shade++)
        sum += colouring_distance(one->colours[shade], other->colours[shade]);
    return sum;
}

void tile_sheets_give_palettes(Pool *memory, const SheetPictures *pictures, Tileset *tileset) {
    g_autofree Image *images = g_new(Image, pictures->count + 1);
    int count = 0;
    for (int i = 0; i < pictures->count; i++)
        if (pictures->items[i].in_colour || tileset->palette_count == 0)
            images[count++] = pictures->items[i].image;
    Palette found[GBS_MAX_PALETTES];
    int found_count = count ? colouring_find_palettes(images, count, found, GBS_MAX_PALETTES) : 0;
    int inherited = tileset->palette_count;
    bool is_taken[GBS_MAX_PALETTES] = {0};
    for (const Palette *palette = found; palette < found + found_count; palette++) {
        int best = -1;
        for (int i = 0; i < inherited; i++)
            if (!is_taken[i] && (best < 0 || palette_distance(palette, &tileset->palettes[i]) <
                                                 palette_distance(palette, &tileset->palettes[best])))
                best = i;
        if (best < 0) {
            best = tileset->palette_count++;
            tileset->palette_names[best] = pool_printf(memory, "sheet%d", best + 1);
        }
        tileset->palettes[best] = *palette;
        is_taken[best] = true;
    }
}

/* As GB Studio reads a background. */
static void shade_by_green(const Image *image, Picture *shaded) {
    for (int i = 0; i < image->width * image->height; i++) {
        const uint8_t *pixel = &image->rgba[i * 4];
        shaded->pixels[i] =
            pixel[3] < 128 ? SHADE_CLEAR : (pixel[1] < 65) + (pixel[1] < 130) + (pixel[1] < 205);
    }
}

static void shade_by_colour(const Image *image, const Tileset *tileset, Picture *shaded, GString *words) {
    g_string_append(words, "palette=");
    for (int top = 0; top + TILE <= image->height; top += TILE)
        for (int left = 0; left + TILE <= image->width; left += TILE)
            g_string_append_printf(words, "%s%s",
                                   left  ? ","
                                   : top ? "/"
                                         : "",
                                   tileset->palette_names[colouring_shade_tile(
                                       image, left, top, tileset->palettes, tileset->palette_count, shaded)]);
}

const ArtEntry *tile_sheets_art(const Reader *reader, const SheetPicture *cut, const Tileset *tileset,
                                const ArtEntry *earlier) {
    Pool *memory = reader->library->memory;
    Picture shaded = picture_new(memory, cut->image.width, cut->image.height, SHADE_CLEAR);
    g_autoptr(GString) words = g_string_new(NULL);
    bool is_matched = cut->in_colour || g_str_has_prefix(tileset->palette_names[0], "sheet");
    if (is_matched)
        shade_by_colour(&cut->image, tileset, &shaded, words);
    else
        shade_by_green(&cut->image, &shaded);
    if (is_matched && strstr(cut->words, "palette="))
        library_fault(reader->library, "%s: picture %s: palette= has no effect, as its sheet is in colour",
                      cut->file, cut->name);
    g_string_append_printf(words, " %s", g_strdelimit(pool_strdup(memory, cut->words), "\r\n", ' '));
    for (int i = 0; earlier && !cut->words[strspn(cut->words, " ")] && i < earlier->attribute_count; i++) {
        const ArtAttribute *word = &earlier->attributes[i];
        if (!is_matched || !g_str_equal(word->key, "palette"))
            g_string_append_printf(words, *word->value ? " %s=%s" : " %s", word->key, word->value);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    art_format(text, cut->name, words->str, &shaded);
    ArtSheet sheet;
    cw_error error;
    if (art_parse(memory, text->str, text->len, cut->file, &sheet, &error)) {
        sheet.entries->line = 0;
        return sheet.entries;
    }
    library_fault(reader->library, "%s", error.message);
    return NULL;
}
