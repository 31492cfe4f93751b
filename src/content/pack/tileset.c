/* Reading a tileset: its settings and palettes, then its pictures on top of those that it inherits. */
#include "content/pack/tile_sheets.h"

#include <string.h>

bool palette_read(json_t *list, Palette *palette) {
    if (json_array_size(list) != 4)
        return false;
    for (size_t i = 0; i < 4; i++) {
        const char *text = json_string_value(json_array_get(list, i));
        g_autofree char *copy = g_strstrip(g_strdup(text ? text : ""));
        const char *digits = copy + (copy[0] == '#');
        guint64 colour = 0;
        if (strlen(digits) != 6 || !g_ascii_string_to_unsigned(digits, 16, 0, 0xFFFFFF, &colour, NULL))
            return false;
        palette->colours[i] = (uint32_t)colour;
    }
    return true;
}

static void read_palettes(const Reader *reader, Tileset *tileset) {
    json_t *palettes = json_object_get(reader->json, "palettes");
    const char *name = NULL;
    json_t *colours = NULL;
    json_object_foreach(palettes, name, colours) {
        int at = 0;
        while (at < tileset->palette_count && g_ascii_strcasecmp(tileset->palette_names[at], name) != 0)
            at++;
        if (at == GBS_MAX_PALETTES) {
            reader_fault(reader, "palettes", "\"%s\" is one too many: there are at most %d", name,
                         GBS_MAX_PALETTES);
            return;
        }
        if (!*name || strpbrk(name, "/, ")) {
            reader_fault(reader, "palettes", "the name \"%s\" must be one word", name);
            continue;
        }
        if (!palette_read(colours, &tileset->palettes[at]))
            reader_fault(reader, "palettes", "\"%s\" must be four colours such as \"E0F8CF\", light to dark",
                         name);
        tileset->palette_names[at] = name;
        tileset->palette_count = MAX(tileset->palette_count, at + 1);
    }
    if (palettes && !json_is_object(palettes))
        reader_fault(reader, "palettes", "must be an object: {\"NAME\": [four colours]}");
}

static void read_patches(const Reader *reader, const Tileset *model, Tileset *tileset) {
    static const char *const NAMES[] = {"rough", "paving", "water", "pit", "wall", NULL};
    int count = 0;
    const char **names =
        reader_list(reader, "patches", json_object_get(reader->json, "patches"), true, &count);
    for (int i = 0; i < count && tileset->patch_count < TERRAIN_COUNT; i++) {
        if (word_index(names[i], NAMES) < 0)
            reader_fault(reader, "patches", "%s", word_unknown(reader->library->memory, names[i], NAMES));
        else
            tileset->patches[tileset->patch_count++] = (Terrain)word_index(names[i], TERRAIN_NAMES);
    }
    if (tileset->patch_count)
        return;
    tileset->patches[0] = TERRAIN_ROUGH;
    tileset->patch_count = model ? model->patch_count : 1;
    if (model)
        memcpy(tileset->patches, model->patches, sizeof tileset->patches);
}

typedef struct {
    const ArtEntry *art;
    const char *file;
} Source;

/* What tileset.json says of a PNG. */
static const char *words_for(const Reader *reader, const Reader *picture_file) {
    const char *name = NULL;
    json_t *words = NULL;
    json_object_foreach(json_object_get(reader->json, "pictures"), name, words) {
        g_autofree char *base = g_path_get_basename(picture_file->file->name);
        if (g_ascii_strcasecmp(name, base) == 0 && json_is_string(words))
            return json_string_value(words);
    }
    return "";
}

static void check_picture_list(const Reader *reader) {
    json_t *pictures = json_object_get(reader->json, "pictures");
    if (pictures && !json_is_object(pictures))
        reader_fault(reader, "pictures", "must be an object, such as {\"oak.png\": \"fill=wall\"}");
    g_autofree char *folder = g_path_get_dirname(pack_file_name(reader->pack, reader->file));
    const char *name = NULL;
    json_t *words = NULL;
    json_object_foreach(pictures, name, words) {
        g_autofree char *path = g_strconcat(folder, "/", name, NULL);
        if (!path_ends_with(name, ".png") || !pack_file(reader->pack, path))
            reader_fault(reader, "pictures", "there is no PNG \"%s\" beside this file", name);
        else if (!json_is_string(words) && !json_is_object(words))
            reader_fault(reader, "pictures", "\"%s\" needs text in quotes, or for a sheet an object", name);
    }
}

/* One of the first `inherited` that has that name, or else a new one. */
static Source *source_named(Pool *memory, Source **sources, int *count, int inherited, const char *name) {
    for (int i = 0; i < inherited; i++)
        if (g_ascii_strcasecmp((*sources)[i].art->name, name) == 0)
            return &(*sources)[i];
    return pool_append(memory, *sources, *count);
}

/* The forest's trees must not stand on the user's wall of bricks. */
static void drop_inherited_terrain(Tileset *tileset, const char *terrain_name, const char *folder) {
    int terrain = terrain_name ? word_index(terrain_name, TERRAIN_NAMES) : -1;
    for (int part = 0; terrain >= 0 && part < PART_COUNT; part++) {
        PieceList *list = &tileset->parts[terrain][part];
        int kept = 0;
        for (int i = 0; i < list->count; i++)
            if (g_str_has_prefix(list->items[i]->file, folder))
                list->items[kept++] = list->items[i];
        list->count = kept;
    }
}

/* The model's pictures in their order, each replaced by the folder's own of the same name, then the rest. */
static void read_pictures(const Reader *reader, const char *folder, const SheetPictures *cuts,
                          const Tileset *model, Tileset *tileset) {
    Library *library = reader->library;
    Source *sources = NULL;
    int count = 0;
    for (int i = 0; model && i < model->pieces.count; i++)
        *pool_append(library->memory, sources, count) =
            (Source){model->pieces.items[i]->art, model->pieces.items[i]->file};
    int inherited = count;
    for (size_t i = 0; i < reader->pack->file_count; i++) {
        Reader art = {.library = library, .pack = reader->pack, .file = &reader->pack->files[i]};
        ArtSheet sheet;
        if (!g_str_has_prefix(art.file->name, folder) || !path_is_picture(art.file->name) ||
            g_hash_table_contains(cuts->files, art.file) ||
            !reader_art(&art, words_for(reader, &art), &sheet))
            continue;
        for (int k = 0; k < sheet.count; k++) {
            Source *source =
                source_named(library->memory, &sources, &count, inherited, sheet.entries[k].name);
            if (source->art)
                art_inherit(&sheet.entries[k], source->art);
            *source = (Source){&sheet.entries[k], art.file->name};
        }
    }
    for (const SheetPicture *cut = cuts->items; cut < cuts->items + cuts->count; cut++) {
        Source *source = source_named(library->memory, &sources, &count, inherited, cut->name);
        const ArtEntry *art = tile_sheets_art(reader, cut, tileset, source->art);
        *source = art ? (Source){art, cut->file} : *source;
    }
    for (int i = 0; i < count; i++)
        if (sources[i].art)
            tileset_add_piece(library, tileset, sources[i].art, sources[i].file);
    for (const SheetPicture *cut = cuts->items; cut < cuts->items + cuts->count; cut++)
        drop_inherited_terrain(tileset, cut->terrain, folder);
}

void tileset_read(Reader *reader) {
    static const char *const KEYS[] = {"like", "trails", "formal", "patches", "palettes", "pictures", NULL};
    if (!reader_open(reader, KEYS))
        return;
    Library *library = reader->library;
    g_autofree char *folder = g_path_get_dirname(reader->file->name);
    g_autofree char *base = g_path_get_basename(folder);
    Tileset *tileset = pool_one(library->memory, Tileset);
    tileset->name = pool_adopt(library->memory, g_ascii_strdown(base, -1), g_free);
    tileset->file = reader->file->name;
    tileset->built_in = reader->pack->built_in;
    const char *like = reader_name(reader, "like", NULL);
    Tileset *earlier = (Tileset *)library_tileset(library, tileset->name);
    const Tileset *model = like ? library_tileset(library, like) : earlier;
    if (like && !model) {
        reader_lacks(reader, "tileset", like);
        return;
    }
    for (int i = 0; model && i < model->palette_count; i++) {
        tileset->palettes[i] = model->palettes[i];
        tileset->palette_names[tileset->palette_count++] = model->palette_names[i];
    }
    tileset->like = model ? model->like : tileset->name;
    tileset->trails = reader_flag(reader, "trails", model && model->trails);
    tileset->formal = reader_flag(reader, "formal", model && model->formal);
    read_patches(reader, model, tileset);
    read_palettes(reader, tileset);
    SheetPictures cuts = tile_sheets_cut(reader);
    if (!json_object_get(reader->json, "palettes"))
        tile_sheets_give_palettes(library->memory, &cuts, tileset);
    if (tileset->palette_count == 0) {
        reader_fault(reader, "palettes", "a tileset needs at least one");
        return;
    }
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    int faults = library->fault_count;
    check_picture_list(reader);
    read_pictures(reader, prefix, &cuts, model, tileset);
    if (library->fault_count > faults && tileset->pieces.count == 0)
        return;
    if (!tileset_is_complete(reader, tileset))
        return;
    if (earlier) /* In place, so that the regions and templates that use it change too. */
        *earlier = *tileset;
    else
        *pool_append(library->memory, library->tilesets, library->tileset_count) = tileset;
}
