/* A tileset's pictures: each is cut into tiles, and filed under the part that it plays. */
#include "content/pack/movement.h"
#include "content/pack/reader.h"

#include <string.h>

enum { MOST_WEIGHT = 1000, MOST_PIECES = 1000, PROP_MAX_SIDE = 8 };

const char *const TERRAIN_NAMES[] = {"ground", "rough", "path", "paving", "steps", "puzzle", "bridge",
                                     "water",  "pit",   "wall", "cliff",  "fence", NULL};

/* Sizes are in cells; 0 is any. */
typedef struct {
    const char *name;
    int width, height;
} Shape;

static const Shape PARTS[PART_COUNT] = {{"middle", 1, 1},    {"edges", 2, 2}, {"corners", 1, 1},
                                        {"face", 1, 1},      {"ends", 1, 1},  {"tall-face", 1, 2},
                                        {"tall-ends", 1, 2}, {"fill", 0, 0},  {"line", 3, 1}};

static const Shape ROLES[ROLE_COUNT] = {
    {"small", 1, 1},        {"litter", 1, 1},        {"afloat", 1, 1},        {"trim", 0, 0},
    {"post", 1, 1},         {"bulky", 0, 0},         {"entrance", 0, 0},      {"down", 1, 1},
    {"up", 1, 0},           {"shut", 1, 1},          {"bridge-across", 1, 1}, {"bridge-along", 1, 1},
    {"shadow-below", 1, 1}, {"shadow-beside", 1, 1}, {"backdrop", 10, 0},
};

typedef struct {
    Library *library;
    Tileset *tileset;
    Piece *piece;
} PieceReader;

bool piece_answers_to(const Piece *piece, const char *name) {
    return piece->is_prop && (g_ascii_strcasecmp(piece->art->name, name) == 0 || art_value(piece->art, name));
}

static const Piece *find_prop(const Tileset *tileset, const char *name) {
    for (int i = 0; name && i < tileset->pieces.count; i++)
        if (g_ascii_strcasecmp(tileset->pieces.items[i]->art->name, name) == 0)
            return tileset->pieces.items[i];
    return NULL;
}

/* A prop that another pack has redrawn no longer goes with the blighted picture. */
const Piece *tileset_prop_before_blight(const Tileset *tileset, const Piece *piece) {
    const Piece *prop = find_prop(tileset, art_value(piece->art, "blighted"));
    if (!prop || prop->width != piece->width || prop->height != piece->height)
        return NULL;
    g_autofree char *own = g_path_get_dirname(piece->file), *props = g_path_get_dirname(prop->file);
    return g_str_equal(own, props) ? prop : NULL;
}

static bool has_pictures(const Tileset *tileset, Terrain terrain) {
    const PieceList *parts = tileset->parts[terrain];
    return parts[PART_MIDDLE].count || parts[PART_FILL].count || parts[PART_LINE].count;
}

Terrain tileset_terrain(const Tileset *tileset, Terrain wanted) {
    static const Terrain STAND_INS[TERRAIN_COUNT] = {
        [TERRAIN_PAVING] = TERRAIN_PATH, [TERRAIN_STEPS] = TERRAIN_PATH, [TERRAIN_WATER] = TERRAIN_WALL,
        [TERRAIN_PIT] = TERRAIN_WATER,   [TERRAIN_CLIFF] = TERRAIN_WALL, [TERRAIN_FENCE] = TERRAIN_WALL,
    };
    while (wanted != TERRAIN_GROUND && wanted != TERRAIN_WALL && wanted != TERRAIN_BRIDGE &&
           !has_pictures(tileset, wanted))
        wanted = STAND_INS[wanted];
    return wanted;
}

#define piece_fault(reader, ...)                                                                             \
    picture_fault((reader)->library, (reader)->piece->file, (reader)->piece->art, __VA_ARGS__)

static int piece_word(const PieceReader *reader, const char *key, const char *word,
                      const char *const *words) {
    int index = word_index(word, words);
    if (index < 0)
        piece_fault(reader, "%s: %s", key, word_unknown(reader->library->memory, word, words));
    return index;
}

static int piece_number(const PieceReader *reader, const char *key, int high, int fallback) {
    const char *text = art_value(reader->piece->art, key);
    gint64 number = fallback;
    if (text && !g_ascii_string_to_signed(text, 10, 0, high, &number, NULL)) {
        piece_fault(reader, "%s must be a number from 0 to %d", key, high);
        return fallback;
    }
    return (int)number;
}

Tile tile_from(const Picture *source, int left, int top) {
    /* Multiplying gathers the lowest bit of each of eight bytes into the top byte. */
    const uint64_t lowest_bits = 0x0101010101010101U;
    const uint64_t gather = 0x0102040810204080U;
    Tile tile = {0};
    for (int y = 0; y < 8; y++) {
        uint64_t row = 0;
        memcpy(&row, &source->pixels[(top + y) * source->width + left], sizeof row);
        row = GUINT64_FROM_LE(row);
        tile.low |= ((row & lowest_bits) * gather) >> 56 << 8 * y;
        tile.high |= ((row >> 1 & lowest_bits) * gather) >> 56 << 8 * y;
        tile.opaque |= ((~row >> 2 & lowest_bits) * gather) >> 56 << 8 * y;
    }
    return tile;
}

/* In "palette=leaf/leaf,stone/earth" slashes part rows of tiles and commas part tiles; the last repeats. */
static void cut_tiles(const PieceReader *reader) {
    Piece *piece = reader->piece;
    const char *names[GBS_MAX_PALETTES + 1] = {0};
    memcpy((void *)names, (const void *)reader->tileset->palette_names,
           sizeof reader->tileset->palette_names);
    const char *text = art_value(piece->art, "palette");
    g_auto(GStrv) rows = g_strsplit(text && *text ? text : names[0], "/", -1);
    int columns = 2 * piece->width;
    piece->tiles = pool_array(reader->library->memory, Tile, (size_t)(columns * 2 * piece->height));
    int palette = 0;
    for (int y = 0; y < 2 * piece->height; y++) {
        g_auto(GStrv) row = g_strsplit(rows[MIN(y, (int)g_strv_length(rows) - 1)], ",", -1);
        int given = (int)g_strv_length(row);
        for (int x = 0; x < columns; x++) {
            if (x < given && palette >= 0)
                palette = piece_word(reader, "palette", row[x], names);
            piece->tiles[y * columns + x] = tile_from(&piece->art->picture, 8 * x, 8 * y);
            piece->tiles[y * columns + x].palette = (uint8_t)MAX(palette, 0);
        }
    }
}

/* `words` are what follows the kind of movement: nothing, or left, top, width and height. */
static bool read_moving_area(const Picture *source, char **words, Rectangle *area) {
    gint64 sides[] = {0, 0, source->width, source->height};
    if (*words && g_strv_length(words) != G_N_ELEMENTS(sides))
        return false;
    for (int i = 0; words[i]; i++)
        if (!g_ascii_string_to_signed(words[i], 10, i >= 2, ART_LONGEST_SIDE, &sides[i], NULL))
            return false;
    *area = (Rectangle){(int)sides[0], (int)sides[1], (int)sides[2], (int)sides[3]};
    return area->x + area->width <= source->width && area->y + area->height <= source->height;
}

static void cut_later_frames(const PieceReader *reader) {
    Piece *piece = reader->piece;
    const char *text = art_value(piece->art, "moves");
    if (!text)
        return;
    g_auto(GStrv) words = g_strsplit(*text ? text : ",", ",", -1);
    int kind = piece_word(reader, "moves", words[0], MOVEMENT_NAMES);
    Rectangle area;
    if (kind < 0)
        return;
    if (!read_moving_area(&piece->art->picture, words + 1, &area)) {
        piece_fault(
            reader,
            "moves: the area is left, top, width and height inside the picture, as in moves=%s,4,0,8,8",
            words[0]);
        return;
    }
    int columns = 2 * piece->width, count = columns * 2 * piece->height;
    piece->later = pool_array(reader->library->memory, Tile, (size_t)(LATER_FRAMES * count));
    g_autoptr(Pool) scratch = pool_new();
    for (int frame = 0; frame < LATER_FRAMES; frame++) {
        Picture moved = movement_frame(scratch, &piece->art->picture, (MovementKind)kind, area, frame + 1);
        for (int i = 0; i < count; i++) {
            piece->later[frame * count + i] = tile_from(&moved, i % columns * 8, i / columns * 8);
            piece->later[frame * count + i].palette = piece->tiles[i].palette;
        }
    }
}

static void file_under(const PieceReader *reader, const Shape *shape, PieceList *list) {
    const Piece *piece = reader->piece;
    int height = shape->height ? shape->height : piece->height;
    if (shape->width && (piece->width != shape->width || piece->height != height))
        piece_fault(reader, "\"%s\" needs a picture of %dx%d", shape->name, shape->width * CELL_PIXELS,
                    height * CELL_PIXELS);
    else
        *pool_append(reader->library->memory, list->items, list->count) = piece;
}

static void file_piece(const PieceReader *reader) {
    Piece *piece = reader->piece;
    Tileset *tileset = reader->tileset;
    for (int part = 0; part < PART_COUNT; part++) {
        const char *name = art_value(piece->art, PARTS[part].name);
        int terrain = name ? piece_word(reader, PARTS[part].name, name, TERRAIN_NAMES) : -1;
        if (terrain >= 0)
            file_under(reader, &PARTS[part], &tileset->parts[terrain][part]);
        if (name && part != PART_FILL)
            piece->is_prop = false;
    }
    for (int role = 0; role < ROLE_COUNT; role++) {
        if (!art_value(piece->art, ROLES[role].name))
            continue;
        if (role == ROLE_ENTRANCE && piece->door < 0)
            piece_fault(reader, "an entrance needs door=N, the cell of its bottom row that leads in");
        else if ((role == ROLE_SMALL || role == ROLE_POST) && (piece->walk || piece->on))
            piece_fault(reader, "a \"%s\" prop stands on the ground and blocks the way", ROLES[role].name);
        else if (role == ROLE_BULKY && piece->on)
            piece_fault(reader, "a \"bulky\" prop stands on the ground");
        else
            file_under(reader, &ROLES[role], &tileset->roles[role]);
        if (role >= ROLE_DOWN)
            piece->is_prop = false;
    }
    if (piece->is_prop && MAX(piece->width, piece->height) > PROP_MAX_SIDE)
        piece_fault(reader, "a prop is at most %d pixels a side", PROP_MAX_SIDE * CELL_PIXELS);
    *pool_append(reader->library->memory, tileset->pieces.items, tileset->pieces.count) = piece;
}

void tileset_add_piece(Library *library, Tileset *tileset, const ArtEntry *art, const char *file) {
    Piece *piece = pool_one(library->memory, Piece);
    *piece = (Piece){.art = art,
                     .file = file,
                     .width = art->picture.width / CELL_PIXELS,
                     .height = art->picture.height / CELL_PIXELS,
                     .is_prop = !art_value(art, "blighted"),
                     .walk = art_value(art, "walk") || art_value(art, "litter")};
    PieceReader reader = {library, tileset, piece};
    if (art->picture.width % CELL_PIXELS || art->picture.height % CELL_PIXELS) {
        piece_fault(&reader, "its sides must be multiples of %d", CELL_PIXELS);
        return;
    }
    if (tileset->pieces.count >= MOST_PIECES) {
        piece_fault(&reader, "a tileset has at most %d pictures", MOST_PIECES);
        return;
    }
    piece->weight = piece_number(&reader, "weight", MOST_WEIGHT, 1);
    piece->door = piece_number(&reader, "door", piece->width - 1, -1);
    const char *on = art_value(art, "on");
    int terrain = on ? piece_word(&reader, "on", on, TERRAIN_NAMES) : TERRAIN_GROUND;
    piece->on = terrain < 0 ? TERRAIN_GROUND : (Terrain)terrain;
    cut_tiles(&reader);
    cut_later_frames(&reader);
    file_piece(&reader);
}

bool tileset_is_complete(const Reader *reader, const Tileset *tileset) {
    int faults = reader->library->fault_count;
    static const Role NEEDED[] = {ROLE_DOWN, ROLE_UP, ROLE_SHUT, ROLE_BRIDGE_ACROSS, ROLE_BRIDGE_ALONG};
    const char *file = reader->file->name;
    bool bridges = has_pictures(tileset, TERRAIN_WATER) || has_pictures(tileset, TERRAIN_PIT);
    for (size_t i = 0; i < G_N_ELEMENTS(NEEDED); i++)
        if (!tileset->roles[NEEDED[i]].count && (bridges || NEEDED[i] < ROLE_BRIDGE_ACROSS))
            library_fault(reader->library, "%s: no picture is marked \"%s\"", file, ROLES[NEEDED[i]].name);
    for (int i = 0; i < tileset->pieces.count; i++) {
        const Piece *piece = tileset->pieces.items[i];
        const char *name = art_value(piece->art, "blighted");
        if (name && !find_prop(tileset, name))
            picture_fault(reader->library, piece->file, piece->art, "blighted: no prop is called \"%s\"",
                          name);
    }
    for (int terrain = 0; terrain < TERRAIN_COUNT; terrain++) {
        const PieceList *parts = tileset->parts[terrain];
        bool patch = parts[PART_EDGES].count || parts[PART_CORNERS].count;
        bool needed = terrain == TERRAIN_GROUND || (terrain == TERRAIN_WALL && !parts[PART_FILL].count);
        for (int part = PART_MIDDLE; part <= PART_CORNERS; part++)
            if (!parts[part].count && (patch || (needed && part == PART_MIDDLE)))
                library_fault(reader->library, "%s: no picture is marked \"%s=%s\"", file, PARTS[part].name,
                              TERRAIN_NAMES[terrain]);
    }
    return reader->library->fault_count == faults && tileset->parts[TERRAIN_GROUND][PART_MIDDLE].count;
}
