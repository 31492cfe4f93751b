/* Opening a library: manifests, regions, sprites and grammars. Tilesets and templates have their own files.
 */
#include "base/error.h"
#include "content/drawing/drawing.h"
#include "content/pack/reader.h"

#include <string.h>

enum { MOST_FORMAT = 999 };

const char *pack_file_name(const Pack *pack, const Resource *file) {
    return file->name + strlen(pack->folder) + 1;
}

const Resource *pack_file(const Pack *pack, const char *path) {
    for (size_t i = 0; i < pack->file_count; i++)
        if (g_ascii_strcasecmp(pack_file_name(pack, &pack->files[i]), path) == 0)
            return &pack->files[i];
    return NULL;
}

bool pack_file_is(const Pack *pack, const Resource *file, const char *folder, const char *ending) {
    const char *path = pack_file_name(pack, file);
    return g_ascii_strncasecmp(path, folder, strlen(folder)) == 0 && path_ends_with(path, ending);
}

static bool manifest_read(Library *library, Pack *pack) {
    static const char *const KEYS[] = {"format", "name", "description", "licence", "credits", NULL};
    Reader reader = {.library = library, .pack = pack, .file = pack_file(pack, "pack.json")};
    if (!reader.file) {
        library_fault(library, "%s: pack.json is missing", pack->folder);
        return false;
    }
    if (!reader_open(&reader, KEYS))
        return false;
    int format = reader_number(&reader, "format", 1, MOST_FORMAT, 0);
    if (!json_object_get(reader.json, "format"))
        reader_fault(&reader, "format", "is missing; write \"format\": %d", PACK_FORMAT);
    if (format > PACK_FORMAT) {
        reader_fault(&reader, "format", "%d needs a newer Cartwright; this one reads %d", format,
                     PACK_FORMAT);
        return false;
    }
    pack->name =
        reader_text(&reader, "name", pool_adopt(library->memory, g_path_get_basename(pack->folder), g_free));
    pack->credits =
        reader_list(&reader, "credits", json_object_get(reader.json, "credits"), false, &pack->credit_count);
    return true;
}

static void region_keep(Library *library, const Region *region) {
    int at = 0;
    while (at < library->all_region_count && strcmp(library->all_regions[at]->name, region->name) != 0)
        at++;
    if (at == library->all_region_count)
        (void)pool_append(library->memory, library->all_regions, library->all_region_count);
    library->all_regions[at] = region;
}

static void region_read(Reader *reader) {
    static const char *const KEYS[] = {"name", "like", "tileset", "mood", "outdoors", "town", NULL};
    if (!reader_open(reader, KEYS))
        return;
    Library *library = reader->library;
    const char *name = reader_stem(reader);
    const char *like = reader_name(reader, "like", NULL);
    const Region *model = library_region(library, like ? like : name);
    if (like && !model) {
        reader_lacks(reader, "region", like);
        return;
    }
    Region *region = pool_one(library->memory, Region);
    *region = model ? *model : (Region){.like = name, .mood = name};
    region->name = name;
    region->pack = reader->pack;
    region->mood = reader_name(reader, "mood", region->mood);
    region->outdoors = reader_flag(reader, "outdoors", region->outdoors);
    region->town = reader_flag(reader, "town", region->town);
    const char *tileset = reader_name(reader, "tileset", NULL);
    if (tileset || library_tileset(library, name))
        region->tileset = library_tileset(library, tileset ? tileset : name);
    if (region->tileset)
        region_keep(library, region);
    else
        reader_fault(reader, "tileset", "there is no tileset \"%s\"", tileset ? tileset : name);
}

static void sprites_read(Reader *reader) {
    Library *library = reader->library;
    g_autofree char *folders = g_path_get_dirname(pack_file_name(reader->pack, reader->file));
    ArtSheet sheet;
    if (!reader_art(reader, g_strdelimit(folders + strlen("sprites"), "/", ' '), &sheet))
        return;
    for (int i = 0; i < sheet.count; i++) {
        ArtEntry *art = &sheet.entries[i];
        if (art->picture.width % 8 || art->picture.height % 8) {
            picture_fault(library, reader->file->name, art, "its sides must be multiples of 8");
            continue;
        }
        /* Built-in names are distinct, and not searching them keeps opening quick. */
        int at = reader->pack->built_in ? library->sprite_count : 0;
        while (at < library->sprite_count &&
               g_ascii_strcasecmp(library->sprites[at].art->name, art->name) != 0)
            at++;
        if (at == library->sprite_count)
            (void)pool_append(library->memory, library->sprites, library->sprite_count);
        else
            art_inherit(art, library->sprites[at].art);
        library->sprites[at] = (Sprite){reader->pack, art, reader->file->name};
    }
}

static void grammar_read(Reader *reader) {
    if (!reader_open(reader, NULL))
        return;
    Library *library = reader->library;
    const char *name = reader_stem(reader);
    if (!g_utf8_validate(name, -1, NULL)) {
        library_fault(library, "%s: the file's name is not UTF-8", reader->file->name);
        return;
    }
    if (!json_object_get(library->grammars, name))
        json_object_set_new(library->grammars, name, json_object());
    json_t *grammar = json_object_get(library->grammars, name);
    const char *symbol = NULL;
    json_t *rules = NULL;
    json_object_foreach(reader->json, symbol, rules) {
        int count = 0;
        reader_list(reader, symbol, rules, false, &count);
        if (!json_object_get(grammar, symbol) || library->alone)
            json_object_set_new(grammar, symbol, json_array());
        json_t *merged = json_object_get(grammar, symbol);
        size_t first = json_array_size(merged);
        (json_is_array(rules) ? json_array_extend : json_array_append)(merged, rules);
        for (size_t i = first; !reader->pack->built_in && i < json_array_size(merged); i++)
            g_hash_table_add(library->users_words, json_array_get(merged, i));
    }
}

/* In the order of reading: each kind may name things of the kinds before it. */
static const struct {
    const char *folder, *ending;
    void (*read)(Reader *reader);
} KINDS[] = {
    {"tilesets/", "/tileset.json", tileset_read}, {"regions/", ".json", region_read},
    {"templates/", ".json", template_read},       {"sprites/", ".art", sprites_read},
    {"sprites/", ".png", sprites_read},           {"grammars/", ".json", grammar_read},
    {"scenes/", ".json", drawing_read},
};

static void read_kind(Library *library, const Pack *pack, size_t kind) {
    Reader *readers = NULL;
    int count = 0;
    for (size_t i = 0; i < pack->file_count; i++) {
        if (pack_file_is(pack, &pack->files[i], KINDS[kind].folder, KINDS[kind].ending))
            *pool_append(library->memory, readers, count) =
                (Reader){.library = library, .pack = pack, .file = &pack->files[i]};
    }
    for (int before = 0; count != before;) {
        before = count;
        count = 0;
        for (int i = 0; i < before; i++) {
            readers[i].lacking = NULL;
            KINDS[kind].read(&readers[i]);
            if (readers[i].lacking)
                readers[count++] = readers[i];
        }
    }
    for (int i = 0; i < count; i++)
        reader_fault(&readers[i], "like", "%s", readers[i].lacking);
}

static bool is_used(const Library *library, const Tileset *tileset) {
    for (int i = 0; i < library->all_region_count; i++)
        if (library->all_regions[i]->tileset == tileset)
            return true;
    for (int i = 0; i < library->template_count; i++)
        if (library->templates[i]->tileset == tileset)
            return true;
    return false;
}

/* A tileset that nothing uses is a region by itself, on the plans of one that it resembles. */
static void adopt_tilesets(Library *library, const Pack *pack, int first) {
    for (int i = first; i < library->tileset_count; i++) {
        const Tileset *tileset = library->tilesets[i];
        const Region *model = library_region(library, tileset->like);
        if (!model)
            model =
                library_region(library, tileset->parts[TERRAIN_WALL][PART_FILL].count ? "forest" : "caves");
        if (!model || is_used(library, tileset) || library_region(library, tileset->name))
            continue;
        Region *region = pool_copy(library->memory, model, sizeof *model);
        region->name = tileset->name;
        region->pack = pack;
        region->tileset = tileset;
        region_keep(library, region);
    }
}

static void choose_regions(Library *library) {
    library->regions = pool_array(library->memory, const Region *, (size_t)library->all_region_count + 1);
    library->region_count = 0;
    for (int i = 0; library->alone && i < library->all_region_count; i++)
        if (!library->all_regions[i]->pack->built_in)
            library->regions[library->region_count++] = library->all_regions[i];
    if (library->region_count == 0) {
        library->regions = library->all_regions;
        library->region_count = library->all_region_count;
    }
}

void library_add(Library *library, const char *folder, const Resource *files, size_t count, bool built_in) {
    Pack *pack = pool_one(library->memory, Pack);
    *pack = (Pack){.folder = pool_strdup(library->memory, folder),
                   .built_in = built_in,
                   .files = files,
                   .file_count = count};
    if (!manifest_read(library, pack))
        return;
    *pool_append(library->memory, library->packs, library->pack_count) = pack;
    int earlier_tilesets = library->tileset_count;
    for (size_t kind = 0; kind < G_N_ELEMENTS(KINDS); kind++)
        read_kind(library, pack, kind);
    if (!built_in)
        adopt_tilesets(library, pack, earlier_tilesets);
    drawings_learn(library, pack);
    choose_regions(library);
}

static void add_built_in(Library *library) {
    size_t count = 0;
    const Resource *all = resource_list("content/", &count);
    for (size_t i = 0; i < count; i++) {
        if (!g_str_has_suffix(all[i].name, "/pack.json"))
            continue;
        g_autofree char *folder = g_path_get_dirname(all[i].name);
        g_autofree char *prefix = g_strconcat(folder, "/", NULL);
        size_t file_count = 0;
        const Resource *files = resource_list(prefix, &file_count);
        library_add(library, folder, files, file_count, true);
    }
}

static void add_from_disk(Library *library, const char *typed) {
    g_autofree char *folder = g_strdup(typed);
    for (size_t end = strlen(folder); end > 1 && folder[end - 1] == '/'; end--)
        folder[end - 1] = '\0';
    Resource *files = NULL;
    size_t count = 0;
    cw_error error;
    if (folder_read(library->memory, folder, &files, &count, &error))
        library_add(library, folder, files, count, false);
    else
        library_fault(library, "%s", error.message);
}

Library *library_new(void) {
    Pool *memory = pool_new();
    Library *library = pool_one(memory, Library);
    *library =
        (Library){.memory = memory, .grammars = json_object(), .users_words = g_hash_table_new(NULL, NULL)};
    return library;
}

Library *library_read(const char *const *folders, int folder_count, bool alone) {
    Library *library = library_new();
    add_built_in(library);
    library->alone = alone;
    for (int i = 0; i < folder_count; i++)
        add_from_disk(library, folders[i]);
    return library;
}

Library *library_open(const char *const *folders, int folder_count, bool alone, cw_error *error) {
    Library *library = library_read(folders, folder_count, alone);
    if (library->fault_count == 0)
        return library;
    error_format(error, "%s%s", library->faults[0],
                 library->fault_count > 1 ? " (`cartwright pack check` lists more mistakes)" : "");
    library_free(library);
    return NULL;
}

void library_free(Library *library) {
    if (!library)
        return;
    json_decref(library->grammars);
    g_hash_table_unref(library->users_words);
    pool_free(library->memory);
}
