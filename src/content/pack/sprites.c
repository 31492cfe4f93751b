/* Reading sprites. The folders that a file is in are its tags. */
#include "base/image.h"
#include "content/pack/people.h"

#include <string.h>

void sprites_read(Reader *reader) {
    g_autofree char *folders = g_path_get_dirname(pack_file_name(reader->pack, reader->file));
    sprites_read_as(reader, g_strdelimit(folders + strlen("sprites"), "/", ' '));
}

void sprites_read_as(const Reader *reader, const char *words) {
    Library *library = reader->library;
    ArtSheet sheet;
    if (!reader_sprite_art(reader, words, &sheet))
        return;
    sheet = people_put_together(reader, &sheet);
    for (int i = 0; i < sheet.count; i++) {
        ArtEntry *art = &sheet.entries[i];
        if (art->picture.width % 8 || art->picture.height % 8) {
            picture_fault(library, reader->file->name, art, "its sides must be multiples of 8");
            continue;
        }
        char *name = g_ascii_strdown(art->name, -1);
        int at = GPOINTER_TO_INT(g_hash_table_lookup(library->sprite_numbers, name)) - 1;
        /* Only a user's sprite replaces another. Two of ours with one name both stay, for a test to find. */
        if (at < 0 || reader->pack->built_in) {
            at = library->sprite_count;
            (void)pool_append(library->memory, library->sprites, library->sprite_count);
        } else {
            art_inherit(art, library->sprites[at].art);
        }
        g_hash_table_insert(library->sprite_numbers, name, GINT_TO_POINTER(at + 1));
        library->sprites[at] = (Sprite){reader->pack, art, reader->file->name};
    }
}

Palette sprite_palette(const ArtEntry *art) {
    Palette palette;
    memcpy(palette.colours, IMAGE_GREYS, sizeof palette.colours);
    const char *text = art ? art_value(art, "colours") : NULL;
    g_auto(GStrv) given = g_strsplit(text ? text : "", ",", 4);
    for (int shade = 0; given[shade]; shade++)
        palette.colours[shade] = (uint32_t)g_ascii_strtoull(given[shade] + (*given[shade] == '#'), NULL, 16);
    return palette;
}
