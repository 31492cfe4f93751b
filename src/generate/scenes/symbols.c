/* GB Studio 4's command line makes a symbol from the first letters of each scene's, actor's, trigger's and
 * variable's name, and two things with one symbol silently share a script or a value. So names must differ
 * early, across the whole game. */
#include "generate/scenes/scenes.h"

enum { SYMBOL_LENGTH = 27 };

static char *symbol_of(Pool *memory, const char *kind, const char *name) {
    char *symbol = pool_printf(memory, "%s_%s", kind, name);
    size_t length = 0;
    for (const char *letter = symbol; *letter && length < SYMBOL_LENGTH; letter++) {
        if (g_ascii_isalnum(*letter))
            symbol[length++] = g_ascii_tolower(*letter);
        else if (symbol[length - 1] != '_')
            symbol[length++] = '_';
    }
    symbol[length] = '\0';
    return symbol;
}

/* `uses` counts by symbol. The number goes after a name, or in front if it would be cut off there. */
static void make_distinct(GbsProject *project, GHashTable *uses, const char *kind, const char **name) {
    const char *wanted = **name ? *name : kind;
    char *own = symbol_of(project->pool, kind, wanted), *symbol = own;
    int number = MAX(GPOINTER_TO_INT(g_hash_table_lookup(uses, own)), 1);
    for (*name = wanted; g_hash_table_contains(uses, symbol);
         symbol = symbol_of(project->pool, kind, *name)) {
        number++;
        *name = strlen(own) + strlen("_100") <= SYMBOL_LENGTH ? gbs_keep(project, "%s %d", wanted, number)
                                                              : gbs_keep(project, "(%d) %s", number, wanted);
    }
    g_hash_table_insert(uses, symbol, GINT_TO_POINTER(1));
    g_hash_table_insert(uses, own, GINT_TO_POINTER(number));
}

void scenes_make_names_distinct(GbsProject *project) {
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < project->scene_count; i++) {
        GbsScene *scene = project->scenes[i];
        make_distinct(project, uses, "scene", &scene->name);
        for (int actor = 0; actor < scene->actor_count; actor++)
            make_distinct(project, uses, "actor", &scene->actors[actor]->name);
        for (int trigger = 0; trigger < scene->trigger_count; trigger++)
            make_distinct(project, uses, "trigger", &scene->triggers[trigger]->name);
    }
    for (int i = 0; i < project->variable_count; i++)
        if (*project->variables[i]->name)
            make_distinct(project, uses, "var", &project->variables[i]->name);
}
