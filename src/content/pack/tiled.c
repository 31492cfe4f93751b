#include "content/pack/tiled.h"

#include "base/photo.h"

#include <math.h>

enum { LARGEST_NUMBER = 1000000, LONGEST_SHEET = 4096 };

typedef struct {
    Image image;
    uint32_t clear;
} DecodedSheet;

bool tiled_open(Reader *reader, const char *type) {
    const Resource *file = reader->file;
    bool is_xml = path_ends_with(file->name, ".tmx") || path_ends_with(file->name, ".tsx");
    cw_error error;
    g_autoptr(json_t) json =
        is_xml ? tiled_xml_to_json(file, &error) : jsonfile_parse(file->data, file->size, file->name, &error);
    if (!json)
        library_fault(reader->library, "%s", error.message);
    else if (g_ascii_strcasecmp(tiled_text(json, "type"), type) != 0)
        library_fault(reader->library, "%s: is not a %s as Tiled saves one", file->name, type);
    else
        return reader_take(reader, json, NULL);
    return false;
}

bool tiled_json_is(const Resource *file, const char *type) {
    if (!path_ends_with(file->name, ".json") ||
        !g_strstr_len((const char *)file->data, (gssize)file->size, "tilewidth"))
        return false;
    g_autoptr(json_t) json = jsonfile_parse(file->data, file->size, file->name, NULL);
    return g_ascii_strcasecmp(tiled_text(json, "type"), type) == 0;
}

int tiled_number(const json_t *object, const char *key, int fallback) {
    const json_t *value = json_object_get(object, key);
    double number =
        json_is_string(value) ? g_ascii_strtod(json_string_value(value), NULL) : json_number_value(value);
    return value && !isnan(number) ? (int)floor(CLAMP(number, -LARGEST_NUMBER, LARGEST_NUMBER) + 0.5)
                                   : fallback;
}

bool tiled_flag(const json_t *value, bool fallback) {
    static const char *const YES[] = {"true", "yes", "1", NULL};
    if (json_is_string(value))
        return word_index(json_string_value(value), YES) >= 0;
    return value ? json_is_true(value) || json_number_value(value) != 0 : fallback;
}

const char *tiled_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

const char *tiled_class(const json_t *object) {
    return tiled_text(object, json_object_get(object, "class") ? "class" : "type");
}

const json_t *tiled_property(const json_t *object, const char *name) {
    const json_t *properties = json_object_get(object, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++)
        if (g_ascii_strcasecmp(tiled_text(json_array_get(properties, i), "name"), name) == 0)
            return json_object_get(json_array_get(properties, i), "value");
    return NULL;
}

bool tiled_image(const Reader *reader, const json_t *object, Image *image) {
    const Resource *file = reader_file_beside(reader, tiled_text(object, "image"));
    cw_error error;
    if (!file) {
        library_fault(reader->library,
                      "%s: its picture \"%s\" is not in the pack; put it there, and choose it again in Tiled",
                      reader->file->name, tiled_text(object, "image"));
        return false;
    }
    const char *key = tiled_text(object, "transparentcolor");
    uint32_t clear = *key ? (uint32_t)g_ascii_strtoull(key + (*key == '#'), NULL, 16) : 0x65FF00;
    const DecodedSheet *known = g_hash_table_lookup(reader->library->sheets, file);
    if (known && known->clear == clear) {
        *image = known->image;
        return true;
    }
    if (!photo_decode(reader->library->memory, file->data, file->size, file->name, LONGEST_SHEET + 1, image,
                      &error)) {
        library_fault(reader->library, "%s", error.message);
        return false;
    }
    if (MAX(image->width, image->height) > LONGEST_SHEET) {
        library_fault(reader->library, "%s: a tile sheet is at most %d pixels a side", file->name,
                      LONGEST_SHEET);
        return false;
    }
    for (int i = 0; i < image->width * image->height; i++)
        if (image_get(image, i % image->width, i / image->width) == clear)
            image->rgba[i * 4 + 3] = 0;
    g_hash_table_insert(
        reader->library->sheets, (void *)file,
        pool_copy(reader->library->memory, &(DecodedSheet){*image, clear}, sizeof(DecodedSheet)));
    return true;
}

static GHashTable *new_table(Pool *memory) {
    return pool_adopt(memory, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

bool tiled_tileset_open(const Reader *reader, json_t *json, TiledTileset *tileset) {
    Pool *memory = reader->library->memory;
    *tileset = (TiledTileset){*reader, .tiles = new_table(memory), .images = new_table(memory)};
    tileset->reader.json = json;
    const json_t *tiles = json_object_get(json, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        json_t *tile = json_array_get(tiles, i);
        void *id = GINT_TO_POINTER(tiled_number(tile, "id", 0));
        g_hash_table_insert(tileset->tiles, id, tile);
        if (!json_object_get(tile, "image"))
            continue;
        Image *image = pool_one(memory, Image);
        if (!tiled_image(reader, tile, image))
            return false;
        g_hash_table_insert(tileset->images, id, image);
    }
    return !json_object_get(json, "image") || tiled_image(reader, json, &tileset->sheet);
}

const json_t *tiled_tile(const TiledTileset *tileset, int id) {
    return g_hash_table_lookup(tileset->tiles, GINT_TO_POINTER(id));
}

const Image *tiled_tile_image(const TiledTileset *tileset, int id, Rectangle *area) {
    const Image *image = g_hash_table_lookup(tileset->images, GINT_TO_POINTER(id));
    const json_t *json = tileset->reader.json, *tile = tiled_tile(tileset, id);
    if (image) {
        *area = (Rectangle){tiled_number(tile, "x", 0), tiled_number(tile, "y", 0),
                            tiled_number(tile, "width", image->width),
                            tiled_number(tile, "height", image->height)};
    } else {
        image = &tileset->sheet;
        int width = tiled_number(json, "tilewidth", 0), height = tiled_number(json, "tileheight", 0);
        int margin = tiled_number(json, "margin", 0), spacing = tiled_number(json, "spacing", 0);
        int across = width + spacing, down = height + spacing;
        if (across < 1 || down < 1)
            return NULL;
        int columns = (image->width - margin + spacing) / across;
        if (columns < 1 || id < 0 || id / columns > image->height / down)
            return NULL;
        *area = (Rectangle){margin + id % columns * across, margin + id / columns * down, width, height};
    }
    bool is_inside = area->x >= 0 && area->y >= 0 && area->width > 0 && area->height > 0 &&
                     area->x + area->width <= image->width && area->y + area->height <= image->height;
    return is_inside ? image : NULL;
}
