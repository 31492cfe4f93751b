/* Reading premises and blights. */
#include "content/plot/read.h"

#include <string.h>

const Blight *library_blight(const Library *library, const char *name) {
    for (int i = library->blight_count - 1; name && i >= 0; i--)
        if (g_ascii_strcasecmp(library->blights[i]->name, name) == 0)
            return library->blights[i];
    return NULL;
}

const Premise *library_premise(const Library *library, const char *name) {
    for (int i = library->premise_count - 1; name && i >= 0; i--)
        if (g_ascii_strcasecmp(library->premises[i]->name, name) == 0)
            return library->premises[i];
    return NULL;
}

static const char *read_sprite(const Reader *reader, const char *key) {
    const char *name = reader_name(reader, key, "");
    const ArtEntry *art = library_sprite(reader->library, name);
    if (!art || art->picture.height != CELL_PIXELS || art->picture.width % CELL_PIXELS != 0)
        reader_fault(reader, key, "must name a sprite with frames of 16 by 16 pixels");
    return name;
}

static void read_shades(const Reader *reader, Blight *blight) {
    int count = 0;
    const char **shades =
        reader_list(reader, "shades", json_object_get(reader->json, "shades"), true, &count);
    for (int i = 0; i < 2; i++) {
        const char *digits = count == 0 ? "0123" : shades[i % count];
        if (count > 2 || strlen(digits) != 4 || strspn(digits, "0123") != 4) {
            reader_fault(reader, "shades",
                         "must be one or two groups of four digits from 0 to 3, as \"0023\"");
            return;
        }
        g_strlcpy(blight->shades[i], digits, sizeof blight->shades[i]);
    }
}

void blight_read(Reader *reader) {
    static const char *const KEYS[] = {"colours", "strength", "shades", "marks", "source", NULL};
    if (!reader_open(reader, KEYS))
        return;
    Library *library = reader->library;
    Blight *blight = pool_one(library->memory, Blight);
    *blight = (Blight){reader_stem(reader), .strength = reader_number(reader, "strength", 0, 100, 80),
                       .marks = read_sprite(reader, "marks"), .source = read_sprite(reader, "source")};
    if (!palette_read(json_object_get(reader->json, "colours"), &blight->colours))
        reader_fault(reader, "colours", "must be four colours such as \"E0F8CF\", light to dark");
    read_shades(reader, blight);
    *pool_append(library->memory, library->blights, library->blight_count) = blight;
}

static const char **read_names(const Reader *reader, const char *key, bool are_regions) {
    int count = 0;
    const char **names = reader_list(reader, key, json_object_get(reader->json, key), true, &count);
    for (int i = 0; i < count; i++) {
        const ArtEntry *art = are_regions ? NULL : library_sprite(reader->library, names[i]);
        if (are_regions ? !library_region(reader->library, names[i]) : !art || !art_value(art, "villain"))
            reader_fault(reader, key, "there is no %s \"%s\"", are_regions ? "region" : "villain", names[i]);
    }
    return names;
}

void premise_read(Reader *reader) {
    static const char *const KEYS[] = {"blight", "villains", "homes", "lairs", "never", NULL};
    if (!reader_open(reader, KEYS))
        return;
    Library *library = reader->library;
    const char *blight = reader_name(reader, "blight", NULL);
    Premise *premise = pool_one(library->memory, Premise);
    *premise = (Premise){.name = reader_stem(reader), .blight = library_blight(library, blight)};
    premise->villains = read_names(reader, "villains", false);
    premise->homes = read_names(reader, "homes", true);
    premise->lairs = read_names(reader, "lairs", true);
    premise->shunned = read_names(reader, "never", true);
    if (blight && !premise->blight)
        reader_fault(reader, "blight", "there is no blight \"%s\"", blight);
    bool has_villain = false;
    for (int i = 0; i < library->sprite_count; i++) {
        const char *own = art_value(library->sprites[i].art, "premise");
        has_villain |= own && g_ascii_strcasecmp(own, premise->name) == 0;
    }
    if (!has_villain)
        library_fault(library, "%s: no villain's sprite has premise=%s", reader->file->name, premise->name);
    *pool_append(library->memory, library->premises, library->premise_count) = premise;
}
