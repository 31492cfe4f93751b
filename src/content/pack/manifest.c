/* A pack's pack.json, and its list of files. */
#include "content/figure/figure.h"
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

bool manifest_read(Library *library, Pack *pack) {
    static const char *const KEYS[] = {"format", "name",   "description", "licence",  "credits", "palettes",
                                       "hero",   "mentor", "villain",     "treasure", NULL};
    Reader reader = {.library = library, .pack = pack, .file = pack_file(pack, "pack.json")};
    if (!reader.file) {
        library_fault(library, "%s: pack.json is missing", pack->folder);
        return false;
    }
    reader_note_read(&reader);
    if (!reader_open(&reader, KEYS))
        return false;
    pack->manifest = reader.json;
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
    style_read_palettes(&reader);
    return true;
}

void manifest_read_leads(Library *library, const Pack *pack) {
    const Reader reader = {library, pack, pack_file(pack, "pack.json"), pack->manifest, NULL};
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        const char *key = LEAD_NAMES[lead], *look = reader_text(&reader, key, NULL);
        if (!look)
            continue;
        Reader picture = {.library = library, .pack = pack, .file = reader_file_beside(&reader, look)};
        int faults = library->fault_count;
        if (picture.file && figure_is_picture_path(look)) {
            sprites_read_as(&picture, key);
            look = reader_picture_name(&picture);
        }
        if (library_sprite(library, look))
            library->leads[lead] = library_sprite(library, look)->name;
        else if (library->fault_count == faults)
            reader_fault(&reader, key, "\"%s\" is neither a sprite nor a PNG or JPEG in the pack", look);
    }
}
