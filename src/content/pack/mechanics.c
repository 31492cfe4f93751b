/* Reading mechanics, and finding them. */
#include "content/pack/reader.h"

static int look_width(const Thing *thing) {
    return CELL_PIXELS * thing_frame_count(thing);
}

bool library_has_look(const Library *library, const Thing *thing) {
    const ArtEntry *art = library_sprite(library, thing->look);
    return art && art->picture.width == look_width(thing) && art->picture.height == CELL_PIXELS;
}

void mechanic_add(Library *library, const char *name, const char *file, const void *text, size_t size,
                  bool built_in) {
    cw_error error;
    Mechanic *mechanic = mechanic_parse(library->memory, name, file, text, size, &error);
    if (!mechanic) {
        library_fault(library, "%s", error.message);
        return;
    }
    int faults = library->fault_count;
    for (const Thing *thing = mechanic->things + BUILT_IN_THINGS;
         thing < mechanic->things + mechanic->thing_count; thing++) {
        if (!library_has_look(library, thing))
            library_fault(library, "%s:%d: \"%s\" needs a sprite called \"%s\", of %d by %d pixels%s",
                          mechanic->file, thing->line, thing->name, thing->look, look_width(thing),
                          CELL_PIXELS,
                          thing->turns        ? ": facing down, left, right and up"
                          : thing->has_states ? ": off, and then on"
                                              : "");
        if (thing->is_tool && !library_sprite(library, thing->name))
            library_fault(library,
                          "%s:%d: the tool needs a sprite called \"%s\", to show it as it is carried",
                          mechanic->file, thing->line, thing->name);
    }
    if (library->fault_count > faults)
        return;
    mechanic->built_in = built_in;
    int at = 0;
    while (at < library->mechanic_count && !g_str_equal(library->mechanics[at]->name, mechanic->name))
        at++;
    if (at == library->mechanic_count)
        (void)pool_append(library->memory, library->mechanics, library->mechanic_count);
    library->mechanics[at] = mechanic;
}

void mechanic_read(Reader *reader) {
    mechanic_add(reader->library, reader_stem(reader), reader->file->name, reader->file->data,
                 reader->file->size, reader->pack->built_in);
}

const Mechanic *library_mechanic(const Library *library, const char *name) {
    for (int i = 0; name && i < library->mechanic_count; i++)
        if (g_ascii_strcasecmp(library->mechanics[i]->name, name) == 0)
            return library->mechanics[i];
    return NULL;
}

const Mechanic *library_tool(const Library *library, const char *sprite) {
    for (int i = library->mechanic_count - 1; sprite && i >= 0; i--)
        if (library->mechanics[i]->tool &&
            g_ascii_strcasecmp(mechanic_tool_name(library->mechanics[i]), sprite) == 0)
            return library->mechanics[i];
    return NULL;
}

const char **library_mechanic_names(const Library *library, const char *const *others) {
    GPtrArray *names = g_ptr_array_new();
    for (; others && *others; others++)
        g_ptr_array_add(names, (char *)*others);
    for (int i = 0; i < library->mechanic_count; i++)
        g_ptr_array_add(names, (char *)library->mechanics[i]->name);
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, FALSE);
}
