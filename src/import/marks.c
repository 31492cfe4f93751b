/* Marks are words in a trigger's name, such as "Cave mouth @exit @tag=cave". */
#include "import/importer.h"

#include <string.h>

static const char *const MARKS[] = {"exit",       "tag",    "region", "purpose", "noun",
                                    "fixed",      "mirror", "skip",   "host",    "key",
                                    "decoration", "wander", "start",  "indoors", NULL};

/* `text` follows an @. */
static char *word_at(Pool *memory, const char *text) {
    return pool_adopt(memory, g_ascii_strdown(text, (gssize)strspn(text, G_CSET_a_2_z G_CSET_A_2_Z)), g_free);
}

const char *mark_value(Pool *memory, const GbsTrigger *trigger, const char *mark) {
    for (const char *at = strchr(trigger->name, '@'); at; at = strchr(at + 1, '@')) {
        if (strcmp(word_at(memory, at + 1), mark) != 0)
            continue;
        const char *value = at + 1 + strlen(mark);
        value += strspn(value, " =:");
        return g_strstrip(pool_adopt(memory, g_utf8_strdown(value, (gssize)strcspn(value, "@,")), g_free));
    }
    return NULL;
}

bool mark_says_yes(const char *value) {
    return !g_str_equal(value, "no") && !g_str_equal(value, "false") && !g_str_equal(value, "off");
}

int mark_point(Pool *memory, const GbsTrigger *trigger) {
    for (int kind = 0; DRAWN_POINT_NAMES[kind]; kind++)
        if (mark_value(memory, trigger, DRAWN_POINT_NAMES[kind]))
            return kind;
    return -1;
}

const char *mark_in_scene(Pool *memory, const GbsScene *scene, const char *mark) {
    const char *value = NULL;
    for (int i = 0; !value && i < scene->trigger_count; i++)
        value = mark_value(memory, scene->triggers[i], mark);
    return value;
}

void marks_check(Importer *importer, const GbsScene *scene) {
    for (int i = 0; i < scene->trigger_count; i++) {
        const char *name = scene->triggers[i]->name;
        for (const char *at = strchr(name, '@'); at; at = strchr(at + 1, '@')) {
            const char *word = word_at(importer->memory, at + 1);
            if (word[0] && !g_strv_contains(MARKS, word))
                import_note(importer, scene, "Trigger \"%s\": the mark %s", name,
                            word_unknown(importer->memory, word, MARKS));
        }
    }
}
