/* A pack's songs. The folders that a file is in are its moods, and so is its name without a last number. */
#include "content/pack/reader.h"
#include "gbs/model/mod.h"

#include <string.h>

void song_read(Reader *reader) {
    Library *library = reader->library;
    const char *problem = mod_problem(reader->file->data, reader->file->size);
    const char *path = pack_file_name(reader->pack, reader->file) + strlen("music/");
    if (problem || !g_utf8_validate(path, -1, NULL)) {
        library_fault(library, "%s: %s", reader->file->name, problem ? problem : "its name is not UTF-8");
        return;
    }
    char *name =
        pool_adopt(library->memory, g_ascii_strdown(path, (gssize)(strlen(path) - strlen(".mod"))), g_free);
    size_t length = strlen(name);
    while (length > 1 && strchr("0123456789-_ ", name[length - 1]))
        length--;
    char **moods = g_strsplit(pool_strndup(library->memory, name, length), "/", -1);
    pool_adopt(library->memory, moods, (GDestroyNotify)g_strfreev);
    const PackSong *earlier = library_song(library, name);
    PackSong *song = earlier ? &library->songs[earlier - library->songs]
                             : pool_append(library->memory, library->songs, library->song_count);
    *song = (PackSong){name, (const char *const *)moods, reader->file};
}

const PackSong *library_song(const Library *library, const char *name) {
    for (int i = 0; i < library->song_count; i++)
        if (g_ascii_strcasecmp(library->songs[i].name, name) == 0)
            return &library->songs[i];
    return NULL;
}

const char **library_moods(const Library *library) {
    static const char *const fixed[] = {"title",  "battle",  "boss",   "villain", "lair",
                                        "ending", "dungeon", "blight", "any"};
    GPtrArray *moods = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        g_ptr_array_add(moods, (char *)fixed[i]);
    for (int i = 0; i < library->all_region_count; i++) {
        const char *own[] = {library->all_regions[i]->name, library->all_regions[i]->mood};
        for (size_t k = 0; k < G_N_ELEMENTS(own); k++)
            if (!g_ptr_array_find_with_equal_func(moods, own[k], g_str_equal, NULL))
                g_ptr_array_add(moods, (char *)own[k]);
    }
    g_ptr_array_add(moods, NULL);
    return (const char **)g_ptr_array_free(moods, false);
}

bool song_has_a_mood(const Library *library, const PackSong *song) {
    g_autofree const char **known = library_moods(library);
    for (const char *const *mood = song->moods; *mood; mood++)
        if (g_strv_contains(known, *mood))
            return true;
    return false;
}
