/* Files that nothing reads, and sprites and songs whose words are misspelt. */
#include "base/text.h"
#include "content/pack/reader.h"
#include "pack_tools/idle.h"

#include <string.h>

/* By a file's ending. */
static const struct {
    const char *endings, *advice;
    bool is_ours; /* it can hardly be meant for anything but the game */
} KINDS[] = {
    {"mechanic", "a mechanic is a file mechanics/NAME.mechanic, and its pictures belong in sprites/", true},
    {"art", "pictures belong in sprites/, or beside a tilesets/NAME/tileset.json", true},
    {"mod", "songs belong in music/", true},
    {"tmx|tmj", "Tiled's maps belong in templates/", true},
    {"tsx|tsj",
     "no map in templates/ uses this tileset, and beside a tilesets/NAME/tileset.json its tiles need a class",
     false},
    {"png|jpe?g", "pictures belong in sprites/, or beside a tilesets/NAME/tileset.json", false},
    {"gif|bmp|webp|heic|tiff?|svg|xcf|psd|kra|ase|aseprite", "a picture is read only as a PNG or a JPEG",
     false},
    {"mp3|ogg|wav|flac|midi?|uge|xm|it|s3m", "a song is read only as a four-channel .mod file in music/",
     false},
    {"txt|ya?ml|csv|docx?", "words are read only from a file grammars/NAME.json", false},
};

void idle_add(IdleList *list, bool is_mistake, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = pool_adopt(list->memory, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    *pool_append(list->memory, list->items, list->count) = (Idle){text, is_mistake};
}

static bool matches(const char *pattern, const char *path) {
    return g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void explain_file(IdleList *list, const Pack *pack, const Resource *file) {
    const char *path = pack_file_name(pack, file);
    const char *folder = pool_strndup(list->memory, path, strchr(path, '/') ? strcspn(path, "/") : 0);
    bool is_in_ours = word_index(folder, PACK_FOLDERS) >= 0;
    const char *meant = is_in_ours || !*folder ? NULL : text_suggest(folder, PACK_FOLDERS);
    size_t kind = pack_file_is(pack, file, "mechanics/", "") ? 0 : G_N_ELEMENTS(KINDS);
    for (size_t i = 0; kind == G_N_ELEMENTS(KINDS) && i < G_N_ELEMENTS(KINDS); i++)
        kind = matches(pool_printf(list->memory, "\\.(%s)$", KINDS[i].endings), path) ? i : kind;
    bool is_json = path_ends_with(path, ".json"), is_known = kind < G_N_ELEMENTS(KINDS);
    bool is_mistake = meant || (is_json && *folder) || (is_known && KINDS[kind].is_ours) ||
                      pack_file_is(pack, file, "music/", "") || pack_file_is(pack, file, "grammars/", "") ||
                      pack_file_is(pack, file, "tilesets/", ".png");
    g_autofree char *folders = g_strjoinv(", ", (char **)PACK_FOLDERS);
    if (meant)
        idle_add(list, true, "%s: is not read: did you mean the folder %s/?", file->name, meant);
    else if (is_known)
        idle_add(list, is_mistake, "%s: is not read: %s", file->name, KINDS[kind].advice);
    else if (is_in_ours)
        idle_add(list, is_mistake, "%s: is not read: %s/ holds no file of this kind or name", file->name,
                 folder);
    else
        idle_add(list, is_mistake, "%s: is not read: a pack's folders are %s", file->name, folders);
}

static void find_files(IdleList *list, const Library *library, const Pack *pack) {
    for (const Resource *file = pack->files; file < pack->files + pack->file_count; file++) {
        bool is_for_people = matches("(^|/)((readme|licen[cs]e|copying|credits|notes)(\\.txt)?|[^/"
                                     "]*\\.(md|tiled-project|tiled-session))$",
                                     pack_file_name(pack, file));
        /* A file with a mistake may not have got as far as its pictures. */
        bool may_be_named = library->fault_count > 0 && matches("\\.(png|jpe?g|art|tsx|tsj)$", file->name) &&
                            matches("^(tilesets|scenes|templates)/", pack_file_name(pack, file));
        if (!g_hash_table_contains(library->files_read, file) && !is_for_people && !may_be_named)
            explain_file(list, pack, file);
    }
}

static void find_moods(IdleList *list, const Library *library) {
    g_autofree const char **known = library_moods(library);
    for (const PackSong *song = library->songs; song < library->songs + library->song_count; song++)
        for (const char *const *mood = song->moods; *mood; mood++) {
            const char *meant = word_index(*mood, known) < 0 ? text_suggest(*mood, known) : NULL;
            if (mood[1] && word_index(*mood, known) < 0)
                idle_add(list, true, "%s: the mood %s", song->file->name,
                         word_unknown(list->memory, *mood, known));
            else if (meant && mood == song->moods && !song_has_a_mood(library, song))
                idle_add(list, false, "%s: has no mood, so it plays in regions; did you mean \"%s\"?",
                         song->file->name, meant);
        }
}

/* A word that none of our sprites has may be a plot's own tag, or just a folder; but not if it is nearly
 * ours. */
static void find_sprite_words(IdleList *list, const Library *library) {
    static const char *const WORDS[] = {
        "face",   "battle",  "colours", "instead",    "regions",   "voice",   "names",   "undyed",
        "dye",    "body",    "bodies",  "hero",       "mentor",    "person",  "villain", "treasure",
        "animal", "critter", "foe",     "boss",       "trinket",   "gate",    "key",     "portrait",
        "prop",   "ware",    "switch",  "shopkeeper", "innkeeper", "premise", "steals",  "opener",
        "speaks", "ground",  "effect",  "on",         "off",       NULL};
    for (const Sprite *each = library->sprites; each < library->sprites + library->sprite_count; each++)
        for (int i = 0; !each->pack->built_in && i < each->art->attribute_count; i++) {
            const char *word = each->art->attributes[i].key;
            const char *meant = word_index(word, WORDS) < 0 ? text_suggest(word, WORDS) : NULL;
            if (meant)
                idle_add(list, true, "%s: sprite %s: \"%s\" has no effect; did you mean \"%s\"?", each->file,
                         each->art->name, word, meant);
        }
}

IdleList idle_find(Pool *memory, const Library *library) {
    IdleList list = {.memory = memory};
    bool has_users = false;
    for (int i = 0; i < library->pack_count; i++)
        if (!library->packs[i]->built_in)
            find_files(&list, library, library->packs[i]), has_users = true;
    for (int i = 0; i < library->warning_count; i++)
        idle_add(&list, false, "%s", library->warnings[i]);
    if (has_users) {
        find_moods(&list, library);
        find_sprite_words(&list, library);
        idle_find_words(&list, library);
    }
    return list;
}
