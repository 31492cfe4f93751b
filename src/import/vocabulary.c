#include "import/vocabulary.h"

#include "base/json.h"
#include "base/resource.h"

struct Vocabulary {
    Pool *memory;
    GHashTable *meanings; /* by "KIND/WORD" */
};

const Vocabulary *vocabulary_new(Pool *memory) {
    Vocabulary vocabulary = {memory, pool_adopt(memory, g_hash_table_new(g_str_hash, g_str_equal),
                                                (GDestroyNotify)g_hash_table_unref)};
    const Resource *file = resource_find("content/import/words.json");
    g_autoptr(json_t) kinds = json_loadb((const char *)file->data, file->size, 0, NULL);
    const char *kind = NULL, *meaning = NULL;
    json_t *meanings = NULL, *others = NULL;
    json_object_foreach(kinds, kind, meanings) {
        json_object_foreach(meanings, meaning, others) {
            g_auto(GStrv) words =
                g_strsplit(pool_printf(memory, "%s %s", meaning, json_string_value(others)), " ", -1);
            for (char **word = words; *word; word++)
                g_hash_table_insert(vocabulary.meanings, pool_printf(memory, "%s/%s", kind, *word),
                                    pool_strdup(memory, meaning));
        }
    }
    return pool_copy(memory, &vocabulary, sizeof vocabulary);
}

const char *const *vocabulary_split(const Vocabulary *vocabulary, const char *name) {
    g_autoptr(GString) spaced = g_string_new(NULL);
    gunichar before = ' ';
    for (const char *c = name; *c; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        bool starts_word =
            !g_unichar_isalpha(before) || (g_unichar_isupper(letter) && g_unichar_islower(before));
        if (g_unichar_isalpha(letter) && starts_word && spaced->len > 0)
            g_string_append_c(spaced, ' ');
        if (g_unichar_isalpha(letter))
            g_string_append_unichar(spaced, g_unichar_tolower(letter));
        before = letter;
    }
    return pool_adopt(vocabulary->memory, g_strsplit(spaced->str, " ", -1), (GDestroyNotify)g_strfreev);
}

const char *vocabulary_find(const Vocabulary *vocabulary, const char *kind, const char *name) {
    const char *found = NULL;
    for (const char *const *word = vocabulary_split(vocabulary, name); *word; word++) {
        g_autoptr(GString) key = g_string_new(NULL);
        g_string_printf(key, "%s/%s", kind, *word);
        if (!g_hash_table_contains(vocabulary->meanings, key->str) && g_str_has_suffix(*word, "s") &&
            (*word)[1])
            g_string_truncate(key, key->len - 1);
        const char *meaning = g_hash_table_lookup(vocabulary->meanings, key->str);
        found = meaning ? meaning : found;
    }
    return found;
}
