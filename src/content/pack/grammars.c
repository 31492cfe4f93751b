/* Reading a grammar, and merging it with those of the same name in earlier packs. */
#include "content/pack/reader.h"

void grammar_read(Reader *reader) {
    if (!reader_open(reader, NULL))
        return;
    Library *library = reader->library;
    const char *name = reader_stem(reader);
    if (!g_utf8_validate(name, -1, NULL)) {
        library_fault(library, "%s: the file's name is not UTF-8", reader->file->name);
        return;
    }
    if (!json_object_get(library->grammars, name))
        json_object_set_new(library->grammars, name, json_object());
    json_t *grammar = json_object_get(library->grammars, name);
    const char *symbol = NULL;
    json_t *rules = NULL;
    json_object_foreach(reader->json, symbol, rules) {
        int count = 0;
        reader_list(reader, symbol, rules, false, &count);
        if (!json_object_get(grammar, symbol) || library->alone)
            json_object_set_new(grammar, symbol, json_array());
        json_t *merged = json_object_get(grammar, symbol);
        size_t first = json_array_size(merged);
        (json_is_array(rules) ? json_array_extend : json_array_append)(merged, rules);
        for (size_t i = first; !reader->pack->built_in && i < json_array_size(merged); i++)
            g_hash_table_add(library->users_words, json_array_get(merged, i));
    }
}
