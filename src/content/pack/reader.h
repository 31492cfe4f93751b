/* Reading the files of a pack. Nothing here stops at a mistake: each is noted in the library's faults, with
 * its file and place, and reading goes on with a default. */
#ifndef CONTENT_PACK_READER_H
#define CONTENT_PACK_READER_H

#include "content/pack/pack.h"

enum { LIBRARY_MOST_FAULTS = 500 }; /* Later ones are not noted. */

typedef struct {
    Library *library;
    const Pack *pack;
    const Resource *file;
    json_t *json;        /* set by reader_open */
    const char *lacking; /* set by reader_lacks */
} Reader;

G_GNUC_PRINTF(2, 3) void library_fault(Library *library, const char *format, ...);
G_GNUC_PRINTF(3, 4) void reader_fault(const Reader *reader, const char *key, const char *format, ...);

G_GNUC_PRINTF(2, 3) void reader_warn(const Reader *reader, const char *format, ...);

/* Notes that "like" names nothing yet. The file is read again after the others of its kind. */
void reader_lacks(Reader *reader, const char *kind, const char *name);

/* So that `pack check` can name the files that nothing has used. */
void reader_note_read(const Reader *reader);
/* Another file of the pack, by a path from the folder of the reader's own; or NULL. */
const Resource *reader_file_beside(const Reader *reader, const char *path);

/* Parses the file as a JSON object with no keys but `keys` (NULL-terminated; NULL allows any). */
bool reader_open(Reader *reader, const char *const *keys);
/* The same for a value that is parsed already. */
bool reader_take(Reader *reader, json_t *json, const char *const *keys);
/* `words` are those that would follow the size, were a PNG text art. */
bool reader_art(const Reader *reader, const char *words, ArtSheet *sheet);
/* The same for a sprite, which may be any PNG or JPEG. */
bool reader_sprite_art(const Reader *reader, const char *words, ArtSheet *sheet);
G_GNUC_PRINTF(4, 5)
void picture_fault(Library *library, const char *file, const ArtEntry *art, const char *format, ...);
const char *reader_picture_name(const Reader *reader);
/* A picture that replaces another, and has no words of its own, plays the same part. */
void art_inherit(ArtEntry *art, const ArtEntry *earlier);
/* The file's name without folders or ending, in lower case. */
const char *reader_stem(const Reader *reader);

const char *reader_text(const Reader *reader, const char *key, const char *fallback);
/* Text, trimmed and in lower case. */
const char *reader_name(const Reader *reader, const char *key, const char *fallback);
bool reader_flag(const Reader *reader, const char *key, bool fallback);
int reader_number(const Reader *reader, const char *key, int low, int high, int fallback);
/* `value` is a text, a list of texts, or NULL. With `names`, each is trimmed and in lower case. */
const char **reader_list(const Reader *reader, const char *key, json_t *value, bool names, int *count);

/* The index of `word` in a NULL-terminated list, in any letter case; or -1. */
int word_index(const char *word, const char *const *words);
/* A message that `word` is none of `words`, with the likely one or else all of them. */
const char *word_unknown(Pool *memory, const char *word, const char *const *words);

/* The square of the distance between two colours. */
int palette_colour_distance(uint32_t one, uint32_t other);
/* From a list of four colours. */
bool palette_read(json_t *list, Palette *palette);

/* Each reads the reader's file; tileset_read also reads the pictures in the folder of its tileset.json. */
void tileset_read(Reader *reader);
void region_read(Reader *reader);
void sprites_read(Reader *reader);
void sprites_read_as(const Reader *reader, const char *words);
void song_read(Reader *reader);
void ui_picture_read(Reader *reader);
void grammar_read(Reader *reader);
void mechanic_read(Reader *reader);
/* Its mistakes are noted as the library's faults. */
void mechanic_add(Library *library, const char *name, const char *file, const void *text, size_t size,
                  bool built_in);
/* False if the pack cannot be used at all. */
bool manifest_read(Library *library, Pack *pack);
/* The "palettes" of a pack.json. */
void style_read_palettes(const Reader *reader);
/* NULL, or why it cannot be used, in words that follow the file's name. */
const char *ui_picture_problem(Pool *memory, UiPicture kind, const Picture *source);
/* After the pack's sprites. */
void manifest_read_leads(Library *library, const Pack *pack);
/* After a user's pack, whose tilesets are those from `first` on. */
void regions_adopt_tilesets(Library *library, const Pack *pack, int first);
/* Sets the library's `regions`, after any pack. */
void regions_choose(Library *library);

void tileset_add_piece(Library *library, Tileset *tileset, const ArtEntry *art, const char *file);
/* Notes each required picture that is missing. */
bool tileset_is_complete(const Reader *reader, const Tileset *tileset);

/* Those that a pack may have; NULL-terminated. */
extern const char *const PACK_FOLDERS[];

bool folder_is_pack(const char *folder, cw_error *error);
/* Every file of a pack on disk, sorted. One of a kind that nothing reads is left empty. */
bool folder_read(Pool *memory, const char *folder, Resource **files, size_t *count, cw_error *error);
bool path_ends_with(const char *path, const char *ending);
bool path_is_picture(const char *path);
bool pack_file_is(const Pack *pack, const Resource *file, const char *folder, const char *ending);

#endif
