/* Reads each pack's files, kind by kind, with the reader that each kind has. */
#include "content/library/library.h"

#include "base/error.h"
#include "content/drawing/drawing.h"
#include "content/pack/reader.h"
#include "content/plot/read.h"
#include "content/template/read.h"

#include <string.h>

/* In the order of reading: each kind may name things of the kinds before it. */
static const struct {
    const char *folder, *ending;
    void (*read)(Reader *reader);
} KINDS[] = {
    {"tilesets/", "/tileset.json", tileset_read},
    {"regions/", ".json", region_read},
    {"templates/", ".json", template_read},
    {"templates/", ".tmx", tiled_template_read},
    {"templates/", ".tmj", tiled_template_read},
    {"sprites/", ".art", sprites_read},
    {"sprites/", ".png", sprites_read},
    {"sprites/", ".jpg", sprites_read},
    {"sprites/", ".jpeg", sprites_read},
    {"grammars/", ".json", grammar_read},
    {"scenes/", ".json", drawing_read},
    {"blights/", ".json", blight_read},
    {"premises/", ".json", premise_read},
    {"plots/", ".json", plot_read},
    {"mechanics/", ".mechanic", mechanic_read},
    {"music/", ".mod", song_read},
    {"ui/", ".png", ui_picture_read},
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
            reader_note_read(&readers[i]);
            KINDS[kind].read(&readers[i]);
            if (readers[i].lacking)
                readers[count++] = readers[i];
        }
    }
    for (int i = 0; i < count; i++)
        reader_fault(&readers[i], "like", "%s", readers[i].lacking);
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
    manifest_read_leads(library, pack);
    if (!built_in)
        regions_adopt_tilesets(library, pack, earlier_tilesets);
    drawings_gather_stats(library, pack);
    regions_choose(library);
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
    *library = (Library){.memory = memory,
                         .grammars = json_object(),
                         .users_words = g_hash_table_new(NULL, NULL),
                         .files_read = g_hash_table_new(NULL, NULL),
                         .sheets = g_hash_table_new(NULL, NULL),
                         .sprite_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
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

bool library_define(Library *library, const char *const *lines, int count, cw_error *error) {
    for (int first = 0, end = 1; first < count; first = end++) {
        const char *name = mechanic_heading(library->memory, lines[first]);
        if (!name)
            return error_set(error,
                             "define begins with \"mechanic\" and a name of up to 20 letters, digits and "
                             "underscores, not \"%s\"",
                             lines[first]);
        g_autoptr(GString) text = g_string_new(NULL);
        for (; end < count && !mechanic_heading(library->memory, lines[end]); end++)
            g_string_append_printf(text, "\n%s", lines[end]);
        int faults = library->fault_count;
        mechanic_add(library, name, pool_printf(library->memory, "mechanic %s", name), text->str, text->len,
                     false);
        if (library->fault_count > faults)
            return error_set(error, "%s", library->faults[faults]);
    }
    return true;
}

void library_free(Library *library) {
    if (!library)
        return;
    json_decref(library->grammars);
    g_hash_table_unref(library->users_words);
    g_hash_table_unref(library->sprite_numbers);
    g_hash_table_unref(library->files_read);
    g_hash_table_unref(library->sheets);
    pool_free(library->memory);
}
