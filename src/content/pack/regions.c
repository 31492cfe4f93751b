/* Reading regions, and making one of each tileset that has none. */
#include "content/pack/reader.h"

#include <string.h>

static void region_keep(Library *library, const Region *region) {
    int at = 0;
    while (at < library->all_region_count && strcmp(library->all_regions[at]->name, region->name) != 0)
        at++;
    if (at == library->all_region_count)
        (void)pool_append(library->memory, library->all_regions, library->all_region_count);
    library->all_regions[at] = region;
}

void region_read(Reader *reader) {
    static const char *const KEYS[] = {"name", "like",     "tileset", "dungeon",
                                       "mood", "outdoors", "town",    NULL};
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
    const char *dungeon = reader_name(reader, "dungeon", NULL);
    if (dungeon && !(region->dungeon = library_tileset(library, dungeon)))
        reader_fault(reader, "dungeon", "there is no tileset \"%s\"", dungeon);
    if (region->tileset)
        region_keep(library, region);
    else
        reader_fault(reader, "tileset", "there is no tileset \"%s\"", tileset ? tileset : name);
}

static bool is_used(const Library *library, const Tileset *tileset) {
    for (int i = 0; i < library->all_region_count; i++)
        if (library->all_regions[i]->tileset == tileset || library->all_regions[i]->dungeon == tileset)
            return true;
    for (int i = 0; i < library->template_count; i++)
        if (library->templates[i]->tileset == tileset)
            return true;
    return false;
}

/* A tileset that nothing uses is a region by itself, on the grids of one that it resembles. */
void regions_adopt_tilesets(Library *library, const Pack *pack, int first) {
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

void regions_choose(Library *library) {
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
