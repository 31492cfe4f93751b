/* `pack new`: a small working pack, made from a built-in region so that there is something to paint over. */
#include "base/error.h"
#include "base/files.h"
#include "base/pngfile.h"
#include "cartwright/pack.h"
#include "content/library/library.h"
#include "content/pack/reader.h"

#include <string.h>

enum { SHEET_COLUMNS = 16, CLEAR_COLOUR = 0x65FF00 };

typedef struct {
    Pool *memory;
    const Library *library;
    const Region *model;
    const char *name;
    cw_files *files;
    Rectangle *places; /* of each of the tileset's pieces on the sheet, in cells */
    int rows;
} Starter;

G_GNUC_PRINTF(3, 4) static void add_text(const Starter *starter, const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    files_add(starter->files, path, text, strlen(text));
}

static bool is_free(const Starter *starter, int count, Rectangle place) {
    for (const Rectangle *other = starter->places; other < starter->places + count; other++)
        if (place.x < other->x + other->width && other->x < place.x + place.width &&
            place.y < other->y + other->height && other->y < place.y + place.height)
            return false;
    return place.x + place.width <= SHEET_COLUMNS;
}

static void lay_out_sheet(Starter *starter) {
    const PieceList *pieces = &starter->model->tileset->pieces;
    starter->places = pool_array(starter->memory, Rectangle, (size_t)pieces->count);
    for (int i = 0; i < pieces->count; i++) {
        Rectangle place = {0, 0, pieces->items[i]->width, pieces->items[i]->height};
        for (int cell = 1; !is_free(starter, i, place); cell++)
            place.x = cell % SHEET_COLUMNS, place.y = cell / SHEET_COLUMNS;
        starter->places[i] = place;
        starter->rows = MAX(starter->rows, place.y + place.height);
    }
}

static void draw_piece(Image *sheet, const Tileset *tileset, const Piece *piece, Rectangle place) {
    const Picture *shades = &piece->art->picture;
    for (int y = 0; y < shades->height; y++)
        for (int x = 0; x < shades->width; x++)
            if (picture_get(shades, x, y) != SHADE_CLEAR)
                image_set(sheet, place.x * CELL_PIXELS + x, place.y * CELL_PIXELS + y,
                          tileset->palettes[piece->tiles[y / 8 * 2 * piece->width + x / 8].palette]
                              .colours[picture_get(shades, x, y)]);
}

static json_t *describe_piece(const Piece *piece, Rectangle place) {
    g_autoptr(GString) words = g_string_new(NULL);
    g_string_printf(words, place.width * place.height > 1 ? "at=%d,%d size=%dx%d" : "at=%d,%d", place.x,
                    place.y, place.width, place.height);
    for (const ArtAttribute *word = piece->art->attributes;
         word < piece->art->attributes + piece->art->attribute_count; word++)
        if (!g_str_equal(word->key, "palette"))
            g_string_append_printf(words, *word->value ? " %s=%s" : " %s", word->key, word->value);
    return json_string(words->str);
}

static void add_tileset(const Starter *starter) {
    const Tileset *tileset = starter->model->tileset;
    Image sheet =
        image_new(starter->memory, SHEET_COLUMNS * CELL_PIXELS, starter->rows * CELL_PIXELS, CLEAR_COLOUR);
    json_t *pictures = json_object();
    for (int i = 0; i < tileset->pieces.count; i++) {
        draw_piece(&sheet, tileset, tileset->pieces.items[i], starter->places[i]);
        json_object_set_new(pictures, tileset->pieces.items[i]->art->name,
                            describe_piece(tileset->pieces.items[i], starter->places[i]));
    }
    g_autoptr(json_t) root = json_pack("{sss{so}}", "like", tileset->name, "pictures", "sheet.png", pictures);
    files_take(starter->files, pool_printf(starter->memory, "tilesets/%s/sheet.png", starter->name),
               pngfile_from_image(&sheet));
    files_take(starter->files, pool_printf(starter->memory, "tilesets/%s/tileset.json", starter->name),
               jsonfile_format(root, JSON_INDENT(2)));
}

/* Tiled's number for the first cell of a piece. */
static int gid_of(const Starter *starter, const Piece *piece) {
    int i = 0;
    while (starter->model->tileset->pieces.items[i] != piece)
        i++;
    return 1 + starter->places[i].y * SHEET_COLUMNS + starter->places[i].x;
}

static void append_layer(GString *map, int id, const char *name,
                         const int gids[TEMPLATE_MIN_HEIGHT][TEMPLATE_MIN_WIDTH]) {
    g_string_append_printf(
        map, " <layer id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\">\n  <data encoding=\"csv\">", id, name,
        TEMPLATE_MIN_WIDTH, TEMPLATE_MIN_HEIGHT);
    for (int i = 0; i < TEMPLATE_MIN_WIDTH * TEMPLATE_MIN_HEIGHT; i++)
        g_string_append_printf(map, "%s%s%d", i ? "," : "", i % TEMPLATE_MIN_WIDTH ? "" : "\n",
                               gids[i / TEMPLATE_MIN_WIDTH][i % TEMPLATE_MIN_WIDTH]);
    g_string_append(map, "\n</data>\n </layer>\n");
}

static void add_tiled_map(const Starter *starter) {
    const Tileset *tileset = starter->model->tileset;
    const PieceList *grounds = &tileset->parts[TERRAIN_GROUND][PART_MIDDLE],
                    *smalls = &tileset->roles[ROLE_SMALL];
    int floor[TEMPLATE_MIN_HEIGHT][TEMPLATE_MIN_WIDTH], walls[TEMPLATE_MIN_HEIGHT][TEMPLATE_MIN_WIDTH] = {0};
    for (int y = 0; y < TEMPLATE_MIN_HEIGHT; y++)
        for (int x = 0; x < TEMPLATE_MIN_WIDTH; x++) {
            floor[y][x] = gid_of(starter, grounds->items[(x * 3 + y * 5) % 7 ? 0 : (x + y) % grounds->count]);
            if (x == 0 || y == 0 || x == TEMPLATE_MIN_WIDTH - 1 || y == TEMPLATE_MIN_HEIGHT - 1)
                walls[y][x] = gid_of(starter, smalls->items[0]);
        }
    walls[2][2] = walls[6][7] = gid_of(starter, smalls->items[smalls->count - 1]);
    g_autoptr(GString) layers = g_string_new(NULL);
    append_layer(layers, 1, "floor", (const int(*)[TEMPLATE_MIN_WIDTH])floor);
    append_layer(layers, 2, "walls", (const int(*)[TEMPLATE_MIN_WIDTH])walls);
    add_text(starter, pool_printf(starter->memory, "templates/%s_yard.tmx", starter->name),
             "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
             "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"10\" "
             "height=\"9\" "
             "tilewidth=\"16\" tileheight=\"16\" infinite=\"0\" nextlayerid=\"4\" nextobjectid=\"2\">\n"
             " <properties>\n  <property name=\"noun\" value=\"yard\"/>\n </properties>\n"
             " <tileset firstgid=\"1\" name=\"sheet\" tilewidth=\"16\" tileheight=\"16\" tilecount=\"%d\" "
             "columns=\"%d\">\n"
             "  <image source=\"../tilesets/%s/sheet.png\" trans=\"65ff00\" width=\"%d\" height=\"%d\"/>\n "
             "</tileset>\n%s"
             " <objectgroup id=\"3\" name=\"marks\">\n  <object id=\"1\" name=\"prize\" x=\"96\" y=\"32\" "
             "width=\"16\" height=\"16\"/>\n"
             " </objectgroup>\n</map>\n",
             SHEET_COLUMNS * starter->rows, SHEET_COLUMNS, starter->name, SHEET_COLUMNS * CELL_PIXELS,
             starter->rows * CELL_PIXELS, layers->str);
}

static void add_sprite(const Starter *starter) {
    g_autoptr(GPtrArray) people = library_sprites_tagged(starter->library, "person");
    const ArtEntry *art = people->pdata[people->len - 1];
    files_take(starter->files, "sprites/person/neighbour.png",
               pngfile_from_picture(&art->picture, sprite_palette(art).colours));
}

/* Each is a file's path in the pack, with NAME for the region, and its text. */
static void add_texts(const Starter *starter) {
    static const char *const FILES[][2] = {{"pack.json", "starter/manifest.json"},
                                           {"README.md", "starter/README.md"},
                                           {"regions/NAME.json", "starter/region.json"},
                                           {"templates/NAME_corner.json", "starter/template.json"},
                                           {"grammars/NAME.json", "starter/grammar.json"}};
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        const Resource *source = resource_find(pool_printf(starter->memory, "content/%s", FILES[i][1]));
        g_autoptr(GString) path = g_string_new(FILES[i][0]),
                           text = g_string_new_len((const char *)source->data, (gssize)source->size);
        g_string_replace(path, "NAME", starter->name, 0);
        g_string_replace(text, "$NAME", starter->name, 0);
        g_string_replace(text, "$LIKE", starter->model->name, 0);
        files_add(starter->files, path->str, text->str, text->len);
    }
}

/* In lower-case letters and digits, and not that of anything built in. */
static const char *region_name(Pool *memory, const Library *library, const char *wanted) {
    enum { LONGEST = 30 };
    g_autofree char *valid = g_utf8_make_valid(wanted, -1), *ascii = g_str_to_ascii(valid, "C"),
                    *lower = g_ascii_strdown(ascii, -1);
    char *name = g_strcanon(pool_strndup(memory, lower, MIN(strlen(lower), LONGEST)),
                            G_CSET_a_2_z G_CSET_DIGITS "-", '_');
    if (!g_ascii_isalpha(*name))
        return "homeland";
    return library_region(library, name) || library_tileset(library, name) || g_str_equal(name, "any")
               ? pool_printf(memory, "my_%s", name)
               : name;
}

cw_files *cw_pack_new(const char *name, const char *like, cw_error *error) {
    g_autoptr(Library) library = library_read(NULL, 0, false);
    Starter starter = {library->memory,
                       library,
                       library_region(library, like ? like : "forest"),
                       region_name(library->memory, library, name),
                       NULL,
                       NULL,
                       0};
    if (!starter.model) {
        const char **known = pool_array(library->memory, const char *, (size_t)library->region_count + 1);
        for (int i = 0; i < library->region_count; i++)
            known[i] = library->regions[i]->name;
        error_format(error, "the region %s", word_unknown(library->memory, like, known));
        return NULL;
    }
    starter.files = files_new();
    add_texts(&starter);
    lay_out_sheet(&starter);
    add_tileset(&starter);
    add_tiled_map(&starter);
    add_sprite(&starter);
    return starter.files;
}

cw_files *cw_packs_built_in(void) {
    g_autoptr(Library) library = library_read(NULL, 0, false);
    cw_files *files = files_new();
    for (int i = 0; i < library->pack_count; i++)
        for (const Resource *file = library->packs[i]->files;
             file < library->packs[i]->files + library->packs[i]->file_count; file++)
            files_add(files, file->name + strlen("content/"), file->data, file->size);
    return files;
}
