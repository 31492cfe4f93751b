#include "content/pack/reader.h"

#include "base/text.h"

#include <string.h>

void library_fault(Library *library, const char *format, ...) {
    if (library->fault_count >= LIBRARY_MOST_FAULTS)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    *pool_append(library->memory, library->faults, library->fault_count) =
        pool_adopt(library->memory, text, g_free);
}

void reader_fault(const Reader *reader, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    library_fault(reader->library, "%s: \"%s\": %s", reader->file->name, key, text);
}

void reader_warn(const Reader *reader, const char *format, ...) {
    Library *library = reader->library;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (library->warning_count < LIBRARY_MOST_FAULTS)
        *pool_append(library->memory, library->warnings, library->warning_count) =
            pool_printf(library->memory, "%s: %s", reader->file->name, text);
}

void reader_lacks(Reader *reader, const char *kind, const char *name) {
    reader->lacking = pool_printf(reader->library->memory, "there is no %s \"%s\"", kind, name);
}

void reader_note_read(const Reader *reader) {
    if (!reader->pack->built_in)
        g_hash_table_add(reader->library->files_read, (void *)reader->file);
}

const Resource *reader_file_beside(const Reader *reader, const char *path) {
    g_autofree char *folder = g_path_get_dirname(pack_file_name(reader->pack, reader->file));
    /* Under a root of its own, a path that climbs out of the pack shows that it does. */
    g_autofree char *base = g_strconcat("/pack/", folder, NULL),
                    *relative = g_strdelimit(g_strdup(path), "\\", '/');
    g_autofree char *whole = g_canonicalize_filename(relative, base);
    Reader other = {.library = reader->library, .pack = reader->pack};
    other.file = g_str_has_prefix(whole, "/pack/") ? pack_file(reader->pack, whole + strlen("/pack/")) : NULL;
    if (other.file)
        reader_note_read(&other);
    return other.file;
}

static const char *to_name(Pool *memory, const char *text) {
    return g_strstrip(pool_adopt(memory, g_ascii_strdown(text, -1), g_free));
}

int word_index(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(word, words[i]) == 0)
            return i;
    return -1;
}

const char *word_unknown(Pool *memory, const char *word, const char *const *words) {
    const char *likely = text_suggest(word, words);
    if (likely)
        return pool_printf(memory, "\"%s\" is unknown; did you mean \"%s\"?", word, likely);
    g_autofree char *all = g_strjoinv(", ", (char **)words);
    return pool_printf(memory, "\"%s\" is unknown; choose from: %s", word, all);
}

/* Keys are spelt as in `keys` from here on, whatever their letter case in the file. */
static json_t *known_keys(const Reader *reader, json_t *object, const char *const *keys) {
    json_t *known = json_object();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        int index = word_index(to_name(reader->library->memory, key), keys);
        if (index < 0)
            library_fault(reader->library, "%s: the key %s", reader->file->name,
                          word_unknown(reader->library->memory, key, keys));
        else if (json_object_get(known, keys[index]))
            reader_fault(reader, key, "is given twice");
        else
            json_object_set(known, keys[index], value);
    }
    return known;
}

static void drop_json(void *json) {
    json_decref(json);
}

bool reader_open(Reader *reader, const char *const *keys) {
    if (reader->json)
        return true;
    cw_error error;
    g_autoptr(json_t) json =
        jsonfile_parse(reader->file->data, reader->file->size, reader->file->name, &error);
    if (!json) {
        library_fault(reader->library, "%s", error.message);
        return false;
    }
    return reader_take(reader, json, keys);
}

bool reader_take(Reader *reader, json_t *json, const char *const *keys) {
    if (!json_is_object(json)) {
        library_fault(reader->library, "%s: must hold one JSON object, { ... }", reader->file->name);
        return false;
    }
    json_t *kept = keys ? known_keys(reader, json, keys) : json_incref(json);
    reader->json = pool_adopt(reader->library->memory, kept, drop_json);
    return true;
}

const char *reader_stem(const Reader *reader) {
    g_autofree char *name = g_path_get_basename(reader->file->name);
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    return to_name(reader->library->memory, name);
}

const char *reader_text(const Reader *reader, const char *key, const char *fallback) {
    json_t *value = json_object_get(reader->json, key);
    if (value && !json_is_string(value))
        reader_fault(reader, key, "must be text in quotes");
    return json_is_string(value) ? json_string_value(value) : fallback;
}

const char *reader_name(const Reader *reader, const char *key, const char *fallback) {
    const char *text = reader_text(reader, key, NULL);
    return text ? to_name(reader->library->memory, text) : fallback;
}

bool reader_flag(const Reader *reader, const char *key, bool fallback) {
    json_t *value = json_object_get(reader->json, key);
    if (value && !json_is_boolean(value))
        reader_fault(reader, key, "must be true or false, without quotes");
    return json_is_boolean(value) ? json_is_true(value) : fallback;
}

int reader_number(const Reader *reader, const char *key, int low, int high, int fallback) {
    json_t *value = json_object_get(reader->json, key);
    if (!value)
        return fallback;
    double number = json_number_value(value);
    if (json_is_number(value) && number >= low && number <= high && number == (int)number)
        return (int)number;
    reader_fault(reader, key, "must be a whole number from %d to %d, without quotes", low, high);
    return fallback;
}

const char **reader_list(const Reader *reader, const char *key, json_t *value, bool names, int *count) {
    size_t size = json_is_array(value) ? json_array_size(value) : value != NULL;
    const char **list = pool_array(reader->library->memory, const char *, size + 1);
    *count = 0;
    for (size_t i = 0; i < size; i++) {
        const char *text = json_string_value(json_is_array(value) ? json_array_get(value, i) : value);
        if (text)
            list[(*count)++] = names ? to_name(reader->library->memory, text) : text;
        else
            reader_fault(reader, key, "item %zu must be text in quotes", i + 1);
    }
    return list;
}
