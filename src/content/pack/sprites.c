/* Reading sprites. The folders that a file is in are its tags. */
#include "base/image.h"
#include "content/pack/people.h"

#include <string.h>

void sprites_read(Reader *reader) {
    Library *library = reader->library;
    g_autofree char *folders = g_path_get_dirname(pack_file_name(reader->pack, reader->file));
    ArtSheet sheet;
    if (!reader_art(reader, g_strdelimit(folders + strlen("sprites"), "/", ' '), &sheet))
        return;
    sheet = people_put_together(reader, &sheet);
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

Palette sprite_palette(const ArtEntry *art) {
    Palette palette;
    memcpy(palette.colours, IMAGE_GREYS, sizeof palette.colours);
    const char *text = art ? art_value(art, "colours") : NULL;
    g_auto(GStrv) given = g_strsplit(text ? text : "", ",", 4);
    for (int shade = 0; given[shade]; shade++)
        palette.colours[shade] = (uint32_t)g_ascii_strtoull(given[shade] + (*given[shade] == '#'), NULL, 16);
    return palette;
}
