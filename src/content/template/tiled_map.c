#include "content/template/tiled_map.h"

#include "base/text.h"

#include <string.h>

enum {
    MOST_TILESETS = 64,
    MOST_LAYERS = 256,
    MOST_OBJECTS = 1000,
    LONGEST_SIDE = TEMPLATE_MAX_SIDE * CELL_PIXELS
};

static const uint32_t FLIPPED_ACROSS = 1U << 31, FLIPPED_DOWN = 1U << 30, FLIPPED_DIAGONALLY = 1U << 29,
                      NUMBER_BITS = (1U << 28) - 1;

static const char *const COLLISION_NAMES[] = {"collision", "collisions", "collide",
                                              "collides",  "blocked",    NULL};
static const char *const SOLID_NAMES[] = {"wall",  "walls", "solid", "solids", "obstacle", "obstacles",
                                          "water", "pit",   "cliff", "fence",  "small",    NULL};

typedef struct {
    const json_t *json;
    GArray *cells; /* NULL unless it is a tile layer */
    int x, y;      /* its offset, with those of its groups */
    bool is_shown, is_solid;
} Layer;

typedef struct {
    const Reader *reader;
    Pool *memory;
    TiledMap *map;
    TiledTileset tilesets[MOST_TILESETS];
    int first_gids[MOST_TILESETS], tileset_count;
    Layer *layers;
    int layer_count, object_count, side; /* of a tile */
    int left, top;                       /* the map's first pixel, in an infinite one */
    bool is_above_first;
} Drawer;

static bool open_tilesets(Drawer *drawer) {
    const Reader *reader = drawer->reader;
    json_t *list = json_object_get(reader->json, "tilesets");
    for (size_t i = 0; i < MIN(json_array_size(list), MOST_TILESETS); i++) {
        json_t *entry = json_array_get(list, i);
        const char *source = tiled_text(entry, "source");
        Reader outer = {.library = reader->library,
                        .pack = reader->pack,
                        .file = *source ? reader_file_beside(reader, source) : reader->file};
        if (*source && !outer.file) {
            library_fault(
                reader->library,
                "%s: its tileset \"%s\" is not in the pack; put it there, and choose it again in Tiled",
                reader->file->name, source);
            return false;
        }
        drawer->first_gids[i] = tiled_number(entry, "firstgid", 1);
        if ((*source && !tiled_open(&outer, "tileset")) ||
            !tiled_tileset_open(&outer, *source ? outer.json : entry,
                                &drawer->tilesets[drawer->tileset_count++]))
            return false;
    }
    return true;
}

/* By a property, or else by its class or name. */
static bool says_solid(const json_t *object, bool otherwise) {
    static const char *const PROPERTIES[] = {"solid", "collides", "collision", "wall"};
    for (size_t i = 0; i < G_N_ELEMENTS(PROPERTIES); i++)
        if (tiled_property(object, PROPERTIES[i]))
            return tiled_flag(tiled_property(object, PROPERTIES[i]), false);
    const char *const words[] = {tiled_class(object), tiled_text(object, "name")};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        const char *word = strchr(words[i], '=') ? strchr(words[i], '=') + 1 : words[i];
        otherwise |= word_index(word, SOLID_NAMES) >= 0 || word_index(word, COLLISION_NAMES) >= 0;
    }
    return otherwise;
}

/* A layer may have any name, so only one that also starts like ours is taken for a slip. */
static void warn_of_misspelling(const Drawer *drawer, const Layer *layer) {
    const char *name = tiled_text(layer->json, "name");
    const char *const *const lists[] = {SOLID_NAMES, COLLISION_NAMES};
    for (size_t i = 0; i < G_N_ELEMENTS(lists) && !layer->is_solid; i++) {
        const char *meant = text_suggest(name, lists[i]);
        if (meant && g_ascii_strncasecmp(name, meant, 2) == 0 && word_index(name, lists[i]) < 0)
            reader_warn(drawer->reader, "the layer \"%s\" is not solid; did you mean \"%s\"?", name, meant);
    }
}

static bool gather_layers(Drawer *drawer, const json_t *list, Layer group) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i);
        Layer layer = {json,
                       NULL,
                       group.x + tiled_number(json, "offsetx", 0),
                       group.y + tiled_number(json, "offsety", 0),
                       group.is_shown && tiled_flag(json_object_get(json, "visible"), true) &&
                           word_index(tiled_text(json, "name"), COLLISION_NAMES) < 0,
                       says_solid(json, group.is_solid)};
        warn_of_misspelling(drawer, &layer);
        drawer->object_count += (int)json_array_size(json_object_get(json, "objects"));
        if (drawer->layer_count == MOST_LAYERS || drawer->object_count > MOST_OBJECTS) {
            library_fault(drawer->reader->library, "%s: a map has at most %d layers and %d objects",
                          drawer->reader->file->name, MOST_LAYERS, MOST_OBJECTS);
            return false;
        }
        if (g_str_equal(tiled_text(json, "type"), "tilelayer") ||
            g_str_equal(tiled_text(json, "element"), "layer")) {
            layer.cells = pool_adopt(drawer->memory, g_array_new(false, false, sizeof(TiledCell)),
                                     (GDestroyNotify)g_array_unref);
            if (!tiled_layer_cells(drawer->reader, json, layer.cells))
                return false;
        }
        *pool_append(drawer->memory, drawer->layers, drawer->layer_count) = layer;
        if (!gather_layers(drawer, json_object_get(json, "layers"), layer))
            return false;
    }
    return true;
}

/* An infinite map is as large as what is painted on it. */
static bool measure(Drawer *drawer) {
    const Reader *reader = drawer->reader;
    int left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT;
    for (const Layer *layer = drawer->layers; layer < drawer->layers + drawer->layer_count; layer++)
        for (guint i = 0; layer->cells && i < layer->cells->len; i++) {
            TiledCell cell = g_array_index(layer->cells, TiledCell, i);
            left = MIN(left, cell.x), top = MIN(top, cell.y), right = MAX(right, cell.x + 1),
            bottom = MAX(bottom, cell.y + 1);
        }
    if (left > right || !tiled_flag(json_object_get(reader->json, "infinite"), false))
        left = top = 0, right = tiled_number(reader->json, "width", 0),
        bottom = tiled_number(reader->json, "height", 0);
    int width = (right - left) * drawer->side, height = (bottom - top) * drawer->side,
        per_cell = drawer->side == CELL_PIXELS ? 1 : 2;
    if (MIN(width, height) < 4 * CELL_PIXELS || MAX(width, height) > LONGEST_SIDE) {
        library_fault(reader->library,
                      "%s: it is %d by %d tiles, but a room is from %d by %d to %d by %d, and one screen is "
                      "%d by %d; use Map > Resize Map",
                      reader->file->name, right - left, bottom - top, 4 * per_cell, 4 * per_cell,
                      TEMPLATE_MAX_SIDE * per_cell, TEMPLATE_MAX_SIDE * per_cell,
                      TEMPLATE_MIN_WIDTH * per_cell, TEMPLATE_MIN_HEIGHT * per_cell);
        return false;
    }
    TiledMap *map = drawer->map;
    drawer->left = left * drawer->side, drawer->top = top * drawer->side;
    map->width = (width + CELL_PIXELS - 1) / CELL_PIXELS,
    map->height = (height + CELL_PIXELS - 1) / CELL_PIXELS;
    map->picture = image_new(reader->library->memory, map->width * CELL_PIXELS, map->height * CELL_PIXELS, 0);
    memset(map->picture.rgba, 0, (size_t)map->picture.width * (size_t)map->picture.height * 4);
    return true;
}

static void make_solid(TiledMap *map, Rectangle area) {
    map->has_walls = true;
    area = rectangle_clip(area, map->picture.width, map->picture.height);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            map->solid[y / CELL_PIXELS][x / CELL_PIXELS]++;
}

/* Scales `from` to fill `to`. A pixel is either there or not. */
static void draw(Drawer *drawer, const Image *image, Rectangle from, Rectangle to, uint32_t flips) {
    Image *picture = &drawer->map->picture;
    if (to.width < 1 || to.height < 1)
        return;
    Rectangle seen = rectangle_clip(to, picture->width, picture->height);
    for (int y = seen.y; y < seen.y + seen.height; y++)
        for (int x = seen.x; x < seen.x + seen.width; x++) {
            int64_t across = flips & FLIPPED_ACROSS ? to.x + to.width - 1 - x : x - to.x;
            int64_t down = flips & FLIPPED_DOWN ? to.y + to.height - 1 - y : y - to.y;
            int column = from.x + (int)(flips & FLIPPED_DIAGONALLY ? down * from.width / to.height
                                                                   : across * from.width / to.width);
            int row = from.y + (int)(flips & FLIPPED_DIAGONALLY ? across * from.height / to.width
                                                                : down * from.height / to.height);
            if (image->rgba[(row * image->width + column) * 4 + 3] < 128)
                continue;
            image_set(picture, x, y, image_get(image, column, row));
            drawer->map->covered[y / CELL_PIXELS][x / CELL_PIXELS] += drawer->is_above_first;
        }
}

/* (x, bottom) is its bottom left corner. `object` is NULL in a tile layer. */
static bool draw_tile(Drawer *drawer, const Layer *layer, uint32_t gid, int x, int bottom,
                      const json_t *object) {
    int number = (int)(gid & NUMBER_BITS), index = drawer->tileset_count - 1;
    while (index >= 0 && drawer->first_gids[index] > number)
        index--;
    Rectangle from;
    const TiledTileset *tileset = &drawer->tilesets[MAX(index, 0)];
    const Image *image =
        index < 0 ? NULL : tiled_tile_image(tileset, number - drawer->first_gids[index], &from);
    if (!image) {
        library_fault(drawer->reader->library, "%s: layer \"%s\" has tile %d, which none of its tilesets has",
                      drawer->reader->file->name, tiled_text(layer->json, "name"), number);
        return false;
    }
    const json_t *tile = tiled_tile(tileset, number - drawer->first_gids[index]),
                 *offset = json_object_get(tileset->reader.json, "tileoffset");
    int width = tiled_number(object, "width", gid & FLIPPED_DIAGONALLY ? from.height : from.width);
    int height = tiled_number(object, "height", gid & FLIPPED_DIAGONALLY ? from.width : from.height);
    Rectangle to = {x + tiled_number(offset, "x", 0), bottom - height + tiled_number(offset, "y", 0), width,
                    height};
    if (layer->is_shown)
        draw(drawer, image, from, to, gid);
    bool has_shape = json_array_size(json_object_get(json_object_get(tile, "objectgroup"), "objects")) > 0;
    if (says_solid(object, layer->is_solid || (layer->is_shown && says_solid(tile, has_shape))))
        make_solid(drawer->map, to);
    return true;
}

static bool place_object(Drawer *drawer, const Layer *layer, const json_t *object, int left, int top) {
    static const char *const MARKS[] = {"start", "host", "prize", "sign", "stairs", NULL};
    static const char SYMBOLS[] = "@!$&>";
    Rectangle area = {left + tiled_number(object, "x", 0), top + tiled_number(object, "y", 0),
                      tiled_number(object, "width", 0), tiled_number(object, "height", 0)};
    uint32_t gid = tiled_gid(json_object_get(object, "gid"));
    const char *word = *tiled_class(object) ? tiled_class(object) : tiled_text(object, "name");
    int mark = MAX(word_index(word, MARKS), word_index(tiled_text(object, "name"), MARKS));
    int x = area.x + area.width / 2, y = area.y + (gid ? -area.height : area.height) / 2;
    const Reader *reader = drawer->reader;
    if (mark >= 0 && x >= 0 && y >= 0 && x < drawer->map->picture.width && y < drawer->map->picture.height)
        drawer->map->marks[y / CELL_PIXELS][x / CELL_PIXELS] = SYMBOLS[mark];
    else if (gid)
        return !tiled_flag(json_object_get(object, "visible"), true) ||
               draw_tile(drawer, layer, gid, area.x, area.y, object);
    else if (says_solid(object, layer->is_solid) && area.width > 0)
        make_solid(drawer->map, area);
    else
        reader_warn(reader, "object %d has no effect: %s", tiled_number(object, "id", 0),
                    json_object_get(object, "template")   ? "detach it from its template"
                    : says_solid(object, layer->is_solid) ? "a wall is a rectangle"
                    : mark >= 0                           ? "it is off the map"
                                                          : pool_printf(drawer->memory, "its class %s",
                                                                        word_unknown(drawer->memory, word, MARKS)));
    return true;
}

static bool draw_layer(Drawer *drawer, const Layer *layer) {
    int left = layer->x - drawer->left, top = layer->y - drawer->top;
    for (guint i = 0; layer->cells && i < layer->cells->len; i++) {
        TiledCell cell = g_array_index(layer->cells, TiledCell, i);
        if (!draw_tile(drawer, layer, cell.gid, left + cell.x * drawer->side,
                       top + (cell.y + 1) * drawer->side, NULL))
            return false;
    }
    const json_t *objects = json_object_get(layer->json, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++)
        if (!place_object(drawer, layer, json_array_get(objects, i), left, top))
            return false;
    Image image = {0};
    if (*tiled_text(layer->json, "image") && !tiled_image(drawer->reader, layer->json, &image))
        return false;
    if (layer->is_shown)
        draw(drawer, &image, (Rectangle){0, 0, image.width, image.height},
             (Rectangle){left, top, image.width, image.height}, 0);
    drawer->is_above_first |= layer->is_shown && (image.rgba || (layer->cells && layer->cells->len > 0));
    return true;
}

bool tiled_map_draw(const Reader *reader, TiledMap *map) {
    g_autoptr(Pool) memory = pool_new();
    Drawer *drawer = pool_one(memory, Drawer);
    drawer->reader = reader, drawer->memory = memory, drawer->map = map;
    drawer->side = tiled_number(reader->json, "tilewidth", 0);
    if (!g_str_equal(tiled_text(reader->json, "orientation"), "orthogonal") ||
        (drawer->side != 8 && drawer->side != CELL_PIXELS) ||
        tiled_number(reader->json, "tileheight", 0) != drawer->side) {
        library_fault(reader->library,
                      "%s: it is %s with tiles of %d by %d pixels, but must be orthogonal with tiles of 16 "
                      "by 16 or 8 by 8",
                      reader->file->name, tiled_text(reader->json, "orientation"), drawer->side,
                      tiled_number(reader->json, "tileheight", 0));
        return false;
    }
    if (!open_tilesets(drawer) ||
        !gather_layers(drawer, json_object_get(reader->json, "layers"), (Layer){.is_shown = true}) ||
        !measure(drawer))
        return false;
    for (int i = 0; i < drawer->layer_count; i++)
        if (!draw_layer(drawer, &drawer->layers[i]))
            return false;
    return true;
}
