/* A Tiled map as a template. Its plan is only floor and wall, so the generator can cut exits and place actors
 * as in any other. Each cell that is still floor, or still wall, then shows the map's own picture. A cell
 * that has changed shows the map's commonest floor, or the commonest wall of its border. */
#include "content/pack/colouring.h"
#include "content/template/read.h"
#include "content/template/tiled_map.h"

#include <string.h>

enum { CELL_AREA = CELL_PIXELS * CELL_PIXELS, MAP_PALETTES = GBS_MAX_PALETTES - 1 };

static bool is_on_border(const Template *template, int cell) {
    int x = cell % template->width, y = cell / template->width;
    return x == 0 || y == 0 || x == template->width - 1 || y == template->height - 1;
}

static bool look_alike(const Piece *one, const Piece *other) {
    bool same = true;
    for (int i = 0; i < 4; i++)
        same &= one->tiles[i].low == other->tiles[i].low && one->tiles[i].high == other->tiles[i].high &&
                one->tiles[i].palette == other->tiles[i].palette;
    return same;
}

/* How many cells look like that one, less or more for being on the border. */
static int count_alike(const Template *template, const Piece *cells, int cell, int inner_weight,
                       int border_weight) {
    int count = 0;
    for (int i = 0; i < template->width * template->height; i++)
        if (cells[i].walk == cells[cell].walk && look_alike(&cells[i], &cells[cell]))
            count += is_on_border(template, i) ? border_weight : inner_weight;
    return count;
}

static const Piece *commonest(const Template *template, bool walk) {
    const Piece *best = NULL;
    for (int i = 0, most = 0; i < template->width * template->height; i++) {
        int count = template->cells[i].walk == walk
                        ? count_alike(template, template->cells, i, 1, walk ? 1 : CELL_AREA)
                        : 0;
        if (count > most)
            best = &template->cells[i], most = count;
    }
    return best;
}

/* A map that is too small, or odd both ways, has its edges continued. Where nothing is painted it is black
 * wall. */
static Piece *cut_cells(Pool *memory, TiledMap *map, Template *template, Tileset *tileset) {
    Image *image = &map->picture;
    for (int i = 0; i < image->width * image->height; i++) {
        map->solid[i / image->width / CELL_PIXELS][i % image->width / CELL_PIXELS] +=
            image->rgba[i * 4 + 3] == 0;
        image->rgba[i * 4 + 3] = 255;
    }
    tileset->palette_count = colouring_find_palettes(image, 1, tileset->palettes, MAP_PALETTES);
    Picture shaded = picture_new(memory, image->width, image->height, SHADE_BLACK);
    Piece *cells = pool_array(memory, Piece, (size_t)(template->width * template->height));
    for (int i = 0; i < template->width * template->height; i++) {
        int x = CLAMP(i % template->width - (template->width - map->width) / 2, 0, map->width - 1);
        int y = CLAMP(i / template->width - (template->height - map->height) / 2, 0, map->height - 1);
        bool is_solid =
            2 * map->solid[y][x] >= CELL_AREA || (!map->has_walls && 4 * map->covered[y][x] >= CELL_AREA);
        cells[i] = (Piece){.width = 1,
                           .height = 1,
                           .tiles = pool_array(memory, Tile, 4),
                           .weight = 1,
                           .walk = !is_solid,
                           .door = -1};
        for (int k = 0; k < 4; k++) {
            int left = x * CELL_PIXELS + k % 2 * 8, top = y * CELL_PIXELS + k / 2 * 8;
            int palette =
                colouring_shade_tile(image, left, top, tileset->palettes, tileset->palette_count, &shaded);
            cells[i].tiles[k] = tile_from(&shaded, left, top);
            cells[i].tiles[k].palette = (uint8_t)palette;
        }
        template->grid[i / template->width][i % template->width] = map->marks[y][x];
    }
    return cells;
}

static void guess_walls(const Reader *reader, const Template *template, Piece *cells) {
    bool is_wall[TEMPLATE_MAX_SIDE * TEMPLATE_MAX_SIDE] = {0};
    for (int i = 0; i < template->width * template->height; i++)
        is_wall[i] = count_alike(template, cells, i, -1, 1) > 0;
    for (int i = 0; i < template->width * template->height; i++)
        cells[i].walk &= !is_wall[i];
    reader_warn(
        reader,
        "nothing says what is solid, so the tiles of its border and of its upper layers are taken for walls; "
        "name a layer \"walls\", or give tiles the class \"wall\"");
}

static void add_piece(Pool *memory, PieceList *list, const Piece *piece) {
    *pool_append(memory, list->items, list->count) = piece;
}

/* A picture of the region's, in the palette that is kept for those. */
static const Piece *borrow(Pool *memory, const Piece *piece, const Tileset *tileset) {
    Piece *copy = pool_copy(memory, piece, sizeof *piece);
    size_t count = 4 * (size_t)piece->width * (size_t)piece->height;
    copy->tiles = pool_copy(memory, piece->tiles, count * sizeof *piece->tiles);
    copy->later = NULL;
    for (size_t i = 0; i < count; i++)
        copy->tiles[i].palette = (uint8_t)(tileset->palette_count - 1);
    return copy;
}

/* The map has no stairs, and may have no wall. Those of the region stand on its floor's colour. */
static void complete_tileset(Pool *memory, const Template *template, const Tileset *model, Tileset *tileset) {
    static const Role BORROWED[] = {ROLE_DOWN, ROLE_UP, ROLE_SHUT};
    const Piece *floor = commonest(template, true), *wall = commonest(template, false);
    Palette *own = &tileset->palettes[tileset->palette_count++];
    *own = model->palettes[model->roles[ROLE_DOWN].items[0]->tiles[0].palette];
    own->colours[SHADE_WHITE] = tileset->palettes[floor->tiles[0].palette].colours[SHADE_WHITE];
    for (size_t i = 0; i < G_N_ELEMENTS(BORROWED); i++)
        add_piece(memory, &tileset->roles[BORROWED[i]],
                  borrow(memory, model->roles[BORROWED[i]].items[0], tileset));
    const PieceList *stand_ins = &model->roles[model->roles[ROLE_SMALL].count ? ROLE_SMALL : ROLE_SHUT];
    add_piece(memory, &tileset->parts[TERRAIN_GROUND][PART_MIDDLE], floor);
    add_piece(memory, &tileset->parts[TERRAIN_WALL][PART_MIDDLE],
              wall ? wall : borrow(memory, stand_ins->items[0], tileset));
    tileset->patches[tileset->patch_count++] = TERRAIN_ROUGH;
}

/* A tileset of the pack's becomes a region only once the templates have been read. */
static bool is_region(const Reader *reader, const char *name) {
    const Tileset *tileset = library_tileset(reader->library, name);
    return library_region(reader->library, name) || (tileset && !tileset->built_in) ||
           g_str_equal(name, "any");
}

/* Without the property: the region that its folder is named for, or else the pack's own, or else any. */
static json_t *usual_regions(const Reader *reader) {
    const Library *library = reader->library;
    g_autofree char *path = g_path_get_dirname(reader->file->name), *folder = g_path_get_basename(path);
    if (is_region(reader, folder))
        return json_string(folder);
    json_t *names = json_array();
    for (int i = 0; i < library->all_region_count; i++)
        if (library->all_regions[i]->pack == reader->pack)
            json_array_append_new(names, json_string(library->all_regions[i]->name));
    for (int i = 0; i < library->tileset_count; i++)
        if (g_str_has_prefix(library->tilesets[i]->file, reader->pack->folder) &&
            !library->tilesets[i]->built_in)
            json_array_append_new(names, json_string(library->tilesets[i]->name));
    if (json_array_size(names) == 0)
        json_array_append_new(names, json_string("any"));
    return names;
}

static json_t *list_from(const char *text) {
    g_auto(GStrv) words = g_strsplit_set(text, ", \n", -1);
    json_t *list = json_array();
    for (char **word = words; *word; word++)
        if (**word)
            json_array_append_new(list, json_string(*word));
    return list;
}

/* The map's properties are the keys of a template's file. */
static void read_properties(const Reader *reader, Template *template) {
    static const char *const KEYS[] = {"regions", "purposes", "noun", "dungeon", NULL};
    const json_t *properties = json_object_get(reader->json, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++)
        if (word_index(tiled_text(json_array_get(properties, i), "name"), KEYS) < 0)
            reader_warn(reader, "the property %s",
                        word_unknown(reader->library->memory,
                                     tiled_text(json_array_get(properties, i), "name"), KEYS));
    const char *regions = json_string_value(tiled_property(reader->json, "regions"));
    const char *purposes = json_string_value(tiled_property(reader->json, "purposes"));
    const char *noun = json_string_value(tiled_property(reader->json, "noun"));
    g_autoptr(json_t) keys =
        json_pack("{so?so}", "regions", regions && *regions ? list_from(regions) : usual_regions(reader),
                  "purposes", list_from(purposes ? purposes : "path junction dead-end gate arena landmark"));
    Reader keyed = {.library = reader->library, .pack = reader->pack, .file = reader->file, .json = keys};
    template_read_purposes(&keyed, template);
    template->regions =
        reader_list(reader, "regions", json_object_get(keys, "regions"), true, &template->region_count);
    for (int i = 0; i < template->region_count; i++)
        if (!is_region(reader, template->regions[i]))
            reader_fault(reader, "regions", "there is no region \"%s\"", template->regions[i]);
    if (template_serves(template, PURPOSE_PUZZLE))
        reader_fault(reader, "purposes", "a map has no floor for a puzzle; write that template as a plan");
    template->noun =
        noun &&*noun ? noun : g_strdelimit(pool_strdup(reader->library->memory, template->name), "_-", ' ');
    template->dungeon = tiled_flag(tiled_property(reader->json, "dungeon"), false);
}

static const Tileset *model_for(const Library *library, const Template *template) {
    const Region *region = template->region_count ? library_region(library, template->regions[0]) : NULL;
    const Tileset *named = template->region_count ? library_tileset(library, template->regions[0]) : NULL;
    return region ? region->tileset : named ? named : library->tileset_count ? library->tilesets[0] : NULL;
}

void tiled_template_read(Reader *reader) {
    Library *library = reader->library;
    Pool *memory = library->memory;
    int faults = library->fault_count;
    g_autofree TiledMap *map = g_new0(TiledMap, 1);
    if (!tiled_open(reader, "map") || !tiled_map_draw(reader, map))
        return;
    Template *template = pool_one(memory, Template);
    Tileset *tileset = pool_one(memory, Tileset);
    *template = (Template){.name = reader_stem(reader),
                           .file = reader->file->name,
                           .pack = reader->pack,
                           .width = MAX(map->width, TEMPLATE_MIN_WIDTH),
                           .height = MAX(map->height, TEMPLATE_MIN_HEIGHT)};
    template->width += template->width *template->height % 2;
    read_properties(reader, template);
    *tileset = (Tileset){.name = template->name, .file = template->file, .like = template->name};
    Piece *cells = cut_cells(memory, map, template, tileset);
    if (!map->has_walls)
        guess_walls(reader, template, cells);
    template->cells = cells;
    template->tileset = tileset;
    for (int i = 0; i < template->width * template->height; i++) {
        char *symbol = &template->grid[i / template->width][i % template->width];
        *symbol = (char)(!cells[i].walk ? '#' : *symbol ? *symbol : '.');
    }
    if (!commonest(template, true) || !model_for(library, template))
        library_fault(library, "%s: it has no floor to walk on", template->file);
    if (library->fault_count > faults || faults >= LIBRARY_MOST_FAULTS)
        return;
    complete_tileset(memory, template, model_for(library, template), tileset);
    template_keep(library, template);
}
